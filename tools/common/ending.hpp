#pragma once

#include <filesystem>
#include <mutex>

/// How the program leaves nothing half made behind, however it ends.
namespace populace::tools {

/// A draft file or a new folder. Unless it is kept, it is removed when this ends or when a signal ends the program.
/// A folder with anything in it stays.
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

/// While it is held, no signal ends the program. Nothing that may wait for long is done under it.
[[nodiscard]] std::unique_lock<std::recursive_mutex> put_off_signals();

/// From here on SIGINT, SIGTERM and SIGHUP remove what is provisional before they end the program. Call it before
/// any thread is started.
void tidy_up_on_signals();

/// From here on a closed pipe or a limit on file sizes makes a write fail, so that the stack unwinds.
void let_writes_fail();
/// If a write did meet a closed pipe, ends the program as that would have: by SIGPIPE, without a word.
void end_if_pipe_closed();

} // namespace populace::tools
