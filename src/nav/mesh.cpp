// Adds and removes the tiles of the `Mesh`. A new polygon is joined to each polygon that has a side along one of its
// own, at about the same height. What is left of its sides are its walls. Only the polygons that touch a tile are
// looked at, so an edit costs by the size of that tile.

#include "nav/mesh.hpp"

#include "core/limits.hpp"

namespace populace::nav {
namespace {

/// The most metres by which the ground may step up or down from one polygon to the next.
constexpr float highest_step = 0.5F;

/// Returns the ends of the stretch that the side from `a` to `b` shares with the side from `c` to `d`, which has to run
/// the other way.
std::optional<std::array<Point, 2>> shared_stretch(Point a, Point b, Point c, Point d) {
    if (a == d && b == c) {
        return std::array{a, b};
    }
    const float tolerance = tolerance_at(a);
    if (dot(b - a, d - c) >= 0 ||
        !overlap(widened(joined(bounds_at(a), bounds_at(b)), tolerance), joined(bounds_at(c), bounds_at(d)))) {
        return std::nullopt;
    }
    const Point first = dot(d - a, b - a) > 0 ? d : a;
    const Point last = dot(c - b, b - a) < 0 ? c : b;
    const auto is_on_both = [&](Point point) {
        return is_within(point, a, b, tolerance) && is_within(point, c, d, tolerance);
    };
    if (dot(last - first, unit(b - a)) < tolerance || !is_on_both(first) || !is_on_both(last)) {
        return std::nullopt;
    }
    return std::array{first, last};
}

bool runs_along_rim(const Bounds& box, const Wall& wall) {
    const float tolerance = 2 * tolerance_at(wall.from);
    const auto lies_at = [&](float Point::*axis, float value) {
        return std::abs(wall.from.*axis - value) < tolerance && std::abs(wall.to.*axis - value) < tolerance;
    };
    return lies_at(&Point::x, box.x0) || lies_at(&Point::x, box.x1) || lies_at(&Point::y, box.y0) ||
           lies_at(&Point::y, box.y1);
}

} // namespace

void Mesh::remove(std::uint32_t tile, MeshChanges& changes) {
    Tile& old = tiles_[tile];
    for (const PolygonId id : old.polygons) {
        Polygon& polygon = polygons_[id];
        for (const Portal& portal : polygon.portals) {
            if (polygons_[portal.to].tile != tile) {
                std::erase_if(polygons_[portal.to].portals, [id](const Portal& back) { return back.to == id; });
            }
        }
        changes.unhooked.insert(changes.unhooked.end(), polygon.gates.begin(), polygon.gates.end());
        --counts_[polygon.area][polygon.is_filler ? 1 : 0];
        frontier_.erase(id);
        polygon = {};
        polygon.tile = tile;
        spare_.push_back(id);
    }
    if (!old.box.bounds.is_empty()) {
        tree_.erase({old.box, tile});
    }
    streamed_tiles_ -= old.streamed.is_empty() ? 0U : 1U;
    old = {};
}

void Mesh::add(std::uint32_t tile, TilePlan plan) {
    Tile& own = tiles_[tile];
    std::vector<BoxTree::Item> items;
    for (Polygon& polygon : plan.polygons) {
        if (spare_.empty()) {
            spare_.push_back(polygons_.add({}));
        }
        const PolygonId id = own.polygons.emplace_back(spare_.back());
        spare_.pop_back();
        counts_.resize(std::max<std::size_t>(counts_.size(), polygon.area.index + 1U));
        ++counts_[polygon.area][polygon.is_filler ? 1 : 0];
        items.push_back({polygon.box, id.index});
        polygon.tile = tile;
        polygons_[id] = std::move(polygon);
    }
    own.tree = BoxTree(std::exchange(items, {}));
    own.occluders = std::move(plan.occluders);
    for (std::uint32_t row = 0; row < own.occluders.size(); ++row) {
        Box& box = items.emplace_back(BoxTree::Item{{}, row}).box;
        std::ranges::for_each(own.occluders[row], [&box](Point corner) { box.add(corner); });
    }
    own.occluder_tree = BoxTree(std::move(items));
    own.streamed = plan.streamed;
    streamed_tiles_ += own.streamed.is_empty() ? 0U : 1U;
    own.box = own.tree.box();
    own.box.add(own.occluder_tree.box());
    own.box.bounds = joined(own.box.bounds, own.streamed);
    if (!own.box.bounds.is_empty()) {
        tree_.insert({own.box, tile});
    }
}

void Mesh::join(PolygonId first, PolygonId second) {
    Polygon& one = polygons_[first];
    Polygon& other = polygons_[second];
    for (std::size_t i = 0; i < one.corners.size(); ++i) {
        const Point a = one.corners[i];
        const Point b = one.corners[(i + 1) % one.corners.size()];
        if (!overlap(widened(joined(bounds_at(a), bounds_at(b)), tolerance_at(a)), other.box.bounds)) {
            continue;
        }
        for (std::size_t j = 0; j < other.corners.size(); ++j) {
            const Point c = other.corners[j];
            const Point d = other.corners[(j + 1) % other.corners.size()];
            const std::optional<std::array<Point, 2>> ends = shared_stretch(a, b, c, d);
            if (!ends) {
                continue;
            }
            const auto [right, left] = *ends;
            if (const Point middle = blend(left, right, 0.5);
                (a == d && b == c) || std::abs(one.height_at(middle) - other.height_at(middle)) <= highest_step) {
                one.portals.push_back({left, right, second, no_door, static_cast<std::uint16_t>(i)});
                other.portals.push_back({right, left, first, no_door, static_cast<std::uint16_t>(j)});
            }
        }
    }
}

void Mesh::find_walls(PolygonId id) {
    Polygon& polygon = polygons_[id];
    std::ranges::sort(polygon.portals, {}, [&](const Portal& portal) {
        return std::tuple(portal.side, norm(portal.right - polygon.corners[portal.side]), polygons_[portal.to].key);
    });
    polygon.walls.clear();
    frontier_.erase(id);
    auto portal = polygon.portals.begin();
    for (std::size_t side = 0; side < polygon.corners.size(); ++side) {
        Point reached = polygon.corners[side];
        const Point end = polygon.corners[(side + 1) % polygon.corners.size()];
        const Vector along = unit(end - reached);
        const auto add_wall_to = [&](Point to) {
            Wall wall{reached, to};
            if (dot(to - reached, along) <= tolerance_at(to)) {
                return;
            }
            wall.is_frontier = polygon.walkable && runs_along_rim(tiles_[polygon.tile].streamed, wall) &&
                               !is_charted(blend(reached, to, 0.5) + right_of(along) * 0.5F);
            if (wall.is_frontier) {
                frontier_.insert(id);
            }
            polygon.walls.push_back(wall);
        };
        for (; portal != polygon.portals.end() && portal->side == side; ++portal) {
            if (polygons_[portal->to].walkable) {
                add_wall_to(portal->right);
                reached = dot(portal->left - reached, along) > 0 ? portal->left : reached;
            }
        }
        add_wall_to(end);
    }
}

void Mesh::index_floor() {
    constexpr float round_the_solids = 100;
    const Tile& solids = tiles_[solids_tile];
    std::vector<FloorIndex::Item> items;
    items.reserve(solids.polygons.size());
    for (const PolygonId id : solids.polygons) {
        items.push_back({&polygons_[id].corners, id.index});
    }
    floor_ =
        items.empty() ? FloorIndex{} : FloorIndex(widened(solids.occluder_tree.box().bounds, round_the_solids), items);
}

void Mesh::replace(std::uint32_t tile, TilePlan plan, MeshChanges& changes) {
    tiles_.resize(std::max<std::size_t>(tiles_.size(), tile + 1));
    const Bounds before = tiles_[tile].box.bounds;
    remove(tile, changes);
    add(tile, std::move(plan));
    if (tile == solids_tile) {
        index_floor();
    }
    for (const PolygonId id : tiles_[tile].polygons) {
        const Polygon& own = polygons_[id];
        std::size_t neighbours = 0;
        each_within(changes.is_overcrowded ? no_bounds : widened(own.box.bounds, tolerance_at(own.corners.front())),
                    [&](PolygonId other) {
                        const Polygon& theirs = polygons_[other];
                        if (theirs.box.low > own.box.high + highest_step ||
                            own.box.low > theirs.box.high + highest_step || (theirs.tile == tile && other <= id) ||
                            own.is_filler != theirs.is_filler || (own.is_filler && own.area != theirs.area)) {
                            return;
                        }
                        // A pair is always joined from the same side, whichever of the two came first.
                        own.key < theirs.key ? join(id, other) : join(other, id);
                        changes.is_overcrowded = changes.is_overcrowded ||
                                                 own.portals.size() > limits::polygon_portals ||
                                                 ++neighbours > 64 * limits::polygon_portals;
                    });
    }
    std::vector<PolygonId> touched;
    for (const Bounds& box : {before, tiles_[tile].box.bounds}) {
        changes.boxes.push_back(box);
        each_within(widened(box, 1), [&touched](PolygonId id) { touched.push_back(id); });
    }
    std::ranges::sort(touched);
    touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
    for (const PolygonId id : touched) {
        find_walls(id);
    }
    for (const PolygonId id : touched) {
        const auto is_at_wall = [&](Point point) {
            bool found = false;
            const auto is_near = [point](const Portal& portal) {
                return is_within(point, portal.left, portal.right, 2 * tolerance_at(point));
            };
            each_wall_near(id, is_near, [&](const Wall& wall) {
                found = found || (!wall.is_frontier && is_within(point, wall.from, wall.to, 2 * tolerance_at(point)));
            });
            return found;
        };
        for (Portal& portal : polygons_[id].portals) {
            portal.left_at_wall = is_at_wall(portal.left);
            portal.right_at_wall = is_at_wall(portal.right);
        }
    }
    changes.touched.insert(changes.touched.end(), touched.begin(), touched.end());
}

} // namespace populace::nav
