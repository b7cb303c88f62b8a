// Builds the hilly town out of boxes and quads, with z up, and writes it with y up.
#include "levels.hpp"

#include <fmt/core.h>

namespace populace::workloads {
namespace {

using tools::level::Vec;

constexpr double plot = 20;
constexpr double storey = 2.8;

class Mason {
public:
    explicit Mason(bool named) : named_(named) {}

    void begin(const std::string& name, Vec origin) {
        text += named_ ? fmt::format("g {}\n", name) : "";
        origin_ = origin;
    }
    /// The corners run anticlockwise as seen from the front.
    void face(std::initializer_list<Vec> corners) {
        std::string indexes;
        for (auto corner = corners.begin(); corner != corners.end(); ++corner) {
            const Vec point = origin_ + *corner;
            text += fmt::format("v {:.3f} {:.3f} {:.3f}\n", point.x, point.z, -point.y);
            indexes += fmt::format(" {}", corner - corners.end());
        }
        text += "f" + indexes + "\n";
    }
    void box(Vec a, Vec b) {
        face({{a.x, a.y, b.z}, {b.x, a.y, b.z}, b, {a.x, b.y, b.z}});
        face({a, {a.x, b.y, a.z}, {b.x, b.y, a.z}, {b.x, a.y, a.z}});
        face({a, {b.x, a.y, a.z}, {b.x, a.y, b.z}, {a.x, a.y, b.z}});
        face({{a.x, b.y, a.z}, {a.x, b.y, b.z}, b, {b.x, b.y, a.z}});
        face({a, {a.x, a.y, b.z}, {a.x, b.y, b.z}, {a.x, b.y, a.z}});
        face({{b.x, a.y, a.z}, {b.x, b.y, a.z}, b, {b.x, a.y, b.z}});
    }

    std::string text;

private:
    bool named_;
    Vec origin_;
};

double hills_at(double x, double y) { return (4 * std::sin(x / 30)) + (3 * std::cos(y / 25)); }

/// Returns the middle of the nearest plot. The river runs along y = 0, with two rows on each side.
Vec plot_at(double x, double y) {
    const double column = (std::floor(x / plot) + 0.5) * plot;
    const double row = std::copysign(std::abs(y) < 28 ? 18 : 38, y);
    return {column, row, hills_at(column, row)};
}

/// The ground is level round each house.
double height_at(double x, double y) {
    const Vec middle = plot_at(x, y);
    const double wild = std::clamp((std::max(std::abs(x - middle.x), std::abs(y - middle.y)) - 6) / 4, 0.0, 1.0);
    return std::lerp(middle.z, hills_at(x, y), wild) - (std::abs(y) < 3 ? 4 : 0);
}

void add_house(Mason& mason, const std::string& name, Vec middle) {
    constexpr double eaves = 2 * storey;
    mason.begin(name + "_walls", middle);
    mason.box({-4.5, -4, -0.5}, {4.5, 4, 0.1});
    mason.box({-4.5, -4, 0}, {-2.5, -3.8, eaves});
    mason.box({-2.5, -4, 2.2}, {-1.5, -3.8, eaves});
    mason.box({-1.5, -4, 0}, {4.5, -3.8, eaves});
    mason.box({-4.5, 3.8, 0}, {4.5, 4, eaves});
    mason.box({-4.5, -4, 0}, {-4.3, 4, eaves});
    mason.box({4.3, -4, 0}, {4.5, 4, eaves});
    mason.box({1, -3.8, 0}, {1.1, 0.5, storey});
    // The stairs rise along the back wall to a landing.
    for (int step = 0; step < 14; ++step) {
        mason.box({-2.4 + (0.3 * step), 2.6, 0}, {-2.1 + (0.3 * step), 3.8, 0.3 + (0.2 * step)});
    }
    mason.box({-4.3, -3.8, storey - 0.1}, {4.3, 2.6, storey + 0.1});
    mason.box({1.8, 2.6, storey - 0.1}, {4.3, 3.8, storey + 0.1});
    mason.box({-4.3, 2.5, storey}, {1.8, 2.6, storey + 1.1});
    mason.face({{-5, -4.5, eaves}, {5, -4.5, eaves}, {5, 0, eaves + 3}, {-5, 0, eaves + 3}});
    mason.face({{-5, 0, eaves + 3}, {5, 0, eaves + 3}, {5, 4.5, eaves}, {-5, 4.5, eaves}});
    mason.begin(name + "_table", middle);
    mason.box({2.2, -2.6, 0.75}, {3.4, -1, 0.85});
    mason.box({-4.3, -2, 0}, {-3.7, 0, 2});
    mason.begin(name + "_door", middle);
    mason.face({{-2.5, -3.95, 0.1}, {-1.5, -3.95, 0.1}, {-1.5, -3.85, 0.1}, {-2.5, -3.85, 0.1}});
    for (int bed = 0; bed < 4; ++bed) {
        mason.begin(fmt::format("{}_bed_{}", name, bed), middle);
        mason.box({-4 + (2.2 * bed), -3.8, storey}, {-3.1 + (2.2 * bed), -1.8, storey + 0.6});
    }
}

void add_bridge(Mason& mason, double x) {
    const auto deck = [x](double side, int y) {
        return Vec{x + side, static_cast<double>(y),
                   std::lerp(height_at(x, -6), height_at(x, 6), (y + 6) / 12.0) + (1.2 * (1 - (y * y / 36.0)))};
    };
    const Vec rail{0, 0, 1.1};
    mason.begin("bridge", {});
    for (int y = -6; y < 6; ++y) {
        mason.face({deck(-1.5, y), deck(1.5, y), deck(1.5, y + 1), deck(-1.5, y + 1)});
        for (const double side : {-1.5, 1.5}) {
            mason.face({deck(side, y), deck(side, y + 1), deck(side, y + 1) + rail, deck(side, y) + rail});
        }
    }
}

} // namespace

std::string hilly_town(int columns, bool named) {
    Mason mason(named);
    mason.begin("hills", {});
    const auto ground = [](int x, int y) { return Vec{2.0 * x, 2.0 * y, height_at(2.0 * x, 2.0 * y)}; };
    for (int x = 0; x < 10 * columns; ++x) {
        for (int y = -24; y < 24; ++y) {
            mason.face({ground(x, y), ground(x + 1, y), ground(x + 1, y + 1)});
            mason.face({ground(x, y), ground(x + 1, y + 1), ground(x, y + 1)});
        }
    }
    add_bridge(mason, plot * std::floor(columns / 2.0));
    constexpr std::array kinds{"house",    "workshop", "house", "house", "house", "inn",  "house",
                               "workshop", "house",    "shop",  "house", "house", "house"};
    for (int house = 0; house < 4 * columns; ++house) {
        const Vec middle = plot_at(plot * std::floor(house / 4.0), -38 + (25 * (house % 4)));
        add_house(mason, fmt::format("{}_{}", kinds.at(static_cast<std::size_t>(house) % kinds.size()), house), middle);
    }
    return mason.text;
}

} // namespace populace::workloads
