// The vertices that a search has reached, and the heap of those that it has yet to go on from.

#pragma once

#include "nav/zones.hpp"

namespace populace::nav {

/// What can be seen from the last corner of a walk over polygons. A side that is the corner itself hides nothing.
struct Wedge {
    Point corner;
    Point left;
    Point right;
};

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
        Wedge wedge{}; ///< For a polygon. `cost` is then that of the wedge's corner.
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
        Entry entry{priority, visit.vertex.bits, slots_[visit.slot]};
        if (!held_) {
            held_ = entry;
            return;
        }
        if (is_later(*held_, entry)) {
            std::swap(*held_, entry);
        }
        push(entry);
    }
    /// Closes and returns the open visit of the lowest priority, or none if no priority is under `limit`.
    std::uint32_t next(Cost limit) {
        while (held_ || !heap_.empty()) {
            const Entry first = take_first();
            if (first.priority >= limit) {
                break;
            }
            if (!std::exchange(visits_[first.row].closed, true)) {
                return first.row;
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
    void push(const Entry& entry) {
        heap_.push_back(entry);
        std::push_heap(heap_.begin(), heap_.end(), is_later);
    }
    /// Removes and returns the earliest of `held_` and the heap, which must not both be empty.
    Entry take_first() {
        const bool was_held = held_.has_value();
        const Entry entry = was_held ? *held_ : heap_.back();
        held_.reset();
        if (!was_held) {
            heap_.pop_back();
        }
        if (heap_.empty() || !is_later(entry, heap_.front())) {
            return entry;
        }
        // The entry takes the place of the first, and sinks.
        const Entry first = heap_.front();
        std::size_t hole = 0;
        for (std::size_t child = 1; child < heap_.size(); child = (2 * hole) + 1) {
            child += child + 1 < heap_.size() && is_later(heap_[child], heap_[child + 1]) ? 1U : 0U;
            if (!is_later(entry, heap_[child])) {
                break;
            }
            heap_[std::exchange(hole, child)] = heap_[child];
        }
        heap_[hole] = entry;
        return first;
    }

    Array<Visit> visits_;
    Array<std::uint32_t> slots_; ///< A hash table of the rows of `visits_`.
    Array<Entry> heap_;
    /// The best entry since the last `next`. It is often the next to be taken, and then never enters the heap.
    std::optional<Entry> held_;
};

} // namespace populace::nav
