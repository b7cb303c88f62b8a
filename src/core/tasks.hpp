// Parallel loops that run on the game's threads. The game supplies a `run` callback, and the loops here split their
// items into "shares", at most one for each worker. Work that makes only one share runs on the calling thread.

#pragma once

#include "core/limits.hpp"
#include "core/memory.hpp"

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>

namespace populace::inline core {

/// The game's job system, as a world sees it.
struct Tasks {
    using Task = void (*)(void* work, std::uint32_t worker);
    /// The game's callback. It calls `task(work, i)` once for each i below `count`, and returns when all have finished.
    void (*run)(void* context, Task task, void* work, std::uint32_t count) = nullptr;
    void* context = nullptr;
    std::uint32_t workers = 1;

    /// Splits the items into equal runs and calls `body(share, first, end)` for each, with share 0 taking the first
    /// run. `worth_a_task` is the fewest items that justify a task: no run is shorter, unless it is the only one.
    template <class Body> void divide(std::size_t items, std::size_t worth_a_task, const Body& body) const {
        const std::uint32_t shares = shares_of(items, worth_a_task);
        run_each(shares,
                 [&](std::uint32_t share) { body(share, items * share / shares, items * (share + 1) / shares); });
    }

    /// Works as `divide` does, but with work stealing. Each share takes its own part in ever shorter runs and then
    /// helps with the other parts, so that all finish together even if a thread starts late or is slow. `body` may be
    /// called many times for one share, and which share gets an item depends on timing.
    template <class Body> void balance(std::size_t items, std::size_t worth_a_task, const Body& body) const {
        const std::uint32_t shares = shares_of(items, worth_a_task);
        if (shares == 1) {
            body(0U, std::size_t{0}, items);
            return;
        }
        struct alignas(cache_line) Counter {
            std::atomic<std::size_t> taken = 0;
        };
        std::array<Counter, limits::workers> parts;
        run_each(shares, [&](std::uint32_t share) {
            for (std::uint32_t turn = 0; turn < shares; ++turn) {
                const std::uint32_t part = (share + turn) % shares;
                const std::size_t start = items * part / shares;
                const std::size_t size = (items * (part + 1) / shares) - start;
                for (std::size_t first = parts[part].taken; first < size; first = parts[part].taken) {
                    const std::size_t end = std::min(first + ((size - first) / 3) + (worth_a_task / 4) + 1, size);
                    if (parts[part].taken.compare_exchange_weak(first, end)) {
                        body(share, start + first, start + end);
                    }
                }
            }
        });
    }

    /// Returns how many shares the items are worth, from 1 to `workers`.
    std::uint32_t shares_of(std::size_t items, std::size_t worth_a_task) const {
        return static_cast<std::uint32_t>(std::clamp<std::size_t>(items / worth_a_task, 1, workers));
    }

    /// Calls `body(share)` for each share in parallel, under the calling thread's allocator, and waits for all of them.
    /// If any throws, the first exception is rethrown here.
    template <class Body> void run_each(std::uint32_t shares, const Body& body) const {
        if (shares == 1) {
            body(0U);
            return;
        }
        struct Work {
            const Body* body;
            const Memory* memory = MemoryScope::present();
            std::atomic<bool> failed = false;
            std::exception_ptr failure{}; ///< Written by the first task that fails.
        } work{&body};
        const auto task = [](void* shared, std::uint32_t share) {
            auto* own = static_cast<Work*>(shared);
            const MemoryScope scope(own->memory);
            // Nothing may be thrown into the game's threads.
            try {
                (*own->body)(share);
            } catch (...) {
                if (!own->failed.exchange(true)) {
                    own->failure = std::current_exception();
                }
            }
        };
        run(context, task, &work, shares);
        if (work.failure) {
            std::rethrow_exception(work.failure);
        }
    }
};

} // namespace populace::inline core
