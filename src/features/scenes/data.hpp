#pragma once

#include "core/limits.hpp"
#include "features/deeds/data.hpp"
#include "map/places.hpp"
#include "model/verb.hpp"

#include <array>

/// People who do something together: a meeting that a `pick` formed, the cast of a script at a place, or a group.
namespace populace::scenes {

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
    std::size_t column = 0; ///< Among `Content::parts`.
    std::size_t fewest = 0;
    std::size_t most = limits::scene_members;
    std::vector<ActivityId> doing;               ///< Empty for anything.
    std::optional<std::vector<ArchetypeId>> who; ///< Sorted.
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
    deeds::Deeds deeds;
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

/// A person's scenes, and their links in the list of those staying at a social place.
struct Company {
    SceneId scene; ///< The one that a `pick` formed.
    SceneId group;
    PersonId next;
    PersonId previous;
    void fields(auto& visit) {
        visit("scene", scene);
        visit("group", group);
        visit("next", next);
        visit("previous", previous);
    }
};

struct Gathering {
    PersonId first;
    std::uint32_t waiting = 0; ///< How many of them are looking for a partner.
    SceneId staged;
    void fields(auto& visit) {
        visit("first", first);
        visit("waiting", waiting);
        visit("staged", staged);
    }
};

/// People who met by a `pick`, the cast of a script at a place, or a group.
struct Scene {
    /// At a meeting the first stands still and the others come over. In a group the first leads.
    std::array<PersonId, limits::scene_members> members;
    std::uint8_t size = 0;  ///< 0 marks a free row.
    std::uint32_t draw = 0; ///< Shared, so that members stay equally long.
    GameTime joinable_until;
    SceneId next_free;
    std::uint32_t play = 0; ///< For a cast: its row among `Scenes::plays`.

    std::span<const PersonId> people() const { return {members.data(), size}; }
    /// `size` for someone who is not in it.
    std::size_t position_of(PersonId id) const {
        return static_cast<std::size_t>(std::ranges::find(people(), id) - people().begin());
    }
    void fields(auto& visit) {
        visit("members", members);
        visit("size", size);
        visit("draw", draw);
        visit("joinable_until", joinable_until);
        visit("next_free", next_free);
        visit("play", play);
    }
};

/// What each variable of a rule stands for.
using Bindings = std::array<Term, limits::variables>;

struct Actor {
    static constexpr std::uint8_t no_rule = 255;

    std::uint8_t part = 0;
    Term prop = no_term; ///< The anchor of their slot.
    std::uint8_t rule = no_rule;
    Bindings bindings{};
    PlayTime until = PlayTime::never(); ///< Never for an action that lasts while its conditions hold.
    void fields(auto& visit) {
        visit("part", part);
        visit("prop", prop);
        visit("rule", rule);
        visit("bindings", bindings);
        visit("until", until);
    }
};

/// How a script stands at one place.
struct Play {
    PlaceId place; ///< None marks a free row.
    std::uint16_t script = 0;
    std::array<Actor, limits::scene_members> actors; ///< As its scene's members.
    std::array<Tuple, limits::tuples> tuples{};
    std::uint8_t tuple_count = 0;
    std::vector<Tuple> more_tuples; ///< Those that come after a full `tuples`.
    std::uint8_t fired = Actor::no_rule;
    PlayTime fired_at;
    void fields(auto& visit) {
        visit("place", place);
        visit("script", script);
        visit("actors", actors);
        visit("tuples", tuples);
        visit("tuple_count", tuple_count);
        visit("more_tuples", visit.growing(more_tuples));
        visit("fired", fired);
        visit("fired_at", fired_at);
    }
};

struct Scenes {
    Table<PersonId, Company> company;
    Table<PlaceId, Gathering> gatherings;
    Table<SceneId, Scene> rows;
    SceneId first_free;
    Array<Play> plays;
    Array<PlayTime> dues; ///< By play: when its rules are next looked at. Never while it waits to be seen.
    PlayTime next_due = PlayTime::never();
    Array<std::uint32_t> spare_plays;
    void fields(auto& visit) {
        visit("company", company);
        visit("gatherings", gatherings);
        visit("rows", visit.growing(rows));
        visit("first_free", first_free);
        visit("plays", visit.growing(plays));
        visit("dues", visit.growing(dues));
        visit("next_due", next_due);
        visit("spare_plays", visit.growing(spare_plays));
    }
};

/// The settings of a `pick` stage.
struct Pick {
    Expression with{1};   ///< Whom it accepts.
    std::size_t most = 3; ///< The size of the meeting that it forms.
};

/// `pick = "partner"`: the person waits at their place until someone will join them. Its settings are a `Pick`.
extern const Verb pick_verb;

} // namespace populace::scenes
