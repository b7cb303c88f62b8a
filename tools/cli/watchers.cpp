#include "cli/watchers.hpp"

#include "cli/arguments.hpp"
#include "common/failure.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <utility>

namespace populace::tools {
namespace {

constexpr double tour_speed = 5;
constexpr std::size_t tour_stops = 12;
constexpr std::int64_t us_per_beat = 100'000;

void place(const Simulation& simulation, std::uint32_t index, populace_point position) {
    auto def = POPULACE_INIT(populace_observer_def);
    def.position = position;
    def.radius = 70;
    def.view = 60;
    def.near_radius = 30;
    def.middle_radius = 60;
    require(populace_set_observer(simulation.world(), index, &def));
}

std::int64_t play_us(const Simulation& simulation) { return std::llround(simulation.environment().play_time * 1e6); }

/// A spreadsheet must take it as text, whatever it holds.
std::string csv_text(std::string_view text) {
    const bool formula = text.find_first_of("=+-@") == 0;
    if (!formula && text.find_first_of(",\";") == std::string_view::npos) {
        return std::string(text);
    }
    std::string quoted = formula ? "\"'" : "\"";
    for (const char c : text) {
        quoted.append(c == '"' ? 2 : 1, c);
    }
    return quoted + '"';
}

} // namespace

Watchers::Watchers(const Simulation& simulation, const Arguments& arguments)
    : simulation_(simulation), began_(simulation.environment().play_time),
      last_beat_(play_us(simulation) / us_per_beat) {
    if (!arguments.bodies.empty() && arguments.bodies != "all") {
        throw WrongUsage(fmt::format(R"(--bodies: "{}" is not known; write --bodies all)", arguments.bodies));
    }
    if (arguments.observers.size() + (arguments.bodies.empty() ? 0 : 1) > POPULACE_MAX_OBSERVERS) {
        throw WrongUsage(fmt::format("--observer: there are at most {}; give fewer", +POPULACE_MAX_OBSERVERS));
    }
    const bool had_bodies = !simulation.bodies().empty();
    std::uint32_t index = 0;
    for (const std::string& where : arguments.observers) {
        if (where == "tour") {
            tourists_.push_back(index++);
        } else {
            place(simulation, index++, point_of(where));
        }
    }
    if (!arguments.bodies.empty()) {
        auto def = POPULACE_INIT(populace_observer_def);
        def.everyone = true;
        require(populace_set_observer(simulation.world(), index++, &def));
    }
    if (index == 0 && arguments.load.empty() && arguments.inputs.empty()) {
        throw WrongUsage("--trace: nobody has a body; add --observer X,Y or --bodies all");
    }
    if (!tourists_.empty()) {
        plan_tour();
        move_tourists(static_cast<double>(last_beat_) * beat);
    }
    // A save that was being watched goes on as it would have.
    if (!had_bodies && (index > 0 || arguments.inputs.empty())) {
        require(populace_fill_scene(simulation.world()));
    }
}

/// Streets between people's homes and workplaces are the busy ones.
void Watchers::plan_tour() {
    std::vector<populace_point> stops;
    const std::vector<populace_person> people = simulation_.people();
    for (std::size_t i = 0; i < people.size(); i += (people.size() / tour_stops) + 1) {
        const populace_person_info info = simulation_.person(people[i]);
        for (const populace_place place : {info.home, info.work}) {
            if (place.value != 0 && std::string_view(simulation_.place(place).area) == "outdoors") {
                stops.push_back(simulation_.place(place).position);
            }
        }
    }
    const std::vector<populace_place> places = simulation_.places();
    for (std::size_t i = 0, own = stops.size(); own < 2 && i < places.size(); i += (places.size() / tour_stops) + 1) {
        stops.push_back(simulation_.place(places[i]).position);
    }
    tour_.emplace_back(0, stops.empty() ? populace_point{} : stops.back());
    for (const populace_point stop : stops) {
        const std::optional<populace_route> route = simulation_.route(tour_.back().second, stop);
        for (const populace_point point : route ? items_of<populace_point>(route->points) : std::vector{stop}) {
            const auto [metres, last] = tour_.back();
            const double x = point.x - last.x;
            const double y = point.y - last.y;
            tour_.emplace_back(metres + std::sqrt((x * x) + (y * y)), point);
        }
    }
    tour_.emplace_back(tour_.back().first + 1, tour_.back().second);
}

void Watchers::move_tourists(double play_time) const {
    for (std::size_t i = 0; i < tourists_.size(); ++i) {
        const double whole = tour_.back().first;
        const double along = std::fmod(
            (play_time * tour_speed) + (whole * static_cast<double>(i) / static_cast<double>(tourists_.size())), whole);
        const auto next = std::ranges::upper_bound(tour_, along, {}, &std::pair<double, populace_point>::first);
        const auto [start, from] = *(next - 1);
        const auto share = static_cast<float>((along - start) / (next->first - start));
        const populace_point to = next->second;
        place(simulation_, tourists_[i], {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share), from.z});
    }
}

void Watchers::trace_to(Output& output) {
    trace_ = &output;
    output.write("t,person,x,y,z,area,facing\n");
}

double Watchers::until_beat() const {
    return static_cast<double>(us_per_beat - (play_us(simulation_) % us_per_beat)) * 1e-6;
}

void Watchers::update() {
    const std::int64_t now = play_us(simulation_) / us_per_beat;
    if (std::exchange(last_beat_, now) == now) {
        return;
    }
    const std::vector<populace_body> bodies = simulation_.bodies();
    ++beats_;
    bodies_ += static_cast<double>(bodies.size());
    if (trace_ != nullptr) {
        std::string lines;
        for (const populace_body& body : bodies) {
            fmt::format_to(std::back_inserter(lines), "{:.1f},{},{:.3f},{:.3f},{:.3f},{},{:.0f}\n",
                           (static_cast<double>(now) * beat) - began_, body.person.value, body.position.x,
                           body.position.y, body.position.z, csv_text(body.area), body.facing);
        }
        trace_->write(lines);
    }
    move_tourists(static_cast<double>(now) * beat);
}

} // namespace populace::tools
