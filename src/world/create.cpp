#include "activity/basic_verbs.hpp"
#include "calls/calls.hpp"
#include "core/text.hpp"
#include "economy/work.hpp"
#include "environment/environment.hpp"
#include "generate/population.hpp"
#include "generate/town.hpp"
#include "rules/rules.hpp"
#include "save/save.hpp"
#include "scenes/scenes.hpp"
#include "world/world.hpp"

namespace populace {
namespace {

Verbs all_verbs() {
    Verbs verbs;
    add_basic_verbs(verbs);
    add_scenes(verbs);
    add_work(verbs);
    add_contests(verbs);
    add_forcing(verbs);
    return verbs;
}

void size_side_tables(const Definitions& definitions, State& state) {
    const std::size_t people = definitions.population;
    const Map& map = definitions.map;
    const auto columns = [&definitions](Owner owner) {
        return definitions.var_columns[static_cast<std::size_t>(owner)];
    };
    state.goods.held.people.resize(people, definitions.items.size());
    state.goods.held.places.resize(map.places.size(), definitions.items.size());
    state.goods.accounts.resize(definitions.items.size());
    state.goods.batches.resize(people, definitions.has_work ? definitions.paused_depth + 1 : 0);
    state.vars.world.resize(columns(Owner::world));
    state.environment.vars.resize(columns(Owner::world));
    state.vars.own.people.resize(people, columns(Owner::person));
    state.vars.own.places.resize(map.places.size(), columns(Owner::place));
    state.seating.seats.resize(map.has_named_slots() ? people : 0);
    state.seating.holders.resize(map.first_slots.empty() ? 0 : map.first_slots.back());
    state.set_out.resize(map.locked_doors.empty() ? 0 : people);
    state.calls.resize(definitions.has_calls ? people : 0);
    size_posts(definitions, state.posts);
    size_rules(definitions, state.rules);
}

State sized_state(const Definitions& definitions) {
    const std::size_t people = definitions.population;
    State state;
    state.clock.scale = static_cast<std::int64_t>(std::floor((definitions.scale * 1000) + 0.5));
    state.clock.game_ns = definitions.start.count * Clock::ns_per_second;
    state.clock.now = definitions.start;
    state.environment.cycles.resize(definitions.climate.cycles.size());
    size_history(definitions, state.history);
    state.backlog.queue.resize(people);
    state.people.resize(people);
    state.needs.resize(people, definitions.needs.size());
    state.counts.resize(people, definitions.counters);
    state.paused.resize(people, definitions.paused_depth);
    state.region_strengths.resize(people, definitions.regions.size());
    state.trips.resize(people);
    state.strays.resize(people);
    state.backoffs.resize(people);
    state.occupancy.resize(definitions.map.places.size());
    size_scenes(definitions, state.scenes);
    state.tallies.resize(definitions.named_activities);
    size_side_tables(definitions, state);
    return state;
}

/// Throws TextError.
void check_same_world(const SaveHeader& header, const Definitions& definitions) {
    const std::string name(header.name.begin(), header.name.end());
    if (header.fingerprint != definitions.fingerprint) {
        throw TextError{name != definitions.name
                            ? cat("this save is of the world ", in_quotes(name), ", not ", in_quotes(definitions.name),
                                  "; name that world")
                            : "the world has changed since this save; load it with the same files and settings"};
    }
    if (header.seed != definitions.seed || header.population != definitions.population) {
        throw TextError{
            cat("this save has seed ", header.seed, " and ", header.population, " people; give those, or neither")};
    }
}

} // namespace

World::World(Definitions content, const Tasks& tasks, Report& report)
    : definitions(std::move(content)), space(definitions.map, definitions.population > 0, report),
      state(sized_state(definitions)), tasks_(tasks), agenda_(definitions), timers_(definitions.population),
      wakes_(state, timers_), workers_([&] {
          std::vector<Worker> workers;
          workers.reserve(tasks.workers);
          for (std::uint32_t i = 0; i < tasks.workers; ++i) {
              workers.push_back({Search(space.graph()), {}});
          }
          return workers;
      }()),
      executor_({definitions, space, state, agenda_, timers_, events, journal, search()}, all_verbs()) {
    choosing_.reserve(definitions.population);
    intents_.reserve(definitions.population);
}

void World::begin(Report& report) {
    generate_population(definitions, space, state, report);
    stock_up(definitions, state);
    update_environment(definitions, state);
    record_influences(definitions, state);
    stir_rules(state.rules);
    wakes_.schedule_first_choices();
}

/// In the order in which they act on someone. Posts read a call as it ends, so they come before what clears it.
void World::add_features() {
    if (definitions.has_calls) {
        executor_.residents = Roster(state, &Person::home);
        executor_.workers = Roster(state, &Person::work);
    }
    if (!definitions.rules.empty()) {
        executor_.add(make_rules(executor_));
    }
    if (!definitions.posts.empty()) {
        executor_.add(make_posts(executor_));
    }
    if (definitions.has_calls) {
        executor_.add(make_engagements(executor_));
    }
    if (definitions.has_work) {
        executor_.add(make_batches(executor_));
    }
    if (!definitions.cues.empty()) {
        executor_.add(make_cues(executor_));
    }
}

std::unique_ptr<World> World::create(Sources input, std::span<const std::byte> save, const Tasks& tasks,
                                     Report& report) {
    const bool loading = save.data() != nullptr;
    try {
        const SaveHeader header = loading ? read_save_header(save) : SaveHeader{};
        if (loading) {
            input.seed = input.seed.value_or(header.seed);
            input.people = input.people.value_or(header.population);
        }
        Definitions definitions = read_definitions(input, report);
        if (!report.failed()) {
            generate_town(definitions, report);
        }
        if (!report.failed()) {
            complete_places(definitions, report);
        }
        if (report.failed()) {
            return nullptr;
        }
        if (loading) {
            check_same_world(header, definitions);
        }
        mark_social_places(definitions);
        warn_of_likely_mistakes(definitions, report);
        auto world = std::make_unique<World>(std::move(definitions), tasks, report);
        if (loading) {
            read_save(save, world->state);
        } else {
            world->begin(report);
        }
        world->wakes_.rebuild_timers();
        world->add_features();
        return report.failed() ? nullptr : std::move(world);
    } catch (const TextError& error) {
        report.error({Where::save, 0, 0}, error.message);
        return nullptr;
    }
}

} // namespace populace
