// The C API's functions for villages, worn paths and bargains.
#include "api/handle.hpp"
#include "features/deeds/deal.hpp"
#include "features/factions/queries.hpp"
#include "features/paths/queries.hpp"
#include "sim/turns.hpp"
#include "sim/whereabouts.hpp"

using namespace populace;
using namespace populace::api;

populace_status populace_get_villages(populace_world* world, populace_array* villages) {
    if (world == nullptr || villages == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        const world::World& in = *world->world;
        const Villages& all = in.map.villages;
        world->villages.clear();
        for (const PlaceId place : all.kind ? in.map.kinds[all.kind].places : std::span<const PlaceId>{}) {
            if (!in.map.admissions[place].gone) {
                world->villages.push_back(
                    {outer(in, place), in.state.society.households[place].villagers, all.size_of(place)});
            }
        }
        *villages = array_of(world->villages);
        return POPULACE_OK;
    });
}

populace_status populace_get_relation(populace_world* world, populace_place one, populace_place other,
                                      double* standing) {
    if (world == nullptr || standing == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    const world::World& in = *world->world;
    const std::array villages{in.map.villages.of(inner(in, one)), in.map.villages.of(inner(in, other))};
    const auto faction = std::ranges::find(in.content.factions, true, &factions::Faction::is_villages);
    if (!villages[0] || !villages[1]) {
        return POPULACE_NOT_FOUND;
    }
    *standing = factions::relation_between(*faction, in.state, villages[0], villages[1]);
    return POPULACE_OK;
}

populace_status populace_make_offer(populace_world* world, populace_person person, populace_person other, int32_t item,
                                    int32_t count, int32_t payment, int32_t paid, int32_t* asked) {
    constexpr double within_talk = 5;
    if (is_recording(world)) {
        return record("make_offer", populace_make_offer, world, person, other, item, count, payment, paid, asked);
    }
    const bool is_sound = count > 0 && paid > 0 && item != payment && person.value != other.value;
    return about_person(world, person, is_sound, [&](world::World& in, PersonId id) -> populace_status {
        const PersonId seller = inner(in, other);
        if (!seller || std::min(item, payment) < 0 || std::max(item, payment) >= std::ssize(in.content.items)) {
            return POPULACE_NOT_FOUND;
        }
        Simulation& sim = in.simulation();
        goods::Count answer = 0;
        if (is_alive(in.state, id) && is_alive(in.state, seller) &&
            distance(locate(sim.view, id).point, locate(sim.view, seller).point) <= within_talk) {
            sim.turns.catch_up(seller);
            const deeds::Deeds none;
            answer = deeds::Deal(sim, none, id, {}, seller)
                         .put({static_cast<std::size_t>(item), count, static_cast<std::size_t>(payment), paid});
        }
        if (asked != nullptr) {
            *asked = answer;
        }
        if (answer != paid) {
            return POPULACE_REFUSED;
        }
        in.state.census.mark_changed(id);
        in.state.census.mark_changed(seller);
        return POPULACE_OK;
    });
}

populace_status populace_get_paths(populace_world* world, populace_point middle, float radius, float least,
                                   populace_array* cells) {
    if (world == nullptr || cells == nullptr || !(radius >= 0)) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        using paths::Sheet;
        const Bounds box = widened(bounds_at({middle.x, middle.y}), radius);
        world->worn_cells.clear();
        for (const Sheet& sheet : world->world->state.paths.sheets) {
            const Point corner = Point{} + Vector{static_cast<float>(sheet.x), static_cast<float>(sheet.y)} *
                                               (Sheet::side * Sheet::cell);
            for (std::size_t i = 0; gap_to(box, corner) < 2 * Sheet::side * Sheet::cell && i < sheet.wear.size(); ++i) {
                const std::size_t row = i / Sheet::side;
                const Point point =
                    corner +
                    Vector{static_cast<float>(i % Sheet::side) + 0.5F, static_cast<float>(row) + 0.5F} * Sheet::cell;
                if (const float wear = paths::share_worn(sheet.wear.at(i));
                    wear > 0 && wear >= least && gap_to(box, point) == 0) {
                    world->worn_cells.push_back({outer(point), wear});
                }
            }
        }
        *cells = array_of(world->worn_cells);
        return POPULACE_OK;
    });
}
