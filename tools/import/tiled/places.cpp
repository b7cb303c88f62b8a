// Gives each object a kind and a reachable position, and each door and slot its place.
#include "import/tiled/places.hpp"

#include "common/failure.hpp"
#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/core.h>
#include <set>

namespace populace::tools::tiled {
namespace {

constexpr std::size_t most_kinds = 4000;
/// Each door and slot is compared with every place.
constexpr std::size_t most_fittings = 10'000;

/// Infers an object's use from its class, else its name. A layer's name, such as "Houses", counts only for objects
/// without a class.
const Names::Use* use_of(const Labels& labels, const Layer& layer, const Names& names) {
    if (const Names::Use* use = names.use_for(labels.type)) {
        return use;
    }
    if (names.is_ignored(labels.type) || names.is_ignored(labels.name)) {
        return nullptr;
    }
    const Names::Use* use = names.use_for(labels.name);
    return use == nullptr && labels.type.empty() ? names.use_for(layer.labels.name) : use;
}

/// Returns the place for an object. The place has no kinds if the object is not meant as a place.
Place place_for(const Thing& thing, const Names& names, const Rules& rules) {
    Labels labels{thing.labels().name, rules.only_blocks(thing.labels().type) ? "" : thing.labels().type, {}};
    if (thing.solid && rules.only_blocks(labels.name) && names.use_for(labels.type) == nullptr) {
        return {};
    }
    if (const std::string inside = destination_of(labels.name, names);
        thing.type != Thing::Type::plain && names.use_for(inside) != nullptr) {
        labels = {inside, {}, {}};
    }
    Place place{{short_name(key_of(labels.name)),
                 {},
                 use_of(labels, *thing.layer, names),
                 thing.object->id,
                 labels.name,
                 thing.title(),
                 thing.labels().properties},
                &thing};
    const bool bare = labels.type.empty() && !thing.solid;
    const std::string kind = short_name(bare ? stem_of(labels.name) : key_of(labels.type));
    if (place.use != nullptr) {
        place.kinds.push_back(place.use->kind);
    }
    const bool says_more = place.use == nullptr || (!bare && kind != place.use->kind);
    if (says_more && !kind.empty()) {
        // The first kind gives the defaults, so the class goes first only if all of its objects have the same use.
        const bool leads = names.use_for(labels.type) != nullptr;
        place.kinds.insert(leads ? place.kinds.begin() : place.kinds.end(), kind);
    }
    if (place.kinds.empty() && bare && !place.key.empty()) {
        place.kinds.push_back(place.key);
    }
    return place;
}

bool is_upright_rectangle(const Outline& outline, const Box& box) {
    return outline.closed && outline.points.size() == 4 && box.low.x < box.high.x && box.low.y < box.high.y &&
           std::ranges::all_of(outline.points, [&box](Point point) {
               return (point.x == box.low.x || point.x == box.high.x) &&
                      (point.y == box.low.y || point.y == box.high.y);
           });
}

/// Returns whether the room is only a strip of a shape that is mostly blocked, as where a building's outline juts out
/// over its walls. A strip of one tile is better than nothing, but not than a door.
bool is_sliver(const Box& room, const std::vector<std::size_t>& cells, const Ground& ground, bool has_door) {
    const double width = std::min(room.high.x - room.low.x, room.high.y - room.low.y);
    const auto open = std::ranges::count_if(cells, [&ground](std::size_t cell) { return ground.holds(cell); });
    return (has_door ? width <= 1 : width < 1) && 2 * static_cast<std::size_t>(open) < cells.size();
}

/// Positions the place within its shape. Returns false if at most a sliver of the shape is on the ground. People spread
/// over a place's bounds, so the bounds never include a blocked cell.
bool settle_within(const Outline& outline, bool has_door, const Ground& ground, Grid& grid, Place& place) {
    constexpr std::size_t steps_per_cell = 10;
    const Box box = outline.box();
    const std::vector<std::size_t> cells = outline.closed ? grid.cells_in(outline) : std::vector<std::size_t>{};
    grid.spend(cells.size() * steps_per_cell);
    const bool whole = is_upright_rectangle(outline, box) && ground.holds(box);
    if (const std::optional<Box> room = whole ? box : ground.largest_box(cells);
        room && !is_sliver(*room, cells, ground, has_door)) {
        place.position = room->middle();
        if (room->high.x - room->low.x > 1 || room->high.y - room->low.y > 1) {
            place.bounds = room;
        }
        return true;
    }
    place.position = outline.closed ? box.middle() : outline.points.front();
    return ground.holds(place.position);
}

/// Positions the place next to its box. Buildings are drawn from the front, so the bottom edge is tried first.
bool settle_beside(const Box& box, const Ground& ground, Place& place) {
    const Point middle = box.middle();
    for (const Point side : {Point{middle.x, std::max(middle.y, box.high.y - 0.5)}, Point{box.low.x, middle.y},
                             Point{box.high.x, middle.y}, Point{middle.x, box.low.y}}) {
        place.position = ground.nearest(side);
        if (box.distance_to(place.position) <= furthest_move) {
            return true;
        }
    }
    return false;
}

bool is_building(const Place& place) { return place.use != nullptr && place.use->indoors; }

/// Returns the building that the door names or touches, or null.
Candidate* building_of(const Thing& door, const Place& own, std::vector<Candidate>& candidates) {
    const Property* named = door.property("place");
    const Point at = door.spot();
    Candidate* best = nullptr;
    double least = furthest_move;
    for (Candidate& each : candidates) {
        const double away = each.box.distance_to(at);
        if (named != nullptr && each.place.thing->is_meant_by(door, *named)) {
            best = &each;
            break;
        }
        const bool is_drawn = each.place.thing->type == Thing::Type::plain;
        const bool fits = (is_drawn && away <= 1) || (!own.key.empty() && each.place.key == own.key);
        if (fits && is_building(each.place) && away < least) {
            best = &each;
            least = away;
        }
    }
    return best;
}

void give_door(const Thing& door, Candidate& building, Plan& plan) {
    const bool is_trigger = door.type == Thing::Type::doorway;
    if (building.door != nullptr) {
        (is_trigger ? plan.triggers : plan.passed_over)
            .push_back(fmt::format("{}, as {} has a door already", door.title(), building.place.title));
        return;
    }
    building.door = &door;
    ++plan.doors;
    if (is_trigger) {
        plan.ways_in.push_back(fmt::format("{}, into {}", door.title(), building.place.title));
    }
}

void add_candidate(Place place, std::vector<Candidate>& candidates) {
    Outline outline = place.thing->outline();
    const Box box = outline.box();
    candidates.push_back({std::move(place), std::move(outline), box});
}

void add_entrance(const Thing& door, const Names& names, const Rules& rules, std::vector<Candidate>& candidates,
                  Plan& plan) {
    Place place = place_for(door, names, rules);
    const bool is_gate =
        mentions(door.labels().name, names.tiled.gate) || mentions(door.labels().type, names.tiled.gate);
    if (door.property("key") != nullptr || door.property("locked") != nullptr) {
        plan.passed_over.push_back(
            fmt::format("the lock of {}, which is in no wall with ground on both sides", door.title()));
    }
    if (Candidate* building = building_of(door, place, candidates)) {
        give_door(door, *building, plan);
    } else if (is_building(place) || (is_gate && !place.kinds.empty())) {
        add_candidate(std::move(place), candidates);
    } else {
        plan.triggers.push_back(door.title() + ", a door that leads off the map");
    }
}

void check_fittings(const Thing& last, std::size_t count) {
    if (count > most_fittings) {
        throw Failure(fmt::format("{}: an import takes at most {} doors, and as many slots; remove some",
                                  last.map->file, most_fittings));
    }
}

/// Returns the place that the slot names, or else the smallest that holds it, or else the nearest within 5 tiles.
Place* owner_of(const Thing& slot, const std::vector<Box>& boxes, std::vector<Place>& places) {
    const Property* named = slot.property("place");
    const Point at = slot.spot();
    Place* owner = nullptr;
    std::pair least(5.0, 0.0);
    for (std::size_t row = 0; row < boxes.size(); ++row) {
        if (named != nullptr && places[row].thing->is_meant_by(slot, *named)) {
            return &places[row];
        }
        if (const std::pair own(boxes[row].distance_to(at), length_of(boxes[row].high - boxes[row].low)); own < least) {
            least = own;
            owner = &places[row];
        }
    }
    return owner;
}

std::string slot_name(const Thing& slot, const Place& owner, const Names& names) {
    for (const std::string* label : {&slot.labels().type, &slot.labels().name, &slot.layer->labels.name}) {
        const std::vector<std::string> words = words_in(*label);
        const auto word = std::ranges::find_if(
            names.furniture, [&](const std::string& each) { return !words.empty() && among(words.back(), {each}); });
        if (word != names.furniture.end()) {
            return *word;
        }
    }
    // Ordinary slots are all the room that a place has, and a home must take everyone who lives there.
    return owner.use != nullptr && owner.use->residents > 0 ? "seat" : "any";
}

/// Returns the slot's facing in degrees on the ground, and lists one that cannot be read. A word is a direction on the
/// screen, with north at the top.
std::optional<double> facing_of(const Thing& slot, Plan& plan) {
    constexpr std::array<std::string_view, 8> clockwise{
        "east e right", "southeast se downright", "south s down", "southwest sw downleft",
        "west w left",  "northwest nw upleft",    "north n up",   "northeast ne upright"};
    const Property* facing = slot.property("facing");
    if (facing == nullptr || trimmed(facing->value).empty()) {
        return std::nullopt;
    }
    if (const std::optional<double> degrees = number_in(trimmed(facing->value))) {
        return std::fmod(*degrees, 360);
    }
    // Where tiles are diamonds, the ground's x runs to the south-east.
    int degrees = slot.map->layout.has_diamonds() ? 315 : 0;
    for (const std::string_view words : clockwise) {
        if (std::ranges::count(split(words, " "), letters_of(facing->value)) > 0) {
            return degrees % 360;
        }
        degrees += 45;
    }
    plan.passed_over.push_back(
        fmt::format("the facing of {}, as {} is not degrees, a compass point, up, down, left or right", slot.title(),
                    shown(facing->value)));
    return std::nullopt;
}

} // namespace

std::vector<Candidate> find_places(const std::vector<Thing>& things, const std::vector<const Thing*>& doors,
                                   const Names& names, const Rules& rules, Plan& plan) {
    std::vector<Candidate> candidates;
    std::set<std::string> kinds;
    std::vector<const Thing*> entrances = doors;
    for (const Thing& thing : things) {
        if (thing.type == Thing::Type::doorway) {
            entrances.push_back(&thing);
        } else if (thing.type == Thing::Type::trigger && !thing.solid) {
            plan.triggers.push_back(thing.title());
        } else if (thing.type == Thing::Type::text) {
            plan.unlabelled.push_back(thing.title());
        }
        if (thing.type != Thing::Type::plain) {
            continue;
        }
        Place place = place_for(thing, names, rules);
        if (kinds.insert(place.kinds.begin(), place.kinds.end()); kinds.size() > most_kinds) {
            throw Failure(fmt::format("{}: the objects make more than {} kinds of place; give them classes to share",
                                      thing.map->file, most_kinds));
        }
        if (!place.kinds.empty()) {
            add_candidate(std::move(place), candidates);
        } else if (!thing.solid) {
            plan.unlabelled.push_back(thing.title());
        }
    }
    for (const Thing* door : entrances) {
        check_fittings(*door, entrances.size());
        add_entrance(*door, names, rules, candidates, plan);
    }
    return candidates;
}

void settle_places(std::vector<Candidate> candidates, const Ground& ground, Grid& grid, Plan& plan) {
    for (auto& [place, outline, box, door] : candidates) {
        // A building that has a door is entered there, unless its inside can be walked.
        const bool within = settle_within(outline, door != nullptr, ground, grid, place);
        const bool by_door = door != nullptr && (!within || !place.bounds);
        if (by_door && settle_beside(door->outline().box(), ground, place)) {
            place.bounds.reset();
        } else if (!within || (by_door && !settle_within(outline, false, ground, grid, place))) {
            const bool near = settle_beside(box, ground, place);
            (near ? plan.moved : plan.out_of_reach).push_back(place.title);
            if (!near) {
                continue;
            }
        }
        plan.places.push_back(std::move(place));
    }
}

std::optional<Point> settle_point(Point point, const std::string& title, const Ground& ground, Plan& plan) {
    if (ground.holds(point)) {
        return point;
    }
    const Point nearest = ground.nearest(point);
    const bool near = length_of(nearest - point) <= furthest_move;
    (near ? plan.moved : plan.out_of_reach).push_back(title);
    return near ? std::optional(nearest) : std::nullopt;
}

void add_slots(const std::vector<Thing>& things, const Names& names, const Ground& ground, Plan& plan) {
    constexpr std::size_t most_of_a_place = 1000;
    std::vector<Box> boxes;
    boxes.reserve(plan.places.size());
    for (const Place& place : plan.places) {
        boxes.push_back(place.thing->outline().box());
    }
    std::size_t count = 0;
    for (const Thing& slot : things) {
        if (slot.type != Thing::Type::slot) {
            continue;
        }
        check_fittings(slot, ++count);
        Place* owner = owner_of(slot, boxes, plan.places);
        if (owner == nullptr || owner->slots.size() == most_of_a_place) {
            plan.passed_over.push_back(
                fmt::format("{} as a slot, since no place with room for it is within 5 tiles", slot.title()));
        } else if (const std::optional<Point> at = settle_point(slot.spot(), slot.title(), ground, plan)) {
            owner->slots.push_back(
                {slot_name(slot, *owner, names), *at, facing_of(slot, plan), short_name(slot.labels().name)});
            ++plan.slots;
        }
    }
}

} // namespace populace::tools::tiled
