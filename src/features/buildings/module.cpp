// Registers the buildings feature, which gives places an inside. The hooks here size its tables, keep people's beds and
// desks in step with their homes and jobs, and check a loaded save. module.hpp declares those that other files define.

#include "features/buildings/module.hpp"

#include "check/review.hpp"
#include "features/buildings/floor_cache.hpp"
#include "features/buildings/queries.hpp"
#include "save/audit.hpp"
#include "save/carry_over.hpp"
#include "sim/system.hpp"

namespace populace::buildings {
namespace {

constexpr std::array<std::string_view, 3> sections{"furniture", "plans", "rooms"};
constexpr std::array<std::string_view, 1> stay_keys{"furniture"};

/// Follows people who are added, or who change their home or their job.
class Landlord final : public System {
public:
    explicit Landlord(Simulation& sim) : sim_(sim) {}

    void person_unlisted(PersonId id) override { before_ = {id, sim_.state.people[id].work}; }
    void person_listed(PersonId id) override {
        give_bed(sim_.content, sim_.map, sim_.state, id);
        if (std::exchange(before_, {}) != std::pair(id, sim_.state.people[id].work)) {
            give_desk(sim_.content, sim_.map, sim_.state, id);
        }
    }

private:
    Simulation& sim_;
    std::pair<PersonId, PlaceId> before_; ///< Who is being changed, and where they worked.
};

/// Warns of furniture that people are to use, and that even the few largest buildings of their plan lack.
void warn(const check::Review& review) {
    constexpr std::size_t few = 4;
    const Settings& settings = review.content.buildings;
    const Map& map = review.map;
    Table<PlanId, std::vector<std::pair<int, TenantId>>> by_size(settings.plans.size());
    for (const TenantId id : map.buildings.tenants.ids()) {
        const Tenant& tenant = map.buildings.tenants[id];
        by_size[tenant.plan].emplace_back(-map.buildings.rows[tenant.building].ground.area(), id);
    }
    for (const PlanId id : settings.plans.ids()) {
        const Plan& plan = settings.plans[id];
        std::vector<std::pair<int, TenantId>> largest(std::min(by_size[id].size(), few));
        std::ranges::partial_sort_copy(by_size[id], largest);
        std::set<FurnitureId> missing;
        for (const std::vector<FurnitureId>& list : {plan.for_residents, plan.for_workers, plan.for_visitors}) {
            missing.insert(list.begin(), largest.empty() ? list.begin() : list.end());
        }
        for (const auto& [area, tenant] : largest) {
            const Storeys& storeys = review.state.buildings.storeys[tenant];
            for (int floor = storeys.first; floor < storeys.first + std::min<int>(storeys.count, 2); ++floor) {
                for (const Piece& piece :
                     floor_of(map, review.state, map.buildings.tenants[tenant].building, floor).pieces) {
                    missing.erase(piece.kind);
                }
            }
        }
        for (const FurnitureId lacked : missing) {
            review.report.warn(plan.where,
                               cat("people in ", in_quotes(plan.name), " are to use ",
                                   in_quotes(settings.furniture[lacked].name), ", but even ",
                                   in_quotes(map.places[map.buildings.tenants[largest.front().second].place].name),
                                   " has none; list it in a room, or make that room or the plan larger"));
        }
    }
}

void size_people_tables(const Content& content, State& state, std::size_t people) {
    state.buildings.addresses.resize(content.buildings.plans.empty() ? 0 : people);
}

void size_place_tables(const Content& /*content*/, const Map& map, State& state, std::size_t /*known*/) {
    state.buildings.storeys.resize(map.buildings.tenants.size());
    state.buildings.ways_out.resize(map.buildings.of_place.size());
}

void start_world(const Content& content, const nav::Navigator& navigator, State& state) {
    house_everyone(content, navigator.map(), state);
}

void rebuild_indexes(const Content& content, State& state) {
    if (!state.buildings.storeys.empty()) {
        state.buildings.cache = std::make_shared<FloorCache>(content, state);
    }
}

void add_systems(Simulation& sim) {
    if (!sim.map.buildings.rows.empty()) {
        sim.systems.make<Landlord>(sim);
    }
}

void person_added(const Content& /*content*/, const nav::Navigator& /*navigator*/, State& state, PersonId id) {
    if (!state.buildings.addresses.empty()) {
        state.buildings.addresses[id] = {};
    }
}

void life_ending(Simulation& sim, PersonId id) {
    if (!sim.map.buildings.rows.empty()) {
        free_bed(sim.state, id);
    }
}

void person_revived(Simulation& sim, PersonId id) {
    if (!sim.map.buildings.rows.empty()) {
        give_bed(sim.content, sim.map, sim.state, id);
    }
}

void audit(const save::Manifest& /*manifest*/, const State& state) {
    const Tenancies& own = state.buildings;
    insist(save::is_for_all_or_none(own.addresses, state), "buildings");
    for (const Flat& flat : own.flats) {
        insist(flat.beds() <= Flat::most_beds, "buildings");
    }
    for (const Address& address : own.addresses) {
        insist((!address.flat || address.flat.index < own.flats.size()) &&
                   (address.bed == Address::no_bed || address.bed < Flat::most_beds),
               "buildings");
    }
}

void audit_with_content(const Content& /*content*/, const nav::Navigator& navigator, const State& state) {
    const Buildings& buildings = navigator.map().buildings;
    int next = 0;
    for (const TenantId id : buildings.tenants.ids()) {
        const Storeys& storeys = state.buildings.storeys[id];
        if (id == buildings.rows[buildings.tenants[id].building].first_tenant) {
            next = 0;
        }
        insist(storeys.first == std::min(next, UINT8_MAX - 1) && storeys.count > 0 &&
                   storeys.first + storeys.count <= UINT8_MAX &&
                   (storeys.flats == 0 ||
                    std::size_t{storeys.first_flat.index} + storeys.flats <= state.buildings.flats.size()),
               "buildings");
        next = storeys.first + storeys.count;
    }
}

/// The buildings may have other plans or sizes now, so everyone is housed afresh, in the homes that they had.
void carry_over(save::CarryOver& carry) { house_everyone(carry.content, carry.map, carry.state); }

} // namespace

constexpr Module module{
    .sections = sections,
    .declare = read_plans,
    .read_place_keys = read_place_keys,
    .stay_keys = stay_keys,
    .read_stay_keys = read_stay_keys,
    .warn = warn,
    .size_people_tables = size_people_tables,
    .size_place_tables = size_place_tables,
    .start_world = start_world,
    .rebuild_indexes = rebuild_indexes,
    .add_systems = add_systems,
    .person_added = person_added,
    .life_ending = life_ending,
    .person_revived = person_revived,
    .person_removed = nullptr,
    .place_added = place_added,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .audit = audit,
    .audit_with_content = audit_with_content,
    .carry_over = carry_over,
};

} // namespace populace::buildings
