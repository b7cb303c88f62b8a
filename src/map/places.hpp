// The places that people go to, their kinds and their slots, as `Map` holds them. A slot is room for one person at a
// place. A kind, such as "tavern", is a group of places and also the source of their default settings.

#pragma once

#include "core/report.hpp"
#include "core/schedule.hpp"
#include "features/goods/data.hpp"
#include "features/queues/data.hpp"
#include "map/buildings.hpp"
#include "map/nav_point.hpp"

namespace populace::inline map {

constexpr std::uint32_t unlimited = UINT32_MAX;

/// Decides who may enter a place. Every choice reads this, so it is stored apart from the rest of the `Place`.
struct Admission {
    std::uint32_t slots = unlimited;    ///< How many ordinary slots the place has.
    std::uint32_t visitors = unlimited; ///< How many of those are open to people who neither live nor work there.
    ScheduleId hours = any_time;
    bool shelters : 1 = false; ///< People there are under a roof.
    bool owned : 1 = false;    ///< Only its owners, and those who live or work there, may use the place.
    bool bounded : 1 = false;  ///< The place covers `Place::bounds`, rather than being a point.
    bool social : 1 = false;   ///< Someone may look for a partner or a foe here.
    bool fitted : 1 = false;   ///< The place's fitting describes slots.
    bool staffed : 1 = false;  ///< The place is open only while a post there is manned, or someone serves.
    bool gone : 1 = false;     ///< The game has removed the place, but its kinds still list it.
    bool staged : 1 = false;   ///< A scene's script is played here.
    bool plot : 1 = false;     ///< The place can be used only once it has been built.
    bool queue : 1 = false;    ///< Its slots are given out in order of arrival, and people wait in line for them.
};

/// An index into `Map::slot_names`.
using SlotName = std::uint16_t;

/// The name of the slots that `Admission` counts. Anyone who does not ask for a named slot takes one of these.
constexpr SlotName ordinary = 0;

/// A slot that the world files describe, such as a seat or the position behind a counter.
struct Slot {
    SlotName name = ordinary;
    std::optional<Point> offset; ///< Where its holder stands, in metres from the place's position.
    std::optional<float> facing; ///< Degrees from +x toward +y.
    std::string anchor;          ///< A name for the game, such as a socket on a prop.
    std::string pose{};          ///< How its holder is shown, such as "sit"; may be empty.
    /// Where its holder gets in and out, in metres from the slot, if the world files say.
    std::optional<Vector> approach{};
};

/// Something that people turn to: a point, a place, or else the nearest scenery with the look `name`.
struct Focus {
    std::optional<Point> point;
    PlaceId place;
    std::string name; ///< As written; empty for a point.
    Where where;
};

/// The goods and described slots that only some places have. The places of a kind share one fitting unless they
/// override it.
struct Fitting {
    goods::Belongings belongings;
    PlanId plan{}; ///< None for a place that has no building.
    std::vector<Slot> slots;
    std::optional<Focus> focus; ///< What those who stay there face.
    queues::Settings queue;
    float space_per_visitor = 0; ///< Square metres; 0 if the place's size does not limit its visitors.
};

/// The empty fitting.
constexpr FittingId bare{0};

enum class Goal : std::uint8_t { here, home, work, kind, shelter, place, first_of };

/// Where an activity or a stage goes. `kind` and `place` are used only with the goals that need them.
struct Target {
    Goal goal = Goal::here;
    KindId kind{};
    SlotName slot = ordinary;
    PlaceId place{};
    bool to_build = false;     ///< The person goes there to build, so an unbuilt plot will do.
    bool even_if_shut = false; ///< Opening hours do not bind the person there, as for a patrol or a burglar.
    std::uint32_t list = 0; ///< For `Goal::first_of`: the row of `Map::target_lists` whose targets are tried in turn.
    bool operator==(const Target&) const = default;
};

/// Returns the goal's bit in a mask of a person's own addresses: 1 for home, 2 for work and 0 for any other goal.
constexpr std::uint8_t address_bit(Goal goal) {
    return static_cast<std::uint8_t>((goal == Goal::home ? 1 : 0) + (goal == Goal::work ? 2 : 0));
}

struct Place {
    std::string name;
    std::string title; ///< The name to display; may be empty.
    KindId kind;       ///< The first of its kinds.
    AreaId area = outdoors;
    Point position;
    Bounds bounds;       ///< Valid only with `Admission::bounded`.
    float residents = 1; ///< Its weight when homes are shared out.
    float workers = 1;   ///< Its weight when jobs are shared out.
    Where where;
    FittingId fitting = bare;
    bool meant_unreachable = false; ///< Nobody is meant to reach the place, though extras may be found there.
    /// If this is not 0, the ground beside the place has been removed. It is then out of reach until there is ground
    /// within this many metres again.
    float reach = 0;
};

/// The settings of a kind of street furniture, whose places are generated beside the doors of other places.
struct Beside {
    std::vector<KindId> hosts; ///< The kinds whose places get a piece.
    double share = 1;          ///< The share of those places that get one.
    Vector offset{3, -1.5F};   ///< Metres from the door, with the street toward -y.
    float clear = 1.5F;        ///< The radius that a piece takes up, in metres.
};

struct Kind {
    std::string name;
    Where where;
    /// This and the next three fields are the defaults for the kind's places.
    Admission admission;
    std::optional<float> residents;
    std::optional<float> workers;
    FittingId fitting = bare;

    std::vector<PlaceId> places;                       ///< In order of id.
    std::vector<std::pair<float, PlaceId>> workplaces; ///< The x and id of each place that takes workers, sorted.
    float heaviest = 0;                                ///< The largest `residents` or `workers` of any of `places`.
    bool sought = false;                               ///< Some stage goes to a place of this kind.
    /// The game has added a place with the kind's own opening hours, which no place of the world files had.
    bool has_gained_hours = false;
    double people_per_place = 0; ///< `[town]` generates one place for this many people; 0 for none.
    std::uint32_t crew = 0;      ///< The fewest people who serve with which one of its places opens; 0 to open all.
    std::optional<Beside> beside;
    Vector footprint;                 ///< The metres of grid that each place's building blocks, behind its door.
    std::vector<std::string> titles;  ///< The names that its generated and staked places are given in turn.
    std::optional<float> staked_size; ///< Set if places of the kind can be staked: the side of their bounds, or 0.

    /// Returns whether people make places of the kind as the world runs.
    bool may_gain_places() const { return beside || staked_size; }
    /// Returns a kind that has only what this one gives to its places.
    Kind defaults() const {
        Kind keys;
        keys.admission = admission;
        keys.residents = residents;
        keys.workers = workers;
        keys.fitting = fitting;
        return keys;
    }
    /// Returns the name of the place whose key has that number, which is empty if the kind lists none.
    std::string title_for(std::uint64_t seed, std::size_t number) const {
        return titles.empty() ? "" : titles[static_cast<std::size_t>((seed + number) % titles.size())];
    }
};

/// An entry in the index of places by position. A place has one for each of its kinds. The index cuts the map into
/// bands, which are strips of `band_width` metres in y.
struct Landmark {
    static constexpr float band_width = 16;
    static std::int32_t band_of(float y) { return static_cast<std::int32_t>(std::floor(y / band_width)); }

    std::int32_t band = 0;
    Point point;
    PlaceId place;
    KindId kind;
};

/// A post or a rule at one of its places. A rule of the whole world has no place.
struct Site {
    std::uint32_t row = 0; ///< The index of the post or the rule in the content.
    PlaceId place;
    auto operator<=>(const Site&) const = default;
    void fields(auto& visit) {
        visit("row", row);
        visit("place", place);
    }
};

} // namespace populace::inline map
