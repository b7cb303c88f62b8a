// Cleanup on exit and on signals, so that the program leaves no half-written file behind.
#pragma once

#include <filesystem>
#include <mutex>

namespace populace::tools {

/// A draft file or a new folder that is removed on destruction, or when a signal ends the program, unless `keep` was
/// called. A folder that is not empty is never removed.
class Provisional {
public:
    explicit Provisional(std::filesystem::path path);
    Provisional(const Provisional&) = delete;
    Provisional(Provisional&&) = delete;
    Provisional& operator=(const Provisional&) = delete;
    Provisional& operator=(Provisional&&) = delete;
    ~Provisional();

    const std::filesystem::path& path() const { return path_; }
    void keep();

private:
    std::filesystem::path path_;
    bool kept_ = false;
};

/// Returns a lock that delays any fatal signal while it is held. Do nothing slow or blocking under this lock.
[[nodiscard]] std::unique_lock<std::recursive_mutex> put_off_signals();

/// Makes SIGINT, SIGTERM and SIGHUP remove every Provisional path before they end the program. Call this before any
/// thread is started.
void tidy_up_on_signals();

/// Makes a closed pipe or a file size limit fail the write instead of killing the program, so that the stack unwinds.
void let_writes_fail();
/// Ends the program silently by SIGPIPE if an earlier write met a closed pipe.
void end_if_pipe_closed();

} // namespace populace::tools
