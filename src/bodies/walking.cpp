#include "bodies/walking.hpp"

#include "bodies/bodies.hpp"
#include "bodies/formation.hpp"
#include "calls/orders.hpp"
#include "space/walls.hpp"

namespace populace {
namespace {

/// Every body that waits for a search has had one within this many ticks.
constexpr std::size_t ticks_for_all_searches = 10;
constexpr std::size_t fewest_searches = 48;
/// Metres a second. Someone who stands is at rest under this.
constexpr float stillness = 0.04F;
constexpr float stepping_aside = 0.8F;
constexpr float longest_queue = 8; // metres, at a light
constexpr float turns_above = 0.25F;

Vector turned(Vector heading, Vector wanted, Vector largest) {
    if (wanted == Vector{} || dot(heading, wanted) >= largest.x) {
        return wanted == Vector{} ? heading : wanted;
    }
    const Vector side = right_of(heading) * (dot(right_of(heading), wanted) > 0 ? 1.0F : -1.0F);
    return unit(heading * largest.x + side * largest.y);
}

bool takes_room(const Body& body) { return body.status == Body::Status::lent && body.posture != Body::Posture::absent; }

void head_for_next(Course& course, Point from, PlayTime now) {
    course.from = from;
    course.nearest = limits::coordinate * 4;
    course.gained = now;
}

} // namespace

Walking::Walking(Executor& run, const Tasks& tasks) : run_(run), sight_(run.state.sight), tasks_(tasks) {
    const double turns = double{run.definitions.host.turning} * step_seconds / 360;
    largest_turn_ = {static_cast<float>(sine_of_turns(turns + 0.25)), static_cast<float>(sine_of_turns(turns))};
}

const Grid* Walking::walls_of(AreaId area) const {
    return run_.view.space.graph().is_walled(area) ? &run_.definitions.map.grid : nullptr;
}

void Walking::plan(Body& body, Course& course, Share& share) {
    const Definitions& definitions = run_.definitions;
    const Person& person = run_.state.people[body.person];
    const LaneGraph& graph = run_.view.space.graph();
    Search& search = run_.view.search;
    Spot goal = goal_of(run_.view.space, run_.state, body.person);
    if (std::exchange(course.adrift, 0) != 0) {
        course.origin = attach_toward(graph, body.position, body.area, goal);
        head_for_next(course, body.position, run_.state.clock.play);
    }
    const Spot from = graph.is_walled(body.area) ? graph.attach(body.position, body.area) : course.origin;
    goal = graph.is_walled(goal.area) ? graph.attach(goal.point, goal.area) : goal;
    trace_between(definitions, run_.view.space, run_.state, body.person, from, goal, search);
    if (search.legs.empty()) {
        share.ended.emplace_back(body.person, false);
        return;
    }
    // A leader leaves room on both sides.
    const double own = Random(definitions.seed, Purpose::gait, body.person.index).between(-0.3, 0.9);
    const auto side = static_cast<float>(person.flags.has(PersonFlag::grouped) ? 0.2 + (own / 3) : own);
    find_corners(definitions.map, graph, search.legs, {body.radius, side}, corners_);

    // They keep to the time that the walk would take unseen, though their own line is a little shorter or longer.
    double line = 0;
    const double measured = length_of(definitions.map, search.legs, corners_);
    corners_.front().point = body.position;
    for (std::size_t i = 1; i < corners_.size(); ++i) {
        line += distance(corners_[i - 1].point, corners_[i].point);
    }
    course.speed =
        static_cast<float>(speed_of(definitions, person) * std::clamp(line / std::max(measured, 0.01), 0.5, 1.05));

    // Whoever is on a lane already need not step to its middle first.
    const bool on_lane = corners_.size() > 2 && norm(corners_[1].spot.point - body.position) < corners_[2].room;
    const std::span<const Corner> ahead = std::span(corners_).subspan(
        on_lane || corners_.size() == 1 ? std::min<std::size_t>(2, corners_.size() - 1) : 1);
    course.next = 0;
    course.count = static_cast<std::uint8_t>(std::min(ahead.size(), course.waypoints.size()));
    course.ends = course.count == ahead.size() ? 1 : 0;
    for (std::size_t i = 0; i < course.count; ++i) {
        course.waypoints.at(i) = {ahead[i].point, ahead[i].spot.area, ahead[i].room,
                                  static_cast<std::uint32_t>(ahead[i].light ? *ahead[i].light + 1 : 0)};
    }
    // A doorway has no length to stand on, so a search does not start from one.
    const Spot& last = ahead[course.count - 1U].spot;
    course.origin = last.edge && graph.door_of(last.edge) ? graph.attach(last.point, last.area) : last;
    course.reach = person.at.y == Stance::on_slot ? 0.2F : 0.35F;
    if (course.gained == PlayTime{} || graph.is_walled(body.area)) {
        head_for_next(course, body.position, course.gained == PlayTime{} ? run_.state.clock.play : course.gained);
    }
    if (std::exchange(course.fresh, 0) != 0) {
        body.heading = unit(course.waypoints.front().point - body.position) + Vector{1e-6F, 0};
        body.velocity = body.heading * course.speed;
    }
}

bool Walking::has_passed(const Body& body, const Course& course, float away) const {
    const Course::Waypoint& waypoint = course.waypoints[course.next];
    const bool has_next = course.next + 1 < course.count;
    if (away < 0.35F) {
        return true;
    }
    if (has_next && course.waypoints.at(course.next + 1U).area != waypoint.area) {
        return away < 0.6F;
    }
    if (run_.view.space.graph().is_walled(body.area)) {
        const Grid& grid = run_.definitions.map.grid;
        return has_next && away < 4 * grid.cell &&
               is_clear(grid, body.position, course.waypoints.at(course.next + 1U).point,
                        0.7F * clearance_for(grid, body.radius));
    }
    // Others may be in the way of the very point.
    const bool level = dot(waypoint.point - body.position, waypoint.point - course.from) <= 0;
    return away < 0.7F ||
           (away < waypoint.room + 2 && (level || run_.state.clock.play - course.gained > play_ticks_per_second));
}

inline bool Walking::has_arrived(const Body& body, const Course& course, float away) const {
    if (away < course.reach) {
        return true;
    }
    if (run_.state.clock.play - course.gained < play_ticks_per_second) {
        return false;
    }
    // Those who are there already may have left no room, but nobody stays in front of a door.
    const PlaceId place = run_.state.people[body.person].at.place;
    const bool door =
        place && run_.definitions.map.is_only_a_door(place) && !run_.view.space.graph().is_walled(body.area);
    const std::uint32_t others = place ? run_.state.occupancy[place].taken : 0;
    return !door && away < 1 + (0.4F * std::sqrt(static_cast<float>(others + 4)));
}

/// Each stops some way short of the kerb, so that they spread out, or behind those who hold them up, and steps back if
/// they are pushed to it. Whoever is on the crossing goes on.
std::optional<Vector> Walking::wish_at(const Light& light, const Body& body, const Course& course) const {
    const Vector along = unit(light.position - course.from);
    const float outside = dot(light.position - body.position, along) - light.radius;
    const float pace = dot(body.velocity, along);
    const bool crossing = outside < -1 || (outside < 0 && pace > stepping_aside);
    const bool queuing = outside < longest_queue && pace < course.speed / 4 && body.avoids != 0;
    const double stop = Random(run_.definitions.seed, Purpose::gait, body.person.index, 3).between(0.9, 2.5);
    if (!light.signal.is_red(run_.state.clock.play) || crossing || (outside > stop && !queuing)) {
        return std::nullopt;
    }
    return along * -std::clamp(2 * (0.6F - outside), 0.0F, stepping_aside);
}

inline Vector Walking::follow(Body& body, Course& course, Share& share) const {
    const PlayTime now = run_.state.clock.play;
    Vector ahead = course.waypoints[course.next].point - body.position;
    float away = norm(ahead);
    const auto is_last = [&course] { return course.ends != 0 && course.next + 1 == course.count; };
    while (!is_last() && has_passed(body, course, away)) {
        head_for_next(course, course.waypoints[course.next].point, now);
        if (++course.next == course.count) {
            course.count = 0;
            return body.velocity;
        }
        ahead = course.waypoints[course.next].point - body.position;
        away = norm(ahead);
    }
    const Course::Waypoint& waypoint = course.waypoints[course.next];
    body.area = body.mover == Mover::library ? waypoint.area : body.area;
    if (waypoint.light != 0) {
        if (const std::optional<Vector> wish = wish_at(run_.definitions.map.lights[waypoint.light - 1], body, course)) {
            course.gained = now;
            return *wish;
        }
    }
    if (away < course.nearest - 0.15F) {
        course.nearest = away;
        course.gained = now;
    }
    if (const bool arrived = is_last() && has_arrived(body, course, away);
        arrived || now - course.gained > run_.definitions.host.patience) {
        share.ended.emplace_back(body.person, arrived);
        return {};
    }
    if (body.mover == Mover::library && body.position.z != waypoint.point.z) {
        body.position.z += (waypoint.point.z - body.position.z) *
                           std::min(course.speed * step_seconds / std::max(away - course.reach, 0.01F), 1.0F);
    }
    if (waypoint.room > 0) {
        // Whoever has been crowded off their line by more than the lane allows steers back.
        const Vector along = unit(waypoint.point - course.from);
        const float strayed = dot(right_of(along), body.position - course.from);
        ahead = std::abs(strayed) > waypoint.room && away > 3 ? along * 3 + right_of(along) * -strayed : ahead;
    } else if (run_.view.space.graph().is_walled(body.area) &&
               (now.count + body.person.index) % play_ticks_per_second == 0 &&
               !is_blocked(run_.definitions.map.grid, waypoint.point) &&
               !is_clear(run_.definitions.map.grid, body.position, waypoint.point, 0)) {
        // They have been pushed behind a wall.
        course.count = 0;
    }
    if (!sight_.obstacles.empty()) {
        ahead = detours_.way_round(body, ahead, walls_of(body.area), share.clump);
    }
    const float speed = is_last() ? std::min(course.speed, 0.5F + (1.5F * away)) : course.speed;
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
    if (body.aside.until > run_.state.clock.play) {
        wanted = body.aside.toward == Vector{} ? wanted : body.aside.toward;
        share.astir = true;
    }
    const Vector heading = turned(body.heading, goes ? motion.velocity * (1 / speed) : wanted, largest_turn_);
    share.astir = share.astir || !still || body.heading != heading;
    body.heading = heading;
}

Vector Walking::wish_off_course(Body& body, Share& share) {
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
    drills_.assign(run_.definitions.has_groups ? sight_.bodies.size() : 0, {});
    for (std::size_t i = 0; i < drills_.size(); ++i) {
        const Body& body = sight_.bodies[i];
        if (!body.leader || body.course == Body::no_course) {
            continue;
        }
        // Those who were made together mostly have rows together.
        const Body* leader = &sight_.bodies[i - std::min<std::size_t>(i, body.rank + 1U)];
        leader = leader->person == body.leader ? leader : row_of(sight_.bodies, body.leader);
        if (leader == nullptr || leader->course == Body::no_course || sight_.courses[leader->course].count == 0) {
            continue;
        }
        drills_[i].wish = wish_beside(body, *leader, sight_.courses[leader->course], run_.definitions.groups.widest,
                                      walls_of(body.area));
        if (drills_[i].wish && dot(leader->position - body.position, leader->heading) > 3) {
            drills_[static_cast<std::size_t>(leader - sight_.bodies.data())].pace = 0.6F;
        }
    }
}

inline Vector Walking::wish_of(std::size_t row, Share& share, bool may_wait) {
    Body& body = sight_.bodies[row];
    if (body.course == Body::no_course) {
        return wish_off_course(body, share);
    }
    Course& course = sight_.courses[body.course];
    if (body.aside.holds_up != 0 && body.aside.until > run_.state.clock.play) {
        return {};
    }
    if (!drills_.empty() && drills_[row].wish) {
        course.count = 0;
        course.adrift = 1;
        course.fresh = 0;
        share.astir = true;
        return *drills_[row].wish;
    }
    if (course.count > 0) {
        return follow(body, course, share) * (drills_.empty() ? 1 : drills_[row].pace);
    }
    if (may_wait) {
        share.searching.push_back(static_cast<std::uint32_t>(row));
    }
    return {};
}

/// Worker threads must not allocate.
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
    const std::size_t searches = std::max(fewest_searches, sight_.bodies.size() / ticks_for_all_searches);
    for (const std::uint32_t row : std::span(share.searching).first(std::min(searches, share.searching.size()))) {
        Body& body = sight_.bodies[row];
        plan(body, sight_.courses[body.course], share);
        agents_[row].wish = wish_of(row, share, false);
        agents_[row].position = body.position;
        agents_[row].velocity = body.velocity;
        agents_[row].area = body.area;
    }
}

void Walking::make_agents(Share& share, std::size_t first, std::size_t end) {
    for (std::size_t row = first; row < end; ++row) {
        if (const std::uint32_t coming = sight_.bodies[std::min(row + 8, end - 1)].course; coming != Body::no_course) {
            prefetch(&sight_.courses[coming]);
            prefetch(&sight_.courses[coming].waypoints[1]);
        }
        const Body& body = sight_.bodies[row];
        // Setting fields one by one avoids a stall on copying a whole one.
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
    crowd_.step(agents_, run_.definitions.host.acceleration, walls_of(outdoors), tasks_);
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
        // Someone before them may have changed their plans.
        if (const Body* body = row_of(sight_.bodies, id); body == nullptr || body->course == Body::no_course ||
                                                          (arrived && sight_.courses[body->course].count == 0)) {
            continue;
        }
        run_.catch_up(id);
        if (arrived) {
            end_walk(run_, id, false);
            run_.attend_now(id);
        } else {
            // Whoever gives up at a bottleneck does not stay in it.
            const Body& stuck = *row_of(sight_.bodies, id);
            const Course& course = sight_.courses[stuck.course];
            const Vector back =
                course.count > 0 ? unit(stuck.position - course.waypoints[course.next].point) : Vector{};
            fail_stage(run_, id);
            if (Body* body = row_of(sight_.bodies, id); body != nullptr && body->posture == Body::Posture::standing) {
                body->rest = back * 4;
            }
        }
    }
}

} // namespace populace
