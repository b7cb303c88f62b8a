#pragma once

#include "core/memory.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace populace::inline core {

/// Files numbers under ticks, on a wheel of array buckets drawn from one pool.
///
/// It is an index, not state: the owner of a timer keeps its due time. Nothing is ever cancelled, and a tick
/// shares its bucket with those whole turns away, so the caller checks whatever it takes out.
class TimerWheel {
public:
    explicit TimerWheel(std::size_t timers);

    void add(std::uint32_t tick, std::uint32_t number);
    /// Asks for the memory that `add` will need. The second step needs the first to have arrived.
    void prefetch_for(std::uint32_t tick, bool second) const {
        const Bucket& bucket = buckets_[tick & mask_];
        prefetch(second ? static_cast<const void*>(chunks_.data() + (bucket.first == none ? 0 : bucket.first))
                        : &bucket);
    }
    /// Empties the tick's bucket onto the end of `out`.
    void take(std::uint32_t tick, Array<std::uint32_t>& out);
    /// The first tick from `from` on whose bucket holds anything, or UINT32_MAX.
    std::uint32_t next(std::uint32_t from) const;
    bool same_bucket(std::uint32_t a, std::uint32_t b) const { return ((a ^ b) & mask_) == 0; }

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    static constexpr std::uint32_t chunk_size = 15;

    struct alignas(64) Chunk {
        std::array<std::uint32_t, chunk_size> numbers;
        std::uint32_t next;
    };
    /// Only a bucket's first chunk can be part full.
    struct Bucket {
        std::uint32_t first = none;
        std::uint32_t used = chunk_size;
    };

    std::uint32_t mask_;
    std::uint32_t free_ = none;
    Array<Bucket> buckets_;
    Array<std::uint64_t> occupied_;
    Array<Chunk> chunks_;
};

/// Sorts and drops repeats. `spare` is working room.
void sort_distinct(Array<std::uint32_t>& numbers, Array<std::uint32_t>& spare);

} // namespace populace::inline core
