#include "state/state.hpp"

namespace populace {

Annex State::annex(PersonId id) {
    if (Person& person = people[id]; !person.flags.has(PersonFlag::annexed)) {
        if (annexes.spare.empty()) {
            annexes.resize(annexes.strays.size() + 1);
            annexes.spare.push_back(static_cast<std::uint32_t>(annexes.strays.size() - 1));
        }
        annexes.rows[id] = annexes.spare.back();
        annexes.spare.pop_back();
        person.flags.set(PersonFlag::annexed);
    }
    const AnnexId row(annexes.rows[id]);
    return {annexes.strays[row], annexes.backoffs[row], annexes.paused[row], annexes.batches[row]};
}

void State::close_annex(PersonId id) {
    if (Person& person = people[id]; person.flags.has(PersonFlag::annexed)) {
        const Annex own = annex(id);
        own.stray = {};
        own.backoff = {};
        std::ranges::fill(own.paused, Frame{});
        std::ranges::fill(own.batches, Batch{});
        annexes.spare.push_back(annexes.rows[id]);
        annexes.rows[id] = 0;
        person.flags.clear(PersonFlag::annexed);
    }
}

} // namespace populace
