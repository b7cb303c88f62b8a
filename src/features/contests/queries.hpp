#pragma once

#include "features/contests/data.hpp"
#include "model/activity.hpp"

/// Questions about contests that any code may ask.
namespace populace::contests {

/// Null unless the stage is a contest.
inline const Contest* contest_of(const Stage& stage) {
    return stage.verb == &contest_verb ? &stage.settings_as<Contest>() : nullptr;
}

/// What the stage does if all goes well: its own deeds or, for a contest, those of the winner.
inline const deeds::Deeds& deeds_on_success(const Stage& stage) {
    const Contest* contest = contest_of(stage);
    return contest != nullptr ? contest->won : stage.deeds;
}

} // namespace populace::contests
