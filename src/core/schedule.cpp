#include "core/schedule.hpp"

namespace populace {

Schedule::Schedule(Seconds week, const std::vector<Range>& ranges) : week_(week) {
    std::vector<Range> pieces;
    for (const Range& range : ranges) {
        const Seconds begin = wrap(range.begin, week);
        const Seconds end = begin + std::min(range.end - range.begin, week);
        if (end > begin) {
            pieces.push_back({begin, std::min(end, week)});
        }
        if (end > week) {
            pieces.push_back({0, end - week});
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
    std::vector<Range> all = ranges_;
    all.insert(all.end(), other.ranges_.begin(), other.ranges_.end());
    return {week_, all};
}

Schedule Schedule::both(const Schedule& other) const { return opposite().either(other.opposite()).opposite(); }

Schedule Schedule::opposite() const {
    std::vector<Range> gaps;
    Seconds from = 0;
    for (const Range& range : ranges_) {
        gaps.push_back({from, range.begin});
        from = range.end;
    }
    gaps.push_back({from, week_});
    return {week_, gaps};
}

Schedule Schedule::later_by(Seconds shift) const {
    std::vector<Range> moved = ranges_;
    for (Range& range : moved) {
        range = {range.begin + shift, range.end + shift};
    }
    return {week_, moved};
}

Schedule::Status Schedule::at(GameTime time) const {
    if (ranges_.empty() || ranges_.front() == Range{0, week_}) {
        return {!ranges_.empty(), GameTime::never()};
    }
    const Seconds into = time.count % week_;
    const auto next =
        std::partition_point(ranges_.begin(), ranges_.end(), [into](const Range& range) { return range.end <= into; });
    if (next == ranges_.end()) {
        return {false, time + (week_ - into + ranges_.front().begin)};
    }
    if (next->begin > into) {
        return {false, time + (next->begin - into)};
    }
    const bool runs_into_next_week = next->end == week_ && ranges_.front().begin == 0;
    return {true, time + (next->end - into + (runs_into_next_week ? ranges_.front().end : 0))};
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

} // namespace populace
