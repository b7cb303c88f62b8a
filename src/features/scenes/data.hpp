// The data of scenes, which are people who do something together. There are three sorts, and each has a `Scene` row: a
// meeting, which a `pick` stage forms; a cast, which plays a script (`[scenes.NAME]`) at a place; and a group, which
// walks together. A script has parts for its actors and rules for what they do. The rules read and write tuples, which
// are small facts such as `ordered(ann, soup)`. A prop is the slots that share an anchor, such as a table. The types up
// to `GroupSettings`, and `Pick`, are content that is read from the world files. The others are state, and are saved.

#pragma once

#include "core/limits.hpp"
#include "features/deeds/data.hpp"
#include "features/speech/data.hpp"
#include "map/places.hpp"
#include "model/verb.hpp"

#include <array>

namespace populace::scenes {

/// One element of a tuple. Its value tells what it is: below `first_variable`, a member of the scene by position; from
/// there to `first_word`, a variable of a rule; from there on, one of `Script::words`.
using Term = std::uint8_t;

constexpr Term first_variable = limits::scene_members; ///< This variable is `?me`, the person who acts.

constexpr Term first_word = first_variable + limits::variables;

constexpr Term no_term = 255;

constexpr bool is_member(Term term) { return term < first_variable; }

constexpr bool is_variable(Term term) { return term >= first_variable && term < first_word; }

/// A fact: a name, followed by up to three terms. Unused terms are `no_term`.
using Tuple = std::array<Term, 4>;

constexpr Tuple no_tuple{no_term, no_term, no_term, no_term};

/// One condition of a rule: a tuple that may hold variables. If it is `negated`, no tuple may match it.
struct Pattern {
    Tuple tuple = no_tuple;
    bool negated = false;
};

/// One `parts.NAME` of a script, such as a waiter or a diner.
struct Part {
    std::string name;
    Term word = no_term;    ///< The part's name as a term, for tuples such as `waiter(?who)`.
    std::size_t column = 0; ///< The index of its name in `Content::parts`.
    std::size_t fewest = 0; ///< No rule starts while the part has fewer holders than this.
    std::size_t most = limits::scene_members;
    std::vector<ActivityId> doing;               ///< A holder must be doing one of these. Empty allows any.
    std::optional<std::vector<ArchetypeId>> who; ///< Who may hold it, sorted. Without it, anyone may.
    Expression when{1};
    std::optional<std::size_t> needs; ///< Another part, which must have a holder for this one to have any.
    bool groups = false;              ///< If true, holders who share a prop leave together as a group.
};

/// One `rules.NAME` of a script: an action that an actor may take, and the conditions for taking it.
struct SceneRule {
    std::string name;
    std::uint32_t parts = 0;         ///< One bit for each part whose holders may take the action.
    std::vector<Pattern> conditions; ///< The `if` key. The negated patterns come last.
    Expression when{1};
    std::uint8_t priority = 0;
    double weight = 1;
    double chance = 1;
    std::int64_t lasts = 0; ///< In play ticks. With 0, the action goes on for as long as its conditions hold.
    std::int64_t vary = 0;  ///< The most play ticks by which the length may differ from `lasts`.
    std::string gesture;
    std::int16_t look = -1;     ///< The index of `gesture` in `Content::looks`.
    Term with = no_term;        ///< The member or prop to face. A member is also the partner in `when` and `deeds`.
    Term go = no_term;          ///< The member or prop to walk over to.
    std::vector<Tuple> during;  ///< Tuples that hold while the action runs.
    std::vector<Tuple> removes; ///< Patterns whose matches are removed as the action ends.
    std::vector<Tuple> adds;    ///< Tuples that are added after that.
    speech::Prompt speech;
    deeds::Deeds deeds;
    bool leaves = false; ///< If true, the actor's stay ends with the action.
};

/// One `[scenes.NAME]`: the parts and the rules of a scene that is played at a place, or at each place of a kind.
struct Script {
    /// The names of the built-in tuples `at(?person, ?prop)` and `free(?person)`. Each part has a built-in tuple too.
    static constexpr Term at_word = first_word;
    static constexpr Term free_word = first_word + 1;

    std::string name;
    Where where;
    /// A hash of its values in the files. A running scene survives a change of content only if this stays the same.
    std::uint64_t fingerprint = 0;
    Target at;
    std::vector<Part> parts;                      ///< In the order in which a newcomer is tried for them.
    std::vector<SceneRule> rules;                 ///< Highest priority first.
    std::vector<std::string> words{"at", "free"}; ///< Every name and word that its tuples use.
    std::vector<Tuple> tuples;                    ///< The tuples that hold when the scene starts.
    std::int64_t every = play_ticks_per_second;   ///< Play ticks between checks of the rules for a free actor.
    bool matters = false; ///< True if a rule has deeds or `leaves`, so that the scene is played even when unseen.
};

/// The `[groups]` section.
struct GroupSettings {
    float widest = 0.8F;                           ///< The most metres by which a follower walks to the leader's side.
    std::int64_t turn = 4 * play_ticks_per_second; ///< Play ticks for which each member talks.
    std::int16_t talk_look = -1;
    std::int16_t listen_look = -1;
};

/// A person's meeting and group, and their links in the list of people staying at their place. Only social places keep
/// that list: those at which a script is played or some activity looks for other people.
struct Company {
    SceneId scene; ///< The meeting that a `pick` formed, or none.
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

/// Who is staying at one social place.
struct Gathering {
    PersonId first;            ///< The head of the list, which goes on through `Company::next`.
    std::uint32_t waiting = 0; ///< How many in the list are waiting for a partner. They are at its front.
    SceneId staged;            ///< The cast that is playing here, or none.
    void fields(auto& visit) {
        visit("first", first);
        visit("waiting", waiting);
        visit("staged", staged);
    }
};

/// The members of one meeting, cast or group.
struct Scene {
    /// At a meeting, the first member stands still and the others come over. In a group, the first member leads.
    std::array<PersonId, limits::scene_members> members;
    std::uint8_t size = 0;   ///< 0 marks a free row.
    std::uint32_t draw = 0;  ///< A random seed that the members share, so that they stay equally long.
    GameTime joinable_until; ///< For a meeting: the last time at which anyone more may join.
    SceneId next_free;       ///< For a free row: the next free row.
    std::uint32_t play = 0;  ///< For a cast: its index in `Scenes::plays`.

    std::span<const PersonId> people() const { return {members.data(), size}; }
    /// Returns the person's index in `members`, or `size` if the person is not a member.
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

/// The term that each variable of a rule stands for, or `no_term` for a variable that is not bound.
using Bindings = std::array<Term, limits::variables>;

/// One member of a cast: their part, and the action that they are taking.
struct Actor {
    static constexpr std::uint8_t no_rule = 255;

    std::uint8_t part = 0;
    Term prop = no_term;         ///< The anchor of the actor's slot, such as a table.
    std::uint8_t rule = no_rule; ///< The action under way, as an index into `Script::rules`.
    Bindings bindings{};
    PlayTime until = PlayTime::never(); ///< When the action ends. Never if there is none, or it has no `lasts`.
    void fields(auto& visit) {
        visit("part", part);
        visit("prop", prop);
        visit("rule", rule);
        visit("bindings", bindings);
        visit("until", until);
    }
};

/// The running state of one script at one place.
struct Play {
    PlaceId place; ///< None marks a free row.
    std::uint16_t script = 0;
    std::array<Actor, limits::scene_members> actors; ///< In the same order as `Scene::members`.
    std::array<Tuple, limits::tuples> tuples{};      ///< The script's starting tuples and those that rules have added.
    std::uint8_t tuple_count = 0;
    std::vector<Tuple> more_tuples;      ///< The overflow, used only when `tuples` is full.
    std::uint8_t fired = Actor::no_rule; ///< The last rule with `lasts` to start, or else the first without.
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

/// All the state of this feature.
struct Scenes {
    Table<PersonId, Company> company;
    Table<PlaceId, Gathering> gatherings;
    Table<SceneId, Scene> rows;
    SceneId first_free;
    Array<Play> plays;
    Array<PlayTime> dues; ///< By play: when its rules are next checked. Never while it waits to be seen.
    PlayTime next_due = PlayTime::never(); ///< No play is due before this.
    Array<std::uint32_t> spare_plays;      ///< The indexes of the free rows of `plays`.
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
    Expression with{1};   ///< The condition that a partner must meet.
    std::size_t most = 3; ///< The person joins a meeting only if it has fewer members than this.
};

/// `pick = "partner"`: the person waits at their place until someone will join them. Its settings are a `Pick`.
extern const Verb pick_verb;

} // namespace populace::scenes
