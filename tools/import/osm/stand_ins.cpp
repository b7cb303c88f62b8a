// Makes up for what a map lacks: homes, a kind of venue, or room for all its people.
#include "import/osm/approaches.hpp"
#include "import/osm/tags.hpp"

#include <fmt/core.h>

namespace populace::tools {
namespace osm {
namespace {

/// Returns open ground that faces a walkway near the point, with `room` metres clear round it.
std::optional<Point> plot_near(const Streets& streets, Point point, double room = 1) {
    std::optional<Point> plot;
    streets.walks.nearest(point, 50 * room, [&](const Network::Hit& hit) {
        const Style& style = streets.style_of(hit);
        const Point aside = left_of(streets.walks.segment(hit.edge).direction()) * ((style.width / 2) + room + 1.5);
        for (const Point each : {hit.point + aside, hit.point - aside}) {
            const std::optional<Approach> approach = style.frontage && !plot && is_open_ground(streets, each, room)
                                                         ? straight_approach(streets, each)
                                                         : std::nullopt;
            plot = approach && approach->path.empty() ? each : plot;
        }
        return plot.has_value();
    });
    return plot;
}

void add_homes(const Streets& streets) {
    TownPlan& plan = *streets.plan;
    KeyCounter keys;
    for (const Way& way : streets.ways) {
        const Line line = streets.line_of(way);
        if (const std::optional<Point> plot =
                way.is_open ? plot_near(streets, station_at(line, length_of(line) / 2).point) : std::nullopt) {
            plan.places.push_back({fmt::format("building_{}_added", keys.next(way.key)),
                                   "",
                                   {std::string(home_kind), std::string(office_kind)},
                                   *plot,
                                   std::nullopt,
                                   10,
                                   5});
        }
    }
    plan.stand_ins.emplace_back("The map has no homes, so each way got a building.");
}

} // namespace

void add_stand_ins(Streets& streets) {
    TownPlan& plan = *streets.plan;
    const auto is_a = [](std::string_view kind, const TownPlan::Place& place) {
        return std::ranges::count(place.kinds, kind) > 0;
    };
    const auto lacks = [&](std::string_view kind) {
        return std::ranges::none_of(plan.places, std::bind_front(is_a, kind));
    };
    if (lacks(home_kind)) {
        add_homes(streets);
    }
    // Each goes in another of the homes nearest the middle.
    std::vector<TownPlan::Place> homes;
    std::ranges::copy_if(plan.places, std::back_inserter(homes), std::bind_front(is_a, home_kind));
    std::ranges::stable_sort(homes, {}, [](const TownPlan::Place& place) { return norm(place.position); });
    if (homes.empty()) {
        const auto any_lane = std::ranges::find(streets.walks.edges, false, &Network::Edge::is_gone);
        homes.emplace_back().position = streets.walks.nodes[any_lane->a].point;
    }
    std::size_t added = 0;
    for (const std::string_view kind :
         std::initializer_list<std::string_view>{home_kind, office_kind, school_kind, shop_kind, "store", "service",
                                                 "cafe", "restaurant", "bar", "culture", "gym", "park"}) {
        if (lacks(kind)) {
            const TownPlan::Place& host = homes[added++ % homes.size()];
            TownPlan::Place& place = plan.places.emplace_back(
                TownPlan::Place{fmt::format("{}_added", kind), "", {std::string(kind)}, host.position});
            if (kind == "park") {
                constexpr double half_side = 8;
                const std::optional<Point> green = plot_near(streets, host.position, half_side);
                place.position = green.value_or(host.position);
                place.reach = green ? std::optional(Point{half_side, half_side} * 0.7) : std::nullopt;
            } else {
                place.building = host.building;
            }
            plan.stand_ins.push_back(fmt::format("The map has no {}, so one was added near the middle.", kind));
        }
    }
}

} // namespace osm

void enlarge_venues(TownPlan& plan, std::size_t people) {
    constexpr std::size_t people_per_visitor = 12;
    constexpr std::size_t large_venue = 120;
    std::map<std::string, std::size_t> counts;
    for (const TownPlan::Place& place : plan.places) {
        ++counts[place.kinds.front()];
    }
    std::size_t enlarged = 0;
    for (TownPlan::Place& place : plan.places) {
        const std::size_t visitors = people / people_per_visitor / counts[place.kinds.front()];
        if ((has_customers(place.kinds.front()) || place.kinds.front() == "park") && visitors > large_venue) {
            place.visitors = visitors;
            ++enlarged;
        }
    }
    if (enlarged > 0) {
        plan.stand_ins.push_back(
            fmt::format("The map is small for so many people, so {} of its venues were made larger.", enlarged));
    }
}

} // namespace populace::tools
