// Operations on one person's body: offering it, lending it, keeping it in step with the person, and taking it back. A
// body is the position, heading and velocity of someone whom the game should show. Only people near an observer (a
// player or a camera) have one; everyone else walks by timer. The body LOD decides who gets a body and calls these
// functions, as do the C API and the handlers of the game's answers.

#pragma once

#include "sim/simulation.hpp"

namespace populace::bodies {

/// Whether the point is within some observer's view distance and view cone. With `by_cone`, observers for which the
/// game reports who is seen are left out.
bool is_in_view(const Sight& sight, Point point, bool by_cone = false);

/// Returns where the person's body should appear: the nav point plus a small offset that is random for each person.
/// Everyone at a place without bounds shares one point, and avoidance cannot part two bodies on the very same point.
Point scattered(const Simulation& sim, PersonId id, const NavPoint& nav_point);
/// Returns who moves the person's body outdoors. In a building the library does.
Mover mover_of(const State& state, PersonId id);
/// Gives a body to someone who has no row in `Sight::bodies`. If the game owns bodies, this only sends the game a
/// request, and the body is lent when the game agrees.
void offer_body(Simulation& sim, PersonId id);
/// Makes an offered body real, at the point where the person is, and raises `appeared`.
void lend_body(Simulation& sim, PersonId id);
/// Takes back the person's body, or the offer of one. A walk goes on by timer from where the body had got to.
void recall_body(Simulation& sim, PersonId id);
/// As `recall_body`, and the person is not offered another body for five seconds of play.
void refuse_body(Simulation& sim, PersonId id);
/// Erases the rows that recalled bodies have left in `Sight::bodies`. Pointers to other rows become invalid.
void clear_vacant_rows(Sight& sight);
/// Takes back every body and offer in the area, or in all areas if `area` is none.
void recall_bodies(Simulation& sim, AreaId area = {});

/// Returns whether the game may report the body's pose. In a building it may only while it holds the person by an
/// order.
bool takes_poses(const State& state, const Body& body);
/// Stores the position that the game reports for a body that it moves, with or without the library's advice. A nav
/// point with no area keeps the body's area. `heading` and `velocity` are used only for `Mover::game`.
void report_pose(Simulation& sim, PersonId id, const NavPoint& nav_point, Vector heading, Point velocity);
/// Puts a player who has no body where the game reports them, if it is theirs to move. No area means the same one.
void move_unseen(Simulation& sim, PersonId id, Point point, AreaId area);

/// Sets the body up for the stay or the walk that its person has begun. `fresh` means that a walk was under way
/// already, as when a walker has just been lent a body.
void direct_body(Simulation& sim, PersonId id, bool fresh = false);
/// Updates whom the body follows or faces, and where it stands, from its person's scene, group or reaction. It also
/// wakes the person's scene if that has no review due and the body is in the near or middle tier.
void sync_with_scene(Simulation& sim, Body& body);
/// Marks the body as arrived, so that the walk ends at the person's next update. With `on_goal`, a body that is more
/// than 2 m from the goal, or in another area, is moved onto the goal.
void end_walk(Simulation& sim, PersonId id, bool on_goal);
/// Returns where the game is asked to walk a body. That is its goal, unless the game has found no way to a goal that is
/// out of sight. It is then where the route leaves sight.
NavPoint end_of_request(const View& view, const Request& walk);
/// Handles the game's answer to a walk whose goal is out of sight, or that has been shortened for that reason. Returns
/// false if it is an ordinary answer after all.
bool answer_far_walk(Simulation& sim, const Request& walk, bool arrived);
/// Chooses whether the library or the game moves this person's body. With no value, the world's default applies.
void set_mover(Simulation& sim, PersonId id, std::optional<Mover> mover);

} // namespace populace::bodies
