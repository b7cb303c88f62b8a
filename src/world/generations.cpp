#include "economy/deeds.hpp"
#include "generate/endowment.hpp"
#include "people/ties.hpp"
#include "state/census.hpp"
#include "world/world.hpp"

/// The part of `World` by which its people are born, grow up and are buried, and their buildings come to stand.
namespace populace {
namespace {

/// Their spouse, or else the eldest child whom they knew, or else their home.
Holder heir_of(const State& state, PersonId id) {
    const Table<PersonId, Life>& lives = state.society.lives;
    PersonId heir = living(state, lives[id].spouse);
    for (const Tie& tie : heir ? std::span<const Tie>{} : state.society.ties[id]) {
        const PersonId other = living(state, tie.who);
        heir = other && is_parent(state, id, other) && (!heir || lives[other].born < lives[heir].born) ? other : heir;
    }
    return heir ? Holder{heir} : Holder{{}, state.people[id].home};
}

void bequeath(Executor& run, PersonId id) {
    const Holder heir = heir_of(run.state, id);
    const Deeds none;
    Deal deal(run, none, id, {}, heir.person);
    for (std::uint32_t item = 0; heir && item < run.definitions.items.size(); ++item) {
        deal.complete({Transfer::Kind::plain, item, most_count, 0, {id}, heir});
    }
}

} // namespace

void World::give_birth(const Passage& birth) {
    const PersonId bearer = living(state, birth.who);
    const PlaceId home = bearer ? state.people[bearer].home : PlaceId{};
    if (!home || progress_at(definitions, state, home) < 1 || spare_beds(definitions, state, home) < 1 ||
        (state.census.vacant.empty() && state.people.size() >= limits::people)) {
        return;
    }
    std::array parents{bearer, present(state, birth.other)};
    if (state.society.lives[bearer].female == 0) {
        std::swap(parents[0], parents[1]);
    }
    const PersonId child = add_person({birth.cohort, home, {}});
    descend_from(definitions, state, child, parents);
    events.raise({EventKind::born, state.now(), child, {}, home, parents[0] ? parents[0] : bearer});
}

void World::run_passages() {
    Array<Passage>& passages = state.society.passages;
    const std::size_t budget = limits::per_tick(state.people.size());
    std::size_t done = 0;
    while (done < std::min(passages.size(), budget) && passages[done].time <= state.now()) {
        const Passage passage = passages[done++];
        const PersonId id = present(state, passage.who);
        if (!id) {
            continue;
        }
        const Character& character = definitions.cohorts[state.people[id].cohort].character;
        if (passage.kind == Passage::Kind::birth) {
            give_birth(passage);
        } else if (passage.kind == Passage::Kind::coming_of_age && is_alive(state, id) && character.becomes) {
            change_person(id, {character.becomes});
            state.society.lives[id].review = state.now();
        } else if (passage.kind == Passage::Kind::burial && !is_alive(state, id) &&
                   row_of(state.census.individuals, id)->died + character.remains <= state.now()) {
            bequeath(executor_, id);
            remove_person(id);
        }
    }
    passages.erase(passages.begin(), passages.begin() + static_cast<std::ptrdiff_t>(done));
}

void World::mark_footprints() {
    if (state.society.standing.empty()) {
        return;
    }
    Grid& grid = definitions.map.grid;
    grid.built.resize(grid.blocked.size());
    for (const std::uint8_t stands : {std::uint8_t{0}, std::uint8_t{1}}) {
        for (const PlaceId place : state.society.standing.ids()) {
            if (const std::optional<Bounds> box = definitions.map.footprint_of(place);
                box && state.society.standing[place] == stands) {
                grid.build_over(*box, stands != 0);
                space.close_off(*box, stands != 0);
            }
        }
    }
    std::ranges::for_each(searches_, &Search::forget_lengths);
}

bool World::should_stand(PlaceId place) const {
    return definitions.map.footprint_of(place) && !definitions.map.admissions[place].gone &&
           progress_at(definitions, state, place) >= 1;
}

void World::review_footprints() {
    for (const PlaceId place : state.society.standing.ids()) {
        state.society.standing[place] = should_stand(place) ? 1 : 0;
    }
}

void World::follow_footprints() {
    bool fallen = false;
    for (const PlaceId place : state.society.standing.ids()) {
        const bool stands = should_stand(place);
        const bool stood = std::exchange(state.society.standing[place], stands ? 1 : 0) != 0;
        fallen = fallen || (stood && !stands);
        if (stands && !stood) {
            const Bounds box = *definitions.map.footprint_of(place);
            definitions.map.grid.build_over(box, true);
            space.close_off(box, true);
            std::ranges::for_each(searches_, &Search::forget_lengths);
        }
    }
    // Footprints may overlap, so one cannot be cleared alone.
    if (fallen) {
        mark_footprints();
    }
}

} // namespace populace
