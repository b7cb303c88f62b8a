// Each square is baked by itself, from the triangles clipped to it and in coordinates of its own, so precision does not
// depend on where the level lies. A square of nothing but open ground is baked with far larger cells.
#include "import/level/bake.hpp"

#include <fmt/core.h>
#include <future>
#include <memory>
#include <numbers>
#include <numeric>
#include <recastnavigation/Recast.h>
#include <thread>
#include <utility>

namespace populace::tools::level {
namespace {

constexpr double fine_cell = 0.1;
constexpr double coarse_cell = 0.8;
constexpr double cell_height = 0.05;
constexpr double headroom = 1.8;
constexpr double steepest_degrees = 46;
/// The cells round a square that Recast needs to see, so that its polygons meet those of the next.
constexpr int border = 5;
constexpr double widest_level = 5000;
constexpr double tallest_square = 400; ///< Recast has 13 bits for a height.
constexpr double most_fine_squares = 5000;

template <class Thing> using Owned = std::unique_ptr<Thing, void (*)(Thing*)>;

bool is_walkable(const Triangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    const Vec u = b - a;
    const Vec v = c - a;
    const Vec normal{(u.y * v.z) - (u.z * v.y), (u.z * v.x) - (u.x * v.z), (u.x * v.y) - (u.y * v.x)};
    return std::abs(normal.z) > length_of(normal) * std::cos(steepest_degrees * std::numbers::pi / 180);
}

Box box_round(Square square, double cell) {
    const Vec corner{square.first * square_side, square.second * square_side, 0};
    const Vec margin{border * cell, border * cell, 0};
    return {corner - margin, corner + Vec{square_side, square_side, 0} + margin};
}

/// Bakes one square with cells of one size. Recast's axes are x, z and y here.
class SquareBaker {
public:
    SquareBaker(const Level& level, Square square, double cell, double step)
        : level_(level), square_(square), cell_(cell), box_(box_round(square, cell)),
          climb_(static_cast<int>(std::lround(std::max(step, cell) / cell_height))) {}

    Baked bake(std::span<const Triangle* const> triangles, std::span<const Mark> marks) {
        if (!clip(triangles)) {
            return {};
        }
        voxelise();
        for (const Mark& mark : marks) {
            set_apart(mark);
        }
        const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
        const Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
        const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        require(
            contours && mesh && detail && rcBuildDistanceField(&context_, *open_) &&
            rcBuildRegions(&context_, *open_, border, 64, 2000) &&
            rcBuildContours(&context_, *open_, 1.1F, static_cast<int>(12 / cell_), *contours) &&
            rcBuildPolyMesh(&context_, *contours, 6, *mesh) &&
            rcBuildPolyMeshDetail(&context_, *mesh, *open_, static_cast<float>(std::max(0.6, cell_)), 0.1F, *detail));
        Baked baked;
        for (std::size_t row = 0; std::cmp_less(row, mesh->npolys); ++row) {
            baked.polygons.push_back(polygon_of(*mesh, *detail, row));
        }
        add_sites(*mesh, baked);
        return baked;
    }

private:
    void require(bool done) const {
        if (!done) {
            level_.fail(fmt::format("Recast cannot bake the ground near {}; simplify the meshes there",
                                    point_text(box_.foot())));
        }
    }

    /// Keeps the parts of the triangles that lie in the square. Returns whether any is walkable.
    bool clip(std::span<const Triangle* const> triangles) {
        Box reached;
        for (const Triangle* triangle : triangles) {
            const std::vector<Vec> part = clipped({triangle->corners.begin(), triangle->corners.end()}, box_);
            reached.add(box_of(part));
            for (std::size_t i = 2; i < part.size(); ++i) {
                (is_walkable(*triangle) ? floors_ : walls_).push_back({part[0], part[i - 1], part[i]});
            }
        }
        // All squares round their heights alike, so that their sides meet.
        box_.low.z = std::floor(reached.low.z) - 1;
        box_.high.z = reached.high.z + 1;
        return !floors_.empty();
    }

    std::array<float, 3> inner(Vec point) const {
        const Vec off = point - box_.low;
        return {static_cast<float>(off.x), static_cast<float>(off.z), static_cast<float>(off.y)};
    }

    void voxelise() {
        const int side = static_cast<int>(std::lround(square_side / cell_)) + (2 * border);
        const auto height = static_cast<int>(std::lround(headroom / cell_height));
        const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
        require(solid && open_ &&
                rcCreateHeightfield(&context_, *solid, side, side, inner(box_.low).data(), inner(box_.high).data(),
                                    static_cast<float>(cell_), static_cast<float>(cell_height)));
        for (const std::vector<Corners>* triangles : {&floors_, &walls_}) {
            for (const auto& [a, b, c] : *triangles) {
                require(rcRasterizeTriangle(&context_, inner(a).data(), inner(b).data(), inner(c).data(),
                                            triangles == &floors_ ? RC_WALKABLE_AREA : RC_NULL_AREA, *solid, 2));
            }
        }
        rcFilterLowHangingWalkableObstacles(&context_, climb_, *solid);
        rcFilterLedgeSpans(&context_, height, cell_ > fine_cell ? 2 * climb_ : climb_, *solid);
        rcFilterWalkableLowHeightSpans(&context_, height, *solid);
        // A wall fills each cell that it touches, which is half a cell of the clearance.
        require(rcBuildCompactHeightfield(&context_, height, climb_, *solid, *open_) &&
                rcErodeWalkableArea(&context_, std::max(static_cast<int>(baked_clearance / cell_), 1), *open_));
    }

    /// Calls `visit(span, point)` for each walkable span in every `stride`th cell.
    void each_span(int stride, const auto& visit) const {
        for (int y = 0; y < open_->height; y += stride) {
            for (int x = 0; x < open_->width; x += stride) {
                const rcCompactCell& column = open_->cells[x + (y * open_->width)];
                for (unsigned span = column.index; span < unsigned{column.index} + column.count; ++span) {
                    if (open_->areas[span] != RC_NULL_AREA) {
                        visit(span, box_.low + Vec{(x + 0.5) * cell_, (y + 0.5) * cell_,
                                                   (open_->spans[span].y - 1) * cell_height});
                    }
                }
            }
        }
    }

    bool is_roofed(unsigned span) const { return open_->spans[span].h < UINT8_MAX; }

    void set_apart(const Mark& mark) {
        if (mark.box.gap_to(box_) > 0 || (mark.building && buildings_.size() + 1 == RC_WALKABLE_AREA)) {
            return;
        }
        if (mark.building) {
            buildings_.push_back(*mark.building);
        }
        each_span(1, [&](unsigned span, Vec point) {
            if (mark.box.gap_to(point) == 0 && holds(mark.outline, point) && (!mark.building || is_roofed(span))) {
                open_->areas[span] = mark.building ? static_cast<unsigned char>(buildings_.size()) : RC_NULL_AREA;
            }
        });
    }

    /// Returns a vertex of the detail mesh on the floor itself. Recast leaves it a cell or more above.
    Vec on_floor(const float* vertex) {
        const Vec point = rounded(box_.low + Vec{vertex[0], vertex[2], vertex[1] - (2 * cell_height)});
        const auto [known, fresh] = dropped_.try_emplace(point, point);
        double least = 0.15 + cell_;
        for (const Corners& floor : fresh ? floors_ : std::span<const Corners>{}) {
            const auto [low, high] = std::minmax({floor[0].x, floor[1].x, floor[2].x});
            const std::optional<double> z = point.x >= low && point.x <= high ? height_in(floor, point) : std::nullopt;
            if (z && std::abs(*z - point.z) < least) {
                least = std::abs(*z - point.z);
                known->second = rounded({point.x, point.y, *z});
            }
        }
        return known->second;
    }

    Polygon polygon_of(const rcPolyMesh& mesh, const rcPolyMeshDetail& detail, std::size_t row) {
        Polygon polygon{{}, {}, square_, {}};
        if (mesh.areas[row] != RC_WALKABLE_AREA) {
            polygon.building = buildings_.at(mesh.areas[row] - 1U);
        }
        const unsigned* own = &detail.meshes[4 * row];
        const auto vertex = [&](std::size_t i) { return on_floor(&detail.verts[3 * (own[0] + i)]); };
        const auto most = static_cast<std::size_t>(mesh.nvp);
        for (std::size_t i = 0; i < most && mesh.polys[(2 * most * row) + i] != RC_MESH_NULL_IDX; ++i) {
            polygon.corners.insert(polygon.corners.begin(), vertex(i));
        }
        for (std::size_t i = own[2]; i < own[2] + own[3]; ++i) {
            polygon.heights.push_back(
                {vertex(detail.tris[4 * i]), vertex(detail.tris[(4 * i) + 1]), vertex(detail.tris[(4 * i) + 2])});
            polygon.box.add(box_of(polygon.heights.back()));
        }
        polygon.box.add(box_of(polygon.corners));
        polygon.facing =
            facing_at(polygon.nearest_to(std::accumulate(polygon.corners.begin(), polygon.corners.end(), Vec{}) *
                                         (1 / static_cast<double>(polygon.corners.size()))));
        return polygon;
    }

    Facing facing_at(Vec point) const {
        bool is_on_a_face = false;
        for (const Corners& floor : floors_) {
            if (const std::optional<double> z = height_in(floor, point); z && std::abs(*z - point.z) < 0.2 + cell_) {
                if (leftness(floor[0], floor[1], floor[2]) > 0) {
                    return Facing::up;
                }
                is_on_a_face = true;
            }
        }
        const Vec cells = (point - box_.low) * (1 / cell_);
        const rcCompactCell& column =
            open_->cells[static_cast<int>(cells.x) + (static_cast<int>(cells.y) * open_->width)];
        const Facing down = column.count == 1 && !is_roofed(column.index) ? Facing::flipped : Facing::underside;
        return is_on_a_face ? down : Facing::up;
    }

    void add_sites(const rcPolyMesh& mesh, Baked& baked) const {
        const int stride = cell_ > fine_cell ? 4 : 8;
        each_span(stride, [&](unsigned span, Vec point) {
            for (std::size_t row = 0; row < baked.polygons.size(); ++row) {
                if (const Polygon& polygon = baked.polygons[row];
                    mesh.regs[row] == open_->spans[span].reg && holds(polygon.corners, point)) {
                    // Recast's distances are in half cells.
                    baked.sites.push_back({polygon.nearest_to(point), open_->dist[span] * cell_ / 2,
                                           stride * stride * cell_ * cell_, is_roofed(span), row});
                    return;
                }
            }
        });
    }

    const Level& level_;
    Square square_;
    double cell_;
    Box box_;
    int climb_; ///< In cells.
    rcContext context_{false};
    std::vector<Corners> floors_;
    std::vector<Corners> walls_;
    Owned<rcCompactHeightfield> open_{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
    std::vector<std::size_t> buildings_; ///< By Recast's area, from 1.
    std::map<Vec, Vec> dropped_;
};

struct SquareWork {
    std::vector<const Triangle*> triangles;
    Box box;                 ///< Round the parts of those that lie in it.
    bool may_be_open = true; ///< Nothing in it is too steep to walk on.
    Baked baked;
};

void check_size(const Level& level, std::span<const Triangle> triangles) {
    Box box;
    std::ranges::for_each(triangles, [&box](const Triangle& each) { box.add(box_of(each.corners)); });
    if (box.is_empty()) {
        level.fail("nothing in this level is solid; see what its nodes are called, and their `solid` extras");
    }
    if (box.width() > widest_level || box.width() < 3) {
        level.fail(fmt::format("this level is {:.6g} m wide, and it must be from 3 to {} m; if it is not in metres, "
                               "give --unit, such as 0.01 for centimetres",
                               box.width(), widest_level));
    }
    if (box.gap_to(Vec{}) + length_of(box.size()) > 990'000) {
        level.fail("this level lies more than 990000 m from the origin; move it nearer");
    }
}

std::map<Square, SquareWork> share_out(const Level& level, std::span<const Triangle> triangles) {
    const Vec margin{border * coarse_cell, border * coarse_cell, 0};
    std::map<Square, SquareWork> squares;
    double fine = 0;
    std::size_t pairs = 0;
    for (const Triangle& triangle : triangles) {
        const Box box = box_of(triangle.corners);
        const Square first = square_at(box.low - margin);
        const Square last = square_at(box.high + margin);
        for (Square square = first; square <= last; square = square.second < last.second
                                                                 ? Square{square.first, square.second + 1}
                                                                 : Square{square.first + 1, first.second}) {
            if (const std::vector<Vec> part =
                    clipped({triangle.corners.begin(), triangle.corners.end()}, box_round(square, coarse_cell));
                !part.empty()) {
                SquareWork& work = squares[square];
                work.box.add(box_of(part));
                work.triangles.push_back(&triangle);
                fine += !is_walkable(triangle) && std::exchange(work.may_be_open, false) ? 1 : 0;
            }
            ++pairs;
        }
        if (fine > most_fine_squares || pairs > 10 * most_triangles) {
            level.fail(fmt::format("walls and slopes cover over {:.0f} square kilometres of this level; export a part "
                                   "of it, or if it is not in metres, give --unit",
                                   most_fine_squares * square_side * square_side / 1e6));
        }
    }
    for (const auto& [square, work] : squares) {
        if (work.box.size().z > tallest_square) {
            level.fail(fmt::format("near {} this level is {:.0f} m tall, and the most is {} m; if it is not in "
                                   "metres, give --unit, such as 0.01 for centimetres",
                                   point_text(work.box.foot()), work.box.size().z, tallest_square));
        }
    }
    return squares;
}

Baked bake_square(const Level& level, Square square, const SquareWork& work, std::span<const Mark> marks, double step) {
    if (work.may_be_open) {
        Baked baked = SquareBaker(level, square, coarse_cell, step).bake(work.triangles, marks);
        double area = 0;
        for (const Polygon& polygon : baked.polygons) {
            area += polygon.facing != Facing::underside ? polygon.area() : 0;
        }
        const auto is_under_a_roof = [&baked](const Site& site) {
            return site.is_roofed && baked.polygons[site.polygon].facing != Facing::underside;
        };
        if (std::abs(area - (square_side * square_side)) < 0.01 && std::ranges::none_of(baked.sites, is_under_a_roof)) {
            return baked;
        }
    }
    return SquareBaker(level, square, fine_cell, step).bake(work.triangles, marks);
}

} // namespace

Square square_at(Vec point) {
    return {static_cast<std::int32_t>(std::floor(point.x / square_side)),
            static_cast<std::int32_t>(std::floor(point.y / square_side))};
}

double Polygon::area() const {
    double twice = 0;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        twice += leftness(corners[0], corners[i - 1], corners[i]);
    }
    return twice / 2;
}

Vec Polygon::nearest_to(Vec point) const {
    const Vec side = nearest_on_sides(corners, point);
    point = holds(corners, point) ? Vec{point.x, point.y, side.z} : side;
    for (const Corners& triangle : heights) {
        point.z = height_in(triangle, point).value_or(point.z);
    }
    return point;
}

Baked bake(const Level& level, std::span<const Triangle> triangles, std::span<const Mark> marks, double step) {
    check_size(level, triangles);
    std::map<Square, SquareWork> squares = share_out(level, triangles);
    const std::size_t threads = std::clamp(std::thread::hardware_concurrency(), 1U, 16U);
    std::vector<std::future<void>> workers;
    workers.reserve(threads);
    for (std::size_t own = 0; own < threads; ++own) {
        workers.push_back(std::async([&, own] {
            std::size_t turn = 0;
            for (auto& [square, work] : squares) {
                if (turn++ % threads == own) {
                    work.baked = bake_square(level, square, work, marks, step);
                }
            }
        }));
    }
    std::ranges::for_each(workers, &std::future<void>::get);
    Baked whole;
    for (auto& [square, work] : squares) {
        for (const Site& site : work.baked.sites) {
            whole.sites.emplace_back(site).polygon += whole.polygons.size();
        }
        std::ranges::move(work.baked.polygons, std::back_inserter(whole.polygons));
    }
    return whole;
}

} // namespace populace::tools::level
