// Merges the parsed world files into one tree of values, for `load::read_document`. A pack is a set of files. The first
// pack is the base world, and each later one is a mod, which may add entries and may patch the earlier ones with its
// `[set]`, `[append]` and `[remove]` tables.

#pragma once

#include "toml/inheritance.hpp"

namespace populace::toml {

/// Adds a file to its pack. A section such as `[places]` may be spread over files, but each of its entries must be in
/// just one.
void merge_file(Value& pack, Value& file, Report& report);
/// Moves into `world` each key of `defaults` that it leaves out, at any depth.
void merge_defaults(Value& world, Value& defaults);

/// Reports any `[set]`, `[append]` or `[remove]` in the base pack, which has nothing beneath it to patch.
void refuse_patches(const Value& base, Report& report);
/// Applies a later pack to the world, in this order: its `[remove]`, its own entries, its `[set]` and its `[append]`.
void apply_pack(Value& world, Value& pack, Sections sections, Report& report);

} // namespace populace::toml
