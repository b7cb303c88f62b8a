// The `lowest_need` chooser. People do the duty of the present period of the day until a need falls under its
// threshold, see to their lowest need, and go back to the duty. Any activity that is not a duty is a pastime. `choose`
// lists the candidates (the person's possible activities), has them scored here, and then draws by the totals.
// docs/choosers.md gives the rules.

#include "choosers/choosers.hpp"
#include "sim/decision.hpp"
#include "sim/influences.hpp"

#include <numeric>

namespace populace::choosers {
namespace {

/// The columns of a candidate's votes, in the order of `lowest_need_vote_names`.
enum Column : std::uint8_t { duty_column, gain_column, vote_column, weather_column };

/// A duty that would stop sooner than this is not worth starting.
constexpr Seconds shortest_stint = 30 * minute;

/// Returns the present rate of a need from one channel of the environment. Channel 0 acts everywhere, and channel i + 1
/// is that of region i.
Rate surroundings_rate(const OptionEvaluator& evaluator, Exposure exposure, std::size_t channel, std::size_t need) {
    return present_rate(evaluator.view.content, evaluator.view.state.history,
                        situation_of(evaluator.archetype.trait_set, exposure), channel, need);
}

/// Returns what the activity itself does to a need, per game hour.
double own_rate(const OptionEvaluator& evaluator, const Candidate& candidate, std::size_t need) {
    const Activity& activity = activity_of(evaluator, candidate.option);
    const auto gain = std::ranges::find(activity.gains, need, &Activity::Gain::need);
    const double total = (gain != activity.gains.end() ? gain->total : 0) +
                         varying_gain(evaluator, activity, candidate.goal.place, need);
    return total * hour / static_cast<double>(std::max<Seconds>(activity.typical, 1));
}

/// Returns what the environment at the candidate's place would do to a need, per game hour.
double environment_rate(OptionEvaluator& evaluator, const Candidate& candidate, std::size_t need) {
    const Exposure exposure = evaluator.exposure_at(candidate.goal.place);
    const std::vector<Region>& regions = evaluator.view.content.regions;
    double rate = hourly(surroundings_rate(evaluator, exposure, 0, need));
    for (std::size_t i = 0; i < regions.size(); ++i) {
        const Point there = candidate.goal.place ? evaluator.view.navigator.nav_point(candidate.goal.place).point
                                                 : evaluator.nav_point().point;
        rate += region_strength(regions[i], there) * hourly(surroundings_rate(evaluator, exposure, i + 1, need));
    }
    return rate;
}

/// Rules out a duty that a need, or the end of its period, would stop almost at once.
void vet_duty(OptionEvaluator& evaluator, Candidate& candidate) {
    const Option& option = evaluator.archetype.options[candidate.option];
    for (const Threshold& stop : option.stops) {
        const double rate =
            own_rate(evaluator, candidate, stop.need) + environment_rate(evaluator, candidate, stop.need);
        const double level = level_value(evaluator.view.state.needs[evaluator.id][stop.need]);
        if (std::max(level + std::min(rate * shortest_stint / hour, 0.0), -1.0) < level_value(stop.level)) {
            candidate.refusal = Refusal::too_low;
            candidate.need = static_cast<std::uint8_t>(stop.need);
            return;
        }
    }
    const GameTime now = evaluator.view.state.now();
    const Seconds stint = std::min(shortest_stint, activity_of(evaluator, candidate.option).typical / 2);
    if (evaluator.view.content.schedules[option.period].at(now).until - now <
        evaluator.walking_time(candidate.goal.way) + stint) {
        candidate.refusal = Refusal::too_late;
    }
}

/// Rules out a walk to a pastime that a duty would end almost as soon as the person arrived.
void vet_pastime(const OptionEvaluator& evaluator, Candidate& candidate) {
    constexpr Seconds shortest_stay = 5 * minute;
    const GameTime duty =
        next_duty(evaluator.view, evaluator.archetype, activity_of(evaluator, candidate.option).priority);
    if (duty - evaluator.view.state.now() < evaluator.walking_time(candidate.goal.way) + shortest_stay) {
        candidate.refusal = Refusal::duty_first;
    }
}

/// Stores `merit(candidate)` in that column for each allowed candidate with a positive merit, and rules out the other
/// allowed ones as `otherwise`. Returns false, and changes nothing, if no merit is positive.
bool keep_those_with(Decision& decision, Column column, Refusal otherwise, const auto& merit) {
    std::array<double, limits::options> merits{};
    for (std::size_t i = 0; i < decision.count; ++i) {
        merits[i] = decision.all[i].refusal == Refusal::none ? merit(decision.all[i]) : 0;
    }
    if (std::ranges::none_of(merits, [](double each) { return each > 0; })) {
        return false;
    }
    for (std::size_t i = 0; i < decision.count; ++i) {
        Candidate& candidate = decision.all[i];
        if (merits[i] > 0) {
            candidate.votes[column] = static_cast<float>(merits[i]);
        } else if (candidate.refusal == Refusal::none) {
            candidate.refusal = otherwise;
        }
    }
    return true;
}

/// Finds the lowest need that some candidate raises, and keeps only the candidates that raise it, both by themselves
/// and with the environment counted. Returns false if no candidate raises any need.
bool keep_remedies(OptionEvaluator& evaluator, Decision& decision) {
    const std::span<const Level> levels = evaluator.view.state.needs[evaluator.id];
    std::array<std::size_t, limits::needs> all{};
    const std::span<std::size_t> order = std::span(all).first(levels.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [levels](std::size_t need) { return std::pair(levels[need], need); });
    for (const std::size_t need : order) {
        const auto gain = [&](const Candidate& candidate) {
            const double rate = own_rate(evaluator, candidate, need) + environment_rate(evaluator, candidate, need);
            return own_rate(evaluator, candidate, need) > 0 ? rate : 0;
        };
        if (keep_those_with(decision, gain_column, Refusal::no_help, gain)) {
            decision.need = need;
            return true;
        }
    }
    return false;
}

/// Returns how much faster needs fall outside than under a roof, per game hour, summed over the needs.
double harshness(const OptionEvaluator& evaluator) {
    double harm = 0;
    for (std::size_t need = 0; need < evaluator.view.content.needs.size(); ++need) {
        const std::int64_t inside = surroundings_rate(evaluator, Exposure::sheltered, 0, need);
        harm += std::max(hourly(inside - surroundings_rate(evaluator, Exposure::outside, 0, need)), 0.0);
    }
    return harm;
}

} // namespace

void score_by_lowest_need(OptionEvaluator& evaluator, Decision& decision) {
    for (Candidate& candidate : decision.candidates()) {
        if (candidate.refusal == Refusal::none && activity_of(evaluator, candidate.option).duty) {
            vet_duty(evaluator, candidate);
        } else if (candidate.refusal == Refusal::none && candidate.goal.way > 0) {
            vet_pastime(evaluator, candidate);
        }
    }
    const auto is_duty = [&evaluator](const Candidate& candidate) {
        return activity_of(evaluator, candidate.option).duty ? 1.0 : 0.0;
    };
    if (!keep_those_with(decision, duty_column, Refusal::duty_first, is_duty) && !keep_remedies(evaluator, decision)) {
        // Nothing helps any need, so anything will do.
        keep_those_with(decision, gain_column, Refusal::none, [](const Candidate& /*candidate*/) { return 0.1; });
    }
    // In harsh weather, an activity in the open keeps only this share of its score.
    const double outdoor_share = 1 / (1 + (10 * harshness(evaluator)));
    for (Candidate& candidate : decision.candidates()) {
        if (candidate.refusal != Refusal::none) {
            continue;
        }
        Votes& votes = candidate.votes;
        votes[vote_column] = evaluator.vote_for(candidate, activity_of(evaluator, candidate.option));
        const float liking = votes[duty_column] + votes[gain_column] + votes[vote_column];
        if (liking > 0 && evaluator.exposure_at(candidate.goal.place) != Exposure::sheltered) {
            votes[weather_column] = static_cast<float>(liking * (outdoor_share - 1));
        }
        candidate.total = liking + votes[weather_column];
    }
}

} // namespace populace::choosers
