// The vertices that a search has reached, and the heap of those that it has yet to go on from.

#pragma once

#include "nav/zones.hpp"

namespace populace::nav {

/// Its size goes by the searches that it has served, and not by the size of the ground.
class OpenList {
public:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Visit {
        Vertex vertex;
        std::uint32_t parent = none;   ///< The visit before this one.
        Cost cost = 0;                 ///< From the start.
        Cost priority = infinite_cost; ///< With the estimate of what remains.
        std::uint32_t through = 0;     ///< The edge, the parent's portal or the direction by which it was reached.
        Point at{};                    ///< For a polygon, the point at which it is entered.
        bool closed = false;
        std::uint32_t slot = 0;
    };

    OpenList();
    void clear();
    const Visit& operator[](std::uint32_t row) const { return visits_[row]; }

    /// Returns the vertex's visit, which has an infinite priority if the vertex is new. The reference lasts until the
    /// next call.
    Visit& visit_of(Vertex vertex) {
        if (2 * visits_.size() >= slots_.size()) {
            grow();
        }
        const std::uint32_t slot = slot_of(vertex);
        if (slots_[slot] == none) {
            slots_[slot] = static_cast<std::uint32_t>(visits_.size());
            visits_.push_back({vertex, none, infinite_cost, infinite_cost, 0, {}, false, slot});
        }
        return visits_[slots_[slot]];
    }
    /// Records a better way to a vertex, and puts it on the heap.
    void open(Visit& visit, std::uint32_t parent, std::uint32_t through, Cost cost, Cost priority) {
        visit.parent = parent;
        visit.through = through;
        visit.cost = cost;
        visit.priority = priority;
        visit.closed = false;
        heap_.push_back({priority, visit.vertex.bits, slots_[visit.slot]});
        std::push_heap(heap_.begin(), heap_.end(), is_later);
    }
    /// Closes and returns the open visit of the lowest priority, or none if no priority is under `limit`.
    std::uint32_t next(Cost limit) {
        while (!heap_.empty() && heap_.front().priority < limit) {
            const std::uint32_t row = heap_.front().row;
            std::pop_heap(heap_.begin(), heap_.end(), is_later);
            heap_.pop_back();
            if (!std::exchange(visits_[row].closed, true)) {
                return row;
            }
        }
        return none;
    }

private:
    struct Entry {
        Cost priority;
        std::uint32_t vertex;
        std::uint32_t row;
    };
    /// Only cells tie, since nodes and polygons add their fractions, and the numbers of cells never change.
    static constexpr auto is_later = [](const Entry& a, const Entry& b) {
        return a.priority != b.priority ? a.priority > b.priority : a.vertex > b.vertex;
    };

    std::uint32_t slot_of(Vertex vertex) const {
        const auto mask = static_cast<std::uint32_t>(slots_.size() - 1);
        std::uint32_t slot =
            static_cast<std::uint32_t>((vertex.bits * std::uint64_t{0x9E3779B97F4A7C15U}) >> 36U) & mask;
        while (slots_[slot] != none && visits_[slots_[slot]].vertex.bits != vertex.bits) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
    void grow();

    Array<Visit> visits_;
    Array<std::uint32_t> slots_; ///< A hash table of the rows of `visits_`.
    Array<Entry> heap_;
};

} // namespace populace::nav
