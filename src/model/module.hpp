#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

#include <functional>

namespace populace::toml {
struct Value;
class Fields;
} // namespace populace::toml
namespace populace::nav {
class Navigator;
} // namespace populace::nav
namespace populace::generate {
struct Newcomer;
} // namespace populace::generate
namespace populace::load {
struct Reading;
struct StageContext;
struct Habits;
class ArchetypeCompiler;
} // namespace populace::load
namespace populace::check {
struct Review;
} // namespace populace::check
namespace populace::save {
struct Manifest;
struct DerivedState;
class CarryOver;
} // namespace populace::save
namespace populace::inline sim {
struct Simulation;
} // namespace populace::inline sim

namespace populace::inline model {

/// Is given the name of an animation or a held item, and where the number of that look is kept.
using LookVisitor = std::function<void(const std::string& name, std::int16_t& look)>;

/// All that a feature adds to the library: its keys, verbs, names, tables, systems, warnings and its part of a save.
///
/// Each folder of `features/` defines one constant of this type, and `world/modules.cpp` lists those. Each hook is
/// called for every module, in the order of that list, and a null hook is passed over. The hooks that have no default
/// must be given, even as null, so that a new feature cannot forget to think about them.
struct Module {
    // Reading the world files, in the order in which these are called.

    /// The top-level keys whose entries are definitions, and so may have `extends`, `tags` and `user`.
    std::span<const std::string_view> sections{};
    /// Changes the tree of values before anything is read from it.
    void (*prepare_document)(toml::Value& document) = nullptr;
    /// Names its definitions, so that expressions and other sections can refer to them.
    void (*declare)(load::Reading&) = nullptr;
    /// Adds the names that expressions may read.
    void (*add_names)(const Content&, Vocabulary&) = nullptr;
    /// Reads its keys of a kind or a place. Returns true if it changed the fitting.
    bool (*read_place_keys)(load::Reading&, toml::Fields& keys, Admission&, Fitting&) = nullptr;
    /// Reads its own sections, once the needs and the map are known.
    void (*read_before_activities)(load::Reading&) = nullptr;
    /// Reads its keys of an activity. It may add a stage that comes before the written ones.
    void (*read_activity_keys)(load::Reading&, toml::Fields& keys, Activity&) = nullptr;
    /// The keys that make a stage one of its verbs, as `contest` does in `{ contest = "fight" }`.
    std::span<const std::string_view> verb_keys{};
    /// Gives the stage if the keys make it one of this module's verbs. It sets `Stage::verb` and `Stage::name`, and
    /// reads the keys that are the verb's own. `lasts`, `effects`, `pace` and the like are read for it afterwards.
    std::optional<Stage> (*read_stage)(load::Reading&, toml::Fields& keys, const load::StageContext&,
                                       Activity&) = nullptr;
    /// The keys that `read_stay_keys` reads. An activity that has `stages` is told to move them into one.
    std::span<const std::string_view> stay_keys{};
    /// Reads its keys of a `do` stage, or of an activity that is one stay.
    void (*read_stay_keys)(load::Reading&, toml::Fields& keys, const load::StageContext&, Stage&) = nullptr;
    /// Reads its own sections, once the activities are known.
    void (*read_before_people)(load::Reading&) = nullptr;
    /// Reads its keys of a role or of an entry of `[people]`.
    void (*read_role_keys)(load::Reading&, toml::Fields& keys, Archetype&, load::Habits&) = nullptr;
    /// Adds the activities that it starts for these people. They do not also choose those unless their role lists them.
    void (*list_started_activities)(const load::Reading&, const load::Habits&, const Archetype&,
                                    std::set<ActivityId>& started) = nullptr;
    /// Gives the archetype an option for each activity that its own keys and other people may commit it to.
    void (*add_personal_options)(load::Reading&, load::ArchetypeCompiler&, const load::Habits&, Archetype&) = nullptr;
    /// Gives the archetype an option for each activity that places may offer it.
    void (*add_place_options)(load::Reading&, load::ArchetypeCompiler&, const load::Habits&, Archetype&) = nullptr;
    /// Reads its own sections, once the archetypes are known.
    void (*read_after_people)(load::Reading&) = nullptr;
    /// Works out whatever depends on all that the other modules have read.
    void (*finish_reading)(load::Reading&) = nullptr;
    /// Calls `visit` with each of its animations and held items, and with where the number of that look is kept.
    void (*each_look)(Content&, const LookVisitor& visit) = nullptr;
    /// How many cells its tables would have with that many places. A world with too many in all is refused.
    std::size_t (*count_cells)(const Content&, const Map&, std::size_t places) = nullptr;
    /// Warns of what loads but cannot work.
    void (*warn)(const check::Review&) = nullptr;

    // Tables and systems.

    /// Gives its tables a row for each of that many people. A world that does not use the feature gets no rows.
    void (*size_people_tables)(const Content&, State&, std::size_t people);
    /// Gives its tables a row for each place. `known` places had theirs already, and 0 means a new state.
    void (*size_place_tables)(const Content&, const Map&, State&, std::size_t known);
    /// For a new state: sizes its other tables, and sets room aside so that a step need not allocate.
    void (*prepare_state)(const Content&, const Map&, State&) = nullptr;
    /// Marks the places that it needs to hear about. It is called at load and whenever places have changed.
    void (*mark_places)(const Content&, Map&) = nullptr;
    /// Fills its tables for the people and places of the files, once those people have their homes.
    void (*start_world)(const Content&, const nav::Navigator&, State&) = nullptr;
    /// Rebuilds what it keeps in `State` but does not save. It comes before any module's `add_systems`.
    void (*rebuild_indexes)(const Content&, State&) = nullptr;
    /// Adds its systems to `Simulation::systems`, if the world uses the feature. It is called again after a load and
    /// whenever the places have changed, with the old systems gone.
    void (*add_systems)(Simulation&) = nullptr;
    /// The environment, a variable of the world or the map has changed, so conditions may have too.
    void (*conditions_changed)(State&) = nullptr;

    // People and places that come, change and go.

    /// Fills the rows of someone who has been born or added. Those rows may have been someone else's.
    void (*person_added)(const Content&, const nav::Navigator&, State&, PersonId);
    /// The game or their age is about to change the person's archetype, home or work. The hook may amend the change.
    void (*person_changing)(Simulation&, PersonId, generate::Newcomer& change) = nullptr;
    /// The person's stack has been aborted for such a change, or because their life ends.
    void (*activities_aborted)(Simulation&, PersonId) = nullptr;
    /// Drops whatever refers to the options of the person's archetype, which they are about to leave.
    void (*person_reset)(Simulation&, PersonId) = nullptr;
    /// Such a change has given the person another home.
    void (*home_changed)(State&, PersonId, PlaceId before) = nullptr;
    /// The person is about to die or to be removed, and is still alive.
    void (*life_ending)(Simulation&, PersonId) = nullptr;
    /// The person has died, and their row stays.
    void (*person_died)(Simulation&, PersonId) = nullptr;
    void (*person_revived)(Simulation&, PersonId) = nullptr;
    /// Forgets every reference to someone whose row is given up.
    void (*person_removed)(Simulation&, PersonId);
    /// Fills the rows of a place that the game has added or brought back.
    void (*place_added)(const Content&, const Map&, State&, PlaceId) = nullptr;
    /// Forgets every reference to a place that is about to be removed.
    void (*place_removed)(Simulation&, PlaceId);
    /// Lanes, doors, locks or cells have changed, so any route that it keeps may be wrong.
    void (*ground_changed)(const nav::Navigator&, State&);

    // Saves. `fields()` is all that it takes to save, load and hash a table.

    /// Adds what only the saving world can work out.
    void (*prepare_save)(const Content&, const Map&, const State&, save::DerivedState&) = nullptr;
    /// Refuses a damaged save, by `insist`, for all that can be told without the content. Ids, enums and the ranges of
    /// numbers have been checked already.
    void (*audit)(const save::Manifest&, const State&);
    /// As `audit`, for what has to be checked against the content. Every module's `audit` has passed.
    void (*audit_with_content)(const Content&, const nav::Navigator&, const State&) = nullptr;
    /// For a save of other content: copies its tables from `CarryOver::old`, by name. Everyone has their row by now.
    void (*carry_over)(save::CarryOver&);
    /// Copies what the person is bound to do later, just before their own stack is put back.
    void (*carry_commitments)(save::CarryOver&, PersonId was, PersonId id) = nullptr;
    /// Whether a saved frame can go on in the new content, as far as this module is concerned.
    bool (*can_carry_frame)(const save::CarryOver&, PersonId was, PersonId id, const Frame& saved) = nullptr;
    /// That frame has been put on the person's stack or, without `kept`, has had to be taken off again.
    void (*frame_carried)(save::CarryOver&, PersonId was, PersonId id, const Frame& saved, bool kept) = nullptr;
    /// The person is back in the stay or the walk that they were in.
    void (*stage_carried)(save::CarryOver&, Simulation&, PersonId was, PersonId id) = nullptr;
    /// Copies what joins people to each other, once all of them are back in their stages.
    void (*carry_links)(save::CarryOver&, Simulation&) = nullptr;
    /// Settles whatever depends on all of the above.
    void (*finish_carry)(save::CarryOver&, Simulation&) = nullptr;
};

using Modules = std::span<const Module* const>;

/// Calls one hook of each module that has it.
template <class Hook, class... Args> void call_modules(Modules modules, Hook Module::*hook, Args&&... args) {
    for (const Module* each : modules) {
        if (each->*hook != nullptr) {
            (each->*hook)(args...);
        }
    }
}

} // namespace populace::inline model
