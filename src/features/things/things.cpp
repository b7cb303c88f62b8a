// Drops, throws and picks up goods, for deeds, the `fetch` verb and the C API. A "thing" is a pile of one item that
// nobody holds, and the item's account counts it as set aside. A thrown thing has its landing point from the start, and
// only waits for its landing time. Each change is made inside `sim.changes.change`, so that rules and interrupts see
// it; touching no holder there stands for the dropped items.

#include "features/things/things.hpp"

#include "features/goods/queries.hpp"
#include "features/senses/emit.hpp"
#include "features/things/index.hpp"
#include "features/things/module.hpp"
#include "features/things/queries.hpp"
#include "sim/changes.hpp"
#include "sim/scheduler.hpp"
#include "sim/system.hpp"

namespace populace::things {
namespace {

constexpr float flying_speed = 9; // metres a second of play

/// Raises an event about `count` goods of the thing. Its person is whoever receives them, or else the thrower.
void tell_of(Simulation& sim, EventKind kind, const Thing& thing, goods::Count count, Holder from, Holder to) {
    Event event{kind, sim.state.now(), to.person ? to.person : thing.thrower, {}, from.place};
    event.activity = event.person ? sim.state.people[event.person].top.activity : ActivityId{};
    event.detail = thing.item;
    event.amount = count;
    event.from = from;
    event.to = to;
    event.ticket = thing.id;
    event.position = thing.point;
    sim.events.raise(event);
}

/// Lands the things that are in the air, and clears away those that have lain for their item's `lies` time.
class DroppedItems final : public System {
public:
    explicit DroppedItems(Simulation& sim) : sim_(sim), things_(sim.state.things) {}

    GameTime next_tick() const override { return things_.next_expiry; }

    void tick() override {
        if (things_.next_expiry > sim_.state.now()) {
            return;
        }
        const Thing* next = first_to_expire(things_);
        for (std::size_t left = limits::per_tick(things_.rows.size());
             left > 0 && next != nullptr && next->expires <= sim_.state.now(); --left) {
            destroy_thing(sim_, *next);
            next = first_to_expire(things_);
        }
        things_.next_expiry = next != nullptr ? std::max(next->expires, sim_.state.now() + 1) : GameTime::never();
    }

    PlayTime next_play_tick() const override { return things_.next_landing; }

    void play_tick() override {
        if (things_.next_landing > sim_.state.clock.play) {
            return;
        }
        things_.next_landing = PlayTime::never();
        for (Thing& thing : lately_dropped(things_, sim_.state.clock.play)) {
            if (thing.lands <= sim_.state.clock.play) {
                land(thing);
            }
            things_.next_landing = std::min(things_.next_landing, thing.lands);
        }
    }

private:
    /// Ends the flight, and raises the item's `lands` stimulus, if it has one, with the thrower as its source.
    void land(Thing& thing) {
        thing.lands = PlayTime::never();
        tell_of(sim_, EventKind::landed, thing, thing.count, {}, {});
        if (const std::optional<std::size_t> kind = sim_.content.items[thing.item].lands) {
            senses::emit(sim_, {static_cast<std::uint16_t>(*kind), thing.point, thing.area, thing.thrower,
                                thing.thrower ? pose_of(sim_.view, thing.thrower).point : thing.from,
                                sim_.content.stimuli[*kind].range, thing.item});
        }
        thing.thrower = {};
    }

    Simulation& sim_;
    Things& things_;
};

} // namespace

void destroy_thing(Simulation& sim, const Thing& thing) {
    goods::Account& account = sim.state.goods.accounts[thing.item];
    account.set_aside -= thing.count;
    account.lost += thing.count;
    tell_of(sim, EventKind::lost, thing, thing.count, {}, {});
    sim.changes.change([&] {
        sim.changes.touch({});
        take_from_thing(sim.state.things, thing, thing.count);
    });
}

std::uint32_t put_down(Simulation& sim, Holder holder, std::size_t item, goods::Count count, const Pose& at,
                       std::optional<Point> thrown_from) {
    State& state = sim.state;
    Things& things = state.things;
    goods::Account& account = state.goods.accounts[item];
    account.set_aside += count;
    account.made += holder ? 0 : count;
    Thing thing{++things.last_id, static_cast<std::uint16_t>(item), count,           at.point, at.area,
                holder.person,    thrown_from.value_or(at.point),   state.clock.play};
    if (thrown_from) {
        const float seconds = 0.3F + (norm(at.point - *thrown_from) / flying_speed);
        thing.lands = state.clock.play +
                      std::min(static_cast<std::int64_t>(seconds * play_ticks_per_second), Thing::longest_flight);
        things.next_landing = std::min(things.next_landing, thing.lands);
    }
    if (const Seconds lies = sim.content.items[item].lies; lies > 0) {
        thing.expires = state.now() + lies;
        things.next_expiry = std::min(things.next_expiry, thing.expires);
    }
    if (!holder) {
        tell_of(sim, EventKind::made, thing, count, {}, {});
    }
    tell_of(sim, EventKind::dropped, thing, count, holder, {});
    if (!thrown_from) {
        thing.thrower = PersonId{};
    }
    sim.changes.change([&] {
        sim.changes.touch({});
        if (holder) {
            sim.changes.touch(holder);
            state.goods_to_change(holder, item) -= count;
        }
        add_thing(things, thing);
    });
    if (holder.person) {
        sim.scheduler.wake_next_tick(holder.person);
    }
    return thing.id;
}

void drop(Simulation& sim, Holder holder, std::size_t item, goods::Count count, float metres) {
    Random random(sim.content.seed, Purpose::throwing, sim.state.things.last_id);
    if (!holder.person) {
        const NavPoint nav_point = sim.view.navigator.nav_point(spread_over(holder.place, random));
        put_down(sim, holder, item, count, {nav_point.point, nav_point.area, {}});
        return;
    }
    Pose at = pose_of(sim.view, holder.person);
    const Point from = at.point;
    const nav::Surface surface = sim.view.navigator.surface();
    const nav::Walls walls = sim.view.navigator.walls();
    // Add a random error of up to a tenth of the distance plus 0.1 m, so that no two throws are quite alike.
    const Vector error_direction = toward_degrees(random.between(0, 360));
    Vector flight = at.facing * std::max(metres, 0.45F) +
                    error_direction * static_cast<float>(random.unit() * ((metres / 10) + 0.1));
    // A thing comes down on the ground of a tile, in water or on a hedge, but not in a wall or off the map.
    const auto landing = [&] {
        const NavPoint below = surface.snap(from + flight, at.area);
        return below.footing == Footing::polygon ? surface.onto_ground(below).point : from + flight;
    };
    const auto is_stopped = [&] {
        const Grid& grid = sim.map.grid;
        const bool leaves_grid =
            grid.columns > 0 && at.area == outdoors && grid.cell_at(from) && !grid.cell_at(from + flight);
        return leaves_grid || !walls.is_in_sight(from, landing(), at.area);
    };
    for (int tries = 0; walls.has_any_in(at.area) && tries < 40 && is_stopped(); ++tries) {
        flight = flight * 0.85F;
    }
    at.point = walls.has_any_in(at.area) ? landing() : from + flight;
    put_down(sim, holder, item, count, at, metres > 0 ? std::optional(from) : std::nullopt);
}

bool pick_up(Simulation& sim, PersonId id, std::uint32_t thing_id) {
    Things& things = sim.state.things;
    const Thing thing = *find_thing(things, thing_id);
    const bool in_hand = sim.content.items[thing.item].in_hand;
    const deeds::Deeds none;
    const goods::Count room = deeds::Dealing(WorldFacts(sim.content, sim.map, sim.state), none).room({id}, thing.item);
    const goods::Count count = std::min({thing.count, room, in_hand ? 1 : goods::most_count});
    if (count == 0) {
        return false;
    }
    sim.changes.change([&] {
        sim.changes.touch({});
        sim.changes.touch({id});
        take_from_thing(things, *find_thing(things, thing_id), count);
        if (const std::optional<std::size_t> before = goods::item_in_hand(sim.content, sim.state, id);
            before && in_hand) {
            drop(sim, {id}, *before, sim.state.goods.held[{id}][*before], 0);
        }
        sim.state.goods.held[{id}][thing.item] += count;
    });
    sim.state.goods.accounts[thing.item].set_aside -= count;
    tell_of(sim, EventKind::picked_up, thing, count, {}, {id});
    sim.scheduler.wake_next_tick(id);
    return true;
}

void add_systems(Simulation& sim) {
    if (!sim.content.items.empty()) {
        sim.systems.make<DroppedItems>(sim);
    }
}

} // namespace populace::things
