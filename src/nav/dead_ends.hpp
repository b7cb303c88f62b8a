// Finds the dead ends among the polygons, such as a house with one door, so that a search can pass them by unless its
// goal is there. That changes no route, so after an edit searches do without until the work has been done again.

#pragma once

#include "nav/mesh.hpp"

namespace populace::nav {

/// A depth-first search numbers the polygons. Those of a dead end then have a range of numbers.
class DeadEnds {
public:
    /// Call it after the polygons or their gates have changed.
    void forget() {
        is_known_ = false;
        is_begun_ = false;
    }
    bool needs_tending(const Mesh& mesh) const { return !is_known_ && mesh.rows() > 0; }
    /// Goes on with the search for up to that many steps.
    void tend(const Mesh& mesh, std::size_t steps);

    /// Returns whether a walk that crosses from one polygon to the next can reach the goal only by coming back.
    /// `goal` is none if it lies on other ground.
    bool leads_away(PolygonId from, PolygonId to, PolygonId goal) const {
        if (!is_known_) {
            return false;
        }
        const Row& next = rows_[to];
        return next.mouth == from && (!goal || rows_[goal].number - next.first >= next.count);
    }

private:
    struct Row {
        std::uint32_t number = 0; ///< 0 until the search has reached it.
        PolygonId mouth{};        ///< If it is beside the mouth of a dead end that holds it, that mouth.
        std::uint32_t first = 0;  ///< The range of the numbers in that dead end.
        std::uint32_t count = 0;
    };
    struct Step {
        PolygonId polygon;
        std::uint32_t next_portal = 0;
        /// The least number that the polygons under it are joined to, or 0 if one of them has a gate.
        std::uint32_t lowest = 0;
    };

    void enter(const Mesh& mesh, PolygonId id);
    void leave(const Mesh& mesh);

    Table<PolygonId, Row> rows_;
    std::vector<Step> path_;
    std::uint32_t numbered_ = 0;
    std::size_t next_root_ = 0;
    bool is_begun_ = false;
    bool is_known_ = false;
};

} // namespace populace::nav
