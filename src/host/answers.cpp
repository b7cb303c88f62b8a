#include "host/answers.hpp"

#include "activity/requests.hpp"
#include "bodies/bodies.hpp"
#include "calls/orders.hpp"
#include "choosers/choosers.hpp"
#include "economy/work.hpp"
#include "host/lives.hpp"

namespace populace {
namespace {

void conclude_transfer(Executor& run, const Request& request, bool allowed) {
    const PersonId id = request.person;
    const bool moved = allowed && allow_transfer(run, request);
    if (request.task == 0) {
        run.nudge(id);
        return;
    }
    // If nothing has moved yet, the stage begins as if it had never asked.
    if (Batch& batch = batch_of(run.state, id); moved || !allowed || batch.status == Batch::Status::allowed) {
        batch.status = allowed ? Batch::Status::allowed : Batch::Status::refused;
        batch.from_place = request.detail + 1;
    }
    run.attend_now(id);
}

void finish_task(Executor& run, Request::Kind kind, PersonId id) {
    Person& person = run.state.people[id];
    if (kind == Request::Kind::walk) {
        end_walk(run, id, true);
        return;
    }
    person.ends = run.state.now();
    if (kind == Request::Kind::choice) {
        person.flags.set(PersonFlag::unanswered);
    } else if (run.stage_of(person.top).verb == Verb::work) {
        // However early it is, the work in hand is done.
        batch_of(run.state, id).lands = run.state.now();
    }
}

void conclude_task(Executor& run, Request::Kind kind, PersonId id, Outcome outcome) {
    run.catch_up(id);
    const Person& person = run.state.people[id];
    const bool ordered = person.flags.has(PersonFlag::ordered) && !person.top.flags.has(FrameFlag::interrupt);
    if (outcome == Outcome::done || (outcome == Outcome::failed && kind == Request::Kind::choice)) {
        finish_task(run, kind, id);
    } else if (outcome == Outcome::failed || ordered) {
        fail_stage(run, id);
        return;
    } else {
        run.abort_stack(id);
        run.idle(id);
    }
    run.attend_now(id);
}

/// For a request that is no longer among the rows.
void conclude(Executor& run, const Request& request, Outcome outcome) {
    run.catch_up(request.person);
    const bool done = outcome == Outcome::done;
    switch (request.kind) {
    case Request::Kind::transfer: conclude_transfer(run, request, done); break;
    case Request::Kind::body: (done ? lend_body : refuse_body)(run, request.person); break;
    case Request::Kind::death:
        if (done) {
            kill(run, request.person, request.detail);
        }
        break;
    case Request::Kind::stage:
        for (const PersonId player : players_of(run, request.person)) {
            if (player) {
                conclude_task(run, request.kind, player, outcome);
            }
        }
        break;
    default: conclude_task(run, request.kind, request.person, outcome); break;
    }
}

} // namespace

void answer(Executor& run, const Request& request, Outcome outcome) { conclude(run, settle(run, request), outcome); }

bool answer_choice(Executor& run, PersonId id, ActivityId activity) {
    Decision decision;
    preview_choice(run, id, decision);
    return run.start_chosen(id, activity, decision);
}

void extend(Executor& run, Request& request, double game_seconds) {
    const Clock& clock = run.state.clock;
    const GameTime game = clock.now + (static_cast<Seconds>(std::ceil(game_seconds)) + 1);
    const PlayTime play =
        clock.play_ceiling() +
        static_cast<std::int64_t>(std::ceil(game_seconds / clock.game_per_play() * play_ticks_per_second));
    if (request.kind == Request::Kind::walk) {
        request.limit = std::max(request.limit, play);
    } else if (request.expires != GameTime::never()) {
        request.expires = std::max(request.expires, game);
    } else {
        for (const PersonId id : players_of(run, request.person)) {
            if (!id) {
                continue;
            }
            Person& person = run.state.people[id];
            person.ends = std::max(person.ends, game);
            if (person.play_wake != PlayTime::never()) {
                run.set_play_timer(id, std::max(person.play_wake, play));
                run.nudge(id);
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

void expire_requests(Executor& run) {
    const Array<Request>& rows = run.state.requests.rows;
    // Concluding one may add or remove others anywhere.
    while (std::ranges::any_of(rows, [&run](const Request& each) { return each.expires <= run.state.now(); })) {
        for (std::size_t i = rows.size(); i-- > 0; i = std::min(i, rows.size())) {
            if (rows[i].expires <= run.state.now()) {
                // Life goes on as it would have if the game had not been asked, but nobody is shown against its will.
                const Outcome outcome = rows[i].kind == Request::Kind::body ? Outcome::failed : Outcome::done;
                conclude(run, withdraw(run, rows[i], EventKind::request_expired), outcome);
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

void set_owned(Executor& run, std::uint8_t owned) {
    const Requests before{{}, 0, std::exchange(run.state.requests.owned, owned)};
    const auto changed = [&](Owned what) { return before.owns(what) != run.state.requests.owns(what); };
    if (changed(Owned::bodies) || changed(Owned::movement)) {
        recall_bodies(run);
    }
}

} // namespace populace
