// Answers one person's questions about places: how far a place is, whether it has a slot for them, and when it closes.
// The option evaluator and the place search ask these while the person chooses. A "way" is the length of a walk in
// centimetres. Measuring routes is costly, so known lengths are reused where they can be.

#include "sim/traveller.hpp"

#include "features/buildings/queries.hpp"
#include "features/society/queries.hpp"
#include "sim/decision.hpp"
#include "sim/whereabouts.hpp"

namespace populace::inline sim {

GameTime closing_time(const View& view, PersonId id) {
    const Frame& frame = view.state.people[id].top;
    if (!frame.place || !frame.flags.has(FrameFlag::keeps_hours)) {
        return GameTime::never();
    }
    const Admission& admission = view.map.admissions[frame.place];
    const GameTime now = view.state.now();
    if (frame.flags.has(FrameFlag::committed) && view.state.commitments[id].active.from > now) {
        // The person is early for a commitment and waits for it, so use the hours as they will be when it begins.
        const Schedule::Status then =
            view.content.schedules[admission.hours].at(view.state.commitments[id].active.from);
        return then.open ? then.until : now;
    }
    const Schedule::Status& hours = view.availability.hours(admission.hours);
    return hours.open && (!admission.staffed || view.state.posts.staff[frame.place] > 0) ? hours.until : now;
}

const NavPoint& Traveller::nav_point() {
    if (!nav_point_) {
        nav_point_ = locate(view, id);
    }
    return *nav_point_;
}

Length Traveller::way_to(PlaceId place) {
    if (place == standing_at_) {
        return 0;
    }
    if (archetype.character.explores && !view.has_own_routes(id)) {
        // An explorer judges by the straight line, and only the route that they take is searched for.
        const NavPoint& there = view.navigator.nav_point(place);
        const bool joined = view.navigator.surface().are_connected(nav_point(), there);
        return joined ? length_between(nav_point().point, there.point) : unreachable;
    }
    const auto measure = [&] {
        // On cells and polygons, walks between the middles of places are cached, so measure from the middle.
        const bool from_middle = standing_at_ && view.navigator.ground().has_surface;
        return view.navigator.length(from_middle ? view.navigator.nav_point(standing_at_) : nav_point(),
                                     view.navigator.nav_point(place), view.query);
    };
    if (!is_own(person, place)) {
        return measure();
    }
    std::optional<Length>& known = place == person.home ? way_home_ : way_to_work_;
    if (!known) {
        // A person who came straight from home or work knows the length of the walk back.
        const Trip& last = view.state.trips[id];
        const bool came_from_there = standing_at_ && last.way > 0 && !view.has_own_routes(id) &&
                                     last.departed >= view.state.edit_sweep.edited && last.from.place == place &&
                                     !view.map.admissions[place].bounded;
        known = came_from_there ? last.way : measure();
    }
    return *known;
}

Exposure Traveller::exposure_at(PlaceId place) const {
    if (!place) {
        return person.exposure == Exposure::walking ? Exposure::outside : person.exposure;
    }
    return view.map.admissions[place].shelters ? Exposure::sheltered : Exposure::outside;
}

WorldFacts Traveller::facts_at(nav::Reach goal) const {
    WorldFacts facts = facts_;
    facts.place = goal.place ? goal.place : standing_at_;
    facts.way = goal.way;
    facts.recalled = archetype.character.explores ? memory_of(goal.place) : nullptr;
    return facts;
}

Refusal Traveller::has_named_slot(PlaceId place, SlotName name, PersonId holder) const {
    const Map& map = view.map;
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

Length Traveller::way_past_locks(nav::Reach goal) {
    if (!view.has_own_routes(id) || !goal.place || goal.place == standing_at_) {
        return goal.way;
    }
    return view.navigator.router().length_for(nav_point(), view.navigator.nav_point(goal.place), goal.way,
                                              view.walker(id, view.state.now()), view.query);
}

Seconds Traveller::longest_walk(PlaceId place) {
    if (!place) {
        return 0;
    }
    const Map& map = view.map;
    const Place& goal = map.places[place];
    // Allow for crossing the place, in metres: its diagonal, or twice the offset of its farthest slot.
    double across = 0;
    if (map.admissions[place].bounded) {
        across = distance({goal.bounds.x0, goal.bounds.y0}, {goal.bounds.x1, goal.bounds.y1});
        for (const Slot& slot : map.fitting_of(place).slots) {
            across = std::max(across, 2 * distance({}, slot.offset.value_or(Point{})));
        }
    }
    across += place != standing_at_ ? metres(buildings::way_out_of(view.state, standing_at_)) : 0;
    const bool stays_put = place == standing_at_ && !map.admissions[place].fitted;
    const Length way =
        place == standing_at_ ? 0 : view.navigator.length(nav_point(), view.navigator.nav_point(place), view.query);
    return stays_put
               ? 0
               : walking_time(std::min(way_past_locks({place, way}) + static_cast<Length>(across * 100), unreachable));
}

bool Traveller::may_use(PlaceId place) const {
    return !view.map.admissions[place].owned || is_own(person, place) ||
           std::ranges::count(archetype.owns, place, &std::pair<KindId, PlaceId>::second) > 0;
}

/// Returns what an explorer remembers of the place. Returns null if they have no memory of it, or need none because
/// they stand, live or work there.
const society::Recollection* Traveller::memory_of(PlaceId place) const {
    if (!place || place == standing_at_ || is_own(person, place)) {
        return nullptr;
    }
    const std::span<const society::Recollection> own = view.state.society.recollections[id];
    for (const std::span<const society::Recollection> some :
         {sought_kind_ ? society::recollections_of(view.content, view.state, id, sought_kind_) : own.first(0), own}) {
        if (const auto found = std::ranges::find(some, place, &society::Recollection::place); found != some.end()) {
            return &*found;
        }
    }
    return nullptr;
}

Point Traveller::whereabouts(PersonId other) const {
    const PlaceId place = view.state.people[other].at.place;
    return place ? view.navigator.nav_point(place).point : goal_of(view.navigator, view.state, other).point;
}

} // namespace populace::inline sim
