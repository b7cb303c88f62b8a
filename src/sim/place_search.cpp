// Finds the nearest place that meets a `Wish` for one person, or else the most informative reason why none does. The
// option evaluator calls it when the obvious place will not do. For a kind of place it tries the person's own places,
// then the few nearest from a precomputed list, and then all the rest (in far_search.cpp). A person who explores
// considers only the places that they remember. Routes are costly, so straight lines rule places out first.

#include "sim/place_search.hpp"

#include "features/society/queries.hpp"
#include "model/place_estimates.hpp"
#include "sim/decision.hpp"

namespace populace::inline sim {

PlaceSearch::Result PlaceSearch::find(Traveller& who, const Wish& wish) {
    PlaceSearch search(who, wish);
    if (wish.target.goal != Goal::first_of) {
        search.pursue();
        return search.found_;
    }
    who.view.map.any_of(wish.target, [&](const Target& target) {
        const Wish own{target, wish.wanted, wish.demands, wish.prefer, wish.commitment, wish.hopeful};
        PlaceSearch part(who, own);
        part.pursue();
        search.note(part.found_.refusal, part.found_.refused);
        search.found_.best = part.found_.best;
        if (!search.found_.shortage) {
            search.found_.shortage = part.found_.shortage;
        }
        return static_cast<bool>(part.found_.best.place);
    });
    return search.found_;
}

Refusal PlaceSearch::vet(nav::Reach goal) const {
    if (view_.map.admissions[goal.place].gone) {
        return Refusal::no_place;
    }
    if (goal.way >= unreachable) {
        return Refusal::cut_off;
    }
    if (view_.map.admissions[goal.place].plot && !wish_.target.to_build &&
        who_.facts_at(goal).progress_of(goal.place) < 1) {
        return Refusal::unbuilt;
    }
    const bool visits = keeps_hours(who_.person, wish_.target, goal.place);
    if (wish_.commitment == nullptr) {
        const bool too_far = goal.way > who_.farthest() && !is_own(who_.person, goal.place);
        return too_far ? Refusal::too_far : who_.admits(goal, visits, wish_.target.slot);
    }
    // A post counts its own people, and a person who comes to relieve another waits for that one's slot.
    if (wish_.commitment->kind == schedules::CommitmentKind::post) {
        return Refusal::none;
    }
    const bool later = wish_.commitment->from > view_.state.now();
    const ScheduleId hours = view_.map.admissions[goal.place].hours;
    if (visits && later && !view_.content.schedules[hours].at(wish_.commitment->from).open) {
        return Refusal::closed;
    }
    return who_.admits(goal, visits && !later, wish_.target.slot);
}

Refusal PlaceSearch::objection(nav::Reach goal, Refusal so_far) {
    if (so_far != Refusal::none) {
        return so_far;
    }
    const auto refuse = [&](Refusal refusal) {
        // After the first objection, find out whether every stranger's place would fail too, so the search can stop.
        if (!hopeless_ && among_strangers_) {
            hopeless_ = is_hopeless();
        }
        return refusal;
    };
    if (wish_.wanted != nullptr && !wish_.wanted->holds(who_.facts_at(goal))) {
        return refuse(Refusal::condition);
    }
    const deeds::Shortage shortage =
        wish_.demands != nullptr ? shortage_at(who_, *wish_.demands, goal) : deeds::Shortage{};
    if (!is_obstacle(shortage, wish_.hopeful)) {
        return Refusal::none;
    }
    // That one place is sold out, or built already, says less than why some other place will not do.
    const bool tells_more = !found_.shortage || found_.shortage.kind == deeds::Shortage::Kind::sold_out ||
                            found_.shortage.kind == deeds::Shortage::Kind::built_already;
    if (tells_more) {
        found_.shortage = shortage;
    }
    return refuse(Refusal::shortage);
}

bool PlaceSearch::is_hopeless() const {
    WorldFacts nowhere = who_.facts();
    nowhere.place = {};
    if (wish_.wanted != nullptr && !estimate_at_any_place(*wish_.wanted, nowhere).may_hold()) {
        return true;
    }
    return wish_.demands != nullptr &&
           is_obstacle(
               deeds::Dealing(nowhere, wish_.demands->deeds)
                   .shortage_anywhere(!wish_.demands->together, view_.navigator.nearby().tree(wish_.target.kind)),
               wish_.hopeful);
}

bool PlaceSearch::minds_distance() const {
    return (wish_.wanted != nullptr && reads_distance(*wish_.wanted)) ||
           (wish_.demands != nullptr && deeds::Dealing(who_.facts(), wish_.demands->deeds).minds_distance());
}

void PlaceSearch::consider(nav::Reach goal) {
    if (found_.best.place && goal.way >= found_.best.way) {
        return;
    }
    Refusal refusal = vet(goal);
    if (refusal == Refusal::none && view_.has_own_routes(who_.id)) {
        goal.way = who_.way_past_locks(goal);
        refusal = goal.way >= unreachable && !view_.state.set_out.empty() ? Refusal::locked : vet(goal);
    }
    refusal = objection(goal, refusal);
    if (refusal == Refusal::none) {
        if (goal.way < found_.best.way) {
            found_.best = goal;
        }
    } else {
        note(refusal, goal.place);
    }
}

void PlaceSearch::consider_unmeasured(PlaceId place, Point point) {
    const nav::Reach straight{place, place == who_.standing_at() ? 0 : length_between(who_.nav_point().point, point)};
    if (straight.way >= found_.best.way || place == found_.best.place) {
        return;
    }
    Refusal refusal = vet(straight);
    const nav::Navigator& navigator = view_.navigator;
    if (refusal == Refusal::none && !navigator.surface().are_connected(who_.nav_point(), navigator.nav_point(place))) {
        refusal = Refusal::cut_off;
    } else if (refusal == Refusal::none && place != who_.standing_at() && !view_.state.set_out.empty() &&
               navigator.router().doorways().cuts_off(who_.nav_point(), navigator.nav_point(place),
                                                      view_.walker(who_.id, view_.state.now()))) {
        refusal = Refusal::locked;
    }
    if (refusal = minds_distance() ? refusal : objection(straight, refusal); refusal != Refusal::none) {
        note(refusal, place);
    } else {
        consider({place, who_.way_to(place)});
    }
}

void PlaceSearch::search_nearest() {
    const nav::Nearby& nearby = view_.navigator.nearby();
    const KindId kind = wish_.target.kind;
    among_strangers_ = true;
    for (std::size_t position = 0; who_.standing_at() && position < nav::Nearby::count && !hopeless_.value_or(false);
         ++position) {
        const nav::Reach reach = view_.navigator.nearest(who_.standing_at(), kind, position, view_.query);
        if (!reach.place) {
            // The list has run out, so any other places of the kind cannot be reached from here.
            note(nearby.tree(kind).members.size() <= position ? Refusal::no_place : Refusal::cut_off);
            return;
        }
        consider(reach);
        if (found_.best.way <= reach.way || vet(reach) == Refusal::too_far) {
            return;
        }
    }
    if (!who_.standing_at()) {
        // The person is at no place. The nearest to where they are bound, or have come from, is a good first guess.
        const std::array<PlaceId, 2> ends =
            who_.person.flags.has(PersonFlag::walking)
                ? std::array{who_.person.at.place, view_.state.trips[who_.id].from.place}
                : view_.state.free_position_of(who_.id).near;
        for (const PlaceId end : ends) {
            if (const PlaceId place = end ? view_.navigator.nearest(end, kind, 0, view_.query).place : PlaceId{}) {
                consider_unmeasured(place, view_.navigator.nav_point(place).point);
            }
        }
    }
    search_further();
}

void PlaceSearch::pursue() {
    const Target& target = wish_.target;
    if (const PlaceId named =
            wish_.commitment != nullptr && wish_.commitment->place ? wish_.commitment->place : target.place) {
        // A person who is committed to a place is expected there, even if it is someone else's.
        if (wish_.commitment != nullptr || who_.may_use(named)) {
            consider({named, who_.way_to(named)});
        } else {
            note(Refusal::not_theirs, named);
        }
    } else if (target.goal == Goal::home || target.goal == Goal::work) {
        if (const PlaceId own = target.goal == Goal::home ? who_.person.home : who_.person.work) {
            consider({own, who_.way_to(own)});
        }
    } else if (who_.archetype.character.explores) {
        pursue_remembered();
    } else {
        pursue_kind();
    }
}

void PlaceSearch::pursue_kind() {
    const Target& target = wish_.target;
    const Map& map = view_.map;
    for (const auto& [kind, place] : who_.archetype.owns) {
        if (kind == target.kind) {
            consider_unmeasured(place, view_.navigator.nav_point(place).point);
        }
    }
    // The lists of nearest places leave out owned and private places, so try the person's home and workplace here.
    const bool has_owned = view_.navigator.nearby().has_owned(target.kind);
    for (const PlaceId own : {who_.person.home, who_.person.work}) {
        const bool fits = own && (target.goal == Goal::shelter
                                      ? map.admissions[own].shelters
                                      : has_owned && std::ranges::binary_search(map.kinds[target.kind].places, own));
        if (fits) {
            consider_unmeasured(own, view_.navigator.nav_point(own).point);
        }
    }
    search_nearest();
    if (has_owned && found_.refusal == Refusal::no_place) {
        found_.refusal = Refusal::not_theirs;
    }
}

void PlaceSearch::pursue_remembered() {
    const Map& map = view_.map;
    const Point here = who_.nav_point().point;
    double highest = 0;
    const auto weigh = [&](PlaceId place) {
        const nav::Reach goal{place,
                              place == who_.standing_at() ? 0 : length_between(here, map.places[place].position)};
        const double score = wish_.prefer != nullptr ? wish_.prefer->value(who_.facts_at(goal)) : -metres(goal.way);
        if (found_.best.place && score <= highest) {
            return;
        }
        if (const Refusal refusal = who_.may_use(place) ? objection(goal, vet(goal)) : Refusal::not_theirs;
            refusal != Refusal::none) {
            note(refusal, place);
        } else if (const Length way = who_.way_past_locks({place, who_.way_to(place)}); way >= unreachable) {
            note(Refusal::cut_off, place);
        } else {
            found_.best = {place, way};
            highest = score;
        }
    };
    found_.refusal = Refusal::unknown_place;
    for (const PlaceId own : {who_.person.home, who_.person.work}) {
        if (own &&
            (wish_.target.goal == Goal::shelter ? map.admissions[own].shelters : map.is_among(wish_.target, own))) {
            weigh(own);
        }
    }
    who_.recall_first(wish_.target.kind);
    for (const society::Recollection& memory :
         society::recollections_of(view_.content, view_.state, who_.id, wish_.target.kind)) {
        if (memory.place) {
            weigh(memory.place);
        }
    }
}

} // namespace populace::inline sim
