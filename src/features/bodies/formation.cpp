// Keeps the followers of a walking group beside and behind their leader. `Walking` calls `wish_beside` for each
// follower before each step, and uses the result as the follower's desired velocity in crowd avoidance. The first two
// followers walk abreast of the leader and the next two behind, and a narrow lane, a kerb or a wall makes them drop
// back.

#include "features/bodies/formation.hpp"

namespace populace::bodies {
namespace {

/// By follower: the offset to the leader's right, in half widths of the lane, and the row, where 0 is abreast.
constexpr std::array<std::pair<float, float>, limits::group_members - 1> places_in_line{
    {{-0.6F, 0}, {0.6F, 0}, {-0.25F, 1}, {0.25F, 1}}};
/// A follower who is more than this many metres from the leader finds their own path.
constexpr float lost_beyond = 12;
/// The formation breaks up when the leader is within this many metres of the goal.
constexpr float parting_within = 2.5F;
/// A follower who is more than this many metres above or below the leader's lane is on another, such as under a bridge.
constexpr float other_level_beyond = 1;

} // namespace

float rise_beside(const Body& follower, const Body& leader, const PathCorridor& corridor) {
    const PathCorridor::Waypoint& next = corridor.waypoints.at(corridor.next);
    if (next.room <= 0) {
        return 0;
    }
    const Vector leg = next.point - corridor.from;
    const float ahead = dot(follower.position - leader.position, leg) / std::max(dot(leg, leg), 1.0F);
    return leader.position.z + (ahead * (next.point.z - corridor.from.z)) - follower.position.z;
}

std::optional<Vector> wish_beside(const Body& follower, const Body& leader, const PathCorridor& corridor, float widest,
                                  nav::Walls walls) {
    const PathCorridor::Waypoint& next = corridor.waypoints.at(corridor.next);
    const bool arriving = corridor.ends != 0 && corridor.next + 1 == corridor.count &&
                          norm(next.point - leader.position) < parting_within;
    if (arriving || next.hold == PathCorridor::Hold::rail || leader.area != follower.area ||
        distance(leader.position, follower.position) > lost_beyond ||
        std::abs(rise_beside(follower, leader, corridor)) > other_level_beyond) {
        return std::nullopt;
    }
    // Someone who is still crossing when their leader turns along the far pavement does not cut the corner.
    if (corridor.kerb != Vector{} && corridor.room_to_kerb(follower.position) < -0.5F) {
        return unit(corridor.kerb) * (-1.2F * corridor.speed);
    }
    const auto [offset, row] = places_in_line.at(follower.rank);
    const float apart = follower.radius + leader.radius + 0.15F;
    const auto place_at = [&](float aside, float rows) {
        // Where the lane is too narrow to walk abreast, the follower drops back far enough to keep clear of the leader.
        const float lacking = std::sqrt(std::max((apart * apart) - (aside * aside), 0.0F));
        const float back = rows > 0 ? (rows * (apart + 0.3F)) : lacking * static_cast<float>(follower.rank + 1);
        return leader.position + right_of(leader.heading) * aside + leader.heading * -back;
    };
    const float most = row > 0 ? widest / 2 : widest;
    const float side = std::clamp(offset * (next.room > 0 ? next.room : 2 * widest), -most, most);
    Point place = place_at(side, row);
    if (const float room = corridor.kerb != Vector{} ? corridor.room_to_kerb(place) : 0; room < 0) {
        place = place_at(std::copysign(std::max(std::abs(side) + room, 0.0F), side), row);
    }
    if (next.hold != PathCorridor::Hold::free &&
        !walls.is_clear(follower.position, place, follower.area, 0.7F * follower.radius)) {
        // A wall is in the way, so try single file.
        place = place_at(0, 0);
        if (!walls.is_clear(follower.position, place, follower.area, 0)) {
            return std::nullopt;
        }
    }
    const Vector gap = place - follower.position;
    if (norm(leader.velocity) < 0.1F && norm(gap) < 0.5F) {
        return Vector{};
    }
    // Match the leader's velocity and close the gap, at up to 1.4 times the leader's walking speed.
    const Vector wish = leader.velocity + gap * 1.2F;
    return wish * std::min(1.4F * corridor.speed / std::max(norm(wish), 1e-3F), 1.0F);
}

} // namespace populace::bodies
