// Loads the scenes of a save: meetings, walking groups, and the casts of scripted scenes. `audit` refuses a save whose
// sizes are out of range. `carry_links` runs when the save was made with other content, once everyone is back in their
// stage. It rebuilds each scene from the members who remain, and notes what was lost for the load's report. Throughout,
// `was` is something from the save, and `id` is a person in the world being loaded into.

#include "features/scenes/casting.hpp"
#include "features/scenes/module.hpp"
#include "features/scenes/tuples.hpp"
#include "save/audit.hpp"

namespace populace::scenes {
namespace {

/// Returns a copy of a saved scene with only the members who still exist and for whom `stays_in(saved id, id)` is true.
Scene members_for(save::CarryOver& carry, const Scene& was, const auto& stays_in) {
    Scene scene;
    scene.draw = was.draw;
    scene.joinable_until = was.joinable_until;
    for (const PersonId member : was.people()) {
        if (const PersonId id = carry.match.person(member);
            id && !carry.state.scenes.company.empty() && stays_in(member, id)) {
            scene.members.at(scene.size++) = id;
        }
    }
    return scene;
}

/// Adds a meeting or a group and links its members to it, unless fewer than two are left. `link` and `flag` say which
/// of the two sorts it is.
void reunite(save::CarryOver& carry, const Scene& scene, SceneId Company::*link, PersonFlag flag) {
    if (scene.size < 2) {
        return;
    }
    const SceneId row = carry.state.scenes.rows.add(scene);
    for (const PersonId id : scene.people()) {
        carry.state.scenes.company[id].*link = row;
        carry.state.people[id].flags.set(flag);
    }
}

/// Rebuilds a meeting. A member who is left alone finds at their next turn that the others have gone.
void carry_meeting(save::CarryOver& carry, const Scene& was) {
    const Scene scene = members_for(carry, was, [&carry](PersonId /*member*/, PersonId id) {
        return carry.state.people[id].top.activity && carry.state.people[id].at.place;
    });
    carry.note("meetings have lost someone", scene.size < was.size ? 1 : 0);
    reunite(carry, scene, &Company::scene, PersonFlag::in_scene);
}

void carry_group(save::CarryOver& carry, const Scene& was) {
    const Scene scene =
        members_for(carry, was, [&carry](PersonId /*member*/, PersonId /*id*/) { return carry.content.has_groups; });
    carry.note("groups have lost someone", scene.size < was.size ? 1 : 0);
    reunite(carry, scene, &Company::group, PersonFlag::grouped);
}

/// Rebuilds a cast, with its tuples and the actions under way, if its script is unchanged and is still played at the
/// same place. Otherwise the cast is dropped, and `carry_links` casts its people afresh.
void carry_cast(save::CarryOver& carry, const Scene& was) {
    insist(was.play < std::min(carry.old.scenes.plays.size(), carry.old.scenes.dues.size()), "scenes");
    Play play = carry.old.scenes.plays[was.play];
    play.place = carry.match.place(play.place);
    const std::optional<std::size_t> script =
        play.script < carry.match.scripts.size() ? carry.match.scripts[play.script] : std::nullopt;
    if (!script || !play.place || !carry.map.is_among(carry.content.scripts[*script].at, play.place)) {
        carry.note(carry.match.scripts.empty()
                       ? "scenes have been cast afresh, as a save of format 1 does not name them"
                       : "scenes have changed, and are cast afresh");
        return;
    }
    play.script = static_cast<std::uint16_t>(*script);
    Scene scene = members_for(carry, was, [&](PersonId /*member*/, PersonId id) {
        return carry.state.people[id].top.activity && carry.state.people[id].at.place == play.place;
    });
    if (scene.size < was.size) {
        carry.note("scenes have lost someone");
    }
    for (std::size_t position = was.size, size = was.size; position-- > 0;) {
        if (scene.position_of(carry.match.person(was.members.at(position))) == scene.size) {
            forget_member(play, size--, position);
        }
    }
    if (scene.size == 0) {
        return;
    }
    Scenes& scenes = carry.state.scenes;
    scene.play = static_cast<std::uint32_t>(scenes.plays.size());
    scenes.plays.push_back(play);
    scenes.dues.push_back(PlayTime::never());
    const PlayTime soonest = carry.state.clock.play + 1;
    review_by(scenes, scene.play, scene.size < was.size ? soonest : std::max(carry.old.scenes.dues[was.play], soonest));
    scenes.gatherings[play.place].staged = scenes.rows.add(scene);
    for (const PersonId id : scene.people()) {
        carry.state.people[id].flags.set(PersonFlag::cast);
    }
}

} // namespace

void audit(const save::Manifest& /*manifest*/, const State& state) {
    insist(save::is_for_all_or_none(state.scenes.company, state), "sizes of tables");
    for (const Scene& scene : state.scenes.rows) {
        insist(scene.size <= scene.members.size(), "scenes");
    }
    for (const Play& play : state.scenes.plays) {
        insist(play.tuple_count <= play.tuples.size(), "scenes");
    }
}

void carry_links(save::CarryOver& carry, Simulation& sim) {
    for (const SceneId row : carry.old.scenes.rows.ids()) {
        const Scene& scene = carry.old.scenes.rows[row];
        if (scene.size == 0) {
            continue;
        }
        insist(scene.size <= scene.members.size() && std::ranges::count(scene.people(), PersonId{}) == 0 &&
                   carry.old.scenes.company.size() == carry.old.people.size(),
               "scenes");
        const PersonId first = scene.members.front();
        const auto flags = carry.old.people[first].flags;
        if (flags.has(PersonFlag::in_scene) && carry.old.scenes.company[first].scene == row) {
            carry_meeting(carry, scene);
        } else if (flags.has(PersonFlag::grouped) && carry.old.scenes.company[first].group == row) {
            carry_group(carry, scene);
        } else {
            carry_cast(carry, scene);
        }
    }
    // This is the first chance to check the saved plays against their scripts, and the casting below relies on them.
    audit_scenes(carry.content, carry.map, carry.state);
    for (const PersonId id : carry.state.scenes.company.ids()) {
        const Person& person = carry.state.people[id];
        if (person.flags.has(PersonFlag::listed) && carry.map.admissions[person.at.place].staged) {
            cast_those_at(sim, person.at.place, id);
        }
    }
}

} // namespace populace::scenes
