// Spawns and removes extras, the ambient NPCs with no lasting life who fill the streets near an observer. The world is
// cut into square tiles, and each observer has a "grid" of the three by three tiles round it. In each of its turns, the
// `Spawner` system tops up one tile of each grid, out of view, and removes some of the extras who are outside every
// grid. A `filling` parameter is true while the game fills the scene after a camera cut: extras may then appear in
// view, and a tile is filled in one go.

#include "features/extras/spawner.hpp"

#include "features/bodies/queries.hpp"
#include "features/extras/module.hpp"
#include "features/extras/tiles.hpp"
#include "features/objects/objects.hpp"
#include "features/scenes/groups.hpp"
#include "features/scenes/queries.hpp"
#include "features/senses/reactions.hpp"
#include "model/census.hpp"
#include "sim/movement.hpp"
#include "sim/population.hpp"
#include "sim/scheduler.hpp"
#include "sim/stage_runner.hpp"
#include "sim/system.hpp"
#include "sim/turns.hpp"

#include <numeric>

namespace populace::extras {
namespace {

/// The number of tiles in one observer's grid.
constexpr std::uint32_t tiles_each = 9;
/// Play ticks from one turn to the next, so that an observer's nine tiles are full within two seconds.
constexpr std::int64_t tile_every = 2;
/// The most people that one turn sets out to add to a tile, except while filling.
constexpr std::size_t most_at_once = 64;
/// How many random points are tried for one spawn. Other searches use a multiple of this.
constexpr int tries = 8;

Random next_random(Simulation& sim) { return {sim.content.seed, Purpose::spawning, 0, sim.state.extras.draws++}; }

/// Returns how many more extras of that kind the overall cap and the kind's own cap allow.
std::size_t room_for(const Simulation& sim, std::size_t kind) {
    const Array<Extra>& rows = sim.state.extras.rows;
    const SpawnSettings& settings = sim.content.spawning;
    const std::size_t most = settings.kinds[kind].most;
    const auto own = most < settings.most ? static_cast<std::size_t>(std::ranges::count(rows, kind, &Extra::kind)) : 0;
    return std::min(settings.most - std::min(rows.size(), settings.most), most - std::min(own, most));
}

/// Whether the point is within the view distance of an outdoor observer, whichever way that faces.
bool may_be_seen(const Simulation& sim, Point point) {
    return std::ranges::any_of(sim.state.sight.present(), [&](const bodies::Observer& observer) {
        return observer.area == outdoors &&
               norm(point - observer.position) < std::max(sim.content.spawning.view, observer.view);
    });
}

/// Returns a point to spawn on: the nearest point of a lane or, where there are no lanes, the ground at the point.
/// Returns nothing for a point in a wall, past the end of a lane, on a roof, on a road or on ground that is not
/// streamed in.
std::optional<NavPoint> footing_near(const Simulation& sim, Point point) {
    const nav::Navigator& navigator = sim.view.navigator;
    const nav::Surface surface = navigator.surface();
    const NavPoint nav_point = surface.snap_spawn(point, outdoors);
    const NavPoint foot = surface.onto_ground(nav_point);
    // Every point past a lane's end or outside its bend has the same nearest point, so extras would bunch up there.
    if (surface.is_past_lane_end(nav_point) || (nav_point.is_on_surface() && foot.point - point != Vector{}) ||
        foot.area != outdoors || foot.footing == Footing::nowhere || !surface.is_streamed_in(foot.point, outdoors) ||
        surface.is_on_road(foot.point, outdoors)) {
        return std::nullopt;
    }
    const auto is_joined = [&](const NavPoint& place) { return surface.are_connected(foot, place); };
    const std::span<const NavPoint> places = navigator.nav_points();
    const bool is_cut_off = foot.footing == Footing::polygon && !places.empty() &&
                            std::ranges::none_of(places.first(std::min<std::size_t>(places.size(), 16)), is_joined);
    return is_cut_off ? std::nullopt : std::optional(foot);
}

/// Creates one extra: at the place `door` or, if that is none, at `nav_point`.
PersonId spawn(Simulation& sim, std::size_t kind, const NavPoint& nav_point, PlaceId door) {
    State& state = sim.state;
    const PersonId id =
        generate::generate_newcomer(sim.content, sim.view.navigator, state,
                                    {sim.content.spawning.kinds[kind].archetype, PlaceId{}, PlaceId{}, nav_point});
    insert_row(state.extras.rows, {id, static_cast<std::uint8_t>(kind)});
    Person& person = state.people[id];
    person.flags.set(PersonFlag::extra);
    person.at = {door, 0, 0};
    state.cold_row(id).free_position = {nav_point, {}};
    person.exposure = standing_exposure(sim.map, state, id);
    sim.population.enrol(id);
    return id;
}

using Party = std::array<PersonId, limits::group_members>;

/// Creates `size` extras at one point. Two or more become a group, led by the first.
Party spawn_party(Simulation& sim, std::size_t kind, std::size_t size, const NavPoint& nav_point, PlaceId door) {
    Party party;
    for (PersonId& member : std::span(party).first(size)) {
        member = spawn(sim, kind, nav_point, door);
    }
    if (size > 1) {
        scenes::form_group(sim, std::span(party).first(size));
    }
    return party;
}

/// Counts the people who are outdoors in a tile, residents included.
struct Headcount {
    std::size_t everyone = 0;
    std::array<double, limits::group_members> walkers{}; ///< Entry i counts the walkers in groups of i + 1.

    /// Draws the size of the next group. Each size is weighted by how many such groups the tile is short of, going by
    /// `shares`, the wanted share of walkers for each size. Returns 1 if there are no shares.
    std::size_t draw_size(std::span<const double> shares, Random& random) const {
        const double whole = std::accumulate(walkers.begin(), walkers.end(), double{limits::group_members});
        std::array<double, limits::group_members> lacking{};
        for (std::size_t i = 0; i < shares.size(); ++i) {
            lacking.at(i) = ((shares[i] * whole) - walkers.at(i)) / static_cast<double>(i + 1);
        }
        return shares.empty() ? 1 : static_cast<std::size_t>(std::max(weighted_index(lacking, random.unit()), 0)) + 1;
    }
};

/// Keeps each observer's grid filled with extras, has idle extras roam, and removes those who are left behind.
class Spawner final : public PersonSystem {
public:
    explicit Spawner(Simulation& sim)
        : sim_(sim), extras_(sim.state.extras), settings_(sim.content.spawning), tiles_(sim.map, settings_.cell) {}

    /// Sends an extra who has found nothing to do off to roam. A follower is left to go with their leader.
    GameTime update(PersonId id) override {
        const Person& person = sim_.state.people[id];
        if (person.flags.has(PersonFlag::extra) && person.flags.has(PersonFlag::idled) &&
            person.flags.has(PersonFlag::in_stage) && !person.flags.has(PersonFlag::walking) &&
            !person.flags.has(PersonFlag::ordered) && !scenes::is_follower(sim_.state, id)) {
            if (!has_gone_in(id) || has_looked_round(id)) {
                roam(id);
            } else if (person.flags.has(PersonFlag::embodied)) {
                return sim_.state.now() + std::max<Seconds>(static_cast<Seconds>(5 * sim_.content.scale), 1);
            }
        }
        return GameTime::never();
    }

    GameTime next_tick() const override {
        return is_idle() ? GameTime::never() : std::max(next_turn(), sim_.state.now() + 1);
    }

    void tick() override {
        // On a slow clock, game ticks are far apart in play time, so one tick may have to take several turns.
        const PlayTime now = sim_.state.clock.play;
        for (std::uint32_t turns = 0; !is_idle() && next_turn() <= sim_.state.now() && turns < tiles_each; ++turns) {
            extras_.due = std::max(extras_.due, now + -(tile_every * tiles_each)) + tile_every;
            take_turn(false);
        }
    }

    void fill() override {
        for (std::uint32_t turns = 0; turns < 2 * tiles_each; ++turns) {
            take_turn(true);
        }
        // Extras who have no activity to choose start to roam at once, with their followers, so that the scene is
        // moving.
        for (const Extra& extra : extras_.rows) {
            const Person& person = sim_.state.people[extra.person];
            const auto may_choose = [this](const Option& option) {
                return !option.only_committed && !sim_.content.activities[option.activity].only_interrupts;
            };
            if (!person.flags.has(PersonFlag::in_stage) && !person.flags.has(PersonFlag::dead) &&
                !person.flags.has(PersonFlag::ordered) &&
                std::ranges::none_of(sim_.content.archetypes[person.archetype].options, may_choose)) {
                sim_.turns.catch_up(extra.person);
                sim_.turns.idle(extra.person);
                sim_.turns.update_now(extra.person);
            }
        }
    }

    bool allows_speculation() const override { return true; }

    bool follow_places(std::span<const PlaceId> places) override {
        tiles_.refile(places);
        return true;
    }

    /// Spawns the extras that the stimulus's `calls` key asks for, such as police. They come from out of view, and
    /// respond to the stimulus however far off they are.
    void stimulus_spreading(const senses::Stimulus& stimulus) override {
        const senses::StimulusKind& kind = sim_.content.stimuli[stimulus.kind];
        if (kind.calls.empty() || !is_on_a_grid(sim_, stimulus.point)) {
            return;
        }
        const NavPoint scene = sim_.view.navigator.surface().snap(stimulus.point, stimulus.area);
        for (const auto& [extra, count] : kind.calls) {
            for (std::size_t i = 0; i < count; ++i) {
                if (const PersonId id = call_extra(sim_, extra, scene)) {
                    insert_row(sim_.state.stimuli.notices, {id});
                    senses::respond(sim_, id, stimulus, pose_of(sim_.view, id), stimulus.point);
                }
            }
        }
    }

private:
    static bool has_grid(const bodies::Observer& observer) { return observer.area && observer.everyone == 0; }

    /// Returns the first game tick after the play tick at which a turn is due, so that one frame need not pay for both
    /// a turn and a step of the bodies.
    GameTime next_turn() const {
        return GameTime::at((sim_.state.clock.game_ns_at(extras_.due) / Clock::ns_per_second) + 1);
    }

    bool is_idle() const { return extras_.rows.empty() && std::ranges::none_of(sim_.state.sight.present(), has_grid); }

    /// Whether the extra has been seen to stay a while in a building, and should leave rather than vanish.
    bool has_looked_round(PersonId id) const {
        const bodies::Body* body = bodies::body_of(sim_.state, id);
        return body != nullptr && body->is_inside != 0 && body->phase != bodies::Body::Phase::approach &&
               body->velocity == Vector{} && sim_.state.clock.play > body->phase_ends + (10 * play_ticks_per_second);
    }

    /// Whether the extra has walked in at a place's door. Unless the inside is in sight, they have vanished.
    bool has_gone_in(PersonId id) const {
        const Person& person = sim_.state.people[id];
        return person.at.place && sim_.state.trips[id].way > 0 && !person.top.activity &&
               !person.flags.has(PersonFlag::walking) && sim_.map.is_only_a_door(person.at.place);
    }

    /// Walks the extra to a random place up to two tiles away.
    void roam(PersonId id) {
        const ExtraKind& kind = settings_.kinds[row_of(extras_.rows, id)->kind];
        const Point here = shown_at(sim_.view, id).point;
        Random random = next_random(sim_);
        for (int attempt = 0; attempt < 4 * tries; ++attempt) {
            Tile tile = tiles_.tile_of(here);
            for (std::int32_t& along : tile) {
                along += static_cast<std::int32_t>(random.around(2));
            }
            const PlaceId goal = tiles_.draw_place(tile, kind.to, random);
            if (goal && distance(sim_.view.navigator.nav_point(goal).point, here) > settings_.cell / 4 &&
                sim_.movement.head_for(id, goal)) {
                return;
            }
        }
        // No place could be reached. Use a smart object here again or, failing that, wait.
        const PlaceId place = sim_.state.people[id].at.place;
        for (std::size_t i = 0; place && i < sim_.content.objects.size(); ++i) {
            if (sim_.map.is_among(sim_.content.objects[i].at, place) && objects::take_offer(sim_, id, i, place)) {
                return;
            }
        }
        if (!sim_.state.people[id].flags.has(PersonFlag::in_stage)) {
            sim_.stages.hold(id, sim_.state.now() + (5 * minute));
        }
    }

    /// Centres a grid on its observer's tile once the grid's edge comes within the view distance. It also clears the
    /// grids of observers that have gone.
    void move_grids() {
        for (std::size_t i = 0; i < extras_.centres.size(); ++i) {
            const bodies::Observer& observer = sim_.state.sight.observers.at(i);
            Extras::Centre& centre = extras_.centres.at(i);
            const Vector off = observer.position - tiles_.middle_of(centre.tile);
            const float trigger = (3 * settings_.cell) - (2 * settings_.view);
            if (i >= sim_.state.sight.present().size() || !has_grid(observer)) {
                centre = {};
            } else if (centre.set == 0 || std::max(std::abs(off.x), std::abs(off.y)) > trigger / 2) {
                centre = {1, tiles_.tile_of(observer.position)};
            }
        }
    }

    /// Checks a ninth of the extras for removal, and tops up one tile of each grid. An extra who has a body or an order
    /// is never removed.
    void take_turn(bool filling) {
        move_grids();
        const std::uint32_t turn = extras_.turn = (extras_.turn + 1) % tiles_each;
        for (std::size_t i = extras_.rows.size(); i-- > 0;) {
            const PersonId id = extras_.rows[i].person;
            const Person& person = sim_.state.people[id];
            const bool wanted = person.flags.has(PersonFlag::embodied) || !sim_.state.orders.of(id).empty();
            if (id.index % tiles_each == turn && !wanted &&
                (has_gone_in(id) || !is_on_a_grid(sim_, shown_at(sim_.view, id).point))) {
                sim_.population.remove_unlisted(id);
            }
        }
        for (const Extras::Centre& centre : extras_.centres) {
            if (centre.set != 0) {
                top_up({centre.tile[0] + static_cast<std::int32_t>(turn % 3) - 1,
                        centre.tile[1] + static_cast<std::int32_t>(turn / 3) - 1},
                       filling);
            }
        }
    }

    /// Counts the people outdoors in the tile. A nearby walker whose route has not been found yet counts as inside, so
    /// any shortfall is made up in a later turn and the tile is not overfilled.
    Headcount count_in(Tile tile, bool filling) {
        Headcount count;
        const auto add = [&](PersonId id, Point point, AreaId area) {
            if (area != outdoors || tiles_.tile_of(point) != tile) {
                return;
            }
            ++count.everyone;
            const Person& person = sim_.state.people[id];
            if (person.flags.has(PersonFlag::walking) ||
                (person.flags.has(PersonFlag::extra) && !person.top.activity)) {
                const scenes::Scene* group = scenes::group_of(sim_.state, id);
                ++count.walkers.at(group != nullptr ? group->size - 1U : 0);
            }
        };
        found_.clear();
        sim_.body_lod->gather(tiles_.middle_of(tile), settings_.cell * 0.75, found_, filling);
        for (const std::uint32_t id : found_) {
            // Someone whose walk has yet to leave its building is not in the street.
            if (sim_.state.people[PersonId(id)].flags.has(PersonFlag::walking) &&
                sim_.state.trips[PersonId(id)].departed > sim_.state.clock.play + 1) {
                continue;
            }
            const NavPoint nav_point = bodies::waits_for_route(sim_.state, PersonId(id))
                                           ? NavPoint::unsnapped(tiles_.middle_of(tile))
                                           : shown_at(sim_.view, PersonId(id));
            add(PersonId(id), nav_point.point, nav_point.area);
        }
        for (const bodies::Body& body : sim_.state.sight.bodies) {
            if (body.status == bodies::Body::Status::lent && body.is_inside == 0) {
                add(body.person, body.position, body.area);
            }
        }
        return count;
    }

    /// Spawns extras until the tile holds as many people as the `per_tile` values of all kinds add up to. Each extra's
    /// kind is drawn in proportion to those values.
    void top_up(Tile tile, bool filling) {
        const Point middle = tiles_.middle_of(tile);
        std::array<double, limits::options> wanted{};
        double total = 0;
        for (std::size_t i = 0; i < settings_.kinds.size(); ++i) {
            const std::optional<Bounds>& box = settings_.kinds[i].bounds;
            const bool applies =
                !box || (middle.x >= box->x0 && middle.x <= box->x1 && middle.y >= box->y0 && middle.y <= box->y1);
            total += wanted.at(i) =
                applies ? std::clamp(settings_.kinds[i].per_tile.value(WorldFacts(sim_.content, sim_.map, sim_.state)),
                                     0.0, limits::amount)
                        : 0;
        }
        if (total < 1 || extras_.rows.size() >= settings_.most) {
            return;
        }
        doors_used_.clear();
        const auto whole = static_cast<std::size_t>(total);
        Headcount count = count_in(tile, filling);
        const std::size_t goal = filling ? whole : std::min(whole, count.everyone + most_at_once);
        fill_objects(tile, wanted, goal, filling, count);
        // There can never be more than `limits::extras`, so that also bounds the number of attempts.
        for (std::size_t left = std::min(goal - std::min(goal, count.everyone), limits::extras);
             left > 0 && count.everyone < goal && extras_.rows.size() < settings_.most; --left) {
            Random random = next_random(sim_);
            const auto kind = static_cast<std::size_t>(weighted_index(wanted, random.unit()));
            const std::size_t size = count.draw_size(settings_.kinds[kind].groups, random);
            if (room_for(sim_, kind) >= size && spawn_in(tile, kind, size, filling, random)) {
                count.everyone += size;
                count.walkers.at(size - 1) += static_cast<double>(size);
            }
        }
    }

    /// Spawns extras who are already using the tile's smart objects, such as benches, until `count` reaches `goal`.
    /// Which places get extras is drawn once for each game hour, and those are refilled whenever they are empty and out
    /// of view.
    void fill_objects(Tile tile, std::span<const double> wanted, std::size_t goal, bool filling, Headcount& count) {
        const Content& content = sim_.content;
        const Map& map = sim_.map;
        for (const auto& [own, place] :
             content.objects.empty() ? decltype(tiles_.places_in(tile)){} : tiles_.places_in(tile)) {
            for (std::size_t i = 0; i < content.objects.size() && count.everyone < goal; ++i) {
                Random random(content.seed, Purpose::spawning, bit(32) + place.index,
                              static_cast<std::uint64_t>(sim_.state.now().count / hour));
                if (sim_.state.occupancy[place].taken == 0 && random.unit() < content.objects[i].filled &&
                    map.is_among(content.objects[i].at, place) &&
                    (filling || !may_be_seen(sim_, sim_.view.navigator.nav_point(place).point))) {
                    count.everyone += spawn_on(i, place, wanted);
                }
            }
        }
    }

    /// Spawns a party at the place, part of the way through using the smart object. `wanted` weights the kinds of
    /// extra. Returns how many extras it has added.
    std::size_t spawn_on(std::size_t object, PlaceId place, std::span<const double> wanted) {
        std::array<double, limits::options> users{};
        for (std::size_t i = 0; i < settings_.kinds.size(); ++i) {
            users.at(i) = objects::might_take_offer(sim_, settings_.kinds[i].archetype, object, place) ? wanted[i] : 0;
        }
        Random random = next_random(sim_);
        const int drawn = weighted_index(users, random.unit());
        const auto kind = static_cast<std::size_t>(std::max(drawn, 0));
        const Admission& admission = sim_.map.admissions[place];
        const std::size_t drawn_size = Headcount{}.draw_size(settings_.kinds[kind].groups, random);
        const std::size_t room = room_for(sim_, kind);
        const std::size_t seats = std::min(admission.slots, admission.visitors);
        const std::size_t size = std::min({drawn_size, seats, room});
        if (drawn < 0 || size == 0) {
            return 0;
        }
        const Party party = spawn_party(sim_, kind, size, {}, place);
        for (const PersonId id : std::span(party).first(size)) {
            sim_.turns.catch_up(id);
            sim_.turns.idle(id);
        }
        const bool taken = objects::take_offer(sim_, party.front(), object, place);
        const double share = random.between(0.1, 0.8);
        for (const PersonId id : std::span(party).first(size)) {
            taken ? objects::skip_into_offer(sim_, id, share) : sim_.population.remove_unlisted(id);
        }
        return taken ? size : 0;
    }

    /// Spawns one party in the tile: half of the time at a door of the kind's `from` places, if it has any, and
    /// otherwise at a random point out of view. Returns false if it finds nowhere.
    bool spawn_in(Tile tile, std::size_t kind, std::size_t size, bool filling, Random& random) {
        const std::vector<KindId>& doors = settings_.kinds[kind].from;
        const PlaceId door =
            doors.empty() || filling || random.below(2) == 0 ? PlaceId{} : tiles_.draw_place(tile, doors, random);
        if (door && std::ranges::count(doors_used_, door) == 0 &&
            (sim_.map.is_only_a_door(door) || !may_be_seen(sim_, sim_.view.navigator.nav_point(door).point))) {
            spawn_party(sim_, kind, size, {}, door);
            doors_used_.push_back(door);
            return true;
        }
        for (int attempt = 0; attempt < tries; ++attempt) {
            const Vector off{static_cast<float>(random.between(-0.5, 0.5)),
                             static_cast<float>(random.between(-0.5, 0.5))};
            const std::optional<NavPoint> nav_point = footing_near(sim_, tiles_.middle_of(tile) + off * settings_.cell);
            if (nav_point && tiles_.tile_of(nav_point->point) == tile &&
                (filling || !may_be_seen(sim_, nav_point->point))) {
                spawn_party(sim_, kind, size, *nav_point, {});
                return true;
            }
        }
        return false;
    }

    Simulation& sim_;
    Extras& extras_;
    const SpawnSettings& settings_;
    Tiles tiles_;
    Array<std::uint32_t> found_;
    Array<PlaceId> doors_used_; ///< The doors used in this top-up. Each lets out only one party.
};

} // namespace

bool is_on_a_grid(const Simulation& sim, Point point) {
    const Tile tile = tile_at(point, sim.content.spawning.cell);
    return std::ranges::any_of(sim.state.extras.centres, [&tile](const Extras::Centre& centre) {
        return centre.set != 0 && std::abs(tile[0] - centre.tile[0]) <= 1 && std::abs(tile[1] - centre.tile[1]) <= 1;
    });
}

PersonId call_extra(Simulation& sim, std::size_t kind, const NavPoint& near) {
    const nav::Surface surface = sim.view.navigator.surface();
    // Try random points at ever greater distances, so that the extra starts as close as is possible unseen.
    for (int attempt = 0; room_for(sim, kind) > 0 && attempt < 16 * tries; ++attempt) {
        const float away = sim.content.spawning.cell * static_cast<float>(attempt + tries) / (8 * tries);
        const std::optional<NavPoint> nav_point =
            footing_near(sim, near.point + toward_degrees(next_random(sim).between(0, 360)) * away);
        if (nav_point && !may_be_seen(sim, nav_point->point) && surface.are_connected(*nav_point, near)) {
            return spawn(sim, kind, *nav_point, {});
        }
    }
    return {};
}

void person_changing(Simulation& sim, PersonId id, generate::Newcomer& change) {
    State& state = sim.state;
    if (!state.people[id].flags.has(PersonFlag::extra)) {
        return;
    }
    const Extra& extra = *row_of(state.extras.rows, id);
    const ExtraKind& kind = sim.content.spawning.kinds[extra.kind];
    sim.turns.catch_up(id);
    sim.population.abort_everything(id);
    scenes::leave_group(sim, id);
    erase_row(state.extras.rows, extra);
    state.people[id].flags.clear(PersonFlag::extra);
    sim.scheduler.wake_next_tick(id);
    Random random = next_random(sim);
    if (!kind.names.empty()) {
        ensure_individual(sim.content, state, id).name = kind.names[random.below(kind.names.size())];
    }
    if (change.archetype == kind.archetype) {
        change.archetype = kind.becomes;
    }
    change = generate::with_addresses(sim.content, sim.map, state, change, random);
}

void add_systems(Simulation& sim) {
    if (sim.state.sight.used != 0 && !sim.content.spawning.kinds.empty()) {
        sim.systems.make<Spawner>(sim);
    }
}

} // namespace populace::extras
