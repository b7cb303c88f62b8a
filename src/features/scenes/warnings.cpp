// Warns of scripted scenes that load but cannot work: a script at a place to which no activity goes, and a rule that
// can never fire. It runs when a world is checked, and reads only the content. Rules test and add tuples, which are
// small facts such as `ordered(?me, soup)`, so a rule is dead if it needs a tuple that nothing can add.

#include "features/scenes/module.hpp"

namespace populace::scenes {
namespace {

/// Warns of each script whose places no activity visits. A walk to home, work or shelter might end anywhere, so it
/// counts as a visit.
void check_scripts(const Content& content, const Map& map, Report& report) {
    for (const Script& script : content.scripts) {
        const auto visits = [&](const Activity& activity) {
            return std::ranges::any_of(activity.stages, [&](const Stage& stage) {
                const auto is_its = [&](PlaceId place) { return map.is_among(script.at, place); };
                return address_bit(stage.target.goal) != 0 || stage.target.goal == Goal::shelter ||
                       stage.target.goal == Goal::first_of || (script.at.kind && stage.target.kind == script.at.kind) ||
                       std::ranges::any_of(map.places_of(stage.target), is_its);
            });
        };
        if (std::ranges::none_of(content.activities, visits)) {
            report.warn(script.where, cat("nobody comes to be cast in ", in_quotes(script.name),
                                          R"(; give an activity "at" its place, or have an object there offer one)"));
        }
    }
}

/// The tuples that might ever hold in a scene. A variable in one of them stands for any term.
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

    /// Returns the rule's first condition that no possible tuple matches, or null. Negated conditions are ignored.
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

/// Returns the tuple as text for a warning, with "?" for each variable.
std::string spelt_out(const Script& script, const Tuple& tuple) {
    std::string terms;
    for (const Term term : std::span(tuple).subspan(1)) {
        if (term != no_term) {
            terms += cat(terms.empty() ? "" : ", ", is_variable(term) ? "?" : script.words[term - first_word]);
        }
    }
    return cat(script.words[tuple[0] - first_word], terms.empty() ? "" : cat("(", terms, ")"));
}

/// Warns of each rule of the script that can never fire.
void check_scene_rules(const check::Review& review, const Script& script) {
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
    // Each rule that can fire makes its own tuples possible, which may let further rules fire. The rules left are dead.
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

void warn(const check::Review& review) {
    check_scripts(review.content, review.map, review.report);
    for (const Script& script : review.content.scripts) {
        check_scene_rules(review, script);
    }
}

} // namespace populace::scenes
