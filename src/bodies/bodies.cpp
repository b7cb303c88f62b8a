#include "bodies/bodies.hpp"

#include "activity/requests.hpp"

namespace populace {
namespace {

constexpr std::int64_t refusal_time = 5 * play_ticks_per_second;
/// A body within this many metres of where its person stands counts as there.
constexpr double near_enough = 2;

void announce(Executor& run, EventKind kind, PersonId id, Point position) {
    const Person& person = run.state.people[id];
    Event event{kind, run.state.now(), id, person.top.activity, person.at.place};
    event.position = position;
    run.events.raise(event);
}

std::int64_t free_walking_ticks(const Executor& run, PersonId id) {
    const double speed = run.definitions.cohorts[run.state.people[id].cohort].speed;
    return static_cast<std::int64_t>(std::ceil(metres(run.state.trips[id].way) / speed * play_ticks_per_second));
}

/// Where a late walker whom nobody sees goes on from: the goal or, if that is in sight, the door or the edge of sight
/// on the way to it.
Spot way_in(Executor& run, const Spot& from, const Spot& goal) {
    const auto seen = [&run](Point point, AreaId area) { return sighting(run.state.sight, point, area).has_value(); };
    if (!seen(goal.point, goal.area)) {
        return goal;
    }
    const LaneGraph& graph = run.view.space.graph();
    search_path(graph, from, goal, run.view.search);
    const Array<Leg>& legs = run.view.search.legs;
    const auto leg = std::find_if(legs.rbegin(), legs.rend(),
                                  [&](const Leg& each) { return !seen(each.from.point, each.from.area); });
    if (leg == legs.rend()) {
        return from;
    }
    if (leg->from.area != leg->to.area) {
        return graph.attach(leg->to.point, leg->to.area);
    }
    Point outside = leg->from.point;
    Point inside = leg->to.point;
    for (int halvings = 0; halvings < 24; ++halvings) {
        const Point middle = blend(outside, inside, 0.5);
        (seen(middle, leg->to.area) ? inside : outside) = middle;
    }
    return graph.attach(outside, leg->to.area);
}

bool is_on_route(Executor& run, PersonId id) {
    trace_trip(run.definitions, run.view.space, run.state, id, run.view.search);
    return !run.view.search.legs.empty();
}

/// With `refused`, the row stays to keep off another offer.
void take_back(Executor& run, PersonId id, bool refused) {
    State& state = run.state;
    Person& person = state.people[id];
    const bool lent = person.flags.has(PersonFlag::embodied);
    const bool walked = person.flags.has(PersonFlag::steered) && person.flags.has(PersonFlag::walking);
    const Spot spot = lent ? shown_at(run.view, id) : Spot{};
    const std::span<const Request> own = rows_of(state.requests.rows, id);
    const auto for_body = std::ranges::find_if(own, [&](const Request& request) {
        return request.kind == Request::Kind::body || request.kind == Request::Kind::walk ||
               (request.kind == Request::Kind::stage && run.stage_of(person.top).host == Hosting::seen);
    });
    if (for_body != own.end()) {
        withdraw(run, *for_body, EventKind::request_cancelled);
    }
    if (Body& body = *row_of(state.sight.bodies, id); refused) {
        body = {id, Body::Status::refused, state.clock.play + refusal_time};
    } else {
        erase_row(state.sight.bodies, body);
    }
    person.flags.clear(PersonFlag::embodied);
    person.flags.clear(PersonFlag::steered);
    if (lent) {
        announce(run, EventKind::vanished, id, spot.point);
    }
    if (walked) {
        const Spot goal = run.view.space.spot(person.at);
        const bool late = state.clock.play >= state.trips[id].departed + free_walking_ticks(run, id);
        const Spot here = run.view.space.graph().attach(spot.point, spot.area);
        // Where the lanes give no way from there, they are as far along their own route as if the game had never had
        // them.
        if (!run.reroute(id, late ? way_in(run, here, goal) : here) && (late || !is_on_route(run, id))) {
            run.reroute(id, goal);
        }
    }
}

} // namespace

std::optional<double> sighting(const Sight& sight, Point point, AreaId area, double margin) {
    std::optional<double> nearest;
    for (const Observer& observer : sight.observers) {
        if (observer.area != area) {
            continue;
        }
        if (const double away = distance(observer.position, point); away <= observer.radius + margin) {
            nearest = std::min(away, nearest.value_or(away));
        }
    }
    return nearest && !std::ranges::binary_search(sight.unstreamed, area) ? nearest : std::nullopt;
}

Spot shown_at(const View& view, PersonId id) {
    if (view.state.people[id].flags.has(PersonFlag::steered)) {
        const Body& body = *row_of(view.state.sight.bodies, id);
        return {body.position, {}, 0, 0, body.area};
    }
    return locate(view.definitions, view.space, view.state, id, view.search);
}

double shown_progress(const View& view, PersonId id) {
    const Person& person = view.state.people[id];
    if (!person.flags.has(PersonFlag::steered) || !person.flags.has(PersonFlag::walking)) {
        return progress_of(view.state, id);
    }
    const Point goal = view.space.spot(person.at).point;
    const double whole = distance(spot_of(view.space, view.state, id, view.state.trips[id].from).point, goal);
    return std::max(1 - (distance(shown_at(view, id).point, goal) / std::max(whole, 0.01)), 0.0);
}

void offer_body(Executor& run, PersonId id) {
    insert_row(run.state.sight.bodies, {id});
    if (run.state.requests.owns(Owned::bodies)) {
        ask(run, {Request::Kind::body, id, answer_due(run), 0, 0, run.state.people[id].at.place});
    } else {
        lend_body(run, id);
    }
}

void lend_body(Executor& run, PersonId id) {
    Person& person = run.state.people[id];
    const Spot spot = shown_at(run.view, id);
    *row_of(run.state.sight.bodies, id) = {id, Body::Status::lent, run.state.clock.play + run.definitions.host.linger,
                                           spot.point, spot.area};
    person.flags.set(PersonFlag::embodied);
    person.flags.set(PersonFlag::steered, run.state.requests.owns(Owned::movement));
    announce(run, EventKind::appeared, id, spot.point);
    ask_for_walk(run, id);
    ask_for_stage(run, id);
}

void recall_body(Executor& run, PersonId id) { take_back(run, id, false); }

void refuse_body(Executor& run, PersonId id) { take_back(run, id, true); }

void recall_bodies(Executor& run, AreaId area) {
    const Array<Body>& bodies = run.state.sight.bodies;
    for (std::size_t i = bodies.size(); i-- > 0;) {
        if (!area || shown_at(run.view, bodies[i].person).area == area) {
            recall_body(run, bodies[i].person);
        }
    }
}

void report_pose(Executor& run, PersonId id, Point position, AreaId area, float facing) {
    Body& body = *row_of(run.state.sight.bodies, id);
    body.position = position;
    body.area = area ? area : body.area;
    body.facing = facing + 0.0F;
    // An activity keeps someone at its place. Without one, they are wherever the game has taken them.
    const Person& person = run.state.people[id];
    if (person.top.activity || person.flags.has(PersonFlag::walking)) {
        return;
    }
    const Spot stood = spot_of(run.view.space, run.state, id, person.at);
    if (stood.area != body.area || distance(stood.point, position) > (person.at.place ? near_enough : 0.1)) {
        run.catch_up(id);
        run.put_at(id, run.view.space.graph().attach(position, body.area));
        run.nudge(id);
    }
}

void ask_for_walk(Executor& run, PersonId id) {
    const Person& person = run.state.people[id];
    if (person.flags.has(PersonFlag::steered) && person.flags.has(PersonFlag::walking) &&
        task_of(run.state, id) == nullptr) {
        const std::int64_t left = person.play_wake - run.state.clock.play;
        ask(run, {Request::Kind::walk, id, GameTime::never(), 1, 0, person.at.place,
                  person.play_wake + (left + run.definitions.host.patience)});
    }
}

void bring_to_goal(Executor& run, PersonId id) {
    const Spot goal = run.view.space.spot(run.state.people[id].at);
    if (Body& body = *row_of(run.state.sight.bodies, id);
        body.area != goal.area || distance(body.position, goal.point) > near_enough) {
        body.position = goal.point;
        body.area = goal.area;
    }
    run.set_play_timer(id, run.state.clock.play);
}

} // namespace populace
