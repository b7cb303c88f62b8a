// Defines the `Module` of society (lives, ties, news and memories of places): the table of hooks through which the
// loader, the simulation and saves call this feature. The small hooks are here. They size the tables, set up each
// person's life, keep the count of who lives in each home, and warn of roles that cannot work. module.hpp declares the
// others. In a world that does not use the feature, its tables of people stay empty.

#include "features/society/module.hpp"

#include "check/review.hpp"
#include "features/society/endowment.hpp"
#include "features/society/homes.hpp"
#include "features/society/memory.hpp"
#include "features/society/queries.hpp"
#include "features/society/ties.hpp"

namespace populace::society {
namespace {

constexpr std::array<std::string_view, 1> sections{"skills"};

std::uint64_t count_cells(const Content& content, const Map& /*map*/, std::size_t /*places*/) {
    const SocietySettings& society = content.society;
    const std::uint64_t each = society.people + (society.kinds.size() * society.places * (content.items.size() + 1));
    return society.used ? content.population * each : 0;
}

void size_people_tables(const Content& content, State& state, std::size_t everyone) {
    Society& society = state.society;
    const std::size_t people = content.society.used ? everyone : 0;
    const SocietySettings& settings = content.society;
    const std::size_t memories = settings.kinds.size() * settings.places;
    society.lives.resize(people);
    society.ties.resize(people, people > 0 ? settings.people : 0);
    society.news.resize(people, people > 0 ? settings.news : 0);
    society.recollections.resize(people, memories);
    society.stocks.resize(people, memories * content.items.size());
    society.fogs.resize(settings.has_explorers ? people : 0);
    society.quarries.resize(people);
    society.plans.resize(people);
}

void size_place_tables(const Content& content, const Map& map, State& state, std::size_t /*known*/) {
    state.society.households.resize(content.society.used ? map.places.size() : 0);
    state.society.standing.resize(map.has_footprints() ? map.places.size() : 0);
}

void prepare_state(const Content& content, const Map& /*map*/, State& state) {
    // People are named, born and buried in the middle of a step, which must not allocate, so room is reserved here.
    const std::size_t people = content.society.used ? state.people.capacity() : 0;
    state.census.individuals.reserve(people);
    state.census.vacant.reserve(people);
    state.person_serials.numbers.reserve(people);
    state.person_serials.rows.reserve(people);
    state.society.life_events.reserve(people);
    reserve_for_play(state.society.far_fogs, content.society.has_explorers ? 8 * people : 0);
}

void start_world(const Content& content, const nav::Navigator& navigator, State& state) {
    for (const PersonId id : state.society.lives.ids()) {
        endow(content, navigator, state, id);
    }
}

void rebuild_indexes(const Content& /*content*/, State& state) { count_households(state); }

void person_added(const Content& content, const nav::Navigator& navigator, State& state, PersonId id) {
    if (content.society.used) {
        endow(content, navigator, state, id);
        count_in_household(state, id, 1);
    }
}

void person_reset(Simulation& sim, PersonId id) {
    if (!sim.state.society.plans.empty()) {
        sim.state.society.plans[id] = {};
    }
}

void home_changed(State& state, PersonId id, PlaceId before) {
    if (state.society.lives.empty()) {
        return;
    }
    // The old home is put back for a moment, to count the person out of that household. They join the other household
    // as a resident who is not a householder.
    const PlaceId home = std::exchange(state.people[id].home, before);
    count_in_household(state, id, -1);
    state.people[id].home = home;
    state.society.lives[id].householder = 0;
    count_in_household(state, id, 1);
}

void life_ending(Simulation& sim, PersonId id) { count_in_household(sim.state, id, -1); }

void person_died(Simulation& sim, PersonId id) {
    if (!sim.content.society.used) {
        return;
    }
    const Person& person = sim.state.people[id];
    if (sim.state.society.lives[id].householder != 0) {
        pass_on_home(sim, id, person.home);
    }
    hand_down_grudges(sim.content, sim.state, id);
}

/// The row may be used again for a place elsewhere, which nobody must seem to know. The people of a village that goes
/// join the nearest other one, if there is any.
void place_removed(Simulation& sim, PlaceId place) {
    const Map& map = sim.map;
    Society& society = sim.state.society;
    const KindId kind = map.places[place].kind;
    if (place.index >= map.written_places) {
        for (const PersonId id : society.fogs.ids()) {
            forget_place(sim.state, id, place);
        }
    }
    if (kind != map.villages.kind) {
        return;
    }
    PlaceId nearest;
    const auto away = [&](PlaceId other) { return norm(map.places[other].position - map.places[place].position); };
    for (const PlaceId other : map.kinds[kind].places) {
        if (other != place && !map.admissions[other].gone && (!nearest || away(other) < away(nearest))) {
            nearest = other;
        }
    }
    for (Life& life : society.lives) {
        life.village = life.village == place ? nearest : life.village;
    }
    count_households(sim.state);
}

void person_revived(Simulation& sim, PersonId id) { count_in_household(sim.state, id, 1); }

/// Warns of an archetype whose ages or `priorities` cannot work.
void check_character(const Content& content, const Archetype& archetype, Report& report) {
    const Character& own = archetype.character;
    const auto warn = [&](const std::string& text) {
        report.warn(archetype.where, cat(in_quotes(archetype.name), text));
    };
    if (own.span[1] > 0 && std::max(own.age[0], own.grows_up) >= own.span[1]) {
        warn(R"( die of old age before they start or grow up; make "span" longer than "age" and "grows_up")");
    }
    if (own.becomes && &content.archetypes[own.becomes] == &archetype) {
        warn(R"( grow up into themselves; name another entry in "becomes")");
    }
    for (const std::vector<ActivityId>& tier : own.priorities) {
        const auto is_theirs = [&](const Option& option) {
            return std::ranges::count(tier, content.activities[option.activity].base) > 0;
        };
        if (std::ranges::none_of(archetype.options, is_theirs)) {
            warn(cat(" have ", in_quotes(content.activities[tier.front()].name),
                     " among their priorities but not their activities; add it"));
        }
    }
}

void warn(const check::Review& review) {
    for (const Archetype& archetype : review.content.archetypes) {
        check_character(review.content, archetype, review.report);
    }
}

} // namespace

constexpr Module module{
    .sections = sections,
    .declare = name_society,
    .add_names = add_names,
    .read_place_keys = read_place_keys,
    .read_before_activities = read_grades,
    .read_activity_keys = read_activity_keys,
    .read_stage = read_stage,
    .read_role_keys = read_role_keys,
    .finish_reading = finish_society,
    .count_cells = count_cells,
    .warn = warn,
    .size_people_tables = size_people_tables,
    .size_place_tables = size_place_tables,
    .prepare_state = prepare_state,
    .start_world = start_world,
    .rebuild_indexes = rebuild_indexes,
    .add_systems = add_systems,
    .person_added = person_added,
    .person_reset = person_reset,
    .home_changed = home_changed,
    .life_ending = life_ending,
    .person_died = person_died,
    .person_revived = person_revived,
    .person_removed = nullptr,
    .place_removed = place_removed,
    .map_changed = nullptr,
    .audit = audit,
    .audit_with_content = audit_with_content,
    .carry_over = carry_over,
    .can_carry_frame = can_carry_frame,
};

} // namespace populace::society
