// Runs pursuits. Each is a series of legs: a walk to where the quarry will be, or a wait. `pursue` starts a leg, and
// the `Pursuits` system looks at each pursuit five times a second and ends the leg once another would be better.

#include "features/pursuit/pursuit.hpp"

#include "features/pursuit/module.hpp"
#include "features/pursuit/queries.hpp"
#include "model/census.hpp"
#include "sim/movement.hpp"
#include "sim/stage_runner.hpp"
#include "sim/system.hpp"
#include "sim/turns.hpp"

namespace populace::pursuit {
namespace {

constexpr std::uint32_t looks_every = 2; ///< In play ticks.
/// Play ticks after which a waiting person tries again, though nothing has moved.
constexpr std::int64_t longest_wait = 20;
/// The metres by which a catch may be further off than asked, since a leg never ends on the very spot.
constexpr float catching_slack = 0.5F;
/// A chaser keeps track of a quarry who is within this many metres, or who passes a door this near to where they were
/// last seen.
constexpr float on_their_heels = 5;
/// How many times their usual sight a chaser can make out the one whom they are after.
constexpr float keen_sight = 3;
constexpr float search_radius = 7;
/// The most metres for which a pursuer leaves the lanes: while either of the two is off them, and otherwise.
constexpr float across_open_ground = 60;
constexpr float across_a_corner = 15;

/// What the pursuer is to do next.
struct Leg {
    std::optional<Progress> outcome{}; ///< Set if the pursuit is over.
    bool moves = false;
    Standpoint goal{};
    float pace = 1;
};

class Pursuer {
public:
    Pursuer(Simulation& sim, Pursuit& pursuit)
        : sim_(sim), view_(sim.view), id_(pursuit.person), row_(pursuit), aim_(pursuit.aim),
          own_(standpoint_of(view_, id_)),
          theirs_(aim_.quarry ? standpoint_of(view_, aim_.quarry) : standpoint_at(view_, aim_.point, aim_.area)) {
        look();
    }

    /// Returns the leg that suits things as they stand. For a lost quarry it only says whether the pursuit is over.
    Leg plan() const {
        const PlayTime now = sim_.state.clock.play;
        if (aim_.kind == Aim::Kind::chase && is_within_reach(view_, own_, theirs_, aim_.distance + catching_slack)) {
            return {Progress::finished};
        }
        if (now >= aim_.until || now >= row_.search_ends) {
            return {aim_.kind == Aim::Kind::chase ? sim_.stages.fail({FailureCause::not_caught}) : Progress::finished};
        }
        switch (aim_.kind) {
        case Aim::Kind::chase: return {{}, true, ahead_of_quarry(time_to_meet()), aim_.pace};
        case Aim::Kind::follow: return keep_up();
        case Aim::Kind::lead: return lead_on();
        default: return {{}, gap() < aim_.distance, theirs_, aim_.pace};
        }
    }

    /// Whether the present leg should give way to that one.
    bool calls_for_change(const Leg& leg) const {
        // A new walk would begin from the same spot indoors again, for someone who is not seen to leave it.
        const Person& person = sim_.state.people[id_];
        const bool is_leaving = person.flags.has(PersonFlag::walking) && !person.flags.has(PersonFlag::embodied) &&
                                sim_.state.trips[id_].departed >= sim_.state.clock.play;
        if (leg.outcome || row_.is_lost != 0 || is_leaving) {
            return leg.outcome.has_value();
        }
        const bool has_moved = distance(leg.goal.point, row_.goal) > std::max(0.8F, gap() / 8);
        switch (aim_.kind) {
        case Aim::Kind::lead: return leg.moves != (row_.is_moving != 0);
        case Aim::Kind::flee: return leg.moves && (row_.is_moving == 0 || distance(leg.goal.point, row_.goal) > 4);
        default:
            return leg.moves != (row_.is_moving != 0) ||
                   (leg.moves && (has_moved || std::abs(leg.pace - row_.pace) > 0.2F * row_.pace));
        }
    }

    /// Starts the leg. A walk that has no route, or nowhere to go, becomes a wait.
    Progress start(Leg leg) {
        if (row_.is_lost != 0) {
            leg = search();
        }
        row_.is_moving = leg.moves ? 1 : 0;
        row_.goal = leg.goal.point;
        row_.pace = leg.pace;
        if (!leg.moves) {
            stand_still();
        } else if (aim_.kind == Aim::Kind::lead) {
            return sim_.movement.head_for(id_, aim_.place) ? wait_unless_walking()
                                                           : sim_.stages.fail({FailureCause::no_route, aim_.place});
        } else if (aim_.kind == Aim::Kind::flee) {
            run_from(sim_, id_, theirs_.point, std::max((1.2F * aim_.distance) - gap(), 8.0F));
        } else {
            make_for(leg.goal);
        }
        return wait_unless_walking();
    }

    /// Stops someone who is on their way across a building. Outdoors, the end of their walk has done that.
    void stand_still() const {
        if (own_.building && !sim_.state.people[id_].at.place) {
            sim_.movement.put_at(id_, view_.navigator.surface().snap(own_.point, outdoors));
        }
    }

private:
    float gap() const { return static_cast<float>(distance(own_.point, theirs_.point)); }
    float usual_speed() const {
        return static_cast<float>(sim_.content.archetypes[sim_.state.people[id_].archetype].speed);
    }

    bool can_see_quarry() const {
        if (aim_.searches == 0 || !aim_.quarry || (own_.building && own_.building == theirs_.building)) {
            return true;
        }
        const Standpoint last = standpoint_at(view_, row_.seen, row_.seen_area);
        const bool is_fresh = row_.is_lost == 0 && norm(theirs_.point - last.point) < on_their_heels;
        const nav::Walls walls = view_.navigator.walls();
        const bool is_elsewhere =
            own_.building != theirs_.building ||
            (own_.area != theirs_.area && !(walls.is_tiled(own_.area) && walls.is_tiled(theirs_.area)));
        if (is_elsewhere) {
            // They were seen to pass the door, and a house or a room is no place to vanish in.
            return is_fresh;
        }
        const float sight = keen_sight * sim_.content.archetypes[sim_.state.people[id_].archetype].senses.sight;
        return gap() < on_their_heels / 2 || (gap() < sight && walls.is_in_sight(own_.point, theirs_.point, own_.area));
    }

    void look() {
        const bool sees = can_see_quarry();
        if (sees) {
            row_.seen = theirs_.point;
            row_.seen_area = theirs_.area;
            row_.velocity = theirs_.velocity;
            row_.search_ends = PlayTime::never();
        } else if (row_.is_lost == 0) {
            // The way to where they were heading is yet to be walked.
            row_.goal = own_.point;
        }
        row_.is_lost = sees ? 0 : 1;
    }

    /// Returns the seconds for which to look ahead. It is over the time to close the gap, so that the chaser does not
    /// slow down for the end of the leg.
    float time_to_meet() const {
        const float speed = usual_speed() * aim_.pace;
        const float closing = speed - dot(row_.velocity, unit(theirs_.point - own_.point));
        return std::min(gap() / std::max(closing, speed / 4), 5.0F) + 0.6F;
    }

    /// Returns where the quarry will be if they keep on as they were last seen to, as far as walls let them.
    Standpoint ahead_of_quarry(float seconds) const {
        const Standpoint last = row_.is_lost != 0 ? standpoint_at(view_, row_.seen, row_.seen_area) : theirs_;
        if (last.building || row_.velocity == Vector{}) {
            return last;
        }
        const Point point = view_.navigator.walls().step_from(last.point, last.area, row_.velocity * seconds, 0.25F);
        return standpoint_at(view_, point, last.area).building ? last : Standpoint{point, last.area};
    }

    /// A follower takes the quarry's speed, and adds to it while they are behind.
    Leg keep_up() const {
        const bool quarry_moves = norm(row_.velocity) > 0.3F;
        const bool is_under_way = row_.is_moving != 0;
        const bool is_near = is_within_reach(view_, own_, theirs_, aim_.distance + (is_under_way ? 0.3F : 0.9F));
        const bool draws_away = quarry_moves && dot(row_.velocity, theirs_.point - own_.point) > 0;
        if (is_near && (!is_under_way || !draws_away)) {
            return {{}, false, own_, 1};
        }
        const float speed = norm(row_.velocity) + ((gap() - aim_.distance) * (quarry_moves ? 0.5F : 0.2F));
        const float least = std::min(quarry_moves ? 0.5F : 1.0F, aim_.pace);
        Standpoint goal = ahead_of_quarry(quarry_moves ? 2 : 0);
        if (const Standpoint near{short_of(own_.point, goal.point, aim_.distance), goal.area};
            !goal.building && own_.area == goal.area && std::abs(goal.point.z - own_.point.z) < 2 &&
            is_within_reach(view_, standpoint_at(view_, near.point, near.area), goal, 2 * aim_.distance)) {
            goal = near;
        }
        return {{}, true, goal, std::clamp(speed / usual_speed(), least, aim_.pace)};
    }

    /// A leader waits for a quarry who has fallen behind, but not for one who has gone ahead.
    Leg lead_on() const {
        const Person& person = sim_.state.people[id_];
        if (person.at.place == aim_.place && !person.flags.has(PersonFlag::walking)) {
            return {Progress::finished};
        }
        const Point end = view_.map.places[aim_.place].position;
        const bool is_ahead = distance(theirs_.point, end) < distance(own_.point, end) - aim_.distance / 2;
        return {{}, is_ahead || gap() <= aim_.distance * (row_.is_moving != 0 ? 1 : 0.6F), {end}, aim_.pace};
    }

    /// Goes to where the quarry was heading, and then to random points round there.
    Leg search() {
        Standpoint goal = ahead_of_quarry(1.5F);
        if (row_.search_ends == PlayTime::never() && row_.goal != goal.point) {
            return {{}, true, goal, aim_.pace};
        }
        row_.search_ends = std::min(row_.search_ends, sim_.state.clock.play + aim_.searches);
        Random random(sim_.content.seed, Purpose::reaction, id_.index, sim_.state.people[id_].draws++);
        const Vector way = toward_degrees(random.between(0, 360));
        if (!goal.building) {
            goal.point = view_.navigator.walls().step_from(
                goal.point, goal.area, way * static_cast<float>(search_radius * random.between(0.5, 1)), 0.25F);
        }
        return {{}, true, goal, std::min(aim_.pace, 1.2F)};
    }

    /// Returns the goal or, if that is off the lanes and round a corner, a point from which it can be walked to
    /// straight.
    NavPoint past_any_corner(const NavPoint& goal) const {
        const nav::Surface surface = view_.navigator.surface();
        if (own_.building || own_.area != goal.area || !goal.has_lane() || surface.is_within_lane(goal) ||
            distance(own_.point, goal.point) > across_a_corner ||
            surface.can_cut_across(own_.point, goal, across_open_ground)) {
            return goal;
        }
        NavPoint best = goal;
        double shortest = HUGE_VAL;
        for (const float metres : {1.5F, 3.0F, 6.0F, 12.0F}) {
            for (int degrees = 0; degrees < 360; degrees += 15) {
                const Point bend = own_.point + (toward_degrees(degrees) * metres);
                const double length = metres + distance(bend, goal.point);
                if (length < shortest && !standpoint_at(view_, bend, goal.area).building &&
                    surface.can_cut_across(bend, goal, across_open_ground)) {
                    if (const NavPoint there = surface.snap_to_ground(bend, goal.area);
                        surface.can_cut_across(own_.point, there, across_open_ground)) {
                        best = there;
                        shortest = length;
                    }
                }
            }
        }
        return best;
    }

    /// A goal in a building is reached in two steps: a walk to its door, and then a position within, which the body
    /// crosses the rooms and the stairs to.
    void make_for(const Standpoint& goal) const {
        const nav::Surface surface = view_.navigator.surface();
        if (!goal.building) {
            const NavPoint nearest = past_any_corner(surface.snap_to_ground(goal.point, goal.area));
            const auto is_off = [&surface](const NavPoint& at) { return at.has_lane() && !surface.is_within_lane(at); };
            const bool is_off_the_lanes = is_off(nearest) || is_off(surface.snap_to_ground(own_.point, own_.area));
            const bool cuts_across =
                !own_.building && own_.area == goal.area &&
                surface.can_cut_across(own_.point, nearest, is_off_the_lanes ? across_open_ground : across_a_corner);
            const NavPoint footing = cuts_across ? nearest : footing_at(view_, id_, goal.point, goal.area);
            if (footing.area != own_.area || distance(footing.point, own_.point) >= 0.5) {
                if (cuts_across) {
                    sim_.movement.put_at(id_, surface.by_way_of(own_.point, footing));
                }
                sim_.movement.walk_to(id_, footing);
            }
            return;
        }
        const Point door = view_.map.buildings.rows[goal.building].door;
        if (own_.building == goal.building || (!own_.building && distance(own_.point, door) < 1.5)) {
            sim_.movement.put_at(id_, surface.snap(goal.point, outdoors));
        } else {
            sim_.movement.walk_to(id_, surface.snap_place(door, outdoors));
        }
    }

    Progress wait_unless_walking() const {
        return sim_.state.people[id_].flags.has(PersonFlag::walking)
                   ? Progress::running
                   : sim_.stages.hold(id_, GameTime::never(), sim_.state.clock.play + longest_wait);
    }

    Simulation& sim_;
    const View& view_;
    PersonId id_;
    Pursuit& row_;
    const Aim aim_;
    Standpoint own_;
    Standpoint theirs_;
};

class Pursuits final : public System {
public:
    explicit Pursuits(Simulation& sim) : sim_(sim), pursuits_(sim.state.pursuits) {
        people_.reserve(pursuits_.capacity());
    }

    PlayTime next_play_tick() const override {
        const PlayTime now = sim_.state.clock.play;
        return pursuits_.empty() ? PlayTime::never() : now + (looks_every - (now.count % looks_every));
    }

    void play_tick() override {
        if (sim_.state.clock.play.count % looks_every != 0) {
            return;
        }
        // The end of a leg may add or remove rows.
        people_.clear();
        for (const Pursuit& pursuit : pursuits_) {
            people_.push_back(pursuit.person);
        }
        for (const PersonId id : people_) {
            if (Pursuit* pursuit = row_of(pursuits_, id)) {
                review(*pursuit);
            }
        }
    }

private:
    /// Whether the stage or the order that began the pursuit still has the person.
    bool is_current(const Pursuit& pursuit) const {
        const Frame& top = sim_.state.people[pursuit.person].top;
        const orders::Order* order = sim_.state.orders.in_charge_of(pursuit.person);
        return pursuit.aim.order != 0 ? order != nullptr && order->id == pursuit.aim.order && !top.activity
                                      : top.activity && top.flags.has(FrameFlag::returning);
    }

    void review(Pursuit& pursuit) {
        const PersonId id = pursuit.person;
        if (!is_current(pursuit) || !is_alive(sim_.state, id)) {
            erase_row(pursuits_, pursuit);
            return;
        }
        const bool was_lost = pursuit.is_lost != 0;
        const Pursuer pursuer(sim_, pursuit);
        const Person& person = sim_.state.people[id];
        const bool has_waited = !person.flags.has(PersonFlag::walking) && person.play_wake <= sim_.state.clock.play;
        if (has_waited || was_lost != (pursuit.is_lost != 0) || pursuer.calls_for_change(pursuer.plan())) {
            sim_.turns.catch_up(id);
            sim_.stages.end_stage(id, Progress::finished);
            sim_.turns.update_now(id);
        }
    }

    Simulation& sim_;
    Array<Pursuit>& pursuits_;
    Array<PersonId> people_;
};

} // namespace

void stop_pursuing(State& state, PersonId id) {
    if (const Pursuit* own = row_of(state.pursuits, id)) {
        erase_row(state.pursuits, *own);
    }
}

Progress pursue(Simulation& sim, PersonId id, const Aim& aim) {
    Pursuit* own = row_of(sim.state.pursuits, id);
    if (own == nullptr || own->aim.order != aim.order) {
        stop_pursuing(sim.state, id);
        own = &insert_row(sim.state.pursuits, {id, aim, aim.point, aim.area});
    }
    const PlayTime until = std::min(own->aim.until, aim.until);
    own->aim = aim;
    own->aim.until = until;
    Pursuer pursuer(sim, *own);
    const Leg leg = pursuer.plan();
    Frame& top = sim.state.people[id].top;
    top.flags.set(FrameFlag::returning, top.activity && !leg.outcome);
    if (leg.outcome) {
        pursuer.stand_still();
    }
    const Progress progress = leg.outcome ? *leg.outcome : pursuer.start(leg);
    if (progress != Progress::running) {
        stop_pursuing(sim.state, id);
    }
    return progress;
}

void add_systems(Simulation& sim) { sim.systems.make<Pursuits>(sim); }

} // namespace populace::pursuit
