// Moves the bodies (the people who are shown) by one play tick of 0.1 s. The body LOD calls `step` while any may move.
// A step works out each body's "wish", or desired velocity, from its "corridor", the next few corners of its path. It
// then runs path searches for bodies that have run out of corners, lets `Crowd` turn wishes into motion, and ends the
// walks that have arrived or are stuck. Wishes and motion may be worked out on worker threads, each with its own
// `Share`. Searches and the ends of walks run on the main thread, in order, so results do not depend on the threads.

#include "features/bodies/walking.hpp"

#include "features/bodies/bodies.hpp"
#include "features/bodies/formation.hpp"
#include "features/orders/orders.hpp"
#include "sim/turns.hpp"
#include "sim/whereabouts.hpp"

namespace populace::bodies {
namespace {

/// The budget of path searches in a step is the number of bodies divided by this, and at least `fewest_searches`.
constexpr std::size_t ticks_for_all_searches = 10;
constexpr std::size_t fewest_searches = 48;
/// Metres a second. A body that is not walking counts as at rest below this speed.
constexpr float stillness = 0.04F;
/// The speed at which a body steps out of the way, in metres a second.
constexpr float stepping_aside = 0.8F;
/// A body that is held up within this many metres of a red light is queuing for it.
constexpr float longest_queue = 8;
/// Metres a second. Above this speed, a walking body turns to face the way that it moves.
constexpr float turns_above = 0.25F;

/// Returns `heading` turned toward `wanted` by at most the angle whose cosine and sine are `largest`. A zero `wanted`
/// leaves the heading as it is.
Vector turned(Vector heading, Vector wanted, Vector largest) {
    if (wanted == Vector{} || dot(heading, wanted) >= largest.x) {
        return wanted == Vector{} ? heading : wanted;
    }
    const Vector side = right_of(heading) * (dot(right_of(heading), wanted) > 0 ? 1.0F : -1.0F);
    return unit(heading * largest.x + side * largest.y);
}

bool takes_room(const Body& body) { return body.status == Body::Status::lent && body.posture != Body::Posture::absent; }

/// Starts a leg at `from`, and resets the record of progress that tells whether the body is stuck.
void head_for_next(PathCorridor& corridor, Point from, PlayTime now) {
    corridor.from = from;
    corridor.nearest = limits::coordinate * 4;
    corridor.gained = now;
}

} // namespace

Walking::Walking(Simulation& sim, const Tasks& tasks) : sim_(sim), sight_(sim.state.sight), tasks_(tasks) {
    const double turns = double{sim.content.bodies.turning} * step_seconds / 360;
    largest_turn_ = {static_cast<float>(sine_of_turns(turns + 0.25)), static_cast<float>(sine_of_turns(turns))};
}

const Grid* Walking::walls_of(AreaId area) const { return sim_.view.navigator.surface().walls(area); }

void Walking::plan(Body& body, PathCorridor& corridor, Share& share) {
    const Content& content = sim_.content;
    const Map& map = sim_.map;
    const Person& person = sim_.state.people[body.person];
    const nav::Surface& surface = sim_.view.navigator.surface();
    nav::Query& query = sim_.view.query;
    NavPoint goal = goal_of(sim_.view.navigator, sim_.state, body.person);
    if (std::exchange(corridor.adrift, 0) != 0) {
        corridor.origin = surface.snap_toward(body.position, body.area, goal);
        head_for_next(corridor, body.position, sim_.state.clock.play);
    }
    const NavPoint from = walls_of(body.area) != nullptr ? surface.snap(body.position, body.area) : corridor.origin;
    if (walls_of(goal.area) != nullptr) {
        goal = surface.snap(goal.point, goal.area);
    }
    trace_between(sim_.view, body.person, from, goal);
    if (query.legs.empty()) {
        share.ended.emplace_back(body.person, false);
        return;
    }
    // Each person keeps to a line of their own across a lane, mostly on the right. In a group the line is nearer the
    // middle, so that a leader leaves room for followers on both sides.
    const double own = Random(content.seed, Purpose::gait, body.person.index).between(-0.3, 0.9);
    const auto side = static_cast<float>(person.flags.has(PersonFlag::grouped) ? 0.2 + (own / 3) : own);
    surface.find_corners(query.legs, {body.radius, side}, corners_);

    // Scale the speed so that the walk takes as long as it would unseen, though the body's own line is a little shorter
    // or longer than the route.
    double line = 0;
    const double measured = nav::length_of(map, query.legs, corners_);
    corners_.front().point = body.position;
    for (std::size_t i = 1; i < corners_.size(); ++i) {
        line += distance(corners_[i - 1].point, corners_[i].point);
    }
    corridor.speed =
        static_cast<float>(speed_of(content, person) * std::clamp(line / std::max(measured, 0.01), 0.5, 1.05));

    // A body that is on the first lane already need not step to its middle first.
    const bool on_lane = corners_.size() > 2 && norm(corners_[1].nav_point.point - body.position) < corners_[2].room;
    const std::span<const nav::Corner> ahead = std::span(corners_).subspan(
        on_lane || corners_.size() == 1 ? std::min<std::size_t>(2, corners_.size() - 1) : 1);
    corridor.next = 0;
    corridor.count = static_cast<std::uint8_t>(std::min(ahead.size(), corridor.waypoints.size()));
    corridor.ends = corridor.count == ahead.size() ? 1 : 0;
    for (std::size_t i = 0; i < corridor.count; ++i) {
        corridor.waypoints.at(i) = {ahead[i].point, ahead[i].nav_point.area, ahead[i].room,
                                    static_cast<std::uint32_t>(ahead[i].light ? *ahead[i].light + 1 : 0)};
    }
    // The next search starts from the last waypoint, but never from within a doorway, which has no length to stand on.
    corridor.origin = surface.out_of_doorway(ahead[corridor.count - 1U].nav_point);
    corridor.reach = person.at.y == Location::on_slot ? 0.2F : 0.35F;
    if (corridor.gained == PlayTime{} || walls_of(body.area) != nullptr) {
        head_for_next(corridor, body.position, corridor.gained == PlayTime{} ? sim_.state.clock.play : corridor.gained);
    }
    if (std::exchange(corridor.fresh, 0) != 0) {
        body.heading = unit(corridor.waypoints.front().point - body.position) + Vector{1e-6F, 0};
        body.velocity = body.heading * corridor.speed;
    }
}

bool Walking::has_passed(const Body& body, const PathCorridor& corridor, float away) const {
    const PathCorridor::Waypoint& waypoint = corridor.waypoints[corridor.next];
    const bool has_next = corridor.next + 1 < corridor.count;
    if (away < 0.35F) {
        return true;
    }
    if (has_next && corridor.waypoints.at(corridor.next + 1U).area != waypoint.area) {
        return away < 0.6F;
    }
    if (walls_of(body.area) != nullptr) {
        const Grid& grid = sim_.map.grid;
        // Among walls, cut the corner once the waypoint after it can be reached in a straight line.
        return has_next && away < 4 * grid.cell &&
               nav::is_clear(grid, body.position, corridor.waypoints.at(corridor.next + 1U).point,
                             0.7F * nav::clearance_for(grid, body.radius));
    }
    // Other bodies may block the waypoint itself. So a body that is fairly near has passed it once it draws level, or
    // once it has made no progress for a second.
    const bool level = dot(waypoint.point - body.position, waypoint.point - corridor.from) <= 0;
    return away < 0.7F ||
           (away < waypoint.room + 2 && (level || sim_.state.clock.play - corridor.gained > play_ticks_per_second));
}

inline bool Walking::has_arrived(const Body& body, const PathCorridor& corridor, float away) const {
    if (away < corridor.reach) {
        return true;
    }
    if (sim_.state.clock.play - corridor.gained < play_ticks_per_second) {
        return false;
    }
    // The body has made no progress for a second. People who are there already may have left no room, so accept a
    // distance that grows with their number. That does not apply at a mere door, since nobody stays in front of one.
    const PlaceId place = sim_.state.people[body.person].at.place;
    const bool door = place && sim_.map.is_only_a_door(place) && walls_of(body.area) == nullptr;
    const std::uint32_t others = place ? sim_.state.occupancy[place].taken : 0;
    return !door && away < 1 + (0.4F * std::sqrt(static_cast<float>(others + 4)));
}

/// Each body stops at its own distance short of the kerb, so that a waiting crowd spreads out, or else behind those who
/// hold it up. A body that is pushed to the kerb steps back. A body that is on the crossing already goes on.
std::optional<Vector> Walking::wish_at(const Light& light, const Body& body, const PathCorridor& corridor) const {
    const Vector along = unit(light.position - corridor.from);
    // Metres still to go to the kerb; negative on the crossing.
    const float outside = dot(light.position - body.position, along) - light.radius;
    const float pace = dot(body.velocity, along);
    const bool crossing = outside < -1 || (outside < 0 && pace > stepping_aside);
    const bool queuing = outside < longest_queue && pace < corridor.speed / 4 && body.avoids != 0;
    const double stop = Random(sim_.content.seed, Purpose::gait, body.person.index, 3).between(0.9, 2.5);
    if (!light.signal.is_red(sim_.state.clock.play) || crossing || (outside > stop && !queuing)) {
        return std::nullopt;
    }
    return along * -std::clamp(2 * (0.6F - outside), 0.0F, stepping_aside);
}

inline Vector Walking::follow(Body& body, PathCorridor& corridor, Share& share) const {
    const PlayTime now = sim_.state.clock.play;
    Vector ahead = corridor.waypoints[corridor.next].point - body.position;
    float away = norm(ahead);
    const auto is_last = [&corridor] { return corridor.ends != 0 && corridor.next + 1 == corridor.count; };
    while (!is_last() && has_passed(body, corridor, away)) {
        head_for_next(corridor, corridor.waypoints[corridor.next].point, now);
        if (++corridor.next == corridor.count) {
            corridor.count = 0;
            // The corridor has run out, so keep going until the next search.
            return body.velocity;
        }
        ahead = corridor.waypoints[corridor.next].point - body.position;
        away = norm(ahead);
    }
    const PathCorridor::Waypoint& waypoint = corridor.waypoints[corridor.next];
    if (body.mover == Mover::library) {
        body.area = waypoint.area;
    }
    if (waypoint.light != 0) {
        if (const std::optional<Vector> wish = wish_at(sim_.map.lights[waypoint.light - 1], body, corridor)) {
            corridor.gained = now;
            return *wish;
        }
    }
    if (away < corridor.nearest - 0.15F) {
        corridor.nearest = away;
        corridor.gained = now;
    }
    if (const bool arrived = is_last() && has_arrived(body, corridor, away);
        arrived || now - corridor.gained > sim_.content.host.patience) {
        share.ended.emplace_back(body.person, arrived);
        return {};
    }
    if (body.mover == Mover::library && body.position.z != waypoint.point.z) {
        body.position.z += (waypoint.point.z - body.position.z) *
                           std::min(corridor.speed * step_seconds / std::max(away - corridor.reach, 0.01F), 1.0F);
    }
    if (waypoint.room > 0) {
        // A body that has been crowded off its line by more than half the lane's width steers back to it.
        const Vector along = unit(waypoint.point - corridor.from);
        const float off_line = dot(right_of(along), body.position - corridor.from);
        if (std::abs(off_line) > waypoint.room && away > 3) {
            ahead = along * 3 + right_of(along) * -off_line;
        }
    } else if (walls_of(body.area) != nullptr && (now.count + body.person.index) % play_ticks_per_second == 0 &&
               !nav::is_blocked(sim_.map.grid, waypoint.point) &&
               !nav::is_clear(sim_.map.grid, body.position, waypoint.point, 0)) {
        // This check, made once a second, has found the body pushed behind a wall, so it needs another search.
        corridor.count = 0;
    }
    if (!sight_.obstacles.empty()) {
        ahead = detours_.way_round(body, ahead, walls_of(body.area), share.clump);
    }
    // Slow down on nearing the goal.
    const float speed = is_last() ? std::min(corridor.speed, 0.5F + (1.5F * away)) : corridor.speed;
    return ahead * (speed / std::max(norm(ahead), 1e-3F));
}

inline void Walking::move(Body& body, Crowd::Motion motion, Share& share) const {
    const float speed = norm(motion.velocity);
    const bool still = body.posture != Body::Posture::walking && speed < stillness;
    body.velocity = still ? Vector{} : motion.velocity;
    if (!still && body.mover != Mover::advised) {
        body.position.x = motion.position.x;
        body.position.y = motion.position.y;
    }
    const bool goes = speed > turns_above && (body.posture == Body::Posture::walking || is_crossing(body));
    Vector wanted = body.posture == Body::Posture::walking ? Vector{} : body.look;
    if (body.aside.until > sim_.state.clock.play) {
        if (body.aside.toward != Vector{}) {
            wanted = body.aside.toward;
        }
        share.astir = true;
    }
    const Vector heading = turned(body.heading, goes ? motion.velocity * (1 / speed) : wanted, largest_turn_);
    share.astir = share.astir || !still || body.heading != heading;
    body.heading = heading;
}

Vector Walking::wish_off_corridor(Body& body, Share& share) {
    if (body.mover == Mover::game) {
        return body.velocity;
    }
    if (body.posture == Body::Posture::seated) {
        const Vector wish = (body.rest + (Point{} - body.position)) * 3;
        return wish * (1 / std::max(norm(wish), 1.0F));
    }
    if (body.posture != Body::Posture::standing || body.rest == Vector{}) {
        return {};
    }
    const Vector wish = unit(body.rest) * stepping_aside;
    body.rest = norm(body.rest) > stepping_aside * step_seconds ? body.rest + wish * -step_seconds : Vector{};
    share.astir = true;
    return wish;
}

void Walking::keep_formations() {
    drills_.assign(sim_.content.has_groups ? sight_.bodies.size() : 0, {});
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
        if (leader == nullptr || leader->corridor == Body::no_corridor ||
            sight_.corridors[leader->corridor].count == 0) {
            continue;
        }
        drills_[i].wish = wish_beside(body, *leader, sight_.corridors[leader->corridor], sim_.content.groups.widest,
                                      walls_of(body.area));
        // The leader slows down for a follower who is over 3 m behind.
        if (drills_[i].wish && dot(leader->position - body.position, leader->heading) > 3) {
            drills_[static_cast<std::size_t>(leader - sight_.bodies.data())].pace = 0.6F;
        }
    }
}

inline Vector Walking::wish_of(std::size_t row, Share& share, bool may_wait) {
    Body& body = sight_.bodies[row];
    if (body.corridor == Body::no_corridor) {
        return wish_off_corridor(body, share);
    }
    PathCorridor& corridor = sight_.corridors[body.corridor];
    if (body.aside.holds_up != 0 && body.aside.until > sim_.state.clock.play) {
        return {};
    }
    if (!drills_.empty() && drills_[row].wish) {
        // A follower in formation drops their own path, and searches again if they leave the formation.
        corridor.count = 0;
        corridor.adrift = 1;
        corridor.fresh = 0;
        share.astir = true;
        return *drills_[row].wish;
    }
    if (corridor.count > 0) {
        return follow(body, corridor, share) * (drills_.empty() ? 1 : drills_[row].pace);
    }
    if (may_wait) {
        share.searching.push_back(static_cast<std::uint32_t>(row));
    }
    return {};
}

/// Sizes the buffers for this step, since worker threads must not allocate. It also adds an agent for each obstacle.
void Walking::make_room() {
    agents_.resize(sight_.bodies.size());
    for (const Obstacle& obstacle : sight_.obstacles) {
        agents_.push_back(
            {obstacle.position, obstacle.velocity, obstacle.velocity, obstacle.radius, obstacle.area, false, false});
    }
    detours_.file(sight_.obstacles);
    shares_.resize(tasks_.workers);
    for (Share& share : shares_) {
        share.searching.clear();
        share.searching.reserve(sight_.bodies.capacity());
        share.ended.clear();
        share.ended.reserve(sight_.bodies.capacity());
        detours_.make_room(share.clump);
        share.astir = false;
    }
}

void Walking::find_ways() {
    Share& share = shares_.front();
    for (const Share& other : std::span(shares_).subspan(1)) {
        share.searching.insert(share.searching.end(), other.searching.begin(), other.searching.end());
    }
    std::ranges::sort(share.searching);
    const std::size_t queries = std::max(fewest_searches, sight_.bodies.size() / ticks_for_all_searches);
    for (const std::uint32_t row : std::span(share.searching).first(std::min(queries, share.searching.size()))) {
        Body& body = sight_.bodies[row];
        plan(body, sight_.corridors[body.corridor], share);
        agents_[row].wish = wish_of(row, share, false);
        agents_[row].position = body.position;
        agents_[row].velocity = body.velocity;
        agents_[row].area = body.area;
    }
}

void Walking::make_agents(Share& share, std::size_t first, std::size_t end) {
    for (std::size_t row = first; row < end; ++row) {
        if (const std::uint32_t coming = sight_.bodies[std::min(row + 8, end - 1)].corridor;
            coming != Body::no_corridor) {
            prefetch(&sight_.corridors[coming]);
            prefetch(&sight_.corridors[coming].waypoints[1]);
        }
        const Body& body = sight_.bodies[row];
        // Setting the fields one by one avoids the processor stall that copying a whole agent causes.
        Crowd::Agent& agent = agents_[row];
        agent.wish = takes_room(body) ? wish_of(row, share, true) : Vector{};
        agent.position = body.position;
        agent.velocity = body.velocity;
        agent.radius = std::min(body.radius, Crowd::largest_radius);
        agent.area = body.area;
        agent.yields = body.mover != Mover::game && body.posture != Body::Posture::seated;
        agent.walks = body.posture == Body::Posture::walking;
        agent.avoids = body.avoids != 0 && takes_room(body);
    }
}

void Walking::step() {
    make_room();
    const auto divide = [this](const auto& visit) { tasks_.balance(sight_.bodies.size(), Crowd::worth_a_task, visit); };
    divide(
        [this](std::uint32_t share, std::size_t first, std::size_t end) { make_agents(shares_[share], first, end); });
    find_ways();
    crowd_.step(agents_, sim_.content.bodies.acceleration, walls_of(outdoors), tasks_);
    divide([this](std::uint32_t share, std::size_t first, std::size_t end) {
        for (std::size_t row = first; row < end; ++row) {
            if (Body& body = sight_.bodies[row]; takes_room(body) && body.mover != Mover::game) {
                move(body, crowd_.motion_of(row, agents_[row]), shares_[share]);
            }
        }
    });
    sight_.astir = std::ranges::any_of(shares_, &Share::astir) ? 1 : 0;
    finish_walks();
}

void Walking::finish_walks() {
    ended_.clear();
    for (const Share& share : shares_) {
        ended_.insert(ended_.end(), share.ended.begin(), share.ended.end());
    }
    std::ranges::sort(ended_);
    for (const auto& [id, arrived] : ended_) {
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
            orders::fail_stage(sim_, id);
            if (Body* body = find_body(sight_.bodies, id);
                body != nullptr && body->posture == Body::Posture::standing) {
                body->rest = back * 4;
            }
        }
    }
}

} // namespace populace::bodies
