// The content of cues. A cue is an outward sign, such as a shiver or a remark, that is raised as an event for the game
// to show. It changes nothing and has no state, so it is worked out only for people whose cue events the game listens
// to.

#pragma once

#include "core/time.hpp"
#include "expr/expression.hpp"
#include "features/speech/data.hpp"

namespace populace::cues {

/// One `[cues.NAME]`.
struct Cue {
    std::string name;
    Expression when{1};
    Seconds every = 30 * minute; ///< Each person has one moment in each such period at which the cue may show.
    double chance = 1;           ///< The chance that it shows at such a moment, if `when` holds.
    std::string animation;
    std::uint32_t line = speech::none; ///< From `say`. One of its wordings is drawn each time.
};

} // namespace populace::cues
