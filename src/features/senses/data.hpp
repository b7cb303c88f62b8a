// The settings and saved state of the senses feature. A stimulus is something that happens at a point, such as a shout
// or a shot. People in range may hear, see or feel it, and start a reaction: an activity that interrupts their own.
// Each person whom a stimulus has lately reached has a `Notice`, which records what came of it.

#pragma once

#include "core/report.hpp"
#include "core/time.hpp"
#include "expr/expression.hpp"
#include "model/location.hpp"
#include "model/verb.hpp"

#include <optional>
#include <utility>

namespace populace::senses {

enum class Sense : std::uint8_t { hearing, sight, touch };

/// What raises a kind of stimulus by itself: a player who walks into a body, a player's being near, a player's being in
/// someone else's place, or a dead body.
enum class Raiser : std::uint8_t { none, bump, approach, trespass, corpse };

/// How well the people of one archetype see and hear. It comes from the `senses` key.
struct Senses {
    float sight = 20;          ///< Metres ahead, in full light.
    std::optional<float> back; ///< If set, the field of view is a triangle with its tip this many metres behind.
    float angle = 60;          ///< The width of the field of view, in degrees from side to side.
    float in_dark = 0.3F;      ///< The share of `sight` that is left without any light.
    float hearing = 1;         ///< Scales the range of sounds.
};

/// One `[stimuli.NAME]` entry of a world file.
struct StimulusKind {
    std::string name;
    Where where;
    Sense sense = Sense::hearing;
    float range = 10;           ///< Metres.
    float through_walls = 0.5F; ///< For a sound: the share of its range that is left behind a wall or a floor.
    bool source_seen = false;   ///< It counts only for people who can see whoever caused it.
    Raiser raiser = Raiser::none;
    std::optional<std::vector<ArchetypeId>> noticed_by; ///< Sorted. If unset, everyone may notice it.
    std::vector<Expression> unless;                     ///< A person ignores it if any of these conditions holds.
    std::uint8_t wears_off = 0;                         ///< A person ignores it after this many reactions; 0 for never.
    std::int64_t forgotten_after = 60 * play_ticks_per_second; ///< A gap of this many play ticks resets that count.
    std::vector<std::pair<std::size_t, std::size_t>> calls;    ///< The extras that it brings in: a kind, and how many.
    Seconds remembered = 0; ///< How long people who sense it, or are told of it, hold it against its source.
    double opinion = 0;     ///< How much that changes their opinion of the source; half as much if only told.
    double standing = 0;    ///< How much it changes the source's reputation with the faction of whoever senses it.
    Seconds wanted = 0;     ///< For a crime: how long its source is wanted once it has been witnessed.
    std::optional<double> secret;       ///< The least opinion of someone at which they are told of it.
    std::optional<std::size_t> accuses; ///< For a cry: the kind of stimulus of which it accuses the crier's partner.

    /// Whether it stands for a state of things, and so is raised again and again while that lasts.
    bool lasts() const { return raiser > Raiser::bump; }
};

/// The `reacts` key of an activity, which makes the activity a reaction.
struct Reaction {
    std::vector<std::size_t> to; ///< The kinds of stimulus that start it.
    Expression when{1};
    bool cuts_in = false;  ///< It may take over from a reaction of its own priority.
    bool abandons = false; ///< The person does not go back to what they were doing.
};

/// The settings of a stage in which a reaction walks toward or away from its cause.
struct Seeking {
    /// `stimulus` walks to where it happened, `away` flees from there, and `back` returns to where the person stood.
    /// `source` chases whoever caused the stimulus until they are caught, and `follow` keeps after them for `lasts`.
    enum class Goal : std::uint8_t { stimulus, source, away, back, follow };
    Goal goal = Goal::stimulus;
    float within = 1;          ///< Metres from the goal that count as there.
    float scatter = 0;         ///< Metres round the stimulus over which people spread or, for `away`, how far they run.
    std::int64_t lasts = 0;    ///< Play ticks after which a chase is given up.
    std::int64_t searches = 0; ///< Play ticks for which a chaser searches for someone whom they have lost.
};

/// The verb of the stages whose settings are a `Seeking`.
extern const Verb seek_verb;

/// One occurrence of a stimulus.
struct Stimulus {
    static constexpr std::uint16_t none = UINT16_MAX;

    std::uint16_t kind = none;
    Point point{};
    AreaId area = outdoors;
    PersonId source{};         ///< Who caused it, if anyone.
    Point source_point{};      ///< Where the source was. It equals `point` if there is no source.
    float range = 0;           ///< Metres.
    std::uint16_t item = none; ///< The item that the source held, or that landed.
    GameTime time{};
    PersonId target{}; ///< To whom it was done, if anyone.
    PlaceId place{};   ///< Where it was done, if at a place.
    PersonId crier{};  ///< For an accusation: who makes it. `source` is then the accused.
    void fields(auto& visit) {
        visit("kind", kind);
        visit("point", point);
        visit("area", area);
        visit("source", source);
        visit("source_point", source_point);
        visit("range", range);
        visit("item", item);
        visit("time", time);
        visit("target", target);
        visit("place", place);
        visit("crier", crier);
    }
};

/// What came of a stimulus for one person. The first four mean that the person did not sense it. From `no_reaction` on,
/// a later value explains more, so if several reactions are refused the highest is reported.
enum class Verdict : std::uint8_t {
    out_of_view,
    too_dark,
    behind_wall,
    source_unseen, ///< The kind has `source_seen`, and the person could not see the source.
    unless,        ///< One of the kind's `unless` conditions held.
    worn_off,      ///< The person has reacted to this kind too often.
    no_reaction,   ///< The person has no reaction to this kind.
    none_fits,     ///< The reaction's `when` was false.
    ruled_out,     ///< The reaction's activity could not be started.
    busy,          ///< The present activity could not be interrupted.
    ordered,       ///< An order of the game's forbade reactions.
    glanced,       ///< The person only turned to look.
    reacted,
};

/// One person's record of stimuli: the last one that reached them, and the one that they are reacting to.
struct Notice {
    /// How often the person has lately reacted to, or glanced at, one kind of stimulus.
    struct Weariness {
        std::uint16_t kind = Stimulus::none;
        std::uint32_t count = 0;
        PlayTime until; ///< When the count is forgotten.
        void fields(auto& visit) {
            visit("kind", kind);
            visit("count", count);
            visit("until", until);
        }
    };

    PersonId person;
    Stimulus last{};
    Verdict verdict = Verdict::no_reaction;
    ActivityId activity{};                ///< The reaction or, for `busy` and `glanced`, what the person was doing.
    std::uint8_t detail = 0;              ///< For `Verdict::unless`, the index of the condition that held.
    PlayTime kept_until{};                ///< After this the row may be dropped, unless the person is reacting.
    std::array<Weariness, 4> weariness{}; ///< Further kinds go in `Stimuli::more_weariness`.

    // The fields below are for the reaction on top of the person's stack, if there is one.
    Stimulus cause{};
    std::uint8_t stood = 0; ///< 1 if the person stood at `origin` when it began, and 0 if they were walking.
    Location origin{};
    Point origin_point{};    ///< Where the person was when it began.
    PlayTime chases_until{}; ///< When the present chase ends; zero between chases.
    Point chased{};          ///< Where they last knew the source to be.

    void fields(auto& visit) {
        visit("person", person);
        visit("last", last);
        visit("verdict", verdict);
        visit("activity", activity);
        visit("detail", detail);
        visit("kept_until", kept_until);
        visit("weariness", weariness);
        visit("cause", cause);
        visit("stood", stood);
        visit("origin", origin);
        visit("origin_point", origin_point);
        visit("chases_until", chases_until);
        visit("chased", chased);
    }
};

/// All of this feature's state.
struct Stimuli {
    /// A count that does not fit in its person's `Notice`.
    struct MoreWeariness {
        PersonId person;
        Notice::Weariness weariness;
        void fields(auto& visit) {
            visit("person", person);
            visit("weariness", weariness);
        }
    };

    /// Someone who has just taken part in a shared stay that raises that kind of stimulus, and so does not witness it.
    struct Party {
        /// The most by which the members of a meeting finish apart.
        static constexpr Seconds leeway = 5;

        PersonId person;
        std::uint16_t kind = 0;
        GameTime time;

        void fields(auto& visit) {
            visit("person", person);
            visit("kind", kind);
            visit("time", time);
        }
    };

    Array<Party> parties;                      ///< Oldest first.
    Array<Stimulus> waiting;                   ///< The stimuli that have yet to reach everyone, oldest first.
    std::uint32_t reached = 0;                 ///< The first of `waiting` is done with all people below this index.
    Array<Notice> notices;                     ///< Sorted by person.
    std::vector<MoreWeariness> more_weariness; ///< Sorted by person.

    /// Returns how often the notice's person has lately reacted to, or glanced at, that kind of stimulus.
    std::uint32_t repeats(const Notice& notice, std::size_t kind, PlayTime now) const {
        std::uint32_t count = 0;
        const auto add = [&](const Notice::Weariness& each) {
            count += each.kind == kind && each.until > now ? each.count : 0;
        };
        std::ranges::for_each(notice.weariness, add);
        std::ranges::for_each(std::ranges::equal_range(more_weariness, notice.person, {}, &MoreWeariness::person), add,
                              &MoreWeariness::weariness);
        return count;
    }
    void fields(auto& visit) {
        visit("waiting", visit.growing(waiting));
        visit("reached", reached);
        visit("notices", visit.growing(notices));
        visit("more_weariness", visit.growing(more_weariness));
        visit("parties", visit.growing(parties));
    }
};

constexpr const char* saved_name(Verdict value) {
    switch (value) {
    case Verdict::out_of_view: return "out_of_view";
    case Verdict::too_dark: return "too_dark";
    case Verdict::behind_wall: return "behind_wall";
    case Verdict::source_unseen: return "source_unseen";
    case Verdict::unless: return "unless";
    case Verdict::worn_off: return "worn_off";
    case Verdict::no_reaction: return "no_reaction";
    case Verdict::none_fits: return "none_fits";
    case Verdict::ruled_out: return "ruled_out";
    case Verdict::busy: return "busy";
    case Verdict::ordered: return "ordered";
    case Verdict::glanced: return "glanced";
    case Verdict::reacted: return "reacted";
    }
    return nullptr;
}

} // namespace populace::senses
