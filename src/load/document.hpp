// The first half of loading a world: from the bytes of its files to the document, which is one merged tree of values.

#pragma once

#include "toml/inheritance.hpp"

namespace populace::load {

struct SourceFile {
    std::string_view name;
    std::string_view bytes;
};

/// The files of the base world, or those of one mod on top of it.
using Pack = std::vector<SourceFile>;

/// Merges the built-in defaults, the base pack, the later packs and the `KEY=VALUE` settings, and resolves `extends`.
/// `packs` starts with the base, and must not be empty. Returns nothing if the report has any error.
std::optional<toml::Value> read_document(std::span<const Pack> packs, std::span<const std::string_view> settings,
                                         toml::Sections sections, Report& report);

} // namespace populace::load
