// The hooks by which a feature, such as goods or scenes, plugs into loading, simulating and saving. The rest of the
// library calls these at fixed points. `Content` is what the world files say, and `State` is all that changes. An
// archetype is an entry of `[people]`, an option is an activity as one archetype may do it, a frame is one activity on
// a person's stack, and a stay is a stage that spends time in one location.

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
struct ArchetypeSpec;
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

/// Receives the name of an animation or a held item (a "look"), and the field that is to hold its index in
/// `Content::looks`.
using LookVisitor = std::function<void(const std::string& name, std::int16_t& look)>;

/// All that a feature adds to the library: its keys, verbs, names, tables, systems, warnings and its part of a save.
///
/// Each folder of `features/` defines one constant of this type, and `world/modules.cpp` lists those. Each hook is
/// called for every module, in the order of that list, and a null hook is skipped. The hooks that have no default must
/// be given, even as null, so that the author of a feature cannot forget to think about them.
struct Module {
    // Reading the world files, in the order in which these are called.

    /// The module's top-level keys that hold named entries, which may have `extends`, `tags` and `user`.
    std::span<const std::string_view> sections{};
    /// Changes the tree of TOML values before anything is read from it.
    void (*prepare_document)(toml::Value& document) = nullptr;
    /// Registers the names of the module's entries, so that expressions and other sections can refer to them.
    void (*declare)(load::Reading&) = nullptr;
    /// Adds the names that expressions may read.
    void (*add_names)(const Content&, Vocabulary&) = nullptr;
    /// Reads the module's keys of a kind or a place. Returns true if it has changed the `Fitting`.
    bool (*read_place_keys)(load::Reading&, toml::Fields& keys, Admission&, Fitting&) = nullptr;
    /// Reads the module's own sections, once the needs and the map are known.
    void (*read_before_activities)(load::Reading&) = nullptr;
    /// Reads the module's keys of an activity. It may add a stage that comes before the written ones.
    void (*read_activity_keys)(load::Reading&, toml::Fields& keys, Activity&) = nullptr;
    /// The keys that give a stage one of the module's verbs, as `contest` does in `{ contest = "fight" }`.
    std::span<const std::string_view> verb_keys{};
    /// Returns a stage if the keys name one of the module's verbs, and otherwise nothing. The hook sets `Stage::verb`
    /// and `Stage::name`, and reads the verb's own keys. The loader then reads `lasts`, `effects`, `pace` and the like.
    std::optional<Stage> (*read_stage)(load::Reading&, toml::Fields& keys, const load::StageContext&,
                                       Activity&) = nullptr;
    /// The keys that `read_stay_keys` reads. On an activity that has `stages`, each is an error that says to move it
    /// into a stage.
    std::span<const std::string_view> stay_keys{};
    /// Reads the module's keys of a `do` stage, or of an activity that is a single stay.
    void (*read_stay_keys)(load::Reading&, toml::Fields& keys, const load::StageContext&, Stage&) = nullptr;
    /// Reads the module's keys of any stage, whatever its verb.
    void (*read_stage_keys)(load::Reading&, toml::Fields& keys, const load::StageContext&, const Activity&,
                            Stage&) = nullptr;
    /// Reads the module's own sections, once the activities are known.
    void (*read_before_people)(load::Reading&) = nullptr;
    /// Reads the module's keys of a role or of an entry of `[people]`.
    void (*read_role_keys)(load::Reading&, toml::Fields& keys, Archetype&, load::ArchetypeSpec&) = nullptr;
    /// Adds to `started` the activities that the module starts for this archetype. Its people do not also choose those
    /// activities, unless their role lists them.
    void (*list_started_activities)(const load::Reading&, const load::ArchetypeSpec&, const Archetype&,
                                    std::set<ActivityId>& started) = nullptr;
    /// Gives the archetype an option for each activity that its own keys, or other people, may commit its people to.
    void (*add_personal_options)(load::Reading&, load::ArchetypeCompiler&, const load::ArchetypeSpec&,
                                 Archetype&) = nullptr;
    /// Gives the archetype an option for each activity that places may offer its people.
    void (*add_place_options)(load::Reading&, load::ArchetypeCompiler&, const load::ArchetypeSpec&,
                              Archetype&) = nullptr;
    /// Reads the module's own sections, once the archetypes are known.
    void (*read_after_people)(load::Reading&) = nullptr;
    /// Works out whatever depends on all that the other modules have read.
    void (*finish_reading)(load::Reading&) = nullptr;
    /// Calls `visit` for each animation and held item that the module's content names.
    void (*each_look)(Content&, const LookVisitor& visit) = nullptr;
    /// Returns how many cells the module's tables would have with that many places. A world with too many cells in all
    /// is refused.
    std::uint64_t (*count_cells)(const Content&, const Map&, std::size_t places) = nullptr;
    /// Warns of content that loads but cannot work.
    void (*warn)(const check::Review&) = nullptr;

    // Tables and systems.

    /// Gives the module's tables a row for each person. A world that does not use the feature gets no rows.
    void (*size_people_tables)(const Content&, State&, std::size_t people);
    /// Gives the module's tables a row for each place. The first `known` places have rows already, and 0 means a fresh
    /// state.
    void (*size_place_tables)(const Content&, const Map&, State&, std::size_t known);
    /// Sizes the module's other tables in a fresh state, and reserves room so that a step need not allocate.
    void (*prepare_state)(const Content&, const Map&, State&) = nullptr;
    /// Marks the places that the module needs to hear about. It is called at load and whenever places have changed.
    void (*mark_places)(const Content&, Map&) = nullptr;
    /// Called once the people of the files have been dealt their homes, and before they are dealt work near those. The
    /// hook may move them.
    void (*homes_dealt)(const Content&, const Map&, State&) = nullptr;
    /// Fills the module's tables for the people and places of the files, once those people have their homes.
    void (*start_world)(const Content&, const nav::Navigator&, State&) = nullptr;
    /// Rebuilds what the module keeps in `State` but does not save. It is called before any module's `add_systems`.
    void (*rebuild_indexes)(const Content&, State&) = nullptr;
    /// Adds the module's systems to `Simulation::systems`, if the world uses the feature. It is called again after a
    /// load, and when a system cannot follow a change to the places, once the earlier systems have been destroyed.
    void (*add_systems)(Simulation&) = nullptr;
    /// Called when the environment, a variable of the world or the map has changed, so that conditions may have too.
    void (*conditions_changed)(State&) = nullptr;

    // People and places that come, change and go.

    /// Fills the rows of someone who has been born or added. Those rows may have been someone else's.
    void (*person_added)(const Content&, const nav::Navigator&, State&, PersonId);
    /// Called before the game, or growing older, changes the person's archetype, home or work. The hook may amend
    /// `change`.
    void (*person_changing)(Simulation&, PersonId, generate::Newcomer& change) = nullptr;
    /// Called once all the person's activities have been aborted, for such a change or because their life ends.
    void (*activities_aborted)(Simulation&, PersonId) = nullptr;
    /// Drops whatever refers to the options of the person's archetype, which they are about to leave.
    void (*person_reset)(Simulation&, PersonId) = nullptr;
    /// Called when a change to the person has given them another home.
    void (*home_changed)(State&, PersonId, PlaceId before) = nullptr;
    /// Called just before the person dies or is removed, while they are still alive.
    void (*life_ending)(Simulation&, PersonId) = nullptr;
    /// Called once the person has died. Their row stays in use.
    void (*person_died)(Simulation&, PersonId) = nullptr;
    void (*person_revived)(Simulation&, PersonId) = nullptr;
    /// Drops every reference to a person who is being removed, since their row may be reused.
    void (*person_removed)(Simulation&, PersonId);
    /// Fills the rows of a place that the game has added or brought back.
    void (*place_added)(const Content&, const Map&, State&, PlaceId) = nullptr;
    /// Drops every reference to a place that is about to be removed.
    void (*place_removed)(Simulation&, PlaceId);
    /// Called when the ground or a lock has changed within those boxes, so that a route that the module keeps may be
    /// wrong.
    void (*map_changed)(const nav::Navigator&, State&, std::span<const Bounds>);

    // Saves. `fields()` is all that it takes to save, load and hash a table.

    /// Adds to the save what only the saving world can work out, for use if it is loaded into other content.
    void (*prepare_save)(const Content&, const Map&, const State&, save::DerivedState&) = nullptr;
    /// Checks the module's loaded tables as far as it can without the content, and refuses a damaged save by calling
    /// `insist`. Ids, enums and the ranges of numbers have been checked already.
    void (*audit)(const save::Manifest&, const State&);
    /// Checks the module's loaded tables against the content, once every module's `audit` has passed.
    void (*audit_with_content)(const Content&, const nav::Navigator&, const State&) = nullptr;
    /// Copies the module's tables from `CarryOver::old`, matching entries by name. This hook and those below run only
    /// when a save is loaded into other content. Everyone has their row by this point. In the hooks below, `was` is a
    /// person's row in the save and `id` is their row in this world.
    void (*carry_over)(save::CarryOver&);
    /// Copies what the person is committed to do later, just before their own stack is put back.
    void (*carry_commitments)(save::CarryOver&, PersonId was, PersonId id) = nullptr;
    /// Returns true if a saved frame can go on in the changed content, as far as this module is concerned.
    bool (*can_carry_frame)(const save::CarryOver&, PersonId was, PersonId id, const Frame& saved) = nullptr;
    /// Called when a saved frame has been put on the person's stack or, if `kept` is false, has had to be taken off
    /// again.
    void (*frame_carried)(save::CarryOver&, PersonId was, PersonId id, const Frame& saved, bool kept) = nullptr;
    /// Called once the person is back in the stay or the walk that they were in when saved.
    void (*stage_carried)(save::CarryOver&, Simulation&, PersonId was, PersonId id) = nullptr;
    /// Copies what joins people to each other, once all of them are back in their stages.
    void (*carry_links)(save::CarryOver&, Simulation&) = nullptr;
    /// Finishes whatever depends on all the other carrying hooks.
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
