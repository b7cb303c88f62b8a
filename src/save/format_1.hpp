// All that is particular to saves of format 1, which the first release wrote. `SaveFile` uses it to read them.

#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::save {

/// Returns the text that names and types each field of such a save, which later formats carry in the file.
std::string format_1_schema();
/// Marks as changed everyone on whom the game has left a trace, such as a name, an order or user data. Format 1 does
/// not record that mark, which lets a person outlive a smaller count of their entry.
void upgrade_format_1(const Content& content, State& state);

} // namespace populace::save
