#pragma once

#include "sim/view.hpp"

namespace populace::scenes {

/// What someone's company has them do with their body, on top of their stage.
struct Bearing {
    std::int16_t gesture = -1; ///< Among `Content::looks`.
    PersonId toward;
    std::optional<Point> faces; ///< Only where it is not `toward`.
    std::optional<Point> stands;
    bool firmly = false; ///< It turns them even on a slot that has a facing.
};

Bearing bearing_of(const View& view, PersonId id);

} // namespace populace::scenes
