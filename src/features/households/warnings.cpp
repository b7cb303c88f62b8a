// Warns, when a world is checked, of children who have no adult, of small children who will never get to school, and
// of minding that has nobody to mind.

#include "check/review.hpp"
#include "core/text.hpp"
#include "features/households/membership.hpp"
#include "features/households/module.hpp"
#include "features/households/queries.hpp"

namespace populace::households {
namespace {

/// What has been found among the people of one entry of `[people]`.
struct Findings {
    bool has_adults = false;
    bool has_strays = false; ///< Some child has no adult in their household.
    bool has_pupils = false; ///< Some ward has a `work`, which is their school.
    bool has_teachers = false;
};

Table<ArchetypeId, Findings> survey(const check::Review& review) {
    const Content& content = review.content;
    const State& state = review.state;
    check::PlaceSet with_staff(review.map);
    for (const Archetype& archetype : content.archetypes) {
        if (archetype.profile.is_staff) {
            with_staff.add(archetype.work);
        }
    }
    Table<ArchetypeId, Findings> all(content.archetypes.size());
    for (const PersonId id : state.people.ids()) {
        const Person& person = state.people[id];
        Findings& found = all[person.archetype];
        if (is_adult(content, state, id)) {
            found.has_adults = true;
        } else if (!adult_of(content, state, household_of(state, id), {})) {
            found.has_strays = true;
        } else if (minder_of(state, id) && person.work) {
            found.has_pupils = true;
            found.has_teachers = found.has_teachers || with_staff.has(person.work);
        }
    }
    return all;
}

} // namespace

void warn(const check::Review& review) {
    for (const ActivityId id : review.doers.ids()) {
        const Activity& activity = review.content.activities[id];
        if (activity.sharing.errand == Errand::minder && !review.content.households.has_wards) {
            review.report.warn(
                activity.where,
                cat(in_quotes(activity.name), " is for small children, and there are none; ",
                    R"(give their role an "age" under "minded_under" of [households], such as age = 0)"));
        }
    }
    if (!review.content.households.used) {
        return;
    }
    const Table<ArchetypeId, Findings> all = survey(review);
    for (const ArchetypeId id : all.ids()) {
        const Archetype& archetype = review.content.archetypes[id];
        const auto say = [&](std::string_view text) {
            review.report.warn(archetype.where, cat(in_quotes(archetype.name), text));
        };
        if (all[id].has_strays) {
            say(R"( has a child who lives with no adult; give an adult with an "age" the same "home" and "family")");
        }
        if (archetype.profile.calling != Profile::Calling::other && archetype.count > 0 && !all[id].has_adults) {
            say(R"( is among "carers" or "parents", but has no adults; list those who look after the children)");
        }
        if (all[id].has_pupils && archetype.profile.school == no_option) {
            say(R"( has small children whom nobody takes to school; give them an activity with at = "work" and a "per_day")");
        } else if (all[id].has_pupils && !all[id].has_teachers) {
            say(R"( has small children whose school has no staff, so they stay away; give one of "staff" the same "work")");
        }
    }
}

} // namespace populace::households
