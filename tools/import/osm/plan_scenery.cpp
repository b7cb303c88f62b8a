// Turns a map's outlines into scenery for the viewer.
#include "import/osm/tags.hpp"
#include "import/osm/town_plan.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace populace::tools {
namespace {

using Point = TownPlan::Point;

/// These two caps keep the world within the loader's limits.
constexpr std::size_t most_points_each = 2000;
constexpr std::size_t most_points = 250'000;
constexpr double rim = 400; // metres of scenery kept round the places

class Planner {
public:
    Planner(const OsmData& data, TownPlan& plan) : data_(&data), plan_(&plan) {
        for (const TownPlan::Place& place : plan.places) {
            low_ = {std::min(low_.x, place.position.x - rim), std::min(low_.y, place.position.y - rim)};
            high_ = {std::max(high_.x, place.position.x + rim), std::max(high_.y, place.position.y + rim)};
        }
    }

    void add(const std::string& key, const std::vector<std::int64_t>& ways, Appearance appearance) {
        if (appearance.look.empty()) {
            return;
        }
        std::size_t count = 0;
        for (std::vector<Point>& points : rings_of(*data_, *plan_, ways)) {
            if (!trim(points, appearance.width > 0)) {
                continue;
            }
            if (points_ += points.size(); points_ > most_points) {
                ++plan_->skipped["outlines for the viewer, for want of room"];
            } else {
                plan_->scenery.push_back({++count == 1 ? key : fmt::format("{}_{}", key, count), appearance.look,
                                          appearance.width, std::move(points)});
            }
        }
    }

private:
    /// Thins out a long outline. Returns false if there is nothing to draw, as for an unclosed or distant outline.
    bool trim(std::vector<Point>& points, bool line) {
        const auto is_near = [this](Point at) {
            return at.x >= low_.x && at.x <= high_.x && at.y >= low_.y && at.y <= high_.y;
        };
        if (!line) {
            if (points.size() < 4 || points.front().x != points.back().x || points.front().y != points.back().y) {
                if (std::ranges::any_of(points, is_near)) {
                    ++plan_->skipped["outlines for the viewer that are not closed"];
                }
                return false;
            }
            points.pop_back();
        }
        const std::size_t all = points.size();
        const std::size_t step = (all / most_points_each) + 1;
        for (std::size_t i = 0; i < points.size(); i += step) {
            points[i / step] = points[i];
        }
        points.resize((points.size() + step - 1) / step);
        const bool drawn = points.size() >= 2 && std::ranges::any_of(points, is_near) &&
                           std::ranges::all_of(points, [](Point at) { return std::hypot(at.x, at.y) < 900'000; });
        if (drawn && step > 1) {
            plan_->skipped["points of very long outlines for the viewer"] += all - points.size();
        }
        return drawn;
    }

    const OsmData* data_;
    TownPlan* plan_;
    Point low_{1e300, 1e300};
    Point high_{-1e300, -1e300};
    std::size_t points_ = 0;
};

} // namespace

void plan_scenery(const OsmData& data, TownPlan& plan) {
    Planner planner(data, plan);
    for (const auto& [id, polygon] : data.multipolygons) {
        const Appearance appearance = appearance_of(polygon.tags);
        planner.add(fmt::format("r{}", id), polygon.outer, appearance);
        if (appearance.look == "building" || appearance.look == "water") {
            planner.add(fmt::format("r{}_inner", id), polygon.inner,
                        {appearance.look == "water" ? "park" : "courtyard"});
        }
    }
    for (const auto& [id, way] : data.ways) {
        planner.add(fmt::format("w{}", id), {id}, appearance_of(way.tags));
    }
}

} // namespace populace::tools
