// Walks the player through doorways, round furniture and up and down stairs.
#include "viewer/indoor_footing.hpp"

#include "viewer/cutaway.hpp"

namespace populace::viewer {
namespace {

/// The metres that the player keeps from a wall.
constexpr float shoulder = 0.2F;

/// Returns the interior whose front door the point is just outside, if any.
const Interior* interior_behind(const Chart& chart, Vec point) {
    for (const Building* building : chart.buildings.within(Box::round(point, 2))) {
        for (const Interior& interior : building->interiors) {
            if (length(nearest_on(point, interior.doorstep, interior.threshold) - point) < 0.6F) {
                return &interior;
            }
        }
    }
    return nullptr;
}

/// Someone who is already too near a wall, or on a piece of furniture, may move away.
bool is_barred(const Cutaway& floor, Vec from, Vec to) {
    const auto wall_stops = [&](const Cutaway::Wall& wall) {
        const Vec before = from - nearest_on(from, wall.from, wall.to);
        const Vec after = to - nearest_on(to, wall.from, wall.to);
        return length(after) < shoulder && (length(after) < length(before) - 1e-4F || dot(before, after) < 0);
    };
    const auto piece_stops = [&](const Cutaway::Piece& piece) {
        const bool is_low =
            piece.name == "rug" || piece.name == "mat" || piece.name == "chair" || piece.name == "stool";
        return !is_low && piece.shape.holds(to) && !piece.shape.holds(from);
    };
    return std::ranges::any_of(floor.walls, wall_stops) || std::ranges::any_of(floor.pieces, piece_stops);
}

/// Returns the height at the point in floors, for someone who is now at the height `now`. The left flight leads up to a
/// landing at the back, and the right one on from there.
float storey_at(const Cutaway& floor, Vec point, float now) {
    const Oblong& stairs = floor.stairs;
    if (!stairs.holds(point)) {
        return static_cast<float>(floor.floor);
    }
    const float front = dot(point - stairs.centre, stairs.ahead) / dot(stairs.ahead, stairs.ahead);
    const float flight = std::min((1 - front) / 1.4F, 1.0F) / 2;
    const float share = dot(point - stairs.centre, stairs.across) < 0 ? flight : 1 - flight;
    return share + std::round(now - share);
}

} // namespace

std::optional<populace_point> step_anywhere(const tools::Simulation& simulation, const Chart& chart,
                                            populace_point from, Vec by, bool swims) {
    const Vec at = chart.from_world(from);
    const Interior* interior = chart.interior_at(from).interior;
    if (interior == nullptr) {
        interior = interior_behind(chart, at + by);
    }
    const std::optional<Cutaway> floor =
        interior != nullptr ? Cutaway::of(simulation, chart, *interior, interior->floor_at(from.z)) : std::nullopt;
    if (!floor) {
        return chart.step(from, by, swims);
    }
    // A long step is tried in parts, so that it cannot jump a wall.
    const int steps = static_cast<int>(length(by) / shoulder) + 1;
    const Vec part = by * (1 / static_cast<float>(steps));
    for (int i = 0; i < steps; ++i) {
        if (const Vec start = at + part * static_cast<float>(i); is_barred(*floor, start, start + part)) {
            return std::nullopt;
        }
    }
    const float now = (from.z - interior->z) / interior->floor_height;
    const float storey = storey_at(*floor, at + by, now);
    if (std::abs(storey - now) > 0.25F || storey < 0 || storey > static_cast<float>(interior->floors - 1)) {
        return std::nullopt;
    }
    return chart.to_world(at + by, interior->z + (storey * interior->floor_height));
}

} // namespace populace::viewer
