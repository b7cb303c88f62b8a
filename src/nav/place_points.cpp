// Snaps places to the ground, and finds the spot of someone at a place with bounds or slots. Such a spot gets its own
// way onto the ground, so that nobody has to walk by way of the place's middle, and lies at the height of the ground.

#include "nav/place_points.hpp"

#include "nav/walls.hpp"

namespace populace::nav {

PlacePoints::PlacePoints(const Ground& ground) : ground_(&ground) {
    points_.reserve(ground.map->places.capacity());
    moved_.reserve(256);
    note_if_level();
    for (const PlaceId place : ground.map->places.ids()) {
        snap(place);
    }
    reserve_for_edits(plots_);
}

void PlacePoints::note_if_level() {
    const Box lanes = ground_->graph.tree().box();
    is_level_ = !Walls(*ground_).has_any() && lanes.low >= lanes.high;
}

Bounds PlacePoints::reach_of(PlaceId place) const {
    const Point position = ground_->map->places[place].position;
    const float reach = points_[place].footing == Footing::nowhere && ground_->map->places[place].reach > 0
                            ? 2 * ground_->map->places[place].reach
                            : Surface::reach_of(position, points_[place]);
    return reach < 0 ? no_bounds : widened(bounds_at(position), reach + ground_->map->radius_of(place));
}

void PlacePoints::snap(PlaceId place) {
    const Place& own = ground_->map->places[place];
    points_.resize(std::max<std::size_t>(points_.size(), place.index + 1));
    blocks_.resize((points_.size() + block_size - 1) / block_size, no_bounds);
    NavPoint& nav_point = points_[place] = Surface(*ground_).snap_place(own.position, own.area);
    // A town's buildings are raised clear of its own places, but the game may put one anywhere.
    const Buildings& buildings = ground_->map->buildings;
    if (place.index >= buildings.of_place.size() || !buildings.of_place[place] ||
        buildings.rows[buildings.of_place[place]].door != own.position) {
        nav_point = Surface(*ground_).clear_of_buildings(nav_point);
    }
    if (own.reach > 0 && distance(own.position, nav_point.point) + metres(nav_point.spur) > own.reach) {
        nav_point = {own.position, 0, 0, 0, 0, own.area, Footing::nowhere};
    }
    blocks_[place.index / block_size] = joined(blocks_[place.index / block_size], reach_of(place));
    lay_plots(place);
}

std::optional<PlacePoints::Plot> PlacePoints::plot_at(Point middle, Vector reach, const NavPoint& place) const {
    const Surface surface(*ground_);
    const Walls walls(*ground_);
    if (!ground_->sources[place.area].has_walls()) {
        return Plot{surface.snap_beside(middle, place), reach};
    }
    const NavPoint own = walls.foothold_at(middle, place.area) ? surface.snap_place(middle, place.area) : NavPoint{};
    if (!own.has_lane() || !surface.are_connected(own, place) || !surface.has_open_spur(own)) {
        return std::nullopt;
    }
    const auto is_open_within = [&](Vector half) {
        return std::ranges::all_of(std::array<Vector, 4>{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}}, [&](Vector corner) {
            const Point point = middle + Vector{corner.x * half.x, corner.y * half.y};
            return walls.is_clear(middle, point, place.area, 0) && surface.has_open_spur(surface.by_way_of(point, own));
        });
    };
    for (const float share : {1.0F, 0.3F}) {
        if (is_open_within(reach * share)) {
            return Plot{own, reach * share};
        }
    }
    // Even the middle alone needs room for a body, or the way to it would graze a wall.
    return is_open_within({0.3F, 0.3F}) ? std::optional(Plot{own, {}}) : std::nullopt;
}

void PlacePoints::lay_plots(PlaceId place) {
    const NavPoint& middle = points_[place];
    const Bounds& box = ground_->map->places[place].bounds;
    const auto index = std::ranges::lower_bound(plotted_, place) - plotted_.begin();
    const bool had_plots = index < std::ssize(plotted_) && plotted_.begin()[index] == place;
    if (!ground_->map->admissions[place].bounded || box.x0 >= box.x1 || !middle.has_lane() ||
        !(ground_->sources[middle.area].fillers || (ground_->map->town && is_level_))) {
        if (had_plots) {
            plotted_.erase(plotted_.begin() + index);
            plots_.erase(plots_.begin() + index);
        }
        return;
    }
    if (!had_plots) {
        plotted_.insert(plotted_.begin() + index, place);
        plots_.emplace(plots_.begin() + index);
    }
    Plots& plots = plots_.begin()[index];
    const Vector size = Vector{box.x1 - box.x0, box.y1 - box.y0} * (1.0F / plots_a_side);
    std::array<bool, std::tuple_size_v<Plots>> is_open{};
    for (std::size_t i = 0; i < plots.size(); ++i) {
        const std::size_t row = i / plots_a_side;
        const Point point{box.x0 + (size.x * (static_cast<float>(i % plots_a_side) + 0.5F)),
                          box.y0 + (size.y * (static_cast<float>(row) + 0.5F)), middle.point.z};
        const std::optional<Plot> plot = plot_at(point, size * 0.5F, middle);
        is_open.at(i) = plot.has_value();
        plots.at(i) = plot.value_or(Plot{middle, {}});
    }
    // A plot that is in a wall or cut off stands for another. The stride reaches them all, in a scattered order.
    constexpr std::size_t stride = 27;
    for (std::size_t i = 0; i < plots.size(); ++i) {
        std::size_t other = i;
        for (std::size_t tries = 0; tries < plots.size() && !is_open.at(other); ++tries) {
            other = (other + stride) % plots.size();
        }
        plots.at(i) = plots.at(other);
    }
}

NavPoint PlacePoints::on_plot(Location location, const Plots& plots) const {
    constexpr std::size_t span = (std::size_t{UINT16_MAX} + 1) / plots_a_side;
    const Plot& plot = plots.at((location.y / span * plots_a_side) + (location.x / span));
    if (is_level_) {
        return Surface(*ground_).by_way_of(as_written(location), plot.middle);
    }
    const auto across = [](std::size_t share) { return (static_cast<float>(share % span) * 2 / span) - 1; };
    return Surface(*ground_).by_way_of(
        plot.middle.point + Vector{across(location.x) * plot.reach.x, across(location.y) * plot.reach.y}, plot.middle);
}

std::span<const PlacePoints::Moved> PlacePoints::follow(const GroundChanges& changes) {
    note_if_level();
    moved_.clear();
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
        const bool is_near = changes.patches.touches(blocks_[block]);
        const std::size_t end =
            is_near || !changes.areas.empty() ? std::min((block + 1) * block_size, points_.size()) : 0;
        for (PlaceId place(block * block_size); place.index < end; ++place.index) {
            const NavPoint before = points_[place];
            if (!(is_near && changes.patches.touches(reach_of(place))) &&
                !std::ranges::binary_search(changes.areas, before.area) &&
                !std::ranges::binary_search(changes.areas, ground_->map->places[place].area)) {
                continue;
            }
            snap(place);
            if (points_[place] != before || (ground_->map->admissions[place].bounded && !is_level_)) {
                moved_.push_back({place, before});
            }
        }
    }
    return moved_;
}

Point PlacePoints::as_written(Location location) const {
    const Place& place = ground_->map->places[location.place];
    const float z = points_[location.place].point.z;
    if (location.y == Location::on_slot) {
        const Point offset = *ground_->map->fittings[place.fitting].slots[location.x].offset;
        return {place.position.x + offset.x, place.position.y + offset.y, z + offset.z};
    }
    const auto across = [](float from, float to, std::uint16_t share) {
        return from + ((to - from) * static_cast<float>(share) / UINT16_MAX);
    };
    return {across(place.bounds.x0, place.bounds.x1, location.x), across(place.bounds.y0, place.bounds.y1, location.y),
            z};
}

NavPoint PlacePoints::on_lanes(Point point, const NavPoint& middle, bool follows_slope) const {
    // A spot this near to the middle shares its way, which saves a search for the lane.
    constexpr float near_the_middle = 4;
    const Surface surface(*ground_);
    const LaneGraph& graph = ground_->graph;
    NavPoint own = norm(point - middle.point) > near_the_middle ? surface.snap_beside(point, middle)
                                                                : surface.by_way_of(point, middle);
    // The spot is as far above its lane as the middle is above its own. Moving it may bring another lane nearer.
    for (int round = 0; round < 2 && follows_slope && !is_level_ && own.has_lane(); ++round) {
        const Point a = graph.nodes()[graph.edge_of(own).a].point;
        const Point b = graph.nodes()[graph.edge_of(own).b].point;
        point.z = middle.point.z + (blend(a, b, share_along(point, a, b)).z - graph.lane_point(middle).z);
        own = point == own.point ? own : surface.snap_beside(point, middle);
    }
    return own;
}

/// Draws a few spots within the bounds until one is on open ground, and on the same floor as the place.
NavPoint PlacePoints::on_surface(Location location) const {
    constexpr int draws = 8;
    const Surface surface(*ground_);
    const NavPoint& middle = points_[location.place];
    for (int draw = 0; draw < draws; ++draw) {
        const Point point = as_written(location);
        const NavPoint own = surface.snap_to_ground(point, middle.area);
        if (own.point - point == Vector{} && own.area == middle.area && surface.are_connected(own, middle) &&
            std::abs(own.point.z - point.z) <= 1 + (norm(point - middle.point) / 2)) {
            return own;
        }
        const std::uint32_t bits = mix_key(location.x, location.y) >> 1U;
        location.x = static_cast<std::uint16_t>(bits);
        location.y = static_cast<std::uint16_t>((bits >> 15U) % Location::on_slot);
    }
    return middle;
}

NavPoint PlacePoints::within_bounds(Location location) const {
    const Surface surface(*ground_);
    const NavPoint& middle = points_[location.place];
    const bool is_slot = location.y == Location::on_slot;
    if (const auto found = is_slot ? plotted_.end() : std::ranges::lower_bound(plotted_, location.place);
        found != plotted_.end() && *found == location.place) {
        return on_plot(location, plots_.begin()[found - plotted_.begin()]);
    }
    if (!is_slot && ground_->sources[middle.area].has_walls() && (middle.is_on_surface() || middle.has_lane())) {
        return middle.has_lane() ? on_lanes(as_written(location), middle, true) : on_surface(location);
    }
    const Point point = as_written(location);
    const bool is_on_the_ground = point.z == middle.point.z;
    if (middle.has_lane()) {
        return on_lanes(point, middle, is_on_the_ground);
    }
    if (!middle.is_on_surface()) {
        return middle.footing == Footing::nowhere ? middle : surface.by_way_of(point, middle);
    }
    // A slot stays where it is written, since a seat or a bed lies just off the walkable ground.
    const NavPoint own = surface.snap_beside(point, middle);
    return is_on_the_ground ? surface.by_way_of({point.x, point.y, surface.onto_ground(own).point.z}, own) : own;
}

} // namespace populace::nav
