#pragma once

#include "activity/survey.hpp"
#include "activity/timers.hpp"
#include "state/events.hpp"

namespace populace {

class Executor;

enum class Progress : std::uint8_t { running, finished, failed };

/// How one stage verb runs. Each feature brings its own, so the executor knows none of them.
struct VerbRules {
    using Step = Progress (*)(Executor&, PersonId, const Stage&);
    Step begin = nullptr;
    /// Called whenever the person wakes in the stage and is not walking. It may be early.
    Step check = nullptr;
};

/// What features plug into the executor. The hooks may be null.
struct Features {
    using Hook = void (*)(Executor&, PersonId);
    std::array<VerbRules, verb_count> verbs;
    Hook stay_began = nullptr; ///< They began to stay or wait at a social place.
    Hook stay_ended = nullptr;
    Hook leave_scene = nullptr;
};

/// Runs the stages of every activity, and each person's stack of them.
class Executor {
public:
    struct Parts {
        const Definitions& definitions;
        const Space& space;
        State& state;
        Agenda& agenda;
        Timers& timers;
        Events& events;
        Journal& journal;
        Search& search;
    };

    Executor(const Parts& parts, const Features& features);

    /// Wakes someone, for any reason or none. Tells if they are left with a choice to make.
    bool attend(PersonId id);
    /// Starts what they chose. False if its slot has gone since, in which case they must choose again.
    bool commit(PersonId id, const Intent& intent);

    // For verbs.

    /// Settles needs and turns the day. Anything that reads or changes another person does this first.
    void catch_up(PersonId id);
    /// Stays where they are until a time on either clock.
    Progress hold(PersonId id, GameTime ends, PlayTime play_ends = PlayTime::never());
    /// Finishes at once if there is no way to go. `way` is measured if it is not given.
    Progress walk(PersonId id, Stance to, std::optional<Length> way);
    /// Claims a slot at the goal, in place of any that they hold, and walks there.
    Progress set_out(PersonId id, Reach goal, bool keeps_hours);
    /// Has `check` called at the next tick.
    void nudge(PersonId id);
    /// Pauses what the guest is doing, and puts them in the host's present stage.
    void invite(PersonId guest, PersonId host);
    void raise(EventKind kind, PersonId id, std::uint32_t detail = 0, PersonId partner = {});

    const Stage& stage_of(const Frame& frame) const {
        return definitions.activities[frame.activity].stages[frame.stage];
    }
    bool in_scene(PersonId id) const { return state.people[id].flags.has(PersonFlag::in_scene); }

    const Definitions& definitions;
    State& state;
    const View view;

private:
    // executor.cpp: from stage to stage.
    Progress check_stage(PersonId id);
    Progress begin_stage(PersonId id);
    Progress next_stage(PersonId id);
    void proceed(PersonId id, Progress progress);
    void start(PersonId id, std::uint8_t option, Reach goal, bool interrupt);
    void end_activity(PersonId id, Outcome outcome);
    void idle(PersonId id);
    void arm(PersonId id, GameTime retry);
    Tally& tally_of(const Person& person) {
        return person.top.activity ? state.tallies[person.top.activity] : state.idling;
    }

    // presence.cpp: being somewhere.
    void enter_stage(PersonId id, Exposure exposure);
    void leave_stage(PersonId id);
    void break_off(PersonId id);
    void feel_regions(PersonId id, Length way);
    void claim(PersonId id, PlaceId place);
    void release(PersonId id);

    // interrupts.cpp: the stack.
    GameTime react(PersonId id);
    bool may_interrupt(PersonId id, ActivityId activity) const;
    GameTime try_interrupt(PersonId id, const Cohort::Reflex& reflex);
    void pause(PersonId id);
    std::optional<Progress> resume(PersonId id);
    void back_off(PersonId id, Outcome outcome);
    GameTime next_crossing(PersonId id) const;

    Agenda& agenda_;
    Timers& timers_;
    Events& events_;
    Journal& journal_;
    Features features_;
};

/// Adds the rules of `go` and `do`.
void add_basic_verbs(Features& features);

/// Whether any of the person's settled needs is under its threshold.
inline bool any_crossed(std::span<const Threshold> thresholds, std::span<const Level> levels) {
    return std::ranges::any_of(thresholds, [levels](const Threshold& each) { return levels[each.need] < each.level; });
}

} // namespace populace
