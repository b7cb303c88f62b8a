#pragma once

#include "model/content.hpp"

namespace populace::inline sim {

struct Outlook;

/// The options that an archetype may choose at present, packed so that a chooser can pass over all of them quickly.
struct OpenOptions {
    /// What can be told of where one leads without a search. Past `nearest` come the positions in `kinds`.
    static constexpr std::uint8_t nowhere = 0;
    static constexpr std::uint8_t home = 1;
    static constexpr std::uint8_t anywhere = 2;
    static constexpr std::uint8_t nearest = 3;
    /// Gains come in groups of so many rows, which a compiler can work on at once.
    static constexpr std::size_t lanes = 8;
    using Lanes = std::array<float, lanes>;

    struct Row {
        std::uint8_t option = 0;
        std::uint8_t counter = 0;
        std::uint16_t at_most = 0; ///< More than any count, if it has no counter.
        std::uint8_t goal = nowhere;
        std::uint8_t crowds = 0; ///< 1 if it goes to a kind of place, and 2 if that is for company.
        ActivityId base;
        float vote = 0;
    };

    std::vector<Row> rows;
    std::vector<KindId> kinds;
    std::vector<std::uint8_t> particular; ///< The rows with a minimum, a best time or something to follow.
    std::vector<std::uint8_t> unsteady;   ///< The rows whose vote or effects differ by person or place.
    std::vector<std::uint8_t> needs;      ///< Those that some row raises.
    std::vector<Lanes> gains;             ///< For each of those, by row; 0 for a loss.
    std::size_t groups = 0;
    bool goes_home = false;

    /// So that `list` does not allocate.
    void reserve(const Content& content, const Archetype& archetype);
    void list(const Content& content, const Map& map, const Archetype& archetype, const Outlook& outlook);
};

} // namespace populace::inline sim
