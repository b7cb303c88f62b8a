// Memory for tables, and prefetching. `Array` is a `std::vector` that is aligned to a cache line and can use the game's
// allocator. An array takes its allocator from the `MemoryScope` that is open on its thread when the array is
// constructed.

#pragma once

#include <cstddef>
#include <vector>

namespace populace::inline core {

constexpr std::size_t cache_line = 64;

/// The game's allocator. It must outlive every table that is made under it.
struct Memory {
    void* (*allocate)(void* context, std::size_t bytes, std::size_t alignment) = nullptr;
    void (*deallocate)(void* context, void* block, std::size_t bytes) = nullptr;
    void* context = nullptr;
};

/// Sets the allocator for the tables that this thread constructs while the scope lasts. Each of those tables keeps the
/// allocator for life. Null means `operator new`. This saves passing an allocator to every constructor, and no scope
/// stays open between calls to the library.
class MemoryScope {
public:
    explicit MemoryScope(const Memory* memory);
    MemoryScope(const MemoryScope&) = delete;
    MemoryScope(MemoryScope&&) = delete;
    MemoryScope& operator=(const MemoryScope&) = delete;
    MemoryScope& operator=(MemoryScope&&) = delete;
    ~MemoryScope();

    /// Returns the allocator of this thread's innermost scope, or null.
    static const Memory* present();

private:
    const Memory* outer_;
};

/// Returns a block that is aligned to a cache line, or throws `std::bad_alloc`. If `memory` is null, a large block asks
/// for huge pages, since scattered reads otherwise wait on page tables.
void* allocate_table(const Memory* memory, std::size_t bytes);
void free_table(const Memory* memory, void* block, std::size_t bytes) noexcept;
/// Withdraws a block's request for huge pages. It does nothing to a block from the game's allocator.
void keep_pages_small(const Memory* memory, void* block, std::size_t bytes) noexcept;

template <class Value> struct TableAllocator {
    using value_type = Value;
    using propagate_on_container_move_assignment = std::true_type;
    using propagate_on_container_swap = std::true_type;

    const Memory* memory = MemoryScope::present();

    TableAllocator() = default;
    template <class Other> explicit(false) TableAllocator(const TableAllocator<Other>& other) : memory(other.memory) {}

    Value* allocate(std::size_t count) { return static_cast<Value*>(allocate_table(memory, count * sizeof(Value))); }
    void deallocate(Value* block, std::size_t count) noexcept {
        free_table(memory, static_cast<void*>(block), count * sizeof(Value));
    }
    bool operator==(const TableAllocator&) const = default;
};

/// The vector to use for anything that grows with the population or the map.
template <class Value> using Array = std::vector<Value, TableAllocator<Value>>;

/// Reserves room in a table that fills during play, without huge pages. The first write to a huge page can take
/// milliseconds, which would show as a hitch in the game's frame rate.
template <class Value> void reserve_for_play(Array<Value>& values, std::size_t count) {
    values.reserve(count);
    keep_pages_small(values.get_allocator().memory, values.data(), values.capacity() * sizeof(Value));
}

/// Sets room aside for an eighth more rows, so that the game's first edits do not copy the whole table.
void reserve_for_edits(auto& values) { values.reserve(values.size() + (values.size() / 8)); }

/// Asks the processor to load an address into its cache. This is only a hint, and results never depend on it.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
    // GCC takes a function that only prefetches to have no effect, and drops calls to it.
    __asm__ volatile("");
#endif
}

/// Prefetches the first and last of a short run of values, which may straddle two cache lines.
void prefetch_ends(const auto& values) {
    if (!values.empty()) {
        prefetch(&values.front());
        prefetch(&values.back());
    }
}

/// Runs a loop as a software pipeline, so that what one step prefetches has time to arrive before the next step reads
/// it. It calls `take(step, position)` for each step below `steps` and each position in [first, end), with each step
/// `lag` positions behind the step before. With 2 steps and a lag of 8, `take(1, 0)` comes just after `take(0, 8)`.
template <std::size_t steps, std::size_t lag> void in_steps(std::size_t first, std::size_t end, const auto& take) {
    for (std::size_t lead = 0; lead < end - first + ((steps - 1) * lag); ++lead) {
        [&]<std::size_t... step>(std::index_sequence<step...>) {
            ((lead - (step * lag) < end - first
                  ? take(std::integral_constant<std::size_t, step>(), first + lead - (step * lag))
                  : void()),
             ...);
        }
        (std::make_index_sequence<steps>());
    }
}

} // namespace populace::inline core
