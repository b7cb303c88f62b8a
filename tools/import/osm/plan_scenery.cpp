// Writes the obstacles round the places as solids, and as scenery together with the parks, squares and rails.
#include "import/osm/regions.hpp"
#include "import/osm/streets.hpp"
#include "import/osm/tags.hpp"

#include <fmt/core.h>

namespace populace::tools::osm {
namespace {

/// These two caps keep the world within the loader's limits.
constexpr std::size_t most_points_each = 2000;
constexpr std::size_t most_points = 250'000;
constexpr double scenery_rim = 400; // metres that are kept round the places

/// Returns the stretches of a fence between its gaps.
std::vector<Line> runs_of(const Obstacles::Fence& fence) {
    constexpr double half_gap = 1.1;
    std::vector<Line> runs(1);
    for (const Segment& segment : segments_of(fence.line)) {
        const double length = std::max(segment.length(), 1e-6);
        std::vector<double> gaps;
        for (const Point gap : fence.gaps) {
            if (segment.distance(gap) < half_gap) {
                gaps.push_back(dot(gap - segment.from, segment.direction()));
            }
        }
        std::ranges::sort(gaps);
        double reached = 0;
        const auto run_to = [&](double end) {
            if (end > reached) {
                if (runs.back().empty()) {
                    runs.back().push_back(segment.at(reached / length));
                }
                runs.back().push_back(segment.at(end / length));
            }
        };
        for (const double gap : gaps) {
            run_to(gap - half_gap);
            runs.emplace_back();
            reached = std::max(reached, gap + half_gap);
        }
        run_to(length);
    }
    std::erase_if(runs, [](const Line& run) { return length_of(run) < 0.5; });
    return runs;
}

class SceneryPlanner {
public:
    explicit SceneryPlanner(TownPlan& plan) : plan_(&plan) {
        for (const TownPlan::Place& place : plan.places) {
            box_.add(place.position);
        }
        box_ = box_.grown(scenery_rim);
    }

    void add(const Obstacles::Mass& mass) {
        const double height = mass.is_water ? 0 : 3.2 * building_levels(*mass.shape.tags).value_or(2);
        for (const Ring& part : mass.parts) {
            add_solid(mass.shape.key, height, part);
        }
        for (const Ring& ring : mass.region) {
            if (area_of(ring) > 0) {
                draw(mass.shape.key, {mass.is_water ? "water" : "building"}, ring);
            } else {
                draw(mass.shape.key + "_inner", {mass.is_water ? "park" : "courtyard"}, ring);
            }
        }
    }

    void add(const Obstacles::Fence& fence) {
        const std::string key = fmt::format("{}_{}", fence.key, fence.barrier.look);
        for (const Line& whole : runs_of(fence)) {
            const Line run = simplified(whole, 0.15);
            for (const Ring& part : plain_parts(thickened(run, fence.barrier.width, true))) {
                add_solid(key, fence.barrier.height, part);
            }
            if (fence.barrier.look != "rails") {
                draw(key, {fence.barrier.look, fence.barrier.width}, run);
            }
        }
    }

    void add(const OsmData& data, const Shape& shape) {
        const Appearance appearance = appearance_of(*shape.tags);
        std::vector<Line> open;
        if (appearance.width > 0) {
            open = rings_of(data, *plan_, shape.ways, Gaps::broken);
        } else {
            for (const Ring& ring : region_of(data, *plan_, shape, &open)) {
                if (area_of(ring) > 0) {
                    draw(shape.key, appearance, ring);
                }
            }
        }
        for (const Line& line : open) {
            if (appearance.width > 0 && line.size() > 1) {
                draw(shape.key, appearance, simplified(line, 0.1));
            } else if (appearance.width == 0 && is_near(line)) {
                ++plan_->skipped["outlines for the viewer that are not closed"];
            }
        }
    }

private:
    bool is_near(const Line& points) const {
        const Box own = Box::of(points);
        return own.low.x <= box_.high.x && own.low.y <= box_.high.y && own.high.x >= box_.low.x &&
               own.high.y >= box_.low.y && std::max(norm(own.low), norm(own.high)) < 900'000;
    }

    void add_solid(const std::string& key, double height, const Ring& outline) {
        if (!is_near(outline)) {
            return;
        }
        if (solid_points_ += outline.size(); solid_points_ > most_points) {
            ++plan_->skipped["solid outlines, for want of room"];
        } else {
            plan_->solids.push_back({solid_keys_.next(key), height, outline});
        }
    }

    void draw(const std::string& key, Appearance appearance, Line points) {
        if (!is_near(points)) {
            return;
        }
        for (int tolerance = 1; points.size() > most_points_each; tolerance *= 2) {
            points = simplified(points, 0.2 * tolerance);
        }
        if (drawn_points_ += points.size(); drawn_points_ > most_points) {
            ++plan_->skipped["outlines for the viewer, for want of room"];
        } else {
            plan_->scenery.push_back({drawn_keys_.next(key), appearance.look, appearance.width, std::move(points)});
        }
    }

    TownPlan* plan_;
    Box box_;
    KeyCounter solid_keys_;
    KeyCounter drawn_keys_;
    std::size_t solid_points_ = 0;
    std::size_t drawn_points_ = 0;
};

} // namespace

void plan_scenery(Streets& streets) {
    for (std::size_t edge = 0; edge < streets.walks.edges.size(); ++edge) {
        if (const Network::Edge& own = streets.walks.edges[edge]; !own.is_gone && own.style.layer == 0) {
            streets.obstacles.open_fences(streets.walks.segment(edge));
        }
    }
    SceneryPlanner planner(*streets.plan);
    for (const Obstacles::Mass& mass : streets.obstacles.masses) {
        planner.add(mass);
    }
    for (const Obstacles::Fence& fence : streets.obstacles.fences) {
        planner.add(fence);
    }
    for (const Shape& shape :
         shapes_of(*streets.data, [](const Tags& tags) { return !appearance_of(tags).look.empty(); })) {
        planner.add(*streets.data, shape);
    }
}

} // namespace populace::tools::osm
