// Offers of company to a player. Where a `pick` would take someone else as a partner, it asks the game about a player.
// No meeting is formed: the player is the person's partner as someone sought or reacted to is.

#pragma once

#include "sim/simulation.hpp"

namespace populace::scenes {

/// Returns true if the person's partner is a player who is near enough to talk to.
bool is_with_player(const View& view, PersonId id);

/// Asks the game, if the person has come for a player or there is one by them whom the `pick` accepts. Returns false if
/// it has not asked.
bool offer_company(Simulation& sim, PersonId id, const Stage& stage);

/// The offer has been refused or has lapsed. Returns false if the person had come for the player, and otherwise leaves
/// them free to find someone else.
bool may_pick_another(Simulation& sim, PersonId id);

} // namespace populace::scenes
