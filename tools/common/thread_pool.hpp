#pragma once

#include <atomic>
#include <exception>
#include <populace/populace.h>
#include <thread>
#include <vector>

namespace populace::tools {

/// Throws the Failure that tells of it.
[[noreturn]] void fail_to_start_thread(const std::exception& error);

/// A task hook for programs without a job system of their own. The calling thread works too, and there are at
/// most 64. Each thread prefers the task of its own number, whose data it is likely to have in its cache.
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
