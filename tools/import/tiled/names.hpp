#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace populace::tools::tiled {

/// What an import recognises in a map. templates/tiled/names.txt holds it, and explains the form.
struct Names {
    /// A kind of place that the people of the template go to.
    struct Use {
        std::string kind;
        std::vector<std::string> words{};
        double cells_each = 0; ///< Of open ground, for each stand-in.
        bool indoors = false;
        double residents = 0;
    };

    std::vector<std::string> collision;
    std::vector<std::string> likely_collision;
    std::vector<std::string> collision_properties;
    std::vector<std::string> credit_properties;
    std::vector<std::string> ignored_words;
    std::vector<Use> uses;

    explicit Names(std::string_view text);

    /// What the last telling word of a name suggests, as a "farm shop" is a shop. Null if none does.
    const Use* use_for(std::string_view name) const;
    bool is_ignored(std::string_view name) const;
};

/// A name's key without the number at its end: "Wall 2" gives "wall".
std::string stem_of(std::string_view name);

} // namespace populace::tools::tiled
