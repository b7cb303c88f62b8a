#include "bodies/bodies.hpp"

#include "activity/requests.hpp"
#include "scenes/bearing.hpp"
#include "scenes/casting.hpp"
#include "scenes/groups.hpp"
#include "space/walls.hpp"
#include "state/census.hpp"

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
    const double speed = speed_of(run.definitions, run.state.people[id]);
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
    run.view.space.trace(from, goal, run.view.search);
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

bool is_within(const Map& map, PlaceId place, Point point) {
    const Bounds* box = place && map.admissions[place].bounded ? &map.places[place].bounds : nullptr;
    return box != nullptr && point.x >= box->x0 && point.x <= box->x1 && point.y >= box->y0 && point.y <= box->y1;
}

void drop_course(Sight& sight, Body& body) {
    if (body.course != Body::no_course) {
        sight.spare_courses.push_back(std::exchange(body.course, Body::no_course));
    }
}

void stand(Executor& run, Body& body) {
    const Person& person = run.state.people[body.person];
    const bool seated = person.at.place && person.at.y == Stance::on_slot && person.top.place == person.at.place;
    const Body::Posture was = std::exchange(body.posture, seated ? Body::Posture::seated : Body::Posture::standing);
    body.posture = is_alive(run.state, body.person) ? body.posture : Body::Posture::absent;
    // Someone who is stepping out of the way goes on with that while they idle.
    const Vector aside = std::exchange(body.rest, {});
    body.rest = seated ? run.view.space.spot(person.at).point - Point{} : body.rest;
    body.rest = was == Body::Posture::standing && !person.top.activity ? aside : body.rest;
    const Seat seat = seat_of(run.state, body.person);
    const std::optional<float> facing = seat.slot != Seat::none
                                            ? run.definitions.map.fitting_of(person.top.place).slots[seat.slot].facing
                                            : std::nullopt;
    body.look = facing ? toward_degrees(*facing) : Vector{};
    const Bearing bearing = bearing_of(run.view, body.person);
    if (bearing.stands) {
        body.posture = Body::Posture::seated;
        body.rest = *bearing.stands - Point{};
    }
    const Body* other = bearing.toward ? row_of(run.state.sight.bodies, bearing.toward) : nullptr;
    const std::optional<Point> faces =
        other != nullptr && other->status == Body::Status::lent ? other->position : bearing.faces;
    if (faces && (!facing || bearing.firmly) && norm(*faces - body.position) > 0.3F) {
        body.look = unit(*faces - body.position);
    }
}

void note_leader(const State& state, Body& body) {
    const Scene* group = group_of(state, body.person);
    const std::size_t position = group != nullptr ? group->position_of(body.person) : 0;
    const Person& person = state.people[body.person];
    const bool follows = position > 0 && person.at.place && !person.top.flags.has(FrameFlag::drawn) &&
                         state.people[group->members.front()].at.place == person.at.place;
    body.leader = follows ? group->members.front() : PersonId{};
    body.rank = static_cast<std::uint8_t>(follows ? position - 1 : 0);
}

/// With `refused`, the row stays to keep off another offer.
void take_back(Executor& run, PersonId id, bool refused) {
    State& state = run.state;
    Person& person = state.people[id];
    const bool lent = person.flags.has(PersonFlag::embodied);
    const bool walked = lent && person.flags.has(PersonFlag::walking);
    const Spot spot = lent ? shown_at(run.view, id) : Spot{};
    const std::span<const Request> own = rows_of(state.requests.rows, id);
    const auto for_body = std::ranges::find_if(own, [&](const Request& request) {
        return request.kind == Request::Kind::body || request.kind == Request::Kind::walk ||
               (request.kind == Request::Kind::stage && run.stage_of(person.top).host == Hosting::seen);
    });
    if (for_body != own.end()) {
        withdraw(run, *for_body, EventKind::request_cancelled);
    }
    Body& body = *row_of(state.sight.bodies, id);
    const Mover mover = body.mover;
    drop_course(state.sight, body);
    body = refused ? Body{id, Body::Status::refused, state.clock.play + refusal_time} : Body{id, Body::Status::vacant};
    person.flags.clear(PersonFlag::embodied);
    if (lent) {
        run.lookout->changed_form(id);
        announce(run, EventKind::vanished, id, spot.point);
    }
    if (walked) {
        const Spot goal = goal_of(run.view.space, run.state, id);
        const bool late =
            mover == Mover::game && state.clock.play >= state.trips[id].departed + free_walking_ticks(run, id);
        const Spot here = attach_toward(run.view.space.graph(), spot.point, spot.area, goal);
        // Where the lanes give no way from there, they are as far along their own route as if the game had never had
        // them.
        if (!run.reroute(id, late ? way_in(run, here, goal) : here) &&
            (person.play_wake <= state.clock.play || late || !is_on_route(run, id))) {
            run.reroute(id, goal);
        }
    }
}

} // namespace

bool is_in_view(const Sight& sight, Point point, AreaId area, bool by_cone) {
    return std::ranges::any_of(sight.present(), [&](const Observer& observer) {
        return observer.area == area && (!by_cone || observer.reports == 0) &&
               distance(observer.position, point) < observer.view &&
               dot(unit(point - observer.position), observer.facing) >= observer.cone;
    });
}

Spot shown_at(const View& view, PersonId id) {
    if (view.state.people[id].flags.has(PersonFlag::embodied)) {
        const Body& body = *row_of(view.state.sight.bodies, id);
        return {body.position, {}, 0, 0, body.area};
    }
    return locate(view.definitions, view.space, view.state, id, view.search);
}

Point scattered(const Executor& run, PersonId id, const Spot& spot) {
    const Person& person = run.state.people[id];
    const Map& map = run.definitions.map;
    const bool shares =
        !person.flags.has(PersonFlag::walking) && person.at.place && !map.admissions[person.at.place].bounded;
    const double others = shares ? std::max(run.state.occupancy[person.at.place].taken, 1U) - 1 : 0;
    Random random(run.definitions.seed, Purpose::gait, id.index, 1);
    const bool follows = person.at.y != Stance::on_slot && is_follower(run.state, id);
    const auto away =
        static_cast<float>(follows ? 0.5 : std::sqrt(random.unit()) * (0.004 + (0.5 * std::sqrt(others))));
    const Point point = spot.point + toward_degrees(random.between(0, 360)) * away;
    const auto radius = static_cast<float>(run.definitions.cohorts[person.cohort].radius);
    return run.view.space.graph().is_walled(spot.area) ? push_out(map.grid, spot.point, point, radius) : point;
}

void offer_body(Executor& run, PersonId id) {
    // They may have a vacant row still.
    Array<Body>& bodies = run.state.sight.bodies;
    const auto next = std::ranges::lower_bound(bodies, id, {}, &Body::person);
    if (next != bodies.end() && next->status == Body::Status::vacant) {
        *next = {id};
    } else {
        bodies.insert(next, {id});
    }
    if (run.state.requests.owns(Owned::bodies)) {
        ask(run, {Request::Kind::body, id, answer_due(run), 0, 0, run.state.people[id].at.place});
    } else {
        lend_body(run, id);
    }
}

void lend_body(Executor& run, PersonId id) {
    Person& person = run.state.people[id];
    const Spot spot = shown_at(run.view, id);
    Body& body = *row_of(run.state.sight.bodies, id);
    body = {id, Body::Status::lent, run.state.clock.play + run.definitions.host.linger, spot.point, spot.area};
    const Individual* own = row_of(run.state.census.individuals, id);
    const Mover usual = run.state.requests.owns(Owned::movement) ? Mover::game : Mover::library;
    body.mover = own != nullptr ? own->mover().value_or(usual) : usual;
    body.position = body.mover == Mover::game ? spot.point : scattered(run, id, spot);
    body.heading = idle_heading(run.definitions, id);
    body.avoids = 1;
    person.flags.set(PersonFlag::embodied);
    run.lookout->changed_form(id);
    announce(run, EventKind::appeared, id, body.position);
    direct_body(run, id, true);
    body.heading = body.look == Vector{} ? body.heading : body.look;
    ask_for_stage(run, id);
}

void recall_body(Executor& run, PersonId id) { take_back(run, id, false); }

void refuse_body(Executor& run, PersonId id) { take_back(run, id, true); }

void clear_vacant_rows(Sight& sight) {
    std::erase_if(sight.bodies, [](const Body& body) { return body.status == Body::Status::vacant; });
}

void recall_bodies(Executor& run, AreaId area) {
    const Array<Body>& bodies = run.state.sight.bodies;
    for (std::size_t i = bodies.size(); i-- > 0;) {
        if (bodies[i].status != Body::Status::vacant && (!area || shown_at(run.view, bodies[i].person).area == area)) {
            recall_body(run, bodies[i].person);
        }
    }
    clear_vacant_rows(run.state.sight);
}

void report_pose(Executor& run, PersonId id, const Spot& spot, Vector heading, Vector velocity) {
    Body& body = *row_of(run.state.sight.bodies, id);
    body.position = spot.point;
    body.area = spot.area ? spot.area : body.area;
    if (body.mover == Mover::game) {
        body.heading = heading;
        body.velocity = velocity;
    }
    run.state.sight.astir = 1;
    // An activity keeps someone at its place. Without one, they are wherever the game has taken them.
    const Person& person = run.state.people[id];
    if (person.top.activity || person.flags.has(PersonFlag::walking)) {
        return;
    }
    const Spot stood = spot_of(run.view.space, run.state, id, person.at);
    const bool strayed = distance(stood.point, spot.point) > (person.at.place ? near_enough : 0.1) &&
                         !is_within(run.definitions.map, person.at.place, spot.point);
    if (stood.area != body.area || strayed) {
        run.catch_up(id);
        // In the middle of a green another lane may be a little nearer, but the way back is not round by it.
        const LaneGraph& graph = run.view.space.graph();
        const Spot nearest = graph.attach(spot.point, body.area);
        const bool on_lanes = stood.edge && stood.area == body.area && !graph.is_walled(body.area);
        const Length back = on_lanes ? length_between(spot.point, graph.lane_point(stood)) : unreachable;
        const bool stays = metres(nearest.spur) > near_enough && back < 2 * nearest.spur;
        run.put_at(id, stays ? Spot{spot.point, stood.edge, stood.along, back, body.area} : nearest);
        run.nudge(id);
    }
}

void heed_company(Executor& run, Body& body) {
    State& state = run.state;
    const Person& person = state.people[body.person];
    if (run.definitions.has_groups) {
        note_leader(state, body);
    }
    const Scene* cast = cast_of(state, body.person);
    if (cast != nullptr && body.tier != Tier::far && state.scenes.dues[cast->play] == PlayTime::never()) {
        review_by(state.scenes, cast->play, state.clock.play + 1);
    }
    const bool stays = body.posture == Body::Posture::standing || body.posture == Body::Posture::seated;
    if (stays && (cast != nullptr || person.flags.has(PersonFlag::in_scene) || person.flags.has(PersonFlag::grouped) ||
                  person.top.flags.has(FrameFlag::reacting))) {
        const auto before = std::pair(body.look, body.rest);
        stand(run, body);
        state.sight.astir |= static_cast<std::uint8_t>(before != std::pair(body.look, body.rest));
    }
}

void direct_body(Executor& run, PersonId id, bool fresh) {
    Sight& sight = run.state.sight;
    Person& person = run.state.people[id];
    const Cohort& cohort = run.definitions.cohorts[person.cohort];
    Body& body = *row_of(sight.bodies, id);
    body.radius = static_cast<float>(cohort.radius);
    sight.astir = 1;
    drop_course(sight, body);
    if (!person.flags.has(PersonFlag::walking)) {
        stand(run, body);
        return;
    }
    body.posture = Body::Posture::walking;
    note_leader(run.state, body);
    const Spot start = spot_of(run.view.space, run.state, id, run.state.trips[id].from);
    const Spot goal = goal_of(run.view.space, run.state, id);
    body.goal = goal.point - Point{};
    body.span = norm(goal.point - start.point);
    person.flags.set(PersonFlag::asking);
    if (body.mover != Mover::game) {
        if (sight.spare_courses.empty()) {
            sight.spare_courses.push_back(static_cast<std::uint32_t>(sight.courses.size()));
            sight.courses.emplace_back();
        }
        body.course = sight.spare_courses.back();
        sight.spare_courses.pop_back();
        Course& course = sight.courses[body.course] = {};
        course.fresh = fresh ? 1 : 0;
        const bool at_start = start.area == body.area && (!fresh || distance(start.point, body.position) < 0.1);
        course.origin = at_start ? start : attach_toward(run.view.space.graph(), body.position, body.area, goal);
    } else if (task_of(run.state, id) == nullptr) {
        const std::int64_t left = person.play_wake - run.state.clock.play;
        ask(run, {Request::Kind::walk, id, GameTime::never(), 1, 0, person.at.place,
                  person.play_wake + (left + run.definitions.host.patience)});
    }
}

void end_walk(Executor& run, PersonId id, bool on_goal) {
    const Spot goal = goal_of(run.view.space, run.state, id);
    Body& body = *row_of(run.state.sight.bodies, id);
    if (on_goal && (body.area != goal.area || distance(body.position, goal.point) > near_enough)) {
        body.position = goal.point;
        body.area = goal.area;
    }
    drop_course(run.state.sight, body);
    body.posture = Body::Posture::arrived;
    run.set_play_timer(id, run.state.clock.play);
}

void set_mover(Executor& run, PersonId id, std::optional<Mover> mover) {
    single_out(run.definitions, run.state, id).moved_by =
        mover ? static_cast<std::uint8_t>(static_cast<int>(*mover) + 1) : 0;
    Body* body = row_of(run.state.sight.bodies, id);
    const Mover now = mover.value_or(run.state.requests.owns(Owned::movement) ? Mover::game : Mover::library);
    if (body == nullptr || body->status != Body::Status::lent || std::exchange(body->mover, now) == now) {
        return;
    }
    if (const Request* task = task_of(run.state, id); task != nullptr && task->kind == Request::Kind::walk) {
        withdraw(run, *task, EventKind::request_cancelled);
    }
    direct_body(run, id, true);
}

void forget_routes(const Space& space, Sight& sight) {
    sight.routed.clear();
    for (const Body& body : sight.bodies) {
        if (body.course != Body::no_course) {
            sight.courses[body.course] = {};
            sight.courses[body.course].origin = space.graph().attach(body.position, body.area);
        }
    }
}

} // namespace populace
