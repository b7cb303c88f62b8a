#include "activity/requests.hpp"

#include "people/needs.hpp"
#include "state/census.hpp"

namespace populace {
namespace {

void announce(Executor& run, EventKind kind, const Request& request, Point position) {
    if (request.quiet == 0) {
        Event event{kind, run.state.now(), request.person, {}, request.place};
        event.activity = run.state.people[request.person].top.activity;
        event.detail = static_cast<std::uint32_t>(request.kind);
        event.ticket = request.id;
        event.position = position;
        run.events.raise(event);
    }
}

} // namespace

GameTime answer_due(const Executor& run) {
    const Clock& clock = run.state.clock;
    return GameTime::at((clock.game_ns_at(clock.play_ceiling() + run.definitions.host.wait) / Clock::ns_per_second) +
                        1);
}

void ask(Executor& run, Request request) {
    Requests& requests = run.state.requests;
    // An id is unique together with its person, so it does no harm that the count wraps.
    requests.last_id = std::max(requests.last_id + 1, 1U);
    request.id = requests.last_id;
    insert_row(requests.rows, request);
    if (request.task != 0) {
        run.state.people[request.person].flags.set(PersonFlag::asking);
    }
    announce(run, EventKind::requested, request, {});
}

Request settle(Executor& run, const Request& request) {
    const Request was = request;
    erase_row(run.state.requests.rows, request);
    return was;
}

Request withdraw(Executor& run, const Request& request, EventKind why, Point position) {
    announce(run, why, request, position);
    return settle(run, request);
}

Request* task_of(State& state, PersonId id) {
    const std::span<Request> own = rows_of(state.requests.rows, id);
    const auto found = std::ranges::find(own, 1, &Request::task);
    return found == own.end() ? nullptr : &*found;
}

void cancel_tasks(Executor& run, PersonId id) {
    while (const Request* task = task_of(run.state, id)) {
        withdraw(run, *task, EventKind::request_cancelled);
    }
    run.state.people[id].flags.clear(PersonFlag::asking);
}

std::array<PersonId, limits::scene_members> players_of(const Executor& run, PersonId id) {
    if (!run.in_scene(id)) {
        return {id};
    }
    const State& state = run.state;
    std::array players = state.scenes.rows[state.scenes.company[id].scene].members;
    for (PersonId& other : players) {
        const bool alike = other && state.people[other].top.flags.has(FrameFlag::running) &&
                           state.people[other].top.stage == state.people[id].top.stage;
        other = alike ? other : PersonId{};
    }
    return players;
}

void ask_for_stage(Executor& run, PersonId id) {
    const Person& person = run.state.people[id];
    const Stage* stage = effective_stage(run.definitions, person);
    if (stage == nullptr || stage->host == Hosting::never) {
        return;
    }
    // An observer who comes at the last moment must not decide how a performance ends.
    const bool watched = person.flags.has(PersonFlag::embodied) &&
                         stage_end_ns(run.state, id) >= answer_due(run).count * Clock::ns_per_second;
    const auto has_asked = [&run](PersonId player) { return player && task_of(run.state, player) != nullptr; };
    if ((stage->host == Hosting::always || watched) && std::ranges::none_of(players_of(run, id), has_asked)) {
        ask(run, {Request::Kind::stage, id, GameTime::never(), 1, 0, person.at.place});
    }
}

void doom(Executor& run, PersonId id, std::string_view cause) {
    if (std::ranges::count(rows_of(run.state.requests.rows, id), Request::Kind::death, &Request::kind) > 0) {
        return;
    }
    const bool asked = run.state.requests.owns(Owned::deaths);
    Request request{Request::Kind::death, id, asked ? answer_due(run) : run.state.now(), 0,
                    static_cast<std::uint8_t>(!asked)};
    request.detail = cause_called(run.state.census, cause);
    ask(run, request);
}

bool Executor::start_chosen(PersonId id, ActivityId activity, Decision& decision) {
    const std::vector<Option>& options = definitions.cohorts[state.people[id].cohort].options;
    const std::span<const Candidate> candidates = decision.candidates();
    const auto chosen = std::ranges::find_if(candidates, [&](const Candidate& each) {
        return each.refusal == Refusal::none && definitions.activities[options[each.option].activity].base == activity;
    });
    if (chosen == candidates.end()) {
        return false;
    }
    decision.cause = Cause::hosted;
    decision.chosen = static_cast<std::size_t>(chosen - candidates.begin());
    if (Decision* record = journal_.record(id, 0)) {
        *record = decision;
    }
    catch_up(id);
    settle(*this, *task_of(state, id));
    leave_stage(id);
    return commit(id, {chosen->option, false, chosen->goal});
}

/// A task expires with the stage that waits for it. Nothing means that the stage is then checked as usual.
std::optional<Progress> Executor::check_request(PersonId id) {
    Person& person = state.people[id];
    const Request* task = task_of(state, id);
    if (!person.flags.has(PersonFlag::walking) && person.top.flags.has(FrameFlag::returning)) {
        return task != nullptr ? Progress::running : Progress::finished;
    }
    if (person.flags.has(PersonFlag::walking) && person.flags.has(PersonFlag::embodied) &&
        person.play_wake <= state.clock.play) {
        lookout->overdue(id);
        return std::nullopt;
    }
    if (task == nullptr || (person.ends > state.now() && person.play_wake > state.clock.play)) {
        return std::nullopt;
    }
    if (withdraw(*this, *task, EventKind::request_expired).kind == Request::Kind::choice) {
        person.flags.set(PersonFlag::unanswered);
    } else if (stage_of(person.top).needs_answer) {
        return Progress::failed;
    }
    return std::nullopt;
}

} // namespace populace
