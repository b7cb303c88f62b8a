#pragma once

#include "common/simulation.hpp"
#include "viewer/colour.hpp"

/// What the `user` tables of a world's files ask of the viewer. docs/viewer.md lists the keys.
namespace populace::viewer {

enum class Look : std::uint8_t {
    none,
    country,
    town,
    grass,
    park,
    forest,
    orchard,
    field,
    earth,
    sand,
    rock,
    water,
    planks,
    paving,
    market,
    road,
    building,
    courtyard
};

/// Nothing for a word that the viewer has no art for.
std::optional<Look> look_called(std::string_view word);
std::string no_such_look(std::string_view word);

struct Style {
    std::optional<Look> look;
    std::optional<Colour> colour;
    std::optional<float> size;
    bool talk = false;
    std::vector<std::string> mistakes;
};

Style style_of(const tools::Simulation& simulation, const char* section, const char* key);

} // namespace populace::viewer
