// The data of posts. A post is a job that must be manned in shifts, such as a gate or a counter. `Post` is an entry of
// `[posts]`, and the other structs are saved state. From time to time each post has a "review", which goes down its
// staff, commits people to the shift, and sends off those who are relieved.

#pragma once

#include "map/places.hpp"

namespace populace::posts {

struct Post {
    std::string name;
    Where where;
    std::uint64_t fingerprint = 0; ///< A hash of its keys, by which a load tells whether it has changed.
    Target at;                     ///< A place, or a kind to have the post at each place of it.
    ScheduleId hours = any_time;
    ScheduleId handovers;           ///< From `shifts`. None if each opening of `hours` is one shift.
    std::uint32_t count = 1;        ///< How many people serve at once.
    std::vector<ArchetypeId> staff; ///< In the order in which they are asked.
    bool listed = false;            ///< The files give `staff`. Otherwise it is those who work there.
    bool rota = false;              ///< Each shift starts `count` further down the staff.
    bool opens = false;             ///< The place is open only while someone is at a post that opens it.
    Seconds overtime = hour;        ///< How long past a handover someone stays if not relieved.
    Expression when{1};             ///< Who is fit to serve.
};

struct Shift {
    GameTime from = GameTime::never();
    GameTime until = GameTime::never();
    std::uint32_t turn = 0; ///< Counts the shifts, for the rota.
    void fields(auto& visit) {
        visit("from", from);
        visit("until", until);
        visit("turn", turn);
    }
};

/// How far a review has gone down a post's staff, when there are too many to ask in one tick.
struct Muster {
    std::uint32_t asked = 0;                 ///< How many of the staff have been asked.
    std::uint8_t of_next = 0;                ///< 1 if this is for the shift after the present one.
    GameTime look_again = GameTime::never(); ///< The earliest time found so far for the next review.
    std::vector<PersonId> team;              ///< The people found so far who will come.
    void fields(auto& visit) {
        visit("asked", asked);
        visit("of_next", of_next);
        visit("look_again", look_again);
        visit("team", visit.growing(team));
    }
};

/// A post at one place.
struct PostInstance {
    Shift shift;     ///< The present shift or, outside the post's hours, the next.
    GameTime review; ///< When the next review is due.
    /// The people who are committed to the post. Unused entries are none. There are four for each of `Post::count`, to
    /// leave room for those who are leaving, serving, away for an interrupt, and on their way.
    std::vector<PersonId> holders;
    Muster muster;
    void fields(auto& visit) {
        visit("shift", shift);
        visit("review", review);
        visit("holders", holders);
        visit("muster", muster);
    }
};

struct Posts {
    Array<PostInstance> post_instances;
    Table<PlaceId, std::uint32_t> staff; ///< By place: how many people serve there or are at posts that open it.
    /// The next two are empty unless a place has the key `staffed`. By person: where they count among the staff.
    Table<PersonId, PlaceId> serving;
    /// By place: since when the last who serves there has only been waiting for the customers to leave, or never.
    Table<PlaceId, GameTime> closing_up;

    /// Returns true if a place that needs staff has some, and they still let people in.
    bool lets_in(PlaceId place) const {
        return staff[place] > 0 && (closing_up.empty() || closing_up[place] == GameTime::never());
    }
    void fields(auto& visit) {
        visit("post_instances", post_instances);
        visit("staff", staff);
        visit("serving", serving);
        visit("closing_up", closing_up);
    }
};

} // namespace populace::posts
