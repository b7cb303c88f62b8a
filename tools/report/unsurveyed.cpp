// Adds up, by time of day and activity, the time of the people whom a survey leaves out.
#include "report/unsurveyed.hpp"

#include "common/wrapper.hpp"
#include "report/summary.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace populace::tools::report {
namespace {

/// One of these is raised whenever someone's time begins to count toward another activity.
constexpr std::array changes_of_activity{POPULACE_STAGE_STARTED, POPULACE_TRIP_STARTED, POPULACE_IDLE_STARTED};

bool is_unsurveyed(const Simulation& simulation, const char* role) {
    const auto labels = simulation->get_labels("roles", role);
    return labels && std::ranges::any_of(items_of<populace_user_value>(labels->user), [](const auto& value) {
               return std::string_view(value.key) == "surveyed" && value.type == POPULACE_BOOLEAN && value.number == 0;
           });
}

} // namespace

Unsurveyed::Unsurveyed(const Simulation& simulation)
    : simulation_(simulation), population_(simulation.info().people),
      slots_(static_cast<std::size_t>(day / Summary::slot), std::vector<double>(simulation.tallies().size())) {
    for (const char* role : simulation.names(POPULACE_ROLES)) {
        is_left_out_.push_back(is_unsurveyed(simulation, role));
    }
    if (std::ranges::count(is_left_out_, true) == 0) {
        return;
    }
    for (const populace_event_kind kind : changes_of_activity) {
        require(simulation->listen(kind, everyone));
    }
    for (const populace_person person : simulation.people()) {
        if (const populace_person_info info = simulation.person(person);
            is_left_out_[static_cast<std::size_t>(info.role)] && info.died_of == nullptr && !info.away) {
            people_[person.value] = {info.activity, simulation.time()};
        }
    }
}

void Unsurveyed::count(Doing& doing, double until) {
    while (doing.since < until) {
        const double index = std::floor(doing.since / Summary::slot);
        const double end = std::min((index + 1) * Summary::slot, until);
        std::vector<double>& slot = slots_[static_cast<std::size_t>(index) % slots_.size()];
        (doing.activity < 0 ? slot.back() : slot[static_cast<std::size_t>(doing.activity)]) += end - doing.since;
        doing.since = end;
    }
}

void Unsurveyed::read(const std::vector<populace_event>& events) {
    for (const populace_event& event : events) {
        if (std::ranges::count(changes_of_activity, event.kind) == 0 || event.role < 0) {
            continue;
        }
        if (const auto known = people_.find(event.person.value); known != people_.end()) {
            count(known->second, event.time);
            people_.erase(known);
        }
        if (is_left_out_[static_cast<std::size_t>(event.role)]) {
            people_[event.person.value] = {event.activity, event.time};
        }
    }
    if (const std::uint32_t now = simulation_.info().people; std::exchange(population_, now) != now) {
        finish();
        std::erase_if(people_, [this](const auto& entry) {
            const auto info = simulation_->get_person({entry.first});
            return !info || info->died_of != nullptr || info->away;
        });
    }
}

void Unsurveyed::finish() {
    for (auto& [person, doing] : people_) {
        count(doing, simulation_.time());
    }
}

std::vector<double> Unsurveyed::between(double from, double to) const {
    constexpr double slot = Summary::slot;
    std::vector<double> sum(slots_.front().size());
    for (auto index = static_cast<std::size_t>((from + day) / slot); static_cast<double>(index) * slot < to + day;
         ++index) {
        const double begins = (static_cast<double>(index) * slot) - day;
        const double part = (std::min(to, begins + slot) - std::max(from, begins)) / slot;
        for (std::size_t i = 0; i < sum.size(); ++i) {
            sum[i] += slots_[index % slots_.size()][i] * part;
        }
    }
    return sum;
}

} // namespace populace::tools::report
