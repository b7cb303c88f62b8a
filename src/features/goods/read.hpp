#pragma once

#include "load/reading.hpp"

/// What the readers of other features need in order to read goods and variables.
namespace populace::goods {

constexpr toml::Span counts{0, limits::amount};

constexpr toml::Span var_values{-1e12, 1e12};

constexpr std::array<const char*, 3> owner_names{"the world", "each person", "each place"};

/// A value for the variable: a number, true or false, or one of its words.
double read_value(const toml::Field& field, const Var& var, double fallback);
/// For a field that speaks of them all, and is wrong if there are none.
std::vector<std::size_t> items_in_hand(const load::Reading& reading, const toml::Field& field);

} // namespace populace::goods
