// Keeps the list of provisional paths, and removes them from a thread that waits for signals.
#include "common/ending.hpp"

#include <csignal>
#include <thread>
#include <vector>

namespace populace::tools {
namespace {

struct Unfinished {
    std::recursive_mutex mutex;
    std::vector<const Provisional*> all; ///< In order of creation, so a folder comes before its files.
};

Unfinished& unfinished() {
    // The list is never destroyed, since a signal may arrive while the program exits.
    static auto* const one = new Unfinished; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
    return *one;
}

void mask_signal(int how, int signal) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, signal);
    pthread_sigmask(how, &set, nullptr);
}

void await_signal(sigset_t set) {
    int signal = 0;
    if (sigwait(&set, &signal) != 0) {
        return;
    }
    [[maybe_unused]] const auto held = put_off_signals();
    std::error_code ignored;
    for (std::size_t i = unfinished().all.size(); i-- > 0;) {
        std::filesystem::remove(unfinished().all[i]->path(), ignored);
    }
    // Raise the signal again, since a shell leaves its loop only if the program dies of the signal.
    static_cast<void>(std::signal(signal, SIG_DFL));
    mask_signal(SIG_UNBLOCK, signal);
    static_cast<void>(std::raise(signal));
    // The first process of a container ignores signals from itself, so it has to exit explicitly.
    std::_Exit(128 + signal);
}

} // namespace

Provisional::Provisional(std::filesystem::path path) : path_(std::move(path)) {
    const auto held = put_off_signals();
    unfinished().all.push_back(this);
}

Provisional::~Provisional() {
    const auto held = put_off_signals();
    if (!kept_) {
        std::error_code ignored;
        std::filesystem::remove(path_, ignored);
        keep();
    }
}

void Provisional::keep() {
    const auto held = put_off_signals();
    std::erase(unfinished().all, this);
    kept_ = true;
}

std::unique_lock<std::recursive_mutex> put_off_signals() { return std::unique_lock(unfinished().mutex); }

void tidy_up_on_signals() {
    sigset_t set;
    sigemptyset(&set);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // A signal that the parent process set to be ignored, as nohup does, stays ignored.
        if (struct sigaction now{}; sigaction(signal, nullptr, &now) == 0 && now.sa_handler != SIG_IGN) {
            sigaddset(&set, signal);
        }
    }
    pthread_sigmask(SIG_BLOCK, &set, nullptr);
    std::thread(await_signal, set).detach();
}

void let_writes_fail() {
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    mask_signal(SIG_BLOCK, SIGPIPE);
}

void end_if_pipe_closed() { mask_signal(SIG_UNBLOCK, SIGPIPE); }

} // namespace populace::tools
