// Generates the open country that `[wilds]` asks for, once the world files have been read. The population decides the
// number of camps, and each camp gets a square tract of one shared grid. Every tract has the same list of patches, such
// as lakes and woods, at random positions. The same seed always gives the same land.
#include "generate/wilds.hpp"

#include "core/text.hpp"
#include "generate/country.hpp"

namespace populace::generate {
namespace {

/// Tries random positions for the patch, and returns the first that keeps clear of the other patches and the tract's
/// border. If none does, it takes the one that overlaps least.
Blob find_room(const Map& map, const Patch& patch, Point middle, std::span<const Blob> others, Random& random) {
    Blob best;
    double clearest = -1e9;
    const double radius = random.between(patch.radius[0], patch.radius[1]);
    for (int tries = 0; tries < 100 && clearest < 0; ++tries) {
        const Vector way = toward_degrees(random.between(0, 360));
        const Vector off = way * static_cast<float>(random.between(patch.distance[0], patch.distance[1]));
        const Blob blob{middle + off, radius, {random.unit(), random.unit()}};
        double clearance = (map.wilds->size / 2) - std::max(std::abs(off.x), std::abs(off.y));
        for (const Blob& other : others) {
            clearance = std::min(clearance, norm(other.middle - blob.middle) - other.radius);
        }
        if (clearance -= radius + (2 * map.grid.cell); clearance > clearest) {
            clearest = clearance;
            best = blob;
        }
    }
    return best;
}

void lay_out_tract(LandWriter& land, std::size_t number, Point middle) {
    Random random(land.seed, Purpose::wilds, number);
    std::vector<Blob> blobs;
    for (const Patch& patch : land.map.wilds->patches) {
        for (std::size_t i = 0; !patch.region && i < patch.count; ++i) {
            const Blob blob = find_room(land.map, patch, middle, blobs, random);
            land.lay_patch(patch, blobs.emplace_back(blob), random);
        }
    }
}

} // namespace

void generate_wilds(Content& content, Map& map, Report& report) {
    if (!map.wilds) {
        return;
    }
    const Wilds& wilds = *map.wilds;
    const double camps = std::max(std::floor((content.population / wilds.people_per_camp) + 0.5), 1.0);
    const double columns = std::ceil(std::sqrt(camps));
    const auto cells = [&wilds](double metres) { return std::ceil(metres / wilds.cell); };
    const double pitch = cells(wilds.size) + cells(wilds.between);
    const double wide = (columns * pitch) + (2 * cells(wilds.margin));
    const double high = (std::ceil(camps / columns) * pitch) + (2 * cells(wilds.margin));
    if (wide * high > limits::grid_cells) {
        report.error(wilds.where, cat("a grid has at most ", limits::grid_cells, " cells, and ", camps, " camps need ",
                                      wide * high, "; use fewer people, or a larger cell"));
        return;
    }
    Grid& grid = map.grid;
    grid.cell = wilds.cell;
    grid.columns = static_cast<std::size_t>(wide);
    grid.blocked.resize(grid.columns * static_cast<std::size_t>(high));
    grid.low.resize(grid.blocked.size());
    const auto metres_of = [&wilds](double count) { return static_cast<float>(count * wilds.cell); };
    const Tracts tracts{static_cast<std::size_t>(camps), static_cast<std::size_t>(columns),
                        metres_of(cells(wilds.size)), metres_of(pitch), metres_of(cells(wilds.margin))};
    LandWriter land(content, map);
    for (std::size_t tract = 0; tract < tracts.count; ++tract) {
        lay_out_tract(land, tract, tracts.middle_of(tract));
    }
    // The country is laid last, so that the first places of each kind are the camps' own, but is drawn beneath them.
    const auto of_tracts = std::ssize(map.scenery) - static_cast<std::ptrdiff_t>(land.first_scenery);
    lay_out_country(land, tracts);
    const auto first = map.scenery.begin() + static_cast<std::ptrdiff_t>(land.first_scenery);
    std::rotate(first, first + of_tracts, map.scenery.end());
}

} // namespace populace::generate
