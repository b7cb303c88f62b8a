#pragma once

#include "core/report.hpp"
#include "core/time.hpp"
#include "expr/expression.hpp"
#include "model/location.hpp"
#include "model/verb.hpp"

#include <optional>
#include <utility>

/// Stimuli, the senses by which people notice them, and what each person has lately noticed.
namespace populace::senses {

enum class Sense : std::uint8_t { hearing, sight, touch };

struct Senses {
    float sight = 20;          ///< Metres ahead, in full light.
    std::optional<float> back; ///< It makes the field of view a triangle, whose tip is this far behind them.
    float angle = 60;
    float in_dark = 0.3F; ///< The share of their sight that is left without any light.
    float hearing = 1;
};

/// One `[stimuli.NAME]`.
struct StimulusKind {
    std::string name;
    Where where;
    Sense sense = Sense::hearing;
    float range = 10;
    bool source_seen = false;
    bool bump = false;
    std::optional<std::vector<ArchetypeId>> noticed_by; ///< Sorted. Without it, everyone.
    std::vector<Expression> unless;
    std::uint8_t wears_off = 0; ///< After this many reactions; 0 for never.
    std::int64_t forgotten_after = 60 * play_ticks_per_second;
    std::vector<std::pair<std::size_t, std::size_t>> calls; ///< A kind of extra, and how many.
    Seconds remembered = 0; ///< How long those who sense it, or are told of it, hold it against its source.
    double opinion = 0;
};

/// What makes an activity a reaction.
struct Reaction {
    std::vector<std::size_t> to;
    Expression when{1};
    bool cuts_in = false;  ///< It may take over from a reaction of its own priority.
    bool abandons = false; ///< What they were doing is not gone back to.
};

/// The settings of a stage in which a reaction walks toward or away from its cause.
struct Seeking {
    /// `source` ends once the person has caught up with whoever caused the stimulus, and `follow` keeps after them.
    enum class Goal : std::uint8_t { stimulus, source, away, back, follow };
    Goal goal = Goal::stimulus;
    float within = 1;       ///< Metres from the goal that count as there.
    float scatter = 0;      ///< Metres round the stimulus over which people spread or, for `away`, how far they run.
    std::int64_t lasts = 0; ///< Play ticks after which a chase is given up.
};

/// The verb of such a stage. Its settings are a `Seeking`.
extern const Verb seek_verb;

struct Stimulus {
    static constexpr std::uint16_t none = UINT16_MAX;

    std::uint16_t kind = none;
    Point point{};
    AreaId area = outdoors;
    PersonId source{};
    Point source_point{}; ///< Where they were. It is `point` for one that has no source.
    float range = 0;
    std::uint16_t item = none;
    GameTime time{};
    void fields(auto& visit) {
        visit("kind", kind);
        visit("point", point);
        visit("area", area);
        visit("source", source);
        visit("source_point", source_point);
        visit("range", range);
        visit("item", item);
        visit("time", time);
    }
};

/// What someone made of a stimulus. From `no_reaction` on, later ones are more telling.
enum class Verdict : std::uint8_t {
    out_of_view,
    too_dark,
    behind_wall,
    source_unseen,
    unless,
    worn_off,
    no_reaction,
    none_fits,
    ruled_out,
    busy,
    ordered,
    glanced,
    reacted,
};

/// The last stimulus that reached someone.
struct Notice {
    /// How often one kind has lately moved them.
    struct Weariness {
        std::uint16_t kind = Stimulus::none;
        std::uint32_t count = 0;
        PlayTime until;
        void fields(auto& visit) {
            visit("kind", kind);
            visit("count", count);
            visit("until", until);
        }
    };

    PersonId person;
    Stimulus last{};
    Verdict verdict = Verdict::no_reaction;
    ActivityId activity{};   ///< The one that the verdict speaks of.
    std::uint8_t detail = 0; ///< Which of `unless` held.
    PlayTime kept_until{};
    std::array<Weariness, 4> weariness{}; ///< Any more are in `Stimuli::more_weariness`.

    // For the reaction that is on top of their stack, if one is.
    Stimulus cause{};
    std::uint8_t stood = 0; ///< They were not walking, but at `origin`.
    Location origin{};
    Point origin_point{};
    PlayTime chases_until{}; ///< Zero between chases.
    Point chased{};          ///< Where their quarry was when they last took aim.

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

struct Stimuli {
    struct MoreWeariness {
        PersonId person;
        Notice::Weariness weariness;
        void fields(auto& visit) {
            visit("person", person);
            visit("weariness", weariness);
        }
    };

    Array<Stimulus> waiting;                   ///< Oldest first.
    std::uint32_t reached = 0;                 ///< The first of those has been through everyone under this row.
    Array<Notice> notices;                     ///< By person.
    std::vector<MoreWeariness> more_weariness; ///< By person.

    /// How often that kind has lately moved the person whose notice it is.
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
