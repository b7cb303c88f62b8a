// Notices each time that the condition of a rule or an interrupt comes true, even if only for a moment. `Changes`
// brackets every change to goods, variables and needs. As the outermost bracket closes, the watcher evaluates the
// conditions of the people and places that were touched. The parts of a condition that are the same for everyone are
// stored as "readings", and the other people and sites see those later, in a sweep that takes many ticks. A site is a
// rule of the world, or a rule at one of its places. Nothing is fired here: `RuleBook` works off `RuleMemory::owed`.

#include "features/rules/condition_watcher.hpp"

#include "features/rules/queries.hpp"
#include "model/census.hpp"
#include "sim/changes.hpp"
#include "sim/interrupts.hpp"
#include "sim/scheduler.hpp"
#include "sim/turns.hpp"

namespace populace::rules {
namespace {

/// The most ticks that pass, in all, before a sweep begins and after it ends.
constexpr Seconds sweep_margin = 5;

/// Returns the most game ticks that a sweep needs to get through `count` people or sites.
Seconds sweep_time_for(std::size_t count) {
    return static_cast<Seconds>(count / limits::per_tick(count)) + sweep_margin;
}

/// Records whether the condition holds. A turn from false to true makes the rule owed one more firing.
void note_whether(RuleMemory& memory, bool holds) {
    if (holds && memory.holds == 0 && memory.owed < UINT32_MAX) {
        ++memory.owed;
    }
    memory.holds = holds ? 1 : 0;
}

/// A place's own goods and variables are watched, and the shared terms have readings. The rest has to be looked at.
Polling polling_for(const Rule& rule) {
    Polling polling = Polling::never;
    for (const Expression::Step& step :
         rule.owner == goods::Owner::place ? rule.when.steps : std::span<const Expression::Step>{}) {
        const auto source = static_cast<Source>(step.fact.source);
        if (step.op != Op::read || step.fact.subject != 0 || (source != Source::place && source != Source::village)) {
            continue;
        }
        const auto aspect = static_cast<Aspect>(step.fact.aspect);
        if (aspect == Aspect::built_in || aspect == Aspect::other) {
            return Polling::at_any_change;
        }
        const bool is_watched = aspect == Aspect::item || aspect == Aspect::var || aspect == Aspect::progress;
        if (source == Source::village || (!is_watched && aspect != Aspect::tag && aspect != Aspect::location)) {
            polling = Polling::at_clock_ticks;
        }
    }
    return polling;
}

} // namespace

bool may_be_brief(const Content& content, const Interrupt& interrupt) {
    return interrupt.personal || reads(interrupt.when, Source::world_vars) ||
           (content.climate.tick <= sweep_time_for(limits::people) && !interrupt.when.constant());
}

ConditionWatcher::ConditionWatcher(Simulation& sim)
    : sim_(sim), content_(sim.content), map_(sim.map), state_(sim.state), rules_(sim.state.rules),
      sites_(rule_sites(sim.content, sim.map)), readers_(sim.content, sim.map, sites_),
      next_turn_(readers_.turn_after(sim.state.now())) {
    make_conditions();
    come_true.reserve(4 * sites_.size());
    unobserved_.reserve(sites_.size());
    touched_.reserve(4 * limits::scene_members);
    for (std::uint32_t site = 0; site < sites_.size(); ++site) {
        if (rules_.others[site].unobserved != 0) {
            unobserved_.push_back(site);
        }
    }
    sim.changes.watcher = this;
}

void ConditionWatcher::begin_change() { ++depth_; }

void ConditionWatcher::end_change() {
    if (--depth_ > 0) {
        return;
    }
    for (const Holder holder : touched_) {
        readers_.each_naming(holder, [this](std::size_t condition) { update(condition); });
    }
    for (const Holder holder : touched_) {
        observe_own(holder);
    }
    touched_.clear();
}

void ConditionWatcher::touch(Holder holder) {
    if (std::ranges::count(touched_, holder) == 0) {
        keep_up_with_the_clock();
        catch_up_on_past(touched_.emplace_back(holder));
    }
}

void ConditionWatcher::presence_changed(PlaceId place) {
    if (!readers_.reads_presence()) {
        return;
    }
    readers_.each_naming({{}, place}, [this](std::size_t /*condition*/) { rules_.named_moved = 1; });
    readers_.each_site_at(place, [this](std::uint32_t site) {
        if (std::exchange(rules_.others[site].unobserved, 1) == 0) {
            unobserved_.push_back(site);
        }
    });
}

std::uint64_t ConditionWatcher::take_brief_interrupts(PersonId id) {
    const Backoff& backoff = state_.backoff_of(id);
    std::uint64_t brief = backoff.set_off != 0 ? std::exchange(state_.cold_row(id).backoff.set_off, 0) : 0;
    if (rules_.past_readings.empty()) {
        return brief;
    }
    const WorldFacts facts(content_, map_, state_, id);
    for (const Archetype::InterruptOption& entry : content_.archetypes[state_.people[id].archetype].interrupt_options) {
        const Condition& condition = conditions_[content_.rules.size() + entry.interrupt];
        const Seconds rest = content_.interrupts[entry.interrupt].again_after;
        condition.each_past(rules_, 0, [&](std::span<const TermReading> past) {
            // A reading is passed over if this interrupt has already started for the person since it was taken.
            const bool answered = backoff.resting == entry.option && backoff.rest_until + -rest > past.front().since;
            brief |= !answered && condition.holds(facts, past) ? bit(entry.interrupt) : 0;
        });
    }
    return brief;
}

bool ConditionWatcher::allows_speculation_for(PersonId id) const {
    return !readers_.reads_presence() && rules_.past_readings.empty() && state_.backoff_of(id).set_off == 0;
}

/// Makes a `Condition` for each rule and each interrupt, and takes the first readings if the state has none that fit.
void ConditionWatcher::make_conditions() {
    std::size_t readings = 0;
    const auto add = [&](const Expression& when, ScheduleId hours) {
        readings += conditions_.emplace_back(content_, map_, when, hours, readings).reading_count();
    };
    for (const Rule& rule : content_.rules) {
        add(rule.when, rule.hours);
        polling_.push_back(polling_for(rule));
    }
    for (const Interrupt& interrupt : content_.interrupts) {
        add(may_be_brief(content_, interrupt) ? interrupt.when : Expression(), any_time);
    }
    rules_.unswept.reserve(content_.rules.size());
    rules_.past_readings.reserve(16 * readings);
    if (rules_.readings.size() == readings) {
        return;
    }
    // The world has just been created, or its save is of other content or has no readings.
    rules_.readings.resize(readings);
    rules_.past_readings.clear();
    sweep_all_rules(rules_);
    for (const Condition& condition : conditions_) {
        condition.start(state_);
    }
    for (Array<RuleMemory>* memories : {&rules_.people.values, &rules_.others}) {
        std::ranges::for_each(*memories, [this](RuleMemory& memory) { memory.seen = rules_.last_reading; });
    }
}

std::span<const std::size_t> ConditionWatcher::rules_for(PersonId id) const {
    const Person& person = state_.people[id];
    return person.flags.has(PersonFlag::extra) ? std::span<const std::size_t>{}
                                               : content_.archetypes[person.archetype].rules;
}

WorldFacts ConditionWatcher::facts_of(PersonId id) const { return facts_for_rules(content_, map_, state_, {id}); }

WorldFacts ConditionWatcher::facts_at(const Site& site) const {
    return facts_for_rules(content_, map_, state_, {{}, site.place});
}

bool ConditionWatcher::is_gone(const Site& site) const { return site.place && map_.admissions[site.place].gone; }

/// Takes the readings of one condition again. If they have changed, it has the world's rule observed at once, or starts
/// a sweep of the sites, or has everyone woken if a past reading was kept for them.
void ConditionWatcher::update(std::size_t index) {
    const goods::Owner owner = index < content_.rules.size() ? content_.rules[index].owner : goods::Owner::person;
    // No past reading is kept if the rule's own deeds changed it: the first to fire has used the condition up, and the
    // others come too late. A rule of the world needs none, since it is observed at once.
    const bool keeps = owner != goods::Owner::world && index != firing;
    const Seconds time = sweep_time_for(owner == goods::Owner::person ? state_.people.size() : sites_.size());
    const Condition::Update result = conditions_[index].update(state_, keeps ? time : 0);
    if (result.changed && owner == goods::Owner::world) {
        const Site site{static_cast<std::uint32_t>(index), {}};
        observe_site(static_cast<std::uint32_t>(std::ranges::lower_bound(sites_, site) - sites_.begin()));
    } else if (result.changed && owner == goods::Owner::place) {
        sweep(index);
    } else if (result.kept) {
        // Everyone is woken when the digest of the shared inputs changes. The inputs may be back where they were, so
        // this alters the stored digest to force that.
        ++state_.history.shared_inputs;
        state_.vars.changed = 1;
    }
}

/// Starts the sweep again, with the rule's sites among those that it looks at.
void ConditionWatcher::sweep(std::size_t index) {
    if (rules_.sweep_left == 0) {
        rules_.unswept.assign(content_.rules.size(), 1);
    }
    if (index < rules_.unswept.size()) {
        rules_.unswept[index] = 0;
    }
    rules_.sweep_left = static_cast<std::uint32_t>(sites_.size());
}

void ConditionWatcher::update_all() {
    for (std::size_t index = 0; index < conditions_.size(); ++index) {
        update(index);
    }
}

void ConditionWatcher::keep_up_with_the_clock() {
    if (state_.now() >= next_turn_) {
        next_turn_ = readers_.turn_after(state_.now());
        rules_.stirred = 1;
        if (readers_.reads_opening_hours()) {
            sweep_all_rules(rules_);
        }
    }
    if (rules_.stirred != 0) {
        rules_.stirred = 0;
        update_all();
        const bool is_clock_tick = state_.environment.next_tick - state_.now() >= content_.climate.tick;
        for (std::size_t index = 0; index < polling_.size(); ++index) {
            if (polling_[index] == Polling::at_any_change ||
                (polling_[index] == Polling::at_clock_ticks && is_clock_tick)) {
                sweep(index);
            }
        }
    }
}

void ConditionWatcher::note_move_of(PersonId id) {
    if (readers_.names_people()) {
        readers_.each_naming({id}, [this](std::size_t /*condition*/) { rules_.named_moved = 1; });
    }
}

bool ConditionWatcher::has_moves() const { return rules_.named_moved != 0 || !unobserved_.empty(); }

void ConditionWatcher::observe_moves() {
    if (std::exchange(rules_.named_moved, 0) != 0) {
        update_all();
    }
    for (const std::uint32_t site : unobserved_) {
        rules_.others[site].unobserved = 0;
        observe_site(site);
    }
    unobserved_.clear();
}

/// Returns true if the trigger has no `below`, or if one of those needs of the person is under its level.
bool ConditionWatcher::is_low_enough(const Trigger& trigger, PersonId id) const {
    return trigger.below.empty() || any_crossed(trigger.below, state_.needs[id]);
}

/// Evaluates the rule against each set of past readings that this memory has not seen, oldest first.
void ConditionWatcher::observe_past(std::size_t index, RuleMemory& memory, const WorldFacts& facts) const {
    const Condition& condition = conditions_[index];
    if (memory.seen != rules_.last_reading) {
        condition.each_past(
            rules_, std::exchange(memory.seen, rules_.last_reading), [&](std::span<const TermReading> past) {
                note_whether(memory, is_low_enough(content_.rules[index], facts.self) && condition.holds(facts, past));
            });
    }
}

void ConditionWatcher::observe(std::size_t index, RuleMemory& memory, const WorldFacts& facts) const {
    observe_past(index, memory, facts);
    note_whether(memory, is_low_enough(content_.rules[index], facts.self) && conditions_[index].holds(facts));
}

void ConditionWatcher::observe_site(std::uint32_t site) {
    if (RuleMemory& memory = rules_.others[site]; !is_gone(sites_[site])) {
        const std::uint32_t owed = memory.owed;
        observe(sites_[site].row, memory, facts_at(sites_[site]));
        if (owed == 0 && memory.owed > 0) {
            come_true.push_back(site);
        }
    }
}

void ConditionWatcher::catch_up_on_past(Holder holder) {
    if (!rules_.past_readings.empty()) {
        observe_own(holder);
    }
}

/// Observes the holder's own conditions: the sites at a place, or the rules and interrupts of a living person.
void ConditionWatcher::observe_own(Holder holder) {
    if (holder.place) {
        readers_.each_site_at(holder.place, [this](std::uint32_t site) { observe_site(site); });
    } else if (holder.person && is_alive(state_, holder.person)) {
        observe_person(holder.person);
    }
}

/// Observes the person's rules and personal interrupts, and wakes the person at the next tick if any is to act.
void ConditionWatcher::observe_person(PersonId id) {
    bool wakes = false;
    sim_.turns.catch_up(id);
    for (const std::size_t index : rules_for(id)) {
        RuleMemory& memory = rules_.people[id][content_.rules[index].column];
        observe(index, memory, facts_of(id));
        wakes = wakes || memory.owed > 0;
    }
    const Archetype& archetype = content_.archetypes[state_.people[id].archetype];
    for (const Archetype::InterruptOption& entry : archetype.interrupt_options) {
        const Interrupt& interrupt = content_.interrupts[entry.interrupt];
        if (interrupt.personal && is_low_enough(interrupt, id) &&
            interrupt.when.holds(WorldFacts(content_, map_, state_, id)) &&
            sim_.interrupts.may_interrupt(id, archetype.options[entry.option].activity)) {
            state_.cold_row(id).backoff.set_off |= bit(entry.interrupt);
            wakes = true;
        }
    }
    if (wakes) {
        sim_.scheduler.wake_next_tick(id);
    }
}

} // namespace populace::rules
