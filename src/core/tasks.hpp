#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <new>

namespace populace {

/// How a world may use the game's threads.
struct Tasks {
    using Task = void (*)(void* work, std::uint32_t worker);
    /// Calls `task(work, i)` once for each i below `count`, and returns when all have.
    void (*run)(void* context, Task task, void* work, std::uint32_t count) = nullptr;
    void* context = nullptr;
    std::uint32_t workers = 1;

    /// Calls `body(share, shares)` for each share of `items`, none of which is smaller than `worth_a_task`.
    template <class Body> void share_out(std::size_t items, std::size_t worth_a_task, const Body& body) const {
        struct Work {
            const Body* body;
            std::uint32_t shares;
            std::atomic<bool> starved = false;
        } work{&body, static_cast<std::uint32_t>(std::min<std::size_t>(workers, items / worth_a_task))};
        if (work.shares < 2) {
            body(0U, 1U);
            return;
        }
        const auto task = [](void* shared, std::uint32_t share) {
            auto* own = static_cast<Work*>(shared);
            // Nothing may be thrown into the game's threads.
            try {
                (*own->body)(share, own->shares);
            } catch (...) {
                own->starved = true;
            }
        };
        run(context, task, &work, work.shares);
        if (work.starved) {
            throw std::bad_alloc();
        }
    }

    /// Calls `body(share, first, end)` for equal parts of the items, in the order of the shares.
    template <class Body> void divide(std::size_t items, std::size_t worth_a_task, const Body& body) const {
        share_out(items, worth_a_task, [&](std::uint32_t share, std::uint32_t shares) {
            body(share, items * share / shares, items * (share + 1) / shares);
        });
    }
};

} // namespace populace
