// Puts each place where people can get to it. One in a building goes to a door on that building's wall, and any other
// onto open ground.
#include "import/osm/approaches.hpp"
#include "import/osm/regions.hpp"
#include "import/osm/tags.hpp"

#include <numbers>

namespace populace::tools::osm {
namespace {

using Mass = Obstacles::Mass;

constexpr double doorstep = 0.4; // metres from the wall

bool is_furniture(std::string_view kind) {
    return among(kind,
                 "bench lounger table atm vending_machine waste_basket waste_disposal recycling post_box telephone "
                 "drinking_water clock bbq bicycle_parking bicycle_rental motorcycle_parking charging_station "
                 "parcel_locker grit_bin public_bookcase");
}

bool is_indoors(std::string_view kind) {
    return has_customers(kind) || kind == home_kind || kind == office_kind || kind == school_kind;
}

class DoorPlanner {
public:
    explicit DoorPlanner(Streets& streets) : streets_(&streets) {
        for (const Mass& mass : streets.obstacles.masses) {
            if (!mass.is_water) {
                buildings_[mass.shape.key] = &mass;
            }
        }
    }

    /// Returns false if there is no room for the place.
    bool settle(TownPlan::Place& place) {
        const std::string& kind = place.kinds.front();
        if (is_furniture(kind) && !buildings_.contains(place.source)) {
            return furnish(place);
        }
        const Mass* building = kind == "park" ? nullptr : building_of(place);
        if (building == nullptr) {
            if (place.reach) {
                fit_bounds(place);
            }
            if (move_to_open_ground(place, 0.4, 12, [this](Point point) { return lead_to(point); })) {
                return true;
            }
            building = streets_->obstacles.mass_at(place.position);
        }
        // A shop is a node within its building, and has a door of its own near there.
        const bool is_whole = building != nullptr && !place.source.starts_with('n');
        std::optional<Point> door;
        if (building != nullptr && !building->is_water) {
            place.building = building->shape.key;
            door = is_whole ? front_door(*building) : choose_door({building}, place.position, 1, "");
        }
        door = door ? door : door_through_neighbours(place.position);
        place.position = door.value_or(place.position);
        place.reach.reset();
        return door.has_value();
    }

private:
    /// A point just outside a wall, with the metres that count against it.
    struct Candidate {
        Point point;
        double handicap = 0;
    };

    Region region_of_source(const TownPlan::Place& place) const {
        const OsmData& data = *streets_->data;
        Shape shape;
        if (place.source.starts_with('w')) {
            shape.ways = {std::stoll(place.source.substr(1))};
        } else if (place.source.starts_with('r')) {
            shape.ways = data.multipolygons.at(std::stoll(place.source.substr(1))).outer;
        }
        return region_of(data, *streets_->plan, shape);
    }

    const Mass* building_of(const TownPlan::Place& place) const {
        if (const auto own = buildings_.find(place.source); own != buildings_.end()) {
            return own->second;
        }
        const Obstacles& obstacles = streets_->obstacles;
        const Mass* found = obstacles.mass_at(place.position);
        if (const std::optional<Point> wall =
                found == nullptr ? obstacles.nearest_wall(place.position, 0.5) : std::nullopt) {
            for (const Point off : Box::round({}, 0.3).corners()) {
                found = found != nullptr ? found : obstacles.mass_at(*wall + off);
            }
        }
        // A school that is mapped as its grounds is in the largest building on them.
        const Region grounds = found == nullptr && is_indoors(place.kinds.front()) ? region_of_source(place) : Region{};
        double largest = 0;
        for (const Mass* mass :
             grounds.empty() ? std::vector<const Mass*>{} : obstacles.masses_within(Box::of(grounds.front()))) {
            const Region within = mass->is_water ? Region{} : common_to(mass->region, grounds);
            if (!within.empty() && area_of(within.front()) > std::max(largest, 10.0)) {
                largest = area_of(within.front());
                found = mass;
            }
        }
        return found != nullptr && found->is_water ? nullptr : found;
    }

    /// Returns the doorsteps of the building's mapped entrances, the likeliest front door first.
    std::vector<std::pair<int, Point>> entrances_of(const Mass& building) const {
        std::vector<std::pair<int, Point>> found;
        for (const std::int64_t id : building.shape.ways) {
            const auto way = streets_->data->ways.find(id);
            for (const std::int64_t node :
                 way == streets_->data->ways.end() ? std::span<const std::int64_t>{} : way->second.nodes) {
                const int rank = rank_of_entrance(streets_->tags_of(node));
                if (const std::optional<Point> step =
                        rank > 0 ? step_outside(building, streets_->point_of(node)) : std::nullopt) {
                    found.emplace_back(rank, *step);
                }
            }
        }
        std::ranges::stable_sort(found, std::greater{}, [](const auto& each) { return each.first; });
        return found;
    }

    /// Returns the doorstep at the point of the building's walls that is nearest, if it is on open ground.
    std::optional<Point> step_outside(const Mass& building, Point point) const {
        std::optional<Segment> nearest;
        for (const Ring& ring : building.region) {
            for (const Segment& side : sides_of(ring)) {
                if (!nearest || side.distance(point) < nearest->distance(point)) {
                    nearest = side;
                }
            }
        }
        return nearest ? step_at(*nearest, nearest->share_nearest(point)) : std::nullopt;
    }

    std::optional<Point> step_at(const Segment& wall, double share) const {
        const double edge = std::min(0.5 / wall.length(), 0.5);
        const Point step = wall.at(std::clamp(share, edge, 1 - edge)) - (left_of(wall.direction()) * doorstep);
        return is_open_ground(*streets_, step, doorstep * 0.7) ? std::optional(step) : std::nullopt;
    }

    std::optional<Point> front_door(const Mass& building) {
        if (const auto known = front_doors_.find(&building); known != front_doors_.end()) {
            return known->second;
        }
        std::optional<std::tuple<int, Point, Approach>> best;
        for (const auto& [rank, step] : entrances_of(building)) {
            const std::optional<Approach> approach =
                best && rank < std::get<0>(*best) ? std::nullopt : winding_approach(*streets_, step);
            if (approach && (!best || approach->cost < std::get<2>(*best).cost)) {
                best = {rank, step, *approach};
            }
        }
        if (best) {
            lay_approach(*streets_, std::get<2>(*best));
            return front_doors_[&building] = std::get<1>(*best);
        }
        const Box box = Box::of(building.region.front());
        return front_doors_[&building] =
                   choose_door({&building}, (box.low + box.high) * 0.5, 0.15, (*building.shape.tags)["addr:street"]);
    }

    /// A house behind others, with no way to it, is entered through the nearest one that has a way.
    std::optional<Point> door_through_neighbours(Point point) {
        std::vector<const Mass*> near = streets_->obstacles.masses_within(Box::round(point, 80));
        std::erase_if(near, [](const Mass* mass) { return mass->is_water; });
        const std::optional<Point> door = choose_door(near, point, 1, "");
        if (door) {
            ++streets_->plan->supplied["doors on the house in front, for places that no way leads to"];
        }
        return door;
    }

    std::vector<Candidate> candidates_on(const std::vector<const Mass*>& buildings, Point wanted, double weight) const {
        std::vector<Candidate> found;
        const auto add = [&](std::optional<Point> step, double handicap) {
            if (const auto lane = step ? nearest_frontage(*streets_, *step) : std::nullopt) {
                found.push_back({*step, handicap + (weight * norm(*step - wanted)) + lane->distance});
            }
        };
        for (const Mass* building : buildings) {
            for (const auto& [rank, step] : entrances_of(*building)) {
                add(step, -6);
            }
            for (const Ring& ring : building->region) {
                for (const Segment& wall : sides_of(ring)) {
                    // A door is more likely well within a long wall than at a corner.
                    const double edge = std::min(3 / wall.length(), 0.5);
                    add(step_at(wall, std::clamp(wall.share_nearest(wanted), edge, 1 - edge)),
                        wall.length() < 3 ? 4 : 0);
                    const int parts = static_cast<int>(wall.length() / 12);
                    for (int part = 0; part < parts; ++part) {
                        add(step_at(wall, (part + 0.5) / parts), 0);
                    }
                }
            }
        }
        std::ranges::stable_sort(found, {}, &Candidate::handicap);
        return found;
    }

    /// Returns the first of a few of the candidates, well apart, that some winding way leads to.
    std::optional<std::pair<Candidate, Approach>> door_in_the_yard(const std::vector<Candidate>& candidates) const {
        constexpr std::size_t most_tries = 8;
        Line tried;
        for (const Candidate& each : candidates) {
            if (tried.size() < most_tries &&
                std::ranges::none_of(tried, [&each](Point other) { return norm(other - each.point) < 8; })) {
                tried.push_back(each.point);
                if (const std::optional<Approach> approach = winding_approach(*streets_, each.point)) {
                    return std::pair(each, *approach);
                }
            }
        }
        return std::nullopt;
    }

    /// Returns the doorstep that has the shortest way to a street, if possible to the one of that name. Each metre from
    /// `wanted` counts as `weight` metres of way.
    std::optional<Point> choose_door(const std::vector<const Mass*>& buildings, Point wanted, double weight,
                                     std::string_view street) {
        std::optional<std::pair<Candidate, Approach>> best;
        const std::vector<Candidate> candidates = candidates_on(buildings, wanted, weight);
        for (Candidate candidate : candidates) {
            if (best && candidate.handicap >= best->first.handicap) {
                break;
            }
            const std::optional<Approach> approach = shortest_approach(*streets_, candidate.point);
            if (!approach) {
                continue;
            }
            const Style& style = streets_->style_of(approach->hit);
            const std::optional<Streets::Kerb> road = streets_->kerb_near(approach->hit.point, 0, 8);
            const Way& faced = road ? *road->way : streets_->ways[style.way];
            candidate.handicap +=
                approach->cost - nearest_frontage(*streets_, candidate.point).value_or(approach->hit).distance;
            candidate.handicap += ((*faced.tags)["highway"] == "service" ? 4 : 0) +
                                  (!street.empty() && (*faced.tags)["name"] != street ? 8 : 0);
            if (!best || candidate.handicap < best->first.handicap) {
                best = {candidate, *approach};
            }
        }
        best = best ? best : door_in_the_yard(candidates);
        if (!best) {
            return std::nullopt;
        }
        lay_approach(*streets_, best->second);
        return best->first.point;
    }

    /// Moves the place to the nearest point within reach that has room round it and is accepted.
    bool move_to_open_ground(TownPlan::Place& place, double room, double reach, const auto& accepts) {
        constexpr double step = 0.5;
        for (int ring = 0; ring * step <= reach; ++ring) {
            const int count = std::clamp(6 * ring, 1, 16);
            for (int i = 0; i < count; ++i) {
                const double angle = 2 * std::numbers::pi * i / count;
                const Point point = place.position + (Point{std::cos(angle), std::sin(angle)} * (ring * step));
                if (is_open_ground(*streets_, point, room) && accepts(point)) {
                    place.position = point;
                    return true;
                }
            }
        }
        return false;
    }

    /// Lays a way to the point if it needs one. Returns false if there can be none.
    bool lead_to(Point point) {
        const std::optional<Approach> approach = shortest_approach(*streets_, point);
        if (approach) {
            lay_approach(*streets_, *approach);
        }
        return approach.has_value();
    }

    /// Stands a piece of furniture on open ground near where it is mapped, and turns it to the nearest walkway.
    bool furnish(TownPlan::Place& place) {
        constexpr double room = 0.75;
        Point front;
        const auto is_out_of_the_way = [&](Point point) {
            const auto is_under = [&](std::size_t edge) {
                const Way& way = streets_->way_of_road(edge);
                return way.layer == 0 && streets_->roads.segment(edge).distance(point) < way.to_kerb() + room;
            };
            const std::optional<Network::Hit> lane = lane_in_sight(*streets_, point);
            front = lane ? lane->point - point : Point{};
            return norm(front) > 0.6 && std::ranges::none_of(streets_->roads.within(Box::round(point, 6)), is_under);
        };
        const Tags& tags = streets_->tags_of(place.source.starts_with('n') ? std::stoll(place.source.substr(1)) : 0);
        if (layer_of(tags) != 0 || !move_to_open_ground(place, room, 3, is_out_of_the_way)) {
            return false;
        }
        place.is_drawn = among(place.kinds.front(), "bench atm");
        if (place.is_drawn) {
            place.turn = std::round(std::remainder((std::atan2(front.y, front.x) * 180 / std::numbers::pi) + 90, 360));
        }
        return true;
    }

    /// Moves a park's bounds to where they are largest within its outline.
    void fit_bounds(TownPlan::Place& place) const {
        const Region park = region_of_source(place);
        if (park.empty()) {
            return;
        }
        const Box box = Box::of(std::ranges::max(park, {}, area_of));
        const Point whole = place.reach.value_or(Point{});
        const auto fits = [&](Point middle, Point reach) {
            const Ring rim = Box{middle - reach, middle + reach}.corners();
            return is_open_ground(*streets_, middle, 0.5) && without({rim}, park).empty();
        };
        constexpr int side = 7;
        for (const double share : {1.0, 0.75, 0.5, 0.3, 0.15, 0.05}) {
            // The points of a grid are tried, beginning with the middle one.
            for (int i = 0; i < side * side; ++i) {
                const std::div_t cell = std::div((i + (side * side / 2)) % (side * side), side);
                const Point middle = box.low + Point{(box.high.x - box.low.x) * (cell.rem + 0.5) / side,
                                                     (box.high.y - box.low.y) * (cell.quot + 0.5) / side};
                if (fits(middle, whole * share)) {
                    place.position = middle;
                    place.reach = whole * share;
                    return;
                }
            }
        }
        place.reach.reset();
    }

    Streets* streets_;
    std::map<std::string, const Mass*> buildings_;
    std::map<const Mass*, std::optional<Point>> front_doors_;
};

} // namespace

void plan_doors(Streets& streets) {
    DoorPlanner planner(streets);
    TownPlan& plan = *streets.plan;
    std::vector<TownPlan::Place> settled;
    for (TownPlan::Place& place : plan.places) {
        if (planner.settle(place)) {
            settled.push_back(std::move(place));
        } else {
            plan.skip(is_furniture(place.kinds.front()) ? "benches and the like that are indoors or have no open ground"
                                                        : "places that water, walls or roads cut off from every way",
                      place.source);
        }
    }
    plan.places = std::move(settled);
}

} // namespace populace::tools::osm
