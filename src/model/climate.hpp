// The calendar, the sky and the weather. `Climate` is what the world files say about them, and does not change.
// `Environment` is their present state, which the simulation works out at each environment tick (every 10 game minutes
// by default) and which stays constant in between.

#pragma once

#include "core/time.hpp"
#include "core/time_text.hpp"
#include "expr/expression.hpp"

#include <array>

namespace populace::inline model {

/// The part of the day, by the sun.
enum class Phase : std::uint8_t { dawn, daytime, dusk, night };
constexpr std::array<const char*, 4> phase_names{"dawn", "day", "dusk", "night"};
/// A season's range of temperatures is cut into this many equal bands.
constexpr std::size_t temperature_bands = 4;

struct Season {
    std::string name;
    std::int64_t days = 28;
    std::array<double, 2> temperature{10, 20}; ///< The lowest and the highest, in degrees Celsius.
    Seconds daylight = 12 * hour;              ///< From sunrise to sunset, at the middle of the season.
    Seconds moon_period = 8 * day;
};

/// A kind of weather. When one spell ends, the next is drawn with a weight of `chance` times `factor`.
struct Weather {
    std::string name;
    std::vector<double> chance; ///< By season.
    Expression when{1};         ///< The weather is possible only while this holds.
    Expression factor{1};
    Seconds lasts = 3 * hour; ///< The length of a spell, give or take `vary`.
    Seconds vary = 0;
};

/// A repeating value of the world's own, such as a tide, which expressions read as `cycles.NAME`.
struct Cycle {
    std::string name;
    Seconds period = day;
    Seconds offset = 0;
    Expression value;
};

struct Climate {
    Seconds tick = 10 * minute; ///< The time between environment ticks.
    std::vector<std::string> weekdays;
    std::vector<Season> seasons;
    Seconds twilight = hour;              ///< The length of dawn, and of dusk.
    Seconds temperature_every = 3 * hour; ///< How often a temperature is drawn. It moves smoothly in between.
    /// For each phase of the day, the weight with which each temperature band is drawn, coldest first.
    std::array<std::array<double, temperature_bands>, phase_names.size()> bands{};
    std::vector<Weather> weathers;
    std::vector<std::string> moon_phases;
    double moon_start = 0; ///< The moon's progress on day 1: 0 is a new moon and 0.5 a full one.
    std::vector<Cycle> cycles;

    Seconds week() const { return static_cast<Seconds>(weekdays.size()) * day; }
    Seconds year() const {
        Seconds length = 0;
        for (const Season& season : seasons) {
            length += season.days * day;
        }
        return length;
    }
};

/// A day of the calendar. Every field counts from 0.
struct Date {
    std::int64_t years = 0; ///< Whole years that have passed.
    std::size_t season = 0;
    std::int64_t days = 0; ///< Whole days that have passed in the season.
};

Date date_of(const Climate& climate, Seconds time);
/// Returns the seconds of daylight on a date. Each season has its own value at its middle, and the days between are
/// interpolated linearly.
double daylight_on(const Climate& climate, const Date& date);
/// Returns what the parser of hours needs: the weekdays, the seasons, and the daylight on each day of the year.
Calendar calendar_of(const Climate& climate);

/// Returns the name by which saves know the value, or null past the last value.
constexpr const char* saved_name(Phase value) {
    switch (value) {
    case Phase::dawn: return "dawn";
    case Phase::daytime: return "daytime";
    case Phase::dusk: return "dusk";
    case Phase::night: return "night";
    }
    return nullptr;
}

/// The calendar, the sky and the weather as of the last environment tick.
struct Environment {
    GameTime next_tick;
    std::uint32_t year = 1;
    std::uint32_t season = 0;
    std::uint32_t day_of_season = 1;
    Phase phase = Phase::daytime;
    double light = 1;          ///< From 0 at night to 1 by day.
    double sun_angle = 0;      ///< Degrees above the horizon, and negative below it.
    double temperature = 0;    ///< Degrees Celsius.
    std::uint32_t weather = 0; ///< An index into `Climate::weathers`.
    GameTime weather_ends;
    std::uint32_t weather_set = UINT32_MAX; ///< The weather that the game has forced, or UINT32_MAX for none.
    double moon = 0;                        ///< Progress from one new moon to the next, from 0 to 1.
    std::uint32_t moon_phase = 0;
    std::vector<double> cycles; ///< The value of each of `Climate::cycles`.
    std::vector<double> vars;   ///< The world's variables as of the tick. The rates of needs read this copy.

    void fields(auto& visit) {
        visit("next_tick", next_tick);
        visit("year", year);
        visit("season", season);
        visit("day_of_season", day_of_season);
        visit("phase", phase);
        visit("light", light);
        visit("sun_angle", sun_angle);
        visit("temperature", temperature);
        visit("weather", weather);
        visit("weather_ends", weather_ends);
        visit("weather_set", weather_set);
        visit("moon", moon);
        visit("moon_phase", moon_phase);
        visit("cycles", cycles);
        visit("vars", vars);
    }
};

} // namespace populace::inline model
