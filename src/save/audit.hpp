// The audit, which checks a loaded save before the world runs. A checksum shows only that the bytes are as they were
// written, so the audit refuses whatever else the simulation would trip over, such as an id past the end of its table.
// Each check fails through `insist`, which throws a TextError that names the damaged part. Each relies on the checks
// that ran before it. The manifest is the list of names for the numbers in a state.

#pragma once

#include "model/module.hpp"
#include "nav/navigator.hpp"
#include "save/manifest.hpp"
#include "serial/damage.hpp"

#include <type_traits>

namespace populace::save {

/// Checks the values in the game's saved edits of the map, before they are applied.
void audit_edits(const Edits& edits);
/// Checks all that can be told without the content that the save was made with, which is all that `CarryOver` relies
/// on.
void audit_snapshot(Modules modules, const Snapshot& snapshot);
/// Checks a frame (one activity on a person's stack) against its activity, which must be one of this content.
void audit_frame(const Content& content, const Frame& frame);
/// Checks a whole state that is about to run, against the content and the map.
void audit_state(const Content& content, const nav::Navigator& navigator, const State& state);

// For the files of the audit.

/// Checks each record by itself: its ids, enums, numbers, and positions in the manifest's lists.
void audit_values(const Manifest& manifest, const State& state);
void audit_values(const Manifest& manifest, const State& state, const DerivedState& derived);
/// Checks that the tables agree with each other, and runs the `audit` hook of each module.
void audit_links(Modules modules, const Manifest& manifest, const State& state);

/// Calls `visit(frame, batch)` from the bottom of the person's stack to its top frame, which may have no activity. The
/// batch is the frame's work in progress, such as goods that are being made.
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

/// The limit for counters that give out ids. It is far more than any game uses, and far from wrapping round.
constexpr std::uint32_t max_serial = 4'000'000'000;

/// Returns true if the rows are in strictly increasing order of `key`.
bool ascends(const auto& rows, auto key) {
    return std::ranges::adjacent_find(rows, std::greater_equal{}, key) == rows.end();
}

/// Returns true if each row has a person and the rows are sorted by person. With `once`, nobody may have two rows.
template <class Rows> bool is_by_person(const Rows& rows, bool once) {
    constexpr auto person = &Rows::value_type::person;
    return rows.empty() ||
           (rows.back().person && (once ? ascends(rows, person) : std::ranges::is_sorted(rows, {}, person)));
}

template <class Number>
constexpr bool within(Number value, std::type_identity_t<Number> least, std::type_identity_t<Number> most) {
    return value >= least && value <= most;
}

/// Returns true if the table is empty or has a row for each person. In a save of other content, nothing else has
/// checked a table's size.
inline bool is_for_all_or_none(const auto& table, const State& state) {
    return table.empty() || table.size() == state.people.size();
}

/// Refuses a nav point whose lengths are past all bounds. One whose lane has gone is snapped afresh when it is used.
inline void audit_nav_point(const NavPoint& nav_point) {
    insist(nav_point.area && nav_point.along <= unreachable && nav_point.spur <= unreachable, "positions");
}
/// Refuses a location on a slot that its place does not have.
void audit_location(const Map& map, Location location);

} // namespace populace::save
