// Defines the `Module` of ageing: the table of hooks through which the loader and the simulation call this feature. It
// reads the keys of each `[goals.NAME]`, and queues a burial when someone dies. Ageing keeps its state in the tables of
// the society feature, so the hooks for tables and saves are null.

#include "features/ageing/module.hpp"

#include "features/deeds/read.hpp"
#include "features/society/queries.hpp"
#include "features/society/social_deeds.hpp"

namespace populace::ageing {
namespace {

constexpr std::array<std::string_view, 1> sections{"goals"};

void read_goal(load::Reading& reading, const toml::Field& entry, society::Ambition& goal) {
    toml::Fields keys(entry);
    goal.wanted = reading.condition(keys["wanted"]);
    goal.reached = reading.condition(keys["reached"]);
    for (const toml::Field& item : keys["has"].entries(limits::deed_entries)) {
        if (const auto row = item.key_choice(reading.items, "item")) {
            goal.has.emplace_back(*row, static_cast<goods::Count>(item.whole(1, {1, limits::amount})));
        }
    }
    if (entry.is(toml::Value::Type::table) && !keys["reached"] && !keys["has"]) {
        entry.fail_at_key(R"(a goal needs an end; add reached = "CONDITION" or has = { ITEM = 1 })");
    }
    goal.chance = keys["chance"].number(1, {0, 1});
    goal.worth = keys["worth"].number(goal.worth, {0, 1e6});
    goal.lifelong = keys["lifelong"].flag(false);
    goal.deeds = deeds::read_deeds(reading, keys, goods::Owner::person, load::person_sources);
    keys.finish();
}

/// Fills in the goals, which the society feature has already named, in the same order.
void read_goals(load::Reading& reading) {
    const std::vector<toml::Field> entries = reading.root["goals"].entries(limits::goals);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        read_goal(reading, entries[i], reading.out.society.goals[i]);
    }
}

/// Queues the burial of someone whose role has a life `span`. A burial frees the person's row, without which a world
/// with births would fill up with its dead.
void person_died(Simulation& sim, PersonId id) {
    const society::Character& character = sim.content.archetypes[sim.state.people[id].archetype].character;
    if (character.span[1] > 0) {
        society::add_life_event(sim.state, {society::LifeEvent::Kind::burial, sim.state.now() + character.remains,
                                            society::known_as(sim.state, id)});
    }
}

} // namespace

constexpr Module module{
    .sections = sections,
    .read_before_activities = read_goals,
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .add_systems = add_systems,
    .person_added = nullptr,
    .person_died = person_died,
    .person_removed = nullptr,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .audit = nullptr,
    .carry_over = nullptr,
};

} // namespace populace::ageing
