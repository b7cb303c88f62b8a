// Lets cues and scenes read what their people say.

#pragma once

#include "load/reading.hpp"

namespace populace::speech {

/// Reads a `say`, which is a text, a list of texts, or a table with `say` and a line's other keys. `name` is the stem
/// of its ids. Returns the line, or `none` if the field is absent.
std::uint32_t read_say(load::Reading& reading, const toml::Field& field, const std::string& name);

/// Reads `say` and `topic`.
Prompt read_prompt(load::Reading& reading, toml::Fields& keys, const std::string& name);

} // namespace populace::speech
