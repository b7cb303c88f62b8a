#pragma once

#include "toml/value.hpp"

#include <span>

namespace populace::toml {

/// The top-level keys under which each entry is a definition, and so may have `extends`, `tags` and `user`.
using Sections = std::span<const std::string_view>;

bool is_section(Sections sections, std::string_view key);

/// Gives `child` what it lacks. Tables merge, a few lists add up, and otherwise the child's value stands.
void inherit(Value& child, Value parent);

/// Applies every `extends` and drops the templates. `values` counts the copies toward the limit.
void resolve_extends(Value& world, Sections sections, std::size_t& values, Report& report);

/// How many values it holds, itself included.
std::size_t count_values(const Value& value);

} // namespace populace::toml
