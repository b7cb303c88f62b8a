// Defines the `Module` of the bodies feature, which gives the people near an observer a smoothly moving position. The
// loader, the world and the save code call its hooks. Those here read `[bodies]` and respond to a removed person or a
// changed map; the rest are declared in module.hpp.

#include "features/bodies/module.hpp"

#include "features/bodies/bodies.hpp"
#include "load/reading.hpp"

namespace populace::bodies {
namespace {

void read_after_people(load::Reading& reading) {
    BodySettings& out = reading.out.bodies;
    toml::Fields keys(reading.root["bodies"]);
    out.most_bodies =
        static_cast<std::size_t>(keys["most"].whole(static_cast<std::int64_t>(out.most_bodies), {0, limits::people}));
    out.margin = keys["margin"].number(out.margin, {0, limits::coordinate});
    out.linger = load::play_ticks(keys["linger"], out.linger);
    out.most_near = static_cast<std::size_t>(
        keys["most_near"].whole(static_cast<std::int64_t>(out.most_near), {0, limits::people}));
    out.acceleration = static_cast<float>(keys["acceleration"].number(out.acceleration, {0.5, 100}));
    out.turning = static_cast<float>(keys["turning"].number(out.turning, {10, 1800}));
    keys.finish();
    // A place may face one that is written after it.
    for (Fitting& fitting : reading.map.fittings) {
        if (fitting.focus) {
            load::resolve_focus(reading, *fitting.focus, {});
        }
    }
}

/// Turns tracking on from the start in a world that raises stimuli of its own. Such a world has to find who is near a
/// stimulus even if it has no observer.
void prepare_state(const Content& content, const Map& /*map*/, State& state) {
    state.sight.used = content.emits ? 1 : 0;
}

void person_removed(Simulation& sim, PersonId id) {
    if (find_body(sim.state.sight.bodies, id) != nullptr) {
        recall_body(sim, id);
    }
}

/// The map has changed, so this forgets the routes that have been found. Each body whose walk may pass the change
/// searches for its path again, and any that is now in a wall steps out of it.
void map_changed(const nav::Navigator& /*navigator*/, State& state, std::span<const Bounds> boxes) {
    Sight& sight = state.sight;
    if (boxes.empty()) {
        return;
    }
    sight.routed.clear();
    sight.astir = sight.bodies.empty() ? sight.astir : std::uint8_t{1};
    for (const Body& body : sight.bodies) {
        const auto may_pass = [&](const Bounds& box) {
            return nav::may_pass(box, body.position, Point{} + body.goal, state.trips[body.person].way + 500);
        };
        if (body.corridor != Body::no_corridor && std::ranges::any_of(boxes, may_pass)) {
            PathCorridor& corridor = sight.corridors[body.corridor];
            corridor.stale = 1;
            corridor.minds_locks = 1;
            corridor.queue_moved = state.clock.play;
        }
    }
}

} // namespace

constexpr Module module{
    .read_after_people = read_after_people,
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .prepare_state = prepare_state,
    .add_systems = add_systems,
    .person_added = nullptr,
    .person_removed = person_removed,
    .place_removed = nullptr,
    .map_changed = map_changed,
    .audit = audit,
    .audit_with_content = audit_with_content,
    .carry_over = carry_over,
    .stage_carried = stage_carried,
    .finish_carry = finish_carry,
};

} // namespace populace::bodies
