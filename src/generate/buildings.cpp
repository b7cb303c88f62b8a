// Gives a building to each place that has a plan, after the town and the wilds have been made. A place with bounds or
// a footprint has that rectangle. Any other gets the least that will do behind its door: within the solid that the door
// is on, if there is one, and otherwise facing its lane. A door that has no room slides along its wall, and failing
// that the place takes a floor of a neighbour. All then grow to the size of their plans.

#include "generate/buildings.hpp"

#include "core/text.hpp"
#include "generate/plots.hpp"
#include "map/outline.hpp"
#include "nav/ground_builder.hpp"
#include "nav/walls.hpp"

#include <numeric>

namespace populace::generate {
namespace {

// In metres.
constexpr float doorstep = 0.5F;     // from a place's position to its front wall
constexpr float inner_face = 0.2F;   // from the edge of a solid to the building within it
constexpr int longest_slide = 12;    // of a door along its wall
constexpr float furthest_host = 150; // to a building that a place may move into
constexpr float lowest_wall = 2.5F;  // of a solid that is a building

/// A place with the plans of its kinds.
struct Applicant {
    PlaceId place;
    std::vector<PlanId> plans;
};

/// A point of a wall at which a front door could be.
struct Frontage {
    Point origin;
    Vector inward;
    Point door;
    bool in_solid = false;
};

bool is_inside(std::span<const Point> outline, Point point) {
    bool inside = false;
    Point last = outline.back();
    for (const Point corner : outline) {
        if ((corner.y > point.y) != (last.y > point.y) && (leftness(last, corner, point) > 0) == (corner.y > last.y)) {
            inside = !inside;
        }
        last = corner;
    }
    return inside;
}

std::vector<Applicant> applicants_of(const Map& map) {
    std::map<PlaceId, std::vector<PlanId>> plans;
    for (const PlaceId place : map.places.ids()) {
        if (const PlanId own = map.fitting_of(place).plan) {
            plans[place].push_back(own);
        }
    }
    for (const KindId kind : map.kinds.ids()) {
        const PlanId plan = map.fittings[map.kinds[kind].fitting].plan;
        for (const PlaceId place : plan&& kind != map.shelter ? map.kinds[kind].places : std::span<const PlaceId>{}) {
            // A place's own `plan` stands for those of all its kinds.
            const PlanId usual = map.fittings[map.kinds[map.places[place].kind].fitting].plan;
            if (map.fitting_of(place).plan == usual && map.admissions[place].shelters &&
                std::ranges::count(plans[place], plan) == 0) {
                plans[place].push_back(plan);
            }
        }
    }
    std::vector<Applicant> applicants;
    for (auto& [place, own] : plans) {
        if (map.places[place].area == outdoors && map.admissions[place].shelters) {
            applicants.push_back({place, std::move(own)});
        }
    }
    return applicants;
}

std::vector<Plots::Barrier> barriers_of(const Map& map, const nav::Surface& surface,
                                        std::span<const Applicant> applicants) {
    std::vector<Plots::Barrier> barriers;
    const auto add = [&barriers](std::span<const Point> points, float margin, bool is_closed) {
        for (std::size_t i = is_closed ? 0 : 1; i < points.size(); ++i) {
            barriers.push_back({points[(i + points.size() - 1) % points.size()], points[i], margin});
        }
    };
    for (const Lane& lane : map.lanes) {
        add(lane.area == outdoors ? lane.points : std::span<const Point>{}, (lane.width / 2) + 0.5F, false);
    }
    for (const Road& road : map.roads) {
        add(road.points, (road.width / 2) + 0.5F, false);
    }
    for (const Solid& solid : map.solids) {
        add(solid.area == outdoors ? solid.points : std::span<const Point>{}, 0.1F, true);
    }
    const auto keep_way_to = [&](Point point, float margin) {
        add(std::array{point, surface.onto_ground(surface.snap_place(point, outdoors)).point}, margin, false);
    };
    for (const Door& door : map.doors) {
        if (door.areas[0] == outdoors) {
            keep_way_to(door.sides[0], 0.8F);
        }
    }
    for (const PlaceId id : map.places.ids()) {
        const Place& place = map.places[id];
        if (place.area != outdoors || std::ranges::binary_search(applicants, id, {}, &Applicant::place)) {
            continue;
        }
        const auto [x0, y0, x1, y1] = place.bounds;
        const bool has_extent = map.admissions[id].bounded && x1 > x0;
        if (has_extent) {
            add(std::array<Point, 4>{{{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}}}, 0.5F, true);
        }
        keep_way_to(place.position, 0.8F + (has_extent ? 0 : map.radius_of(id)));
    }
    return barriers;
}

/// Returns the building that fills the box, with its door on the side that is nearest to `toward`.
Building filling(const Bounds& box, Point toward) {
    const Vector half{(box.x1 - box.x0) / 2, (box.y1 - box.y0) / 2};
    const Point middle{box.x0 + half.x, box.y0 + half.y, toward.z};
    const Vector off = toward - middle;
    const bool is_sideways = std::abs(off.x) - half.x > std::abs(off.y) - half.y && off != Vector{};
    Building building;
    building.inward = is_sideways ? Vector{off.x > 0 ? -1.0F : 1.0F, 0} : Vector{0, off.y > 0 ? -1.0F : 1.0F};
    const Vector own = is_sideways ? Vector{half.y, half.x} : half;
    const auto cells = [](float metres) { return static_cast<int>(std::floor((metres / indoor_cell) + 0.01F)); };
    const int width = cells(2 * own.x);
    const int left = std::max(std::min(cells(own.x + dot(off, right_of(building.inward))), width - least_extent.right),
                              least_extent.left);
    building.ground = building.upper = {left, width - left, cells(2 * own.y)};
    building.origin = middle + building.inward * -own.y +
                      right_of(building.inward) * ((static_cast<float>(left) * indoor_cell) - own.x);
    building.door = building.origin + building.inward * -doorstep;
    return building;
}

bool has_usable_size(const Building& building) {
    const Extent& size = building.ground;
    return size.right >= least_extent.right && size.depth >= least_extent.depth &&
           std::max(size.width(), size.depth) <= most_indoor_cells;
}

class Builder {
public:
    Builder(const Content& content, Map& map, const nav::Ground& ground, std::vector<Applicant> applicants)
        : plans_(content.buildings.plans), map_(map), surface_(ground), walls_(ground),
          applicants_(std::move(applicants)), plots_(barriers_of(map, surface_, applicants_)) {
        std::vector<nav::BoxTree::Item> items;
        for (std::size_t row = 0; row < map.solids.size(); ++row) {
            if (map.solids[row].area == outdoors && map.solids[row].height >= lowest_wall) {
                items.push_back({{bounds_of(map.solids[row].points), 0, 0}, static_cast<std::uint32_t>(row)});
            }
        }
        outlines_ = nav::BoxTree(std::move(items));
    }

    void build(Report& report) {
        std::vector<const Applicant*> waiting;
        for (const Applicant& each : applicants_) {
            if (!take_given_ground(each, report)) {
                waiting.push_back(&each);
            }
        }
        // Tall buildings choose first, since they need little ground.
        for (const bool tall : {true, false}) {
            std::erase_if(waiting, [&](const Applicant* each) { return is_tall(*each) == tall && find_ground(*each); });
        }
        for (const Applicant* each : waiting) {
            const Place& place = map_.places[each->place];
            if (const std::optional<std::size_t> host = plots_.host_near(place.position, furthest_host)) {
                move_in(*each, *host);
            } else {
                report.warn(place.where, cat("there is no room for a building at ", in_quotes(place.name),
                                             ", so it has no inside; move it, or give it bounds"));
            }
        }
        grow();
        finish();
    }

private:
    /// What a building is being made for.
    struct Commission {
        std::vector<Tenant> tenants{};
        bool is_fixed = false; ///< The world files give its size.
    };

    const buildings::Plan& plan_of(const Applicant& applicant) const { return plans_[applicant.plans.front()]; }
    bool is_tall(const Applicant& applicant) const { return plan_of(applicant).most_floors > 2; }
    Point street_of(Point door) const { return surface_.onto_ground(surface_.snap_place(door, outdoors)).point; }

    void move_in(const Applicant& applicant, std::size_t row) {
        for (const PlanId plan : applicant.plans) {
            commissions_[row].tenants.push_back({applicant.place, plan, {}});
            if (++plots_.all()[row].tenants > 1 || plans_[plan].most_floors > 1) {
                plots_.raise(row);
            }
        }
    }

    void claim(const Applicant& applicant, const Building& building, Point street, bool is_fixed) {
        // No building is larger than this, whichever plans move into it.
        int longest = std::max(building.ground.width(), building.ground.depth);
        for (const buildings::Plan& plan : plans_) {
            longest = std::max({longest, plan.width, plan.depth});
        }
        plots_.claim(building, street, 1.2F * static_cast<float>(longest) * indoor_cell);
        commissions_.push_back({.is_fixed = is_fixed});
        move_in(applicant, commissions_.size() - 1);
    }

    /// Deals with a place whose rectangle is given, or that can have none. Returns false for any other.
    bool take_given_ground(const Applicant& applicant, Report& report) {
        const Place& place = map_.places[applicant.place];
        const auto refuse = [&](std::string_view cause) {
            report.warn(place.where, cat(in_quotes(place.name), " gets no building from the plan ",
                                         in_quotes(plan_of(applicant).name), ", since ", cause));
            return true;
        };
        const std::vector<Slot>& slots = map_.fitting_of(applicant.place).slots;
        if (std::ranges::any_of(slots, [](const Slot& slot) { return slot.offset.has_value(); })) {
            return refuse(R"(it has slots with positions; remove those, or give it plan = "none")");
        }
        const std::optional<Bounds> footprint = map_.footprint_of(applicant.place);
        if (!footprint && !map_.admissions[applicant.place].bounded) {
            return (walls_.is_tiled(outdoors) || map_.grid.columns > 0) &&
                   refuse(R"(on a grid or on tiles a building needs outer walls; add bounds = [x0, y0, x1, y1])");
        }
        const Bounds box = footprint.value_or(place.bounds);
        const bool is_at_middle = norm(place.position - Point{(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2}) < 0.01F;
        const Point street = street_of(place.position);
        Building building = filling(box, is_at_middle ? Point{street.x, street.y, place.position.z} : place.position);
        if (!has_usable_size(building)) {
            return refuse("a building is 3 to 32 m wide and 4 to 32 m deep; change its size");
        }
        building.in_solid = outline_round(building.origin + building.inward) != nullptr;
        building.is_plot = footprint.has_value();
        if (footprint) {
            building.door = place.position;
        }
        claim(applicant, building, street_of(building.door), true);
        return true;
    }

    /// Returns the solid that the point is in, if it is high enough for a building.
    const Solid* outline_round(Point point) const {
        std::optional<std::uint32_t> found;
        outlines_.each_within(bounds_at(point), [&](std::uint32_t row) {
            if (is_inside(map_.solids[row].points, point)) {
                found = std::min(row, found.value_or(row));
            }
        });
        return found ? &map_.solids[*found] : nullptr;
    }

    /// Returns the points along the walls of the solids that the door is on, or none if it is on no solid.
    std::vector<Frontage> frontages_on_solids(Point door) const {
        std::vector<Frontage> found;
        bool touches = false;
        outlines_.each_within(widened(bounds_at(door), 1.5F), [&](std::uint32_t row) {
            const std::vector<Point>& points = map_.solids[row].points;
            const float turn = signed_area(points) > 0 ? -1 : 1;
            for (std::size_t i = 0; i < points.size(); ++i) {
                const Point from = points[i];
                const Vector side = points[(i + 1) % points.size()] - from;
                const Vector inward = right_of(unit(side)) * turn;
                const float foot = share_along(door, from, from + side) * norm(side);
                const Point nearest = from + unit(side) * foot;
                touches = touches || (norm(nearest - door) < 1.5F && is_inside(points, nearest + inward * 1.5F));
                for (int slide = -longest_slide; norm(nearest - door) < longest_slide && slide <= longest_slide;
                     ++slide) {
                    const float along = foot + static_cast<float>(slide);
                    const Point wall = Point{from.x, from.y, door.z} + unit(side) * along;
                    const bool stays = slide == 0 && norm(wall - door) < 1.5F && dot(door - wall, inward) < 0;
                    if (along >= 0.5F && along <= norm(side) - 0.5F && norm(wall - door) < longest_slide) {
                        found.push_back(
                            {wall + inward * inner_face, inward, stays ? door : wall + inward * -0.4F, true});
                    }
                }
            }
        });
        std::ranges::sort(found, {}, [door](const Frontage& each) {
            return std::tuple(norm(each.door - door), each.origin.x, each.origin.y, each.inward.x, each.inward.y);
        });
        return touches ? found : std::vector<Frontage>{};
    }

    /// Returns points on a line through the door, along its lane.
    std::vector<Frontage> frontages_on_lane(Point door) const {
        const NavPoint way = surface_.snap_place(door, outdoors);
        const Vector inward = surface_.direction_from_lane(way).value_or(Vector{0, 1});
        // The front wall keeps off the lane, even if the door does not.
        Point origin = door + inward * doorstep;
        for (int steps = 0; steps < 40 && surface_.is_within_lane(surface_.by_way_of(origin, way)); ++steps) {
            origin = origin + inward * indoor_cell;
        }
        const bool in_solid = !map_.solids.empty() && outline_round(origin + inward) != nullptr;
        std::vector<Frontage> found;
        for (int i = 0; i <= 2 * longest_slide; ++i) {
            const int slide = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
            const Vector by = right_of(inward) * static_cast<float>(slide);
            found.push_back({origin + by, inward, door + by, in_solid});
        }
        return found;
    }

    /// Claims a rectangle of that size at the frontage, with the door in its middle or else toward either end.
    bool claim_at(const Applicant& applicant, const Frontage& frontage, int width, int depth) {
        Building building{frontage.door, frontage.origin, frontage.inward};
        building.in_solid = frontage.in_solid;
        for (const int left :
             {std::min(width / 2, width - least_extent.right), least_extent.left, width - least_extent.right}) {
            building.ground = building.upper = {left, width - left, depth};
            if (!plots_.fits(building, frontage.door)) {
                continue;
            }
            const NavPoint way = surface_.snap_place(frontage.door, outdoors);
            const Point street = surface_.onto_ground(way).point;
            const NavPoint& before = surface_.snap_place(map_.places[applicant.place].position, outdoors);
            const bool is_open = frontage.door == map_.places[applicant.place].position ||
                                 (!walls_.is_in_wall(frontage.door, outdoors) && surface_.has_open_spur(way) &&
                                  !surface_.is_on_road(frontage.door, outdoors) && surface_.are_connected(way, before));
            // A door that has slid may be nearer to another lane, which lies behind the building.
            const bool faces_street = frontage.in_solid || dot(street - frontage.origin, frontage.inward) <= 0;
            // Walks to a door in a passage through a solid would end at the mouth of the passage.
            const bool is_reached = norm(way.point - frontage.door) < 1;
            if (!is_open || !faces_street || !is_reached || !plots_.fits(building, street)) {
                return false;
            }
            claim(applicant, building, street, false);
            return true;
        }
        return false;
    }

    bool find_ground(const Applicant& applicant) {
        const Point door = map_.places[applicant.place].position;
        std::vector<Frontage> frontages = frontages_on_solids(door);
        const bool is_on_solid = !frontages.empty();
        if (!is_on_solid) {
            frontages = frontages_on_lane(door);
        }
        const buildings::Plan& plan = plan_of(applicant);
        const auto claims = [&](int width, int depth) {
            plots_.look_round(door, longest_slide + (static_cast<float>(width + depth) * indoor_cell));
            return std::ranges::any_of(frontages,
                                       [&](const Frontage& each) { return claim_at(applicant, each, width, depth); });
        };
        // A building wants a good part of its plan. A tall one can do with a stair hall, and reach over its neighbours.
        const int depth = std::clamp(plan.depth * 2 / 3, least_extent.depth, 13);
        if (!is_tall(applicant)) {
            return claims(std::clamp(plan.width * 2 / 3, least_extent.width(), 13), depth);
        }
        return (!is_on_solid && claims(std::max(plan.width * 2 / 5, 8), std::max(depth, plan.depth * 3 / 4))) ||
               claims(8, depth);
    }

    /// Grows the ground floors and then the upper ones, each in two rounds so that neighbours share the room fairly.
    void grow() {
        std::vector<Extent> sizes;
        std::vector<bool> spreads;
        for (const Commission& commission : commissions_) {
            Extent size;
            int floors = 0;
            for (const Tenant& tenant : commission.tenants) {
                const buildings::Plan& plan = plans_[tenant.plan];
                size = {0, std::max(size.right, plan.width), std::max(size.depth, plan.depth)};
                floors += plan.most_floors;
            }
            sizes.push_back(commission.is_fixed ? Extent{} : size);
            spreads.push_back(floors > 2);
        }
        const auto grow_each = [&](bool upper, int tenths, const auto& grows) {
            for (std::size_t row = 0; row < sizes.size(); ++row) {
                if (grows(row)) {
                    plots_.grow(row, upper, sizes[row].width() * tenths / 10, sizes[row].depth * tenths / 10);
                }
            }
        };
        const auto has_flats = [this](std::size_t row) {
            return std::ranges::any_of(commissions_[row].tenants,
                                       [this](const Tenant& tenant) { return plans_[tenant.plan].flat > 0; });
        };
        // The ground floor of a tall building waits for its neighbours, which have only the one floor.
        grow_each(false, 6, [&](std::size_t row) { return !spreads[row]; });
        grow_each(false, 10, [](std::size_t /*row*/) { return true; });
        grow_each(true, 6, has_flats);
        grow_each(true, 10, has_flats);
        grow_each(true, 10, [&](std::size_t row) { return spreads[row] && !has_flats(row); });
    }

    /// Puts the buildings into the map, and each place at its door.
    void finish() {
        const std::vector<Building>& all = plots_.all();
        std::vector<std::size_t> order(all.size());
        std::iota(order.begin(), order.end(), std::size_t{0});
        std::ranges::sort(order, {},
                          [&](std::size_t row) { return std::pair(Buildings::order_of(all[row].origin), row); });
        Buildings& out = map_.buildings;
        out.of_place.resize(map_.places.size());
        out.rows.reserve(all.size());
        for (const std::size_t row : order) {
            const BuildingId id = out.rows.add(all[row]);
            Building& building = out.rows[id];
            building.first_tenant = TenantId(out.tenants.size());
            // Homes are above everything else.
            for (const bool homes : {false, true}) {
                for (const Tenant& tenant : commissions_[row].tenants) {
                    if (plans_[tenant.plan].is_home() == homes) {
                        out.tenants.add({tenant.place, tenant.plan, id});
                        out.of_place[tenant.place] = id;
                        map_.places[tenant.place].position = building.door;
                        map_.admissions[tenant.place].bounded = false;
                    }
                }
            }
            for (const Point corner : building.corners_of(building.upper)) {
                out.reach = std::max(out.reach, norm(corner - building.origin));
            }
            // In a generated town everyone keeps to the streets, and so many solids would cost too much.
            if (!building.in_solid && !building.is_plot && !map_.town) {
                const std::array<Point, 4> corners = building.corners_of(building.ground);
                const Place& first = map_.places[out.tenants[building.first_tenant].place];
                map_.solids.push_back(
                    {first.name, outdoors, {corners.begin(), corners.end()}, floor_height, first.where});
            }
        }
    }

    const Table<PlanId, buildings::Plan>& plans_;
    Map& map_;
    nav::Surface surface_;
    nav::Walls walls_;
    std::vector<Applicant> applicants_; ///< In order of place.
    Plots plots_;
    std::vector<Commission> commissions_; ///< One for each building of `plots_`.
    nav::BoxTree outlines_;               ///< The solids that may be buildings.
};

} // namespace

bool raise_added_building(Map& map, PlaceId place) {
    const PlanId plan = map.fitting_of(place).plan;
    const std::optional<Bounds> footprint = map.footprint_of(place);
    if (place.index < map.written_places || !plan || !footprint) {
        return false;
    }
    Building building = filling(*footprint, map.places[place].position);
    if (!has_usable_size(building)) {
        return false;
    }
    building.is_plot = true;
    building.door = map.places[place].position;
    building.tenants = 1;
    Buildings& all = map.buildings;
    all.of_place.resize(std::max<std::size_t>(all.of_place.size(), place.index + 1));
    BuildingId& id = all.of_place[place];
    if (!id) {
        id = all.rows.add(building);
        all.rows[id].first_tenant = all.tenants.add({place, plan, id});
        all.added.push_back(id);
    }
    building.first_tenant = all.rows[id].first_tenant;
    all.rows[id] = building;
    all.reach = std::max(all.reach, norm(map.kinds[map.places[place].kind].footprint) + (2 * map.grid.cell));
    std::erase(all.added, id);
    const auto order = [&all](BuildingId each) { return std::pair(Buildings::order_of(all.rows[each].origin), each); };
    all.added.insert(std::ranges::upper_bound(all.added, order(id), {}, order), id);
    return true;
}

void raise_buildings(const Content& content, Map& map, Report& report) {
    std::vector<Applicant> applicants =
        content.buildings.plans.empty() || report.failed() ? std::vector<Applicant>{} : applicants_of(map);
    if (applicants.empty()) {
        return;
    }
    // Faults in the lanes are ignored here, because they are reported when the navigator is built.
    Report unheard;
    const nav::GroundBuilder ground(map, unheard);
    if (!unheard.failed()) {
        Builder(content, map, ground.ground(), std::move(applicants)).build(report);
        map.block_cells_under_solids();
    }
}

} // namespace populace::generate
