// Inheritance between the entries of the world files. A definition is one named entry of a section, such as
// `[roles.guard]`. It takes the keys that it lacks from those that it `extends`. One with `template = true` exists only
// to be extended. The loader resolves all this on the tree of values, before it reads anything from the tree.

#pragma once

#include "toml/value.hpp"

#include <span>

namespace populace::toml {

/// The top-level keys under which each entry is a definition, and so may have `extends`, `tags` and `user`.
using Sections = std::span<const std::string_view>;

bool is_section(Sections sections, std::string_view key);

/// Gives `child` the keys of `parent` that it lacks. Where both have a key, tables merge, a few lists such as
/// `activities` and `tags` are joined, and otherwise the child's value stands.
void inherit(Value& child, Value parent);

/// Applies every `extends` and removes the templates. `values` is the running count of the world's values. The
/// inherited copies are added to it, and it is an error if that passes `limits::values`.
void resolve_extends(Value& world, Sections sections, std::size_t& values, Report& report);

/// Returns the number of values in the tree, including `value` itself.
std::size_t count_values(const Value& value);

} // namespace populace::toml
