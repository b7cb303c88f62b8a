// Gives people what is their own in buildings: each household a flat, each person a bed in it, and each worker a number
// that picks their desk. As the world begins, that also decides how many floors each building has.

#include "features/buildings/floor.hpp"
#include "features/buildings/module.hpp"
#include "features/households/queries.hpp"
#include "model/census.hpp"

namespace populace::buildings {
namespace {

/// The most floors of a building, whatever its tenants' plans allow. Each further tenant still gets its least.
constexpr int highest_tower = 150;

struct Resident {
    TenantId tenant;
    std::uint64_t group = 0; ///< Equal for those who share a flat.
    PersonId id;
    auto operator<=>(const Resident&) const = default;
};

/// Returns a number that is equal for the members of a household, or else of a family.
std::uint64_t group_of(const Content& content, const State& state, PersonId id) {
    if (const std::uint32_t household = households::household_of(state, id); household != households::none) {
        return household;
    }
    const std::optional<std::size_t> family = content.archetypes[state.people[id].archetype].family;
    return family ? bit(32) + *family : bit(33) + id.index;
}

const Plan& plan_of(const Content& content, const Map& map, TenantId tenant) {
    return content.buildings.plans[map.buildings.tenants[tenant].plan];
}

bool is_housed(const State& state, PersonId id) {
    return is_alive(state, id) && !state.people[id].flags.has(PersonFlag::extra);
}

/// Returns the people who have a home with beds, by tenant and then by group.
std::vector<Resident> residents_of(const Content& content, const Map& map, const State& state) {
    std::vector<Resident> residents;
    residents.reserve(state.people.size());
    for (const PersonId id : state.people.ids()) {
        const TenantId tenant = tenant_of(content, map, state.people[id].home, true);
        if (tenant && plan_of(content, map, tenant).is_home() && is_housed(state, id)) {
            residents.push_back(
                {tenant, plan_of(content, map, tenant).flat > 0 ? group_of(content, state, id) : 0, id});
        }
    }
    std::ranges::sort(residents);
    return residents;
}

/// Sets the tenant's number of floors and of flats, for that many groups of residents.
void count_floors(const Plan& plan, const Building& building, const Admission& admission, std::size_t groups,
                  Storeys& storeys) {
    const int most = std::clamp(highest_tower - storeys.first, 1, plan.most_floors);
    int floors = 0;
    if (plan.flat > 0) {
        for (; storeys.flats == 0 || (storeys.flats < groups && floors < most); ++floors) {
            const int floor = storeys.first + floors;
            storeys.flats += static_cast<std::uint16_t>(flats_on(plan, building.extent_of(floor), floor == 0));
        }
    } else {
        // A place is seldom more than a third full of visitors.
        const std::uint32_t visitors = std::min(admission.visitors, admission.slots);
        std::int64_t wanted = std::int64_t{plan.space} * (storeys.desks + (visitors == unlimited ? 0 : visitors / 3));
        for (; floors == 0 || (floors < most && (wanted > 0 || !plan.upstairs.empty())); ++floors) {
            wanted -= building.extent_of(storeys.first + floors).area();
        }
        storeys.flats = plan.is_home() ? 1 : 0;
    }
    storeys.count = static_cast<std::uint8_t>(std::min(floors, UINT8_MAX - storeys.first));
}

void take_bed(State& state, PersonId id, FlatId flat, int bed) {
    Address& address = state.buildings.addresses[id];
    address.flat = flat;
    if (bed < Flat::most_beds) {
        address.bed = static_cast<std::uint8_t>(bed);
        state.buildings.flats[flat].taken |= bit(static_cast<std::size_t>(bed));
    }
}

/// Gives the tenant's residents their flats and beds. Groups double up only if the building can be no higher.
void furnish_flats(const Plan& plan, const Storeys& storeys, std::span<const Resident> residents, int spare_beds,
                   State& state) {
    Tenancies& own = state.buildings;
    std::size_t group = 0;
    for (std::size_t i = 0; i < residents.size(); ++i) {
        group += i > 0 && residents[i].group != residents[i - 1].group ? 1U : 0U;
        own.addresses[residents[i].id].flat = FlatId(storeys.first_flat.index + (group % storeys.flats));
    }
    for (const Resident& each : residents) {
        const FlatId flat = own.addresses[each.id].flat;
        const PersonId partner = plan.double_bed ? households::partner_of(state, each.id) : PersonId{};
        if (partner && each.id < partner && own.addresses[partner].flat == flat &&
            own.flats[flat].beds() + 2 <= Flat::most_beds) {
            const int first = 2 * own.flats[flat].doubles++;
            take_bed(state, each.id, flat, first);
            take_bed(state, partner, flat, first + 1);
        }
    }
    for (const Resident& each : residents) {
        const Address address = own.addresses[each.id];
        if (Flat& flat = own.flats[address.flat]; address.bed == Address::no_bed && flat.beds() < Flat::most_beds) {
            take_bed(state, each.id, address.flat, flat.beds());
            ++flat.singles;
        }
    }
    for (Flat& flat : std::span(own.flats).subspan(storeys.first_flat.index, storeys.flats)) {
        // An empty home is ready for a couple and a child.
        if (flat.beds() == 0) {
            flat.doubles = plan.double_bed ? 1 : 0;
            flat.singles = plan.double_bed ? 1 : 3;
        }
        flat.singles += static_cast<std::uint8_t>(std::max(spare_beds - flat.beds(), 0));
    }
}

/// Returns the mean metres from the furniture of the tenant's floors to the street.
double way_out(const Building& building, const Storeys& storeys) {
    constexpr double flight = 6.5;
    const double floor = storeys.first + ((storeys.count - 1) / 2.0);
    const Extent& extent = building.extent_of(storeys.first + storeys.count - 1);
    return 1 + (((extent.width() / 4.0) + (extent.depth / 2.0)) * indoor_cell) + std::min(floor * flight, 12 + floor);
}

/// Gives the tenant its floors and flats, and those who live `here` their beds.
void fit_out(const Content& content, const Map& map, State& state, TenantId tenant, std::span<const Resident> here) {
    Tenancies& own = state.buildings;
    const PlaceId place = map.buildings.tenants[tenant].place;
    const Building& building = map.buildings.rows[map.buildings.tenants[tenant].building];
    const Plan& plan = plan_of(content, map, tenant);
    std::size_t groups = 0;
    for (std::size_t i = 0; i < here.size(); ++i) {
        groups += i == 0 || here[i].group != here[i - 1].group ? 1U : 0U;
    }
    Storeys& storeys = own.storeys[tenant];
    if (tenant != building.first_tenant) {
        const Storeys& below = own.storeys[TenantId(tenant.index - 1U)];
        storeys.first = static_cast<std::uint8_t>(std::min(below.first + below.count, UINT8_MAX - 1));
    }
    count_floors(plan, building, map.admissions[place], groups, storeys);
    if (storeys.flats > 0) {
        storeys.first_flat = FlatId(own.flats.size());
        own.flats.resize(own.flats.size() + storeys.flats);
        // Where children are born, a house has beds for as many as it holds.
        const float holds = content.has_births && plan.flat == 0 ? map.places[place].residents : 0;
        furnish_flats(plan, storeys, here, static_cast<int>(std::min(holds, 8.0F)), state);
    }
    if (tenant == tenant_of(content, map, place, true)) {
        own.ways_out[place] = static_cast<std::uint16_t>(10 * way_out(building, storeys));
    }
}

} // namespace

TenantId tenant_of(const Content& content, const Map& map, PlaceId place, bool as_home) {
    const BuildingId id = place.index < map.buildings.of_place.size() ? map.buildings.of_place[place] : BuildingId{};
    TenantId found;
    for (std::uint32_t i = 0; id && i < map.buildings.rows[id].tenants; ++i) {
        const TenantId tenant(map.buildings.rows[id].first_tenant.index + i);
        const auto suits = [&](TenantId each) { return plan_of(content, map, each).is_home() == as_home; };
        if (map.buildings.tenants[tenant].place == place && (!found || (suits(tenant) && !suits(found)))) {
            found = tenant;
        }
    }
    return found;
}

void house_everyone(const Content& content, const Map& map, State& state) {
    Tenancies& own = state.buildings;
    if (map.buildings.rows.empty()) {
        return;
    }
    std::ranges::fill(own.storeys, Storeys{});
    std::ranges::fill(own.addresses, Address{});
    own.flats.clear();
    for (const PersonId id : state.people.ids()) {
        give_desk(content, map, state, id);
    }
    const std::vector<Resident> residents = residents_of(content, map, state);
    for (const TenantId tenant : map.buildings.tenants.ids()) {
        fit_out(content, map, state, tenant, std::ranges::equal_range(residents, tenant, {}, &Resident::tenant));
    }
}

void place_added(const Content& content, const Map& map, State& state, PlaceId place) {
    if (const TenantId tenant = tenant_of(content, map, place, true);
        tenant && state.buildings.storeys[tenant].count == 0) {
        fit_out(content, map, state, tenant, {});
    }
}

void free_bed(State& state, PersonId id) {
    Address& address = state.buildings.addresses[id];
    if (address.flat && address.bed != Address::no_bed) {
        state.buildings.flats[address.flat].taken &= ~bit(address.bed);
    }
    address = {{}, address.desk};
}

void give_bed(const Content& content, const Map& map, State& state, PersonId id) {
    Tenancies& own = state.buildings;
    const TenantId tenant = is_housed(state, id) ? tenant_of(content, map, state.people[id].home, true) : TenantId{};
    const Storeys storeys = tenant ? own.storeys[tenant] : Storeys{};
    const auto is_here = [&storeys](FlatId flat) {
        return flat && flat.index - storeys.first_flat.index < storeys.flats;
    };
    if (is_here(own.addresses[id].flat)) {
        return;
    }
    free_bed(state, id);
    if (storeys.flats == 0) {
        return;
    }
    // They join their household, or else take the emptiest flat.
    FlatId chosen;
    households::each_member(state, id, [&](PersonId member) {
        if (is_here(own.addresses[member].flat)) {
            chosen = own.addresses[member].flat;
        }
    });
    const auto crowding = [](const Flat& flat) {
        return std::pair(std::popcount(flat.taken) >= flat.beds(), std::popcount(flat.taken));
    };
    if (!chosen) {
        const std::span<const Flat> flats = std::span(own.flats).subspan(storeys.first_flat.index, storeys.flats);
        chosen = FlatId(static_cast<std::size_t>(&*std::ranges::min_element(flats, {}, crowding) - own.flats.data()));
    }
    const Flat& flat = own.flats[chosen];
    // Someone who is not the first there leaves the double bed to its couple, if there is another.
    const int first_single = std::countr_one(flat.taken | (bit(std::min(2U * flat.doubles, 63U)) - 1));
    const PersonId partner = households::partner_of(state, id);
    const bool takes_single = flat.taken != 0 && first_single < flat.beds() && !partner;
    const int bed = takes_single ? first_single : std::countr_one(flat.taken);
    take_bed(state, id, chosen, bed < flat.beds() ? bed : Flat::most_beds);
}

void give_desk(const Content& content, const Map& map, State& state, PersonId id) {
    if (const TenantId tenant = tenant_of(content, map, state.people[id].work, false); tenant && is_housed(state, id)) {
        state.buildings.addresses[id].desk = static_cast<std::uint16_t>(state.buildings.storeys[tenant].desks++);
    }
}

} // namespace populace::buildings
