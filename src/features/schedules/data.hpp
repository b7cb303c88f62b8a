// The data of commitments. A commitment binds a person to be at an activity by a time: they set out early enough for
// the walk, and drop what they were doing. It comes from a schedule, an appointment, a post or a force. `Engagement`
// and `Force` are read from the world files, and the other structs are saved state. An option is an activity as one
// archetype may do it, and is given by its position in `Archetype::options`.

#pragma once

#include "core/report.hpp"
#include "core/schedule.hpp"
#include "core/time.hpp"
#include "expr/expression.hpp"
#include "model/verb.hpp"

namespace populace::schedules {

/// Where a commitment comes from. If two activities have the same priority, a later kind outranks an earlier one.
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

/// An entry of an archetype's schedule, or one of its appointments. It makes a commitment each time that its hours
/// come.
struct Engagement {
    CommitmentKind kind = CommitmentKind::schedule;
    std::uint8_t option = 0;
    bool once = false; ///< The hours are single times, like "18:00", and the activity runs once at each.
    ScheduleId hours;
    Expression when{1};
    std::string text;                ///< The hours as the files give them, for messages.
    bool on_birthday = false;        ///< The hours count only on the person's birthday.
    bool finishes = false;           ///< Once begun, it goes on even if its `when` or its plan stops fitting.
    std::optional<std::size_t> plan; ///< The row of `Content::day_plans` that it belongs to, if any.
    std::uint32_t order = 0; ///< Of two engagements that are otherwise equal, the one with the lower number wins.
    Where where;
};

/// A named schedule, which holds while it is the first of a person's plans that fits.
struct DayPlan {
    std::string name;
    Where where;
    ScheduleId days = any_time;
    bool on_birthday = false;
    std::string days_text; ///< `days` as the files give it, for messages.
    Expression when{1};
    int priority = 0; ///< Plans with a higher one are tried first.
};

/// The key `forces` of an activity or a rule: which other people it commits, and to what.
struct Force {
    /// Whom `on` names: the archetypes in `listed`, or those who share the summoner's family, home or workplace.
    enum class Circle : std::uint8_t { listed, family, household, colleagues };

    ActivityId activity;
    Circle circle = Circle::family;
    std::vector<ArchetypeId> listed;
    Expression with{1}; ///< A condition that each person, as `partner.`, must meet to be drawn in.
};

/// One person's obligation to be at an activity by the time `from`.
struct Commitment {
    CommitmentKind kind = CommitmentKind::none;
    std::uint8_t option = 0;
    std::uint8_t present = 0; ///< For a post: 1 while the person has reached it and is on duty.
    /// By `kind`: a row of `Archetype::engagements`, a row of `Posts::post_instances`, or the person who forced it.
    std::uint32_t source = 0;
    PlaceId place{}; ///< None for wherever the activity would go.
    GameTime from{};
    GameTime until = GameTime::never(); ///< When the activity is cut short. Never if it takes its own time.
    GameTime shift_ends{};              ///< For a post: the end of the shift. `until` adds any overtime.

    /// Returns when the commitment's hours end, not counting a post's overtime.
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

/// When a person expects to set out for a commitment, and for which place, so that choosers can fill the time before.
struct Departure {
    GameTime time = GameTime::never();
    PlaceId place;
    void fields(auto& visit) {
        visit("time", time);
        visit("place", place);
    }
};

/// All that is recorded of one person's commitments.
struct Commitments {
    Commitment active;  ///< The one that the person is keeping, if any.
    Commitment forced;  ///< A forced one that waits for the time to set out.
    Departure own;      ///< The next for a schedule, an appointment or a force.
    Departure for_post; ///< The next for a post.
    GameTime served;    ///< The time of the latest `Engagement::once` that the person has kept.
    /// The end of the last shift for which the person reached a post. They are not asked for a shift that begins then.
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

/// A force that is being carried out. It is stored only if it has more people to summon than one tick allows. It goes
/// round those people twice: first to find the longest walk, which sets the time of the meeting, and then to commit
/// them.
struct Summons {
    static constexpr std::uint32_t no_rule = UINT32_MAX;

    std::uint32_t rule = no_rule;     ///< The rule that has the force. With `no_rule`, `activity` has it.
    PersonId summoner;                ///< None for a rule of the world or of a place.
    ActivityId activity;              ///< What the summoner was doing.
    PlaceId place;                    ///< The place of that activity.
    PlaceId address;                  ///< For a force on a household or colleagues: the home or workplace.
    ArchetypeId archetype;            ///< For a force on a family: the summoner's archetype.
    GameTime meeting;                 ///< When all are to arrive. Until `measured`, the earliest that it may be.
    std::uint32_t longest_walk = 0;   ///< In game seconds.
    std::uint32_t ticks = 0;          ///< How many ticks the first round has taken.
    std::uint8_t measured = 0;        ///< 1 once the first round is over and `meeting` is settled.
    std::uint32_t next_archetype = 0; ///< Where the present round resumes: a position among the archetypes,
    std::uint32_t next_rank = 0;      ///< and a `rank_in` that archetype (or, with `address`, a person's id).
    std::vector<PersonId> waiting;    ///< Summoners who stay where they are until `meeting` is settled.
    void fields(auto& visit) {
        visit("rule", rule);
        visit("summoner", summoner);
        visit("activity", activity);
        visit("place", place);
        visit("address", address);
        visit("archetype", archetype);
        visit("meeting", meeting);
        visit("longest_walk", longest_walk);
        visit("ticks", ticks);
        visit("measured", measured);
        visit("next_archetype", next_archetype);
        visit("next_rank", next_rank);
        visit("waiting", visit.growing(waiting));
    }
};

/// The verb of the first stage of an activity that `forces`: the person summons the others, and waits until it is time
/// to set out.
extern const Verb gather_verb;

} // namespace populace::schedules
