#include "viewer/looks.hpp"

#include <array>
#include <charconv>

namespace populace::viewer {
namespace {

constexpr std::array<std::string_view, 18> look_names{"none",    "country", "town",   "grass", "park",     "forest",
                                                      "orchard", "field",   "earth",  "sand",  "rock",     "water",
                                                      "planks",  "paving",  "market", "road",  "building", "courtyard"};

std::optional<Colour> colour_in(std::string_view text) {
    std::uint32_t hex = 0;
    const char* end = text.data() + text.size();
    const bool good = text.size() == 7 && text[0] == '#' && std::from_chars(&text[1], end, hex, 16).ptr == end;
    return good ? std::optional(rgb(hex)) : std::nullopt;
}

} // namespace

std::optional<Look> look_called(std::string_view word) {
    const auto same = [](char typed, char small) { return std::tolower(static_cast<unsigned char>(typed)) == small; };
    const auto* found =
        std::ranges::find_if(look_names, [&](std::string_view name) { return std::ranges::equal(word, name, same); });
    return found == look_names.end() ? std::nullopt : std::optional(static_cast<Look>(found - look_names.begin()));
}

Style style_of(const tools::Simulation& simulation, const char* section, const char* key) {
    Style style;
    auto labels = POPULACE_INIT(populace_labels);
    populace_get_labels(simulation.world(), section, key, &labels);
    for (const populace_user_value& value : tools::items_of<populace_user_value>(labels.user)) {
        const std::string_view name = value.key;
        const std::string_view text = value.text != nullptr ? value.text : "";
        style.look = name == "look" ? look_called(text) : style.look;
        style.colour = name == "colour" || name == "color" ? colour_in(text) : style.colour;
        style.size = name == "size" ? static_cast<float>(std::clamp(value.number, 0.0, 40.0)) : style.size;
        style.talk = style.talk || (name == "talk" && value.number != 0);
    }
    return style;
}

} // namespace populace::viewer
