// An index of the map's roads. It tells where people should not stand, spawn or cut across, and where no furniture
// goes.

#pragma once

#include "map/ground.hpp"
#include "nav/box_tree.hpp"

namespace populace::nav {

class Carriageways {
public:
    Carriageways() = default;
    explicit Carriageways(std::span<const Road> roads);

    /// Returns whether the segment comes within `margin` metres of a road at about its height. A road that is shared
    /// with walkers counts only `with_shared`.
    bool meets(Point from, Point to, float margin, bool with_shared = false) const;
    /// For a walk that runs along a road within `reach` metres of its kerb, returns the way from the walk's end to just
    /// short of that kerb. Returns zero for any other walk.
    Vector kerb_beside(Point from, Point to, float reach) const;

private:
    struct Stretch {
        Point from;
        Point to;
        float half_width = 0;
        bool shared = false;
    };

    std::vector<Stretch> stretches_;
    BoxTree tree_;
};

} // namespace populace::nav
