// Has smart objects draw in people who walk past. A smart object is a place, such as a bench or a pump, that offers
// activities. When a walking person is updated, the `SmartObjects` system finds the objects near their route that tempt
// them, and has the person woken on reaching the first. The person then pauses their errand (the activity that they
// were walking for), takes up an offer, and carries on afterwards. All this follows from the route, so it works the
// same for people who have no body.

#include "features/objects/objects.hpp"

#include "features/objects/module.hpp"
#include "features/scenes/queries.hpp"
#include "sim/activity_stack.hpp"
#include "sim/decision.hpp"
#include "sim/lottery.hpp"
#include "sim/option_evaluator.hpp"
#include "sim/scheduler.hpp"
#include "sim/system.hpp"
#include "sim/turns.hpp"
#include "sim/whereabouts.hpp"

#include <numeric>

namespace populace::objects {
namespace {

/// A uniform grid of the places that have an object, for finding those near a route. It is rebuilt from the map, and is
/// not saved.
class ObjectFinder {
public:
    struct Entry {
        Vector at;
        PlaceId place;
        std::uint32_t object;
    };

    explicit ObjectFinder(const Content& content, const Map& map) {
        for (std::uint32_t i = 0; i < content.objects.size(); ++i) {
            for (const PlaceId place : map.places_of(content.objects[i].at)) {
                add(content, map, i, place);
            }
        }
        Vector high = low_ = entries_.empty() ? Vector{} : entries_.front().at;
        for (const Entry& entry : entries_) {
            low_ = {std::min(low_.x, entry.at.x), std::min(low_.y, entry.at.y)};
            high = {std::max(high.x, entry.at.x), std::max(high.y, entry.at.y)};
        }
        const Vector size = high + low_ * -1;
        const auto count = static_cast<float>(entries_.size() + 1);
        cell_ = std::max({32.0F, std::sqrt(size.x * size.y / count), std::max(size.x, size.y) / count});
        columns_ = static_cast<std::size_t>(size.x / cell_) + 1;
        rows_ = static_cast<std::size_t>(size.y / cell_) + 1;
        reserve_for_edits(entries_);
        sort_from(0);
    }

    /// Files those places again, which are sorted. One that lies off the grid goes in the nearest cell.
    void refile(const Content& content, const Map& map, std::span<const PlaceId> places) {
        std::erase_if(entries_,
                      [places](const Entry& entry) { return std::ranges::binary_search(places, entry.place); });
        const auto stayed = std::ssize(entries_);
        for (std::uint32_t i = 0; i < content.objects.size(); ++i) {
            for (const PlaceId place : places) {
                if (map.is_among(content.objects[i].at, place)) {
                    add(content, map, i, place);
                }
            }
        }
        sort_from(stayed);
    }

    /// Calls `visit` with each entry in the box that reaches `half` to each side of `middle`. Entries outside the box
    /// are visited too if they share a grid cell with it.
    void each_near(Vector middle, Vector half, const auto& visit) const {
        const std::size_t left = column_of(middle.x - half.x);
        const std::size_t right = column_of(middle.x + half.x);
        const std::size_t top = row_of(middle.y - half.y);
        const std::size_t bottom = row_of(middle.y + half.y);
        // The rows of the grid lie apart in memory, so they are all prefetched first and their cache misses overlap.
        for (std::size_t row = top; row <= bottom; ++row) {
            prefetch(entries_.data() + starts_[(row * columns_) + left]);
        }
        for (std::size_t row = top; row <= bottom; ++row) {
            for (std::uint32_t i = starts_[(row * columns_) + left]; i < starts_[(row * columns_) + right + 1]; ++i) {
                visit(entries_[i]);
            }
        }
    }

private:
    void add(const Content& content, const Map& map, std::uint32_t object, PlaceId place) {
        if (!map.admissions[place].gone && !map.places[place].meant_unreachable && content.objects[object].chance > 0) {
            const Vector at = map.places[place].position - Point{};
            entries_.push_back({at, place, object});
        }
    }

    /// Sorts the entries by cell, given that those before `first` are sorted, and finds where each cell starts.
    void sort_from(std::ptrdiff_t first) {
        const auto cell_of = [this](const Entry& entry) {
            return (row_of(entry.at.y) * columns_) + column_of(entry.at.x);
        };
        std::ranges::stable_sort(entries_.begin() + first, entries_.end(), {}, cell_of);
        std::ranges::inplace_merge(entries_, entries_.begin() + first, {}, cell_of);
        starts_.assign((columns_ * rows_) + 1, 0);
        for (const Entry& entry : entries_) {
            ++starts_[cell_of(entry) + 1];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    }

    std::size_t index_of(float metres, std::size_t count) const {
        return std::min(static_cast<std::size_t>(std::max(metres / cell_, 0.0F)), count - 1);
    }
    std::size_t column_of(float x) const { return index_of(x - low_.x, columns_); }
    std::size_t row_of(float y) const { return index_of(y - low_.y, rows_); }

    Array<Entry> entries_;        ///< Sorted by cell, row by row.
    Array<std::uint32_t> starts_; ///< By cell: the index of its first entry. One more marks the end.
    Vector low_;                  ///< The corner of the grid with the least x and y.
    float cell_ = 1;              ///< The side of a cell, in metres.
    std::size_t columns_ = 1;
    std::size_t rows_ = 1;
};

std::span<const Archetype::Offer> offers_of(const Archetype& archetype, std::size_t object) {
    return std::ranges::equal_range(archetype.offers, object, {}, &Archetype::Offer::object);
}

const Activity& activity_of(const Simulation& sim, PersonId id, std::uint8_t option) {
    return sim.content.activities[sim.content.archetypes[sim.state.people[id].archetype].options[option].activity];
}

/// Returns true if the offer may interrupt the person's errand: it is another activity, of at least the same priority.
bool may_interrupt_errand(const Simulation& sim, PersonId id, const Archetype::Offer& offer) {
    const ActivityId errand = sim.state.people[id].top.activity;
    const Activity& offered = activity_of(sim, id, offer.option);
    return !errand || (sim.content.activities[errand].priority <= offered.priority &&
                       sim.content.activities[errand].base != offered.base);
}

bool is_in_hours(const Simulation& sim, const Option& option) {
    const auto is_open = [&sim](ScheduleId hours) { return sim.content.schedules[hours].at(sim.state.now()).open; };
    return is_open(option.hours) && is_open(option.period);
}

/// Evaluates the offer for the person at the place. The person can take it up if the result's `refusal` is none.
Candidate assess_offer(Simulation& sim, PersonId id, const Archetype::Offer& offer, PlaceId place) {
    const Option& option = sim.content.archetypes[sim.state.people[id].archetype].options[offer.option];
    if (!is_in_hours(sim, option)) {
        Candidate shut;
        shut.refusal = Refusal::outside_hours;
        return shut;
    }
    sim.turns.catch_up(id);
    return OptionEvaluator(sim.view, id)
        .assess({schedules::CommitmentKind::forced, offer.option, 0, 0, place, sim.state.now()});
}

/// Pauses the person's errand and starts the offer. The errand is marked so that no object interrupts it again.
void start_offer(Simulation& sim, PersonId id, std::size_t object, const Candidate& candidate) {
    FrameFlags flags;
    flags.set(FrameFlag::drawn);
    Frame& errand = sim.state.people[id].top;
    errand.flags.set(FrameFlag::dallied, static_cast<bool>(errand.activity));
    sim.stack.push(id, candidate, flags, Cause::attracted, object);
}

/// Looks along a walker's route as the walk begins, and has the walker woken at the point where they would turn off it
/// for an object.
class SmartObjects final : public PersonSystem {
public:
    SmartObjects(Simulation& sim, std::shared_ptr<ObjectFinder> finder)
        : sim_(sim), state_(sim.state), finder_(std::move(finder)) {
        for (const Object& object : sim.content.objects) {
            widest_ = std::max(widest_, object.range);
        }
        passes_.reserve(most_passes + 1);
    }

    void copy_for_worker(Simulation& worker) const override { worker.systems.make<SmartObjects>(worker, finder_); }

    bool follow_places(std::span<const PlaceId> places) override {
        const auto is_object = [&](const Object& object) {
            return std::ranges::any_of(places, [&](PlaceId place) { return sim_.map.is_among(object.at, place); });
        };
        if (std::ranges::any_of(sim_.content.objects, is_object)) {
            finder_->refile(sim_.content, sim_.map, places);
        }
        return true;
    }

    GameTime update(PersonId id) override {
        if (!is_at_leisure(id)) {
            return GameTime::never();
        }
        const PlayTime now = state_.clock.play;
        for (std::optional<Pass> after;; after = passes_.back()) {
            find_passes(id, after);
            for (const Pass& pass : passes_) {
                if (pass.from > now) {
                    return GameTime::at((state_.clock.game_ns_at(pass.from) / Clock::ns_per_second) + 1);
                }
                if (take_offer(sim_, id, pass.object, pass.place)) {
                    return state_.now() + 1;
                }
            }
            if (passes_.size() < most_passes) {
                return GameTime::never();
            }
        }
    }

    bool allows_speculation() const override { return true; }

private:
    /// Passes are found at most this many at a time, since a worker thread must not allocate.
    static constexpr std::size_t most_passes = 32;

    /// An object that tempts the person, and the stretch of play time in which they may turn off for it.
    struct Pass {
        PlayTime from;
        PlaceId place;
        std::uint32_t object = 0;
        PlayTime until;
        auto operator<=>(const Pass&) const = default;
    };

    /// Returns true if an object may draw the person in: they are walking to a place of their own accord, have not
    /// stopped for an object on this errand, and have some offer that outweighs the errand.
    bool is_at_leisure(PersonId id) const {
        const Person& person = state_.people[id];
        if (!person.flags.has(PersonFlag::walking) || !person.at.place || person.depth > 0) {
            return false;
        }
        const auto has = [&person](FrameFlag flag) { return person.top.flags.has(flag); };
        return !person.flags.has(PersonFlag::ordered) && !person.flags.has(PersonFlag::in_scene) &&
               std::ranges::none_of(std::array{FrameFlag::interrupt, FrameFlag::committed, FrameFlag::guest,
                                               FrameFlag::drawn, FrameFlag::dallied},
                                    has) &&
               !scenes::is_follower(state_, id) &&
               std::ranges::any_of(
                   sim_.content.archetypes[person.archetype].offers,
                   [&](const Archetype::Offer& offer) { return may_interrupt_errand(sim_, id, offer); });
    }

    /// Fills `passes_`, in order, with the earliest passes that are not over yet and that come later than `after`.
    /// Whether an object tempts the person is keyed by the person's count of random draws, which this leaves alone. So
    /// the result is the same however often a walk is looked at or begun again.
    void find_passes(PersonId id, const std::optional<Pass>& after) {
        const Person& person = state_.people[id];
        const Trip& trip = state_.trips[id];
        const nav::Navigator& navigator = sim_.view.navigator;
        const NavPoint from = nav_point_of(navigator, state_, id, trip.from);
        const NavPoint to = goal_of(navigator, state_, id);
        const Vector half_way = (to.point - from.point) * 0.5F;
        // A route that is at most `span` metres long stays within an ellipse whose foci are its two ends. Objects are
        // tested against that ellipse first, so that the route is traced only if one may be near it.
        const auto span = static_cast<float>(trip.way / nav::least_length_per_metre);
        const float reach = (span / 2) + widest_;
        const auto across = [reach](float other) {
            return std::sqrt(std::max((reach * reach) - (other * other), 0.0F));
        };
        const Random errand(sim_.content.seed, Purpose::passing, bit(32) + id.index, person.draws);
        bool traced = false;
        passes_.clear();
        finder_->each_near(
            from.point + half_way - Point{}, {across(half_way.y), across(half_way.x)},
            [&](const ObjectFinder::Entry& entry) {
                const Object& object = sim_.content.objects[entry.object];
                const Point point = Point{} + entry.at;
                if (errand.at((std::uint64_t{entry.object} << 32U) + entry.place.index) >= object.chance ||
                    norm(point - from.point) + norm(point - to.point) > span + (2 * object.range) ||
                    entry.place == person.at.place || entry.place == trip.from.place || !may_tempt(id, entry)) {
                    return;
                }
                prefetch(&navigator.nav_point(entry.place));
                if (!std::exchange(traced, true)) {
                    trace_trip(sim_.view, id);
                }
                add_pass(id, entry, from, after);
            });
    }

    /// Returns true if the object has an offer for this person that outweighs their errand. That can be told without a
    /// route, and stays the same for the whole walk.
    bool may_tempt(PersonId id, const ObjectFinder::Entry& entry) const {
        const Archetype& archetype = sim_.content.archetypes[state_.people[id].archetype];
        return std::ranges::any_of(offers_of(archetype, entry.object), [&](const Archetype::Offer& offer) {
            return may_interrupt_errand(sim_, id, offer);
        });
    }

    /// Returns false if a wall or a floor lies between a point of the route and an object on cells or polygons.
    bool is_within_call(Point point, const NavPoint& object) const {
        return !object.is_on_surface() || sim_.view.navigator.walls().is_in_sight(point, object.point, object.area);
    }

    /// Adds a pass to `passes_` if the object is within range of the route, which must have been traced. An object
    /// beside the very start of the route, up to 2 m after the person joins a lane, is left out.
    void add_pass(PersonId id, const ObjectFinder::Entry& entry, const NavPoint& start,
                  const std::optional<Pass>& after) {
        const NavPoint& nav_point = sim_.view.navigator.nav_point(entry.place);
        const float range = sim_.content.objects[entry.object].range;
        float nearest = range;
        double along = -1;
        const nav::Route route = sim_.view.query.route;
        for (std::size_t leg = 1; leg < route.size(); ++leg) {
            const nav::RoutePoint& from = route[leg - 1];
            const nav::RoutePoint& to = route[leg];
            const float share = share_along(nav_point.point, from.point, to.point);
            if (const float away = norm(nav_point.point - (from.point + (to.point - from.point) * share));
                away < nearest && to.area == nav_point.area &&
                is_within_call(blend(from.point, to.point, share), nav_point)) {
                nearest = away;
                along = metres(from.walked) + (share * metres(to.walked - from.walked));
            }
        }
        if (along >= metres(start.spur) + 2) {
            const double ticks_a_metre = play_ticks_per_second / speed_of(sim_.content, state_, id);
            const auto when = [&](double metres) {
                return state_.trips[id].departed + static_cast<std::int64_t>(std::max(metres, 0.0) * ticks_a_metre);
            };
            // The person is woken on a game tick, which may be several play ticks late, so the pass stays open for two
            // more game seconds.
            const auto slack = static_cast<std::int64_t>(2 * play_ticks_per_second / state_.clock.game_per_play());
            const Pass pass{when(along - (range / 2)), entry.place, entry.object, when(along) + slack};
            if (pass.until >= state_.clock.play && (!after || *after < pass)) {
                passes_.insert(std::upper_bound(passes_.begin(), passes_.end(), pass), pass);
                passes_.resize(std::min(passes_.size(), most_passes));
            }
        }
    }

    Simulation& sim_;
    State& state_;
    std::shared_ptr<ObjectFinder> finder_;
    float widest_ = 0; ///< The longest `range` of any object, in metres.
    Array<Pass> passes_;
};

} // namespace

bool might_take_offer(const Simulation& sim, ArchetypeId id, std::size_t object, PlaceId place) {
    const Archetype& archetype = sim.content.archetypes[id];
    WorldFacts facts(sim.content, sim.map, sim.state);
    facts.traits = sim.content.trait_sets[archetype.trait_set].traits;
    facts.place = place;
    constexpr std::uint32_t personal =
        sources(Source::self, Source::needs, Source::home, Source::work, Source::village, Source::exposure);
    return is_open(sim.content, sim.map, sim.state, place) &&
           std::ranges::any_of(offers_of(archetype, object), [&](const Archetype::Offer& offer) {
               const Expression& when = sim.content.activities[archetype.options[offer.option].activity].when;
               return is_in_hours(sim, archetype.options[offer.option]) &&
                      ((when.reads & personal) != 0 || when.holds(facts));
           });
}

bool take_offer(Simulation& sim, PersonId id, std::size_t object, PlaceId place) {
    const Content& content = sim.content;
    const Map& map = sim.map;
    const scenes::Scene* group = scenes::group_of(sim.state, id);
    const scenes::Scene party = group != nullptr ? *group : scenes::Scene{};
    const Admission& admission = map.admissions[place];
    const Occupancy& occupancy = sim.state.occupancy[place];
    if (party.size > std::min(admission.slots - occupancy.taken, admission.visitors - occupancy.visitors)) {
        return false;
    }
    std::optional<Lottery> lottery;
    std::optional<Candidate> chosen;
    for (const Archetype::Offer& offer : offers_of(content.archetypes[sim.state.people[id].archetype], object)) {
        if (const Candidate candidate = assess_offer(sim, id, offer, place);
            candidate.refusal == Refusal::none && may_interrupt_errand(sim, id, offer)) {
            // The lottery is made only once an offer is possible, because making it uses up one of the person's draws.
            chosen = (lottery ? *lottery : lottery.emplace(sim, id, Purpose::passing)).wins(offer.weight) ? candidate
                                                                                                          : chosen;
        }
    }
    if (!chosen) {
        return false;
    }
    const ActivityId base = activity_of(sim, id, chosen->option).base;
    start_offer(sim, id, object, *chosen);
    for (const PersonId other : party.people()) {
        const Person& person = sim.state.people[other];
        const std::span<const Archetype::Offer> offers = offers_of(content.archetypes[person.archetype], object);
        const auto same = std::ranges::find_if(
            offers, [&](const Archetype::Offer& offer) { return activity_of(sim, other, offer.option).base == base; });
        if (other == id || same == offers.end() || !person.flags.has(PersonFlag::in_stage) ||
            person.top.flags.has(FrameFlag::interrupt)) {
            continue;
        }
        if (const Candidate candidate = assess_offer(sim, other, *same, place); candidate.refusal == Refusal::none) {
            start_offer(sim, other, object, candidate);
            sim.scheduler.wake_next_tick(other);
        }
    }
    return true;
}

void skip_into_offer(Simulation& sim, PersonId id, double share) {
    Person& person = sim.state.people[id];
    if (!person.top.flags.has(FrameFlag::drawn)) {
        return;
    }
    if (person.flags.has(PersonFlag::walking)) {
        const std::vector<Stage>& stages = sim.content.activities[person.top.activity].stages;
        const auto first = stages.begin() + person.top.stage + 1;
        const auto last = std::find_if(first, stages.end(), [](const Stage& stage) { return !stage.stays(); });
        // The stays before the longest are skipped, unless one of them has deeds.
        if (const auto longest = std::ranges::max_element(first, last, {}, &Stage::typical);
            longest != last && std::all_of(first, longest, [](const Stage& stage) { return stage.is_plain_stay(); })) {
            person.top.stage = static_cast<std::uint8_t>(longest - stages.begin() - 1);
        }
        sim.scheduler.set_play_timer(id, sim.state.clock.play);
        sim.turns.update_now(id);
    }
    if (!person.top.flags.has(FrameFlag::running)) {
        return;
    }
    // The stay is moved back in time by `gone` nanoseconds of game time, as if it had begun that much earlier.
    const Clock& clock = sim.state.clock;
    const auto gone =
        static_cast<std::int64_t>(static_cast<double>(stage_end_ns(sim.state, id) - clock.game_ns) * share);
    person.top.left = (GameTime{person.top.left} + -(gone / Clock::ns_per_second)).count;
    if (person.play_wake != PlayTime::never()) {
        sim.scheduler.set_play_timer(
            id, std::max(person.play_wake + -(gone / clock.scale / Clock::us_per_play_tick), clock.play + 1));
    } else {
        person.ends = person.ends + -(gone / Clock::ns_per_second);
    }
    sim.scheduler.wake_next_tick(id);
}

void add_systems(Simulation& sim) {
    if (!sim.content.objects.empty()) {
        sim.systems.make<SmartObjects>(sim, std::make_shared<ObjectFinder>(sim.content, sim.map));
    }
}

} // namespace populace::objects
