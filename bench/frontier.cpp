// Whether `frontier` lasts and what it costs. docs/frontier.md gives the method.
#include "settlement.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <fmt/core.h>
#include <future>
#include <malloc.h>

namespace {

using namespace populace::workloads;
using populace::tools::day;

constexpr std::array choosers{"priorities", "planner"};
/// The world was tuned on seeds under 100.
constexpr std::uint64_t first_seed = 7001;

double thread_seconds() {
    timespec now{};
    return clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) != 0
               ? 0
               : static_cast<double>(now.tv_sec) + (static_cast<double>(now.tv_nsec) * 1e-9);
}

double percent(std::size_t part, std::size_t whole) {
    return 100 * static_cast<double>(part) / std::max(static_cast<double>(whole), 1.0);
}

double heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

std::string describe(const std::map<std::string, Effort>& efforts) {
    Effort all;
    for (const auto& [name, effort] : efforts) {
        all.ended += effort.ended;
        all.failed += effort.failed;
        all.samples += name.starts_with("sleep") ? 0 : effort.samples;
    }
    std::string text = fmt::format("  {:.1f}% of settlers' activities failed\n  {:<20}{:>10}{:>10}{:>10}\n",
                                   percent(all.failed, all.ended), "activity", "% awake", "times", "% failed");
    for (const auto& [name, effort] : efforts) {
        text += fmt::format("  {:<20}{:>10.1f}{:>10}{:>10.1f}\n", name,
                            name.starts_with("sleep") ? 0 : percent(effort.samples, all.samples), effort.ended,
                            percent(effort.failed, effort.ended));
    }
    return text;
}

std::string follow_generations(const char* chooser) {
    std::string text = fmt::format(
        "{}\n  seed  people  villages  founded  built in year 10, 100  not fields: 10, 100  in decade 2, 10  "
        "richest tenth  seconds\n",
        chooser);
    std::map<std::string, Effort> efforts;
    std::map<std::string, std::size_t> counts;
    for (std::uint64_t seed = first_seed; seed < first_seed + 20; ++seed) {
        const double began = thread_seconds();
        Settlement world(frontier(seed, chooser));
        world.run_for(1500 * day);
        const auto roofs_in = [&](int first, int last) {
            std::size_t sum = 0;
            for (int year = first; year <= last; ++year) {
                sum += world.buildings[year] - world.fields[year];
            }
            return sum;
        };
        text += fmt::format("  {}{:>8}{:>10}{:>9}{:>18}{:>5}{:>16}{:>5}{:>13}{:>4}{:>14.0f}%{:>9.0f}\n", seed,
                            world.folk().size(), world.living_villages(), world.foundings, world.buildings[10],
                            world.buildings[100], roofs_in(10, 10), roofs_in(100, 100), roofs_in(11, 20),
                            roofs_in(91, 100), 100 * world.share_of_the_richest(), thread_seconds() - began);
        counts["kept their head count"] += world.folk().size() >= world.founders ? 1U : 0U;
        counts["founded a village"] += world.foundings > 0 ? 1U : 0U;
        for (const auto& [name, effort] : world.efforts) {
            efforts[name].ended += effort.ended;
            efforts[name].failed += effort.failed;
            efforts[name].samples += effort.samples;
        }
        for (const auto& [cause, count] : world.deaths) {
            counts["died of " + cause] += count;
        }
        for (const auto& [story, count] : world.stories) {
            counts["story " + story] += count;
        }
    }
    for (const auto& [name, count] : counts) {
        text += fmt::format("  {:<30}{:>8}\n", name, count);
    }
    return text + describe(efforts);
}

/// The median of three pairs, and then one large run.
std::string scale_up(const char* chooser) {
    const auto cost = [chooser](std::uint64_t seed, std::uint32_t people) {
        const double began = thread_seconds();
        const populace::tools::Simulation world(frontier(seed, chooser, {}, people));
        populace::tools::require(populace_skip(world.world(), 2 * frontier_year));
        return thread_seconds() - began;
    };
    std::vector<double> ratios;
    for (std::uint64_t seed = first_seed; seed < first_seed + 3; ++seed) {
        const double few = cost(seed, 30);
        ratios.push_back(cost(seed, 300) / few);
    }
    std::ranges::sort(ratios);
    return fmt::format(
        "{}: 300 settlers cost {:.1f} times as much as 30 (from {:.1f} to {:.1f}); 3,000 take {:.0f} s\n", chooser,
        ratios[1], ratios[0], ratios[2], cost(first_seed, 3000));
}

/// The heap is the whole process's, so nothing else may run meanwhile.
std::string weigh(const char* chooser) {
    std::string text = fmt::format("{}\n   day  people  kB each on the heap  in a save\n", chooser);
    const double before = heap_bytes();
    Settlement world(frontier(first_seed, chooser));
    for (int days = 250; days <= 1500; days += 250) {
        world.run_for(250 * day);
        const double heap = heap_bytes() - before;
        const std::size_t people = world.folk().size();
        const double thousands = 1000 * static_cast<double>(people);
        text += fmt::format("{:>6}{:>8}{:>21.0f}{:>11.0f}\n", days, people, heap / thousands,
                            static_cast<double>(world.save().size()) / thousands);
    }
    return text;
}

} // namespace

int main(int count, char** arguments) {
    try {
        const std::string_view only = count > 1 ? arguments[1] : "";
        for (const auto& [name, part] : {std::pair{"scale", &scale_up}, {"generations", &follow_generations}}) {
            if (only.empty() || only == name) {
                std::future<std::string> other = std::async(std::launch::async, part, choosers[1]);
                const std::string own = part(choosers[0]);
                fmt::print("{}{}\n", own, other.get());
            }
        }
        for (const char* chooser : choosers) {
            fmt::print("{}", only.empty() || only == "memory" ? weigh(chooser) : "");
        }
        return 0;
    } catch (const std::exception& error) {
        static_cast<void>(std::fputs(error.what(), stderr));
        return 1;
    }
}
