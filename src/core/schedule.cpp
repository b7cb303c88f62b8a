// Implements `Schedule`, a repeating set of open times such as a shop's hours. A schedule is a period and a sorted list
// of separate ranges within it. Every operation that makes a schedule builds a rough list of ranges and lets the
// constructor tidy it. An open stretch that crosses the end of the period is stored as two ranges, which the queries
// join up again.

#include "core/schedule.hpp"

namespace populace::inline core {

Schedule::Schedule(Seconds period, const std::vector<Range>& ranges) : period_(period) {
    // Move each range into the period, split any that runs past its end, and then merge those that touch.
    std::vector<Range> pieces;
    for (const Range& range : ranges) {
        const Seconds begin = wrap(range.begin, period);
        const Seconds end = begin + std::min(range.end - range.begin, period);
        if (end > begin) {
            pieces.push_back({begin, std::min(end, period)});
        }
        if (end > period) {
            pieces.push_back({0, end - period});
        }
    }
    std::sort(pieces.begin(), pieces.end());
    for (const Range& piece : pieces) {
        if (!ranges_.empty() && piece.begin <= ranges_.back().end) {
            ranges_.back().end = std::max(ranges_.back().end, piece.end);
        } else {
            ranges_.push_back(piece);
        }
    }
}

Schedule Schedule::either(const Schedule& other) const {
    const Seconds period = std::max(period_, other.period_);
    std::vector<Range> all;
    for (const Schedule* each : {this, &other}) {
        for (Seconds start = 0; start < period; start += each->period_) {
            for (const Range& range : each->ranges_) {
                all.push_back({start + range.begin, std::min(start + range.end, period)});
            }
        }
    }
    return {period, all};
}

Schedule Schedule::both(const Schedule& other) const { return opposite().either(other.opposite()).opposite(); }

Schedule Schedule::opposite() const {
    std::vector<Range> gaps;
    Seconds from = 0;
    for (const Range& range : ranges_) {
        gaps.push_back({from, range.begin});
        from = range.end;
    }
    gaps.push_back({from, period_});
    return {period_, gaps};
}

Schedule Schedule::later_by(Seconds shift) const { return widened(-shift, shift); }

Schedule Schedule::widened(Seconds before, Seconds after) const {
    std::vector<Range> moved = ranges_;
    for (Range& range : moved) {
        range = {range.begin - before, range.end + after};
    }
    return {period_, moved};
}

double Schedule::share() const {
    Seconds open = 0;
    for (const Range& range : ranges_) {
        open += range.end - range.begin;
    }
    return static_cast<double>(open) / static_cast<double>(period_);
}

Schedule::Status Schedule::at(GameTime time) const {
    if (ranges_.empty() || ranges_.front() == Range{0, period_}) {
        return {!ranges_.empty(), GameTime::never()};
    }
    const Seconds into = time.count % period_;
    const auto next =
        std::partition_point(ranges_.begin(), ranges_.end(), [into](const Range& range) { return range.end <= into; });
    if (next == ranges_.end()) {
        return {false, time + (period_ - into + ranges_.front().begin)};
    }
    if (next->begin > into) {
        return {false, time + (next->begin - into)};
    }
    // A range that reaches the end of the period carries on into one that starts the next period.
    const bool runs_on = next->end == period_ && ranges_.front().begin == 0;
    return {true, time + (next->end - into + (runs_on ? ranges_.front().end : 0))};
}

std::optional<Schedule::Range> Schedule::stretch_from(Seconds time) const {
    if (ranges_.empty() || ranges_.front() == Range{0, period_}) {
        return ranges_.empty() ? std::nullopt : std::optional(Range{0, GameTime::never().count});
    }
    const Seconds into = wrap(time, period_);
    const auto next =
        std::partition_point(ranges_.begin(), ranges_.end(), [into](const Range& range) { return range.end <= into; });
    const Range& own = next == ranges_.end() ? ranges_.front() : *next;
    const Seconds start = time - into + (next == ranges_.end() ? period_ : 0);
    // The last range and the first are one stretch if they meet where the period wraps.
    const bool joined = ranges_.front().begin == 0 && ranges_.back().end == period_;
    return Range{start + (joined && own.begin == 0 ? ranges_.back().begin - period_ : own.begin),
                 start + (joined && own.end == period_ ? period_ + ranges_.front().end : own.end)};
}

std::optional<GameTime> Schedule::last_closing(GameTime from, GameTime to) const {
    std::optional<GameTime> last;
    while (from < to) {
        const Status status = at(from);
        from = std::min(status.until, to);
        if (status.open) {
            last = from;
        }
    }
    return last;
}

} // namespace populace::inline core
