// Picks the spot that someone uses in a building. Their part there decides the floor and the flat: a resident's own, a
// guest's host's, or for a worker the floor of their desk. Their stay names the furniture, or else the plan does. Each
// prefers the same spot of it every time, and takes the next free one if a body has that.

#include "features/buildings/spots.hpp"

#include "features/bodies/queries.hpp"
#include "features/buildings/module.hpp"
#include "features/buildings/paths.hpp"
#include "features/households/queries.hpp"
#include "features/queues/queries.hpp"
#include "sim/need_curves.hpp"

namespace populace::buildings {
namespace {

/// How many of a tenant's floors are searched for free furniture.
constexpr int floors_searched = 3;
/// The game seconds over which a large population makes its first choices.
constexpr Seconds first_choices = 200;

/// Returns whether the person is at their workplace, and visitors are there or on their way.
bool has_customers(const View& view, PersonId id) {
    const Person& person = view.state.people[id];
    if (!person.work || person.at.place != person.work) {
        return false;
    }
    // Whoever holds a named slot, such as the one at a counter, is not counted among the visitors.
    const std::size_t slots = view.map.fitting_of(person.work).slots.size();
    const auto is_customer = [&](PersonId holder) { return holder && !is_own(view.state.people[holder], person.work); };
    return view.state.occupancy[person.work].visitors > 0 ||
           (slots > 0 &&
            std::ranges::any_of(
                std::span(view.state.seating.holders).subspan(view.map.first_slots[person.work.index], slots),
                is_customer));
}

class SpotFinder {
public:
    SpotFinder(const View& view, PersonId id, BuildingId building, const Bias& bias)
        : view_(view), id_(id), person_(view.state.people[id]), building_(building), bias_(bias),
          stage_(person_.top.activity ? effective_stage(view.content, person_) : nullptr) {
        find_part();
    }

    Berth find() {
        if (const std::optional<std::uint32_t> rank = queues::rank_of(view_.state, id_)) {
            if (const std::optional<Berth> berth = place_in_line(*rank)) {
                return *berth;
            }
            return or_anywhere({});
        }
        if (const SpotId bed = begins_in_bed() ? among(std::span(&plan_->bed, 1)) : SpotId{}) {
            return berth_at(bed);
        }
        if (const SpotId counter = untended_counter()) {
            return berth_at(counter);
        }
        const std::span<const FurnitureId> named =
            stage_ != nullptr ? std::span(stage_->furniture) : std::span<const FurnitureId>{};
        if (const Spot* present = spot_at(bias_.present); present != nullptr && named.empty() && !moves() &&
                                                          is_in_own_part(*present, bias_.present.floor) &&
                                                          !bias_.companion && may_linger(*present)) {
            return berth_at(bias_.present);
        }
        SpotId found = among(named);
        // Someone whose furniture is all taken stands by it, unless they have seats to go to.
        if (!found && (!wanted_ || view_.content.buildings.furniture[spot_at(wanted_)->furniture].pose != "stand")) {
            found = among(usual_);
        }
        return or_anywhere(found);
    }

private:
    const Floor& floor(int number) const { return floor_of(view_.map, view_.state, building_, number); }
    const Spot* spot_at(SpotId id) const {
        return id && id.index < floor(id.floor).spots.size() ? &floor(id.floor).spots[id.index] : nullptr;
    }
    bool moves() const { return stage_ != nullptr && stage_->moves.seconds > 0; }
    /// Whether the person is at home in a world that has just begun before daylight, and has yet to choose anything.
    bool begins_in_bed() const {
        const Phase phase = view_.state.environment.phase;
        return is_resident_ && !person_.top.activity && !person_.last &&
               (phase == Phase::night || phase == Phase::dawn) &&
               view_.state.now() - view_.content.start <= first_choices;
    }
    /// With nothing to do that names furniture, someone stays put, but not in bed or at what only a named stay uses.
    bool may_linger(const Spot& spot) const {
        return spot.furniture && spot.bed == Address::no_bed &&
               (std::ranges::count(usual_, spot.furniture) > 0 ||
                (view_.content.buildings.furniture[spot.furniture].seat && !is_staff_));
    }

    /// Returns a spot behind a counter, if the person works here, there are visitors, and nobody else is behind one.
    SpotId untended_counter() const {
        if (!is_staff_ || !has_customers(view_, id_) || (stage_ != nullptr && !stage_->furniture.empty())) {
            return {};
        }
        const Floor& own = floor(floor_);
        SpotId found;
        for (std::size_t i = 0; i < own.spots.size(); ++i) {
            const SpotId id{static_cast<std::uint8_t>(floor_), static_cast<std::uint16_t>(i)};
            if (own.spots[i].is_for_staff && !is_free(id)) {
                return {};
            }
            if (own.spots[i].is_for_staff && (!found || id == bias_.present)) {
                found = id;
            }
        }
        return found;
    }

    /// Works out the tenant, the floor and the flat that the person belongs to here.
    void find_part() {
        const State& state = view_.state;
        const PlaceId place = person_.at.place;
        const Goal goal =
            person_.top.activity ? view_.content.activities[person_.top.activity].target.goal : Goal::here;
        const bool lives = person_.home == place && (person_.work != place || goal != Goal::work);
        const PersonId host = lives ? id_ : households::host_of(view_.content, state, id_);
        const TenantId tenant = tenant_of(view_.content, view_.map, place, static_cast<bool>(host));
        plan_ = &view_.content.buildings.plans[view_.map.buildings.tenants[tenant].plan];
        storeys_ = state.buildings.storeys[tenant];
        floor_ = storeys_.first;
        // Someone who comes to their own workplace for what it offers to all, as to shop there, is a visitor.
        is_staff_ =
            !lives && (person_.top.flags.has(FrameFlag::posted) || (person_.work == place && goal != Goal::kind));
        const std::uint64_t own = Random(view_.content.seed, Purpose::indoors, id_.index, place.index).bits() >> 32U;
        rank_ = own + person_.day;
        usual_ = plan_->for_visitors;
        if (const Address address = host ? state.buildings.addresses[host] : Address{};
            address.flat && address.flat.index - storeys_.first_flat.index < storeys_.flats) {
            bed_ = lives ? address.bed : Address::no_bed;
            rank_ = bed_ != Address::no_bed ? bed_ : own;
            usual_ = lives || usual_.empty() ? plan_->for_residents : usual_;
            is_resident_ = lives;
            if (plan_->flat > 0) {
                const auto index = static_cast<int>(address.flat.index - storeys_.first_flat.index);
                std::tie(floor_, flat_) = site_of_flat(view_.content, view_.map, state, tenant, index);
                storeys_.first = static_cast<std::uint8_t>(floor_);
                storeys_.count = 1;
            }
        } else if (plan_->flat > 0) {
            // Whoever has no flat here waits on the landing.
            storeys_.count = 1;
        } else {
            if (is_staff_) {
                rank_ = state.buildings.addresses[id_].desk;
                usual_ = plan_->for_workers.empty() ? usual_ : plan_->for_workers;
            }
            spread_over_floors();
        }
    }

    void spread_over_floors() {
        const Building& building = view_.map.buildings.rows[building_];
        // A ground floor that is much smaller than the others is only a lobby.
        const bool has_lobby =
            storeys_.first == 0 && storeys_.count > 1 && 3 * building.ground.area() < 2 * building.upper.area();
        const std::uint64_t floors = plan_->upstairs.empty() ? storeys_.count - (has_lobby ? 1U : 0U) : 1;
        floor_ = storeys_.first + (has_lobby ? 1 : 0) + static_cast<int>(rank_ % floors);
        rank_ /= floors;
    }

    bool is_in_own_part(const Spot& spot, int number) const {
        return spot.flat == flat_ && number >= storeys_.first && number < storeys_.first + storeys_.count;
    }

    bool is_free(SpotId id) const {
        return id == bias_.present || !std::ranges::binary_search(bias_.taken, key_of(building_, id));
    }

    /// Returns whether the person may use the spot as that furniture. None stands for standing room.
    bool suits(const Spot& spot, FurnitureId kind) const {
        if (spot.flat != flat_ || (spot.is_for_staff && !is_staff_)) {
            return false;
        }
        if (kind && kind == plan_->bed) {
            return spot.bed != Address::no_bed && is_resident_ && spot.bed == bed_;
        }
        return spot.furniture == kind && spot.bed == Address::no_bed &&
               (!kind || !is_staff_ || spot.is_for_staff ||
                view_.content.buildings.furniture[kind].use != Furniture::Use::across);
    }

    /// Returns a free spot of that furniture on one floor: the nearest to `near`, or else the person's own or the next.
    SpotId on_floor(int number, FurnitureId kind, std::uint64_t rank, SpotId near) {
        const Floor& own = floor(number);
        BoundedList<std::uint16_t, 384> options;
        for (std::size_t i = 0; i < own.spots.size(); ++i) {
            if (suits(own.spots[i], kind)) {
                options.push_back(static_cast<std::uint16_t>(i));
            }
        }
        const Spot* anchor = near.floor == number ? spot_at(near) : nullptr;
        SpotId best;
        float least = 0;
        for (std::size_t i = 0; i < options.size(); ++i) {
            const auto turn = static_cast<std::size_t>((rank + i) % options.size());
            const SpotId id{static_cast<std::uint8_t>(number), options[turn]};
            wanted_ = wanted_ ? wanted_ : id;
            const float away = anchor != nullptr ? norm(own.spots[id.index].position - anchor->position) : 0;
            if (is_free(id) && (!best || away < least)) {
                best = id;
                least = away;
            }
            if (best && anchor == nullptr) {
                break;
            }
        }
        return best;
    }

    SpotId on_any_floor(FurnitureId kind, std::uint64_t rank, SpotId near) {
        const bool is_beside = near && near.floor >= storeys_.first && near.floor < storeys_.first + storeys_.count;
        const int first = (is_beside ? near.floor : floor_) - storeys_.first;
        SpotId found;
        for (int i = 0; !found && i < std::min<int>(storeys_.count, floors_searched); ++i) {
            found = on_floor(storeys_.first + ((first + i) % storeys_.count), kind, rank, near);
        }
        return found;
    }

    /// Returns a free spot of the first of these that has one. A stay that `moves` starts at a random one each turn.
    SpotId among(std::span<const FurnitureId> kinds) {
        Random random(view_.content.seed, Purpose::indoors, id_.index, bit(32) + (turn_of(view_, id_) / 2));
        const std::size_t first = moves() ? random.below(kinds.size()) : 0;
        const std::uint64_t elsewhere = random.below(1024);
        SpotId found;
        for (std::size_t i = 0; !found && i < kinds.size(); ++i) {
            const FurnitureId kind = kinds[(first + i) % kinds.size()];
            // Someone's own desk or chair is of the first kind, and they go to any of the others.
            const bool is_own = (is_staff_ || is_resident_) && kind == kinds.front();
            const Spot* present = spot_at(bias_.present);
            const bool stays = present != nullptr && suits(*present, kind) && !bias_.companion &&
                               is_in_own_part(*present, bias_.present.floor) && (is_own || !moves());
            found = stays ? bias_.present
                          : on_any_floor(kind, rank_ + (moves() && !is_own ? elsewhere : 0), bias_.companion);
        }
        return found;
    }

    Berth berth_at(SpotId id) const {
        const Spot& spot = *spot_at(id);
        return {id, spot.approach, spot.position, spot.facing.as_vector(), spot.furniture};
    }

    /// Falls back on standing room, and then on any cell.
    Berth or_anywhere(SpotId found) {
        if (!found) {
            found = on_any_floor({}, rank_, bias_.companion ? bias_.companion : wanted_);
        }
        if (found) {
            return berth_at(found);
        }
        const Floor& own = floor(floor_);
        Block block = own.block;
        for (const FloorRoom& room : own.rooms) {
            if (room.flat == flat_ && plan_->flat > 0) {
                block = room.block;
                break;
            }
        }
        Random random(view_.content.seed, Purpose::indoors, id_.index, bit(33));
        const auto x = static_cast<float>(random.between(block.x0, block.x1));
        const Square cell = nearest_free_cell(own, {x, static_cast<float>(random.between(block.y0, block.y1))});
        return {{static_cast<std::uint8_t>(floor_)}, cell, cell.middle(), unit(block.middle() - cell.middle()), {}};
    }

    /// The line runs from the counter toward the door. Returns nothing if it would reach past that.
    std::optional<Berth> place_in_line(std::uint32_t rank) {
        const Floor& own = floor(storeys_.first);
        const auto* head = std::ranges::find_if(own.spots, [this](const Spot& spot) {
            return spot.furniture && !spot.is_for_staff &&
                   view_.content.buildings.furniture[spot.furniture].use == Furniture::Use::across;
        });
        if (head == own.spots.end()) {
            head = std::ranges::find(own.spots, usual_.empty() ? FurnitureId{} : usual_.front(), &Spot::furniture);
        }
        const auto cell_at = [&](std::uint32_t steps) {
            return head != own.spots.end() && steps < 1000
                       ? cell_along(own, head->approach, own.door, static_cast<int>(steps))
                       : std::nullopt;
        };
        const std::optional<Square> cell = cell_at((2 * rank) + 1);
        const std::optional<Square> ahead = cell_at(2 * rank);
        if (!cell || !ahead) {
            return std::nullopt;
        }
        return Berth{{storeys_.first}, *cell, cell->middle(), (*ahead - *cell).as_vector(), {}};
    }

    const View& view_;
    PersonId id_;
    const Person& person_;
    BuildingId building_;
    const Bias& bias_;
    const Stage* stage_;

    const Plan* plan_ = nullptr;
    Storeys storeys_; ///< The floors that are open to the person.
    int floor_ = 0;   ///< The one that they prefer.
    int flat_ = no_flat;
    std::uint8_t bed_ = Address::no_bed;
    std::uint64_t rank_ = 0; ///< Which spot of a kind they prefer.
    bool is_staff_ = false;
    bool is_resident_ = false;
    std::span<const FurnitureId> usual_;
    SpotId wanted_; ///< The first spot that would have done, free or not.
};

} // namespace

std::uint32_t turn_of(const View& view, PersonId id) {
    if (const std::optional<std::uint32_t> rank = queues::rank_of(view.state, id)) {
        return ~*rank;
    }
    const Person& person = view.state.people[id];
    const Stage* stage = person.top.activity ? effective_stage(view.content, person) : nullptr;
    const std::uint32_t strolls = stage != nullptr && stage->moves.seconds > 0
                                      ? bodies::stroll_number(view.content, view.state.clock, id, *stage)
                                      : 0;
    return (2 * strolls) + (has_customers(view, id) ? 1 : 0);
}

Berth berth_of(const View& view, PersonId id, BuildingId building, const Bias& bias) {
    return SpotFinder(view, id, building, bias).find();
}

Pose pose_indoors(const View& view, PersonId id, BuildingId building) {
    const Building& own = view.map.buildings.rows[building];
    const Berth berth = berth_of(view, id, building, {view.state.sight.claims});
    return {own.to_world(berth.position, berth.spot.floor), outdoors,
            berth.facing != Vector{} ? own.turned_to_world(berth.facing) : own.inward};
}

} // namespace populace::buildings
