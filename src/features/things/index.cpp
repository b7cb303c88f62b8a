// The index over things, which are dropped or thrown items. It has a spatial hash, with a linked list of rows for each
// hash of item and cell, a total for each item, and a heap of expiry times. A thing that has gone leaves a gap: a row
// whose count is 0. Gaps are erased in bulk, and the index is then rebuilt, as it is after a load.

#include "features/things/index.hpp"

#include "features/things/queries.hpp"

#include <bit>
#include <functional>

namespace populace::things {
namespace {

/// Gaps are erased once more than one row in this many is a gap.
constexpr std::size_t rows_for_each_gap = 16;

/// Returns the position in `Index::firsts` of the list for that item and cell.
std::size_t list_for(const Things& things, std::size_t item, std::array<std::int32_t, 2> cell) {
    const std::uint32_t mixed = (static_cast<std::uint32_t>(cell[0]) * 0x9E37'79B1U) +
                                (static_cast<std::uint32_t>(cell[1]) * 0x85EB'CA77U) +
                                (static_cast<std::uint32_t>(item) * 0xC2B2'AE3DU);
    return (mixed ^ (mixed >> 16U)) & (things.index.firsts.size() - 1);
}

/// Adds to the index the first row that it does not cover yet.
void index_next_row(Things& things) {
    Things::Index& index = things.index;
    const auto row = static_cast<std::uint32_t>(index.next.size());
    const Thing& thing = things.rows[row];
    index.next.push_back(std::exchange(index.firsts[list_for(things, thing.item, thing_cell_at(thing.point))], row));
    index.lying[thing.item] += thing.count;
    index.gaps += thing.count == 0 ? 1 : 0;
    if (thing.count > 0 && thing.expires != GameTime::never()) {
        index.expiries.emplace_back(thing.expires, thing.id);
        std::ranges::push_heap(index.expiries, std::greater{});
    }
}

} // namespace

std::array<std::int32_t, 2> thing_cell_at(Point point) {
    return {static_cast<std::int32_t>(std::floor(point.x / Things::Index::cell)),
            static_cast<std::int32_t>(std::floor(point.y / Things::Index::cell))};
}

std::uint32_t first_thing_in(const Things& things, std::size_t item, std::array<std::int32_t, 2> cell) {
    return things.index.firsts[list_for(things, item, cell)];
}

void index_things(Things& things, std::size_t items) {
    Things::Index& index = things.index;
    index.lying.assign(items, 0);
    index.gaps = 0;
    index.next.clear();
    index.expiries.clear();
    index.firsts.reserve(2 * things.rows.capacity());
    index.next.reserve(things.rows.capacity());
    index.expiries.reserve(things.rows.capacity());
    index.firsts.assign(items > 0 ? std::bit_ceil(things.rows.size() + 1) : 0, Things::Index::none);
    while (index.next.size() < things.rows.size()) {
        index_next_row(things);
    }
}

void add_thing(Things& things, const Thing& thing) {
    things.rows.push_back(thing);
    if (things.rows.size() > things.index.firsts.size()) {
        index_things(things, things.index.lying.size());
    } else {
        index_next_row(things);
    }
}

void take_from_thing(Things& things, const Thing& thing, goods::Count count) {
    Thing& own = things.rows[static_cast<std::size_t>(&thing - things.rows.data())];
    things.index.lying[own.item] -= count;
    if (own.count -= count; own.count > 0) {
        return;
    }
    own.lands = PlayTime::never();
    own.thrower = {};
    if (++things.index.gaps * rows_for_each_gap > things.rows.size()) {
        std::erase_if(things.rows, [](const Thing& each) { return each.count == 0; });
        index_things(things, things.index.lying.size());
    }
}

const Thing* find_thing(const Things& things, std::uint32_t id) {
    const auto found = std::ranges::lower_bound(things.rows, id, {}, &Thing::id);
    return found != things.rows.end() && found->id == id && found->count > 0 ? &*found : nullptr;
}

const Thing* first_to_expire(Things& things) {
    // Entries for things that have gone are dropped as they reach the top of the heap.
    for (auto& expiries = things.index.expiries; !expiries.empty(); expiries.pop_back()) {
        if (const Thing* thing = find_thing(things, expiries.front().second)) {
            return thing;
        }
        std::ranges::pop_heap(expiries, std::greater{});
    }
    return nullptr;
}

std::span<Thing> lately_dropped(Things& things, PlayTime now) {
    const auto is_old = [now](const Thing& thing) { return now - thing.thrown > Thing::longest_flight; };
    return {std::find_if(things.rows.rbegin(), things.rows.rend(), is_old).base(), things.rows.end()};
}

} // namespace populace::things
