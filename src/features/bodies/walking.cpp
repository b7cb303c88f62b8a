// Moves the bodies (the people who are shown) by one play tick of 0.1 s. A step works out each body's "wish", or
// desired velocity, runs path searches for those that need one, lets `Crowd` turn wishes into motion within the walls,
// and ends the walks that have arrived or are stuck. Wishes and motion may be worked out on worker threads, each with
// its own `Findings`. All else runs on the main thread, in order, so results do not depend on the threads.

#include "features/bodies/walking.hpp"

#include "core/inline.hpp"
#include "features/bodies/bodies.hpp"
#include "features/bodies/escorting.hpp"
#include "features/bodies/formation.hpp"
#include "features/bodies/hold_ups.hpp"
#include "features/bodies/seats.hpp"
#include "features/bodies/turning.hpp"
#include "features/orders/orders.hpp"
#include "sim/turns.hpp"
#include "sim/whereabouts.hpp"

namespace populace::bodies {
namespace {

/// The budget of path searches in a step is the number of bodies divided by this, and at least `fewest_searches`. A
/// long search over cells or polygons counts as several.
constexpr std::size_t ticks_for_all_searches = 10;
constexpr std::size_t fewest_searches = 48;
/// Metres a second. A body that is not walking counts as at rest below this speed.
constexpr float stillness = 0.04F;
/// Metres a second. Above this speed, a walking body turns to face the way that it moves.
constexpr float turns_above = 0.25F;
/// Metres from the origin beyond which floats are too coarse for the crowd's arithmetic.
constexpr float far_out = 16'384;

bool takes_room(const Body& body) {
    return body.status == Body::Status::lent && body.posture != Body::Posture::absent && body.is_inside == 0;
}

/// Whether a seated body is about on its seat, which may lie off the walkable ground.
bool is_at_seat(const Body& body) {
    return body.posture == Body::Posture::seated && norm(body.rest + (Point{} - body.position)) < 0.6F;
}

/// Moves all the threads' entries of one list into the first thread's, and returns them in order.
template <class List> List& gathered(Array<Findings>& findings, List Findings::*list) {
    List& all = findings.front().*list;
    for (const Findings& other : std::span(findings).subspan(1)) {
        all.insert(all.end(), (other.*list).begin(), (other.*list).end());
    }
    if constexpr (requires { all.front().first; }) {
        // One person's entries come from one thread, and keep their order.
        for (auto each = all.begin(); each != all.end(); ++each) {
            std::rotate(std::ranges::upper_bound(all.begin(), each, each->first, {}, &List::value_type::first), each,
                        each + 1);
        }
    } else {
        std::ranges::sort(all);
    }
    return all;
}

} // namespace

Walking::Walking(Simulation& sim, const Tasks& tasks)
    : sim_(sim), sight_(sim.state.sight), tasks_(tasks), walls_(sim.view.navigator.walls()),
      largest_turn_(largest_turn_of(sim.content.bodies)), planner_(sim), follower_(sim, detours_),
      town_walls_(sim.map, sight_) {
    fence_ = [this](std::size_t row, Vector step) {
        nav::Foothold foothold = row < footholds_.size() ? footholds_[row] : nav::Foothold{};
        return row < footholds_.size() ? fenced(row, step, foothold) : step;
    };
}

void Walking::keep_formations() {
    drills_.assign(sim_.content.has_groups || sim_.content.households.has_wards ? sight_.bodies.size() : 0, {});
    for (std::size_t i = 0; i < drills_.size(); ++i) {
        const Body& body = sight_.bodies[i];
        if (!body.leader || body.corridor == Body::no_corridor) {
            continue;
        }
        // A group that was created together mostly has consecutive rows, so try that before searching for the leader.
        const Body* leader = &sight_.bodies[i - std::min<std::size_t>(i, body.rank + 1U)];
        if (leader->person != body.leader) {
            leader = find_body(sight_.bodies, body.leader);
        }
        const bool is_child = is_escorted(sim_.state, body);
        if (is_child && (leader == nullptr || leader->status != Body::Status::lent)) {
            drills_[i].pace = heed_unseen_minder(sim_.state, sight_.corridors[body.corridor], body.leader);
        } else if (is_child && leader->is_inside != 0) {
            drills_[i].pace =
                heed_minder_indoors(sight_.corridors[body.corridor], body, *leader, sim_.state.clock.play);
        }
        if (leader == nullptr || leader->corridor == Body::no_corridor ||
            sight_.corridors[leader->corridor].count == 0) {
            continue;
        }
        const float widest =
            is_child ? room_for_child(walls_, body, *leader, sim_.content.groups.widest) : sim_.content.groups.widest;
        drills_[i].wish = wish_beside(body, *leader, sight_.corridors[leader->corridor], widest, walls_);
        drills_[i].rise = rise_beside(body, *leader, sight_.corridors[leader->corridor]);
        drills_[i].kerb = Kerb::of(sight_.corridors[leader->corridor], body.position);
        // The leader slows down for a follower who is over 3 m behind.
        float& leaders_pace = drills_[static_cast<std::size_t>(leader - sight_.bodies.data())].pace;
        const Vector gap = leader->position - body.position;
        if (drills_[i].wish && dot(gap, leader->heading) > 3) {
            leaders_pace = std::min(leaders_pace, 0.6F);
        }
        if (is_child) {
            const Escorting escorting = keep_with_minder(sim_, body, *leader, drills_[i].wish);
            drills_[i].wish = escorting.wish;
            leaders_pace = std::min(leaders_pace, escorting.minders_pace);
        }
    }
}

Vector Walking::wish_off_corridor(Body& body, Findings& findings) {
    if (body.mover == Mover::game) {
        return body.velocity;
    }
    if (body.posture == Body::Posture::seated) {
        const Vector wish = (body.rest + (Point{} - body.position)) * 3;
        return wish * (1 / std::max(norm(wish), 1.0F));
    }
    if (body.posture != Body::Posture::standing || body.rest == Vector{}) {
        // A stroll is over once the body has come to a halt.
        if (body.stroll_speed > 0 && norm(body.velocity) < turns_above) {
            body.stroll_speed = 0;
        }
        return {};
    }
    const float speed = body.stroll_speed > 0 ? body.stroll_speed : stepping_aside;
    const Vector wish = unit(body.rest) * speed;
    body.rest = norm(body.rest) > speed * step_seconds ? body.rest + wish * -step_seconds : Vector{};
    findings.astir = true;
    return wish;
}

POPULACE_ALWAYS_INLINE Vector Walking::wish_of(std::size_t row, Findings& findings, bool may_wait) {
    Body& body = sight_.bodies[row];
    if (is_held_by_seat(body)) {
        return wish_at_seat(body);
    }
    if (body.corridor == Body::no_corridor) {
        return wish_off_corridor(body, findings);
    }
    PathCorridor& corridor = sight_.corridors[body.corridor];
    const PlayTime now = sim_.state.clock.play;
    if (body.aside.holds_up != 0 && body.aside.until > now) {
        return {};
    }
    if (!drills_.empty() && drills_[row].wish) {
        // A follower in formation drops their own path, and searches again if they leave the formation.
        corridor.count = 0;
        corridor.adrift = 1;
        corridor.fresh = 0;
        findings.astir = true;
        if (body.mover == Mover::library) {
            body.climb = std::clamp(drills_[row].rise / step_seconds, -corridor.speed, corridor.speed);
            body.position.z += body.climb * step_seconds;
        }
        return *drills_[row].wish;
    }
    if (may_wait && (corridor.count == 0 || corridor.stale != 0)) {
        findings.searching.push_back(static_cast<std::uint32_t>(row));
    }
    if (corridor.count == 0) {
        return {};
    }
    if (may_wait && body.avoids != 0 &&
        (now < corridor.backs_until ||
         (now - corridor.gained > play_ticks_per_second && (now.count + body.person.index) % 3 == 0))) {
        findings.held_up.push_back(static_cast<std::uint32_t>(row));
    }
    return follower_.follow(body, corridor, findings) * (drills_.empty() ? 1 : drills_[row].pace);
}

std::optional<Vector> Walking::find_foothold(std::size_t row) {
    const Body& body = sight_.bodies[row];
    const PathCorridor* corridor = body.corridor != Body::no_corridor ? &sight_.corridors[body.corridor] : nullptr;
    const bool is_held = corridor == nullptr || corridor->count == 0 ||
                         corridor->waypoints[corridor->next].hold == PathCorridor::Hold::surface;
    footholds_[row] = {};
    if (!is_held || body.mover == Mover::game || is_at_seat(body) || is_held_by_seat(body)) {
        return std::nullopt;
    }
    footholds_[row] = walls_.foothold_at(body.position, body.area);
    if (footholds_[row] || body.posture == Body::Posture::seated || !walls_.is_in_wall(body.position, body.area)) {
        return std::nullopt;
    }
    const Vector way = sim_.view.navigator.surface().snap_to_ground(body.position, body.area).point - body.position;
    return norm(way) > 0.01F ? std::optional(unit(way) * stepping_aside) : std::nullopt;
}

/// Sizes the buffers for this step, since worker threads must not allocate. It also adds an agent for each obstacle.
void Walking::make_room() {
    agents_.resize(sight_.bodies.size());
    footholds_.reserve(walls_.has_any() ? sight_.bodies.capacity() : 0);
    footholds_.resize(walls_.has_any() ? sight_.bodies.size() : 0);
    kerbs_.reserve(sim_.map.roads.empty() ? 0 : sight_.bodies.capacity());
    kerbs_.resize(sim_.map.roads.empty() ? 0 : sight_.bodies.size());
    for (const Obstacle& obstacle : sight_.obstacles) {
        agents_.push_back({obstacle.position, obstacle.velocity, obstacle.velocity, obstacle.radius,
                           walls_.is_tiled(obstacle.area) ? 0U : obstacle.area.index, false, false});
    }
    detours_.file(sim_.state);
    town_walls_.make_room();
    findings_.resize(tasks_.workers);
    for (Findings& findings : findings_) {
        const auto renew = [this](auto& list) {
            list.clear();
            list.reserve(2 * sight_.bodies.capacity());
        };
        renew(findings.searching);
        renew(findings.held_up);
        renew(findings.at_seats);
        renew(findings.ended);
        renew(findings.doors);
        detours_.make_room(findings.clump);
        findings.astir = false;
        findings.has_runners = false;
        findings.is_far_out = false;
    }
}

POPULACE_ALWAYS_INLINE void Walking::make_agent(std::size_t row, Findings& findings, bool may_wait) {
    const Body& body = sight_.bodies[row];
    // Setting the fields one by one avoids the processor stall that copying a whole agent causes.
    Crowd::Agent& agent = agents_[row];
    agent.wish = takes_room(body) ? wish_of(row, findings, may_wait) : Vector{};
    agent.space = body.area.index;
    if (!footholds_.empty() && takes_room(body)) {
        agent.wish = find_foothold(row).value_or(agent.wish);
        // Areas whose ground comes from tiles run into each other, so their people meet.
        agent.space = walls_.is_tiled(body.area) ? 0 : agent.space;
    }
    if (!kerbs_.empty()) {
        kerbs_[row] = {};
        if (body.corridor != Body::no_corridor) {
            kerbs_[row] = !drills_.empty() && drills_[row].wish
                              ? drills_[row].kerb
                              : Kerb::of(sight_.corridors[body.corridor], body.position);
        }
    }
    agent.position = body.position;
    agent.velocity = body.velocity;
    agent.radius = std::min(body.radius, Crowd::largest_radius);
    agent.yields = yields(sim_.state, body);
    const bool waits = !drills_.empty() && drills_[row].pace == 0;
    agent.walks = (body.posture == Body::Posture::walking && !waits) || body.stroll_speed > 0;
    agent.avoids = body.avoids != 0 && takes_room(body);
}

void Walking::make_agents(Findings& findings, std::size_t first, std::size_t end) {
    for (std::size_t row = first; row < end; ++row) {
        if (const std::uint32_t coming = sight_.bodies[std::min(row + 8, end - 1)].corridor;
            coming != Body::no_corridor) {
            prefetch(&sight_.corridors[coming]);
            prefetch(sight_.corridors[coming].waypoints.data());
            prefetch(&sight_.corridors[coming].waypoints[2]);
        }
        Body& body = sight_.bodies[row];
        if (body.mover == Mover::game) {
            findings.has_runners = true;
        } else if (body.is_inside == 0) {
            body.earlier_climb = std::exchange(body.climb, 0);
        }
        if (is_changing_seat(body)) {
            findings.at_seats.push_back(static_cast<std::uint32_t>(row));
        }
        make_agent(row, findings, true);
        findings.is_far_out =
            findings.is_far_out || std::max(std::abs(body.position.x), std::abs(body.position.y)) > far_out;
    }
}

void Walking::find_ways() {
    Findings& findings = findings_.front();
    const nav::Navigator& navigator = sim_.view.navigator;
    std::size_t budget = 4 * std::max(fewest_searches, sight_.bodies.size() / ticks_for_all_searches);
    Array<std::uint32_t>& searching = gathered(findings_, &Findings::searching);
    // Those who have no path at all come first.
    const auto has_path = [this](std::uint32_t row) { return sight_.corridors[sight_.bodies[row].corridor].count > 0; };
    std::ranges::sort(searching, {}, [&](std::uint32_t row) { return std::pair(has_path(row), row); });
    for (auto row = searching.begin(); row != searching.end() && budget > 0; ++row) {
        Body& body = sight_.bodies[*row];
        PathCorridor& corridor = sight_.corridors[body.corridor];
        const bool had_path = corridor.count > 0;
        // A body that is in a doorway or on a ladder finishes that first.
        if (had_path && corridor.waypoints[corridor.next].hold == PathCorridor::Hold::rail &&
            corridor.waypoints[corridor.next].is_door != 0) {
            continue;
        }
        if (!planner_.plan(body, corridor, detours_)) {
            findings.ended.emplace_back(body.person, false);
            corridor.count = 0;
        }
        const bool is_on_surface = !footholds_.empty() && footholds_[*row];
        const Length way = sim_.state.trips[body.person].way;
        budget -= std::min(std::max<std::size_t>(is_on_surface ? navigator.effort_of(true, way) : 0, 4), budget);
        body.position.z -= std::exchange(body.climb, 0) * step_seconds;
        make_agent(*row, findings, false);
    }
}

void Walking::dodge_runners() {
    // Crowd avoidance looks far enough ahead for anything that is slower than this many metres a second.
    constexpr float running = 1.8F;
    rows_.clear();
    const bool has_runners = std::ranges::any_of(findings_, &Findings::has_runners);
    for (std::size_t row = has_runners ? 0 : sight_.bodies.size(); row < agents_.size(); ++row) {
        if (!agents_[row].yields && agents_[row].avoids && norm(agents_[row].velocity) > running) {
            rows_.push_back(static_cast<std::uint32_t>(row));
        }
    }
    for (Crowd::Agent& agent : rows_.empty() ? std::span<Crowd::Agent>{} : agents_) {
        Vector dodge;
        for (const std::uint32_t runner : agent.yields&& agent.avoids ? rows_ : std::span<std::uint32_t>{}) {
            if (const Vector own = dodge_of(agent, agents_[runner]); norm(own) > norm(dodge)) {
                dodge = own;
            }
        }
        agent.wish = agent.wish * (1 - (norm(dodge) / 4)) + dodge;
    }
    findings_.front().astir = findings_.front().astir || !rows_.empty();
}

void Walking::bring_near() {
    is_far_out_ = std::ranges::any_of(findings_, &Findings::is_far_out);
    if (!is_far_out_) {
        return;
    }
    Bounds all = no_bounds;
    for (const Crowd::Agent& agent : agents_) {
        all = agent.avoids ? joined(all, bounds_at(agent.position)) : all;
    }
    // The land is cut into squares, of which one is round the middle of the crowd. Each is a space of its own.
    const auto middle = all.is_empty() ? std::array{0.0, 0.0}
                                       : std::array{std::floor((double{all.x0} + all.x1) / 2),
                                                    std::floor((double{all.y0} + all.y1) / 2)};
    for (std::size_t row = 0; row < agents_.size(); ++row) {
        Crowd::Agent& agent = agents_[row];
        const Vector remainder = row < sight_.bodies.size() ? sight_.bodies[row].remainder : Vector{};
        const auto bring = [&agent](float& position, double from, float rest) {
            const double square = std::floor((position - from + far_out) / (2 * far_out));
            position = static_cast<float>(position - from - (square * 2 * far_out) + rest);
            agent.space = (agent.space * 256) + static_cast<std::uint32_t>(std::clamp(square + 128, 0.0, 255.0));
        };
        bring(agent.position.x, middle[0], remainder.x);
        bring(agent.position.y, middle[1], remainder.y);
    }
}

Vector Walking::fenced(std::size_t row, Vector step, nav::Foothold& foothold) const {
    const Body& body = sight_.bodies[row];
    if (foothold) {
        return walls_.slide(foothold, body.position, step, body.radius);
    }
    const PathCorridor* corridor = body.corridor != Body::no_corridor ? &sight_.corridors[body.corridor] : nullptr;
    if (corridor == nullptr || corridor->count == 0 ||
        corridor->waypoints[corridor->next].hold != PathCorridor::Hold::rail) {
        return step;
    }
    // On a rail it gets no further from the leg than it is already, or than there is room for.
    const PathCorridor::Waypoint& end = corridor->waypoints[corridor->next];
    const auto off_rail = [&](Vector offset) {
        const Vector line = end.point - corridor->from;
        const Vector at = (body.position - corridor->from) + offset;
        return at - line * std::clamp(dot(at, line) / std::max(dot(line, line), 1e-6F), 0.0F, 1.0F);
    };
    const float most = std::max({end.room, 0.25F, norm(off_rail({}))});
    const Vector off = off_rail(step);
    return norm(off) > most ? step - off * (1 - (most / norm(off))) : step;
}

POPULACE_ALWAYS_INLINE void Walking::turn(Body& body, Vector velocity, float speed, Findings& findings) const {
    const bool goes =
        speed > turns_above && velocity != Vector{} && (body.posture == Body::Posture::walking || is_crossing(body));
    Vector wanted = body.posture == Body::Posture::walking || body.stroll_speed > 0 ? Vector{} : body.look;
    if (body.aside.until > sim_.state.clock.play) {
        if (body.aside.toward != Vector{}) {
            wanted = body.aside.toward;
        }
        findings.astir = true;
    }
    body.earlier_heading = body.heading;
    body.heading = turned(body.heading, goes ? velocity * (1 / speed) : wanted, largest_turn_);
    findings.astir = findings.astir || body.heading != body.earlier_heading || body.stroll_speed > 0;
}

POPULACE_ALWAYS_INLINE void Walking::move(std::size_t row, Findings& findings) {
    Body& body = sight_.bodies[row];
    Crowd::Motion motion = crowd_.motion_of(row, agents_[row]);
    if (!kerbs_.empty()) {
        // The crowd does not push anyone off the pavement.
        const Kerb& kerb = kerbs_[row];
        if (const float over = dot(motion.position - (agents_[row].position - Point{}), kerb.toward) - kerb.room;
            over > 0) {
            motion.position = motion.position - kerb.toward * over;
            motion.velocity = motion.velocity - kerb.toward * (over / step_seconds);
        }
    }
    if (town_walls_.has_walls() && motion.velocity != Vector{}) {
        const Vector push = town_walls_.push_for(body, motion.position - (agents_[row].position - Point{}));
        motion = {motion.position + push, motion.velocity + push * (1 / step_seconds)};
    }
    nav::Foothold foothold = footholds_.empty() ? nav::Foothold{} : footholds_[row];
    if (!footholds_.empty() || is_far_out_) {
        const Vector step = fenced(row, motion.position - (agents_[row].position - Point{}), foothold);
        motion = {body.position + (step + body.remainder) - Point{}, step * (1 / step_seconds)};
    }
    // The crowd has no say over a body that is on a seat, or on its way in or out.
    const bool is_held = is_held_by_seat(body);
    if (is_held) {
        motion.velocity = body.mover == Mover::advised ? wish_at_seat(body) : Vector{};
    }
    const float speed = norm(motion.velocity);
    const bool still = (is_held || body.posture != Body::Posture::walking) && speed < stillness;
    body.earlier_velocity = std::exchange(body.velocity, still ? Vector{} : motion.velocity);
    if (!still && body.mover != Mover::advised) {
        const Point before = std::exchange(body.position, {motion.position.x, motion.position.y, body.position.z});
        body.remainder =
            is_far_out_ ? body.remainder + motion.velocity * step_seconds - (body.position - before) : Vector{};
        if (foothold.polygon) {
            walls_.settle(foothold, body.position, body.area);
            // A body that has strayed off its polygon is brought back by steps.
            const float moved = norm(body.position - before);
            if (const float longest = (norm(agents_[row].wish) * step_seconds) + 0.3F; moved > longest) {
                body.position = blend(before, body.position, longest / moved);
            }
            body.climb += (body.position.z - before.z) / step_seconds;
        }
    }
    turn(body, is_held ? Vector{} : motion.velocity, speed, findings);
    findings.astir = findings.astir || !still || body.earlier_velocity != Vector{};
}

void Walking::review_hold_ups() {
    for (const std::uint32_t row : gathered(findings_, &Findings::held_up)) {
        if (sight_.corridors[sight_.bodies[row].corridor].count > 0) {
            review_hold_up(sim_, crowd_, agents_, row);
        }
    }
}

void Walking::announce_doors() {
    if (!sim_.events.wanted(EventKind::door_passed)) {
        return;
    }
    for (const auto& [id, point] : gathered(findings_, &Findings::doors)) {
        if (const std::optional<std::size_t> door = sim_.view.navigator.surface().nearest_door(point, {}, 4)) {
            Event event{
                EventKind::door_passed,           sim_.state.now(), id, sim_.state.people[id].top.activity, {}, {},
                static_cast<std::uint32_t>(*door)};
            event.position = point;
            sim_.events.raise(event);
        }
    }
}

void Walking::step() {
    make_room();
    const auto divide = [this](const auto& visit) { tasks_.balance(sight_.bodies.size(), Crowd::worth_a_task, visit); };
    divide(
        [this](std::uint32_t share, std::size_t first, std::size_t end) { make_agents(findings_[share], first, end); });
    find_ways();
    dodge_runners();
    bring_near();
    crowd_.step(agents_, sim_.content.bodies.acceleration, footholds_.empty() ? nullptr : &fence_, tasks_);
    divide([this](std::uint32_t share, std::size_t first, std::size_t end) {
        for (std::size_t row = first; row < end; ++row) {
            if (const Body& body = sight_.bodies[row]; takes_room(body) && body.mover != Mover::game) {
                move(row, findings_[share]);
            }
        }
    });
    sight_.astir = std::ranges::any_of(findings_, &Findings::astir) ? 1 : 0;
    for (const std::uint32_t row : gathered(findings_, &Findings::at_seats)) {
        step_at_seat(sim_.view, sight_.bodies[row]);
        sight_.astir = 1;
    }
    review_hold_ups();
    announce_doors();
    finish_walks();
}

void Walking::finish_walks() {
    for (const auto& [id, arrived] : gathered(findings_, &Findings::ended)) {
        // Ending an earlier walk in this loop may have changed this person's plans.
        if (const Body* body = find_body(sight_.bodies, id); body == nullptr || body->corridor == Body::no_corridor ||
                                                             (arrived && sight_.corridors[body->corridor].count == 0)) {
            continue;
        }
        sim_.turns.catch_up(id);
        if (arrived) {
            end_walk(sim_, id, false);
            sim_.turns.update_now(id);
        } else {
            // A body that gives up at a bottleneck steps 4 m back, so that it does not go on blocking the way.
            const Body& stuck = *find_body(sight_.bodies, id);
            const PathCorridor& corridor = sight_.corridors[stuck.corridor];
            const Vector back =
                corridor.count > 0 ? unit(stuck.position - corridor.waypoints[corridor.next].point) : Vector{};
            orders::fail_stage(sim_, id, FailureCause::stuck);
            if (Body* body = find_body(sight_.bodies, id);
                body != nullptr && body->posture == Body::Posture::standing) {
                body->rest = back * 4;
            }
        }
    }
}

} // namespace populace::bodies
