#pragma once

#include "core/time.hpp"
#include "expr/expression.hpp"

#include <array>

namespace populace::inline model {

enum class Phase : std::uint8_t { dawn, daytime, dusk, night };
constexpr std::array<const char*, 4> phase_names{"dawn", "day", "dusk", "night"};
constexpr std::size_t temperature_bands = 4;

struct Season {
    std::string name;
    std::int64_t days = 28;
    std::array<double, 2> temperature{10, 20};
    Seconds daylight = 12 * hour; ///< At the middle of the season.
    Seconds moon_period = 8 * day;
};

struct Weather {
    std::string name;
    std::vector<double> chance; ///< By season.
    Expression when{1};
    Expression factor{1};
    Seconds lasts = 3 * hour;
    Seconds vary = 0;
};

struct Cycle {
    std::string name;
    Seconds period = day;
    Seconds offset = 0;
    Expression value;
};

struct Climate {
    Seconds tick = 10 * minute; ///< The environment is constant for this long.
    std::vector<std::string> weekdays;
    std::vector<Season> seasons;
    Seconds twilight = hour;
    Seconds temperature_every = 3 * hour;
    /// The weight of each band, coldest first, by phase.
    std::array<std::array<double, temperature_bands>, phase_names.size()> bands{};
    std::vector<Weather> weathers;
    std::vector<std::string> moon_phases;
    double moon_start = 0;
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

struct Date {
    std::int64_t years = 0; ///< Whole years, seasons and days that have passed.
    std::size_t season = 0;
    std::int64_t days = 0;
};

Date date_of(const Climate& climate, Seconds time);
/// Each season has its own daylight at its middle, and the days between change evenly.
double daylight_on(const Climate& climate, const Date& date);

constexpr const char* saved_name(Phase value) {
    switch (value) {
    case Phase::dawn: return "dawn";
    case Phase::daytime: return "daytime";
    case Phase::dusk: return "dusk";
    case Phase::night: return "night";
    }
    return nullptr;
}

/// The calendar, the sky and the weather as they were at the last environment tick.
struct Environment {
    GameTime next_tick;
    std::uint32_t year = 1;
    std::uint32_t season = 0;
    std::uint32_t day_of_season = 1;
    Phase phase = Phase::daytime;
    double light = 1;
    double sun_angle = 0;
    double temperature = 0;
    std::uint32_t weather = 0;
    GameTime weather_ends;
    std::uint32_t weather_set = UINT32_MAX; ///< What the game has asked for, if anything.
    double moon = 0;                        ///< Progress from one new moon to the next.
    std::uint32_t moon_phase = 0;
    std::vector<double> cycles;
    std::vector<double> vars; ///< The world's as they were at the tick, which is how rates see them.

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
