#pragma once

#include "core/limits.hpp"
#include "state/map_definitions.hpp"

/// Places that draw people in, and the scenes that are played at them.
namespace populace {

/// One `[objects.NAME]`: what the places of a kind offer to those who pass.
struct Object {
    struct Offer {
        ActivityId activity;
        double weight = 1;
    };

    std::string name;
    Where where;
    Target at;
    std::vector<Offer> offers;
    std::optional<std::vector<CohortId>> users; ///< Sorted. Without it, everyone.
    double chance = 0;                          ///< Over all the calls that someone hears as they walk past.
    float range = 6;
    double filled = 0; ///< The share of its places at which extras are found.
    bool sought = false;
};

/// A member of a scene by their position in it, a variable of a rule, or one of `Script::words`.
using Term = std::uint8_t;
constexpr Term first_variable = limits::scene_members; ///< It stands for whoever acts.
constexpr Term first_word = first_variable + limits::variables;
constexpr Term no_term = 255;
constexpr bool is_member(Term term) { return term < first_variable; }
constexpr bool is_variable(Term term) { return term >= first_variable && term < first_word; }

/// A name, and up to three terms.
using Tuple = std::array<Term, 4>;
constexpr Tuple no_tuple{no_term, no_term, no_term, no_term};

struct Pattern {
    Tuple tuple = no_tuple;
    bool negated = false;
};

struct Part {
    std::string name;
    Term word = no_term;
    std::size_t column = 0; ///< Among `Definitions::parts`.
    std::size_t fewest = 0;
    std::size_t most = limits::scene_members;
    std::vector<ActivityId> doing;            ///< Empty for anything.
    std::optional<std::vector<CohortId>> who; ///< Sorted.
    Expression when{1};
    std::optional<std::size_t> needs; ///< A part without which it has no place in the scene.
    bool groups = false;
};

struct SceneRule {
    std::string name;
    std::uint32_t parts = 0;         ///< One bit for each that may act.
    std::vector<Pattern> conditions; ///< The negated ones last.
    Expression when{1};
    std::uint8_t priority = 0;
    double weight = 1;
    double chance = 1;
    std::int64_t lasts = 0; ///< In play ticks; 0 for as long as its conditions hold.
    std::int64_t vary = 0;
    std::string gesture;
    std::int16_t look = -1;
    Term with = no_term;
    Term go = no_term;
    std::vector<Tuple> during;
    std::vector<Tuple> removes;
    std::vector<Tuple> adds;
    std::vector<std::string> lines;
    Deeds deeds;
    bool leaves = false;
};

/// One `[scenes.NAME]`: the parts and the rules of what is played at some places.
struct Script {
    /// The names of the tuples that every scene keeps, besides those of its parts.
    static constexpr Term at_word = first_word;
    static constexpr Term free_word = first_word + 1;

    std::string name;
    Where where;
    std::uint64_t fingerprint = 0; ///< Of its values. A scene outlasts a change to the world only if this does.
    Target at;
    std::vector<Part> parts;      ///< In the order in which they are cast.
    std::vector<SceneRule> rules; ///< Highest priority first.
    std::vector<std::string> words{"at", "free"};
    std::vector<Tuple> tuples; ///< At its start.
    std::int64_t every = play_ticks_per_second;
    bool matters = false; ///< Some rule changes a life, so it is played even where nobody looks.
};

/// `[groups]`.
struct GroupSettings {
    float widest = 0.8F; ///< The most metres by which a follower walks to the leader's side.
    std::int64_t turn = 4 * play_ticks_per_second;
    std::int16_t talk_look = -1;
    std::int16_t listen_look = -1;
};

} // namespace populace
