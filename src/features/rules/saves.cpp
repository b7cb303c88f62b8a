// The rules feature's part of a save: the audit that refuses a damaged one, and the carrying of each `RuleMemory`
// (whether a rule holds, and when it last fired) into changed content. Rules are matched by name. A memory is kept if
// its rule still applies to the same person, the same place or the world. `was` is a row of the save.

#include "features/rules/module.hpp"
#include "features/rules/queries.hpp"
#include "serial/damage.hpp"

namespace populace::rules {
namespace {

/// Reports a memory that cannot be carried, if its rule had fired. `rule` is a row of the save. A rule that has gone
/// altogether is left out, since `Matching` has reported it.
void note_forgotten(save::CarryOver& carry, std::size_t rule, const RuleMemory& memory) {
    if (carry.match.rules[rule] && memory.fired != GameTime::never()) {
        carry.report.repair(cat("the rule ", in_quotes(carry.content.rules[*carry.match.rules[rule]].name),
                                " no longer applies to someone or somewhere for which it had fired"));
    }
}

/// Copies one person's memories of the rules for people.
void carry_memories(save::CarryOver& carry, PersonId was, PersonId id) {
    for (std::size_t column = 0; column < carry.manifest.personal_rules.size(); ++column) {
        const std::optional<std::size_t> rule = carry.match.rules[carry.manifest.personal_rules[column]];
        if (rule && carry.content.rules[*rule].owner == goods::Owner::person) {
            carry.state.rules.people[id][carry.content.rules[*rule].column] =
                carry.row(carry.old.rules.people, was)[column];
        } else {
            note_forgotten(carry, carry.manifest.personal_rules[column],
                           carry.row(carry.old.rules.people, was)[column]);
        }
    }
}

} // namespace

void audit(const save::Manifest& manifest, const State& state) {
    const Rules& rules = state.rules;
    insist(rules.people.values.size() == state.people.size() * manifest.personal_rules.size() &&
               rules.others.size() == manifest.watched.size(),
           "sizes of tables");
    insist(rules.sweep_at < std::max<std::size_t>(rules.others.size(), 1) && rules.sweep_left <= rules.others.size(),
           "rules");
}

void carry_over(save::CarryOver& carry) {
    for (const PersonId was : carry.old.people.ids()) {
        if (const PersonId id = carry.match.people[was]) {
            carry_memories(carry, was, id);
        }
    }
    if (!carry.old.rules.past_readings.empty()) {
        carry.report.repair("a condition that had only just come and gone does not reach those who had yet to see it");
    }
    const save::Matching::Rows rows =
        carry.match.sites(carry.manifest.watched, carry.match.rules, rule_sites(carry.content, carry.map));
    for (std::size_t was = 0; was < rows.size(); ++was) {
        if (rows[was]) {
            carry.state.rules.others[*rows[was]] = carry.old.rules.others[was];
        } else {
            note_forgotten(carry, carry.manifest.watched[was].row, carry.old.rules.others[was]);
        }
    }
}

} // namespace populace::rules
