// The C API's functions that read and change a person's social life: family, ties (opinions of other people), news of
// who did what, and memory of places. Only people who explore have such a memory, which includes a fog-of-war grid of
// the cells that they have seen. Every function gives POPULACE_NOT_FOUND in a world that does not use society.

#include "api/handle.hpp"
#include "features/households/queries.hpp"
#include "features/society/fog.hpp"
#include "features/society/memory.hpp"
#include "features/society/queries.hpp"
#include "features/society/ties.hpp"
#include "model/census.hpp"

using namespace populace;
using namespace populace::api;

namespace {

/// Returns the public id of someone who is remembered, even if they have since been removed, or 0 for nobody.
populace_person id_of(society::Known who) { return {who ? who.serial + std::uint64_t{1} : 0}; }

/// Checks the arguments, the person and that the world uses society, and then calls `body(world, id)`. If
/// `arguments_good` is false, the result is POPULACE_BAD_ARGUMENT.
populace_status about_life(populace_world* world, populace_person person, bool arguments_good, const auto& body) {
    return about_person(world, person, arguments_good, [&](world::World& in, PersonId id) -> populace_status {
        return in.content.society.used ? body(in, id) : POPULACE_NOT_FOUND;
    });
}

/// Notes that the game has changed both people, so that they are kept even if a save is loaded into a smaller
/// population. `other` may be none. Returns POPULACE_OK.
populace_status mark_both(world::World& in, PersonId id, PersonId other) {
    in.state.census.mark_changed(id);
    in.state.census.mark_changed(other);
    return POPULACE_OK;
}

/// As `about_life`, for two people who must differ. Calls `body(world, id, other_id)`.
populace_status about_pair(populace_world* world, populace_person person, populace_person other, bool arguments_good,
                           const auto& body) {
    return about_life(world, person, arguments_good && person.value != other.value,
                      [&](world::World& in, PersonId id) -> populace_status {
                          const PersonId second = inner(in, other);
                          return second ? body(in, id, second) : POPULACE_NOT_FOUND;
                      });
}

/// Fills `handle.relations` with the person's children, their ties to the living (best liked first) and their fresh
/// news.
void list_relations(populace_world& handle, PersonId id) {
    const world::World& in = *handle.world;
    const society::Society& society = in.state.society;
    populace_world::Relations& out = handle.relations = {};
    for (const PersonId other : society.lives.ids()) {
        if (society.lives[id].children > 0 && inner(in, outer(in, other)) && society::is_parent(in.state, id, other)) {
            out.children.push_back(outer(in, other));
        }
    }
    for (const society::Tie& tie : society.ties[id]) {
        if (const PersonId other = society::living(in.state, tie.who)) {
            const society::Tie* back = society::tie_to(in.state, other, id);
            out.ties.push_back(
                {id_of(tie.who), static_cast<double>(tie.met.count), tie.opinion, back != nullptr ? back->opinion : 0,
                 tie.circle == society::Life::no_circle ? -1 : tie.circle, society::are_kin(in.state, id, other)});
        }
    }
    std::ranges::stable_sort(out.ties, std::greater{}, &populace_tie::opinion);
    for (const society::News& news : society.news[id]) {
        if (society::is_fresh(in.content, in.state, news)) {
            out.news.push_back({in.content.stimuli[news.kind].name.c_str(), id_of(news.culprit), id_of(news.teller),
                                static_cast<double>(news.time.count)});
        }
    }
}

/// Returns the life of someone with that age in a world that keeps no lives, as it follows from their household.
populace_life life_from_household(populace_world& handle, PersonId id, int age) {
    using households::Bond;
    const world::World& in = *handle.world;
    const Table<PersonId, households::Member>& members = in.state.households.members;
    populace_world::Relations& relations = handle.relations = {};
    populace_life out{};
    households::each_tie(in.state, id, [&](PersonId other, Bond bond) {
        const float opinion = households::opinion_for(bond);
        relations.ties.push_back({outer(in, other), static_cast<double>(in.content.start.count), opinion, opinion, -1,
                                  households::is_kin(bond)});
        if (bond == Bond::child) {
            relations.children.push_back(outer(in, other));
        } else if (bond == Bond::parent) {
            const bool is_mother = members[other].female != 0;
            const std::string& name = handle.parent_names.at(is_mother ? 0 : 1) = title_of(in, other);
            (is_mother ? out.mother : out.father) = outer(in, other);
            (is_mother ? out.mother_name : out.father_name) = name.c_str();
        }
    });
    std::ranges::stable_sort(relations.ties, std::greater{}, &populace_tie::opinion);
    out.age = age;
    out.born = in.state.now().count - (out.age * static_cast<double>(in.content.climate.year()));
    out.spouse = outer(in, households::partner_of(in.state, id));
    out.children = array_of(relations.children);
    out.ties = array_of(relations.ties);
    out.news = array_of(relations.news);
    out.circle = -1;
    out.female = members[id].female != 0;
    out.householder = members[id].part <= households::Part::partner;
    return out;
}

/// Fills `cells` with one square that has all the sheets of the person's fog. Returns its corner and its side in cells.
std::pair<Point, std::size_t> unfold_fog(const world::World& in, PersonId id, std::vector<std::uint8_t>& cells) {
    using society::Fog;
    const society::Society& all = in.state.society;
    Bounds box = no_bounds;
    for (const Fog* sheet = &all.fogs[id]; sheet != nullptr; sheet = society::next_sheet(all, *sheet)) {
        box = joined(box, bounds_at(sheet->corner));
    }
    const auto count = [&in](float metres) {
        return static_cast<std::size_t>(std::lround(metres / in.content.society.cell));
    };
    const std::size_t side = count(std::max(box.x1 - box.x0, box.y1 - box.y0)) + Fog::side;
    cells.assign(side * side, 0);
    for (const Fog* sheet = &all.fogs[id]; sheet != nullptr; sheet = society::next_sheet(all, *sheet)) {
        const std::size_t first = (count(sheet->corner.y - box.y0) * side) + count(sheet->corner.x - box.x0);
        for (std::size_t i = 0; i < Fog::side * Fog::side; ++i) {
            cells[first + (i / Fog::side * side) + (i % Fog::side)] =
                (sheet->seen.at(i / Fog::side) & bit(i % Fog::side)) != 0 ? 1 : 0;
        }
    }
    return {{box.x0, box.y0, all.fogs[id].corner.z}, side};
}

} // namespace

populace_status populace_get_household(populace_world* world, populace_person person, populace_household* household) {
    return about_person(world, person, has_size(household), [&](const world::World& in, PersonId id) {
        const State& state = in.state;
        const std::uint32_t number = households::household_of(state, id);
        const auto add = [&](PersonId member) { world->housemates.push_back(outer(in, member)); };
        populace_household out{};
        out.number = -1;
        world->housemates.clear();
        if (number != households::none) {
            households::each_of(state, number, add);
            out.number = static_cast<std::int32_t>(number);
            out.carer = outer(in, state.households.rows[number].carer);
        }
        for (std::size_t row = 0; number == households::none && row < state.people.size(); ++row) {
            const PersonId other(row);
            const PlaceId home = state.people[other].home;
            if ((other == id || (home && home == state.people[id].home)) && is_alive(state, other) &&
                households::household_of(state, other) == households::none) {
                add(other);
            }
        }
        out.members = array_of(world->housemates);
        out.minder = outer(in, households::minder_of(state, id));
        out.host = outer(in, households::host_of(in.content, state, id));
        return deliver(household, out);
    });
}

populace_status populace_get_life(populace_world* world, populace_person person, populace_life* life) {
    return about_person(world, person, has_size(life), [&](const world::World& in, PersonId id) -> populace_status {
        if (!in.content.society.used) {
            const std::optional<int> age = households::age_of(in.state, id);
            return age ? deliver(life, life_from_household(*world, id, *age)) : POPULACE_NOT_FOUND;
        }
        const society::Life& own = in.state.society.lives[id];
        list_relations(*world, id);
        populace_life out{};
        out.generation = own.generation;
        out.born = static_cast<double>(own.born);
        out.age = (in.state.now().count - out.born) / static_cast<double>(in.content.climate.year());
        out.spouse = outer(in, society::living(in.state, own.spouse));
        out.mother = id_of(own.parents[0]);
        out.father = id_of(own.parents[1]);
        out.mother_name = or_null(own.parent_names[0]);
        out.father_name = or_null(own.parent_names[1]);
        out.children = array_of(world->relations.children);
        out.ties = array_of(world->relations.ties);
        out.news = array_of(world->relations.news);
        out.circle = own.circle == society::Life::no_circle ? -1 : own.circle;
        out.female = own.female != 0;
        out.householder = own.householder != 0;
        out.village = outer(in, own.village);
        out.surname = or_null(own.surname);
        return deliver(life, out);
    });
}

populace_status populace_set_opinion(populace_world* world, populace_person person, populace_person other,
                                     double opinion) {
    if (is_recording(world)) {
        return record("set_opinion", populace_set_opinion, world, person, other, opinion);
    }
    return about_pair(world, person, other, std::abs(opinion) <= 100, [&](world::World& in, PersonId id, PersonId of) {
        society::Tie* tie = society::meet(in.state, id, of);
        if (tie == nullptr) {
            return populace_status{POPULACE_REFUSED};
        }
        tie->opinion = static_cast<float>(opinion) + 0.0F;
        in.simulation().scheduler.wake_next_tick(id);
        return mark_both(in, id, of);
    });
}

populace_status populace_set_spouse(populace_world* world, populace_person person, populace_person spouse) {
    if (is_recording(world)) {
        return record("set_spouse", populace_set_spouse, world, person, spouse);
    }
    return about_life(world, person, person.value != spouse.value,
                      [&](world::World& in, PersonId id) -> populace_status {
                          const PersonId other = inner(in, spouse);
                          if (spouse.value != 0 && !other) {
                              return POPULACE_NOT_FOUND;
                          }
                          society::marry(in.state, id, other);
                          in.simulation().scheduler.wake_next_tick(id);
                          return mark_both(in, id, other);
                      });
}

populace_status populace_set_news(populace_world* world, populace_person person, const char* stimulus,
                                  populace_person culprit, bool known) {
    if (is_recording(world)) {
        return record("set_news", populace_set_news, world, person, stimulus, culprit, known);
    }
    return about_pair(world, person, culprit, stimulus != nullptr,
                      [&](world::World& in, PersonId id, PersonId of) -> populace_status {
                          const std::vector<senses::StimulusKind>& kinds = in.content.stimuli;
                          const auto kind = std::ranges::find(kinds, stimulus, &senses::StimulusKind::name);
                          if (kind == kinds.end() || kind->remembered == 0) {
                              return POPULACE_NOT_FOUND;
                          }
                          const auto row = static_cast<std::uint16_t>(kind - kinds.begin());
                          if (known) {
                              society::hear(in.content, in.state, in.events, id,
                                            {society::known_as(in.state, of), {}, row, in.state.now()});
                          }
                          society::settle_news(in.state, id, row, of, !known);
                          in.simulation().scheduler.wake_next_tick(id);
                          return mark_both(in, id, of);
                      });
}

populace_status populace_get_memory(populace_world* world, populace_person person, populace_memory* memory) {
    return about_life(world, person, has_size(memory), [&](const world::World& in, PersonId id) -> populace_status {
        if (!society::explores(in.content, in.state, id)) {
            return POPULACE_NOT_FOUND;
        }
        world->recollections.clear();
        for (const society::Recollection& each : in.state.society.recollections[id]) {
            if (const populace_place place = outer(in, each.place); place.value != 0) {
                world->recollections.push_back({place, static_cast<double>(each.seen.count),
                                                array_of(society::stock_of(in.content, in.state, each)),
                                                static_cast<float>(each.built) / 100, each.told != 0});
            }
        }
        const auto [corner, columns] = unfold_fog(in, id, world->fog);
        return deliver(memory, {0, static_cast<std::uint32_t>(columns), array_of(world->recollections),
                                array_of(world->fog), outer(corner), in.content.society.cell});
    });
}

populace_status populace_set_memory(populace_world* world, populace_person person, populace_place place, bool known) {
    if (is_recording(world)) {
        return record("set_memory", populace_set_memory, world, person, place, known);
    }
    return about_life(world, person, true, [&](world::World& in, PersonId id) -> populace_status {
        const PlaceId row = inner(in, place);
        if (!row || !society::explores(in.content, in.state, id)) {
            return POPULACE_NOT_FOUND;
        }
        society::forget_place(in.state, id, row);
        if (known) {
            society::learn_of(in.content, in.map, in.state, id, row);
        }
        in.state.census.mark_changed(id);
        return POPULACE_OK;
    });
}
