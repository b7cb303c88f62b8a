// Gives people parts in scripted scenes, and takes them out again. It is called as people begin and end stays at a
// place that has a script (one `[scenes.NAME]`). The first person to be cast opens a `Scene`, which lists the members,
// and a `Play`, which holds their parts and the scene's facts (tuples). The last to leave closes both. A prop is the
// slots that share an anchor, such as the chairs round one table.

#include "features/scenes/casting.hpp"

#include "features/households/queries.hpp"
#include "features/scenes/groups.hpp"
#include "features/scenes/meetings.hpp"
#include "features/scenes/queries.hpp"
#include "features/scenes/tuples.hpp"
#include "sim/changes.hpp"
#include "sim/stage_runner.hpp"
#include "sim/turns.hpp"
#include "sim/whereabouts.hpp"

namespace populace::scenes {
namespace {

/// Returns the index of the script that is played at the place, which must have one.
std::size_t script_at(const Content& content, const Map& map, PlaceId place) {
    const auto is_there = [&](const Script& script) { return map.is_among(script.at, place); };
    return static_cast<std::size_t>(std::ranges::find_if(content.scripts, is_there) - content.scripts.begin());
}

/// Returns the first part that suits the person and has room, or nothing. Only someone in a stay can be cast, and not
/// if that stay is over or belongs to a meeting or a reaction.
std::optional<std::size_t> part_for(Simulation& sim, PersonId id, const Script& script) {
    const Person& person = sim.state.people[id];
    const Stage& stage = sim.stage_of(person.top);
    if (!stage.stays() || stage.together || person.top.flags.has(FrameFlag::reacting) ||
        person.ends <= sim.state.now()) {
        return std::nullopt;
    }
    const Scenes& scenes = sim.state.scenes;
    const SceneId row = scenes.gatherings[person.at.place].staged;
    const auto count = [&](std::size_t part) {
        return row ? count_in_part(scenes.rows[row], scenes.plays[scenes.rows[row].play], part) : 0;
    };
    sim.turns.catch_up(id);
    for (std::size_t i = 0; i < script.parts.size() && (!row || scenes.rows[row].size < limits::scene_members); ++i) {
        const Part& part = script.parts[i];
        if (count(i) < part.most && (!part.needs || count(*part.needs) > 0) &&
            (part.doing.empty() ||
             std::ranges::count(part.doing, sim.content.activities[person.top.activity].base) > 0) &&
            (!part.who || std::ranges::binary_search(*part.who, person.archetype)) &&
            part.when.holds(WorldFacts(sim.content, sim.map, sim.state, id))) {
            return i;
        }
    }
    return std::nullopt;
}

/// Starts script number `index` at the founder's place, with no members yet. Returns the scene's row.
SceneId open_play(Simulation& sim, PersonId founder, std::size_t index) {
    Scenes& scenes = sim.state.scenes;
    if (scenes.spare_plays.empty()) {
        scenes.spare_plays.push_back(static_cast<std::uint32_t>(scenes.plays.size()));
        scenes.plays.emplace_back();
        scenes.dues.push_back(PlayTime::never());
    }
    const SceneId row = open_scene(sim, founder);
    Play& play = scenes.plays[scenes.rows[row].play = scenes.spare_plays.back()];
    scenes.spare_plays.pop_back();
    play.place = sim.state.people[founder].at.place;
    play.script = static_cast<std::uint16_t>(index);
    for (const Tuple& tuple : sim.content.scripts[index].tuples) {
        insert_tuple(play, tuple);
    }
    return scenes.gatherings[play.place].staged = row;
}

/// Returns the word for the anchor of the person's slot, or `no_term` if the slot has none.
Term prop_of(const Simulation& sim, PersonId id, const Script& script) {
    const Seat seat = seat_of(sim.state, id);
    const PlaceId place = sim.state.people[id].top.place;
    const std::optional<std::size_t> word =
        seat.slot == Seat::none ? std::nullopt : find_word(script, sim.map.fitting_of(place).slots[seat.slot].anchor);
    return word ? static_cast<Term>(*word) : no_term;
}

/// Has the scene's rules checked at the next play tick, because its cast has changed. A scene that is only for show and
/// is waiting for someone to see it is left asleep.
void recheck_soon(Simulation& sim, const Scene& scene) {
    Scenes& scenes = sim.state.scenes;
    if (sim.content.scripts[scenes.plays[scene.play].script].matters || scenes.dues[scene.play] != PlayTime::never()) {
        review_by(scenes, scene.play, sim.state.clock.play + 1);
    }
}

/// Returns true if the cast at the place has room for anyone more.
bool has_a_free_part(const Scenes& scenes, const Script& script, PlaceId place) {
    const SceneId row = scenes.gatherings[place].staged;
    std::size_t room = 0;
    for (const Part& part : script.parts) {
        room += part.most;
    }
    return !row || scenes.rows[row].size < std::min(room, limits::scene_members);
}

/// Casts the person in script number `index`, if they have no part yet and one suits them. Returns true only if they
/// were cast and are the first in their part.
bool try_casting(Simulation& sim, PersonId id, std::size_t index) {
    Person& person = sim.state.people[id];
    const Script& script = sim.content.scripts[index];
    const std::optional<std::size_t> part =
        person.flags.has(PersonFlag::cast) ? std::nullopt : part_for(sim, id, script);
    if (!part) {
        return false;
    }
    Scenes& scenes = sim.state.scenes;
    const SceneId known = scenes.gatherings[person.at.place].staged;
    Scene& scene = scenes.rows[known ? known : open_play(sim, id, index)];
    Play& play = scenes.plays[scene.play];
    play.actors.at(scene.size) = {static_cast<std::uint8_t>(*part), prop_of(sim, id, script)};
    scene.members.at(scene.size++) = id;
    person.flags.set(PersonFlag::cast);
    sim.changes.presence_changed(play.place);
    sim.raise(EventKind::scene_joined, id, in_script(index, *part));
    recheck_soon(sim, scene);
    return count_in_part(scene, play, *part) == 1;
}

/// Forms a group, led by the member at position `leaving`, of the actors who share that member's part and prop and have
/// had at least half of their stay, such as the diners at one table. Extras and residents are not mixed.
void gather_leavers(Simulation& sim, const Scene& scene, const Play& play, std::size_t leaving) {
    std::array<PersonId, limits::group_members> party{scene.members.at(leaving)};
    std::size_t size = 1;
    const Person& leader = sim.state.people[party.front()];
    const Actor& own = play.actors.at(leaving);
    for (std::size_t i = 0; i < scene.size && size < party.size(); ++i) {
        const Person& other = sim.state.people[scene.members.at(i)];
        // Someone who is minding a small child leads that child, and so follows nobody.
        if (i != leaving && !households::is_minding(sim.state, scene.members.at(i)) &&
            play.actors.at(i).part == own.part && play.actors.at(i).prop == own.prop && may_join_group(other) &&
            other.flags.has(PersonFlag::extra) == leader.flags.has(PersonFlag::extra) &&
            progress_of(sim.state, scene.members.at(i)) >= 0.5) {
            party.at(size++) = scene.members.at(i);
        }
    }
    if (size > 1 && may_join_group(leader)) {
        form_group(sim, std::span(party).first(size));
    }
}

} // namespace

std::size_t count_in_part(const Scene& scene, const Play& play, std::size_t part) {
    return static_cast<std::size_t>(std::ranges::count(std::span(play.actors).first(scene.size), part, &Actor::part));
}

void review_by(Scenes& scenes, std::uint32_t play, PlayTime time) {
    scenes.dues[play] = std::min(scenes.dues[play], time);
    scenes.next_due = std::min(scenes.next_due, time);
}

void cast_those_at(Simulation& sim, PlaceId place, PersonId newcomer) {
    const std::size_t script = script_at(sim.content, sim.map, place);
    // A part that has just got its first holder may be the one that earlier arrivals need, so those are tried again.
    for (bool again = try_casting(sim, newcomer, script); std::exchange(again, false);) {
        each_present(sim.state.scenes, place, [&](PersonId other) {
            again = try_casting(sim, other, script) || again;
            return has_a_free_part(sim.state.scenes, sim.content.scripts[script], place);
        });
    }
}

void leave_cast(Simulation& sim, PersonId id, bool done) {
    Scenes& scenes = sim.state.scenes;
    const PlaceId place = sim.state.people[id].at.place;
    const SceneId row = scenes.gatherings[place].staged;
    Scene& scene = scenes.rows[row];
    Play& play = scenes.plays[scene.play];
    const Script& script = sim.content.scripts[play.script];
    const std::size_t position = scene.position_of(id);
    const std::size_t part = play.actors.at(position).part;
    if (done && script.parts[part].groups) {
        gather_leavers(sim, scene, play, position);
    }
    forget_member(play, scene.size, position);
    remove_member(scene, id);
    sim.state.people[id].flags.clear(PersonFlag::cast);
    sim.changes.presence_changed(place);
    sim.raise(EventKind::scene_left, id, in_script(play.script, part));
    // If the person was the last holder of their part, the actors whose parts need it end their stays.
    for (std::size_t i = 0; i < scene.size && count_in_part(scene, play, part) == 0; ++i) {
        if (script.parts[play.actors.at(i).part].needs == part) {
            sim.stages.hurry(scene.members.at(i));
        }
    }
    if (scene.size > 0) {
        recheck_soon(sim, scene);
    } else {
        play = {};
        scenes.dues[scene.play] = PlayTime::never();
        scenes.spare_plays.push_back(scene.play);
        scenes.gatherings[place].staged = {};
        close_scene(scenes, row);
    }
    // The free part is offered to the others present. The leaver is skipped, because someone who is torn away from a
    // stay is still in the place's list.
    const std::size_t index = script_at(sim.content, sim.map, place);
    each_present(scenes, place, [&](PersonId other) {
        if (other != id) {
            try_casting(sim, other, index);
        }
        return has_a_free_part(scenes, script, place);
    });
}

std::optional<Mark> mark_for(const View& view, const Scene& scene, std::size_t actor, Term term) {
    const Point home = goal_of(view.navigator, view.state, scene.members.at(actor)).point;
    if (is_member(term)) {
        // The actor stops 0.8 m short of the other member.
        const Point theirs = goal_of(view.navigator, view.state, scene.members.at(term)).point;
        return Mark{short_of(home, theirs, 0.8F), theirs};
    }
    // A prop lies at the middle of its slots. The actor stands on a lone slot, or else 0.4 m outside the ring of slots.
    const Play& play = view.state.scenes.plays[scene.play];
    const std::vector<Slot>& slots = view.map.fitting_of(play.place).slots;
    const auto each_offset = [&](const auto& visit) {
        for (const Slot& slot : slots) {
            if (slot.offset && find_word(view.content.scripts[play.script], slot.anchor) == term) {
                visit(*slot.offset - Point{});
            }
        }
    };
    Vector sum;
    float count = 0;
    each_offset([&](Vector offset) {
        sum = sum + offset;
        ++count;
    });
    if (count == 0) {
        return std::nullopt;
    }
    const Vector middle = sum * (1 / count);
    float radius = 0;
    each_offset([&](Vector offset) { radius = std::max(radius, norm(offset + middle * -1)); });
    const Point prop = view.navigator.nav_point(play.place).point + middle;
    return Mark{short_of(home, prop, count > 1 ? radius + 0.4F : 0), prop};
}

} // namespace populace::scenes
