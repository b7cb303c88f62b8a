// The C API's functions that describe scenes, groups and the activities that a place's smart objects offer. A scene is
// several people who act together: either they simply share an activity, or they are cast in the parts of a script,
// whose rules read and write facts called tuples. A group is people who walk together behind a leader. Nothing here
// changes the world, and the results point into buffers of the `populace_world`.

#include "api/handle.hpp"
#include "features/scenes/bearing.hpp"
#include "features/scenes/queries.hpp"
#include "features/scenes/tuples.hpp"
#include "model/census.hpp"

#include <iterator>

using namespace populace;
using namespace populace::api;

namespace {

/// Returns a tuple as text, such as "at(ann, table1)".
std::string tuple_text(const world::World& world, const scenes::Script& script, const scenes::Scene& scene,
                       const scenes::Tuple& tuple) {
    std::string text = script.words[tuple[0] - scenes::first_word];
    for (std::size_t i = 1; i < tuple.size() && tuple.at(i) != scenes::no_term; ++i) {
        const scenes::Term term = tuple.at(i);
        text += cat(i == 1 ? "(" : ", ", scenes::is_member(term)
                                             ? key_of(world.content, world.state, scene.members.at(term))
                                             : script.words[term - scenes::first_word]);
    }
    return tuple[1] == scenes::no_term ? text : text + ")";
}

/// Describes a scene or a group by its place and members alone, and refills `cast` with those members.
populace_scene list_members(const world::World& world, const scenes::Scene& scene, populace_world::Cast& cast) {
    cast.members.clear();
    cast.texts.clear();
    cast.tuples.clear();
    for (const PersonId id : scene.people()) {
        const scenes::Bearing bearing = scenes::bearing_of(world.view(), id);
        cast.members.push_back({outer(world, id), nullptr, nullptr, nullptr, look_name(world.content, bearing.gesture),
                                outer(world, bearing.toward)});
    }
    populace_scene out{};
    out.place = outer(world, world.state.people[scene.members.front()].at.place);
    out.members = array_of(cast.members);
    out.tuples = array_of(cast.tuples);
    out.playing = true;
    return out;
}

/// Describes a scripted scene: its members with their parts, props and rules, its tuples, and the last rule that fired.
populace_scene describe_cast(const world::World& world, const scenes::Scene& scene, populace_world::Cast& cast) {
    populace_scene out = list_members(world, scene, cast);
    const scenes::Play& play = world.state.scenes.plays[scene.play];
    const scenes::Script& script = world.content.scripts[play.script];
    const auto rule_name = [&script](std::uint8_t rule) {
        return rule == scenes::Actor::no_rule ? nullptr : script.rules[rule].name.c_str();
    };
    for (std::size_t i = 0; i < scene.size; ++i) {
        const scenes::Actor& actor = play.actors.at(i);
        cast.members[i].part = script.parts[actor.part].name.c_str();
        cast.members[i].prop =
            actor.prop == scenes::no_term ? nullptr : script.words[actor.prop - scenes::first_word].c_str();
        cast.members[i].rule = rule_name(actor.rule);
    }
    const scenes::TupleSpace tuple_space(script, play, scene.size);
    for (const scenes::Tuple& tuple : tuple_space.tuples()) {
        cast.texts.push_back(tuple_text(world, script, scene, tuple));
    }
    std::ranges::transform(cast.texts, std::back_inserter(cast.tuples), &std::string::c_str);
    out.name = script.name.c_str();
    out.tuples = array_of(cast.tuples);
    out.fired = rule_name(play.fired);
    out.fired_at = static_cast<double>(play.fired_at.count) / play_ticks_per_second;
    out.playing = world.state.scenes.dues[scene.play] != PlayTime::never();
    return out;
}

} // namespace

populace_status populace_get_offers(populace_world* world, populace_place place, populace_person person,
                                    populace_array* activities) {
    if (world == nullptr || activities == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    const world::World& in = *world->world;
    const PlaceId at = inner(in, place);
    const PersonId id = inner(in, person);
    return !at || (!id && person.value != 0) ? POPULACE_NOT_FOUND : guarded(*world, [&] {
        const Content& content = in.content;
        const Map& map = in.map;
        world->offers.clear();
        for (std::size_t i = 0; i < content.objects.size(); ++i) {
            for (const objects::Object::Offer& offer : content.objects[i].offers) {
                const Archetype* archetype = id ? &content.archetypes[in.state.people[id].archetype] : nullptr;
                const auto is_it = [&](const Archetype::Offer& own) {
                    return own.object == i &&
                           content.activities[archetype->options[own.option].activity].base == offer.activity;
                };
                if (map.is_among(content.objects[i].at, at) &&
                    (archetype == nullptr || std::ranges::any_of(archetype->offers, is_it))) {
                    world->offers.push_back(offer.activity.index);
                }
            }
        }
        *activities = array_of(world->offers);
        return POPULACE_OK;
    });
}

populace_status populace_get_scene(populace_world* world, populace_holder holder, populace_scene* scene) {
    if (world == nullptr || !has_size(scene)) {
        return POPULACE_BAD_ARGUMENT;
    }
    const world::World& in = *world->world;
    const scenes::Scenes& scenes = in.state.scenes;
    const std::optional<Holder> own = inner(in, holder);
    return !own || !*own || !in.content.has_scenes ? POPULACE_NOT_FOUND : guarded(*world, [&]() -> populace_status {
        if (own->person && in.state.people[own->person].flags.has(PersonFlag::in_scene)) {
            return deliver(scene, list_members(in, scenes.rows[scenes.company[own->person].scene], world->casts[0]));
        }
        const SceneId staged = own->place ? scenes.gatherings[own->place].staged : SceneId{};
        const scenes::Scene* cast = own->person ? scenes::cast_of(in.state, own->person) : nullptr;
        if (staged) {
            cast = &scenes.rows[staged];
        }
        return cast != nullptr ? deliver(scene, describe_cast(in, *cast, world->casts[0])) : POPULACE_NOT_FOUND;
    });
}

populace_status populace_get_group(populace_world* world, populace_person person, populace_scene* group) {
    return about_person(world, person, has_size(group), [&](const world::World& in, PersonId id) -> populace_status {
        const scenes::Scene* own = scenes::group_of(in.state, id);
        if (own == nullptr) {
            return POPULACE_NOT_FOUND;
        }
        const populace_scene out = list_members(in, *own, world->casts[1]);
        for (populace_member& member : world->casts[1].members) {
            member.part = &member == world->casts[1].members.data() ? "leader" : "follower";
        }
        return deliver(group, out);
    });
}
