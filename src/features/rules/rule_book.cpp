// Fires rules: does a rule's deeds when its condition has come true, and again by its `every`. `ConditionWatcher`
// counts each time that a condition comes true in `RuleMemory::owed`, and the `RuleBook` system here works those counts
// off. A person's rules fire when the person wakes. The others fire by site (a rule of the world, or a rule at one of
// its places) at the end of a game tick. After a wide change, a sweep looks at every site, a limited number in each
// tick.

#include "core/timer_wheel.hpp"
#include "features/deeds/deal.hpp"
#include "features/rules/condition_watcher.hpp"
#include "features/rules/module.hpp"
#include "features/rules/queries.hpp"
#include "features/scenes/queries.hpp"
#include "features/schedules/commitments.hpp"
#include "model/names.hpp"
#include "sim/need_curves.hpp"
#include "sim/system.hpp"

namespace populace::rules {
namespace {

/// The most chances that a rule gets at once. A rule that is owed more catches up over later ticks.
constexpr std::uint32_t firings_per_look = 16;

/// Returns true for a rule of the world or of a place that both reads goods and changes how many there are, such as one
/// that makes bread when `place.items.bread == 0`.
bool restocks(const Rule& rule) {
    const auto reads_goods = [](const Expression::Step& step) {
        return step.op == Op::read && (static_cast<Source>(step.fact.source) == Source::dropped_items ||
                                       static_cast<Aspect>(step.fact.aspect) == Aspect::item);
    };
    const deeds::Deeds& deeds = rule.deeds;
    return rule.owner != goods::Owner::person &&
           (!deeds.makes.empty() || !deeds.uses.empty() || !deeds.loses.empty()) &&
           std::ranges::any_of(rule.when.steps, reads_goods);
}

/// The system that fires rules. It owns the world's `ConditionWatcher`.
class RuleBook final : public PersonSystem {
public:
    explicit RuleBook(Simulation& sim)
        : sim_(sim), content_(sim.content), state_(sim.state), rules_(sim.state.rules), watcher_(sim),
          sites_(watcher_.sites()), repeats_(sites_.size()) {
        for (Array<std::uint32_t>* list : {&due_, &taken_, &spare_}) {
            list->reserve(4 * sites_.size());
        }
        for (std::uint32_t site = 0; site < sites_.size(); ++site) {
            schedule(site);
        }
    }

    /// A place that has been put again may have lost its timer while it was gone.
    bool follow_places(std::span<const PlaceId> places) override {
        if (sites_.size() != rules_.others.size()) {
            return false;
        }
        for (std::uint32_t site = 0; site < sites_.size(); ++site) {
            if (std::ranges::binary_search(places, sites_[site].place)) {
                schedule(site);
            }
        }
        return true;
    }

    /// Fires the person's rules that are due. Returns the next time at which one may be: by its `every`, by its hours,
    /// or because a need may fall under its `below`.
    GameTime update(PersonId id) override {
        GameTime again = GameTime::never();
        watcher_.note_move_of(id);
        for (const std::size_t index : watcher_.rules_for(id)) {
            watcher_.keep_up_with_the_clock();
            const Rule& rule = content_.rules[index];
            RuleMemory& memory = rules_.people[id][rule.column];
            if (look(index, memory, watcher_.facts_of(id))) {
                // The rule's deeds may set off an interrupt, a commitment or an earlier rule.
                again = state_.now() + 1;
            }
            again = std::min({again, next_try(rule, memory), content_.schedules[rule.hours].at(state_.now()).until});
            const bool low = any_crossed(rule.below, state_.needs[id]);
            for (const Threshold& threshold : low ? std::span<const Threshold>{} : rule.below) {
                again = std::min(again, NeedCurves(content_, state_, id).earliest_crossing(threshold));
            }
        }
        return again;
    }

    void activity_ending(PersonId id, Outcome /*outcome*/) override { watcher_.note_move_of(id); }

    /// The dead are never woken, so a rule that waits for a death gets its chance here.
    void person_died(PersonId id) override {
        for (const std::size_t index : watcher_.rules_for(id)) {
            if (const Rule& rule = content_.rules[index]; reads_alive(rule.when)) {
                look(index, rules_.people[id][rule.column], watcher_.facts_of(id));
            }
        }
    }

    void person_unlisted(PersonId id) override { watcher_.catch_up_on_past({id}); }

    /// Marks all past readings as seen, so that a condition that held before the person came does not fire for them.
    void person_listed(PersonId id) override {
        for (RuleMemory& memory : rules_.people[id]) {
            memory.seen = rules_.last_reading;
        }
    }

    GameTime next_tick() const override {
        const GameTime soon = state_.now() + 1;
        const bool busy = rules_.sweep_left > 0 || rules_.stirred != 0 || !rules_.past_readings.empty() ||
                          !due_.empty() || !watcher_.come_true.empty() || watcher_.has_moves();
        return busy ? soon : std::min(watcher_.next_turn(), GameTime{repeats_.next(soon.count)});
    }

    void tick() override {
        watcher_.keep_up_with_the_clock();
        watcher_.observe_moves();
        look_at_due();
        const std::size_t budget = limits::per_tick(sites_.size());
        for (std::size_t done = 0; done < budget && rules_.sweep_left > 0; ++done) {
            const std::uint32_t site = rules_.sweep_at;
            const std::uint32_t rule = sites_[site].row;
            const bool is_passed_over = rule < rules_.unswept.size() && rules_.unswept[rule] != 0;
            const auto end = is_passed_over ? std::ranges::upper_bound(sites_, rule, {}, &Site::row) - sites_.begin()
                                            : static_cast<std::ptrdiff_t>(site) + 1;
            const std::uint32_t steps = std::min(static_cast<std::uint32_t>(end) - site, rules_.sweep_left);
            rules_.sweep_at = static_cast<std::uint32_t>((site + steps) % sites_.size());
            rules_.sweep_left -= steps;
            if (!is_passed_over) {
                look_at(site);
            }
        }
        std::erase_if(rules_.past_readings, [this](const TermReading& each) { return each.until < state_.now(); });
    }

    PlayTime next_play_tick() const override {
        return watcher_.has_moves() ? state_.clock.play + 1 : PlayTime::never();
    }
    void play_tick() override { watcher_.observe_moves(); }

    bool allows_speculation() const override { return true; }
    bool allows_speculation_for(PersonId id) const override {
        return content_.archetypes[state_.people[id].archetype].rules.empty() && watcher_.allows_speculation_for(id);
    }

private:
    /// Returns when the rule next gets a chance to fire: at once if it has come true, and otherwise by its `every`. A
    /// rule that `restocks` waits a `clock.tick` between chances, or it would supply goods as fast as anyone could take
    /// them.
    GameTime next_try(const Rule& rule, const RuleMemory& memory) const {
        if (memory.owed > 0) {
            return memory.tried != GameTime::never() && restocks(rule) ? memory.tried + content_.climate.tick
                                                                       : GameTime{};
        }
        const bool spent = rule.once && memory.fired != GameTime::never();
        return memory.holds != 0 && rule.every > 0 && !spent ? memory.tried + rule.every : GameTime::never();
    }

    GameTime next_try_at(std::uint32_t site) const {
        return watcher_.is_gone(sites_[site]) ? GameTime::never()
                                              : next_try(content_.rules[sites_[site].row], rules_.others[site]);
    }

    /// Queues the site for its next chance to fire, if it has one.
    void schedule(std::uint32_t site) {
        if (const GameTime time = next_try_at(site); time <= state_.now()) {
            due_.push_back(site);
        } else if (time != GameTime::never()) {
            repeats_.add(time.count, site);
        }
    }

    /// Gives a chance to the sites that have come true or are due again, as far as one tick's budget allows.
    void look_at_due() {
        const GameTime now = state_.now();
        for (const std::uint32_t site : watcher_.come_true) {
            schedule(site);
        }
        watcher_.come_true.clear();
        taken_.clear();
        repeats_.take(now.count, taken_);
        taken_.insert(taken_.end(), due_.begin(), due_.end());
        due_.clear();
        sort_distinct(taken_, spare_);
        // Drop the sites that are not due. One that is due on a later lap of the timer wheel goes back into its bucket.
        std::erase_if(taken_, [&](std::uint32_t site) {
            const GameTime time = next_try_at(site);
            if (time > now && time != GameTime::never() && repeats_.same_bucket(time.count, now.count)) {
                repeats_.add(time.count, site);
            }
            return time > now;
        });
        // When too many sites are due for one tick, a different one goes first each time, so that none is always put
        // off.
        const std::size_t budget = limits::per_tick(sites_.size());
        const std::size_t first = taken_.size() > budget ? now.count % taken_.size() * budget : 0;
        for (std::size_t i = 0; i < taken_.size(); ++i) {
            if (const std::uint32_t site = taken_[(first + i) % taken_.size()]; i < budget) {
                look_at(site);
            } else {
                due_.push_back(site);
            }
        }
    }

    void look_at(std::uint32_t site) {
        watcher_.observe_site(site);
        if (!watcher_.is_gone(sites_[site]) &&
            look(sites_[site].row, rules_.others[site], watcher_.facts_at(sites_[site]))) {
            schedule(site);
        }
    }

    /// Gives rule `index` a chance to fire for each time that it has come true, or one chance if it is due again.
    /// Returns true if it had any chance, whether or not it fired.
    bool look(std::size_t index, RuleMemory& memory, const WorldFacts& facts) {
        watcher_.observe(index, memory, facts);
        if (next_try(content_.rules[index], memory) > state_.now()) {
            return false;
        }
        const std::uint32_t owed = std::min(memory.owed, firings_per_look);
        memory.owed -= owed;
        memory.tried = state_.now();
        for (std::uint32_t turn = 0; turn < std::max(owed, 1U); ++turn) {
            try_firing(index, memory, facts, turn);
        }
        return true;
    }

    /// Fires the rule, unless `once`, `again_after`, its `chance` or a shortage of what it uses prevents that. `turn`
    /// numbers the chances within one tick, so that each has its own random draw.
    void try_firing(std::size_t index, RuleMemory& memory, const WorldFacts& facts, std::uint64_t turn) {
        const Rule& rule = content_.rules[index];
        const GameTime now = state_.now();
        if (is_resting(rule, memory, now) || !wins_draw(facts, index, now, turn)) {
            return;
        }
        if (!deeds::Dealing(facts, rule.deeds).has_room_to_make()) {
            return;
        }
        deeds::Deal deal(sim_, rule.deeds, facts.self, facts.place);
        deal.witness = facts.self ? scenes::partner_of(state_, facts.self) : PersonId{};
        watcher_.firing = index;
        const bool done = deal.perform();
        watcher_.firing = ConditionWatcher::no_rule;
        if (!done) {
            return;
        }
        memory.fired = now;
        if (rule.force) {
            schedules::summon(sim_, static_cast<std::uint32_t>(index), facts.self, now);
        }
    }

    Simulation& sim_;
    const Content& content_;
    State& state_;
    Rules& rules_;
    ConditionWatcher watcher_;
    std::span<const Site> sites_;
    TimerWheel repeats_;         ///< Sites, by when they next get a chance.
    Array<std::uint32_t> due_;   ///< Sites that are due a chance. Some may have had it since they were listed.
    Array<std::uint32_t> taken_; ///< The sites that `look_at_due` is working through.
    Array<std::uint32_t> spare_; ///< Scratch room for sorting `taken_`.
};

} // namespace

void add_systems(Simulation& sim) {
    if (!sim.content.rules.empty() || std::ranges::any_of(sim.content.interrupts, [&sim](const Interrupt& each) {
            return may_be_brief(sim.content, each);
        })) {
        sim.systems.make<RuleBook>(sim);
    }
}

} // namespace populace::rules
