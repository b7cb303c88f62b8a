#pragma once

#include "state/map_definitions.hpp"

/// What people can notice, and how.
namespace populace {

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
    std::optional<std::vector<CohortId>> noticed_by; ///< Sorted. Without it, everyone.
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

/// Where a stage goes that is not a place.
struct Seeking {
    /// `follow` keeps after the source, `thing` fetches one of `items`, and `person` is one whom they know.
    enum class Aim : std::uint8_t { stimulus, source, away, back, unknown, follow, thing, person };

    Aim aim = Aim::stimulus;
    float within = 1;  ///< How near is near enough or, for a thing, to be fetched.
    float scatter = 0; ///< For `away`, how far.
    std::int64_t lasts = 0;
    std::vector<std::size_t> items;
};

enum class Facing : std::uint8_t { anywhere, place, stimulus, source };

} // namespace populace
