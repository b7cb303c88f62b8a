#pragma once

#include "sim/simulation.hpp"

namespace populace::inline sim {

/// Starts and ends walks. An unseen walk is only a start, a goal and a timer; `locate` finds the point between them.
/// For someone with a body, the body's arrival ends the walk instead.
class Movement : KernelPart {
public:
    explicit Movement(Simulation& owner) : KernelPart(owner) {}

    /// Starts a walk. It finishes at once if the person is there already, and fails if there is no way. `way` is its
    /// length, which is measured if it is not given.
    Progress walk(PersonId id, Location to, std::optional<Length> way);
    /// As `walk`, to a point outside any place.
    Progress walk_to(PersonId id, const NavPoint& goal);
    /// Takes a slot at the goal, in place of any that the person holds, and walks there. With `keeps_hours` they must
    /// leave when the place closes.
    Progress set_out(PersonId id, nav::Reach goal, bool keeps_hours, SlotName slot);
    /// Walks someone whose stack is empty to a place, without a slot. Returns false if there is no way.
    bool head_for(PersonId id, PlaceId place);
    /// Has a walker go on to the same goal from another point. Returns false, with nothing done, if there is no way.
    bool reroute(PersonId id, const NavPoint& from);
    /// Puts a walker at the point that they have reached. The caller still has to end their stage.
    void stop_on_the_way(PersonId id);
    /// Called by the stage runner as a walk ends, at its goal or not.
    void finish_walk(PersonId id);
    /// Puts someone who is in no stage on a point outside any place.
    void put_at(PersonId id, const NavPoint& nav_point);

    /// The length of a walk that the person would begin now, round the doors that are locked against them.
    Length measure(PersonId id, const NavPoint& from, const NavPoint& to);
    /// Where the person should stand at a place with described slots: on their own slot, or off one that is not
    /// theirs. Nothing if anywhere will do.
    std::optional<Location> location_for(PersonId id, PlaceId place);
    /// Notes how strongly each region acts on the person: by its strength where they stand or, for a walk of that
    /// length, by its mean strength along the way.
    void feel_regions(PersonId id, Length way);

private:
    void start_trip(PersonId id, Location from, Length way);
    void settle_move_target(PersonId id);
    std::array<PlaceId, 2> ends_of_trip(PersonId id) const;
};

} // namespace populace::inline sim
