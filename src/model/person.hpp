// The data that every person has: where they are, when they next wake, and what they are doing. A person's activities
// form a stack of "frames". The top frame runs, and is kept in `Person`; those beneath are paused, and are kept in a
// cold row, a side table that only some people need. An activity runs stage by stage, and a "stay" is a stage that
// spends time in one location. Each `fields` lists what is saved, and each `saved_name` gives the names by which saves
// know an enum's values.

#pragma once

#include "core/flags.hpp"
#include "map/places.hpp"
#include "model/archetype.hpp"

namespace populace::inline model {

/// A walk as it is simulated without a body. It ends at the person's `at`, at the time of their `play_wake`.
struct Trip {
    Location from;
    PlayTime departed; ///< For a trip from a building, it is when the person comes out, which may lie ahead.
    /// The length of the route. It is kept after arrival, since it is also the length of the way back, and is 0 if the
    /// walk has been broken off.
    Length way = 0;
    void fields(auto& visit) {
        visit("from", from);
        visit("departed", departed);
        visit("way", way);
    }
};

enum class FrameFlag : std::uint8_t {
    interrupt,   ///< An interrupt started the activity.
    guest,       ///< The person is a guest in someone else's scene.
    visitor,     ///< The slot counts toward the place's limit on visitors.
    keeps_hours, ///< The activity ends when the place closes.
    returning,   ///< The person is on their way back to `stage`, or is waiting for the game to allow it.
    took_time,   ///< Some stage has taken time, so the activity has not ended the instant it began.
    was_left,    ///< The activity has been paused for someone else's scene, which may happen only once.
    committed,   ///< The activity fulfils the person's `Commitments::active`. Such a frame is always the lowest.
    posted,      ///< The commitment is to a post.
    timed,       ///< `left` already allows for the stage's `until` and for duties.
    ordered,     ///< The game ordered the activity, so the frame has no option.
    running,     ///< A stay is under way, and `left` holds the game time at which it began or resumed.
    drawn,       ///< A smart object drew the person in. Like a reaction, the frame is never paused.
    dallied,     ///< A smart object has drawn the person away from this activity, which may happen only once.
    reacting,    ///< The activity is a reaction to the stimulus in the person's `Notice`.
    sought,      ///< The activity is about the person's `Quarry` (someone they seek), and is never paused.
};

using FrameFlags = Flags<FrameFlag, std::uint16_t>;
/// A frame with one of these flags is about a passing moment or another person, and so is aborted instead of paused.
constexpr FrameFlags never_paused =
    FrameFlags::of(FrameFlag::guest, FrameFlag::drawn, FrameFlag::reacting, FrameFlag::sought);

constexpr const char* saved_name(FrameFlag value) {
    switch (value) {
    case FrameFlag::interrupt: return "interrupt";
    case FrameFlag::guest: return "guest";
    case FrameFlag::visitor: return "visitor";
    case FrameFlag::keeps_hours: return "keeps_hours";
    case FrameFlag::returning: return "returning";
    case FrameFlag::took_time: return "took_time";
    case FrameFlag::was_left: return "was_left";
    case FrameFlag::committed: return "committed";
    case FrameFlag::posted: return "posted";
    case FrameFlag::timed: return "timed";
    case FrameFlag::ordered: return "ordered";
    case FrameFlag::running: return "running";
    case FrameFlag::drawn: return "drawn";
    case FrameFlag::dallied: return "dallied";
    case FrameFlag::reacting: return "reacting";
    case FrameFlag::sought: return "sought";
    }
    return nullptr;
}

/// One activity on a person's stack.
struct Frame {
    ActivityId activity;
    std::uint8_t option = Option::none; ///< An index into the archetype's options, or none for a guest or an order.
    std::uint8_t stage = 0;             ///< An index into the activity's stages.
    PlaceId place;                      ///< The top frame holds a slot here. A paused frame only remembers the place.
    /// The ticks of the stay that remained when it was paused, or 0 for a fresh stay. It has another meaning while
    /// `FrameFlag::running` is set.
    std::uint32_t left = 0;
    std::uint16_t day = 0; ///< The day toward whose daily counts the activity goes.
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

/// How a person is exposed to the weather: under cover, standing outside, or walking outside.
enum class Exposure : std::uint8_t { sheltered, outside, walking };

constexpr std::size_t exposure_count = 3;

constexpr const char* saved_name(Exposure value) {
    switch (value) {
    case Exposure::sheltered: return "sheltered";
    case Exposure::outside: return "outside";
    case Exposure::walking: return "walking";
    }
    return nullptr;
}

enum class PersonFlag : std::uint8_t {
    in_stage, ///< The person is in a stage or is idling. Otherwise they are about to choose.
    walking,
    queued,       ///< The person is in the `Backlog`, waiting for an update.
    has_cold_row, ///< The person has a row in `ColdRows`.
    listed,       ///< The person is in their place's list of possible company.
    in_scene,
    idled,      ///< The person's last choice found nothing to do.
    ordered,    ///< An order from the game is in charge of the person.
    asking,     ///< The present stage has asked the game something, or is a walk with a body.
    unanswered, ///< The game has left the person's next choice to the voters.
    embodied,   ///< The person has a body, as people near an observer do.
    extra,      ///< The person is an extra (an ambient NPC).
    dead,       ///< The person takes no part in the world: they have died, or are a visitor who is away.
    gone,       ///< The person has been removed. `dead` is set too.
    grouped,    ///< The person is in a group.
    cast,       ///< The person has a part in the scripted scene at their place.
};

constexpr const char* saved_name(PersonFlag value) {
    switch (value) {
    case PersonFlag::in_stage: return "in_stage";
    case PersonFlag::walking: return "walking";
    case PersonFlag::queued: return "queued";
    case PersonFlag::has_cold_row: return "has_cold_row";
    case PersonFlag::listed: return "listed";
    case PersonFlag::in_scene: return "in_scene";
    case PersonFlag::idled: return "idled";
    case PersonFlag::ordered: return "ordered";
    case PersonFlag::asking: return "asking";
    case PersonFlag::unanswered: return "unanswered";
    case PersonFlag::embodied: return "embodied";
    case PersonFlag::extra: return "extra";
    case PersonFlag::dead: return "dead";
    case PersonFlag::gone: return "gone";
    case PersonFlag::grouped: return "grouped";
    case PersonFlag::cast: return "cast";
    }
    return nullptr;
}

/// The part of a person that nearly every update reads, packed into one cache line.
struct alignas(64) Person {
    Frame top;                              ///< The present activity. Its `activity` is none if there is none.
    Location at;                            ///< Where the person stands, or where their walk ends.
    GameTime ends = GameTime::never();      ///< When the stage ends, unless it ends at `play_wake`.
    GameTime wake = GameTime::never();      ///< When the person is next updated, by the game clock.
    PlayTime play_wake = PlayTime::never(); ///< When a walk, or a stay in play time, ends.
    GameTime settled;                       ///< The time at which the person's needs had their stored levels.
    PlaceId home;
    PlaceId work;
    std::uint32_t draws = 0; ///< The counter of the person's random stream.
    ArchetypeId archetype;
    ActivityId last;        ///< The activity that ended last.
    std::uint16_t day = 0;  ///< The day that the person's daily counts belong to.
    std::int16_t habit = 0; ///< Minutes by which the person runs later than an activity's best time.
    std::uint8_t depth = 0; ///< How many paused frames lie beneath `top`.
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
        visit("archetype", archetype);
        visit("last", last);
        visit("day", day);
        visit("habit", habit);
        visit("depth", depth);
        visit("exposure", exposure);
        visit("flags", flags);
    }
};

static_assert(sizeof(Person) == 64);

/// How often a person has started and finished one activity today.
struct DailyCount {
    std::uint8_t started = 0;
    std::uint8_t done = 0;
    void fields(auto& visit) {
        visit("started", started);
        visit("done", done);
    }
};

/// Returns true if the place is the person's home or workplace.
inline bool is_own(const Person& person, PlaceId place) { return place == person.home || place == person.work; }

/// Returns true if the place's opening hours bind a person who goes there for `target`. They always do for a kind of
/// place, and never for `at = "home"` or `at = "work"`. For a shelter or a named place they do unless the person lives
/// or works there. They never do with `even_if_shut`.
inline bool keeps_hours(const Person& person, const Target& target, PlaceId place) {
    return !target.even_if_shut &&
           (target.goal == Goal::kind || (target.goal >= Goal::shelter && !is_own(person, place)));
}

} // namespace populace::inline model
