// Counts a run's notable events and goods, and prints them as text or JSON.
#include "cli/chronicle.hpp"

#include "common/wording.hpp"
#include "common/wrapper.hpp"

#include <fmt/core.h>

namespace populace::tools {
namespace {

/// Returns the total stock of an item, including goods that are reserved for work under way.
std::int64_t stock_of(const populace_account& account) {
    return account.start + account.made - account.used - account.lost;
}

} // namespace

Chronicle::Chronicle(const Simulation& simulation) : simulation_(simulation), before_(accounts_of(simulation)) {
    for (const populace_event_kind kind :
         {POPULACE_STORY, POPULACE_DIED, POPULACE_BORN, POPULACE_BUILT, POPULACE_STAKED, POPULACE_CLEARED,
          POPULACE_STIMULUS_RAISED, POPULACE_NOTICED, POPULACE_LEARNED}) {
        require(simulation->listen(kind, everyone));
    }
}

void Chronicle::read(const std::vector<populace_event>& events) {
    for (const populace_event& event : events) {
        const auto note = [&](Story& story) {
            if (story.count++ == 0) {
                story.first = event.time;
                story.who = event.person.value == 0 ? "" : ", for " + holder_name(simulation_, {event.person, {}});
            }
        };
        if (event.kind == POPULACE_STORY || event.kind == POPULACE_DIED) {
            note((event.kind == POPULACE_DIED ? deaths_ : stories_)[event.name]);
        } else if (event.kind == POPULACE_BORN) {
            note(births_[simulation_.name(POPULACE_ROLES, event.role)]);
        } else if (event.kind == POPULACE_STAKED || event.kind == POPULACE_CLEARED) {
            note((event.kind == POPULACE_STAKED ? stakings_ : clearings_)[event.name]);
        } else if (event.kind == POPULACE_BUILT) {
            if (const auto info = simulation_->get_place(event.place)) {
                note(buildings_[info->kind]);
            }
        } else if (event.kind == POPULACE_STIMULUS_RAISED) {
            ++stimuli_[event.name].raised;
        } else if (event.kind == POPULACE_NOTICED) {
            ++stimuli_[event.name].noticed;
        } else if (event.kind == POPULACE_LEARNED && event.partner.value != 0) {
            ++stimuli_[event.name].told;
        }
    }
}

Json Chronicle::goods() const {
    Json goods = Json::object();
    const std::vector<populace_account> after = accounts_of(simulation_);
    for (std::size_t i = 0; i < after.size(); ++i) {
        const auto change = [&](std::int64_t populace_account::*field) { return after[i].*field - before_[i].*field; };
        goods[simulation_.name(POPULACE_ITEMS, static_cast<std::int32_t>(i))] = {
            {"before", stock_of(before_[i])},
            {"made", change(&populace_account::made)},
            {"used", change(&populace_account::used)},
            {"lost", change(&populace_account::lost)},
            {"after", stock_of(after[i])},
            {"sold", change(&populace_account::sold)},
            {"paid", change(&populace_account::paid)},
            {"earned", change(&populace_account::earned)}};
    }
    return goods;
}

void Chronicle::add_counts(Json& result) const {
    for (const auto& [key, happenings] : {std::pair{"stories", &stories_},
                                          {"born", &births_},
                                          {"died", &deaths_},
                                          {"built", &buildings_},
                                          {"staked", &stakings_},
                                          {"cleared", &clearings_}}) {
        result[key] = Json::object();
        for (const auto& [name, story] : *happenings) {
            result[key][name] = story.count;
        }
    }
}

void Chronicle::print() const {
    const Json all = goods();
    std::size_t width = 8;
    for (const auto& [name, figures] : all.items()) {
        width = std::max(width, name.size());
    }
    if (!all.empty()) {
        fmt::print("\n{:<{}}", "Goods", width + 2);
        for (const auto& [column, figure] : all.front().items()) {
            fmt::print(" {:>9}", column);
        }
        fmt::print("\n");
    }
    for (const auto& [name, figures] : all.items()) {
        fmt::print("  {:<{}}", name, width);
        for (const Json& figure : figures) {
            fmt::print(" {:>9}", figure.get<std::int64_t>());
        }
        fmt::print("\n");
    }
    fmt::print("{}", stimuli_.empty() ? "" : "\nStimuli\n");
    for (const auto& [name, reach] : stimuli_) {
        // One that lasts, such as a corpse, is noticed without an event for its raising.
        const std::string raised = reach.raised > 0 ? fmt::format("raised {}, ", reach.raised) : "";
        fmt::print("  {}: {}noticed {}, passed on {}\n", name, raised, reach.noticed, reach.told);
    }
    for (const auto& [heading, happenings] : {std::pair{"\nStories\n", &stories_},
                                              {"\nNew places\n", &stakings_},
                                              {"\nBuilt\n", &buildings_},
                                              {"\nCleared\n", &clearings_},
                                              {"\nBirths\n", &births_},
                                              {"\nDeaths\n", &deaths_}}) {
        fmt::print("{}", happenings->empty() ? "" : heading);
        for (const auto& [name, story] : *happenings) {
            fmt::print("  {}: {} {}{}\n", name,
                       story.count == 1 ? "once, on" : fmt::format("{} times, first on", story.count),
                       moment_text(std::floor(story.first / 60) * 60), story.who);
        }
    }
}

} // namespace populace::tools
