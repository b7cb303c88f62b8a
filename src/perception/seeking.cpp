#include "economy/things.hpp"
#include "people/memory.hpp"
#include "perception/perception.hpp"
#include "space/walls.hpp"

/// The stages that go to no place. One that has to look again sets `returning`, and so begins anew when its walk ends.
namespace populace {
namespace {

using Aims = Seeking::Aim;

/// Metres up to which someone cuts straight across, rather than going by the lanes.
constexpr float shortcut = 15;
constexpr std::int64_t second_look = 4; // play ticks

/// The spot for a point, or the bank if the point is in a wall.
Spot footing_at(const Executor& run, PersonId id, Point point, AreaId area) {
    const LaneGraph& graph = run.view.space.graph();
    Spot spot = graph.attach(point, area);
    if (graph.is_walled(area)) {
        return is_blocked(run.definitions.map.grid, point)
                   ? Spot{graph.lane_point(spot), spot.edge, spot.along, 0, area}
                   : spot;
    }
    if (const Spot here = goal_of(run.view.space, run.state, id);
        here.edge && here.area == area && norm(point - here.point) < shortcut) {
        spot = {point, here.edge, here.along, length_between(point, graph.lane_point(here)), area};
    }
    return spot;
}

/// Stops that many metres short, if it is in the same area.
Progress walk_toward(Executor& run, PersonId id, const Pose& own, Point point, AreaId area, float within) {
    if (own.area == area && norm(point - own.point) <= within) {
        return Progress::finished;
    }
    return run.walk_to(id, footing_at(run, id, own.area == area ? short_of(own.point, point, within) : point, area));
}

Pose source_of(const Executor& run, const Stimulus& cause) {
    return cause.source ? pose_of(run.view, cause.source) : Pose{cause.source_point, cause.area, {}};
}

Random draw_for(Executor& run, PersonId id) {
    return {run.definitions.seed, Purpose::reaction, id.index, run.state.people[id].draws++};
}

/// Of a few ways off, the one that ends furthest from it on ground that they can reach.
Progress flee(Executor& run, PersonId id, const Pose& own, Point danger, float metres) {
    const LaneGraph& graph = run.view.space.graph();
    Random random = draw_for(run, id);
    const Vector off = unit(own.point - danger);
    const std::uint32_t component = graph.component(goal_of(run.view.space, run.state, id));
    std::optional<Spot> best;
    for (int tries = 0; tries < 4; ++tries) {
        const Vector way = unit(off + toward_degrees(random.between(0, 360)) * 0.9F);
        Spot spot = graph.attach(own.point + way * metres, own.area);
        spot = spot.edge ? Spot{graph.lane_point(spot), spot.edge, spot.along, 0, own.area} : spot;
        if (graph.component(spot) == component &&
            (!best || norm(spot.point - danger) > norm(best->point - danger) + 2)) {
            best = spot;
        }
    }
    return best ? run.walk_to(id, *best) : Progress::finished;
}

Progress chase(Executor& run, PersonId id, const Seeking& seeking, Notice& notice) {
    const PlayTime now = run.state.clock.play;
    notice.chases_until =
        notice.chases_until == PlayTime{} ? now + std::max<std::int64_t>(seeking.lasts, 1) : notice.chases_until;
    const Pose own = pose_of(run.view, id);
    const Pose theirs = source_of(run, notice.cause);
    const bool caught = own.area == theirs.area && norm(own.point - theirs.point) <= seeking.within + 0.5F;
    if (now >= notice.chases_until || (caught && seeking.aim == Aims::source)) {
        notice.chases_until = {};
        return caught || seeking.aim == Aims::follow ? Progress::finished : Progress::failed;
    }
    run.state.people[id].top.flags.set(FrameFlag::returning);
    notice.chased = theirs.point;
    const Spot goal =
        footing_at(run, id, own.area == theirs.area ? short_of(own.point, theirs.point, seeking.within) : theirs.point,
                   theirs.area);
    // They wait at the bank for someone whom they cannot get at.
    const bool stuck = caught || (goal.area == own.area && norm(goal.point - own.point) < 0.5F);
    return !stuck && run.walk_to(id, goal) == Progress::running ? Progress::running
                                                                : run.hold(id, GameTime::never(), now + second_look);
}

Progress fetch(Executor& run, PersonId id, const Seeking& seeking) {
    const Thing* thing = Survey(run.view, id).thing_for(seeking);
    if (thing == nullptr) {
        return Progress::failed;
    }
    const Spot here = goal_of(run.view.space, run.state, id);
    if (norm(thing->point - here.point) <= arms_length) {
        return pick_up(run, id, thing->id) ? Progress::finished : Progress::failed;
    }
    const bool afloat =
        run.view.space.graph().is_walled(thing->area) && is_blocked(run.definitions.map.grid, thing->point);
    Spot goal = footing_at(run, id, afloat ? thing->point : short_of(here.point, thing->point, 0.3F), thing->area);
    goal = norm(goal.point - thing->point) <= arms_length ? goal : footing_at(run, id, thing->point, thing->area);
    run.state.people[id].top.flags.set(FrameFlag::returning);
    return run.walk_to(id, goal) == Progress::running ? Progress::running : Progress::failed;
}

Progress go_back(Executor& run, PersonId id, const Notice& notice, const Pose& own) {
    const Stance origin = notice.origin;
    if (notice.stood == 0 || (origin.place && run.definitions.map.admissions[origin.place].gone)) {
        return Progress::finished;
    }
    // Their slot may be another's by now, so what they resume takes them to one.
    if (origin.place) {
        return origin.y == Stance::on_slot ? Progress::finished : run.walk(id, origin, std::nullopt);
    }
    return walk_toward(run, id, own, notice.origin_point, own.area, 0.1F);
}

Progress explore(Executor& run, PersonId id) {
    if (!explores(run.definitions, run.state, id)) {
        return Progress::failed;
    }
    Fog& fog = run.state.society.fogs[id];
    const Spot here = goal_of(run.view.space, run.state, id);
    const Random random(run.definitions.seed, Purpose::exploring, id.index, run.state.people[id].draws++);
    const std::optional<Point> goal = somewhere_unseen(run.definitions, fog, here.point, random);
    if (!goal) {
        return Progress::finished;
    }
    // One try at each is enough, whether or not there is a way.
    mark_seen(run.definitions, fog, *goal);
    Spot spot = run.view.space.graph().attach(*goal, outdoors);
    spot = spot.edge ? Spot{run.view.space.graph().lane_point(spot), spot.edge, spot.along, 0, outdoors} : spot;
    return run.walk_to(id, spot) == Progress::running ? Progress::running : Progress::finished;
}

/// Goes to where someone is, or is going, until both are there.
Progress seek_out(Executor& run, PersonId id) {
    constexpr std::uint8_t most_tries = 5;
    State& state = run.state;
    Person& person = state.people[id];
    Quarry& quarry = state.society.quarries[id];
    if (!person.top.flags.has(FrameFlag::sought)) {
        Shortage ignored;
        quarry = {known_as(state,
                           Survey(run.view, id).partner_for(run.definitions.activities[person.top.activity], ignored))};
        person.top.flags.set(FrameFlag::sought);
    }
    const PersonId other = living(state, quarry.who);
    if (!other || quarry.tries++ == most_tries) {
        return Progress::failed;
    }
    const Person& theirs = state.people[other];
    const Spot own = goal_of(run.view.space, state, id);
    const Spot goal = goal_of(run.view.space, state, other);
    const bool there = theirs.at.place ? theirs.at.place == person.at.place && quarry.tries > 1
                                       : own.area == goal.area && norm(goal.point - own.point) < 2 * arms_length;
    if (there && !theirs.flags.has(PersonFlag::walking)) {
        return Progress::finished;
    }
    person.top.flags.set(FrameFlag::returning);
    if (there) {
        return run.hold(id, GameTime::never(), std::max(theirs.play_wake, state.clock.play) + 1);
    }
    if (!theirs.at.place) {
        return run.walk_to(id, footing_at(run, id, short_of(own.point, goal.point, 1), goal.area));
    }
    const bool seated = theirs.at.y == Stance::on_slot;
    return run.walk(id, seated ? spread_over(theirs.at.place, draw_for(run, id)) : theirs.at, std::nullopt);
}

Progress begin_seek(Executor& run, PersonId id, const Stage& stage) {
    const Seeking& seeking = *stage.seeking;
    if (seeking.aim == Aims::thing) {
        return fetch(run, id, seeking);
    }
    if (seeking.aim == Aims::unknown || seeking.aim == Aims::person) {
        return seeking.aim == Aims::unknown ? explore(run, id) : seek_out(run, id);
    }
    if (!run.state.people[id].top.flags.has(FrameFlag::reacting)) {
        // An order has started it, so there is nothing to go to.
        return Progress::failed;
    }
    Notice& notice = *row_of(run.state.stimuli.notices, id);
    const Pose own = pose_of(run.view, id);
    switch (seeking.aim) {
    case Aims::away: return flee(run, id, own, notice.cause.point, seeking.scatter);
    case Aims::back: return go_back(run, id, notice, own);
    case Aims::stimulus: {
        Random random = draw_for(run, id);
        const Vector way = toward_degrees(random.between(0, 360));
        const Vector off = way * static_cast<float>(seeking.scatter * random.between(0.5, 1));
        return walk_toward(run, id, own, notice.cause.point + off, notice.cause.area,
                           seeking.scatter > 0 ? 0 : seeking.within);
    }
    default: return chase(run, id, seeking, notice);
    }
}

Progress check_seek(Executor& run, PersonId id, const Stage& /*stage*/) {
    return run.state.people[id].play_wake <= run.state.clock.play ? Progress::finished : Progress::running;
}

} // namespace

void add_seeking(Verbs& verbs) { verbs[Verb::seek] = {begin_seek, check_seek}; }

void keep_chasing(Executor& run, const Notice& notice) {
    const PersonId id = notice.person;
    const Seeking* seeking = run.stage_of(run.state.people[id].top).seeking.get();
    const Aim* aim = row_of(run.state.aims, id);
    if (aim == nullptr || seeking == nullptr || (seeking->aim != Aims::source && seeking->aim != Aims::follow)) {
        return;
    }
    const Pose theirs = source_of(run, notice.cause);
    const bool moved =
        notice.cause.source && (theirs.area != aim->spot.area || norm(theirs.point - notice.chased) > 0.8F);
    if (moved || run.state.clock.play >= notice.chases_until) {
        run.catch_up(id);
        run.end_stage(id, Progress::finished);
        run.nudge(id);
    }
}

} // namespace populace
