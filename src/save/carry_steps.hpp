#pragma once

#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

/// The steps by which a save is fitted to content that has changed, in their order.
namespace populace::save {

/// The first step, before anyone is made: the time and the weather.
void carry_clock(CarryOver& carry);
/// The second, once the new world has its people: all that they have and are.
void carry_tables(CarryOver& carry);
/// The last, once the world can run: what they were doing. Whoever cannot go on with it is left to choose.
void carry_activities(CarryOver& carry, Simulation& sim);

// For modules.

/// One saved stack, from the bottom up, in the terms of the present content. Nothing if any frame of it cannot go on.
std::optional<std::vector<SuspendedFrame>> frames_for(CarryOver& carry, PersonId was, PersonId id,
                                                      std::span<const SuspendedFrame> saved);
/// Calls `Module::frame_carried` for each of those saved frames.
void announce_frames(CarryOver& carry, PersonId was, PersonId id, std::span<const SuspendedFrame> saved, bool kept);
/// Replaces the totals with the saved ones, but keeps the count of who is staying and walking now.
void carry_tally(const Tally& was, Tally& tally, GameTime now);

// For the files of these steps.

/// Gives a row to everyone whom the files do not: those whom the game added or changed, those who were born, and
/// extras.
void carry_census(CarryOver& carry);
void carry_person(CarryOver& carry, PersonId was, PersonId id);
void carry_requests(CarryOver& carry);
std::optional<Request> request_for(const CarryOver& carry, Request request);
bool carry_stage(CarryOver& carry, Simulation& sim, PersonId was, PersonId id, const Frame& frame);
void strand(CarryOver& carry, Simulation& sim, PersonId was, PersonId id);

} // namespace populace::save
