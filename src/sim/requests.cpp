// Makes, closes and cancels requests: the questions that the library puts to the game, such as "which activity?" or
// "play this stage out". The game hears of each through an event, and the `host` feature applies its answer. Open
// requests are rows of `State::requests`, sorted by person. A task is a request that the person's present stage waits
// for, and it is cancelled when the stage ends.

#include "sim/requests.hpp"

#include "features/scenes/queries.hpp"
#include "model/census.hpp"
#include "sim/need_curves.hpp"
#include "sim/system.hpp"
#include "sim/whereabouts.hpp"

namespace populace::inline sim {
namespace {

/// Raises an event about the request, unless it is a quiet one that the game is not asked.
void announce(Simulation& sim, EventKind kind, const Request& request, Point position) {
    if (request.quiet == 0) {
        Event event{kind, sim.state.now(), request.person, {}, request.place};
        event.activity = sim.state.people[request.person].top.activity;
        event.detail = static_cast<std::uint32_t>(request.kind);
        event.ticket = request.id;
        event.position = position;
        event.partner =
            request.kind == Request::Kind::offer ? scenes::partner_of(sim.state, request.person) : PersonId{};
        sim.events.raise(event);
    }
}

} // namespace

GameTime answer_due(const Simulation& sim) {
    const Clock& clock = sim.state.clock;
    return GameTime::at((clock.game_ns_at(clock.play_ceiling() + sim.content.host.wait) / Clock::ns_per_second) + 1);
}

void ask(Simulation& sim, Request request) {
    Requests& requests = sim.state.requests;
    // An id need be unique only together with its person, so it does no harm that the counter wraps.
    requests.last_id = std::max(requests.last_id + 1, 1U);
    request.id = requests.last_id;
    insert_row(requests.rows, request);
    if (request.task != 0) {
        sim.state.people[request.person].flags.set(PersonFlag::asking);
    }
    announce(sim, EventKind::requested, request, {});
}

Request settle(Simulation& sim, const Request& request) {
    const Request was = request;
    erase_row(sim.state.requests.rows, request);
    return was;
}

Request withdraw(Simulation& sim, const Request& request, EventKind why, Point position) {
    announce(sim, why, request, position);
    return settle(sim, request);
}

Request* task_of(State& state, PersonId id) {
    const std::span<Request> own = rows_of(state.requests.rows, id);
    const auto found = std::ranges::find(own, 1, &Request::task);
    return found == own.end() ? nullptr : &*found;
}

void cancel_tasks(Simulation& sim, PersonId id) {
    while (const Request* task = task_of(sim.state, id)) {
        withdraw(sim, *task, EventKind::request_cancelled);
    }
    sim.state.people[id].flags.clear(PersonFlag::asking);
}

Sharers players_of(const Simulation& sim, PersonId id) {
    return sim.systems.sharers_of_stay.ask(id).value_or(Sharers{id});
}

void ask_for_stage(Simulation& sim, PersonId id) {
    const Person& person = sim.state.people[id];
    const Stage* stage = effective_stage(sim.content, person);
    if (stage == nullptr || stage->host == Hosting::never) {
        return;
    }
    // A stay that ends before an answer would be due does not count as watched, so that an observer who comes at the
    // last moment does not decide how it ends.
    const bool watched = person.flags.has(PersonFlag::embodied) &&
                         stage_end_ns(sim.state, id) >= answer_due(sim).count * Clock::ns_per_second;
    const auto has_asked = [&sim](PersonId player) { return player && task_of(sim.state, player) != nullptr; };
    if ((stage->host == Hosting::always || watched) && std::ranges::none_of(players_of(sim, id), has_asked)) {
        ask(sim, {Request::Kind::stage, id, GameTime::never(), 1, 0, person.at.place});
    }
}

void doom(Simulation& sim, PersonId id, std::string_view cause) {
    if (std::ranges::count(rows_of(sim.state.requests.rows, id), Request::Kind::death, &Request::kind) > 0) {
        return;
    }
    const bool asked = sim.state.requests.owns(Owned::deaths);
    Request request{Request::Kind::death, id, asked ? answer_due(sim) : sim.state.now(), 0,
                    static_cast<std::uint8_t>(!asked)};
    request.detail = cause_named(sim.state.census, cause);
    ask(sim, request);
}

void cancel_requests(Simulation& sim, const std::function<bool(const Request&)>& should_cancel) {
    const Array<Request>& rows = sim.state.requests.rows;
    for (std::size_t i = rows.size(); i-- > 0;) {
        if (should_cancel(rows[i])) {
            withdraw(sim, rows[i], EventKind::request_cancelled);
        }
    }
}

} // namespace populace::inline sim
