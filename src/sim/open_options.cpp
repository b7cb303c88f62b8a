// Packs the options (an archetype's activities) that may be chosen at present into flat arrays. The availability cache
// rebuilds them whenever an archetype's "outlook" changes, which is the set of options that the hour and the weather
// allow. The `voters` chooser reads them to put an upper bound on each option's score without searching for its place.
// Each option gets a row, and what it adds to each need goes into blocks of `simd_width` rows for vector instructions.

#include "sim/open_options.hpp"

#include "sim/availability_cache.hpp"

#include <bit>

namespace populace::inline sim {
namespace {

std::size_t groups_for(std::size_t count) { return (count + OpenOptions::simd_width - 1) / OpenOptions::simd_width; }

/// Returns the position of `value` in `values`, and appends it first if it is not there.
template <class Value> std::size_t position_in(std::vector<Value>& values, Value value) {
    const auto position = static_cast<std::size_t>(std::ranges::find(values, value) - values.begin());
    if (position == values.size()) {
        values.push_back(value);
    }
    return position;
}

/// Returns the `Row::goal` of an activity. If the nearest place of a kind will do, it also lists that kind in `kinds`.
std::uint8_t goal_for(const Map& map, const Archetype& archetype, const Activity& activity,
                      std::vector<KindId>& kinds) {
    if (activity.choosing) {
        return OpenOptions::anywhere;
    }
    if (activity.target.goal == Goal::kind && is_plain(activity, map, archetype) && !archetype.character.explores) {
        return static_cast<std::uint8_t>(OpenOptions::nearest + position_in(kinds, activity.target.kind));
    }
    if (activity.target.goal == Goal::here) {
        return OpenOptions::nowhere;
    }
    return activity.target.goal == Goal::home ? OpenOptions::home : OpenOptions::anywhere;
}

} // namespace

void OpenOptions::reserve(const Content& content, const Archetype& archetype) {
    const std::size_t most = archetype.options.size();
    rows.reserve(most);
    kinds.reserve(most);
    particular.reserve(most);
    unsteady.reserve(most);
    needs.reserve(content.needs.size());
    gains.reserve(content.needs.size() * groups_for(most));
}

void OpenOptions::list(const Content& content, const Map& map, const Archetype& archetype, const Outlook& outlook) {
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
        const Option& option = archetype.options[index];
        const Activity& activity = content.activities[option.activity];
        if (activity.only_interrupts) {
            continue;
        }
        const auto row = static_cast<std::uint8_t>(rows.size());
        const bool counted = option.counter != Option::none;
        // A daily count is one byte, so it never reaches 256.
        const auto at_most = static_cast<std::uint16_t>(std::min(counted ? activity.at_most : unlimited, 256U));
        // Crowds matter at a kind of place: 1 marks an ordinary visit, and 2 a visit for company.
        const auto crowds =
            static_cast<std::uint8_t>(activity.target.goal == Goal::kind ? 1 + int{activity.social} : 0);
        rows.push_back({index, counted ? option.counter : std::uint8_t{0}, at_most,
                        goal_for(map, archetype, activity, kinds), crowds, activity.base, outlook.votes[index]});
        // The chooser has to look at a row by itself if its vote or effects differ by person or place ("unsteady"), or
        // if it has a daily minimum, a best time or an activity to follow ("particular").
        if (!is_steady(activity.vote) || !activity.varying.empty()) {
            unsteady.push_back(row);
        } else if (activity.at_least > 0 || !activity.best.empty() || !activity.follows.empty()) {
            particular.push_back(row);
        }
        for (const Activity::Gain& gain : activity.gains) {
            if (gain.total > 0) {
                const std::size_t need = position_in(needs, static_cast<std::uint8_t>(gain.need));
                gains.resize(needs.size() * groups);
                gains[(need * groups) + (row / simd_width)][row % simd_width] = gain.total;
            }
        }
    }
    goes_home = std::ranges::count(rows, home, &Row::goal) > 0;
}

} // namespace populace::inline sim
