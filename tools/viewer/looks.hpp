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

/// What stands at a place, drawn round its slots.
enum class Prop : std::uint8_t {
    none,
    bench,
    machine,
    window,
    monument,
    tables,
    rug,
    stage,
    tree,
    bush,
    stones,
    nuggets,
    fire,
    well,
    windmill
};
enum class Build : std::uint8_t { person, duck, goose, pigeon, dog, deer };

struct Style {
    std::optional<Look> look;
    std::optional<Colour> colour;
    std::optional<float> size;
    Prop prop = Prop::none;
    Build build = Build::person;
    bool talk = false;
    bool quiet = false;  ///< A stimulus that shows no ring.
    std::string say;     ///< As a reaction starts.
    bool player = false; ///< These four are for whoever is taken over.
    bool will = false;
    bool swims = false;
    std::vector<std::string> meters;
    std::string key; ///< That performs an activity.
    std::vector<std::string> mistakes;
};

Style style_of(const tools::Simulation& simulation, const char* section, const char* key);

} // namespace populace::viewer
