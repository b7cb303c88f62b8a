// The choosers, which pick the next activity of a person who has nothing to do. Each archetype uses one: `voters`
// (utility AI), `lowest_need`, `priorities`, `planner`, or `host`, which asks the game. An option is an activity as one
// archetype may do it, and a candidate is an option with its place and its score, or the reason why it is ruled out. A
// `Decision` lists the candidates, and doubles as the explanation. The simulation calls `choose`; most of the other
// functions are shared between the files of this folder.

#pragma once

#include "sim/decision.hpp"
#include "sim/option_evaluator.hpp"
#include "sim/simulation.hpp"

namespace populace::choosers {

/// Decides what a person with nothing to do does next. It only reads the world, so many can run at once. With
/// `explained`, the decision also lists the options that the clock rules out. If `for_real` is false, the choice is
/// only a preview, which lists all that the person could do, whatever their plan or priorities.
Intent choose(const View& view, PersonId id, Decision& decision, bool explained, bool for_real = true);

/// Lists what the person could start at present, whatever they are doing. The state is left unchanged.
void preview_choice(Simulation& sim, PersonId id, Decision& decision);
/// Returns the names of the columns of a candidate's votes under that chooser.
std::span<const char* const> vote_names(Chooser chooser);

/// Picks an allowed candidate with odds in proportion to its total, given a `roll` from 0 to 1. If no total is
/// positive, it picks the highest. If nothing is allowed, it sets the cause to `Cause::nothing_allowed`.
void draw(Decision& decision, double roll);
/// Scores and draws for `voters`. Unless `explained`, the decision may list only the chosen candidate. Returns a bit
/// for each option that the person looked into and found no free slot for.
std::uint64_t draw_by_voters(OptionEvaluator& evaluator, Decision& decision, bool explained);

// These score the listed candidates, and may rule more of them out.

void score_by_lowest_need(OptionEvaluator& evaluator, Decision& decision);
constexpr std::array<const char*, 4> lowest_need_vote_names{"duty", "gain", "vote", "weather"};

/// If `for_real` is false, the candidates that are outranked or worthless are not ruled out.
void score_by_priorities(OptionEvaluator& evaluator, Decision& decision, bool for_real);
constexpr std::array<const char*, 3> priorities_vote_names{"gain", "vote", "means"};
/// After the draw, fills `decision.plan` with the chosen option and the chain of activities that it is a means to.
void trace_errand(const OptionEvaluator& evaluator, Decision& decision);

// The planner draws nothing.

/// Chooses the next step of the person's plan. Returns false, with the decision unchanged, if they have no plan or its
/// next step cannot be taken.
bool follow_plan(OptionEvaluator& evaluator, Decision& decision);
/// Searches for the best plan among the listed candidates, and chooses its first step.
void make_plan(OptionEvaluator& evaluator, Decision& decision);
constexpr std::array<const char*, 4> planner_vote_names{"gain", "vote", "time", "others"};

/// Returns whether the candidate is ruled out only because the person knows of no place for it, or of none with stock.
inline bool needs_exploring(const Candidate& candidate, const Activity& activity) {
    return candidate.refusal == Refusal::unknown_place ||
           (activity.target.kind && candidate.refusal == Refusal::shortage &&
            candidate.shortage == deeds::Shortage::Kind::sold_out);
}

/// Returns how much a typical run of the activity at the place would change a need, counting only the effects that
/// follow the environment. A full need is 1.
double varying_gain(const OptionEvaluator& evaluator, const Activity& activity, PlaceId place, std::size_t need);

inline const Activity& activity_of(const OptionEvaluator& evaluator, std::size_t option) {
    return evaluator.view.content.activities[evaluator.archetype.options[option].activity];
}

} // namespace populace::choosers
