// Lends cold rows to people and takes them back. A cold row holds what only a few people need at a time, such as paused
// activities. A returned row is blanked and goes on a free list, and the pool grows only when that list is empty.

#include "model/state.hpp"

namespace populace::inline model {

ColdRow State::cold_row(PersonId id) {
    if (Person& person = people[id]; !person.flags.has(PersonFlag::has_cold_row)) {
        if (cold_rows.spare.empty()) {
            cold_rows.resize(cold_rows.free_positions.size() + 1);
            cold_rows.spare.push_back(static_cast<std::uint32_t>(cold_rows.free_positions.size() - 1));
        }
        cold_rows.rows[id] = cold_rows.spare.back();
        cold_rows.spare.pop_back();
        person.flags.set(PersonFlag::has_cold_row);
    }
    const ColdRowId row(cold_rows.rows[id]);
    return {cold_rows.free_positions[row], cold_rows.backoffs[row], cold_rows.paused[row], cold_rows.batches[row]};
}

void State::close_cold_row(PersonId id) {
    if (Person& person = people[id]; person.flags.has(PersonFlag::has_cold_row)) {
        const ColdRow own = cold_row(id);
        own.free_position = {};
        own.backoff = {};
        std::ranges::fill(own.paused, Frame{});
        std::ranges::fill(own.batches, deeds::Batch{});
        cold_rows.spare.push_back(cold_rows.rows[id]);
        cold_rows.rows[id] = 0;
        person.flags.clear(PersonFlag::has_cold_row);
    }
}

} // namespace populace::inline model
