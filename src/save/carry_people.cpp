#include "core/text.hpp"
#include "generate/population.hpp"
#include "save/audit.hpp"
#include "save/carry_over.hpp"
#include "spawning/tiles.hpp"
#include "state/census.hpp"

/// The part of `CarryOver` that finds a row for everyone whom the files do not give one: those whom the game added or
/// has changed, those who were born, and extras.
namespace populace {

/// The saved individuals, and one for each person of the files who has no row any more but whom the game has changed.
std::vector<Individual> CarryOver::lasting_individuals() {
    std::vector<Individual> all(old_.census.individuals.begin(), old_.census.individuals.end());
    std::uint32_t first = 0;
    for (std::size_t cohort = 0; cohort < manifest_.cohorts.size(); ++cohort) {
        for (std::uint32_t member = 0; member < manifest_.cohorts[cohort].count; ++member) {
            const PersonId was(first + member);
            if (!match_.people[was] && old_.census.is_changed(was) && row_of(old_.census.individuals, was) == nullptr) {
                all.push_back({was, CohortId(cohort), member + 1});
            }
        }
        first += manifest_.cohorts[cohort].count;
    }
    return all;
}

/// A save of format 1 does not name the kinds, so there it is the first that has their entry.
std::optional<std::size_t> CarryOver::extra_kind_for(PersonId was) const {
    const std::size_t saved = row_of(old_.extras.rows, was)->kind;
    if (saved < match_.extra_kinds.size()) {
        return match_.extra_kinds[saved];
    }
    const std::vector<ExtraKind>& kinds = definitions_.spawning.kinds;
    const auto found = std::ranges::find(kinds, match_.cohort(old_.people[was].cohort), &ExtraKind::cohort);
    return found == kinds.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - kinds.begin()));
}

/// The highest number that each entry has given out, or that someone who may outlive its count has.
std::vector<std::uint32_t> CarryOver::numbers_issued(std::span<const Individual> saved) const {
    std::vector<std::uint32_t> issued(definitions_.cohorts.size());
    for (std::size_t was = 0; was < old_.census.issued.size(); ++was) {
        if (const CohortId cohort = match_.cohort(CohortId(was))) {
            issued[cohort.index] = old_.census.issued[was];
        }
    }
    for (const Individual& own : saved) {
        if (const CohortId cohort = match_.cohort(own.origin); cohort && old_.census.is_changed(own.person)) {
            issued[cohort.index] = std::max(issued[cohort.index], own.number);
        }
    }
    return issued;
}

/// For someone who has no row yet. They keep their key if its entry is still there and has not grown to use it.
void CarryOver::give_row(Individual& own, std::vector<std::uint32_t>& issued) {
    const PersonId was = own.person;
    const Person& before = old_.people[was];
    const Manifest::SavedCohort& entry = manifest_.cohorts[own.origin.index];
    const CohortId origin = match_.cohort(own.origin);
    own.origin = origin ? origin : match_.cohort(before.cohort);
    const Cohort& cohort = definitions_.cohorts[own.origin];
    if (origin && own.outlived != 0 && own.number > entry.count && own.number <= cohort.count) {
        // The count has grown again, and has room for them as it once had.
        match_.people[was] = PersonId(cohort.first + own.number - 1);
        own.outlived = 0;
        return;
    }
    // Drawing an address goes through every place of its kinds, so it is done only where theirs has gone.
    const auto address = [this](PlaceId saved) {
        return saved && !match_.place(saved) ? std::nullopt : std::optional(match_.place(saved));
    };
    match_.people[was] =
        generate_newcomer(definitions_, space_, state_, {own.origin, address(before.home), address(before.work)});
    if (!origin || own.number <= cohort.count) {
        const std::uint32_t number = issued[own.origin.index] = std::max(issued[own.origin.index], cohort.count) + 1;
        report_.repair(cat(entry.name, "#", std::exchange(own.number, number), ", whom the game ",
                           own.outlived != 0 ? "changed" : "added", ", is now ", cohort.name, "#", number));
        own.outlived = 0;
    } else if (own.number <= entry.count) {
        note(cat("people of ", in_quotes(cohort.name), " outlive its smaller count, as the game has changed them"));
    }
}

/// False for someone who is not kept.
bool CarryOver::carry_individual(Individual& own, bool of_files, std::vector<std::uint32_t>& issued) {
    const PersonId was = own.person;
    const Person& before = old_.people[was];
    const CohortId cohort = match_.cohort(before.cohort);
    const std::string entry = in_quotes(manifest_.cohorts[before.cohort.index].name);
    if (match_.people[was]) {
        own.origin = match_.cohort(own.origin);
    } else if (of_files && (!old_.census.is_changed(was) || before.flags.has(PersonFlag::gone))) {
        return false;
    } else if (before.flags.has(PersonFlag::extra) && (!cohort || !extra_kind_for(was))) {
        note(cat("extras of the entry ", entry, " have gone with their kind"));
        return false;
    } else if (!cohort && !match_.cohort(own.origin)) {
        note(cat("people who were born, or whom the game added or changed, have gone with the entry ", entry));
        return false;
    } else {
        own.outlived = of_files ? 1 : own.outlived;
        give_row(own, issued);
    }
    if (!cohort) {
        note(cat("people were of the entry ", entry, ", and are back in the one that they came from"));
    }
    own.person = match_.people[was];
    state_.people[own.person].cohort = cohort ? cohort : own.origin;
    return true;
}

void CarryOver::carry_census() {
    const std::size_t founders = match_.people.size();
    std::vector<Individual> saved = lasting_individuals();
    match_.people.resize(old_.people.size());
    std::vector<std::uint32_t> issued = numbers_issued(saved);
    Array<Individual> individuals;
    for (Individual& own : saved) {
        if (carry_individual(own, own.person.index < founders, issued)) {
            individuals.push_back(std::move(own));
        }
    }
    std::ranges::sort(individuals, {}, &Individual::person);
    insist(std::ranges::adjacent_find(individuals, {}, &Individual::person) == individuals.end(), "people");
    state_.census.causes = old_.census.causes;
    state_.census.individuals = std::move(individuals);
    state_.census.issued = std::move(issued);
    for (const PersonId was : old_.people.ids()) {
        if (old_.census.is_changed(was)) {
            state_.census.mark_changed(match_.people[was]);
        }
    }
}

void CarryOver::carry_extras() {
    Extras& extras = state_.extras;
    for (const Extra& was : old_.extras.rows) {
        if (const PersonId id = match_.people[was.person]) {
            insert_row(extras.rows, {id, static_cast<std::uint8_t>(*extra_kind_for(was.person))});
            state_.people[id].flags.set(PersonFlag::extra);
        }
    }
    extras.turn = old_.extras.turn;
    extras.draws = old_.extras.draws;
    extras.due = old_.extras.due;
    // A grid stays where it was, unless its tiles have changed size so that it no longer lies round its observer.
    for (std::size_t i = 0; i < extras.centres.size() && !definitions_.spawning.kinds.empty(); ++i) {
        const Observer& observer = state_.sight.observers.at(i);
        const Extras::Centre& was = old_.extras.centres.at(i);
        const Tile own = tile_at(observer.position, definitions_.spawning.cell);
        const auto is_near = [&](std::size_t axis) {
            return std::abs(std::int64_t{own.at(axis)} - was.tile.at(axis)) <= 1;
        };
        if (was.set != 0 && observer.area) {
            extras.centres.at(i) = {1, is_near(0) && is_near(1) ? was.tile : own};
        }
    }
}

} // namespace populace
