// Drafts: the hidden temporary files that outputs are written to before they are renamed into place.
#pragma once

#include <filesystem>
#include <sys/types.h>

namespace populace::tools {

/// Returns the path of this process's draft for `target`: `.NAME.populace.PID.part`, in the same folder.
std::filesystem::path draft_path(const std::filesystem::path& target);

/// Creates the draft, and locks it for as long as it is open. Returns its descriptor, or -1 and sets errno.
int create_draft(const std::filesystem::path& path, mode_t mode);

/// Removes the drafts that killed runs left in the target's folder. A draft is kept if its process is alive or the file
/// is locked. Only the lock reveals a writer in another container or on another machine.
void remove_stale_drafts(const std::filesystem::path& target);

} // namespace populace::tools
