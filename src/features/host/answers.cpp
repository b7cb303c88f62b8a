// Carries out the game's answers to requests, and expires the requests that get none. A request is a question that
// waits in a table for the game: which activity to choose, whether a stage or a walk is done, or whether a transfer, a
// death or a body is allowed. A "task" is a request that the person's present stage waits for. The C API passes answers
// in, and the `RequestExpiry` system runs at the end of a game tick.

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
#include "sim/stage_runner.hpp"
#include "sim/system.hpp"
#include "sim/turns.hpp"
#include "sim/whereabouts.hpp"

namespace populace::host {
namespace {

/// Moves the goods if the game has allowed it, and lets the person go on.
void conclude_transfer(Simulation& sim, const Request& request, bool allowed) {
    const PersonId id = request.person;
    const bool moved = allowed && deeds::allow_transfer(sim, request);
    if (request.task == 0) {
        sim.scheduler.wake_next_tick(id);
        return;
    }
    // Note the answer, and which transfer to ask about next, in the stage's batch of work. If the transfer is allowed
    // but nothing has moved so far, nothing is noted, and the stage begins as if it had never asked.
    if (deeds::Batch& batch = batch_of(sim.state, id);
        moved || !allowed || batch.status == deeds::Batch::Status::allowed) {
        batch.status = allowed ? deeds::Batch::Status::allowed : deeds::Batch::Status::refused;
        batch.from_place = request.detail + 1;
    }
    sim.turns.update_now(id);
}

/// Ends the walk, stage or wait for a choice as a success. A choice is then left to the voters.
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
        // However early the game ends the stage, the round of work in hand counts as done.
        batch_of(sim.state, id).lands = sim.state.now();
    }
}

/// Applies the outcome of a choice, a stage or a walk to one person. `aborted` ends all of their activities and leaves
/// them idle. For someone who is carrying out an order, it fails the stage instead.
void conclude_task(Simulation& sim, Request::Kind kind, PersonId id, Outcome outcome) {
    sim.turns.catch_up(id);
    const Person& person = sim.state.people[id];
    const bool ordered = person.flags.has(PersonFlag::ordered) && !person.top.flags.has(FrameFlag::interrupt);
    if (outcome == Outcome::done || (outcome == Outcome::failed && kind == Request::Kind::choice)) {
        finish_task(sim, kind, id);
    } else if (outcome == Outcome::failed || ordered) {
        orders::fail_stage(sim, id, FailureCause::refused_by_game);
        return;
    } else {
        sim.stack.abort_stack(id, {FailureCause::refused_by_game});
        sim.turns.idle(id);
    }
    sim.turns.update_now(id);
}

/// Applies the outcome of any kind of request. The request must have been removed from the table already.
void conclude(Simulation& sim, const Request& request, Outcome outcome) {
    sim.turns.catch_up(request.person);
    const bool done = outcome == Outcome::done;
    switch (request.kind) {
    case Request::Kind::transfer: conclude_transfer(sim, request, done); break;
    case Request::Kind::body: (done ? bodies::lend_body : bodies::refuse_body)(sim, request.person); break;
    case Request::Kind::offer:
        if (done) {
            sim.stages.end_stage(request.person, Progress::finished);
        }
        sim.turns.update_now(request.person);
        break;
    case Request::Kind::death:
        if (done) {
            sim.population.kill(request.person, request.detail);
        }
        break;
    case Request::Kind::stage:
        // One request serves everyone who shares the stage.
        for (const PersonId player : players_of(sim, request.person)) {
            if (player) {
                conclude_task(sim, request.kind, player, outcome);
            }
        }
        break;
    default:
        if (request.kind != Request::Kind::walk || outcome == Outcome::aborted ||
            !bodies::answer_far_walk(sim, request, done)) {
            conclude_task(sim, request.kind, request.person, outcome);
        }
        break;
    }
}

void expire_requests(Simulation& sim) {
    const Array<Request>& rows = sim.state.requests.rows;
    // Concluding one request may add or remove others anywhere in the table, so repeat until none is overdue.
    while (std::ranges::any_of(rows, [&sim](const Request& each) { return each.expires <= sim.state.now(); })) {
        for (std::size_t i = rows.size(); i-- > 0; i = std::min(i, rows.size())) {
            if (rows[i].expires <= sim.state.now()) {
                // No answer counts as yes, so life goes on as if the game had not been asked. A body is the exception,
                // since nobody may be shown without the game's consent.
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

/// Ends the requests that the game has not answered in time. Requests for a stage or a walk are left to the person's
/// own timer.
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
        // This request lasts as long as its stage does, so extend the stage for everyone who shares it.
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
