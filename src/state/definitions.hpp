#pragma once

#include "core/schedule.hpp"
#include "state/call_definitions.hpp"
#include "state/environment_definitions.hpp"
#include "state/scene_definitions.hpp"
#include "state/sense_definitions.hpp"
#include "state/society_definitions.hpp"

#include <map>

/// What the world files say. While the world runs, only the game's edits to the map change it.
namespace populace {

/// The level of a need in fixed point. The unit makes ordinary hourly rates whole numbers per second.
using Level = std::int32_t;
constexpr Level full_level = 900'000'000;
constexpr double level_value(Level level) { return static_cast<double>(level) / full_level; }
constexpr Level to_level(double value) { return static_cast<Level>(value * full_level); }

/// Levels per game second.
using Rate = std::int32_t;
constexpr double hourly(std::int64_t rate) { return static_cast<double>(rate * hour) / full_level; }
inline Rate to_rate(double per_hour) {
    return static_cast<Rate>(std::floor((std::clamp(per_hour, -1000.0, 1000.0) * full_level / hour) + 0.5));
}

struct Need {
    std::string name;
    std::array<double, 2> start{0.5, 0.5}; ///< Each person starts somewhere in this range.
};

/// A rate on one need, per game hour.
struct Effect {
    std::size_t need = 0;
    Expression rate;
};

struct Threshold {
    std::size_t need = 0;
    Level level = 0;
};

/// Rates that follow the environment. Each feeds a channel, and a person's rate is a sum of channels: channel 0
/// for everyone, each region's by its strength where they are, and that of the stage they are in.
struct Influence {
    std::string name;
    Expression when{1};
    std::vector<Effect> effects;
    std::size_t channel = 0;
};

/// Region `i` feeds channel `i + 1`.
struct Region {
    std::string name;
    Point position;
    double radius = 1;
};

struct Trait {
    std::string name;
    Seconds shift = 0;
    std::vector<std::size_t> enables;                   ///< Influences.
    std::vector<std::pair<std::size_t, double>> scales; ///< Influence and factor.
};

/// A distinct set of traits. All who share it feel the environment alike, so its rates are worked out once.
struct Nature {
    std::uint64_t traits = 0;
    std::vector<double> factors; ///< By influence.
};

/// `work` is a stay with deeds. It and `contest` pass their time as `stay` does.
enum class Verb : std::uint8_t { go, approach, seek, pick, force, stay, work, contest };
constexpr std::size_t verb_count = 8;

/// When the game plays a stage out.
enum class Hosting : std::uint8_t { never, seen, always };

struct Stage {
    static constexpr std::uint8_t none = 255;
    /// A time that passed less than this ago is over, rather than nearly a day away.
    static constexpr Seconds just_passed = 3 * hour;

    Verb verb = Verb::stay;
    bool together = false;  ///< It runs within the scene that an earlier `pick` formed.
    bool play_time = false; ///< `lasts` and `vary` are in play time.
    Hosting host = Hosting::never;
    bool needs_answer = false; ///< It fails if the game was asked and its time runs out.
    Target target;
    Expression lasts; ///< Seconds; for `pick`, the longest wait.
    double vary = 0;
    double typical = 0;      ///< Game seconds that choosers expect it to take.
    std::vector<Rate> rates; ///< By need; empty if it has no constant effects.
    std::size_t channel = 0; ///< Carries the effects that vary; 0 if there are none.
    Expression with{1};      ///< Whom `pick` accepts.
    std::size_t most = 3;    ///< The size of the scene that `pick` forms.
    std::string name;

    SlotName slot = ordinary;    ///< What they hold during it.
    std::uint8_t demands = none; ///< For `go`: the stage whose deeds must be possible at the place.
    bool stretches = false;      ///< It fills the hours of a call.
    ScheduleId until;
    Seconds every = 0;     ///< Its deeds land this often; 0 for once.
    bool optional = false; ///< It goes on without its deeds if they cannot begin.
    Deeds deeds;
    std::shared_ptr<const Contest> contest;
    std::shared_ptr<const Seeking> seeking;
    float pace = 1; ///< Of a walk, as a factor on their speed.
    Facing faces = Facing::anywhere;
    std::string animation;
    std::string held;
    std::string exit;                 ///< The animation of being torn away from it.
    std::int16_t animation_look = -1; ///< These three are positions among `Definitions::looks`.
    std::int16_t held_look = -1;
    std::int16_t exit_look = -1;
    std::int64_t exit_ticks = 0;

    bool walks() const { return verb <= Verb::seek; }
    bool stays() const { return verb >= Verb::stay; }
    /// Whether it needs to know who else is at the place.
    bool looks_around() const {
        const auto may_hold = [](const Expression& condition) { return !condition.constant() || condition.fixed != 0; };
        return verb == Verb::pick || (contest && (may_hold(contest->allies) || may_hold(contest->foes)));
    }
};

/// What sets off an interrupt or a rule.
struct Trigger {
    Expression when{1};
    std::vector<Threshold> below; ///< If there are any, one of them must be crossed too.
    bool personal = false;        ///< `when` reads more of a person than their traits and shelter.
    Seconds again_after = 10 * minute;
    std::string text;
};

struct Interrupt : Trigger {
    ActivityId activity;
};

/// Deeds that are done when a condition comes true: for the world, for each of some places, or for each person.
struct Rule : Trigger {
    std::string name;
    Where where;
    Owner owner = Owner::world;
    Target at;
    std::size_t column = 0;                      ///< Among the rules for people.
    std::optional<std::vector<CohortId>> people; ///< Sorted. Without it, everyone.
    ScheduleId hours = any_time;
    double chance = 1;
    Seconds every = 0;
    bool once = false;
    Deeds deeds;
    std::optional<Force> force;
};

/// An outward sign. It changes nothing, so it is worked out only for people whom the game listens to.
struct Cue {
    std::string name;
    Expression when{1};
    Seconds every = 30 * minute;
    double chance = 1;
    std::string animation;
    std::vector<std::string> lines;
};

constexpr std::uint8_t address_bit(Goal goal) {
    return static_cast<std::uint8_t>((goal == Goal::home ? 1 : 0) + (goal == Goal::work ? 2 : 0));
}

struct Activity {
    /// What the activity does to one need, for choosers to weigh.
    struct Gain {
        std::size_t need;
        float total; ///< Over a typical run.
    };

    std::vector<Stage> stages;
    Target target;   ///< Where it goes first.
    ActivityId base; ///< Itself, unless it is another activity with overrides. The outside sees only bases.
    std::uint8_t demands = Stage::none; ///< The stage whose deeds must be possible at `target`.
    bool gathers = false;               ///< Its first stage forces others, before it goes to `target`.
    bool plain = true;                  ///< It asks nothing of a place but room, so the nearest that has any will do.
    std::uint8_t addresses = 0;         ///< Which of home and work it goes to, other than as its `target`.
    bool social = false;
    bool duty = false;
    bool only_interrupts = false;
    bool for_orders = false;     ///< It is nobody's unless it is listed.
    bool paced = false;          ///< Some stage of it has a pace.
    std::optional<bool> glances; ///< Whether a stimulus only turns their head. Without it, so at a post.
    float odds = 0;              ///< Its weight in a draw among interrupts or reactions; 0 if it takes no part.
    std::uint8_t priority = 0;
    std::uint32_t at_least = 0;
    std::uint32_t at_most = unlimited;
    Seconds typical = 0; ///< The usual and the longest time of its stages, without walking.
    Seconds longest = 0;
    Seconds spread = hour;
    Expression when{1};
    Expression vote;
    std::vector<Seconds> best;
    std::vector<ActivityId> follows;
    std::vector<Gain> gains;
    std::vector<std::size_t> varying; ///< Its stages whose effects vary, and so are not in `gains`.

    std::string name;
    std::string category; ///< For reports alone; empty for none.
    Where where;
    ScheduleId hours = any_time;
    std::vector<std::pair<std::string, Where>> periods;
    std::optional<double> threshold;
    std::uint64_t fingerprint = 0; ///< Of its values. A run of it outlasts a change to the world only if this does.
    std::optional<std::size_t> interrupt;
    std::optional<Force> force;
    std::optional<Reaction> reaction;
    std::optional<Choosing> choosing;
    std::optional<Expression> prefer; ///< Among the places or the people that they know.
    bool explores = false;
    bool minds_means = false; ///< Its `when` reads their goods or needs.
    std::uint64_t yields = 0; ///< One bit for each item that it may bring them.
};

enum class Chooser : std::uint8_t { voters, lowest_need, host, priorities, planner };
constexpr std::array<const char*, 5> chooser_names{"voters", "lowest_need", "host", "priorities", "planner"};

constexpr std::array<const char*, 9> voter_names{"count", "flow",     "time",        "sequence", "location",
                                                 "needs", "distance", "appointment", "vote"};
using Votes = std::array<float, voter_names.size()>;

/// An activity as one cohort may do it.
struct Option {
    static constexpr std::uint8_t none = 255;

    ActivityId activity;
    ScheduleId hours;             ///< The activity's hours, shifted for these people.
    ScheduleId period;            ///< Likewise its periods.
    ScheduleId window;            ///< Both of those, while some place for it is open.
    std::uint8_t counter = none;  ///< Its column among a person's daily counts.
    bool only_called = false;     ///< Its window never opens.
    bool only_offered = false;    ///< Of those, one that an object starts.
    std::vector<Threshold> stops; ///< A duty ends when one of these is crossed.
};

/// One `[people.NAME]` entry: people who share a role, traits and everything derived from them.
struct Cohort {
    struct Reflex {
        std::size_t interrupt;
        std::uint8_t option;
    };
    struct Offer {
        std::size_t object;
        std::uint8_t option;
        double weight;
    };
    /// A named place, or kinds whose places are shared out.
    struct Address {
        PlaceId place;
        std::vector<KindId> kinds;
        Where where;
    };

    Chooser chooser = Chooser::voters;
    RoleId role;
    std::size_t nature = 0;
    std::vector<Option> options;
    std::vector<Reflex> reflexes;       ///< Highest priority first.
    std::vector<std::uint8_t> minimums; ///< The options that have a daily minimum.
    std::vector<Offer> offers;          ///< By object.
    std::vector<Engagement> engagements;
    std::vector<std::pair<KindId, PlaceId>> owns;
    Votes weights{};
    double speed = 1.35;
    double radius = 0.25;
    Seconds max_walk = 0; ///< 0 for no limit.
    Seconds shift = 0;
    Seconds habit = 0;

    std::string name;
    std::string title; ///< What people call them; may be empty.
    Where where;
    std::optional<std::size_t> family;
    bool numbered = false; ///< Its people are `name#1`, `name#2`...
    std::uint32_t first = 0;
    std::uint32_t count = 1;
    Address home;
    Address work;
    Address start;
    double commute = 0;
    Belongings belongings;
    Senses senses;
    std::vector<std::uint8_t> reactions; ///< Options, highest priority first.
    std::vector<std::size_t> rules;
    std::vector<std::pair<std::size_t, std::uint8_t>> posts; ///< Each post that they may hold, and their option for it.
    Character character;
};

/// `[host]` and `[bodies]`. Times are in play ticks.
struct HostSettings {
    std::int64_t wait = 2 * play_ticks_per_second;      ///< For an answer.
    std::int64_t patience = 30 * play_ticks_per_second; ///< For a walker in sight, beyond twice their walking time.
    std::size_t most_bodies = 500;
    double margin = 5; ///< Metres past an observer's radius within which a body is kept.
    std::int64_t linger = 2 * play_ticks_per_second;
    std::size_t most_near = 200;
    float acceleration = 3; ///< Metres a second, each second of play.
    float turning = 360;    ///< Degrees a second of play.
};

/// One `[extras.NAME]`: people with no lasting life, who fill the streets round an observer.
struct ExtraKind {
    std::string name;
    CohortId cohort;
    CohortId becomes; ///< Once the game keeps one.
    Expression per_tile;
    std::optional<Bounds> bounds;
    std::size_t most = SIZE_MAX;
    std::vector<KindId> from; ///< Places that they may step out of.
    std::vector<KindId> to;   ///< Places that they roam to; any that takes visitors if this is empty.
    std::vector<std::string> names;
    std::vector<double> groups; ///< The shares of walkers who are alone, in pairs and so on. Empty if all are alone.
};

struct SpawnSettings {
    float cell = 100;
    float view = 60;
    std::size_t most = 300;
    std::vector<ExtraKind> kinds;
};

struct Definitions {
    std::string name;
    std::string credit;
    std::uint64_t seed = 1;
    std::uint64_t fingerprint = 0; ///< Of the files' values, whatever their layout.
    std::uint32_t population = 0;  ///< Those of the files, who have the first rows for good.
    std::uint32_t scaled_to = 0;   ///< The population that the game asked for, or 0.

    GameTime start;
    Seconds day_starts = 0;
    double scale = 10;

    HostSettings host;
    SpawnSettings spawning;
    Climate climate;
    Map map;
    Table<ScheduleId, Schedule> schedules;

    std::vector<Need> needs;
    std::vector<Influence> influences;
    std::vector<Region> regions;
    std::vector<Trait> traits;
    std::vector<Nature> natures;
    std::size_t channels = 1;

    Table<ActivityId, Activity> activities; ///< Those of the files, then their variants.
    std::size_t named_activities = 0;
    std::vector<Interrupt> interrupts;
    std::vector<std::string> roles;
    std::vector<std::string> families;
    std::vector<std::vector<CohortId>> kin; ///< By family.
    Table<CohortId, Cohort> cohorts;

    std::vector<Item> items;
    std::optional<std::size_t> money;
    std::vector<Var> vars;
    std::array<std::size_t, 3> var_columns{}; ///< By owner.
    std::vector<std::string> tags;
    std::map<std::string, Labels, std::less<>> labels;       ///< By "section.name".
    std::map<std::string, std::string, std::less<>> renamed; ///< The present name, by "section.former_name".
    std::vector<Post> posts;
    std::vector<Rule> rules;
    std::vector<Cue> cues;
    std::vector<Object> objects;
    std::vector<Script> scripts;
    std::vector<std::string> parts; ///< The names of every script's, each once.
    GroupSettings groups;
    SocietySettings society;
    std::vector<StimulusKind> stimuli;
    std::vector<std::string> stories;
    std::vector<std::string> looks; ///< Every stage's animation and held item, sorted.
    std::int16_t walk_look = 0;     ///< The position of "walk" among those.

    /// The widths of the side tables. A world pays only for what it uses.
    std::size_t counters = 0;
    std::size_t paused_depth = 0;
    std::size_t personal_rules = 0;
    bool has_work = false;
    bool has_calls = false;
    bool has_scenes = false;
    bool has_thresholds = false;
    bool has_deaths = false;
    bool has_births = false;
    bool has_host_stages = false;
    bool has_groups = false;
    bool has_exits = false;
    bool has_hands = false;    ///< Some item is `in_hand`.
    bool emits = false;        ///< The world raises stimuli of its own.
    bool reads_named = false;  ///< Some expression names a person or a place.
    bool counts_roles = false; ///< Some expression asks who is at a place.
};

/// A post or a rule at one of its places. A rule of the world has none.
struct Site {
    std::uint32_t row = 0;
    PlaceId place;
    auto operator<=>(const Site&) const = default;
    void fields(auto& visit) {
        visit("row", row);
        visit("place", place);
    }
};

/// These number the state's stations, and its memories of the rules that are not for people. Both are sorted.
std::vector<Site> post_sites(const Definitions& definitions);
std::vector<Site> rule_sites(const Definitions& definitions);

} // namespace populace
