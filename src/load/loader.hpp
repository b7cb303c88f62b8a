#pragma once

#include "load/document.hpp"
#include "model/module.hpp"

namespace populace::load {

struct Sources {
    std::span<const Pack> packs; ///< The base first.
    std::span<const std::string_view> settings;
    std::optional<std::uint64_t> seed;
    std::optional<std::uint32_t> people;
    Modules modules{};
};

/// What the world files describe.
struct LoadedWorld {
    Content content;
    Map map;
};

/// Reads and checks a world. The result is usable only if the report has no errors.
LoadedWorld read_content(const Sources& input, Report& report);
/// Its second half, for what `read_document` gave.
LoadedWorld read_content(toml::Value document, const Sources& input, Report& report);

/// What has to wait until every place is there, generated ones too.
void complete_places(Content& content, Map& map, Report& report);

/// Gives each option the window that it will have if the game adds a place with longer hours than those of the files,
/// so that the content need not change then. It comes after the generators and before any edit.
void prepare_for_new_places(Content& content, const Map& map);

/// The top-level keys whose entries are definitions: those of every world, and those of the modules.
std::vector<std::string_view> sections_of(Modules modules);

} // namespace populace::load
