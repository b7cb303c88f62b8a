// A time series of bounded size.
#pragma once

#include <vector>

namespace populace::tools::report {

/// The means of several figures through a run. The bins widen as the run goes on, so there are never more than `most`.
class Series {
public:
    /// `width` is five minutes or a day, and bins begin at `origin`.
    Series(double origin, double width, std::size_t most) : origin_(origin), width_(width), most_(most) {}

    /// Adds the figures for the interval that ends at `time`. Each call must give the same number of values.
    void add(double time, const std::vector<double>& values);

    struct Point {
        double from;
        double to;
        double value;
    };
    /// Returns one figure's mean in each bin, skipping empty bins.
    std::vector<Point> points(std::size_t figure) const;
    double width() const { return width_; }
    bool empty() const { return bins_.empty(); }

private:
    struct Bin {
        double count = 0;
        std::vector<double> sums;

        void add(const std::vector<double>& values, double times);
    };

    void widen();

    double origin_;
    double width_;
    std::size_t most_;
    double last_ = 0;
    std::vector<Bin> bins_;
};

} // namespace populace::tools::report
