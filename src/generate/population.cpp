#include "generate/population.hpp"

#include "activity/whereabouts.hpp"
#include "core/text.hpp"

#include <map>

namespace populace {
namespace {

/// One of the three addresses that a person has.
struct Sharing {
    Cohort::Address Cohort::*address;
    float Place::*weight;
    const char* weight_key;
    /// Orders the people as their places will be ordered along the space-filling curve.
    std::uint64_t (*key)(const Definitions&, const Person&, PersonId);
    void (*assign)(Person&, PlaceId);
};

/// Interleaves the cohorts, so that each is spread over the whole map.
std::uint64_t even_key(const Definitions& definitions, const Person& person, PersonId id) {
    const Cohort& cohort = definitions.cohorts[person.cohort];
    const double share =
        (id.index - cohort.first + Random(definitions.seed, Purpose::home, id.index).unit()) / cohort.count;
    return static_cast<std::uint64_t>(share * 0x1p42);
}

/// Follows the home, moved by up to `commute`, so that people work near where they live.
std::uint64_t commute_key(const Definitions& definitions, const Person& person, PersonId id) {
    if (!person.home) {
        return even_key(definitions, person, id);
    }
    const double reach = definitions.cohorts[person.cohort].commute;
    Random random(definitions.seed, Purpose::work, id.index);
    Point point = definitions.map.places[person.home].position;
    point.x += static_cast<float>(random.between(-reach, reach));
    point.y += static_cast<float>(random.between(-reach, reach));
    return curve_position(point);
}

/// Deals the people out over the places in proportion to their weights, both in order along the curve.
void deal(const Definitions& definitions, const Sharing& sharing, const std::vector<CohortId>& cohorts, State& state,
          Report& report) {
    const Map& map = definitions.map;
    const Cohort::Address& address = definitions.cohorts[cohorts.front()].*sharing.address;
    std::vector<PlaceId> places;
    for (const KindId kind : address.kinds) {
        places.insert(places.end(), map.kinds[kind].places.begin(), map.kinds[kind].places.end());
    }
    std::erase_if(places, [&](PlaceId place) { return map.places[place].*sharing.weight <= 0; });
    places = along_the_curve(map, std::move(places));
    if (places.empty()) {
        report.error(address.where, cat("no place of kind ", in_quotes(map.kinds[address.kinds.front()].name),
                                        " has room for them; add one with ", sharing.weight_key, " above 0"));
        return;
    }
    std::vector<std::pair<std::uint64_t, PersonId>> people;
    for (const CohortId cohort : cohorts) {
        for (std::uint32_t i = 0; i < definitions.cohorts[cohort].count; ++i) {
            const PersonId id(definitions.cohorts[cohort].first + i);
            people.emplace_back(sharing.key(definitions, state.people[id], id), id);
        }
    }
    std::sort(people.begin(), people.end());
    double total = 0;
    for (const PlaceId place : places) {
        total += map.places[place].*sharing.weight;
    }
    std::size_t next = 0;
    double covered = 0;
    for (std::size_t i = 0; i < people.size(); ++i) {
        const double position = (static_cast<double>(i) + 0.5) * total / static_cast<double>(people.size());
        while (covered <= position && next < places.size()) {
            covered += map.places[places[next++]].*sharing.weight;
        }
        sharing.assign(state.people[people[i].second], places[next - 1]);
    }
}

void share_out(const Definitions& definitions, const Sharing& sharing, State& state, Report& report) {
    std::map<std::vector<KindId>, std::vector<CohortId>> seekers;
    for (const CohortId id : definitions.cohorts.ids()) {
        const Cohort& cohort = definitions.cohorts[id];
        const Cohort::Address& address = cohort.*sharing.address;
        for (std::uint32_t i = 0; address.place && i < cohort.count; ++i) {
            sharing.assign(state.people[PersonId(cohort.first + i)], address.place);
        }
        if (!address.kinds.empty() && cohort.count > 0) {
            seekers[address.kinds].push_back(id);
        }
    }
    for (const auto& [kinds, cohorts] : seekers) {
        deal(definitions, sharing, cohorts, state, report);
    }
}

void warn_of_crowded_homes(const Definitions& definitions, const State& state, Report& report) {
    Table<PlaceId, std::uint32_t> residents(definitions.map.places.size());
    for (const Person& person : state.people) {
        if (person.home) {
            ++residents[person.home];
        }
    }
    for (const PlaceId id : residents.ids()) {
        if (const std::uint32_t slots = definitions.map.admissions[id].slots; residents[id] > slots) {
            const Place& place = definitions.map.places[id];
            report.warn(place.where, cat(in_quotes(place.name), " is home to ", residents[id], " people but has ",
                                         slots, " slots, so they cannot all be in at once; add slots"));
        }
    }
}

} // namespace

void generate_population(const Definitions& definitions, const Space& space, State& state, Report& report) {
    for (const CohortId cohort : definitions.cohorts.ids()) {
        for (std::uint32_t i = 0; i < definitions.cohorts[cohort].count; ++i) {
            state.people[PersonId(definitions.cohorts[cohort].first + i)].cohort = cohort;
        }
    }
    share_out(definitions,
              {&Cohort::home, &Place::residents, "residents", even_key,
               [](Person& person, PlaceId place) { person.home = place; }},
              state, report);
    share_out(definitions,
              {&Cohort::work, &Place::workers, "workers", commute_key,
               [](Person& person, PlaceId place) { person.work = place; }},
              state, report);
    share_out(definitions,
              {&Cohort::start, &Place::residents, "residents", even_key,
               [](Person& person, PlaceId place) { person.at.place = place; }},
              state, report);
    warn_of_crowded_homes(definitions, state, report);

    const Spot origin = space.graph().attach({}, outdoors);
    for (const PersonId id : state.people.ids()) {
        Person& person = state.people[id];
        const PlaceId own = person.home ? person.home : person.work;
        person.at = spread_over(person.at.place ? person.at.place : own,
                                Random(definitions.seed, Purpose::standing, id.index, person.draws++));
        if (!person.at.place) {
            state.strays[id].spot = origin;
        }
        person.exposure = standing_exposure(definitions, state, id);
        person.settled = state.now();
        person.habit = static_cast<std::int16_t>(Random(definitions.seed, Purpose::habit, id.index)
                                                     .around(definitions.cohorts[person.cohort].habit / minute));
        Random random(definitions.seed, Purpose::need_start, id.index);
        for (std::size_t need = 0; need < definitions.needs.size(); ++need) {
            const auto [low, high] = definitions.needs[need].start;
            state.needs[id][need] = to_level(random.between(low, high));
        }
    }
}

} // namespace populace
