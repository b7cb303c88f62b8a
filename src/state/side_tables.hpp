#pragma once

#include "state/call_definitions.hpp"

/// The state of features that a world may not use, in which case these tables are empty.
namespace populace {

/// A table with the same number of values for each person, or each place.
template <class Value, class Key = PersonId> struct Columns {
    std::size_t width = 0;
    Array<Value> values;

    void resize(std::size_t rows, std::size_t columns) {
        width = columns;
        values.resize(rows * columns);
    }
    std::span<Value> operator[](Key id) { return {values.data() + (id.index * width), width}; }
    std::span<const Value> operator[](Key id) const { return {values.data() + (id.index * width), width}; }
    void fields(auto& visit) { visit(values); }
};

/// The numbers by which the game knows the rows of a table. Empty while each row's is its own, from 0.
/// A change of content moves rows about, but numbers stay with whom they were given to and are never used again.
template <class Key> struct Serials {
    Table<Key, std::uint32_t> numbers;
    Array<Key> rows; ///< By number, of those whose number is not their row. So it does not grow as rows change hands.
    std::uint32_t next = 0;

    std::uint32_t number_of(Key row) const { return numbers.empty() ? row.index : numbers[row]; }
    Key row_of(std::uint64_t number, std::size_t count) const {
        if (number < count && number_of(Key(number)) == number) {
            return Key(number);
        }
        const auto found = std::ranges::lower_bound(rows, number, {}, [this](Key row) { return numbers[row]; });
        return found != rows.end() && numbers[*found] == number ? *found : Key{};
    }
    /// Gives a row, which is the last of `count` or has been given up, the next number.
    void issue(Key row, std::size_t count, bool fresh) {
        if (fresh && numbers.empty()) {
            return;
        }
        next = numbers.empty() ? static_cast<std::uint32_t>(count) : next;
        while (numbers.size() < count) {
            numbers.push_back(static_cast<std::uint32_t>(numbers.size()));
        }
        if (numbers[row] != row.index) {
            rows.erase(std::ranges::lower_bound(rows, numbers[row], {}, [this](Key each) { return numbers[each]; }));
        }
        numbers[row] = next++;
        if (numbers[row] != row.index) {
            rows.push_back(row);
        }
    }
    void fields(auto& visit) {
        visit("numbers", visit.growing(numbers));
        visit("rows", visit.growing(rows));
        visit("next", next);
    }
};

/// A person or a place, or with neither, nobody.
struct Holder {
    PersonId person{};
    PlaceId place{};

    explicit operator bool() const { return person || place; }
    bool operator==(const Holder&) const = default;
};

/// One row of values for each person and each place.
template <class Value> struct Holdings {
    Columns<Value> people;
    Columns<Value, PlaceId> places;

    std::span<Value> operator[](Holder holder) { return holder.person ? people[holder.person] : places[holder.place]; }
    std::span<const Value> operator[](Holder holder) const {
        return holder.person ? people[holder.person] : places[holder.place];
    }
    void fields(auto& visit) {
        visit("people", people);
        visit("places", places);
    }
};

/// The history of one item. What is held is always `start + made - used - lost - set_aside`.
struct Account {
    std::int64_t start = 0;
    std::int64_t made = 0;
    std::int64_t used = 0;
    std::int64_t lost = 0;
    std::int64_t set_aside = 0;
    std::int64_t sold = 0;
    std::int64_t paid = 0; ///< The money given for those that were sold.
    std::int64_t earned = 0;
    void fields(auto& visit) {
        visit("start", start);
        visit("made", made);
        visit("used", used);
        visit("lost", lost);
        visit("set_aside", set_aside);
        visit("sold", sold);
        visit("paid", paid);
        visit("earned", earned);
    }
};

/// Goods that a stay has set aside from their holder, to hand over as it ends. The accounts have them as set aside.
struct Haul {
    static constexpr std::uint32_t none = UINT32_MAX;

    std::uint32_t item = 0;
    Count count = 0;
    Holder from;
    Holder to;
    std::uint8_t given = 0;    ///< It is what they give in return for what they take.
    std::uint32_t next = none; ///< The next row of the same batch, or the next spare one.
    void fields(auto& visit) {
        visit("item", item);
        visit("count", count);
        visit("from_person", from.person);
        visit("from_place", from.place);
        visit("to_person", to.person);
        visit("to_place", to.place);
        visit("given", given);
        visit("next", next);
    }
};

/// The deeds of one frame's present stay, between their beginning and their landing.
struct Batch {
    /// `waiting` passes the time of a batch that could not begin. `won` and `lost` are of a contest.
    /// `allowed` and `refused` are the game's answer to its transfers, before it begins. `from_place` is then the next
    /// to ask about.
    enum class Status : std::uint8_t { none, open, waiting, won, lost, allowed, refused };

    Status status = Status::none;
    std::uint8_t follows = 0; ///< Someone else in their scene does what is to be done once for all.
    PersonId partner;
    PlaceId place;                ///< Where it began.
    std::uint32_t from_place = 0; ///< One bit for each of `uses` that was not set aside from their pockets.
    std::uint32_t length = 0;
    std::uint32_t left = 0; ///< Seconds that remained when it was last paused or begun.
    GameTime lands;
    std::uint32_t haul = Haul::none; ///< The first of its rows in `Goods::hauls`. With none, nothing more is to move.
    void fields(auto& visit) {
        visit("status", status);
        visit("follows", follows);
        visit("partner", partner);
        visit("place", place);
        visit("from_place", from_place);
        visit("length", length);
        visit("left", left);
        visit("lands", lands);
        visit("haul", haul);
    }
};

struct Goods {
    Holdings<Count> held;
    std::vector<Account> accounts;
    Array<Haul> hauls;
    std::uint32_t spare_haul = Haul::none;
    void fields(auto& visit) {
        visit("held", held);
        visit("accounts", accounts);
        visit("hauls", visit.growing(hauls));
        visit("spare_haul", spare_haul);
    }
};

struct Vars {
    std::vector<double> world;
    Holdings<double> own;
    std::uint8_t changed =
        0; ///< Whether a variable of the world or of a place has changed since that was last announced.
    void fields(auto& visit) {
        visit("world", world);
        visit("own", own);
        visit("changed", changed);
    }
};

/// The slot that someone's top frame holds.
struct Seat {
    static constexpr std::uint16_t none = UINT16_MAX;

    SlotName name = ordinary;
    std::uint16_t slot = none; ///< Among those of the place's fitting, if it is one of them.
    void fields(auto& visit) {
        visit("name", name);
        visit("slot", slot);
    }
};

struct Seating {
    Table<PersonId, Seat> seats;
    Array<PersonId> holders; ///< By `Map::first_slots`.
    void fields(auto& visit) {
        visit("seats", seats);
        visit("holders", holders);
    }
};

/// To be at an activity by a time.
struct Call {
    CallKind kind = CallKind::none;
    std::uint8_t option = 0;
    std::uint8_t present = 0; ///< They have reached the post.
    std::uint32_t source = 0; ///< By kind: one of their engagements, a station, or the person who forced it.
    PlaceId place{};          ///< None for wherever the activity would go.
    GameTime from{};
    GameTime until = GameTime::never(); ///< When it is cut short. Never if the activity takes its own time.
    GameTime shift_ends{};

    /// Without overtime.
    GameTime hours_end() const { return kind == CallKind::post ? shift_ends : until; }
    void fields(auto& visit) {
        visit("kind", kind);
        visit("option", option);
        visit("present", present);
        visit("source", source);
        visit("place", place);
        visit("from", from);
        visit("until", until);
        visit("shift_ends", shift_ends);
    }
};

/// When someone expects to set out for a call, so that choosers can fill the time around it.
struct Departure {
    GameTime time = GameTime::never();
    PlaceId place;
    void fields(auto& visit) {
        visit("time", time);
        visit("place", place);
    }
};

struct Calls {
    Call active;
    Call forced; ///< It waits for the time to set out.
    Departure own;
    Departure for_post;
    GameTime served; ///< The latest single time of their engagements that they have kept.
    GameTime last_shift_ended = GameTime::never();
    void fields(auto& visit) {
        visit("active", active);
        visit("forced", forced);
        visit("own", own);
        visit("for_post", for_post);
        visit("served", served);
        visit("last_shift_ended", last_shift_ended);
    }
};

/// A force that has more people to call than one tick allows. It goes round them twice: to find the longest walk, and
/// then to call them.
struct Summons {
    static constexpr std::uint32_t no_rule = UINT32_MAX;

    std::uint32_t rule = no_rule; ///< Without one, the force is that of `activity`.
    PersonId caller;
    ActivityId activity; ///< What the caller was doing, and where.
    PlaceId place;
    PlaceId address; ///< The home or workplace whose people are called, if the force is on those.
    CohortId cohort; ///< Likewise one whose family is called.
    GameTime meeting;
    std::uint32_t longest_walk = 0; ///< In seconds.
    std::uint32_t ticks = 0;        ///< Those that the first round has taken.
    std::uint8_t measured = 0;      ///< The first round is over, and `meeting` is settled.
    std::uint32_t next_cohort = 0;  ///< These two say where the present round goes on.
    std::uint32_t next_rank = 0;
    std::vector<PersonId> waiting; ///< Callers who stay where they are until the meeting is settled.
    void fields(auto& visit) {
        visit("rule", rule);
        visit("caller", caller);
        visit("activity", activity);
        visit("place", place);
        visit("address", address);
        visit("cohort", cohort);
        visit("meeting", meeting);
        visit("longest_walk", longest_walk);
        visit("ticks", ticks);
        visit("measured", measured);
        visit("next_cohort", next_cohort);
        visit("next_rank", next_rank);
        visit("waiting", visit.growing(waiting));
    }
};

struct Shift {
    GameTime from = GameTime::never();
    GameTime until = GameTime::never();
    std::uint32_t turn = 0;
    void fields(auto& visit) {
        visit("from", from);
        visit("until", until);
        visit("turn", turn);
    }
};

/// How far a review has gone down a post's staff, when they are too many for one tick.
struct Muster {
    std::uint32_t asked = 0;
    std::uint8_t of_next = 0; ///< It is for the shift after the present one.
    GameTime look_again = GameTime::never();
    std::vector<PersonId> crew; ///< Those who will come.
    void fields(auto& visit) {
        visit("asked", asked);
        visit("of_next", of_next);
        visit("look_again", look_again);
        visit("crew", visit.growing(crew));
    }
};

/// A post at one place.
struct Station {
    Shift shift; ///< The present one, or else the next.
    GameTime review;
    std::vector<PersonId> holders; ///< With gaps. There is room for those leaving, serving, away and coming.
    Muster muster;
    void fields(auto& visit) {
        visit("shift", shift);
        visit("review", review);
        visit("holders", holders);
        visit("muster", muster);
    }
};

struct Posts {
    Array<Station> stations;
    Table<PlaceId, std::uint32_t> staff; ///< Those present at posts that open the place.
    void fields(auto& visit) {
        visit("post_instances", stations);
        visit("staff", staff);
    }
};

/// How one rule stands for the world, a place or a person.
struct RuleMemory {
    std::uint8_t holds = 0;
    std::uint8_t unobserved = 0;        ///< Someone has come to the place or left it since `holds` was worked out.
    GameTime tried = GameTime::never(); ///< When its chance was last drawn.
    GameTime fired = GameTime::never();
    std::uint32_t owed = 0; ///< How often it has come true without having had its chance yet.
    std::uint32_t seen = 0; ///< The number of the last past reading that `holds` allows for.
    void fields(auto& visit) {
        visit("holds", holds);
        visit("unobserved", unobserved);
        visit("tried", tried);
        visit("fired", fired);
        visit("owed", owed);
        visit("seen", seen);
    }
};

/// The value of a part of a condition that is the same for everyone, such as `vars.alarm`.
struct TermReading {
    std::uint32_t term = 0; ///< Its row in `Rules::readings`.
    double value = 0;
    GameTime since = GameTime::never(); ///< Never for the value that the world began with.
    GameTime until{};                   ///< These two are for a past one: how long it is kept, and its number.
    std::uint32_t number = 0;
    void fields(auto& visit) {
        visit("term", term);
        visit("value", value);
        visit("since", since);
        visit("until", until);
        visit("number", number);
    }
};

struct Rules {
    Columns<RuleMemory> people;
    Array<RuleMemory> others; ///< For the world and for places. A sweep goes round them.
    std::uint32_t sweep_at = 0;
    std::uint32_t sweep_left = 0;
    std::vector<TermReading> readings;      ///< They are taken afresh if there are none.
    std::vector<TermReading> past_readings; ///< Those that were over before a sweep could be, in order of number.
    std::uint32_t last_reading = 0;
    std::uint8_t stirred = 0;     ///< The readings are out of date.
    std::uint8_t named_moved = 0; ///< Likewise by the end of the tick, as a person or place that is named has changed.
    void fields(auto& visit) {
        visit("people", people);
        visit("others", others);
        visit("sweep_at", sweep_at);
        visit("sweep_left", sweep_left);
        visit("readings", visit.growing(readings));
        visit("past_readings", visit.growing(past_readings));
        visit("last_reading", last_reading);
        visit("stirred", stirred);
        visit("named_moved", named_moved);
    }
};

} // namespace populace
