// Tests whether a person can see a point. Perception uses this for stimuli that have to be seen, or whose source has to
// be. The range of sight shrinks in the dark, unless the person is sheltered.

#pragma once

#include "sim/simulation.hpp"
#include "sim/whereabouts.hpp"

namespace populace::senses {

/// The region that someone could see at this instant if there were no walls: a cone or a triangle.
class FieldOfView {
public:
    /// With `lit`, the region is as it would be in full light.
    FieldOfView(const View& view, PersonId id, const Pose& pose, bool lit = false);

    bool holds(Point point) const;
    /// Replaces the contents of `points` with the corners of the region, in order, for drawing.
    void outline(std::vector<Point>& points) const;

private:
    Point eye_;
    Vector facing_;
    float reach_;               ///< Metres ahead.
    float angle_;               ///< Degrees from side to side.
    std::optional<float> back_; ///< For a triangle, how many metres behind the eye its tip is.
};

/// Returns why the person cannot see the point (`out_of_view`, `too_dark` or `behind_wall`), or nothing if they can.
/// The game's sight hook, if it has one, decides about walls.
std::optional<Verdict> blindness_to(const Simulation& sim, PersonId id, const Pose& pose, Point point);

} // namespace populace::senses
