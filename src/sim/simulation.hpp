// The handle through which all code acts on a running world. The kernel is the core that moves people through their
// activities, and is made of the parts that are listed here. A turn is the work done for one person when they wake.
// Worker threads take turns speculatively: a turn that needs anything shared is abandoned, and taken again on the main
// thread.

#pragma once

#include "core/profiler.hpp"
#include "core/tasks.hpp"
#include "model/events.hpp"
#include "sim/availability_cache.hpp"
#include "sim/body_lod.hpp"
#include "sim/speculation.hpp"
#include "sim/view.hpp"

namespace populace::inline sim {

class ActivityStack;
class Changes;
class Interrupts;
class DecisionLog;

class Movement;
class Population;
class Reservations;
class Scheduler;
class StageRunner;
class Systems;
class Tallies;
class Turns;

/// What verbs and systems are given to act on a running world: its data, and each part of the kernel.
///
/// A simulation only refers to the parts, which `Kernel` owns. A file includes the header of each part that it calls,
/// so its includes show which parts it uses. The main thread has one simulation, and so has each worker thread.
struct Simulation {
    const Content& content;
    const Map& map;
    State& state;
    const View view; ///< The same world, for code that only reads.
    AvailabilityCache& availability;
    Events& events;
    DecisionLog& decision_log;
    const Tasks& tasks;
    const Profiler& profiler;
    Speculation* speculation; ///< The turn that a worker thread is taking. Null on the main thread.

    Scheduler& scheduler;       ///< Wakes people.
    Reservations& reservations; ///< Takes and frees slots.
    Movement& movement;         ///< Starts and ends walks.
    StageRunner& stages;        ///< Runs the stages of a person's top activity.
    ActivityStack& stack;       ///< Starts, pauses, resumes and ends activities.
    Interrupts& interrupts;     ///< Starts the interrupts whose triggers hold.
    Turns& turns;               ///< Brings a person up to date, and starts what they have chosen.
    Changes& changes;           ///< Tells rules and interrupts of changes to what they read.
    Tallies& tallies;           ///< Keeps the totals of each activity.
    Population& population;     ///< Adds, changes, kills and removes people.
    Systems& systems;           ///< The systems of the features that this world uses.
    std::unique_ptr<BodyLod>
        body_lod{}; ///< Lends bodies. Null until the world has had an observer, and on worker threads.
    /// Asks the game whether a person with their eye at the first point sees the second. It may leave that to the walls
    /// by returning nothing. It is empty unless the game answers, and on worker threads.
    std::function<std::optional<bool>(PersonId, Point, Point)> sight_hook{};

    /// On a worker thread, abandons the speculative turn and returns true. Code that is about to touch anything but
    /// the person's own rows calls this first.
    bool abandon_speculation() const {
        if (speculation != nullptr) {
            speculation->abandoned = true;
        }
        return speculation != nullptr;
    }
    /// Whether this is a worker thread whose turn has been abandoned, and so need not go on.
    bool is_abandoned() const { return speculation != nullptr && speculation->abandoned; }

    /// Raises an event about the person's present activity and place, if the game listens to that kind.
    void raise(EventKind kind, PersonId id, std::uint32_t detail = 0, PersonId partner = {}) const {
        if (events.wanted(kind)) {
            const Person& person = state.people[id];
            const bool stands = !person.top.place && !person.flags.has(PersonFlag::walking);
            events.raise({kind, state.now(), id, person.top.activity, stands ? person.at.place : person.top.place,
                          partner, detail});
        }
    }
    const Stage& stage_of(const Frame& frame) const { return content.activities[frame.activity].stages[frame.stage]; }
};

/// The base of each part of the kernel. It holds the references that all of them use.
class KernelPart {
protected:
    explicit KernelPart(Simulation& owner)
        : sim(owner), content(owner.content), map(owner.map), state(owner.state), view(owner.view),
          events(owner.events) {}

    Simulation& sim;
    const Content& content;
    const Map& map;
    State& state;
    const View& view;
    Events& events;
};

} // namespace populace::inline sim
