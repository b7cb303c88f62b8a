// The step of loading a save into changed content that finds each saved person a present row, and copies what everyone
// has: their home, workplace, position, needs and daily counts. `was` is a row of the save and `id` is the present row.
// The people of the files are matched already by their key, such as "guards#3": an entry of `[people]` (an archetype)
// and a number. An `Individual` is the extra record of someone who was added, born or changed, or has died. Such people
// may need a row to be made for them.

#include "generate/population.hpp"
#include "save/carry_steps.hpp"
#include "serial/damage.hpp"

namespace populace::save {
namespace {

/// Returns the saved individuals. It adds one for each person of the files who has no present row, as when a count has
/// shrunk, but whom the game has changed and who therefore stays.
std::vector<Individual> lasting_individuals(CarryOver& carry) {
    std::vector<Individual> all(carry.old.census.individuals.begin(), carry.old.census.individuals.end());
    std::uint32_t first = 0;
    for (std::size_t archetype = 0; archetype < carry.manifest.archetypes.size(); ++archetype) {
        for (std::uint32_t member = 0; member < carry.manifest.archetypes[archetype].count; ++member) {
            const PersonId was(first + member);
            if (!carry.match.people[was] && carry.old.census.is_changed(was) &&
                row_of(carry.old.census.individuals, was) == nullptr) {
                all.push_back({was, ArchetypeId(archetype), member + 1});
            }
        }
        first += carry.manifest.archetypes[archetype].count;
    }
    return all;
}

/// Returns, for each present archetype, the highest number that it has given out or that belongs to someone who may
/// outlive its count. Fresh keys are numbered above that.
std::vector<std::uint32_t> numbers_issued(const CarryOver& carry, std::span<const Individual> saved) {
    std::vector<std::uint32_t> issued(carry.content.archetypes.size());
    for (std::size_t was = 0; was < carry.old.census.issued.size(); ++was) {
        if (const ArchetypeId archetype = carry.match.archetype(ArchetypeId(was))) {
            issued[archetype.index] = carry.old.census.issued[was];
        }
    }
    for (const Individual& own : saved) {
        if (const ArchetypeId archetype = carry.match.archetype(own.origin);
            archetype && carry.old.census.is_changed(own.person)) {
            issued[archetype.index] = std::max(issued[archetype.index], own.number);
        }
    }
    return issued;
}

/// Finds or makes a row for someone who has none yet. The person keeps their key, unless its entry has gone or has
/// grown to use that number for someone else.
void give_row(CarryOver& carry, Individual& own, std::vector<std::uint32_t>& issued) {
    const PersonId was = own.person;
    const Person& before = carry.old.people[was];
    const Manifest::SavedArchetype& entry = carry.manifest.archetypes[own.origin.index];
    const ArchetypeId origin = carry.match.archetype(own.origin);
    own.origin = origin ? origin : carry.match.archetype(before.archetype);
    const Archetype& archetype = carry.content.archetypes[own.origin];
    if (origin && own.outlived != 0 && own.number > entry.count && own.number <= archetype.count) {
        // This person outlived a smaller count. The count has grown back, so they take their original row.
        carry.match.people[was] = PersonId(archetype.first + own.number - 1);
        own.outlived = 0;
        return;
    }
    // Drawing an address goes through every place of its kinds, so it is done only if the saved place has gone.
    const auto address = [&carry](PlaceId saved) {
        return saved && !carry.match.place(saved) ? std::nullopt : std::optional(carry.match.place(saved));
    };
    carry.match.people[was] = generate::generate_newcomer(carry.content, carry.navigator, carry.state,
                                                          {own.origin, address(before.home), address(before.work)});
    if (!origin || own.number <= archetype.count) {
        const std::uint32_t number = issued[own.origin.index] = std::max(issued[own.origin.index], archetype.count) + 1;
        carry.report.repair(cat(entry.name, "#", std::exchange(own.number, number), ", whom the game ",
                                own.outlived != 0 ? "changed" : "added", ", is now ", archetype.name, "#", number));
        own.outlived = 0;
    } else if (own.number <= entry.count) {
        carry.note(
            cat("people of ", in_quotes(archetype.name), " outlive its smaller count, as the game has changed them"));
    }
}

/// Translates `own` to the present content, and gives its person a row if need be. `of_files` is true if the saved
/// files defined the person. Returns false if the person is not kept.
bool carry_individual(CarryOver& carry, Individual& own, bool of_files, std::vector<std::uint32_t>& issued) {
    const PersonId was = own.person;
    const Person& before = carry.old.people[was];
    const ArchetypeId archetype = carry.match.archetype(before.archetype);
    const std::string entry = in_quotes(carry.manifest.archetypes[before.archetype.index].name);
    if (carry.match.people[was]) {
        own.origin = carry.match.archetype(own.origin);
    } else if (of_files && (!carry.old.census.is_changed(was) || before.flags.has(PersonFlag::gone))) {
        return false;
    } else if (before.flags.has(PersonFlag::extra) && (!archetype || !carry.extra_kind_for(was))) {
        carry.note(cat("extras of the entry ", entry, " have gone with their kind"));
        return false;
    } else if (!archetype && !carry.match.archetype(own.origin)) {
        carry.note(cat("people who were born, or whom the game added or changed, have gone with the entry ", entry));
        return false;
    } else {
        if (of_files) {
            own.outlived = 1;
        }
        give_row(carry, own, issued);
    }
    if (!archetype) {
        carry.note(cat("people were of the entry ", entry, ", and are back in the one that they came from"));
    }
    own.person = carry.match.people[was];
    carry.state.people[own.person].archetype = archetype ? archetype : own.origin;
    return true;
}

/// Copies the position of someone who stood, or set out, outside any place, and snaps it to the present lanes. Returns
/// false if its area has gone.
bool carry_free_position(CarryOver& carry, PersonId was, PersonId id) {
    const FreePosition& free_position = carry.old.free_position_of(was);
    const AreaId area = carry.match.area(free_position.nav_point.area);
    if (!area) {
        return false;
    }
    // They keep their way onto the lanes if its piece of lane is as it was.
    NavPoint saved = free_position.nav_point;
    saved.area = area;
    saved.footing = Footing::nowhere;
    FreePosition& own = carry.state.cold_row(id).free_position = {
        carry.navigator.surface().renew(saved),
        {carry.match.place(free_position.near[0]), carry.match.place(free_position.near[1])}};
    // Someone between a place and its lane stays joined to that place's lane, which need not be the nearest.
    for (const PlaceId place : own.near) {
        own.nav_point = carry.navigator.surface()
                            .snap_as_saved(free_position.nav_point, own.nav_point.area,
                                           place ? carry.navigator.nav_point(place) : own.nav_point)
                            .value_or(own.nav_point);
    }
    return true;
}

/// Gives the person their saved home and workplace where those are still valid. Otherwise they keep the fresh ones.
void carry_addresses(CarryOver& carry, PersonId was, PersonId id) {
    const Person& before = carry.old.people[was];
    Person& person = carry.state.people[id];
    const Archetype& archetype = carry.content.archetypes[person.archetype];
    // A place that the game gave the person stays theirs, and so does one that was dealt out, while it is of the right
    // kind. Returns true if the address ends up as it was saved.
    const auto keep = [&carry](PlaceId saved, const Archetype::Address& address, bool given, PlaceId& own) {
        const PlaceId place = carry.match.place(saved);
        const auto has_it = [&](KindId kind) {
            return std::ranges::binary_search(carry.map.kinds[kind].places, place);
        };
        const bool kept = place ? given || place == own || std::ranges::any_of(address.kinds, has_it) : given && !saved;
        if (kept) {
            own = place;
        }
        return own == place && static_cast<bool>(own) == static_cast<bool>(saved);
    };
    const Individual* individual = row_of(carry.state.census.individuals, id);
    const bool gone = before.flags.has(PersonFlag::gone);
    const auto given = [&](std::uint8_t Individual::*which) {
        return gone || (individual != nullptr && individual->*which != 0);
    };
    const bool same_home = keep(before.home, archetype.home, given(&Individual::own_home), person.home);
    if (!keep(before.work, archetype.work, given(&Individual::own_work), person.work) || !same_home) {
        const bool lacks = (before.home && !person.home) || (before.work && !person.work);
        carry.note(lacks ? "people have lost their home or workplace, and there is no other"
                         : "people have another home or workplace");
    }
}

/// Puts the person where they were saved. A walker is put where they set out or, failing that, at their goal, and a
/// later step resumes the walk.
void carry_position(CarryOver& carry, PersonId was, PersonId id) {
    const Person& before = carry.old.people[was];
    Person& person = carry.state.people[id];
    const Location start = before.flags.has(PersonFlag::walking) ? carry.old.trips[was].from : before.at;
    if (const std::optional<Location> location = carry.location_for(start)) {
        person.at = *location;
        if (start.y == Location::on_slot && location->y != Location::on_slot && !carry.has_lost_slot(was)) {
            carry.note("people stood at a slot that has gone, and are in the middle of its place");
        }
    } else if (!start.place && carry_free_position(carry, was, id)) {
        person.at = {};
    } else if (const AreaId area =
                   start.place ? carry.match.area(carry.manifest.ground[start.place.index].area) : AreaId{}) {
        // The place has gone but its area has not, so the person stands where the place was.
        carry.state.cold_row(id).free_position = {
            carry.navigator.surface().snap(carry.manifest.ground[start.place.index].point, area), {}};
        person.at = {};
    } else if (const std::optional<Location> goal = carry.location_for(before.at)) {
        person.at = *goal;
    } else {
        carry.note("people were in an area that has gone, and are back at their start");
    }
    person.exposure = standing_exposure(carry.map, carry.state, id);
}

} // namespace

void carry_census(CarryOver& carry) {
    const std::size_t founders = carry.match.people.size();
    std::vector<Individual> saved = lasting_individuals(carry);
    carry.match.people.resize(carry.old.people.size());
    std::vector<std::uint32_t> issued = numbers_issued(carry, saved);
    Array<Individual> individuals;
    for (Individual& own : saved) {
        if (carry_individual(carry, own, own.person.index < founders, issued)) {
            individuals.push_back(std::move(own));
        }
    }
    std::ranges::sort(individuals, {}, &Individual::person);
    insist(std::ranges::adjacent_find(individuals, {}, &Individual::person) == individuals.end(), "people");
    carry.state.census.causes = carry.old.census.causes;
    carry.state.census.individuals = std::move(individuals);
    carry.state.census.issued = std::move(issued);
    for (const PersonId was : carry.old.people.ids()) {
        if (carry.old.census.is_changed(was)) {
            carry.state.census.mark_changed(carry.match.people[was]);
        }
    }
}

void carry_person(CarryOver& carry, PersonId was, PersonId id) {
    const Person& before = carry.old.people[was];
    Person& person = carry.state.people[id];
    const Archetype& archetype = carry.content.archetypes[person.archetype];
    carry_addresses(carry, was, id);
    carry_position(carry, was, id);
    for (const PersonFlag flag : {PersonFlag::dead, PersonFlag::gone, PersonFlag::idled, PersonFlag::unanswered}) {
        person.flags.set(flag, before.flags.has(flag));
    }
    carry.state.census.absent += before.flags.has(PersonFlag::dead) ? 1U : 0U;
    person.draws = before.draws;
    person.day = before.day;
    person.habit = static_cast<std::int16_t>(
        std::clamp<Seconds>(before.habit, -archetype.habit / minute, archetype.habit / minute));
    person.last = carry.match.base(before.last);

    for (std::size_t need = 0; need < carry.match.needs.size(); ++need) {
        if (carry.match.needs[need]) {
            carry.state.needs[id][*carry.match.needs[need]] =
                carry.derived.needs[(was.index * carry.match.needs.size()) + need];
        }
    }
    const std::span<const DailyCount> counts = carry.row(carry.old.counts, was);
    for (const auto& [saved, column] : carry.pairing_for(before.archetype, person.archetype).counters) {
        carry.state.counts[id][column] = counts[saved];
    }
}

} // namespace populace::save
