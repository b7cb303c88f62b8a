// Runs one world of a sweep, and reduces it to named figures.
#include "cli/sweep_measures.hpp"

#include "cli/chronicle.hpp"
#include "common/wrapper.hpp"
#include "report/summary.hpp"

#include <fmt/core.h>

namespace populace::tools {
namespace {

void measure_time(const Simulation& simulation, const Summary& summary, Measures& measures) {
    const double whole = std::max(summary.person_seconds(), 1.0);
    const std::vector<populace_tally> totals = summary.totals();
    for (const populace_tally& tally : totals) {
        if (tally.activity < 0) {
            measures["idle_share"] = tally.seconds / whole;
            continue;
        }
        const auto own = [&](const char* figure) -> double& {
            return measures[fmt::format("activities.{}.{}", simulation.name(POPULACE_ACTIVITIES, tally.activity),
                                        figure)];
        };
        own("hours") = 24 * tally.seconds / whole;
        measures["activities_started"] += own("started") = static_cast<double>(tally.started);
        measures["activities_failed"] += own("failed") = static_cast<double>(tally.failed);
        own("done") = static_cast<double>(tally.done);
        own("aborted") = static_cast<double>(tally.aborted);
        measures["trips"] += static_cast<double>(tally.trips);
        measures["walking_share"] += tally.walking_seconds / whole;
        if (const char* category = simulation.name(POPULACE_CATEGORIES, tally.activity); *category != 0) {
            measures[fmt::format("categories.{}.hours", category)] +=
                24 * (tally.seconds + tally.walking_seconds) / whole;
        }
    }
}

void measure_changes(const Chronicle& chronicle, Measures& measures) {
    const Json goods = chronicle.goods();
    for (const auto& [item, figures] : goods.items()) {
        for (const auto& [figure, count] : figures.items()) {
            measures[fmt::format("goods.{}.{}", item, figure)] = count.get<double>();
        }
    }
    Json happenings;
    chronicle.add_counts(happenings);
    for (const auto& [kind, counts] : happenings.items()) {
        double& total = measures[kind];
        for (const auto& [name, count] : counts.items()) {
            total += measures[fmt::format("{}.{}", kind, name)] = count.get<double>();
        }
    }
}

} // namespace

Measures measure_run(const Simulation& simulation, double seconds, const std::function<bool(double)>& go_on,
                     double stride) {
    Summary summary(simulation);
    Chronicle chronicle(simulation);
    const double start = simulation.time();
    double done = 0;
    do {
        // Skip in short parts, so that few events pile up.
        done = std::min(done + (simulation.info().people > 10'000 ? std::min(stride, 60.0) : stride), seconds);
        require(simulation->skip_to(start + done));
        chronicle.read(simulation.events());
    } while (done < seconds && go_on(done / seconds));
    summary.sample();

    Measures measures{{"people", simulation.info().people},
                      {"activities_started", 0},
                      {"activities_failed", 0},
                      {"trips", 0},
                      {"walking_share", 0}};
    measure_time(simulation, summary, measures);
    measure_changes(chronicle, measures);
    for (auto& [name, value] : measures) {
        value = to_millionths(value);
    }
    return measures;
}

bool counts_happenings(std::string_view name) {
    return name.starts_with("stories.") || name.starts_with("born.") || name.starts_with("died.") ||
           name.starts_with("built.") || name.starts_with("staked.") || name.starts_with("cleared.");
}

double to_millionths(double value) {
    const double whole = std::floor(value);
    return value == whole ? whole : std::round(value * 1e6) / 1e6;
}

std::string figure_text(double value) {
    std::string text = fmt::format("{:.6f}", value);
    text.erase(text.find_last_not_of('0') + 1);
    text.erase(text.find_last_not_of('.') + 1);
    return text;
}

void SweepResults::set(std::size_t run, const Measures& measures) {
    for (const auto& [name, value] : measures) {
        columns_.try_emplace(name, runs_).first->second.at(run) = value;
    }
}

std::vector<std::string> SweepResults::names() const {
    std::vector<std::string> names;
    names.reserve(columns_.size());
    for (const auto& [name, column] : columns_) {
        names.push_back(name);
    }
    return names;
}

double SweepResults::value(const std::string& name, std::size_t run) const {
    const auto column = columns_.find(name);
    return column == columns_.end() ? 0 : column->second.at(run);
}

Spread SweepResults::spread(const std::string& name, std::size_t first_run, std::size_t count) const {
    std::vector<double> values(count);
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
        sum += values[i] = value(name, first_run + i);
    }
    const double mean = sum / static_cast<double>(count);
    double squares = 0;
    for (const double each : values) {
        squares += (each - mean) * (each - mean);
    }
    Spread spread{to_millionths(mean), std::nullopt, std::ranges::min(values), std::ranges::max(values)};
    if (count > 1) {
        spread.sd = to_millionths(std::sqrt(squares / static_cast<double>(count - 1)));
    }
    return spread;
}

} // namespace populace::tools
