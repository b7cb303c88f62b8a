#include "features/host/answers.hpp"

#include "choosers/choosers.hpp"
#include "features/bodies/bodies.hpp"
#include "features/deeds/work.hpp"
#include "features/host/module.hpp"
#include "features/orders/orders.hpp"
#include "sim/activity_stack.hpp"
#include "sim/decision.hpp"
#include "sim/population.hpp"
#include "sim/requests.hpp"
#include "sim/scheduler.hpp"
#include "sim/system.hpp"
#include "sim/turns.hpp"
#include "sim/whereabouts.hpp"

namespace populace::host {
namespace {

void conclude_transfer(Simulation& sim, const Request& request, bool allowed) {
    const PersonId id = request.person;
    const bool moved = allowed && deeds::allow_transfer(sim, request);
    if (request.task == 0) {
        sim.scheduler.wake_next_tick(id);
        return;
    }
    // If nothing has moved yet, the stage begins as if it had never asked.
    if (deeds::Batch& batch = batch_of(sim.state, id);
        moved || !allowed || batch.status == deeds::Batch::Status::allowed) {
        batch.status = allowed ? deeds::Batch::Status::allowed : deeds::Batch::Status::refused;
        batch.from_place = request.detail + 1;
    }
    sim.turns.update_now(id);
}

void finish_task(Simulation& sim, Request::Kind kind, PersonId id) {
    Person& person = sim.state.people[id];
    if (kind == Request::Kind::walk) {
        bodies::end_walk(sim, id, true);
        return;
    }
    person.ends = sim.state.now();
    if (kind == Request::Kind::choice) {
        person.flags.set(PersonFlag::unanswered);
    } else if (sim.stage_of(person.top).verb == &deeds::work_verb) {
        // However early it is, the work in hand is done.
        batch_of(sim.state, id).lands = sim.state.now();
    }
}

void conclude_task(Simulation& sim, Request::Kind kind, PersonId id, Outcome outcome) {
    sim.turns.catch_up(id);
    const Person& person = sim.state.people[id];
    const bool ordered = person.flags.has(PersonFlag::ordered) && !person.top.flags.has(FrameFlag::interrupt);
    if (outcome == Outcome::done || (outcome == Outcome::failed && kind == Request::Kind::choice)) {
        finish_task(sim, kind, id);
    } else if (outcome == Outcome::failed || ordered) {
        orders::fail_stage(sim, id);
        return;
    } else {
        sim.stack.abort_stack(id);
        sim.turns.idle(id);
    }
    sim.turns.update_now(id);
}

/// For a request that is no longer among the rows.
void conclude(Simulation& sim, const Request& request, Outcome outcome) {
    sim.turns.catch_up(request.person);
    const bool done = outcome == Outcome::done;
    switch (request.kind) {
    case Request::Kind::transfer: conclude_transfer(sim, request, done); break;
    case Request::Kind::body: (done ? bodies::lend_body : bodies::refuse_body)(sim, request.person); break;
    case Request::Kind::death:
        if (done) {
            sim.population.kill(request.person, request.detail);
        }
        break;
    case Request::Kind::stage:
        for (const PersonId player : players_of(sim, request.person)) {
            if (player) {
                conclude_task(sim, request.kind, player, outcome);
            }
        }
        break;
    default: conclude_task(sim, request.kind, request.person, outcome); break;
    }
}

void expire_requests(Simulation& sim) {
    const Array<Request>& rows = sim.state.requests.rows;
    // Concluding one may add or remove others anywhere.
    while (std::ranges::any_of(rows, [&sim](const Request& each) { return each.expires <= sim.state.now(); })) {
        for (std::size_t i = rows.size(); i-- > 0; i = std::min(i, rows.size())) {
            if (rows[i].expires <= sim.state.now()) {
                // Life goes on as it would have if the game had not been asked, but nobody is shown against its will.
                const Outcome outcome = rows[i].kind == Request::Kind::body ? Outcome::failed : Outcome::done;
                conclude(sim, withdraw(sim, rows[i], EventKind::request_expired), outcome);
            }
        }
    }
}

GameTime next_expiry(const State& state) {
    GameTime first = GameTime::never();
    for (const Request& request : state.requests.rows) {
        first = std::min(first, request.expires);
    }
    return std::max(first, state.now() + 1);
}

/// Ends the requests that the game has not answered in time, other than those that a stage's own timer ends.
class RequestExpiry final : public System {
public:
    explicit RequestExpiry(Simulation& sim) : sim_(sim) {}

    Position position() const override { return Position::last; }
    GameTime next_tick() const override { return next_expiry(sim_.state); }
    void tick() override { expire_requests(sim_); }

private:
    Simulation& sim_;
};

} // namespace

void answer(Simulation& sim, const Request& request, Outcome outcome) { conclude(sim, settle(sim, request), outcome); }

bool answer_choice(Simulation& sim, PersonId id, ActivityId activity) {
    Decision decision;
    choosers::preview_choice(sim, id, decision);
    return sim.turns.start_chosen(id, activity, decision);
}

void extend(Simulation& sim, Request& request, double game_seconds) {
    const Clock& clock = sim.state.clock;
    const GameTime game = clock.now + (static_cast<Seconds>(std::ceil(game_seconds)) + 1);
    const PlayTime play =
        clock.play_ceiling() +
        static_cast<std::int64_t>(std::ceil(game_seconds / clock.game_per_play() * play_ticks_per_second));
    if (request.kind == Request::Kind::walk) {
        request.limit = std::max(request.limit, play);
    } else if (request.expires != GameTime::never()) {
        request.expires = std::max(request.expires, game);
    } else {
        for (const PersonId id : players_of(sim, request.person)) {
            if (!id) {
                continue;
            }
            Person& person = sim.state.people[id];
            person.ends = std::max(person.ends, game);
            if (person.play_wake != PlayTime::never()) {
                sim.scheduler.set_play_timer(id, std::max(person.play_wake, play));
                sim.scheduler.wake_next_tick(id);
            }
        }
    }
}

std::int64_t expiry_of(const State& state, const Request& request) {
    if (request.kind == Request::Kind::walk) {
        return state.clock.game_ns_at(request.limit);
    }
    return request.expires == GameTime::never() ? stage_end_ns(state, request.person)
                                                : request.expires.count * Clock::ns_per_second;
}

void set_owned(Simulation& sim, std::uint8_t owned) {
    const Requests before{{}, 0, std::exchange(sim.state.requests.owned, owned)};
    const auto changed = [&](Owned what) { return before.owns(what) != sim.state.requests.owns(what); };
    if (changed(Owned::bodies) || changed(Owned::movement)) {
        bodies::recall_bodies(sim);
    }
}

void add_systems(Simulation& sim) { sim.systems.make<RequestExpiry>(sim); }

} // namespace populace::host
