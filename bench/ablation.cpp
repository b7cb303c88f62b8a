// Switches off each need, trait and mechanism of a built-in world in turn, and shows an outcome that it moves.
// docs/ablations.md has the method and the results.
#include "ablation.hpp"

#include "cli/arguments.hpp"
#include "cli/sweep_table.hpp"
#include "common/failure.hpp"
#include "common/script.hpp"
#include "common/watching.hpp"
#include "common/worlds.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <map>
#include <ranges>

namespace populace::ablation {
namespace {

using Runs = std::vector<tools::Measures>;

/// A gap between two means counts if it is over this many standard errors.
constexpr double least_standard_errors = 4;

/// Runs the world once for each of `count` seeds.
Runs measure_seeds(const AblatedWorld& world, const std::vector<std::string>& settings, int days,
                   std::uint64_t first_seed, std::size_t count) {
    Runs runs;
    for (std::uint64_t seed = first_seed; seed < first_seed + count; ++seed) {
        const tools::Simulation simulation({tools::built_in_world(world.name), settings, seed, world.people});
        std::optional<tools::Script> script;
        if (!world.play.empty()) {
            script.emplace(simulation, POPULACE_SOURCE "/tests/plays/" + world.play);
        }
        // Those round a player keep their bodies only through short skips.
        runs.push_back(tools::measure_run(
            simulation, days * tools::day, [](double) { return true; },
            script ? tools::longest_watched_skip : tools::hour));
    }
    return runs;
}

/// Returns a sweep of two settings: the world as it is, and the world with something switched off.
tools::Sweep sweep_of(std::span<const tools::Measures> on, std::span<const tools::Measures> off) {
    tools::Sweep sweep{{}, tools::SweepResults(2 * on.size())};
    sweep.plan.seeds = on.size();
    sweep.plan.axes = {{"switch", {"on", "off"}}};
    for (std::size_t seed = 0; seed < on.size(); ++seed) {
        sweep.results.set(seed, on[seed]);
        sweep.results.set(on.size() + seed, off[seed]);
    }
    return sweep;
}

/// Returns the change in the measure's mean when the part is switched off, as a multiple of what seeds alone could
/// account for. That is the larger standard deviation, or several standard errors if that is more.
double effect_on(const std::string& measure, const tools::Sweep& sweep) {
    const tools::Spread on = sweep.spread(measure, 0);
    const tools::Spread off = sweep.spread(measure, 1);
    const double standard_error =
        std::hypot(on.sd.value(), off.sd.value()) / std::sqrt(static_cast<double>(sweep.plan.seeds));
    // Measures have six decimals, so no spread is taken to be less than that.
    return (off.mean - on.mean) /
           std::max({on.sd.value(), off.sd.value(), least_standard_errors * standard_error, 1e-6});
}

/// Returns the measures to try: those that change most for their size, then those that change most for their spread.
std::vector<std::string> promising_measures(const tools::Sweep& search) {
    constexpr std::size_t by_spread = 4;
    std::vector<std::string> names = search.results.names();
    std::ranges::stable_sort(names, {}, [&](const std::string& name) { return -std::abs(effect_on(name, search)); });
    std::vector<std::string> picked = tools::most_different(search);
    std::ranges::copy(names | std::views::take(by_spread), std::back_inserter(picked));
    return picked;
}

std::string spread_text(const tools::Spread& spread) {
    // Two significant digits of the deviation, or three of a mean that has none.
    const double unit = spread.sd.value() > 0 ? spread.sd.value() : std::abs(spread.mean) / 10;
    const int decimals = unit > 0 ? std::clamp(1 - static_cast<int>(std::floor(std::log10(unit))), 0, 6) : 0;
    return fmt::format("{:.{}f} ± {:.{}f}", spread.mean, decimals, spread.sd.value(), decimals);
}

/// Picks measures on the first half of the runs, and prints the first that the second half confirms. Returns false if
/// there is none.
bool print_outcome(const std::string& name, std::span<const tools::Measures> on, std::span<const tools::Measures> off) {
    const std::size_t half = on.size() / 2;
    const tools::Sweep search = sweep_of(on.first(half), off.first(half));
    const tools::Sweep trial = sweep_of(on.last(half), off.last(half));
    for (const std::string& measure : promising_measures(search)) {
        if (std::copysign(1.0, effect_on(measure, search)) * effect_on(measure, trial) > 1) {
            fmt::print("| {} | `{}` | {} | {} |\n", name, measure, spread_text(trial.spread(measure, 0)),
                       spread_text(trial.spread(measure, 1)));
            return true;
        }
    }
    fmt::print("| {} | Nothing moves | | |\n", name);
    return false;
}

/// Returns true if every switch whose name contains `only` moves something, and other seeds alone do not.
bool ablate(const AblatedWorld& world, std::size_t seeds, std::string_view only) {
    std::vector<Switch> switches = needs_and_traits_of({tools::built_in_world(world.name)});
    switches.insert(switches.end(), world.mechanisms.begin(), world.mechanisms.end());
    switches.push_back({"control: other seeds", {}});
    std::erase_if(switches, [only](const Switch& each) { return each.name.find(only) == std::string::npos; });
    if (switches.empty()) {
        throw tools::Failure(fmt::format("no switch of {} has {} in its name", world.name, only));
    }
    fmt::print("{}, {} days: picked on seeds 1-{}, measured on seeds {}-{}\n\n", world.name, world.days, seeds,
               seeds + 1, 2 * seeds);
    fmt::print("| Switched off | Measure | With it | Without it |\n|---|---|---|---|\n");
    std::map<std::pair<int, std::size_t>, Runs> baselines;
    bool sound = true;
    for (const Switch& each : switches) {
        const bool is_control = each.name.starts_with("control");
        const int days = std::max(world.days, each.days);
        const std::size_t runs = 2 * std::max(seeds, each.seeds);
        Runs& on = baselines[{days, runs}];
        if (on.empty()) {
            on = measure_seeds(world, {}, days, 1, runs);
        }
        const Runs off = measure_seeds(world, each.settings, days, is_control ? runs + 1 : 1, runs);
        const std::string name =
            fmt::format("{}{}{}", each.name, days > world.days ? fmt::format(", over {} days", days) : "",
                        each.seeds > seeds ? fmt::format(", {} seeds", runs) : "");
        sound = print_outcome(name, on, off) != is_control && sound;
        static_cast<void>(std::fflush(stdout));
    }
    return sound;
}

} // namespace
} // namespace populace::ablation

int main(int count, char** arguments) {
    using namespace populace;
    try {
        const std::vector<std::string> words(arguments + 1, arguments + count);
        if (words.empty() || words.size() > 4 || tools::built_in_world(words[0]).empty()) {
            throw tools::Failure("usage: populace_ablation_bench BUILT_IN_WORLD [DAYS [SEEDS [PART_OF_A_NAME]]]");
        }
        ablation::AblatedWorld world = ablation::ablated_world(words[0]);
        if (words.size() > 1) {
            world.days = static_cast<int>(tools::whole_number("DAYS", words[1], 1, 100'000));
        }
        const std::size_t seeds = words.size() > 2 ? tools::whole_number("SEEDS", words[2], 2, 1000) : world.seeds;
        return ablation::ablate(world, seeds, words.size() > 3 ? words[3] : "") ? 0 : 1;
    } catch (const std::exception& error) {
        static_cast<void>(std::fputs(error.what(), stderr));
        static_cast<void>(std::fputc('\n', stderr));
        return 2;
    }
}
