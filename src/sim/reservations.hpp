#pragma once

#include "sim/claim.hpp"
#include "sim/simulation.hpp"

namespace populace::inline sim {

/// Takes and frees the slots of places, as people start and end activities. A slot is room for one person. A person
/// holds at most one, which belongs to their top activity, from the moment that they set out for it. A described slot
/// is one that the place's fitting lists, such as a chair or a counter.
class Reservations : KernelPart {
public:
    explicit Reservations(Simulation& owner) : KernelPart(owner) {}

    /// Returns the slot that the person holds. The claim has no place if they hold none.
    Claim claim_of(PersonId id) const {
        const Person& person = state.people[id];
        return {person.top.place, seat_of(state, id),
                content.counts_roles ? content.archetypes[person.archetype].role : RoleId{},
                person.top.flags.has(FrameFlag::visitor)};
    }
    /// Returns true if the place that a chooser found still has a slot. Someone earlier in the tick may have taken it.
    bool still_has_room(PersonId id, nav::Reach goal, SlotName slot) const;
    /// Takes a slot of that name for a person who holds none. The caller must have made sure that there is room.
    void claim(PersonId id, PlaceId place, SlotName name);
    /// Claims a slot for a person who is setting out or, at a queue or for a short use far away, only notes that they
    /// will ask for one on arrival.
    void request(PersonId id, nav::Reach goal, SlotName name);
    /// Frees the person's slot, if they hold one.
    void release(PersonId id);
    /// Gives a described slot, if one has come free, to a person who so far holds only its name.
    void take_free_seat(PersonId id);
    /// After a change of content, takes again the slot that the person `held` or, if `is_gone` says that it no longer
    /// exists, another of the same name. Returns false if there is no room.
    bool reclaim(PersonId id, PlaceId place, Seat held, bool is_gone);

private:
    /// Returns a free described slot of that name: the one that the person stands on, or else the first. If none is
    /// free, the seat has only the name.
    Seat seat_for(PersonId id, SlotName name) const;
};

} // namespace populace::inline sim
