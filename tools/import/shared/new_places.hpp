// The places that a Tiled map or a level gives, and the world that is written round them.
#pragma once

#include "import/shared/draft.hpp"
#include "import/shared/names.hpp"

#include <optional>

namespace populace::tools {

struct Property {
    enum class Type : std::uint8_t { text, number, boolean, list };

    Type type = Type::text;
    std::string value;                ///< Numbers, booleans and lists are spelt as in TOML.
    std::vector<std::string> items{}; ///< The values of a list.
};

/// Properties by name. The members of a class are named `outer.inner`.
using Properties = std::map<std::string, Property>;

/// TOML values by key.
using Keys = std::map<std::string, std::string>;

/// A place to be written.
struct NewPlace {
    std::string key;
    std::vector<std::string> kinds;
    const Names::Use* use = nullptr;
    /// The number of its object or node. A stand-in, which is added because the map lacks the kind, has none.
    std::optional<std::int64_t> id{};
    std::string name{};
    std::string title{}; ///< How the summary names it, so that it can be found in the editor.
    Properties properties{};
    std::string where{}; ///< Its `position` or `bounds`, as TOML.
    Keys keys{};         ///< Further keys, which its properties override.
};

/// Returns the stand-in with that index among those of the use.
NewPlace stand_in_for(const Names::Use& use, std::size_t index);
/// Returns how many stand-ins of the use go on that much ground.
std::size_t count_stand_ins(const Names::Use& use, double ground);
/// Makes the keys unique. A key depends on the place's own name and id, so that saves and the designer's files survive
/// edits to the map.
void settle_keys(std::vector<NewPlace>& places);
/// Returns the summary's lines that count the places by kind. `sources` is "objects" or "nodes".
std::string count_places(const std::vector<NewPlace>& places, std::string_view sources, std::string_view until);

/// Returns the property with that name, in any letter case and with any punctuation, or null.
const Property* property_called(const Properties& properties, std::string_view letters);
/// Returns the items of a list, or the parts of a text that has commas between them.
std::vector<std::string> items_in(const Property& property);
/// Returns the properties as the keys of a `user` table.
Keys user_keys(const Properties& properties);
/// Formats a property as a TOML value. Unlike a name, a property's text keeps its line breaks.
std::string toml_value(const Property& property);
std::string toml_list(const std::vector<std::string>& words);
/// Returns the keys as an inline table.
std::string toml_table(const Keys& keys);

/// Opens the folder, with the template's people as the designer's first file.
Draft open_map_folder(const std::string& folder, std::string_view generated_name);
/// Returns the words that an import knows. A kind for which the designer's files have a site gets no stand-ins, since
/// people stake their own.
Names names_for(const Draft& draft);

struct Settlement {
    std::string source; ///< The path of the map.
    std::vector<NewPlace> places;
    double span = 0;    ///< The metres of a walk from one corner of the used ground to the other, by its sides.
    std::string ground; ///< The TOML that follows the places.
    std::size_t named_people = 0; ///< How many people the map itself has.
};

/// Completes the draft, checks it and writes it. Returns the last lines of the summary. `people` is as for
/// `import_file`.
std::string write_settlement(Draft& draft, const Settlement& settlement, std::uint32_t people);

} // namespace populace::tools
