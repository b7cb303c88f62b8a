// The words that an import recognises in the names of a Tiled map or a level.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace populace::tools {

/// The lists of words from templates/map/names.txt, which also explains their form.
struct Names {
    /// A kind of place that the template's people go to.
    struct Use {
        std::string kind;
        std::vector<std::string> words{};
        double cells_each =
            0; ///< The cells or square metres of ground for each stand-in, a place added if the map has none.
        bool indoors = false;
        double residents = 0;
        bool is_staked = false; ///< People make such places themselves.
    };

    using Words = std::vector<std::string>;

    /// The lists that only a Tiled map is read with. Each is named after its key in names.txt.
    struct Tiled {
        Words collision, walkable, wall, water, obstacle, sensor, negation;
        Words collision_property, water_property, class_property, movement_property, not_for_feet, side;
        Words floor, bridge, overhead, decoration;
        Words trigger, trigger_alone, trigger_property, spawn, way_in, gate, townsfolk, guard, patrol, not_furniture;
        Words player, walker_property, credit_property;
        std::map<std::string, Words> looks;
    };

    Tiled tiled;
    std::vector<std::string> ignored_words;
    std::vector<std::string> not_solid;
    std::vector<std::string> parts;
    std::vector<std::string> doors;
    std::vector<std::string> ladders;
    std::vector<std::string> slots;
    std::vector<std::string> furniture;
    std::vector<std::string> people;
    std::vector<Use> uses;

    explicit Names(std::string_view text);

    /// Returns the use for the name's last recognised word, so a "farm shop" is a shop. Returns null if there is none.
    const Use* use_for(std::string_view name) const;
    bool is_ignored(std::string_view name) const;
};

/// Returns whether the word, or its singular, is one of the words.
bool among(const std::string& word, const std::vector<std::string>& words);
/// Returns a name's words in small letters, without its numbers.
std::vector<std::string> words_in(std::string_view name);
/// Returns whether the name has one of the words, or one of the phrases whose words are joined by `_`.
bool mentions(std::string_view name, const std::vector<std::string>& words);
/// Returns a name's key without its trailing number: "Wall 2" gives "wall".
std::string stem_of(std::string_view name);

} // namespace populace::tools
