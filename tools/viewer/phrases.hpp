// Puts people, places, goods and activities into words that are fit to show to a player.
#pragma once

#include "common/simulation.hpp"

namespace populace::viewer {

std::string capitalised(std::string text);
/// Returns the name of a person or a place. For one that has none, it is "Ann" for the key "ann", "the guard" for
/// "guards#2", and "the old mill" for the place "old_mill".
std::string title_of(const tools::Simulation& simulation, populace_holder holder);
/// Returns a definition's `user.label`, or else its key as words.
std::string label_of(const tools::Simulation& simulation, const char* section, const char* key);
std::string label_of_activity(const tools::Simulation& simulation, std::int32_t activity);
/// Returns text such as "5 coins" or "2 bread".
std::string amount_of(const tools::Simulation& simulation, const char* item, std::int64_t count);
/// Returns a topic as the player would raise it: "How are you?" for "how_are_you", and "Hello" for "hello".
std::string question_from(const std::string& topic);
/// Returns what a cue without a line looks like, such as "shivers", or empty text if the viewer has no word for it.
std::string caption_of_cue(const tools::Simulation& simulation, const char* cue);

} // namespace populace::viewer
