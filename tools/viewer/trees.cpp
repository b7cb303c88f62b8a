// Scatters trees over the chart. They are only decoration, and nobody walks round them.
#include "viewer/chart.hpp"

namespace populace::viewer {
namespace {

constexpr float spacing = 5;
constexpr float grove_side = 16 * spacing;
constexpr std::size_t most_groves = 4000;

float share_wooded(Look look, Vec at) {
    switch (look) {
    case Look::forest: return 0.85F;
    case Look::orchard: return 1;
    case Look::park: return 0.35F;
    case Look::country: return std::max(0.012F, (noise(at * (1.0F / 45), 5) - 0.62F) * 2.2F);
    case Look::town: return 0.1F;
    default: return 0;
    }
}

bool is_near_line(const Patch& patch, Vec at) {
    const std::vector<Vec>& points = patch.shape.points;
    return std::adjacent_find(points.begin(), points.end(), [&](Vec from, Vec to) {
               return length(nearest_on(at, from, to) - at) < (patch.width / 2) + 1;
           }) != points.end();
}

} // namespace

std::optional<Tree> Chart::tree_at(Vec at, float luck) const {
    Look look = ground;
    for (const Patch* patch : patches.within({at, at})) {
        const bool on_it = patch->width > 0 ? is_near_line(*patch, at) : patch->shape.holds(at);
        look = on_it && patch->look != Look::none ? patch->look : look;
    }
    const float share = share_wooded(look, at);
    // A level has its own trees. On a grid, they grow only where scenery asks for them.
    if (indoors || is_all_level || !level.slabs.within(Box::round(at, 2)).empty() ||
        std::ranges::any_of(solids.within(Box::round(at, 2)), &Solid::drawn) || carriageways.hold(at, 3) ||
        luck >= share ||
        (look == ground && cells.columns > 0 && (art || cells.is_wide() || cells.box().grown(3).holds(at)))) {
        return std::nullopt;
    }
    const float size = (look == Look::orchard ? 1.1F : 1.5F) + (luck / share * (look == Look::orchard ? 0.3F : 1));
    // The crown is drawn above the tree's foot, and must not hide a door or a lane.
    const Vec crown = at - Vec{0, size};
    const auto crosses = [&](const Walkway* walkway) {
        return !walkway->is_tunnel() &&
               length(nearest_on(crown, walkway->from, walkway->to) - crown) < (walkway->width / 2) + size + 0.3F;
    };
    const Box room = Box::round(crown, size + 0.5F);
    const auto touches = [&](const Building* building) {
        const auto inside = [building](Vec corner) { return building->shape.holds(corner); };
        return inside(at) || std::ranges::any_of(room.corners(), inside) ||
               std::ranges::any_of(building->shape.points, [&room](Vec corner) { return room.holds(corner); });
    };
    const auto hidden = [&](const Site* site) { return room.holds(site->at); };
    if (std::ranges::any_of(walkways.within(room), crosses) || std::ranges::any_of(buildings.within(room), touches) ||
        std::ranges::any_of(sites.within(room), hidden)) {
        return std::nullopt;
    }
    return Tree{at, size, (look == Look::forest || look == Look::country) && noise(at * (1.0F / 14), 9) > 0.55F};
}

std::vector<Tree> Chart::trees_within(const Box& box) const {
    if (groves_.size() > most_groves) {
        groves_.clear();
    }
    std::vector<Tree> trees;
    each_square(box, grove_side, [&](std::int64_t column, std::int64_t row) {
        const auto [grove, fresh] = groves_.try_emplace((row * 1'000'003) + column);
        std::vector<Tree>& own = grove->second;
        if (fresh) {
            const Box square{corner_of(column, row, grove_side), corner_of(column + 1, row + 1, grove_side)};
            scatter(square.grown(-spacing / 2), spacing, 40, [&](Vec at, float luck) {
                if (const std::optional<Tree> tree = tree_at(at, luck)) {
                    own.push_back(*tree);
                }
            });
        }
        std::ranges::copy_if(own, std::back_inserter(trees), [&box](const Tree& tree) { return box.holds(tree.at); });
    });
    return trees;
}

} // namespace populace::viewer
