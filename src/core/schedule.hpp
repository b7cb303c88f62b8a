#pragma once

#include "core/ids.hpp"
#include "core/time.hpp"

#include <optional>

namespace populace::inline core {

/// A set of moments that repeats: each week or, if it follows the sun, when weeks and years next line up.
class Schedule {
public:
    /// Seconds since the period began; `end` is not included.
    struct Range {
        Seconds begin;
        Seconds end;
        auto operator<=>(const Range&) const = default;
    };
    struct Status {
        bool open = true;
        GameTime until = GameTime::never(); ///< When `open` next changes.
    };

    /// Ranges may overlap, come in any order and run past either end of the period.
    Schedule(Seconds period, const std::vector<Range>& ranges);
    static Schedule always(Seconds week) { return {week, {{0, week}}}; }

    /// Of two schedules that are combined, the longer period must be a multiple of the other or outlast the world.
    Schedule either(const Schedule& other) const;
    Schedule both(const Schedule& other) const;
    Schedule opposite() const;
    Schedule later_by(Seconds shift) const;
    /// Each range begins earlier by `before` and ends later by `after`.
    Schedule widened(Seconds before, Seconds after) const;

    bool never_open() const { return ranges_.empty(); }
    std::size_t size() const { return ranges_.size(); }
    Status at(GameTime time) const;
    /// The open stretch that holds the time, or else the next. Its `end` is past all time if it never closes.
    std::optional<Range> stretch_from(Seconds time) const;
    /// The end of the last open stretch within [from, to).
    std::optional<GameTime> last_closing(GameTime from, GameTime to) const;

    bool operator<(const Schedule& other) const {
        return period_ != other.period_ ? period_ < other.period_ : ranges_ < other.ranges_;
    }

private:
    Seconds period_;
    std::vector<Range> ranges_; ///< Sorted, apart from each other and within the period.
};

/// The schedule that is always open. Each world has it as its first.
constexpr ScheduleId any_time{0};

} // namespace populace::inline core
