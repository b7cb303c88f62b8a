// SVG charts for the report.
#pragma once

#include "report/markup.hpp"
#include "report/series.hpp"

namespace populace::tools::report {

struct Axis {
    double low = 0;
    double high = 1;
    std::vector<std::pair<double, std::string>> ticks{};
};

/// Rounds up to 1, 2 or 5 times a power of ten.
double round_step(double least);
/// Returns an axis whose round ticks enclose both values, and are at least 1 apart.
Axis value_axis(double low, double high, std::string_view unit = {});
/// Returns an axis from midnight to midnight.
Axis clock_axis(int hours_apart = 6);
/// Returns an axis of game time, with as many ticks as fit when `columns` charts share the page's width.
Axis time_axis(double from, double to, int columns, double least_step = 0);

using Points = std::vector<Series::Point>;

/// A chart in SVG. Colours are those of `markup.hpp`, and titles show as tooltips.
class Plot {
public:
    /// `columns` is how many such charts share the page's width.
    Plot(int columns, double height, Axis x, Axis y);

    void line(const Points& points, std::string_view colour, std::string_view title = {});
    void band(const Points& low, const Points& high, std::string_view colour);
    /// Fills from the bottom up to each value. For a stacked chart, draw the running totals, largest first.
    void steps(const Points& points, std::string_view colour, std::string_view title);
    void box(double from, double to, double low, double high, std::string_view colour, std::string_view title = {});
    /// Darkens the chart's full height by each point's value, from 0 to 1.
    void shade(const Points& points);
    /// Draws text between two values of x, cut to fit. `style` is "on" for text over a colour, or "name".
    void label(double from, double to, double y, std::string_view text, std::string_view style);
    std::string svg(std::string_view description) const;

private:
    double across(double x) const;
    double up(double y) const;
    std::string path_through(const Points& points) const;

    double width_;
    double height_;
    Axis x_;
    Axis y_;
    std::string marks_;
};

struct Layer {
    Key key;
    Points points; ///< Every layer has points for the same times.
};

/// Draws a stacked area chart, with the first layer at the bottom.
void stack(Plot& plot, std::vector<Layer> layers);
std::string legend(const std::vector<Layer>& layers);
double highest(const Points& points);

} // namespace populace::tools::report
