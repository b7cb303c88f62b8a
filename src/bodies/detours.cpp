#include "bodies/detours.hpp"

#include "space/walls.hpp"

namespace populace {
namespace {

constexpr float foresight = 4; // metres
constexpr float elbow_room = 0.15F;

/// It rises with the angle from `ahead`, from 0 to 4 for a whole turn, and needs no trigonometry.
float turn_of(Vector direction, Vector ahead, float side) {
    const float along = dot(direction, ahead);
    return dot(direction, right_of(ahead)) * side >= 0 ? 1 - along : 3 + along;
}

/// The direction that just clears the clump on one side: 1 for the right, and -1 for the left.
std::optional<Vector> tangent_of(std::span<const Obstacle* const> clump, const Body& body, Vector ahead, float side) {
    std::optional<Vector> widest;
    for (const Obstacle* each : clump) {
        const Vector toward = each->position - body.position;
        const float sine = std::min((each->radius + body.radius + elbow_room) / std::max(norm(toward), 1e-3F), 1.0F);
        const Vector edge = unit(toward) * std::sqrt(1 - (sine * sine)) + right_of(unit(toward)) * (sine * side);
        const float turn = turn_of(edge, ahead, side);
        widest = turn < 2 && (!widest || turn > turn_of(*widest, ahead, side)) ? edge : widest;
    }
    return widest;
}

} // namespace

Vector way_round(std::span<const Obstacle> obstacles, const Body& body, Vector ahead, const Grid* walls,
                 std::vector<const Obstacle*>& clump) {
    const Vector heading = unit(ahead);
    const float reach = std::min(norm(ahead), foresight);
    const auto stands = [&body](const Obstacle& each) { return each.area == body.area && norm(each.velocity) < 0.3F; };
    clump.clear();
    for (const Obstacle& each : obstacles) {
        const Vector toward = each.position - body.position;
        if (dot(toward, heading) > 0 && dot(toward, heading) < reach && clump.size() < largest_clump &&
            std::abs(dot(toward, right_of(heading))) < each.radius + body.radius + elbow_room && stands(each)) {
            clump.push_back(&each);
        }
    }
    for (std::size_t i = 0; i < clump.size(); ++i) {
        for (const Obstacle& each : obstacles) {
            const float gap = norm(each.position - clump[i]->position) - each.radius - clump[i]->radius;
            if (gap < 2 * (body.radius + elbow_room) && clump.size() < largest_clump && stands(each) &&
                std::ranges::count(clump, &each) == 0) {
                clump.push_back(&each);
            }
        }
    }
    std::optional<Vector> best;
    for (const float side : {1.0F, -1.0F}) {
        const std::optional<Vector> edge = clump.size() > 1 ? tangent_of(clump, body, heading, side) : std::nullopt;
        if (edge && (!best || dot(*edge, heading) > dot(*best, heading)) &&
            (walls == nullptr || is_clear(*walls, body.position, body.position + *edge * (reach / 2), 0))) {
            best = edge;
        }
    }
    return best.value_or(ahead);
}

} // namespace populace
