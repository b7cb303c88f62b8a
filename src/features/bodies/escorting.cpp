#include "features/bodies/escorting.hpp"

#include "features/bodies/path_follower.hpp"
#include "features/households/queries.hpp"

namespace populace::bodies {
namespace {

/// A small child within this many metres of their minder is keeping up.
constexpr float within_reach = 4;
/// Beyond this many metres, the minder stands and waits.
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

/// Whether the child's path ends by their minder, rather than at the goal of the walk or where the minder once was.
bool leads_to_minder(const PathCorridor& own, const Body& minder) {
    return own.count > 0 && own.ends == 0 && norm(own.waypoints[own.count - 1U].point - minder.position) < 2;
}

} // namespace

bool is_escorted(const State& state, const Body& body) {
    return body.leader && households::minder_of(state, body.person) == body.leader;
}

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

float heed_unseen_minder(const State& state, PathCorridor& own, PersonId minder) {
    if (!state.people[minder].flags.has(PersonFlag::walking) || state.trips[minder].departed <= state.clock.play) {
        return 1;
    }
    own.gained = state.clock.play;
    return 0;
}

const Body* minder_to_rejoin(const State& state, const Body& child) {
    const Body* minder = is_escorted(state, child) ? find_body(state.sight.bodies, child.leader) : nullptr;
    return minder != nullptr && minder->corridor != Body::no_corridor &&
                   distance(child.position, minder->position) > within_reach
               ? minder
               : nullptr;
}

Escorting keep_with_minder(Simulation& sim, const Body& child, const Body& minder, std::optional<Vector> wish) {
    Sight& sight = sim.state.sight;
    const PlayTime now = sim.state.clock.play;
    PathCorridor& own = sight.corridors[child.corridor];
    cross_together(own, minder, sim.map);
    const double gap = distance(child.position, minder.position);
    if (gap <= within_reach) {
        if (!wish) {
            take_same_path(sight, sim.view.navigator.walls(), child, minder);
        }
        return {wish};
    }
    // The child finds a way to their minder, since formation knows none round a queue, and a way of their own to the
    // goal might lead round the other side of a block.
    if (!leads_to_minder(own, minder) && (now.count + child.person.index) % play_ticks_per_second == 0) {
        own.stale = 1;
    }
    if (gap <= out_of_reach) {
        return {std::nullopt, 0.25F};
    }
    // Waiting is not being stuck.
    sight.corridors[minder.corridor].gained = now;
    return {std::nullopt, 0};
}

} // namespace populace::bodies
