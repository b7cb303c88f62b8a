// Formats the grid and places, and maps Tiled's custom properties to keys of the world format.
#include "import/tiled/world_text.hpp"

#include "import/shared/sheet_text.hpp"
#include "import/tiled/document.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace populace::tools::tiled {
namespace {

/// Formats a point in metres, to the millimetre and never as -0.
std::string metres(Point tiles, double tile_size) {
    const auto tidy = [tile_size](double value) { return (std::round(value * tile_size * 1000) / 1000) + 0.0; };
    return fmt::format("{}, {}", tidy(tiles.x), tidy(tiles.y));
}

std::string toml_list(const std::vector<std::string>& words) {
    std::vector<std::string> quoted(words.size());
    std::ranges::transform(words, quoted.begin(), toml_text);
    return fmt::format("[{}]", fmt::join(quoted, ", "));
}

/// Formats a property as a TOML value. Unlike a name, a property's text keeps its line breaks.
std::string toml_value(const Property& property) {
    if (property.type != Property::Type::text) {
        return property.value;
    }
    std::string text;
    for (std::size_t at = 0; at <= property.value.size();) {
        const std::size_t end = std::min(property.value.find('\n', at), property.value.size());
        const std::string line = toml_text(std::string_view(property.value).substr(at, end - at));
        text += (at > 0 ? "\\n" : "") + line.substr(1, line.size() - 2);
        at = end + 1;
    }
    return '"' + text + '"';
}

std::string user_key(std::string name) {
    std::ranges::replace_if(
        name, [](char c) { return c == '#' || static_cast<unsigned char>(c) < 0x20 || c == 0x7F; }, '_');
    return name.empty() ? "_" : short_name(std::move(name));
}

/// Returns the TOML value if `key` is a key of a place, and otherwise nothing. Tiled's default type is text, so "4"
/// counts as 4.
std::optional<std::string> value_for(const std::string& key, const Property& property) {
    const std::string word = small_letters(std::string(trimmed(property.value)));
    if (key == "slots" || key == "visitors" || key == "residents" || key == "workers") {
        const std::optional<double> number = number_in(word);
        return number ? fmt::format("{}", *number) : toml_value(property);
    }
    if (key == "indoors") {
        return word == "true" || word == "false" ? word : toml_value(property);
    }
    if (key == "tags") {
        std::vector<std::string> tags;
        for (std::size_t at = 0; at < property.value.size();) {
            const std::size_t end = std::min(property.value.find(',', at), property.value.size());
            tags.emplace_back(trimmed(std::string_view(property.value).substr(at, end - at)));
            at = end + 1;
        }
        std::erase(tags, "");
        return toml_list(tags);
    }
    // A boolean `open`, as on a door or a chest, belongs to the game and is not opening hours.
    return key == "open" && property.type != Property::Type::boolean ? std::optional(toml_value(property))
                                                                     : std::nullopt;
}

/// Returns a slot limit for a small outdoor place. Without one, the whole town could crowd onto the nearest patch.
std::optional<double> standing_room(const Place& place) {
    constexpr double patch = 9; // tiles
    if (place.use == nullptr || place.use->indoors || !place.bounds) {
        return std::nullopt;
    }
    const auto [low, high] = *place.bounds;
    const double tiles = std::ceil((high.x - low.x) * (high.y - low.y));
    return tiles < patch ? std::optional(tiles) : std::nullopt;
}

class Writer {
public:
    Writer(double tile_size, const Draft& draft) : tile_size_(tile_size), draft_(&draft) {}

    void add(const Place& place) {
        std::string& text = result.toml;
        text += fmt::format("{} = {{ kind = {}, ", toml_key(place.key),
                            place.kinds.size() > 1 ? toml_list(place.kinds) : toml_text(place.kinds.front()));
        text += place.bounds ? fmt::format("bounds = [{}, {}]", metres(place.bounds->low, tile_size_),
                                           metres(place.bounds->high, tile_size_))
                             : fmt::format("position = [{}]", metres(place.position, tile_size_));
        Keys keys = place.object != nullptr ? keys_of(*place.object) : Keys{};
        if (const std::optional<double> room = standing_room(place)) {
            keys.emplace("slots", fmt::format("{}", *room));
        }
        for (const auto& [key, value] : keys) {
            text += fmt::format(", {} = {}", key, value);
        }
        text += " }\n";
        if (place.use != nullptr && place.use->residents > 0) {
            const double slots = number_in(keys["slots"]).value_or(place.use->residents);
            result.residents += number_in(keys["residents"]).value_or(slots);
        }
    }

    PlacesText result{"\n[places]\n", {}};

private:
    using Keys = std::map<std::string, std::string>;

    Keys keys_of(const Object& object) {
        Keys keys;
        if (!object.labels.name.empty()) {
            keys["name"] = toml_text(object.labels.name);
        }
        Keys user;
        for (const auto& [name, property] : object.labels.properties) {
            const std::string key = letters_of(name);
            if (const std::optional<std::string> value = value_for(key, property); value && !keys.contains(key)) {
                const std::string& cause = objection_to(key, *value);
                if (cause.empty()) {
                    keys[key] = *value;
                    continue;
                }
                result.misfits.push_back(fmt::format("{} of {}: {}", shown(name), title_of(object), cause));
            }
            user.emplace(user_key(name), toml_value(property));
        }
        std::vector<std::string> pairs;
        for (const auto& [name, value] : user) {
            pairs.push_back(fmt::format("{} = {}", toml_key(name), value));
        }
        if (!pairs.empty()) {
            keys["user"] = fmt::format("{{ {} }}", fmt::join(pairs, ", "));
        }
        return keys;
    }

    const std::string& objection_to(const std::string& key, const std::string& value) {
        const auto [known, fresh] = objections_.try_emplace(fmt::format("kinds.imported.{} = {}\n", key, value));
        if (fresh) {
            known->second = objection(*draft_, known->first);
        }
        return known->second;
    }

    double tile_size_;
    const Draft* draft_;
    Keys objections_;
};

} // namespace

std::string grid_text(const Grid& grid, double tile_size) {
    std::string text = fmt::format("\n[map]\ncell = {}\n", tile_size);
    if (grid.corner().x != 0 || grid.corner().y != 0) {
        text += fmt::format("origin = [{}]\n", metres(grid.corner(), tile_size));
    }
    text += "rows = [\n";
    for (std::size_t first = 0; first < grid.size(); first += grid.columns()) {
        text += "  \"";
        for (std::size_t cell = first; cell < first + grid.columns(); ++cell) {
            text += grid.blocked(cell) ? '#' : '.';
        }
        text += "\",\n";
    }
    return text + "]\n";
}

PlacesText places_text(const std::vector<Place>& places, double tile_size, const Draft& draft) {
    Writer writer(tile_size, draft);
    for (const Place& place : places) {
        writer.add(place);
    }
    return std::move(writer.result);
}

} // namespace populace::tools::tiled
