// Makes English from the keys and `user` labels of a world's files.
#include "viewer/phrases.hpp"

#include "common/wrapper.hpp"
#include "inspector/reading.hpp"
#include "viewer/looks.hpp"

#include <fmt/core.h>

namespace populace::viewer {
namespace {

/// Returns whether the key was generated, as "guards#2" and "shop_14" are.
bool is_numbered(std::string_view key) { return key.find_first_of("#0123456789") != std::string_view::npos; }

std::string title_of_person(const tools::Simulation& simulation, const populace_person_info& info) {
    if (std::string_view(info.name) != info.key) {
        return info.name;
    }
    return is_numbered(info.key) || info.extra
               ? "the " + label_of(simulation, "roles", simulation.name(POPULACE_ROLES, info.role))
               : capitalised(inspector::words(info.key));
}

} // namespace

std::string capitalised(std::string text) {
    if (!text.empty()) {
        text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
    }
    return text;
}

std::string title_of(const tools::Simulation& simulation, populace_holder holder) {
    if (const auto person = simulation->get_person(holder.person)) {
        return title_of_person(simulation, *person);
    }
    const auto place = simulation->get_place(holder.place);
    if (!place) {
        return "someone";
    }
    if (std::string_view(place->name) != place->key) {
        return place->name;
    }
    const std::string word = inspector::words(is_numbered(place->key) ? place->kind : place->key);
    return "the " + (is_numbered(word) ? "place" : word);
}

std::string label_of(const tools::Simulation& simulation, const char* section, const char* key) {
    const std::string label = style_of(simulation, section, key).label;
    return label.empty() ? inspector::words(key) : label;
}

std::string label_of_activity(const tools::Simulation& simulation, std::int32_t activity) {
    return label_of(simulation, "activities", simulation.name(POPULACE_ACTIVITIES, activity));
}

std::string amount_of(const tools::Simulation& simulation, const char* item, std::int64_t count) {
    std::string word = count == 1 ? "" : style_of(simulation, "items", item).plural;
    if (word.empty()) {
        word = label_of(simulation, "items", item);
        word += count != 1 && word == "coin" ? "s" : "";
    }
    return fmt::format("{} {}", count, word);
}

std::string question_from(const std::string& topic) {
    constexpr std::array openers{"how", "what", "where", "when", "who", "why", "any", "is", "are", "do", "can", "have"};
    const bool asks = std::ranges::count(openers, topic.substr(0, topic.find('_'))) > 0;
    return capitalised(inspector::words(topic)) + (asks ? "?" : "");
}

std::string caption_of_cue(const tools::Simulation& simulation, const char* cue) {
    constexpr std::array verbs{"shiver", "yawn",  "limp",  "cough", "sneeze", "sigh",   "laugh", "smile",
                               "frown",  "sweat", "groan", "hum",   "sob",    "fidget", "pant",  "grumble"};
    const std::string label = style_of(simulation, "cues", cue).label;
    return label.empty() && std::ranges::count(verbs, std::string_view(cue)) > 0 ? std::string(cue) + "s" : label;
}

} // namespace populace::viewer
