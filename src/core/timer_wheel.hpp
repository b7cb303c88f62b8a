// A timer wheel, by which the simulation finds the people who are due to wake at a tick without looking at everyone.
// Posts and rules use one for their timers too.

#pragma once

#include "core/memory.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace populace::inline core {

/// Files numbers, such as people's rows, under the ticks at which they are due. It is a ring of buckets, whose storage
/// comes from one pool.
///
/// The wheel is only an index, and is not saved: the owner of a timer keeps its due time. No entry is ever cancelled,
/// and ticks that are whole turns of the wheel apart share a bucket. The caller must therefore check each number that
/// it takes out against the owner's due time, and add it again if it is due on a later turn.
class TimerWheel {
public:
    /// `timers` is how many timers to expect. It sizes the wheel, and is not a limit.
    explicit TimerWheel(std::size_t timers);

    void add(std::uint32_t tick, std::uint32_t number);
    /// Prefetches what `add` will touch. Call it with `second` false to fetch the bucket and, once that has had time to
    /// arrive, with `second` true to fetch the bucket's chunk.
    void prefetch_for(std::uint32_t tick, bool second) const {
        const Bucket& bucket = buckets_[tick & mask_];
        prefetch(second ? static_cast<const void*>(chunks_.data() + (bucket.first == none ? 0 : bucket.first))
                        : &bucket);
    }
    /// Empties the tick's bucket onto the end of `out`.
    void take(std::uint32_t tick, Array<std::uint32_t>& out);
    /// Returns the first tick at or after `from` whose bucket holds anything, or UINT32_MAX if the wheel is empty.
    std::uint32_t next(std::uint32_t from) const;
    bool same_bucket(std::uint32_t a, std::uint32_t b) const { return ((a ^ b) & mask_) == 0; }

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    static constexpr std::uint32_t chunk_size = 15;

    struct alignas(64) Chunk {
        std::array<std::uint32_t, chunk_size> numbers;
        std::uint32_t next;
    };
    /// A linked list of chunks. Only the first chunk can be part full.
    struct Bucket {
        std::uint32_t first = none;
        std::uint32_t used = chunk_size; ///< How many numbers the first chunk holds. An empty bucket counts as full.
    };

    std::uint32_t mask_;            ///< The number of buckets, less 1.
    std::uint32_t free_ = none;     ///< The head of the list of unused chunks.
    std::uint32_t used_chunks_ = 0; ///< Lets `next` pass over an empty wheel without looking at its buckets.
    Array<Bucket> buckets_;
    Array<std::uint64_t> occupied_; ///< One bit for each bucket, set if it holds anything.
    Array<Chunk> chunks_;
};

/// Sorts `numbers` and drops repeats. `spare` is a scratch buffer, which may be swapped with `numbers`.
void sort_distinct(Array<std::uint32_t>& numbers, Array<std::uint32_t>& spare);

} // namespace populace::inline core
