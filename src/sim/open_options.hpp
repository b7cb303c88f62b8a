#pragma once

#include "model/content.hpp"

namespace populace::inline sim {

struct Outlook;

/// The options (an archetype's activities) that may be chosen at present, packed so that the `voters` chooser can put
/// an upper bound on all their scores quickly. The availability cache keeps one of these for each archetype.
struct OpenOptions {
    /// The values of `Row::goal`, which say where an option leads as far as is known without a search. `nearest + i`
    /// means the nearest place of `kinds[i]`.
    static constexpr std::uint8_t nowhere = 0;
    static constexpr std::uint8_t home = 1;
    static constexpr std::uint8_t anywhere = 2;
    static constexpr std::uint8_t nearest = 3;
    /// Gains are stored in groups of this many rows, so that the compiler can vectorise loops over them.
    static constexpr std::size_t simd_width = 8;
    using Block = std::array<float, simd_width>;

    struct Row {
        std::uint8_t option = 0;   ///< A position in `Archetype::options`.
        std::uint8_t counter = 0;  ///< The option's column among the daily counts, or 0 if it has none.
        std::uint16_t at_most = 0; ///< The daily maximum. Higher than any count if the option has no counter.
        std::uint8_t goal = nowhere;
        std::uint8_t crowds = 0; ///< 1 if it goes to a kind of place, 2 if it goes there for company, else 0.
        ActivityId base;
        float vote = 0; ///< The activity's `vote` if that is the same for the whole archetype, else 0.
    };

    std::vector<Row> rows;
    std::vector<KindId> kinds;
    std::vector<std::uint8_t> particular; ///< Rows, not `unsteady`, with a minimum, `best` or `follows`.
    std::vector<std::uint8_t> unsteady;   ///< The rows whose vote or effects differ by person or place.
    std::vector<std::uint8_t> needs;      ///< The needs that some row raises.
    std::vector<Block> gains; ///< What each row adds to each of `needs`, by need and then row. 0 for a loss.
    std::size_t groups = 0;   ///< How many entries of `gains` each need has.
    bool goes_home = false;   ///< Whether any row's goal is `home`.

    /// Sets memory aside, so that `list` does not allocate.
    void reserve(const Content& content, const Archetype& archetype);
    /// Refills the arrays with the options that the outlook allows, except those that start only as interrupts.
    void list(const Content& content, const Map& map, const Archetype& archetype, const Outlook& outlook);
};

} // namespace populace::inline sim
