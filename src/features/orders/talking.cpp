// Has a stay that `detains` hold the person's partner in a talk for as long as it lasts, as a guard does a thief.

#include "features/orders/module.hpp"
#include "features/orders/orders.hpp"
#include "features/scenes/queries.hpp"
#include "load/reading.hpp"
#include "model/census.hpp"
#include "sim/system.hpp"

namespace populace::orders {
namespace {

class Detaining final : public PersonSystem {
public:
    explicit Detaining(Simulation& sim) : sim_(sim), state_(sim.state) {}

    void stay_began(PersonId id) override {
        const PersonId other = detains(id) ? scenes::partner_of(state_, id) : PersonId{};
        // A stay waits while its doer is held, so two who held each other would never part.
        if (other && is_alive(state_, other) && !is_held_by(id, other)) {
            Order talk;
            talk.person = other;
            talk.kind = Order::Kind::talk;
            talk.leader = id;
            talk.priority = INT32_MIN + 1;
            talk.is_quiet = 1;
            give_order(sim_, talk);
        }
    }

    void stage_left(PersonId id) override {
        if (detains(id)) {
            fail_orders(sim_, [id](const Order& order) { return order.is_quiet != 0 && order.leader == id; });
        }
    }

    bool allows_speculation() const override { return true; }

private:
    /// Returns true if `other` detains the person, or detains someone who does, however long the chain.
    bool is_held_by(PersonId id, PersonId other) const {
        return std::ranges::any_of(state_.orders.of(id), [&](const Order& order) {
            return order.is_quiet != 0 && (order.leader == other || is_held_by(order.leader, other));
        });
    }

    bool detains(PersonId id) const {
        const Frame& top = state_.people[id].top;
        return top.activity && sim_.stage_of(top).detains;
    }

    Simulation& sim_;
    State& state_;
};

} // namespace

void read_stay_keys(load::Reading& reading, toml::Fields& keys, const load::StageContext& context, Stage& stage) {
    stage.detains = keys["detains"].flag(false);
    reading.out.gives_orders = reading.out.gives_orders || stage.detains;
    if (stage.detains && !context.reacts && !context.seeks) {
        keys["detains"].fail_at_key(R"(there is nobody to detain; add "with", or "reacts")");
    }
}

void add_detaining(Simulation& sim) { sim.systems.make<Detaining>(sim); }

} // namespace populace::orders
