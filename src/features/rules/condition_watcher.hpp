// Declares `ConditionWatcher`, which sees the conditions of rules and interrupts come true, however briefly they hold.
// A site is a rule of the world, or a rule for places at one of its places. A reading is the stored value of a part of
// a condition that is the same for everyone, such as `vars.alarm`. A past reading is one that was replaced so soon that
// it is kept for those who have yet to see it. To "observe" is to evaluate a condition and record the result.

#pragma once

#include "features/rules/conditions.hpp"
#include "features/rules/readers.hpp"
#include "sim/changes.hpp"
#include "sim/simulation.hpp"

namespace populace::rules {

/// Returns true if the interrupt's condition could come and go before a person is woken for it.
bool may_be_brief(const Content& content, const Interrupt& interrupt);

/// When a sweep must look at the sites of a rule, though no reading of it has changed.
enum class Polling : std::uint8_t { never, at_clock_ticks, at_any_change };

/// Counts in `RuleMemory::owed` each time that a rule comes true, as it happens, and notes the interrupts whose
/// condition has held. It fires nothing; `RuleBook` does. It is the simulation's `Changes::watcher` for as long as it
/// lives.
class ConditionWatcher final : public Watcher {
public:
    static constexpr std::size_t no_rule = SIZE_MAX;

    explicit ConditionWatcher(Simulation& sim);
    ConditionWatcher(const ConditionWatcher&) = delete;
    ConditionWatcher(ConditionWatcher&&) = delete;
    ConditionWatcher& operator=(const ConditionWatcher&) = delete;
    ConditionWatcher& operator=(ConditionWatcher&&) = delete;
    ~ConditionWatcher() override { sim_.changes.watcher = nullptr; }

    void begin_change() override;
    void end_change() override;
    void touch(Holder holder) override;
    void presence_changed(PlaceId place) override;
    std::uint64_t take_brief_interrupts(PersonId id) override;
    /// Returns true if the person's turn may be taken on a worker thread, which has no watcher.
    bool allows_speculation_for(PersonId id) const;

    /// Returns every site, in the order of `Rules::others`.
    std::span<const Site> sites() const { return sites_; }
    /// Returns true if the site's place has been removed.
    bool is_gone(const Site& site) const;
    /// Returns the rows of the rules that apply to the person. An extra has none.
    std::span<const std::size_t> rules_for(PersonId id) const;
    /// Returns the facts that the person's rules read. Someone who is walking is at no place.
    WorldFacts facts_of(PersonId id) const;
    WorldFacts facts_at(const Site& site) const;

    /// Takes the readings again if the time or the environment may have changed them. Those change as a tick begins, so
    /// call this before looking at any condition.
    void keep_up_with_the_clock();
    /// Returns the next time at which the clock alone may change a condition, as when a rule's hours begin or end.
    GameTime next_turn() const { return next_turn_; }
    /// Notes that the person's activity may be changing, which matters to a condition that names the person.
    void note_move_of(PersonId id);
    /// Returns true if, since `observe_moves`, anyone has come, gone or changed activity in a way that a condition
    /// reads.
    bool has_moves() const;
    /// Observes the conditions that such moves may have changed. It is called as a tick ends.
    void observe_moves();
    /// Brings one memory of rule `index` up to date: first with the past readings that it has not seen, then the
    /// present.
    void observe(std::size_t index, RuleMemory& memory, const WorldFacts& facts) const;
    /// Observes one site, and adds it to `come_true` if it has just become owed a firing.
    void observe_site(std::uint32_t site);
    /// Observes the holder's own conditions, if there are past readings. Those must be judged with what the holder had
    /// at the time, so call this before the holder changes.
    void catch_up_on_past(Holder holder);

    Array<std::uint32_t> come_true; ///< Sites that have become owed a firing. `RuleBook` empties the list.
    std::size_t firing = no_rule;   ///< The rule whose deeds are making the present change, or `no_rule`.

private:
    void make_conditions();
    void update(std::size_t index);
    void sweep(std::size_t index);
    void update_all();
    bool is_low_enough(const Trigger& trigger, PersonId id) const;
    void observe_past(std::size_t index, RuleMemory& memory, const WorldFacts& facts) const;
    void observe_own(Holder holder);
    void observe_person(PersonId id);

    Simulation& sim_;
    const Content& content_;
    const Map& map_;
    State& state_;
    Rules& rules_;
    std::vector<Site> sites_;
    std::vector<Condition> conditions_; ///< Those of the rules, and then those of the interrupts.
    std::vector<Polling> polling_;      ///< By rule.
    ConditionIndex readers_;
    GameTime next_turn_;
    Array<std::uint32_t> unobserved_; ///< The sites whose `RuleMemory::unobserved` is set.
    std::vector<Holder> touched_;     ///< The holders that the present change has touched.
    std::size_t depth_ = 0;           ///< How many calls of `begin_change` have yet to be ended.
};

} // namespace populace::rules
