// Writes a person's family, ties, news and known places as text or JSON.
#include "cli/life_story.hpp"

#include "common/failure.hpp"
#include "common/wording.hpp"
#include "common/wrapper.hpp"

#include <cmath>
#include <fmt/format.h>
#include <map>

namespace populace::tools {
namespace {

std::optional<populace_life> life_of(const Simulation& simulation, populace_person person) {
    const auto life = simulation->get_life(person);
    return life ? std::optional(*life) : std::nullopt;
}

/// Returns the keys of the places that the person remembers, by kind.
std::map<std::string, std::vector<std::string>> known_places(const Simulation& simulation, populace_person person) {
    std::map<std::string, std::vector<std::string>> known;
    const populace_memory memory = *simulation->get_memory(person);
    for (const populace_recollection& each : items_of<populace_recollection>(memory.places)) {
        const populace_place_info place = simulation.place(each.place);
        known[each.built < 1 ? fmt::format("plot for {}", place.kind) : place.kind].emplace_back(place.key);
    }
    return known;
}

std::string titled_list(const char* title, const std::vector<std::string>& parts) {
    return parts.empty() ? "" : fmt::format("  {:<9} {}\n", title, fmt::join(parts, ", "));
}

} // namespace

void print_household(const Simulation& simulation, populace_person person) {
    const populace_household household = require(simulation->get_household(person));
    if (household.number < 0) {
        return;
    }
    const auto name = [&](populace_person id) { return holder_name(simulation, {id, {}}); };
    fmt::print("\nTheir household\n");
    for (const populace_person member : items_of<populace_person>(household.members)) {
        const std::string who = person_text(simulation, member);
        fmt::print("  {}, aged {}{}\n", who, simulation.person(member).age,
                   member == household.carer ? ", who cares for its small children" : "");
    }
    if (household.minder.value != 0) {
        fmt::print("  They are in the charge of {}.\n", name(household.minder));
    }
    if (household.host.value != 0) {
        fmt::print("  They are a guest of {}.\n", name(household.host));
    }
}

Json household_json(const Simulation& simulation, populace_person person) {
    Json members = Json::array();
    for (const populace_person member : items_of<populace_person>(require(simulation->get_household(person)).members)) {
        members.push_back(member.value);
    }
    return members;
}

void print_life(const Simulation& simulation, populace_person person) {
    const std::optional<populace_life> life = life_of(simulation, person);
    if (!life) {
        return;
    }
    const auto name = [&](populace_person id) { return holder_name(simulation, {id, {}}); };
    const std::string age =
        life->generation > 0 || life->born < 0
            ? fmt::format(": {:.1f} years old, of generation {}", std::floor(life->age * 10) / 10, life->generation)
            : "";
    std::vector<std::string> parts;
    for (const auto& [word, id, kept] : {std::tuple{"mother", life->mother, life->mother_name},
                                         {"father", life->father, life->father_name},
                                         {"spouse", life->spouse, nullptr}}) {
        if (id.value != 0) {
            parts.push_back(fmt::format("{} {}", word, kept != nullptr ? kept : name(id)));
        }
    }
    for (const populace_person child : items_of<populace_person>(life->children)) {
        parts.push_back("child " + name(child));
    }
    std::string lists = titled_list("Family", std::exchange(parts, {}));
    if (life->surname != nullptr) {
        lists += titled_list("Surname", {life->surname});
    }
    if (life->village.value != 0) {
        lists += titled_list("Village", {holder_name(simulation, {{}, life->village})});
    }
    std::vector<std::string> circle;
    for (const populace_tie& tie : items_of<populace_tie>(life->ties)) {
        (tie.circle == life->circle && tie.circle >= 0 ? circle : parts)
            .push_back(fmt::format("{} {:+.0f}", name(tie.person), tie.opinion));
    }
    lists += titled_list("Circle", circle);
    lists += titled_list("Others", std::exchange(parts, {}));
    for (const populace_news& news : items_of<populace_news>(life->news)) {
        parts.push_back(fmt::format("{} by {} on {} ({})", news.stimulus, name(news.culprit), moment_text(news.time),
                                    news.teller.value != 0 ? "told by " + name(news.teller) : "at first hand"));
    }
    lists += titled_list("News", std::exchange(parts, {}));
    for (const auto& [kind, places] : known_places(simulation, person)) {
        parts.push_back(fmt::format("{} {}", kind, places.size()));
    }
    lists += titled_list("Places", parts);
    if (!age.empty() || !lists.empty()) {
        fmt::print("\nTheir life{}\n{}", age, lists);
    }
}

Json life_json(const Simulation& simulation, populace_person person) {
    const std::optional<populace_life> life = life_of(simulation, person);
    if (!life) {
        return {};
    }
    const auto number = [](populace_person id) { return id.value == 0 ? Json() : Json(id.value); };
    Json ties = Json::array();
    for (const populace_tie& tie : items_of<populace_tie>(life->ties)) {
        ties.push_back({{"person", tie.person.value},
                        {"opinion", tie.opinion},
                        {"kin", tie.kin},
                        {"in_circle", tie.circle == life->circle && tie.circle >= 0}});
    }
    Json news = Json::array();
    for (const populace_news& each : items_of<populace_news>(life->news)) {
        news.push_back({{"stimulus", each.stimulus},
                        {"culprit", each.culprit.value},
                        {"teller", number(each.teller)},
                        {"time", each.time}});
    }
    return {{"age", life->age},
            {"generation", life->generation},
            {"surname", life->surname != nullptr ? Json(life->surname) : Json()},
            {"village", life->village.value != 0 ? Json(simulation.place(life->village).key) : Json()},
            {"mother", number(life->mother)},
            {"father", number(life->father)},
            {"spouse", number(life->spouse)},
            {"ties", ties},
            {"news", news},
            {"places", known_places(simulation, person)}};
}

Json standing_json(const Simulation& simulation, populace_person person) {
    Json standings = Json::object();
    for (const char* faction : simulation.names(POPULACE_FACTIONS)) {
        standings[faction] = std::round(require(simulation->get_standing(person, faction)) * 10) / 10;
    }
    return standings;
}

void print_standing(const Simulation& simulation, populace_person person) {
    const populace_person_info info = simulation.person(person);
    std::vector<std::string> facts;
    for (std::int32_t index = 0; const char* faction : simulation.names(POPULACE_FACTIONS)) {
        facts.push_back(fmt::format("{:+.0f} with {}{}", require(simulation->get_standing(person, faction)), faction,
                                    index++ == info.faction ? " (their own)" : ""));
    }
    if (info.wanted || info.jailed) {
        facts.emplace_back(info.jailed ? "in jail" : "wanted");
    }
    if (!facts.empty()) {
        fmt::print("\nStanding: {}\n", fmt::join(facts, ", "));
    }
}

} // namespace populace::tools
