#pragma once

#include "sim/activity_stack.hpp"
#include "sim/changes.hpp"
#include "sim/decision.hpp"
#include "sim/interrupts.hpp"
#include "sim/movement.hpp"
#include "sim/population.hpp"
#include "sim/reservations.hpp"
#include "sim/scheduler.hpp"
#include "sim/stage_runner.hpp"
#include "sim/system.hpp"
#include "sim/tallies.hpp"
#include "sim/turns.hpp"

namespace populace::inline sim {

/// Owns the parts of the kernel, which is the core that moves people through their activities, and the `Simulation`
/// through which the parts reach each other. The world has one kernel for the main thread, and the parallel updater has
/// one for each worker thread.
class Kernel {
public:
    /// The data that the kernel works on. The kernel only refers to it, so it must outlive the kernel.
    struct Inputs {
        const Content& content;
        const nav::Navigator& navigator;
        State& state;
        AvailabilityCache& availability;
        Timers& timers;
        Events& events;
        DecisionLog& decision_log;
        nav::Query& query;
        const Tasks& tasks;
        const Profiler& profiler;
        /// A worker thread's kernel sets these two. See `Simulation::speculation` and `View::counted_at`.
        Speculation* speculation = nullptr;
        const PlaceId* counted_at = nullptr;
    };

    explicit Kernel(const Inputs& in)
        : sim{in.content,
              in.navigator.map(),
              in.state,
              {in.content, in.navigator.map(), in.navigator, in.state, in.availability, in.query, in.counted_at},
              in.availability,
              in.events,
              in.decision_log,
              in.tasks,
              in.profiler,
              in.speculation,
              scheduler_,
              reservations_,
              movement_,
              stages_,
              stack_,
              interrupts_,
              turns_,
              changes_,
              tallies_,
              population_,
              systems_},
          scheduler_(sim, in.timers) {}
    Kernel(const Kernel&) = delete;
    Kernel(Kernel&&) = delete;
    Kernel& operator=(const Kernel&) = delete;
    Kernel& operator=(Kernel&&) = delete;
    ~Kernel() = default;

    Simulation sim;

private:
    Scheduler scheduler_;
    Reservations reservations_{sim};
    Movement movement_{sim};
    StageRunner stages_{sim};
    ActivityStack stack_{sim};
    Interrupts interrupts_{sim};
    Turns turns_{sim};
    Changes changes_;
    Tallies tallies_{sim};
    Population population_{sim};
    Systems systems_;
};

} // namespace populace::inline sim
