#pragma once

#include "activity/executor.hpp"

/// Bodies are lent to those near an observer, and taken back when nobody is near.
namespace populace {

std::unique_ptr<Lookout> make_lookout(Executor& run);

/// How far the nearest observer is who has the point within their radius and the margin, if any has.
std::optional<double> sighting(const Sight& sight, Point point, AreaId area, double margin = 0);
/// Where someone is to be shown: for a body that the game moves, where it says.
Spot shown_at(const View& view, PersonId id);

/// Through their present stay or walk. For a walk of the game's it is by the straight line that is left.
double shown_progress(const View& view, PersonId id);

/// Offers a body to someone who has no row among them or, unless bodies are the game's, lends it at once.
void offer_body(Executor& run, PersonId id);
/// For someone who has been offered one.
void lend_body(Executor& run, PersonId id);
/// Takes back their body or its offer. A walk goes on by timer from where they had got to.
void recall_body(Executor& run, PersonId id);
/// Likewise, and offers none for a while.
void refuse_body(Executor& run, PersonId id);
/// In one area or, with none, everywhere.
void recall_bodies(Executor& run, AreaId area = {});

/// For someone whose body the game moves.
void report_pose(Executor& run, PersonId id, Point position, AreaId area, float facing);
/// Asks the game to walk them, if it moves their body and they are walking.
void ask_for_walk(Executor& run, PersonId id);
/// Ends a walk of the game's at its goal, when they are next attended.
void bring_to_goal(Executor& run, PersonId id);

} // namespace populace
