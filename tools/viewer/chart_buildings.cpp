// Puts on a chart the buildings that plans give to places, and a plain house or patch for a place that is only a point.
#include "common/wrapper.hpp"
#include "viewer/cutaway.hpp"

namespace populace::viewer {
namespace {

struct Frontage {
    Vec inward{0, -1};
    std::optional<Vec> kerb; ///< The nearest point on a lane.
};

Frontage frontage_at(const Chart& chart, Vec door) {
    Frontage found;
    for (const Walkway* walkway : chart.walkways.within(Box::round(door, 25))) {
        const Vec kerb = nearest_on(door, walkway->from, walkway->to);
        if (!walkway->path && (!found.kerb || length(door - kerb) < length(door - *found.kerb))) {
            const Vec across = right_of(unit(walkway->to - walkway->from));
            found = {across * (dot(across, door - kerb) < 0 ? -1.0F : 1.0F), kerb};
        }
    }
    return found;
}

} // namespace

int Building::floors() const {
    return interiors.empty() ? 1 : std::ranges::max(interiors, {}, &Interior::floors).floors;
}

std::unordered_map<std::uint64_t, std::size_t> Chart::add_interiors(const tools::Simulation& simulation) {
    constexpr float everywhere = 1e6F;
    std::unordered_map<std::uint64_t, std::size_t> rows;
    const auto all = simulation->get_buildings({-everywhere, -everywhere, 0}, {everywhere, everywhere, 0});
    for (const populace_building& each : tools::require(all)) {
        const std::vector<populace_tenant> tenants = tools::items_of<populace_tenant>(each.tenants);
        const populace_place_info info = simulation.place(tenants.front().place);
        if (!spans(info.area)) {
            continue;
        }
        const Oblong ground_floor = Oblong::of(each.ground, *this);
        const Vec step = from_world(each.door);
        const Vec door = nearest_on(step, ground_floor.at(-1, 1), ground_floor.at(1, 1));
        const Interior interior{tenants.front().place,
                                tenants,
                                Shape(ground_floor.corners()),
                                Shape(Oblong::of(each.floors > 1 ? each.upper : each.ground, *this).corners()),
                                static_cast<int>(each.floors),
                                each.ground.centre.z,
                                each.floor_height,
                                step,
                                door};
        const Building* outline = each.in_solid ? building_at(ground_floor.centre) : nullptr;
        const std::size_t row = outline != nullptr ? buildings.row_of(outline) : buildings.items.size();
        if (outline == nullptr) {
            buildings.add({interior.upper, style_of_place(simulation, info).colour, door}, interior.upper.box)
                .overhangs =
                each.floors > 1 && each.upper.width * each.upper.depth > each.ground.width * each.ground.depth;
            extent.add(interior.upper.box.low);
            extent.add(interior.upper.box.high);
            if (const std::optional<Vec> kerb = frontage_at(*this, step).kerb) {
                walkways.add({*kerb, step, 1.1F, true}, Box::of(std::array{*kerb, step}).grown(1));
                walkways.add({step, door, 1.1F, true}, Box::of(std::array{step, door}).grown(1));
            }
        }
        buildings.items[row].interiors.push_back(interior);
        for (const populace_tenant& tenant : tenants) {
            rows[tenant.place.value] = row;
        }
    }
    return rows;
}

void Chart::add_tenant(const populace_place_info& info, populace_place place, Building& building) {
    const Vec at = from_world(info.position);
    if (info.plot) {
        building_sites_.push_back(sites.items.size());
    }
    building.sites.push_back(sites.items.size());
    const Box& box = building.shape.box;
    Site& site = sites.add({place, at, building.door ? Vec{box.middle().x, box.low.y} : at}, Box::round(at, 1));
    site.is_door = !building.door;
    site.is_plain = site.is_door;
}

void Chart::add_stand_in(std::size_t site, const Style& style) {
    const Vec door = sites.items[site].at;
    const Frontage front = frontage_at(*this, door);
    const auto corners_for = [&](float width) {
        const Vec half = front.inward * (0.375F * width);
        return Oblong{door + half, right_of(front.inward) * (width / 2), half}.corners();
    };
    const auto is_in_the_way = [this](const std::vector<Vec>& corners) {
        const auto meets = [&corners](const Building* other) { return overlap(corners, other->shape.points); };
        return std::ranges::any_of(buildings.within(Box::of(corners)), meets);
    };
    // A house has no true size, so it is kept small, and smaller still where a neighbour stands.
    const float most = style.look == Look::building ? 8 : 40;
    float width = std::clamp(style.size.value_or(cells.columns > 0 ? 3 * cells.side : 8), 2.0F, most);
    while (width > 2.5F && is_in_the_way(corners_for(width))) {
        width *= 0.8F;
    }
    const Shape shape(corners_for(width));
    sites.items[site].label = {shape.box.middle().x, shape.box.low.y};
    if (style.look == Look::building) {
        buildings.add({shape, style.colour, door, {site}}, shape.box);
    } else {
        patches.add({shape, style.look.value_or(Look::none), 0, sites.items[site].place}, shape.box);
    }
    if (front.kerb) {
        walkways.add({*front.kerb, door, 1.1F, true}, Box::of(std::array{*front.kerb, door}).grown(1));
    }
}

Chart::Within Chart::interior_at(populace_point point) const {
    const Vec at = from_world(point);
    for (const Building* building : buildings.within(Box::round(at, 1))) {
        for (const Interior& interior : building->interiors) {
            const int floor = interior.floor_at(point.z);
            if (floor >= 0 && floor < interior.floors && (floor == 0 ? interior.ground : interior.upper).holds(at)) {
                return {building, &interior};
            }
        }
    }
    return {};
}

} // namespace populace::viewer
