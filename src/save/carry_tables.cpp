// The first two steps of loading a save into content that has changed. `carry_clock` runs before the fresh world has
// people. `carry_tables` runs once it has them, and copies the people, their ids, each feature's tables and the
// requests. `carry.old` is the saved state and `carry.state` the present one, and `carry.match` maps the rows of one to
// the other.

#include "model/module.hpp"
#include "save/carry_steps.hpp"

namespace populace::save {
namespace {

/// Returns the serial numbers, which are the ids that the game holds, for the `count` present rows. Each row that was
/// in the save keeps its number, and the others get fresh ones. `row_for` maps a saved row to its present one, or to
/// none.
template <class Key>
Serials<Key> renumber(const Serials<Key>& old, std::size_t old_count, std::size_t count, const auto& row_for) {
    Serials<Key> serials;
    serials.next = std::max(old.next, static_cast<std::uint32_t>(old_count));
    serials.numbers.assign(count, UINT32_MAX);
    for (std::size_t was = 0; was < old_count; ++was) {
        if (const Key row = row_for(Key(was))) {
            serials.numbers[row] = old.number_of(Key(was));
        }
    }
    for (const Key row : serials.numbers.ids()) {
        if (serials.numbers[row] == UINT32_MAX) {
            serials.numbers[row] = serials.next++;
        }
        if (serials.numbers[row] != row.index) {
            serials.rows.push_back(row);
        }
    }
    std::ranges::sort(serials.rows, {}, [&serials](Key row) { return serials.numbers[row]; });
    // An empty `Serials` means that each row's number is its index.
    return serials.rows.empty() && serials.next == count ? Serials<Key>{} : serials;
}

} // namespace

void carry_clock(CarryOver& carry) {
    carry.state.clock = carry.old.clock;
    // Keep any scale that the game has set, unless the files have changed theirs.
    if (carry.manifest.scale != carry.content.scale) {
        carry.state.clock.set_scale(carry.content.scale);
    }
    carry.state.begun = carry.old.begun;
    const Environment& was = carry.old.environment;
    if (const std::optional<std::size_t> weather = carry.match.weathers[was.weather]) {
        carry.state.environment.weather = static_cast<std::uint32_t>(*weather);
        carry.state.environment.weather_ends = was.weather_ends;
    }
    if (was.weather_set < carry.match.weathers.size()) {
        carry.state.environment.weather_set =
            static_cast<std::uint32_t>(carry.match.weathers[was.weather_set].value_or(UINT32_MAX));
    }
}

void carry_tables(CarryOver& carry) {
    const State& old = carry.old;
    carry_census(carry);
    carry.state.person_serials = renumber(old.person_serials, old.people.size(), carry.state.people.size(),
                                          [&carry](PersonId was) { return carry.match.people[was]; });
    carry.state.place_serials = renumber(old.place_serials, carry.manifest.places.size(), carry.map.places.size(),
                                         [&carry](PlaceId was) { return carry.match.place(was); });
    for (const PersonId was : old.people.ids()) {
        if (const PersonId id = carry.match.people[was]) {
            carry_person(carry, was, id);
        }
    }
    for (std::size_t was = 0; was < carry.manifest.places.size(); ++was) {
        const PlaceId place = carry.match.place(PlaceId(was));
        if (place && carry.map.places[place].position != carry.manifest.ground[was].point) {
            carry.note("places have moved, and whoever was in them has too");
        }
    }
    call_modules(carry.content.modules, &Module::carry_over, carry);
    carry_requests(carry);
}

} // namespace populace::save
