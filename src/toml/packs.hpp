#pragma once

#include "toml/inheritance.hpp"

namespace populace::toml {

/// Adds a file to its pack. Sections such as `[places]` may be spread over files, but each entry stands in one.
void merge_file(Value& pack, Value& file, Report& report);
/// Fills in what `world` leaves out, at any depth.
void merge_defaults(Value& world, Value& defaults);

/// The base has nothing to patch.
void refuse_patches(const Value& base, Report& report);
/// In this order: the pack's `[remove]`, its own definitions, its `[set]` and its `[append]`.
void apply_pack(Value& world, Value& pack, Sections sections, Report& report);

} // namespace populace::toml
