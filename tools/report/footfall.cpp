// Rasterizes walks, lanes and walls into the cells of the traffic map.
#include "report/footfall.hpp"

#include "common/wrapper.hpp"

#include <algorithm>
#include <cmath>

namespace populace::tools::report {
namespace {

constexpr double most_columns = 240;
constexpr double most_rows = 180;
/// On a larger map the lanes would fill every cell.
constexpr std::uint32_t most_places_for_lanes = 20'000;

} // namespace

Footfall::Footfall(const Simulation& simulation, const std::vector<populace_point>& people) : simulation_(simulation) {
    const auto grid = require(simulation->get_grid());
    down_ = grid.columns > 0 ? 1 : -1;
    left_ = top_ = HUGE_VAL;
    double right = -HUGE_VAL;
    double bottom = -HUGE_VAL;
    const auto cover = [&](populace_point point) {
        left_ = std::min<double>(left_, point.x);
        right = std::max<double>(right, point.x);
        top_ = std::min(top_, down_ * point.y);
        bottom = std::max(bottom, down_ * point.y);
    };
    std::ranges::for_each(people, cover);
    for (const populace_place place : simulation.places()) {
        const populace_place_info info = simulation.place(place);
        cover(info.low);
        cover(info.high);
    }
    if (grid.columns > 0 || left_ > right) {
        cover(grid.origin);
        cover({grid.origin.x + (static_cast<float>(grid.columns) * grid.cell),
               grid.origin.y + (static_cast<float>(grid.rows) * grid.cell), 0});
    }
    const double margin = std::max(std::max(right - left_, bottom - top_) * 0.04, 5.0);
    const double width = right - left_ + (2 * margin);
    const double height = bottom - top_ + (2 * margin);
    left_ -= margin;
    top_ -= margin;
    cell_ = std::max(width / most_columns, height / most_rows);
    columns_ = static_cast<std::size_t>(std::ceil(width / cell_));
    passes_.resize(columns_ * static_cast<std::size_t>(std::ceil(height / cell_)));
}

std::pair<double, double> Footfall::on_page(populace_point point) const {
    return {(point.x - left_) / cell_, ((down_ * point.y) - top_) / cell_};
}

void Footfall::trace(const std::vector<populace_point>& points, double weight, std::vector<float>& cells) const {
    for (std::size_t i = 1; i < points.size(); ++i) {
        const auto [x0, y0] = on_page(points[i - 1]);
        const auto [x1, y1] = on_page(points[i]);
        const double length = std::hypot(x1 - x0, y1 - y0);
        const auto steps = static_cast<int>(std::min(std::ceil(length * 3), 20 * most_columns));
        for (int step = 0; step < steps; ++step) {
            const double x = std::lerp(x0, x1, (step + 0.5) / steps);
            const double y = std::lerp(y0, y1, (step + 0.5) / steps);
            if (x >= 0 && y >= 0 && x < static_cast<double>(columns_) && y < static_cast<double>(rows())) {
                cells[(static_cast<std::size_t>(y) * columns_) + static_cast<std::size_t>(x)] +=
                    static_cast<float>(weight * length / steps);
            }
        }
    }
}

void Footfall::add_walk(const std::vector<populace_point>& points, double weight) { trace(points, weight, passes_); }

std::vector<float> Footfall::lanes() const {
    std::vector<float> cells(passes_.size());
    if (simulation_.info().places <= most_places_for_lanes) {
        for (const populace_lane_info& lane : require(simulation_->get_lanes())) {
            trace(items_of<populace_point>(lane.points), 1, cells);
        }
    }
    return cells;
}

std::vector<float> Footfall::walls() const {
    std::vector<float> cells(passes_.size());
    const auto grid = require(simulation_->get_grid());
    const auto middle = [this](std::size_t index) { return (static_cast<double>(index) + 0.5) * cell_; };
    for (std::size_t i = 0; grid.columns > 0 && i < cells.size(); ++i) {
        const double x = (left_ + middle(i % columns_) - grid.origin.x) / grid.cell;
        const double y = (top_ + middle(i / columns_) - grid.origin.y) / grid.cell;
        if (x >= 0 && y >= 0 && x < grid.columns && y < grid.rows) {
            const std::size_t index = (static_cast<std::size_t>(y) * grid.columns) + static_cast<std::size_t>(x);
            cells[i] = View<std::uint8_t>(grid.blocked)[index] != 0 ? 1 : 0;
        }
    }
    return cells;
}

} // namespace populace::tools::report
