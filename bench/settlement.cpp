#include "settlement.hpp"

#include "common/worlds.hpp"
#include "common/wrapper.hpp"

#include <algorithm>
#include <numeric>

namespace populace::workloads {

using tools::require;

tools::Setup frontier(std::uint64_t seed, const std::string& chooser, std::vector<std::string> settings,
                      std::uint32_t people) {
    settings.push_back("roles.settler.chooser=" + chooser);
    return {tools::built_in_world("frontier"), std::move(settings), seed, people};
}

Settlement::Settlement(const tools::Setup& setup) : Simulation(setup), settler_(index(POPULACE_ROLES, "settler")) {
    for (const char* role : {"settler", "youth", "child", "infant"}) {
        humans_.insert(index(POPULACE_ROLES, role));
    }
    founders = folk().size();
    for (const populace_event_kind kind :
         {POPULACE_BORN, POPULACE_DIED, POPULACE_STAKED, POPULACE_BUILT, POPULACE_ACTIVITY_ENDED, POPULACE_STORY}) {
        require(populace_listen(world(), kind, tools::everyone, false));
    }
}

populace_life Settlement::life(populace_person id) const { return require((*this)->get_life(id)); }

std::int32_t Settlement::index(populace_table table, std::string_view name) const {
    const std::vector<const char*> all = names(table);
    return static_cast<std::int32_t>(std::ranges::find(all, name) - all.begin());
}

std::vector<populace_person> Settlement::folk() const {
    std::vector<populace_person> all = people();
    std::erase_if(all, [this](populace_person id) {
        const populace_person_info info = person(id);
        return !humans_.contains(info.role) || info.died_of != nullptr;
    });
    return all;
}

void Settlement::note(const populace_event& event) {
    if (event.kind == POPULACE_ACTIVITY_ENDED && event.role == settler_) {
        Effort& effort = efforts[name(POPULACE_ACTIVITIES, event.activity)];
        ++effort.ended;
        effort.failed += event.outcome == POPULACE_FAILED ? 1U : 0U;
    } else if (event.kind == POPULACE_STAKED && event.person.value != 0) {
        plots_.insert(event.place.value);
        foundings += std::string_view(place(event.place).kind) == "camp" ? 1U : 0U;
    } else if (event.kind == POPULACE_BUILT && plots_.erase(event.place.value) > 0) {
        const int year = 1 + static_cast<int>(event.time / frontier_year);
        ++buildings[year];
        fields[year] += std::string_view(place(event.place).kind) == "farm" ? 1U : 0U;
    } else if (event.kind == POPULACE_BORN && humans_.contains(event.role)) {
        ++births;
    } else if (event.kind == POPULACE_DIED && humans_.contains(event.role)) {
        ++deaths[event.name];
    } else if (event.kind == POPULACE_STORY) {
        ++stories[event.name];
    }
}

void Settlement::sample() {
    for (const populace_person id : people()) {
        if (const populace_person_info info = person(id); info.role == settler_ && info.died_of == nullptr) {
            ++efforts[info.activity < 0 ? "(nothing)" : name(POPULACE_ACTIVITIES, info.activity)].samples;
        }
    }
}

void Settlement::run_for(double seconds) {
    // It does not divide a day, so the samples fall on every time of day.
    constexpr double stretch = 191 * 60;
    for (const double end = time() + seconds; time() < end;) {
        require(populace_skip_to(world(), std::min(time() + stretch, end)));
        std::ranges::for_each(events(), [this](const populace_event& event) { note(event); });
        sample();
    }
}

double Settlement::share_of_the_richest() const {
    const auto gold = static_cast<std::size_t>(index(POPULACE_ITEMS, "gold"));
    std::vector<double> purses;
    for (const populace_person id : folk()) {
        if (person(id).role == settler_) {
            purses.push_back(items({id, {}}).at(gold));
        }
    }
    std::ranges::sort(purses, std::greater{});
    const auto tenth = static_cast<std::ptrdiff_t>((purses.size() + 9) / 10);
    return std::accumulate(purses.begin(), purses.begin() + tenth, 0.0) /
           std::max(std::accumulate(purses.begin(), purses.end(), 0.0), 1.0);
}

std::size_t Settlement::living_villages() const {
    return static_cast<std::size_t>(std::ranges::count_if(
        require((*this)->get_villages()), [](const populace_village& village) { return village.people > 0; }));
}

std::size_t Settlement::all_deaths() const {
    std::size_t sum = 0;
    for (const auto& [cause, count] : deaths) {
        sum += count;
    }
    return sum;
}

} // namespace populace::workloads
