// The C API's functions that find, list and describe people: their position, their needs and what influences those, and
// their stack of activities. Each activity on the stack is a frame; the top one is running, and the rest are paused.
// Extras, which are ambient NPCs, are listed apart from other people. The file also reports the tallies, which are each
// activity's totals for the whole population. Nothing here changes the world.

#include "api/handle.hpp"
#include "features/bodies/queries.hpp"
#include "features/crime/queries.hpp"
#include "features/households/queries.hpp"
#include "features/relations/queries.hpp"
#include "model/census.hpp"
#include "sim/need_curves.hpp"

using namespace populace;
using namespace populace::api;

namespace {

/// Returns how strongly the influences of a channel act on the person, from 0 to 1. Channel 0 acts on everyone. Each
/// region has one of the next channels, and the rest belong to stages and act only on people in those stages.
double channel_strength(const world::World& world, PersonId id, std::size_t channel) {
    if (channel > world.content.regions.size()) {
        const Stage* stage = effective_stage(world.content, world.state.people[id]);
        return stage != nullptr && stage->channel == channel ? 1 : 0;
    }
    return channel == 0 ? 1 : world.state.region_strengths[id][channel - 1] / double{UINT16_MAX};
}

/// Returns the public form of a frame, with a progress of 0. `ends` is in game seconds, and is 0 for a paused frame.
populace_frame describe(const world::World& world, const Frame& frame, double ends, SlotName slot, bool walking) {
    const Stage& stage = world.content.activities[frame.activity].stages[frame.stage];
    const bool is_slotless = slot == Seat::awaited;
    const char* standing = is_slotless ? "wait" : stage.animation.c_str();
    return {outer(world.content, frame.activity),
            frame.stage,
            stage.name.c_str(),
            outer(world, is_slotless ? PlaceId{} : frame.place),
            ends,
            frame.flags.has(FrameFlag::guest),
            walking ? walking_animation(stage) : standing,
            or_null(stage.held),
            slot == ordinary || is_slotless ? nullptr : world.map.slot_names[slot].c_str(),
            0};
}

} // namespace

populace_status populace_find_person(const populace_world* world, const char* name, populace_person* person) {
    if (world == nullptr || name == nullptr || person == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        *person = outer(*world->world, find_person(world->world->content, world->world->state, trim(name)));
        return person->value != 0 ? POPULACE_OK : POPULACE_NOT_FOUND;
    });
}

populace_status populace_get_people(populace_world* world, populace_array* people) {
    return world == nullptr
               ? POPULACE_BAD_ARGUMENT
               : list_ids(
                     *world, world->world->state.people,
                     [world](PersonId id) { return !world->world->state.people[id].flags.has(PersonFlag::extra); },
                     world->people, people);
}

populace_status populace_get_extras(populace_world* world, populace_array* extras) {
    if (world == nullptr || extras == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        world->extras.clear();
        for (const extras::Extra& extra : world->world->state.extras.rows) {
            world->extras.push_back(outer(*world->world, extra.person));
        }
        *extras = array_of(world->extras);
        return POPULACE_OK;
    });
}

populace_status populace_get_person(populace_world* world, populace_person person, populace_person_info* info) {
    return about_person(world, person, has_size(info), [&](const world::World& in, PersonId id) {
        const Person& own = in.state.people[id];
        const Archetype& archetype = in.content.archetypes[own.archetype];
        world->person_key = key_of(in.content, in.state, id);
        world->traits.clear();
        for (std::size_t i = 0; i < in.content.traits.size(); ++i) {
            if ((in.content.trait_sets[archetype.trait_set].traits & bit(i)) != 0) {
                world->traits.push_back(in.content.traits[i].name.c_str());
            }
        }
        populace_person_info out{};
        out.key = world->person_key.c_str();
        world->person_name = name_of(in.content, in.state, id);
        out.name = world->person_name.empty() ? out.key : world->person_name.c_str();
        out.role = archetype.role.index;
        out.traits = array_of(world->traits);
        out.home = outer(in, own.home);
        out.work = outer(in, own.work);
        out.place = outer(in, own.at.place);
        out.activity = outer(in.content, own.top.activity);
        out.walking = own.flags.has(PersonFlag::walking);
        out.sheltered = own.exposure == Exposure::sheltered;
        out.speed = static_cast<float>(own.flags.has(PersonFlag::walking) ? speed_of(in.content, in.state, id)
                                                                          : archetype.speed);
        out.radius = static_cast<float>(archetype.radius);
        out.entry = archetype.name.c_str();
        out.away = is_away(in.state, id);
        out.birthday = static_cast<std::int32_t>(relations::birthday_of(in.content, in.state, id)) + 1;
        if (!is_alive(in.state, id) && !out.away) {
            out.died_of = in.state.census.causes[individual_of(in.content, in.state, id).cause].text.c_str();
        }
        out.family = archetype.family ? in.content.families[*archetype.family].c_str() : nullptr;
        out.extra = own.flags.has(PersonFlag::extra);
        out.player = in.state.orders.is_player(id);
        out.wanted = crime::is_wanted(in.content, in.state, id);
        out.jailed = in.state.orders.find(id, orders::Order::Kind::jail) != nullptr;
        out.buried = row_of(in.state.deaths.buried, id) != nullptr;
        out.faction = archetype.faction ? static_cast<std::int32_t>(*archetype.faction) : -1;
        out.seed = Random(in.content.seed, Purpose::gait, in.state.person_serials.number_of(id), 7).bits();
        out.age = households::age_of(in.state, id).value_or(-1);
        out.female = out.age >= 0 && in.state.households.members[id].female != 0;
        if (in.content.society.used) {
            const society::Life& life = in.state.society.lives[id];
            if (out.age >= 0 || life.generation > 0 || archetype.character.age[1] > 0) {
                out.age = static_cast<std::int32_t>((in.state.now().count - life.born) / in.content.climate.year());
            }
            out.female = life.female != 0;
        }
        out.has_body = own.flags.has(PersonFlag::embodied);
        return deliver(info, out);
    });
}

populace_status populace_get_position(populace_world* world, populace_person person, populace_point* position,
                                      const char** area) {
    return about_person(world, person, position != nullptr, [&](world::World& in, PersonId id) {
        const Shown shown = shown_position(in, id);
        *position = outer(shown.position);
        if (area != nullptr) {
            *area = shown.area;
        }
        return POPULACE_OK;
    });
}

populace_status populace_get_needs(populace_world* world, populace_person person, populace_array* needs) {
    return about_person(world, person, needs != nullptr, [&](const world::World& in, PersonId id) {
        // The stored levels are from when the person was last updated, so advance a copy to the present.
        std::array<Level, limits::needs> levels{};
        std::ranges::copy(in.state.needs[id], levels.begin());
        const NeedCurves curves(in.content, in.state, id);
        curves.advance(levels);
        world->needs.clear();
        for (std::size_t need = 0; need < in.content.needs.size(); ++need) {
            world->needs.push_back({level_value(levels[need]), is_alive(in.state, id) ? hourly(curves.rate(need)) : 0});
        }
        *needs = array_of(world->needs);
        return POPULACE_OK;
    });
}

populace_status populace_get_influences(populace_world* world, populace_person person, populace_array* influences) {
    return about_person(world, person, influences != nullptr, [&](const world::World& in, PersonId id) {
        const Content& content = in.content;
        const Map& map = in.map;
        const Person& own = in.state.people[id];
        world->influences.clear();
        const auto add = [&](const std::string& source, std::size_t need, double rate) {
            if (rate != 0 && is_alive(in.state, id)) {
                world->influences.push_back({source.c_str(), static_cast<std::int32_t>(need), rate});
            }
        };
        const Stage* stage = effective_stage(content, own);
        for (std::size_t need = 0; stage != nullptr && need < stage->rates.size(); ++need) {
            add(content.activities[own.top.activity].name, need, hourly(stage->rates[need]));
        }
        for (const society::Grade& grade : content.society.grades) {
            for (const auto& [need, rate] : grade.drains) {
                add(grade.name, need, hourly(drain_rate(in.state, id, grade, rate)));
            }
        }
        const std::size_t situation = situation_of(content.archetypes[own.archetype].trait_set, own.exposure);
        for (std::size_t i = 0; i < content.influences.size(); ++i) {
            const Influence& influence = content.influences[i];
            for (const Effect& effect : influence.effects) {
                add(influence.name, effect.need,
                    channel_strength(in, id, influence.channel) *
                        influence_rate(content, map, in.state, situation, i, effect));
            }
        }
        *influences = array_of(world->influences);
        return POPULACE_OK;
    });
}

populace_status populace_get_stack(populace_world* world, populace_person person, populace_array* frames) {
    return about_person(world, person, frames != nullptr, [&](const world::World& in, PersonId id) {
        const Person& own = in.state.people[id];
        world->frames.clear();
        for (const Frame& frame : in.state.paused_of(id)) {
            world->frames.push_back(
                describe(in, frame, 0, in.content.activities[frame.activity].stages[frame.stage].slot, false));
        }
        if (own.top.activity) {
            const double ends = static_cast<double>(stage_end_ns(in.state, id)) / Clock::ns_per_second;
            world->frames.push_back(
                describe(in, own.top, ends, seat_of(in.state, id).name, own.flags.has(PersonFlag::walking)));
            world->frames.back().progress = bodies::shown_progress(in.view(), id, bodies::body_of(in.state, id));
        }
        *frames = array_of(world->frames);
        return POPULACE_OK;
    });
}

populace_status populace_get_tallies(populace_world* world, populace_array* tallies) {
    if (world == nullptr || tallies == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        const State& state = world->world->state;
        const auto add = [&](ActivityId activity, const Tally& tally) {
            world->tallies.push_back(
                {outer(world->world->content, activity), tally.staying.people + tally.walking.people, tally.started,
                 tally.ended[POPULACE_DONE], tally.ended[POPULACE_FAILED], tally.ended[POPULACE_ABORTED], tally.trips,
                 static_cast<double>(tally.staying.total(state.now())),
                 static_cast<double>(tally.walking.total(state.now()))});
        };
        world->tallies.clear();
        for (const ActivityId activity : state.tallies.ids()) {
            add(activity, state.tallies[activity]);
        }
        add({}, state.idling);
        *tallies = array_of(world->tallies);
        return POPULACE_OK;
    });
}
