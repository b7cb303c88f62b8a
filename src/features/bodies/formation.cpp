#include "features/bodies/formation.hpp"

#include "nav/walls.hpp"

namespace populace::bodies {
namespace {

/// Each follower's offset across the lane, in half widths to the right, and their row.
constexpr std::array<std::pair<float, float>, limits::group_members - 1> places_in_line{
    {{-0.6F, 0}, {0.6F, 0}, {-0.25F, 1}, {0.25F, 1}}};
constexpr float lost_beyond = 12; // metres
constexpr float parting_within = 2.5F;

} // namespace

std::optional<Vector> wish_beside(const Body& follower, const Body& leader, const PathCorridor& corridor, float widest,
                                  const Grid* walls) {
    const PathCorridor::Waypoint& next = corridor.waypoints.at(corridor.next);
    const bool arriving = corridor.ends != 0 && corridor.next + 1 == corridor.count &&
                          norm(next.point - leader.position) < parting_within;
    if (arriving || leader.area != follower.area || norm(leader.position - follower.position) > lost_beyond) {
        return std::nullopt;
    }
    const auto [offset, row] = places_in_line.at(follower.rank);
    const float apart = follower.radius + leader.radius + 0.15F;
    const auto place_at = [&](float side, float rows) {
        // Where the lane leaves no room abreast, they drop back.
        const float lacking = std::sqrt(std::max((apart * apart) - (side * side), 0.0F));
        const float back = rows > 0 ? (rows * (apart + 0.3F)) : lacking * static_cast<float>(follower.rank + 1);
        return leader.position + right_of(leader.heading) * side + leader.heading * -back;
    };
    const float most = row > 0 ? widest / 2 : widest;
    Point place = place_at(std::clamp(offset * (next.room > 0 ? next.room : 2 * widest), -most, most), row);
    if (walls != nullptr &&
        !nav::is_clear(*walls, follower.position, place, 0.7F * nav::clearance_for(*walls, follower.radius))) {
        place = place_at(0, 0);
        if (!nav::is_clear(*walls, follower.position, place, 0)) {
            return std::nullopt;
        }
    }
    const Vector gap = place - follower.position;
    if (norm(leader.velocity) < 0.1F && norm(gap) < 0.5F) {
        return Vector{};
    }
    const Vector wish = leader.velocity + gap * 1.2F;
    return wish * std::min(1.4F * corridor.speed / std::max(norm(wish), 1e-3F), 1.0F);
}

} // namespace populace::bodies
