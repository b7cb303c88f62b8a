// Tells how a person's company shows on their body: the gesture they make, whom or what they face, and where they
// stand. Company means the cast of a scripted scene, a walking group or a meeting. The code that poses bodies and the C
// API ask for this. It is worked out on demand and changes nothing.

#pragma once

#include "sim/view.hpp"

namespace populace::scenes {

/// The gesture, facing and position that are laid over the animation of a person's present stage.
struct Bearing {
    std::int16_t gesture = -1;   ///< An index into `Content::looks`, or -1 for no gesture.
    PersonId toward;             ///< The person to face, or none.
    std::optional<Point> faces;  ///< The point to face. It is set only if `toward` is none.
    std::optional<Point> stands; ///< The point to walk over to, for a scene rule that has `go`.
    bool firmly = false;         ///< If true, the person turns even on a slot that has a facing of its own.
};

/// Returns the person's bearing. If their company gives them nothing to face, their stage's `faces` decides.
Bearing bearing_of(const View& view, PersonId id);

} // namespace populace::scenes
