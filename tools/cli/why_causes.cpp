// The parts of `why` that show clauses, failures, rules, day plans and calls, as text and as JSON.
#include "cli/why_causes.hpp"

#include "common/failure.hpp"
#include "common/wording.hpp"
#include "common/wrapper.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace populace::tools {
namespace {

/// The most people or places for which the text shows one rule.
constexpr std::size_t most_rule_holders = 12;

Json text_or_null(const char* text) { return text == nullptr ? Json() : Json(text); }

Json holder_json(const Simulation& simulation, populace_holder holder) {
    return holder.person.value == 0 && holder.place.value == 0 ? Json() : Json(holder_key(simulation, holder));
}

std::vector<populace_rule_info> explained_rules(const Simulation& simulation, const char* rule,
                                                populace_holder holder) {
    const auto rules = simulation->explain_rules(rule, holder);
    if (!rules) {
        throw Failure(fmt::format("--rule: {}", populace_get_problem(simulation.world())));
    }
    return {rules->begin(), rules->end()};
}

} // namespace

void print_clauses(const populace_array& clauses, std::size_t indent) {
    for (const populace_clause& clause : items_of<populace_clause>(clauses)) {
        fmt::print("{:{}}{}{}: {}{}\n", "", indent,
                   clause.about != nullptr ? fmt::format("for {}, ", clause.about) : "", clause.text, clause.holds,
                   clause.values != nullptr ? fmt::format(" ({})", clause.values) : "");
    }
}

Json clauses_json(const populace_array& clauses) {
    Json all = Json::array();
    for (const populace_clause& clause : items_of<populace_clause>(clauses)) {
        all.push_back({{"text", clause.text},
                       {"holds", clause.holds},
                       {"values", text_or_null(clause.values)},
                       {"about", text_or_null(clause.about)}});
    }
    return all;
}

void print_failures(const Simulation& simulation, populace_person person) {
    const char* heading = "\nWhat went wrong lately\n";
    for (const populace_failure& failure : require(simulation->get_failures(person))) {
        const std::string place = failure.place.value == 0 ? "" : place_text(simulation, failure.place, person);
        std::string what = place.empty() ? "was missed" : fmt::format("at {} was missed", place);
        if (failure.stage_number > 0) {
            what =
                fmt::format("{} at stage {} ({}{}{})", failure.outcome == POPULACE_FAILED ? "failed" : "was cut short",
                            failure.stage_number, failure.stage, place.empty() ? "" : ", ", place);
        }
        fmt::print("{}  {}  {} {}: {}{}\n", std::exchange(heading, ""), moment_text(failure.time),
                   simulation.name(POPULACE_ACTIVITIES, failure.activity), what, failure.reason,
                   failure.count == 1
                       ? ""
                       : fmt::format("; {} times since {}", failure.count, moment_text(failure.first_time)));
        print_clauses(failure.clauses, 4);
    }
}

Json failures_json(const Simulation& simulation, populace_person person) {
    Json all = Json::array();
    for (const populace_failure& failure : require(simulation->get_failures(person))) {
        all.push_back({{"activity", simulation.name(POPULACE_ACTIVITIES, failure.activity)},
                       {"outcome", failure.outcome == POPULACE_FAILED ? "failed" : "aborted"},
                       {"stage", failure.stage},
                       {"stage_number", failure.stage_number},
                       {"place", holder_json(simulation, {{}, failure.place})},
                       {"cause", failure.cause},
                       {"reason", failure.reason},
                       {"time", failure.time},
                       {"count", failure.count},
                       {"first_time", failure.first_time},
                       {"clauses", clauses_json(failure.clauses)}});
    }
    return all;
}

void print_rules(const Simulation& simulation, const char* rule, populace_holder holder) {
    std::vector<populace_rule_info> rules = explained_rules(simulation, rule, holder);
    const std::size_t count = rules.size();
    if (rule != nullptr) {
        fmt::print("The rule {} at {}\n{}", rule, moment_text(simulation.time()),
                   count == 0 ? "  It is for nobody.\n" : "");
        std::ranges::stable_sort(rules, std::greater{}, &populace_rule_info::fired);
        rules.resize(std::min(count, most_rule_holders));
    } else if (count > 0) {
        fmt::print("\nTheir rules\n");
    }
    for (const populace_rule_info& each : rules) {
        const bool is_of_world = each.holder.person.value == 0 && each.holder.place.value == 0;
        const std::string owner = is_of_world ? "The world" : holder_name(simulation, each.holder);
        fmt::print("  {}: {}\n", rule != nullptr ? owner : each.name, each.reason);
        print_clauses(each.clauses, 4);
    }
    if (count > rules.size()) {
        fmt::print("  And {} more; name a person or a place, or use --json.\n", count - rules.size());
    }
}

Json rules_json(const Simulation& simulation, const char* rule, populace_holder holder) {
    constexpr std::array states{"not_theirs", "spent",   "outside_hours", "unmet", "due",
                                "fired",      "resting", "unlucky",       "short"};
    Json all = Json::array();
    for (const populace_rule_info& each : explained_rules(simulation, rule, holder)) {
        all.push_back({{"rule", each.name},
                       {"person", holder_json(simulation, {each.holder.person, {}})},
                       {"place", holder_json(simulation, {{}, each.holder.place})},
                       {"state", states.at(static_cast<std::size_t>(each.state))},
                       {"fired", each.fired < 0 ? Json() : Json(each.fired)},
                       {"reason", each.reason},
                       {"clauses", clauses_json(each.clauses)}});
    }
    return all;
}

void print_plans_and_calls(const Simulation& simulation, populace_person person) {
    const char* heading = "\nTheir day plans\n";
    for (const populace_day_plan_info& plan : require(simulation->explain_day_plans(person))) {
        fmt::print("{}{} {}: {}\n", std::exchange(heading, ""), plan.chosen ? ">" : " ", plan.name, plan.reason);
        print_clauses(plan.clauses, 4);
    }
    heading = "\nCalls on them\n";
    for (const populace_call_info& call : require(simulation->explain_calls(person))) {
        fmt::print("{}{} {}{}, from {}: {}\n", std::exchange(heading, ""), call.state == POPULACE_CALL_KEPT ? ">" : " ",
                   simulation.name(POPULACE_ACTIVITIES, call.activity),
                   call.place.value == 0 ? "" : " at " + place_text(simulation, call.place, person), call.source,
                   call.reason);
        print_clauses(call.clauses, 4);
    }
}

Json day_plans_json(const Simulation& simulation, populace_person person) {
    Json all = Json::array();
    for (const populace_day_plan_info& plan : require(simulation->explain_day_plans(person))) {
        all.push_back({{"plan", plan.name},
                       {"chosen", plan.chosen},
                       {"reason", plan.reason},
                       {"clauses", clauses_json(plan.clauses)}});
    }
    return all;
}

Json calls_json(const Simulation& simulation, populace_person person) {
    constexpr std::array states{"kept", "ahead", "unmet", "outranked", "blocked"};
    Json all = Json::array();
    for (const populace_call_info& call : require(simulation->explain_calls(person))) {
        all.push_back({{"activity", simulation.name(POPULACE_ACTIVITIES, call.activity)},
                       {"place", holder_json(simulation, {{}, call.place})},
                       {"from", call.from},
                       {"source", call.source},
                       {"state", states.at(static_cast<std::size_t>(call.state))},
                       {"reason", call.reason},
                       {"clauses", clauses_json(call.clauses)}});
    }
    return all;
}

} // namespace populace::tools
