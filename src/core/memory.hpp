#pragma once

#include <cstddef>
#include <vector>

namespace populace {

constexpr std::size_t cache_line = 64;

/// Aligned to a cache line. Large blocks ask for huge pages, since scattered reads otherwise wait on page tables.
void* allocate_table(std::size_t bytes);
void free_table(void* block, std::size_t bytes) noexcept;

template <class Value> struct TableAllocator {
    using value_type = Value;

    TableAllocator() = default;
    template <class Other> explicit(false) TableAllocator(const TableAllocator<Other>& /*other*/) {}
    Value* allocate(std::size_t count) { return static_cast<Value*>(allocate_table(count * sizeof(Value))); }
    void deallocate(Value* block, std::size_t count) noexcept { free_table(block, count * sizeof(Value)); }
    bool operator==(const TableAllocator&) const = default;
};

/// For whatever grows with the population or the map.
template <class Value> using Array = std::vector<Value, TableAllocator<Value>>;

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

} // namespace populace
