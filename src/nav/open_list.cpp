// Sizes and empties an `OpenList`.

#include "nav/open_list.hpp"

namespace populace::nav {

OpenList::OpenList() {
    // Searches seldom reach more vertices than this, so they seldom allocate.
    constexpr std::size_t usual = std::size_t{1} << 16U;
    reserve_for_play(visits_, usual);
    reserve_for_play(slots_, 2 * usual);
    reserve_for_play(heap_, usual);
    slots_.assign(4096, none);
}

void OpenList::clear() {
    for (const Visit& visit : visits_) {
        slots_[visit.slot] = none;
    }
    visits_.clear();
    heap_.clear();
    held_.reset();
}

void OpenList::grow() {
    slots_.assign(2 * slots_.size(), none);
    for (std::uint32_t row = 0; row < visits_.size(); ++row) {
        visits_[row].slot = slot_of(visits_[row].vertex);
        slots_[visits_[row].slot] = row;
    }
}

} // namespace populace::nav
