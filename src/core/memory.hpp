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

/// Tables that this thread makes while the scope lasts use that allocator for good. Null means `operator new`.
/// It saves passing an allocator to every constructor, and holds nothing between calls to the library.
class MemoryScope {
public:
    explicit MemoryScope(const Memory* memory);
    MemoryScope(const MemoryScope&) = delete;
    MemoryScope(MemoryScope&&) = delete;
    MemoryScope& operator=(const MemoryScope&) = delete;
    MemoryScope& operator=(MemoryScope&&) = delete;
    ~MemoryScope();

    static const Memory* present();

private:
    const Memory* outer_;
};

/// Aligned to a cache line. Large blocks of our own ask for huge pages, since scattered reads otherwise wait on page
/// tables.
void* allocate_table(const Memory* memory, std::size_t bytes);
void free_table(const Memory* memory, void* block, std::size_t bytes) noexcept;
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

/// For whatever grows with the population or the map.
template <class Value> using Array = std::vector<Value, TableAllocator<Value>>;

/// For a table that fills during play. The first write to a huge page can take milliseconds, which would show in a
/// frame.
template <class Value> void reserve_for_play(Array<Value>& values, std::size_t count) {
    values.reserve(count);
    keep_pages_small(values.get_allocator().memory, values.data(), values.capacity() * sizeof(Value));
}

/// A hint only: results never depend on it.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
    // GCC takes a function that only prefetches to have no effect, and drops calls to it.
    __asm__ volatile("");
#endif
}

/// For a short run of values, which may straddle two cache lines.
void prefetch_ends(const auto& values) {
    if (!values.empty()) {
        prefetch(&values.front());
        prefetch(&values.back());
    }
}

/// Calls `take(step, position)` for each step of each position, with every step so many positions behind the one
/// before. What a step asks of the memory thus has time to come.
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
