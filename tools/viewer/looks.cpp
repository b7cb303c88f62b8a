#include "viewer/looks.hpp"

#include <array>
#include <charconv>
#include <fmt/format.h>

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

std::string no_such_look(std::string_view word) {
    return fmt::format(R"(the viewer has no look "{}"; use one of {})", word, fmt::join(look_names, ", "));
}

Style style_of(const tools::Simulation& simulation, const char* section, const char* key) {
    Style style;
    auto labels = POPULACE_INIT(populace_labels);
    populace_get_labels(simulation.world(), section, key, &labels);
    for (const populace_user_value& value : tools::items_of<populace_user_value>(labels.user)) {
        const std::string_view name = value.key;
        const std::string_view text = value.text != nullptr ? value.text : "";
        std::string mistake;
        if (name == "look") {
            style.look = look_called(text);
            mistake = style.look ? "" : no_such_look(text);
        } else if (name == "colour" || name == "color") {
            style.colour = colour_in(text);
            mistake = style.colour ? "" : R"(the viewer cannot read this; write it like "#B5583C")";
        } else if (name == "size" && value.type == POPULACE_NUMBER && value.number > 0 && value.number <= 40) {
            style.size = static_cast<float>(value.number);
        } else if (name == "size") {
            mistake = "the viewer cannot use this; give a number over 0, up to 40";
        }
        style.talk = style.talk || (name == "talk" && value.number != 0);
        if (!mistake.empty()) {
            style.mistakes.push_back(fmt::format("{}.{}.user.{}: {}", section, key, name, mistake));
        }
    }
    return style;
}

} // namespace populace::viewer
