// Gives each object a kind and a reachable position, and adds stand-ins for missing kinds.
#include "import/tiled/places.hpp"

#include "common/failure.hpp"
#include "import/shared/sheet_text.hpp"
#include "import/tiled/document.hpp"
#include "import/tiled/ground.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <set>

namespace populace::tools::tiled {
namespace {

constexpr double furthest_move = 3; // tiles
constexpr int elbow_room = 2;       // tiles between a stand-in and any other place
constexpr std::size_t most_kinds = 4000;

struct Candidate {
    Place place;
    Outline outline;
};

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
Place place_for(const Object& object, const Layer& layer, const Names& names, const Collision& collision) {
    const Labels labels{object.labels.name, collision.by_class.contains(&object) ? "" : object.labels.type, {}};
    Place place{{short_name(key_of(labels.name)),
                 {},
                 use_of(labels, layer, names),
                 object.id,
                 labels.name,
                 fmt::format("{} (id {})", shown(labels.name.empty() ? object.labels.type : labels.name), object.id),
                 object.labels.properties}};
    const bool bare = labels.type.empty() && !collision.solids.contains(&object);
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

double distance(Point point, const Box& box) {
    return std::hypot(point.x - std::clamp(point.x, box.low.x, box.high.x),
                      point.y - std::clamp(point.y, box.low.y, box.high.y));
}

bool is_upright_rectangle(const Outline& outline, const Box& box) {
    return outline.closed && outline.points.size() == 4 && box.low.x < box.high.x && box.low.y < box.high.y &&
           std::ranges::all_of(outline.points, [&box](Point point) {
               return (point.x == box.low.x || point.x == box.high.x) &&
                      (point.y == box.low.y || point.y == box.high.y);
           });
}

/// Positions the place within its shape. Returns false if none of the shape is on the ground. People spread over a
/// place's bounds, so the bounds never include a blocked cell.
bool settle_within(const Outline& outline, const Ground& ground, Grid& grid, Place& place) {
    constexpr std::size_t steps_per_cell = 10;
    const Box box = outline.box();
    const std::vector<std::size_t> cells = outline.closed ? grid.cells_in(outline) : std::vector<std::size_t>{};
    grid.spend(cells.size() * steps_per_cell);
    const bool whole = is_upright_rectangle(outline, box) && ground.holds(box);
    if (const std::optional<Box> room = whole ? box : ground.largest_box(cells)) {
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
        if (distance(place.position, box) <= furthest_move) {
            return true;
        }
    }
    return false;
}

Box around(Point centre, double reach) {
    return {{centre.x - reach, centre.y - reach}, {centre.x + reach, centre.y + reach}};
}

/// Returns natural sites for a stand-in: below a wall, like a door, for an indoor kind, and otherwise in the open.
std::vector<Point> sites_for(const Names::Use& use, std::size_t wanted, const Ground& ground, const Grid& grid,
                             const std::vector<Place>& others) {
    std::vector<bool> taken(grid.size());
    for (const Place& place : others) {
        for (int y = -elbow_room; y <= elbow_room; ++y) {
            for (int x = -elbow_room; x <= elbow_room; ++x) {
                taken[grid.cell_nearest({place.position.x + x, place.position.y + y})] = true;
            }
        }
    }
    std::vector<Point> any;
    std::vector<Point> good;
    for (const std::size_t cell : ground.tour()) {
        const Point at = any.emplace_back(grid.centre(cell));
        const auto walled = [&](double x) {
            const std::optional<std::size_t> above = grid.cell_at({x, at.y - 1});
            return above && grid.blocked(*above);
        };
        const bool suits = use.indoors ? walled(at.x - 1) && walled(at.x) && walled(at.x + 1) &&
                                             ground.holds(around({at.x, at.y + 1}, 1.5))
                                       : ground.holds(around(at, 1.5));
        if (suits && !taken[cell]) {
            good.push_back(at);
        }
    }
    return good.size() >= wanted ? good : any;
}

void add_stand_ins(const Names& names, const Ground& ground, const Grid& grid, std::vector<Place>& places) {
    double phase = 0;
    for (const Names::Use& use : names.uses) {
        phase += 1 / static_cast<double>(names.uses.size() + 1);
        if (std::ranges::find(places, &use, &Place::use) != places.end()) {
            continue;
        }
        const std::size_t wanted = count_stand_ins(use, static_cast<double>(ground.size()));
        const std::vector<Point> sites = sites_for(use, wanted, ground, grid, places);
        for (std::size_t i = 0; i < wanted; ++i) {
            const double share = (static_cast<double>(i) + phase) / static_cast<double>(wanted);
            Place& place = places.emplace_back(Place{stand_in_for(use, i)});
            place.position = sites[static_cast<std::size_t>(share * static_cast<double>(sites.size()))];
            if (!use.indoors && ground.holds(around(place.position, 1.5))) {
                place.bounds = around(place.position, 1.5);
            }
        }
    }
}

} // namespace

Places plan_places(const Map& map, const Names& names, const Collision& collision, Grid& grid) {
    Places places;
    std::vector<Candidate> candidates;
    std::vector<Point> sights;
    std::set<std::string> kinds;
    for (const Layer& layer : map.layers) {
        for (const Object& object : layer.objects) {
            Place place = place_for(object, layer, names, collision);
            if (!place.kinds.empty() && object.shape != Object::Shape::text) {
                if (kinds.insert(place.kinds.begin(), place.kinds.end()); kinds.size() > most_kinds) {
                    throw Failure(
                        fmt::format("{}: the objects make more than {} kinds of place; give them classes to share",
                                    map.file, most_kinds));
                }
                candidates.push_back({std::move(place), outline_of(map, layer, object)});
                sights.push_back(candidates.back().outline.box().middle());
            } else if (!collision.solids.contains(&object)) {
                ++places.unlabelled;
            }
        }
    }
    const Ground ground(grid, sights);
    places.ground = ground.size();
    for (auto& [place, outline] : candidates) {
        if (!settle_within(outline, ground, grid, place)) {
            const bool near = settle_beside(outline.box(), ground, place);
            (near ? places.moved : places.out_of_reach).push_back(place.title);
            if (!near) {
                continue;
            }
        }
        places.all.push_back(std::move(place));
    }
    add_stand_ins(names, ground, grid, places.all);

    return places;
}

} // namespace populace::tools::tiled
