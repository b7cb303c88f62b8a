// The data of society: who people are, whom and what they know, and what they are after. The types up to
// `SocietySettings` are content that is read from the world files, and the rest are state. Each person has a fixed
// number of rows for ties, news and memories of places, so none of it grows with time. Grades, skills, goals and the
// progress of a building are kept as ordinary variables, so that saves, the API and the inspector need know nothing
// more of them. A `column` is the position of such a variable in each person's or place's row of variables.

#pragma once

#include "core/limits.hpp"
#include "core/maths.hpp"
#include "features/deeds/data.hpp"

#include <array>

namespace populace::society {

/// A graded trait: one that everyone has to some degree, from 0 to 100.
struct Grade {
    std::string name;
    std::size_t column = 0;
    std::array<double, 2> range{0, 100}; ///< Each person's value is drawn from this range.
    double varies = 20;                  ///< How far a child's value may be from the mean of the parents' values.
    /// Each entry is a need, and how much that need loses in an hour for someone whose value is 100.
    std::vector<std::pair<std::size_t, double>> drains;
    double sight = 0; ///< The share by which a value of 100 lengthens the person's sight.
};

/// One `[skills.NAME]`. A person's level runs from 0 to 100.
struct Skill {
    std::size_t column = 0;
    double gain = 5;  ///< What one use adds for a beginner. It shrinks to nothing at level 100.
    double fades = 1; ///< What the level loses each day.
};

/// One `[goals.NAME]`.
struct Ambition {
    /// The values of the goal's variable, in the order of its words.
    enum class Status : std::uint8_t { none, held, reached };

    std::string name;
    std::size_t var = 0;  ///< The index in `Content::vars` of the variable that holds each person's `Status`.
    Expression wanted{1}; ///< The condition for taking the goal up and keeping it.
    Expression reached{1};
    /// The items, and how many of each, that the person must hold to reach the goal.
    std::vector<std::pair<std::size_t, goods::Count>> has;
    double chance = 1;     ///< The chance of taking it up at a daily review.
    double worth = 10;     ///< What holding `has` is worth to the choosers that look ahead.
    bool lifelong = false; ///< If true, its chance is drawn once and it is reached once.
    deeds::Deeds deeds;    ///< Done as it is reached.
};

/// What holding an item is worth to someone. Holding n of it is worth `worth * plenty * n / (n + plenty)`.
struct Want {
    std::size_t item = 0;
    Expression worth{1};   ///< About what the first one is worth.
    Expression plenty{10}; ///< The count at which the average worth has halved.
};

/// What a role says of its people's lives, and of how they choose activities.
struct Character {
    bool explores = false;         ///< If true, the people know only the places that they have seen or been told of.
    std::array<Seconds, 2> span{}; ///< The shortest and longest life. Zero for people who never die of old age.
    std::array<Seconds, 2> age{};  ///< The range of starting ages, for people who are not born in the world.
    std::optional<bool> female;    ///< Without a value, half are female.
    Seconds grows_up = 0;          ///< The age at which a person changes to the archetype `becomes`.
    ArchetypeId becomes;
    Seconds remains = 6 * hour;                    ///< The time from a person's death until they are removed.
    std::array<std::vector<std::string>, 2> names; ///< Female names, then male names.
    std::vector<std::string> surnames;
    double grudges = 0; ///< The share of their grudges that passes to their children when they die.
    /// Each entry is the column of a grade or a skill, and the range from which its starting value is drawn.
    std::vector<std::pair<std::size_t, std::array<double, 2>>> starts;
    std::vector<std::size_t> goals;                  ///< Indexes into `SocietySettings::goals`.
    std::vector<std::vector<ActivityId>> priorities; ///< Tiers of equally pressing activities, the most pressing first.
    std::vector<Want> wants;
    std::vector<std::pair<std::size_t, double>> need_weights; ///< A need and its weight. Needs not listed weigh 1.
    std::size_t plan_steps = 4;                               ///< The most activities in a plan.
    std::size_t plan_budget = 240;                            ///< About how many steps one search for a plan may try.
    double hour_worth = 0.1;                                  ///< What an hour costs a planner.
    double others_worth = 0.5; ///< How much a planner minds the good of someone whom they think the best of.
    Expression margin{0.25};   ///< The share by which they want to come out ahead in a bargain.
};

/// The deeds (results of an activity, a rule or a goal) that move no goods, but change skills, buildings, and what
/// people are to each other.
struct SocialDeeds {
    std::vector<std::size_t> trains;     ///< The skills that improve.
    std::optional<Expression> builds;    ///< Added to the place's `built`, which runs from 0 to 1.
    std::optional<Expression> bonds;     ///< Added to the person's opinion of the partner.
    std::optional<Expression> impresses; ///< Added to the partner's opinion of the person.
    std::size_t tells_places = 0;        ///< The most places that the partner is told of.
    std::size_t tells_news = 0;          ///< The most pieces of news that the partner is told.
    std::optional<std::size_t> settles;  ///< A kind of stimulus. The person's news of it about the partner is settled.
    bool weds = false;                   ///< The person marries the partner.
    bool claims = false;                 ///< The person becomes a householder of the place.
    ArchetypeId bears;                   ///< A child of this archetype is born.
    bool joins = false;                  ///< The person moves to the village of the place.
    std::vector<std::size_t> stakes;     ///< Rows of `Content::sitings`. The first that has a site gets a place.
    bool clears = false;                 ///< The place is removed.
    /// Variables of the place, each with the chance that a neighbouring place takes its value.
    std::vector<deeds::Amount> spreads;
};

/// How an activity that has `with` picks whom to visit.
struct VisitSettings {
    /// Among whom the partner is sought: acquaintances, the archetypes in `listed`, the players, or the dead who have
    /// been found and not buried.
    enum class Among : std::uint8_t { known, listed, players, dead };

    Among among = Among::known;
    std::optional<std::vector<ArchetypeId>> listed{}; ///< Without a value, everyone.

    Expression with{1}; ///< The condition that the other person must meet.
    float distance = 0; ///< If over 0, the first walk ends this many metres from the other person.
    float within = 100; ///< The most metres away that the other person may be.
};

/// The content of this feature. The values from `places` to `stale` are the `[memory]` section.
struct SocietySettings {
    bool used = false; ///< False if the world uses none of this feature, whose tables of people are then empty.
    bool has_explorers = false;
    bool has_drains = false;
    std::vector<Grade> grades;
    std::vector<Skill> skills;
    std::vector<Ambition> goals;
    std::optional<std::size_t> built; ///< The index of the variable `place.built`, if any place can be built.
    std::size_t built_column = 0;

    std::size_t places = 6;    ///< How many places of each kind a person remembers.
    std::size_t people = 24;   ///< How many ties a person keeps.
    std::size_t news = 4;      ///< How many pieces of news a person keeps.
    std::size_t circles = 3;   ///< How many circles a person sorts their ties into.
    float cell = 10;           ///< The side of a cell of `Fog`, in metres.
    Seconds stale = 2 * day;   ///< After this long, a person hopes that an item which had run out is back.
    std::vector<KindId> kinds; ///< The kinds of place that people remember.
    Table<KindId, std::uint16_t> kind_columns; ///< Each kind's index in `kinds`, or `UINT16_MAX` if it is not there.
};

/// A lasting reference to a person. A removed person's row may be reused, so `serial` tells who was meant.
struct Known {
    PersonId row;
    std::uint32_t serial = 0;

    explicit operator bool() const { return static_cast<bool>(row); }
    /// Returns true if both refer to somebody, and to the same person.
    bool is(const Known& other) const { return row && other.row && serial == other.serial; }
    void fields(auto& visit) {
        visit("row", row);
        visit("serial", serial);
    }
};

/// A person's age, sex and family.
struct Life {
    static constexpr std::uint8_t no_circle = UINT8_MAX;

    std::int64_t born = 0;             ///< In game seconds. It may be negative, for a birth before the world began.
    GameTime dies = GameTime::never(); ///< When the person dies of old age.
    GameTime review; ///< The next daily review, at which skills fade and goals and circles are reconsidered.
    std::uint8_t female = 0;
    std::uint8_t householder = 0;    ///< 1 if the person holds their home, rather than only living there.
    std::uint8_t circle = no_circle; ///< The circle of acquaintances that the person likes best.
    std::uint16_t generation = 0;
    std::uint16_t children = 0;
    PlaceId origin;  ///< The place where the line of the person's mother began.
    PlaceId village; ///< None for someone whose faction has no villages.
    std::string surname;
    Known spouse;
    std::array<Known, 2> parents;            ///< Mother and father.
    std::array<std::string, 2> parent_names; ///< Kept so that the names outlast the parents' rows.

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
        visit("village", village);
        visit("surname", visit.growing(surname));
        visit("spouse", spouse);
        visit("parents", parents);
        visit("mother_name", visit.growing(parent_names[0]));
        visit("father_name", visit.growing(parent_names[1]));
    }
};

/// What a person thinks of one acquaintance. A row without `who` is unused.
struct Tie {
    Known who;
    float opinion = 0;                     ///< From -100 to 100.
    GameTime met;                          ///< When the tie was last made or renewed, by a deed or by news.
    std::uint8_t circle = Life::no_circle; ///< The cluster of similar acquaintances that this one falls in.
    void fields(auto& visit) {
        visit("who", who);
        visit("opinion", opinion);
        visit("met", met);
        visit("circle", circle);
    }
};

/// A person's knowledge that `culprit` caused a stimulus, such as a theft, of a kind that is remembered.
struct News {
    Known culprit;
    Known teller;           ///< Nobody if the person sensed it at first hand.
    std::uint16_t kind = 0; ///< An index into `Content::stimuli`.
    GameTime time;
    std::uint8_t settled = 0; ///< 1 once the person has acted on it. It is then kept only so as not to be heard again.
    void fields(auto& visit) {
        visit("culprit", culprit);
        visit("teller", teller);
        visit("kind", kind);
        visit("time", time);
        visit("settled", settled);
    }
};

/// A person's memory of one place, as it was when it was last seen. A row without `place` is unused.
struct Recollection {
    PlaceId place;
    GameTime seen;
    std::uint8_t built = 0; ///< How far it was built, from 0 to 100.
    std::uint8_t householders = 0;
    std::uint8_t told = 0; ///< 1 if the person was told of it, rather than seeing it.
    void fields(auto& visit) {
        visit("place", place);
        visit("seen", seen);
        visit("built", built);
        visit("householders", householders);
        visit("told", told);
    }
};

/// One square sheet of a person's fog of war, which tells the cells that they have seen.
struct Fog {
    static constexpr std::size_t side = 32;
    static constexpr std::uint32_t none = UINT32_MAX;

    Point corner;                           ///< The corner of the grid with the least x and y.
    std::array<std::uint32_t, side> seen{}; ///< One bit for each cell, row by row.
    std::uint8_t lifted = 0;                ///< 1 once every cell has been seen.
    std::uint32_t next = none;              ///< The person's next sheet, as a row of `Society::far_fogs`.
    void fields(auto& visit) {
        visit("corner", corner);
        visit("seen", seen);
        visit("lifted", lifted);
        visit("next", next);
    }
};

/// The person whom someone has set out to visit. It counts only while the visitor's activity has `FrameFlag::sought`.
struct Quarry {
    Known who;
    std::uint8_t tries = 0;   ///< How many times the visitor has looked for them on this visit.
    std::uint8_t is_dead = 0; ///< 1 if they were sought as a body.
    void fields(auto& visit) {
        visit("who", who);
        visit("tries", tries);
        visit("is_dead", is_dead);
    }
};

/// The activities that a planner has still to start, as indexes into the options of the person's archetype.
struct Plan {
    std::array<std::uint8_t, limits::plan_steps> steps{};
    std::uint8_t size = 0;
    float value = 0; ///< The value of the whole plan when it was made.

    std::span<const std::uint8_t> list() const { return {steps.data(), size}; }
    void fields(auto& visit) {
        visit("steps", steps);
        visit("size", size);
        visit("value", value);
    }
};

/// A birth, a coming of age or a burial. These add, change or remove people, so they are queued for the end of a tick.
struct LifeEvent {
    enum class Kind : std::uint8_t { birth, coming_of_age, burial };

    Kind kind = Kind::birth;
    GameTime time;
    Known who;               ///< The person concerned. For a birth, the parent who bears the child.
    Known other{};           ///< For a birth: the other parent, if any.
    ArchetypeId archetype{}; ///< For a birth: the child's archetype.
    PlaceId home{};          ///< For a birth that a place's rule has brought about, in which `who` is nobody.
    void fields(auto& visit) {
        visit("kind", kind);
        visit("time", time);
        visit("who", who);
        visit("other", other);
        visit("archetype", archetype);
        visit("home", home);
    }
};

/// How many living people have a place as their home, and how many of those hold it.
struct Household {
    std::uint32_t residents = 0;
    std::uint32_t householders = 0;
    std::uint32_t villagers = 0; ///< How many have the place as their village.
};

/// All the state of this feature.
struct Society {
    Table<PersonId, Life> lives;
    Columns<Tie> ties;
    Columns<News> news;
    Columns<Recollection> recollections; ///< For each remembered kind in turn, `SocietySettings::places` rows.
    Columns<std::uint8_t> stocks;        ///< By recollection and item: the count that was seen, up to 255.
    Table<PersonId, Fog> fogs;           ///< Each person's first sheet, which is centred on where their life began.
    Array<Fog> far_fogs;
    std::uint32_t spare_fog = Fog::none; ///< The first of the unused rows of `far_fogs`.
    Table<PersonId, Quarry> quarries;
    Table<PersonId, Plan> plans;
    Array<LifeEvent> life_events;          ///< The queue, sorted by time.
    Table<PlaceId, std::uint8_t> standing; ///< 1 if the place's footprint blocks the way.
    Table<PlaceId, Household> households;  ///< An index that is rebuilt on load, and is not saved.
    bool is_standing_in_doubt = true;      ///< A building may have risen or fallen. It is not saved.

    void fields(auto& visit) {
        visit("lives", lives);
        visit("ties", ties);
        visit("news", news);
        visit("recollections", recollections);
        visit("stocks", stocks);
        visit("fogs", fogs);
        visit("far_fogs", visit.growing(far_fogs));
        visit("spare_fog", spare_fog);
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
