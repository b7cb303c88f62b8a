// Offers company to a player, by a request that the game accepts or refuses.

#include "features/scenes/offers.hpp"

#include "features/pursuit/queries.hpp"
#include "features/scenes/queries.hpp"
#include "model/census.hpp"
#include "sim/requests.hpp"
#include "sim/stage_runner.hpp"

namespace populace::scenes {
namespace {

constexpr float conversation_metres = 6;
constexpr std::int64_t offer_ticks = 10 * play_ticks_per_second;

bool is_by(const View& view, PersonId id, PersonId player) {
    return is_alive(view.state, player) &&
           pursuit::is_within_reach(view, pursuit::standpoint_of(view, id), pursuit::standpoint_of(view, player),
                                    conversation_metres);
}

/// Returns a player who is free, stands by the person, suits the `pick`, and is not with anyone else.
PersonId player_to_pick(const Simulation& sim, PersonId id, const Stage& stage) {
    WorldFacts facts(sim.content, sim.map, sim.state, id);
    const auto is_offer_to_them = [&](const Request& request) {
        return request.kind == Request::Kind::offer && partner_of(sim.state, request.person) == facts.partner;
    };
    for (const orders::Order& order : sim.state.orders.rows) {
        facts.partner = order.person;
        if (order.kind == orders::Order::Kind::play && order.in_charge != 0 && order.person != id &&
            is_by(sim.view, id, order.person) && stage.settings_as<Pick>().with.holds(facts) &&
            std::ranges::none_of(sim.state.requests.rows, is_offer_to_them)) {
            return order.person;
        }
    }
    return {};
}

} // namespace

bool is_with_player(const View& view, PersonId id) {
    const PersonId partner = view.state.orders.rows.empty() ? PersonId{} : partner_of(view.state, id);
    return view.state.orders.is_player(partner) && is_by(view, id, partner);
}

bool offer_company(Simulation& sim, PersonId id, const Stage& stage) {
    Frame& top = sim.state.people[id].top;
    if (sim.content.society.used && !top.flags.has_any(never_paused)) {
        if (const PersonId player = player_to_pick(sim, id, stage)) {
            sim.state.society.quarries[id] = {society::known_as(sim.state, player)};
            top.flags.set(FrameFlag::sought);
        }
    }
    if (!is_with_player(sim.view, id)) {
        return false;
    }
    sim.stages.hold(id, GameTime::never(), sim.state.clock.play_ceiling() + offer_ticks);
    ask(sim, {Request::Kind::offer, id, GameTime::never(), 1, 0, sim.state.people[id].at.place});
    return true;
}

bool may_pick_another(Simulation& sim, PersonId id) {
    Frame& top = sim.state.people[id].top;
    if (top.flags.has(FrameFlag::reacting) || sim.content.activities[top.activity].choosing) {
        return false;
    }
    top.flags.clear(FrameFlag::sought);
    return true;
}

} // namespace populace::scenes
