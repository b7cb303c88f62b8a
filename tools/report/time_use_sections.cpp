// The report's sections on how people spend the day: activities by hour, diaries and the survey.
#include "common/wording.hpp"
#include "report/page.hpp"
#include "report/plot.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <numeric>

namespace populace::tools::report {
namespace {

constexpr std::size_t lasting_colours = 12;
constexpr std::size_t most_roles = 18;

using Shares = std::vector<std::vector<double>>; ///< By equal parts of the day, then by row.

double sum_of(const std::vector<double>& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

/// Assigns colours to activities. The activities that take most time keep one colour across the page, and the others
/// share the remaining colours, chart by chart.
class Colours {
public:
    explicit Colours(const Summary& summary) : summary_(summary) {
        std::vector<double> spent = summary.between(0, day).staying;
        spent.pop_back();
        order_ = ranked(spent);
    }

    /// Returns a key for each row of the summary. The `most` largest activities, idling and walking get their own
    /// colours, and the others get "rest".
    std::vector<Key> keys(std::vector<double> spent, std::size_t most) const {
        std::vector<Key> all(order_.size(), {"the rest", "rest"});
        spent.resize(order_.size());
        std::size_t spare = lasting_colours;
        for (const std::size_t row : ranked(spent)) {
            const auto rank = static_cast<std::size_t>(std::ranges::find(order_, row) - order_.begin());
            if (spent[row] > 0 && most > 0 && (rank < lasting_colours || spare < palette_size)) {
                all[row] = {summary_.row_name(row), colour_at(rank < lasting_colours ? rank : spare++)};
                --most;
            }
        }
        all.push_back({"nothing to do", "idle"});
        all.push_back({"walking", "walk"});
        return all;
    }

private:
    const Summary& summary_;
    std::vector<std::size_t> order_;
};

std::vector<double> totals_of(const Shares& parts) {
    std::vector<double> totals(parts.front().size());
    for (const std::vector<double>& part : parts) {
        std::ranges::transform(totals, part, totals.begin(), std::plus{});
    }
    return totals;
}

/// Merges rows of the same colour into one layer. Layers with a palette colour come first, largest first.
std::vector<Layer> layers_of(const Shares& parts, const std::vector<Key>& keys) {
    const std::vector<double> totals = totals_of(parts);
    std::vector<std::size_t> order = ranked(totals);
    std::ranges::stable_partition(order, [&keys](std::size_t row) { return keys[row].colour.starts_with('c'); });
    const double width = day / static_cast<double>(parts.size());
    std::vector<Layer> layers;
    std::vector<double> spent;
    for (const std::size_t row : order) {
        if (totals[row] <= 0) {
            continue;
        }
        const auto same = [&](const Layer& layer) { return layer.key.colour == keys[row].colour; };
        const auto index = static_cast<std::size_t>(std::ranges::find_if(layers, same) - layers.begin());
        if (index == layers.size()) {
            layers.push_back({keys[row], Points(parts.size())});
            spent.push_back(0);
        }
        spent[index] += totals[row];
        for (std::size_t i = 0; i < parts.size(); ++i) {
            Series::Point& point = layers[index].points[i];
            point = {static_cast<double>(i) * width, static_cast<double>(i + 1) * width,
                     point.value + (parts[i][row] > 0 ? 100 * parts[i][row] / sum_of(parts[i]) : 0)};
        }
    }
    for (std::size_t i = 0; i < layers.size(); ++i) {
        layers[i].key.name += fmt::format(" {}", percent_text(spent[i] / sum_of(totals)));
    }
    return layers;
}

std::string day_chart(int columns, double height, const Shares& parts, const std::vector<Key>& keys) {
    const std::vector<Layer> layers = layers_of(parts, keys);
    Plot plot(columns, height, columns == 1 ? clock_axis(2) : clock_axis(), value_axis(0, 100, "%"));
    stack(plot, layers);
    return plot.svg("Shares of people through the day") + legend(layers);
}

/// Returns the chart by category, or empty text if no activity has a category.
std::string category_chart(const Evidence& run, const std::vector<Summary::Spent>& quarters) {
    const std::vector<const char*> categories = run.simulation.names(POPULACE_CATEGORIES);
    std::vector<Key> keys(categories.size() + 1, {"no category", "rest"});
    std::map<std::string, std::size_t> colours;
    for (const std::size_t row : ranked(run.summary.between(0, day).staying)) {
        if (row < categories.size() && *categories[row] != 0) {
            const std::size_t colour = colours.try_emplace(categories[row], colours.size()).first->second;
            keys[row] = colour < palette_size ? Key{categories[row], colour_at(colour)} : Key{"the rest", "walk"};
        }
    }
    Shares parts;
    for (const Summary::Spent& quarter : quarters) {
        std::ranges::transform(quarter.staying, quarter.walking, std::back_inserter(parts.emplace_back()), std::plus{});
    }
    return colours.empty()
               ? ""
               : figure("By category", "with each walk counted in its activity's", day_chart(1, 240, parts, keys));
}

/// Returns the diary's lines, with each entry that is too short to see replaced by the next.
std::vector<Diary::Line> visible_lines(const Diary& diary, double shortest) {
    std::vector<Diary::Line> lines;
    for (const Diary::Line& line : diary.lines()) {
        if (!lines.empty() && line.time - lines.back().time < shortest) {
            lines.back() = {lines.back().time, line.activity, line.text};
        } else {
            lines.push_back(line);
        }
    }
    return lines;
}

void draw_diary(Plot& plot, double row, const Diary& diary, const std::vector<Key>& keys, double end,
                const Evidence& run) {
    const double shortest = (end - run.recorder.start.time) / 300;
    end = std::min(end, diary.until());
    plot.label(0, end + day, row + 0.79, diary.title(), "name");
    const std::vector<Diary::Line> lines = visible_lines(diary, shortest);
    for (std::size_t i = 0; i < lines.size() && lines[i].time < end; ++i) {
        const Diary::Line& line = lines[i];
        const double to = i + 1 < lines.size() ? lines[i + 1].time : end;
        const std::size_t index = line.activity < 0 ? keys.size() - 2 : static_cast<std::size_t>(line.activity);
        plot.box(line.time, to, row + 0.18, row + 0.62, keys[index].colour + " entry", shortened(line.text, 200));
        plot.label(line.time, to, row + 0.4, run.summary.row_name(index), "on");
    }
    Points walks;
    for (const Diary::Walk& walk : diary.walks()) {
        if (!walks.empty() && walk.from - walks.back().to < shortest / 2) {
            walks.back().to = walk.to;
        } else {
            walks.push_back({walk.from, walk.to, 0});
        }
    }
    for (const Series::Point& walk : walks) {
        plot.box(walk.from, walk.to, row + 0.09, row + 0.15, "ink");
    }
    if (end < run.simulation.time() && end < run.recorder.start.time + day && !lines.empty()) {
        plot.label(end, end + day, row + 0.4, lines.back().text, "name");
    }
}

std::string category_figure(const Comparison& comparison, std::size_t index) {
    Points ours;
    Points theirs;
    for (const Comparison::Row& row : comparison.rows) {
        ours.push_back({row.middle, row.middle, 100 * row.ours[index]});
        theirs.push_back({row.middle, row.middle, 100 * row.theirs[index]});
    }
    const Comparison::Category& category = comparison.categories[index];
    Plot plot(3, 130, clock_axis(), value_axis(0, std::max(highest(ours), highest(theirs)), "%"));
    plot.line(theirs, "ink dashed", "the survey");
    plot.line(ours, "c0", "this run");
    return figure(category.name, fmt::format("{:.0f} min, survey {:.0f}", category.minutes, category.survey_minutes),
                  plot.svg(category.name));
}

} // namespace

std::string hours_section(const Evidence& run) {
    if (run.summary.person_seconds() <= 0) {
        return {};
    }
    const Colours colours(run.summary);
    std::vector<Summary::Spent> quarters;
    Shares parts;
    for (int quarter = 0; quarter < 96; ++quarter) {
        parts.push_back(
            quarters.emplace_back(run.summary.between(quarter * hour / 4, (quarter + 1) * hour / 4)).rows());
    }
    std::string html =
        note("The share of people in each activity, by the time of day. The legends give shares of all their time.");
    html += figure("Everyone", "", day_chart(1, 320, parts, colours.keys(totals_of(parts), 16))) +
            category_chart(run, quarters);

    std::vector<double> sizes;
    std::ranges::transform(run.recorder.roles, std::back_inserter(sizes), &RoleRecord::seconds);
    std::vector<std::size_t> order = ranked(sizes);
    std::erase_if(order, [&sizes](std::size_t role) { return sizes[role] <= 0; });
    std::string charts;
    for (std::size_t i = 0; order.size() > 1 && i < std::min(order.size(), most_roles); ++i) {
        const RoleRecord& role = run.recorder.roles[order[i]];
        charts += figure(run.simulation.name(POPULACE_ROLES, static_cast<std::int32_t>(order[i])),
                         whole_text(role.most_people) + (role.most_people < 1.5 ? " person" : " people"),
                         day_chart(3, 160, role.hours, colours.keys(totals_of(role.hours), 8)));
    }
    return html + figures(3, charts) +
           (order.size() > most_roles
                ? note(fmt::format("These are the {} largest of {} roles.", most_roles, order.size()))
                : "");
}

std::string diaries_section(const Evidence& run) {
    const std::vector<Diary>& diaries = run.recorder.diaries;
    if (diaries.empty()) {
        return {};
    }
    const double start = run.recorder.start.time;
    const double end = std::min(start + day, run.simulation.time());
    std::vector<double> spent(run.recorder.activities.size() + 2);
    for (const Diary& diary : diaries) {
        const std::vector<Diary::Line> lines = diary.lines();
        for (std::size_t i = 0; i < lines.size(); ++i) {
            spent[lines[i].activity < 0 ? spent.size() - 2 : static_cast<std::size_t>(lines[i].activity)] +=
                (i + 1 < lines.size() ? lines[i + 1].time : std::min(end, diary.until())) - lines[i].time;
        }
    }
    const std::vector<Key> keys = Colours(run.summary).keys(spent, palette_size);
    const auto count = static_cast<double>(diaries.size());
    Plot plot(1, (count * 52) + 22, time_axis(start, end, 1), {0, count});
    for (std::size_t i = 0; i < diaries.size(); ++i) {
        draw_diary(plot, count - 1 - static_cast<double>(i), diaries[i], keys, end, run);
    }
    std::vector<Key> shown;
    for (const std::size_t row : ranked(spent)) {
        if (spent[row] > 0 && std::ranges::count(shown, keys[row].colour, &Key::colour) == 0) {
            shown.push_back(keys[row]);
        }
    }
    shown.push_back({"on foot", "ink thin"});
    return note("The first day of a few people. Point at an entry for its place and outcome.") + plot.svg("Diaries") +
           legend(shown);
}

std::string survey_section(const Evidence& run) {
    if (!run.comparison) {
        return {};
    }
    const Comparison& comparison = *run.comparison;
    std::string html = note(fmt::format("Compared with {}. {}", comparison.file, comparison.verdict()));
    for (const std::string& warning : comparison.warnings) {
        html += note(fmt::format("Warning: {}.", warning));
    }
    if (comparison.rows.empty()) {
        return html;
    }
    const double half = 0.4 * std::min(hour, day / static_cast<double>(comparison.rows.size()));
    Axis clock = clock_axis(2);
    clock.low -= hour / 2;
    Plot plot(1, 170, clock, value_axis(0, comparison.worst().difference));
    for (const Comparison::Row& row : comparison.rows) {
        plot.box(row.middle - half, row.middle + half, 0, row.difference, "c0",
                 fmt::format("{}: {:.1f} points", clock_text(row.time), row.difference));
    }
    html += figure("Difference", "in points: of 100 people, how many would have to change category",
                   plot.svg("The difference by the hour"));
    std::string charts;
    for (std::size_t i = 0; i < comparison.categories.size(); ++i) {
        charts += category_figure(comparison, i);
    }
    return html + legend(std::vector<Key>{{"this run", "c0 thin"}, {"the survey", "ink thin"}}) + figures(3, charts);
}

} // namespace populace::tools::report
