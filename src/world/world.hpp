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

/// Holds the parts of a world together and orders the step.
class World {
public:
    /// Null if the report has errors. With a save, the world carries on from it.
    static std::unique_ptr<World> create(load::Sources input, std::span<const std::byte> save, const Tasks& tasks,
                                         Report& report);

    World(load::LoadedWorld loaded, Edits edits, const Tasks& tasks, Report& report);
    World(const World&) = delete;
    World(World&&) = delete;
    World& operator=(const World&) = delete;
    World& operator=(World&&) = delete;
    ~World() = default;

    /// Runs every tick up to and including that time. False, with nothing done, if a clock would overflow.
    /// It stops short, after a tick, once it has woken `budget` people or run as many ticks.
    bool advance_to(std::int64_t game_ns, std::uint64_t budget = UINT64_MAX);
    bool can_reach(std::int64_t game_ns) const;
    /// Takes back every body, and has no observer look until that game time, when the scene is filled. If the time is
    /// not ahead, it ends such a skip now.
    void skip_unseen_until(std::int64_t game_ns);
    /// Lends bodies and adds extras at once, even in plain view.
    void fill_scene();
    /// Game seconds for each second of play, from now on.
    void set_scale(double scale);

    /// From now on it keeps track of who is where, as it does once there has been an observer.
    void begin_tracking();
    /// Adds, moves or, if it has no area, removes one.
    void set_observer(std::size_t index, const bodies::Observer& observer);

    // edits.cpp: what changes the indexes along with the state.

    const Content content;
    MapEditor editor;
    const Map& map = editor.map();
    const nav::Navigator& navigator = editor.navigator();
    State state;
    Events events{state};
    DecisionLog decision_log;
    Profiler profiler;
    /// For questions asked between steps.
    nav::Query& query() { return queries_.front(); }
    const View& view() const { return kernel_.sim.view; }
    /// Null until there has been an observer.
    const BodyLod* body_lod() const { return kernel_.sim.body_lod.get(); }
    /// For changes made between steps.
    Simulation& simulation();

private:
    friend class MapEditor;

    /// As `create`, but it throws TextError at a fault in the save.
    static std::unique_ptr<World> make(const load::Sources& input, const save::SaveFile* save, bool may_load_whole,
                                       const Tasks& tasks, Report& report);
    /// With a save of other content, people start as it left them.
    void begin(Report& report, save::CarryOver* saved);
    /// Gives false if the save has to be matched by name after all, which takes a new world.
    bool load_whole(const save::SaveFile& save);
    void load_by_name(save::Snapshot snapshot, Report& report);
    /// Rebuilds every index that is not saved, and makes each module's systems in place of any that there are.
    void restart_systems();
    /// Empties the caches of each search, after a change that `PlaceChanges` does not tell of.
    void clear_queries();

    std::int64_t next_tick_ns() const;
    /// False if the budget ran out first.
    bool run_ticks_to(std::int64_t game_ns, std::uint64_t& budget);
    /// Gives how many it woke.
    std::size_t run_tick();
    void tick_environment();
    void tick_systems();
    /// With assertions on, holds the state to all that a loaded save is held to.
    void audit_when_due();

    Tasks tasks_;
    AvailabilityCache availability_;
    Timers timers_;
    Wakes wakes_;
    std::vector<nav::Query> queries_; ///< One for each worker.
    Kernel kernel_;
    Simulation& sim_ = kernel_.sim;
    ParallelUpdater updater_;
    std::size_t work_since_audit_ = 0; ///< Ticks run and people woken.
};

} // namespace populace::world
