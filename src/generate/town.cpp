// Generates the town that `[town]` asks for, once the world files have been read. The town is a grid of blocks whose
// size follows the population. Every few streets there is a wide, straight avenue, and the blocks between avenues form
// a neighbourhood. Each kind with `people_per_place` then gets its places along the streets. The same seed always gives
// the same town.

#include "generate/town.hpp"

#include "core/text.hpp"
#include "generate/size_limits.hpp"

namespace populace::generate {
namespace {

constexpr double setback = 5; // metres from the middle of the street to a door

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
    /// Returns the width in metres of the street of that index. Avenues are wider.
    float width(std::size_t index) const { return index % town.neighbourhood == 0 ? 8 : 4; }
};

void lay_streets(const StreetPlan& plan, Map& map) {
    for (std::size_t y = 0; y <= plan.rows; ++y) {
        Lane street{outdoors, plan.width(y), {}};
        for (std::size_t x = 0; x <= plan.columns; ++x) {
            street.points.push_back(plan.corner(x, y));
        }
        map.lanes.push_back(std::move(street));
    }
    for (std::size_t y = 0; y < plan.rows; ++y) {
        for (std::size_t x = 0; x <= plan.columns; ++x) {
            if (plan.has_cross_street(x, y)) {
                map.lanes.push_back({outdoors, plan.width(x), {plan.corner(x, y), plan.corner(x, y + 1)}});
            }
        }
    }
}

/// Adds a traffic light wherever two avenues cross inside the town, each at a random point of its cycle.
void hang_lights(const StreetPlan& plan, Signal signal, Map& map) {
    const std::size_t apart = plan.town.neighbourhood;
    const std::size_t first = map.lights.size();
    for (std::size_t y = apart; y < plan.rows; y += apart) {
        for (std::size_t x = apart; x < plan.columns; x += apart) {
            Signal own = signal;
            own.offset += static_cast<std::int64_t>(Random(plan.seed, Purpose::streets, x, bit(32) + y)
                                                        .below(static_cast<std::uint64_t>(signal.red + signal.green)));
            map.lights.push_back({cat("light#", map.lights.size() - first + 1), plan.corner(x, y), outdoors,
                                  (plan.width(x) / 2) + 1, own, plan.town.where});
        }
    }
}

/// Returns a random position for a door, on one of the block's two fronts that run along x.
Point draw_plot(const StreetPlan& plan, std::size_t block, Random& random) {
    const std::size_t x = block % plan.columns;
    const std::size_t front = random.below(2);
    const std::size_t y = (block / plan.columns) + front;
    Point plot = blend(plan.corner(x, y), plan.corner(x + 1, y), random.between(0.15, 0.85));
    plot.y += static_cast<float>(front == 0 ? setback : -setback);
    return plot;
}

/// Returns the largest box within a block that keeps off its streets.
Bounds inside_of(const StreetPlan& plan, std::size_t block) {
    const auto corner = [&](std::size_t right, std::size_t up) {
        return plan.corner((block % plan.columns) + right, (block / plan.columns) + up);
    };
    constexpr auto verge = static_cast<float>(setback);
    return {std::max(corner(0, 0).x, corner(0, 1).x) + verge, std::max(corner(0, 0).y, corner(1, 0).y) + verge,
            std::min(corner(1, 0).x, corner(1, 1).x) - verge, std::min(corner(0, 1).y, corner(1, 1).y) - verge};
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
    lay_streets(plan, map);
    map.streets[1] = map.lanes.size() - map.streets[0];
    if (town.lights) {
        hang_lights(plan, *town.lights, map);
    }
    build_places(plan, content, map, report);
}

} // namespace populace::generate
