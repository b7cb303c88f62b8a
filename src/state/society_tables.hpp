#pragma once

#include "core/limits.hpp"
#include "state/side_tables.hpp"

/// Lives, ties and memories. Each person has a fixed number of rows, so none of it grows with time.
namespace populace {

/// Someone whose row may have changed hands since.
struct Known {
    PersonId row;
    std::uint32_t serial = 0;

    explicit operator bool() const { return static_cast<bool>(row); }
    /// Whether both are somebody, and the same.
    bool is(const Known& other) const { return row && other.row && serial == other.serial; }
    void fields(auto& visit) {
        visit("row", row);
        visit("serial", serial);
    }
};

struct Life {
    static constexpr std::uint8_t no_circle = UINT8_MAX;

    std::int64_t born = 0; ///< Game seconds, which may be before the world began.
    GameTime dies = GameTime::never();
    GameTime review; ///< When their skills next fade, and they think over their goals and circles.
    std::uint8_t female = 0;
    std::uint8_t householder = 0;
    std::uint8_t circle = no_circle; ///< The one that they lean toward.
    std::uint16_t generation = 0;
    std::uint16_t children = 0;
    PlaceId origin; ///< Where their mother's line began.
    Known spouse;
    std::array<Known, 2> parents;            ///< Mother and father.
    std::array<std::string, 2> parent_names; ///< These outlast them.

    void fields(auto& visit) {
        visit("born", born);
        visit("dies", dies);
        visit("review", review);
        visit("female", female);
        visit("householder", householder);
        visit("circle", circle);
        visit("generation", generation);
        visit("children", children);
        visit("origin", origin);
        visit("spouse", spouse);
        visit("parents", parents);
        visit("mother_name", visit.growing(parent_names[0]));
        visit("father_name", visit.growing(parent_names[1]));
    }
};

struct Tie {
    Known who;
    float opinion = 0; ///< From -100 to 100.
    GameTime met;
    std::uint8_t circle = Life::no_circle;
    void fields(auto& visit) {
        visit("who", who);
        visit("opinion", opinion);
        visit("met", met);
        visit("circle", circle);
    }
};

/// That someone caused a stimulus of a kind that is remembered.
struct News {
    Known culprit;
    Known teller; ///< Nobody for what they sensed themselves.
    std::uint16_t kind = 0;
    GameTime time;
    std::uint8_t settled = 0; ///< They have acted on it, and keep it only so as not to hear it anew.
    void fields(auto& visit) {
        visit("culprit", culprit);
        visit("teller", teller);
        visit("kind", kind);
        visit("time", time);
        visit("settled", settled);
    }
};

/// A place as it was when it was last seen.
struct Recollection {
    PlaceId place;
    GameTime seen;
    std::uint8_t built = 0; ///< In hundredths.
    std::uint8_t householders = 0;
    std::uint8_t told = 0;
    void fields(auto& visit) {
        visit("place", place);
        visit("seen", seen);
        visit("built", built);
        visit("householders", householders);
        visit("told", told);
    }
};

/// The ground that someone has seen, in cells round where their life began.
struct Fog {
    static constexpr std::size_t side = 32;

    Point corner;
    std::array<std::uint32_t, side> seen{}; ///< One bit for each cell, row by row.
    std::uint8_t lifted = 0;                ///< There is nowhere left to explore.
    void fields(auto& visit) {
        visit("corner", corner);
        visit("seen", seen);
        visit("lifted", lifted);
    }
};

/// The person whom a frame that is `sought` is about.
struct Quarry {
    Known who;
    std::uint8_t tries = 0;
    void fields(auto& visit) {
        visit("who", who);
        visit("tries", tries);
    }
};

/// The options that a planner has still to start.
struct Plan {
    std::array<std::uint8_t, limits::plan_steps> steps{};
    std::uint8_t size = 0;
    float value = 0; ///< Of the whole, when it was made.

    std::span<const std::uint8_t> list() const { return {steps.data(), size}; }
    void fields(auto& visit) {
        visit("steps", steps);
        visit("size", size);
        visit("value", value);
    }
};

/// What changes the tables of people, and so waits for the end of a tick.
struct Passage {
    enum class Kind : std::uint8_t { birth, coming_of_age, burial };

    Kind kind = Kind::birth;
    GameTime time;
    Known who;
    Known other{};
    CohortId cohort{};
    void fields(auto& visit) {
        visit("kind", kind);
        visit("time", time);
        visit("who", who);
        visit("other", other);
        visit("archetype", cohort);
    }
};

struct Household {
    std::uint32_t residents = 0;
    std::uint32_t householders = 0;
};

struct Society {
    Table<PersonId, Life> lives;
    Columns<Tie> ties;
    Columns<News> news;
    Columns<Recollection> recollections; ///< A shelf for each kind.
    Columns<std::uint8_t> stocks;        ///< By recollection and item.
    Table<PersonId, Fog> fogs;
    Table<PersonId, Quarry> quarries;
    Table<PersonId, Plan> plans;
    Array<Passage> passages;               ///< By time.
    Table<PlaceId, std::uint8_t> standing; ///< Whether its footprint bars the way.
    Table<PlaceId, Household> households;  ///< An index of the living, which is not saved.

    void fields(auto& visit) {
        visit("lives", lives);
        visit("ties", ties);
        visit("news", news);
        visit("recollections", recollections);
        visit("stocks", stocks);
        visit("fogs", fogs);
        visit("quarries", quarries);
        visit("plans", plans);
        visit("life_events", visit.growing(passages));
        visit("standing", standing);
    }
};

} // namespace populace
