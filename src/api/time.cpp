// The C API's functions that advance time, set the clock's scale and the weather, read the environment and parse times.
// A step is given in seconds of real play and a skip in game time, and both run the same ticks through `advance`. The
// exception is a long skip, which takes back every body (visible character) and fills the scene again at its end. If an
// input script is playing, time stops at each of its lines to make the recorded call.

#include "api/handle.hpp"
#include "core/time_text.hpp"

using namespace populace;
using namespace populace::api;

namespace {

constexpr std::int64_t ns_per_us = 1000;

enum class Advance : std::uint8_t { step, skip };

/// Whether a skip of `game_ns` is long: over ten game minutes, and also over five seconds of play. The second limit is
/// for a clock so fast that a game might skip ten minutes in one frame.
bool is_long(const Clock& clock, std::int64_t game_ns) {
    constexpr std::int64_t longest_watched_ns = 10 * minute * Clock::ns_per_second;
    constexpr std::int64_t longest_watched_play_us = 5'000'000;
    // A caller who works out ten minutes from the time that we report may be a microsecond over.
    return game_ns > longest_watched_ns + (2 * ns_per_us) && game_ns / clock.scale > longest_watched_play_us;
}

/// Begins a long skip if the advance to `target` is one, or else ends an unfinished long skip that the game has given
/// up. Does nothing while a script is playing: the script has its own lines for long skips, so that it gives the same
/// run however it is stepped.
void begin_advance(populace_world& handle, Advance kind, std::int64_t target) {
    const world::World& world = *handle.world;
    const bodies::Sight& sight = world.state.sight;
    const std::int64_t ahead = target - world.state.clock.game_ns;
    if (ahead <= 0 || target == sight.skip_ends_ns || next_input_time(handle) != INT64_MAX ||
        !world.can_reach(target)) {
        return;
    }
    if (kind == Advance::skip && sight.observers_used > 0 && is_long(world.state.clock, ahead)) {
        skip_unseen(handle, ahead);
    } else if (sight.skip_ends_ns != 0) {
        skip_unseen(handle, 0);
    }
}

/// Advances to `target`, in game nanoseconds, and stops on the way to make each call of a script that is playing.
/// Returns false if a clock would overflow.
bool advance_past_inputs(populace_world& handle, std::int64_t target, std::uint64_t budget) {
    world::World& world = *handle.world;
    for (std::int64_t due = next_input_time(handle); due <= target; due = next_input_time(handle)) {
        if (due > world.state.clock.game_ns) {
            note_step(handle);
            if (const bool in_range = world.advance_to(due, budget); world.state.clock.game_ns < due) {
                return in_range;
            }
        }
        play_next_input(handle);
    }
    note_step(handle);
    return world.advance_to(target, budget);
}

/// Advances to the game time `from_ns` plus `seconds`, which are of play for a step and of game time for a skip. It may
/// stop early, after waking about `budget` people, and `reached` then tells whether it got there.
populace_status advance(populace_world& handle, Advance kind, std::int64_t from_ns, double seconds,
                        std::uint64_t budget = UINT64_MAX, bool* reached = nullptr) {
    world::World& world = *handle.world;
    const std::int64_t ns_each = kind == Advance::step ? world.state.clock.scale : ns_per_us;
    if (std::isnan(seconds) || seconds < 0) {
        return POPULACE_BAD_ARGUMENT;
    }
    if (seconds * static_cast<double>(ns_each) / ns_per_us > limits::clock_days * day) {
        return POPULACE_END_OF_TIME;
    }
    const std::int64_t target = from_ns + (static_cast<std::int64_t>(std::floor((seconds * 1e6) + 0.5)) * ns_each);
    // The time that we report is a double, so asking for it back may round to just before the present.
    if (target < world.state.clock.game_ns - ns_per_us) {
        return POPULACE_BAD_ARGUMENT;
    }
    world.events.begin_step();
    handle.told = std::exchange(handle.pending_events, {});
    return guarded(handle, [&] {
        begin_advance(handle, kind, target);
        const bool in_range = advance_past_inputs(handle, std::max(target, world.state.clock.game_ns), budget);
        world.events.end_step();
        if (reached != nullptr) {
            *reached = world.state.clock.game_ns >= target;
        }
        return in_range ? POPULACE_OK : POPULACE_END_OF_TIME;
    });
}

/// Stores `read(text)` in `out`. If the text is wrong, tells the log hook why and returns POPULACE_BAD_ARGUMENT.
populace_status parse(const char* text, double* out, populace_log_hook log, void* context, const auto& read) {
    if (text == nullptr || out == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded_without_world([&] {
        try {
            *out = read(text);
            return POPULACE_OK;
        } catch (const TextError& error) {
            const populace_message message{POPULACE_ERROR, "", 0, 0, error.message.c_str()};
            if (log != nullptr) {
                log(context, &message);
            }
            return POPULACE_BAD_ARGUMENT;
        }
    });
}

} // namespace

populace_status populace_step(populace_world* world, double play_seconds) {
    if (world == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return advance(*world, Advance::step, world->world->state.clock.game_ns, play_seconds);
}

populace_status populace_skip(populace_world* world, double game_seconds) {
    return world == nullptr ? POPULACE_BAD_ARGUMENT
                            : advance(*world, Advance::skip, world->world->state.clock.game_ns, game_seconds);
}

populace_status populace_skip_to(populace_world* world, double game_time) {
    return world == nullptr ? POPULACE_BAD_ARGUMENT : advance(*world, Advance::skip, 0, game_time);
}

populace_status populace_skip_toward(populace_world* world, double game_time, uint32_t budget, bool* reached) {
    if (world == nullptr || budget == 0 || reached == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    *reached = false;
    return advance(*world, Advance::skip, 0, game_time, budget, reached);
}

populace_status populace_set_scale(populace_world* world, double scale) {
    if (is_recording(world)) {
        return record("set_scale", populace_set_scale, world, scale);
    }
    if (world == nullptr || std::isnan(scale) || scale < limits::slowest_clock || scale > limits::fastest_clock) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        world->world->set_scale(scale);
        return POPULACE_OK;
    });
}

populace_status populace_set_weather(populace_world* world, const char* weather) {
    if (is_recording(world)) {
        return record("set_weather", populace_set_weather, world, weather);
    }
    if (world == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    const std::vector<Weather>& all = world->world->content.climate.weathers;
    const auto found = weather == nullptr ? all.end() : std::ranges::find(all, weather, &Weather::name);
    if (weather != nullptr && found == all.end()) {
        return POPULACE_NOT_FOUND;
    }
    world->world->state.environment.weather_set =
        weather == nullptr ? UINT32_MAX : static_cast<std::uint32_t>(found - all.begin());
    return POPULACE_OK;
}

populace_status populace_get_environment(const populace_world* world, populace_environment* environment) {
    if (world == nullptr || !has_size(environment)) {
        return POPULACE_BAD_ARGUMENT;
    }
    const Climate& climate = world->world->content.climate;
    const Clock& clock = world->world->state.clock;
    const Environment& now = world->world->state.environment;
    const auto days = static_cast<std::uint32_t>(clock.now.count / day);
    populace_environment out{};
    out.time = clock.now.count + (static_cast<double>(clock.game_ns % Clock::ns_per_second) / Clock::ns_per_second);
    out.play_time = static_cast<double>(clock.play_us) / 1e6;
    out.scale = clock.game_per_play();
    out.day = days + 1;
    out.day_of_season = now.day_of_season;
    out.year = now.year;
    out.weekday = climate.weekdays[days % climate.weekdays.size()].c_str();
    out.season = climate.seasons[now.season].name.c_str();
    out.phase = phase_names[static_cast<std::size_t>(now.phase)];
    out.weather = climate.weathers[now.weather].name.c_str();
    out.moon = climate.moon_phases[now.moon_phase].c_str();
    out.moon_progress = now.moon;
    out.light = now.light;
    out.sun_angle = now.sun_angle;
    out.temperature = now.temperature;
    out.cycles = array_of(now.cycles);
    return deliver(environment, out);
}

populace_status populace_parse_duration(const char* text, double* game_seconds, populace_log_hook log, void* context) {
    return parse(text, game_seconds, log, context, [](std::string_view typed) {
        const Duration duration = parse_duration(typed);
        if (duration.play || duration.seconds < 0) {
            throw TextError{cat(in_quotes(typed), R"( is not a length of game time; write it like "3d" or "1h30min")")};
        }
        return duration.seconds;
    });
}

populace_status populace_parse_time(const char* text, double* game_time, populace_log_hook log, void* context) {
    return parse(text, game_time, log, context,
                 [](std::string_view typed) { return static_cast<double>(parse_moment(typed).count); });
}

populace_status populace_parse_date(const populace_world* world, const char* text, double* game_time,
                                    populace_log_hook log, void* context) {
    if (world == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return parse(text, game_time, log, context, [&in = *world->world](std::string_view typed) {
        return static_cast<double>(parse_moment(typed, calendar_of(in.content.climate), in.state.now()).count);
    });
}
