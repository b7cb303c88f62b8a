#pragma once

#include <filesystem>
#include <sys/types.h>

/// The hidden files that outputs are written to before they are renamed.
namespace populace::tools {

/// This process's draft for the target: `.NAME.populace.PID.part`, in the same folder.
std::filesystem::path draft_path(const std::filesystem::path& target);

/// Makes the file, and locks it for as long as it is open. Returns its descriptor, or -1 and sets errno.
int create_draft(const std::filesystem::path& path, mode_t mode);

/// Removes the drafts that killed runs left in the target's folder. A draft stays while its process lives or it is
/// locked; the lock is what shows a writer in another container or on another machine.
void remove_stale_drafts(const std::filesystem::path& target);

} // namespace populace::tools
