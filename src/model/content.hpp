// The content is the fixed half of a world: its needs, activities, archetypes, items and settings, as the loader reads
// them from the world files. `State` is the half that changes. Most code takes both, and refers to an entry of the
// content by its index in one of the lists here.

#pragma once

#include "features/bodies/data.hpp"
#include "features/cues/data.hpp"
#include "features/deaths/data.hpp"
#include "features/extras/data.hpp"
#include "features/factions/data.hpp"
#include "features/host/data.hpp"
#include "features/objects/data.hpp"
#include "features/paths/data.hpp"
#include "features/posts/data.hpp"
#include "features/rules/data.hpp"
#include "features/scenes/data.hpp"
#include "features/sites/data.hpp"
#include "map/edits.hpp"
#include "model/activity.hpp"
#include "model/climate.hpp"
#include "model/labels.hpp"
#include "model/person.hpp"

namespace populace::inline model {

struct Module;

/// A need, a trait or a variable that the world files define, and so should read somewhere.
struct Declaration {
    std::string section; ///< "needs", "traits" or "vars".
    std::string name;
    Where where;
};

/// All that the world files say, except for the map. It is const once it has been loaded.
struct Content {
    std::span<const Module* const> modules; ///< The features that load and run the world.
    std::string name;
    std::string credit; ///< An attribution, such as for the map.
    std::uint64_t seed = 1;
    std::uint64_t fingerprint = 0; ///< A hash of the files' values, whatever their layout.
    std::uint32_t population = 0;  ///< How many people the files make. They keep the first rows for good.
    std::uint32_t scaled_to = 0;   ///< The population that the game asked for, or 0.

    GameTime start;
    Seconds day_starts = 0; ///< The time of day at which daily counts begin again.
    double scale = 10;      ///< Game seconds per second of play, at the start.

    host::HostSettings host;
    bodies::BodySettings bodies;
    buildings::Settings buildings;
    extras::SpawnSettings spawning;
    Climate climate;

    Table<ScheduleId, Schedule> schedules; ///< Every distinct set of hours.

    std::vector<Need> needs;
    std::vector<Influence> influences;
    std::vector<Region> regions;
    std::vector<Trait> traits;
    std::vector<TraitSet> trait_sets;
    std::size_t channels = 1; ///< How many channels the influences feed. See `Influence`.

    Table<ActivityId, Activity> activities; ///< The activities of the files, and then their variants with overrides.
    std::size_t named_activities = 0;       ///< How many of `activities` come before the variants.
    std::vector<Interrupt> interrupts;
    std::vector<std::string> roles;
    std::vector<std::string> families;
    std::vector<std::vector<ArchetypeId>> kin; ///< The archetypes of each family.
    Table<ArchetypeId, Archetype> archetypes;

    std::vector<goods::Item> items;
    std::optional<std::size_t> money; ///< The item that is money, if any is.
    std::vector<goods::Var> vars;
    std::array<std::size_t, 3> var_columns{}; ///< How many variables the world, a person and a place have.
    std::vector<std::string> tags;
    std::map<std::string, Labels, std::less<>> labels; ///< Each entry's tags and `user` data, by "section.name".
    Renames renamed;
    std::vector<Declaration> declarations; ///< All but those that have `for_game`.
    Vocabulary vocabulary;                 ///< The names that expressions may read, and those that they do.
    std::vector<schedules::DayPlan> day_plans;
    std::vector<posts::Post> posts;
    std::vector<rules::Rule> rules;
    std::vector<cues::Cue> cues;
    std::vector<objects::Object> objects;
    std::vector<scenes::Script> scripts;
    std::vector<std::string> parts; ///< The names of the parts in all the scripts, each once.
    scenes::GroupSettings groups;
    society::SocietySettings society;
    households::Settings households;
    speech::Settings speech;
    std::vector<factions::Faction> factions;
    deaths::Settings deaths;
    std::vector<sites::Siting> sitings;
    paths::Settings paths;
    std::vector<senses::StimulusKind> stimuli;
    std::vector<std::string> stories; ///< The names of the story events that rules and deeds raise.
    std::vector<std::string> looks;   ///< The name of every animation and held item, sorted.
    std::int16_t walk_look = 0;       ///< The index of "walk" in `looks`.

    // The widths of the side tables, and which features are in use. A world pays only for what it uses.
    std::size_t counters = 0;       ///< Daily counts for each person.
    std::size_t paused_depth = 0;   ///< The most activities that one person can have paused.
    std::size_t personal_rules = 0; ///< Rules that apply to people.
    bool has_deeds = false;         ///< Some stay has deeds, such as `makes` or `buys`.
    bool has_commitments = false;
    bool has_scenes = false;
    bool has_thresholds = false; ///< Some interrupt, rule or duty watches for a need to fall under a level.
    bool has_deaths = false;
    bool has_births = false;
    bool has_visitors = false;
    bool has_host_stages = false; ///< The game may be asked to play some stage out.
    bool has_groups = false;
    bool has_queues = false;   ///< Someone may ask for a slot only on arrival, and wait in line for it.
    bool has_servers = false;  ///< Some place is `staffed` by those who serve there.
    bool has_exits = false;    ///< Some stage has an `exit` animation.
    bool has_hands = false;    ///< Some item is `in_hand`.
    bool gives_orders = false; ///< Some stay `detains` or `jails`, by an order of the library's own.
    bool emits = false;        ///< The world raises stimuli of its own.
    bool reads_named = false;  ///< Some expression names a person or a place.
    bool counts_roles = false; ///< Some expression counts the people of a role at a place.
};

/// Returns when the option may be started: within its hours and its period, while some place for it is open.
inline const Schedule& window_of(const Content& content, const Map& map, const Option& option) {
    const bool is_wider =
        option.wider_window && map.kinds[content.activities[option.activity].target.kind].has_gained_hours;
    return content.schedules[is_wider ? option.wider_window : option.window];
}

/// Returns true if the activity asks nothing of a place but a free slot, so that the nearest place with one will do. It
/// is false on a map with any locked door, or with gaps that the archetype may be too wide for, since the nearest place
/// may lie behind one.
inline bool is_plain(const Activity& activity, const Map& map, const Archetype& archetype) {
    constexpr double widest_usual = 0.3;
    return activity.plain && !map.has_locks &&
           (archetype.radius <= widest_usual || (map.tile_rows.rows.empty() && map.solids.empty() &&
                                                 (map.grid.columns == 0 || 2 * archetype.radius < map.grid.cell)));
}

/// Returns the person's own variant of the activity if they have overrides for it, and otherwise the activity itself.
inline ActivityId own_way(const Content& content, const Person& person, ActivityId activity) {
    const std::vector<Option>& options = content.archetypes[person.archetype].options;
    const auto own = std::ranges::find_if(options, [&](const Option& option) {
        return !option.only_committed && content.activities[option.activity].base == activity;
    });
    return own == options.end() ? activity : own->activity;
}

} // namespace populace::inline model
