#include "scenes/groups.hpp"

#include "scenes/scenes.hpp"

namespace populace {
namespace {

/// Metres. Whoever has been left further behind than this goes their own way.
constexpr float lost_beyond = 30;
/// Someone with a life of their own goes along with another no further than this.
constexpr double longest_escort = 150;

void set_group(Executor& run, PersonId id, SceneId row, PersonId leader) {
    run.state.scenes.company[id].group = row;
    run.state.people[id].flags.set(PersonFlag::grouped, static_cast<bool>(row));
    run.raise(row ? EventKind::group_joined : EventKind::group_left, id, 0, leader);
}

class Groups final : public Feature {
public:
    explicit Groups(Executor& run) : run_(run), state_(run.state) {}

    GameTime attend(PersonId id) override {
        const Scene* group = group_of(state_, id);
        if (group == nullptr) {
            return GameTime::never();
        }
        if (const Person& person = state_.people[id];
            person.flags.has(PersonFlag::ordered) || person.top.flags.has(FrameFlag::called)) {
            leave_group(run_, id);
        } else if (group->members.front() != id) {
            keep_up(id);
        } else {
            const Scene before = *group;
            for (const PersonId follower : before.people().subspan(1)) {
                if (is_follower(state_, follower) && keep_up(follower)) {
                    run_.nudge(follower);
                }
            }
        }
        return GameTime::never();
    }

private:
    /// Tells if it has changed what they do. Someone who is about to choose is looked at when they have.
    bool keep_up(PersonId id) {
        const Person& person = state_.people[id];
        const PersonId leader = group_of(state_, id)->members.front();
        const Person& ahead = state_.people[leader];
        if (!person.flags.has(PersonFlag::in_stage) || person.top.flags.has(FrameFlag::interrupt)) {
            return false;
        }
        const bool drawn = person.top.flags.has(FrameFlag::drawn);
        if (person.top.activity && !drawn && !person.top.flags.has(FrameFlag::guest) &&
            !person.flags.has(PersonFlag::cast)) {
            leave_group(run_, id);
            return false;
        }
        if (person.at.place == ahead.at.place || !ahead.flags.has(PersonFlag::in_stage)) {
            return false;
        }
        if (sets_a_course(ahead)) {
            return go_along(id, leader);
        }
        if (!person.flags.has(PersonFlag::walking) || drawn) {
            return false;
        }
        // They wait for a leader whom something else has caught.
        run_.catch_up(id);
        run_.end_stage(id, Progress::failed);
        return true;
    }

    bool sets_a_course(const Person& leader) const {
        return leader.flags.has(PersonFlag::walking) && leader.at.place && !leader.top.flags.has(FrameFlag::drawn) &&
               (!leader.top.activity ||
                (!leader.top.flags.has(FrameFlag::interrupt) && !run_.stage_of(leader.top).together &&
                 run_.stage_of(leader.top).verb != Verb::pick));
    }

    bool go_along(PersonId id, PersonId leader) {
        const Pose own = pose_of(run_.view, id);
        const Pose theirs = pose_of(run_.view, leader);
        const bool lasting = !state_.people[id].flags.has(PersonFlag::extra);
        if (own.area != theirs.area || norm(own.point - theirs.point) > lost_beyond ||
            (lasting && metres(state_.trips[leader].way) > longest_escort)) {
            leave_group(run_, id);
            return false;
        }
        run_.catch_up(id);
        run_.accompany(id, leader, next_to(state_.people[leader].at, id));
        return true;
    }

    Stance next_to(Stance stance, PersonId id) {
        Random random(run_.definitions.seed, Purpose::standing, id.index, state_.people[id].draws++);
        if (stance.y == Stance::on_slot) {
            return spread_over(stance.place, random);
        }
        const Bounds& bounds = run_.definitions.map.places[stance.place].bounds;
        const Vector step = toward_degrees(random.between(0, 360));
        const auto moved = [](std::uint16_t share, float metres, float across) {
            const float by = metres / std::max(across, 1.0F) * UINT16_MAX;
            return static_cast<std::uint16_t>(std::clamp(static_cast<float>(share) + by, 0.0F, Stance::on_slot - 1.0F));
        };
        return {stance.place, moved(stance.x, step.x, bounds.x1 - bounds.x0),
                moved(stance.y, step.y, bounds.y1 - bounds.y0)};
    }

    Executor& run_;
    State& state_;
};

} // namespace

bool may_join_group(const Person& person) {
    return !person.flags.has(PersonFlag::grouped) && !person.flags.has(PersonFlag::ordered) &&
           !person.top.flags.has(FrameFlag::called) && !person.top.flags.has(FrameFlag::interrupt);
}

void form_group(Executor& run, std::span<const PersonId> people) {
    const SceneId row = open_scene(run, people.front());
    Scene& group = run.state.scenes.rows[row];
    for (const PersonId id : people) {
        group.members.at(group.size++) = id;
        set_group(run, id, row, people.front());
    }
}

void leave_group(Executor& run, PersonId id) {
    if (!run.state.people[id].flags.has(PersonFlag::grouped)) {
        return;
    }
    const SceneId row = run.state.scenes.company[id].group;
    Scene& group = run.state.scenes.rows[row];
    const PersonId leader = group.members.front();
    remove_member(group, id);
    set_group(run, id, {}, leader);
    const PersonId next = group.members.front();
    if (group.size == 1) {
        set_group(run, next, {}, leader);
        close_scene(run.state.scenes, row);
    } else if (next != leader) {
        run.raise(EventKind::group_led, next, 0, leader);
    }
    if (next != leader) {
        run.nudge(next);
    }
}

PersonId talker_of(const Definitions& definitions, const State& state, const Scene& group) {
    const auto turn = static_cast<std::uint32_t>(definitions.groups.turn);
    const std::uint32_t turns = (state.clock.play.count + (group.draw >> 16U)) / turn;
    return group.members.at(Random(definitions.seed, Purpose::action, group.draw, turns).below(group.size));
}

std::unique_ptr<Feature> make_groups(Executor& run) { return std::make_unique<Groups>(run); }

} // namespace populace
