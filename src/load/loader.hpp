// The entry points of the loader, which turns the world files into the `Content` (all that stays constant while a world
// runs) and the `Map`. `World::make` calls `read_content`, runs the generators of towns and wilds, and then calls
// `prepare_for_new_places` and `complete_places`.

#pragma once

#include "load/document.hpp"
#include "model/module.hpp"

namespace populace::load {

/// All that a world is loaded from.
struct Sources {
    std::span<const Pack> packs;                ///< The files of the base world, and then those of each mod.
    std::span<const std::string_view> settings; ///< Each is a `KEY=VALUE` that is applied after the packs.
    std::optional<std::uint64_t> seed;          ///< Replaces the seed of the files.
    std::optional<std::uint32_t> people;        ///< The population to scale the counts of `[people]` to.
    Modules modules{};                          ///< The features, each of which reads its own keys.
};

/// What the world files describe.
struct LoadedWorld {
    Content content;
    Map map;
};

/// Reads and checks a world. The result is usable only if the report has no errors.
LoadedWorld read_content(const Sources& input, Report& report);
/// Does only the second half of that work, on a tree that `read_document` has returned.
LoadedWorld read_content(toml::Value document, const Sources& input, Report& report);

/// Checks that the number of places is within the limits, and indexes them. Call it once every place is there,
/// including the generated ones.
void complete_places(Content& content, Map& map, Report& report);

/// Gives each option (an activity as some people may do it) the window of start times that it will have if the game
/// adds a place with longer hours than those of the files, so that the content need not change then. Call it after the
/// generators and before any edit of the map.
void prepare_for_new_places(Content& content, const Map& map);

/// Returns the top-level keys under which each entry is a definition, and so may have `extends`, `tags` and `user`.
/// These are the core sections and those of the modules.
std::vector<std::string_view> sections_of(Modules modules);

} // namespace populace::load
