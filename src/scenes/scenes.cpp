#include "scenes/scenes.hpp"

#include "scenes/casting.hpp"
#include "state/kinship.hpp"

namespace populace {
namespace {

constexpr double talking_distance = 0.9;

bool is_picking(const Executor& run, const Person& person) { return run.stage_of(person.top).verb == Verb::pick; }

void stay_ended(Executor& run, PersonId id) {
    Scenes& scenes = run.state.scenes;
    Person& person = run.state.people[id];
    Gathering& gathering = scenes.gatherings[person.at.place];
    Company& links = scenes.company[id];
    (links.previous ? scenes.company[links.previous].next : gathering.first) = links.next;
    if (links.next) {
        scenes.company[links.next].previous = links.previous;
    }
    links.next = links.previous = {};
    gathering.waiting -= is_picking(run, person) ? 1U : 0U;
    person.flags.clear(PersonFlag::listed);
}

void set_scene(Executor& run, PersonId id, SceneId row) {
    run.state.scenes.company[id].scene = row;
    run.state.people[id].flags.set(PersonFlag::in_scene, static_cast<bool>(row));
}

void join(Executor& run, SceneId row, PersonId id, PersonId partner) {
    Scene& scene = run.state.scenes.rows[row];
    scene.members[scene.size++] = id;
    set_scene(run, id, row);
    run.raise(EventKind::scene_joined, id, 0, partner);
}

void leave_scene(Executor& run, PersonId id) {
    Scenes& scenes = run.state.scenes;
    const SceneId row = scenes.company[id].scene;
    Scene& scene = scenes.rows[row];
    remove_member(scene, id);
    set_scene(run, id, {});
    run.raise(EventKind::scene_left, id);
    if (scene.size == 1) {
        const PersonId alone = scene.members.front();
        set_scene(run, alone, {});
        run.raise(EventKind::scene_left, alone);
        run.nudge(alone);
        close_scene(scenes, row);
    }
}

/// A scene with `found` as its first member.
SceneId open_meeting(Executor& run, PersonId picker, PersonId found) {
    const SceneId row = open_scene(run, picker);
    const Activity& activity = run.definitions.activities[run.state.people[picker].top.activity];
    run.state.scenes.rows[row].joinable_until = run.state.now() + (activity.typical / 2);
    join(run, row, found, picker);
    return row;
}

/// A guest gives up no daily minimum of their own for someone else's scene.
bool has_time_for(Executor& run, PersonId guest, const Activity& activity) {
    run.catch_up(guest);
    const Person& person = run.state.people[guest];
    const GameTime busy_until = person.ends == GameTime::never() ? run.state.now() : person.ends;
    Dues dues;
    Survey(run.view, guest).list_dues(dues);
    return std::ranges::all_of(dues.list(), [&](const Due& due) {
        return (busy_until - run.state.now()) + activity.longest + due.before_last < due.left;
    });
}

/// From least to most wanted.
enum class Match : std::uint8_t { none, third, guest, waiting };

Match match_of(Executor& run, PersonId id, const Stage& stage, PersonId other, Match to_beat) {
    const Frame& own = run.state.people[id].top;
    const Frame& theirs = run.state.people[other].top;
    const Activity& activity = run.definitions.activities[own.activity];
    const bool alike = run.definitions.activities[theirs.activity].base == activity.base;
    Match match = Match::none;
    if (run.in_scene(other)) {
        const Scene& scene = run.state.scenes.rows[run.state.scenes.company[other].scene];
        const bool open = scene.size < stage.most && run.state.now() <= scene.joinable_until;
        match = open && alike ? Match::third : Match::none;
    } else if (is_picking(run, run.state.people[other])) {
        const bool same = alike && theirs.stage == own.stage;
        match = same && !theirs.flags.has(FrameFlag::guest) ? Match::waiting : Match::none;
    } else if (!theirs.flags.has(FrameFlag::interrupt) && !theirs.flags.has(FrameFlag::was_left) &&
               !theirs.flags.has(FrameFlag::called) && !theirs.flags.has(FrameFlag::ordered) &&
               !run.stage_of(theirs).together && run.stage_of(theirs).host == Hosting::never &&
               (run.stage_of(theirs).verb == Verb::stay || run.stage_of(theirs).verb == Verb::work) &&
               run.definitions.activities[theirs.activity].priority <= activity.priority) {
        match = Match::guest;
    }
    const auto is_after_another = [&run](const Frame& frame, PersonId who, PersonId met) {
        return frame.flags.has(FrameFlag::sought) && run.state.society.quarries[who].who.row != met;
    };
    if (other == id || match <= to_beat || is_after_another(own, id, other) ||
        (match == Match::waiting && is_after_another(theirs, other, id))) {
        return Match::none;
    }
    WorldFacts facts(run.definitions, run.state, id);
    facts.partner = other;
    return stage.with.holds(facts) && (match != Match::guest || has_time_for(run, other, activity)) ? match
                                                                                                    : Match::none;
}

/// Wakes those who wait for a partner and would have the newcomer. Gives the last of all those who wait.
PersonId show_to_those_waiting(Executor& run, PersonId newcomer, PlaceId place) {
    std::uint32_t left = run.state.scenes.gatherings[place].waiting;
    PersonId last;
    bool claimed = false;
    each_present(run.state.scenes, place, [&](PersonId other) {
        const Person& person = run.state.people[other];
        if (!is_picking(run, person)) {
            return true;
        }
        last = other;
        if (!claimed && person.wake != run.state.now() + 1 && !run.in_scene(other)) {
            run.catch_up(other);
            const Match match = match_of(run, other, run.stage_of(person.top), newcomer, Match::none);
            if (match != Match::none) {
                run.nudge(other);
            }
            // Only one of them can have a guest, but several may join a scene.
            claimed = match == Match::guest;
        }
        return --left > 0;
    });
    return last;
}

void stay_began(Executor& run, PersonId id) {
    Scenes& scenes = run.state.scenes;
    Person& person = run.state.people[id];
    Gathering& gathering = scenes.gatherings[person.at.place];
    Company& links = scenes.company[id];
    if (is_picking(run, person)) {
        ++gathering.waiting;
    } else if (gathering.waiting > 0) {
        links.previous = show_to_those_waiting(run, id, person.at.place);
    }
    links.next = std::exchange(links.previous ? scenes.company[links.previous].next : gathering.first, id);
    if (links.next) {
        scenes.company[links.next].previous = id;
    }
    person.flags.set(PersonFlag::listed);
    if (run.definitions.map.admissions[person.at.place].staged) {
        cast_those_at(run, person.at.place, id);
    }
}

bool find_company(Executor& run, PersonId id, const Stage& stage) {
    const PlaceId place = run.state.people[id].at.place;
    if (!place) {
        return false;
    }
    std::uint32_t waiting = run.state.scenes.gatherings[place].waiting;
    Match best = Match::none;
    PersonId found;
    each_present(run.state.scenes, place, [&](PersonId other) {
        if (const Match match = match_of(run, id, stage, other, best); match != Match::none) {
            best = match;
            found = other;
        }
        waiting -= waiting > 0 && is_picking(run, run.state.people[other]) ? 1U : 0U;
        return best < (waiting > 0 ? Match::waiting : Match::guest);
    });
    if (best == Match::guest) {
        run.invite(found, id);
    } else if (best == Match::waiting) {
        run.nudge(found);
    }
    if (found) {
        join(run, best == Match::third ? run.state.scenes.company[found].scene : open_meeting(run, id, found), id,
             found);
    }
    return static_cast<bool>(found);
}

Progress begin_pick(Executor& run, PersonId id, const Stage& stage) {
    if (find_company(run, id, stage)) {
        return Progress::finished;
    }
    const GameTime gives_up =
        std::min(run.state.now() + static_cast<Seconds>(stage.lasts.fixed), closing_time(run.view, id));
    return gives_up > run.state.now() ? run.hold(id, gives_up) : Progress::failed;
}

Progress check_pick(Executor& run, PersonId id, const Stage& stage) {
    const Person& person = run.state.people[id];
    if (run.in_scene(id) || (!person.top.flags.has(FrameFlag::guest) && find_company(run, id, stage))) {
        return Progress::finished;
    }
    return person.ends <= run.state.now() ? Progress::failed : Progress::running;
}

/// Walks to talking distance from the scene's first member. At a place without bounds they are there already.
Progress begin_approach(Executor& run, PersonId id, const Stage& /*stage*/) {
    const Scenes& scenes = run.state.scenes;
    const PersonId anchor = scenes.rows[scenes.company[id].scene].members.front();
    const Stance own = run.state.people[id].at;
    const Stance theirs = run.state.people[anchor].at;
    const double apart = distance(run.view.space.spot(own).point, run.view.space.spot(theirs).point);
    if (apart <= talking_distance || own.y == Stance::on_slot || theirs.y == Stance::on_slot) {
        return Progress::finished;
    }
    const auto toward = [share = talking_distance / apart](double from, double to) {
        return static_cast<std::uint16_t>(from + ((to - from) * share));
    };
    return run.walk(id, {own.place, toward(theirs.x, own.x), toward(theirs.y, own.y)}, std::nullopt);
}

} // namespace

SceneId open_scene(Executor& run, PersonId founder) {
    Scenes& scenes = run.state.scenes;
    const SceneId row = scenes.first_free ? scenes.first_free : scenes.rows.add({});
    Scene& scene = scenes.rows[row];
    scenes.first_free = std::exchange(scene.next_free, {});
    scene.draw = static_cast<std::uint32_t>(
        Random(run.definitions.seed, Purpose::duration, founder.index, run.state.people[founder].draws++).bits());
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

PersonId partner_of(const State& state, PersonId id) {
    const Person& person = state.people[id];
    if (person.top.flags.has(FrameFlag::sought)) {
        return living(state, state.society.quarries[id].who);
    }
    if (!person.flags.has(PersonFlag::in_scene)) {
        return person.top.flags.has(FrameFlag::reacting) ? row_of(state.stimuli.notices, id)->cause.source : PersonId{};
    }
    const Scene& scene = state.scenes.rows[state.scenes.company[id].scene];
    return scene.members[scene.members.front() == id ? 1 : 0];
}

void mark_social_places(Definitions& definitions) {
    Map& map = definitions.map;
    bool anywhere = false;
    for (const Activity& activity : definitions.activities) {
        Target where;
        for (const Stage& stage : activity.stages) {
            where = stage.verb == Verb::go ? stage.target : where;
            if (!stage.looks_around() || !definitions.has_scenes) {
                continue;
            }
            anywhere = anywhere || (where.goal != Goal::kind && where.goal != Goal::place);
            for (const PlaceId place : map.places_of(where)) {
                map.admissions[place].social = true;
            }
        }
    }
    for (const Script& script : definitions.scripts) {
        for (const PlaceId place : map.places_of(script.at)) {
            map.admissions[place].staged = true;
        }
    }
    for (Admission& admission : map.admissions) {
        admission.social = admission.social || admission.staged || anywhere;
    }
}

void add_scenes(Verbs& verbs) {
    verbs[Verb::pick] = {begin_pick, check_pick};
    verbs[Verb::approach] = {begin_approach, nullptr};
    verbs.stay_began = stay_began;
    verbs.stay_ended = stay_ended;
    verbs.leave_scene = leave_scene;
    verbs.leave_cast = leave_cast;
}

} // namespace populace
