// Keeps groups together. A group is a few people who walk as one: the first member leads and chooses activities as
// usual. Whenever a member is updated, the `Groups` system sends followers to wherever the leader is going. A follower
// walks as a guest, which means that their top activity is a copy of the leader's present stage. Members drop out when
// they get an order or a commitment, and followers also when they choose an activity of their own or fall behind.

#include "features/scenes/groups.hpp"

#include "features/scenes/meetings.hpp"
#include "features/scenes/module.hpp"
#include "features/scenes/queries.hpp"
#include "sim/activity_stack.hpp"
#include "sim/decision.hpp"
#include "sim/movement.hpp"
#include "sim/scheduler.hpp"
#include "sim/stage_runner.hpp"
#include "sim/system.hpp"
#include "sim/turns.hpp"
#include "sim/whereabouts.hpp"

namespace populace::scenes {
namespace {

/// A follower who is more than this many metres from the leader leaves the group.
constexpr float lost_beyond = 30;
/// A follower who is not an extra leaves the group rather than join a walk of more than this many metres.
constexpr double longest_escort = 150;

/// Records the person's group, or with an empty `row` that they have none, and tells the game.
void set_group(Simulation& sim, PersonId id, SceneId row, PersonId leader) {
    sim.state.scenes.company[id].group = row;
    sim.state.people[id].flags.set(PersonFlag::grouped, static_cast<bool>(row));
    sim.raise(row ? EventKind::group_joined : EventKind::group_left, id, 0, leader);
}

/// Ends what a follower is doing, and has them walk to `goal`, which is beside the end of the leader's walk.
void accompany(Simulation& sim, PersonId id, PersonId leader, Location goal) {
    sim.stack.finish_stay(id);
    if (!sim.state.people[leader].top.activity) {
        sim.stack.abort_stack(id);
        sim.movement.walk(id, goal, std::nullopt);
        return;
    }
    sim.stages.break_off(id);
    if (sim.state.people[id].top.activity) {
        sim.stack.end_activity(id, Outcome::aborted,
                               giving_way(FailureCause::called_away, sim.state.people[leader].top.activity));
    }
    sim.stack.start_as_guest(id, leader, Cause::accompanies);
    sim.stages.proceed(id, sim.movement.walk(id, goal, std::nullopt));
}

class Groups final : public PersonSystem {
public:
    explicit Groups(Simulation& sim) : sim_(sim), state_(sim.state) {}

    GameTime update(PersonId id) override {
        const Scene* group = group_of(state_, id);
        if (group == nullptr) {
            return GameTime::never();
        }
        if (const Person& person = state_.people[id];
            person.flags.has(PersonFlag::ordered) || person.top.flags.has(FrameFlag::committed)) {
            leave_group(sim_, id);
        } else if (group->members.front() != id) {
            keep_up(id);
        } else {
            const Scene before = *group;
            for (const PersonId follower : before.people().subspan(1)) {
                if (is_follower(state_, follower) && keep_up(follower)) {
                    sim_.scheduler.wake_next_tick(follower);
                }
            }
        }
        return GameTime::never();
    }

    bool allows_speculation() const override { return true; }

private:
    /// Has a follower go along with the leader, stop to wait, or leave the group. Returns true if it started or stopped
    /// a walk. A follower who is about to choose an activity is left alone until they have chosen.
    bool keep_up(PersonId id) {
        const Person& person = state_.people[id];
        const PersonId leader = group_of(state_, id)->members.front();
        const Person& ahead = state_.people[leader];
        if (!person.flags.has(PersonFlag::in_stage) || person.top.flags.has(FrameFlag::interrupt)) {
            return false;
        }
        const bool drawn = person.top.flags.has(FrameFlag::drawn);
        // A follower who has chosen an activity of their own leaves the group.
        if (person.top.activity && !drawn && !person.top.flags.has(FrameFlag::guest) &&
            !person.flags.has(PersonFlag::cast)) {
            leave_group(sim_, id);
            return false;
        }
        if (person.at.place == ahead.at.place || !ahead.flags.has(PersonFlag::in_stage)) {
            return false;
        }
        if (is_on_followable_walk(ahead)) {
            return go_along(id, leader);
        }
        if (!person.flags.has(PersonFlag::walking) || drawn) {
            return false;
        }
        // The leader has stopped or been sidetracked, as by an interrupt or a smart object, so the follower stops too.
        sim_.turns.catch_up(id);
        sim_.stages.end_stage(id, sim_.stages.fail({FailureCause::partner_left}));
        return true;
    }

    /// Returns true if the leader is on a walk that followers should join: one to a place, and not for a smart object,
    /// an interrupt or a meeting.
    bool is_on_followable_walk(const Person& leader) const {
        return leader.flags.has(PersonFlag::walking) && leader.at.place && !leader.top.flags.has(FrameFlag::drawn) &&
               (!leader.top.activity ||
                (!leader.top.flags.has(FrameFlag::interrupt) && !sim_.stage_of(leader.top).together &&
                 sim_.stage_of(leader.top).verb != &pick_verb));
    }

    /// Sends the follower to the leader's destination and returns true. If the follower is in another area or too far
    /// behind, or the walk is too long, takes them out of the group instead and returns false.
    bool go_along(PersonId id, PersonId leader) {
        const Pose own = pose_of(sim_.view, id);
        const Pose theirs = pose_of(sim_.view, leader);
        const bool lasting = !state_.people[id].flags.has(PersonFlag::extra);
        if (own.area != theirs.area || norm(own.point - theirs.point) > lost_beyond ||
            (lasting && metres(state_.trips[leader].way) > longest_escort)) {
            leave_group(sim_, id);
            return false;
        }
        sim_.turns.catch_up(id);
        accompany(sim_, id, leader, next_to(state_.people[leader].at, id));
        return true;
    }

    /// Returns a location about a metre from `location`, in a random direction and within the same place. If `location`
    /// is a slot, returns a random location in the place.
    Location next_to(Location location, PersonId id) {
        Random random(sim_.content.seed, Purpose::standing, id.index, state_.people[id].draws++);
        if (location.y == Location::on_slot) {
            return spread_over(location.place, random);
        }
        const Bounds& bounds = sim_.map.places[location.place].bounds;
        const Vector step = toward_degrees(random.between(0, 360));
        const auto moved = [](std::uint16_t share, float metres, float across) {
            const float by = metres / std::max(across, 1.0F) * UINT16_MAX;
            return static_cast<std::uint16_t>(
                std::clamp(static_cast<float>(share) + by, 0.0F, Location::on_slot - 1.0F));
        };
        return {location.place, moved(location.x, step.x, bounds.x1 - bounds.x0),
                moved(location.y, step.y, bounds.y1 - bounds.y0)};
    }

    Simulation& sim_;
    State& state_;
};

} // namespace

bool may_join_group(const Person& person) {
    return !person.flags.has(PersonFlag::grouped) && !person.flags.has(PersonFlag::ordered) &&
           !person.top.flags.has(FrameFlag::committed) && !person.top.flags.has(FrameFlag::interrupt);
}

void form_group(Simulation& sim, std::span<const PersonId> people) {
    const SceneId row = open_scene(sim, people.front());
    Scene& group = sim.state.scenes.rows[row];
    for (const PersonId id : people) {
        group.members.at(group.size++) = id;
        set_group(sim, id, row, people.front());
    }
}

void leave_group(Simulation& sim, PersonId id) {
    if (!sim.state.people[id].flags.has(PersonFlag::grouped)) {
        return;
    }
    const SceneId row = sim.state.scenes.company[id].group;
    Scene& group = sim.state.scenes.rows[row];
    const PersonId leader = group.members.front();
    remove_member(group, id);
    set_group(sim, id, {}, leader);
    const PersonId next = group.members.front();
    if (group.size == 1) {
        set_group(sim, next, {}, leader);
        close_scene(sim.state.scenes, row);
    } else if (next != leader) {
        sim.raise(EventKind::group_led, next, 0, leader);
    }
    if (next != leader) {
        sim.scheduler.wake_next_tick(next);
    }
}

PersonId talker_of(const Content& content, const State& state, const Scene& group) {
    const auto turn = static_cast<std::uint32_t>(content.groups.turn);
    const std::uint32_t turns = (state.clock.play.count + (group.draw >> 16U)) / turn;
    return group.members.at(Random(content.seed, Purpose::action, group.draw, turns).below(group.size));
}

void add_groups(Simulation& sim) { sim.systems.make<Groups>(sim); }

} // namespace populace::scenes
