// Implements the timer wheel, which finds whose timers are due at a tick without looking at everyone. Tick `t` uses
// bucket `t & mask_`. A bucket is a linked list of chunks from a shared pool, each one cache line, and a bit mask of
// the occupied buckets lets `next` skip 64 empty ticks at a time. `sort_distinct` puts what comes out of a bucket into
// a fixed order.

#include "core/timer_wheel.hpp"

#include "core/ids.hpp"

#include <algorithm>
#include <bit>

namespace populace::inline core {

TimerWheel::TimerWheel(std::size_t timers)
    : mask_(static_cast<std::uint32_t>(std::clamp<std::size_t>(std::bit_ceil(timers * 4), 8192, 32'768) - 1)),
      buckets_(std::size_t{mask_} + 1), occupied_(buckets_.size() / 64) {
    // Reserve room for each timer to leave a few stale entries behind, since entries are never cancelled.
    const std::size_t entries = (timers * 4) + 256;
    chunks_.reserve(std::min(entries, buckets_.size() + (entries / chunk_size)));
}

void TimerWheel::add(std::uint32_t tick, std::uint32_t number) {
    const std::uint32_t slot = tick & mask_;
    Bucket& bucket = buckets_[slot];
    // An empty bucket counts as full too, so this also gives a bucket its first chunk.
    if (bucket.used == chunk_size) {
        std::uint32_t fresh = free_;
        if (fresh == none) {
            fresh = static_cast<std::uint32_t>(chunks_.size());
            chunks_.emplace_back();
        } else {
            free_ = chunks_[fresh].next;
            prefetch(chunks_.data() + (free_ == none ? 0 : free_));
        }
        chunks_[fresh].next = bucket.first;
        ++used_chunks_;
        bucket = {fresh, 0};
        occupied_[slot / 64] |= bit(slot % 64);
    }
    chunks_[bucket.first].numbers[bucket.used++] = number;
}

void TimerWheel::take(std::uint32_t tick, Array<std::uint32_t>& out) {
    const std::uint32_t slot = tick & mask_;
    Bucket bucket = buckets_[slot];
    buckets_[slot] = {};
    occupied_[slot / 64] &= ~bit(slot % 64);
    while (bucket.first != none) {
        Chunk& chunk = chunks_[bucket.first];
        out.insert(out.end(), chunk.numbers.begin(), chunk.numbers.begin() + bucket.used);
        const std::uint32_t next = chunk.next;
        chunk.next = free_;
        free_ = bucket.first;
        --used_chunks_;
        bucket = {next, chunk_size};
    }
}

std::uint32_t TimerWheel::next(std::uint32_t from) const {
    if (used_chunks_ == 0) {
        return none;
    }
    for (std::uint64_t tick = from; tick <= std::uint64_t{from} + mask_;) {
        const auto slot = static_cast<std::uint32_t>(tick & mask_);
        const std::uint64_t ahead = occupied_[slot / 64] >> (slot % 64);
        if (ahead != 0) {
            tick += static_cast<std::uint64_t>(std::countr_zero(ahead));
            return static_cast<std::uint32_t>(std::min<std::uint64_t>(tick, none));
        }
        tick += 64 - (slot % 64);
    }
    return none;
}

void sort_distinct(Array<std::uint32_t>& numbers, Array<std::uint32_t>& spare) {
    if (numbers.size() < 32) {
        std::sort(numbers.begin(), numbers.end());
    } else {
        // A radix sort: several times faster than comparing, at the few hundred numbers of a busy tick.
        constexpr std::uint32_t digit_bits = 7;
        constexpr std::uint32_t digits = 1U << digit_bits;
        const std::uint64_t largest = *std::max_element(numbers.begin(), numbers.end());
        spare.resize(numbers.size());
        for (std::uint32_t shift = 0; (largest >> shift) != 0; shift += digit_bits) {
            std::array<std::uint32_t, digits + 1> starts{};
            for (const std::uint32_t number : numbers) {
                ++starts[((number >> shift) % digits) + 1];
            }
            for (std::uint32_t digit = 0; digit < digits; ++digit) {
                starts[digit + 1] += starts[digit];
            }
            for (const std::uint32_t number : numbers) {
                spare[starts[(number >> shift) % digits]++] = number;
            }
            numbers.swap(spare);
        }
    }
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
}

} // namespace populace::inline core
