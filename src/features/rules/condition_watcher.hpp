#pragma once

#include "features/rules/conditions.hpp"
#include "features/rules/readers.hpp"
#include "sim/changes.hpp"
#include "sim/simulation.hpp"

namespace populace::rules {

/// Whether the interrupt's condition could come and go before someone is woken for it.
bool may_be_brief(const Content& content, const Interrupt& interrupt);

/// Counts in `RuleMemory::owed` each time that a rule comes true, as it happens, and notes the interrupts whose
/// condition has held. It fires nothing. It is the executor's watcher for as long as it lives.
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
    /// Whether the person's turn may be taken on a worker thread, which has no watcher.
    bool allows_speculation_for(PersonId id) const;

    /// Each rule of the world, and each rule for places at each of its places, in the order of `Rules::others`.
    std::span<const Site> sites() const { return sites_; }
    bool is_gone(const Site& site) const;
    std::span<const std::size_t> rules_for(PersonId id) const;
    WorldFacts facts_of(PersonId id) const;
    WorldFacts facts_at(const Site& site) const;

    /// Hours and the environment change as a tick begins, so this comes before anyone is woken.
    void keep_up_with_the_clock();
    /// When any hours that a condition reads next begin or end.
    GameTime next_turn() const { return next_turn_; }
    /// The person's activity is changing, which a condition that names them may read.
    void note_move_of(PersonId id);
    /// Whether anyone has come, gone or changed their activity since `observe_moves`.
    bool has_moves() const;
    void observe_moves();
    /// Brings one memory of the rule with this index up to date.
    void observe(std::size_t index, RuleMemory& memory, const WorldFacts& facts) const;
    void observe_site(std::uint32_t site);
    /// Past readings must be seen with what the holder had at the time, so this comes before a change to that.
    void catch_up_on_past(Holder holder);

    Array<std::uint32_t> come_true; ///< Sites that are newly owed a firing. Whoever fires them empties it.
    std::size_t firing = no_rule;   ///< The rule whose deeds are the change that is under way.

private:
    void make_conditions();
    void update(std::size_t index);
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
    Readers readers_;
    GameTime next_turn_;
    Array<std::uint32_t> unobserved_; ///< Sites whose memory says so.
    std::vector<Holder> touched_;     ///< By the change that is under way.
    std::size_t depth_ = 0;           ///< Of that change's brackets.
};

} // namespace populace::rules
