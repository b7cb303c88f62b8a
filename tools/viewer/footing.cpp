// Collision for the player's character. The library moves everyone else.
#include "viewer/chart.hpp"

namespace populace::viewer {

Look Chart::look_at(Vec point) const {
    Look look = Look::none;
    for (const Patch* patch : patches.within({point, point})) {
        if (patch->width == 0 && patch->look != Look::none && patch->shape.holds(point)) {
            look = patch->look;
        }
    }
    return look;
}

bool Chart::is_wet(Vec point) const { return look_at(point) == Look::water; }

bool Chart::is_underground(populace_point point) const {
    const Vec at = from_world(point);
    return point.z < -2 && std::ranges::any_of(walkways.within({at, at}), &Walkway::is_tunnel);
}

bool Chart::is_solid(Vec point, bool swims) const {
    const Box spot{point, point};
    const auto carries = [point](const Walkway* walkway) {
        return !walkway->path && !walkway->is_tunnel() &&
               length(nearest_on(point, walkway->from, walkway->to) - point) < walkway->width / 2;
    };
    const auto stops = [&](const Solid* each) { return !(swims && each->is_flat) && each->shape.holds(point); };
    if (std::ranges::any_of(solids.within(spot), stops) && std::ranges::none_of(walkways.within(spot), carries)) {
        return true;
    }
    if (cells.columns > 0) {
        return cells.is_blocked(point, swims);
    }
    return ((!swims && is_wet(point)) || building_at(point) != nullptr) &&
           std::ranges::none_of(walkways.within(spot), carries);
}

bool Chart::may_step(Vec from, Vec to, bool swims) const {
    if (const Box inside = room().grown(-0.3F); indoors && inside.holds(from) && !inside.holds(to)) {
        return false;
    }
    // Inside a building, the player keeps clear of the walls, which lie outside the place's bounds, and leaves by the
    // door.
    if (const Building* own = building_at(from);
        own != nullptr && own->is_one_room && own->door && cells.columns == 0) {
        const Box inside = own->shape.box.grown(-0.75F);
        return inside.holds(to) || !inside.holds(from) || length(*own->door - to) < 1.6F;
    }
    return is_solid(from, swims) || !is_solid(to, swims);
}

std::optional<populace_point> Chart::step(populace_point from, Vec by, bool swims) const {
    // Metres by which a slab may seem to be above or below someone who can step onto it.
    constexpr float reach = 1.2F;
    const Vec at = from_world(from);
    if (const Slab* slab = level.slab_at(at + by, from.z, reach)) {
        return to_world(at + by, slab->height_at(at + by));
    }
    const bool is_free = is_all_level ? level.slab_at(at, from.z, reach) == nullptr
                                      : may_step(at, at + by, swims) && may_step(at, at + by + unit(by) * 0.2F, swims);
    return is_free ? std::optional(to_world(at + by, from.z)) : std::nullopt;
}

Vec Chart::doorstep(populace_place place) const {
    const Site* site = site_of(place);
    if (site == nullptr) {
        return heart;
    }
    const Vec at = site->at;
    Vec found = at;
    float least = 1e30F;
    for (const Building* building :
         cells.columns == 0 ? buildings.within(Box::round(at, 1)) : std::vector<const Building*>{}) {
        const Shape& shape = building->shape;
        for (std::size_t i = 0; i < shape.points.size() && std::ranges::count(building->sites, sites.row_of(site)) > 0;
             ++i) {
            const Vec wall = nearest_on(at, shape.points[i], shape.after(i));
            const Vec outside = wall - right_of(unit(shape.after(i) - shape.points[i])) * 0.5F;
            if (length(wall - at) < least && !is_solid(outside)) {
                least = length(wall - at);
                found = outside;
            }
        }
    }
    return found;
}

} // namespace populace::viewer
