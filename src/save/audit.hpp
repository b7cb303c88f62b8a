#pragma once

#include "save/manifest.hpp"
#include "space/space.hpp"

/// A save's checksum shows only that it is as it was written. These refuse, by a TextError, whatever else the
/// simulation would trip over. Each takes for granted those before it.
namespace populace {

/// The values of the edits, before they are made to the map.
void audit_edits(const Edits& edits);
/// All that can be told without the content, and so all that `CarryOver` relies on.
void audit_snapshot(const Snapshot& snapshot);
/// A frame that has an activity of this content.
void audit_frame(const Definitions& definitions, const Frame& frame);
/// A state that is about to run.
void audit_state(const Definitions& definitions, const Space& space, const State& state);

// For the files of the audit.

[[noreturn]] void refuse_damage(const char* part);
inline void insist(bool sound, const char* part) {
    if (!sound) {
        refuse_damage(part);
    }
}

/// Each record by itself: ids, enums, numbers, and positions in the manifest's lists.
void audit_values(const Manifest& manifest, const State& state);
void audit_values(const Manifest& manifest, const State& state, const Reckoning& reckoning);
/// What the tables say of each other.
void audit_links(const Manifest& manifest, const State& state);
void audit_scenes(const Definitions& definitions, const State& state);

/// Calls `visit(frame, batch)` from the bottom of someone's stack to its top, which may be blank.
void each_frame(const State& state, PersonId id, const auto& visit) {
    const Person& person = state.people[id];
    const std::span<const Frame> paused = saved_annex(state, state.annexes.paused, id);
    const std::span<const Batch> batches = saved_annex(state, state.annexes.batches, id);
    for (std::size_t depth = 0; depth <= person.depth; ++depth) {
        visit(depth < person.depth ? paused[depth] : person.top, batches.empty() ? Batch{} : batches[depth]);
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

} // namespace populace
