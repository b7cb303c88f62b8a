// The words that an import recognises in the names of a Tiled map or a level.
#pragma once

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
    };

    std::vector<std::string> collision;
    std::vector<std::string> likely_collision;
    std::vector<std::string> collision_properties;
    std::vector<std::string> credit_properties;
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
/// Returns a name's key without its trailing number: "Wall 2" gives "wall".
std::string stem_of(std::string_view name);

} // namespace populace::tools
