// Forms meetings: the verbs `pick = "partner"` and `go = "partner"`. A person who picks looks through the list of
// people staying at their place, which this file also keeps. They prefer someone who is waiting in the same `pick`,
// then someone who can be invited away from another activity as a guest, and last a meeting that has room for one more.
// If there is nobody, they wait, and a suitable newcomer wakes them. The `Scene` rows that meetings, casts and groups
// all use are handed out here too.

#include "features/scenes/meetings.hpp"

#include "features/pursuit/pursuit.hpp"
#include "features/scenes/offers.hpp"
#include "features/scenes/queries.hpp"
#include "sim/activity_stack.hpp"
#include "sim/basic_verbs.hpp"
#include "sim/decision.hpp"
#include "sim/movement.hpp"
#include "sim/option_evaluator.hpp"
#include "sim/requests.hpp"
#include "sim/reservations.hpp"
#include "sim/scheduler.hpp"
#include "sim/stage_runner.hpp"
#include "sim/turns.hpp"

namespace populace::scenes {
namespace {

constexpr double talking_distance = 0.9; ///< In metres.

bool is_picking(const Simulation& sim, const Person& person) { return sim.stage_of(person.top).verb == &pick_verb; }

void set_scene(Simulation& sim, PersonId id, SceneId row) {
    sim.state.scenes.company[id].scene = row;
    sim.state.people[id].flags.set(PersonFlag::in_scene, static_cast<bool>(row));
}

void join(Simulation& sim, SceneId row, PersonId id, PersonId partner) {
    Scene& scene = sim.state.scenes.rows[row];
    scene.members[scene.size++] = id;
    set_scene(sim, id, row);
    sim.raise(EventKind::scene_joined, id, 0, partner);
}

/// Opens a meeting with `found` as its only member so far. Others may join for half of the typical length of the
/// picker's activity.
SceneId open_meeting(Simulation& sim, PersonId picker, PersonId found) {
    const SceneId row = open_scene(sim, picker);
    const Activity& activity = sim.content.activities[sim.state.people[picker].top.activity];
    sim.state.scenes.rows[row].joinable_until = sim.state.now() + (activity.typical / 2);
    join(sim, row, found, picker);
    return row;
}

/// Returns true if the guest can join the activity, finish their own stay, and still meet all their daily minimums. It
/// is false too if a commitment would take them away before the activity is half over.
bool has_time_for(Simulation& sim, PersonId guest, const Activity& activity) {
    sim.turns.catch_up(guest);
    const Person& person = sim.state.people[guest];
    const GameTime busy_until = person.ends == GameTime::never() ? sim.state.now() : person.ends;
    const OptionEvaluator evaluator(sim.view, guest);
    if (evaluator.departure().time < sim.state.now() + (activity.typical / 2)) {
        return false;
    }
    Dues dues;
    evaluator.list_dues(dues);
    return std::ranges::all_of(dues.list(), [&](const Due& due) {
        return (busy_until - sim.state.now()) + activity.longest + due.before_last < due.left;
    });
}

/// How someone could become a picker's partner, from least to most wanted. With `third`, the picker joins the meeting
/// that the other is in. With `guest`, the other is invited away from their own activity. With `waiting`, the other is
/// waiting in the same `pick`.
enum class Match : std::uint8_t { none, third, guest, waiting };

/// Returns how `other` could become the partner of `id`, whose `pick` is `stage`. Returns `Match::none` if they could
/// not, or if the match would be no better than `to_beat`.
Match match_of(Simulation& sim, PersonId id, const Stage& stage, PersonId other, Match to_beat) {
    const Frame& own = sim.state.people[id].top;
    const Frame& theirs = sim.state.people[other].top;
    const Activity& activity = sim.content.activities[own.activity];
    const bool alike = sim.content.activities[theirs.activity].base == activity.base;
    Match match = Match::none;
    if (is_in_scene(sim.state, other)) {
        const Scene& scene = sim.state.scenes.rows[sim.state.scenes.company[other].scene];
        const bool open = scene.size < stage.settings_as<Pick>().most && sim.state.now() <= scene.joinable_until;
        match = open && alike ? Match::third : Match::none;
    } else if (is_picking(sim, sim.state.people[other])) {
        const bool same = alike && theirs.stage == own.stage && !sim.state.people[other].flags.has(PersonFlag::asking);
        match = same && !theirs.flags.has(FrameFlag::guest) ? Match::waiting : Match::none;
    } else if (!theirs.flags.has(FrameFlag::interrupt) && !theirs.flags.has(FrameFlag::was_left) &&
               !theirs.flags.has(FrameFlag::committed) && !theirs.flags.has(FrameFlag::ordered) &&
               sim.state.orders.talk_of(other, sim.state.now()) == nullptr && !sim.stage_of(theirs).together &&
               sim.stage_of(theirs).host == Hosting::never && sim.stage_of(theirs).verb->can_be_cut_short &&
               sim.content.activities[theirs.activity].priority <= activity.priority) {
        match = Match::guest;
    }
    // Someone whose activity is a visit to a particular person accepts only that person.
    const auto is_after_another = [&sim](const Frame& frame, PersonId who, PersonId met) {
        return frame.flags.has(FrameFlag::sought) && sim.state.society.quarries[who].who.row != met;
    };
    if (other == id || match <= to_beat || is_after_another(own, id, other) ||
        (match == Match::waiting && is_after_another(theirs, other, id))) {
        return Match::none;
    }
    WorldFacts facts(sim.content, sim.map, sim.state, id);
    facts.partner = other;
    return stage.settings_as<Pick>().with.holds(facts) && (match != Match::guest || has_time_for(sim, other, activity))
               ? match
               : Match::none;
}

/// Wakes the people who are waiting for a partner at the place and would accept the newcomer. Returns the last waiting
/// person in the place's list, after whom the newcomer is to be inserted.
PersonId show_to_those_waiting(Simulation& sim, PersonId newcomer, PlaceId place) {
    std::uint32_t left = sim.state.scenes.gatherings[place].waiting;
    PersonId last;
    bool claimed = false;
    each_present(sim.state.scenes, place, [&](PersonId other) {
        const Person& person = sim.state.people[other];
        if (!is_picking(sim, person)) {
            return true;
        }
        last = other;
        if (!claimed && person.wake != sim.state.now() + 1 && !is_in_scene(sim.state, other)) {
            sim.turns.catch_up(other);
            const Match match = match_of(sim, other, sim.stage_of(person.top), newcomer, Match::none);
            if (match != Match::none) {
                sim.scheduler.wake_next_tick(other);
            }
            // The newcomer can be the guest of only one picker, but several pickers may join the newcomer's meeting.
            claimed = match == Match::guest;
        }
        return --left > 0;
    });
    return last;
}

/// Pauses what the guest is doing, and puts the guest in the host's present stage. The guest keeps their own slot.
void invite(Simulation& sim, PersonId guest, PersonId host) {
    Person& person = sim.state.people[guest];
    const Frame before = person.top;
    const SlotName slot = seat_of(sim.state, guest).name;
    person.top.flags.set(FrameFlag::was_left);
    sim.stack.pause(guest, sim.state.people[host].top.activity);
    sim.stack.start_as_guest(guest, host, Cause::invited);
    person.top.flags.set(FrameFlag::keeps_hours, before.flags.has(FrameFlag::keeps_hours));
    if (before.place) {
        sim.reservations.claim(guest, before.place, slot);
    }
    sim.stages.hold(guest, sim.state.now());
    sim.scheduler.wake_next_tick(guest);
}

/// Puts the person in a meeting with the best match at their place. Returns false if nobody there will do.
bool find_company(Simulation& sim, PersonId id, const Stage& stage) {
    const PlaceId place = sim.state.people[id].at.place;
    if (!place) {
        return false;
    }
    std::uint32_t waiting = sim.state.scenes.gatherings[place].waiting;
    Match best = Match::none;
    PersonId found;
    each_present(sim.state.scenes, place, [&](PersonId other) {
        if (const Match match = match_of(sim, id, stage, other, best); match != Match::none) {
            best = match;
            found = other;
        }
        // Those who wait come first in the list. Past them no match can beat a guest, so the search may stop at one.
        waiting -= waiting > 0 && is_picking(sim, sim.state.people[other]) ? 1U : 0U;
        return best < (waiting > 0 ? Match::waiting : Match::guest);
    });
    if (best == Match::guest) {
        invite(sim, found, id);
    } else if (best == Match::waiting) {
        sim.scheduler.wake_next_tick(found);
    }
    if (found) {
        join(sim, best == Match::third ? sim.state.scenes.company[found].scene : open_meeting(sim, id, found), id,
             found);
    }
    return static_cast<bool>(found);
}

/// Fails a `pick` that has found nobody. For a watched person, it logs the `with` for the first other person at the
/// place whom that refuses.
Progress fail_pick(Simulation& sim, PersonId id, const Stage& stage) {
    if (closing_time(sim.view, id) <= sim.state.now()) {
        return sim.stages.fail_as_shut(id);
    }
    const PlaceId place = sim.state.people[id].at.place;
    if (DecisionLog::Records* records = place ? sim.decision_log.records_of(id) : nullptr) {
        const Expression& with = stage.settings_as<Pick>().with;
        WorldFacts facts(sim.content, sim.map, sim.state, id);
        each_present(sim.state.scenes, place, [&](PersonId other) {
            facts.partner = other;
            if (other != id && !with.holds(facts)) {
                records->failing_condition = {{with, facts}, {other}};
            }
            return !records->failing_condition;
        });
    }
    return sim.stages.fail({FailureCause::no_partner});
}

/// Waits for a partner until the stage's `wait` is up or the place closes.
Progress wait_for_company(Simulation& sim, PersonId id, const Stage& stage) {
    const GameTime gives_up =
        std::min(sim.state.now() + static_cast<Seconds>(stage.lasts.fixed), closing_time(sim.view, id));
    return gives_up > sim.state.now() ? sim.stages.hold(id, gives_up) : fail_pick(sim, id, stage);
}

/// Finds a partner at once, or makes a player an offer, or else waits. Someone who has come for a player has nobody
/// else.
Progress begin_pick(Simulation& sim, PersonId id, const Stage& stage) {
    const bool is_for_player = sim.state.orders.is_player(partner_of(sim.state, id));
    if (!is_for_player && find_company(sim, id, stage)) {
        return Progress::finished;
    }
    if (offer_company(sim, id, stage)) {
        return Progress::running;
    }
    return is_for_player ? sim.stages.fail({FailureCause::declined}) : wait_for_company(sim, id, stage);
}

Progress check_pick(Simulation& sim, PersonId id, const Stage& stage) {
    const Person& person = sim.state.people[id];
    if (person.play_wake != PlayTime::never()) {
        // Only an offer to a player is timed in play time.
        if (task_of(sim.state, id) != nullptr) {
            return Progress::running;
        }
        if (!may_pick_another(sim, id)) {
            return sim.stages.fail({FailureCause::declined});
        }
        sim.stages.leave_stage(id);
        return wait_for_company(sim, id, stage);
    }
    if (is_in_scene(sim.state, id) || (!person.top.flags.has(FrameFlag::guest) && find_company(sim, id, stage))) {
        return Progress::finished;
    }
    return person.ends <= sim.state.now() ? fail_pick(sim, id, stage) : Progress::running;
}

/// Walks to talking distance from the meeting's first member. There is no walk if either of the two is on a slot, or if
/// they are near enough already, as they are at a place without bounds.
Progress begin_approach(Simulation& sim, PersonId id, const Stage& /*stage*/) {
    if (!is_in_scene(sim.state, id)) {
        pursuit::Aim aim{pursuit::Aim::Kind::chase, partner_of(sim.state, id)};
        aim.until = sim.state.clock.play + (10 * play_ticks_per_second);
        return pursuit::pursue(sim, id, aim);
    }
    const Scenes& scenes = sim.state.scenes;
    const PersonId anchor = scenes.rows[scenes.company[id].scene].members.front();
    const Location own = sim.state.people[id].at;
    const Location theirs = sim.state.people[anchor].at;
    const double apart = distance(sim.view.navigator.nav_point(own).point, sim.view.navigator.nav_point(theirs).point);
    if (apart <= talking_distance || own.y == Location::on_slot || theirs.y == Location::on_slot) {
        return Progress::finished;
    }
    const auto toward = [share = talking_distance / apart](double from, double to) {
        return static_cast<std::uint16_t>(from + ((to - from) * share));
    };
    return sim.movement.walk(id, {own.place, toward(theirs.x, own.x), toward(theirs.y, own.y)}, std::nullopt);
}

} // namespace

SceneId open_scene(Simulation& sim, PersonId founder) {
    Scenes& scenes = sim.state.scenes;
    const SceneId row = scenes.first_free ? scenes.first_free : scenes.rows.add({});
    Scene& scene = scenes.rows[row];
    scenes.first_free = std::exchange(scene.next_free, {});
    scene.draw = static_cast<std::uint32_t>(
        Random(sim.content.seed, Purpose::duration, founder.index, sim.state.people[founder].draws++).bits());
    return row;
}

void remove_member(Scene& scene, PersonId id) {
    *std::remove(scene.members.begin(), scene.members.begin() + scene.size, id) = {};
    --scene.size;
}

void close_scene(Scenes& scenes, SceneId row) {
    scenes.rows[row] = {};
    scenes.rows[row].next_free = std::exchange(scenes.first_free, row);
}

void list_at_place(Simulation& sim, PersonId id) {
    Scenes& scenes = sim.state.scenes;
    Person& person = sim.state.people[id];
    Gathering& gathering = scenes.gatherings[person.at.place];
    Company& links = scenes.company[id];
    if (is_picking(sim, person)) {
        ++gathering.waiting;
    } else if (gathering.waiting > 0) {
        links.previous = show_to_those_waiting(sim, id, person.at.place);
    }
    links.next = std::exchange(links.previous ? scenes.company[links.previous].next : gathering.first, id);
    if (links.next) {
        scenes.company[links.next].previous = id;
    }
    person.flags.set(PersonFlag::listed);
}

void unlist_at_place(Simulation& sim, PersonId id) {
    Scenes& scenes = sim.state.scenes;
    Person& person = sim.state.people[id];
    Gathering& gathering = scenes.gatherings[person.at.place];
    Company& links = scenes.company[id];
    (links.previous ? scenes.company[links.previous].next : gathering.first) = links.next;
    if (links.next) {
        scenes.company[links.next].previous = links.previous;
    }
    links.next = links.previous = {};
    gathering.waiting -= is_picking(sim, person) ? 1U : 0U;
    person.flags.clear(PersonFlag::listed);
}

void leave_scene(Simulation& sim, PersonId id) {
    Scenes& scenes = sim.state.scenes;
    const SceneId row = scenes.company[id].scene;
    Scene& scene = scenes.rows[row];
    remove_member(scene, id);
    set_scene(sim, id, {});
    sim.raise(EventKind::scene_left, id);
    if (scene.size == 1) {
        const PersonId alone = scene.members.front();
        set_scene(sim, alone, {});
        sim.raise(EventKind::scene_left, alone);
        sim.scheduler.wake_next_tick(alone);
        close_scene(scenes, row);
    }
}

constexpr Verb pick_verb{.kind = Verb::Kind::wait, .begin = begin_pick, .check = check_pick, .finds_company = true};
constexpr Verb approach_verb{.kind = Verb::Kind::approach, .begin = begin_approach, .check = check_play_timer};

} // namespace populace::scenes
