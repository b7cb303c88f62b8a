// The verb with which a reaction walks relative to its stimulus, and not to a place: it goes to the stimulus, chases or
// follows whoever caused it (the "source"), flees, or goes back. The stage runner calls `begin_seek`. A chase is a
// series of short walks. Each sets `FrameFlag::returning`, so that the stage begins again when the walk ends and looks
// for the source afresh.

#include "features/senses/reactions.hpp"
#include "sim/basic_verbs.hpp"
#include "sim/movement.hpp"
#include "sim/scheduler.hpp"
#include "sim/stage_runner.hpp"
#include "sim/turns.hpp"

namespace populace::senses {
namespace {

/// Play ticks for which a chaser who has nowhere to walk waits before looking again.
constexpr std::int64_t second_look = 4;

/// Starts a walk to the point, which stops `within` metres short if the point is in the person's area. `own` is the
/// person's pose. The stage finishes at once if they are near enough already.
Progress walk_toward(Simulation& sim, PersonId id, const Pose& own, Point point, AreaId area, float within) {
    if (own.area == area && norm(point - own.point) <= within) {
        return Progress::finished;
    }
    return sim.movement.walk_to(
        id, footing_at(sim.view, id, own.area == area ? short_of(own.point, point, within) : point, area));
}

/// Returns where the source is at present or, if the stimulus has none, the point that it recorded.
Pose source_of(const Simulation& sim, const Stimulus& cause) {
    return cause.source ? pose_of(sim.view, cause.source) : Pose{cause.source_point, cause.area, {}};
}

Random draw_for(Simulation& sim, PersonId id) {
    return {sim.content.seed, Purpose::reaction, id.index, sim.state.people[id].draws++};
}

/// Tries four random points about `metres` away from the person, on the side away from the danger, and walks to the
/// reachable one that is furthest from it. A later point must be over 2 m further to win. With none, the stage
/// finishes.
Progress flee(Simulation& sim, PersonId id, const Pose& own, Point danger, float metres) {
    const nav::Surface& surface = sim.view.navigator.surface();
    Random random = draw_for(sim, id);
    const Vector off = unit(own.point - danger);
    const NavPoint here = goal_of(sim.view.navigator, sim.state, id);
    std::optional<NavPoint> best;
    for (int tries = 0; tries < 4; ++tries) {
        const Vector way = unit(off + toward_degrees(random.between(0, 360)) * 0.9F);
        const NavPoint nav_point = surface.onto_lane(surface.snap(own.point + way * metres, own.area));
        if (surface.are_connected(nav_point, here) &&
            (!best || norm(nav_point.point - danger) > norm(best->point - danger) + 2)) {
            best = nav_point;
        }
    }
    return best ? sim.movement.walk_to(id, *best) : Progress::finished;
}

/// Starts the next leg of a chase. A `source` stage finishes once the source is caught, and fails if the time runs out
/// first. A `follow` stage finishes when the time runs out.
Progress chase(Simulation& sim, PersonId id, const Seeking& seeking, Notice& notice) {
    const PlayTime now = sim.state.clock.play;
    if (notice.chases_until == PlayTime{}) {
        notice.chases_until = now + std::max<std::int64_t>(seeking.lasts, 1);
    }
    const Pose own = pose_of(sim.view, id);
    const Pose theirs = source_of(sim, notice.cause);
    const bool caught = own.area == theirs.area && norm(own.point - theirs.point) <= seeking.within + 0.5F;
    if (now >= notice.chases_until || (caught && seeking.goal == Seeking::Goal::source)) {
        notice.chases_until = {};
        return caught || seeking.goal == Seeking::Goal::follow ? Progress::finished : Progress::failed;
    }
    sim.state.people[id].top.flags.set(FrameFlag::returning);
    notice.chased = theirs.point;
    const NavPoint goal = footing_at(
        sim.view, id, own.area == theirs.area ? short_of(own.point, theirs.point, seeking.within) : theirs.point,
        theirs.area);
    // A chaser who is near enough, or can get no nearer (as at the bank of a pond), waits and looks again.
    const bool stuck = caught || (goal.area == own.area && norm(goal.point - own.point) < 0.5F);
    return !stuck && sim.movement.walk_to(id, goal) == Progress::running
               ? Progress::running
               : sim.stages.hold(id, GameTime::never(), now + second_look);
}

/// Walks to where the person stood when the reaction began. The stage finishes at once if they were walking then, or if
/// their place has gone.
Progress go_back(Simulation& sim, PersonId id, const Notice& notice, const Pose& own) {
    const Location origin = notice.origin;
    if (notice.stood == 0 || (origin.place && sim.map.admissions[origin.place].gone)) {
        return Progress::finished;
    }
    // Someone else may have taken the person's slot, so do not walk to it. The activity that they resume finds them
    // one.
    if (origin.place) {
        return origin.y == Location::on_slot ? Progress::finished : sim.movement.walk(id, origin, std::nullopt);
    }
    return walk_toward(sim, id, own, notice.origin_point, own.area, 0.1F);
}

Progress begin_seek(Simulation& sim, PersonId id, const Stage& stage) {
    const auto& seeking = stage.settings_as<Seeking>();
    if (!sim.state.people[id].top.flags.has(FrameFlag::reacting)) {
        // An order has started this activity, so there is no stimulus to go by.
        return Progress::failed;
    }
    Notice& notice = *row_of(sim.state.stimuli.notices, id);
    const Pose own = pose_of(sim.view, id);
    switch (seeking.goal) {
    case Seeking::Goal::away: return flee(sim, id, own, notice.cause.point, seeking.scatter);
    case Seeking::Goal::back: return go_back(sim, id, notice, own);
    case Seeking::Goal::stimulus: {
        Random random = draw_for(sim, id);
        const Vector way = toward_degrees(random.between(0, 360));
        const Vector off = way * static_cast<float>(seeking.scatter * random.between(0.5, 1));
        return walk_toward(sim, id, own, notice.cause.point + off, notice.cause.area,
                           seeking.scatter > 0 ? 0 : seeking.within);
    }
    default: return chase(sim, id, seeking, notice);
    }
}

} // namespace

void keep_chasing(Simulation& sim, const Notice& notice) {
    const PersonId id = notice.person;
    const Stage& stage = sim.stage_of(sim.state.people[id].top);
    const Seeking* seeking = stage.verb == &seek_verb ? &stage.settings_as<Seeking>() : nullptr;
    const MoveTarget* move_target = row_of(sim.state.move_targets, id);
    if (move_target == nullptr || seeking == nullptr ||
        (seeking->goal != Seeking::Goal::source && seeking->goal != Seeking::Goal::follow)) {
        return;
    }
    const Pose theirs = source_of(sim, notice.cause);
    const bool moved = notice.cause.source &&
                       (theirs.area != move_target->nav_point.area || norm(theirs.point - notice.chased) > 0.8F);
    if (moved || sim.state.clock.play >= notice.chases_until) {
        sim.turns.catch_up(id);
        sim.stages.end_stage(id, Progress::finished);
        sim.scheduler.wake_next_tick(id);
    }
}

constexpr Verb seek_verb{
    .kind = Verb::Kind::roam, .begin = begin_seek, .check = check_play_timer, .is_unpredictable = true};

} // namespace populace::senses
