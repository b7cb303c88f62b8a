// The level of detail of people: decides who has a body, which is a smoothly moving position for the game to draw. The
// world calls `tick` at the end of every tick, and the simulation reports each person who moves. Twice a second of
// play, a "look round" takes bodies back from those who are out of sight, offers bodies to the nearest people who have
// none, and sorts the bodies into near, middle and far tiers. "In sight" means within an observer's radius, and "in
// view" means within its view distance and cone.

#include "features/bodies/bodies.hpp"
#include "features/bodies/doors.hpp"
#include "features/bodies/indoor_walking.hpp"
#include "features/bodies/indoors.hpp"
#include "features/bodies/module.hpp"
#include "features/bodies/queries.hpp"
#include "features/bodies/standing.hpp"
#include "features/bodies/tracker.hpp"
#include "features/bodies/walking.hpp"
#include "features/buildings/queries.hpp"
#include "features/households/queries.hpp"
#include "sim/requests.hpp"
#include "sim/scheduler.hpp"

#include <numeric>

namespace populace::bodies {
namespace {

/// Microseconds of play from one look round to the next.
constexpr std::int64_t look_every_us = 5 * Clock::us_per_play_tick;
/// Play ticks for which a body in the middle tier goes on avoiding others after it was last in view.
constexpr std::int64_t afterimage = 3 * play_ticks_per_second;
/// Someone within this many metres of a door may appear even in view.
constexpr float doorstep = 1.5F;
/// The most people indoors to whom one look offers bodies, since each may need a floor to be laid out.
constexpr std::size_t indoors_a_look = 20;
/// Microseconds of play from a look round to a second look that is only for people indoors.
constexpr std::int64_t indoor_look_us = 2 * Clock::us_per_play_tick;

/// The one implementation of `BodyLod`. `Tracker` finds the people near a point, and `Walking` moves the bodies.
class BodyLender final : public BodyLod {
public:
    explicit BodyLender(Simulation& sim)
        : sim_(sim), sight_(sim.state.sight), profiler_(sim.profiler), tracker_(sim.view, sight_),
          walking_(sim, sim.tasks), indoor_walking_(sim) {
        reserve_for_play(found_, sim.state.people.capacity());
    }

    /// The person has begun a stay or a walk, or has been put somewhere.
    void moved(PersonId id) override {
        tracker_.file(id);
        const Person& person = sim_.state.people[id];
        if (is_hidden(id)) {
            const bool may_have = person.flags.has(PersonFlag::embodied) || sim_.state.requests.owns(Owned::bodies);
            if (!may_have || find_body(sight_.bodies, id) == nullptr) {
                return;
            }
            if (!sighting_indoors(id, sim_.content.bodies.margin)) {
                recall_body(sim_, id);
            } else if (person.flags.has(PersonFlag::embodied)) {
                direct_body(sim_, id);
            }
        } else if (person.flags.has(PersonFlag::embodied)) {
            direct_body(sim_, id);
        } else if (const PlaceId from = sim_.state.trips[id].from.place;
                   person.flags.has(PersonFlag::walking) && from && sim_.map.is_only_a_door(from)) {
            // Someone who steps out of a door in sight is shown from their first step.
            offer_if_in_sight(id, sim_.view.navigator.nav_point(from));
        }
    }

    void moved(std::span<const PersonId> people) override {
        // Each person's memory is prefetched, in two steps, a few iterations before they are handled.
        in_steps<3, 6>(0, people.size(), [&](auto step, std::size_t position) {
            step < 2 ? tracker_.prefetch_for(people[position], step == 1) : moved(people[position]);
        });
    }

    void changed_form(PersonId id) override { tracker_.file(id); }

    void ground_shifted(Point point, double radius) override {
        found_.clear();
        tracker_.gather(point, radius, found_, true);
        for (const std::uint32_t row : found_) {
            tracker_.file(PersonId(row));
        }
    }

    void halted(PersonId id) override { direct_body(sim_, id); }

    void play_exit(PersonId id, const Stage& stage) override {
        find_body(sight_.bodies, id)->aside = {sim_.state.clock.play + stage.exit_ticks, stage.exit_look, 1, {}};
    }

    /// The timer of a walk with a body has run out. If the game moves the body, the walker has until the request's
    /// limit while in sight, and is then put on the goal. Out of sight, they lose the body.
    void overdue(PersonId id) override {
        const Body& body = *find_body(sight_.bodies, id);
        const Request* walk = task_of(sim_.state, id);
        const PlayTime now = sim_.state.clock.play;
        if (body.posture == Body::Posture::arrived) {
            return;
        }
        if (walk == nullptr) {
            // The library steers this body, so the walk ends when the body arrives or gives up. Check again later.
            sim_.scheduler.set_play_timer(id, now + (5 * play_ticks_per_second));
        } else if (!is_in_sight(body)) {
            recall_body(sim_, id);
        } else if (now < walk->limit) {
            sim_.scheduler.set_play_timer(id, std::min(now + play_ticks_per_second, walk->limit));
        } else {
            end_walk(sim_, id, true);
            withdraw(sim_, *walk, EventKind::request_expired, body.position);
        }
    }

    /// Offers bodies at once, even in plain view: to one person or, if `id` is none, to everyone in sight.
    void fill(PersonId id) override {
        if (!id) {
            look_round(true);
            heed_companies();
        } else if (!is_hidden(id) || sighting_indoors(id)) {
            offer_if_in_sight(id, shown_at(sim_.view, id));
        }
    }

    void gather(Point point, double radius, Array<std::uint32_t>& out, bool at_once) override {
        tracker_.find_near(point, radius, out, at_once);
    }

    void gather_bound_for(Point point, double radius, Array<std::uint32_t>& out) const override {
        tracker_.gather(point, radius, out, true);
    }

    /// Returns the game time of the next step of the bodies or the next look round, whichever comes first.
    std::int64_t next_tick_ns() const override {
        const Clock& clock = sim_.state.clock;
        const std::int64_t step = sight_.astir != 0 ? clock.game_ns_at(clock.play + 1) : INT64_MAX;
        if (sight_.bodies.empty() && sight_.present().empty()) {
            return step;
        }
        const std::int64_t since = since_look_us();
        const std::int64_t next = has_indoor_looks() && since < indoor_look_us ? indoor_look_us : look_every_us;
        return std::min(step, clock.game_ns_at_play_us(clock.play_us + next - since));
    }

    /// `of_play` is true if this instant is a play tick.
    void tick(bool of_play) override {
        if (of_play && sight_.astir != 0) {
            profiler_.enter("scenes and groups");
            walking_.keep_formations();
            profiler_.enter("movement");
            walking_.step();
            indoor_walking_.step();
            swing_doors(sim_);
        }
        if (since_look_us() == 0 && sim_.state.clock.spare_ns == 0) {
            profiler_.enter("bodies");
            look_round(false);
            start_strolls(sim_);
            review_indoors(sim_);
            profiler_.enter("scenes and groups");
            heed_companies();
        } else if (since_look_us() == indoor_look_us && sim_.state.clock.spare_ns == 0 && has_indoor_looks()) {
            profiler_.enter("bodies");
            ranked_.clear();
            rank_those_indoors(false);
            offer_to_ranked(room());
        }
        tracker_.end_tick();
    }

private:
    /// Returns the microseconds of play since a look round was last due. In a large world a look falls halfway between
    /// two steps of the bodies, so that one frame need not pay for both.
    std::int64_t since_look_us() const {
        const std::int64_t early = is_large(sim_.state) ? Clock::us_per_play_tick / 2 : 0;
        return (sim_.state.clock.play_us + early) % look_every_us;
    }

    bool has_indoor_looks() const { return !sim_.map.buildings.rows.empty() && !shows_everyone(); }

    bool is_hidden(PersonId id) const { return bodies::is_hidden(sim_.map, sim_.state, id); }

    /// Returns the metres from the nearest observer to the building that the person stays in, if it is in sight. An
    /// extra who has vanished into one does not come back.
    std::optional<double> sighting_indoors(PersonId id, double margin = 0) const {
        const auto flags = sim_.state.people[id].flags;
        const bool has_vanished =
            flags.has(PersonFlag::gone) || (flags.has(PersonFlag::extra) && !flags.has(PersonFlag::embodied));
        const BuildingId building = buildings::building_around(sim_.content, sim_.map, sim_.state, id);
        return building && !has_vanished ? indoor_sighting(sim_.state, sim_.map.buildings.rows[building], margin)
                                         : std::nullopt;
    }

    /// Whether the person, though not staying at its place, is in a building whose inside is out of sight.
    bool is_still_indoors(PersonId id) const {
        const BuildingId left = building_being_left(sim_.view, id);
        const BuildingId building = left ? left : building_stood_in(sim_.view, id);
        return building && !indoor_sighting(sim_.state, sim_.map.buildings.rows[building]);
    }

    bool is_in_sight(const Body& body) const {
        if (const Inside* inside = body.is_inside != 0 ? row_of(sight_.insides, body.person) : nullptr) {
            return indoor_sighting(sim_.state, sim_.map.buildings.rows[inside->building], sim_.content.bodies.margin)
                .has_value();
        }
        if (body.status == Body::Status::offered && is_hidden(body.person)) {
            return sighting_indoors(body.person, sim_.content.bodies.margin).has_value();
        }
        const NavPoint nav_point = body.status == Body::Status::lent ? NavPoint::unsnapped(body.position, body.area)
                                                                     : shown_at(sim_.view, body.person);
        return sighting(sight_, nav_point.point, nav_point.area, sim_.content.bodies.margin).has_value();
    }

    /// Calls `visit(other)` for the person's minder, or their wards, if they are out walking together. These gain and
    /// lose their bodies together, since one who walks by the clock cannot wait for one who is held up.
    void each_companion(PersonId id, const auto& visit) const {
        const auto walks = [this](PersonId who) { return sim_.state.people[who].flags.has(PersonFlag::walking); };
        const auto consider = [&](PersonId other) {
            if (other && other != id && walks(other) &&
                sim_.state.people[other].at.place == sim_.state.people[id].at.place) {
                visit(other);
            }
        };
        if (sim_.content.households.has_wards && walks(id)) {
            const PersonId minder = households::minder_of(sim_.state, id);
            consider(minder);
            households::each_ward(sim_.state, minder ? minder : id, consider);
        }
    }

    bool has_companion_in_sight(PersonId id) const {
        bool found = false;
        each_companion(id, [&](PersonId other) {
            const Body* body = find_body(sight_.bodies, other);
            found = found || (body != nullptr && body->status == Body::Status::lent && is_in_sight(*body));
        });
        return found;
    }

    void offer_to_companions() {
        found_.clear();
        for (const Body& body : sight_.bodies) {
            if (body.status == Body::Status::lent && body.is_inside == 0) {
                each_companion(body.person, [this](PersonId other) {
                    if (find_body(sight_.bodies, other) == nullptr && std::ranges::count(found_, other.index) == 0) {
                        found_.push_back(other.index);
                    }
                });
            }
        }
        for (const std::uint32_t row : found_) {
            const PersonId id(row);
            if (waits_for_route(sim_.state, id)) {
                continue;
            }
            if (const NavPoint nav_point = shown_at(sim_.view, id);
                has_room() && may_appear_at(id, nav_point) && has_ground(nav_point) && !is_still_indoors(id)) {
                offer_body(sim_, id);
            }
        }
    }

    bool shows_everyone() const { return std::ranges::count(sight_.present(), 1, &Observer::everyone) > 0; }

    /// Returns how many more bodies may be offered under `[bodies] most`.
    std::size_t room() const {
        if (shows_everyone()) {
            return SIZE_MAX;
        }
        const auto used = std::ranges::count_if(sight_.bodies, [](const Body& body) {
            return body.status == Body::Status::offered || body.status == Body::Status::lent;
        });
        const std::size_t most = sim_.content.bodies.most_bodies;
        return most - std::min(most, static_cast<std::size_t>(used));
    }
    bool has_room() const { return sight_.bodies.size() < sim_.content.bodies.most_bodies || room() > 0; }

    /// Whether the game has streamed in the ground that a body would stand on.
    bool has_ground(const NavPoint& nav_point) const {
        return nav_point.footing != Footing::uncharted &&
               sim_.view.navigator.surface().is_streamed_in(nav_point.point, nav_point.area);
    }

    /// Whether the body is about to take the straight line that stands for a way round by uncovered land, where that
    /// line lies over the tiles so far. It would be seen to pass through their walls.
    bool is_leaving_the_ground(const Body& body) const {
        const PathCorridor* corridor = body.corridor != Body::no_corridor ? &sight_.corridors[body.corridor] : nullptr;
        if (corridor == nullptr || corridor->count == 0 || corridor->waypoints[corridor->next].is_uncharted == 0) {
            return false;
        }
        const Point ahead = body.position + unit(corridor->waypoints[corridor->next].point - body.position) * 2;
        return has_ground(NavPoint::unsnapped(ahead, body.area));
    }

    void offer_if_in_sight(PersonId id, const NavPoint& nav_point) {
        if (sighting(sight_, nav_point.point, nav_point.area) && find_body(sight_.bodies, id) == nullptr &&
            !is_still_indoors(id) && has_room() && has_ground(nav_point)) {
            offer_body(sim_, id);
        }
    }

    /// Whether the person can be given a body there without visibly popping in.
    bool may_appear_at(PersonId id, const NavPoint& nav_point) const {
        const auto is_seen = [&](Point point) { return is_in_view(sight_, point); };
        const Trip& trip = sim_.state.trips[id];
        const bool steps_out = sim_.state.people[id].flags.has(PersonFlag::walking) &&
                               trip.departed >= sim_.state.clock.play &&
                               buildings::way_out_of(sim_.state, trip.from.place) > 0;
        return steps_out || (!is_seen(nav_point.point) && !is_seen(scattered(sim_, id, nav_point))) ||
               sim_.view.navigator.surface().nearest_door(nav_point.point, nav_point.area, doorstep);
    }

    void move_observers_with_players() {
        for (const orders::Order& order : sim_.state.orders.rows) {
            if (Observer* observer = order.observer != 0 ? &sight_.observers.at(order.observer - 1U) : nullptr;
                observer != nullptr && observer->area) {
                const Body* body = body_of(sim_.state, order.person);
                const NavPoint at = body != nullptr ? NavPoint::unsnapped(body->position, body->area)
                                                    : shown_at(sim_.view, order.person);
                observer->position = at.point;
                observer->area = at.area;
            }
        }
    }

    /// With `filling`, as after a camera cut, people appear even in view and vanish without lingering.
    void look_round(bool filling) {
        move_observers_with_players();
        recall_unseen(filling);
        clear_vacant_rows(sight_);
        offer_to_nearest(filling);
        offer_to_companions();
        sort_into_tiers();
    }

    /// Takes back the bodies that have been out of sight for `linger` or, with `at_once`, for any time. It also
    /// withdraws the offers to people who are out of sight, and forgets the refusals that have run out.
    void recall_unseen(bool at_once) {
        const PlayTime now = sim_.state.clock.play;
        const bool is_streamed = sim_.view.navigator.ground().mesh.is_streamed();
        for (std::size_t i = sight_.bodies.size(); i-- > 0;) {
            Body& body = sight_.bodies[i];
            if (body.status == Body::Status::vacant) {
                continue;
            }
            const bool has_lost_ground = body.status == Body::Status::lent && body.mover != Mover::game &&
                                         body.is_inside == 0 &&
                                         !has_ground(NavPoint::unsnapped(body.position, body.area));
            if (!has_lost_ground && is_streamed && is_leaving_the_ground(body)) {
                refuse_body(sim_, body.person);
            } else if (body.status != Body::Status::refused && !has_lost_ground &&
                       (is_in_sight(body) || has_companion_in_sight(body.person))) {
                body.until = now + sim_.content.bodies.linger;
            } else if (has_lost_ground || body.until <= now || body.status == Body::Status::offered || at_once) {
                recall_body(sim_, body.person);
            }
        }
    }

    void gather_candidates(bool filling) {
        candidates_.clear();
        for (const Observer& observer : sight_.present()) {
            if (!observer.area) {
                continue;
            }
            found_.clear();
            const bool everyone = observer.everyone != 0;
            gather(observer.position, everyone ? 4 * limits::coordinate : observer.radius, found_, filling || everyone);
            candidates_.insert(candidates_.end(), found_.begin(), found_.end());
        }
        sort_distinct(candidates_, spare_);
    }

    /// Fills `candidates_` with everyone who may be staying in a building that is in sight.
    void gather_those_indoors() {
        const Buildings& buildings = sim_.map.buildings;
        candidates_.clear();
        if (shows_everyone()) {
            candidates_.resize(sim_.state.people.size());
            std::iota(candidates_.begin(), candidates_.end(), 0U);
            return;
        }
        for (const Observer& observer : sight_.present()) {
            const float reach = indoor_reach(sim_.state, observer);
            Bounds doors = no_bounds;
            buildings.each_near(reach > 0 ? widened(bounds_at(observer.position), reach) : no_bounds,
                                [&](BuildingId id) {
                                    if (buildings.rows[id].gap_to(observer.position) <= reach) {
                                        doors = joined(doors, bounds_at(buildings.rows[id].door));
                                    }
                                });
            tracker_.gather_hidden(doors, candidates_);
        }
    }

    /// Adds to `ranked_` the nearest people without a body in the buildings that are in sight. Walls hide their coming.
    void rank_those_indoors(bool filling) {
        if (sim_.map.buildings.rows.empty()) {
            return;
        }
        gather_those_indoors();
        std::erase_if(candidates_, [this](std::uint32_t row) {
            return sim_.state.people[PersonId(row)].flags.has(PersonFlag::embodied);
        });
        sort_distinct(candidates_, spare_);
        const auto outdoor = static_cast<std::ptrdiff_t>(ranked_.size());
        for (const std::uint32_t row : candidates_) {
            if (const std::optional<double> away = sighting_indoors(PersonId(row));
                away && find_body(sight_.bodies, PersonId(row)) == nullptr) {
                ranked_.emplace_back(*away, PersonId(row));
            }
        }
        if (!filling && !shows_everyone()) {
            std::sort(ranked_.begin() + outdoor, ranked_.end());
            ranked_.resize(std::min(ranked_.size(), static_cast<std::size_t>(outdoor) + indoors_a_look));
        }
    }

    void offer_to_nearest(bool filling) {
        const std::size_t free = room();
        if (free == 0) {
            return;
        }
        gather_candidates(filling);
        ranked_.clear();
        for (const std::uint32_t row : candidates_) {
            if (const PersonId id(row); !waits_for_route(sim_.state, id) && find_body(sight_.bodies, id) == nullptr) {
                const NavPoint nav_point = shown_at(sim_.view, id);
                if (const std::optional<double> away = sighting(sight_, nav_point.point, nav_point.area);
                    away && (filling || may_appear_at(id, nav_point)) && has_ground(nav_point) &&
                    !is_still_indoors(id)) {
                    ranked_.emplace_back(*away, id);
                }
            }
        }
        rank_those_indoors(filling);
        offer_to_ranked(free);
    }

    void offer_to_ranked(std::size_t most) {
        std::ranges::sort(ranked_);
        for (const auto& [away, id] : std::span(ranked_).first(std::min(most, ranked_.size()))) {
            offer_body(sim_, id);
        }
    }

    /// Returns the body's tier by distance. A body keeps its tier until it is past that tier's edge by the margin, so
    /// that it does not flicker between two.
    Tier tier_for(const Body& body) const {
        const double margin = sim_.content.bodies.margin;
        Tier tier = Tier::far;
        for (const Observer& observer : sight_.present()) {
            const double away = observer.area ? distance(observer.position, body.position) : 1e30;
            if (observer.everyone != 0 || away <= observer.near + (body.tier == Tier::near ? margin : 0)) {
                return Tier::near;
            }
            tier = away <= observer.middle + (body.tier != Tier::far ? margin : 0) ? Tier::middle : tier;
        }
        return tier;
    }

    /// Sets each body's tier, moves the furthest to the middle tier if over `most_near` are near, and decides which
    /// bodies avoid others.
    void sort_into_tiers() {
        const PlayTime now = sim_.state.clock.play;
        const bool capped = !shows_everyone();
        ranked_.clear();
        for (Body& body : sight_.bodies) {
            if (body.status != Body::Status::lent) {
                continue;
            }
            const bool was_near = body.tier == Tier::near;
            body.tier = tier_for(body);
            if (capped && body.tier == Tier::near) {
                const double margin = sim_.content.bodies.margin;
                ranked_.emplace_back(sighting(sight_, body.position, body.area, margin).value_or(1e30) -
                                         (was_near ? margin : 0),
                                     body.person);
            }
            if (capped && is_in_view(sight_, body.position, true)) {
                body.seen = now;
            }
        }
        if (const std::size_t most = sim_.content.bodies.most_near; ranked_.size() > most) {
            std::ranges::nth_element(ranked_, ranked_.begin() + static_cast<std::ptrdiff_t>(most));
            for (const auto& [away, id] : std::span(ranked_).subspan(most)) {
                find_body(sight_.bodies, id)->tier = Tier::middle;
            }
        }
        // An observer with no view distance and no reports cannot tell who is seen, so everyone may be.
        const bool blind = std::ranges::any_of(
            sight_.present(), [](const Observer& each) { return each.area && each.view == 0 && each.reports == 0; });
        for (Body& body : sight_.bodies) {
            const bool avoids =
                body.tier == Tier::near || (body.tier == Tier::middle && (blind || now < body.seen + afterimage));
            sight_.astir |= static_cast<std::uint8_t>(avoids && body.avoids == 0);
            body.avoids = avoids ? 1 : 0;
        }
    }

    /// Brings each body up to date with its person's scene, group or reaction.
    void heed_companies() {
        if (sim_.state.scenes.rows.empty() && sim_.content.stimuli.empty() && sim_.state.orders.last_id == 0 &&
            !sim_.content.society.used) {
            return;
        }
        for (Body& body : sight_.bodies) {
            if (body.status == Body::Status::lent) {
                sync_with_scene(sim_, body);
            }
        }
    }

    Simulation& sim_;
    Sight& sight_;
    const Profiler& profiler_;
    Tracker tracker_;
    Walking walking_;
    IndoorWalking indoor_walking_;
    Array<std::uint32_t> candidates_;
    Array<std::uint32_t> found_;
    Array<std::uint32_t> spare_;
    Array<std::pair<double, PersonId>> ranked_; ///< Scratch list of people, with their distance from an observer.
};

} // namespace

void add_systems(Simulation& sim) {
    if (sim.state.sight.used != 0) {
        sim.body_lod = std::make_unique<BodyLender>(sim);
    }
}

} // namespace populace::bodies
