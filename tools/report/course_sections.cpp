// The report's sections that plot a figure over the whole run: needs, goods, population and daily change.
#include "common/wording.hpp"
#include "report/page.hpp"
#include "report/plot.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace populace::tools::report {
namespace {

constexpr std::size_t most_items = 24;
constexpr std::size_t most_layers = 12;

Plot course_plot(const Evidence& run, int columns, double height, Axis values) {
    return {columns, height, time_axis(run.recorder.start.time, run.simulation.time(), columns), std::move(values)};
}

Points scaled(Points points, double factor, double plus = 0) {
    for (Series::Point& point : points) {
        point.value = (point.value * factor) + plus;
    }
    return points;
}

double lowest(const Points& points) { return -highest(scaled(points, -1)); }

/// Returns the darkness to shade a plot with, or nothing if each bin spans a day or more.
Points darkness_of(const Series& sky) { return sky.width() < day ? scaled(sky.points(0), -1, 1) : Points{}; }

std::string sky_figures(const Evidence& run) {
    const Series& sky = run.recorder.sky;
    const Points temperature = sky.points(1);
    Plot warmth = course_plot(run, 2, 130, value_axis(lowest(temperature), highest(temperature), "°"));
    warmth.shade(darkness_of(sky));
    warmth.line(temperature, "c1");

    std::vector<Layer> layers;
    std::size_t index = 0;
    for (const char* name : run.simulation.names(POPULACE_WEATHERS)) {
        // The built-in weathers get the colours that a reader expects.
        const std::map<std::string_view, std::size_t> usual{{"sun", 5}, {"rain", 0}, {"snow", 8}};
        const auto colour = usual.find(name);
        if (Points points = scaled(sky.points(2 + index++), 100); highest(points) > 0) {
            layers.push_back(
                {{name, colour_at(colour != usual.end() ? colour->second : 9 + (index % 11))}, std::move(points)});
        }
    }
    Plot weather = course_plot(run, 2, 130, {0, 100, {{0, "0%"}, {50, "50%"}, {100, "100%"}}});
    stack(weather, layers);
    return figure("Weather", "as a share of the time", weather.svg("The weather") + legend(layers)) +
           figure("Temperature", "in Celsius", warmth.svg("The temperature"));
}

/// Draws the mean as a line, over a band from the 10th to the 90th percentile.
void draw_spread(Plot& plot, const Series& series, std::size_t first) {
    plot.band(series.points(first + 1), series.points(first + 2), "c0");
    plot.line(series.points(first), "c0");
}

std::string conditions_table(const Evidence& run) {
    std::vector<std::string> headings{"Mean level in", "time"};
    for (const char* need : run.simulation.names(POPULACE_NEEDS)) {
        headings.emplace_back(need);
    }
    std::vector<std::vector<std::string>> rows;
    for (const auto* conditions : {&run.recorder.by_weather, &run.recorder.by_phase}) {
        for (const auto& [name, condition] : *conditions) {
            rows.push_back({name, percent_text(condition.seconds / run.length())});
            for (const double level : condition.levels) {
                rows.back().push_back(fmt::format("{:+.2f}", level / condition.seconds));
            }
        }
    }
    return table(headings, rows);
}

} // namespace

std::string needs_section(const Evidence& run) {
    const Recorder& recorder = run.recorder;
    if (recorder.needs.empty()) {
        return {};
    }
    const Points darkness = darkness_of(recorder.sky);
    std::string charts = sky_figures(run);
    std::size_t first = 0;
    for (const char* name : run.simulation.names(POPULACE_NEEDS)) {
        Plot plot = course_plot(run, 2, 160, {-1, 1, {{-1, "-1"}, {-0.5, "-0.5"}, {0, "0"}, {0.5, "+0.5"}, {1, "+1"}}});
        plot.shade(darkness);
        draw_spread(plot, recorder.needs, first);
        first += 3;
        charts += figure(name, "", plot.svg(name));
    }
    std::vector<Key> keys{{"the mean", "c0 thin"}, {"four people in five", "c0 faint"}};
    if (!darkness.empty()) {
        keys.push_back({"darkness", "night"});
    }
    return note(fmt::format("Needs run from -1 to +1, and higher is better. Each point covers {}.",
                            duration_text(recorder.needs.width()))) +
           legend(keys) + figures(2, charts) + conditions_table(run);
}

std::string goods_section(const Evidence& run) {
    const Recorder& recorder = run.recorder;
    const std::vector<populace_account> accounts = accounts_of(run.simulation);
    std::string money;
    std::string charts;
    std::string still;
    std::size_t moving = 0;
    for (std::size_t item = 0; item < accounts.size(); ++item) {
        const std::string name = run.simulation.name(POPULACE_ITEMS, static_cast<std::int32_t>(item));
        const Points stock = recorder.goods.points(item);
        if (accounts[item].money && !recorder.purses.empty()) {
            Plot all = course_plot(run, 2, 160, value_axis(0, highest(stock)));
            all.line(stock, "c2");
            Plot each = course_plot(
                run, 2, 160,
                value_axis(0, std::max(highest(recorder.purses.points(0)), highest(recorder.purses.points(2)))));
            draw_spread(each, recorder.purses, 0);
            money = figure(name, "money held by all people and places", all.svg(name)) +
                    figure(name, "money that a person carries: the mean, and four in five", each.svg(name));
        } else if (lowest(stock) == highest(stock)) {
            still += fmt::format("{}{} ({})", still.empty() ? "" : ", ", name, whole_text(highest(stock)));
        } else if (++moving <= most_items) {
            Plot plot = course_plot(run, 3, 130, value_axis(0, highest(stock)));
            plot.line(stock, "c2");
            charts += figure(name, "in stock", plot.svg(name));
        }
    }
    return figures(2, money) + figures(3, charts) +
           (moving > most_items
                ? note(fmt::format("These are the first {} of {} items whose stock changed.", most_items, moving))
                : "") +
           (still.empty() ? "" : note(fmt::format("These stocks stayed the same: {}.", shortened(still, 600))));
}

std::string population_section(const Evidence& run) {
    const Recorder& recorder = run.recorder;
    if (recorder.roles.empty()) {
        return {};
    }
    std::vector<double> sizes;
    std::ranges::transform(recorder.roles, std::back_inserter(sizes), &RoleRecord::seconds);
    std::vector<Layer> layers;
    Points total = scaled(recorder.population.points(0), 0);
    bool changes = !recorder.deaths.empty() || recorder.births > 0;
    for (const std::size_t role : ranked(sizes)) {
        const Points points = recorder.population.points(role);
        changes = changes || highest(points) - lowest(points) > 0.01;
        if (sizes[role] <= 0) {
            continue;
        }
        if (layers.size() <= most_layers) {
            layers.push_back({layers.size() < most_layers
                                  ? Key{run.simulation.name(POPULACE_ROLES, static_cast<std::int32_t>(role)),
                                        colour_at(layers.size())}
                                  : Key{"the rest", "rest"},
                              scaled(points, 0)});
        }
        for (std::size_t i = 0; i < points.size(); ++i) {
            layers.back().points[i].value += points[i].value;
            total[i].value += points[i].value;
        }
    }
    if (!changes) {
        return layers.empty() ? ""
                              : note(fmt::format("Nobody was born and nobody died, so it stayed at {}.",
                                                 whole_text(recorder.people_at_start)));
    }
    std::vector<std::vector<std::string>> rows;
    std::uint64_t died = 0;
    for (const auto& [kind, record] : recorder.deaths) {
        rows.push_back({kind.second, run.simulation.name(POPULACE_ROLES, kind.first), std::to_string(record.count),
                        moment_text(std::floor(record.first.time / 60) * 60)});
        died += record.count;
    }
    Plot plot = course_plot(run, 1, 220, value_axis(0, highest(total)));
    stack(plot, layers);
    return note(fmt::format("From {} to {}, with {} and {}.", whole_text(recorder.people_at_start),
                            whole_text(run.simulation.info().people), counted(recorder.births, "birth", "births"),
                            counted(died, "death", "deaths"))) +
           figure("People alive", "by role", plot.svg("People alive") + legend(layers)) +
           (rows.empty() ? "" : table({"Cause of death", "role", "deaths", "the first"}, rows));
}

std::string change_section(const Evidence& run) {
    const Series& change = run.recorder.change;
    if (change.empty()) {
        return run.summary.person_seconds() > 0
                   ? note("There is no second day to compare. Run for longer, as with --for 7d.")
                   : "";
    }
    std::string charts;
    for (std::size_t which = 0; which < 2; ++which) {
        const Points points = scaled(change.points(which), 100);
        // Each bar is placed at the day on which its 24 hours begin.
        const auto day_of = [](const Series::Point& point) { return std::floor(point.from / day) * day; };
        const double width = change.width();
        Plot plot(2, 180, time_axis(day_of(points.front()) - (width / 2), day_of(points.back()) + (width / 2), 2, day),
                  value_axis(0, std::max(highest(scaled(change.points(0), 100)), 5.0), "%"));
        double sum = 0;
        double seconds = 0;
        for (const Series::Point& point : points) {
            plot.box(day_of(point) - (0.4 * width), day_of(point) + (0.4 * width), 0, point.value, colour_at(which),
                     fmt::format("From {}: {:.1f}%", moment_text(point.from), point.value));
            sum += point.value * (point.to - point.from);
            seconds += point.to - point.from;
        }
        const char* title = which == 0 ? "Each person" : "The crowd";
        charts += figure(title, fmt::format("{} on average", percent_text(sum / seconds / 100)), plot.svg(title));
    }
    return note("Each moment is compared with the same time a day before. On the left is the share of people who are "
                "doing something else; near 0, they run like clockwork. On the right is the share who would have to "
                "change activity for the head counts to match; near 0, every day looks alike.") +
           figures(2, charts);
}

} // namespace populace::tools::report
