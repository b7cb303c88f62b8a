// Parses `user` values into a Style, with a message for each mistake.
#include "viewer/looks.hpp"

#include "common/wrapper.hpp"

#include <array>
#include <charconv>
#include <fmt/format.h>
#include <span>

namespace populace::viewer {
namespace {

constexpr std::array<std::string_view, 26> look_names{
    "none",   "country", "town",     "grass",     "park",  "forest", "orchard", "field",  "earth",
    "sand",   "rock",    "hills",    "woodland",  "heath", "ford",   "water",   "planks", "paving",
    "market", "road",    "building", "courtyard", "wall",  "hedge",  "fence",   "rails"};

std::optional<Colour> colour_in(std::string_view text) {
    std::uint32_t hex = 0;
    const char* end = text.data() + text.size();
    const bool good = text.size() == 7 && text[0] == '#' && std::from_chars(&text[1], end, hex, 16).ptr == end;
    return good ? std::optional(rgb(hex)) : std::nullopt;
}

constexpr std::array<std::string_view, 15> prop_names{"none",   "bench",   "machine", "window", "monument",
                                                      "tables", "rug",     "stage",   "tree",   "bush",
                                                      "stones", "nuggets", "fire",    "well",   "windmill"};
constexpr std::array<std::string_view, 6> build_names{"person", "duck", "goose", "pigeon", "dog", "deer"};
constexpr std::array<std::string_view, 4> sign_names{"none", "fire", "crop", "growth"};
constexpr std::array<std::string_view, 4> feature_names{"none", "horns", "tail", "tusks"};
constexpr std::array<std::string_view, 17> key_names{"q", "e", "x", "c", "z", "v", "g", "b",    "y",
                                                     "u", "i", "o", "p", "j", "k", "m", "shift"};

template <class Art> std::optional<Art> art_called(std::span<const std::string_view> names, std::string_view word) {
    const auto same = [](char typed, char small) { return std::tolower(static_cast<unsigned char>(typed)) == small; };
    const auto found =
        std::ranges::find_if(names, [&](std::string_view name) { return std::ranges::equal(word, name, same); });
    return found == names.end() ? std::nullopt : std::optional(static_cast<Art>(found - names.begin()));
}

/// Parses a value that must be one of `names`. Returns an error message, or empty text.
template <class Art>
std::string read_art(std::span<const std::string_view> names, const populace_user_value& value, Art& into) {
    const std::string_view word = value.text != nullptr ? value.text : "";
    const std::optional<Art> art = art_called<Art>(names, word);
    into = art.value_or(into);
    return art ? ""
               : fmt::format(R"(the viewer has no {} "{}"; use one of {})", value.key, word, fmt::join(names, ", "));
}

/// Parses a number over 0. Returns an error message, or empty text.
std::string read_size(const populace_user_value& value, int most, std::optional<float>& into) {
    const bool sound = value.type == POPULACE_NUMBER && value.number > 0 && value.number <= most;
    into = sound ? std::optional(static_cast<float>(value.number)) : std::nullopt;
    return sound ? "" : fmt::format("the viewer cannot use this; give a number over 0, up to {}", most);
}

/// Returns the row that a key such as "todo.2.text" names, which it adds if need be, and the field after the number.
template <class Row> std::pair<Row&, std::string_view> row_named(std::string_view key, std::vector<Row>& rows) {
    constexpr std::size_t most_rows = 100;
    key.remove_prefix(std::min(key.find('.'), key.size() - 1) + 1);
    std::size_t number = 1;
    const char* after = std::from_chars(key.data(), key.data() + key.size(), number).ptr;
    key.remove_prefix(static_cast<std::size_t>(after - key.data()));
    number = std::clamp<std::size_t>(number, 1, most_rows);
    rows.resize(std::max(rows.size(), number));
    return {rows[number - 1], key.substr(key.starts_with('.') ? 1 : 0)};
}

/// Stores a part of `asks`. Returns an error message, or empty text.
std::string read_question(const populace_user_value& value, std::vector<Question>& asks) {
    const auto [question, field] = row_named(value.key, asks);
    if (value.text == nullptr || (!field.empty() && field != "topic" && field != "label")) {
        return R"(the viewer cannot read this; write it like ["hello", { topic = "news", label = "What's new?" }])";
    }
    (field == "label" ? question.label : question.topic) = value.text;
    return "";
}

/// Stores a part of `todo`. Returns an error message, or empty text.
std::string read_task(const populace_user_value& value, std::vector<Task>& todo) {
    const auto [task, field] = row_named(value.key, todo);
    if (value.text == nullptr || (field != "var" && field != "text")) {
        return R"(the viewer cannot read this; write it like [{ var = "fed", text = "Feed the dog" }])";
    }
    (field == "var" ? task.var : task.text) = value.text;
    return "";
}

/// Stores a part of `chronicle`. Returns an error message, or empty text.
std::string read_headline(const populace_user_value& value, std::vector<Headline>& chronicle) {
    constexpr std::array<std::string_view, 4> events{"story.", "staked.", "built.", "died."};
    std::string_view event = value.key;
    event.remove_prefix(std::min(event.size(), std::string_view("chronicle.").size()));
    const auto begins_it = [event](std::string_view each) { return event.starts_with(each); };
    if (value.text == nullptr || std::ranges::none_of(events, begins_it)) {
        return R"(the viewer cannot read this; give a sentence for story.NAME, staked.KIND, built.KIND or died.CAUSE)";
    }
    chronicle.push_back({std::string(event), value.text});
    return "";
}

/// Stores one `user` value in the style. Returns an error message, or empty text.
std::string read_value(const populace_user_value& value, Style& style) {
    const std::string_view name = value.key;
    const std::string_view text = value.text != nullptr ? value.text : "";
    for (const auto& [key, flag] : {std::pair{"talk", &style.talk},
                                    {"quiet", &style.quiet},
                                    {"player", &style.player},
                                    {"will", &style.will},
                                    {"swims", &style.swims}}) {
        *flag = name == key ? value.number != 0 : *flag;
    }
    if (name == "look") {
        style.look = look_called(text);
        return style.look ? "" : no_such_look(text);
    }
    for (const auto& [key, colour] :
         {std::pair{"colour", &style.colour}, {"color", &style.colour}, {"skin", &style.skin}, {"hair", &style.hair}}) {
        if (name == key) {
            *colour = colour_in(text);
            return *colour ? "" : R"(the viewer cannot read this; write it like "#B5583C")";
        }
    }
    if (name == "size") {
        return read_size(value, 40, style.size);
    }
    if (name == "key") {
        std::size_t row = key_names.size();
        std::string mistake = read_art(key_names, value, row);
        style.key = mistake.empty() ? key_names.at(row) : "";
        return mistake;
    }
    for (const auto& [key, words] : {std::pair{"say", &style.say},
                                     {"won", &style.won},
                                     {"label", &style.label},
                                     {"plural", &style.plural},
                                     {"refusal", &style.refusal},
                                     {"needs", &style.needs},
                                     {"picture", &style.picture},
                                     {"opens_at", &style.opens_at},
                                     {"opens_on", &style.opens_on}}) {
        if (name == key) {
            *words = text;
        }
    }
    if (name == "opens_across") {
        return read_size(value, 10'000, style.opens_across);
    }
    if (name == "full") {
        return read_size(value, 1'000'000, style.full);
    }
    if (name == "shows") {
        return read_art(sign_names, value, style.shows);
    }
    if (name == "prop") {
        return read_art(prop_names, value, style.prop);
    }
    if (name == "feature") {
        return read_art(feature_names, value, style.feature);
    }
    return name == "build" ? read_art(build_names, value, style.build) : "";
}

/// Does the same as `read_value`, for the lists too.
std::string read_any(const populace_user_value& value, Style& style) {
    const std::string_view key = value.key;
    const std::string_view list = key.substr(0, key.find('.'));
    if (list == "asks") {
        return read_question(value, style.asks);
    }
    if (list == "chronicle") {
        return read_headline(value, style.chronicle);
    }
    if (list == "meters" || list == "trades") {
        (list == "meters" ? style.meters : style.trades).emplace_back(value.text != nullptr ? value.text : "");
        return "";
    }
    return list == "todo" ? read_task(value, style.todo) : read_value(value, style);
}

} // namespace

std::optional<Look> look_called(std::string_view word) { return art_called<Look>(look_names, word); }

std::string no_such_look(std::string_view word) {
    return fmt::format(R"(the viewer has no look "{}"; use one of {})", word, fmt::join(look_names, ", "));
}

Style style_of(const tools::Simulation& simulation, const char* section, const char* key) {
    Style style;
    const populace_labels labels = *simulation->get_labels(section, key);
    for (const populace_user_value& value : tools::items_of<populace_user_value>(labels.user)) {
        const std::string mistake = read_any(value, style);
        if (!mistake.empty()) {
            const std::string owner = *key != 0 ? fmt::format("{}.{}.", section, key) : "";
            style.mistakes.push_back(fmt::format("{}user.{}: {}", owner, value.key, mistake));
        }
    }
    return style;
}

} // namespace populace::viewer
