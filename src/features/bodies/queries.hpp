// Read-only questions about who is in sight and where to draw them, which any code may ask. People near an observer are
// lent a body, which the library or the game moves. Everyone else walks unseen, by timer, and the route of such a walk
// is found only when something needs the walker's position.

#pragma once

#include "sim/whereabouts.hpp"

namespace populace::bodies {

/// Returns the distance in metres to the nearest observer that has the point within its radius plus `margin`, whatever
/// area each is in. Returns nothing if no observer has, or if the game has turned bodies off in that area.
inline std::optional<double> sighting(const Sight& sight, Point point, AreaId area, double margin = 0) {
    std::optional<double> nearest;
    for (const Observer& observer : sight.present()) {
        if (!observer.area) {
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

/// Whether the person is walking without a body, and the budget for finding routes has not yet reached them. Asking for
/// such a walker's exact position would cost a path search.
inline bool waits_for_route(const State& state, PersonId id) {
    const Table<PersonId, PlayTime>& routed = state.sight.routed;
    return is_unseen_walker(state.people[id]) &&
           (id.index >= routed.size() || routed[id] != state.trips[id].departed + 1);
}

/// Returns the person's body, or null unless they have been lent one.
inline const Body* body_of(const State& state, PersonId id) {
    return state.people[id].flags.has(PersonFlag::embodied) ? find_body(state.sight.bodies, id) : nullptr;
}

/// Returns the share of a play tick by which what is shown lags behind the bodies' last step, from 1 down toward 0.
inline float lag_of(const Clock& clock) {
    return static_cast<float>(((clock.play.count + 1) * Clock::us_per_play_tick) - clock.play_us) /
           Clock::us_per_play_tick;
}

/// Returns where to draw the person in a frame that falls between ticks. A body that the library moves is interpolated
/// between its last two steps. If `body` is null, the result is that of `shown_at`.
inline NavPoint drawn_at(const View& view, PersonId id, const Body* body) {
    if (body == nullptr) {
        return shown_at(view, id);
    }
    const float back = body->mover == Mover::library ? lag_of(view.state.clock) / -play_ticks_per_second : 0;
    const Point point = body->position + body->velocity * back;
    return NavPoint::unsnapped({point.x, point.y, point.z + (body->climb * back)}, body->area);
}

/// Returns how far the body is through entering or leaving a seat, from 0 to 1. It is 0 in the other phases.
inline float phase_progress(const Clock& clock, const Body& body) {
    if (body.phase != Body::Phase::enter && body.phase != Body::Phase::leave) {
        return 0;
    }
    const auto length = static_cast<float>(body.phase == Body::Phase::enter ? enter_ticks : leave_ticks);
    const float left = static_cast<float>(body.phase_ends - clock.play) - 1 + lag_of(clock);
    return std::clamp(1 - (left / length), 0.0F, 1.0F);
}

/// Returns a number that rises by one each time that the person is due to move during a stay with `moves`. Each person
/// has a rhythm of their own, within a quarter of what is written.
inline std::uint32_t stroll_number(const Content& content, const Clock& clock, PersonId id, const Stage& stage) {
    Random own(content.seed, Purpose::strolling, id.index);
    const double period = std::max(stage.moves.seconds, 1.0) * own.between(0.75, 1.25);
    const double now = stage.moves.play ? static_cast<double>(clock.play.count) / play_ticks_per_second
                                        : static_cast<double>(clock.now.count);
    return static_cast<std::uint32_t>(static_cast<std::int64_t>((now / period) + own.unit()));
}

/// Returns how far the person is through their present stay or walk, from 0 to 1. For a walk with a body, this goes by
/// the straight-line distance that is left. `body` may be null.
inline double shown_progress(const View& view, PersonId id, const Body* body) {
    if (body == nullptr || !view.state.people[id].flags.has(PersonFlag::walking)) {
        return progress_of(view.state, id);
    }
    return std::max(1 - (norm(body->goal + (Point{} - body->position)) / std::max(body->span, 0.01F)), 0.0F);
}

} // namespace populace::bodies
