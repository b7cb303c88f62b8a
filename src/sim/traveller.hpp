#pragma once

#include "sim/decision.hpp"
#include "sim/view.hpp"

namespace populace::inline sim {

/// Nobody sets out for a place that closes sooner than this after they would arrive.
constexpr Seconds shortest_visit = 5 * minute;

/// When the place of someone's top frame puts them out.
GameTime closing_time(const View& view, PersonId id);

/// The places of the world as one person sees them from where they are now: how far each is, and whether it would let
/// them in. It remembers the walks that it has measured, so make a new one after the person has moved.
class Traveller {
public:
    Traveller(const View& in, PersonId who);

    /// None while they are walking or astray.
    PlaceId standing_at() const { return standing_at_; }

    const NavPoint& nav_point();

    /// With every door open.
    Length way_to(PlaceId place);

    Length way_past_locks(nav::Reach goal);

    /// From the very spot where they are to the far side of the place. Choices make do with the middle of each.
    Seconds longest_walk(PlaceId place);

    Seconds walking_time(Length way) const { return static_cast<Seconds>(way * seconds_per_centimetre_); }

    Exposure exposure_at(PlaceId place) const;

    WorldFacts facts_at(nav::Reach goal) const;

    /// Whether the place has a slot for them and, if `keeps_hours`, stays open until they arrive.
    Refusal admits(nav::Reach goal, bool keeps_hours, SlotName slot) const {
        const Admission& admission = view.map.admissions[goal.place];
        if (const Refusal shut = keeps_hours ? is_open_for(admission, goal) : Refusal::none; shut != Refusal::none) {
            return shut;
        }
        return slot == ordinary ? has_room(admission, goal.place) : has_named_slot(goal.place, slot, id);
    }

    /// One that `holder` has counts as free.
    Refusal has_named_slot(PlaceId place, SlotName name, PersonId holder) const;

    bool may_use(PlaceId place) const;

    /// Where someone is, or is going.
    Point whereabouts(PersonId other) const;

    /// The longest walk that their `max_walk` allows.
    Length farthest() const { return farthest_; }
    /// The length that they walk in so many game seconds.
    Length length_in(Seconds time) const {
        return static_cast<Length>(
            std::clamp<double>(static_cast<double>(time) / seconds_per_centimetre_, 0, unreachable));
    }
    /// The person as expressions see them, at the place where they stand.
    const WorldFacts& facts() const { return facts_; }
    /// For someone who explores: has their memories of this kind of place looked through before the others.
    void recall_first(KindId kind) { sought_kind_ = kind; }

    const View& view;
    const PersonId id;
    const Person& person;
    const Archetype& archetype;

private:
    const society::Recollection* memory_of(PlaceId place) const;

    Refusal is_open_for(const Admission& admission, nav::Reach goal) const;

    Refusal has_room(const Admission& admission, PlaceId place) const;

    double seconds_per_centimetre_;
    Length farthest_;
    PlaceId standing_at_;
    KindId sought_kind_;
    WorldFacts facts_;
    std::optional<NavPoint> nav_point_;
    std::optional<Length> way_home_;
    std::optional<Length> way_to_work_;
};

inline Refusal Traveller::is_open_for(const Admission& admission, nav::Reach goal) const {
    if (admission.hours != any_time) {
        const Schedule::Status& hours = view.availability.hours(admission.hours);
        if (!hours.open || hours.until - view.state.now() < walking_time(goal.way) + shortest_visit) {
            return Refusal::closed;
        }
    }
    return admission.staffed && view.state.posts.staff[goal.place] == 0 ? Refusal::unstaffed : Refusal::none;
}

inline Refusal Traveller::has_room(const Admission& admission, PlaceId place) const {
    const bool own = is_own(person, place);
    if (admission.slots == unlimited && (own || admission.visitors == unlimited)) {
        return Refusal::none;
    }
    // The slot that they hold now is given up before they take another.
    const bool holds = view.counted_at != nullptr
                           ? *view.counted_at == place
                           : person.top.place == place && seat_of(view.state, id).name == ordinary;
    const std::uint32_t held = holds ? 1 : 0;
    const Occupancy& occupancy = view.state.occupancy[place];
    if (!own && occupancy.visitors - held >= admission.visitors) {
        return admission.visitors == 0 ? Refusal::not_theirs : Refusal::full;
    }
    return occupancy.taken - held < admission.slots ? Refusal::none : Refusal::full;
}

} // namespace populace::inline sim
