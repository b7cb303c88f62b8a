// Finds room for buildings. Each is a rectangle behind its door, whose three other sides are pushed out in turn until
// they meet a lane, a wall or a neighbour. Every test is a least or a most over the barriers nearby, so the order in
// which the trees give those changes nothing.

#include "generate/plots.hpp"

namespace populace::generate {
namespace {

/// Metres between the walls of neighbours.
constexpr float party_wall = 0.05F;
/// Metres that are kept clear on each side of the way to a door.
constexpr float half_a_path = 0.7F;
/// Within a solid, a lane is a passage, and only this much on each side of it is kept clear.
constexpr float half_a_passage = 0.9F;

float metres_of(int cells) { return static_cast<float>(cells) * indoor_cell; }

int cells_within(float metres) { return static_cast<int>(std::floor(std::min(metres, 100.0F) / indoor_cell)); }

nav::Box box_round(Point from, Point to, float margin) {
    return {widened(joined(bounds_at(from), bounds_at(to)), margin), 0, 0};
}

/// Returns the point in metres to the right of the building's origin, and behind it.
Point seen_from(const Building& building, Point point) {
    return {dot(point - building.origin, right_of(building.inward)), dot(point - building.origin, building.inward), 0};
}

} // namespace

Plots::Plots(std::vector<Barrier> fixed) : fixed_(std::move(fixed)) {
    std::vector<nav::BoxTree::Item> items;
    items.reserve(fixed_.size());
    for (const Barrier& each : fixed_) {
        items.push_back({box_round(each.from, each.to, each.margin), static_cast<std::uint32_t>(items.size())});
    }
    fixed_tree_ = nav::BoxTree(std::move(items));
}

void Plots::gather(Point point, float metres, std::size_t except, bool upper) {
    const Bounds box = widened(bounds_at(point), metres);
    near_.clear();
    neighbours_.clear();
    fixed_tree_.each_within(box, [this](std::uint32_t row) { near_.push_back(fixed_[row]); });
    building_tree_.each_within(box, [&](std::uint32_t row) {
        const Building& other = buildings_[row];
        // The way to a door may be long, and pass here though its building is far off.
        if (row != except && overlap(box, box_round(other.door, streets_[row], half_a_path).bounds)) {
            near_.push_back({other.door, streets_[row], half_a_path});
        }
        if (row == except || other.gap_to(point) > (1.5F * metres)) {
            return;
        }
        neighbours_.push_back(row);
        if (!upper || is_tall_[row]) {
            const std::array<Point, 4> corners = other.corners_of(upper ? other.upper : other.ground);
            for (std::size_t i = 0; i < corners.size(); ++i) {
                near_.push_back({corners.at(i), corners.at((i + 1) % corners.size()), party_wall});
            }
        }
    });
}

Bounds Plots::barriers_within(const Building& building, const Bounds& box) const {
    Bounds found = no_bounds;
    for (const Barrier& each : near_) {
        const float margin = building.in_solid ? std::min(each.margin, half_a_passage) : each.margin;
        Bounds wide = widened(box, margin);
        wide.y0 = 0.02F;
        const Point from = seen_from(building, each.from);
        const Point to = seen_from(building, each.to);
        if (!overlap(wide, joined(bounds_at(from), bounds_at(to)))) {
            continue;
        }
        if (const std::optional<Bounds> part = clipped(from - Point{}, to - Point{}, wide)) {
            found = joined(found, widened(*part, margin));
        }
    }
    return found;
}

bool Plots::fits(const Building& building, Point street) const {
    const Extent& own = building.ground;
    const auto is_taken = [&](std::uint32_t row) {
        return buildings_[row].gap_to(building.origin + building.inward) == 0;
    };
    if (!barriers_within(building, {-metres_of(own.left), 0, metres_of(own.right), metres_of(own.depth)}).is_empty() ||
        std::ranges::any_of(neighbours_, is_taken)) {
        return false;
    }
    bool is_cut_off = false;
    building_tree_.each_within(box_round(building.door, street, 0).bounds, [&](std::uint32_t row) {
        const Building& other = buildings_[row];
        is_cut_off =
            is_cut_off || clipped(other.to_cells(building.door), other.to_cells(street), other.box_of(other.ground));
    });
    return !is_cut_off;
}

void Plots::claim(const Building& building, Point street, float reach) {
    const Bounds box = joined(widened(bounds_at(building.origin), reach), bounds_at(street));
    building_tree_.insert({{box, 0, 0}, static_cast<std::uint32_t>(buildings_.size())});
    buildings_.push_back(building);
    streets_.push_back(street);
    is_tall_.push_back(false);
}

std::optional<std::size_t> Plots::host_near(Point point, float metres) const {
    std::optional<std::pair<float, std::size_t>> best;
    building_tree_.each_within(widened(bounds_at(point), metres), [&](std::uint32_t row) {
        const Building& other = buildings_[row];
        const float away = norm(other.door - point);
        const float cost = away + (3 * static_cast<float>(other.tenants)) + (is_tall_[row] ? 0.0F : 20.0F);
        if (const std::pair<float, std::size_t> own(cost, row);
            away <= metres && !other.is_plot && (!best || own < *best)) {
            best = own;
        }
    });
    return best ? std::optional(best->second) : std::nullopt;
}

void Plots::grow(std::size_t row, bool upper, int width, int depth) {
    Building& building = buildings_[row];
    Extent own = building.extent_of(upper ? 1 : 0);
    if (own.width() >= width && own.depth >= depth) {
        return;
    }
    gather(building.origin, norm({metres_of(width), metres_of(depth)}), row, upper);
    const float widest = metres_of(std::max(width, own.width()));
    const Bounds most{-widest, 0, widest, metres_of(std::max(depth, own.depth))};
    std::erase_if(near_, [&](const Barrier& each) {
        return !overlap(most,
                        box_round(seen_from(building, each.from), seen_from(building, each.to), each.margin).bounds);
    });
    const auto deepen = [&](int wanted) {
        const Bounds strip{-metres_of(own.left), 0, metres_of(own.right), metres_of(wanted)};
        own.depth = std::max(own.depth, std::min(wanted, cells_within(barriers_within(building, strip).y0)));
    };
    const auto widen = [&](int to_left, int to_right) {
        const Bounds left{-metres_of(to_left), 0, -metres_of(own.left), metres_of(own.depth)};
        own.left = std::max(own.left, std::min(to_left, cells_within(-barriers_within(building, left).x1)));
        const Bounds right{metres_of(own.right), 0, metres_of(to_right), metres_of(own.depth)};
        own.right = std::max(own.right, std::min(to_right, cells_within(barriers_within(building, right).x0)));
    };
    deepen(depth * 3 / 4);
    // The door is in the middle if it can be, and what one side cannot take goes to the other.
    widen(std::min(width / 2, width - own.right), std::min(width - (width / 2), width - own.left));
    widen(width - own.right, own.right);
    widen(own.left, width - own.left);
    deepen(depth);
    building.upper = own;
    if (!upper) {
        building.ground = own;
    }
}

} // namespace populace::generate
