// Has someone say a line, for stages, scenes, players' buttons and the C API.

#pragma once

#include "sim/simulation.hpp"

namespace populace::speech {

/// One chance to speak.
struct Occasion {
    PersonId speaker;
    PersonId listener{}; ///< Whom it is meant for. With none, that is their company, or else the nearest in earshot.
    PersonId subject{};  ///< Whom they have been asked about.
    /// An answer is due, so they say a line that has lately been said rather than nothing.
    bool is_asked = false;
};

/// Says the prompt's line or else, if that does not fit, the best line of its topic. Returns the wording, or `none`.
std::uint32_t speak(Simulation& sim, const Occasion& occasion, Prompt prompt);

/// Returns the event that tells the game of a wording. Its blanks are filled in from this as the game reads it.
Event said_event(const View& view, const Occasion& occasion, std::uint32_t wording);

/// Returns true if the person can speak on a topic, or listen.
bool is_receptive(const View& view, PersonId id);

} // namespace populace::speech
