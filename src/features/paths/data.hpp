// The data of paths, which wear into the ground where people walk. The wear is kept in square sheets of cells, and only
// where there is any.
#pragma once

#include "core/ids.hpp"
#include "core/tables.hpp"
#include "core/time.hpp"

#include <array>

namespace populace::paths {

/// `[paths]`.
struct Settings {
    bool used = false;
    std::optional<std::vector<ArchetypeId>> by; ///< Whose feet count, sorted. Without a value, everyone's.
    int step = 0;                               ///< What one walk adds to a cell.
    double fades = 0.1;                         ///< The share of the wear that grows over in a day.
    double pace = 1.2;                          ///< The factor on the speed of a walk that is on paths all the way.
};

struct Sheet {
    static constexpr std::int32_t side = 16;
    static constexpr float cell = 2;          ///< In metres.
    static constexpr std::uint8_t worn = 160; ///< The wear of a finished path.

    std::int32_t x = 0; ///< Its position among the sheets, from the origin.
    std::int32_t y = 0;
    std::array<std::uint8_t, std::size_t{side} * side> wear{}; ///< Row by row.

    std::pair<std::int32_t, std::int32_t> order() const { return {y, x}; }
    void fields(auto& visit) {
        visit("x", x);
        visit("y", y);
        visit("wear", wear);
    }
};

struct Paths {
    Array<Sheet> sheets;          ///< Sorted by `Sheet::order`.
    Table<PersonId, float> paces; ///< The factor on each person's speed in their present or last walk.
    GameTime next_fading;
    void fields(auto& visit) {
        visit("sheets", visit.growing(sheets));
        visit("paces", paces);
        visit("next_fading", next_fading);
    }
};

} // namespace populace::paths
