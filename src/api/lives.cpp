#include "host/lives.hpp"

#include "api/handle.hpp"

using namespace populace;
using namespace populace::api;

namespace {

bool is_name(const char* text) { return text == nullptr || std::string_view(text).size() <= limits::name_bytes; }

bool is_sound(const populace_person_def& def) {
    return is_name(def.name) && (def.home.value == 0 || !def.homeless) && (def.work.value == 0 || !def.jobless);
}

/// Nothing if it names what is not there. `cohort` is for one that names no entry.
std::optional<Newcomer> newcomer_of(const World& world, const populace_person_def& def, CohortId cohort) {
    if (def.entry != nullptr) {
        const Table<CohortId, Cohort>& cohorts = world.definitions.cohorts;
        const auto found = std::ranges::find(cohorts, def.entry, &Cohort::name);
        cohort = found == cohorts.end() ? CohortId{} : CohortId(static_cast<std::size_t>(found - cohorts.begin()));
    }
    const auto address = [&world](populace_place place, bool none) {
        return place.value != 0 || none ? std::optional(inner(world, place)) : std::nullopt;
    };
    const Newcomer newcomer{cohort, address(def.home, def.homeless), address(def.work, def.jobless)};
    const bool whole = cohort && (def.home.value == 0 || *newcomer.home) && (def.work.value == 0 || *newcomer.work);
    return whole ? std::optional(newcomer) : std::nullopt;
}

void rename(World& world, PersonId id, const char* name) {
    if (name != nullptr) {
        single_out(world.definitions, world.state, id).name = name;
    }
}

/// Checks a holder and a slot, and calls `use` with them.
populace_status about_keepsake(const populace_world* world, populace_holder holder, std::int32_t slot,
                               const auto& use) {
    if (world == nullptr || slot < -1) {
        return POPULACE_BAD_ARGUMENT;
    }
    const std::optional<Holder> own = inner(*world->world, holder);
    if (!own || (slot >= 0 &&
                 (!own->place || slot >= std::ssize(world->world->definitions.map.fitting_of(own->place).slots)))) {
        return POPULACE_NOT_FOUND;
    }
    return guarded([&] {
        use(*own, static_cast<std::uint32_t>(slot + 1));
        return POPULACE_OK;
    });
}

} // namespace

populace_status populace_add_person(populace_world* world, const populace_person_def* def, populace_person* person) {
    if (person != nullptr) {
        *person = {};
    }
    const populace_person_def known = has_size(def) ? receive(def) : populace_person_def{};
    if (world == nullptr || known.entry == nullptr || !is_sound(known)) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&]() -> populace_status {
        World& in = *world->world;
        const std::optional<Newcomer> newcomer = newcomer_of(in, known, {});
        if (!newcomer) {
            return POPULACE_NOT_FOUND;
        }
        if (in.state.people.size() >= limits::people && in.state.census.vacant.empty()) {
            return POPULACE_REFUSED;
        }
        const PersonId id = in.add_person(*newcomer);
        rename(in, id, known.name);
        if (person != nullptr) {
            *person = outer(in, id);
        }
        return POPULACE_OK;
    });
}

populace_status populace_change_person(populace_world* world, populace_person person, const populace_person_def* def) {
    return about_person(world, person, has_size(def) && is_sound(receive(def)), [&](World& in, PersonId id) {
        const std::optional<Newcomer> change = newcomer_of(in, receive(def), in.state.people[id].cohort);
        if (!change) {
            return POPULACE_NOT_FOUND;
        }
        in.change_person(id, *change);
        rename(in, id, receive(def).name);
        return POPULACE_OK;
    });
}

populace_status populace_remove_person(populace_world* world, populace_person person) {
    return about_person(world, person, true, [](World& in, PersonId id) {
        in.remove_person(id);
        return POPULACE_OK;
    });
}

populace_status populace_kill(populace_world* world, populace_person person, const char* cause) {
    return about_person(world, person, is_name(cause), [cause](World& in, PersonId id) {
        const std::string_view name = cause != nullptr && *cause != 0 ? cause : "killed";
        Census& census = in.state.census;
        if (!is_alive(in.state, id) ||
            (census.causes.size() >= limits::causes && std::ranges::count(census.causes, name, &Text::text) == 0)) {
            return POPULACE_REFUSED;
        }
        kill(in.executor(), id, cause_called(census, name));
        return POPULACE_OK;
    });
}

populace_status populace_revive(populace_world* world, populace_person person) {
    return about_person(world, person, true, [](World& in, PersonId id) {
        if (is_alive(in.state, id)) {
            return POPULACE_REFUSED;
        }
        revive(in.executor(), id);
        return POPULACE_OK;
    });
}

populace_status populace_set_need(populace_world* world, populace_person person, int32_t need, double level) {
    return about_person(world, person, std::abs(level) <= 1, [&](World& in, PersonId id) {
        if (need < 0 || need >= std::ssize(in.definitions.needs)) {
            return POPULACE_NOT_FOUND;
        }
        set_need(in.executor(), id, static_cast<std::size_t>(need), level);
        return POPULACE_OK;
    });
}

populace_status populace_teleport(populace_world* world, populace_person person, populace_point position,
                                  const char* area) {
    return about_person(world, person, inner(position).has_value(), [&](World& in, PersonId id) {
        const AreaId within = area_called(in, area);
        if (!within) {
            return POPULACE_NOT_FOUND;
        }
        teleport(in.executor(), id, in.space.graph().attach(*inner(position), within));
        return POPULACE_OK;
    });
}

populace_status populace_set_value(populace_world* world, populace_holder holder, int32_t slot, uint64_t value) {
    return about_keepsake(world, holder, slot, [&](Holder own, std::uint32_t which) {
        set_keepsake(world->world->state, own, which, value);
    });
}

populace_status populace_get_value(const populace_world* world, populace_holder holder, int32_t slot, uint64_t* value) {
    return about_keepsake(value != nullptr ? world : nullptr, holder, slot, [&](Holder own, std::uint32_t which) {
        *value = keepsake_of(world->world->state, own, which);
    });
}
