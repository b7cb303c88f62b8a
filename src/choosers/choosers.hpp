#pragma once

#include "activity/executor.hpp"

namespace populace {

/// Decides what someone with nothing to do does next. It only reads the world, so many can run at once.
/// With `explained`, the decision also lists the options that the clock rules out.
Intent choose(const View& view, PersonId id, Decision& decision, bool explained);

/// Lists what anyone could start now, whatever they are doing. The state is left as it was.
void preview_choice(Executor& run, PersonId id, Decision& decision);
/// The names of the columns of a candidate's votes.
std::span<const char* const> vote_names(Chooser chooser);

// Each chooser scores the allowed candidates, and may rule more of them out. The draw is common to all.

void score_by_voters(Survey& survey, Decision& decision);
void score_by_lowest_need(Survey& survey, Decision& decision);
constexpr std::array<const char*, 4> lowest_need_vote_names{"duty", "gain", "vote", "weather"};

/// What a typical run of the activity would do to a need through its effects that follow the environment.
double varying_gain(const Survey& survey, const Activity& activity, PlaceId place, std::size_t need);

inline const Activity& activity_of(const Survey& survey, std::size_t option) {
    return survey.view.definitions.activities[survey.cohort.options[option].activity];
}

} // namespace populace
