// Moves the touring observers, and writes the bodies' positions as CSV.
#include "cli/watchers.hpp"

#include "cli/arguments.hpp"
#include "cli/csv.hpp"
#include "common/failure.hpp"
#include "common/wrapper.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <utility>

namespace populace::tools {
namespace {

constexpr std::int64_t us_per_beat = 100'000;

std::int64_t play_us(const Simulation& simulation) { return std::llround(simulation.environment().play_time * 1e6); }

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
            place_observer(simulation, index++, point_of(where));
        }
    }
    if (!arguments.bodies.empty()) {
        auto def = sized<populace_observer_def>();
        def.everyone = true;
        require(simulation->set_observer(index++, def));
    }
    if (index == 0 && arguments.load.empty() && arguments.inputs.empty()) {
        throw WrongUsage("--trace: nobody has a body; add --observer X,Y or --bodies all");
    }
    if (!tourists_.empty()) {
        tour_.emplace(simulation);
        move_tourists(static_cast<double>(last_beat_) * beat);
    }
    // A loaded save that has bodies is not filled again, so that it continues as the unbroken run would.
    if (!had_bodies && (index > 0 || arguments.inputs.empty())) {
        require(simulation->fill_scene());
    }
}

void Watchers::move_tourists(double play_time) const {
    for (std::size_t i = 0; tour_ && i < tourists_.size(); ++i) {
        const double head_start = static_cast<double>(i) / static_cast<double>(tourists_.size());
        place_observer(simulation_, tourists_[i], tour_->at(play_time, head_start));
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
