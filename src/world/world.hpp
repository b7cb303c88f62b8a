#pragma once

#include "activity/executor.hpp"
#include "content/loader.hpp"
#include "core/profiler.hpp"
#include "core/tasks.hpp"
#include "generate/population.hpp"
#include "world/crew.hpp"
#include "world/wakes.hpp"

#include <memory>

namespace populace {

class CarryOver;
class SaveFile;
struct Snapshot;

/// Whether anyone chooses among all the places there are, rather than among those that they remember.
bool needs_nearest(const Definitions& definitions);

/// Holds the parts of a world together and orders the step.
class World {
public:
    /// Null if the report has errors. With a save, the world carries on from it.
    static std::unique_ptr<World> create(Sources input, std::span<const std::byte> save, const Tasks& tasks,
                                         Report& report);

    World(Definitions content, Edits edits, const Tasks& tasks, Report& report);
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
    /// Gives its id.
    std::uint32_t give(const Order& order);
    /// Game seconds for each second of play, from now on.
    void set_scale(double scale);

    /// From now on it keeps track of who is where, as it does once there has been an observer.
    void begin_tracking();
    /// Adds, moves or, if it has no area, removes one.
    void set_observer(std::size_t index, const Observer& observer);

    // edits.cpp: what changes the indexes along with the state.

    PersonId add_person(const Newcomer& newcomer);
    void change_person(PersonId id, const Newcomer& change);
    void remove_person(PersonId id);
    /// Each names a kind and an area, and may name a place that is there already. This and `edit_ground` give why they
    /// have done nothing, or no text.
    std::string put_places(std::span<const PlaceEdit> places, std::vector<PlaceId>& rows);
    std::string edit_ground(std::span<const LaneEdit> lanes, std::span<const DoorEdit> doors,
                            std::span<const CellEdit> cells = {});
    void remove_place(PlaceId place);
    void bolt_door(std::size_t door, Bolt bolt);

    Definitions definitions;
    Space space;
    State state;
    Events events{state};
    Journal journal;
    Profiler profiler;
    /// For questions asked between steps.
    Search& search() { return searches_.front(); }
    const View& view() const { return executor_.view; }
    /// Null until there has been an observer.
    const Lookout* lookout() const { return executor_.lookout.get(); }
    /// For changes made between steps.
    Executor& executor();

private:
    /// As `create`, but it throws TextError at a fault in the save.
    static std::unique_ptr<World> make(const Sources& input, const SaveFile* save, bool may_load_whole,
                                       const Tasks& tasks, Report& report);
    /// With a save of other content, people start as it left them.
    void begin(Report& report, CarryOver* saved);
    /// Gives false if the save has to be matched by name after all, which takes a new world.
    bool load_whole(const SaveFile& save);
    void load_by_name(Snapshot snapshot, Report& report);
    /// In place of any that there are, as after a load.
    void add_features();
    /// Empties the caches of each search, after a change that `PlaceChanges` does not tell of.
    void clear_searches();
    /// Changes the map's places, given those that are to move or go and those that may have too few slots.
    void change_places(std::span<const PlaceId> displaced, std::span<const PlaceId> shrunk, const auto& change);
    void change_ways(const auto& may_be_affected, const auto& change);

    // generations.cpp
    void run_passages();
    void give_birth(const Passage& birth);
    /// Notes which buildings stand.
    void review_footprints();
    /// Has the ground agree with that.
    void mark_footprints();
    /// Both of those, with no more work than the changes need.
    void follow_footprints();
    bool should_stand(PlaceId place) const;

    std::int64_t next_tick_ns() const;
    /// False if the budget ran out first.
    bool run_ticks_to(std::int64_t game_ns, std::uint64_t& budget);
    /// Gives how many it woke.
    std::size_t run_tick();
    void tick_environment();
    void tick_features();

    Tasks tasks_;
    Agenda agenda_;
    Timers timers_;
    Wakes wakes_;
    std::vector<Search> searches_; ///< One for each worker.
    Executor executor_;
    Crew crew_;
};

} // namespace populace
