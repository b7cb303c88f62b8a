#pragma once

#include "sim/simulation.hpp"

namespace populace::inline sim {

/// Starts and ends walks, for verbs and the other parts of the kernel. An unseen walk is only a start, a goal and a
/// timer, and `locate` finds the point between them when asked. For a person with a body, the body's arrival ends the
/// walk instead. Lengths are in centimetres.
class Movement : KernelPart {
public:
    explicit Movement(Simulation& owner) : KernelPart(owner) {}

    /// Starts a walk. Returns `finished` if the person is there already, and `failed` if there is no route. `way` is
    /// the length of the walk, which is measured if it is not given.
    Progress walk(PersonId id, Location to, std::optional<Length> way);
    /// Starts a walk as `walk` does, but to a point that belongs to no place.
    Progress walk_to(PersonId id, const NavPoint& goal);
    /// Takes a slot at the goal, instead of any that the person holds, and walks there. If `keeps_hours` is true, the
    /// person must leave when the place closes.
    Progress set_out(PersonId id, nav::Reach goal, bool keeps_hours, SlotName slot);
    /// Walks a person who has no activity to a place, without taking a slot. Returns false if there is no route.
    bool head_for(PersonId id, PlaceId place);
    /// Makes a walker go on to the same goal from another point. Returns false, and does nothing, if there is no route.
    bool reroute(PersonId id, const NavPoint& from);
    /// Gives a walker without a body the start and the times of another's trip to the same goal, and so its route.
    void share_trip(PersonId id, PersonId other);
    /// Puts a walker at the point that they have reached. The caller still has to end their stage.
    void stop_on_the_way(PersonId id);
    /// Called by the stage runner as a walk ends, at its goal or not.
    void finish_walk(PersonId id);
    /// Teleports a person who is in no stage to a point that belongs to no place.
    void put_at(PersonId id, const NavPoint& nav_point);

    /// Returns the length of a walk that the person would begin at once, going round doors that are locked against
    /// them.
    Length measure(PersonId id, const NavPoint& from, const NavPoint& to);
    /// Returns where the person should stand at a place with described slots, such as chairs: on their own slot, or off
    /// one that is not theirs. Returns nothing if anywhere will do.
    std::optional<Location> location_for(PersonId id, PlaceId place);
    /// Stores how strongly each region acts on the person. If `way` is 0 this is the strength where they stand, and
    /// otherwise it is the mean strength along their walk, whose length is `way`.
    void feel_regions(PersonId id, Length way);

private:
    void start_trip(PersonId id, Location from, Length way);
    void settle_move_target(PersonId id);
    std::array<PlaceId, 2> ends_of_trip(PersonId id) const;
};

} // namespace populace::inline sim
