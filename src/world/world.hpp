#pragma once

#include "load/loader.hpp"
#include "save/carry_over.hpp"
#include "save/save.hpp"
#include "sim/decision.hpp"
#include "sim/kernel.hpp"
#include "sim/wake_queue.hpp"
#include "world/map_editor.hpp"
#include "world/parallel_updater.hpp"

namespace populace::world {

/// One running world: its content (what the files define), its map, its state (all that is saved) and the simulation.
///
/// The C API keeps one of these behind each `populace_world`. Time passes in ticks of two clocks: a game tick is one
/// second of game time, and a play tick is a tenth of a second of real play. `create.cpp` builds and loads a world, and
/// `step.cpp` runs its ticks.
class World {
public:
    /// Reads the world files and returns a world that is ready to step, or null if `report` has errors. If `save` is
    /// given, the world carries on from that save.
    static std::unique_ptr<World> create(load::Sources input, std::span<const std::byte> save, const Tasks& tasks,
                                         Report& report);

    /// Builds the parts round an empty state. Use `create`, which also fills the state.
    World(load::LoadedWorld loaded, Edits edits, const Tasks& tasks, Report& report);
    World(const World&) = delete;
    World(World&&) = delete;
    World& operator=(const World&) = delete;
    World& operator=(World&&) = delete;
    ~World() = default;

    /// Runs every tick up to and including `game_ns`. Returns false, with nothing done, if a clock would overflow.
    /// Stops early, between ticks, once `budget` is spent, and still returns true. A tick costs one for each person
    /// whom it wakes, and at least one.
    bool advance_to(std::int64_t game_ns, std::uint64_t budget = UINT64_MAX);
    /// Whether both clocks would still be within their limits at that game time.
    bool can_reach(std::int64_t game_ns) const;
    /// Begins a long skip: takes back every body, and ignores the observers until `game_ns`, when `fill_scene` runs. If
    /// `game_ns` is not in the future, ends any such skip at once.
    void skip_unseen_until(std::int64_t game_ns);
    /// Lends bodies and adds extras (ambient NPCs) at once, even in plain view, as after a camera cut.
    void fill_scene();
    /// Sets how many game seconds pass in each second of play.
    void set_scale(double scale);

    /// Starts keeping track of who is where, which observers and stimuli need. Later calls do nothing.
    void begin_tracking();
    /// Adds or moves the observer (a camera or player) at `index`, or removes it if `observer` has no area.
    void set_observer(std::size_t index, const bodies::Observer& observer);

    const Content content;
    MapEditor editor;
    const Map& map = editor.map();
    const nav::Navigator& navigator = editor.navigator();
    State state;
    Events events{state};
    DecisionLog decision_log;
    Profiler profiler;
    /// Returns the buffers and caches for path searches that are made between steps.
    nav::Query& query() { return queries_.front(); }
    const View& view() const { return kernel_.sim.view; }
    /// Returns the part that decides who has a body, or null until tracking has begun.
    const BodyLod* body_lod() const { return kernel_.sim.body_lod.get(); }
    /// Returns the simulation, for changes made between steps. Brings the cached opening hours up to date first.
    Simulation& simulation();

private:
    friend class MapEditor;

    /// Does the work of `create`, but throws TextError at a fault in the save. If `may_load_whole` is false, the save
    /// is matched by name even when it is of the same content.
    static std::unique_ptr<World> make(const load::Sources& input, const save::SaveFile* save, bool may_load_whole,
                                       const Tasks& tasks, Report& report);
    /// Generates the population and starts the systems. `saved` is null for a fresh world. Otherwise it is a save that
    /// is being matched by name, and people start as that save left them.
    void begin(Report& report, save::CarryOver* saved);
    /// Reads a save of the same content straight into the state. Returns false if the save has to be matched by name
    /// after all. This world is then unusable, and another must be built.
    bool load_whole(const save::SaveFile& save);
    /// Loads a save whose content may differ, by matching what it holds to this world's content by name.
    void load_by_name(save::Snapshot snapshot, Report& report);
    /// Rebuilds every index that is not saved, and replaces each module's systems with fresh ones.
    void restart_systems();
    /// Empties every worker's search caches, after a change that `PlaceChanges` does not report.
    void clear_queries();

    /// Returns the game time, in nanoseconds, of the next tick that may have work to do.
    std::int64_t next_tick_ns() const;
    /// Runs ticks up to `game_ns`, and takes their cost from `budget`. Returns false if the budget ran out first.
    bool run_ticks_to(std::int64_t game_ns, std::uint64_t& budget);
    /// Runs the tick that the clock stands on, and returns how many people it woke.
    std::size_t run_tick();
    void tick_environment();
    void tick_systems();
    /// Every so often, runs the checks for a loaded save on the live state. It is called only if assertions are on.
    void audit_when_due();

    Tasks tasks_;
    AvailabilityCache availability_;
    Timers timers_;
    WakeQueue wakes_;
    std::vector<nav::Query> queries_; ///< One for each worker.
    Kernel kernel_;
    Simulation& sim_ = kernel_.sim;
    ParallelUpdater updater_;
    std::size_t work_since_audit_ = 0; ///< Ticks run plus people woken since the last audit.
};

} // namespace populace::world
