// An unseen day of the city against the ticking baseline. docs/performance.md gives the method.
#include "common/failure.hpp"
#include "common/simulation.hpp"
#include "common/worlds.hpp"
#include "ticking.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

using namespace populace::tools;

constexpr std::uint32_t million = 1'000'000;
constexpr int rounds = 5;

struct Measure {
    double seconds = 0;
    double setup_seconds = 0;
    double peak_bytes = 0;
    double save_seconds = 0;
    double load_seconds = 0;
    double changed_load_seconds = 0;
    double save_bytes = 0;
    double person_seconds = 0;
    double place_seconds = 0;
    double lane_seconds = 0;
};

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

Measure ticking_day(std::uint32_t people) {
    constexpr std::size_t needs = 8;
    constexpr int frames_timed = 600;
    constexpr double frames_a_day = 172'800;
    std::vector<float> levels(people * needs, 0.5F);
    const std::vector<float> rates(people * needs, -1e-5F);
    const double start = cpu_seconds();
    for (int frame = 0; frame < frames_timed; ++frame) {
        tick_needs(levels.data(), rates.data(), levels.size());
    }
    return {(cpu_seconds() - start) * frames_a_day / frames_timed};
}

Measure city_day(std::uint32_t people) {
    Setup setup{built_in_world("city")};
    setup.people = people;
    const double began = cpu_seconds();
    const Simulation city(setup);
    const double started = cpu_seconds();
    require(populace_skip(city.world(), day));
    return {cpu_seconds() - started, started - began};
}

/// At 08:30, when the most people are on their way somewhere. A load includes setting the world up.
Measure city_saved(std::uint32_t people) {
    Setup setup{built_in_world("city")};
    setup.people = people;
    Measure result;
    const auto timed = [](const auto& work) {
        const double start = cpu_seconds();
        work();
        return cpu_seconds() - start;
    };
    {
        const Simulation city(setup);
        require(populace_skip_to(city.world(), 8.5 * hour));
        result.save_seconds = timed([&] { setup.save = {"save", city.save()}; });

        constexpr int newcomers = 1000;
        auto person = POPULACE_INIT(populace_person_def);
        person.entry = city.person(city.people().front()).entry;
        const auto add_person = [&] { require(populace_add_person(city.world(), &person, nullptr)); };
        // The first copies the tables.
        add_person();
        for (int i = 0; i < newcomers; ++i) {
            result.person_seconds += timed(add_person) / newcomers;
        }
        auto place = POPULACE_INIT(populace_place_def);
        place.key = "new";
        place.kind = city.place(city.places().front()).kind;
        result.place_seconds = timed([&] { require(populace_put_places(city.world(), &place, 1, nullptr)); });
        result.lane_seconds = timed([&] { require(populace_remove_lane(city.world(), "street#2")); });
    }
    result.save_bytes = static_cast<double>(setup.save->bytes.size());
    result.load_seconds = timed([&] { const Simulation loaded(setup); });
    setup.settings = {"name=Changed"};
    result.changed_load_seconds = timed([&] { const Simulation loaded(setup); });
    return result;
}

/// In a process of its own, so that its peak memory is its own.
Measure apart(Measure (*work)(std::uint32_t), std::uint32_t people) {
    std::array<int, 2> ends{};
    Measure result;
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    if (child == 0) {
        result = work(people);
        _exit(write(ends[1], &result, sizeof(result)) > 0 ? 0 : 1);
    }
    int status = 1;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0 ||
        read(ends[0], &result, sizeof(result)) <= 0) {
        throw Failure("a measurement failed");
    }
    close(ends[0]);
    close(ends[1]);
    result.peak_bytes = static_cast<double>(usage.ru_maxrss) * 1024;
    return result;
}

void run_rounds() {
    constexpr std::array names{"ticking baseline, s",
                               "a day of 1,000,000, s",
                               "its set-up, s",
                               "a day of 100,000, s",
                               "bytes a person",
                               "baseline / 1,000,000",
                               "1,000,000 / 100,000",
                               "save, s",
                               "load, s",
                               "load after a change, s",
                               "save, game hours",
                               "load, game hours",
                               "saved bytes a person",
                               "changed load, game hours",
                               "add a person, ms",
                               "put a place, s",
                               "remove a lane, s"};
    std::array<std::vector<double>, names.size()> rows;
    for (int round = 1; round <= rounds; ++round) {
        fmt::print(stderr, "round {} of {}\n", round, rounds);
        const Measure baseline = apart(ticking_day, million);
        const Measure large = apart(city_day, million);
        const Measure small = apart(city_day, million / 10);
        const Measure saved = apart(city_saved, million);
        const std::array values{baseline.seconds,
                                large.seconds,
                                large.setup_seconds,
                                small.seconds,
                                large.peak_bytes / million,
                                baseline.seconds / large.seconds,
                                large.seconds / small.seconds,
                                saved.save_seconds,
                                saved.load_seconds,
                                saved.changed_load_seconds,
                                24 * saved.save_seconds / large.seconds,
                                24 * saved.load_seconds / large.seconds,
                                saved.save_bytes / million,
                                24 * saved.changed_load_seconds / large.seconds,
                                saved.person_seconds * 1000,
                                saved.place_seconds,
                                saved.lane_seconds};
        for (std::size_t i = 0; i < rows.size(); ++i) {
            rows[i].push_back(values[i]);
        }
    }
    fmt::print("{:<26}{:>9}{:>9}{:>9}\n", "", "median", "least", "most");
    for (std::size_t i = 0; i < rows.size(); ++i) {
        std::ranges::sort(rows[i]);
        fmt::print("{:<26}{:>9.2f}{:>9.2f}{:>9.2f}\n", names[i], rows[i][rounds / 2], rows[i].front(), rows[i].back());
    }
}

} // namespace

int main() {
    try {
        run_rounds();
        return 0;
    } catch (const std::exception& error) {
        static_cast<void>(std::fputs(error.what(), stderr));
        return 1;
    }
}
