// Lends one person a body, keeps it in step with what the person does, and takes it back. A body is the position,
// heading and velocity of someone near an observer, whom the game shows. Without a body, a walk is only a timer; with
// one, it ends when the body arrives. This file hands a walk over between the two. The body LOD decides who gets a
// body, and `Walking` moves those that the game does not move itself.

#include "features/bodies/bodies.hpp"

#include "features/bodies/indoors.hpp"
#include "features/bodies/queries.hpp"
#include "features/bodies/seats.hpp"
#include "features/bodies/standing.hpp"
#include "features/households/queries.hpp"
#include "features/queues/queries.hpp"
#include "features/scenes/bearing.hpp"
#include "features/scenes/casting.hpp"
#include "features/scenes/queries.hpp"
#include "model/census.hpp"
#include "sim/movement.hpp"
#include "sim/requests.hpp"
#include "sim/scheduler.hpp"
#include "sim/turns.hpp"

namespace populace::bodies {
namespace {

/// Play ticks for which someone whose body the game has refused is not offered another.
constexpr std::int64_t refusal_time = 5 * play_ticks_per_second;
/// A body within this many metres of where its person stands counts as there.
constexpr double near_enough = 2;

void announce(Simulation& sim, EventKind kind, PersonId id, Point position) {
    const Person& person = sim.state.people[id];
    Event event{kind, sim.state.now(), id, person.top.activity, person.at.place};
    event.position = position;
    sim.events.raise(event);
}

/// Returns the play ticks that the person's trip takes if nothing holds them up.
std::int64_t free_walking_ticks(const Simulation& sim, PersonId id) {
    const double speed = speed_of(sim.content, sim.state, id);
    return static_cast<std::int64_t>(std::ceil(metres(sim.state.trips[id].way) / speed * play_ticks_per_second));
}

/// Whether an observer has the point within its radius, and the game has streamed in its ground.
bool is_shown(const View& view, Point point, AreaId area) {
    return sighting(view.state.sight, point, area) && view.navigator.surface().is_streamed_in(point, area);
}

/// Returns the point of the leg at which it passes into or out of sight, on the side that is in sight or else on the
/// other.
NavPoint edge_of_sight(const View& view, const nav::RoutePoint& hidden, const nav::RoutePoint& shown, bool inside) {
    if (hidden.area != shown.area) {
        return view.navigator.surface().snap(shown.point, shown.area);
    }
    std::array ends{hidden.point, shown.point};
    for (int halvings = 0; halvings < 24; ++halvings) {
        const Point middle = blend(ends[0], ends[1], 0.5);
        ends.at(is_shown(view, middle, shown.area) ? 1 : 0) = middle;
    }
    return view.navigator.surface().snap_to_ground(ends.at(inside ? 1 : 0), shown.area);
}

/// Returns where to put an overdue walker who has lost their body. That is the goal if no observer has it in sight.
/// Otherwise it is the edge of sight on the route there, so that the walker is seen to arrive.
NavPoint way_in(Simulation& sim, PersonId id, const NavPoint& from, const NavPoint& goal) {
    if (!is_shown(sim.view, goal.point, goal.area)) {
        return goal;
    }
    trace_between(sim.view, id, from, goal);
    const nav::Route route = sim.view.query.route;
    for (std::size_t leg = route.size(); leg-- > 1;) {
        if (!is_shown(sim.view, route[leg - 1].point, route[leg - 1].area)) {
            return edge_of_sight(sim.view, route[leg - 1], route[leg], false);
        }
    }
    return from;
}

/// Whether there is still a route for the trip that the person set out on.
bool is_on_route(Simulation& sim, PersonId id) {
    trace_trip(sim.view, id);
    return !sim.view.query.route.empty();
}

/// Whether the place has bounds, and the point is inside them.
bool is_within(const Map& map, PlaceId place, Point point) {
    const Bounds* box = place && map.admissions[place].bounded ? &map.places[place].bounds : nullptr;
    return box != nullptr && point.x >= box->x0 && point.x <= box->x1 && point.y >= box->y0 && point.y <= box->y1;
}

/// Returns the body's path corridor, if it has one, to the pool.
void drop_corridor(Sight& sight, Body& body) {
    if (body.corridor != Body::no_corridor) {
        sight.spare_corridors.push_back(std::exchange(body.corridor, Body::no_corridor));
    }
}

/// Sets the posture, resting point and facing of a body whose person is not walking. They come from the person's slot,
/// unless a scene, a group or a reaction overrides them.
void stand(Simulation& sim, Body& body) {
    const Person& person = sim.state.people[body.person];
    const bool seated = person.at.place && person.at.y == Location::on_slot && person.top.place == person.at.place &&
                        !queues::is_slotless(sim.state, body.person);
    const Body::Posture was = std::exchange(body.posture, seated ? Body::Posture::seated : Body::Posture::standing);
    if (!is_alive(sim.state, body.person)) {
        body.posture = Body::Posture::absent;
    }
    // A body that is stepping out of the way goes on doing so while its person has no activity.
    const Vector aside = std::exchange(body.rest, {});
    if (seated) {
        body.rest = sim.view.navigator.nav_point(person.at).point - Point{};
    }
    if (was == Body::Posture::standing && !person.top.activity && body.stroll_speed == 0) {
        body.rest = aside;
    }
    const Seat seat = seat_of(sim.state, body.person);
    const std::optional<float> facing =
        seat.slot != Seat::none ? sim.map.fitting_of(person.top.place).slots[seat.slot].facing : std::nullopt;
    body.look = facing ? toward_degrees(*facing) : look_from(sim.view, body.person, body.position);
    reset_stroll(sim.view, body);
    if (const std::optional<queues::Spot> spot = queues::spot_of(sim.view.navigator, sim.state, body.person)) {
        body.posture = Body::Posture::seated;
        body.rest = spot->point - Point{};
        body.look = spot->facing;
    }
    const scenes::Bearing bearing = scenes::bearing_of(sim.view, body.person);
    if (bearing.stands) {
        body.posture = Body::Posture::seated;
        body.rest = *bearing.stands - Point{};
    }
    const Body* other = bearing.toward ? find_body(sim.state.sight.bodies, bearing.toward) : nullptr;
    const std::optional<Point> faces =
        other != nullptr && other->status == Body::Status::lent ? other->position : bearing.faces;
    if (faces && (!facing || bearing.firmly) && norm(*faces - body.position) > 0.3F) {
        body.look = unit(*faces - body.position);
    }
    const bool stays_on_slot = seated && body.posture == Body::Posture::seated &&
                               (!bearing.stands || norm(*bearing.stands - sim.view.navigator.point(person.at)) < 0.1F);
    aim_at_seat(sim.view, body, stays_on_slot ? person.at : Location{});
}

/// Makes the body follow its group's leader, if both are bound for the same place and no object has drawn it off.
void note_leader(const State& state, Body& body) {
    const scenes::Scene* group = scenes::group_of(state, body.person);
    const std::size_t position = group != nullptr ? group->position_of(body.person) : 0;
    const Person& person = state.people[body.person];
    const bool follows = position > 0 && person.at.place && !person.top.flags.has(FrameFlag::drawn) &&
                         state.people[group->members.front()].at.place == person.at.place;
    body.leader = follows ? group->members.front() : PersonId{};
    body.rank = static_cast<std::uint8_t>(follows ? position - 1 : 0);
    // A small child walks beside whoever is minding them.
    if (const PersonId minder = households::minder_of(state, body.person);
        minder && state.people[minder].at.place == person.at.place && !person.flags.has(PersonFlag::ordered)) {
        std::size_t rank = 0;
        households::each_ward(state, minder, [&](PersonId ward) {
            rank += ward < body.person && state.people[ward].flags.has(PersonFlag::walking) ? 1U : 0U;
        });
        body.leader = minder;
        body.rank = static_cast<std::uint8_t>(std::min<std::size_t>(rank, limits::group_members - 2));
    }
}

/// Removes the person's body or offer, cancels the request that depends on it, and hands any walk back to the timer.
/// With `refused`, the row stays for a while to keep off another offer.
void take_back(Simulation& sim, PersonId id, bool refused) {
    State& state = sim.state;
    Person& person = state.people[id];
    const bool lent = person.flags.has(PersonFlag::embodied);
    const bool walked = lent && person.flags.has(PersonFlag::walking);
    const NavPoint nav_point = lent ? shown_at(sim.view, id) : NavPoint{};
    const std::span<const Request> own = rows_of(state.requests.rows, id);
    const auto for_body = std::ranges::find_if(own, [&](const Request& request) {
        return request.kind == Request::Kind::body || request.kind == Request::Kind::walk ||
               (request.kind == Request::Kind::stage && sim.stage_of(person.top).host == Hosting::seen);
    });
    if (for_body != own.end()) {
        withdraw(sim, *for_body, EventKind::request_cancelled);
    }
    Body& body = *find_body(state.sight.bodies, id);
    const Mover mover = body.mover;
    const Point last_seen = body.position;
    leave_indoors(sim, body);
    drop_corridor(state.sight, body);
    body = refused ? Body{id, Body::Status::refused, state.clock.play + refusal_time} : Body{id, Body::Status::vacant};
    person.flags.clear(PersonFlag::embodied);
    if (lent) {
        sim.body_lod->changed_form(id);
        announce(sim, EventKind::vanished, id, last_seen);
    }
    if (walked) {
        const NavPoint goal = goal_of(sim.view.navigator, sim.state, id);
        const bool late =
            mover == Mover::game && state.clock.play >= state.trips[id].departed + free_walking_ticks(sim, id);
        const NavPoint here = sim.view.navigator.surface().snap_toward(nav_point.point, nav_point.area, goal);
        // If there is no route from where the body stood, the person goes on with their original trip as if they had
        // never had a body. If that trip is overdue, or has no route either, they are put at the goal.
        if (!sim.movement.reroute(id, late ? way_in(sim, id, here, goal) : here) &&
            (person.play_wake <= state.clock.play || late || !is_on_route(sim, id))) {
            sim.movement.reroute(id, goal);
        }
    }
}

} // namespace

bool is_in_view(const Sight& sight, Point point, bool by_cone) {
    return std::ranges::any_of(sight.present(), [&](const Observer& observer) {
        return observer.area && (!by_cone || observer.reports == 0) &&
               distance(observer.position, point) < observer.view &&
               dot(unit(point - observer.position), observer.facing) >= observer.cone;
    });
}

Point scattered(const Simulation& sim, PersonId id, const NavPoint& nav_point) {
    const Person& person = sim.state.people[id];
    const Map& map = sim.map;
    const bool shares =
        !person.flags.has(PersonFlag::walking) && person.at.place && !map.admissions[person.at.place].bounded;
    const double others = shares ? std::max(sim.state.occupancy[person.at.place].taken, 1U) - 1 : 0;
    Random random(sim.content.seed, Purpose::gait, id.index, 1);
    const bool follows = person.at.y != Location::on_slot && scenes::is_follower(sim.state, id);
    const auto away =
        static_cast<float>(follows ? 0.5 : std::sqrt(random.unit()) * (0.004 + (0.5 * std::sqrt(others))));
    const Vector offset = toward_degrees(random.between(0, 360)) * away;
    const auto radius = static_cast<float>(sim.content.archetypes[person.archetype].radius);
    return sim.view.navigator.walls().step_from(nav_point.point, nav_point.area, offset, radius);
}

Mover mover_of(const State& state, PersonId id) {
    // The game moves a player, except while they are taken up with an activity or a walk of the library's.
    if (const orders::Order* order = state.orders.rows.empty() ? nullptr : state.orders.in_charge_of(id);
        order != nullptr && order->kind == orders::Order::Kind::play && !state.people[id].top.activity &&
        !state.people[id].flags.has(PersonFlag::walking)) {
        return Mover::game;
    }
    const Individual* own = row_of(state.census.individuals, id);
    const Mover usual = state.requests.owns(Owned::movement) ? Mover::game : Mover::library;
    return own != nullptr ? own->mover().value_or(usual) : usual;
}

void offer_body(Simulation& sim, PersonId id) {
    // Reuse a vacant row that is in the right position, such as the person's own from an earlier body.
    Array<Body>& bodies = sim.state.sight.bodies;
    const auto next = std::ranges::lower_bound(bodies, id, {}, &Body::person);
    if (next != bodies.end() && next->status == Body::Status::vacant) {
        *next = {id};
    } else {
        bodies.insert(next, {id});
    }
    if (sim.state.requests.owns(Owned::bodies)) {
        ask(sim, {Request::Kind::body, id, answer_due(sim), 0, 0, sim.state.people[id].at.place});
    } else {
        lend_body(sim, id);
    }
}

void lend_body(Simulation& sim, PersonId id) {
    Person& person = sim.state.people[id];
    const NavPoint nav_point = shown_at(sim.view, id);
    Body& body = *find_body(sim.state.sight.bodies, id);
    body = {id, Body::Status::lent, sim.state.clock.play + sim.content.bodies.linger, nav_point.point, nav_point.area};
    body.mover = mover_of(sim.state, id);
    body.position = body.mover == Mover::game ? nav_point.point : scattered(sim, id, nav_point);
    body.heading = idle_heading(sim.content, id);
    body.avoids = 1;
    person.flags.set(PersonFlag::embodied);
    sim.body_lod->changed_form(id);
    // A body indoors is put in its place before it is announced, and one outdoors is announced before its walk is asked
    // for.
    body.radius = static_cast<float>(sim.content.archetypes[person.archetype].radius);
    const bool is_indoors = direct_indoors(sim, body, true);
    announce(sim, EventKind::appeared, id, body.position);
    if (!is_indoors) {
        direct_body(sim, id, true);
        appear_on_seat(body);
    }
    if (body.look != Vector{}) {
        body.heading = body.look;
    }
    body.earlier_heading = body.heading;
    ask_for_stage(sim, id);
}

void recall_body(Simulation& sim, PersonId id) { take_back(sim, id, false); }

void refuse_body(Simulation& sim, PersonId id) { take_back(sim, id, true); }

void clear_vacant_rows(Sight& sight) {
    std::erase_if(sight.bodies, [](const Body& body) { return body.status == Body::Status::vacant; });
}

void recall_bodies(Simulation& sim, AreaId area) {
    const Array<Body>& bodies = sim.state.sight.bodies;
    for (std::size_t i = bodies.size(); i-- > 0;) {
        if (bodies[i].status != Body::Status::vacant && (!area || shown_at(sim.view, bodies[i].person).area == area)) {
            recall_body(sim, bodies[i].person);
        }
    }
    clear_vacant_rows(sim.state.sight);
}

bool takes_poses(const State& state, const Body& body) {
    const Person& person = state.people[body.person];
    const bool is_free =
        person.flags.has(PersonFlag::ordered) && !person.top.activity && !person.flags.has(PersonFlag::walking);
    return body.status == Body::Status::lent &&
           (body.is_inside != 0 && is_free ? mover_of(state, body.person) : body.mover) != Mover::library;
}

void report_pose(Simulation& sim, PersonId id, const NavPoint& nav_point, Vector heading, Point velocity) {
    Body& body = *find_body(sim.state.sight.bodies, id);
    leave_indoors(sim, body);
    body.position = nav_point.point;
    body.is_posed = 1;
    if (nav_point.area) {
        body.area = nav_point.area;
    } else if (const nav::Walls walls = sim.view.navigator.walls(); walls.is_tiled(body.area)) {
        Point ground = body.position;
        walls.settle(walls.foothold_at(ground, body.area), ground, body.area);
    }
    if (body.mover == Mover::game) {
        body.earlier_heading = body.heading = heading;
        body.earlier_velocity = body.velocity = velocity - Point{};
        body.earlier_climb = body.climb = velocity.z;
    }
    sim.state.sight.astir = 1;
    // Someone with an activity counts as at its place, wherever their body is. Someone with none, who is not walking,
    // is wherever the game has moved their body.
    const Person& person = sim.state.people[id];
    if (person.top.activity || person.flags.has(PersonFlag::walking)) {
        return;
    }
    const NavPoint stood = nav_point_of(sim.view.navigator, sim.state, id, person.at);
    const bool has_moved = distance(stood.point, nav_point.point) > (person.at.place ? near_enough : 0.1) &&
                           !is_within(sim.map, person.at.place, nav_point.point);
    if (stood.area != body.area || has_moved) {
        sim.turns.catch_up(id);

        sim.movement.put_at(
            id, sim.view.navigator.surface().snap_after_drift(nav_point.point, body.area, stood, near_enough));
        sim.scheduler.wake_next_tick(id);
    }
}

void move_unseen(Simulation& sim, PersonId id, Point point, AreaId area) {
    if (const Person& person = sim.state.people[id];
        mover_of(sim.state, id) == Mover::game && !person.top.activity && !person.flags.has(PersonFlag::walking)) {
        sim.turns.catch_up(id);
        sim.movement.put_at(id, sim.view.navigator.surface().snap(
                                    point, area ? area : goal_of(sim.view.navigator, sim.state, id).area));
    }
}

void sync_with_scene(Simulation& sim, Body& body) {
    State& state = sim.state;
    if (sim.content.has_groups) {
        note_leader(state, body);
    }
    const scenes::Scene* cast = scenes::cast_of(state, body.person);
    if (cast != nullptr && body.tier != Tier::far && state.scenes.dues[cast->play] == PlayTime::never()) {
        scenes::review_by(state.scenes, cast->play, state.clock.play + 1);
    }
    const bool stays = body.posture == Body::Posture::standing || body.posture == Body::Posture::seated;
    if (body.is_inside != 0) {
        face_company_indoors(sim, body);
    } else if (stays && (scenes::has_bearing(state, body.person) || std::exchange(body.is_turned, 0) != 0)) {
        body.is_turned = state.orders.talk_of(body.person, state.now()) != nullptr ? 1 : 0;
        const auto before = std::tuple(body.look, body.rest, body.phase);
        stand(sim, body);
        state.sight.astir |= static_cast<std::uint8_t>(before != std::tuple(body.look, body.rest, body.phase));
    }
}

void direct_body(Simulation& sim, PersonId id, bool fresh) {
    Sight& sight = sim.state.sight;
    Person& person = sim.state.people[id];
    const Archetype& archetype = sim.content.archetypes[person.archetype];
    Body& body = *find_body(sight.bodies, id);
    body.radius = static_cast<float>(archetype.radius);
    sight.astir = 1;
    drop_corridor(sight, body);
    if (body.is_inside == 0 && !sim.state.orders.rows.empty()) {
        body.mover = mover_of(sim.state, id);
    }
    if (direct_indoors(sim, body, fresh)) {
        return;
    }
    if (!person.flags.has(PersonFlag::walking)) {
        stand(sim, body);
        return;
    }
    // They may be out of their building sooner than their trip allowed for.
    PlayTime& departed = sim.state.trips[id].departed;
    departed = std::min(departed, sim.state.clock.play_ceiling());
    body.posture = Body::Posture::walking;
    body.stroll_speed = 0;
    note_leader(sim.state, body);
    aim_at_seat(sim.view, body, person.at);
    const NavPoint start = nav_point_of(sim.view.navigator, sim.state, id, sim.state.trips[id].from);
    const NavPoint goal = walk_goal(sim.view, id);
    body.goal = goal.point - Point{};
    body.span = norm(goal.point - start.point);
    person.flags.set(PersonFlag::asking);
    if (body.mover != Mover::game) {
        if (sight.spare_corridors.empty()) {
            sight.spare_corridors.push_back(static_cast<std::uint32_t>(sight.corridors.size()));
            sight.corridors.emplace_back();
        }
        body.corridor = sight.spare_corridors.back();
        sight.spare_corridors.pop_back();
        PathCorridor& corridor = sight.corridors[body.corridor] = {};
        corridor.fresh = fresh ? 1 : 0;
        const bool has_strolled = sim.content.bodies.has_strolls && norm(start.point - body.position) > 2;
        const bool at_start =
            start.area == body.area && !has_strolled && (!fresh || distance(start.point, body.position) < 0.1);
        corridor.origin = at_start ? start : sim.view.navigator.surface().snap_toward(body.position, body.area, goal);
    } else if (task_of(sim.state, id) == nullptr) {
        // Ask the game to walk the body. It is allowed twice the time that is left, plus `[host] patience`.
        const std::int64_t left = person.play_wake - sim.state.clock.play;
        ask(sim, {Request::Kind::walk, id, GameTime::never(), 1, 0, person.at.place,
                  person.play_wake + (left + sim.content.host.patience)});
    }
}

void end_walk(Simulation& sim, PersonId id, bool on_goal) {
    const NavPoint goal = walk_goal(sim.view, id);
    Body& body = *find_body(sim.state.sight.bodies, id);
    if (on_goal && (body.area != goal.area || distance(body.position, goal.point) > near_enough)) {
        body.position = goal.point;
        body.area = goal.area;
    }
    drop_corridor(sim.state.sight, body);
    body.posture = Body::Posture::arrived;
    sim.scheduler.set_play_timer(id, sim.state.clock.play);
}

NavPoint end_of_request(const View& view, const Request& walk) {
    return walk.short_area ? NavPoint::unsnapped(walk.short_end, walk.short_area) : walk_goal(view, walk.person);
}

bool answer_far_walk(Simulation& sim, const Request& walk, bool arrived) {
    const PersonId id = walk.person;
    if (walk.short_area) {
        refuse_body(sim, id);
        return true;
    }
    const NavPoint goal = goal_of(sim.view.navigator, sim.state, id);
    if (arrived || is_shown(sim.view, goal.point, goal.area)) {
        return false;
    }
    trace_between(sim.view, id, locate(sim.view, id), goal);
    const nav::Route route = sim.view.query.route;
    const auto hidden = std::ranges::find_if(
        route, [&sim](const nav::RoutePoint& each) { return !is_shown(sim.view, each.point, each.area); });
    if (hidden == route.end()) {
        return false;
    }
    if (hidden == route.begin()) {
        refuse_body(sim, id);
        return true;
    }
    const NavPoint edge = edge_of_sight(sim.view, *hidden, *(hidden - 1), true);
    Request shorter = walk;
    shorter.short_end = edge.point;
    shorter.short_area = edge.area;
    ask(sim, shorter);
    return true;
}

void set_mover(Simulation& sim, PersonId id, std::optional<Mover> mover) {
    // `moved_by` holds the mover plus 1, or 0 for the world's default.
    ensure_individual(sim.content, sim.state, id).moved_by =
        mover ? static_cast<std::uint8_t>(static_cast<int>(*mover) + 1) : 0;
    Body* body = find_body(sim.state.sight.bodies, id);
    const Mover now = mover_of(sim.state, id);
    if (body == nullptr || body->status != Body::Status::lent || body->is_inside != 0 ||
        std::exchange(body->mover, now) == now) {
        return;
    }
    if (const Request* task = task_of(sim.state, id); task != nullptr && task->kind == Request::Kind::walk) {
        withdraw(sim, *task, EventKind::request_cancelled);
    }
    direct_body(sim, id, true);
}

} // namespace populace::bodies
