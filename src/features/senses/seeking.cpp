// The verb with which a reaction walks relative to its stimulus, and not to a place: it goes to the stimulus, chases or
// follows whoever caused it (the "source"), flees, or goes back. The stage runner calls `begin_seek`. Chases and
// flights are the pursuit feature's.

#include "features/pursuit/pursuit.hpp"
#include "features/pursuit/queries.hpp"
#include "features/senses/reactions.hpp"
#include "sim/basic_verbs.hpp"
#include "sim/movement.hpp"
#include "sim/stage_runner.hpp"

namespace populace::senses {
namespace {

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
    if (pursuit::is_within_reach(sim.view, {own.point, own.area}, {point, area}, within)) {
        return Progress::finished;
    }
    return sim.movement.walk_to(id, goal_short_of(sim, id, own, {point, area, {}}, within));
}

Random draw_for(Simulation& sim, PersonId id) {
    return {sim.content.seed, Purpose::reaction, id.index, sim.state.people[id].draws++};
}

/// Starts the next leg of a chase. A `source` stage finishes once the source is caught, and fails if the time runs out
/// or the search for them is given up first. A `follow` stage finishes when the time runs out.
Progress chase(Simulation& sim, PersonId id, const Stage& stage, Notice& notice) {
    const auto& seeking = stage.settings_as<Seeking>();
    if (notice.chases_until == PlayTime{}) {
        notice.chases_until = sim.state.clock.play + std::max<std::int64_t>(seeking.lasts, 1);
    }
    const Stimulus& cause = notice.cause;
    const Progress progress =
        pursuit::pursue(sim, id,
                        {seeking.goal == Seeking::Goal::source ? pursuit::Aim::Kind::chase : pursuit::Aim::Kind::follow,
                         cause.source,
                         cause.source ? notice.chased : cause.source_point,
                         cause.area,
                         {},
                         seeking.within,
                         stage.pace,
                         notice.chases_until,
                         static_cast<std::uint32_t>(seeking.searches)});
    if (const pursuit::Pursuit* own = row_of(sim.state.pursuits, id)) {
        notice.chased = own->seen;
    } else {
        notice.chases_until = {};
    }
    return progress;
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
        return sim.stages.fail({FailureCause::no_stimulus});
    }
    Notice& notice = *row_of(sim.state.stimuli.notices, id);
    const Pose own = pose_of(sim.view, id);
    switch (seeking.goal) {
    case Seeking::Goal::away: return pursuit::run_from(sim, id, notice.cause.point, seeking.scatter);
    case Seeking::Goal::back: return go_back(sim, id, notice, own);
    case Seeking::Goal::stimulus: {
        Random random = draw_for(sim, id);
        if (const PlaceId place = notice.cause.source ? PlaceId{} : notice.cause.place;
            place && seeking.within == 0 && seeking.scatter == 0 && !sim.map.admissions[place].gone) {
            return sim.movement.walk(id, spread_over(place, random), std::nullopt);
        }
        const Vector way = toward_degrees(random.between(0, 360));
        const Vector off = way * static_cast<float>(seeking.scatter * random.between(0.5, 1));
        return walk_toward(sim, id, own, notice.cause.point + off, notice.cause.area,
                           seeking.scatter > 0 ? 0 : seeking.within);
    }
    default: return chase(sim, id, stage, notice);
    }
}

} // namespace

constexpr Verb seek_verb{
    .kind = Verb::Kind::roam, .begin = begin_seek, .check = check_play_timer, .is_unpredictable = true};

} // namespace populace::senses
