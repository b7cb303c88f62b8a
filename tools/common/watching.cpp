// Places observers, and builds the path of the tour.
#include "common/watching.hpp"

#include "common/wrapper.hpp"

#include <algorithm>
#include <cmath>

namespace populace::tools {
namespace {

constexpr double tour_speed = 5;
constexpr std::size_t tour_stops = 12;

} // namespace

void watch_until(const Simulation& simulation, double time) {
    while (simulation.time() + longest_watched_skip < time) {
        require(simulation->skip(longest_watched_skip));
    }
    require(simulation->skip_to(time));
}

void place_observer(const Simulation& simulation, std::uint32_t index, populace_point position) {
    auto def = sized<populace_observer_def>();
    def.position = position;
    def.radius = 70;
    def.view = 60;
    def.near_radius = 30;
    def.middle_radius = 60;
    require(simulation->set_observer(index, def));
}

/// The stops are homes and workplaces, because the streets between those are the busy ones.
Tour::Tour(const Simulation& simulation) {
    std::vector<populace_point> stops;
    const std::vector<populace_person> people = simulation.people();
    for (std::size_t i = 0; i < people.size(); i += (people.size() / tour_stops) + 1) {
        const populace_person_info info = simulation.person(people[i]);
        for (const populace_place place : {info.home, info.work}) {
            if (place.value != 0 && std::string_view(simulation.place(place).area) == "outdoors") {
                stops.push_back(simulation.place(place).position);
            }
        }
    }
    const std::vector<populace_place> places = simulation.places();
    for (std::size_t i = 0, own = stops.size(); own < 2 && i < places.size(); i += (places.size() / tour_stops) + 1) {
        stops.push_back(simulation.place(places[i]).position);
    }
    points_.emplace_back(0, stops.empty() ? populace_point{} : stops.back());
    for (const populace_point stop : stops) {
        const std::optional<populace_route> route = simulation.route(points_.back().second, stop);
        for (const populace_point point : route ? items_of<populace_point>(route->points) : std::vector{stop}) {
            const auto [metres, last] = points_.back();
            const double x = point.x - last.x;
            const double y = point.y - last.y;
            points_.emplace_back(metres + std::sqrt((x * x) + (y * y)), point);
        }
    }
    points_.emplace_back(points_.back().first + 1, points_.back().second);
}

populace_point Tour::at(double play_time, double head_start) const {
    const double whole = points_.back().first;
    const double along = std::fmod((play_time * tour_speed) + (whole * head_start), whole);
    const auto next = std::ranges::upper_bound(points_, along, {}, &std::pair<double, populace_point>::first);
    const auto [start, from] = *(next - 1);
    const auto share = static_cast<float>((along - start) / (next->first - start));
    const populace_point to = next->second;
    return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share), std::lerp(from.z, to.z, share)};
}

} // namespace populace::tools
