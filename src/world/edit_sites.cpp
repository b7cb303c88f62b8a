// Carries out the orders of the sites feature as a tick ends: adds the places that people and rules have staked, and
// removes those that they have cleared. These are edits like the game's own, and are saved in the same way.
#include "core/text.hpp"
#include "features/society/homes.hpp"
#include "features/society/queries.hpp"
#include "world/world.hpp"

namespace populace::world {
namespace {

/// After an edit, the next waits one game second for each so many places. Editing thus takes a fixed share of the time.
constexpr std::size_t places_a_second = 32;

/// Returns the edit that adds the ordered place, under the next free key of its kind.
PlaceEdit edit_for(const Content& content, const Map& map, sites::Sites& sites, const sites::Order& order) {
    const Kind& kind = map.kinds[map.find_kind(order.kind)];
    auto numbering = std::ranges::find(sites.numberings, order.kind, &sites::Numbering::kind);
    if (numbering == sites.numberings.end()) {
        numbering = sites.numberings.insert(numbering, {order.kind, static_cast<std::uint32_t>(kind.places.size())});
    }
    PlaceEdit edit{{}, order.kind, map.areas[outdoors].name};
    while (edit.name.empty() || map.find_place(edit.name)) {
        edit.name = cat(order.kind, "#", ++numbering->last);
    }
    edit.title = kind.title_for(content.seed, numbering->last);
    edit.position = order.position;
    const auto [x0, y0, x1, y1] = widened(bounds_at(order.position), kind.staked_size.value_or(0) / 2);
    edit.bounds = {x0, y0, x1, y1};
    return edit;
}

/// The event carries the place's kind and position, since the place may be gone by the time that the game reads it.
void announce(World& world, EventKind kind, PersonId by, PlaceId place) {
    Event event{kind, world.state.now(), by, {}, place, {}, world.map.places[place].kind.index};
    event.position = world.map.places[place].position;
    world.events.raise(event);
}

} // namespace

void MapEditor::carry_out_orders() {
    State& state = world_.state;
    state.sites.next_edit = state.now() + static_cast<Seconds>(map_.places.size() / places_a_second);
    // The list keeps its room, so that a later deed need not allocate.
    std::vector<sites::Order> orders = state.sites.orders;
    state.sites.orders.clear();
    std::vector<PlaceId> cleared;
    for (const sites::Order& order : orders) {
        if (order.cleared && !map_.admissions[order.cleared].gone && std::ranges::count(cleared, order.cleared) == 0) {
            cleared.push_back(order.cleared);
            announce(world_, EventKind::cleared, society::present(state, order.by), order.cleared);
        }
    }
    std::erase_if(orders, [this](const sites::Order& order) { return !map_.find_kind(order.kind); });
    std::vector<PlaceEdit> edits;
    edits.reserve(orders.size());
    for (const sites::Order& order : orders) {
        edits.push_back(edit_for(world_.content, map_, state.sites, order));
    }
    std::vector<PlaceId> rows;
    if (!edits.empty() && put_places(edits, rows).empty()) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const PersonId by = society::living(state, orders[i].by);
            announce(world_, EventKind::staked, by, rows[i]);
            if (by) {
                society::take_up_plot(world_.simulation(), by, rows[i], orders[i]);
            }
        }
    }
    if (!cleared.empty()) {
        remove_places(std::move(cleared));
    }
}

} // namespace populace::world
