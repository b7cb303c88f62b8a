// Carries out orders, which are the game's commands to people: hold, go, act or follow. Whenever a person with orders
// wakes, `OrderSystem` decides which one is in charge and moves it on. The person's stack of frames (activities)
// belongs to one owner at a time: an order's id, or 0 for their own life. When the owner changes, the frames are
// suspended in `Orders::suspended`, and they are resumed when that owner is in charge again.

#include "features/orders/orders.hpp"

#include "features/bodies/queries.hpp"
#include "features/orders/module.hpp"
#include "features/pursuit/pursuit.hpp"
#include "features/schedules/commitments.hpp"
#include "sim/activity_stack.hpp"
#include "sim/decision.hpp"
#include "sim/movement.hpp"
#include "sim/option_evaluator.hpp"
#include "sim/scheduler.hpp"
#include "sim/stage_runner.hpp"
#include "sim/system.hpp"
#include "sim/tallies.hpp"
#include "sim/turns.hpp"

namespace populace::orders {
namespace {

using Status = Order::Status;

/// How often a follower checks where the leader is going.
constexpr Seconds glance = 30;
/// After an order, a person does not go back to an activity that would have ended this long ago.
constexpr Seconds stale_after = 30 * minute;

void announce(Simulation& sim, EventKind kind, const Order& order, Outcome outcome, double amount = 0) {
    if (order.is_quiet != 0) {
        return;
    }
    Event event{kind,
                sim.state.now(),
                order.person,
                order.activity,
                order.place,
                order.leader,
                static_cast<std::uint32_t>(outcome),
                amount};
    event.ticket = order.id;
    sim.events.raise(event);
}

/// Raises the event and erases the order, which leaves `order` dangling. The order's frames, on the stack or suspended,
/// are cleared away at the person's next update.
void end_order(Simulation& sim, const Order& order, Outcome outcome) {
    announce(sim, EventKind::order_ended, order, outcome);
    if (order.observer != 0) {
        sim.state.sight.observers.at(order.observer - 1U) = {};
        sim.state.sight.count_observers();
    }
    erase_row(sim.state.orders.rows, order);
}

/// The frames of one stack, from the bottom up.
struct TakenFrames {
    /// One frame can be paused for each of the ten priorities, beneath the top one.
    std::array<SuspendedFrame, 11> room{};
    std::size_t count = 0;

    std::span<SuspendedFrame> all() { return std::span(room).first(count); }
};

/// Removes and returns the person's suspended frames of one owner.
TakenFrames take_suspended(Orders& orders, PersonId id, std::uint32_t owner) {
    const auto theirs = std::ranges::equal_range(orders.suspended, id, {}, &SuspendedFrame::person);
    TakenFrames taken;
    for (const SuspendedFrame& each : theirs) {
        if (each.owner == owner) {
            taken.room.at(taken.count++) = each;
        }
    }
    orders.suspended.erase(std::ranges::remove(theirs, owner, &SuspendedFrame::owner).begin(), theirs.end());
    return taken;
}

/// Starts an activity on an empty stack, whether or not it is one of the person's options.
void start_ordered(Simulation& sim, PersonId id, ActivityId activity) {
    sim.stages.break_off(id);
    Person& person = sim.state.people[id];
    const Archetype& archetype = sim.content.archetypes[person.archetype];
    // If a smart object at this place offers the activity, the person does the object's version, and takes a slot here.
    const auto offer = std::ranges::find_if(archetype.offers, [&](const Archetype::Offer& each) {
        return sim.content.activities[archetype.options[each.option].activity].base == activity &&
               sim.map.is_among(sim.content.objects[each.object].at, person.at.place);
    });
    const bool offered = offer != archetype.offers.end();
    person.top = {};
    person.top.activity = offered ? archetype.options[offer->option].activity : own_way(sim.content, person, activity);
    person.top.flags.set(FrameFlag::ordered);
    sim.tallies.tally(person, Tallied::started);
    sim.raise(EventKind::activity_started, id);
    if (!offered || sim.content.activities[person.top.activity].gathers) {
        sim.stages.proceed(id, sim.stages.begin_stage(id));
        return;
    }
    const nav::Reach here{person.at.place, 0};
    const SlotName slot = sim.content.activities[person.top.activity].target.slot;
    const Refusal refusal = OptionEvaluator(sim.view, id).admits(here, true, slot);
    sim.stages.proceed(id, refusal == Refusal::none ? sim.movement.set_out(id, here, true, slot)
                                                    : sim.stages.fail({failure_cause_of(refusal)}));
}

/// Whether a follower can do with going to the leader's place, which costs nothing while they walk unseen.
bool follows_by_place(const State& state, const Order& order) {
    if (order.kind != Order::Kind::follow || !order.leader || order.distance > 0 || order.pace > 0) {
        return false;
    }
    const Person& leader = state.people[order.leader];
    const bodies::Body* body = bodies::body_of(state, order.leader);
    const bool is_seen_to_move = body != nullptr && (leader.flags.has(PersonFlag::walking) ||
                                                     (body->mover == bodies::Mover::game && !leader.top.activity));
    return leader.at.place && !is_seen_to_move && !state.orders.is_player(order.leader);
}

/// Returns the pursuit that carries the order out, if it is of that sort.
std::optional<pursuit::Aim> aim_of(const State& state, const Order& order) {
    using Kind = pursuit::Aim::Kind;
    const auto aim = [&order](Kind kind, float distance, float pace) {
        return pursuit::Aim{kind,
                            order.leader,
                            order.point,
                            order.area,
                            order.place,
                            order.distance > 0 ? order.distance : distance,
                            order.pace > 0 ? order.pace : pace,
                            PlayTime::never(),
                            kind == Kind::chase ? 80U : 0U,
                            order.id};
    };
    switch (order.kind) {
    case Order::Kind::follow:
        return follows_by_place(state, order) ? std::nullopt : std::optional(aim(Kind::follow, 2, 3.5F));
    case Order::Kind::escort:
        return order.status == Status::under_way ? std::optional(aim(Kind::lead, 8, 1)) : std::nullopt;
    case Order::Kind::chase: return aim(Kind::chase, 1.5F, 3);
    case Order::Kind::flee: return aim(Kind::flee, 20, 2.5F);
    default: return std::nullopt;
    }
}

/// Whether the library gives orders of its own. The system is then there from the start, since none can be added in the
/// middle of a tick.
bool has_own_orders(const Simulation& sim) {
    return sim.content.gives_orders && (sim.content.society.used || sim.state.sight.used != 0);
}

/// Decides which order is in charge of each person, suspends what it displaces, and walks the person to its place.
class OrderSystem final : public PersonSystem {
public:
    explicit OrderSystem(Simulation& sim) : sim_(sim), orders_(sim.state.orders) {
        // Arrests and sentences come within a step, which is not to allocate.
        constexpr std::size_t usual_most = 64;
        frames_.reserve(sim.content.paused_depth + 1);
        orders_.rows.reserve(usual_most);
        orders_.suspended.reserve(2 * usual_most);
    }

    /// It may be made as the first order is given, and must then run where it will after a load.
    Position position() const override { return Position::late; }

    GameTime update(PersonId id) override {
        if (!sim_.state.people[id].flags.has(PersonFlag::ordered) && orders_.of(id).empty()) {
            return GameTime::never();
        }
        // Each pass but the last ends an order, so the loop is finite.
        for (;;) {
            GameTime again = GameTime::never();
            Order* order = settle_who_is_in_charge(id, again);
            if (order == nullptr) {
                return again;
            }
            if (const std::optional<GameTime> next = carry_out(*order)) {
                return std::min(again, *next);
            }
        }
    }

    void activity_ending(PersonId id, Outcome outcome) override {
        const Order* order = orders_.in_charge_of(id);
        if (order == nullptr || !sim_.state.people[id].top.flags.has(FrameFlag::ordered) ||
            order->status != Status::acting) {
            return;
        }
        if (outcome == Outcome::aborted) {
            // Something has broken in that the activity could not be paused for, so the order starts it again.
            std::ranges::find(orders_.of(id), order->id, &Order::id)->status = Status::arrived;
        } else {
            end_order(sim_, *order, outcome);
        }
    }

    /// Someone who is being talked to keeps their seat and their post until the talk is over.
    bool stays_on(PersonId id) override {
        Person& person = sim_.state.people[id];
        if (orders_.talk_of(id, sim_.state.now()) == nullptr || !person.top.flags.has(FrameFlag::running) ||
            person.flags.has(PersonFlag::asking) || person.top.flags.has(FrameFlag::reacting)) {
            return false;
        }
        if (person.ends <= sim_.state.now() || person.play_wake <= sim_.state.clock.play) {
            person.ends = sim_.state.now() + 5;
            person.play_wake = PlayTime::never();
        }
        return true;
    }

    bool allows_speculation() const override { return true; }
    bool allows_speculation_for(PersonId id) const override { return orders_.rows.empty() || orders_.of(id).empty(); }

private:
    /// Ends the orders whose time is up, fails waiting ones whose place cannot be reached, and starts those whose time
    /// to set out has come. Brings `again` forward to the next time that one of these may happen.
    void keep_time(PersonId id, GameTime& again) {
        const GameTime now = sim_.state.now();
        for (std::size_t i = orders_.of(id).size(); i-- > 0;) {
            Order& order = orders_.of(id)[i];
            const Length way = order.status == Status::waiting && order.place ? way_to(id, order.place) : 0;
            if (order.until <= now || way >= unreachable) {
                const bool is_open_ended = order.kind == Order::Kind::talk || order.kind == Order::Kind::jail;
                end_order(sim_, order,
                          is_open_ended || (order.status == Status::arrived && !order.activity) ? Outcome::done
                                                                                                : Outcome::failed);
                continue;
            }
            again = std::min(again, order.until);
            if (order.status != Status::waiting) {
                continue;
            }
            const GameTime leaves =
                order.by +
                -(order.place ? OptionEvaluator(sim_.view, id).longest_walk(order.place) + schedules::early_by : 0);
            if (order.by == GameTime::never() || leaves <= now) {
                // A talk takes charge only to stop someone who would otherwise walk off.
                const auto flags = sim_.state.people[id].flags;
                const bool stays = flags.has(PersonFlag::in_stage) && !flags.has(PersonFlag::walking) &&
                                   row_of(sim_.state.pursuits, id) == nullptr &&
                                   (order.is_quiet == 0 || !orders_.is_player(id));
                order.status = order.kind == Order::Kind::talk && stays ? Status::waiting : Status::under_way;
            } else {
                again = std::min(again, schedules::look_again_before(sim_.state, id, leaves));
            }
        }
    }

    Length way_to(PersonId id, PlaceId place) const {
        OptionEvaluator evaluator(sim_.view, id);
        return evaluator.way_past_locks({place, evaluator.way_to(place)});
    }

    /// Returns the order that is to be in charge: of those that have begun, the highest in priority, and of equals the
    /// latest. If that is a change, it swaps the person's stack for that order's. With no order left to take charge, it
    /// gives the person back their own life and returns null.
    Order* settle_who_is_in_charge(PersonId id, GameTime& again) {
        keep_time(id, again);
        Person& person = sim_.state.people[id];
        Order* next = nullptr;
        Order* present = nullptr;
        for (Order& order : orders_.of(id)) {
            if (order.in_charge != 0) {
                present = &order;
            }
            if (order.status != Status::waiting && (next == nullptr || order.priority >= next->priority)) {
                next = &order;
            }
        }
        const bool ordered = person.flags.has(PersonFlag::ordered);
        if (next == present && ordered == (next != nullptr)) {
            return next;
        }
        if (ordered && present == nullptr) {
            // The order that owned the stack has ended, so there is nothing to keep.
            sim_.stack.clear_stack(id, {FailureCause::ordered});
        } else {
            frames_.clear();
            sim_.stack.suspend(id, present != nullptr ? present->id : 0, frames_);
            orders_.suspended.insert(std::ranges::upper_bound(orders_.suspended, id, {}, &SuspendedFrame::person),
                                     frames_.begin(), frames_.end());
        }
        if (present != nullptr) {
            present->in_charge = 0;
        }
        pursuit::stop_pursuing(sim_.state, id);
        clear_orphans(id);
        person.flags.set(PersonFlag::ordered, next != nullptr);
        again = std::min(again, sim_.state.now() + 1);
        if (next == nullptr) {
            give_back(id);
            return nullptr;
        }
        next->in_charge = 1;
        // Resuming the order's activity may finish it and so end the order, which is why the choice is made again.
        sim_.stack.resume_suspended(id, take_suspended(orders_, id, next->id).all(), true);
        return settle_who_is_in_charge(id, again);
    }

    /// Aborts the suspended frames of orders that have ended meanwhile.
    void clear_orphans(PersonId id) {
        const auto is_orphan = [&](const SuspendedFrame& each) {
            return each.owner != 0 && std::ranges::count(orders_.of(id), each.owner, &Order::id) == 0;
        };
        for (;;) {
            const auto theirs = std::ranges::equal_range(orders_.suspended, id, {}, &SuspendedFrame::person);
            const auto orphan = std::ranges::find_if(theirs, is_orphan);
            if (orphan == theirs.end()) {
                return;
            }
            sim_.stack.resume_suspended(id, take_suspended(orders_, id, orphan->owner).all(), false);
        }
    }

    /// Resumes the person's own activities, or aborts them if all are stale and none answers a commitment. The time
    /// away counts toward a plain stay, so a sleeper still gets up in the morning. Work with deeds goes on where it
    /// stopped.
    void give_back(PersonId id) {
        TakenFrames taken = take_suspended(orders_, id, 0);
        const std::span<SuspendedFrame> frames = taken.all();
        bool worth_it = false;
        for (SuspendedFrame& each : frames) {
            const Seconds away = sim_.state.now() - each.since;
            const Stage& stage = sim_.stage_of(each.frame);
            worth_it = worth_it || each.frame.flags.has(FrameFlag::committed) ||
                       away < (stage.play_time ? 0 : each.frame.left) + stale_after;
            if (each.frame.left > 0 && !stage.play_time && stage.is_plain_stay()) {
                each.frame.left = static_cast<std::uint32_t>(std::max<Seconds>(each.frame.left - away, 1));
            }
        }
        sim_.stack.resume_suspended(id, frames, worth_it);
    }

    /// Moves the order on: starts its walk, reports the arrival, and then starts its activity or has the person wait.
    /// Returns when to look again, or nothing if the order has ended.
    std::optional<GameTime> carry_out(Order& order) {
        const PersonId id = order.person;
        const Person& person = sim_.state.people[id];
        const GameTime now = sim_.state.now();
        // A follower who can be seen sets off sooner.
        const Seconds look_after = person.flags.has(PersonFlag::embodied) ? glance / 6 : glance;
        const GameTime again = order.kind == Order::Kind::follow ? now + look_after : GameTime::never();
        if (person.top.activity) {
            return again;
        }
        if (const std::optional<pursuit::Aim> aim = aim_of(sim_.state, order)) {
            return pursue(order, *aim) ? std::optional(now + 5) : std::nullopt;
        }
        if (row_of(sim_.state.pursuits, id) != nullptr) {
            pursuit::stop_pursuing(sim_.state, id);
            sim_.stages.break_off(id);
        }
        const PlaceId goal = order.kind == Order::Kind::follow ? sim_.state.people[order.leader].at.place : order.place;
        if (goal && person.at.place != goal && !sim_.movement.head_for(id, goal) && !order.leader) {
            end_order(sim_, order, Outcome::failed);
            return std::nullopt;
        }
        if (person.flags.has(PersonFlag::walking)) {
            return again;
        }
        if (order.status == Status::under_way) {
            order.status = Status::arrived;
            if (order.place) {
                announce(sim_, EventKind::order_arrived, order, Outcome::done,
                         static_cast<double>(std::max<Seconds>(now - order.by, 0)));
            }
        }
        if (order.kind == Order::Kind::act) {
            order.status = Status::acting;
            start_ordered(sim_, id, order.activity);
            return orders_.in_charge_of(id) != nullptr ? std::optional(now + 1) : std::nullopt;
        }
        if (!person.flags.has(PersonFlag::in_stage)) {
            sim_.stages.hold(id, GameTime::never());
        }
        return again;
    }

    /// Starts the next leg of the order's pursuit, unless one is under way. Returns false if the order has ended.
    bool pursue(Order& order, pursuit::Aim aim) {
        const PersonId id = order.person;
        pursuit::Pursuit* own = row_of(sim_.state.pursuits, id);
        if (own != nullptr && sim_.state.people[id].flags.has(PersonFlag::in_stage)) {
            own->aim.point = order.leader ? own->aim.point : order.point;
            own->aim.area = order.leader ? own->aim.area : order.area;
            return true;
        }
        sim_.stages.break_off(id);
        if (order.leader) {
            const Pose pose = pose_of(sim_.view, order.leader);
            aim.point = pose.point;
            aim.area = pose.area;
        }
        const Progress progress = pursuit::pursue(sim_, id, aim);
        if (progress == Progress::finished && order.kind == Order::Kind::escort) {
            order.status = Status::arrived;
            announce(sim_, EventKind::order_arrived, order, Outcome::done);
            sim_.stages.hold(id, GameTime::never());
        } else if (progress != Progress::running) {
            end_order(sim_, order, progress == Progress::finished ? Outcome::done : Outcome::failed);
            return false;
        } else if (order.kind == Order::Kind::follow || order.kind == Order::Kind::flee) {
            order.status = Status::arrived;
        }
        return true;
    }

    Simulation& sim_;
    Orders& orders_;
    std::vector<SuspendedFrame> frames_; ///< Scratch room for those that are being suspended.
};

} // namespace

std::uint32_t give_order(Simulation& sim, Order order) {
    Orders& orders = sim.state.orders;
    if (orders.last_id == 0 && !has_own_orders(sim)) {
        sim.systems.make<OrderSystem>(sim);
    }
    if (order.kind == Order::Kind::play || (order.is_quiet == 0 && order.kind != Order::Kind::jail)) {
        sim.state.census.mark_changed(order.person);
    }
    order.id = ++orders.last_id;
    insert_row(orders.rows, order);
    sim.scheduler.wake_next_tick(order.person);
    return order.id;
}

bool release_order(Simulation& sim, std::uint32_t id) {
    const auto order = std::ranges::find(sim.state.orders.rows, id, &Order::id);
    if (order == sim.state.orders.rows.end() || order->is_quiet != 0) {
        return false;
    }
    sim.scheduler.wake_next_tick(order->person);
    end_order(sim, *order, Outcome::aborted);
    return true;
}

void fail_orders(Simulation& sim, const std::function<bool(const Order&)>& doomed) {
    const std::vector<Order>& rows = sim.state.orders.rows;
    for (std::size_t i = 0; i < rows.size();) {
        if (doomed(rows[i])) {
            sim.scheduler.wake_next_tick(rows[i].person);
            end_order(sim, rows[i], Outcome::failed);
        } else {
            ++i;
        }
    }
}

void fail_stage(Simulation& sim, PersonId id, FailureCause cause) {
    const Person& person = sim.state.people[id];
    const bool for_order = person.flags.has(PersonFlag::ordered) && !person.top.activity;
    sim.stages.end_stage(id, sim.stages.fail({cause}));
    if (!for_order) {
        sim.turns.update_now(id);
        return;
    }
    fail_orders(sim, [id](const Order& order) {
        return order.person == id && order.in_charge != 0 && !order.leader && order.place;
    });
    // A follower tries again, but not before the next tick.
    sim.scheduler.wake_next_tick(id);
}

void activities_aborted(Simulation& sim, PersonId id) {
    while (const SuspendedFrame* first = row_of(sim.state.orders.suspended, id)) {
        sim.stack.resume_suspended(id, take_suspended(sim.state.orders, id, first->owner).all(), false);
    }
}

void add_systems(Simulation& sim) {
    if (sim.state.orders.last_id > 0 || has_own_orders(sim)) {
        sim.systems.make<OrderSystem>(sim);
    }
    if (has_own_orders(sim)) {
        add_detaining(sim);
    }
}

} // namespace populace::orders
