// Points, lines and outlines in metres, and an index that finds what is near.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

namespace populace::tools::osm {

/// Also serves as a vector. Lengths and angles are as seen from above.
struct Point {
    double x = 0; ///< Metres east of the origin.
    double y = 0; ///< Metres north of the origin.
    double z = 0;

    bool operator==(const Point&) const = default;
};

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
inline double dot(Point a, Point b) { return (a.x * b.x) + (a.y * b.y); }
/// Positive if `b` points to the left of `a`.
inline double cross(Point a, Point b) { return (a.x * b.y) - (a.y * b.x); }
inline double norm(Point a) { return std::sqrt(dot(a, a)); }
inline Point unit(Point a) { return norm(a) > 1e-9 ? Point{a.x, a.y} * (1 / norm(a)) : Point{}; }
inline Point left_of(Point a) { return {-a.y, a.x}; }

struct Segment {
    Point from;
    Point to;

    double length() const { return norm(to - from); }
    Point direction() const { return unit(to - from); }
    Point at(double share) const { return from + ((to - from) * share); }
    double share_nearest(Point point) const {
        return std::clamp(dot(point - from, to - from) / std::max(dot(to - from, to - from), 1e-18), 0.0, 1.0);
    }
    Point nearest(Point point) const { return at(share_nearest(point)); }
    double distance(Point point) const { return norm(nearest(point) - point); }
    /// Returns the share of this segment at which it crosses or touches the other.
    std::optional<double> meets(const Segment& other) const;
    /// Returns whether the two run the same way or opposite ways, to within about 35 degrees.
    bool runs_along(Point way) const { return std::abs(dot(direction(), way)) > 0.82; }
};

using Line = std::vector<Point>;
/// A closed outline. Its first point is not repeated.
using Ring = std::vector<Point>;
/// The ground within some rings. Outer rings run anticlockwise, and holes clockwise.
using Region = std::vector<Ring>;

struct Box {
    Point low{1e300, 1e300};
    Point high{-1e300, -1e300};

    static Box of(const Line& points);
    static Box round(Point point, double reach) { return of({point}).grown(reach); }
    void add(Point point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    Box grown(double metres) const { return {low - Point{metres, metres}, high + Point{metres, metres}}; }
    bool holds(Point at) const { return at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y; }
    Ring corners() const { return {low, {high.x, low.y}, high, {low.x, high.y}}; }
};

std::vector<Segment> segments_of(const Line& line);
std::vector<Segment> sides_of(const Ring& ring);
double length_of(const Line& line);
/// Square metres; negative for a ring that runs clockwise.
double area_of(const Ring& ring);
bool holds(const Ring& ring, Point point);
bool holds(const Region& region, Point point);

/// A point of a line, with the line's direction there.
struct Station {
    Point point;
    Point direction;
    double along = 0;        ///< Metres from the start.
    std::size_t segment = 0; ///< The index of the point at which its segment starts.
};

Station station_at(const Line& line, double along);
/// Returns the line's points, and as many more as keep them at most `step` metres apart.
Line densified(const Line& line, double step);
/// Drops the points that lie within `tolerance` of the line through the rest, counting height.
Line simplified(const Line& line, double tolerance);

/// Returns the value that `share` of the others lie below, or `otherwise` if there are none.
double quantile_of(std::vector<double> values, double share, double otherwise);

/// Finds the rows of segments and boxes by position. A search may return some that are a little further off.
class Index {
public:
    explicit Index(double cell = 16) : cell_(cell) {}

    void add(const Box& box, std::size_t row);
    void add(const Segment& segment, std::size_t row, double width = 0);
    /// Returns the rows in order.
    std::vector<std::size_t> within(const Box& box) const;
    std::vector<std::size_t> along(const Segment& segment, double width = 0) const;

private:
    void each_cell(const Box& box, const auto& visit) const;
    void each_cell(const Segment& segment, double width, const auto& visit) const;
    std::vector<std::size_t> gather(const auto&... shape) const;

    double cell_;
    std::unordered_map<std::uint64_t, std::vector<std::size_t>> cells_;
};

/// Disjoint sets of the numbers from 0.
class Groups {
public:
    std::size_t root(std::size_t member) {
        while (parents_.size() <= member) {
            parents_.push_back(parents_.size());
        }
        while (parents_[member] != member) {
            member = parents_[member] = parents_[parents_[member]];
        }
        return member;
    }
    void join(std::size_t a, std::size_t b) {
        const std::size_t top = root(b);
        const std::size_t other = root(a);
        parents_[other] = top;
    }

private:
    std::vector<std::size_t> parents_;
};

} // namespace populace::tools::osm
