// The worker threads that the tools lend to the library.
#pragma once

#include <atomic>
#include <exception>
#include <populace/populace.h>
#include <thread>
#include <vector>

namespace populace::tools {

/// Throws a Failure that says that a thread could not be started.
[[noreturn]] void fail_to_start_thread(const std::exception& error);

/// A task hook for programs without a job system of their own. The pool has at most 64 threads, counting the caller,
/// which works too. Thread N prefers task N, whose data is likely to be in its cache.
class alignas(64) ThreadPool {
public:
    explicit ThreadPool(std::uint32_t threads);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool(ThreadPool&&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ThreadPool& operator=(ThreadPool&&) = delete;
    ~ThreadPool();

    static void run(void* pool, populace_task task, void* work, std::uint32_t count);

private:
    ThreadPool() = default;
    void serve(std::uint32_t own);
    void help(std::uint32_t own);

    populace_task task_ = nullptr;
    void* work_ = nullptr;
    std::atomic<std::uint64_t> unclaimed_ = 0; ///< One bit for each task.
    std::atomic<std::uint32_t> unfinished_ = 0;
    std::atomic<std::uint32_t> round_ = 0;
    std::atomic<bool> closing_ = false;
    std::vector<std::thread> threads_;
};

} // namespace populace::tools
