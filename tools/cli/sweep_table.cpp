// Chooses which measures to show, and lays them out in columns.
#include "cli/sweep_table.hpp"

#include "common/failure.hpp"
#include "common/wording.hpp"
#include "import/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <fnmatch.h>
#include <set>

namespace populace::tools {
namespace {

using TextRow = std::vector<std::string>;

std::size_t width_of(const std::string& text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, [](unsigned char c) { return (c & 0xC0U) != 0x80U; }));
}

/// Prints aligned columns. The first `labels` columns are flush left, and the rest flush right.
void print_columns(const std::vector<TextRow>& rows, std::size_t labels) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const TextRow& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], width_of(row[i]));
        }
    }
    for (const TextRow& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string gap(widths[i] - width_of(row[i]), ' ');
            fmt::print("  {}", i < labels ? row[i] + gap : gap + row[i]);
        }
        fmt::print("\n");
    }
}

int decimals_for(const std::string& name) {
    if (counts_happenings(name)) {
        return 1;
    }
    if (name.ends_with("_share")) {
        return 3;
    }
    return name.ends_with(".hours") ? 2 : 1;
}

/// Returns how far the settings' means differ beyond the noise between seeds, relative to their size.
double contrast_of(const Sweep& sweep, const std::string& name) {
    std::vector<double> means;
    double variance = 0;
    for (std::size_t setting = 0; setting < sweep.plan.settings(); ++setting) {
        const Spread spread = sweep.spread(name, setting);
        means.push_back(spread.mean);
        variance += spread.sd.value_or(0) * spread.sd.value_or(0);
    }
    const double standard_error = std::sqrt(variance / static_cast<double>(sweep.plan.runs()));
    const auto [least, most] = std::ranges::minmax(means);
    // This floor keeps a change from zero to nearly zero from ranking first.
    const double small = 50 / std::pow(10, decimals_for(name));
    return (most - least - (4 * standard_error)) / (most + small);
}

/// Returns the measures for a sweep of a single setting: the population, counts of events, and where the time went.
std::vector<std::string> overview(const Sweep& sweep) {
    constexpr std::size_t uses_shown = 12;
    std::vector<std::string> picked{"people", "activities_failed", "idle_share", "walking_share"};
    const std::vector<std::string> names = sweep.results.names();
    const bool grouped = std::ranges::any_of(names, [](const auto& name) { return name.starts_with("categories."); });
    std::vector<std::pair<double, std::string>> uses;
    for (const std::string& name : names) {
        if (counts_happenings(name)) {
            picked.push_back(name);
        } else if (name.starts_with(grouped ? "categories." : "activities.") && name.ends_with(".hours")) {
            uses.emplace_back(-sweep.spread(name, 0).mean, name);
        }
    }
    std::ranges::sort(uses);
    for (std::size_t i = 0; i < std::min(uses.size(), uses_shown); ++i) {
        picked.push_back(uses[i].second);
    }
    return picked;
}

void print_one_setting(const Sweep& sweep, const std::vector<std::string>& names) {
    std::vector<TextRow> rows{{"measure", "mean", "sd", "min", "max"}};
    for (const std::string& name : names) {
        const Spread spread = sweep.spread(name, 0);
        const auto text = [&name](double value) { return fmt::format("{:.{}f}", value, decimals_for(name)); };
        rows.push_back(
            {name, text(spread.mean), spread.sd ? text(*spread.sd) : "-", text(spread.min), text(spread.max)});
    }
    print_columns(rows, 1);
}

void print_settings(const Sweep& sweep, const std::vector<std::string>& names) {
    const SweepPlan& plan = sweep.plan;
    std::vector<TextRow> rows(plan.settings() + 1);
    for (std::size_t i = 0; i < plan.axes.size(); ++i) {
        for (std::size_t row = 0; plan.axes[i].values.size() > 1 && row < rows.size(); ++row) {
            rows[row].push_back(row == 0 ? plan.axes[i].key : plan.values_of(row - 1)[i]);
        }
    }
    const std::size_t labels = rows.front().size();
    for (const std::string& name : names) {
        rows.front().push_back(name);
        std::vector<std::string> deviations;
        std::size_t width = 0;
        for (std::size_t setting = 0; setting < plan.settings(); ++setting) {
            const Spread spread = sweep.spread(name, setting);
            rows[setting + 1].push_back(fmt::format("{:.{}f}", spread.mean, decimals_for(name)));
            deviations.push_back(fmt::format("{:.{}f}", spread.sd.value_or(0), decimals_for(name)));
            width = std::max(width, deviations.back().size());
        }
        for (std::size_t setting = 0; plan.seeds > 1 && setting < plan.settings(); ++setting) {
            rows[setting + 1].back() += fmt::format(" ± {:>{}}", deviations[setting], width);
        }
    }
    print_columns(rows, labels);
}

void print_sweep_heading(const SweepPlan& plan) {
    fmt::print("{}: {}, {}, {} each\n", plan.name.empty() ? "A world" : plan.name,
               counted(plan.settings(), "setting", "settings"), plan.seeds_text(), duration_text(plan.seconds));
    for (const Axis& axis : plan.axes) {
        if (axis.values.size() == 1) {
            fmt::print("With {}={}\n", axis.key, axis.values.front());
        }
    }
    fmt::print("{}{}\n", plan.credit, plan.credit.empty() ? "" : "\n");
}

} // namespace

std::vector<std::string> measures_matching(const std::vector<std::string>& patterns,
                                           const std::vector<std::string>& names) {
    std::vector<std::string> picked;
    for (const std::string& pattern : patterns) {
        std::vector<std::string> found;
        std::ranges::copy_if(names, std::back_inserter(found), [&pattern](const std::string& name) {
            return name == pattern || fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
        });
        if (found.empty() && !counts_happenings(pattern)) {
            throw WrongUsage(fmt::format("--show: no measure is called {}; write one like people, died.CAUSE, "
                                         "activities.NAME.hours or goods.ITEM.made, with * for any text",
                                         in_quotes(pattern)));
        }
        for (const std::string& name : found.empty() ? std::vector{pattern} : found) {
            if (std::ranges::count(picked, name) == 0) {
                picked.push_back(name);
            }
        }
    }
    return picked;
}

std::vector<std::string> most_different(const Sweep& sweep) {
    constexpr std::size_t shown = 4;
    std::vector<std::pair<double, std::string>> ranking;
    for (const std::string& name : sweep.results.names()) {
        const bool detail = name.starts_with("activities.") && !name.ends_with(".hours");
        if (const double contrast = detail ? 0 : contrast_of(sweep, name); contrast > 0) {
            ranking.emplace_back(-contrast, name);
        }
    }
    std::ranges::sort(ranking);
    std::vector<std::string> picked;
    std::set<std::string> subjects;
    for (const auto& [contrast, name] : ranking) {
        if (picked.size() < shown && subjects.insert(name.substr(0, name.rfind('.'))).second) {
            picked.push_back(name);
        }
    }
    return picked;
}

void print_sweep_table(const Sweep& sweep, const std::vector<std::string>& patterns) {
    const std::vector<std::string> all = sweep.results.names();
    std::vector<std::string> names = measures_matching(patterns, all);
    for (const std::string& name : names) {
        if (!std::ranges::binary_search(all, name)) {
            fmt::print(stderr, "warning: no run had any {}; if one should have, check the spelling\n", in_quotes(name));
        }
    }
    print_sweep_heading(sweep.plan);
    if (sweep.plan.settings() == 1) {
        print_one_setting(sweep, names.empty() ? overview(sweep) : names);
        return;
    }
    if (names.empty()) {
        names = most_different(sweep);
        fmt::print("{}\n", names.empty() ? "No measure differs between the settings by more than chance would"
                                         : "The measures that differ most");
    }
    print_settings(sweep,
                   names.empty() ? TextRow{"people", "activities_failed", "idle_share", "walking_share"} : names);
}

} // namespace populace::tools
