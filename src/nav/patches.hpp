// A rough outline of some parts of the map, such as those that an edit has changed.

#pragma once

#include "nav/cost.hpp"

#include <vector>

namespace populace::nav {

/// Returns whether a walk of that length between the two points could pass through the box.
inline bool may_pass(const Bounds& box, Point from, Point to, Length way) {
    return (gap_to(box, from) + gap_to(box, to) - 1) * least_length_per_metre <= way;
}

/// A few boxes that cover all the boxes that have been added, and perhaps more.
class Patches {
public:
    static constexpr std::size_t most = 24;

    /// If there are too many boxes already, the one that this one widens least takes it in.
    void add(const Bounds& box) {
        if (box.is_empty()) {
            return;
        }
        const auto growth = [&box](const Bounds& other) {
            const Bounds both = joined(box, other);
            return (both.x1 - both.x0) + (both.y1 - both.y0) - (other.x1 - other.x0) - (other.y1 - other.y0);
        };
        const auto nearest = std::ranges::min_element(boxes, {}, growth);
        if (boxes.size() == most || (nearest != boxes.end() && growth(*nearest) < 4)) {
            *nearest = joined(*nearest, box);
        } else {
            boxes.push_back(box);
        }
    }
    void add(const Patches& other) {
        for (const Bounds& box : other.boxes) {
            add(box);
        }
    }

    bool is_within(Point point, float metres) const {
        return std::ranges::any_of(boxes, [&](const Bounds& box) { return gap_to(box, point) <= metres; });
    }
    bool touches(const Bounds& other) const {
        return std::ranges::any_of(boxes, [&other](const Bounds& box) { return overlap(box, other); });
    }
    bool may_be_passed(Point from, Point to, Length way) const {
        return std::ranges::any_of(boxes, [&](const Bounds& box) { return may_pass(box, from, to, way); });
    }

    std::vector<Bounds> boxes;
};

} // namespace populace::nav
