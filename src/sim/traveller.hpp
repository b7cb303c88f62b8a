// What one person can tell about places from where they are, which the option evaluator and the place search build on.
// A "way" is the length of a walk in centimetres, and times are in game seconds. A slot is room for one person at a
// place.

#pragma once

#include "features/queues/queries.hpp"
#include "sim/availability_cache.hpp"
#include "sim/decision.hpp"
#include "sim/view.hpp"

namespace populace::inline sim {

/// Nobody sets out for a place that closes sooner than this after they would arrive.
constexpr Seconds shortest_visit = 5 * minute;

/// Returns when the place of the person's top activity puts them out: the present time if it is closed or unstaffed,
/// and never if its hours do not bind them.
GameTime closing_time(const View& view, PersonId id);

/// Tells how far each place is from one person, and whether it would let them in. It caches the walks that it has
/// measured, so make another after the person has moved.
class Traveller {
public:
    Traveller(const View& in, PersonId who);

    /// Returns the place where the person stands, or none while they walk or stand at no place.
    PlaceId standing_at() const { return standing_at_; }

    /// Returns the person's exact position, which is worked out on first use.
    const NavPoint& nav_point();

    /// Returns the length of the walk to the place with every door open, or `unreachable`.
    Length way_to(PlaceId place);

    /// Returns the length of the walk round any locks against the person and gaps too narrow for them, given that from
    /// `way_to`.
    Length way_past_locks(nav::Reach goal);

    /// Returns the time to walk from the person's exact position to the far side of the place. Choices use `way_to`
    /// instead, which makes do with the middle of each place.
    Seconds longest_walk(PlaceId place);

    Seconds walking_time(Length way) const { return static_cast<Seconds>(way * seconds_per_centimetre_); }

    /// Returns the exposure that the person would have at the place or, if it is none, standing where they are.
    Exposure exposure_at(PlaceId place) const;

    /// Returns the facts that expressions would read about the person at the goal.
    WorldFacts facts_at(nav::Reach goal) const;

    /// Returns `none` if the place has a slot for the person, and otherwise the reason. With `keeps_hours` the place
    /// must also be staffed, if it needs to be, and stay open for `shortest_visit` after they arrive.
    Refusal admits(nav::Reach goal, bool keeps_hours, SlotName slot) const {
        const Admission& admission = view.map.admissions[goal.place];
        if (const Refusal shut = keeps_hours ? is_open_for(admission, goal) : Refusal::none; shut != Refusal::none) {
            return shut;
        }
        return unless_queueing(
            slot == ordinary ? has_room(admission, goal.place) : has_named_slot(goal.place, slot, id), goal.place);
    }

    /// Returns the refusal, except that being full is no objection to a place whose queue can be joined.
    Refusal unless_queueing(Refusal refusal, PlaceId place) const {
        return refusal == Refusal::full && queues::can_join(view.map, view.state, place) ? Refusal::none : refusal;
    }

    /// Returns `none` if the place has a free slot of that name. A slot that `holder` has counts as free.
    Refusal has_named_slot(PlaceId place, SlotName name, PersonId holder) const;

    /// Returns true unless the place is owned and the person does not live there, work there or own it.
    bool may_use(PlaceId place) const;

    /// Returns where another person stands, or where their walk ends.
    Point whereabouts(PersonId other) const;

    /// Returns the longest walk that the person's `max_walk` allows.
    Length farthest() const { return farthest_; }
    /// Returns the length that the person walks in that many game seconds.
    Length length_in(Seconds time) const {
        return static_cast<Length>(
            std::clamp<double>(static_cast<double>(time) / seconds_per_centimetre_, 0, unreachable));
    }
    /// Returns the facts that expressions read about the person, at the place where they stand.
    const WorldFacts& facts() const { return facts_; }
    /// Makes an explorer's memories of this kind of place the first to be searched.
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
    return admission.staffed && !view.state.posts.lets_in(goal.place) ? Refusal::unstaffed : Refusal::none;
}

inline Refusal Traveller::has_room(const Admission& admission, PlaceId place) const {
    const bool own = is_own(person, place);
    if (admission.slots == unlimited && (own || admission.visitors == unlimited)) {
        return Refusal::none;
    }
    // The slot that the person holds is given up before they take another, so it does not count against them.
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

// Inline, since one is made for nearly every turn.
inline Traveller::Traveller(const View& in, PersonId who)
    : view(in), id(who), person(in.state.people[who]), archetype(in.content.archetypes[person.archetype]),
      seconds_per_centimetre_(in.state.clock.game_per_play() / (100 * archetype.speed)),
      farthest_(archetype.max_walk == 0 ? unreachable : length_in(archetype.max_walk)),
      standing_at_(person.flags.has(PersonFlag::walking) ? PlaceId{} : person.at.place),
      facts_(in.content, in.map, in.state, who) {
    facts_.place = standing_at_;
}

} // namespace populace::inline sim
