// Warns, when a world is checked, of rules that load but can never fire, such as one whose `hours` never come or whose
// `when` is never true.

#include "features/rules/module.hpp"

namespace populace::rules {
namespace {

/// Returns why the rule can never fire and how to mend that, or an empty string if it may fire.
std::string bar_to_rule(const check::Review& review, const Rule& rule) {
    const Content& content = review.content;
    const Map& map = review.map;
    if (const auto open = content.schedules[rule.hours].stretch_from(content.start.count);
        !open || static_cast<double>(open->begin) >= limits::clock_days * day) {
        return R"(its "hours" never come; change them)";
    }
    if (rule.chance == 0) {
        return R"(its "chance" is 0; raise it)";
    }
    if (review.estimator.never_holds(rule.when)) {
        return R"(its "when" is never true; change it)";
    }
    if (check::never_triggers(review, rule)) {
        return R"(no need falls under -1; raise the level in "below")";
    }
    if (rule.at.goal == Goal::kind && map.places_of(rule.at).empty() && !map.kinds[rule.at.kind].may_gain_places()) {
        return cat("there is no place of kind ", in_quotes(map.kinds[rule.at.kind].name), "; add one");
    }
    if (rule.people && rule.people->empty()) {
        return R"(no entry of [people] is among its "on"; name one)";
    }
    const auto may_meet_it = [&](ArchetypeId id) {
        return (!rule.people || std::ranges::binary_search(*rule.people, id)) &&
               review.estimator.of(rule.when, &content.archetypes[id]).may_hold();
    };
    for (const ArchetypeId id : content.archetypes.ids()) {
        if (may_meet_it(id)) {
            return {};
        }
    }
    return rule.owner == goods::Owner::person && !content.archetypes.empty()
               ? R"(its "when" asks for a role, trait or tag that none of its people has; give it to one)"
               : "";
}

} // namespace

void warn(const check::Review& review) {
    for (const Rule& rule : review.content.rules) {
        if (const std::string bar = bar_to_rule(review, rule); !bar.empty()) {
            review.report.warn(rule.where, cat("the rule ", in_quotes(rule.name), " can never fire: ", bar));
        }
    }
}

} // namespace populace::rules
