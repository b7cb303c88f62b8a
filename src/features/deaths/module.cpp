// Registers the deaths feature. The hooks here read `[deaths]`, add the names that expressions read, and keep a row for
// each of the dead, through saves too.

#include "features/deaths/module.hpp"

#include "features/deaths/queries.hpp"
#include "features/households/queries.hpp"
#include "features/society/queries.hpp"
#include "load/reading.hpp"
#include "model/census.hpp"
#include "model/names.hpp"
#include "save/audit.hpp"
#include "save/carry_over.hpp"

namespace populace::deaths {
namespace {

/// Returns true if `other` has died lately, and the person knows. Where a body is news, that takes hearing of it or its
/// burial. Elsewhere the kin know as soon as anyone does.
bool is_mourned_by(const Content& content, const State& state, PersonId other, PersonId id) {
    const Remains* remains = other && other != id ? remains_of(state, other) : nullptr;
    if (remains == nullptr || state.now() - row_of(state.census.individuals, other)->died >= content.deaths.mourned) {
        return false;
    }
    const std::optional<std::size_t> kind = content.deaths.stimulus;
    if (!kind || content.stimuli[*kind].remembered == 0 || remains->status == Remains::Status::buried) {
        return remains->is_found != 0;
    }
    return std::ranges::any_of(state.society.news[id], [&](const society::News& news) {
        return news.kind == *kind && news.culprit.is(society::known_as(state, other));
    });
}

/// Reads `self.bereaved`: for how many of their household, spouse and kin the person is in mourning.
double bereaved(const WorldFacts& facts, Holder subject, std::size_t /*index*/) {
    const State& state = *facts.state;
    const PersonId id = subject.person;
    if (state.deaths.unburied.empty() && state.deaths.buried.empty()) {
        return 0;
    }
    int count = 0;
    const std::uint32_t household = households::household_of(state, id);
    for (PersonId other = household == households::none ? PersonId{} : state.households.first_members[household]; other;
         other = state.households.links[other].next_member) {
        count += is_mourned_by(*facts.content, state, other, id) ? 1 : 0;
    }
    for (const society::Tie& tie : state.society.ties[id]) {
        const PersonId other = society::present(state, tie.who);
        const bool is_counted =
            other && household != households::none && households::household_of(state, other) == household;
        if (other && !is_counted &&
            (state.society.lives[id].spouse.is(tie.who) || society::are_kin(state, id, other))) {
            count += is_mourned_by(*facts.content, state, other, id) ? 1 : 0;
        }
    }
    return count;
}

double count_unburied(const WorldFacts& facts, std::size_t /*index*/) {
    return static_cast<double>(std::ranges::count(facts.state->deaths.unburied, 1, &Remains::is_found));
}

void add_names(const Content& /*content*/, Vocabulary& vocabulary) {
    add_name(vocabulary, person_scopes, "bereaved", {read_fact_of<bereaved>});
    add_name(vocabulary, "world.unburied", Source::world_vars, {read_fact<count_unburied>});
}

void finish_reading(load::Reading& reading) {
    Content& out = reading.out;
    Settings& settings = out.deaths;
    toml::Fields keys(reading.root["deaths"]);
    settings.buried_after = keys["buried_after"].seconds(settings.buried_after, minute);
    settings.mourned = keys["mourned"].seconds(settings.mourned);
    settings.successors = keys["successors"].flag(false);
    keys.finish();
    if (const auto found = std::ranges::find(out.stimuli, senses::Raiser::corpse, &senses::StimulusKind::raiser);
        found != out.stimuli.end()) {
        settings.stimulus = static_cast<std::size_t>(found - out.stimuli.begin());
        out.emits = out.emits || out.has_deaths;
    }
    settings.used = settings.used || reading.root["deaths"] || settings.stimulus;
}

/// Where no stimulus tells of a body, it counts as found at once.
Remains fresh_remains(const Content& content, PersonId id) {
    return {id, Remains::Status::lying, static_cast<std::uint8_t>(content.deaths.stimulus ? 0 : 1)};
}

void rebuild_indexes(const Content& content, State& state) {
    state.deaths.unburied.reserve(content.deaths.used ? 64 : 0);
    state.deaths.buried.reserve(content.deaths.used ? 256 : 0);
}

void person_died(Simulation& sim, PersonId id) {
    if (sim.content.deaths.used) {
        sim.state.vars.changed |= insert_row(sim.state.deaths.unburied, fresh_remains(sim.content, id)).is_found;
    }
}

void forget(Simulation& sim, PersonId id) {
    for (Array<Remains>* rows : {&sim.state.deaths.unburied, &sim.state.deaths.buried}) {
        if (const Remains* own = row_of(*rows, id)) {
            erase_row(*rows, *own);
            sim.state.vars.changed = 1;
        }
    }
    for (Remains& each : sim.state.deaths.unburied) {
        each.bearer = each.bearer == id ? PersonId{} : each.bearer;
    }
}

void audit(const save::Manifest& /*manifest*/, const State& state) {
    for (const Array<Remains>* rows : {&state.deaths.unburied, &state.deaths.buried}) {
        insist(save::is_by_person(*rows, true), "order of rows");
        for (const Remains& each : *rows) {
            insist(!is_alive(state, each.person) && row_of(state.census.individuals, each.person) != nullptr &&
                       (each.status == Remains::Status::buried) == (rows == &state.deaths.buried),
                   "deaths");
        }
    }
}

/// Those who died before the world used the feature lie where they fell.
void finish_carry(save::CarryOver& carry, Simulation& /*sim*/) {
    const State& state = carry.state;
    for (const Individual& own :
         carry.content.deaths.used ? std::span(carry.old.census.individuals) : std::span<Individual>{}) {
        const PersonId id = carry.match.person(own.person);
        if (!id || is_alive(state, id) || is_away(state, id) || state.people[id].flags.has(PersonFlag::gone)) {
            continue;
        }
        const Remains* saved = remains_of(carry.old, own.person);
        Remains remains = saved != nullptr ? *saved : fresh_remains(carry.content, id);
        remains.person = id;
        remains.bearer = carry.match.person(remains.bearer);
        Deaths& deaths = carry.state.deaths;
        insert_row(remains.status == Remains::Status::buried ? deaths.buried : deaths.unburied, remains);
    }
}

} // namespace

constexpr Module module{
    .add_names = add_names,
    .finish_reading = finish_reading,
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .rebuild_indexes = rebuild_indexes,
    .add_systems = add_systems,
    .person_added = nullptr,
    .person_died = person_died,
    .person_revived = forget,
    .person_removed = forget,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .audit = audit,
    .carry_over = nullptr,
    .finish_carry = finish_carry,
};

} // namespace populace::deaths
