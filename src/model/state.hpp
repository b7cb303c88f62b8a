// `State` is everything in a world that changes during play, as plain data; `Content` is the part that does not. Most
// of it is tables with a row for each person or place, and each feature keeps its own tables in a member here. Each
// `fields` function lists a record's members once, for saving, loading and hashing. A "cold row" is a side row that is
// lent to the few people who need one, such as for paused activities.

#pragma once

#include "features/crime/data.hpp"
#include "features/deaths/data.hpp"
#include "features/extras/data.hpp"
#include "features/factions/data.hpp"
#include "features/host/data.hpp"
#include "features/orders/data.hpp"
#include "features/paths/data.hpp"
#include "features/posts/data.hpp"
#include "features/pursuit/data.hpp"
#include "features/rules/data.hpp"
#include "features/scenes/data.hpp"
#include "features/sites/data.hpp"
#include "features/things/data.hpp"
#include "map/edits.hpp"
#include "model/climate.hpp"
#include "model/individuals.hpp"
#include "model/place_changes.hpp"
#include "model/requests.hpp"
#include "model/slots.hpp"

namespace populace::inline model {

/// The updates of people that have been put off, because a tick may update only so many.
struct Backlog {
    Array<PersonId> queue; ///< A ring of people who are overdue, with room for everyone.
    std::uint32_t head = 0;
    std::uint32_t size = 0;
    /// The most people who have waited in the present rush, which sets how fast the queue is worked off; else 0.
    std::uint32_t rush = 0;
    /// The next row of the sweep, which goes round the population to wake people after a change in the environment.
    std::uint32_t sweep_at = 0;
    std::uint32_t sweep_exposed = 0;  ///< Rows that the sweep has still to pass, waking those who are outdoors.
    std::uint32_t sweep_everyone = 0; ///< Rows that the sweep has still to pass, waking everyone.
    std::uint32_t sweep_bodies = 0;   ///< Play ticks left of a faster sweep, which wakes the people with bodies.
    /// People whom the last game tick woke, and whose updates are spread over the time until the next. They are taken
    /// from the back.
    Array<std::uint32_t> waiting;

    void fields(auto& visit) {
        visit("queue", queue);
        visit("head", head);
        visit("size", size);
        visit("rush", rush);
        visit("sweep_at", sweep_at);
        visit("sweep_exposed", sweep_exposed);
        visit("sweep_everyone", sweep_everyone);
        visit("sweep_bodies", sweep_bodies);
        visit("waiting", visit.growing(waiting));
    }
};

struct State {
    /// This stops `State` being an aggregate. An aggregate is built member by member in place, and GCC 12 then wrongly
    /// warns of unset members.
    State() = default;

    Edits edits; ///< The game's edits to the map, and the rows it has added. These come first in a save.
    Clock clock;
    EditSweep edit_sweep;

    std::uint8_t begun = 0; ///< Whether the tick at the very start has run.
    Environment environment;
    History history; ///< The recent rates of needs.
    Backlog backlog;

    Table<PersonId, Person> people;
    Columns<Level> needs; ///< Each person's levels, as of their `Person::settled`.
    Columns<DailyCount> counts;
    Columns<std::uint16_t> region_strengths; ///< How strongly each region acts on each person: 65535 at its centre.
    Table<PersonId, Trip> trips;
    ColdRows cold_rows;
    Table<PlaceId, Occupancy> occupancy;
    scenes::Scenes scenes;
    Table<ActivityId, Tally> tallies;
    Tally idling;                     ///< The totals for time spent in no activity.
    Serials<PersonId> person_serials; ///< The stable numbers by which the game knows people.
    Serials<PlaceId> place_serials;
    goods::Goods goods;
    goods::Vars vars;
    Seating seating;
    Table<PersonId, GameTime> set_out; ///< When each person's trip began. Empty unless the map has locks.
    Table<PersonId, schedules::Commitments> commitments;
    std::vector<schedules::Summons> summonses; ///< Forces that are still drawing people in, oldest first.
    posts::Posts posts;
    rules::Rules rules;
    orders::Orders orders;
    Requests requests;
    bodies::Sight sight; ///< The observers, and the bodies near them.
    Census census;
    extras::Extras extras;
    Array<host::UserData> user_data;          ///< Sorted by key.
    Array<MoveTarget> move_targets;           ///< Sorted by person.
    Columns<std::uint32_t, PlaceId> roles_at; ///< How many people of each role hold a slot at each place.
    senses::Stimuli stimuli;
    things::Things things;
    households::Households households;
    society::Society society;
    queues::Queues queues;
    buildings::Tenancies buildings;
    Array<pursuit::Pursuit> pursuits;        ///< Sorted by person.
    Array<factions::Reputation> reputations; ///< Sorted by person.
    Array<factions::Relation> relations;     ///< Between villages, and sorted by the pair.
    speech::Speech speech;
    crime::Crimes crimes;
    deaths::Deaths deaths;
    sites::Sites sites;
    paths::Paths paths;
    PlaceChanges place_changes; ///< The one member that `fields` leaves out.

    GameTime now() const { return clock.now; }

    /// Returns the holder's count of an item for writing, and logs the change if the holder is a place. Once the world
    /// runs, change goods only through this.
    goods::Count& goods_to_change(Holder holder, std::size_t item) {
        place_changes.note(holder.place);
        return goods.held[holder][item];
    }

    /// Returns the person's cold row for reading, or the blank row if they have none.
    ColdRowId cold_row_of(PersonId id) const {
        return people[id].flags.has(PersonFlag::has_cold_row) ? ColdRowId(cold_rows.rows[id]) : ColdRows::blank;
    }
    const FreePosition& free_position_of(PersonId id) const { return cold_rows.free_positions[cold_row_of(id)]; }
    const Backoff& backoff_of(PersonId id) const { return cold_rows.backoffs[cold_row_of(id)]; }
    /// Returns the person's paused activities, from the bottom of their stack up.
    std::span<const Frame> paused_of(PersonId id) const {
        return cold_rows.paused[cold_row_of(id)].first(people[id].depth);
    }
    /// Returns the person's cold row for writing, and lends them one if they have none. Other people's rows keep their
    /// ids, but the tables may be reallocated if no row is spare.
    ColdRow cold_row(PersonId id);
    /// Takes back the person's cold row, if they have one, and discards what is in it.
    void close_cold_row(PersonId id);
    /// Calls `visit` with a span for each row that the person's speculative turn on a worker thread may write, their
    /// `Person` first, so that the turn can be undone. If `cold_row` is given, it also visits the parts of that row
    /// that such a turn may write.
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
        visit("households", households);
        visit("society", society);
        visit("edit_sweep", edit_sweep);
        visit("queues", queues);
        visit("buildings", buildings);
        visit("pursuits", visit.growing(pursuits));
        visit("reputations", visit.growing(reputations));
        visit("speech", speech);
        visit("crimes", crimes);
        visit("deaths", deaths);
        visit("relations", visit.growing(relations));
        visit("sites", sites);
        visit("paths", paths);
    }
};

/// Returns the batch (the deeds under way) of the person's present activity. It lends them a cold row if they have
/// none.
inline deeds::Batch& batch_of(State& state, PersonId id) { return state.cold_row(id).batches[state.people[id].depth]; }

/// Returns the slot that the person holds, or an ordinary one if the world keeps no table of seats.
inline Seat seat_of(const State& state, PersonId id) {
    return state.seating.seats.empty() ? Seat{} : state.seating.seats[id];
}

/// Returns whether a person who is not walking is sheltered or outside.
inline Exposure standing_exposure(const Map& map, const State& state, PersonId id) {
    const PlaceId place = state.people[id].at.place;
    const bool sheltered =
        place ? map.admissions[place].shelters : map.areas[state.free_position_of(id).nav_point.area].indoors;
    return sheltered ? Exposure::sheltered : Exposure::outside;
}

} // namespace populace::inline model
