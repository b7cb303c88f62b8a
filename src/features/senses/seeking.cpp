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

/// Returns whether the two are within that many metres of each other, with no wall or floor between them.
bool is_within_reach(const Simulation& sim, const Pose& own, const Pose& other, float metres) {
    const nav::Walls walls = sim.view.navigator.walls();
    return (own.area == other.area || (walls.is_tiled(own.area) && walls.is_tiled(other.area))) &&
           norm(other.point - own.point) <= metres && std::abs(other.point.z - own.point.z) <= std::max(metres, 2.0F) &&
           walls.is_in_earshot(own.point, other.point, own.area);
}

/// Returns the goal that is `within` metres short of the other, or at their very point if something lies between.
NavPoint goal_short_of(const Simulation& sim, PersonId id, const Pose& own, const Pose& other, float within) {
    const Point near = short_of(own.point, other.point, within);
    const bool may_stop_short = own.area == other.area &&
                                sim.view.navigator.walls().is_in_earshot(near, other.point, other.area) &&
                                (std::abs(other.point.z - own.point.z) < 2 || norm(other.point - own.point) > within);
    return footing_at(sim.view, id, may_stop_short ? near : other.point, other.area);
}

/// Starts a walk to the point, which stops `within` metres short if the point is in the person's area. `own` is the
/// person's pose. The stage finishes at once if they are near enough already.
Progress walk_toward(Simulation& sim, PersonId id, const Pose& own, Point point, AreaId area, float within) {
    if (is_within_reach(sim, own, {point, area, {}}, within)) {
        return Progress::finished;
    }
    return sim.movement.walk_to(id, goal_short_of(sim, id, own, {point, area, {}}, within));
}

/// Returns where the source is at present or, if the stimulus has none, the point that it recorded.
Pose source_of(const Simulation& sim, const Stimulus& cause) {
    return cause.source ? pose_of(sim.view, cause.source) : Pose{cause.source_point, cause.area, {}};
}

Random draw_for(Simulation& sim, PersonId id) {
    return {sim.content.seed, Purpose::reaction, id.index, sim.state.people[id].draws++};
}

/// Returns where flight from an open floor indoors leads out of the building, and the direction away from its door, or
/// nothing if there is no such door. The door that is nearest, and least toward the danger, wins.
std::optional<Pose> way_out(const Simulation& sim, const NavPoint& here, Point danger) {
    const Map& map = sim.map;
    std::optional<Pose> best;
    std::tuple least(HUGE_VAL, 0.0F, 0.0F);
    for (const Door& door :
         here.footing == Footing::floor && map.areas[here.area].indoors ? map.doors : std::span<const Door>{}) {
        for (std::size_t side = 0; side < (door.gone ? 0U : 2U); ++side) {
            const Point inside = door.sides.at(side);
            const std::tuple own(distance(here.point, inside) - (distance(danger, inside) / 2), inside.x, inside.y);
            if (same_building(map, door.areas.at(side), here.area) && !map.areas[door.areas.at(1 - side)].indoors &&
                own < least) {
                least = own;
                best = Pose{door.sides.at(1 - side), door.areas.at(1 - side), unit(inside - here.point)};
            }
        }
    }
    return best;
}

/// Tries a few random points about `metres` away from the person, on the side away from the danger, and walks to the
/// reachable one that is furthest from it. A later point must be over 2 m further to win. From a room they flee by the
/// door, and on from there. With nowhere to go, the stage finishes.
Progress flee(Simulation& sim, PersonId id, const Pose& own, Point danger, float metres) {
    const nav::Surface surface = sim.view.navigator.surface();
    Random random = draw_for(sim, id);
    const NavPoint here = goal_of(sim.view.navigator, sim.state, id);
    const Pose from = way_out(sim, here, danger).value_or(Pose{own.point, own.area, unit(own.point - danger)});
    if (sim.map.areas[from.area].indoors && here.footing == Footing::floor) {
        return Progress::finished;
    }
    std::optional<NavPoint> best;
    double furthest = 0;
    for (int tries = 0; tries < (here.is_on_surface() ? 8 : 4); ++tries) {
        // Among walls the way straight on may be shut, so the later points lie all round.
        const Vector way = unit(from.facing + toward_degrees(random.between(0, 360)) * (tries < 4 ? 0.9F : 3.0F));
        const NavPoint goal = surface.onto_ground(here.is_on_surface() && from.area == own.area
                                                      ? surface.snap_beside(from.point + way * metres, here)
                                                      : surface.snap(from.point + way * metres, from.area));
        if (!surface.are_connected(goal, here) || surface.is_on_road(goal.point, goal.area) ||
            (best && distance(goal.point, danger) <= furthest + 2)) {
            continue;
        }
        // A point just behind a wall may be a long way round, or behind a lock.
        const Length length =
            here.is_on_surface() || sim.view.has_own_routes(id) ? sim.movement.measure(id, here, goal) : 0;
        const double gain = distance(goal.point, danger) - (std::max(populace::metres(length) - (2 * metres), 0.0) / 2);
        if (length < unreachable && (!best || gain > furthest + 2)) {
            best = goal;
            furthest = gain;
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
    const bool caught = is_within_reach(sim, own, theirs, seeking.within + 0.5F);
    if (now >= notice.chases_until || (caught && seeking.goal == Seeking::Goal::source)) {
        notice.chases_until = {};
        return caught || seeking.goal == Seeking::Goal::follow ? Progress::finished : Progress::failed;
    }
    sim.state.people[id].top.flags.set(FrameFlag::returning);
    notice.chased = theirs.point;
    const NavPoint goal = goal_short_of(sim, id, own, theirs, seeking.within);
    // A chaser who is near enough, or can get no nearer (as at the bank of a pond), waits and looks again.
    const bool stuck = caught || (goal.area == own.area && distance(goal.point, own.point) < 0.5);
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
