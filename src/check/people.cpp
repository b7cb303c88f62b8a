// Warns of an entry of `[people]` that has nothing to do, and of a home with more residents than slots. It runs after
// every load, as part of `warn_of_likely_mistakes`.

#include "check/review.hpp"
#include "core/text.hpp"

namespace populace::check {
namespace {

void check_homes(const Map& map, const State& state, Report& report) {
    Table<PlaceId, std::uint32_t> residents(map.places.size());
    for (const Person& person : state.people) {
        if (person.home && !person.flags.has(PersonFlag::dead)) {
            ++residents[person.home];
        }
    }
    for (const PlaceId id : residents.ids()) {
        if (const std::uint32_t slots = map.admissions[id].slots; residents[id] > slots) {
            const Place& place = map.places[id];
            report.warn(place.where, cat(in_quotes(place.name), " is home to ", residents[id], " people but has ",
                                         slots, " slots, so they cannot all be in at once; add slots"));
        }
    }
}

} // namespace

void check_people(const Review& review) {
    const Content& content = review.content;
    const Map& map = review.map;
    Report& report = review.report;
    for (const Archetype& archetype : content.archetypes) {
        const auto uses_archetype = [&](const extras::ExtraKind& kind) {
            return &content.archetypes[kind.archetype] == &archetype;
        };
        // What smart objects offer does not count as something to do. An entry with no people of its own that serves a
        // kind of extra (an ambient NPC) needs no activities, and nor does the player.
        if (std::ranges::all_of(archetype.options, &Option::only_offered) && archetype.name != "player" &&
            (archetype.count > 0 || std::ranges::none_of(content.spawning.kinds, uses_archetype))) {
            report.warn(archetype.where,
                        cat(in_quotes(archetype.name), " has nothing to do; give the role some activities"));
        }
    }
    check_homes(map, review.state, report);
}

} // namespace populace::check
