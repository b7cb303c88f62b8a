// Lays floors out as they are asked for, and keeps a fixed number of them. A floor follows from the content and from
// tables that do not change after the world has begun, so what the cache holds changes no result.

#include "features/buildings/floor_cache.hpp"

#include "features/buildings/queries.hpp"

namespace populace::buildings {
namespace {

/// Returns the flats of one of the tenant's floors.
std::span<const Flat> flats_of(const Plan& plan, const Building& building, const Storeys& storeys, const State& state,
                               int floor) {
    const std::span<const Flat> all =
        std::span(state.buildings.flats).subspan(storeys.flats > 0 ? storeys.first_flat.index : 0, storeys.flats);
    if (plan.flat == 0) {
        return all;
    }
    std::size_t first = 0;
    const auto count_on = [&](int each) {
        return static_cast<std::size_t>(flats_on(plan, building.extent_of(each), each == 0));
    };
    for (int below = storeys.first; below < floor; ++below) {
        first = std::min(first + count_on(below), all.size());
    }
    return all.subspan(first, std::min(count_on(floor), all.size() - first));
}

} // namespace

FloorCache::FloorCache(const Content& content, const State& state) : content_(content) {
    std::uint32_t floors = 0;
    first_keys_.reserve(state.buildings.storeys.size());
    for (const Storeys& storeys : state.buildings.storeys) {
        first_keys_.push_back(floors);
        floors += storeys.count;
    }
    entry_of_.assign(floors, none);
    make_room(0);
}

void FloorCache::make_room(std::size_t bodies) {
    const MemoryScope scope(blocks_.get_allocator().memory);
    const std::size_t wanted = std::min(std::max(bodies / 2, 2 * block_size), entry_of_.size());
    while (blocks_.size() * block_size < wanted) {
        const std::size_t left = entry_of_.size() - (blocks_.size() * block_size);
        reserve_for_play(blocks_.emplace_back(), std::min(block_size, left));
    }
}

std::uint32_t FloorCache::spare_entry() {
    if (filled_ < blocks_.size() * block_size) {
        blocks_[filled_ / block_size].emplace_back();
        return filled_++;
    }
    while (entry_at(next_).used + kept_for > calls_) {
        next_ = (next_ + 1) % filled_;
    }
    entry_of_[entry_at(next_).key] = none;
    return next_;
}

const Floor& FloorCache::floor(const Map& map, const State& state, BuildingId building, int number) {
    const TenantId tenant = tenant_on(map, state, building, number);
    const Storeys& storeys = state.buildings.storeys[tenant];
    const std::uint32_t key = first_keys_[tenant] + static_cast<std::uint32_t>(number - storeys.first);
    if (entry_of_[key] == none) {
        entry_of_[key] = spare_entry();
        Entry& entry = entry_at(entry_of_[key]);
        entry.key = key;
        const Building& own = map.buildings.rows[building];
        const Plan& plan = content_.buildings.plans[map.buildings.tenants[tenant].plan];
        const FloorBrief brief{content_.buildings,
                               own,
                               plan,
                               number,
                               floors_of(map, state, building),
                               !plan.upstairs.empty() && number > storeys.first,
                               flats_of(plan, own, storeys, state, number),
                               content_.seed + building.index};
        entry.floor.tenant = tenant;
        furnish(brief, divide_into_rooms(brief, entry.floor), entry.floor);
    }
    Entry& entry = entry_at(entry_of_[key]);
    entry.used = ++calls_;
    return entry.floor;
}

TenantId tenant_on(const Map& map, const State& state, BuildingId building, int floor) {
    POPULACE_ASSERT(floor >= 0 && floor < floors_of(map, state, building));
    TenantId tenant = map.buildings.rows[building].first_tenant;
    while (floor >= state.buildings.storeys[tenant].first + state.buildings.storeys[tenant].count) {
        ++tenant.index;
    }
    return tenant;
}

std::pair<int, int> site_of_flat(const Content& content, const Map& map, const State& state, TenantId tenant,
                                 int index) {
    const Plan& plan = content.buildings.plans[map.buildings.tenants[tenant].plan];
    const Building& building = map.buildings.rows[map.buildings.tenants[tenant].building];
    const Storeys& storeys = state.buildings.storeys[tenant];
    const int below = storeys.first == 0 ? flats_on(plan, building.ground, true) : 0;
    if (index < below) {
        return {0, index};
    }
    const int each = flats_on(plan, building.upper, false);
    const int floor = std::max<int>(storeys.first, 1) + ((index - below) / each);
    return {std::min(floor, storeys.first + storeys.count - 1), (index - below) % each};
}

} // namespace populace::buildings
