// Reads the keys that make up deeds (`makes`, `buys`, `set` and the like) from the world files. The readers of stages,
// rules, scenes, goals and contests call these functions at load.

#pragma once

#include "load/reading.hpp"

namespace populace::deeds {

/// Reads every deed in `keys`. `doer` says whether they are done for a person, a place or the world, and a key that
/// makes no sense for that doer is reported. `readable` has a bit for each `Source` that their expressions may read.
Deeds read_deeds(load::Reading& reading, toml::Fields& keys, goods::Owner doer, std::uint32_t readable);

/// Reads a table of changes to needs, such as `{ health = -0.5 }`.
std::vector<Amount> read_changes(load::Reading& reading, const toml::Field& table, std::uint32_t readable);

} // namespace populace::deeds
