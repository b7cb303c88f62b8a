#include "spawning/extras.hpp"

#include "bodies/bodies.hpp"
#include "calls/orders.hpp"
#include "host/lives.hpp"
#include "scenes/groups.hpp"
#include "scenes/objects.hpp"
#include "space/walls.hpp"
#include "spawning/tiles.hpp"
#include "state/census.hpp"

#include <numeric>

namespace populace {
namespace {

constexpr std::uint32_t tiles_each = 9;
/// Play ticks from one tile to the next, so that an observer's nine are full within two seconds.
constexpr std::int64_t tile_every = 2;
constexpr std::size_t most_at_once = 64;
constexpr int tries = 8;

Random next_random(Executor& run) { return {run.definitions.seed, Purpose::spawning, 0, run.state.extras.draws++}; }

/// How many more the caps allow.
std::size_t room_for(const Executor& run, std::size_t kind) {
    const Array<Extra>& rows = run.state.extras.rows;
    const SpawnSettings& settings = run.definitions.spawning;
    const std::size_t most = settings.kinds[kind].most;
    const auto own = most < settings.most ? static_cast<std::size_t>(std::ranges::count(rows, kind, &Extra::kind)) : 0;
    return std::min(settings.most - std::min(rows.size(), settings.most), most - std::min(own, most));
}

bool may_be_seen(const Executor& run, Point point) {
    return std::ranges::any_of(run.state.sight.present(), [&](const Observer& observer) {
        return observer.area == outdoors &&
               norm(point - observer.position) < std::max(run.definitions.spawning.view, observer.view);
    });
}

/// The nearest point of the lanes or, where there are none, the point itself. Nothing in a wall.
std::optional<Spot> footing_near(const Executor& run, Point point) {
    const LaneGraph& graph = run.view.space.graph();
    if (graph.is_walled(outdoors) && is_blocked(run.definitions.map.grid, point)) {
        return std::nullopt;
    }
    const Spot spot = graph.attach(point, outdoors);
    // All the ground past a lane's end or round its bend has the same nearest point.
    if (spot.edge && !graph.is_walled(outdoors) && (spot.along == 0 || spot.along == graph.edges()[spot.edge].length)) {
        return std::nullopt;
    }
    return spot.edge ? Spot{graph.lane_point(spot), spot.edge, spot.along, 0, outdoors} : spot;
}

/// At the door of a place or, without one, on the spot.
PersonId spawn(Executor& run, std::size_t kind, const Spot& spot, PlaceId door) {
    State& state = run.state;
    const PersonId id = generate_newcomer(run.definitions, run.view.space, state,
                                          {run.definitions.spawning.kinds[kind].cohort, PlaceId{}, PlaceId{}});
    insert_row(state.extras.rows, {id, static_cast<std::uint8_t>(kind)});
    Person& person = state.people[id];
    person.flags.set(PersonFlag::extra);
    person.at = {door, 0, 0};
    state.annex(id).stray = {spot, {}};
    person.exposure = standing_exposure(run.definitions, state, id);
    run.enrol(id);
    return id;
}

using Party = std::array<PersonId, limits::group_members>;

Party spawn_party(Executor& run, std::size_t kind, std::size_t size, const Spot& spot, PlaceId door) {
    Party party;
    for (PersonId& member : std::span(party).first(size)) {
        member = spawn(run, kind, spot, door);
    }
    if (size > 1) {
        form_group(run, std::span(party).first(size));
    }
    return party;
}

/// Who is out of doors in a tile, residents too.
struct Headcount {
    std::size_t everyone = 0;
    std::array<double, limits::group_members> walkers{}; ///< By the size of their group.

    /// The size that is most lacking from the shares, by lot.
    std::size_t draw_size(std::span<const double> shares, Random& random) const {
        const double whole = std::accumulate(walkers.begin(), walkers.end(), double{limits::group_members});
        std::array<double, limits::group_members> lacking{};
        for (std::size_t i = 0; i < shares.size(); ++i) {
            lacking.at(i) = ((shares[i] * whole) - walkers.at(i)) / static_cast<double>(i + 1);
        }
        return shares.empty() ? 1 : static_cast<std::size_t>(std::max(weighted_index(lacking, random.unit()), 0)) + 1;
    }
};

class Spawner final : public Feature {
public:
    explicit Spawner(Executor& run)
        : run_(run), extras_(run.state.extras), settings_(run.definitions.spawning),
          tiles_(run.definitions.map, settings_.cell) {}

    /// With nothing else to do, they roam.
    GameTime attend(PersonId id) override {
        const Person& person = run_.state.people[id];
        if (person.flags.has(PersonFlag::extra) && person.flags.has(PersonFlag::idled) &&
            person.flags.has(PersonFlag::in_stage) && !person.flags.has(PersonFlag::walking) &&
            !person.flags.has(PersonFlag::ordered) && !has_gone_in(id) && !is_follower(run_.state, id)) {
            roam(id);
        }
        return GameTime::never();
    }

    GameTime next_tick() const override {
        return is_idle() ? GameTime::never() : std::max(next_turn(), run_.state.now() + 1);
    }

    void tick() override {
        // A slow clock has few game ticks, and each then takes several turns.
        const PlayTime now = run_.state.clock.play;
        for (std::uint32_t turns = 0; !is_idle() && next_turn() <= run_.state.now() && turns < tiles_each; ++turns) {
            extras_.due = std::max(extras_.due, now + -(tile_every * tiles_each)) + tile_every;
            take_turn(false);
        }
    }

    void fill() override {
        for (std::uint32_t turns = 0; turns < 2 * tiles_each; ++turns) {
            take_turn(true);
        }
        // Whoever can only roam does so at once, with their followers.
        for (const Extra& extra : extras_.rows) {
            const Person& person = run_.state.people[extra.person];
            const auto may_choose = [this](const Option& option) {
                return !option.only_called && !run_.definitions.activities[option.activity].only_interrupts;
            };
            if (!person.flags.has(PersonFlag::in_stage) && !person.flags.has(PersonFlag::dead) &&
                !person.flags.has(PersonFlag::ordered) &&
                std::ranges::none_of(run_.definitions.cohorts[person.cohort].options, may_choose)) {
                run_.catch_up(extra.person);
                run_.idle(extra.person);
                run_.attend_now(extra.person);
            }
        }
    }

private:
    static bool has_grid(const Observer& observer) { return observer.area && observer.everyone == 0; }

    /// The game tick after the tick of play, so that one frame need not have both a turn and a step.
    GameTime next_turn() const {
        return GameTime::at((run_.state.clock.game_ns_at(extras_.due) / Clock::ns_per_second) + 1);
    }

    bool is_idle() const { return extras_.rows.empty() && std::ranges::none_of(run_.state.sight.present(), has_grid); }

    /// They have walked to a building, and are out of sight in it.
    bool has_gone_in(PersonId id) const {
        const Person& person = run_.state.people[id];
        return person.at.place && run_.state.trips[id].way > 0 && !person.top.activity &&
               !person.flags.has(PersonFlag::walking) && run_.definitions.map.is_only_a_door(person.at.place);
    }

    void roam(PersonId id) {
        const ExtraKind& kind = settings_.kinds[row_of(extras_.rows, id)->kind];
        const Point here = shown_at(run_.view, id).point;
        Random random = next_random(run_);
        for (int attempt = 0; attempt < 4 * tries; ++attempt) {
            Tile tile = tiles_.tile_of(here);
            for (std::int32_t& along : tile) {
                along += static_cast<std::int32_t>(random.around(2));
            }
            const PlaceId goal = tiles_.draw_place(tile, kind.to, random);
            if (goal && distance(run_.view.space.spot(goal).point, here) > settings_.cell / 4 &&
                run_.head_for(id, goal)) {
                return;
            }
        }
        // Where there is no way out, they begin again.
        const PlaceId place = run_.state.people[id].at.place;
        for (std::size_t i = 0; place && i < run_.definitions.objects.size(); ++i) {
            if (run_.definitions.map.is_among(run_.definitions.objects[i].at, place) &&
                take_offer(run_, id, i, place)) {
                return;
            }
        }
        if (!run_.state.people[id].flags.has(PersonFlag::in_stage)) {
            run_.hold(id, run_.state.now() + (5 * minute));
        }
    }

    /// The grid moves once its observer is within view of its edge.
    void move_grids() {
        for (std::size_t i = 0; i < extras_.centres.size(); ++i) {
            const Observer& observer = run_.state.sight.observers.at(i);
            Extras::Centre& centre = extras_.centres.at(i);
            const Vector off = observer.position - tiles_.middle_of(centre.tile);
            const float trigger = (3 * settings_.cell) - (2 * settings_.view);
            if (i >= run_.state.sight.present().size() || !has_grid(observer)) {
                centre = {};
            } else if (centre.set == 0 || std::max(std::abs(off.x), std::abs(off.y)) > trigger / 2) {
                centre = {1, tiles_.tile_of(observer.position)};
            }
        }
    }

    /// One tile of each observer, and a ninth of the extras.
    void take_turn(bool filling) {
        move_grids();
        const std::uint32_t turn = extras_.turn = (extras_.turn + 1) % tiles_each;
        for (std::size_t i = extras_.rows.size(); i-- > 0;) {
            const PersonId id = extras_.rows[i].person;
            const Person& person = run_.state.people[id];
            const bool wanted = person.flags.has(PersonFlag::embodied) || !run_.state.orders.of(id).empty();
            if (id.index % tiles_each == turn && !wanted &&
                (has_gone_in(id) || !is_on_a_grid(run_, shown_at(run_.view, id).point))) {
                remove_person(run_, id);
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

    /// A walker whose route has been deferred counts as there, so the tile is topped up at a later turn.
    Headcount count_in(Tile tile, bool filling) {
        Headcount count;
        const auto add = [&](PersonId id, Point point, AreaId area) {
            if (area != outdoors || tiles_.tile_of(point) != tile) {
                return;
            }
            ++count.everyone;
            const Person& person = run_.state.people[id];
            if (person.flags.has(PersonFlag::walking) ||
                (person.flags.has(PersonFlag::extra) && !person.top.activity)) {
                const Scene* group = group_of(run_.state, id);
                ++count.walkers.at(group != nullptr ? group->size - 1U : 0);
            }
        };
        found_.clear();
        run_.lookout->gather(tiles_.middle_of(tile), settings_.cell * 0.75, found_, filling);
        for (const std::uint32_t id : found_) {
            const Spot spot = waits_for_route(run_.state, PersonId(id)) ? Spot{tiles_.middle_of(tile), {}}
                                                                        : shown_at(run_.view, PersonId(id));
            add(PersonId(id), spot.point, spot.area);
        }
        for (const Body& body : run_.state.sight.bodies) {
            if (body.status == Body::Status::lent) {
                add(body.person, body.position, body.area);
            }
        }
        return count;
    }

    void top_up(Tile tile, bool filling) {
        const Point middle = tiles_.middle_of(tile);
        std::array<double, limits::options> wanted{};
        double total = 0;
        for (std::size_t i = 0; i < settings_.kinds.size(); ++i) {
            const std::optional<Bounds>& box = settings_.kinds[i].bounds;
            const bool applies =
                !box || (middle.x >= box->x0 && middle.x <= box->x1 && middle.y >= box->y0 && middle.y <= box->y1);
            total += wanted.at(i) =
                applies ? std::clamp(settings_.kinds[i].per_tile.value(WorldFacts(run_.definitions, run_.state)), 0.0,
                                     limits::amount)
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
        // No pool holds more than the limit.
        for (std::size_t left = std::min(goal - std::min(goal, count.everyone), limits::extras);
             left > 0 && count.everyone < goal && extras_.rows.size() < settings_.most; --left) {
            Random random = next_random(run_);
            const auto kind = static_cast<std::size_t>(weighted_index(wanted, random.unit()));
            const std::size_t size = count.draw_size(settings_.kinds[kind].groups, random);
            if (room_for(run_, kind) >= size && spawn_in(tile, kind, size, filling, random)) {
                count.everyone += size;
                count.walkers.at(size - 1) += static_cast<double>(size);
            }
        }
    }

    /// Which of an object's places have extras is drawn for each game hour. Those get some whenever they are empty.
    void fill_objects(Tile tile, std::span<const double> wanted, std::size_t goal, bool filling, Headcount& count) {
        const Definitions& definitions = run_.definitions;
        for (const auto& [own, place] :
             definitions.objects.empty() ? decltype(tiles_.places_in(tile)){} : tiles_.places_in(tile)) {
            for (std::size_t i = 0; i < definitions.objects.size() && count.everyone < goal; ++i) {
                Random random(definitions.seed, Purpose::spawning, bit(32) + place.index,
                              static_cast<std::uint64_t>(run_.state.now().count / hour));
                if (run_.state.occupancy[place].taken == 0 && random.unit() < definitions.objects[i].filled &&
                    definitions.map.is_among(definitions.objects[i].at, place) &&
                    (filling || !may_be_seen(run_, run_.view.space.spot(place).point))) {
                    count.everyone += spawn_on(i, place, wanted);
                }
            }
        }
    }

    /// Gives how many it has put there, in the middle of what they do.
    std::size_t spawn_on(std::size_t object, PlaceId place, std::span<const double> wanted) {
        std::array<double, limits::options> users{};
        for (std::size_t i = 0; i < settings_.kinds.size(); ++i) {
            users.at(i) = might_take_offer(run_, settings_.kinds[i].cohort, object, place) ? wanted[i] : 0;
        }
        Random random = next_random(run_);
        const int drawn = weighted_index(users, random.unit());
        const auto kind = static_cast<std::size_t>(std::max(drawn, 0));
        const Admission& admission = run_.definitions.map.admissions[place];
        const std::size_t drawn_size = Headcount{}.draw_size(settings_.kinds[kind].groups, random);
        const std::size_t room = room_for(run_, kind);
        const std::size_t seats = std::min(admission.slots, admission.visitors);
        const std::size_t size = std::min({drawn_size, seats, room});
        if (drawn < 0 || size == 0) {
            return 0;
        }
        const Party party = spawn_party(run_, kind, size, {}, place);
        for (const PersonId id : std::span(party).first(size)) {
            run_.catch_up(id);
            run_.idle(id);
        }
        const bool taken = take_offer(run_, party.front(), object, place);
        const double share = random.between(0.1, 0.8);
        for (const PersonId id : std::span(party).first(size)) {
            taken ? skip_into_offer(run_, id, share) : remove_person(run_, id);
        }
        return taken ? size : 0;
    }

    bool spawn_in(Tile tile, std::size_t kind, std::size_t size, bool filling, Random& random) {
        const std::vector<KindId>& doors = settings_.kinds[kind].from;
        const PlaceId door =
            doors.empty() || filling || random.below(2) == 0 ? PlaceId{} : tiles_.draw_place(tile, doors, random);
        if (door && std::ranges::count(doors_used_, door) == 0 &&
            (run_.definitions.map.is_only_a_door(door) || !may_be_seen(run_, run_.view.space.spot(door).point))) {
            spawn_party(run_, kind, size, {}, door);
            doors_used_.push_back(door);
            return true;
        }
        for (int attempt = 0; attempt < tries; ++attempt) {
            const Vector off{static_cast<float>(random.between(-0.5, 0.5)),
                             static_cast<float>(random.between(-0.5, 0.5))};
            const std::optional<Spot> spot = footing_near(run_, tiles_.middle_of(tile) + off * settings_.cell);
            if (spot && tiles_.tile_of(spot->point) == tile && (filling || !may_be_seen(run_, spot->point))) {
                spawn_party(run_, kind, size, *spot, {});
                return true;
            }
        }
        return false;
    }

    Executor& run_;
    Extras& extras_;
    const SpawnSettings& settings_;
    Tiles tiles_;
    Array<std::uint32_t> found_;
    Array<PlaceId> doors_used_; ///< In this turn. Each lets out one.
};

} // namespace

std::unique_ptr<Feature> make_spawner(Executor& run) { return std::make_unique<Spawner>(run); }

bool is_on_a_grid(const Executor& run, Point point) {
    const Tile tile = tile_at(point, run.definitions.spawning.cell);
    return std::ranges::any_of(run.state.extras.centres, [&tile](const Extras::Centre& centre) {
        return centre.set != 0 && std::abs(tile[0] - centre.tile[0]) <= 1 && std::abs(tile[1] - centre.tile[1]) <= 1;
    });
}

PersonId call_extra(Executor& run, std::size_t kind, const Spot& near) {
    const LaneGraph& graph = run.view.space.graph();
    // In ever wider rings, so that they come from as close as will not be seen.
    for (int attempt = 0; room_for(run, kind) > 0 && attempt < 16 * tries; ++attempt) {
        const float away = run.definitions.spawning.cell * static_cast<float>(attempt + tries) / (8 * tries);
        const std::optional<Spot> spot =
            footing_near(run, near.point + toward_degrees(next_random(run).between(0, 360)) * away);
        if (spot && !may_be_seen(run, spot->point) && graph.component(*spot) == graph.component(near)) {
            return spawn(run, kind, *spot, {});
        }
    }
    return {};
}

Newcomer keep_extra(Executor& run, PersonId id, Newcomer change) {
    State& state = run.state;
    const Extra& extra = *row_of(state.extras.rows, id);
    const ExtraKind& kind = run.definitions.spawning.kinds[extra.kind];
    run.catch_up(id);
    abort_everything(run, id);
    leave_group(run, id);
    erase_row(state.extras.rows, extra);
    state.people[id].flags.clear(PersonFlag::extra);
    run.nudge(id);
    Random random = next_random(run);
    if (!kind.names.empty()) {
        single_out(run.definitions, state, id).name = kind.names[random.below(kind.names.size())];
    }
    change.cohort = change.cohort == kind.cohort ? kind.becomes : change.cohort;
    return with_addresses(run.definitions, state, change, random);
}

} // namespace populace
