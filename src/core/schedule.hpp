// Repeating sets of times, such as a place's opening hours or the hours in which an activity may start. The loader
// builds and combines them, and the simulation asks whether one is open and when that next changes.

#pragma once

#include "core/ids.hpp"
#include "core/time.hpp"

#include <optional>

namespace populace::inline core {

/// A set of moments that repeats with a period. The period is a week or, for hours that follow the sun, the time until
/// weeks and years next line up. Hours on a given date have a period that outlasts the world.
class Schedule {
public:
    /// A stretch of time, in game seconds since the period began. `end` is not included.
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

    /// Returns the union of two schedules. The longer period must be a multiple of the shorter, or outlast the world.
    Schedule either(const Schedule& other) const;
    /// Returns the intersection of two schedules, with the same condition on their periods as `either`.
    Schedule both(const Schedule& other) const;
    /// Returns the schedule that is open just when this one is closed.
    Schedule opposite() const;
    Schedule later_by(Seconds shift) const;
    /// Returns a copy in which each range begins earlier by `before` and ends later by `after`.
    Schedule widened(Seconds before, Seconds after) const;

    bool never_open() const { return ranges_.empty(); }
    Seconds period() const { return period_; }
    /// Returns the share of all time for which it is open, from 0 to 1.
    double share() const;
    /// Returns the number of ranges in one period.
    std::size_t size() const { return ranges_.size(); }
    Status at(GameTime time) const;
    /// Returns the open stretch that holds `time`, or else the next one, in game seconds since day 1. Its `end` is
    /// `GameTime::never()` if the schedule never closes. Returns nothing if the schedule never opens.
    std::optional<Range> stretch_from(Seconds time) const;
    /// Returns when the last open stretch within [from, to) ends, which is `to` if the schedule is still open then.
    /// Returns nothing if it is closed throughout.
    std::optional<GameTime> last_closing(GameTime from, GameTime to) const;

    bool operator<(const Schedule& other) const {
        return period_ != other.period_ ? period_ < other.period_ : ranges_ < other.ranges_;
    }

private:
    Seconds period_;
    std::vector<Range> ranges_; ///< Sorted, apart from each other and within the period.
};

/// The id of the schedule that is always open, which is the first in every world's table of schedules.
constexpr ScheduleId any_time{0};

} // namespace populace::inline core
