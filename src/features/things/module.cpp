// Defines the `Module` of the things feature, which covers items that are dropped, thrown and picked up. The loader,
// the world and the save code call its hooks. Those here add `lying.ITEM` to expressions, build the index of things,
// and forget a thrower who is removed; the rest are declared in module.hpp.

#include "features/things/module.hpp"

#include "features/things/index.hpp"
#include "model/names.hpp"

namespace populace::things {
namespace {

constexpr std::array<std::string_view, 1> verb_keys{"fetch"};

/// Returns the value of `lying.ITEM`: how many of the item are lying about or in the air, in the whole world.
double lying_about(const WorldFacts& facts, std::size_t item) {
    return static_cast<double>(facts.state->things.index.lying[item]);
}

void add_names(const Content& content, Vocabulary& vocabulary) {
    for (std::size_t i = 0; i < content.items.size(); ++i) {
        add_name(vocabulary, "lying." + content.items[i].name, Source::dropped_items,
                 {read_fact<lying_about>, Type::number, Aspect::other, i});
    }
}

void rebuild_indexes(const Content& content, State& state) { index_things(state.things, content.items.size()); }

void prepare_state(const Content& content, const Map& /*map*/, State& state) {
    state.things.rows.reserve(content.items.empty() ? 0 : 256);
    rebuild_indexes(content, state);
}

void person_removed(Simulation& sim, PersonId id) {
    // Only a thing that is still in the air remembers its thrower.
    for (Thing& thing : lately_dropped(sim.state.things, sim.state.clock.play)) {
        if (thing.thrower == id) {
            thing.thrower = {};
        }
    }
}

} // namespace

constexpr Module module{
    .add_names = add_names,
    .verb_keys = verb_keys,
    .read_stage = read_stage,
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .prepare_state = prepare_state,
    .rebuild_indexes = rebuild_indexes,
    .add_systems = add_systems,
    .person_added = nullptr,
    .person_removed = person_removed,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .audit = audit,
    .carry_over = carry_over,
};

} // namespace populace::things
