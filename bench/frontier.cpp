// Whether `frontier` lasts, what its mechanisms do and what it costs. docs/frontier.md gives the method.
#include "settlement.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <fmt/core.h>
#include <future>

namespace {

using namespace populace::workloads;
using populace::tools::day;

constexpr std::array choosers{"priorities", "planner"};

double thread_seconds() {
    timespec now{};
    return clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) != 0
               ? 0
               : static_cast<double>(now.tv_sec) + (static_cast<double>(now.tv_nsec) * 1e-9);
}

std::string follow_generations(const char* chooser) {
    constexpr int seeds = 20;
    std::map<std::string, double> means;
    std::map<std::string, std::size_t> deaths;
    std::size_t lasted = 0;
    std::size_t fewest = SIZE_MAX;
    std::size_t crowded = 0;
    double shortest = 1e9;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        const double began = thread_seconds();
        Settlement world(frontier(seed, chooser));
        world.run_to_generation(3);
        const std::size_t early = world.save().size();
        world.run_to_generation(10);
        const std::size_t alive = world.folk().size();
        lasted += alive >= world.founders ? 1U : 0U;
        fewest = std::min(fewest, alive);
        crowded += world.births_past_housing;
        shortest = std::min(shortest, world.shortest_natural_life);
        double choices = 0;
        for (const populace_tally& tally : world.tallies()) {
            choices += static_cast<double>(tally.started);
        }
        for (const auto& [name, figure] :
             {std::pair{"head count", static_cast<double>(alive)},
              {"days", world.time() / day},
              {"food each", world.each_holds("food")},
              {"wood each", world.each_holds("wood")},
              {"gold each", world.each_holds("gold")},
              {"save at generation 10 / at 3", static_cast<double>(world.save().size()) / static_cast<double>(early)},
              {"microseconds for each activity started", (thread_seconds() - began) * 1e6 / choices}}) {
            means[name] += figure / seeds;
        }
        for (const auto& [cause, count] : world.deaths) {
            deaths[cause] += count;
        }
    }
    std::string text = fmt::format("{}: {} of {} lasted, the smallest with {}; {} births past the housing; the "
                                   "shortest natural life {:.1f} years\n",
                                   chooser, lasted, seeds, fewest, crowded, shortest);
    for (const auto& [name, mean] : means) {
        text += fmt::format("  mean {:<40}{:>8.2f}\n", name, mean);
    }
    for (const auto& [cause, count] : deaths) {
        text += fmt::format("  died of {:<37}{:>8}\n", cause, count);
    }
    return text;
}

std::string try_mechanisms(const char* chooser) {
    constexpr std::uint64_t seeds = 10;
    std::string text = fmt::format("{:<45}{:>10}{:>10}\n", chooser, "less", "more");
    for (const Experiment& each : experiments()) {
        text += fmt::format("  {:<10}{:<33}{:>10.2f}{:>10.2f}\n", each.name, each.outcome,
                            mean_of(each, false, chooser, seeds), mean_of(each, true, chooser, seeds));
    }
    for (const bool harsh : {false, true}) {
        double early = 0;
        for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
            Settlement world(frontier(
                seed, chooser,
                harsh ? std::vector<std::string>{"seasons.winter.temperature=[-30, -15]", "seasons.winter.days=6"}
                      : std::vector<std::string>{}));
            world.run_for(48 * day);
            early += static_cast<double>(world.all_deaths() - world.deaths["old_age"]) / seeds;
        }
        text += harsh ? fmt::format("{:>10.2f}\n", early)
                      : fmt::format("  {:<10}{:<33}{:>10.2f}", "winter", "early deaths in 48 days", early);
    }
    return text;
}

/// The median of five pairs.
std::string scale_up(const char* chooser) {
    std::vector<double> ratios;
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        const auto cost = [&](std::uint32_t people) {
            const double began = thread_seconds();
            const populace::tools::Simulation world(frontier(seed, chooser, {}, people));
            populace::tools::require(populace_skip(world.world(), 36 * day));
            return thread_seconds() - began;
        };
        const double few = cost(30);
        ratios.push_back(cost(300) / few);
    }
    std::ranges::sort(ratios);
    return fmt::format("{}: 20 camps cost {:.1f} times as much as 2 (from {:.1f} to {:.1f})\n", chooser, ratios[2],
                       ratios[0], ratios[4]);
}

} // namespace

int main(int count, char** arguments) {
    try {
        const std::string_view only = count > 1 ? arguments[1] : "";
        for (const auto& [name, part] :
             {std::pair{"mechanisms", &try_mechanisms}, {"scale", &scale_up}, {"generations", &follow_generations}}) {
            if (only.empty() || only == name) {
                std::future<std::string> other = std::async(std::launch::async, part, choosers[1]);
                const std::string own = part(choosers[0]);
                fmt::print("{}{}\n", own, other.get());
            }
        }
        return 0;
    } catch (const std::exception& error) {
        static_cast<void>(std::fputs(error.what(), stderr));
        return 1;
    }
}
