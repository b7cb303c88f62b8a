// Finds which baked polygons join, and the ground that is nearest to a point.
#pragma once

#include "import/level/bake.hpp"

#include <functional>

namespace populace::tools::level {

/// The baked ground, in parts that no walk joins to each other.
class Parts {
public:
    struct Spot {
        Vec point;
        std::size_t polygon = 0;
    };
    /// A stretch where the polygons of two areas meet.
    struct Threshold {
        Vec a; ///< The first polygon is to the left of the way from `a` to `b`.
        Vec b;
        std::array<std::size_t, 2> polygons;
    };

    /// The ground must outlive the parts.
    explicit Parts(const Baked& ground);

    const Baked& ground() const { return *ground_; }
    std::span<const Threshold> thresholds() const { return thresholds_; }
    /// Returns a number that all the polygons of a part share.
    std::size_t part_of(std::size_t polygon) const;
    /// Returns the square metres of a part, or 0 if it is nearly all undersides and so no ground.
    double area_of(std::size_t part) const { return undersides_[part] < 0.9 * areas_[part] ? areas_[part] : 0; }
    /// Makes one part of those of two polygons.
    void join(std::size_t first, std::size_t second);

    /// Calls `visit` with the spot of each polygon that is nearest to `point`, if that is within `reach` metres of
    /// `box`.
    void each_near(const Box& box, Vec point, double reach, const std::function<void(const Spot&)>& visit) const;
    /// Returns the spot nearest to `point` that is within `reach` metres of `box`, and that `accepts` if it is given.
    std::optional<Spot> nearest(const Box& box, Vec point, double reach,
                                const std::function<bool(const Spot&)>& accepts = {}) const;

private:
    void join_along(const Threshold& stretch);

    const Baked* ground_;
    std::vector<std::size_t> parents_;
    std::vector<double> areas_;
    std::vector<double> undersides_; ///< The square metres of each part that are `Facing::underside`.
    std::vector<Threshold> thresholds_;
};

} // namespace populace::tools::level
