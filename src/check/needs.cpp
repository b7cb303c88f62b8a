// Warns of a need that can fall for some people while nothing in the files can raise it. It runs after every load, as
// part of `warn_of_likely_mistakes`. It asks only whether a rise is possible, not whether it outweighs the fall.
// Throughout, `sign` is the direction asked about: positive for a rise and negative for a fall.

#include "check/review.hpp"
#include "core/text.hpp"
#include "features/contests/queries.hpp"

namespace populace::check {
namespace {

/// Returns true if one of these one-off changes may move the need in that direction.
bool may_change(const Review& review, std::span<const deeds::Amount> changes, std::size_t need, double sign) {
    return std::ranges::any_of(changes, [&](const deeds::Amount& change) {
        return change.of == need && review.estimator.of(change.value).may_have_sign_of(sign);
    });
}

/// Returns true if the influence may apply, with a rate that moves the need in that direction. `archetype` may be null.
bool may_affect(const Review& review, const Influence& influence, std::size_t need, double sign,
                const Archetype* archetype) {
    return std::ranges::any_of(influence.effects, [&](const Effect& effect) {
        return effect.need == need && review.estimator.of(effect.rate, archetype).may_have_sign_of(sign) &&
               review.estimator.of(influence.when, archetype).may_hold();
    });
}

/// Returns true if the need may be raised by something that can happen to anyone: an order from the game, a turn as
/// someone's partner, or a part in a scene.
bool may_rise_for_anyone(const Review& review, std::size_t need) {
    const auto by_activity = [&](const Activity& activity) {
        return std::ranges::any_of(activity.stages, [&](const Stage& stage) {
            return (activity.for_orders || stage.together) && may_move(review, stage, need, 1);
        });
    };
    const auto by_script = [&](const scenes::Script& script) {
        return std::ranges::any_of(script.rules, [&](const scenes::SceneRule& rule) {
            return may_change(review, rule.deeds.changes, need, 1);
        });
    };
    return std::ranges::any_of(review.content.activities, by_activity) ||
           std::ranges::any_of(review.content.scripts, by_script);
}

/// Returns the highest value of a graded trait that these people can start with.
double highest_grade(const Archetype& archetype, const society::Grade& grade) {
    double highest = grade.range[1];
    for (const auto& [column, range] : archetype.character.starts) {
        if (column == grade.column) {
            highest = range[1];
        }
    }
    return highest;
}

/// Returns true if the need may move in that direction for these people, by drift, influences and regions, or by their
/// own activities, rules, goals and graded traits.
bool may_move_for(const Review& review, const Archetype& archetype, std::size_t need, double sign) {
    const Content& content = review.content;
    for (std::size_t i = 0; i < content.influences.size(); ++i) {
        const Influence& influence = content.influences[i];
        // The channels after those of the regions carry the effects of stages, which `by_option` covers.
        if (influence.channel <= content.regions.size() &&
            may_affect(review, influence, need, sign * content.trait_sets[archetype.trait_set].factors[i],
                       &archetype)) {
            return true;
        }
    }
    const auto by_option = [&](const Option& option) {
        return std::ranges::any_of(review.activity_of(option).stages,
                                   [&](const Stage& stage) { return may_move(review, stage, need, sign); });
    };
    const auto by_rule = [&](std::size_t row) {
        return may_change(review, content.rules[row].deeds.changes, need, sign);
    };
    const auto by_goal = [&](std::size_t row) {
        return may_change(review, content.society.goals[row].deeds.changes, need, sign);
    };
    const auto by_grade = [&](const society::Grade& grade) {
        return highest_grade(archetype, grade) > 0 && std::ranges::any_of(grade.drains, [&](const auto& drain) {
                   return drain.first == need && drain.second * sign < 0;
               });
    };
    return std::ranges::any_of(archetype.options, by_option) || std::ranges::any_of(archetype.rules, by_rule) ||
           std::ranges::any_of(archetype.character.goals, by_goal) ||
           std::ranges::any_of(content.society.grades, by_grade);
}

} // namespace

bool may_move(const Review& review, const Stage& stage, std::size_t need, double sign) {
    const auto by_channel = [&](const Influence& influence) {
        return influence.channel == stage.channel && may_affect(review, influence, need, sign, nullptr);
    };
    const contests::Contest* contest = contests::contest_of(stage);
    return (need < stage.rates.size() && stage.rates[need] * sign > 0) ||
           (stage.channel != 0 && std::ranges::any_of(review.content.influences, by_channel)) ||
           may_change(review, stage.deeds.changes, need, sign) ||
           (contest != nullptr &&
            (may_change(review, contest->won.changes, need, sign) ||
             may_change(review, contest->lost.changes, need, sign) || may_change(review, contest->harm, need, -sign)));
}

bool is_never_restored(const Review& review, const Archetype& archetype, std::size_t need) {
    // A visitor comes back with their needs as they were at the start.
    return archetype.count > 0 && !archetype.visits && !may_move_for(review, archetype, need, 1) &&
           may_move_for(review, archetype, need, -1);
}

void check_needs(const Review& review) {
    const Content& content = review.content;
    for (std::size_t need = 0; need < content.needs.size(); ++need) {
        if (may_rise_for_anyone(review, need)) {
            continue;
        }
        std::set<RoleId> told;
        for (const Archetype& archetype : content.archetypes) {
            if (!told.contains(archetype.role) && is_never_restored(review, archetype, need)) {
                told.insert(archetype.role);
                review.report.warn(archetype.where,
                                   cat("the need ", in_quotes(content.needs[need].name), " falls for ",
                                       in_quotes(archetype.name),
                                       ", and nothing in the files restores it; give the role ",
                                       in_quotes(content.roles[archetype.role.index]),
                                       " an activity whose effects raise it, or a trait that scales its fall to 0"));
            }
        }
    }
}

} // namespace populace::check
