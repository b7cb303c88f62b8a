#include "activity/survey.hpp"
#include "space/walls.hpp"
#include "state/place_estimates.hpp"
#include "state/thing_index.hpp"

/// The part of `Survey` that looks for a place when the nearest will not simply do.
namespace populace {

Refusal Survey::has_named_slot(PlaceId place, SlotName name, PersonId holder) const {
    const Map& map = view.definitions.map;
    const std::vector<Slot>& slots = map.fitting_of(place).slots;
    Refusal refusal = Refusal::no_such_slot;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (slots[i].name == name) {
            const PersonId taker = view.state.seating.holders[map.first_slots[place.index] + i];
            if (!taker || taker == holder) {
                return Refusal::none;
            }
            refusal = Refusal::full;
        }
    }
    return refusal;
}

Shortage Survey::shortage_at(const Stage& stage, Reach goal) const {
    // A partner is not known until they are picked.
    return Dealing(facts_at(goal), stage.deeds).shortage(!stage.together);
}

Refusal Survey::vet(const Quest& quest, Reach goal) const {
    if (view.definitions.map.admissions[goal.place].gone) {
        return Refusal::no_place;
    }
    if (goal.way >= unreachable) {
        return Refusal::cut_off;
    }
    if (view.definitions.map.admissions[goal.place].plot && !quest.target.to_build &&
        facts_at(goal).progress_of(goal.place) < 1) {
        return Refusal::unbuilt;
    }
    const bool visits = keeps_hours(person, quest.target, goal.place);
    if (call_ == nullptr) {
        const bool too_far = goal.way > farthest_ && !is_own(person, goal.place);
        return too_far ? Refusal::too_far : admits(goal, visits, quest.target.slot);
    }
    // A post counts its own people, and one who comes to relieve another waits for their slot.
    if (call_->kind == CallKind::post) {
        return Refusal::none;
    }
    const bool later = call_->from > view.state.now();
    const ScheduleId hours = view.definitions.map.admissions[goal.place].hours;
    if (visits && later && !view.definitions.schedules[hours].at(call_->from).open) {
        return Refusal::closed;
    }
    return admits(goal, visits && !later, quest.target.slot);
}

Refusal Survey::objection(Quest& quest, Reach goal, Refusal so_far) const {
    if (so_far != Refusal::none) {
        return so_far;
    }
    const auto refuse = [&](Refusal refusal) {
        if (!quest.hopeless && quest.among_strangers) {
            quest.hopeless = is_hopeless(quest);
        }
        return refusal;
    };
    if (quest.wanted != nullptr && !quest.wanted->holds(facts_at(goal))) {
        return refuse(Refusal::condition);
    }
    const Shortage shortage = quest.demands != nullptr ? shortage_at(*quest.demands, goal) : Shortage{};
    if (!is_obstacle(shortage)) {
        return Refusal::none;
    }
    // That one place is sold out, or finished, matters less than why another that is not will not do.
    const bool tells_more = !quest.shortage || quest.shortage.kind == Shortage::Kind::sold_out ||
                            quest.shortage.kind == Shortage::Kind::built_already;
    quest.shortage = tells_more ? shortage : quest.shortage;
    return refuse(Refusal::shortage);
}

bool Survey::is_hopeless(const Quest& quest) const {
    WorldFacts nowhere = facts_;
    nowhere.place = {};
    if (quest.wanted != nullptr && !estimate_at_any_place(*quest.wanted, nowhere).may_hold()) {
        return true;
    }
    return quest.demands != nullptr &&
           is_obstacle(Dealing(nowhere, quest.demands->deeds)
                           .shortage_anywhere(!quest.demands->together, view.space.nearby().tree(quest.target.kind)));
}

bool Survey::minds_distance(const Quest& quest) const {
    return (quest.wanted != nullptr && reads_distance(*quest.wanted)) ||
           (quest.demands != nullptr && Dealing(facts_, quest.demands->deeds).minds_distance());
}

void Survey::consider(Quest& quest, Reach goal) {
    if (quest.best.place && goal.way >= quest.best.way) {
        return;
    }
    Refusal refusal = vet(quest, goal);
    if (refusal == Refusal::none && !view.state.set_out.empty()) {
        goal.way = way_past_locks(goal);
        refusal = goal.way >= unreachable ? Refusal::locked : vet(quest, goal);
    }
    refusal = objection(quest, goal, refusal);
    if (refusal == Refusal::none) {
        quest.best = goal.way < quest.best.way ? goal : quest.best;
    } else {
        quest.note(refusal);
    }
}

Length Survey::way_past_locks(Reach goal) {
    if (view.state.set_out.empty() || !goal.place || goal.place == standing_at_) {
        return goal.way;
    }
    return view.space.length_past_locks(spot(), view.space.spot(goal.place), goal.way,
                                        {view.definitions, view.state, id, view.state.now()}, view.search);
}

Seconds Survey::longest_walk(PlaceId place) {
    if (!place) {
        return 0;
    }
    const Map& map = view.definitions.map;
    const Place& goal = map.places[place];
    double across = 0;
    if (map.admissions[place].bounded) {
        across = distance({goal.bounds.x0, goal.bounds.y0}, {goal.bounds.x1, goal.bounds.y1});
        for (const Slot& slot : map.fitting_of(place).slots) {
            across = std::max(across, 2 * distance({}, slot.offset.value_or(Point{})));
        }
    }
    const bool stays_put = place == standing_at_ && !map.admissions[place].fitted;
    const Length way = place == standing_at_ ? 0 : view.space.length(spot(), view.space.spot(place), view.search);
    return stays_put
               ? 0
               : walking_time(std::min(way_past_locks({place, way}) + static_cast<Length>(across * 100), unreachable));
}

void Survey::consider_unmeasured(Quest& quest, PlaceId place, Point point) {
    const Reach straight{place, place == standing_at_ ? 0 : length_between(spot().point, point)};
    if (straight.way >= quest.best.way || place == quest.best.place) {
        return;
    }
    Refusal refusal = vet(quest, straight);
    const Space& space = view.space;
    if (refusal == Refusal::none && space.graph().component(spot()) != space.graph().component(space.spot(place))) {
        refusal = Refusal::cut_off;
    } else if (refusal == Refusal::none && place != standing_at_ && !view.state.set_out.empty() &&
               space.doorways().cuts_off(space.graph(), spot(), space.spot(place),
                                         {view.definitions, view.state, id, view.state.now()})) {
        refusal = Refusal::locked;
    }
    if (refusal = minds_distance(quest) ? refusal : objection(quest, straight, refusal); refusal != Refusal::none) {
        quest.note(refusal);
    } else {
        consider(quest, {place, way_to(place)});
    }
}

void Survey::search_nearest(Quest& quest) {
    const Nearby& nearby = view.space.nearby();
    const KindId kind = quest.target.kind;
    quest.among_strangers = true;
    for (std::size_t position = 0; standing_at_ && position < Nearby::count && !quest.hopeless.value_or(false);
         ++position) {
        const Reach reach = nearby.nearest(standing_at_, kind, position);
        if (!reach.place) {
            // Any that the list lacks are out of reach.
            quest.note(nearby.tree(kind).members.empty() ? Refusal::no_place : Refusal::cut_off);
            return;
        }
        consider(quest, reach);
        if (quest.best.way <= reach.way || vet(quest, reach) == Refusal::too_far) {
            return;
        }
    }
    if (!standing_at_) {
        // The place that is nearest to where they are bound, or have come from, is a good first guess.
        const std::array<PlaceId, 2> ends = person.flags.has(PersonFlag::walking)
                                                ? std::array{person.at.place, view.state.trips[id].from.place}
                                                : view.state.stray_of(id).near;
        for (const PlaceId end : ends) {
            if (const PlaceId place = end ? nearby.nearest(end, kind, 0).place : PlaceId{}) {
                consider_unmeasured(quest, place, view.space.spot(place).point);
            }
        }
    }
    search_further(quest);
}

bool Survey::may_use(PlaceId place) const {
    return !view.definitions.map.admissions[place].owned || is_own(person, place) ||
           std::ranges::count(cohort.owns, place, &std::pair<KindId, PlaceId>::second) > 0;
}

void Survey::pursue(Quest& quest) {
    const Target& target = quest.target;
    if (const PlaceId named = call_ != nullptr && call_->place ? call_->place : target.place) {
        // Whoever is called to a place is expected there.
        if (call_ != nullptr || may_use(named)) {
            consider(quest, {named, way_to(named)});
        } else {
            quest.refusal = Refusal::not_theirs;
        }
    } else if (target.goal == Goal::home || target.goal == Goal::work) {
        if (const PlaceId own = target.goal == Goal::home ? person.home : person.work) {
            consider(quest, {own, way_to(own)});
        }
    } else if (cohort.character.explores) {
        pursue_remembered(quest);
    } else {
        pursue_kind(quest);
    }
}

void Survey::pursue_kind(Quest& quest) {
    const Target& target = quest.target;
    const Map& map = view.definitions.map;
    for (const auto& [kind, place] : cohort.owns) {
        if (kind == target.kind) {
            consider_unmeasured(quest, place, view.space.spot(place).point);
        }
    }
    // The lists of nearest places leave out owned and private ones, which those who live or work there may use.
    const bool has_owned = view.space.nearby().has_owned(target.kind);
    for (const PlaceId own : {person.home, person.work}) {
        const bool fits = own && (target.goal == Goal::shelter
                                      ? map.admissions[own].shelters
                                      : has_owned && std::ranges::binary_search(map.kinds[target.kind].places, own));
        if (fits) {
            consider_unmeasured(quest, own, view.space.spot(own).point);
        }
    }
    search_nearest(quest);
    if (has_owned && quest.refusal == Refusal::no_place) {
        quest.refusal = Refusal::not_theirs;
    }
}

Refusal Survey::find(const Activity& activity, const Stage& go, Reach& goal) {
    Quest quest{go.target, nullptr, go.demands == Stage::none ? nullptr : &activity.stages[go.demands],
                activity.prefer && !activity.choosing ? &*activity.prefer : nullptr};
    pursue(quest);
    goal = quest.best.place ? quest.best : Reach{{}, 0};
    return quest.best.place ? Refusal::none : quest.refusal;
}

const Thing* Survey::thing_for(const Seeking& fetch) {
    const LaneGraph& graph = view.space.graph();
    const auto can_get_at = [&](const Thing& thing) {
        const Spot there = graph.attach(thing.point, thing.area);
        const bool afloat = graph.is_walled(thing.area) && is_blocked(view.definitions.map.grid, thing.point);
        return norm(thing.point - spot().point) <= arms_length || (graph.component(there) == graph.component(spot()) &&
                                                                   (!afloat || metres(there.spur) < arms_length - 0.1));
    };
    return nearest_thing(view.state.things, fetch.items, spot().point, spot().area, fetch.within, can_get_at);
}

void Survey::search_particular(Candidate& candidate, const Activity& activity) {
    const Stage* demands = activity.demands == Stage::none ? nullptr : &activity.stages[activity.demands];
    if (activity.choosing) {
        search_partner(candidate, activity);
        return;
    }
    const bool per_place = reads(activity.when, Source::place) && !(hopeful_ && activity.minds_means);
    Quest quest{activity.target, per_place ? &activity.when : nullptr, demands,
                activity.prefer ? &*activity.prefer : nullptr};
    if (activity.target.goal == Goal::here) {
        quest.shortage = demands != nullptr ? shortage_at(*demands, {{}, 0}) : Shortage{};
        candidate.refusal = is_obstacle(quest.shortage) ? Refusal::shortage : Refusal::none;
        if (activity.explores && (!cohort.character.explores || view.state.society.fogs[id].lifted != 0)) {
            candidate.refusal = Refusal::all_explored;
        }
        if (const Seeking* first = activity.stages.front().seeking.get();
            first != nullptr && first->aim == Seeking::Aim::thing && thing_for(*first) == nullptr) {
            candidate.refusal = Refusal::no_thing;
        }
    } else {
        pursue(quest);
        candidate.refusal = quest.best.place ? Refusal::none : quest.refusal;
    }
    candidate.goal = quest.best.place ? quest.best : Reach{{}, 0};
    candidate.shortage = quest.shortage.kind;
    candidate.need = static_cast<std::uint8_t>(quest.shortage.item);
}

} // namespace populace
