#include "bodies.hpp"

#include "axes.hpp"
#include "require.hpp"

namespace {

/// Metres. Several people may have the same goal, so they cannot all stand on it.
constexpr float near_enough = 1;
constexpr float degrees_per_radian = 57.29578F;

dtCrowdAgentParams agent_for(const populace_person_info& person) {
    dtCrowdAgentParams params{};
    params.radius = std::min(person.radius, Navmesh::agent_radius);
    params.height = Navmesh::agent_height;
    params.maxSpeed = person.speed;
    params.maxAcceleration = 8;
    params.collisionQueryRange = 2.5F;
    params.pathOptimizationRange = 20;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OBSTACLE_AVOIDANCE;
    return params;
}

} // namespace

Bodies::Bodies(populace::World& world, Navmesh& navmesh, Score& score)
    : world_(world), navmesh_(navmesh), score_(score) {
    require(crowd_.init(pool_size, Navmesh::agent_radius, navmesh.mesh()), "make the crowd");
    require(world_.set_owned(POPULACE_OWNS_BODIES | POPULACE_OWNS_MOVEMENT), "take over movement");
    for (const populace_event_kind kind : {POPULACE_VANISHED, POPULACE_REQUEST_CANCELLED, POPULACE_REQUEST_EXPIRED}) {
        require(world_.listen(kind), "listen");
    }
    // A save holds who has a body, and where. Their walks still wait among the requests.
    for (const populace_body& body : *world_.get_bodies()) {
        if (spawn(body.person, body.position)) {
            bodies_.at(body.person).facing = body.facing;
        } else {
            world_.release_body(body.person);
        }
    }
    read_requests();
}

void Bodies::update(float seconds) {
    read_events();
    read_requests();
    crowd_.update(seconds, nullptr);
    report_poses();
    finish_walks();
}

void Bodies::read_events() {
    for (const populace_event& event : *world_.get_events()) {
        const auto found = bodies_.find(event.person);
        if (found == bodies_.end()) {
            continue;
        }
        Body& body = found->second;
        if (event.kind == POPULACE_VANISHED) {
            despawn(event.person);
        } else if (event.kind == POPULACE_REQUEST_CANCELLED && event.request == body.walk) {
            end_walk(body, score_.cancelled);
        } else if (event.kind == POPULACE_REQUEST_EXPIRED && event.request == body.walk) {
            // They are too late, and the library has put them at the goal.
            end_walk(body, score_.expired);
            despawn(event.person);
            if (!spawn(event.person, event.position)) {
                world_.release_body(event.person);
            }
        }
    }
}

void Bodies::read_requests() {
    for (const populace_request_info& request : *world_.get_requests()) {
        if (request.kind == POPULACE_ASK_BODY) {
            const bool spawned = spawn(request.person, request.position);
            world_.answer(request.request, spawned ? POPULACE_DONE : POPULACE_FAILED);
            ++(spawned ? score_.bodies_given : score_.bodies_refused);
        } else if (request.kind == POPULACE_ASK_WALK) {
            // A request is listed for as long as it waits, so only a new id is a new walk.
            if (Body& body = bodies_.at(request.person); body.walk != request.request) {
                start_walk(body, request);
            }
        }
    }
}

void Bodies::report_poses() {
    poses_.clear();
    for (auto& [person, body] : bodies_) {
        const dtCrowdAgent& agent = *crowd_.getAgent(body.agent);
        if (const populace_point velocity = from_recast(agent.vel); std::hypot(velocity.x, velocity.y) > 0.1F) {
            body.facing = std::atan2(velocity.y, velocity.x) * degrees_per_radian;
        }
        auto pose = populace::sized<populace_pose>();
        pose.person = person;
        pose.position = from_recast(agent.npos);
        pose.facing = body.facing;
        poses_.push_back(pose);
    }
    require(world_.report_poses(poses_.data(), poses_.size()), "report poses");
}

void Bodies::finish_walks() {
    for (auto& [person, body] : bodies_) {
        if (body.walk == populace_request{}) {
            continue;
        }
        const dtCrowdAgent& agent = *crowd_.getAgent(body.agent);
        const bool arrived = distance(from_recast(agent.npos), body.goal) < near_enough;
        const bool no_way = agent.targetState == DT_CROWDAGENT_TARGET_FAILED ||
                            (agent.targetState == DT_CROWDAGENT_TARGET_VALID && agent.partial);
        // An answer to a request that has just been cancelled is not found, and the next step's events say so.
        if ((arrived || no_way) && world_.answer(body.walk, arrived ? POPULACE_DONE : POPULACE_FAILED)) {
            score_.in_cellar += arrived && area_at(world_, body.goal) != 0 ? 1 : 0;
            end_walk(body, arrived ? score_.arrived : score_.failed);
        }
    }
}

bool Bodies::spawn(populace_person person, populace_point position) {
    const Navmesh::Spot spot = navmesh_.nearest(position);
    const dtCrowdAgentParams params = agent_for(*world_.get_person(person));
    const int agent = spot.polygon != 0 ? crowd_.addAgent(spot.position.data(), &params) : -1;
    if (agent >= 0) {
        bodies_[person] = {agent};
    }
    return agent >= 0;
}

void Bodies::despawn(populace_person person) {
    crowd_.removeAgent(bodies_.at(person).agent);
    bodies_.erase(person);
}

void Bodies::start_walk(Body& body, const populace_request_info& request) {
    score_.begin(request.request);
    body.walk = request.request;
    body.goal = request.position;
    crowd_.getEditableAgent(body.agent)->params.maxSpeed = request.speed;
    const Navmesh::Spot goal = navmesh_.nearest(request.position);
    if (goal.polygon == 0 || distance(from_recast(goal.position.data()), body.goal) >= near_enough) {
        world_.answer(body.walk, POPULACE_FAILED);
        end_walk(body, score_.failed);
        return;
    }
    crowd_.requestMoveTarget(body.agent, goal.polygon, goal.position.data());
}

void Bodies::end_walk(Body& body, int& outcome) {
    score_.end(body.walk, outcome);
    body.walk = {};
    crowd_.resetMoveTarget(body.agent);
}
