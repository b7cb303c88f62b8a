#pragma once

#include "state/deed_definitions.hpp"
#include "state/stances.hpp"

/// What there is to notice, and who has noticed it.
namespace populace {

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
    Stance origin{};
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

/// Goods that lie on the ground, or are flying there. The accounts have them as set aside.
struct Thing {
    static constexpr std::int64_t longest_flight = 10 * play_ticks_per_second;

    std::uint32_t id = 0;
    std::uint16_t item = 0;
    Count count = 0; ///< 0 once it has gone, until its row is cleared out.
    Point point;
    AreaId area = outdoors;
    PersonId thrower;
    Point from;
    PlayTime thrown;
    PlayTime lands = PlayTime::never(); ///< Never once it has.
    GameTime expires = GameTime::never();
    void fields(auto& visit) {
        visit("id", id);
        visit("item", item);
        visit("count", count);
        visit("point", point);
        visit("area", area);
        visit("thrower", thrower);
        visit("from", from);
        visit("thrown", thrown);
        visit("lands", lands);
        visit("expires", expires);
    }
};

struct Things {
    /// It is not saved. state/thing_index.hpp keeps it.
    struct Index {
        static constexpr std::uint32_t none = UINT32_MAX;
        static constexpr float cell = 8; ///< Metres.

        std::vector<std::int64_t> lying;                    ///< By item.
        Array<std::uint32_t> firsts;                        ///< Lists of rows, by a hash of their item and cell.
        Array<std::uint32_t> next;                          ///< By row.
        Array<std::pair<GameTime, std::uint32_t>> expiries; ///< A heap, with ids. Some of those things have gone.
        std::size_t gaps = 0;                               ///< Rows whose thing has gone.
    };

    Array<Thing> rows; ///< By id.
    std::uint32_t last_id = 0;
    PlayTime next_landing = PlayTime::never(); ///< These two may be early.
    GameTime next_expiry = GameTime::never();
    Index index;
    void fields(auto& visit) {
        visit("rows", visit.growing(rows));
        visit("last_id", last_id);
        visit("next_landing", next_landing);
        visit("next_expiry", next_expiry);
    }
};

} // namespace populace
