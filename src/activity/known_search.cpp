#include "activity/survey.hpp"
#include "state/kinship.hpp"

/// The part of `Survey` that looks among the places and the people that someone knows.
namespace populace {

void Survey::pursue_remembered(Quest& quest) {
    const Map& map = view.definitions.map;
    const Point here = spot().point;
    double highest = 0;
    const auto weigh = [&](PlaceId place) {
        const Reach goal{place, place == standing_at_ ? 0 : length_between(here, map.places[place].position)};
        const double score = quest.prefer != nullptr ? quest.prefer->value(facts_at(goal)) : -metres(goal.way);
        if (quest.best.place && score <= highest) {
            return;
        }
        if (const Refusal refusal = may_use(place) ? objection(quest, goal, vet(quest, goal)) : Refusal::not_theirs;
            refusal != Refusal::none) {
            quest.note(refusal);
        } else if (const Length way = way_past_locks({place, way_to(place)}); way >= unreachable) {
            quest.note(Refusal::cut_off);
        } else {
            quest.best = {place, way};
            highest = score;
        }
    };
    quest.refusal = Refusal::unknown_place;
    for (const PlaceId own : {person.home, person.work}) {
        if (own &&
            (quest.target.goal == Goal::shelter ? map.admissions[own].shelters : map.is_among(quest.target, own))) {
            weigh(own);
        }
    }
    sought_kind_ = quest.target.kind;
    for (const Recollection& memory : shelf_of(view.definitions, view.state, id, quest.target.kind)) {
        if (memory.place) {
            weigh(memory.place);
        }
    }
}

const Recollection* Survey::memory_of(PlaceId place) const {
    if (!place || place == standing_at_ || is_own(person, place)) {
        return nullptr;
    }
    const std::span<const Recollection> own = view.state.society.recollections[id];
    for (const std::span<const Recollection> some :
         {sought_kind_ ? shelf_of(view.definitions, view.state, id, sought_kind_) : own.first(0), own}) {
        if (const auto found = std::ranges::find(some, place, &Recollection::place); found != some.end()) {
            return &*found;
        }
    }
    return nullptr;
}

PersonId Survey::partner_for(const Activity& activity, Shortage& shortage) {
    const Stage* demands = activity.demands == Stage::none ? nullptr : &activity.stages[activity.demands];
    WorldFacts facts = facts_;
    PersonId best;
    double highest = 0;
    for (const Tie& tie : view.state.society.ties[id]) {
        facts.partner = living(view.state, tie.who);
        if (!facts.partner) {
            continue;
        }
        const double away = distance(spot().point, whereabouts(facts.partner));
        if (away > activity.choosing->within || !activity.choosing->with.holds(facts)) {
            continue;
        }
        const double score = activity.prefer ? activity.prefer->value(facts) - (away / 1000) : -away;
        if (best && score <= highest) {
            continue;
        }
        if (const Shortage found = demands != nullptr ? Dealing(facts, demands->deeds).shortage(true) : Shortage{};
            is_obstacle(found)) {
            shortage = found;
        } else {
            best = facts.partner;
            highest = score;
        }
    }
    return best;
}

Point Survey::whereabouts(PersonId other) const {
    const PlaceId place = view.state.people[other].at.place;
    return place ? view.space.spot(place).point : goal_of(view.space, view.state, other).point;
}

void Survey::search_partner(Candidate& candidate, const Activity& activity) {
    Shortage shortage;
    candidate.partner = partner_for(activity, shortage);
    if (candidate.partner) {
        candidate.goal.way = length_between(spot().point, whereabouts(candidate.partner));
    } else {
        candidate.refusal = shortage ? Refusal::shortage : Refusal::nobody;
        candidate.shortage = shortage.kind;
        candidate.need = static_cast<std::uint8_t>(shortage.item);
    }
}

Candidate Survey::assess_hopefully(std::uint8_t option) {
    Candidate candidate;
    candidate.option = option;
    hopeful_ = true;
    assess(candidate);
    hopeful_ = false;
    return candidate;
}

} // namespace populace
