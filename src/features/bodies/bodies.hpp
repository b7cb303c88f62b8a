#pragma once

#include "sim/simulation.hpp"

/// Bodies are lent to those near an observer, and taken back when nobody is near.
namespace populace::bodies {

/// Whether an observer is looking at the point. With `by_cone`, those for whom the game reports do not count.
bool is_in_view(const Sight& sight, Point point, AreaId area, bool by_cone = false);

/// Those who stand at a place without bounds share one point, and two bodies on one point would never part.
Point scattered(const Simulation& sim, PersonId id, const NavPoint& nav_point);
/// Offers a body to someone who has no row among them or, unless bodies are the game's, lends it at once.
void offer_body(Simulation& sim, PersonId id);
/// For someone who has been offered one.
void lend_body(Simulation& sim, PersonId id);
/// Takes back their body or its offer. A walk goes on by timer from where they had got to.
void recall_body(Simulation& sim, PersonId id);
/// Likewise, and offers none for a while.
void refuse_body(Simulation& sim, PersonId id);
void clear_vacant_rows(Sight& sight);
/// In one area or, with none, everywhere.
void recall_bodies(Simulation& sim, AreaId area = {});

/// For someone whose body the game moves, with or without advice. A null area means that it has not changed.
void report_pose(Simulation& sim, PersonId id, const NavPoint& nav_point, Vector heading, Vector velocity);
/// Tells a body of the stay or walk that its person has begun.
void direct_body(Simulation& sim, PersonId id, bool fresh = false);
/// Brings a body up to date with its person's scene or group, and wakes a scene that it has come to be seen in.
void heed_company(Simulation& sim, Body& body);
/// Ends a body's walk, when its person is next attended. With `on_goal` it is put there, unless it is close.
void end_walk(Simulation& sim, PersonId id, bool on_goal);
/// Who moves their body from now on. With nothing, it is whoever moves everyone else's.
void set_mover(Simulation& sim, PersonId id, std::optional<Mover> mover);

} // namespace populace::bodies
