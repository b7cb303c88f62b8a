#include "choosers/choosers.hpp"

namespace populace {
namespace {

/// Allows for what `longest` leaves out: walks within the activity, and a short interruption.
constexpr Seconds deadline_margin = 10 * minute;

/// The voters, for one decision. docs/choosers.md gives each formula.
class Ballot {
public:
    Ballot(Survey& survey, Decision& decision)
        : survey_(survey), decision_(decision), now_(survey.view.state.now()),
          levels_(survey.view.state.needs[survey.id]),
          own_time_(wrap(now_.count - survey.cohort.shift - (survey.person.habit * minute), day)),
          departure_(survey.departure()) {
        survey.list_dues(dues_);
    }

    /// Rules out whatever would run past the last chance to meet another activity's minimum.
    void protect_minimums() {
        if (dues_.count == 0) {
            return;
        }
        Seconds longest = 0;
        for (const Candidate& candidate : decision_.candidates()) {
            longest = std::max(longest, time_for(candidate.option, candidate.goal.way));
        }
        for (const Due& due : dues_.list()) {
            if (longest + due.before_last < due.deadline - now_) {
                continue;
            }
            protect(due);
        }
    }

    void score(Candidate& candidate) {
        const Activity& activity = activity_of(survey_, candidate.option);
        const Seconds walk = survey_.walking_time(candidate.goal.way);
        const bool stays = candidate.goal.place && candidate.goal.place == survey_.person.at.place;
        // In the order of `voter_names`.
        const Votes votes{count(candidate, activity),
                          flow(candidate, activity),
                          time_of_day(activity),
                          sequence(activity),
                          stays ? 0.25F : 0,
                          needs(candidate, activity),
                          static_cast<float>(-walk) * (2.0F / hour),
                          departure_.time == GameTime::never() ? 0 : appointment(candidate, activity, walk),
                          survey_.vote_for(candidate, activity)};
        float total = 0;
        for (std::size_t voter = 0; voter < votes.size(); ++voter) {
            const float weighted = votes[voter] * survey_.cohort.weights[voter];
            candidate.votes[voter] = weighted;
            total += weighted;
        }
        candidate.total = total;
    }

private:
    void protect(const Due& due) {
        // Time is kept only for what waiting may make possible.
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
                candidate.because = survey_.cohort.options[due.option].activity;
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

    Seconds time_for(std::uint8_t option, Length way) const {
        return survey_.walking_time(way) + activity_of(survey_, option).longest + deadline_margin;
    }

    bool overruns(std::uint8_t option, Length way, const Due& due) const {
        return time_for(option, way) + due.before_last >= due.deadline - now_;
    }

    /// Where two minimums would each cost the other, a higher priority stands, and equals both do.
    bool wins_clash(std::uint8_t option, const Due& other) const {
        const Due* own = due_for(option);
        if (own == nullptr) {
            return false;
        }
        const Candidate* rival = candidate_for(other.option);
        const bool rival_can_start = rival != nullptr && rival->refusal == Refusal::none;
        const bool waiting_costs_it = own->before_last + (2 * deadline_margin) >= own->deadline - now_;
        if (!rival_can_start) {
            return waiting_costs_it;
        }
        return overruns(other.option, rival->goal.way, *own) &&
               activity_of(survey_, option).priority >= activity_of(survey_, other.option).priority;
    }

    float count(const Candidate& candidate, const Activity& activity) const {
        if (activity.at_most == unlimited) {
            return 0.5F;
        }
        const Due* due = activity.at_least > 0 ? due_for(candidate.option) : nullptr;
        if (due == nullptr) {
            const std::uint32_t left =
                activity.at_most - survey_.count_of(survey_.cohort.options[candidate.option]).started;
            return 0.5F * static_cast<float>(left) /
                   static_cast<float>(std::max(left, activity.at_most - activity.at_least));
        }
        Seconds needed = due->before_last + std::min(activity.longest, hour);
        for (const Due& other : dues_.list()) {
            if (other.option != due->option && other.deadline <= due->deadline) {
                needed += other.before_last + activity_of(survey_, other.option).longest;
            }
        }
        const float pressure = std::min(static_cast<float>(needed) / static_cast<float>(due->deadline - now_), 2.0F);
        return 1 + (3 * pressure * pressure * pressure);
    }

    float flow(const Candidate& candidate, const Activity& activity) const {
        const PlaceId place = candidate.goal.place;
        if (activity.target.goal != Goal::kind || is_own(survey_.person, place)) {
            return 0;
        }
        const Admission& admission = survey_.view.definitions.map.admissions[place];
        const Occupancy& occupancy = survey_.view.state.occupancy[place];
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
            // They come for a named slot, or because it is their own.
            return 0;
        }
        return 0.25F - (0.75F * static_cast<float>(taken) / static_cast<float>(room == unlimited ? taken + 20 : room));
    }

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

    float sequence(const Activity& activity) const {
        const ActivityId last = survey_.person.last;
        if (!activity.follows.empty() && std::ranges::find(activity.follows, last) != activity.follows.end()) {
            return 3;
        }
        return last == activity.base ? -1 : 0;
    }

    /// The fall in discomfort, which is the square of how far a need is from full.
    float relief(std::size_t need, float gain) const {
        const float lack = 1 - (static_cast<float>(levels_[need]) * (1 / static_cast<float>(full_level)));
        const float after = std::clamp(lack - gain, 0.0F, 2.0F);
        return ((lack * lack) - (after * after)) * (gain > 0 ? 1 : 0.25F);
    }

    float needs(const Candidate& candidate, const Activity& activity) const {
        float vote = 0;
        for (const Activity::Gain& gain : activity.gains) {
            vote += relief(gain.need, gain.total);
        }
        if (activity.varying.empty()) {
            return vote;
        }
        for (std::size_t need = 0; need < levels_.size(); ++need) {
            vote += relief(need, static_cast<float>(varying_gain(survey_, activity, candidate.goal.place, need)));
        }
        return vote;
    }

    float appointment(const Candidate& candidate, const Activity& activity, Seconds walk) const {
        const Seconds overrun = walk + activity.typical - (departure_.time - now_);
        if (overrun <= 0) {
            return 0;
        }
        const float cut = std::min(static_cast<float>(overrun) / static_cast<float>(activity.typical + 1), 1.0F);
        return (candidate.goal.place == departure_.place ? 2.0F : 0.0F) - (2 * cut);
    }

    Survey& survey_;
    Decision& decision_;
    GameTime now_;
    std::span<const Level> levels_;
    Seconds own_time_; ///< The time of day, less their shift and habit.
    Departure departure_;
    Dues dues_;
};

} // namespace

void score_by_voters(Survey& survey, Decision& decision) {
    Ballot ballot(survey, decision);
    ballot.protect_minimums();
    for (Candidate& candidate : decision.candidates()) {
        if (candidate.refusal == Refusal::none) {
            ballot.score(candidate);
        }
    }
}

} // namespace populace
