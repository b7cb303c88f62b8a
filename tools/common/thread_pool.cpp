// A pool whose threads claim tasks from an atomic bit mask, and spin briefly before they sleep.
#include "common/thread_pool.hpp"

#include "common/failure.hpp"

#include <bit>
#include <system_error>

namespace populace::tools {
namespace {

/// Spins until the condition holds, or returns false after about a millisecond. Batches of tasks come every few
/// microseconds, which is less than it takes a thread to sleep and wake.
bool spin_until(const auto& is_true) {
    for (int spins = 0; spins < 4000; ++spins) {
        if (is_true()) {
            return true;
        }
#if defined(__x86_64__)
        if (spins % 64 != 63) {
            __builtin_ia32_pause();
            continue;
        }
#endif
        std::this_thread::yield();
    }
    return false;
}

} // namespace

void fail_to_start_thread(const std::exception& error) {
    throw Failure(std::string("cannot start a thread (") + error.what() + "); use fewer --threads");
}

// Delegating makes the destructor run if this body throws, so the threads that did start are joined.
ThreadPool::ThreadPool(std::uint32_t threads) : ThreadPool() {
    try {
        for (std::uint32_t i = 1; i < threads; ++i) {
            threads_.emplace_back([this, i] { serve(i); });
        }
    } catch (const std::system_error& error) {
        fail_to_start_thread(error);
    }
}

void ThreadPool::serve(std::uint32_t own) {
    for (std::uint32_t seen = round_; !closing_; seen = round_) {
        help(own);
        if (!spin_until([&] { return round_ != seen; })) {
            round_.wait(seen);
        }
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

void ThreadPool::help(std::uint32_t own) {
    for (std::uint64_t left = unclaimed_; left != 0; left = unclaimed_) {
        const auto task = (left >> own) % 2 != 0 ? own : static_cast<std::uint32_t>(std::countr_zero(left));
        if (unclaimed_.compare_exchange_weak(left, left & ~(std::uint64_t{1} << task))) {
            task_(work_, task);
            --unfinished_;
        }
    }
}

void ThreadPool::run(void* pool, populace_task task, void* work, std::uint32_t count) {
    auto& self = *static_cast<ThreadPool*>(pool);
    self.task_ = task;
    self.work_ = work;
    self.unfinished_ = count - 1;
    self.unclaimed_ = (UINT64_MAX >> (64 - count)) - 1;
    ++self.round_;
    self.round_.notify_all();
    task(work, 0);
    self.help(0);
    while (!spin_until([&self] { return self.unfinished_ == 0; })) {
    }
}

} // namespace populace::tools
