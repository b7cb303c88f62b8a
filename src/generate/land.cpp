// Puts patches, such as lakes and woods, on the grid. A patch may block the cells under it, and may have places inside
// it or round its edge.
#include "generate/land.hpp"

#include "core/text.hpp"
#include "map/outline.hpp"

namespace populace::generate {
namespace {

/// Returns whether the point is on the inner side of every edge of the outline, which runs from +x toward +y.
bool encloses(std::span<const Point> outline, Point point) {
    Point before = outline.back();
    return std::ranges::all_of(outline, [&](Point corner) {
        const Point from = std::exchange(before, corner);
        return dot(right_of(corner - from), point - from) <= 0;
    });
}

Point middle_of_cell(const Grid& grid, Point point) {
    return {(std::floor(point.x / grid.cell) + 0.5F) * grid.cell, (std::floor(point.y / grid.cell) + 0.5F) * grid.cell};
}

} // namespace

std::vector<Point> outline_of(const Blob& blob, int corners) {
    std::vector<Point> outline;
    outline.reserve(static_cast<std::size_t>(corners));
    for (int i = 0; i < corners; ++i) {
        outline.push_back(blob.on_rim(static_cast<double>(i) / corners));
    }
    return outline;
}

void LandWriter::block(std::span<const Point> outline, bool low) {
    Grid& grid = map.grid;
    const Bounds box = widened(bounds_of(outline), grid.cell);
    const auto [left, right] = cells_under(box.x0, box.x1 - box.x0, grid.cell, grid.columns);
    const auto [top, bottom] = cells_under(box.y0, box.y1 - box.y0, grid.cell, grid.rows());
    for (std::size_t y = top; y < bottom; ++y) {
        for (std::size_t x = left; x < right; ++x) {
            if (encloses(outline,
                         {(static_cast<float>(x) + 0.5F) * grid.cell, (static_cast<float>(y) + 0.5F) * grid.cell})) {
                grid.blocked[(y * grid.columns) + x] = true;
                grid.low[(y * grid.columns) + x] = low;
            }
        }
    }
}

void LandWriter::draw(const std::string& name, const std::string& look, std::vector<Point> outline) {
    if (!look.empty()) {
        map.scenery.push_back({cat(name, "#", map.scenery.size() + 1), look, std::move(outline)});
    }
}

bool LandWriter::add_place(const Patch::Site& wanted, Point point) {
    const std::optional<std::size_t> cell = map.grid.cell_at(point);
    if (!cell || map.grid.blocked[*cell]) {
        return false;
    }
    const Kind& kind = map.kinds[wanted.kind];
    const std::size_t number = ++made_[wanted.kind.index];
    Place place;
    place.name = cat(kind.name, "#", number);
    place.title = kind.title_for(seed, number);
    place.kind = wanted.kind;
    place.where = kind.where;
    place.position = point = middle_of_cell(map.grid, point);
    place.bounds = widened(bounds_at(point), wanted.size / 2);
    Kind keys = kind.defaults();
    keys.admission.bounded = wanted.size > 0;
    map.add_place(std::move(place), keys, {wanted.kind});
    return true;
}

/// Adds the places inside the patch, roughly from the middle outward. They stand on a staggered lattice, which leaves a
/// way between any two.
void LandWriter::fill(const Patch& patch, const Blob& blob, Random& random) {
    const int rings = static_cast<int>(std::min(blob.radius / patch.apart, 100.0)) + 2;
    std::vector<std::pair<float, Point>> sites;
    for (int y = -rings; y <= rings; ++y) {
        for (int x = -rings; x <= rings; ++x) {
            const Vector off =
                Vector{static_cast<float>(x) + (y % 2 == 0 ? 0 : 0.5F), static_cast<float>(y)} * patch.apart;
            sites.emplace_back(norm(off) * static_cast<float>(random.between(1, 1.3)), blob.middle + off);
        }
    }
    std::ranges::stable_sort(sites, {}, &std::pair<float, Point>::first);
    auto site = sites.begin();
    for (const Patch::Site& wanted : patch.inside) {
        for (std::size_t i = 0; i < wanted.count && site != sites.end(); ++site) {
            i += add_place(wanted, site->second) ? 1U : 0U;
        }
    }
}

void LandWriter::lay_patch(const Patch& patch, const Blob& blob, Random& random) {
    std::vector<Point> outline = outline_of(blob, 24);
    if (patch.blocks) {
        block(outline, patch.low);
    }
    draw(patch.name, patch.look, std::move(outline));
    fill(patch, blob, random);
    for (const Patch::Site& wanted : patch.around) {
        const double first = random.unit();
        for (std::size_t i = 0; i < wanted.count; ++i) {
            add_place(wanted, blob.on_rim(first + (static_cast<double>(i) / static_cast<double>(wanted.count)),
                                          (0.8 * map.grid.cell) + (wanted.size * 0.7)));
        }
    }
}

} // namespace populace::generate
