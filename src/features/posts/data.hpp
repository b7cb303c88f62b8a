#pragma once

#include "map/places.hpp"

/// A post is a job that must be manned in shifts, such as a gate or a counter.
namespace populace::posts {

struct Post {
    std::string name;
    Where where;
    std::uint64_t fingerprint = 0;
    Target at;
    ScheduleId hours = any_time;
    ScheduleId handovers; ///< None if each opening is one shift.
    std::uint32_t count = 1;
    std::vector<ArchetypeId> staff; ///< In order.
    bool listed = false;            ///< Else the staff are those who work there.
    bool rota = false;
    bool opens = false;
    Seconds overtime = hour;
    Expression when{1};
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
    std::vector<PersonId> team; ///< Those who will come.
    void fields(auto& visit) {
        visit("asked", asked);
        visit("of_next", of_next);
        visit("look_again", look_again);
        visit("crew", visit.growing(team));
    }
};

/// A post at one place.
struct PostInstance {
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
    Array<PostInstance> post_instances;
    Table<PlaceId, std::uint32_t> staff; ///< Those present at posts that open the place.
    void fields(auto& visit) {
        visit("post_instances", post_instances);
        visit("staff", staff);
    }
};

} // namespace populace::posts
