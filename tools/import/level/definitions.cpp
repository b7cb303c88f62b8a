// The loader says what is missing: a name is tried in a small table, together with the folder's other files.
#include "import/level/definitions.hpp"

#include "import/level/passages.hpp"
#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"

#include <fmt/core.h>

namespace populace::tools::level {

std::vector<std::string> define_missing(const Level& level, const Tags& tags, const Placed& placed, Draft& draft) {
    std::set<std::string> people;
    std::set<std::string> roles;
    std::set<std::string> terrains;
    std::set<std::string> keys;
    for (const Tag& tag : tags.all) {
        const Node& node = level.nodes[tag.node];
        const auto note = [&node](std::string_view letters, std::set<std::string>& names) {
            if (const Property* extra = extra_of(node, letters)) {
                names.insert(extra->value);
            }
        };
        if (placed.named_people.contains(tag.node)) {
            people.insert(tag.key);
            note("family", people);
            note("role", people);
            note("role", roles);
        } else if (tag.type == Tag::Type::door || tag.type == Tag::Type::link) {
            terrains.insert(terrain_of(node, tag));
            std::ranges::copy(key_names(node), std::inserter(keys, keys.end()));
        }
    }
    std::vector<std::string> lines;
    const auto define = [&](const char* section, const std::string& name, std::string_view probe, std::string text,
                            std::string_view meaning) {
        if (std::optional<std::string> line =
                define_if_missing(draft, section, name, probe, std::move(text), meaning)) {
            lines.push_back(std::move(*line));
        }
    };
    for (const std::string& role : roles) {
        define("roles", role, "people.probe.role", "extends = \"resident\"\n", ", who live as residents do");
    }
    for (const std::string& terrain : terrains) {
        const bool is_ladder = terrain == "ladder";
        define("terrains", terrain, "[links.probe]\nfrom = [0, 0]\nto = [1, 0]\nterrain",
               is_ladder ? "cost = 3\nanimation = \"climb\"\n" : "",
               is_ladder ? ", which is climbed slowly" : ", which is like plain ground");
    }
    for (const std::string& key : keys) {
        define("items", people.contains(key) ? "" : key, "terrains.probe.key", "", ", a key that nobody has yet");
    }
    return lines;
}

} // namespace populace::tools::level
