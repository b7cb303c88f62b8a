#include "activity/prospects.hpp"

#include "activity/agenda.hpp"

#include <bit>

namespace populace {
namespace {

std::size_t groups_for(std::size_t count) { return (count + Prospects::lanes - 1) / Prospects::lanes; }

/// It is added if it is not there.
template <class Value> std::size_t position_in(std::vector<Value>& values, Value value) {
    const auto position = static_cast<std::size_t>(std::ranges::find(values, value) - values.begin());
    if (position == values.size()) {
        values.push_back(value);
    }
    return position;
}

std::uint8_t goal_for(const Cohort& cohort, const Activity& activity, std::vector<KindId>& kinds) {
    if (activity.choosing) {
        return Prospects::anywhere;
    }
    if (activity.target.goal == Goal::kind && activity.plain && !cohort.character.explores) {
        return static_cast<std::uint8_t>(Prospects::nearest + position_in(kinds, activity.target.kind));
    }
    if (activity.target.goal == Goal::here) {
        return Prospects::nowhere;
    }
    return activity.target.goal == Goal::home ? Prospects::home : Prospects::anywhere;
}

} // namespace

void Prospects::reserve(const Definitions& definitions, const Cohort& cohort) {
    const std::size_t most = cohort.options.size();
    rows.reserve(most);
    kinds.reserve(most);
    particular.reserve(most);
    unsteady.reserve(most);
    needs.reserve(definitions.needs.size());
    gains.reserve(definitions.needs.size() * groups_for(most));
}

void Prospects::list(const Definitions& definitions, const Cohort& cohort, const Outlook& outlook) {
    rows.clear();
    kinds.clear();
    particular.clear();
    unsteady.clear();
    needs.clear();
    gains.clear();
    const std::uint64_t possible = outlook.open & ~outlook.unwanted;
    groups = groups_for(static_cast<std::size_t>(std::popcount(possible)));
    for (std::uint64_t left = possible; left != 0; left &= left - 1) {
        const auto index = static_cast<std::uint8_t>(std::countr_zero(left));
        const Option& option = cohort.options[index];
        const Activity& activity = definitions.activities[option.activity];
        if (activity.only_interrupts) {
            continue;
        }
        const auto row = static_cast<std::uint8_t>(rows.size());
        const bool counted = option.counter != Option::none;
        rows.push_back({index, counted ? option.counter : std::uint8_t{0},
                        static_cast<std::uint16_t>(std::min(counted ? activity.at_most : unlimited, 256U)),
                        goal_for(cohort, activity, kinds),
                        static_cast<std::uint8_t>(activity.target.goal == Goal::kind ? 1 + int{activity.social} : 0),
                        activity.base, outlook.votes[index]});
        if (!is_steady(activity.vote) || !activity.varying.empty()) {
            unsteady.push_back(row);
        } else if (activity.at_least > 0 || !activity.best.empty() || !activity.follows.empty()) {
            particular.push_back(row);
        }
        for (const Activity::Gain& gain : activity.gains) {
            if (gain.total > 0) {
                const std::size_t need = position_in(needs, static_cast<std::uint8_t>(gain.need));
                gains.resize(needs.size() * groups);
                gains[(need * groups) + (row / lanes)][row % lanes] = gain.total;
            }
        }
    }
    goes_home = std::ranges::count(rows, home, &Row::goal) > 0;
}

} // namespace populace
