#include "features/bodies/escorting.hpp"

#include "features/bodies/path_follower.hpp"

namespace populace::bodies {
namespace {

/// A small child within this many metres of their minder is keeping up.
constexpr float within_reach = 4;
/// Beyond this many metres, whichever of the two is ahead stands and waits.
constexpr float out_of_reach = 6;

/// Gives a small child who has just dropped out of formation their minder's path. A search from where the child walks
/// might begin on another lane, and lead another way.
void take_same_path(Sight& sight, nav::Walls walls, const Body& child, const Body& minder) {
    const PathCorridor& theirs = sight.corridors[minder.corridor];
    if (sight.corridors[child.corridor].count == 0 && !theirs.is_on_last_leg() && child.area == minder.area &&
        (theirs.waypoints[theirs.next].hold != PathCorridor::Hold::surface ||
         walls.is_clear(child.position, minder.position, child.area, 0))) {
        sight.corridors[child.corridor] = theirs;
    }
}

/// Lets a small child step on to a crossing after their minder, even if the light has just changed.
void cross_together(PathCorridor& own, const Body& minder, const Map& map) {
    if (own.count == 0 || own.waypoints[own.next].light == 0) {
        return;
    }
    const Light& light = map.lights[own.waypoints[own.next].light - 1];
    if (dot(light.position - minder.position, unit(light.position - own.from)) < light.radius) {
        own.waypoints[own.next].light = 0;
    }
}

/// Has a small child who is caught at the end of a wall step across to the line that their minder took past it.
void step_in_behind(PathCorridor& own, const Body& child, const Body& minder, PlayTime now) {
    const float aside = dot(minder.position - child.position, right_of(minder.heading));
    if (own.count > 0 && now - std::max(own.gained, own.backs_until) > play_ticks_per_second &&
        std::abs(aside) > 0.1F) {
        own.backing = right_of(minder.heading) * std::clamp(aside, -stepping_aside, stepping_aside);
        own.backs_until = now + play_ticks_per_second;
    }
}

} // namespace

float room_for_child(nav::Walls walls, const Body& child, const Body& minder, float widest) {
    constexpr float look_ahead = 3;
    const Vector aside = right_of(minder.heading) * (child.rank % 2 == 0 ? -widest : widest);
    const bool is_clear = !walls.foothold_at(minder.position, minder.area) ||
                          (walls.is_clear(minder.position, minder.position + aside, minder.area, 0) &&
                           walls.is_clear(minder.position + aside,
                                          minder.position + (aside + minder.heading * look_ahead), minder.area, 0));
    return is_clear ? widest : 0;
}

float heed_minder_indoors(PathCorridor& own, const Body& child, const Body& minder, PlayTime now) {
    if (minder.posture != Body::Posture::walking) {
        own.waypoints[own.next < own.count ? own.next : 0].light = 0;
    } else if (distance(child.position, minder.position) > within_reach) {
        own.gained = now;
        return 0;
    }
    return 1;
}

Escorting keep_with_minder(Simulation& sim, const Body& child, const Body& minder, std::optional<Vector> wish) {
    Sight& sight = sim.state.sight;
    const nav::Walls walls = sim.view.navigator.walls();
    PathCorridor& own = sight.corridors[child.corridor];
    const Vector gap = minder.position - child.position;
    cross_together(own, minder, sim.map);
    // A small child and their minder who have come apart wait for each other. Waiting is not being stuck. The child
    // finds their own way then, since formation knows no way round a queue.
    const auto left_for = [&minder](const Body& each) { return norm(minder.goal + (Point{} - each.position)); };
    const bool walks_off = own.count > 0 && dot(gap, own.waypoints[own.next].point - child.position) < 0;
    const bool is_at_back = dot(gap, minder.heading) > 0;
    const bool has_further = left_for(child) > left_for(minder);
    // If the two are walking apart, as when one has to go round a wall, the one who is nearer to the goal waits.
    const bool is_behind = walks_off ? is_at_back && has_further : is_at_back || has_further;
    Escorting escorting{wish};
    if (norm(gap) > within_reach) {
        escorting.wish.reset();
        step_in_behind(own, child, minder, sim.state.clock.play);
        (is_behind ? escorting.minders_pace : escorting.childs_pace) = norm(gap) > out_of_reach ? 0 : 0.25F;
    }
    if (norm(gap) > out_of_reach) {
        sight.corridors[(is_behind ? minder : child).corridor].gained = sim.state.clock.play;
    } else if (!escorting.wish) {
        take_same_path(sight, walls, child, minder);
    }
    return escorting;
}

} // namespace populace::bodies
