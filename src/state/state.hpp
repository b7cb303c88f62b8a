#pragma once

#include "core/limits.hpp"
#include "state/definitions.hpp"
#include "state/host_tables.hpp"
#include "state/place_changes.hpp"
#include "state/scene_tables.hpp"
#include "state/sense_tables.hpp"
#include "state/society_tables.hpp"

#include <span>

/// Everything that changes, as plain data. Each `fields` lists a record once, for saving, loading and hashing.
namespace populace {

/// A set of one enum's values.
template <class Flag, class Bits = std::uint8_t> struct Flags {
    Bits bits = 0;

    static constexpr Flags of(auto... each) { return {static_cast<Bits>((mask(each) | ...))}; }
    bool has_any(Flags others) const { return (bits & others.bits) != 0; }
    bool has(Flag flag) const { return (bits & mask(flag)) != 0; }
    void set(Flag flag, bool on = true) { bits = static_cast<Bits>(on ? bits | mask(flag) : bits & ~mask(flag)); }
    void clear(Flag flag) { set(flag, false); }
    void fields(auto& visit) { visit(bits); }

private:
    static constexpr unsigned mask(Flag flag) { return 1U << static_cast<unsigned>(flag); }
};

/// An unseen trip. It ends at the person's `at`, at their `play_wake`.
struct Trip {
    Stance from;
    PlayTime departed;
    Length way = 0; ///< Kept after they arrive, as it is also the way back; 0 if they did not arrive.
    void fields(auto& visit) {
        visit("from", from);
        visit("departed", departed);
        visit("way", way);
    }
};

enum class FrameFlag : std::uint8_t {
    interrupt,   ///< An interrupt pushed it.
    guest,       ///< Someone else's scene pushed it.
    visitor,     ///< Its slot is one of the visitors'.
    keeps_hours, ///< It ends when the place closes.
    returning,   ///< It is on its way back to `stage`, or waits for the game to allow it.
    took_time,
    was_left, ///< It has been paused once for someone else's scene, which is enough.
    called,   ///< It answers their `Calls::active`. Such a frame is always the lowest.
    posted,   ///< That call is to a post.
    timed,    ///< `left` allows already for its `until` and for duties.
    ordered,  ///< The game ordered it. It has no option.
    running,  ///< Its stay is under way, and `left` is the game time at which that began or resumed.
    drawn,    ///< An object drew them in. Like a reaction, it is never paused.
    dallied,  ///< An object has drawn them off its way once, which is enough.
    reacting, ///< It answers the cause of their `Notice`.
    sought,   ///< It is about their `Quarry`, and is never paused.
};
using FrameFlags = Flags<FrameFlag, std::uint16_t>;

/// One activity on a person's stack.
struct Frame {
    ActivityId activity;
    std::uint8_t option = Option::none;
    std::uint8_t stage = 0;
    PlaceId place;          ///< The top frame holds a slot here; a paused one only remembers it.
    std::uint32_t left = 0; ///< Ticks of the stay that remained when it was paused; 0 for a fresh stay.
    std::uint16_t day = 0;  ///< The day that it counts on.
    FrameFlags flags;
    void fields(auto& visit) {
        visit("activity", activity);
        visit("option", option);
        visit("stage", stage);
        visit("place", place);
        visit("left", left);
        visit("day", day);
        visit("flags", flags);
    }
};

enum class Exposure : std::uint8_t { sheltered, outside, walking };
constexpr std::size_t exposure_count = 3;

enum class PersonFlag : std::uint8_t {
    in_stage, ///< In a stage or idling. Otherwise they are about to choose.
    walking,
    queued,  ///< In the backlog.
    annexed, ///< They have a row among the `Annexes`.
    listed,  ///< In their place's list of company.
    in_scene,
    idled,      ///< Their last choice found nothing to do.
    ordered,    ///< An order is in charge of them.
    asking,     ///< Their present stage has asked the game something, or is a walk with a body.
    unanswered, ///< The game has left their next choice to the voters.
    embodied,
    extra,
    dead,
    gone, ///< Removed, and so dead too.
    grouped,
    cast, ///< They have a part in the scene at their place.
};

/// What nearly every event reads, in one cache line.
struct alignas(64) Person {
    Frame top;
    Stance at;
    GameTime ends = GameTime::never(); ///< Of the stage, unless it ends at `play_wake`.
    GameTime wake = GameTime::never();
    PlayTime play_wake = PlayTime::never();
    GameTime settled; ///< The time at which their needs had the stored levels.
    PlaceId home;
    PlaceId work;
    std::uint32_t draws = 0; ///< The counter of their random stream.
    CohortId cohort;
    ActivityId last;
    std::uint16_t day = 0;  ///< The day that their counts belong to.
    std::int16_t habit = 0; ///< Minutes by which they run later than an activity's best time.
    std::uint8_t depth = 0; ///< Paused frames.
    Exposure exposure = Exposure::outside;
    Flags<PersonFlag, std::uint16_t> flags;

    void fields(auto& visit) {
        visit("top", top);
        visit("at", at);
        visit("ends", ends);
        visit("wake", wake);
        visit("play_wake", play_wake);
        visit("settled", settled);
        visit("home", home);
        visit("work", work);
        visit("draws", draws);
        visit("archetype", cohort);
        visit("last", last);
        visit("day", day);
        visit("habit", habit);
        visit("depth", depth);
        visit("exposure", exposure);
        visit("flags", flags);
    }
};
static_assert(sizeof(Person) == 64);

struct DailyCount {
    std::uint8_t started = 0;
    std::uint8_t done = 0;
    void fields(auto& visit) {
        visit("started", started);
        visit("done", done);
    }
};

/// What a person leaves alone for a while.
struct Backoff {
    std::uint64_t options = 0; ///< These failed or took no time.
    GameTime until;
    GameTime rest_until;
    std::uint8_t resting = Option::none; ///< This has just interrupted them, and may be chosen but not interrupt again.
    std::uint64_t set_off = 0; ///< The interrupts whose `when` a change to them has made true since they last woke.
    void fields(auto& visit) {
        visit("options", options);
        visit("until", until);
        visit("rest_until", rest_until);
        visit("resting", resting);
        visit("set_off", set_off);
    }
};

using AnnexId = Id<struct AnnexTag, std::uint32_t>;

/// What few people need at any one time. A row is lent to someone until they next have nothing to do and no use for it.
struct Annexes {
    static constexpr AnnexId blank{0}; ///< It stands in for those who have none, and is never written.

    Table<PersonId, std::uint32_t> rows;
    Array<std::uint32_t> spare;
    Table<AnnexId, Stray> strays;
    Table<AnnexId, Backoff> backoffs;
    Columns<Frame, AnnexId> paused;
    Columns<Batch, AnnexId> batches; ///< By depth of frame.

    void resize(std::size_t count) {
        strays.resize(count);
        backoffs.resize(count);
        paused.resize(count, paused.width);
        batches.resize(count, batches.width);
    }
    void fields(auto& visit) {
        visit("rows", rows);
        visit("spare", visit.growing(spare));
        visit("free_positions", visit.growing(strays));
        visit("backoffs", visit.growing(backoffs));
        visit("paused", visit.growing(paused.values));
        visit("batches", visit.growing(batches.values));
    }
};

/// One row of those, for writing.
struct Annex {
    Stray& stray;
    Backoff& backoff;
    std::span<Frame> paused;
    std::span<Batch> batches;
};

struct Occupancy {
    std::uint32_t taken = 0;
    std::uint32_t visitors = 0;
    void fields(auto& visit) {
        visit("taken", taken);
        visit("visitors", visitors);
    }
};

/// Whether the place has no ordinary slot left for a visitor.
inline bool is_filled(const Admission& admission, const Occupancy& occupancy) {
    return occupancy.taken >= admission.slots || occupancy.visitors >= admission.visitors;
}

struct Environment {
    GameTime next_tick;
    std::uint32_t year = 1;
    std::uint32_t season = 0;
    std::uint32_t day_of_season = 1;
    Phase phase = Phase::daytime;
    double light = 1;
    double sun_angle = 0;
    double temperature = 0;
    std::uint32_t weather = 0;
    GameTime weather_ends;
    std::uint32_t weather_set = UINT32_MAX; ///< What the game has asked for, if anything.
    double moon = 0;                        ///< Progress from one new moon to the next.
    std::uint32_t moon_phase = 0;
    std::vector<double> cycles;
    std::vector<double> vars; ///< The world's as they were at the tick, which is how rates see them.

    void fields(auto& visit) {
        visit("next_tick", next_tick);
        visit("year", year);
        visit("season", season);
        visit("day_of_season", day_of_season);
        visit("phase", phase);
        visit("light", light);
        visit("sun_angle", sun_angle);
        visit("temperature", temperature);
        visit("weather", weather);
        visit("weather_ends", weather_ends);
        visit("weather_set", weather_set);
        visit("moon", moon);
        visit("moon_phase", moon_phase);
        visit("cycles", cycles);
        visit("vars", vars);
    }
};

/// The recent past of every influence, from which sleepers settle their needs when they wake.
/// A situation is a nature in one exposure.
struct History {
    static constexpr std::uint32_t length = 128;

    std::uint32_t entries = 0; ///< Ever written; entry `i` is at `i % length`.
    std::array<GameTime, length> starts;
    Array<Rate> rates;                   ///< By situation, entry, channel and need.
    Array<Rate> worst;                   ///< By situation and need: a floor under every rate so far.
    std::vector<GameTime> steady_since;  ///< By situation: its rates have not changed since.
    std::vector<std::uint64_t> triggers; ///< By situation: the interrupts whose `when` holds.

    std::vector<std::uint64_t> lately; ///< Likewise, but also those that have held in the last few minutes.
    std::vector<GameTime> calm_at;     ///< By situation and interrupt: when it leaves `lately`.
    std::uint64_t shared_inputs = 0;   ///< A digest of what personal triggers read of the world.

    void fields(auto& visit) {
        visit("entries", entries);
        visit("starts", starts);
        visit("rates", rates);
        visit("worst", worst);
        visit("steady_since", steady_since);
        visit("triggers", triggers);
        visit("lately", lately);
        visit("calm_at", calm_at);
        visit("shared_inputs", shared_inputs);
    }
};

/// Work put off by the budget of a tick.
struct Backlog {
    Array<PersonId> queue; ///< A ring with room for everyone.
    std::uint32_t head = 0;
    std::uint32_t size = 0;
    /// A sweep goes round the population after a change in the environment.
    std::uint32_t sweep_at = 0;
    std::uint32_t sweep_exposed = 0;  ///< People still to pass, of whom it wakes those outdoors.
    std::uint32_t sweep_everyone = 0; ///< People still to wake regardless.
    std::uint32_t sweep_bodies = 0;   ///< Play ticks left in which to wake a part of those with bodies.
    Array<std::uint32_t> waiting; ///< Woken by the last game tick, for the slices before the next. The last go first.

    void fields(auto& visit) {
        visit("queue", queue);
        visit("head", head);
        visit("size", size);
        visit("sweep_at", sweep_at);
        visit("sweep_exposed", sweep_exposed);
        visit("sweep_everyone", sweep_everyone);
        visit("sweep_bodies", sweep_bodies);
        visit("waiting", visit.growing(waiting));
    }
};

/// Person-seconds spent in some state, kept without visiting those who are in it.
struct TimeSpent {
    std::uint32_t people = 0;
    std::int64_t offset = 0;

    void change(std::uint32_t entering, std::uint32_t leaving, GameTime now) {
        people += entering - leaving;
        offset += (std::int64_t{leaving} - entering) * now.count;
    }
    std::int64_t total(GameTime now) const { return offset + (std::int64_t{people} * now.count); }
    void fields(auto& visit) {
        visit("people", people);
        visit("offset", offset);
    }
};

enum class Outcome : std::uint8_t { done, failed, aborted };

/// What a tally counts. The first three are the outcomes.
enum class Tallied : std::uint8_t { done, failed, aborted, started, trip, stay, stay_ended, walk, walk_ended };
/// How often each of those has happened at one instant.
using TallyCounts = std::array<std::uint32_t, 9>;

struct Tally {
    std::uint64_t started = 0;
    std::array<std::uint64_t, 3> ended{}; ///< By outcome.
    std::uint64_t trips = 0;
    TimeSpent staying;
    TimeSpent walking;
    GameTime in_demand_until;  ///< Someone has lately found no slot for it.
    std::uint8_t reported = 0; ///< Whether it has been reported for ending as soon as it began.

    void add(const TallyCounts& counts, GameTime now) {
        const auto of = [&counts](Tallied what) { return counts[static_cast<std::size_t>(what)]; };
        ended = {ended[0] + of(Tallied::done), ended[1] + of(Tallied::failed), ended[2] + of(Tallied::aborted)};
        started += of(Tallied::started);
        trips += of(Tallied::trip);
        staying.change(of(Tallied::stay), of(Tallied::stay_ended), now);
        walking.change(of(Tallied::walk), of(Tallied::walk_ended), now);
    }
    void fields(auto& visit) {
        visit("started", started);
        visit("ended", ended);
        visit("trips", trips);
        visit("staying", staying);
        visit("walking", walking);
        visit("in_demand_until", in_demand_until);
        visit("reported", reported);
    }
};

/// The game's command to one person.
struct Order {
    /// In the order of the API's `populace_order_kind`.
    enum class Kind : std::uint8_t { hold, go, act, follow };
    /// `waiting` is for the time to set out.
    enum class Status : std::uint8_t { waiting, under_way, arrived, acting };
    static constexpr std::uint8_t by_needs = 1;
    static constexpr std::uint8_t by_conditions = 2;
    static constexpr std::uint8_t by_stimuli = 4;

    PersonId person;
    std::uint32_t id = 0;
    Kind kind = Kind::hold;
    Status status = Status::waiting;
    std::uint8_t in_charge = 0;
    std::uint8_t interrupts = 0; ///< Which kinds may break in.
    std::int32_t priority = 0;
    ActivityId activity;
    PlaceId place;
    PersonId leader;
    GameTime by = GameTime::never();
    GameTime until = GameTime::never();
    void fields(auto& visit) {
        visit("person", person);
        visit("id", id);
        visit("kind", kind);
        visit("status", status);
        visit("in_charge", in_charge);
        visit("interrupts", interrupts);
        visit("priority", priority);
        visit("activity", activity);
        visit("place", place);
        visit("leader", leader);
        visit("by", by);
        visit("until", until);
    }
};

/// A frame that is off someone's stack while an order has them.
struct Shelved {
    PersonId person;
    std::uint32_t owner = 0; ///< The order that it belongs to, or 0 for their own life.
    GameTime since;
    Frame frame;
    Batch batch;
    void fields(auto& visit) {
        visit("person", person);
        visit("owner", owner);
        visit("since", since);
        visit("frame", frame);
        visit("batch", batch);
    }
};

struct Orders {
    std::vector<Order> rows;      ///< By person, then id.
    std::vector<Shelved> shelved; ///< By person, and each owner's from the bottom up.
    std::uint32_t last_id = 0;

    std::span<Order> of(PersonId id) { return rows_of(rows, id); }
    /// Null unless they are `ordered`.
    const Order* in_charge_of(PersonId id) const {
        const auto own = rows_of(rows, id);
        const auto found = std::ranges::find(own, 1, &Order::in_charge);
        return found == own.end() ? nullptr : &*found;
    }
    void fields(auto& visit) {
        visit("rows", visit.growing(rows));
        visit("suspended", visit.growing(shelved));
        visit("last_id", last_id);
    }
};

struct Extra {
    PersonId person;
    std::uint8_t kind = 0;
    void fields(auto& visit) {
        visit("person", person);
        visit("kind", kind);
    }
};

struct Extras {
    /// The middle of the nine tiles that one observer has filled.
    struct Centre {
        std::uint8_t set = 0;
        std::array<std::int32_t, 2> tile{};
        void fields(auto& visit) {
            visit("set", set);
            visit("tile", tile);
        }
    };
    Array<Extra> rows; ///< By person.
    std::array<Centre, limits::observers> centres;
    std::uint32_t turn = 0; ///< Tiles are looked at one after another.
    std::uint32_t draws = 0;
    PlayTime due;
    Tally tally; ///< It keeps them out of everyone else's.
    void fields(auto& visit) {
        visit("rows", visit.growing(rows));
        visit("centres", centres);
        visit("turn", turn);
        visit("draws", draws);
        visit("due", due);
        visit("tally", tally);
    }
};

struct State {
    /// As an aggregate it is built member by member in place, and GCC 12 then warns in error of unset members.
    State() = default;

    Edits edits; ///< A save starts with these.
    Clock clock;
    std::uint8_t begun = 0; ///< Whether the tick at the very start has run.
    Environment environment;
    History history;
    Backlog backlog;

    Table<PersonId, Person> people;
    Columns<Level> needs;
    Columns<DailyCount> counts;
    Columns<std::uint16_t> region_strengths; ///< 65535 at a region's centre.
    Table<PersonId, Trip> trips;
    Annexes annexes;
    Table<PlaceId, Occupancy> occupancy;
    Scenes scenes;
    Table<ActivityId, Tally> tallies;
    Tally idling;
    Serials<PersonId> person_serials;
    Serials<PlaceId> place_serials;
    Goods goods;
    Vars vars;
    Seating seating;
    Table<PersonId, GameTime> set_out; ///< Where there are locks: when their trip began.
    Table<PersonId, Calls> calls;
    std::vector<Summons> summonses; ///< Oldest first.
    Posts posts;
    Rules rules;
    Orders orders;
    Requests requests;
    Sight sight;
    Census census;
    Extras extras;
    Array<Keepsake> keepsakes;                ///< By key.
    Array<Aim> aims;                          ///< By person.
    Columns<std::uint32_t, PlaceId> roles_at; ///< Those who hold a slot there, by role.
    Stimuli stimuli;
    Things things;
    Society society;
    PlaceChanges place_changes; ///< The one member that `fields` leaves out.

    GameTime now() const { return clock.now; }

    /// The way to change what someone or somewhere holds, once the world runs.
    Count& goods_to_change(Holder holder, std::size_t item) {
        place_changes.note(holder.place);
        return goods.held[holder][item];
    }

    AnnexId annex_of(PersonId id) const {
        return people[id].flags.has(PersonFlag::annexed) ? AnnexId(annexes.rows[id]) : Annexes::blank;
    }
    const Stray& stray_of(PersonId id) const { return annexes.strays[annex_of(id)]; }
    const Backoff& backoff_of(PersonId id) const { return annexes.backoffs[annex_of(id)]; }
    /// From the bottom of their stack up.
    std::span<const Frame> paused_of(PersonId id) const { return annexes.paused[annex_of(id)].first(people[id].depth); }
    /// Lends them a row if they have none. No other row moves.
    Annex annex(PersonId id);
    /// Takes back their row, if they have one, with whatever is in it.
    void close_annex(PersonId id);

    void fields(auto& visit) {
        visit("edits", edits);
        visit("clock", clock);
        visit("begun", begun);
        visit("environment", environment);
        visit("history", history);
        visit("backlog", backlog);
        visit("people", people);
        visit("needs", needs);
        visit("counts", counts);
        visit("region_strengths", region_strengths);
        visit("trips", trips);
        visit("cold_rows", annexes);
        visit("occupancy", occupancy);
        visit("scenes", scenes);
        visit("tallies", tallies);
        visit("idling", idling);
        visit("person_serials", person_serials);
        visit("place_serials", place_serials);
        visit("goods", goods);
        visit("vars", vars);
        visit("seating", seating);
        visit("set_out", set_out);
        visit("commitments", calls);
        visit("summonses", visit.growing(summonses));
        visit("posts", posts);
        visit("rules", rules);
        visit("orders", orders);
        visit("requests", requests);
        visit("sight", sight);
        visit("census", census);
        visit("extras", extras);
        visit("user_data", visit.growing(keepsakes));
        visit("move_targets", visit.growing(aims));
        visit("roles_at", roles_at);
        visit("stimuli", stimuli);
        visit("things", things);
        visit("society", society);
    }
};

} // namespace populace
