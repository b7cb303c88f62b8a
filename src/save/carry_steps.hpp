// The steps by which a save is fitted to content that has changed. `World::begin` calls the first three in order,
// between the steps of starting a fresh world. Throughout, `was` is a person's row in the save and `id` is their
// present row. A frame is one activity on a person's stack, and a request is a question that waits for the game's
// answer.

#pragma once

#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

namespace populace::save {

/// Copies the time and the weather. This is the first step, before any person is made.
void carry_clock(CarryOver& carry);
/// Copies all that people and places have and are. This is the second step, once the fresh world has its people.
void carry_tables(CarryOver& carry);
/// Puts people back into what they were doing. This is the last step, once the world can run. Whoever cannot go on is
/// left to choose again.
void carry_activities(CarryOver& carry, Simulation& sim);

// For modules.

/// Translates one saved stack, from the bottom up, to the present content. If any frame cannot go on, it notes a repair
/// and returns nothing.
std::optional<std::vector<SuspendedFrame>> frames_for(CarryOver& carry, PersonId was, PersonId id,
                                                      std::span<const SuspendedFrame> saved);
/// Calls `Module::frame_carried` for each saved frame. `kept` is false if the frames have had to be taken off again.
void announce_frames(CarryOver& carry, PersonId was, PersonId id, std::span<const SuspendedFrame> saved, bool kept);
/// Replaces the totals in `tally` with the saved ones, but keeps its counts of who is staying and walking at present.
void carry_tally(const Tally& was, Tally& tally, GameTime now);

// For the files of these steps.

/// Gives a row to everyone who has none from the files: those whom the game added or changed, those who were born, and
/// extras.
void carry_census(CarryOver& carry);
/// Copies one person's home, workplace, position, needs and daily counts.
void carry_person(CarryOver& carry, PersonId was, PersonId id);
/// Copies the requests that no stage waits for. `carry_stage` copies the others.
void carry_requests(CarryOver& carry);
/// Translates a saved request. Returns nothing if someone or something that it is about has gone.
std::optional<Request> request_for(const CarryOver& carry, Request request);
/// Puts the person back into their stay or walk. `frame` is their top frame, already translated. Returns false if they
/// cannot go on.
bool carry_stage(CarryOver& carry, Simulation& sim, PersonId was, PersonId id, const Frame& frame);
/// Deals with someone who cannot go on. It notes the repairs, and leaves a walker where they had got to.
void stop_person(CarryOver& carry, Simulation& sim, PersonId was, PersonId id);

} // namespace populace::save
