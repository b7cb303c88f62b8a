#pragma once

#include "sim/whereabouts.hpp"

/// Who is in sight, and where to draw them. Any code may ask these.
namespace populace::bodies {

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
    return state.people[id].flags.has(PersonFlag::embodied) ? find_body(state.sight.bodies, id) : nullptr;
}

/// As `shown_at`, but between their body's last two steps, for a frame that falls between ticks.
inline NavPoint drawn_at(const View& view, PersonId id, const Body* body) {
    if (body == nullptr) {
        return shown_at(view, id);
    }
    const std::int64_t behind =
        ((view.state.clock.play.count + 1) * Clock::us_per_play_tick) - view.state.clock.play_us;
    const Vector back =
        body->mover == Mover::library ? body->velocity * (static_cast<float>(behind) * -1e-6F) : Vector{};
    return NavPoint::unsnapped(body->position + back, body->area);
}

/// Through their present stay or walk. For a walk with a body it is by the straight line that is left.
inline double shown_progress(const View& view, PersonId id, const Body* body) {
    if (body == nullptr || !view.state.people[id].flags.has(PersonFlag::walking)) {
        return progress_of(view.state, id);
    }
    return std::max(1 - (norm(body->goal + (Point{} - body->position)) / std::max(body->span, 0.01F)), 0.0F);
}

} // namespace populace::bodies
