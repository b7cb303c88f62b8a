// Registers the goods feature, which keeps the items and variables of people, places and the world. The hooks here size
// those tables, give each holder (a person or a place) its starting goods, and write off the goods of one that is
// removed. module.hpp declares the hooks that other files define.

#include "features/goods/module.hpp"

#include "features/goods/changes.hpp"
#include "features/goods/queries.hpp"
#include "generate/tables.hpp"

namespace populace::goods {
namespace {

constexpr std::array<std::string_view, 2> sections{"items", "vars"};

void each_look(Content& content, const LookVisitor& visit) {
    for (Item& item : content.items) {
        visit(item.in_hand ? item.name : "", item.look);
    }
}

std::size_t var_columns(const Content& content, Owner owner) {
    return content.var_columns[static_cast<std::size_t>(owner)];
}

std::uint64_t count_cells(const Content& content, const Map& /*map*/, std::size_t places) {
    const std::uint64_t items = content.items.size();
    return (content.population * (items + var_columns(content, Owner::person))) +
           (places * (items + var_columns(content, Owner::place)));
}

void size_people_tables(const Content& content, State& state, std::size_t people) {
    state.goods.held.people.resize(people, content.items.size());
    state.vars.own.people.resize(people, var_columns(content, Owner::person));
}

void size_place_tables(const Content& content, const Map& map, State& state, std::size_t /*known*/) {
    state.goods.held.places.resize(map.places.size(), content.items.size());
    state.vars.own.places.resize(map.places.size(), var_columns(content, Owner::place));
}

void prepare_state(const Content& content, const Map& /*map*/, State& state) {
    state.environment.vars.resize(var_columns(content, Owner::world));
    state.vars.world.resize(var_columns(content, Owner::world));
    state.goods.accounts.resize(content.items.size());
    state.goods.hauls.reserve(content.items.empty() ? 0 : generate::room_for_a_few(content, state));
}

/// Gives a person or a place its starting items and variables. It must hold nothing yet. With no holder, this sets the
/// world's variables.
void stock_up(const Content& content, const Map& map, State& state, Holder holder) {
    const Owner owner = holder.place ? Owner::place : Owner::world;
    for (const Var& var : content.vars) {
        if (var.owner == (holder.person ? Owner::person : owner)) {
            (holder ? state.vars.own[holder] : std::span(state.vars.world))[var.column] = var.start;
        }
    }
    if (!holder || (holder.place && map.admissions[holder.place].gone)) {
        return;
    }
    const Belongings& belongings = belongings_of(content, map, state, holder);
    for (const auto& [item, count] : belongings.items) {
        state.goods.accounts[item].start += count - std::exchange(state.goods.held[holder][item], count);
    }
    for (const auto& [var, value] : belongings.vars) {
        state.vars.own[holder][content.vars[var].column] = value;
    }
}

void start_world(const Content& content, const nav::Navigator& navigator, State& state) {
    if (content.items.empty() && content.vars.empty()) {
        return;
    }
    const Map& map = navigator.map();
    stock_up(content, map, state, {});
    for (const PersonId id : state.people.ids()) {
        stock_up(content, map, state, {id});
    }
    for (const PlaceId id : map.places.ids()) {
        stock_up(content, map, state, {{}, id});
    }
}

void person_added(const Content& content, const nav::Navigator& navigator, State& state, PersonId id) {
    stock_up(content, navigator.map(), state, {id});
}

void person_removed(Simulation& sim, PersonId id) { lose_everything(sim, {id}); }

void place_added(const Content& content, const Map& map, State& state, PlaceId place) {
    stock_up(content, map, state, {{}, place});
}

void place_removed(Simulation& sim, PlaceId place) { lose_everything(sim, {{}, place}); }

} // namespace

constexpr Module module{
    .sections = sections,
    .declare = name_goods,
    .add_names = add_names,
    .read_place_keys = read_place_keys,
    .read_before_activities = read_items,
    .read_role_keys = read_role_keys,
    .each_look = each_look,
    .count_cells = count_cells,
    .size_people_tables = size_people_tables,
    .size_place_tables = size_place_tables,
    .prepare_state = prepare_state,
    .start_world = start_world,
    .person_added = person_added,
    .person_removed = person_removed,
    .place_added = place_added,
    .place_removed = place_removed,
    .map_changed = nullptr,
    .audit = audit,
    .carry_over = carry_over,
};

} // namespace populace::goods
