#pragma once

#include "content/value.hpp"

namespace populace {

/// Whether each entry under this top-level key is a definition, which may have `extends`, `tags` and `user`.
bool is_section(std::string_view key);

/// Gives `child` what it lacks. Tables merge, a few lists add up, and otherwise the child's value stands.
void inherit(Value& child, Value parent);

/// Applies every `extends` and drops the templates. `values` counts the copies toward the limit.
void resolve_extends(Value& world, std::size_t& values, Report& report);

/// How many values it holds, itself included.
std::size_t count_values(const Value& value);

} // namespace populace
