#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

/// All that is particular to the saves of the first release.
namespace populace::save {

/// Their schema, which they do not carry.
std::string format_1_schema();
/// They do not record whom the game has changed, so this marks everyone on whom it has left a trace.
void upgrade_format_1(const Content& content, State& state);

} // namespace populace::save
