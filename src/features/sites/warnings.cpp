// Warns, when a world is checked, of deeds that change the map but can have no effect: staking a home that holds
// nobody, and spreading a variable that no other place can catch.
#include "check/review.hpp"
#include "core/text.hpp"
#include "features/sites/module.hpp"

namespace populace::sites {
namespace {

/// Returns true if a place can have a neighbour that lists the variable.
bool may_be_caught(const Map& map, std::size_t var) {
    const auto lists_it = [var](const Fitting& fitting) {
        return std::ranges::count(fitting.belongings.vars, var, &std::pair<std::size_t, double>::first) > 0;
    };
    std::size_t listing = 0;
    for (PlaceId place(0); place.index < map.places.size() && listing < 2; ++place.index) {
        listing += lists_it(map.fitting_of(place)) ? 1U : 0U;
    }
    return listing > 1 || std::ranges::any_of(map.kinds, [&](const Kind& kind) {
               return kind.may_gain_places() && lists_it(map.fittings[kind.fitting]);
           });
}

void check_land_deeds(const check::Review& review, const deeds::Deeds& deeds, const std::string& name, Where where) {
    if (!deeds.social) {
        return;
    }
    for (const std::size_t row : deeds.social->stakes) {
        const Kind& kind = review.map.kinds[review.content.sitings[row].kind];
        if (deeds.social->claims && kind.residents.value_or(1) < 1) {
            review.report.warn(where, cat(in_quotes(name), " claims a new ", in_quotes(kind.name),
                                          R"( as a home, which holds nobody; raise the kind's "residents")"));
        }
    }
    for (const deeds::Amount& entry : deeds.social->spreads) {
        if (!may_be_caught(review.map, entry.of)) {
            review.report.warn(
                where,
                cat(in_quotes(name), " spreads ", in_quotes(review.content.vars[entry.of].name),
                    R"(, but no other place can catch it; list it in the "vars" of those places, or of their kind)"));
        }
    }
}

} // namespace

void warn(const check::Review& review) {
    for (const ActivityId id : review.doers.ids()) {
        const Activity& activity = review.content.activities[id];
        for (const Stage& stage : activity.stages) {
            check_land_deeds(review, stage.deeds, activity.name, activity.where);
        }
    }
    for (const rules::Rule& rule : review.content.rules) {
        check_land_deeds(review, rule.deeds, rule.name, rule.where);
    }
}

} // namespace populace::sites
