#pragma once

#include "features/extras/data.hpp"
#include "features/host/data.hpp"
#include "features/orders/data.hpp"
#include "features/posts/data.hpp"
#include "features/rules/data.hpp"
#include "features/scenes/data.hpp"
#include "features/things/data.hpp"
#include "map/edits.hpp"
#include "model/climate.hpp"
#include "model/individuals.hpp"
#include "model/place_changes.hpp"
#include "model/requests.hpp"
#include "model/slots.hpp"

/// Everything that changes, as plain data. Each `fields` lists a record once, for saving, loading and hashing.
namespace populace::inline model {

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
    ColdRows cold_rows;
    Table<PlaceId, Occupancy> occupancy;
    scenes::Scenes scenes;
    Table<ActivityId, Tally> tallies;
    Tally idling;
    Serials<PersonId> person_serials;
    Serials<PlaceId> place_serials;
    goods::Goods goods;
    goods::Vars vars;
    Seating seating;
    Table<PersonId, GameTime> set_out; ///< Where there are locks: when their trip began.
    Table<PersonId, schedules::Commitments> commitments;
    std::vector<schedules::Summons> summonses; ///< Oldest first.
    posts::Posts posts;
    rules::Rules rules;
    orders::Orders orders;
    Requests requests;
    bodies::Sight sight;
    Census census;
    extras::Extras extras;
    Array<host::UserData> user_data;          ///< By key.
    Array<MoveTarget> move_targets;           ///< By person.
    Columns<std::uint32_t, PlaceId> roles_at; ///< Those who hold a slot there, by role.
    senses::Stimuli stimuli;
    things::Things things;
    society::Society society;
    PlaceChanges place_changes; ///< The one member that `fields` leaves out.

    GameTime now() const { return clock.now; }

    /// The way to change what someone or somewhere holds, once the world runs.
    goods::Count& goods_to_change(Holder holder, std::size_t item) {
        place_changes.note(holder.place);
        return goods.held[holder][item];
    }

    ColdRowId cold_row_of(PersonId id) const {
        return people[id].flags.has(PersonFlag::has_cold_row) ? ColdRowId(cold_rows.rows[id]) : ColdRows::blank;
    }
    const FreePosition& free_position_of(PersonId id) const { return cold_rows.free_positions[cold_row_of(id)]; }
    const Backoff& backoff_of(PersonId id) const { return cold_rows.backoffs[cold_row_of(id)]; }
    /// From the bottom of their stack up.
    std::span<const Frame> paused_of(PersonId id) const {
        return cold_rows.paused[cold_row_of(id)].first(people[id].depth);
    }
    /// Lends them a row if they have none. No other row moves.
    ColdRow cold_row(PersonId id);
    /// Takes back their row, if they have one, with whatever is in it.
    void close_cold_row(PersonId id);
    /// Calls `visit` with a span for each row that the person's own turn may write, their `Person` first. With
    /// `cold_row`, it also visits those of that cold row.
    void each_own_row(PersonId id, std::optional<ColdRowId> cold_row, const auto& visit) {
        const auto one = [id](auto& table) { return table.empty() ? std::span(table) : std::span(&table[id], 1); };
        visit(std::span<Person, 1>(&people[id], 1));
        visit(std::span<Trip, 1>(&trips[id], 1));
        visit(counts[id]);
        visit(region_strengths[id]);
        visit(one(seating.seats));
        visit(one(set_out));
        if (cold_row) {
            visit(std::span<FreePosition, 1>(&cold_rows.free_positions[*cold_row], 1));
            visit(std::span<Backoff, 1>(&cold_rows.backoffs[*cold_row], 1));
            visit(cold_rows.paused[*cold_row]);
        }
    }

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
        visit("cold_rows", cold_rows);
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
        visit("commitments", commitments);
        visit("summonses", visit.growing(summonses));
        visit("posts", posts);
        visit("rules", rules);
        visit("orders", orders);
        visit("requests", requests);
        visit("sight", sight);
        visit("census", census);
        visit("extras", extras);
        visit("user_data", visit.growing(user_data));
        visit("move_targets", visit.growing(move_targets));
        visit("roles_at", roles_at);
        visit("stimuli", stimuli);
        visit("things", things);
        visit("society", society);
    }
};

/// The batch of the person's top frame. It lends them a cold row if they have none.
inline deeds::Batch& batch_of(State& state, PersonId id) { return state.cold_row(id).batches[state.people[id].depth]; }

inline Seat seat_of(const State& state, PersonId id) {
    return state.seating.seats.empty() ? Seat{} : state.seating.seats[id];
}

/// For someone who is not walking.
inline Exposure standing_exposure(const Map& map, const State& state, PersonId id) {
    const PlaceId place = state.people[id].at.place;
    const bool sheltered =
        place ? map.admissions[place].shelters : map.areas[state.free_position_of(id).nav_point.area].indoors;
    return sheltered ? Exposure::sheltered : Exposure::outside;
}

} // namespace populace::inline model
