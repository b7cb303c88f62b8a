#pragma once

#include "load/reading.hpp"

/// Reads the keys that make deeds, for the stages, rules and goals that have them.
namespace populace::deeds {

/// `doer` is whom they are done for, and `readable` what their expressions may read.
Deeds read_deeds(load::Reading& reading, toml::Fields& keys, goods::Owner doer, std::uint32_t readable);

/// `{ need = amount }`.
std::vector<Amount> read_changes(load::Reading& reading, const toml::Field& table, std::uint32_t readable);

} // namespace populace::deeds
