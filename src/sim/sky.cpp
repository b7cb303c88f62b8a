// Works out the calendar, the sun, the temperature and the moon, at each environment tick. All of them are functions of
// the game time and the seed, so nothing carries over from one tick to the next. The temperature is drawn at regular
// times, called knots, and is eased from one knot to the next.

#include "sim/sky.hpp"

#include "core/maths.hpp"
#include "core/random.hpp"

namespace populace::inline sim {
namespace {

struct Sun {
    Phase phase;
    double light; ///< From 0 at night to 1 in full daylight.
    double angle; ///< Degrees above the horizon, and negative below it.
};

Sun sun_at(const Climate& climate, Seconds time) {
    const double daylight = daylight_on(climate, date_of(climate, time));
    const auto past_noon = static_cast<double>((time % day) - (12 * hour));
    const double inside = (daylight / 2) - std::abs(past_noon); // seconds from the nearer of sunrise and sunset
    Sun sun{Phase::daytime, std::clamp((inside / static_cast<double>(climate.twilight)) + 0.5, 0.0, 1.0), 0};
    if (daylight == 0 || daylight == day) {
        sun.light = daylight / day;
    }
    if (sun.light == 0) {
        sun.phase = Phase::night;
    } else if (sun.light < 1) {
        sun.phase = past_noon < 0 ? Phase::dawn : Phase::dusk;
    }
    // The sun follows half a sine wave above the horizon and half below. The longer a half lasts, the higher it goes:
    // 12 hours of daylight peak at 45 degrees.
    const double stretch = std::max(inside > 0 ? daylight : day - daylight, 1.0);
    sun.angle = 90 * stretch / day * sine_of_turns(inside / stretch / 2);
    return sun;
}

/// Returns the temperature at a knot. It draws a band of the season's range, weighted by the phase of the day, and then
/// a value within that band.
double drawn_temperature(const Climate& climate, std::uint64_t seed, std::int64_t knot) {
    const Seconds time = knot * climate.temperature_every;
    Random random(seed, Purpose::temperature, static_cast<std::uint64_t>(knot));
    const int band =
        weighted_index(climate.bands[static_cast<std::size_t>(sun_at(climate, time).phase)], random.unit());
    const auto [low, high] = climate.seasons[date_of(climate, time).season].temperature;
    return low + ((high - low) * (band + random.unit()) / temperature_bands);
}

double temperature_at(const Climate& climate, std::uint64_t seed, Seconds time) {
    const std::int64_t knot = time / climate.temperature_every;
    const double share =
        static_cast<double>(time % climate.temperature_every) / static_cast<double>(climate.temperature_every);
    const double from = drawn_temperature(climate, seed, knot);
    return from + ((drawn_temperature(climate, seed, knot + 1) - from) * share * share * (3 - (2 * share)));
}

/// Returns the moon's progress from one new moon to the next, from 0 to 1. Each season has its own period.
double moon_at(const Climate& climate, const Date& date, Seconds time) {
    double moons = climate.moon_start;
    for (std::size_t i = 0; i < climate.seasons.size(); ++i) {
        const Season& season = climate.seasons[i];
        const Seconds whole = (date.years + (i < date.season ? 1 : 0)) * season.days * day;
        const Seconds part = i == date.season ? (date.days * day) + (time % day) : 0;
        moons += static_cast<double>(whole + part) / static_cast<double>(season.moon_period);
    }
    return moons - std::floor(moons);
}

} // namespace

void update_sky(const Climate& climate, std::uint64_t seed, GameTime now, Environment& environment) {
    const Seconds time = now.count;
    const Date date = date_of(climate, time);
    environment.year = static_cast<std::uint32_t>(date.years + 1);
    environment.season = static_cast<std::uint32_t>(date.season);
    environment.day_of_season = static_cast<std::uint32_t>(date.days + 1);

    const Sun sun = sun_at(climate, time);
    environment.phase = sun.phase;
    environment.light = sun.light;
    environment.sun_angle = sun.angle;
    environment.temperature = temperature_at(climate, seed, time);

    environment.moon = moon_at(climate, date, time);
    const auto phases = static_cast<std::uint32_t>(climate.moon_phases.size());
    environment.moon_phase = static_cast<std::uint32_t>(std::floor((environment.moon * phases) + 0.5)) % phases;
}

} // namespace populace::inline sim
