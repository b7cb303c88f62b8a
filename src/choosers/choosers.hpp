#pragma once

#include "sim/decision.hpp"
#include "sim/option_evaluator.hpp"
#include "sim/simulation.hpp"

namespace populace::choosers {

/// Decides what someone with nothing to do does next. It only reads the world, so many can run at once.
/// With `explained`, the decision also lists the options that the clock rules out. Unless `in_earnest`,
/// it lists all that they could do, whatever their plan or priorities.
Intent choose(const View& view, PersonId id, Decision& decision, bool explained, bool in_earnest = true);

/// Lists what anyone could start now, whatever they are doing. The state is left as it was.
void preview_choice(Simulation& sim, PersonId id, Decision& decision);
/// The names of the columns of a candidate's votes.
std::span<const char* const> vote_names(Chooser chooser);

/// One positive total, by its share; with none, the least bad.
void draw(Decision& decision, double roll);
/// Unless `explained`, it may list only what it chose. Gives the options that they looked into and found no slot for.
std::uint64_t draw_by_voters(OptionEvaluator& evaluator, Decision& decision, bool explained);

// These score the listed candidates, and may rule more of them out.

void score_by_lowest_need(OptionEvaluator& evaluator, Decision& decision);
constexpr std::array<const char*, 4> lowest_need_vote_names{"duty", "gain", "vote", "weather"};

void score_by_priorities(OptionEvaluator& evaluator, Decision& decision, bool in_earnest);
constexpr std::array<const char*, 3> priorities_vote_names{"gain", "vote", "means"};
/// After the draw: lists what was chosen and each activity that it is a means to.
void trace_errand(const OptionEvaluator& evaluator, Decision& decision);

// The planner draws nothing.

/// False, with the decision as it was, if they have no plan or its next step cannot be taken.
bool follow_plan(OptionEvaluator& evaluator, Decision& decision);
void make_plan(OptionEvaluator& evaluator, Decision& decision);
constexpr std::array<const char*, 3> planner_vote_names{"gain", "vote", "time"};

/// Whether it is ruled out only because they know of no place for it.
inline bool needs_exploring(const Candidate& candidate, const Activity& activity) {
    return candidate.refusal == Refusal::unknown_place ||
           (activity.target.kind && candidate.refusal == Refusal::shortage &&
            candidate.shortage == deeds::Shortage::Kind::sold_out);
}

/// What a typical run of the activity would do to a need through its effects that follow the environment.
double varying_gain(const OptionEvaluator& evaluator, const Activity& activity, PlaceId place, std::size_t need);

inline const Activity& activity_of(const OptionEvaluator& evaluator, std::size_t option) {
    return evaluator.view.content.activities[evaluator.archetype.options[option].activity];
}

} // namespace populace::choosers
