#include "core/text.hpp"
#include "save/audit.hpp"
#include "save/carry_over.hpp"
#include "scenes/casting.hpp"
#include "scenes/tuples.hpp"

/// The part of `CarryOver` that keeps people together: in meetings, in groups and in the casts of scenes.
namespace populace {

/// The same scene with only those members who are still there, and for whom `stays_in(was, id)` holds.
Scene CarryOver::members_for(const Scene& was, const auto& stays_in) {
    Scene scene;
    scene.draw = was.draw;
    scene.joinable_until = was.joinable_until;
    for (const PersonId member : was.people()) {
        if (const PersonId id = match_.person(member); id && !state_.scenes.company.empty() && stays_in(member, id)) {
            scene.members.at(scene.size++) = id;
        }
    }
    return scene;
}

/// Puts the members of a meeting or a group together again, unless only one is left. `link` and `flag` say which it is.
void CarryOver::reunite(const Scene& scene, SceneId Company::*link, PersonFlag flag) {
    if (scene.size < 2) {
        return;
    }
    const SceneId row = state_.scenes.rows.add(scene);
    for (const PersonId id : scene.people()) {
        state_.scenes.company[id].*link = row;
        state_.people[id].flags.set(flag);
    }
}

/// Whoever is left alone finds at their next turn that the others have gone.
void CarryOver::carry_meeting(const Scene& was) {
    const Scene scene = members_for(was, [this](PersonId /*member*/, PersonId id) {
        return state_.people[id].top.activity && state_.people[id].at.place;
    });
    note("meetings have lost someone", scene.size < was.size ? 1 : 0);
    reunite(scene, &Company::scene, PersonFlag::in_scene);
}

void CarryOver::carry_group(const Scene& was) {
    const Scene scene =
        members_for(was, [this](PersonId /*member*/, PersonId /*id*/) { return definitions_.has_groups; });
    note("groups have lost someone", scene.size < was.size ? 1 : 0);
    reunite(scene, &Company::group, PersonFlag::grouped);
}

/// A play goes on, with its tuples and the actions under way, if its script has not changed.
void CarryOver::carry_cast(const Scene& was) {
    insist(was.play < std::min(old_.scenes.plays.size(), old_.scenes.dues.size()), "scenes");
    Play play = old_.scenes.plays[was.play];
    play.place = match_.place(play.place);
    const std::optional<std::size_t> script =
        play.script < match_.scripts.size() ? match_.scripts[play.script] : std::nullopt;
    if (!script || !play.place || !definitions_.map.is_among(definitions_.scripts[*script].at, play.place)) {
        note(match_.scripts.empty() ? "scenes have been cast afresh, as a save of format 1 does not name them"
                                    : "scenes have changed, and are cast afresh");
        return;
    }
    play.script = static_cast<std::uint16_t>(*script);
    Scene scene = members_for(was, [&](PersonId /*member*/, PersonId id) {
        return state_.people[id].top.activity && state_.people[id].at.place == play.place;
    });
    if (scene.size < was.size) {
        note("scenes have lost someone");
    }
    for (std::size_t position = was.size, size = was.size; position-- > 0;) {
        if (scene.position_of(match_.person(was.members.at(position))) == scene.size) {
            forget_member(play, size--, position);
        }
    }
    if (scene.size == 0) {
        return;
    }
    Scenes& scenes = state_.scenes;
    scene.play = static_cast<std::uint32_t>(scenes.plays.size());
    scenes.plays.push_back(play);
    scenes.dues.push_back(PlayTime::never());
    const PlayTime soonest = state_.clock.play + 1;
    review_by(scenes, scene.play, scene.size < was.size ? soonest : std::max(old_.scenes.dues[was.play], soonest));
    scenes.gatherings[play.place].staged = scenes.rows.add(scene);
    for (const PersonId id : scene.people()) {
        state_.people[id].flags.set(PersonFlag::cast);
    }
}

void CarryOver::carry_scenes(Executor& run) {
    for (const SceneId row : old_.scenes.rows.ids()) {
        const Scene& scene = old_.scenes.rows[row];
        if (scene.size == 0) {
            continue;
        }
        insist(scene.size <= scene.members.size() && std::ranges::count(scene.people(), PersonId{}) == 0 &&
                   old_.scenes.company.size() == old_.people.size(),
               "scenes");
        const PersonId first = scene.members.front();
        const auto flags = old_.people[first].flags;
        if (flags.has(PersonFlag::in_scene) && old_.scenes.company[first].scene == row) {
            carry_meeting(scene);
        } else if (flags.has(PersonFlag::grouped) && old_.scenes.company[first].group == row) {
            carry_group(scene);
        } else {
            carry_cast(scene);
        }
    }
    // A save is checked against its scripts only here, and casting relies on what it has.
    audit_scenes(definitions_, state_);
    for (const PersonId id : state_.scenes.company.ids()) {
        const Person& person = state_.people[id];
        if (person.flags.has(PersonFlag::listed) && definitions_.map.admissions[person.at.place].staged) {
            cast_those_at(run, person.at.place, id);
        }
    }
}

} // namespace populace
