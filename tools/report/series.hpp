#pragma once

#include <vector>

namespace populace::tools::report {

/// Means of some figures through a run, in bins that widen so that there are never more than `most`.
class Series {
public:
    /// `width` is five minutes or a day, and bins begin at `origin`.
    Series(double origin, double width, std::size_t most) : origin_(origin), width_(width), most_(most) {}

    /// For the stretch that ends at `time`. There are as many values each time.
    void add(double time, const std::vector<double>& values);

    struct Point {
        double from;
        double to;
        double value;
    };
    /// Without the bins that have nothing.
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
