// Names, creates and cleans up the temporary files behind atomic writes.
#include "common/drafts.hpp"

#include <cerrno>
#include <charconv>
#include <csignal>
#include <fcntl.h>
#include <fmt/core.h>
#include <optional>
#include <sys/file.h>
#include <unistd.h>

namespace populace::tools {
namespace {

constexpr std::string_view draft_mark = ".populace";
constexpr std::string_view draft_extension = ".part";

/// Returns the process id in a draft's name, or nothing if the file is not a draft. A name without `.populace` could be
/// a user's file, so it counts as a draft only if it is named after `target`.
std::optional<pid_t> writer_of(const std::filesystem::path& draft, const std::filesystem::path& target) {
    const std::string name = draft.stem().stem().string();
    const std::string number = draft.stem().extension().string();
    if (draft.extension() != draft_extension || !name.starts_with('.') || number.empty() ||
        (!name.ends_with(draft_mark) && name.substr(1) != target.filename().string())) {
        return std::nullopt;
    }
    pid_t writer = 0;
    const char* end = number.data() + number.size();
    return std::from_chars(number.data() + 1, end, writer).ptr == end && writer > 0 ? std::optional(writer)
                                                                                    : std::nullopt;
}

/// In a container every run may get the same process id, so a draft with this process's id can still be stale.
bool is_another_live_process(pid_t process) { return process != getpid() && (kill(process, 0) == 0 || errno != ESRCH); }

void remove_unless_locked(const std::filesystem::path& draft) {
    const int descriptor = open(draft.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor >= 0) {
        if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
            unlink(draft.c_str());
        }
        close(descriptor);
    }
}

} // namespace

std::filesystem::path draft_path(const std::filesystem::path& target) {
    return target.parent_path() /
           fmt::format(".{}{}.{}{}", target.filename().string(), draft_mark, getpid(), draft_extension);
}

int create_draft(const std::filesystem::path& path, mode_t mode) {
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor >= 0) {
        // A failure is harmless: on a file system without locks, no other process can lock and remove the draft.
        flock(descriptor, LOCK_EX | LOCK_NB);
    }
    return descriptor;
}

void remove_stale_drafts(const std::filesystem::path& target) {
    std::error_code error;
    for (std::filesystem::directory_iterator entry(target.parent_path(), error), end; !error && entry != end;
         entry.increment(error)) {
        const std::optional<pid_t> writer = writer_of(entry->path(), target);
        if (std::error_code ignored; writer && entry->is_regular_file(ignored) && !is_another_live_process(*writer)) {
            remove_unless_locked(entry->path());
        }
    }
}

} // namespace populace::tools
