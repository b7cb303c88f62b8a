// The interfaces through which features run inside the simulation. The world calls each `System` as ticks end, and the
// kernel calls each `PersonSystem` at fixed points of a person's turn. A frame is one activity on a person's stack, and
// a stay is a stage that the person spends in one place.

#pragma once

#include "sim/decision.hpp"
#include "sim/simulation.hpp"

#include <type_traits>

namespace populace::inline sim {

/// The part of a feature that runs as time passes. A world has only the systems of the features that it uses.
///
/// A module makes its systems in `Module::add_systems`. They are made again after a load and after a change to the
/// places, so whatever one holds outside `State` must be an index that its constructor can rebuild.
class System {
public:
    System() = default;
    System(const System&) = delete;
    System(System&&) = delete;
    System& operator=(const System&) = delete;
    System& operator=(System&&) = delete;
    virtual ~System() = default;

    /// Systems run in the order of their modules, except that those whose position is `first` or `last` come before or
    /// after all the others.
    enum class Position : std::uint8_t { first, usual, last };
    virtual Position position() const { return Position::usual; }

    /// Runs at the end of a game tick. Ticks with nothing to do are skipped, so the system returns from `next_tick` the
    /// latest time at which it must run. It may be run earlier, and that must do no harm.
    virtual void tick() {}
    virtual GameTime next_tick() const { return GameTime::never(); }
    /// These two do for ticks of play time what `tick` and `next_tick` do for game time.
    virtual void play_tick() {}
    virtual PlayTime next_play_tick() const { return PlayTime::never(); }

    /// Called when walks have come to take longer in game time, or the map has changed, so planned times may be too
    /// late.
    virtual void reconsider() {}
    /// Called after a person is added, and before one is removed. A change of archetype, home or work calls
    /// `person_unlisted` before it and `person_listed` after it.
    virtual void person_listed(PersonId /*id*/) {}
    virtual void person_unlisted(PersonId /*id*/) {}
    /// Called when the game has cut to another view, so that anything may appear in plain sight.
    virtual void fill() {}
    /// Called when a stimulus, such as a noise, has begun to reach the people round it.
    virtual void stimulus_spreading(const senses::Stimulus& /*stimulus*/) {}
};

/// The people who share one stay. Unused entries are none.
using Sharers = std::array<PersonId, limits::scene_members>;

/// A system that also takes part in each person's turn.
class PersonSystem : public System {
public:
    /// Called in each turn, once the person has moved on through their stages. Returns the time by which to wake them
    /// again.
    virtual GameTime update(PersonId /*id*/) { return GameTime::never(); }
    /// Called when a chooser has picked the person's next activity. `intent` is null if that choice starts nothing.
    virtual void choice_made(PersonId /*id*/, const Intent* /*intent*/) {}
    /// Called just before the person's top frame is removed.
    virtual void activity_ending(PersonId /*id*/, Outcome /*outcome*/) {}
    /// Returns false if the person's top frame cannot wait, and so has to be aborted when something interrupts it.
    virtual bool allows_pause(PersonId /*id*/) const { return true; }

    /// Called just before a stage begins. Return `Progress::running` to let it begin. Anything else is taken as the
    /// stage's result, and its verb is not called.
    virtual Progress stage_beginning(PersonId /*id*/, const Stage& /*stage*/) { return Progress::running; }
    /// Called when the person has begun to stay or to wait in a stage.
    virtual void stay_began(PersonId /*id*/) {}
    /// Called when a save of other content is loaded, and the person has been put back into the stay that they were in.
    virtual void stay_restored(PersonId /*id*/) {}
    /// Returns true to end the person's stay before its time is up. It is asked whenever they wake in it.
    virtual bool cuts_stay_short(PersonId /*id*/, const Stage& /*stage*/) const { return false; }
    /// Returns the random stream for the length of a stay, if several people are to draw the same length.
    virtual std::optional<Random> shared_draw(PersonId /*id*/, const Stage& /*stage*/) const { return std::nullopt; }
    /// Returns everyone who is in the same stay as the person, if there are others. One request to the game serves them
    /// all.
    virtual std::optional<Sharers> sharers_of_stay(PersonId /*id*/) const { return std::nullopt; }
    /// Called when the person is about to walk off, or their stage is being cut short.
    virtual void stepping_away(PersonId /*id*/) {}
    /// Called as the person leaves a stay or a walk, at its end or before.
    virtual void stage_left(PersonId /*id*/) {}
    /// Called after `stage_left` if the stage was a walk.
    virtual void walk_ended(PersonId /*id*/) {}

    // Worker threads take turns speculatively, and may write only the person's own rows. See `ParallelUpdater`.

    /// Returns true if a world with this system can take turns on worker threads. The system must then either give a
    /// copy from `copy_for_worker`, or have nothing to do for anyone for whom `allows_speculation_for` returns true.
    virtual bool allows_speculation() const { return false; }
    /// Returns false to have this person's turn taken on the main thread. People who have any flag of a feature, such
    /// as `PersonFlag::ordered`, are kept there without asking.
    virtual bool allows_speculation_for(PersonId /*id*/) const { return true; }
    /// Returns a copy for a worker thread, or null if workers can leave the system out.
    virtual std::unique_ptr<PersonSystem> copy_for_worker(Simulation& /*sim*/) const { return nullptr; }
};

/// The systems of one world, in the order in which they run.
class Systems {
public:
    /// Makes a system, and adds it after the others that have its `position`.
    template <class Derived, class... Args> Derived& make(Args&&... args) {
        return add(std::make_unique<Derived>(std::forward<Args>(args)...));
    }
    template <class Derived> Derived& add(std::unique_ptr<Derived> system) {
        Derived& added = *system;
        if constexpr (std::is_base_of_v<PersonSystem, Derived>) {
            insert(for_people_, &added);
        }
        insert(all_, std::move(system));
        return added;
    }
    void clear() {
        for_people_.clear();
        all_.clear();
    }

    std::span<const std::unique_ptr<System>> all() const { return all_; }
    std::span<PersonSystem* const> for_people() const { return for_people_; }

    /// Calls a hook of every system.
    template <class... Params>
    void call(void (System::*hook)(Params...), const std::type_identity_t<Params>&... args) const {
        for (const std::unique_ptr<System>& system : all_) {
            (*system.*hook)(args...);
        }
    }
    /// Calls a hook of every system that takes part in people's turns.
    template <class... Params>
    void call(void (PersonSystem::*hook)(Params...), const std::type_identity_t<Params>&... args) const {
        for (PersonSystem* system : for_people_) {
            (system->*hook)(args...);
        }
    }
    /// Calls a hook of each `PersonSystem` in turn, and returns the first answer that is true or has a value.
    template <class Answer, class... Params>
    Answer ask(Answer (PersonSystem::*hook)(Params...) const, const std::type_identity_t<Params>&... args) const {
        for (const PersonSystem* system : for_people_) {
            if (Answer answer = (system->*hook)(args...)) {
                return answer;
            }
        }
        return {};
    }

private:
    static void insert(auto& list, auto system) {
        const auto position_of = [](const auto& each) { return each->position(); };
        const auto after = std::ranges::upper_bound(list, system->position(), {}, position_of);
        list.insert(after, std::move(system));
    }

    std::vector<std::unique_ptr<System>> all_;
    std::vector<PersonSystem*> for_people_;
};

} // namespace populace::inline sim
