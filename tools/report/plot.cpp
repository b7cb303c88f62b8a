// Chooses axis ticks, and writes a chart's marks as SVG.
#include "report/plot.hpp"

#include "common/wording.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/core.h>

namespace populace::tools::report {
namespace {

// These sizes are in pixels, at the page's full width.
constexpr double page_width = 1080;
constexpr double column_gap = 24;
constexpr double left_margin = 48;
constexpr double right_margin = 20;
constexpr double top_margin = 8;
constexpr double bottom_margin = 22;

std::string title_tag(std::string_view title) {
    return title.empty() ? "" : fmt::format("<title>{}</title>", escaped(title));
}

std::string tick_text(double value) {
    for (const auto& [size, suffix] : {std::pair{1e9, "G"}, {1e6, "M"}, {1e3, "k"}}) {
        if (std::abs(value) >= size) {
            return fmt::format("{:g}{}", value / size, suffix);
        }
    }
    return whole_text(value);
}

} // namespace

double round_step(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    constexpr std::array factors{1.0, 2.0, 5.0, 10.0};
    return power * *std::ranges::lower_bound(factors, least / power * 0.999);
}

Axis value_axis(double low, double high, std::string_view unit) {
    const double step = round_step(std::max((high - low) / 5, 1.0));
    const auto first = std::llround(std::floor(low / step));
    const auto last = std::max(std::llround(std::ceil((high / step) - 1e-6)), first + 1);
    Axis axis{static_cast<double>(first) * step, static_cast<double>(last) * step};
    for (auto i = first; i <= last; ++i) {
        const double value = static_cast<double>(i) * step;
        axis.ticks.emplace_back(value, tick_text(value) + std::string(unit));
    }
    return axis;
}

Axis clock_axis(int hours_apart) {
    Axis axis{0, day};
    for (int hours = 0; hours <= 24; hours += hours_apart) {
        axis.ticks.emplace_back(hours * hour, fmt::format("{:02}:00", hours));
    }
    return axis;
}

Axis time_axis(double from, double to, int columns, double least_step) {
    constexpr std::array steps{60.0, 300.0, 900.0, 1800.0, hour, 2 * hour, 3 * hour, 6 * hour, 12 * hour, day};
    const double least = std::max((to - from) * columns / 15, least_step);
    const double step = least > day ? day * round_step(least / day) : *std::ranges::lower_bound(steps, least);
    // Days are numbered from 1, so a round day such as day 10 begins one day before a multiple of the step.
    const double offset = step > day ? day : 0;
    Axis axis{from, to};
    for (auto i = std::llround(std::ceil((from + offset) / step)); (static_cast<double>(i) * step) - offset <= to;
         ++i) {
        const double time = (static_cast<double>(i) * step) - offset;
        axis.ticks.emplace_back(time, std::fmod(time, day) == 0 ? fmt::format("day {:.0f}", (time / day) + 1)
                                                                : clock_text(time));
    }
    return axis;
}

Plot::Plot(int columns, double height, Axis x, Axis y)
    : width_(((page_width + column_gap) / columns) - column_gap), height_(height), x_(std::move(x)), y_(std::move(y)) {}

double Plot::across(double x) const {
    return std::lerp(left_margin, width_ - right_margin, std::clamp((x - x_.low) / (x_.high - x_.low), 0.0, 1.0));
}

double Plot::up(double y) const {
    const double bottom = height_ - (x_.ticks.empty() ? 0 : bottom_margin);
    const double top = y_.ticks.empty() ? 0 : top_margin;
    return std::lerp(bottom, top, std::clamp((y - y_.low) / (y_.high - y_.low), 0.0, 1.0));
}

std::string Plot::path_through(const Points& points) const {
    std::string path;
    for (const Series::Point& point : points) {
        path += fmt::format(" {:.1f},{:.1f}", across((point.from + point.to) / 2), up(point.value));
    }
    // A single point is doubled, so that it shows as a dot.
    return points.size() == 1 ? path + path : path;
}

void Plot::line(const Points& points, std::string_view colour, std::string_view title) {
    marks_ += fmt::format(R"(<polyline class="{}" points="{}">{}</polyline>)", colour, path_through(points),
                          title_tag(title));
}

void Plot::band(const Points& low, const Points& high, std::string_view colour) {
    marks_ += fmt::format(R"(<polygon class="{} faint" points="{}{}"/>)", colour, path_through(low),
                          path_through({high.rbegin(), high.rend()}));
}

void Plot::steps(const Points& points, std::string_view colour, std::string_view title) {
    std::string path;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Series::Point& point = points[i];
        const bool begins = i == 0 || points[i - 1].to != point.from;
        const bool ends = i + 1 == points.size() || points[i + 1].from != point.to;
        path += begins ? fmt::format("M{:.1f} {:.1f}", across(point.from), up(y_.low)) : "";
        path += begins || point.value != points[i - 1].value ? fmt::format("V{:.1f}", up(point.value)) : "";
        path += ends || point.value != points[i + 1].value ? fmt::format("H{:.1f}", across(point.to)) : "";
        path += ends ? fmt::format("V{:.1f}Z", up(y_.low)) : "";
    }
    marks_ += fmt::format(R"(<path class="{}" d="{}">{}</path>)", colour, path, title_tag(title));
}

void Plot::box(double from, double to, double low, double high, std::string_view colour, std::string_view title) {
    marks_ += fmt::format(R"(<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}">{}</rect>)", colour,
                          across(from), up(high), across(to) - across(from), up(low) - up(high), title_tag(title));
}

void Plot::shade(const Points& points) {
    const auto tenths = [&points](std::size_t i) { return std::lround(points[i].value * 10); };
    for (std::size_t first = 0, next = 1; first < points.size(); ++next) {
        if (next == points.size() || tenths(next) != tenths(first)) {
            if (const double from = across(points[first].from); tenths(first) > 0) {
                marks_ += fmt::format(
                    R"(<rect class="night" opacity="{:.1f}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)",
                    points[first].value, from, up(y_.high), across(points[next - 1].to) - from,
                    up(y_.low) - up(y_.high));
            }
            first = next;
        }
    }
}

void Plot::label(double from, double to, double y, std::string_view text, std::string_view style) {
    if (const double room = (across(to) - across(from) - 6) / 6.4;
        room >= 5 || room >= static_cast<double>(characters_in(text))) {
        marks_ += fmt::format(R"(<text class="{}" x="{:.1f}" y="{:.1f}">{}</text>)", style, across(from) + 4, up(y) + 4,
                              escaped(shortened(text, static_cast<std::size_t>(room))));
    }
}

std::string Plot::svg(std::string_view description) const {
    std::string rules;
    std::string labels;
    for (const auto& [value, text] : y_.ticks) {
        rules += fmt::format("M{:.0f} {:.1f}H{:.0f}", left_margin, up(value), width_ - right_margin);
        labels += fmt::format(R"(<text class="y" x="{:.0f}" y="{:.1f}">{}</text>)", left_margin - 6, up(value) + 4,
                              escaped(text));
    }
    for (const auto& [value, text] : x_.ticks) {
        rules += fmt::format("M{:.1f} {:.1f}V{:.1f}", across(value), up(y_.high), up(y_.low) + 4);
        labels += fmt::format(R"(<text class="x" x="{:.1f}" y="{:.0f}">{}</text>)", across(value), height_ - 5,
                              escaped(text));
    }
    return fmt::format(
        R"(<svg viewBox="0 0 {:.0f} {:.0f}" role="img" aria-label="{}"><path class="rule" d="{}"/>{}{}</svg>)", width_,
        height_, escaped(description), rules, marks_, labels);
}

void stack(Plot& plot, std::vector<Layer> layers) {
    for (std::size_t i = 1; i < layers.size(); ++i) {
        for (std::size_t at = 0; at < layers[i].points.size(); ++at) {
            layers[i].points[at].value += layers[i - 1].points[at].value;
        }
    }
    std::ranges::reverse(layers);
    for (const auto& layer : layers) {
        plot.steps(layer.points, layer.key.colour, layer.key.name);
    }
}

std::string legend(const std::vector<Layer>& layers) {
    std::vector<Key> keys;
    std::ranges::transform(layers, std::back_inserter(keys), &Layer::key);
    return legend(keys);
}

double highest(const Points& points) {
    return points.empty() ? 0 : std::ranges::max(points, {}, &Series::Point::value).value;
}

} // namespace populace::tools::report
