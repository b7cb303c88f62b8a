// Generates the open country that `[wilds]` asks for, once the world files have been read. The population decides the
// number of camps, and each camp gets a square tract of one shared grid. Every tract has the same list of patches, such
// as lakes and woods, at random positions. A patch may block the cells under it, and may have places inside it or round
// its edge. The same seed always gives the same land.

#include "generate/wilds.hpp"

#include "core/text.hpp"

namespace populace::generate {
namespace {

/// The shape of a patch: a circle with a wavy edge. Angles are in whole turns, from 0 to 1.
struct Blob {
    Point middle;
    double radius = 0;
    std::array<double, 2> phases{};

    /// Returns the metres from the middle to the edge at that angle.
    double reach(double turns) const {
        return radius * (0.85 + (0.1 * sine_of_turns((2 * turns) + phases[0])) +
                         (0.05 * sine_of_turns((3 * turns) + phases[1])));
    }
    /// Returns the point at that angle that is `beyond` metres outside the edge.
    Point on_rim(double turns, double beyond = 0) const {
        return middle + toward_degrees(turns * 360) * static_cast<float>(reach(turns) + beyond);
    }
};

/// Returns whether the point is on the inner side of every edge of the outline, which runs from +x toward +y.
bool encloses(std::span<const Point> outline, Point point) {
    Point before = outline.back();
    return std::ranges::all_of(outline, [&](Point corner) {
        const Point from = std::exchange(before, corner);
        return dot(right_of(corner - from), point - from) <= 0;
    });
}

/// Lays out the square of land round one camp.
class Tract {
public:
    Tract(Content& content, Map& map, std::size_t number, Point middle, std::vector<std::size_t>& made)
        : map_(map), wilds_(*map.wilds), middle_(middle), made_(made), random_(content.seed, Purpose::wilds, number) {}

    void lay_out() {
        for (const Patch& patch : wilds_.patches) {
            for (std::size_t i = 0; i < patch.count; ++i) {
                const Blob blob = find_room(patch);
                draw(patch, blob);
                fill(patch, blob);
                surround(patch, blob);
            }
        }
    }

private:
    /// Tries random positions for the patch, and records and returns the first that keeps clear of the other patches
    /// and the tract's border. If none does, it takes the one that overlaps least.
    Blob find_room(const Patch& patch) {
        Blob best;
        double clearest = -1e9;
        const double radius = random_.between(patch.radius[0], patch.radius[1]);
        for (int tries = 0; tries < 100 && clearest < 0; ++tries) {
            const Vector way = toward_degrees(random_.between(0, 360));
            const Vector off = way * static_cast<float>(random_.between(patch.distance[0], patch.distance[1]));
            const Blob blob{middle_ + off, radius, {random_.unit(), random_.unit()}};
            double clearance = (wilds_.size / 2) - std::max(std::abs(off.x), std::abs(off.y));
            for (const Blob& other : blobs_) {
                clearance = std::min(clearance, norm(other.middle - blob.middle) - other.radius);
            }
            if (clearance -= radius + (2 * map_.grid.cell); clearance > clearest) {
                clearest = clearance;
                best = blob;
            }
        }
        return blobs_.emplace_back(best);
    }

    /// Returns the centre of the cell that contains the point.
    Point snapped(Point point) const {
        const float cell = map_.grid.cell;
        return {(std::floor(point.x / cell) + 0.5F) * cell, (std::floor(point.y / cell) + 0.5F) * cell};
    }

    /// Blocks the cells under the patch if it `blocks`, and adds its outline as scenery if it has a look.
    void draw(const Patch& patch, const Blob& blob) {
        constexpr int corners = 24;
        std::vector<Point> outline;
        outline.reserve(corners);
        for (int i = 0; i < corners; ++i) {
            outline.push_back(blob.on_rim(static_cast<double>(i) / corners));
        }
        Grid& grid = map_.grid;
        const int cells = patch.blocks ? static_cast<int>(blob.radius / grid.cell) + 1 : -1;
        for (int y = -cells; y <= cells; ++y) {
            for (int x = -cells; x <= cells; ++x) {
                const Point point =
                    snapped(blob.middle + Vector{static_cast<float>(x), static_cast<float>(y)} * grid.cell);
                if (const std::optional<std::size_t> cell = grid.cell_at(point); cell && encloses(outline, point)) {
                    grid.blocked[*cell] = true;
                    grid.low[*cell] = patch.low;
                }
            }
        }
        if (!patch.look.empty()) {
            map_.scenery.push_back({cat(patch.name, "#", map_.scenery.size() + 1), patch.look, std::move(outline)});
        }
    }

    /// Adds the places inside the patch, roughly from the middle outward. They stand on a staggered lattice, which
    /// leaves a way between any two.
    void fill(const Patch& patch, const Blob& blob) {
        const int rings = static_cast<int>(std::min(blob.radius / patch.apart, 100.0)) + 2;
        std::vector<std::pair<float, Point>> sites;
        for (int y = -rings; y <= rings; ++y) {
            for (int x = -rings; x <= rings; ++x) {
                const Vector off =
                    Vector{static_cast<float>(x) + (y % 2 == 0 ? 0 : 0.5F), static_cast<float>(y)} * patch.apart;
                sites.emplace_back(norm(off) * static_cast<float>(random_.between(1, 1.3)), blob.middle + off);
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

    /// Adds the places round the patch, evenly spread just outside its edge.
    void surround(const Patch& patch, const Blob& blob) {
        for (const Patch::Site& wanted : patch.around) {
            const double first = random_.unit();
            for (std::size_t i = 0; i < wanted.count; ++i) {
                add_place(wanted, blob.on_rim(first + (static_cast<double>(i) / static_cast<double>(wanted.count)),
                                              (0.8 * map_.grid.cell) + (wanted.size * 0.7)));
            }
        }
    }

    /// Adds a place at the centre of the point's cell. Returns false if the cell is blocked or the point is off the
    /// grid.
    bool add_place(const Patch::Site& wanted, Point point) {
        const std::optional<std::size_t> cell = map_.grid.cell_at(point);
        if (!cell || map_.grid.blocked[*cell]) {
            return false;
        }
        Kind keys = map_.kinds[wanted.kind];
        Place place;
        place.name = cat(keys.name, "#", ++made_[wanted.kind.index]);
        place.kind = wanted.kind;
        place.where = keys.where;
        place.position = point = snapped(point);
        keys.admission.bounded = wanted.size > 0;
        const float half = wanted.size / 2;
        place.bounds = {point.x - half, point.y - half, point.x + half, point.y + half};
        map_.add_place(std::move(place), keys, {wanted.kind});
        return true;
    }

    Map& map_;
    const Wilds& wilds_;
    Point middle_;
    std::vector<std::size_t>& made_; ///< How many places of each kind all tracts have made, to number their names.
    Random random_;
    std::vector<Blob> blobs_;
};

} // namespace

void generate_wilds(Content& content, Map& map, Report& report) {
    if (!map.wilds) {
        return;
    }
    const Wilds& wilds = *map.wilds;
    const double camps = std::max(std::floor((content.population / wilds.people_per_camp) + 0.5), 1.0);
    const double columns = std::ceil(std::sqrt(camps));
    const double rows = std::ceil(camps / columns);
    const double side = std::ceil(wilds.size / wilds.cell);
    if (columns * rows * side * side > limits::grid_cells) {
        report.error(wilds.where, cat("a grid has at most ", limits::grid_cells, " cells, and ", camps, " camps need ",
                                      columns * rows * side * side, "; use fewer people, or a larger cell"));
        return;
    }
    Grid& grid = map.grid;
    grid.cell = wilds.cell;
    grid.columns = static_cast<std::size_t>(columns * side);
    grid.blocked.resize(grid.columns * static_cast<std::size_t>(rows * side));
    grid.low.resize(grid.blocked.size());
    std::vector<std::size_t> made(map.kinds.size());
    for (std::size_t camp = 0; camp < static_cast<std::size_t>(camps); ++camp) {
        const std::size_t row = camp / static_cast<std::size_t>(columns);
        const Vector tract{static_cast<float>(camp % static_cast<std::size_t>(columns)) + 0.5F,
                           static_cast<float>(row) + 0.5F};
        Tract(content, map, camp, Point{} + tract * static_cast<float>(side * wilds.cell), made).lay_out();
    }
}

} // namespace populace::generate
