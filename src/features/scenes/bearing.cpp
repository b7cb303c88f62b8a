// Works out a person's `Bearing`: the gesture, facing and position that their company gives their body. A part in a
// scripted scene comes first, then a walking group, then a meeting. If none of those turns the person, the `faces` key
// of their stage does. Bodies and the C API ask for this on demand, and nothing is stored.

#include "features/scenes/bearing.hpp"

#include "features/scenes/casting.hpp"
#include "features/scenes/groups.hpp"
#include "features/scenes/queries.hpp"
#include "sim/need_curves.hpp"

namespace populace::scenes {
namespace {

/// Returns the bearing that an actor gets from the scene rule they are acting out. It is empty between actions.
Bearing in_action(const View& view, const Scene& scene, PersonId id) {
    const std::size_t position = scene.position_of(id);
    const Play& play = view.state.scenes.plays[scene.play];
    const Actor& actor = play.actors.at(position);
    Bearing bearing;
    if (actor.rule == Actor::no_rule) {
        return bearing;
    }
    const SceneRule& rule = view.content.scripts[play.script].rules[actor.rule];
    const auto meant = [&actor](Term term) {
        return is_variable(term) ? actor.bindings.at(term - first_variable) : term;
    };
    bearing.gesture = rule.look;
    bearing.firmly = true;
    if (const std::optional<Mark> mark =
            rule.go == no_term ? std::nullopt : mark_for(view, scene, position, meant(rule.go))) {
        bearing.stands = mark->stands;
        bearing.faces = rule.with == no_term ? std::optional(mark->faces) : std::nullopt;
    }
    if (const Term with = meant(rule.with); is_member(with)) {
        bearing.toward = scene.members.at(with);
    } else if (const std::optional<Mark> mark =
                   with == no_term ? std::nullopt : mark_for(view, scene, position, with)) {
        bearing.faces = mark->faces;
    }
    return bearing;
}

/// Returns the bearing of a group's member. The talker faces the first listener, and each listener faces the talker. A
/// member who has no body, or is busy with an interrupt, takes no part.
Bearing in_group(const View& view, const Scene& group, PersonId id) {
    const auto listens = [&view](PersonId member) {
        const Person& person = view.state.people[member];
        return !person.top.flags.has(FrameFlag::interrupt) && person.flags.has(PersonFlag::embodied);
    };
    Bearing bearing;
    const PersonId talker = talker_of(view.content, view.state, group);
    const auto listener =
        std::ranges::find_if(group.people(), [&](PersonId each) { return each != talker && listens(each); });
    // There is a conversation only if the talker and at least one listener take part.
    if (listens(id) && listens(talker) && listener != group.people().end()) {
        bearing.gesture = id == talker ? view.content.groups.talk_look : view.content.groups.listen_look;
        bearing.toward = id == talker ? *listener : talker;
    }
    return bearing;
}

} // namespace

Bearing bearing_of(const View& view, PersonId id) {
    const Person& person = view.state.people[id];
    const Stage* stage = effective_stage(view.content, person);
    const Facing facing = stage != nullptr ? stage->faces : Facing::anywhere;
    Bearing bearing;
    if (const orders::Order* talk = view.state.orders.talk_of(id, view.state.now())) {
        bearing.toward = talk->leader;
        bearing.firmly = true;
    } else if (const Scene* cast = cast_of(view.state, id)) {
        bearing = in_action(view, *cast, id);
    } else if (const Scene* group = facing == Facing::anywhere ? group_of(view.state, id) : nullptr) {
        bearing = in_group(view, *group, id);
    } else if (person.flags.has(PersonFlag::in_scene) ||
               (stage != nullptr && !stage->walks() && facing == Facing::anywhere &&
                (stage->together || person.top.flags.has(FrameFlag::sought)))) {
        bearing.toward = partner_of(view.state, id);
    }
    if (bearing.toward || bearing.faces) {
        return bearing;
    }
    if (facing == Facing::place && person.at.place) {
        bearing.faces = view.navigator.nav_point(person.at.place).point;
    } else if (facing > Facing::place && person.top.flags.has(FrameFlag::reacting)) {
        const senses::Stimulus& cause = row_of(view.state.stimuli.notices, id)->cause;
        bearing.toward = facing == Facing::source ? cause.source : PersonId{};
        bearing.faces =
            bearing.toward ? std::nullopt : std::optional(facing == Facing::source ? cause.source_point : cause.point);
        bearing.firmly = true;
    }
    return bearing;
}

} // namespace populace::scenes
