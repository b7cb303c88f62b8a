// The C API's account of why a rule did or did not fire. Nothing is logged for it. A `RuleMemory` says when the rule
// last fired and last had a chance to, and a draw of `chance` can be made again, so the rest follows from the state.

#include "api/handle.hpp"
#include "api/reason_text.hpp"
#include "features/rules/queries.hpp"
#include "model/census.hpp"
#include "sim/need_curves.hpp"

using namespace populace;
using namespace populace::api;

namespace {

/// Explains one rule for one person, one place or the world.
class RuleExplainer {
public:
    /// `memory` is null if the rule is not for the holder.
    RuleExplainer(const world::World& world, std::size_t row, Holder holder, const rules::RuleMemory* memory)
        : world_(world), rule_(world.content.rules[row]), row_(row), holder_(holder), memory_(memory),
          facts_(rules::facts_for_rules(world.content, world.map, world.state, holder)) {
        if (holder.person) {
            // The stored levels are from when the person was last updated, so a copy is advanced to the present.
            std::ranges::copy(world.state.needs[holder.person], levels_.begin());
            NeedCurves(world.content, world.state, holder.person).advance(levels_);
        }
    }

    populace_rule_info explain(ClauseLists& lists) const {
        const populace_rule_state state = present_state();
        populace_rule_info out{};
        out.name = rule_.name.c_str();
        out.holder = outer(world_, holder_);
        out.state = state;
        out.fired = has_fired() ? static_cast<double>(memory_->fired.count) : -1;
        out.reason = lists.keep(state_text(state) + history_text(state));
        const std::array when{TestedCondition{{rule_.when, facts_}}};
        out.clauses =
            state == POPULACE_RULE_NOT_THEIRS ? lists.add(world_, {}) : lists.add(world_, when, below_clauses());
        return out;
    }

private:
    bool has_fired() const { return memory_ != nullptr && memory_->fired != GameTime::never(); }
    const Schedule& hours() const { return world_.content.schedules[rule_.hours]; }
    bool is_low_enough() const { return rule_.below.empty() || any_crossed(rule_.below, levels_); }

    populace_rule_state present_state() const {
        if (memory_ == nullptr || (holder_.person && !is_alive(world_.state, holder_.person))) {
            return POPULACE_RULE_NOT_THEIRS;
        }
        if (rule_.once && has_fired()) {
            return POPULACE_RULE_SPENT;
        }
        if (!hours().at(world_.state.now()).open) {
            return POPULACE_RULE_OUTSIDE_HOURS;
        }
        if (!rule_.when.holds(facts_) || !is_low_enough()) {
            return POPULACE_RULE_UNMET;
        }
        return memory_->holds == 0 || memory_->owed > 0 ? POPULACE_RULE_DUE : last_result();
    }

    /// Returns what came of the rule's last chance to fire.
    populace_rule_state last_result() const {
        if (memory_->tried == memory_->fired) {
            return POPULACE_RULE_FIRED;
        }
        if (rules::is_resting(rule_, *memory_, memory_->tried)) {
            return POPULACE_RULE_RESTING;
        }
        return rules::wins_draw(facts_, row_, memory_->tried, 0) ? POPULACE_RULE_SHORT : POPULACE_RULE_UNLUCKY;
    }

    /// Says why the rule did not fire at its last chance.
    std::string miss_text() const {
        const std::string start = cat("It did not fire on ", moment_text(memory_->tried), ", as ");
        if (last_result() == POPULACE_RULE_RESTING) {
            return cat(start, "again_after held it back until ", moment_text(memory_->fired + rule_.again_after), ".");
        }
        if (last_result() == POPULACE_RULE_UNLUCKY) {
            return cat(start, "it lost the draw of its chance, ", rule_.chance, ".");
        }
        if (rule_.deeds.uses.empty() || !deeds::Dealing(facts_, rule_.deeds).has_room_to_make()) {
            return cat(start, "there was no room for what it makes.");
        }
        std::string items;
        for (const deeds::Amount& use : rule_.deeds.uses) {
            items += cat(items.empty() ? "" : " or ", world_.content.items[use.of].name);
        }
        return cat(start, "there was too little ", items, " for it to use.");
    }

    std::string exclusion_text() const {
        if (holder_.place) {
            return R"(This place is not among its "at".)";
        }
        if (memory_ != nullptr) {
            return is_away(world_.state, holder_.person) ? "They are away, so it is not looked at."
                                                         : "They are dead, so it is no longer looked at.";
        }
        return world_.state.people[holder_.person].flags.has(PersonFlag::extra)
                   ? "They are an extra, and extras have no rules."
                   : R"(They are not among its "on".)";
    }

    std::string state_text(populace_rule_state state) const {
        switch (state) {
        case POPULACE_RULE_NOT_THEIRS: return exclusion_text();
        case POPULACE_RULE_SPENT: return cat("It fired on ", moment_text(memory_->fired), ", and fires only once.");
        case POPULACE_RULE_OUTSIDE_HOURS:
            return cat("It is outside its hours", until_open(hours(), world_.state.now()), ".");
        case POPULACE_RULE_UNMET:
            return rule_.when.holds(facts_) ? R"(No need of its "below" is low enough.)" : "Its condition is false.";
        case POPULACE_RULE_DUE: return "It has just come true, and is about to get its chance.";
        default: break;
        }
        const std::string next = rule_.every > 0
                                     ? cat(" Its next chance is on ", moment_text(memory_->tried + rule_.every), ".")
                                     : " It must turn false before it gets another chance.";
        return (state == POPULACE_RULE_FIRED ? cat("It fired on ", moment_text(memory_->fired), ", and still holds.")
                                             : miss_text()) +
               next;
    }

    /// Returns what `state_text` leaves unsaid of the past, with a space before it.
    std::string history_text(populace_rule_state state) const {
        if (memory_ == nullptr || state == POPULACE_RULE_SPENT || state == POPULACE_RULE_FIRED) {
            return {};
        }
        const bool has_missed = state < POPULACE_RULE_FIRED && memory_->tried != memory_->fired;
        return cat(has_missed ? " " + miss_text() : "",
                   has_fired() ? cat(" It last fired on ", moment_text(memory_->fired), ".") : " It has never fired.");
    }

    /// Returns a clause for each need of `below`.
    std::vector<Clause> below_clauses() const {
        std::vector<Clause> clauses;
        clauses.reserve(rule_.below.size());
        for (const Threshold& threshold : rule_.below) {
            const std::string& need = world_.content.needs[threshold.need].name;
            const Level level = levels_.at(threshold.need);
            clauses.push_back({cat("below.", need, " = ", shown_number(level_value(threshold.level))),
                               level < threshold.level, cat("needs.", need, " is ", shown_number(level_value(level)))});
        }
        return clauses;
    }

    const world::World& world_;
    const rules::Rule& rule_;
    std::size_t row_;
    Holder holder_;
    const rules::RuleMemory* memory_;
    WorldFacts facts_;
    std::array<Level, limits::needs> levels_{};
};

/// Returns how rule `row` stands for the holder, or null if it is not for them. `sites` are the `rule_sites`.
const rules::RuleMemory* rule_memory_of(const world::World& world, std::span<const Site> sites, std::size_t row,
                                        Holder holder) {
    if (holder.person) {
        const Person& person = world.state.people[holder.person];
        const bool applies = !person.flags.has(PersonFlag::extra) &&
                             std::ranges::count(world.content.archetypes[person.archetype].rules, row) > 0;
        return applies ? &world.state.rules.people[holder.person][world.content.rules[row].column] : nullptr;
    }
    const Site site{static_cast<std::uint32_t>(row), holder.place};
    const auto found = std::ranges::lower_bound(sites, site);
    return found != sites.end() && *found == site
               ? &world.state.rules.others[static_cast<std::size_t>(found - sites.begin())]
               : nullptr;
}

/// Returns each person or place that rule `row` is for, or the world.
std::vector<Holder> holders_of_rule(const world::World& world, std::span<const Site> sites, std::size_t row) {
    std::vector<Holder> holders;
    for (const Site& site : sites) {
        if (site.row == row && !(site.place && world.map.admissions[site.place].gone)) {
            holders.push_back({{}, site.place});
        }
    }
    for (const PersonId id : world.state.people.ids()) {
        if (!world.state.people[id].flags.has(PersonFlag::gone) && rule_memory_of(world, sites, row, {id}) != nullptr) {
            holders.push_back({id});
        }
    }
    return holders;
}

} // namespace

populace_status populace_explain_rules(populace_world* world, const char* rule, populace_holder holder,
                                       populace_array* rules) {
    return explained(world, [&](const world::World& in) {
        demand(rules != nullptr, "the array for the result is null");
        const std::optional<Holder> asked = inner(in, holder);
        if (!asked) {
            throw Problem{POPULACE_NOT_FOUND, "the holder is not one person or one place of this world"};
        }
        const std::vector<Site> sites = rules::rule_sites(in.content, in.map);
        const std::size_t named = rule != nullptr ? require_row("rule", rule, in.content.rules) : 0;
        world->rules.clear();
        world->rule_clauses.clear();
        const auto add = [&](std::size_t row, Holder each) {
            world->rules.push_back(
                RuleExplainer(in, row, each, rule_memory_of(in, sites, row, each)).explain(world->rule_clauses));
        };
        if (rule == nullptr) {
            for (std::size_t row = 0; row < in.content.rules.size(); ++row) {
                if (rule_memory_of(in, sites, row, *asked) != nullptr) {
                    add(row, *asked);
                }
            }
        } else if (*asked &&
                   in.content.rules[named].owner == (asked->person ? goods::Owner::person : goods::Owner::place)) {
            add(named, *asked);
        } else {
            for (const Holder each : holders_of_rule(in, sites, named)) {
                add(named, each);
            }
        }
        *rules = array_of(world->rules);
    });
}
