#pragma once

#include "model/module.hpp"
#include "nav/navigator.hpp"
#include "save/manifest.hpp"
#include "serial/damage.hpp"

#include <type_traits>

/// A save's checksum shows only that it is as it was written. These refuse, by a TextError, whatever else the
/// simulation would trip over. Each takes for granted those before it.
namespace populace::save {

/// The values of the edits, before they are made to the map.
void audit_edits(const Edits& edits);
/// All that can be told without the content, and so all that `CarryOver` relies on.
void audit_snapshot(Modules modules, const Snapshot& snapshot);
/// A frame that has an activity of this content.
void audit_frame(const Content& content, const Frame& frame);
/// A state that is about to run.
void audit_state(const Content& content, const nav::Navigator& navigator, const State& state);

// For the files of the audit.

/// Each record by itself: ids, enums, numbers, and positions in the manifest's lists.
void audit_values(const Manifest& manifest, const State& state);
void audit_values(const Manifest& manifest, const State& state, const DerivedState& derived);
/// What the tables say of each other.
void audit_links(Modules modules, const Manifest& manifest, const State& state);

/// Calls `visit(frame, batch)` from the bottom of someone's stack to its top, which may be blank.
void each_frame(const State& state, PersonId id, const auto& visit) {
    const Person& person = state.people[id];
    const std::span<const Frame> paused = saved_cold_row(state, state.cold_rows.paused, id);
    const std::span<const deeds::Batch> batches = saved_cold_row(state, state.cold_rows.batches, id);
    for (std::size_t depth = 0; depth <= person.depth; ++depth) {
        visit(depth < person.depth ? paused[depth] : person.top, batches.empty() ? deeds::Batch{} : batches[depth]);
    }
}

inline std::size_t count_flagged(const State& state, PersonFlag flag) {
    return static_cast<std::size_t>(
        std::ranges::count_if(state.people, [flag](const Person& person) { return person.flags.has(flag); }));
}

template <class Value> bool are_distinct(std::vector<Value> values) {
    std::ranges::sort(values);
    return std::ranges::adjacent_find(values) == values.end();
}

/// Far more than any game gives out, and far from wrapping round.
constexpr std::uint32_t most_numbers = 4'000'000'000;

bool ascends(const auto& rows, auto key) {
    return std::ranges::adjacent_find(rows, std::greater_equal{}, key) == rows.end();
}

/// Whether each row has a person, and they come in order.
template <class Rows> bool is_by_person(const Rows& rows, bool once) {
    constexpr auto person = &Rows::value_type::person;
    return rows.empty() ||
           (rows.back().person && (once ? ascends(rows, person) : std::ranges::is_sorted(rows, {}, person)));
}

template <class Number>
constexpr bool within(Number value, std::type_identity_t<Number> least, std::type_identity_t<Number> most) {
    return value >= least && value <= most;
}

/// For a table of a save of other content, which nothing else has held to a size.
inline bool is_for_all_or_none(const auto& table, const State& state) {
    return table.empty() || table.size() == state.people.size();
}

/// Refuses a point that is not on the lanes as they are now.
inline void audit_nav_point(const nav::Navigator& navigator, const NavPoint& nav_point) {
    insist(navigator.surface().is_valid(nav_point), "positions");
}
/// Refuses a position on a slot that its place does not have.
void audit_location(const Map& map, Location location);

} // namespace populace::save
