#pragma once

#include "core/time.hpp"
#include "expr/expression.hpp"
#include "model/verb.hpp"

/// Schedules, appointments and forcing: the ways in which someone is bound to be at an activity by a time.
namespace populace::schedules {

/// Among calls of the same priority, a later kind outranks an earlier one.
enum class CommitmentKind : std::uint8_t { none, forced, schedule, post, appointment };

constexpr const char* saved_name(CommitmentKind value) {
    switch (value) {
    case CommitmentKind::none: return "none";
    case CommitmentKind::forced: return "forced";
    case CommitmentKind::schedule: return "schedule";
    case CommitmentKind::post: return "post";
    case CommitmentKind::appointment: return "appointment";
    }
    return nullptr;
}

/// An entry of someone's schedule, or an appointment.
struct Engagement {
    CommitmentKind kind = CommitmentKind::schedule;
    std::uint8_t option = 0;
    bool once = false; ///< Its hours are single times, at each of which the activity runs once.
    ScheduleId hours;
    Expression when{1};
    std::string text; ///< Its hours as written.
};

/// Whom an activity or a rule draws in.
struct Force {
    enum class Circle : std::uint8_t { listed, family, household, colleagues };

    ActivityId activity;
    Circle circle = Circle::family;
    std::vector<ArchetypeId> listed;
    Expression with{1};
};

/// To be at an activity by a time.
struct Commitment {
    CommitmentKind kind = CommitmentKind::none;
    std::uint8_t option = 0;
    std::uint8_t present = 0; ///< They have reached the post.
    std::uint32_t source = 0; ///< By kind: one of their engagements, a station, or the person who forced it.
    PlaceId place{};          ///< None for wherever the activity would go.
    GameTime from{};
    GameTime until = GameTime::never(); ///< When it is cut short. Never if the activity takes its own time.
    GameTime shift_ends{};

    /// Without overtime.
    GameTime hours_end() const { return kind == CommitmentKind::post ? shift_ends : until; }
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

struct Commitments {
    Commitment active;
    Commitment forced; ///< It waits for the time to set out.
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
    PersonId summoner;
    ActivityId activity; ///< What the caller was doing, and where.
    PlaceId place;
    PlaceId address;       ///< The home or workplace whose people are called, if the force is on those.
    ArchetypeId archetype; ///< Likewise one whose family is called.
    GameTime meeting;
    std::uint32_t longest_walk = 0;   ///< In seconds.
    std::uint32_t ticks = 0;          ///< Those that the first round has taken.
    std::uint8_t measured = 0;        ///< The first round is over, and `meeting` is settled.
    std::uint32_t next_archetype = 0; ///< These two say where the present round goes on.
    std::uint32_t next_rank = 0;
    std::vector<PersonId> waiting; ///< Callers who stay where they are until the meeting is settled.
    void fields(auto& visit) {
        visit("rule", rule);
        visit("caller", summoner);
        visit("activity", activity);
        visit("place", place);
        visit("address", address);
        visit("cohort", archetype);
        visit("meeting", meeting);
        visit("longest_walk", longest_walk);
        visit("ticks", ticks);
        visit("measured", measured);
        visit("next_cohort", next_archetype);
        visit("next_rank", next_rank);
        visit("waiting", visit.growing(waiting));
    }
};

/// The first stage of an activity that `forces`: the person calls the others, and waits until it is time to set out.
extern const Verb gather_verb;

} // namespace populace::schedules
