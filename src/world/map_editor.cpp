// Makes the `MapEditor`, and keeps footprints, the grid cells that finished buildings block, up to date. The game's own
// edits are in edit_places.cpp and edit_ground.cpp.

#include "world/map_editor.hpp"

#include "features/society/queries.hpp"
#include "world/world.hpp"

#include <iterator>
#include <tuple>

namespace populace::world {
namespace {

/// Whether the navigator needs the tables that speed up choices, such as the nearest places of each kind. It does
/// unless everyone chooses only among the places that they remember, and the world has no extras or smart objects.
bool needs_nearest(const Content& content) {
    return !content.spawning.kinds.empty() || !content.objects.empty() ||
           std::ranges::any_of(content.archetypes,
                               [](const Archetype& archetype) { return !archetype.character.explores; });
}

std::vector<float> radii_of(const Content& content) {
    std::vector<float> radii;
    for (const Archetype& archetype : content.archetypes) {
        radii.push_back(static_cast<float>(archetype.radius));
    }
    return radii;
}

/// Sets room aside in the map's tables, so that the game's first edits do not copy them.
Map with_room(Map map) {
    // The API hands out the names of areas, so those must never move.
    reserve_for_play(map.areas, limits::areas);
    reserve_for_edits(map.places);
    reserve_for_edits(map.admissions);
    reserve_for_edits(map.lanes);
    return map;
}

constexpr auto corners_of = [](const Bounds& box) { return std::tuple(box.x0, box.y0, box.x1, box.y1); };

} // namespace

MapEditor::MapEditor(World& world, Map map, Report& report)
    : world_(world), map_(with_room(std::move(map))),
      navigator_(map_, radii_of(world.content), needs_nearest(world.content), report) {}

MapEditor::Lists& MapEditor::lists() {
    Edits& edits = world_.state.edits;
    return lists_ ? *lists_
                  : lists_.emplace(Lists{EditList(edits.places), EditList(edits.lanes), EditList(edits.doors),
                                         EditList(edits.tiles)});
}

void MapEditor::tend() {
    // A frame does not pay for both this and a slice of the sweep.
    if (navigator_.needs_tending() && world_.state.edit_sweep.rows_left == 0) {
        navigator_.tend(world_.query());
    }
}

void MapEditor::renew_caches(std::span<const nav::PlacePoints::Moved> moved) {
    world_.clear_queries();
    world_.availability_.expire_outlooks();
    for (const auto& [place, before] : world_.sim_.body_lod ? moved : moved.first(0)) {
        if (map_.admissions[place].bounded || before.point != navigator_.nav_point(place).point) {
            world_.sim_.body_lod->ground_shifted(before.point, map_.radius_of(place) +
                                                                   distance(before.point, map_.places[place].position));
        }
    }
}

bool MapEditor::should_stand(PlaceId place) const {
    return map_.footprint_of(place) && !map_.admissions[place].gone &&
           society::progress_at(world_.content, world_.state, place) >= 1;
}

void MapEditor::review_footprints() {
    for (const PlaceId place : world_.state.society.standing.ids()) {
        world_.state.society.standing[place] = should_stand(place) ? 1 : 0;
    }
}

const nav::Patches& MapEditor::mark_footprints() {
    auto& [standing, changed, edit] = building_;
    const std::size_t most = world_.state.society.standing.size();
    for (std::vector<Bounds>* boxes : {&standing, &changed, &edit.cells.boxes}) {
        boxes->clear();
        boxes->reserve(most);
    }
    footprints_.reserve(most);
    Grid& grid = map_.grid;
    grid.built.resize(most > 0 ? grid.blocked.size() : 0);
    for (const PlaceId place : world_.state.society.standing.ids()) {
        if (const std::optional<Bounds> box = map_.footprint_of(place);
            box && world_.state.society.standing[place] != 0) {
            standing.push_back(*box);
        }
    }
    std::ranges::sort(standing, {}, corners_of);

    std::ranges::set_symmetric_difference(footprints_, standing, std::back_inserter(changed), {}, corners_of,
                                          corners_of);
    footprints_.swap(standing);
    if (changed.empty()) {
        return edit.cells;
    }
    // Free first and block second, so that cells where footprints overlap end up blocked.
    for (const Bounds& box : changed) {
        grid.build_over(box, false);
        edit.cells.add(box);
    }
    for (const Bounds& box : footprints_) {
        if (edit.cells.touches(box)) {
            grid.build_over(box, true);
        }
    }
    renew_caches(navigator_.edit_ground(edit).moved);
    return edit.cells;
}

void MapEditor::follow_footprints() {
    if (!std::exchange(world_.state.society.is_standing_in_doubt, false)) {
        return;
    }
    bool has_changed = false;
    for (const PlaceId place : world_.state.society.standing.ids()) {
        const std::uint8_t stands = should_stand(place) ? 1 : 0;
        has_changed = std::exchange(world_.state.society.standing[place], stands) != stands || has_changed;
    }
    if (has_changed) {
        const nav::Patches& patches = mark_footprints();
        call_modules(world_.content.modules, &Module::map_changed, navigator_, world_.state, patches.boxes);
    }
}

} // namespace populace::world
