// Reads the clock, the calendar, the seasons, the sun and moon, the temperature, the weather and the cycles (values of
// the author's own that repeat, such as a tide). `name_climate` runs first, so that expressions can refer to the names
// that it collects, and it reads the calendar, moon and seasons whole. `read_climate` reads the rest. The built-in
// defaults are in the tree already.

#include "load/reading.hpp"

namespace populace::load {
namespace {

/// Reads a list of different names. The result is never empty, even after an error, so that the load can go on.
std::vector<std::string> distinct_names(const toml::Field& list, std::size_t most) {
    std::vector<std::string> names;
    for (const toml::Field& item : list.list(most)) {
        std::string name = item.text();
        if (position_of(name, names)) {
            item.fail(cat(in_quotes(name), " is listed twice; remove one"));
        }
        names.push_back(std::move(name));
    }
    if (names.empty()) {
        list.fail("this list needs at least one name");
        names.emplace_back();
    }
    return names;
}

/// Reads `[seasons]`. `moon_period` is for the seasons that do not give their own.
void read_seasons(Reading& reading, Seconds moon_period) {
    std::vector<Season>& seasons = reading.out.climate.seasons;
    for (Season& season : seasons) {
        season.moon_period = moon_period;
    }
    for (const toml::Field& entry : reading.root["seasons"].entries(limits::content)) {
        const auto position = entry.key_choice(names_of(seasons), "season in calendar.seasons called");
        if (!position) {
            continue;
        }
        Season& season = seasons[*position];
        toml::Fields keys(entry);
        season.days = keys["days"].whole(season.days, {1, 3650});
        season.temperature = keys["temperature"].interval(season.temperature, {-300, 1000});
        season.moon_period = keys["moon"].seconds(moon_period, minute);
        const toml::Field daylight = keys["daylight"];
        season.daylight = daylight.seconds(season.daylight);
        if (season.daylight > day) {
            daylight.fail(R"(a day has at most "24h" of daylight)");
        }
        keys.finish();
    }
}

void read_temperature(Reading& reading) {
    Climate& climate = reading.out.climate;
    toml::Fields keys(reading.root["temperature"]);
    climate.temperature_every = keys["every"].seconds(climate.temperature_every, minute);
    // A season's range of temperature is cut into equal bands. Each phase of the day weights them, coldest first.
    toml::Fields bands(keys["bands"]);
    for (std::size_t phase = 0; phase < phase_names.size(); ++phase) {
        const toml::Field field = bands[phase_names[phase]];
        const std::vector<double> weights =
            field.numbers(temperature_bands, temperature_bands, {0, 1e6}, "[0, 1, 4, 4]");
        std::copy(weights.begin(), weights.end(), climate.bands[phase].begin());
        if (!weights.empty() && *std::max_element(weights.begin(), weights.end()) == 0) {
            field.fail("give at least one band a weight above 0");
        }
    }
    bands.finish();
    keys.finish();
}

void read_weather(Reading& reading, const toml::Field& entry, Weather& weather) {
    const std::vector<std::string> seasons = names_of(reading.out.climate.seasons);
    toml::Fields keys(entry);
    const toml::Field chance = keys["chance"];
    if (chance.is(toml::Value::Type::table)) {
        weather.chance.assign(seasons.size(), 0);
        for (const toml::Field& item : chance.entries(limits::content)) {
            if (const auto season = item.key_choice(seasons, "season")) {
                weather.chance[*season] = item.number(0, {0, 1e6});
            }
        }
    } else {
        weather.chance.assign(seasons.size(), chance.number(1, {0, 1e6}));
    }
    const std::uint32_t readable = sources(Source::calendar, Source::weather, Source::clock, Source::world_vars);
    constexpr std::string_view reason = "the weather may read only world. and the world's vars.";
    weather.when = keys["when"].expression(1, reading.vocabulary, {Type::condition, readable, reason}, any_number);
    weather.factor = keys["factor"].expression(1, reading.vocabulary, {Type::number, readable, reason}, {0, 1e6});
    weather.lasts = keys["lasts"].seconds(weather.lasts, 1);
    weather.vary = keys["vary"].seconds(0);
    keys.finish();
}

void read_cycle(Reading& reading, const toml::Field& entry, Cycle& cycle) {
    toml::Fields keys(entry);
    cycle.period = keys["period"].seconds(day, 1);
    cycle.offset = keys["offset"].seconds(0, -INT32_MAX);
    const Usage usage{Type::number,
                      sources(Source::calendar, Source::weather, Source::clock, Source::this_cycle, Source::world_vars),
                      "a cycle may read only world., cycle. and the world's vars."};
    cycle.value =
        keys.required("value", R"x("wave(cycle.progress)")x").expression(0, reading.vocabulary, usage, any_number);
    keys.finish();
}

} // namespace

void name_climate(Reading& reading) {
    Climate& climate = reading.out.climate;
    toml::Fields calendar(reading.root["calendar"]);
    climate.weekdays = distinct_names(calendar["weekdays"], limits::weekdays);
    for (std::string& name : distinct_names(calendar["seasons"], limits::options)) {
        climate.seasons.emplace_back().name = std::move(name);
    }
    calendar.finish();

    toml::Fields moon(reading.root["moon"]);
    climate.moon_phases = distinct_names(moon["phases"], limits::options);
    climate.moon_start = moon["start"].number(0, {0, 1});
    read_seasons(reading, moon["period"].seconds(Season{}.moon_period, minute));
    moon.finish();

    for (const toml::Field& entry : reading.root["weather"].entries(limits::options)) {
        climate.weathers.emplace_back().name = entry.key();
    }
    for (const toml::Field& entry : reading.root["cycles"].entries(limits::options)) {
        climate.cycles.emplace_back().name = entry.key();
    }
}

void read_climate(Reading& reading) {
    Content& out = reading.out;
    toml::Fields sun(reading.root["sun"]);
    out.climate.twilight = sun["twilight"].seconds(out.climate.twilight, 1);
    sun.finish();
    reading.calendar = calendar_of(out.climate);

    toml::Fields clock(reading.root["clock"]);
    out.start = clock["start"].moment(GameTime::at(6 * hour), reading.calendar);
    out.day_starts = clock["day_starts"].time_of_day(4 * hour);
    out.scale = clock["scale"].number(out.scale, {limits::slowest_clock, limits::fastest_clock});
    const toml::Field tick = clock["tick"];
    out.climate.tick = tick.seconds(out.climate.tick, 10);
    if (day % out.climate.tick != 0) {
        tick.fail(R"("tick" must divide a day evenly; use a value like "1min", "10min" or "1h")");
    }
    clock.finish();

    read_temperature(reading);
    std::size_t row = 0;
    for (const toml::Field& entry : reading.root["weather"].entries(limits::options)) {
        read_weather(reading, entry, out.climate.weathers[row++]);
    }
    row = 0;
    for (const toml::Field& entry : reading.root["cycles"].entries(limits::options)) {
        read_cycle(reading, entry, out.climate.cycles[row++]);
    }
}

} // namespace populace::load
