#pragma once

#include "core/time.hpp"

#include <optional>
#include <vector>

namespace populace {

/// A set of moments that repeats each week.
class Schedule {
public:
    /// Seconds since the week began; `end` is not included.
    struct Range {
        Seconds begin;
        Seconds end;
        auto operator<=>(const Range&) const = default;
    };
    struct Status {
        bool open = true;
        GameTime until = GameTime::never(); ///< When `open` next changes.
    };

    /// Ranges may overlap, come in any order and run past either end of the week.
    Schedule(Seconds week, const std::vector<Range>& ranges);
    static Schedule always(Seconds week) { return {week, {{0, week}}}; }

    Schedule either(const Schedule& other) const;
    Schedule both(const Schedule& other) const;
    Schedule opposite() const;
    Schedule later_by(Seconds shift) const;

    bool never_open() const { return ranges_.empty(); }
    Status at(GameTime time) const;
    /// The end of the last open stretch within [from, to).
    std::optional<GameTime> last_closing(GameTime from, GameTime to) const;

    bool operator<(const Schedule& other) const { return ranges_ < other.ranges_; }

private:
    Seconds week_;
    std::vector<Range> ranges_; ///< Sorted, apart from each other and within the week.
};

} // namespace populace
