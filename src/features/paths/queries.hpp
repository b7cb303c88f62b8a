// Read-only questions about worn paths.
#pragma once

#include "model/state.hpp"

namespace populace::paths {

/// Where the wear at a point is kept.
struct Spot {
    std::pair<std::int32_t, std::int32_t> sheet; ///< As `Sheet::order`.
    std::size_t cell = 0;
    bool operator==(const Spot&) const = default;
};

inline Spot spot_of(Point point) {
    const auto x = static_cast<std::int32_t>(std::floor(point.x / Sheet::cell));
    const auto y = static_cast<std::int32_t>(std::floor(point.y / Sheet::cell));
    const auto sheet_of = [](std::int32_t cells) { return (cells - (cells < 0 ? Sheet::side - 1 : 0)) / Sheet::side; };
    return {
        {sheet_of(y), sheet_of(x)},
        static_cast<std::size_t>(((y - (sheet_of(y) * Sheet::side)) * Sheet::side) + x - (sheet_of(x) * Sheet::side))};
}

/// Returns a cell's wear from 0, for none, to 1, for a finished path.
inline float share_worn(std::uint8_t wear) { return static_cast<float>(std::min(wear, Sheet::worn)) / Sheet::worn; }

inline std::uint8_t wear_at(const State& state, const Spot& spot) {
    const auto sheet = std::ranges::lower_bound(state.paths.sheets, spot.sheet, {}, &Sheet::order);
    return sheet != state.paths.sheets.end() && sheet->order() == spot.sheet ? sheet->wear.at(spot.cell)
                                                                             : std::uint8_t{0};
}

/// Returns the greatest wear, from 0 to 1, of the cell at the point and the eight round it.
inline double wear_near(const State& state, Point point) {
    std::uint8_t most = 0;
    for (const float y : {-Sheet::cell, 0.0F, Sheet::cell}) {
        for (const float x : {-Sheet::cell, 0.0F, Sheet::cell}) {
            most = std::max(most, wear_at(state, spot_of(point + Vector{x, y})));
        }
    }
    return share_worn(most);
}

} // namespace populace::paths
