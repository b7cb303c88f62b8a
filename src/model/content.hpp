#pragma once

#include "features/bodies/data.hpp"
#include "features/cues/data.hpp"
#include "features/extras/data.hpp"
#include "features/host/data.hpp"
#include "features/objects/data.hpp"
#include "features/posts/data.hpp"
#include "features/rules/data.hpp"
#include "features/scenes/data.hpp"
#include "map/edits.hpp"
#include "model/activity.hpp"
#include "model/climate.hpp"
#include "model/labels.hpp"
#include "model/person.hpp"

namespace populace::inline model {

struct Module;

/// All that the world files say, but for the map. It is const once it has been loaded.
struct Content {
    std::span<const Module* const> modules; ///< The features that read it, and that run it.
    std::string name;
    std::string credit;
    std::uint64_t seed = 1;
    std::uint64_t fingerprint = 0; ///< Of the files' values, whatever their layout.
    std::uint32_t population = 0;  ///< Those of the files, who have the first rows for good.
    std::uint32_t scaled_to = 0;   ///< The population that the game asked for, or 0.

    GameTime start;
    Seconds day_starts = 0;
    double scale = 10;

    host::HostSettings host;
    bodies::BodySettings bodies;
    extras::SpawnSettings spawning;
    Climate climate;

    Table<ScheduleId, Schedule> schedules;

    std::vector<Need> needs;
    std::vector<Influence> influences;
    std::vector<Region> regions;
    std::vector<Trait> traits;
    std::vector<TraitSet> trait_sets;
    std::size_t channels = 1;

    Table<ActivityId, Activity> activities; ///< Those of the files, then their variants.
    std::size_t named_activities = 0;
    std::vector<Interrupt> interrupts;
    std::vector<std::string> roles;
    std::vector<std::string> families;
    std::vector<std::vector<ArchetypeId>> kin; ///< By family.
    Table<ArchetypeId, Archetype> archetypes;

    std::vector<goods::Item> items;
    std::optional<std::size_t> money;
    std::vector<goods::Var> vars;
    std::array<std::size_t, 3> var_columns{}; ///< By owner.
    std::vector<std::string> tags;
    std::map<std::string, Labels, std::less<>> labels; ///< By "section.name".
    Renames renamed;
    std::vector<posts::Post> posts;
    std::vector<rules::Rule> rules;
    std::vector<cues::Cue> cues;
    std::vector<objects::Object> objects;
    std::vector<scenes::Script> scripts;
    std::vector<std::string> parts; ///< The names of every script's, each once.
    scenes::GroupSettings groups;
    society::SocietySettings society;
    std::vector<senses::StimulusKind> stimuli;
    std::vector<std::string> stories;
    std::vector<std::string> looks; ///< Every stage's animation and held item, sorted.
    std::int16_t walk_look = 0;     ///< The position of "walk" among those.

    /// The widths of the side tables. A world pays only for what it uses.
    std::size_t counters = 0;
    std::size_t paused_depth = 0;
    std::size_t personal_rules = 0;
    bool has_work = false;
    bool has_commitments = false;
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

/// When the option may be started: within its hours and its period, while some place for it is open.
inline const Schedule& window_of(const Content& content, const Map& map, const Option& option) {
    const bool is_wider =
        option.wider_window && map.kinds[content.activities[option.activity].target.kind].has_gained_hours;
    return content.schedules[is_wider ? option.wider_window : option.window];
}

/// Whether the activity asks nothing of a place but room, so that the nearest with any will do. A lock anywhere on the
/// map ends that, since the nearest place may be behind it.
inline bool is_plain(const Activity& activity, const Map& map) { return activity.plain && map.locked_doors.empty(); }

/// The activity as the person would do it: with their own overrides, if they have any.
inline ActivityId own_way(const Content& content, const Person& person, ActivityId activity) {
    const std::vector<Option>& options = content.archetypes[person.archetype].options;
    const auto own = std::ranges::find_if(options, [&](const Option& option) {
        return !option.only_committed && content.activities[option.activity].base == activity;
    });
    return own == options.end() ? activity : own->activity;
}

} // namespace populace::inline model
