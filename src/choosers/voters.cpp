// The `voters` chooser, a utility AI. Nine voters each score a candidate (one of the person's possible activities, at a
// particular place), and the person draws a candidate with odds in proportion to the weighted total. `choose` calls
// `draw_by_voters`, possibly on a worker thread. Finding a candidate's place is costly, so `Ballot` also gives each
// option a cheap upper bound on its total, its ceiling, and `Dartboard` uses those to draw while scoring only a few. A
// `Due` is a daily minimum that is still unmet. docs/choosers.md gives each voter's formula.

#include "choosers/choosers.hpp"
#include "sim/decision.hpp"

#include <cstring>

namespace populace::choosers {
namespace {

/// Allows for what `Activity::longest` leaves out: walks within the activity, and a short interruption.
constexpr Seconds deadline_margin = 10 * minute;

/// The index of each voter's vote and weight, in the order of `voter_names`.
enum Voter : std::uint8_t {
    by_count,
    by_flow,
    by_time,
    by_sequence,
    by_location,
    by_needs,
    by_distance,
    by_appointment,
    by_vote
};

/// An upper bound on the total of each row of `OpenOptions`.
using Ceilings = std::array<float, limits::options>;

/// Works out the votes and the ceilings for one decision.
class Ballot {
public:
    Ballot(OptionEvaluator& evaluator, Decision& decision)
        : evaluator_(evaluator), decision_(decision), now_(evaluator.view.state.now()),
          levels_(evaluator.view.state.needs[evaluator.id]),
          own_time_(wrap(now_.count - evaluator.archetype.shift - (evaluator.person.habit * minute), day)),
          departure_(evaluator.departure()) {
        evaluator.list_dues(dues_);
    }

    /// Rules out each candidate that would run past the last chance to meet another activity's daily minimum.
    void protect_minimums() {
        if (dues_.count == 0) {
            return;
        }
        Seconds longest = 0;
        for (const Candidate& candidate : decision_.candidates()) {
            longest = std::max(longest, time_for(candidate.option, candidate.goal.way));
        }
        for (const Due& due : dues_.list()) {
            if (longest + due.before_last < due.left) {
                continue;
            }
            protect(due);
        }
    }

    /// Returns whether `protect_minimums` might rule the candidate out.
    bool may_overrun(const Candidate& candidate) const {
        return std::ranges::any_of(dues_.list(), [&](const Due& due) {
            return due.option != candidate.option && overruns(candidate.option, candidate.goal.way, due);
        });
    }

    /// Returns whether `find_ceilings` gives true upper bounds for this person. It does not if they expect to leave for
    /// a commitment, or if any weight is negative.
    bool has_ceilings() const {
        return departure_.time == GameTime::never() &&
               std::ranges::all_of(evaluator_.archetype.weights, [](float weight) { return weight >= 0; });
    }

    /// Gives each open option a ceiling that is no less than its total if it is allowed, without searching for its
    /// place. The caller must replace the ceilings of the `unsteady` rows, whose votes vary by person or place.
    void find_ceilings(Ceilings& ceilings) {
        const OpenOptions& open_options = evaluator_.outlook.open_options;
        const Votes& weights = evaluator_.archetype.weights;
        find_reliefs(open_options, ceilings);
        std::array<float, limits::options> particular{};
        for (const std::uint8_t row : open_options.particular) {
            const std::uint8_t option = open_options.rows[row].option;
            const Activity& activity = activity_of(evaluator_, option);
            particular[row] = (weights[by_count] * (count(option, activity) - 0.5F)) +
                              (weights[by_time] * time_of_day(activity)) +
                              (sequence(activity) > 0 ? weights[by_sequence] * 4 : 0);
        }
        std::array<float, OpenOptions::nearest + limits::options> ways; // filled as far as it is read
        find_ways(open_options, ways);
        constexpr DailyCount never_done{};
        const std::span<const DailyCount> own = evaluator_.view.state.counts[evaluator_.id];
        const DailyCount* counts = own.empty() ? &never_done : own.data();
        const ActivityId last = evaluator_.person.last;
        // Small tables take the place of branches, which the processor could not predict. The 1e-4 covers rounding.
        const float fixed = (weights[by_count] * 0.5F) + 1e-4F;
        const std::array crowding{fixed, fixed + (weights[by_flow] * 0.25F), fixed + (weights[by_flow] * 0.5F)};
        const std::array repeating{0.0F, -weights[by_sequence]};
        const std::array allowed{0.0F, 1e30F};
        for (std::size_t i = 0; i < open_options.rows.size(); ++i) {
            const OpenOptions::Row& row = open_options.rows[i];
            const float most = (weights[by_needs] * ceilings[i]) + (weights[by_vote] * row.vote) + particular[i] +
                               ways[row.goal] + crowding[row.crowds] + repeating[row.base == last ? 1 : 0];
            ceilings[i] = std::min(most, allowed[counts[row.counter].started < row.at_most ? 1 : 0]);
        }
        // As a separate loop, this clamp compiles without a branch.
        for (std::size_t i = 0; i < open_options.groups * OpenOptions::simd_width; ++i) {
            ceilings[i] = ceilings[i] > 0 ? ceilings[i] : 0;
        }
    }

    /// Sets the candidate's weighted votes and their total.
    void score(Candidate& candidate) {
        const Activity& activity = activity_of(evaluator_, candidate.option);
        const Seconds walk = evaluator_.walking_time(candidate.goal.way);
        const Votes votes{count(candidate.option, activity),
                          flow(candidate, activity),
                          time_of_day(activity),
                          sequence(activity),
                          location(candidate.goal),
                          needs(candidate, activity),
                          distance(walk),
                          departure_.time == GameTime::never() ? 0 : appointment(candidate, activity, walk),
                          evaluator_.vote_for(candidate, activity)};
        float total = 0;
        for (std::size_t voter = 0; voter < votes.size(); ++voter) {
            const float weighted = votes[voter] * evaluator_.archetype.weights[voter];
            candidate.votes[voter] = weighted;
            total += weighted;
        }
        candidate.total = total;
    }

private:
    /// Sums `relief` over the needs for each open option, counting gains but not losses. It works on groups of rows, so
    /// that the compiler can vectorise it.
    void find_reliefs(const OpenOptions& open_options, Ceilings& sums) const {
        using Lanes = OpenOptions::Block;
        const std::size_t groups = open_options.groups;
        std::array<Lanes, limits::options / OpenOptions::simd_width> own; // filled as far as it is read
        std::fill_n(own.begin(), groups, Lanes{});
        const Lanes* gains = open_options.gains.data();
        for (const std::uint8_t need : open_options.needs) {
            const float lack = lack_of(need);
            for (std::size_t group = 0; group < groups; ++group) {
                const Lanes gain = *gains++;
                Lanes sum = own[group];
                for (std::size_t lane = 0; lane < sum.size(); ++lane) {
                    const float met = gain[lane] < lack ? gain[lane] : lack;
                    sum[lane] += met * (lack + lack - met);
                }
                own[group] = sum;
            }
        }
        std::memcpy(sums.data(), own.data(), groups * sizeof(Lanes));
    }

    /// Fills `ways` with the most that the location and distance votes can come to, for each value of a row's `goal`.
    void find_ways(const OpenOptions& open_options, std::span<float> ways) {
        const Votes& weights = evaluator_.archetype.weights;
        const auto votes_for = [&](nav::Reach goal) {
            return (weights[by_location] * location(goal)) +
                   (weights[by_distance] * distance(evaluator_.walking_time(goal.way)));
        };
        const PlaceId home = evaluator_.person.home;
        ways[OpenOptions::nowhere] = 0;
        ways[OpenOptions::anywhere] = votes_for({evaluator_.person.at.place, 0});
        ways[OpenOptions::home] = home && open_options.goes_home ? votes_for({home, evaluator_.way_to(home)}) : 0;
        const nav::Nearby& nearby = evaluator_.view.navigator.nearby();
        const PlaceId here = evaluator_.standing_at();
        for (std::size_t i = 0; i < open_options.kinds.size(); ++i) {
            const KindId kind = open_options.kinds[i];
            ways[OpenOptions::nearest + i] =
                here && !nearby.has_owned(kind)
                    ? votes_for(evaluator_.view.navigator.nearest(here, kind, 0, evaluator_.view.query))
                    : ways[OpenOptions::anywhere];
        }
    }

    /// Rules out each candidate that would leave no time for this one minimum.
    void protect(const Due& due) {
        // Time is kept for the minimum only if its activity is allowed, or may become so by waiting.
        const Candidate* wanted = candidate_for(due.option);
        const Refusal obstacle = wanted != nullptr ? wanted->refusal : Refusal::none;
        if (obstacle != Refusal::none && obstacle != Refusal::full && obstacle != Refusal::backing_off &&
            obstacle != Refusal::leaves_no_time) {
            return;
        }
        for (Candidate& candidate : decision_.candidates()) {
            if (candidate.refusal == Refusal::none && candidate.option != due.option &&
                overruns(candidate.option, candidate.goal.way, due) && !wins_clash(candidate.option, due)) {
                candidate.refusal = Refusal::leaves_no_time;
                candidate.because = evaluator_.archetype.options[due.option].activity;
            }
        }
    }

    const Candidate* candidate_for(std::uint8_t option) const {
        const std::span<const Candidate> all = decision_.candidates();
        const auto found = std::ranges::find(all, option, &Candidate::option);
        return found == all.end() ? nullptr : &*found;
    }

    const Due* due_for(std::uint8_t option) const {
        const std::span<const Due> all = dues_.list();
        const auto found = std::ranges::find(all, option, &Due::option);
        return found == all.end() ? nullptr : &*found;
    }

    /// Returns the longest that the option may take, with a walk of length `way` to it.
    Seconds time_for(std::uint8_t option, Length way) const {
        return evaluator_.walking_time(way) + activity_of(evaluator_, option).longest + deadline_margin;
    }

    /// Returns whether starting the option could make the person miss the last chance to meet that minimum.
    bool overruns(std::uint8_t option, Length way, const Due& due) const {
        return time_for(option, way) + due.before_last >= due.left;
    }

    /// Returns whether the option may stay although it overruns `other`, because its own minimum is at stake too. Where
    /// two minimums would each cost the other, the one of higher priority stays, and with equal priorities both do.
    bool wins_clash(std::uint8_t option, const Due& other) const {
        const Due* own = due_for(option);
        if (own == nullptr) {
            return false;
        }
        const Candidate* rival = candidate_for(other.option);
        const bool rival_can_start = rival != nullptr && rival->refusal == Refusal::none;
        const bool waiting_costs_it = own->before_last + (2 * deadline_margin) >= own->left;
        if (!rival_can_start) {
            return waiting_costs_it;
        }
        return overruns(other.option, rival->goal.way, *own) &&
               activity_of(evaluator_, option).priority >= activity_of(evaluator_, other.option).priority;
    }

    /// The `count` voter: it falls as the daily maximum nears, and rises steeply as time for a minimum runs out.
    float count(std::uint8_t option, const Activity& activity) const {
        if (activity.at_most == unlimited) {
            return 0.5F;
        }
        const Due* due = activity.at_least > 0 ? due_for(option) : nullptr;
        if (due == nullptr) {
            const std::uint32_t left =
                activity.at_most - evaluator_.count_of(evaluator_.archetype.options[option]).started;
            return 0.5F * static_cast<float>(left) /
                   static_cast<float>(std::max({left, activity.at_most - activity.at_least, 1U}));
        }
        Seconds needed = due->before_last + std::min(activity.longest, hour);
        for (const Due& other : dues_.list()) {
            if (other.option != due->option && other.left <= due->left) {
                needed += other.before_last + activity_of(evaluator_, other.option).longest;
            }
        }
        const float pressure = std::min(static_cast<float>(needed) / static_cast<float>(due->left), 2.0F);
        return 1 + (3 * pressure * pressure * pressure);
    }

    /// The `flow` voter: it favours emptier public places, or occupied ones for a social activity.
    float flow(const Candidate& candidate, const Activity& activity) const {
        const PlaceId place = candidate.goal.place;
        if (activity.target.goal != Goal::kind || is_own(evaluator_.person, place)) {
            return 0;
        }
        const Admission& admission = evaluator_.view.map.admissions[place];
        const Occupancy& occupancy = evaluator_.view.state.occupancy[place];
        if (admission.owned) {
            return 0;
        }
        if (activity.social) {
            // Company is the point of going.
            return occupancy.taken == 0 ? -0.5F : 0.5F;
        }
        const std::uint32_t room = std::min(admission.slots, admission.visitors);
        const std::uint32_t taken = admission.visitors < admission.slots ? occupancy.visitors : occupancy.taken;
        if (room == 0) {
            // The person comes for a named slot, or because the place is their own.
            return 0;
        }
        return 0.25F - (0.75F * static_cast<float>(taken) / static_cast<float>(room == unlimited ? taken + 20 : room));
    }

    /// The `time` voter: it peaks at the activity's best times of day.
    float time_of_day(const Activity& activity) const {
        if (activity.best.empty()) {
            return 0;
        }
        float nearest = 1e9F;
        for (const Seconds best : activity.best) {
            Seconds late = own_time_ - best;
            late += late < -day / 2 ? day : 0;
            late -= late > day / 2 ? day : 0;
            // Being late counts a third as much as being early: what was missed is still wanted.
            nearest = std::min(nearest, late < 0 ? static_cast<float>(-late) : static_cast<float>(late) / 3);
        }
        return std::max(6 * (1 - (nearest / static_cast<float>(activity.spread))), -6.0F);
    }

    /// The `sequence` voter: it favours an activity that `follows` the last one, and discourages a repeat.
    float sequence(const Activity& activity) const {
        const ActivityId last = evaluator_.person.last;
        if (!activity.follows.empty() && std::ranges::find(activity.follows, last) != activity.follows.end()) {
            return 3;
        }
        return last == activity.base ? -1 : 0;
    }

    /// Returns how far the need is from full, from 0 to 2.
    float lack_of(std::size_t need) const {
        return 1 - (static_cast<float>(levels_[need]) * (1 / static_cast<float>(full_level)));
    }

    /// Returns the fall in discomfort if the need changes by `gain`. Discomfort is the square of how far a need is from
    /// full. A rise in discomfort counts only a quarter.
    float relief(std::size_t need, float gain) const {
        const float lack = lack_of(need);
        const float after = std::clamp(lack - gain, 0.0F, 2.0F);
        return ((lack * lack) - (after * after)) * (gain > 0 ? 1 : 0.25F);
    }

    float location(nav::Reach goal) const { return goal.place && goal.place == evaluator_.person.at.place ? 0.25F : 0; }
    static float distance(Seconds walk) { return static_cast<float>(-walk) * (2.0F / hour); }

    /// The `needs` voter: the relief that a typical run of the activity brings, summed over the needs.
    float needs(const Candidate& candidate, const Activity& activity) const {
        float vote = 0;
        for (const Activity::Gain& gain : activity.gains) {
            vote += relief(gain.need, gain.total);
        }
        if (activity.varying.empty()) {
            return vote;
        }
        for (std::size_t need = 0; need < levels_.size(); ++need) {
            vote += relief(need, static_cast<float>(varying_gain(evaluator_, activity, candidate.goal.place, need)));
        }
        return vote;
    }

    /// The `appointment` voter, for an activity that the next commitment would cut short. It counts against the
    /// activity by the share that is cut, and in its favour if it is at the commitment's place.
    float appointment(const Candidate& candidate, const Activity& activity, Seconds walk) const {
        const Seconds overrun = walk + activity.typical - (departure_.time - now_);
        if (overrun <= 0) {
            return 0;
        }
        const float cut = std::min(static_cast<float>(overrun) / static_cast<float>(activity.typical + 1), 1.0F);
        return (candidate.goal.place == departure_.place ? 2.0F : 0.0F) - (2 * cut);
    }

    OptionEvaluator& evaluator_;
    Decision& decision_;
    GameTime now_;
    std::span<const Level> levels_;
    Seconds own_time_; ///< The time of day, less the person's shift and habit.
    schedules::Departure departure_;
    Dues dues_;
};

void score_all(Ballot& ballot, Decision& decision) {
    ballot.protect_minimums();
    for (Candidate& candidate : decision.candidates()) {
        if (candidate.refusal == Refusal::none) {
            ballot.score(candidate);
        }
    }
}

/// Returns the candidate's weight in the draw, which is 0 if it is ruled out or its total is negative.
float odds_of(const Candidate& candidate) {
    return candidate.refusal == Refusal::none ? std::max(candidate.total, 0.0F) : 0;
}

/// Draws a candidate with odds in proportion to its total, but works out few totals (adaptive rejection sampling).
///
/// The options' ceilings lie end to end, and a random dart falls on one. That option is scored, and is chosen if the
/// dart is within its total. If not, its ceiling is lowered to its total and another dart is thrown. So each dart
/// chooses an option in proportion to its total.
class Dartboard {
public:
    Dartboard(OptionEvaluator& evaluator, Decision& decision)
        : evaluator_(evaluator), decision_(decision), ballot_(evaluator, decision) {}

    /// Lists and scores all the candidates, unless that has been done already.
    void weigh_all() {
        if (!std::exchange(complete_, true)) {
            decision_.count = 0;
            evaluator_.list_candidates(decision_);
            score_all(ballot_, decision_);
        }
    }

    /// Throws darts until one chooses a candidate, and returns how far through that candidate's total it fell, from 0
    /// to 1. Returns nothing if the darts do not decide, and the caller must then draw among all the candidates.
    std::optional<double> play(Random& random) {
        if (!ballot_.has_ceilings()) {
            return std::nullopt;
        }
        const std::span<const OpenOptions::Row> rows = evaluator_.outlook.open_options.rows;
        ballot_.find_ceilings(ceilings_);
        for (const std::uint8_t row : evaluator_.outlook.open_options.unsteady) {
            ceilings_[row] = odds_of(weigh(rows[row].option));
        }
        for (std::size_t darts = 0; darts <= limits::options && !complete_; ++darts) {
            double dart = 0;
            const std::size_t hit = throw_dart(rows.size(), random, dart);
            if (hit == rows.size()) {
                break;
            }
            const Candidate* candidate = &weigh(rows[hit].option);
            // Whether a daily minimum rules this candidate out depends on the others, so all of them are needed.
            if (candidate->refusal == Refusal::none && dart < candidate->total && ballot_.may_overrun(*candidate)) {
                weigh_all();
                candidate = &*std::ranges::find(decision_.candidates(), rows[hit].option, &Candidate::option);
            }
            ceilings_[hit] = odds_of(*candidate);
            if (dart < ceilings_[hit]) {
                decision_.chosen = static_cast<std::size_t>(candidate - decision_.all.data());
                return dart / ceilings_[hit];
            }
        }
        return std::nullopt;
    }

private:
    /// Examines and scores one option, which becomes the decision's only candidate.
    const Candidate& weigh(std::uint8_t option) {
        decision_.count = 0;
        Candidate& candidate = decision_.add(option);
        evaluator_.examine(candidate);
        if (candidate.refusal == Refusal::none) {
            ballot_.score(candidate);
        }
        return candidate;
    }

    /// Returns the row that a dart hits among the first `count` ceilings, or `count` if there is nothing to hit. Sets
    /// `within` to how far into that row's ceiling the dart fell.
    std::size_t throw_dart(std::size_t count, Random& random, double& within) const {
        std::array<float, limits::options + 1> starts; // filled as far as it is read
        starts[0] = 0;
        for (std::size_t i = 0; i < count; ++i) {
            starts[i + 1] = starts[i] + ceilings_[i];
        }
        const auto dart = static_cast<float>(random.unit() * starts[count]);
        std::uint32_t hit = 0;
        for (std::size_t i = 1; i <= count; ++i) {
            hit += starts[i] <= dart ? 1U : 0U;
        }
        within = dart - starts[hit];
        return hit;
    }

    OptionEvaluator& evaluator_;
    Decision& decision_;
    Ballot ballot_;
    bool complete_ = false; ///< `weigh_all` has run.
    Ceilings ceilings_;     // filled as far as it is read
};

} // namespace

std::uint64_t draw_by_voters(OptionEvaluator& evaluator, Decision& decision, bool explained) {
    Random random(evaluator.view.content.seed, Purpose::choice, evaluator.id.index, evaluator.person.draws);
    Dartboard board(evaluator, decision);
    const std::optional<double> part = board.play(random);
    if (!part) {
        board.weigh_all();
        draw(decision, random.unit());
    }
    // This is read first, because scoring the other candidates for an explanation must not change the outcome.
    const std::uint64_t turned_away = evaluator.turned_away();
    if (part && explained) {
        const std::uint8_t option = decision.all[decision.chosen].option;
        board.weigh_all();
        // The explanation shows the roll with which a plain draw among all the candidates would have made this choice.
        double sum = 0;
        for (const Candidate& candidate : decision.candidates()) {
            if (candidate.option == option) {
                decision.chosen = static_cast<std::size_t>(&candidate - decision.all.data());
                decision.roll = sum + (*part * candidate.total);
            }
            sum += odds_of(candidate);
        }
        decision.roll /= sum;
    }
    return turned_away;
}

} // namespace populace::choosers
