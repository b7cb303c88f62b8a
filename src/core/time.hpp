// The two clocks. Game time is the world's calendar, and ticks once a game second. Play time is the time that the
// player lives through, in which people walk, and ticks ten times a second. The clock's scale says how much faster game
// time runs. Both are kept in integers, so no rounding error builds up.

#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>

namespace populace::inline core {

/// A length of game time, in seconds.
using Seconds = std::int64_t;
constexpr Seconds minute = 60;
constexpr Seconds hour = 3600;
constexpr Seconds day = 86'400;

constexpr std::int64_t play_ticks_per_second = 10;

/// A point in time on one of the two clocks, counted in that clock's ticks. Adding saturates at `never`.
template <class Tag> struct Instant {
    std::uint32_t count = 0;

    static constexpr Instant never() { return {UINT32_MAX}; }
    static constexpr Instant at(std::int64_t ticks) {
        return {static_cast<std::uint32_t>(std::clamp<std::int64_t>(ticks, 0, UINT32_MAX))};
    }
    constexpr Instant operator+(std::int64_t ticks) const { return at(count + ticks); }
    constexpr std::int64_t operator-(Instant other) const { return std::int64_t{count} - other.count; }
    constexpr auto operator<=>(const Instant&) const = default;
    void fields(auto& visit) { visit(count); }
};

/// Game seconds since day 1, 00:00.
using GameTime = Instant<struct GameTag>;
/// Tenths of a second of play since the world began.
using PlayTime = Instant<struct PlayTag>;

/// Returns the remainder of `value / period`, which is in [0, period) for negative values too.
constexpr std::int64_t wrap(std::int64_t value, std::int64_t period) {
    const std::int64_t rest = value % period;
    return rest < 0 ? rest + period : rest;
}

/// The present time on both clocks. Game time is advanced, and play time follows from it with the remainder carried
/// over. Many small advances therefore give exactly the same result as one large one.
struct Clock {
    static constexpr std::int64_t ns_per_second = 1'000'000'000;
    static constexpr std::int64_t us_per_play_tick = 1'000'000 / play_ticks_per_second;

    std::int64_t game_ns = 0;
    std::int64_t play_us = 0;
    std::int64_t spare_ns = 0; ///< Game time that has not yet made a whole microsecond of play.
    std::int64_t scale = 1000; ///< Game nanoseconds per microsecond of play.
    GameTime now;              ///< `game_ns` in whole ticks.
    PlayTime play;             ///< `play_us` in whole ticks.

    /// Moves game time on to `target_ns`, and play time with it.
    void advance_to(std::int64_t target_ns) {
        const std::int64_t total = spare_ns + (target_ns - game_ns);
        game_ns = target_ns;
        play_us += total / scale;
        spare_ns = total % scale;
        now = GameTime::at(game_ns / ns_per_second);
        play = PlayTime::at(play_us / us_per_play_tick);
    }

    /// Returns the game time, in nanoseconds, at which a play tick falls if the scale stays as it is.
    std::int64_t game_ns_at(PlayTime tick) const { return game_ns_at_play_us(tick.count * us_per_play_tick); }
    /// Converts a play time in microseconds as `game_ns_at` does a tick. Returns INT64_MAX if the result would
    /// overflow.
    std::int64_t game_ns_at_play_us(std::int64_t us) const {
        const std::int64_t ahead_us = us - play_us;
        // Only a time that is far off can overflow, so the slow division is skipped for the others.
        if (ahead_us > (std::int64_t{1} << 32U) && ahead_us > (INT64_MAX - game_ns) / scale) {
            return INT64_MAX;
        }
        return game_ns + (ahead_us * scale) - spare_ns;
    }

    /// Sets how many game seconds pass in one second of play, to the nearest 0.001.
    void set_scale(double game_per_play) {
        const auto wanted = static_cast<std::int64_t>(std::floor((game_per_play * 1000) + 0.5));
        spare_ns = spare_ns * wanted / scale;
        scale = wanted;
    }

    /// Returns the first play tick that is not in the past.
    PlayTime play_ceiling() const { return play + (play_us % us_per_play_tick != 0 || spare_ns != 0 ? 1 : 0); }
    double game_per_play() const { return static_cast<double>(scale) / 1000; }

    void fields(auto& visit) {
        visit("game_ns", game_ns);
        visit("play_us", play_us);
        visit("spare_ns", spare_ns);
        visit("scale", scale);
        visit("now", now);
        visit("play", play);
    }
};

} // namespace populace::inline core
