// The C API's functions that change people: adding, changing, removing, killing, reviving and teleporting them, setting
// a need, and summoning an extra (an ambient NPC). It also stores user data, the game's own number for a person, a
// place, a slot or the world. Each change takes effect at once. `mark_changed` notes that the game has changed a
// person, who is then kept even if a save is loaded into a smaller population.

#include "api/handle.hpp"
#include "features/extras/spawner.hpp"
#include "features/host/commands.hpp"
#include "model/census.hpp"

using namespace populace;
using namespace populace::api;

namespace {

/// Checks and converts the caller's definition of a person, or throws a Problem. `archetype` is used if the definition
/// names no entry of `[people]`.
generate::Newcomer newcomer_of(const world::World& world, const populace_person_def* given, ArchetypeId archetype) {
    if (!has_size(given)) {
        throw Problem{POPULACE_BAD_ARGUMENT, lacks_size};
    }
    const populace_person_def def = receive(given);
    check_name("name", def.name);
    if (def.entry == nullptr && !archetype) {
        throw Problem{POPULACE_BAD_ARGUMENT, "someone new needs an entry; give a key of [people]"};
    }
    // Gives the place, or an empty id if `none` asks for no such place, or nothing if the caller left the matter open.
    const auto address = [&world](const char* field, populace_place place, bool none) {
        if (place.value != 0 && none) {
            throw Problem{POPULACE_BAD_ARGUMENT,
                          cat("they are given a ", field, " and also none; give one of the two")};
        }
        if (place.value != 0 && !inner(world, place)) {
            throw Problem{POPULACE_NOT_FOUND, cat("their ", field, ", place ", place.value, ", is not in this world")};
        }
        return place.value != 0 || none ? std::optional(inner(world, place)) : std::nullopt;
    };
    return {def.entry != nullptr ? ArchetypeId(require_row("entry of people", def.entry, world.content.archetypes))
                                 : archetype,
            address("home", def.home, def.homeless), address("workplace", def.work, def.jobless)};
}

/// Gives the person a name of their own. A null `name` changes nothing.
void rename(world::World& world, PersonId id, const char* name) {
    if (name != nullptr) {
        ensure_individual(world.content, world.state, id).name = name;
    }
}

/// Checks a holder (a person, a place or the world) and a slot, and calls `use(holder, index)`. The index is 0 for the
/// holder itself, which the API gives as slot -1, and otherwise the slot plus one.
populace_status about_user_data(const populace_world* world, populace_holder holder, std::int32_t slot,
                                const auto& use) {
    if (world == nullptr || slot < -1) {
        return POPULACE_BAD_ARGUMENT;
    }
    const std::optional<Holder> own = inner(*world->world, holder);
    if (!own || (slot >= 0 && (!own->place || slot >= std::ssize(world->world->map.fitting_of(own->place).slots)))) {
        return POPULACE_NOT_FOUND;
    }
    return guarded(*world, [&] {
        use(*own, static_cast<std::uint32_t>(slot + 1));
        return POPULACE_OK;
    });
}

} // namespace

const char* populace_get_problem(const populace_world* world) { return world != nullptr ? world->problem.c_str() : ""; }

populace_status populace_add_person(populace_world* world, const populace_person_def* def, populace_person* person) {
    if (is_recording(world)) {
        return record("add_person", populace_add_person, world, def, person);
    }
    if (person != nullptr) {
        *person = {};
    }
    return explained(world, [&](world::World& in) {
        const generate::Newcomer newcomer = newcomer_of(in, def, {});
        if (in.state.people.size() >= limits::people && in.state.census.vacant.empty()) {
            throw Problem{POPULACE_REFUSED, cat("a world has at most ", limits::people, " people; remove some")};
        }
        const PersonId id = in.simulation().population.add_person(newcomer);
        rename(in, id, receive(def).name);
        if (person != nullptr) {
            *person = outer(in, id);
        }
    });
}

populace_status populace_change_person(populace_world* world, populace_person person, const populace_person_def* def) {
    if (is_recording(world)) {
        return record("change_person", populace_change_person, world, person, def);
    }
    return explained(world, [&](world::World& in) {
        const PersonId id = require_person(in, person);
        in.simulation().population.change_person(id, newcomer_of(in, def, in.state.people[id].archetype));
        rename(in, id, receive(def).name);
        in.state.census.mark_changed(id);
    });
}

populace_status populace_call_extra(populace_world* world, const char* kind, populace_point point,
                                    populace_person* person) {
    if (is_recording(world)) {
        return record("call_extra", populace_call_extra, world, kind, point, person);
    }
    return explained(world, [&](world::World& in) {
        if (kind == nullptr || person == nullptr || !inner(point)) {
            throw Problem{POPULACE_BAD_ARGUMENT, "the kind or the result is null, or the point is out of range"};
        }
        const std::size_t row = require_row("entry in [extras] called", kind, in.content.spawning.kinds);
        Simulation& sim = in.simulation();
        *person =
            outer(in, sim.body_lod ? extras::call_extra(sim, row, in.navigator.surface().snap(*inner(point), outdoors))
                                   : PersonId{});
        if (person->value == 0) {
            throw Problem{POPULACE_REFUSED,
                          "their cap is reached, there is no observer, or no lane nearby is out of view"};
        }
    });
}

populace_status populace_remove_person(populace_world* world, populace_person person) {
    if (is_recording(world)) {
        return record("remove_person", populace_remove_person, world, person);
    }
    return about_person(world, person, true, [](world::World& in, PersonId id) {
        in.simulation().population.remove_person(id);
        return POPULACE_OK;
    });
}

populace_status populace_kill(populace_world* world, populace_person person, const char* cause) {
    if (is_recording(world)) {
        return record("kill", populace_kill, world, person, cause);
    }
    const std::string_view name = cause != nullptr && *cause != 0 ? cause : "killed";
    return about_person(world, person, name.size() <= limits::name_bytes, [name](world::World& in, PersonId id) {
        Census& census = in.state.census;
        if (!is_alive(in.state, id) ||
            (census.causes.size() >= limits::causes && std::ranges::count(census.causes, name, &Text::text) == 0)) {
            return POPULACE_REFUSED;
        }
        if (in.content.deaths.stimulus) {
            in.begin_tracking();
        }
        in.simulation().population.kill(id, cause_named(census, name));
        in.state.census.mark_changed(id);
        return POPULACE_OK;
    });
}

populace_status populace_revive(populace_world* world, populace_person person) {
    if (is_recording(world)) {
        return record("revive", populace_revive, world, person);
    }
    return about_person(world, person, true, [](world::World& in, PersonId id) {
        if (is_alive(in.state, id) || is_away(in.state, id)) {
            return POPULACE_REFUSED;
        }
        in.simulation().population.revive(id);
        in.state.census.mark_changed(id);
        return POPULACE_OK;
    });
}

populace_status populace_set_need(populace_world* world, populace_person person, int32_t need, double level) {
    if (is_recording(world)) {
        return record("set_need", populace_set_need, world, person, need, level);
    }
    return about_person(world, person, std::abs(level) <= 1, [&](world::World& in, PersonId id) {
        if (need < 0 || need >= std::ssize(in.content.needs)) {
            return POPULACE_NOT_FOUND;
        }
        host::set_need(in.simulation(), id, static_cast<std::size_t>(need), level);
        in.state.census.mark_changed(id);
        return POPULACE_OK;
    });
}

populace_status populace_teleport(populace_world* world, populace_person person, populace_point position,
                                  const char* area) {
    if (is_recording(world)) {
        return record("teleport", populace_teleport, world, person, position, area);
    }
    return about_person(world, person, inner(position).has_value(), [&](world::World& in, PersonId id) {
        const AreaId within = area_named(in, area);
        if (!within) {
            return POPULACE_NOT_FOUND;
        }
        host::teleport(in.simulation(), id, in.navigator.surface().snap(*inner(position), within));
        in.state.census.mark_changed(id);
        return POPULACE_OK;
    });
}

populace_status populace_set_value(populace_world* world, populace_holder holder, int32_t slot, uint64_t value) {
    if (is_recording(world)) {
        return record("set_value", populace_set_value, world, holder, slot, value);
    }
    return about_user_data(world, holder, slot, [&](Holder own, std::uint32_t which) {
        host::set_user_data(world->world->state, own, which, value);
        world->world->state.census.mark_changed(own.person);
    });
}

populace_status populace_get_value(const populace_world* world, populace_holder holder, int32_t slot, uint64_t* value) {
    return about_user_data(value != nullptr ? world : nullptr, holder, slot, [&](Holder own, std::uint32_t which) {
        *value = host::user_data_of(world->world->state, own, which);
    });
}
