#pragma once

#include "features/buildings/floor.hpp"
#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::buildings {

/// The floors that have lately been laid out. It is for the main thread only.
class FloorCache {
public:
    FloorCache(const Content& content, const State& state);

    /// Returns a floor, which the building must have. The reference lasts for at least `kept_for` more calls.
    const Floor& floor(const Map& map, const State& state, BuildingId building, int number);
    /// Makes room for the floors of that many bodies.
    void make_room(std::size_t bodies);

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    static constexpr std::uint64_t kept_for = 64;
    static constexpr std::size_t block_size = 256;

    struct Entry {
        Floor floor;
        std::uint32_t key = none; ///< Its index in `entry_of_`.
        std::uint64_t used = 0;
    };

    std::uint32_t spare_entry();
    Entry& entry_at(std::uint32_t index) { return blocks_[index / block_size][index % block_size]; }

    const Content& content_;
    Table<TenantId, std::uint32_t> first_keys_;
    Array<std::uint32_t> entry_of_; ///< For each floor of each tenant, the index of its entry or none.
    Array<Array<Entry>> blocks_;    ///< The entries. They are large, so growing must not copy them.
    std::uint32_t filled_ = 0;
    std::uint32_t next_ = 0; ///< The entry to replace next.
    std::uint64_t calls_ = 0;
};

/// Returns the tenant that has that floor of the building.
TenantId tenant_on(const Map& map, const State& state, BuildingId building, int floor);

/// Returns the floor and the number on it of the tenant's flat of that index.
std::pair<int, int> site_of_flat(const Content& content, const Map& map, const State& state, TenantId tenant,
                                 int index);

inline const Floor& floor_of(const Map& map, const State& state, BuildingId building, int number) {
    return state.buildings.cache->floor(map, state, building, number);
}

} // namespace populace::buildings
