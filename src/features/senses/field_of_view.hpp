#pragma once

#include "sim/whereabouts.hpp"

namespace populace::senses {

/// What someone could see at this instant, walls aside: a cone or a triangle.
class FieldOfView {
public:
    /// With `lit`, as it would be in full light.
    FieldOfView(const View& view, PersonId id, const Pose& pose, bool lit = false);

    bool holds(Point point) const;
    /// Its corners, in order.
    void outline(std::vector<Point>& points) const;

private:
    Point eye_;
    Vector facing_;
    float reach_;
    float angle_;
    std::optional<float> back_;
};

/// Nothing if they can see the point, and else why not.
std::optional<Verdict> blindness_to(const View& view, PersonId id, const Pose& pose, Point point);

} // namespace populace::senses
