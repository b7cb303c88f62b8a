// Adds samples to a series, and merges its bins when there are too many.
#include "report/series.hpp"

#include "common/simulation.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace populace::tools::report {

void Series::Bin::add(const std::vector<double>& values, double times) {
    count += times;
    sums.resize(std::max(sums.size(), values.size()));
    for (std::size_t i = 0; i < values.size(); ++i) {
        sums[i] += values[i];
    }
}

void Series::add(double time, const std::vector<double>& values) {
    // Allow a minute's slack, since a frame may end a little after the interval that it stands for.
    const auto index = [&] { return static_cast<std::size_t>(std::max(time - origin_ - 60, 0.0) / width_); };
    while (index() >= most_) {
        widen();
    }
    bins_.resize(std::max(bins_.size(), index() + 1));
    bins_[index()].add(values, 1);
    last_ = time;
}

void Series::widen() {
    // A bin must divide a day or be whole days. Otherwise the daily cycle would alias into a slower, false one.
    constexpr std::array widths{600.0, 1800.0, hour, 2 * hour, 4 * hour, day};
    const double wider = width_ >= day ? 2 * width_ : *std::ranges::upper_bound(widths, width_);
    const auto factor = static_cast<std::size_t>(std::lround(wider / width_));
    std::vector<Bin> joined((bins_.size() + factor - 1) / factor);
    for (std::size_t i = 0; i < bins_.size(); ++i) {
        joined[i / factor].add(bins_[i].sums, bins_[i].count);
    }
    bins_ = std::move(joined);
    width_ = wider;
}

std::vector<Series::Point> Series::points(std::size_t figure) const {
    std::vector<Point> all;
    for (std::size_t i = 0; i < bins_.size(); ++i) {
        if (const double from = origin_ + (static_cast<double>(i) * width_); bins_[i].count > 0) {
            all.push_back({from, std::min(from + width_, last_), bins_[i].sums[figure] / bins_[i].count});
        }
    }
    return all;
}

} // namespace populace::tools::report
