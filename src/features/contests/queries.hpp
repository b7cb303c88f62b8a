// Read-only questions about contests (stages that are won or lost, such as a fight), which any code may ask.

#pragma once

#include "features/contests/data.hpp"
#include "model/activity.hpp"

namespace populace::contests {

/// Returns the settings of a `contest` stage, or null for any other stage.
inline const Contest* contest_of(const Stage& stage) {
    return stage.verb == &contest_verb ? &stage.settings_as<Contest>() : nullptr;
}

/// Returns the deeds that the stage does if all goes well: its own or, for a contest, the `won` deeds.
inline const deeds::Deeds& deeds_on_success(const Stage& stage) {
    const Contest* contest = contest_of(stage);
    return contest != nullptr ? contest->won : stage.deeds;
}

} // namespace populace::contests
