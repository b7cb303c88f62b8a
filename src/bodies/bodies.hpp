#pragma once

#include "activity/executor.hpp"
#include "core/profiler.hpp"
#include "core/tasks.hpp"

/// Bodies are lent to those near an observer, and taken back when nobody is near.
namespace populace {

std::unique_ptr<Lookout> make_lookout(Executor& run, const Tasks& tasks, const Profiler& profiler);

/// How far the nearest observer is who has the point within their radius and the margin, if any has.
inline std::optional<double> sighting(const Sight& sight, Point point, AreaId area, double margin = 0) {
    std::optional<double> nearest;
    for (const Observer& observer : sight.present()) {
        if (observer.area != area && observer.everyone == 0) {
            continue;
        }
        if (const double away = observer.everyone != 0 ? 0 : distance(observer.position, point);
            away <= observer.radius + margin) {
            nearest = std::min(away, nearest.value_or(away));
        }
    }
    return nearest && !std::ranges::binary_search(sight.unstreamed, area) ? nearest : std::nullopt;
}
/// Whether an observer is looking at the point. With `by_cone`, those for whom the game reports do not count.
bool is_in_view(const Sight& sight, Point point, AreaId area, bool by_cone = false);
/// Where their body is, or where they would appear.
Spot shown_at(const View& view, PersonId id);

inline bool is_unseen_walker(const Person& person) {
    return person.flags.has(PersonFlag::walking) && !person.flags.has(PersonFlag::embodied);
}
/// Whether they walk unseen, and the budget has not yet allowed for finding out exactly where.
inline bool waits_for_route(const State& state, PersonId id) {
    const Table<PersonId, PlayTime>& routed = state.sight.routed;
    return is_unseen_walker(state.people[id]) &&
           (id.index >= routed.size() || routed[id] != state.trips[id].departed + 1);
}

/// Null unless they have been lent one.
inline const Body* body_of(const State& state, PersonId id) {
    return state.people[id].flags.has(PersonFlag::embodied) ? row_of(state.sight.bodies, id) : nullptr;
}
/// As `shown_at`, but between their body's last two steps, for a frame that falls between ticks.
inline Spot drawn_at(const View& view, PersonId id, const Body* body) {
    if (body == nullptr) {
        return shown_at(view, id);
    }
    const std::int64_t behind =
        ((view.state.clock.play.count + 1) * Clock::us_per_play_tick) - view.state.clock.play_us;
    const Vector back =
        body->mover == Mover::library ? body->velocity * (static_cast<float>(behind) * -1e-6F) : Vector{};
    return {body->position + back, {}, 0, 0, body->area};
}
/// Through their present stay or walk. For a walk with a body it is by the straight line that is left.
inline double shown_progress(const View& view, PersonId id, const Body* body) {
    if (body == nullptr || !view.state.people[id].flags.has(PersonFlag::walking)) {
        return progress_of(view.state, id);
    }
    return std::max(1 - (norm(body->goal + (Point{} - body->position)) / std::max(body->span, 0.01F)), 0.0F);
}

/// Those who stand at a place without bounds share one point, and two bodies on one point would never part.
Point scattered(const Executor& run, PersonId id, const Spot& spot);
/// Offers a body to someone who has no row among them or, unless bodies are the game's, lends it at once.
void offer_body(Executor& run, PersonId id);
/// For someone who has been offered one.
void lend_body(Executor& run, PersonId id);
/// Takes back their body or its offer. A walk goes on by timer from where they had got to.
void recall_body(Executor& run, PersonId id);
/// Likewise, and offers none for a while.
void refuse_body(Executor& run, PersonId id);
void clear_vacant_rows(Sight& sight);
/// In one area or, with none, everywhere.
void recall_bodies(Executor& run, AreaId area = {});

/// For someone whose body the game moves, with or without advice. A null area means that it has not changed.
void report_pose(Executor& run, PersonId id, const Spot& spot, Vector heading, Vector velocity);
/// Tells a body of the stay or walk that its person has begun.
void direct_body(Executor& run, PersonId id, bool fresh = false);
/// Brings a body up to date with its person's scene or group, and wakes a scene that it has come to be seen in.
void heed_company(Executor& run, Body& body);
/// Ends a body's walk, when its person is next attended. With `on_goal` it is put there, unless it is close.
void end_walk(Executor& run, PersonId id, bool on_goal);
/// Who moves their body from now on. With nothing, it is whoever moves everyone else's.
void set_mover(Executor& run, PersonId id, std::optional<Mover> mover);
/// After the map has changed: every walk looks for its way again.
void forget_routes(const Space& space, Sight& sight);

} // namespace populace
