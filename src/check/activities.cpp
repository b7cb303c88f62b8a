// Warns of activities that nobody has, that can never start, or that do nothing. It runs after every load, as part of
// `warn_of_likely_mistakes`. An archetype is one entry of `[people]`, an option is an activity as one archetype may do
// it, and a `Doer` is such a pair. Overrides may give an activity several variants, which share its `base`.

#include "check/review.hpp"
#include "core/text.hpp"

namespace populace::check {
namespace {

/// Warns if the option goes to a home or a workplace that these people lack, or if its window never opens.
void check_option(const Review& review, const Archetype& archetype, const Option& option) {
    const Content& content = review.content;
    const Activity& activity = review.activity_of(option);
    for (const Stage& stage : activity.stages) {
        const bool home = stage.target.goal == Goal::home;
        const Archetype::Address& address = home ? archetype.home : archetype.work;
        if ((home || stage.target.goal == Goal::work) && !address.place && address.kinds.empty() &&
            !(home && review.gives_homes)) {
            const char* key = home ? "home" : "work";
            review.report.warn(archetype.where,
                               cat(in_quotes(archetype.name), " cannot do ", in_quotes(activity.name), " without a ",
                                   home ? "home" : "workplace", "; add ", key, " = \"PLACE\""));
        }
    }
    if (!option.only_committed && window_of(content, review.map, option).never_open()) {
        review.report.warn(activity.where, cat(in_quotes(activity.name), " can never start for the role ",
                                               in_quotes(content.roles[archetype.role.index]),
                                               "; make its hours, its periods and its places' hours overlap"));
    }
}

/// For an activity that people start by themselves, warns of deeds that can never take effect, and of forcing a family
/// that these people do not have.
void check_chosen(const Activity& activity, const Archetype& archetype, Report& report) {
    for (const Stage& stage : activity.stages) {
        const society::SocialDeeds* social = stage.deeds.social.get();
        if (social != nullptr && !stage.together && !activity.choosing && !activity.reaction && !activity.for_players &&
            (social->weds || social->bonds || social->impresses || social->settles ||
             social->tells_places + social->tells_news > 0)) {
            report.warn(activity.where, cat(in_quotes(activity.name),
                                            R"( has deeds that need a partner; add "with", or a pick before them)"));
        }
        if (stage.lasts.constant() && 2 * (stage.lasts.fixed + stage.vary) < static_cast<double>(stage.every)) {
            report.warn(activity.where, cat("the deeds of ", in_quotes(activity.name),
                                            R"( never land, as "lasts" is under half of "every"; change one of them)"));
        }
    }
    if (activity.force && activity.force->circle == schedules::Force::Circle::family && !archetype.family) {
        report.warn(archetype.where, cat(in_quotes(archetype.name), " has no family for ", in_quotes(activity.name),
                                         R"( to call; add family = "NAME", or force it on "household")"));
    }
}

/// Returns what keeps everyone from this variant of an activity, and how to mend it. Returns "" if nothing does.
std::string bar_to_all(const Review& review, const Activity& activity) {
    if (activity.at_most == 0) {
        return R"(its "per_day" allows none; raise the maximum)";
    }
    if (review.estimator.never_holds(activity.when)) {
        return R"(its "when" is never true; change it, or remove the activity)";
    }
    if (activity.reaction && review.estimator.never_holds(activity.reaction->when)) {
        return R"(the "when" of its "reacts" is never true; change it, or remove the activity)";
    }
    return {};
}

/// Warns if the activity's conditions shut out everyone who has it. Shutting out only some people is no mistake, since
/// an override may be meant to.
void check_conditions(const Review& review, const Activity& base, std::span<const Doer> doers) {
    std::map<ActivityId, std::string> bars;
    std::string bar;
    for (const auto& [archetype, option] : doers) {
        const Activity& activity = review.activity_of(*option);
        const auto [known, fresh] = bars.try_emplace(option->activity);
        bar = known->second = fresh ? bar_to_all(review, activity) : known->second;
        if (bar.empty() && review.estimator.of(activity.when, archetype).may_hold()) {
            return;
        }
    }
    review.report.warn(
        base.where,
        cat("nobody can do ", in_quotes(base.name), ": ",
            !bar.empty()
                ? bar
                : R"(its "when" asks for a role, trait or tag that none of its people has; give it to someone who has)"));
}

} // namespace

void check_activities(const Review& review) {
    for (const ActivityId id : review.doers.ids()) {
        const Activity& base = review.content.activities[id];
        const std::vector<Doer>& doers = review.doers[id];
        if (!doers.empty()) {
            check_conditions(review, base, doers);
        } else if (!base.for_orders && base.sharing.errand != households::Errand::minder) {
            review.report.warn(base.where,
                               cat("nobody has the activity ", in_quotes(base.name),
                                   "; list it in a role that has people, add for_orders = true, or remove it"));
        }
        for (const Doer& doer : doers) {
            if (is_expected(doer)) {
                check_option(review, *doer.archetype, *doer.option);
            }
            if (!doer.option->only_committed) {
                check_chosen(review.activity_of(*doer.option), *doer.archetype, review.report);
            }
        }
    }
    for (const Interrupt& interrupt : review.content.interrupts) {
        if (never_triggers(review, interrupt)) {
            const Activity& activity = review.content.activities[interrupt.activity];
            review.report.warn(activity.where,
                               cat(in_quotes(activity.name), " never interrupts, as it is never so that ",
                                   in_quotes(interrupt.text), R"(; change its "interrupt")"));
        }
    }
}

} // namespace populace::check
