// Registers the factions feature. The hooks here read `[factions]`, add the names that expressions read, and carry
// reputations through saves.

#include "features/factions/module.hpp"

#include "features/factions/queries.hpp"
#include "load/reading.hpp"
#include "model/names.hpp"
#include "save/audit.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

namespace populace::factions {
namespace {

constexpr std::array<std::string_view, 1> sections{"factions"};

void declare(load::Reading& reading) {
    for (const toml::Field& entry : reading.root["factions"].entries(limits::factions)) {
        reading.out.factions.emplace_back().name = entry.key();
    }
}

/// Reads `standing.FACTION`.
double standing_with(const WorldFacts& facts, Holder subject, std::size_t faction) {
    return standing_of(*facts.content, *facts.state, faction, subject.person);
}

/// Reads `partner.standing`, which is with the person's faction, and `place.standing`, which is the person's with the
/// place's faction.
double standing_between(const WorldFacts& facts, Holder subject, std::size_t /*index*/) {
    const Holder judge = subject.place ? subject : Holder{facts.self};
    const PersonId judged = subject.place ? facts.self : subject.person;
    const std::optional<std::size_t> faction = faction_of(*facts.content, *facts.map, *facts.state, judge);
    return faction && judged ? standing_in_view_of(*facts.content, *facts.map, *facts.state, *faction, judge, judged)
                             : 0;
}

double own_faction(const WorldFacts& facts, Holder subject, std::size_t /*index*/) {
    const std::optional<std::size_t> faction = faction_of(*facts.content, *facts.map, *facts.state, subject);
    // Someone without a faction gets a negative number of their own, which equals nobody else's.
    return faction ? static_cast<double>(*faction) : -1.0 - subject.person.index;
}

void add_names(const Content& content, Vocabulary& vocabulary) {
    if (content.factions.empty()) {
        return;
    }
    for (std::size_t i = 0; i < content.factions.size(); ++i) {
        const std::string name = "standing." + content.factions[i].name;
        const Meaning meaning{read_fact_of<standing_with>, Type::number, Aspect::other, i};
        add_name(vocabulary, name, Source::self, meaning);
        add_name(vocabulary, person_scopes, name, meaning);
    }
    add_name(vocabulary, "partner.standing", Source::partner, {read_fact_of<standing_between>});
    add_name(vocabulary, "place.standing", Source::place, {read_fact_of<standing_between>});
    add_name(vocabulary, person_scopes, "faction",
             {read_fact_of<own_faction>, Type::word, Aspect::other, 0, words_of(names_of(content.factions))});
}

void read_members(load::Reading& reading, const toml::Field& field, std::size_t faction) {
    const std::optional<std::vector<ArchetypeId>> members = reading.audience(field);
    for (const ArchetypeId id : reading.out.archetypes.ids()) {
        Archetype& archetype = reading.out.archetypes[id];
        if (!field || !members || !std::ranges::binary_search(*members, id)) {
            continue;
        }
        if (archetype.faction) {
            field.fail(cat(in_quotes(archetype.name), " is in the faction ",
                           in_quotes(reading.out.factions[*archetype.faction].name), " already; list them in one"));
        }
        archetype.faction = faction;
    }
}

/// Reads `each` and `reach`, which make the faction one for each place of a kind.
void read_villages(load::Reading& reading, toml::Fields& keys, Faction& faction) {
    Villages& villages = reading.map.villages;
    const std::optional<std::size_t> kind = keys["each"].choice(reading.kinds, "entry in [kinds] called");
    if (kind && villages.kind) {
        keys["each"].fail_at_key(R"(only one faction can have "each"; remove it from the others)");
    } else if (kind) {
        villages.kind = KindId(*kind);
        villages.reach = static_cast<float>(keys["reach"].number(villages.reach, {1, 10'000}));
        faction.is_villages = reading.out.society.used = true;
    } else if (keys["reach"] && !keys["each"]) {
        keys["reach"].fail_at_key(R"("reach" is that of a village; add each = "KIND")");
    }
}

void read_after_people(load::Reading& reading) {
    std::vector<Faction>& factions = reading.out.factions;
    const std::vector<std::string> names = names_of(factions);
    std::optional<std::size_t> of_the_rest;
    for (std::size_t row = 0; const toml::Field& entry : reading.root["factions"].entries(limits::factions)) {
        toml::Fields keys(entry);
        Faction& faction = factions[row];
        const toml::Field members = keys["members"];
        if (members && !reading.audience(members) && std::exchange(of_the_rest, row)) {
            members.fail(
                R"(only one faction can have "everyone", which means all who are in no other; list the members)");
        }
        read_members(reading, members, row++);
        for (const toml::Field& item : keys["at"].list(limits::content)) {
            faction.at.push_back(reading.site(item));
        }
        read_villages(reading, keys, faction);
        faction.toward.resize(factions.size());
        for (const toml::Field& other : keys["toward"].entries(limits::factions)) {
            if (const std::optional<std::size_t> position = other.key_choice(names, "faction")) {
                faction.toward[*position] = other.number(0, {-100, 100});
            }
        }
        faction.fades = keys["fades"].number(faction.fades, {0, 10'000});
        faction.prices = keys["prices"].number(faction.prices, {0, 3});
        faction.refuses = keys["refuses"].number(faction.refuses, {-101, -1});
        keys.finish();
    }
    for (Archetype& archetype : reading.out.archetypes) {
        archetype.faction = archetype.faction ? archetype.faction : of_the_rest;
    }
}

void rebuild_indexes(const Content& content, State& state) {
    state.reputations.reserve(content.factions.empty() ? 0 : 256);
    state.relations.reserve(content.factions.empty() ? 0 : 256);
}

void person_removed(Simulation& sim, PersonId id) {
    std::erase_if(sim.state.reputations, [id](const Reputation& each) { return each.person == id; });
}

void place_removed(Simulation& sim, PlaceId place) {
    std::erase_if(sim.state.relations,
                  [place](const Relation& each) { return std::ranges::count(each.villages, place) > 0; });
}

void audit(const save::Manifest& manifest, const State& state) {
    insist(save::is_by_person(state.reputations, false), "order of rows");
    for (const Reputation& each : state.reputations) {
        insist(each.faction < manifest.factions.size() && each.since <= state.now(), "reputations");
    }
    insist(std::ranges::is_sorted(state.relations, {}, &Relation::villages), "order of rows");
    for (const Relation& each : state.relations) {
        insist(each.villages[0] < each.villages[1] && each.villages[1] && each.since <= state.now(), "reputations");
    }
}

void carry_over(save::CarryOver& carry) {
    for (Reputation each : carry.old.reputations) {
        const std::optional<std::size_t> faction = carry.match.factions[each.faction];
        each.person = carry.match.person(each.person);
        if (faction && each.person) {
            each.faction = static_cast<std::uint16_t>(*faction);
            insert_row(carry.state.reputations, each);
        }
    }
    for (Relation each : carry.old.relations) {
        each.villages = {carry.match.place(each.villages[0]), carry.match.place(each.villages[1])};
        std::ranges::sort(each.villages);
        if (each.villages[1]) {
            carry.state.relations.push_back(each);
        }
    }
    std::ranges::sort(carry.state.relations, {}, &Relation::villages);
}

} // namespace

constexpr Module module{
    .sections = sections,
    .declare = declare,
    .add_names = add_names,
    .read_after_people = read_after_people,
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .rebuild_indexes = rebuild_indexes,
    .person_added = nullptr,
    .person_removed = person_removed,
    .place_removed = place_removed,
    .map_changed = nullptr,
    .audit = audit,
    .carry_over = carry_over,
};

} // namespace populace::factions
