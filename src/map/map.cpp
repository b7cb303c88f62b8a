// The look-ups and indexes of `Map`, which holds the ground and the places on it, and of its `Grid` of cells. The
// loader, the generators and the game's edits add places through `add_place`, and `index_places` then rebuilds the
// indexes. A fitting is a set of slots and goods that places share; a footprint is the cells that a building blocks.

#include "map/map.hpp"

#include "core/limits.hpp"
#include "core/number_text.hpp"
#include "map/outline.hpp"

namespace populace::inline map {
namespace {

std::optional<std::size_t> row_named(const auto& rows, std::string_view name) {
    const auto found = std::ranges::find_if(rows, [name](const auto& row) { return row.name == name; });
    return found == rows.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - rows.begin()));
}

std::uint32_t hash_of_name(std::string_view name) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
}

/// Returns the key by which `Map::landmarks` is sorted.
auto order_of(const Landmark& one) { return std::tuple(one.band, one.point.x, one.kind, one.place); }

} // namespace

std::pair<std::size_t, std::size_t> cells_under(float from, float length, float cell, std::size_t count) {
    const double slack = std::min(length, cell) / 64;
    const auto within = [count](double cells) {
        return static_cast<std::size_t>(std::clamp(cells, 0.0, static_cast<double>(count)));
    };
    return {within(std::floor((from + slack) / cell)), within(std::ceil((double{from} + length - slack) / cell))};
}

void Map::rename_place(PlaceId place, const std::string& name) {
    places[place].name = name;
    name_hashes[place.index] = hash_of_name(name);
}

std::optional<std::size_t> Grid::cell_at(Point point) const {
    const Vector at = (point - origin) * (1 / cell);
    if (at.x < 0 || at.y < 0 || at.x >= static_cast<float>(columns) || at.y >= static_cast<float>(limits::grid_side)) {
        return std::nullopt;
    }
    const std::size_t index = (static_cast<std::size_t>(at.y) * columns) + static_cast<std::size_t>(at.x);
    return index < blocked.size() ? std::optional(index) : std::nullopt;
}

Bounds Grid::square_of(std::size_t index) const {
    const std::size_t row = index / columns;
    const Point corner = origin + Vector{static_cast<float>(index % columns), static_cast<float>(row)} * cell;
    return {corner.x, corner.y, corner.x + cell, corner.y + cell};
}

PlaceId Map::add_place(Place place, const Kind& keys, std::vector<KindId> its_kinds) {
    const Admission& admission = keys.admission;
    const float room = admission.slots == unlimited ? 1 : static_cast<float>(admission.slots);
    place.residents = keys.residents.value_or(room);
    place.workers = keys.workers.value_or(room);
    place.fitting = keys.fitting;
    const std::vector<Slot>& slots = fittings[place.fitting].slots;
    Admission own = admission;
    own.fitted = !slots.empty();
    if (!own.bounded && std::ranges::any_of(slots, [](const Slot& slot) { return slot.offset.has_value(); })) {
        // Positions within a place are used only if it has bounds, so slots with offsets need at least empty ones.
        own.bounded = true;
        place.bounds = {place.position.x, place.position.y, place.position.x, place.position.y};
    }
    name_hashes.push_back(hash_of_name(place.name));
    const PlaceId id = places.add(std::move(place));
    admissions.add(own);

    if (admission.shelters && admission.visitors > 0) {
        its_kinds.push_back(shelter);
    }
    for (const KindId kind : its_kinds) {
        std::vector<PlaceId>& members = kinds[kind].places;
        if (members.empty() || members.back() != id) {
            members.push_back(id);
        }
    }
    return id;
}

std::span<const PlaceId> Map::places_of(const Target& target) const {
    if (target.goal == Goal::kind) {
        return kinds[target.kind].places;
    }
    return {&target.place, target.goal == Goal::place ? 1U : 0U};
}

FittingId Map::turned(FittingId fitting, double degrees) {
    Fitting copy = fittings[fitting];
    const Vector x = toward_degrees(degrees);
    for (Slot& slot : copy.slots) {
        if (const std::optional<Point> was = slot.offset) {
            slot.offset = Point{0, 0, was->z} + x * was->x + right_of(x) * -was->y;
        }
        if (const std::optional<Vector> was = slot.approach) {
            slot.approach = x * was->x + right_of(x) * -was->y;
        }
        if (slot.facing) {
            slot.facing = static_cast<float>(std::fmod(*slot.facing + degrees + 720, 360));
        }
    }
    if (const std::optional<float> direction = copy.queue.direction) {
        copy.queue.direction = static_cast<float>(std::fmod(*direction + degrees + 720, 360));
    }
    return fittings.add(std::move(copy));
}

void Map::join_buildings() {
    // This is a union-find, with `building` as each area's parent.
    for (const AreaId area : areas.ids()) {
        areas[area].building = area;
    }
    const auto root_of = [this](AreaId area) {
        while (areas[area].building != area) {
            area = areas[area].building = areas[areas[area].building].building;
        }
        return area;
    };
    for (const Door& door : doors) {
        if (!door.gone && areas[door.areas[0]].indoors && areas[door.areas[1]].indoors) {
            const AreaId other = root_of(door.areas[1]);
            areas[root_of(door.areas[0])].building = other;
        }
    }
    for (const AreaId area : areas.ids()) {
        areas[area].building = root_of(area);
    }
}

PlaceId Map::find_place(std::string_view name) const {
    const std::uint32_t hash = hash_of_name(name);
    for (auto each = name_hashes.begin(); (each = std::find(each, name_hashes.end(), hash)) != name_hashes.end();
         ++each) {
        if (const PlaceId place(static_cast<std::size_t>(each - name_hashes.begin())); places[place].name == name) {
            return place;
        }
    }
    return {};
}

AreaId Map::find_area(std::string_view name) const { return AreaId(row_named(areas, name).value_or(AreaId::none)); }

KindId Map::find_kind(std::string_view name) const { return KindId(row_named(kinds, name).value_or(KindId::none)); }

TerrainId Map::find_terrain(std::string_view name) const {
    return TerrainId(row_named(terrains, name).value_or(TerrainId::none));
}

std::optional<std::size_t> Map::find_lane(std::string_view name) const {
    if (!name.starts_with(street_prefix)) {
        return lane_rows.find(name);
    }
    name.remove_prefix(street_prefix.size());
    const std::size_t number = number_in<std::size_t>(name).value_or(0);
    return number > 0 && !name.starts_with('0') && number - 1 < streets[1] ? std::optional(streets[0] + number - 1)
                                                                           : std::nullopt;
}

void Grid::build_over(const Bounds& box, bool stands) {
    for (int y = 0; box.y0 + (static_cast<float>(y) + 0.5F) * cell < box.y1; ++y) {
        for (int x = 0; box.x0 + (static_cast<float>(x) + 0.5F) * cell < box.x1; ++x) {
            const Vector off{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
            if (const std::optional<std::size_t> index = cell_at(Point{box.x0, box.y0} + off * cell)) {
                built[*index] = stands;
            }
        }
    }
}

void Map::block_cells_under_solids() {
    for (const Solid& solid : grid.columns > 0 ? solids : std::span<const Solid>{}) {
        const bool stands_on_it = solid.area == outdoors && std::abs(solid.points.front().z - grid.origin.z) < 1;
        for (const Outline& part : stands_on_it ? convex_parts(solid.points) : std::vector<Outline>{}) {
            const Bounds box = bounds_of(part);
            const auto [left, right] = cells_under(box.x0 - grid.origin.x, box.x1 - box.x0, grid.cell, grid.columns);
            const auto [top, bottom] = cells_under(box.y0 - grid.origin.y, box.y1 - box.y0, grid.cell, grid.rows());
            for (std::size_t i = 0; i < (right - left) * (bottom - top); ++i) {
                const std::size_t cell = ((top + (i / (right - left))) * grid.columns) + left + (i % (right - left));
                const auto [x0, y0, x1, y1] = grid.square_of(cell);
                if (!grid.blocked[cell] && share_area({{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}}, part)) {
                    // The solid's own height decides what can be seen over it.
                    grid.low.resize(grid.blocked.size());
                    grid.low[cell] = grid.blocked[cell] = true;
                }
            }
        }
    }
}

float Map::radius_of(PlaceId place) const {
    const Place& own = places[place];
    float radius = admissions[place].bounded ? gap_to(own.bounds, own.position) +
                                                   norm({own.bounds.x1 - own.bounds.x0, own.bounds.y1 - own.bounds.y0})
                                             : 0;
    for (const Slot& slot : fitting_of(place).slots) {
        radius = std::max(radius, norm(slot.offset.value_or(Point{}) - Point{}));
    }
    return radius;
}

std::optional<Bounds> Map::footprint_of(PlaceId place) const {
    const Place& own = places[place];
    return admissions[place].bounded || own.area != outdoors ? std::nullopt : footprint_at(own.kind, own.position);
}

std::optional<Bounds> Map::footprint_at(KindId kind, Point position) const {
    const Vector size = kinds[kind].footprint;
    if (size.x == 0 || grid.columns == 0) {
        return std::nullopt;
    }
    // The building is centred on the door's column, and extends from the door's cell toward -y.
    const Vector door = (position - grid.origin) * (1 / grid.cell);
    const float across = std::ceil(size.x / grid.cell);
    const Point corner =
        grid.origin + Vector{std::floor(door.x) - std::floor(across / 2), std::floor(door.y)} * grid.cell;
    return Bounds{corner.x, corner.y - (std::ceil(size.y / grid.cell) * grid.cell), corner.x + (across * grid.cell),
                  corner.y};
}

void Map::index_places() {
    landmarks.clear();
    for (const KindId kind : kinds.ids()) {
        Kind& own = kinds[kind];
        own.heaviest = 0;
        own.workplaces.clear();
        for (const PlaceId place : own.places) {
            own.heaviest = std::max({own.heaviest, places[place].residents, places[place].workers});
            if (places[place].workers > 0) {
                own.workplaces.emplace_back(places[place].position.x, place);
            }
        }
        std::ranges::sort(own.workplaces);
        for (const PlaceId place : has_landmarks ? std::span(kinds[kind].places) : std::span<PlaceId>{}) {
            if (const Point point = places[place].position; !admissions[place].gone) {
                landmarks.push_back({Landmark::band_of(point.y), point, place, kind});
            }
        }
    }
    std::ranges::sort(landmarks, {}, order_of);
    survey();
    if (std::ranges::all_of(fittings, [](const Fitting& fitting) { return fitting.slots.empty(); })) {
        return;
    }
    first_slots.assign(1, 0);
    for (const PlaceId place : places.ids()) {
        first_slots.push_back(first_slots.back() + static_cast<std::uint32_t>(fitting_of(place).slots.size()));
    }
}

void Map::survey() {
    if (!has_landmarks) {
        return;
    }
    extent = grid.columns > 0 ? joined(grid.square_of(0), grid.square_of(grid.blocked.size() - 1)) : no_bounds;
    widest_place = 0;
    for (const Kind& kind : kinds) {
        widest_place = std::max({widest_place, norm(kind.footprint) + grid.cell, kind.staked_size.value_or(0)});
    }
    for (const Landmark& each : landmarks) {
        if (admissions[each.place].bounded && places[each.place].area == outdoors) {
            widest_place = std::max(widest_place, radius_of(each.place));
        }
        if (grid.columns == 0) {
            extent = joined(extent, bounds_at(each.point));
        }
    }
    villages.index(*this);
}

bool Map::is_in_land(Point point, std::size_t region) const {
    return std::ranges::any_of(lands, [&](const Land& land) { return land.region == region && land.shape.has(point); });
}

void Map::unindex_place(PlaceId place) {
    const Point point = places[place].position;
    std::erase_if(landmarks, [place](const Landmark& one) { return one.place == place; });
    for (Kind& kind : kinds) {
        const auto own = std::ranges::equal_range(kind.workplaces, std::pair(point.x, place));
        kind.workplaces.erase(own.begin(), own.end());
    }
}

void Map::index_place(PlaceId place) {
    const Place& own = places[place];
    for (const KindId id : kinds.ids()) {
        Kind& kind = kinds[id];
        if (!std::ranges::binary_search(kind.places, place)) {
            continue;
        }
        kind.heaviest = std::max({kind.heaviest, own.residents, own.workers});
        if (const std::pair entry(own.position.x, place); own.workers > 0) {
            kind.workplaces.insert(std::ranges::upper_bound(kind.workplaces, entry), entry);
        }
        if (const Landmark entry{Landmark::band_of(own.position.y), own.position, place, id};
            has_landmarks && !admissions[place].gone) {
            landmarks.insert(std::ranges::upper_bound(landmarks, order_of(entry), {}, order_of), entry);
        }
    }
    if (first_slots.size() == place.index + std::size_t{1}) {
        first_slots.push_back(first_slots.back() + static_cast<std::uint32_t>(fitting_of(place).slots.size()));
    }
}

bool Map::all_differ_in_hours(KindId kind) const {
    const auto has_usual_hours = [&](PlaceId place) { return admissions[place].hours == kinds[kind].admission.hours; };
    return !kinds[kind].places.empty() && std::ranges::none_of(kinds[kind].places, has_usual_hours);
}

void Map::add_sites(std::size_t row, const Target& at, std::vector<Site>& sites) const {
    for (const PlaceId place : places_of(at)) {
        sites.push_back({static_cast<std::uint32_t>(row), place});
    }
}

} // namespace populace::inline map
