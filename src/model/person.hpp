#pragma once

#include "core/flags.hpp"
#include "map/places.hpp"
#include "model/archetype.hpp"

/// The rows that every person has: where they are, and the top frame of their stack of activities.
namespace populace::inline model {

/// An unseen trip. It ends at the person's `at`, at their `play_wake`.
struct Trip {
    Location from;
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
    was_left,  ///< It has been paused once for someone else's scene, which is enough.
    committed, ///< It answers their `Commitments::active`. Such a frame is always the lowest.
    posted,    ///< That call is to a post.
    timed,     ///< `left` allows already for its `until` and for duties.
    ordered,   ///< The game ordered it. It has no option.
    running,   ///< Its stay is under way, and `left` is the game time at which that began or resumed.
    drawn,     ///< An object drew them in. Like a reaction, it is never paused.
    dallied,   ///< An object has drawn them off its way once, which is enough.
    reacting,  ///< It answers the cause of their `Notice`.
    sought,    ///< It is about their `Quarry`, and is never paused.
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

constexpr const char* saved_name(Exposure value) {
    switch (value) {
    case Exposure::sheltered: return "sheltered";
    case Exposure::outside: return "outside";
    case Exposure::walking: return "walking";
    }
    return nullptr;
}

enum class PersonFlag : std::uint8_t {
    in_stage, ///< In a stage or idling. Otherwise they are about to choose.
    walking,
    queued,       ///< In the backlog.
    has_cold_row, ///< They have a row among the `ColdRows`.
    listed,       ///< In their place's list of company.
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

/// What nearly every event reads, in one cache line.
struct alignas(64) Person {
    Frame top;
    Location at;
    GameTime ends = GameTime::never(); ///< Of the stage, unless it ends at `play_wake`.
    GameTime wake = GameTime::never();
    PlayTime play_wake = PlayTime::never();
    GameTime settled; ///< The time at which their needs had the stored levels.
    PlaceId home;
    PlaceId work;
    std::uint32_t draws = 0; ///< The counter of their random stream.
    ArchetypeId archetype;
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

struct DailyCount {
    std::uint8_t started = 0;
    std::uint8_t done = 0;
    void fields(auto& visit) {
        visit("started", started);
        visit("done", done);
    }
};

inline bool is_own(const Person& person, PlaceId place) { return place == person.home || place == person.work; }

/// Opening hours bind everyone but those who come to their own home or work as such.
inline bool keeps_hours(const Person& person, const Target& target, PlaceId place) {
    return target.goal == Goal::kind || (target.goal >= Goal::shelter && !is_own(person, place));
}

} // namespace populace::inline model
