// Grows each plot in small steps until it meets an obstacle.
#include "viewer/plots.hpp"

namespace populace::viewer {
namespace {

constexpr float step = 0.5F;
constexpr float deepest = 0.75F; // as a fraction of the plot's size

using Quad = std::array<Vec, 4>;

void face_lane(Plot& plot, const Chart& chart) {
    float least = 1e30F;
    for (const Walkway* walkway : chart.walkways.within(Box::round(plot.door, 25))) {
        const Vec kerb = nearest_on(plot.door, walkway->from, walkway->to);
        if (const float away = length(plot.door - kerb); away < least) {
            least = away;
            const Vec across = right_of(unit(walkway->to - walkway->from));
            plot.inward = across * (dot(across, plot.door - kerb) < 0 ? -1.0F : 1.0F);
            plot.kerb = kerb;
        }
    }
}

/// Returns the walkways, buildings and patches that a plot could grow into, and so must avoid.
std::vector<Quad> fixtures_near(const Plot& plot, const Chart& chart) {
    const Box reach = Box::round(plot.door, plot.size * 1.3F);
    std::vector<Quad> found;
    for (const Walkway* walkway : chart.walkways.within(reach)) {
        const Vec side = right_of(unit(walkway->to - walkway->from)) * ((walkway->width / 2) + 0.4F);
        found.push_back({walkway->from - side, walkway->to - side, walkway->to + side, walkway->from + side});
    }
    const auto add = [&found](const Box& box) {
        found.push_back({box.low, Vec{box.high.x, box.low.y}, box.high, Vec{box.low.x, box.high.y}});
    };
    for (const Building* building : chart.buildings.within(reach)) {
        add(building->shape.box);
    }
    for (const Patch* patch : chart.patches.within(reach)) {
        if (patch->place.value != 0) {
            add(patch->shape.box);
        }
    }
    // Ignore obstacles that the plot overlaps from the start.
    std::erase_if(found, [&plot](const Quad& each) { return overlap(each, plot.corners()); });
    return found;
}

struct Surroundings {
    std::vector<Quad> fixtures;
    std::vector<const Plot*> neighbours;
    std::array<bool, 3> stopped{};
};

bool fits(const Plot& plot, const Surroundings& around) {
    const Quad own = plot.corners(0.1F);
    const Box box = Box::of(own);
    const auto meets = [&](const Quad& other) { return box.meets(Box::of(other)) && overlap(own, other); };
    return plot.depth <= plot.size * deepest && plot.left + plot.right <= plot.size &&
           std::ranges::none_of(around.fixtures, meets) &&
           std::ranges::none_of(around.neighbours, [&](const Plot* other) { return meets(other->corners()); });
}

/// Grows each free side by one step. Returns false once no side can grow.
bool grow(Plot& plot, Surroundings& around) {
    const std::array sides{&plot.depth, &plot.left, &plot.right};
    for (std::size_t i = 0; i < sides.size(); ++i) {
        if (!around.stopped.at(i)) {
            *sides.at(i) += step;
            around.stopped.at(i) = !fits(plot, around);
            *sides.at(i) -= around.stopped.at(i) ? step : 0;
        }
    }
    return std::ranges::count(around.stopped, false) > 0;
}

} // namespace

std::array<Vec, 4> Plot::corners(float margin) const {
    const Vec side = right_of(inward);
    const Vec front_left = door - side * (left + margin);
    const Vec front_right = door + side * (right + margin);
    return {front_left, front_left + inward * (depth + margin), front_right + inward * (depth + margin), front_right};
}

void lay_out(std::span<Plot> plots, const Chart& chart) {
    BoxIndex<const Plot*> index;
    for (Plot& plot : plots) {
        face_lane(plot, chart);
        index.add(&plot, Box::round(plot.door, plot.size * 0.75F));
    }
    std::vector<Surroundings> around(plots.size());
    for (std::size_t i = 0; i < plots.size(); ++i) {
        around[i].fixtures = fixtures_near(plots[i], chart);
        for (const Plot* const* other : index.within(Box::round(plots[i].door, plots[i].size))) {
            if (!overlap((*other)->corners(), plots[i].corners(0.1F))) {
                around[i].neighbours.push_back(*other);
            }
        }
    }
    for (bool growing = true; growing;) {
        growing = false;
        for (std::size_t i = 0; i < plots.size(); ++i) {
            growing = grow(plots[i], around[i]) || growing;
        }
    }
}

} // namespace populace::viewer
