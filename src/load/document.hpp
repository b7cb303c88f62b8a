#pragma once

#include "toml/inheritance.hpp"

namespace populace::load {

struct SourceFile {
    std::string_view name;
    std::string_view bytes;
};

using Pack = std::vector<SourceFile>;

/// One tree from the defaults, the base pack, the later packs and the `KEY=VALUE` settings, with `extends` resolved.
std::optional<toml::Value> read_document(std::span<const Pack> packs, std::span<const std::string_view> settings,
                                         toml::Sections sections, Report& report);

} // namespace populace::load
