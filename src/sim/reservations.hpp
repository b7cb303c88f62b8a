#pragma once

#include "sim/claim.hpp"
#include "sim/simulation.hpp"

namespace populace::inline sim {

/// Takes and frees the slots of places. A person holds at most one, which belongs to their top frame, from the moment
/// that they set out for it.
class Reservations : KernelPart {
public:
    explicit Reservations(Simulation& owner) : KernelPart(owner) {}

    /// The slot that the person holds. It has no place if they hold none.
    Claim claim_of(PersonId id) const {
        const Person& person = state.people[id];
        return {person.top.place, seat_of(state, id),
                content.counts_roles ? content.archetypes[person.archetype].role : RoleId{},
                person.top.flags.has(FrameFlag::visitor)};
    }
    /// Whether the slot that a chooser found is still free. Someone earlier in the tick may have taken it.
    bool still_has_room(PersonId id, nav::Reach goal, SlotName slot) const;
    /// Takes a slot of that name for someone who holds none. The caller has made sure that there is room.
    void claim(PersonId id, PlaceId place, SlotName name);
    /// Frees the person's slot, if they hold one.
    void release(PersonId id);
    /// For someone who holds a slot by name alone: gives them a described slot of that name, if one has come free.
    void take_free_seat(PersonId id);
    /// After a change of content: takes the slot that the person `held` or, if that `is_gone`, another of its name.
    /// Returns false if there is no room.
    bool reclaim(PersonId id, PlaceId place, Seat held, bool is_gone);

private:
    /// The described slot that the person stands on, or else the first that is free. There may be none.
    Seat seat_for(PersonId id, SlotName name) const;
};

} // namespace populace::inline sim
