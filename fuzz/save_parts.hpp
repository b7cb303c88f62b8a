#pragma once

#include "serial/schema.hpp"

#include <set>

/// What a save exercises of its format. A part is the rows of a table, as "state.orders.rows[]", or one value of an
/// enum or a set of flags, after the first of them, as "hold... follow".
namespace populace::testing {

/// The one that it carries, or that of format 1.
Schema schema_in(std::string_view save);
std::set<std::string> parts_of(const Schema& schema);
/// Those that occur in it.
std::set<std::string> parts_in(std::string_view save);

} // namespace populace::testing
