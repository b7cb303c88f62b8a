#include "calls/orders.hpp"

#include "calls/calls.hpp"

namespace populace {
namespace {

using Status = Order::Status;

/// How often a follower looks where their leader is going.
constexpr Seconds glance = 30;
/// What would have been over this long ago is not gone back to.
constexpr Seconds stale_after = 30 * minute;

void announce(Executor& run, EventKind kind, const Order& order, Outcome outcome, double amount = 0) {
    Event event{kind,
                run.state.now(),
                order.person,
                order.activity,
                order.place,
                order.leader,
                static_cast<std::uint32_t>(outcome),
                amount};
    event.ticket = order.id;
    run.events.raise(event);
}

/// What the order has on their stack or on the shelf is cleared away when they are next attended.
void end_order(Executor& run, const Order& order, Outcome outcome) {
    announce(run, EventKind::order_ended, order, outcome);
    erase_row(run.state.orders.rows, order);
}

std::vector<Shelved> take_shelved(Orders& orders, PersonId id, std::uint32_t owner) {
    const auto theirs = std::ranges::equal_range(orders.shelved, id, {}, &Shelved::person);
    const auto taken = std::stable_partition(theirs.begin(), theirs.end(),
                                             [owner](const Shelved& each) { return each.owner != owner; });
    std::vector<Shelved> frames(taken, theirs.end());
    orders.shelved.erase(taken, theirs.end());
    return frames;
}

class Commander final : public Feature {
public:
    explicit Commander(Executor& run) : run_(run), orders_(run.state.orders) {}

    GameTime attend(PersonId id) override {
        if (!run_.state.people[id].flags.has(PersonFlag::ordered) && orders_.of(id).empty()) {
            return GameTime::never();
        }
        // Each pass but the last ends an order.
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
        if (order == nullptr || !run_.state.people[id].top.flags.has(FrameFlag::ordered) ||
            order->status != Status::acting) {
            return;
        }
        if (outcome == Outcome::aborted) {
            // Something broke in that it could not wait out, so it starts again.
            std::ranges::find(orders_.of(id), order->id, &Order::id)->status = Status::arrived;
        } else {
            end_order(run_, *order, outcome);
        }
    }

private:
    /// Ends the orders whose time is up, and starts those whose time to set out has come.
    void keep_time(PersonId id, GameTime& again) {
        const GameTime now = run_.state.now();
        for (std::size_t i = orders_.of(id).size(); i-- > 0;) {
            Order& order = orders_.of(id)[i];
            const Length way = order.status == Status::waiting && order.place ? way_to(id, order.place) : 0;
            if (order.until <= now || way >= unreachable) {
                end_order(run_, order,
                          order.status == Status::arrived && !order.activity ? Outcome::done : Outcome::failed);
                continue;
            }
            again = std::min(again, order.until);
            if (order.status != Status::waiting) {
                continue;
            }
            const GameTime leaves =
                order.by + -(order.place ? Survey(run_.view, id).longest_walk(order.place) + early_by : 0);
            if (order.by == GameTime::never() || leaves <= now) {
                order.status = Status::under_way;
            } else {
                again = std::min(again, look_again_before(run_.state, id, leaves));
            }
        }
    }

    Length way_to(PersonId id, PlaceId place) const {
        Survey survey(run_.view, id);
        return survey.way_past_locks({place, survey.way_to(place)});
    }

    /// The highest order that has begun, and of equals the latest. Their stack is made that order's.
    Order* settle_who_is_in_charge(PersonId id, GameTime& again) {
        keep_time(id, again);
        Person& person = run_.state.people[id];
        Order* next = nullptr;
        Order* present = nullptr;
        for (Order& order : orders_.of(id)) {
            present = order.in_charge != 0 ? &order : present;
            next = order.status != Status::waiting && (next == nullptr || order.priority >= next->priority) ? &order
                                                                                                            : next;
        }
        const bool ordered = person.flags.has(PersonFlag::ordered);
        if (next == present && ordered == (next != nullptr)) {
            return next;
        }
        if (ordered && present == nullptr) {
            run_.clear_stack(id);
        } else {
            std::vector<Shelved> frames;
            run_.shelve(id, present != nullptr ? present->id : 0, frames);
            orders_.shelved.insert(std::ranges::upper_bound(orders_.shelved, id, {}, &Shelved::person), frames.begin(),
                                   frames.end());
        }
        if (present != nullptr) {
            present->in_charge = 0;
        }
        clear_orphans(id);
        person.flags.set(PersonFlag::ordered, next != nullptr);
        again = std::min(again, run_.state.now() + 1);
        if (next == nullptr) {
            give_back(id);
            return nullptr;
        }
        next->in_charge = 1;
        // Going on with its activity may finish it, and so end the order.
        run_.unshelve(id, take_shelved(orders_, id, next->id), true);
        return settle_who_is_in_charge(id, again);
    }

    /// Aborts what is shelved for orders that have ended meanwhile.
    void clear_orphans(PersonId id) {
        const auto is_orphan = [&](const Shelved& each) {
            return each.owner != 0 && std::ranges::count(orders_.of(id), each.owner, &Order::id) == 0;
        };
        for (;;) {
            const auto theirs = std::ranges::equal_range(orders_.shelved, id, {}, &Shelved::person);
            const auto orphan = std::ranges::find_if(theirs, is_orphan);
            if (orphan == theirs.end()) {
                return;
            }
            run_.unshelve(id, take_shelved(orders_, id, orphan->owner), false);
        }
    }

    /// Their own time has gone on meanwhile: a night's sleep is not made up for, though work is.
    void give_back(PersonId id) {
        std::vector<Shelved> frames = take_shelved(orders_, id, 0);
        bool worth_it = false;
        for (Shelved& each : frames) {
            const Seconds away = run_.state.now() - each.since;
            const Stage& stage = run_.stage_of(each.frame);
            worth_it = worth_it || each.frame.flags.has(FrameFlag::called) ||
                       away < (stage.play_time ? 0 : each.frame.left) + stale_after;
            if (each.frame.left > 0 && !stage.play_time && stage.verb == Verb::stay) {
                each.frame.left = static_cast<std::uint32_t>(std::max<Seconds>(each.frame.left - away, 1));
            }
        }
        run_.unshelve(id, frames, worth_it);
    }

    /// Gives when to look again, or nothing if the order has ended.
    std::optional<GameTime> carry_out(Order& order) {
        const PersonId id = order.person;
        const Person& person = run_.state.people[id];
        const GameTime now = run_.state.now();
        const GameTime again = order.kind == Order::Kind::follow ? now + glance : GameTime::never();
        if (person.top.activity) {
            return again;
        }
        const PlaceId goal = order.leader ? run_.state.people[order.leader].at.place : order.place;
        if (goal && person.at.place != goal && !run_.head_for(id, goal) && !order.leader) {
            end_order(run_, order, Outcome::failed);
            return std::nullopt;
        }
        if (person.flags.has(PersonFlag::walking)) {
            return again;
        }
        if (order.status == Status::under_way) {
            order.status = Status::arrived;
            if (order.place) {
                announce(run_, EventKind::order_arrived, order, Outcome::done,
                         static_cast<double>(std::max<Seconds>(now - order.by, 0)));
            }
        }
        if (order.kind == Order::Kind::act) {
            order.status = Status::acting;
            run_.start_ordered(id, order.activity);
            return orders_.in_charge_of(id) != nullptr ? std::optional(now + 1) : std::nullopt;
        }
        if (!person.flags.has(PersonFlag::in_stage)) {
            run_.hold(id, GameTime::never());
        }
        return again;
    }

    Executor& run_;
    Orders& orders_;
};

} // namespace

std::uint32_t give_order(Executor& run, Order order) {
    Orders& orders = run.state.orders;
    order.id = ++orders.last_id;
    insert_row(orders.rows, order);
    run.nudge(order.person);
    return order.id;
}

bool release_order(Executor& run, std::uint32_t id) {
    const auto order = std::ranges::find(run.state.orders.rows, id, &Order::id);
    if (order == run.state.orders.rows.end()) {
        return false;
    }
    run.nudge(order->person);
    end_order(run, *order, Outcome::aborted);
    return true;
}

void fail_orders(Executor& run, const std::function<bool(const Order&)>& doomed) {
    const std::vector<Order>& rows = run.state.orders.rows;
    for (std::size_t i = 0; i < rows.size();) {
        if (doomed(rows[i])) {
            run.nudge(rows[i].person);
            end_order(run, rows[i], Outcome::failed);
        } else {
            ++i;
        }
    }
}

void fail_stage(Executor& run, PersonId id) {
    const Person& person = run.state.people[id];
    const bool for_order = person.flags.has(PersonFlag::ordered) && !person.top.activity;
    run.end_stage(id, Progress::failed);
    if (!for_order) {
        run.attend_now(id);
        return;
    }
    fail_orders(run, [id](const Order& order) { return order.person == id && order.in_charge != 0 && !order.leader; });
    // A follower tries again, but not within the same frame.
    run.nudge(id);
}

void abort_everything(Executor& run, PersonId id) {
    run.abort_stack(id);
    while (const Shelved* first = row_of(run.state.orders.shelved, id)) {
        run.unshelve(id, take_shelved(run.state.orders, id, first->owner), false);
    }
}

std::unique_ptr<Feature> make_orders(Executor& run) { return std::make_unique<Commander>(run); }

} // namespace populace
