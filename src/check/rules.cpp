#include "check/review.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace populace {
namespace {

/// Why it never fires, and how to mend it. Empty if it may.
std::string bar_to_rule(const Review& review, const Rule& rule) {
    const Definitions& definitions = review.definitions;
    if (const auto open = definitions.schedules[rule.hours].stretch_from(definitions.start.count);
        !open || static_cast<double>(open->begin) >= limits::clock_days * day) {
        return R"(its "hours" never come; change them)";
    }
    if (rule.chance == 0) {
        return R"(its "chance" is 0; raise it)";
    }
    if (review.estimator.never_holds(rule.when)) {
        return R"(its "when" is never true; change it)";
    }
    if (never_triggers(review, rule)) {
        return R"(no need falls under -1; raise the level in "below")";
    }
    if (rule.at.goal == Goal::kind && definitions.map.places_of(rule.at).empty() &&
        !definitions.map.kinds[rule.at.kind].beside) {
        return cat("there is no place of kind ", in_quotes(definitions.map.kinds[rule.at.kind].name), "; add one");
    }
    if (rule.people && rule.people->empty()) {
        return R"(no entry of [people] is among its "on"; name one)";
    }
    const auto may_meet_it = [&](CohortId id) {
        return (!rule.people || std::ranges::binary_search(*rule.people, id)) &&
               review.estimator.of(rule.when, &definitions.cohorts[id]).may_hold();
    };
    for (const CohortId id : definitions.cohorts.ids()) {
        if (may_meet_it(id)) {
            return {};
        }
    }
    return rule.owner == Owner::person && !definitions.cohorts.empty()
               ? R"(its "when" asks for a role, trait or tag that none of its people has; give it to one)"
               : "";
}

void check_scripts(const Definitions& definitions, Report& report) {
    for (const Script& script : definitions.scripts) {
        const auto visits = [&](const Activity& activity) {
            return std::ranges::any_of(activity.stages, [&](const Stage& stage) {
                const auto is_its = [&](PlaceId place) { return definitions.map.is_among(script.at, place); };
                return address_bit(stage.target.goal) != 0 || stage.target.goal == Goal::shelter ||
                       (script.at.kind && stage.target.kind == script.at.kind) ||
                       std::ranges::any_of(definitions.map.places_of(stage.target), is_its);
            });
        };
        if (std::ranges::none_of(definitions.activities, visits)) {
            report.warn(script.where, cat("nobody comes to be cast in ", in_quotes(script.name),
                                          R"(; give an activity "at" its place, or have an object there offer one)"));
        }
    }
}

/// What a scene may ever hold. A variable stands for any term.
class PossibleTuples {
public:
    explicit PossibleTuples(const Script& script) : tuples_(script.tuples) {
        tuples_.push_back({Script::at_word, first_variable, first_variable, no_term});
        tuples_.push_back({Script::free_word, first_variable, no_term, no_term});
        for (const Part& part : script.parts) {
            tuples_.push_back({part.word, first_variable, no_term, no_term});
        }
    }

    void add_those_of(const SceneRule& rule) {
        tuples_.insert(tuples_.end(), rule.during.begin(), rule.during.end());
        tuples_.insert(tuples_.end(), rule.adds.begin(), rule.adds.end());
    }

    /// The first of its conditions that nothing matches, or null.
    const Pattern* missing_for(const SceneRule& rule) const {
        const auto agree = [](Term a, Term b) {
            return a == b || (a != no_term && b != no_term && (is_variable(a) || is_variable(b)));
        };
        const auto found = std::ranges::find_if(rule.conditions, [&](const Pattern& pattern) {
            return !pattern.negated && std::ranges::none_of(tuples_, [&](const Tuple& tuple) {
                return std::ranges::equal(tuple, pattern.tuple, agree);
            });
        });
        return found == rule.conditions.end() ? nullptr : &*found;
    }

private:
    std::vector<Tuple> tuples_;
};

std::string spelt_out(const Script& script, const Tuple& tuple) {
    std::string terms;
    for (const Term term : std::span(tuple).subspan(1)) {
        if (term != no_term) {
            terms += cat(terms.empty() ? "" : ", ", is_variable(term) ? "?" : script.words[term - first_word]);
        }
    }
    return cat(script.words[tuple[0] - first_word], terms.empty() ? "" : cat("(", terms, ")"));
}

void check_scene_rules(const Review& review, const Script& script) {
    const auto warn = [&](const SceneRule& rule, std::string_view cause) {
        review.report.warn(script.where, cat("the rule ", in_quotes(rule.name), " of ", in_quotes(script.name),
                                             " can never fire: ", cause));
    };
    std::vector<const SceneRule*> waiting;
    for (const SceneRule& rule : script.rules) {
        if (rule.chance == 0) {
            warn(rule, R"(its "chance" is 0; raise it)");
        } else if (review.estimator.never_holds(rule.when)) {
            warn(rule, R"(its "when" is never true; change it)");
        } else {
            waiting.push_back(&rule);
        }
    }
    PossibleTuples possible(script);
    const auto can_fire = [&possible](const SceneRule* rule) { return possible.missing_for(*rule) == nullptr; };
    for (auto next = waiting.begin(); (next = std::ranges::find_if(waiting, can_fire)) != waiting.end();) {
        possible.add_those_of(**next);
        waiting.erase(next);
    }
    for (const SceneRule* rule : waiting) {
        warn(*rule,
             cat("nothing that can happen adds ", in_quotes(spelt_out(script, possible.missing_for(*rule)->tuple)),
                 R"(; compare its terms with those in "add", or put it in "tuples")"));
    }
}

} // namespace

void check_rules(const Review& review) {
    for (const Rule& rule : review.definitions.rules) {
        if (const std::string bar = bar_to_rule(review, rule); !bar.empty()) {
            review.report.warn(rule.where, cat("the rule ", in_quotes(rule.name), " can never fire: ", bar));
        }
    }
    check_scripts(review.definitions, review.report);
    for (const Script& script : review.definitions.scripts) {
        check_scene_rules(review, script);
    }
}

} // namespace populace
