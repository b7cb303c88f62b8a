#pragma once

#include "state/map_definitions.hpp"

/// Who people are, what they know and what they are after. Grades, skills, goals and the progress of a building are
/// kept as variables, so that saves, the API and the inspector need know nothing more of them.
namespace populace {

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
    std::vector<std::pair<std::size_t, Count>> has;
    double chance = 1;
    double worth = 10;
    bool lifelong = false;
    Deeds deeds;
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
    CohortId becomes;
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
    CohortId bears;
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
    std::vector<KindId> kinds;            ///< Those that are remembered.
    Table<KindId, std::uint16_t> shelves; ///< Each kind's position among those, or past them.
};

} // namespace populace
