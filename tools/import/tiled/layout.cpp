// The geometry of orthogonal, oblique, isometric, staggered and hexagonal maps.
#include "import/tiled/layout.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace populace::tools::tiled {
namespace {

using Orientation = Layout::Orientation;

/// The pixels of a staggered or hexagonal map, which Tiled rounds down to whole ones.
struct Stagger {
    Point size;
    Point step; ///< Between staggered columns or rows, and along the other axis the shift of every second one.
};

Stagger stagger_of(const Layout& layout) {
    const double side = layout.is_hexagonal() ? layout.hex_side : 0;
    const Point flat = layout.staggers_x ? Point{side, 0} : Point{0, side};
    const Point slope{std::floor((layout.tile.x - flat.x) / 2), std::floor((layout.tile.y - flat.y) / 2)};
    const Point step{std::max(slope.x + flat.x, 1.0), std::max(slope.y + flat.y, 1.0)};
    return {{std::max(step.x + slope.x, 1.0), std::max(step.y + slope.y, 1.0)}, step};
}

bool is_staggered(const Layout& layout) { return layout.orientation >= Orientation::staggered; }

} // namespace

double length_of(Point point) { return std::hypot(point.x, point.y); }

Point turned(Point point, double degrees) {
    const double cosine = std::cos(degrees * std::numbers::pi / 180);
    const double sine = std::sin(degrees * std::numbers::pi / 180);
    return {(point.x * cosine) - (point.y * sine), (point.x * sine) + (point.y * cosine)};
}

Affine Affine::inverse() const {
    const double area = (x.x * y.y) - (x.y * y.x);
    Affine back{{y.y / area, -x.y / area}, {-y.x / area, x.x / area}};
    back.origin = back(origin) * -1;
    return back;
}

Point Layout::to_screen(Point object_pixels) const {
    if (orientation == Orientation::isometric) {
        return view()(object_pixels * (1 / tile.y));
    }
    return origin + object_pixels + Point{skew.x * object_pixels.y / tile.y, skew.y * object_pixels.x / tile.x};
}

Point Layout::centre_of(std::int64_t column, std::int64_t row) const {
    const Point cell{static_cast<double>(column), static_cast<double>(row)};
    if (!is_staggered(*this)) {
        const Affine ground = view();
        return origin + ground.x * (cell.x + 0.5) + ground.y * (cell.y + 0.5);
    }
    const auto [size, step] = stagger_of(*this);
    const double shift = ((staggers_x ? column : row) % 2 == 0) == staggers_even ? 1 : 0;
    return origin + size * 0.5 +
           (staggers_x ? Point{cell.x * step.x, (cell.y * size.y) + (shift * step.y)}
                       : Point{(cell.x * size.x) + (shift * step.x), cell.y * step.y});
}

Point Layout::foot_of(std::int64_t column, std::int64_t row) const {
    if (orientation == Orientation::oblique) {
        return to_screen({static_cast<double>(column) * tile.x, static_cast<double>(row + 1) * tile.y});
    }
    const Point size = is_staggered(*this) ? stagger_of(*this).size : tile;
    return centre_of(column, row) + Point{-size.x / 2, size.y / 2};
}

Affine Layout::view() const {
    if (orientation == Orientation::isometric) {
        return {tile * 0.5, {-tile.x / 2, tile.y / 2}, origin};
    }
    if (!is_staggered(*this)) {
        return {{tile.x, skew.y}, {skew.x, tile.y}};
    }
    const auto [size, step] = stagger_of(*this);
    if (orientation == Orientation::staggered) {
        return {step, {-step.x, step.y}, centre_of(0, 0) - Point{0, step.y}};
    }
    constexpr double row_gap = std::numbers::sqrt3 / 2;
    return staggers_x ? Affine{{step.x / row_gap, 0}, {0, size.y}} : Affine{{size.x, 0}, {0, step.y / row_gap}};
}

std::vector<Point> Layout::tile_corners() const {
    if (!is_hexagonal()) {
        return {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    }
    std::vector<Point> corners;
    corners.reserve(6);
    for (int i = 0; i < 6; ++i) {
        corners.push_back(turned({std::numbers::inv_sqrt3, 0}, (60 * i) + (staggers_x ? 0 : 30)));
    }
    return corners;
}

} // namespace populace::tools::tiled
