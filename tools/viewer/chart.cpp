// Builds a chart from the world's scenery, lanes and places, and answers picking queries.
#include "viewer/chart.hpp"

#include "common/wrapper.hpp"

namespace populace::viewer {

using tools::items_of;
using tools::require;

namespace {

/// Smooths the outline of water or a forest by cutting its corners, if it has few points.
std::vector<Vec> rounded(std::vector<Vec> points, Look look, bool closed) {
    const bool natural = (look == Look::water || look == Look::forest) && points.size() > 4 && points.size() < 20;
    for (int pass = 0; natural && pass < 2; ++pass) {
        std::vector<Vec> finer;
        for (std::size_t i = 0; i + (closed ? 0 : 1) < points.size(); ++i) {
            const Vec next = points[(i + 1) % points.size()];
            finer.push_back(mix(points[i], next, closed || i > 0 ? 0.25F : 0));
            finer.push_back(mix(points[i], next, closed || i + 2 < points.size() ? 0.75F : 1));
        }
        points = std::move(finer);
    }
    return points;
}

} // namespace

Chart::Chart(const tools::Simulation& simulation, std::string area_name, std::shared_ptr<const MapArt> map_art)
    : area(std::move(area_name)), indoors(area != "outdoors"), art(indoors ? nullptr : std::move(map_art)) {
    for (const char* name : simulation.names(POPULACE_AREAS)) {
        area_names_.insert(name);
    }
    const auto grid = tools::require(simulation->get_grid());
    axes = art ? art->axes : Axes{{1, 0}, {0, grid.columns > 0 ? 1.0F : -1.0F}};
    if (!indoors && grid.columns > 0) {
        add_cells(grid);
    }
    if (!indoors) {
        add_scenery(simulation);
    }
    stack_patches();
    add_lanes(simulation);
    if (!indoors) {
        carriageways = {simulation, [this](populace_point point) { return from_world(point); }, walkways};
    }
    add_level(simulation);
    add_places(simulation);
    for (const populace_door_info& door : require(simulation->get_doors())) {
        if (spans(door.from) || spans(door.to)) {
            extent.add(from_world(spans(door.from) ? door.position : door.other_side));
        }
    }
    extent = extent.empty() ? Box::round({}, 10) : extent;
    for (const char* role : simulation.names(POPULACE_ROLES)) {
        read_style(simulation, "roles", role);
    }
    for (const char* activity : simulation.names(POPULACE_ACTIVITIES)) {
        read_style(simulation, "activities", activity);
    }
    for (const populace_region& region : require(simulation->get_regions())) {
        read_style(simulation, "regions", region.key);
    }
    read_style(simulation, "world", "");
    find_shown_vars(simulation);
    find_heart();
    stack_patches();
}

/// Sorts the patches into drawing order: regions at the bottom, then the rest from the largest, and lines on top.
void Chart::stack_patches() {
    std::vector<Patch> all = std::exchange(patches, BoxIndex<Patch>()).items;
    std::ranges::stable_sort(all, std::greater{}, [](const Patch& patch) {
        const float size = patch.width > 0 ? 0 : patch.shape.box.size().x * patch.shape.box.size().y;
        return std::pair(patch.width == 0 && is_region(patch.look), size);
    });
    for (Patch& patch : all) {
        const Box box = Box::of(patch.shape.points).grown(patch.width);
        patches.add(std::move(patch), box);
    }
}

Style Chart::read_style(const tools::Simulation& simulation, const char* section, const char* key) {
    Style style = style_of(simulation, section, key);
    mistakes.insert(style.mistakes.begin(), style.mistakes.end());
    return style;
}

void Chart::find_shown_vars(const tools::Simulation& simulation) {
    for (const char* name : simulation.names(POPULACE_VARS)) {
        const Style style = read_style(simulation, "vars", name);
        if (style.shows == Sign::fire) {
            shown.fire = name;
        } else if (style.shows == Sign::crop) {
            shown.crop = name;
        } else if (style.shows == Sign::growth) {
            shown.growth = name;
            shown.full_growth = style.full.value_or(1);
        }
    }
}

void Chart::add_cells(const populace_grid& grid) {
    cells = {grid.columns,
             grid.rows,
             grid.cell,
             from_world(grid.origin),
             {axes.x * grid.cell, axes.y * grid.cell},
             items_of<std::uint8_t>(grid.blocked)};
    if (!art) {
        extent = cells.box();
        return;
    }
    for (std::int64_t row = 0; row < cells.rows; ++row) {
        for (std::int64_t column = 0; column < cells.columns; ++column) {
            if (art->cells[cells.index_of(column, row)].material != tools::Artwork::Material::outside) {
                extent.add(cells.corner(column, row));
                extent.add(cells.corner(column + 1, row + 1));
            }
        }
    }
}

void Chart::add_scenery(const tools::Simulation& simulation) {
    // An outline that is a solid's too is drawn exactly.
    std::set<std::string> exact;
    for (const populace_solid& solid : require(simulation->get_solids())) {
        exact.insert(solid.key);
    }
    for (const populace_scenery& piece : require(simulation->get_scenery())) {
        const bool is_exact = exact.contains(piece.key);
        const std::optional<Look> look = look_called(piece.look);
        std::vector<Vec> points;
        for (const populace_point point : items_of<populace_point>(piece.points)) {
            points.push_back(from_world(point));
        }
        const Box box = Box::of(points).grown(piece.width);
        if (!look) {
            mistakes.insert(std::string("scenery.") + piece.key + ".look: " + no_such_look(piece.look));
        } else if (points.empty()) {
            ground = *look;
        } else if (piece.width > 0) {
            Patch line{{}, *look, piece.width};
            line.shape.points = is_exact ? std::move(points) : rounded(std::move(points), *look, false);
            patches.add(std::move(line), box);
        } else if (*look == Look::building) {
            buildings.add({Shape(std::move(points)), read_style(simulation, "scenery", piece.key).colour}, box);
        } else {
            patches.add({Shape(is_exact ? std::move(points) : rounded(std::move(points), *look, true)), *look}, box);
        }
    }
}

void Chart::add_lanes(const tools::Simulation& simulation) {
    const auto is_paved = [this](const Walkway& walkway) {
        return std::ranges::all_of(std::array{0.1F, 0.5F, 0.9F}, [&](float share) {
            return look_at(mix(walkway.from, walkway.to, share)) == Look::paving;
        });
    };
    const bool few_places = simulation.info().places < 200;
    for (const populace_lane_info& lane : require(simulation->get_lanes())) {
        const std::vector<populace_point> points = items_of<populace_point>(lane.points);
        for (std::size_t i = 1; i < points.size() && lane.area == area; ++i) {
            Walkway walkway{from_world(points[i - 1]),           from_world(points[i]), lane.width, false,
                            (points[i - 1].z + points[i].z) / 2, lane.frontage};
            walkway.on_paving = ground == Look::town && walkway.z == 0 && is_paved(walkway);
            walkways.add(walkway, Box::of(std::array{walkway.from, walkway.to}).grown(walkway.width));
            // An imported lane may run far out of town, so on a large map only the places set the extent.
            if (few_places) {
                extent.add(walkway.from);
                extent.add(walkway.to);
            }
        }
    }
}

void Chart::add_level(const tools::Simulation& simulation) {
    level = Level(simulation, area, std::copysign(1.0F, axes.y.y));
    is_all_level = !level.is_empty() && walkways.items.empty() && cells.columns == 0;
    // A level may have far more ground than anyone lives on, and then only the places set the extent.
    if (!level.is_empty() && (length(level.extent.size()) < 400 || simulation.info().places == 0)) {
        extent.add(level.extent.low);
        extent.add(level.extent.high);
    }
    for (const populace_solid& solid : require(simulation->get_solids())) {
        std::vector<Vec> points;
        std::ranges::transform(items_of<populace_point>(solid.points), std::back_inserter(points),
                               [this](populace_point point) { return from_world(point); });
        if (const Box box = Box::of(points); spans(solid.area)) {
            solids.add({Shape(std::move(points)), read_style(simulation, "solids", solid.key).look != Look::none,
                        solid.height == 0},
                       box);
        }
    }
}

void Chart::add_on_level(const populace_place_info& info, populace_place place, const Style& style) {
    const Vec at = from_world(info.position);
    const std::vector<Vec> corners = axes.corners_of(Box::of(
        std::array{Vec{info.position.x, info.position.y}, Vec{info.low.x, info.low.y}, Vec{info.high.x, info.high.y}}));
    const Box box = Box::of(corners);
    const bool bounded = box.size().x > 0;
    if (bounded) {
        patches.add({Shape(corners), Look::none, 0, place}, box);
    }
    const Vec label = bounded ? Vec{box.middle().x, box.low.y + 1} : at;
    const bool marked = !bounded && style.prop == Prop::none && style.look != Look::none;
    sites.add({place, at, label, marked, false, style.prop}, box.grown(1));
    sites.items.back().is_plain = !bounded && style.look == Look::none;
}

/// Returns whether the scenery already has ground of this look near the point.
bool Chart::is_drawn_as(Look look, Vec at) const {
    return std::ranges::any_of(patches.within({at, at}),
                               [look](const Patch* each) { return each->look == look && each->place.value == 0; });
}

void Chart::add_bounded(const populace_place_info& info, populace_place place, const Style& style) {
    const Box box = Box::of(std::array{from_world(info.low), from_world(info.high)});
    extent.add(box.low);
    extent.add(box.high);
    if (info.indoors && !indoors) {
        // Put the walls a little outside the bounds, since a person may stand on their very edge.
        const Box walls = box.grown(cells.columns > 0 ? 0 : 0.7F);
        buildings
            .add({Shape(walls.corners()), style.colour, Vec{walls.middle().x, walls.high.y}, {sites.items.size()}},
                 walls)
            .is_one_room = true;
    } else {
        const Look look = style.look.value_or(indoors ? Look::planks : Look::earth);
        patches.add({Shape(box.corners()), is_drawn_as(look, box.middle()) ? Look::none : look, 0, place}, box);
    }
    sites.add({place, from_world(info.position), {box.middle().x, box.low.y}}, box);
}

bool Chart::add_plot(const populace_place_info& info, populace_place place, const Style& style) {
    const Vec at = from_world(info.position);
    if (info.plot) {
        building_sites_.push_back(sites.items.size());
    }
    if (info.built < 1) {
        sites.add({place, at, at, false, false, Prop::none, true}, Box::round(at, 5));
        return true;
    }
    const Box box = Box::of(std::array{from_world(info.footprint_low), from_world(info.footprint_high)});
    if (box.size().x == 0 || style.prop != Prop::none) {
        return false;
    }
    buildings.add({Shape(box.corners()), style.colour, Vec{at.x, box.high.y}, {sites.items.size()}}, box);
    sites.add({place, at, {box.middle().x, box.low.y}}, Box::round(at, 1));
    return true;
}

bool Chart::add_shaped(const populace_place_info& info, populace_place place, const Style& style) {
    const bool bounded = info.low.x < info.high.x && info.low.y < info.high.y;
    if (bounded && (style.prop == Prop::none || style.look.value_or(Look::none) != Look::none)) {
        add_bounded(info, place, style);
        sites.items.back().prop = style.prop;
    } else if (const Vec at = from_world(info.position); style.prop != Prop::none) {
        sites.add({place, at, at - Vec{0, 1.5F}, false, false, style.prop}, Box::round(at, 1));
    }
    return bounded || style.prop != Prop::none;
}

bool Chart::is_stale(const tools::Simulation& simulation, const std::optional<Box>& near) const {
    const auto has_moved = [&simulation](const Site* site) {
        const auto info = simulation->get_place(site->place);
        return !info || info->position.x != site->position.x || info->position.y != site->position.y;
    };
    const auto has_changed = [&](std::size_t row) {
        const auto info = simulation->get_place(sites.items[row].place);
        return !info || (info->built < 1) != sites.items[row].unbuilt;
    };
    return std::ranges::any_of(building_sites_, has_changed) ||
           (near && std::ranges::any_of(sites.within(*near), has_moved));
}

/// Assigns a place to the scenery building that contains it or has it on its doorstep, or else to the smallest building
/// whose bounding box contains it. Returns false if there is none.
bool Chart::house(Vec at, std::size_t site) {
    std::vector<const Building*> near = buildings.within(Box::round(at, 1));
    const auto gap_to = [at](const Building* each) {
        float gap = each->shape.holds(at) ? 0 : 1;
        for (std::size_t i = 0; i < each->shape.points.size(); ++i) {
            gap = std::min(gap, length(nearest_on(at, each->shape.points[i], each->shape.after(i)) - at));
        }
        return gap;
    };
    std::erase_if(near, [&](const Building* each) { return gap_to(each) >= 1 && !each->shape.box.holds(at); });
    const auto found = std::ranges::min_element(near, {}, [&](const Building* each) {
        return std::pair(gap_to(each), each->shape.box.size().x * each->shape.box.size().y);
    });
    if (found != near.end()) {
        buildings.items[buildings.row_of(*found)].sites.push_back(site);
    }
    return found != near.end();
}

Style Chart::style_of_place(const tools::Simulation& simulation, const populace_place_info& info) {
    // Look up a generated place's style by its kind, since a lookup by key would search the whole city.
    const bool generated = std::string_view(info.key).find('#') != std::string_view::npos;
    return read_style(simulation, generated ? "kinds" : "places", generated ? info.kind : info.key);
}

void Chart::add_places(const tools::Simulation& simulation) {
    const std::unordered_map<std::uint64_t, std::size_t> tenants = add_interiors(simulation);
    std::vector<std::pair<std::size_t, Style>> stand_ins;
    for (const populace_place place : simulation.places()) {
        const populace_place_info info = simulation.place(place);
        if (!spans(info.area)) {
            continue;
        }
        const Style style = style_of_place(simulation, info);
        const Vec at = from_world(info.position);
        const std::size_t site = sites.items.size();
        extent.add(at);
        if (const auto tenant = tenants.find(place.value); tenant != tenants.end()) {
            add_tenant(info, place, buildings.items[tenant->second]);
            continue;
        }
        if (is_all_level || art || level.slab_at(at, info.position.z, 1) != nullptr) {
            add_on_level(info, place, style);
            continue;
        }
        if (add_plot(info, place, style) || add_shaped(info, place, style)) {
            continue;
        }
        const bool built = info.indoors && !indoors;
        const bool drawn = built ? house(at, site) : style.look && is_drawn_as(*style.look, at);
        const bool needs_shape = !drawn && style.look != Look::none && (built || style.look);
        sites.add({place, at, at, !drawn && !needs_shape && style.look != Look::none}, Box::round(at, 1));
        sites.items.back().is_door = built && drawn && building_at(at) == nullptr;
        sites.items.back().is_plain = style.look == Look::none || sites.items.back().is_door;
        if (needs_shape) {
            stand_ins.emplace_back(site, style).second.look = built ? Look::building : style.look;
        }
    }
    rank_sites(simulation);
    for (const auto& [site, style] : stand_ins) {
        add_stand_in(site, style);
    }
}

/// Gives each site its height, and decides which are worth a name.
void Chart::rank_sites(const tools::Simulation& simulation) {
    std::unordered_map<std::string_view, std::size_t> kinds;
    for (const Site& site : sites.items) {
        ++kinds[simulation.place(site.place).kind];
    }
    for (Site& site : sites.items) {
        site.position = simulation.place(site.place).position;
        // On a map's picture, only its name tells what a place is.
        site.notable =
            site.prop == Prop::none && !site.unbuilt && !site.is_plain &&
            (art || 3 * kinds[simulation.place(site.place).kind] < std::max<std::size_t>(sites.items.size(), 10));
    }
}

void Chart::find_heart() {
    heart = extent.middle();
    if (sites.items.empty()) {
        return;
    }
    std::vector<Vec> points;
    std::ranges::transform(sites.items, std::back_inserter(points), &Site::at);
    const auto middle = points.begin() + (std::ssize(points) / 2);
    std::ranges::nth_element(points, middle, {}, &Vec::x);
    heart.x = middle->x;
    std::ranges::nth_element(points, middle, {}, &Vec::y);
    heart.y = middle->y;
    const std::vector<const Walkway*> near = walkways.within(Box::round(heart, 150));
    const auto point_of = [this](const Walkway* walkway) { return nearest_on(heart, walkway->from, walkway->to); };
    const auto street = std::ranges::min_element(near, {}, [&](const Walkway* walkway) {
        return std::pair((walkway->width < 4 && !carriageways.hold(point_of(walkway), 3)) || walkway->is_tunnel() ||
                             building_at(point_of(walkway)) != nullptr,
                         length(point_of(walkway) - heart));
    });
    heart = street != near.end() ? point_of(*street) : heart;
}

const Building* Chart::building_at(Vec point) const {
    const std::vector<const Building*> near = buildings.within({point, point});
    const auto found = std::ranges::find_if(near, [point](const Building* each) { return each->shape.holds(point); });
    const auto opens = [point](const Patch* each) { return each->look == Look::courtyard && each->shape.holds(point); };
    return found == near.end() || std::ranges::any_of(patches.within({point, point}), opens) ? nullptr : *found;
}

populace_place Chart::place_at(Vec point, float reach, int floor) const {
    const auto away = [&](const Site* site) {
        return std::pair(!level.shows(site->at, site->position.z, floor), length(site->at - point));
    };
    std::vector<const Site*> near;
    for (const Site* site : sites.within(Box::round(point, std::max(reach / 2, 1.0F)))) {
        if (site->prop != Prop::none) {
            near.push_back(site);
        }
    }
    if (const Building* building = near.empty() ? building_at(point) : nullptr) {
        for (const std::size_t row : building->sites) {
            near.push_back(&sites.items[row]);
        }
    }
    near = near.empty() ? sites.within(Box::round(point, reach)) : near;
    populace_place found = near.empty() ? populace_place{} : std::ranges::min(near, {}, away)->place;
    for (const Patch* patch : patches.within({point, point})) {
        found = found.value == 0 && patch->shape.holds(point) ? patch->place : found;
    }
    return found;
}

const Site* Chart::site_of(populace_place place) const {
    // Sites are sorted by id unless a reload has inserted places, so try a binary search first.
    const auto id_of = [](const Site& site) { return site.place.value; };
    auto found = std::ranges::lower_bound(sites.items, place.value, {}, id_of);
    if (found == sites.items.end() || found->place.value != place.value) {
        found = std::ranges::find(sites.items, place.value, id_of);
    }
    return found == sites.items.end() ? nullptr : &*found;
}

} // namespace populace::viewer
