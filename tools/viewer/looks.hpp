// Reads the viewer's keys from the `user` tables of a world's files. docs/viewer.md lists the keys.
#pragma once

#include "common/simulation.hpp"
#include "viewer/colour.hpp"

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
    hills,
    woodland,
    heath,
    ford,
    water,
    planks,
    paving,
    market,
    road,
    building,
    courtyard,
    wall,
    hedge,
    fence,
    rails
};

/// Returns nothing if the viewer has no art for the word.
std::optional<Look> look_called(std::string_view word);
std::string no_such_look(std::string_view word);

/// An object that is drawn at a place, arranged round the place's slots.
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
/// What a fantasy race has that other people lack.
enum class Feature : std::uint8_t { none, horns, tail, tusks };

/// What the viewer draws from a variable of a place.
enum class Sign : std::uint8_t { none, fire, crop, growth };

/// The sentence that the chronicle has for one kind of event.
struct Headline {
    std::string event; ///< Such as "story.raid" or "staked.camp".
    std::string text;
};

/// A topic that the player may raise in a conversation.
struct Question {
    std::string topic;
    std::string label;
};

/// An entry of the player's to-do list, which is done while its variable is true.
struct Task {
    std::string var;
    std::string text;
};

struct Style {
    std::optional<Look> look;
    std::optional<Colour> colour;
    std::optional<float> size;
    Prop prop = Prop::none;
    Build build = Build::person;
    Sign shows = Sign::none;
    std::optional<float> full; ///< The value at which a variable that shows growth is at its end.
    std::optional<Colour> skin;
    std::optional<Colour> hair;
    Feature feature = Feature::none;
    bool talk = false;
    bool quiet = false;  ///< The stimulus shows no ring.
    std::string say;     ///< A line that shows as a reaction starts.
    bool player = false; ///< `player`, `will`, `swims` and `meters` apply to the person who is taken over.
    bool will = false;
    bool swims = false;
    std::vector<std::string> meters;
    std::vector<Question> asks;
    std::vector<std::string> trades; ///< The items that the player may bargain with.
    std::vector<Task> todo;
    std::vector<Headline> chronicle;
    std::string won;      ///< What the player is told when the story `won` is raised.
    std::string key;      ///< The keyboard key that performs an activity.
    std::string label;    ///< What the player reads in place of the definition's key.
    std::string plural;   ///< The same for several of an item.
    std::string refusal;  ///< What the player is told when a button cannot be used.
    std::string needs;    ///< The goods that a button uses up, such as "3 wood".
    std::string picture;  ///< The file that holds the picture of an imported tile map.
    std::string opens_at; ///< These three say when, on which place and how many metres across `play` opens.
    std::string opens_on;
    std::optional<float> opens_across;
    std::vector<std::string> mistakes;
};

Style style_of(const tools::Simulation& simulation, const char* section, const char* key);

} // namespace populace::viewer
