// The parts of `why` that show clauses, failures, rules, day plans and calls, as text and as JSON.
#pragma once

#include "cli/json.hpp"
#include "common/simulation.hpp"

namespace populace::tools {

/// Prints an array of populace_clause, one to a line, after `indent` spaces.
void print_clauses(const populace_array& clauses, std::size_t indent);
Json clauses_json(const populace_array& clauses);

/// Prints the recent failures of a watched person, if there are any.
void print_failures(const Simulation& simulation, populace_person person);
Json failures_json(const Simulation& simulation, populace_person person);

/// Prints what `populace_explain_rules` gives: the rule of that name or, for null, all the holder's rules.
void print_rules(const Simulation& simulation, const char* rule, populace_holder holder);
Json rules_json(const Simulation& simulation, const char* rule, populace_holder holder);

/// Prints the person's day plans and then the calls on them, if they have any.
void print_plans_and_calls(const Simulation& simulation, populace_person person);
Json day_plans_json(const Simulation& simulation, populace_person person);
Json calls_json(const Simulation& simulation, populace_person person);

} // namespace populace::tools
