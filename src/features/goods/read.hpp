// What the readers of other features, such as deeds, need in order to read item counts and the values of variables from
// the world files.

#pragma once

#include "load/reading.hpp"

namespace populace::goods {

/// The range that the files may give for a count or a price.
constexpr toml::Span counts{0, limits::amount};

/// The range that the files may give for a variable that holds a number.
constexpr toml::Span var_values{-1e12, 1e12};

/// How error messages name each `Owner`.
constexpr std::array<const char*, 3> owner_names{"the world", "each person", "each place"};

/// Reads a value of the variable's type: a number, true or false, or one of its words. Returns it as it is stored.
double read_value(const toml::Field& field, const Var& var, double fallback);
/// Returns every item that is carried in the hand, for a field such as `drops = "held"`. Reports an error at `field` if
/// the world has no such item.
std::vector<std::size_t> items_in_hand(const load::Reading& reading, const toml::Field& field);

} // namespace populace::goods
