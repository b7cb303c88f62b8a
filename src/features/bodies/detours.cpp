// Steers a walking body round a group of the game's obstacles that stand still, such as a fence made of discs. Crowd
// avoidance considers one disc at a time, and would stall between two. So before avoidance, `Walking` calls
// `way_round`, which finds the obstacles in the body's way, grows them into a "clump" by adding every obstacle that
// leaves no gap to walk through, and heads along the tangent on the clump's shorter side.

#include "features/bodies/detours.hpp"

#include "features/bodies/crowd.hpp"

#include <iterator>

namespace populace::bodies {
namespace {

/// How many metres ahead a body looks for obstacles.
constexpr float foresight = 4;
/// The gap in metres to leave between a body and an obstacle.
constexpr float elbow_room = 0.15F;

/// Returns a measure of the angle from `ahead` to `direction`, turning right if `side` is 1 and left if it is -1. It
/// rises from 0 to 4 over a whole turn, and needs no trigonometry. Both vectors have unit length.
float turn_of(Vector direction, Vector ahead, float side) {
    const float along = dot(direction, ahead);
    return dot(direction, right_of(ahead)) * side >= 0 ? 1 - along : 3 + along;
}

/// Returns the point's position in metres along the axis that obstacles are sorted by. The axis is slanted because
/// fences tend to follow x or y, and one at right angles to the axis would have the same key all along.
double slant_of(Point point) { return (0.6 * point.x) + (0.8 * point.y); }

} // namespace

void Detours::file(const State& state) {
    const Sight& sight = state.sight;
    standing_.clear();
    standing_.reserve(sight.obstacles.size() + sight.bodies.capacity());
    std::ranges::copy_if(sight.obstacles, std::back_inserter(standing_),
                         [](const Obstacle& each) { return norm(each.velocity) < 0.3F; });
    for (const Body& body : sight.bodies) {
        if (body.posture == Body::Posture::walking && body.mover != Mover::game) {
            continue;
        }
        const bool stands = body.mover == Mover::game
                                ? body.posture != Body::Posture::absent && norm(body.velocity) < 0.3F
                                : !yields(state, body);
        if (stands && body.avoids != 0 && body.status == Body::Status::lent) {
            standing_.push_back(
                {body.person.index, body.position, body.area, std::min(body.radius, Crowd::largest_radius)});
        }
    }
    std::ranges::sort(standing_, {}, [](const Obstacle& each) {
        return std::tuple(slant_of(each.position), each.key, each.position.x, each.radius);
    });
}

void Detours::make_room(Clump& clump) const {
    clump.members.reserve(standing_.capacity());
    clump.taken.resize(standing_.capacity());
}

void Detours::add_near(Point point, const Body& body, float range, const auto& belongs, Clump& clump) const {
    const auto first = std::ranges::lower_bound(standing_, slant_of(point) - range, {},
                                                [](const Obstacle& each) { return slant_of(each.position); });
    for (auto row = static_cast<std::uint32_t>(first - standing_.begin());
         row < standing_.size() && slant_of(standing_[row].position) <= slant_of(point) + range; ++row) {
        const Obstacle& each = standing_[row];
        if (clump.taken[row] == 0 && each.area == body.area && belongs(each) &&
            std::abs(each.position.z - body.position.z) < storey + 1 &&
            norm(each.position - Point{} - body.goal) > each.radius + body.radius + (2 * elbow_room)) {
            clump.taken[row] = 1;
            clump.members.push_back(row);
        }
    }
}

/// Returns the direction that just clears the clump on one side, which is 1 for the right and -1 for the left. Edges
/// that need half a turn or more are ignored, and the result is nothing if no other is left.
std::optional<Detours::Tangent> Detours::tangent_of(const Clump& clump, const Body& body, Vector ahead,
                                                    float side) const {
    const Vector heading = unit(ahead);
    std::optional<Vector> widest;
    // Close to a fence, the widest turn is for a disc nearby. So the detour's length goes by `end`, the disc that lies
    // furthest to that side.
    Point end = body.position;
    for (const std::uint32_t row : clump.members) {
        const Obstacle& each = standing_[row];
        const Vector toward = each.position - body.position;
        const float sine = std::min((each.radius + body.radius + elbow_room) / std::max(norm(toward), 1e-3F), 1.0F);
        const Vector edge = unit(toward) * std::sqrt(1 - (sine * sine)) + right_of(unit(toward)) * (sine * side);
        if (const float turn = turn_of(edge, heading, side);
            turn < 2 && (!widest || turn > turn_of(*widest, heading, side))) {
            widest = edge;
        }
        if (dot(each.position - end, right_of(heading)) * side > 0) {
            end = each.position;
        }
    }
    if (!widest) {
        return std::nullopt;
    }
    return Tangent{*widest, norm(end - body.position) + norm(body.position + ahead - end)};
}

Vector Detours::way_round(const Body& body, Vector ahead, nav::Walls walls, Clump& clump) const {
    const Vector heading = unit(ahead);
    const float reach = std::min(norm(ahead), foresight);
    const float berth = body.radius + elbow_room;
    const auto is_in_the_way = [&](const Obstacle& each) {
        const Vector toward = each.position - body.position;
        return dot(toward, heading) > 0 && dot(toward, heading) < reach &&
               std::abs(dot(toward, right_of(heading))) < each.radius + berth;
    };
    clump.members.clear();
    add_near(body.position, body, reach + berth + Crowd::largest_radius, is_in_the_way, clump);
    for (std::size_t i = 0; i < clump.members.size(); ++i) {
        const Obstacle& member = standing_[clump.members[i]];
        const auto leaves_no_gap = [&](const Obstacle& each) {
            return norm(each.position - member.position) - each.radius - member.radius < 2 * berth;
        };
        add_near(member.position, body, 2 * (berth + Crowd::largest_radius), leaves_no_gap, clump);
    }
    for (const std::uint32_t row : clump.members) {
        clump.taken[row] = 0;
    }
    std::optional<Tangent> best;
    for (const float side : {1.0F, -1.0F}) {
        const std::optional<Tangent> way =
            clump.members.size() > 1 ? tangent_of(clump, body, ahead, side) : std::nullopt;
        if (way && (!best || way->length < best->length) &&
            walls.is_clear(body.position, body.position + way->direction * (reach / 2), body.area, 0)) {
            best = way;
        }
    }
    return best ? best->direction : ahead;
}

} // namespace populace::bodies
