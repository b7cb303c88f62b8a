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
/// A module makes its systems in `Module::add_systems`. They are made again after a load, and may be after a change to
/// the places, so whatever one holds outside `State` must be an index that its constructor can rebuild.
class System {
public:
    System() = default;
    System(const System&) = delete;
    System(System&&) = delete;
    System& operator=(const System&) = delete;
    System& operator=(System&&) = delete;
    virtual ~System() = default;

    /// Systems run in the order of their modules, except that those of an earlier position come first.
    enum class Position : std::uint8_t { first, usual, late, last };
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
    /// Called when those places, which are sorted, have come, moved or gone. A system that cannot bring its indexes up
    /// to
    /// date returns false, and all the systems are then made again.
    virtual bool follow_places(std::span<const PlaceId> /*places*/) { return true; }
    /// Called after a person is added, and before one is removed. A change of archetype, home or work calls
    /// `person_unlisted` before it and `person_listed` after it.
    virtual void person_listed(PersonId /*id*/) {}
    virtual void person_unlisted(PersonId /*id*/) {}
    /// Called once the person has died.
    virtual void person_died(PersonId /*id*/) {}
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
    /// Called when someone who has yet to be given a slot arrives at their place, and whenever they wake as they wait
    /// there. Returns how their stage stands.
    virtual std::optional<Progress> await_slot(PersonId /*id*/) { return std::nullopt; }
    /// Returns true to keep the person in their stay, though it may be over. It is asked whenever they wake in a stage.
    virtual bool stays_on(PersonId /*id*/) { return false; }
    /// Called when the person has begun to stay or to wait in a stage.
    virtual void stay_began(PersonId /*id*/) {}
    /// Called when a save of other content is loaded, and the person has been put back into the stay that they were in.
    virtual void stay_restored(PersonId /*id*/) {}
    /// Returns true to end the person's stay before its time is up. It is asked whenever they wake in it.
    virtual bool cuts_stay_short(PersonId /*id*/, const Stage& /*stage*/) const { return false; }
    /// Returns the random stream for the length of a stay, if several people are to draw the same length. It is asked
    /// only of a stage that is done together, or of someone in a group.
    virtual std::optional<Random> shared_draw(PersonId /*id*/, const Stage& /*stage*/) const { return std::nullopt; }
    /// Returns everyone who is in the same stay as the person, if there are others. One request to the game serves them
    /// all.
    virtual std::optional<Sharers> sharers_of_stay(PersonId /*id*/) const { return std::nullopt; }
    /// Called when the person is about to walk off, or their stage is being cut short.
    virtual void stepping_away(PersonId /*id*/) {}
    /// Called as a walk of that length begins, before it is timed. `Person::at` is its goal already.
    virtual void setting_out(PersonId /*id*/, Location /*from*/, Length /*way*/) {}
    /// Called as the person leaves a stay or a walk, at its end or before.
    virtual void stage_left(PersonId /*id*/) {}
    /// Called after `stage_left` if the stage was a walk.
    virtual void walk_ended(PersonId /*id*/) {}

    // Worker threads take turns speculatively, and may write only the person's own rows. See `ParallelUpdater`.

    /// Returns true if a world with this system can take turns on worker threads. The system must then either make a
    /// copy in `copy_for_worker`, or have nothing to do for anyone for whom `allows_speculation_for` returns true.
    virtual bool allows_speculation() const { return false; }
    /// Returns false to have this person's turn taken on the main thread. People who have any flag of a feature, such
    /// as `PersonFlag::ordered`, are kept there without asking.
    virtual bool allows_speculation_for(PersonId /*id*/) const { return true; }
    /// Makes a copy of the system in `worker.systems`, unless worker threads can leave the system out.
    virtual void copy_for_worker(Simulation& /*worker*/) const {}
};

/// Inserts a system after the others that have its `position`.
void insert_by_position(auto& list, auto system) {
    const auto position_of = [](const auto& each) { return each->position(); };
    const auto after = std::ranges::upper_bound(list, system->position(), {}, position_of);
    list.insert(after, std::move(system));
}

/// The systems that override one method of `PersonSystem`, in the order in which they run. These methods are called
/// several times in every turn, so a system that leaves one as it is must cost nothing there.
template <auto Method> class Hook {
public:
    /// Adds the system unless it inherits the method, which the class in the type of `&TheSystem::method` tells.
    template <class Signature, class Owner> void add(PersonSystem& system, Signature Owner::* /*method*/) {
        if constexpr (!std::is_same_v<Owner, PersonSystem>) {
            insert_by_position(systems_, &system);
        }
    }

    auto begin() const { return systems_.begin(); }
    auto end() const { return systems_.end(); }

    void call(const auto&... args) const {
        for (PersonSystem* system : systems_) {
            (system->*Method)(args...);
        }
    }
    /// Returns the first answer that is true or has a value.
    auto ask(const auto&... args) const {
        decltype((systems_.front()->*Method)(args...)) answer{};
        for (auto system = systems_.begin(); system != systems_.end() && !answer; ++system) {
            answer = (*system->*Method)(args...);
        }
        return answer;
    }
    /// Returns true unless some system says no.
    bool all_allow(PersonId id) const {
        return systems_.empty() ||
               std::ranges::all_of(systems_, [id](const PersonSystem* system) { return (system->*Method)(id); });
    }

private:
    std::vector<PersonSystem*> systems_;
};

/// The systems of one world, in the order in which they run.
class Systems {
public:
    /// Makes a system, and adds it after the others that have its `position`. Its overrides must be public.
    template <class Derived, class... Args> Derived& make(Args&&... args) {
        auto system = std::make_unique<Derived>(std::forward<Args>(args)...);
        Derived& made = *system;
        insert_by_position(all_, std::move(system));
        if constexpr (std::is_base_of_v<PersonSystem, Derived>) {
            insert_by_position(for_people_, &made);
            update.add(made, &Derived::update);
            choice_made.add(made, &Derived::choice_made);
            activity_ending.add(made, &Derived::activity_ending);
            allows_pause.add(made, &Derived::allows_pause);
            stage_beginning.add(made, &Derived::stage_beginning);
            await_slot.add(made, &Derived::await_slot);
            stays_on.add(made, &Derived::stays_on);
            stay_began.add(made, &Derived::stay_began);
            stay_restored.add(made, &Derived::stay_restored);
            cuts_stay_short.add(made, &Derived::cuts_stay_short);
            shared_draw.add(made, &Derived::shared_draw);
            sharers_of_stay.add(made, &Derived::sharers_of_stay);
            stepping_away.add(made, &Derived::stepping_away);
            setting_out.add(made, &Derived::setting_out);
            stage_left.add(made, &Derived::stage_left);
            walk_ended.add(made, &Derived::walk_ended);
            allows_speculation_for.add(made, &Derived::allows_speculation_for);
        }
        return made;
    }
    void clear() { *this = {}; }

    std::span<const std::unique_ptr<System>> all() const { return all_; }
    std::span<PersonSystem* const> for_people() const { return for_people_; }

    /// Calls a method of every system.
    template <class... Params>
    void call(void (System::*method)(Params...), const std::type_identity_t<Params>&... args) const {
        for (const std::unique_ptr<System>& system : all_) {
            (*system.*method)(args...);
        }
    }

    Hook<&PersonSystem::update> update;
    Hook<&PersonSystem::choice_made> choice_made;
    Hook<&PersonSystem::activity_ending> activity_ending;
    Hook<&PersonSystem::allows_pause> allows_pause;
    Hook<&PersonSystem::stage_beginning> stage_beginning;
    Hook<&PersonSystem::await_slot> await_slot;
    Hook<&PersonSystem::stays_on> stays_on;
    Hook<&PersonSystem::stay_began> stay_began;
    Hook<&PersonSystem::stay_restored> stay_restored;
    Hook<&PersonSystem::cuts_stay_short> cuts_stay_short;
    Hook<&PersonSystem::shared_draw> shared_draw;
    Hook<&PersonSystem::sharers_of_stay> sharers_of_stay;
    Hook<&PersonSystem::stepping_away> stepping_away;
    Hook<&PersonSystem::setting_out> setting_out;
    Hook<&PersonSystem::stage_left> stage_left;
    Hook<&PersonSystem::walk_ended> walk_ended;
    Hook<&PersonSystem::allows_speculation_for> allows_speculation_for;

private:
    std::vector<std::unique_ptr<System>> all_;
    std::vector<PersonSystem*> for_people_;
};

} // namespace populace::inline sim
