// Generates the town that `[town]` asks for, once the world files have been read. The town is a grid of blocks whose
// size follows the population. Every few streets there is a straight avenue, which may have a road between two
// pavements. The blocks between avenues form a neighbourhood, whose streets are for walkers. Each kind with
// `people_per_place` then gets its places along the streets. The same seed always gives the same town.

#include "generate/town.hpp"

#include "core/text.hpp"
#include "generate/size_limits.hpp"

namespace populace::generate {
namespace {

// Widths in metres.
constexpr float side_street = 4;
constexpr float walkers_avenue = 8;
constexpr float forecourt = 3; // from a door to the edge of a side street or a pavement

/// The layout of `columns` by `rows` blocks. Each corner is shifted a little at random, and is worked out from the seed
/// whenever it is needed.
struct StreetPlan {
    const Town& town;
    std::uint64_t seed;
    std::size_t columns;
    std::size_t rows;

    Point corner(std::size_t x, std::size_t y) const {
        Random random(seed, Purpose::streets, x, y);
        const auto placed = [&](std::size_t index, double pitch) {
            const double jitter = random.between(-town.jitter, town.jitter);
            // The avenues between neighbourhoods run straight.
            return static_cast<float>((static_cast<double>(index) * pitch) +
                                      (index % town.neighbourhood == 0 ? 0 : jitter));
        };
        const float along = placed(x, town.block[0]);
        return {along, placed(y, town.block[1]), 0};
    }

    /// Only cross streets go missing, and never an avenue, so the town stays in one piece.
    bool has_cross_street(std::size_t x, std::size_t y) const {
        return x % town.neighbourhood == 0 || x == columns || Random(seed, Purpose::plots, x, y).unit() >= town.gaps;
    }
    bool is_avenue(std::size_t index) const { return index % town.neighbourhood == 0; }
    bool has_road(std::size_t index) const { return town.road > 0 && is_avenue(index); }
    /// Returns the metres from the middle of an avenue to the middle of each pavement.
    float to_pavement() const { return (town.road + town.pavement) / 2; }
    /// Returns the width in metres of each lane of the street of that index.
    float width(std::size_t index) const {
        if (has_road(index)) {
            return town.pavement;
        }
        return is_avenue(index) ? walkers_avenue : side_street;
    }
    /// Returns the metres from the middle of the street of that index to its doors.
    float setback(std::size_t index) const {
        return forecourt + (has_road(index) ? (town.road / 2) + town.pavement : side_street / 2);
    }
};

/// Lays the lanes, roads and lights of a plan. A junction has a point for each pavement that passes through it, so the
/// lanes of two streets meet there, and each crosses the other's carriageway.
class StreetLayer {
public:
    StreetLayer(const StreetPlan& plan, Map& map) : plan_(plan), map_(map) {}

    void lay() {
        // Each street has a lane in the first round, and an avenue has its other pavement in the second.
        for (const float side : {-1.0F, 1.0F}) {
            for (std::size_t y = 0; y <= plan_.rows; ++y) {
                if (side < 0 || plan_.has_road(y)) {
                    lay_along_x(y, side);
                }
            }
            for (std::size_t y = 0; y < plan_.rows; ++y) {
                for (std::size_t x = 0; x <= plan_.columns; ++x) {
                    if (side < 0 ? plan_.has_cross_street(x, y) : plan_.has_road(x)) {
                        lay_along_y(x, y, side);
                    }
                }
            }
        }
        if (plan_.town.road > 0) {
            lay_roads();
        }
    }

private:
    /// Returns a point of a junction. Each of `sides` is -1 or 1 for a pavement, or 0 for the middle.
    Point point_at(std::size_t x, std::size_t y, Vector sides) const {
        return plan_.corner(x, y) +
               Vector{plan_.has_road(x) ? sides.x : 0, plan_.has_road(y) ? sides.y : 0} * plan_.to_pavement();
    }

    bool has_lights(std::size_t x, std::size_t y) const {
        return plan_.town.lights && plan_.is_avenue(x) && plan_.is_avenue(y) && x > 0 && y > 0 && x < plan_.columns &&
               y < plan_.rows;
    }

    /// Adds a light at a point of a junction, and returns that point. The lights of a junction share a random point of
    /// their cycle, and those across one road are half a cycle behind those across the other.
    Point hang_light(std::size_t x, std::size_t y, Vector sides) {
        Signal signal = plan_.town.lights.value_or(Signal{});
        const std::int64_t cycle = signal.red + signal.green;
        signal.offset += static_cast<std::int64_t>(
            Random(plan_.seed, Purpose::streets, x, bit(32) + y).below(static_cast<std::uint64_t>(cycle)));
        signal.offset += sides.x == 0 ? 0 : cycle / 2;
        const float radius = plan_.has_road(x) ? plan_.town.road / 2 : (walkers_avenue / 2) + 1;
        map_.lights.push_back(
            {cat("light#", ++lights_), point_at(x, y, sides), outdoors, radius, signal, plan_.town.where});
        return map_.lights.back().position;
    }

    void lay_along_x(std::size_t y, float side) {
        Lane lane{outdoors, plan_.width(y), {}};
        for (std::size_t x = 0; x <= plan_.columns; ++x) {
            if (plan_.has_road(x)) {
                lane.points.push_back(point_at(x, y, {-1, side}));
            }
            if (has_lights(x, y)) {
                lane.points.push_back(hang_light(x, y, {0, side}));
            }
            if (plan_.has_road(x) || !has_lights(x, y)) {
                lane.points.push_back(point_at(x, y, {1, side}));
            }
        }
        map_.lanes.push_back(std::move(lane));
    }

    /// Lays one block of a cross street, with its crossing of any road at its start.
    void lay_along_y(std::size_t x, std::size_t y, float side) {
        Lane lane{outdoors, plan_.width(x), {}};
        if (plan_.has_road(y)) {
            lane.points.push_back(point_at(x, y, {side, -1}));
            if (has_lights(x, y)) {
                lane.points.push_back(hang_light(x, y, {side, 0}));
            }
        }
        lane.points.insert(lane.points.end(), {point_at(x, y, {side, 1}), point_at(x, y + 1, {side, -1})});
        if (plan_.has_road(y + 1) && (y + 1 == plan_.rows || !plan_.has_cross_street(x, y + 1))) {
            lane.points.push_back(point_at(x, y + 1, {side, 1}));
        }
        map_.lanes.push_back(std::move(lane));
    }

    /// Adds a junction to a road, with a crossing for each lane of the other street. `along` is the road's direction.
    void add_junction(std::size_t x, std::size_t y, Vector along, Road& road) const {
        const bool meets_avenue = plan_.is_avenue(along.x > 0 ? x : y);
        if (meets_avenue) {
            road.crossings.insert(road.crossings.end(), {point_at(x, y, along * -1), point_at(x, y, along)});
        } else if (along.y > 0 || (y < plan_.rows && plan_.has_cross_street(x, y)) ||
                   (y > 0 && plan_.has_cross_street(x, y - 1))) {
            road.crossings.push_back(plan_.corner(x, y));
        }
        road.points.push_back(plan_.corner(x, y));
    }

    void lay_roads() {
        const std::size_t first = map_.roads.size();
        const auto add_road = [&]() -> Road& {
            return map_.roads.emplace_back(Road{cat("road#", map_.roads.size() - first + 1), {}, plan_.town.road});
        };
        for (std::size_t y = 0; y <= plan_.rows; y += plan_.town.neighbourhood) {
            Road& road = add_road();
            for (std::size_t x = 0; x <= plan_.columns; ++x) {
                add_junction(x, y, {1, 0}, road);
            }
        }
        for (std::size_t x = 0; x <= plan_.columns; x += plan_.town.neighbourhood) {
            Road& road = add_road();
            for (std::size_t y = 0; y <= plan_.rows; ++y) {
                add_junction(x, y, {0, 1}, road);
            }
        }
    }

    const StreetPlan& plan_;
    Map& map_;
    std::size_t lights_ = 0;
};

/// Returns a random position for a door, on one of the block's two fronts that run along x.
Point draw_plot(const StreetPlan& plan, std::size_t block, Random& random) {
    const std::size_t x = block % plan.columns;
    const std::size_t front = random.below(2);
    const std::size_t y = (block / plan.columns) + front;
    const std::array ends{plan.corner(x, y), plan.corner(x + 1, y)};
    // A door keeps far enough from an avenue's pavement to open onto its own street.
    const auto margin = [&](std::size_t index) {
        const double least = plan.has_road(index) ? plan.to_pavement() + plan.setback(y) + 0.5 : 0;
        return std::clamp(least / (ends[1].x - ends[0].x), 0.15, 0.5);
    };
    Point plot = blend(ends[0], ends[1], random.between(margin(x), 1 - margin(x + 1)));
    plot.y += front == 0 ? plan.setback(y) : -plan.setback(y);
    return plot;
}

/// Returns the largest box within a block that keeps off its streets.
Bounds inside_of(const StreetPlan& plan, std::size_t block) {
    const std::size_t x = block % plan.columns;
    const std::size_t y = block / plan.columns;
    const auto corner = [&](std::size_t right, std::size_t up) { return plan.corner(x + right, y + up); };
    return {std::max(corner(0, 0).x, corner(0, 1).x) + plan.setback(x),
            std::max(corner(0, 0).y, corner(1, 0).y) + plan.setback(y),
            std::min(corner(1, 0).x, corner(1, 1).x) - plan.setback(x + 1),
            std::min(corner(0, 1).y, corner(1, 1).y) - plan.setback(y + 1)};
}

/// Adds the places of each kind, spread evenly over the blocks in their order along a Hilbert curve. That gives every
/// neighbourhood some of everything.
void build_places(const StreetPlan& plan, Content& content, Map& map, Report& report) {
    std::vector<std::pair<std::uint64_t, std::size_t>> blocks;
    blocks.reserve(plan.columns * plan.rows);
    for (std::size_t block = 0; block < plan.columns * plan.rows; ++block) {
        blocks.emplace_back(curve_position(plan.corner(block % plan.columns, block / plan.columns)), block);
    }
    std::sort(blocks.begin(), blocks.end());
    const auto count_of = [&content](const Kind& kind) {
        const double wanted = kind.people_per_place > 0 ? std::max(content.population / kind.people_per_place, 1.0) : 0;
        return static_cast<std::size_t>(std::floor(wanted + 0.5));
    };
    std::size_t total = map.places.size();
    for (const Kind& kind : map.kinds) {
        total += count_of(kind);
    }
    if (total > limits::places) {
        report.error(plan.town.where, cat("this town would have ", total, " places, and the limit is ", limits::places,
                                          "; raise people_per_place"));
        return;
    }
    if (!has_room_for_places(content, map, total, report)) {
        return;
    }
    map.places.reserve(total);
    const auto fills_a_block = [&plan](KindId kind) { return std::ranges::count(plan.town.whole_blocks, kind) > 0; };
    const auto build = [&](KindId kind) {
        const std::size_t count = count_of(map.kinds[kind]);
        const bool whole = fills_a_block(kind) && count <= blocks.size() / 2;
        std::vector<bool> filled(blocks.size());
        for (std::size_t i = 0; i < count; ++i) {
            Random random(plan.seed, Purpose::plots, bit(32) + kind.index, i);
            const double share = (static_cast<double>(i) + random.between(0.2, 0.8)) / static_cast<double>(count);
            auto row = static_cast<std::size_t>(share * static_cast<double>(blocks.size()));
            if (filled[row]) {
                row = (row + 1) % blocks.size();
            }
            filled[row] = whole;
            Place place;
            place.name = cat(map.kinds[kind].name, "#", i + 1);
            place.kind = kind;
            place.where = plan.town.where;
            place.position = draw_plot(plan, blocks[row].second, random);
            if (const PlaceId id = map.add_place(std::move(place), map.kinds[kind], {kind}); whole) {
                map.places[id].bounds = inside_of(plan, blocks[row].second);
                map.admissions[id].bounded = true;
            }
        }
        // Blocks that a place has filled are not available to later kinds.
        std::size_t kept = 0;
        for (std::size_t row = 0; row < filled.size(); ++row) {
            blocks[kept] = blocks[row];
            kept += filled[row] ? 0U : 1U;
        }
        blocks.resize(kept);
    };
    // The kinds that fill whole blocks go first.
    for (const bool first : {true, false}) {
        for (const KindId kind : map.kinds.ids()) {
            if (fills_a_block(kind) == first) {
                build(kind);
            }
        }
    }
}

} // namespace

void generate_town(Content& content, Map& map, Report& report) {
    if (!map.town) {
        return;
    }
    const Town& town = *map.town;
    const double blocks = std::max(content.population / town.people_per_block, 1.0);
    const double columns = std::max(std::floor(std::sqrt(blocks * town.block[1] / town.block[0]) + 0.5), 1.0);
    const double rows = std::ceil(blocks / columns);
    if (blocks > limits::town_blocks || std::max(columns * town.block[0], rows * town.block[1]) > limits::coordinate) {
        report.error(town.where, cat("a town has at most ", limits::town_blocks, " blocks and spans at most ",
                                     limits::coordinate, " m; raise people_per_block"));
        return;
    }
    const StreetPlan plan{town, content.seed, static_cast<std::size_t>(columns), static_cast<std::size_t>(rows)};
    map.streets[0] = map.lanes.size();
    StreetLayer(plan, map).lay();
    map.streets[1] = map.lanes.size() - map.streets[0];
    build_places(plan, content, map, report);
}

} // namespace populace::generate
