#pragma once

#include "state/scene_definitions.hpp"

#include <span>

/// Who is together with whom.
namespace populace {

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

} // namespace populace
