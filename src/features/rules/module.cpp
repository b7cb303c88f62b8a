// Registers the rules feature, which does deeds when a condition comes true. The hooks here size and reset the
// `RuleMemory` tables, which record how each rule stands for each person and at each site. A site is a rule of the
// world, or a rule for places at one of its places. module.hpp declares the hooks that other files define.

#include "features/rules/module.hpp"

#include "features/rules/conditions.hpp"
#include "features/rules/queries.hpp"

namespace populace::rules {
namespace {

constexpr std::array<std::string_view, 1> sections{"rules"};

std::uint64_t count_cells(const Content& content, const Map& map, std::size_t /*places*/) {
    std::uint64_t cells = std::uint64_t{content.population} * content.personal_rules;
    for (const Rule& rule : content.rules) {
        cells += map.places_of(rule.at).size();
    }
    return cells;
}

void size_people_tables(const Content& content, State& state, std::size_t people) {
    state.rules.people.resize(people, content.personal_rules);
}

/// Makes a memory for each site. The world's sites, and those at the first `known` places, keep the memory that they
/// have.
void size_place_tables(const Content& content, const Map& map, State& state, std::size_t known) {
    const std::vector<Site> sites = rule_sites(content, map);
    RuleMemory fresh;
    fresh.seen = state.rules.last_reading;
    Array<RuleMemory> memories(sites.size(), fresh);
    for (std::size_t row = 0, was = 0; row < sites.size() && was < state.rules.others.size(); ++row) {
        if (!sites[row].place || sites[row].place.index < known) {
            memories[row] = state.rules.others[was++];
        }
    }
    state.rules.others = std::move(memories);
}

void conditions_changed(State& state) { state.rules.stirred = 1; }

void start_world(const Content& /*content*/, const nav::Navigator& /*navigator*/, State& state) {
    sweep_all_rules(state.rules);
}

/// A place that is added may have the row of one that has gone, and must not take over what its rules remember.
void place_added(const Content& content, const Map& map, State& state, PlaceId place) {
    std::size_t first = 0;
    for (const Rule& rule : place.index >= map.written_places ? content.rules : std::span<const Rule>{}) {
        const std::span<const PlaceId> places = map.places_of(rule.at);
        if (const auto found = std::ranges::lower_bound(places, place); found != places.end() && *found == place) {
            RuleMemory& memory = state.rules.others[first + static_cast<std::size_t>(found - places.begin())] = {};
            memory.seen = state.rules.last_reading;
        }
        first += places.size() + (rule.owner == goods::Owner::world ? 1 : 0);
    }
    sweep_all_rules(state.rules);
}

void person_added(const Content& /*content*/, const nav::Navigator& /*navigator*/, State& state, PersonId id) {
    std::ranges::fill(state.rules.people[id], RuleMemory{});
}

/// Forgets what held before and during the person's death, but not when each rule last fired, which `once` relies on.
void person_revived(Simulation& sim, PersonId id) {
    for (RuleMemory& memory : sim.state.rules.people[id]) {
        memory.holds = 0;
        memory.owed = 0;
        memory.seen = sim.state.rules.last_reading;
    }
}

} // namespace

constexpr Module module{
    .sections = sections,
    .read_before_people = read_rules,
    .read_after_people = list_personal_rules,
    .count_cells = count_cells,
    .warn = warn,
    .size_people_tables = size_people_tables,
    .size_place_tables = size_place_tables,
    .start_world = start_world,
    .add_systems = add_systems,
    .conditions_changed = conditions_changed,
    .person_added = person_added,
    .person_revived = person_revived,
    .person_removed = nullptr,
    .place_added = place_added,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .audit = audit,
    .carry_over = carry_over,
};

} // namespace populace::rules
