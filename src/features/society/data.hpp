#pragma once

#include "core/limits.hpp"
#include "core/maths.hpp"
#include "features/deeds/data.hpp"

#include <array>

/// Who people are, whom and what they know, and what they are after. Each person has a fixed number of rows for
/// ties, news and memories, so none of it grows with time. Grades, skills, goals and the progress of a building are
/// kept as variables, so that saves, the API and the inspector need know nothing more of them.
namespace populace::society {

/// A trait that everyone has to some degree, from 0 to 100.
struct Grade {
    std::string name;
    std::size_t column = 0;
    std::array<double, 2> range{0, 100};
    double varies = 20;                                 ///< A child's, from the mean of their parents'.
    std::vector<std::pair<std::size_t, double>> drains; ///< A need, and what it loses in an hour at 100.
    double sight = 0;                                   ///< The share that it adds at 100.
};

struct Skill {
    std::size_t column = 0;
    double gain = 5;  ///< From one use, for a beginner.
    double fades = 1; ///< Each day.
};

/// One `[goals.NAME]`.
struct Ambition {
    /// The words of its variable.
    enum class Status : std::uint8_t { none, held, reached };

    std::string name;
    std::size_t var = 0;
    Expression wanted{1};
    Expression reached{1};
    std::vector<std::pair<std::size_t, goods::Count>> has;
    double chance = 1;
    double worth = 10;
    bool lifelong = false;
    deeds::Deeds deeds;
};

/// What holding an item is worth to someone.
struct Want {
    std::size_t item = 0;
    Expression worth{1}; ///< Of the first.
    Expression plenty{10};
};

/// What a role says of its people's lives and minds.
struct Character {
    bool explores = false;         ///< They know only the places that they have seen or been told of.
    std::array<Seconds, 2> span{}; ///< Zero for those who do not age.
    std::array<Seconds, 2> age{};  ///< Of those who are not born in the world.
    std::optional<bool> female;
    Seconds grows_up = 0; ///< The age at which they join `becomes`.
    ArchetypeId becomes;
    Seconds remains = 6 * hour;                                        ///< From their death until they are removed.
    std::array<std::vector<std::string>, 2> names;                     ///< Female, male.
    std::vector<std::pair<std::size_t, std::array<double, 2>>> starts; ///< A grade's or skill's column, and its range.
    std::vector<std::size_t> goals;
    std::vector<std::vector<ActivityId>> priorities;
    std::vector<Want> wants;
    std::vector<std::pair<std::size_t, double>> need_weights; ///< Those that are not 1.
    std::size_t plan_steps = 4;
    std::size_t plan_budget = 240;
    double hour_worth = 0.1;
};

/// The deeds that move no goods, but change what people are to each other and to places.
struct SocialDeeds {
    std::vector<std::size_t> trains;
    std::optional<Expression> builds;
    std::optional<Expression> bonds;
    std::optional<Expression> impresses;
    std::size_t tells_places = 0;
    std::size_t tells_news = 0;
    std::optional<std::size_t> settles;
    bool weds = false;
    bool claims = false;
    ArchetypeId bears;
};

/// How an activity picks someone whom they know.
struct Choosing {
    Expression with{1};
    float within = 100;
};

struct SocietySettings {
    bool used = false;
    bool has_explorers = false;
    bool has_drains = false;
    std::vector<Grade> grades;
    std::vector<Skill> skills;
    std::vector<Ambition> goals;
    std::optional<std::size_t> built; ///< The variable, in a world that has plots.
    std::size_t built_column = 0;

    std::size_t places = 6; ///< That someone remembers of each kind.
    std::size_t people = 24;
    std::size_t news = 4;
    std::size_t circles = 3;
    float cell = 10; ///< Metres to a side of a cell of what they have explored.
    Seconds stale = 2 * day;
    std::vector<KindId> kinds;                 ///< Those that are remembered.
    Table<KindId, std::uint16_t> kind_columns; ///< Each kind's position among those, or past them.
};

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
struct LifeEvent {
    enum class Kind : std::uint8_t { birth, coming_of_age, burial };

    Kind kind = Kind::birth;
    GameTime time;
    Known who;
    Known other{};
    ArchetypeId archetype{};
    void fields(auto& visit) {
        visit("kind", kind);
        visit("time", time);
        visit("who", who);
        visit("other", other);
        visit("archetype", archetype);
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
    Array<LifeEvent> life_events;          ///< By time.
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
        visit("life_events", visit.growing(life_events));
        visit("standing", standing);
    }
};

constexpr const char* saved_name(LifeEvent::Kind value) {
    switch (value) {
    case LifeEvent::Kind::birth: return "birth";
    case LifeEvent::Kind::coming_of_age: return "coming_of_age";
    case LifeEvent::Kind::burial: return "burial";
    }
    return nullptr;
}

} // namespace populace::society
