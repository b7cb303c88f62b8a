#include "common/thread_pool.hpp"

#include "common/failure.hpp"

#include <system_error>

namespace populace::tools {

// Once another constructor has run, the destructor joins the threads that started even if a later one cannot.
ThreadPool::ThreadPool(std::uint32_t threads) : ThreadPool() {
    try {
        for (std::uint32_t i = 1; i < threads; ++i) {
            threads_.emplace_back([this] { serve(); });
        }
    } catch (const std::system_error& error) {
        throw Failure(std::string("cannot start a thread (") + error.what() + "); use fewer --threads");
    }
}

void ThreadPool::serve() {
    for (std::uint32_t seen = round_; !closing_; seen = round_) {
        help();
        // Rounds come every few hundred microseconds, which is less than it takes to sleep and wake.
        for (int spins = 0; spins < 2000 && round_ == seen; ++spins) {
            std::this_thread::yield();
        }
        round_.wait(seen);
    }
}

ThreadPool::~ThreadPool() {
    closing_ = true;
    ++round_;
    round_.notify_all();
    for (std::thread& thread : threads_) {
        thread.join();
    }
}

void ThreadPool::help() {
    std::uint32_t left = unclaimed_;
    while (left > 0) {
        if (unclaimed_.compare_exchange_weak(left, left - 1)) {
            task_(work_, left - 1);
            --unfinished_;
            left = unclaimed_;
        }
    }
}

void ThreadPool::run(void* pool, populace_task task, void* work, std::uint32_t count) {
    auto& self = *static_cast<ThreadPool*>(pool);
    self.task_ = task;
    self.work_ = work;
    self.unfinished_ = count;
    self.unclaimed_ = count;
    ++self.round_;
    self.round_.notify_all();
    self.help();
    while (self.unfinished_ > 0) {
        std::this_thread::yield();
    }
}

} // namespace populace::tools
