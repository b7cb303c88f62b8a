#include "economy/things.hpp"

#include "people/goods.hpp"
#include "space/walls.hpp"

namespace populace {
namespace {

constexpr float flying_speed = 9; // metres a second of play

void tell_of(Executor& run, EventKind kind, const Thing& thing, Count count, Holder from, Holder to) {
    Event event{kind, run.state.now(), to.person ? to.person : thing.thrower, {}, from.place};
    event.activity = event.person ? run.state.people[event.person].top.activity : ActivityId{};
    event.detail = thing.item;
    event.amount = count;
    event.from = from;
    event.to = to;
    event.ticket = thing.id;
    event.position = thing.point;
    run.events.raise(event);
}

class Ground final : public Feature {
public:
    explicit Ground(Executor& run) : run_(run), things_(run.state.things) {}

    GameTime next_tick() const override { return things_.next_expiry; }

    void tick() override {
        if (things_.next_expiry > run_.state.now()) {
            return;
        }
        const Thing* next = first_to_expire(things_);
        for (std::size_t left = limits::per_tick(things_.rows.size());
             left > 0 && next != nullptr && next->expires <= run_.state.now(); --left) {
            destroy_thing(run_, *next);
            next = first_to_expire(things_);
        }
        things_.next_expiry = next != nullptr ? std::max(next->expires, run_.state.now() + 1) : GameTime::never();
    }

    PlayTime next_play_tick() const override { return things_.next_landing; }

    void play_tick() override {
        if (things_.next_landing > run_.state.clock.play) {
            return;
        }
        things_.next_landing = PlayTime::never();
        for (Thing& thing : lately_dropped(things_, run_.state.clock.play)) {
            if (thing.lands <= run_.state.clock.play) {
                land(thing);
            }
            things_.next_landing = std::min(things_.next_landing, thing.lands);
        }
    }

private:
    void land(Thing& thing) {
        thing.lands = PlayTime::never();
        tell_of(run_, EventKind::landed, thing, thing.count, {}, {});
        if (const std::optional<std::size_t> kind = run_.definitions.items[thing.item].lands) {
            emit(run_, {static_cast<std::uint16_t>(*kind), thing.point, thing.area, thing.thrower,
                        thing.thrower ? pose_of(run_.view, thing.thrower).point : thing.from,
                        run_.definitions.stimuli[*kind].range, thing.item});
        }
        thing.thrower = {};
    }

    Executor& run_;
    Things& things_;
};

} // namespace

void destroy_thing(Executor& run, const Thing& thing) {
    Account& account = run.state.goods.accounts[thing.item];
    account.set_aside -= thing.count;
    account.lost += thing.count;
    tell_of(run, EventKind::lost, thing, thing.count, {}, {});
    run.change([&] {
        run.touch({});
        take_from_thing(run.state.things, thing, thing.count);
    });
}

std::uint32_t put_down(Executor& run, Holder holder, std::size_t item, Count count, const Pose& at,
                       std::optional<Point> thrown_from) {
    State& state = run.state;
    Things& things = state.things;
    Account& account = state.goods.accounts[item];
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
    if (const Seconds lies = run.definitions.items[item].lies; lies > 0) {
        thing.expires = state.now() + lies;
        things.next_expiry = std::min(things.next_expiry, thing.expires);
    }
    if (!holder) {
        tell_of(run, EventKind::made, thing, count, {}, {});
    }
    tell_of(run, EventKind::dropped, thing, count, holder, {});
    thing.thrower = thrown_from ? thing.thrower : PersonId{};
    run.change([&] {
        run.touch({});
        if (holder) {
            run.touch(holder);
            state.goods_to_change(holder, item) -= count;
        }
        add_thing(things, thing);
    });
    if (holder.person) {
        run.nudge(holder.person);
    }
    return thing.id;
}

void drop(Executor& run, Holder holder, std::size_t item, Count count, float metres) {
    Random random(run.definitions.seed, Purpose::throwing, run.state.things.last_id);
    if (!holder.person) {
        const Spot spot = run.view.space.spot(spread_over(holder.place, random));
        put_down(run, holder, item, count, {spot.point, spot.area, {}});
        return;
    }
    Pose at = pose_of(run.view, holder.person);
    const Point from = at.point;
    const bool walled = run.view.space.graph().is_walled(at.area);
    const Grid& grid = run.definitions.map.grid;
    // No two throws are quite alike.
    const Vector astray = toward_degrees(random.between(0, 360));
    Vector flight =
        at.facing * std::max(metres, 0.45F) + astray * static_cast<float>(random.unit() * ((metres / 10) + 0.1));
    for (int tries = 0;
         walled && tries < 40 && (!grid.cell_at(from + flight) || !is_in_line_of_sight(grid, from, from + flight));
         ++tries) {
        flight = flight * 0.85F;
    }
    at.point = from + flight;
    put_down(run, holder, item, count, at, metres > 0 ? std::optional(from) : std::nullopt);
}

bool pick_up(Executor& run, PersonId id, std::uint32_t thing_id) {
    Things& things = run.state.things;
    const Thing thing = *find_thing(things, thing_id);
    const bool in_hand = run.definitions.items[thing.item].in_hand;
    const Deeds none;
    const Count room = Dealing(WorldFacts(run.definitions, run.state), none).room({id}, thing.item);
    const Count count = std::min({thing.count, room, in_hand ? 1 : most_count});
    if (count == 0) {
        return false;
    }
    run.change([&] {
        run.touch({});
        run.touch({id});
        take_from_thing(things, *find_thing(things, thing_id), count);
        if (const std::optional<std::size_t> before = item_in_hand(run.definitions, run.state, id); before && in_hand) {
            drop(run, {id}, *before, run.state.goods.held[{id}][*before], 0);
        }
        run.state.goods.held[{id}][thing.item] += count;
    });
    run.state.goods.accounts[thing.item].set_aside -= count;
    tell_of(run, EventKind::picked_up, thing, count, {}, {id});
    run.nudge(id);
    return true;
}

void emit(Executor& run, Stimulus stimulus) {
    stimulus.time = run.state.now();
    run.state.stimuli.waiting.push_back(stimulus);
    Event event{EventKind::stimulus_raised, stimulus.time, stimulus.source};
    event.detail = stimulus.kind;
    event.amount = stimulus.range;
    event.position = stimulus.point;
    run.events.raise(event);
}

void emit_from(Executor& run, std::size_t kind, Holder holder) {
    Stimulus stimulus{static_cast<std::uint16_t>(kind)};
    stimulus.range = run.definitions.stimuli[kind].range;
    if (holder.person) {
        const Pose pose = pose_of(run.view, holder.person);
        stimulus.point = pose.point;
        stimulus.area = pose.area;
        stimulus.source = holder.person;
        stimulus.item = static_cast<std::uint16_t>(
            item_in_hand(run.definitions, run.state, holder.person).value_or(Stimulus::none));
    } else {
        stimulus.point = run.view.space.spot(holder.place).point;
        stimulus.area = run.view.space.spot(holder.place).area;
    }
    stimulus.source_point = stimulus.point;
    emit(run, stimulus);
}

std::unique_ptr<Feature> make_things(Executor& run) { return std::make_unique<Ground>(run); }

} // namespace populace
