#include "rules/rules.hpp"

#include "calls/calls.hpp"
#include "economy/deeds.hpp"
#include "people/needs.hpp"
#include "scenes/scenes.hpp"

namespace populace {
namespace {

class RuleBook final : public Feature {
public:
    explicit RuleBook(Executor& run) : run_(run), sites_(rule_sites(run.definitions)) {
        for (const Rule& rule : run.definitions.rules) {
            if (rule.owner != Owner::person && rule.hours != any_time && std::ranges::count(hours_, rule.hours) == 0) {
                hours_.push_back(rule.hours);
            }
        }
    }

    GameTime attend(PersonId id) override {
        const Person& person = run_.state.people[id];
        GameTime again = GameTime::never();
        if (person.flags.has(PersonFlag::extra)) {
            return again;
        }
        for (const std::size_t index : run_.definitions.cohorts[person.cohort].rules) {
            const Rule& rule = run_.definitions.rules[index];
            RuleMemory& memory = run_.state.rules.people[id][rule.column];
            WorldFacts facts(run_.definitions, run_.state, id);
            facts.place = person.flags.has(PersonFlag::walking) ? PlaceId{} : person.at.place;
            if (look(index, memory, facts)) {
                // What it did may set off an interrupt, a call or an earlier rule.
                again = run_.state.now() + 1;
            }
            again = std::min(
                {again, next_try(rule, memory), run_.definitions.schedules[rule.hours].at(run_.state.now()).until});
            const bool low = any_crossed(rule.below, run_.state.needs[id]);
            for (const Threshold& threshold : low ? std::span<const Threshold>{} : rule.below) {
                again = std::min(again, NeedCurves(run_.definitions, run_.state, id).earliest_crossing(threshold));
            }
        }
        return again;
    }

    GameTime next_tick() const override {
        return run_.state.rules.sweep_left > 0 ? run_.state.now() + 1 : hours_turn_after(run_.state.now());
    }

    void tick() override {
        Rules& rules = run_.state.rules;
        if (hours_turn_after(GameTime::at(run_.state.now().count - 1)) == run_.state.now()) {
            stir_rules(rules);
        }
        const std::size_t budget = std::max<std::size_t>(256, sites_.size() / 200);
        for (std::size_t done = 0; done < budget && rules.sweep_left > 0; ++done, --rules.sweep_left) {
            const Site& site = sites_[rules.sweep_at];
            WorldFacts facts(run_.definitions, run_.state);
            facts.place = site.place;
            if (!site.place || !run_.definitions.map.admissions[site.place].gone) {
                look(site.row, rules.others[rules.sweep_at], facts);
            }
            rules.sweep_at = static_cast<std::uint32_t>((rules.sweep_at + 1) % sites_.size());
        }
    }

private:
    GameTime hours_turn_after(GameTime time) const {
        GameTime turn = GameTime::never();
        for (const ScheduleId hours : hours_) {
            turn = std::min(turn, run_.definitions.schedules[hours].at(time).until);
        }
        return turn;
    }

    bool is_true(const Rule& rule, const WorldFacts& facts) const {
        return (rule.below.empty() || any_crossed(rule.below, run_.state.needs[facts.self])) &&
               run_.definitions.schedules[rule.hours].at(run_.state.now()).open && rule.when.holds(facts);
    }

    /// When a rule that still holds gets another chance.
    static GameTime next_try(const Rule& rule, const RuleMemory& memory) {
        const bool spent = rule.once && memory.fired != GameTime::never();
        return memory.holds != 0 && rule.every > 0 && !spent ? memory.tried + rule.every : GameTime::never();
    }

    /// Fires the rule if it has just come true or is due again. Tells if it did.
    bool look(std::size_t index, RuleMemory& memory, const WorldFacts& facts) {
        const Rule& rule = run_.definitions.rules[index];
        const bool holds = is_true(rule, facts);
        const GameTime now = run_.state.now();
        const bool due = holds && (memory.holds == 0 || next_try(rule, memory) <= now);
        memory.holds = holds ? 1 : 0;
        if (!due) {
            return false;
        }
        memory.tried = now;
        const std::uint64_t subject =
            (std::uint64_t{index} << 32U) | (facts.self ? facts.self.index : facts.place.index);
        const bool resting = memory.fired != GameTime::never() && (rule.once || now < memory.fired + rule.again_after);
        if (resting || Random(run_.definitions.seed, Purpose::rule, subject, now.count).unit() >= rule.chance) {
            return false;
        }
        Deal deal(run_, rule.deeds, facts.self, facts.place);
        deal.witness = facts.self ? partner_of(run_.state, facts.self) : PersonId{};
        if (!deal.perform()) {
            return false;
        }
        memory.fired = now;
        // Its own deeds may have made it false, for too short a time to be seen otherwise.
        memory.holds = is_true(rule, facts) ? 1 : 0;
        if (rule.force) {
            summon(run_, static_cast<std::uint32_t>(index), facts.self, now);
        }
        return true;
    }

    Executor& run_;
    std::vector<Site> sites_;       ///< As the state's memories of rules that are not for people.
    std::vector<ScheduleId> hours_; ///< Of those rules.
};

} // namespace

void size_rules(const Definitions& definitions, std::span<const Site> before, Rules& rules) {
    const std::vector<Site> sites = rule_sites(definitions);
    Array<RuleMemory> memories(sites.size());
    for (std::size_t was = 0; was < before.size(); ++was) {
        memories[static_cast<std::size_t>(std::ranges::lower_bound(sites, before[was]) - sites.begin())] =
            rules.others[was];
    }
    rules.others = std::move(memories);
}

void stir_rules(Rules& rules) { rules.sweep_left = static_cast<std::uint32_t>(rules.others.size()); }

std::unique_ptr<Feature> make_rules(Executor& run) { return std::make_unique<RuleBook>(run); }

} // namespace populace
