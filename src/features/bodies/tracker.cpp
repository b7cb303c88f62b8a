// The spatial index that finds the people near a point, for bodies, extras and stimuli. People without a body walk by
// timer, and their exact position costs a path search. So each walker is filed by the midpoint of their trip, in a
// hashed grid whose cells are wide enough to hold the whole trip; there is one such grid for each power of two. A query
// gathers the nearby cells, rules people out by distance alone, and only then finds routes, within a budget for each
// tick.

#include "features/bodies/tracker.hpp"

#include "core/timer_wheel.hpp"
#include "features/bodies/queries.hpp"

#include <bit>

namespace populace::bodies {
namespace {

/// A tick's budget is this many routes, or one in `share_of_waiting` of those that are waiting if that is more.
constexpr std::size_t routes_a_tick = 192;
constexpr std::size_t share_of_waiting = 4;

/// Returns the width of a cell in metres: 32 on levels 0 and 1, and doubling with each level after.
constexpr double cell_at(std::size_t level) { return static_cast<double>(bit(std::max<std::size_t>(level, 1) + 4)); }

std::int64_t cell_of(double metres, std::size_t level) {
    return static_cast<std::int64_t>(std::floor(metres / cell_at(level)));
}

} // namespace

Tracker::Tracker(const View& view, Sight& sight)
    : view_(view), sight_(sight), entries_(view.state.people.size()),
      buckets_(std::bit_ceil(std::max<std::size_t>(view.state.people.size() / 4, 1024))) {
    entries_.reserve(view.state.people.capacity());
    for (const PersonId id : view.state.people.ids()) {
        file(id);
    }
    sight_.routed.reserve(view.state.people.capacity());
    unrouted_.reserve(std::min(view.state.people.capacity(), 16 * routes_a_tick));
    // Refill the route cache. After a load, the first query would otherwise have to find all these routes at once.
    view.query.kept.reserve(view.state.people.size());
    for (const PersonId id : view.state.people.ids()) {
        if (is_unseen_walker(view.state.people[id]) && !waits_for_route(view.state, id)) {
            follow(id);
        }
    }
}

std::uint32_t Tracker::bucket_of(std::size_t level, std::int64_t x, std::int64_t y) const {
    const std::uint64_t mixed = (static_cast<std::uint64_t>(x) * 0x9E3779B97F4A7C15U) +
                                (static_cast<std::uint64_t>(y) * 0xC2B2AE3D27D4EB4FU) + (level * 0x165667B19E3779F9U);
    // Level 0 holds the many people who are hidden indoors, and has half of the buckets to itself.
    const std::size_t half = buckets_.size() / 2;
    return static_cast<std::uint32_t>(((mixed >> 32U) & (half - 1)) + (level == 0 ? half : 0));
}

void Tracker::prefetch_for(PersonId id, bool second) const {
    if (id.index >= entries_.size()) {
        return;
    }
    const Entry& entry = entries_[id];
    if (!second) {
        const PlaceId place = view_.state.people[id].at.place;
        prefetch(&entry);
        prefetch(place ? static_cast<const void*>(&view_.navigator.nav_point(place)) : &entry);
        return;
    }
    prefetch(entry.previous ? static_cast<const void*>(&entries_[entry.previous]) : &buckets_[entry.bucket]);
    prefetch(entry.next ? &entries_[entry.next] : &entry);
}

void Tracker::file(PersonId id) {
    const State& state = view_.state;
    const Person& person = state.people[id];
    Point middle = point_of(view_.navigator, state, id, person.at);
    std::size_t level = person.flags.has(PersonFlag::embodied) || is_hidden(view_.map, state, id) ? 0 : 1;
    if (level > 0 && person.flags.has(PersonFlag::walking)) {
        middle = blend(point_of(view_.navigator, state, id, state.trips[id].from), middle, 0.5);
        while (level + 1 < levels && cell_at(level) < span_of(state.trips[id].way)) {
            ++level;
        }
    }
    const std::uint32_t bucket = bucket_of(level, cell_of(middle.x, level), cell_of(middle.y, level));
    entries_.resize(state.people.size());
    Entry& entry = entries_[id];
    // Any cached route belongs to the person's previous trip.
    if (entry.level > 0) {
        view_.query.kept.drop(id);
    }
    if (entry.level == level && entry.bucket == bucket) {
        return;
    }
    if (entry.level < levels) {
        (entry.previous ? entries_[entry.previous].next : buckets_[entry.bucket]) = entry.next;
        if (entry.next) {
            entries_[entry.next].previous = entry.previous;
        }
        --filed_[entry.level];
    }
    entry = {std::exchange(buckets_[bucket], id), {}, bucket & 0x3FF'FFFFU, static_cast<std::uint32_t>(level) & 0x3FU};
    if (entry.next) {
        entries_[entry.next].previous = id;
    }
    ++filed_[level];
}

void Tracker::gather(Point point, double radius, Array<std::uint32_t>& out, bool all) const {
    if (!all && filed_[0] == entries_.size()) {
        return;
    }
    // If there are more cells to visit than there are people, it is quicker to list everyone.
    if (const double across = 2 * radius / cell_at(0); across * across > static_cast<double>(entries_.size())) {
        for (const PersonId id : entries_.ids()) {
            out.push_back(id.index);
        }
        return;
    }
    const std::size_t first = out.size();
    for (std::size_t level = all ? 0 : 1; level < levels; ++level) {
        const double reach = radius + (cell_at(level) / 2);
        add_heads(level, {point.x - reach, point.y - reach, point.x + reach, point.y + reach}, out);
    }
    add_tails(first, out);
}

void Tracker::gather_hidden(const Bounds& box, Array<std::uint32_t>& out) const {
    const std::size_t first = out.size();
    add_heads(0, {box.x0 - 1, box.y0 - 1, box.x1 + 1, box.y1 + 1}, out);
    add_tails(first, out);
}

void Tracker::add_heads(std::size_t level, const std::array<double, 4>& box, Array<std::uint32_t>& out) const {
    const auto [x0, y0, x1, y1] = box;
    for (std::int64_t y = cell_of(y0, level); filed_[level] > 0 && y <= cell_of(y1, level); ++y) {
        for (std::int64_t x = cell_of(x0, level); x <= cell_of(x1, level); ++x) {
            add(buckets_[bucket_of(level, x, y)], out);
        }
    }
}

void Tracker::add_tails(std::size_t first, Array<std::uint32_t>& out) const {
    // The buckets' lists are followed side by side, so that their cache misses overlap.
    for (std::size_t i = first; i < out.size(); ++i) {
        add(entries_[PersonId(out[i])].next, out);
    }
}

bool Tracker::may_be_within(PersonId id, Point point, double radius) const {
    const State& state = view_.state;
    const Person& person = state.people[id];
    const double to_end = distance(point, point_of(view_.navigator, state, id, person.at));
    if (!person.flags.has(PersonFlag::walking)) {
        return to_end <= radius;
    }
    const Trip& trip = state.trips[id];
    const double walked = trip.way * progress_of(state, id);
    return to_end <= radius + span_of(trip.way - walked) &&
           distance(point, point_of(view_.navigator, state, id, trip.from)) <= radius + span_of(walked);
}

void Tracker::keep_those_who_may_be_within(Point point, double radius, Array<std::uint32_t>& people) {
    const State& state = view_.state;
    std::size_t kept = 0;
    // Steps 0 and 1 prefetch what step 2 tests, a few people ahead of it.
    in_steps<3, 6>(0, people.size(), [&](auto step, std::size_t position) {
        const PersonId id(people[position]);
        const Person& person = state.people[id];
        if (step == 0) {
            prefetch(&person);
            prefetch(&state.trips[id]);
        } else if (step == 1) {
            for (const PlaceId end : {person.at.place, state.trips[id].from.place}) {
                if (end) {
                    view_.navigator.prefetch_for_nav_point(end);
                }
            }
        } else if (!person.flags.has(PersonFlag::embodied) && !is_hidden(view_.map, view_.state, id) &&
                   may_be_within(id, point, radius)) {
            people[kept++] = id.index;
        }
    });
    people.resize(kept);
    sort_distinct(people, spare_);
}

std::size_t Tracker::cost_of_route(PersonId id) const {
    const nav::Navigator& navigator = view_.navigator;
    return navigator.effort_of(navigator.ground().has_surface && goal_of(navigator, view_.state, id).is_on_surface(),
                               view_.state.trips[id].way);
}

/// Walkers who set out first are served first, so that nobody waits for ever. This only marks them in `Sight::routed`,
/// and `follow` finds the routes.
void Tracker::route_within_budget(std::span<const std::uint32_t> people, bool at_once) {
    const State& state = view_.state;
    std::size_t waiting = 0;
    unrouted_.clear();
    for (const std::uint32_t row : people) {
        if (const PersonId id(row); waits_for_route(state, id)) {
            unrouted_.emplace_back(state.trips[id].departed, id);
            waiting += cost_of_route(id);
        }
    }
    std::ranges::sort(unrouted_);
    const std::size_t budget = std::max(routes_a_tick, spent_ + (waiting / share_of_waiting));
    sight_.routed.resize(unrouted_.empty() ? sight_.routed.size() : state.people.size());
    for (const auto& [departed, id] : unrouted_) {
        if (!at_once && spent_ >= budget) {
            break;
        }
        spent_ += at_once ? 0 : cost_of_route(id);
        sight_.routed[id] = departed + 1;
    }
}

NavPoint Tracker::follow(PersonId id) { return locate_and_keep(view_, id); }

void Tracker::find_near(Point point, double radius, Array<std::uint32_t>& out, bool at_once) {
    // Each caller makes its own exact test afterwards, so this margin only has to allow for rounding.
    const double reach = radius + 0.5;
    gather(point, radius, out, false);
    keep_those_who_may_be_within(point, radius, out);
    route_within_budget(out, at_once);
    std::erase_if(out, [&](std::uint32_t row) {
        const PersonId id(row);
        return is_unseen_walker(view_.state.people[id]) && !waits_for_route(view_.state, id) &&
               norm(follow(id).point - point) > reach;
    });
}

} // namespace populace::bodies
