// An unseen day of the city against the ticking baseline, and what saves and changes cost.
#include "common/failure.hpp"
#include "measuring.hpp"
#include "ticking.hpp"

#include <bit>

namespace populace::bench {
namespace {

using namespace tools;

double ticking_day() {
    constexpr std::size_t needs = 8;
    constexpr int frames_timed = 600;
    constexpr double frames_a_day = 172'800;
    std::vector<float> levels(million * needs, 0.5F);
    const std::vector<float> rates(million * needs, -1e-5F);
    const double start = cpu_seconds();
    for (int frame = 0; frame < frames_timed; ++frame) {
        tick_needs(levels.data(), rates.data(), levels.size());
    }
    return (cpu_seconds() - start) * frames_a_day / frames_timed;
}

struct CityDay {
    double setup;
    double cpu;
    double wall;
    std::uint64_t hash;
    double bytes; ///< For each person.
};

CityDay city_day(std::uint32_t people, std::uint32_t threads = 1) {
    const std::vector<double> figures = apart([&] {
        Setup setup = city_of(people);
        setup.threads = threads;
        const double began = cpu_seconds();
        const Simulation city(setup);
        const double started = cpu_seconds();
        const double by_the_clock = wall_seconds();
        require(populace_skip(city.world(), day));
        return std::vector{started - began, cpu_seconds() - started, wall_seconds() - by_the_clock,
                           std::bit_cast<double>(city.hash())};
    });
    return {figures[0], figures[1], figures[2], std::bit_cast<std::uint64_t>(figures[3]), figures[4] / people};
}

double timed(const std::function<void()>& work) {
    const double start = cpu_seconds();
    work();
    return cpu_seconds() - start;
}

} // namespace

void measure_day(Rounds& figures) {
    const double baseline = apart([] { return std::vector{ticking_day()}; }).front();
    const CityDay one = city_day(million);
    const CityDay two = city_day(million, 2);
    if (one.hash != two.hash) {
        throw Failure("two threads gave another day");
    }
    figures.add("a day of the ticking baseline, s", baseline);
    figures.add("a day of 1,000,000 people, s", one.cpu);
    figures.add("its set-up, s", one.setup);
    figures.add("bytes a person", one.bytes);
    figures.add("baseline / day", baseline / one.cpu);
    figures.add("one thread / two, by the clock", one.wall / two.wall);
    figures.add("the gain from two separate worlds at once",
                gain_of_a_second_core(one.wall, [] { return city_day(million).wall; }));
}

void measure_ten_million(Rounds& figures) {
    const CityDay before = city_day(million);
    const CityDay large = city_day(10 * million);
    const CityDay after = city_day(million);
    figures.add("a day of 10,000,000 people, s", large.cpu);
    figures.add("its set-up, s", large.setup);
    figures.add("bytes a person", large.bytes);
    figures.add("10,000,000 / 1,000,000", 2 * large.cpu / (before.cpu + after.cpu));
}

/// At 08:30, when the most people are on their way somewhere. A load includes setting the world up.
void measure_saves(Rounds& figures) {
    Setup setup = city_of(million);
    {
        const Simulation city(setup);
        require(populace_skip_to(city.world(), 8.5 * hour));
        figures.add("save, s", timed([&] { setup.save = {"save", city.save()}; }));

        constexpr int newcomers = 1000;
        auto person = POPULACE_INIT(populace_person_def);
        person.entry = city.person(city.people().front()).entry;
        const auto add_person = [&] { require(populace_add_person(city.world(), &person, nullptr)); };
        // The first copies the tables.
        add_person();
        double adding = 0;
        for (int i = 0; i < newcomers; ++i) {
            adding += timed(add_person) / newcomers;
        }
        figures.add("add a person, ms", adding * 1000);
    }
    figures.add("saved bytes a person", static_cast<double>(setup.save->bytes.size()) / million);
    figures.add("load, s", timed([&] { const Simulation loaded(setup); }));
    setup.settings = {"name=Changed"};
    figures.add("load into changed content, s", timed([&] { const Simulation loaded(setup); }));
}

} // namespace populace::bench
