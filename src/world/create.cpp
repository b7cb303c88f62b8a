#include "activity/basic_verbs.hpp"
#include "calls/calls.hpp"
#include "calls/orders.hpp"
#include "core/text.hpp"
#include "economy/work.hpp"
#include "environment/environment.hpp"
#include "generate/population.hpp"
#include "generate/town.hpp"
#include "rules/rules.hpp"
#include "save/carry_over.hpp"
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
    state.clock.set_scale(definitions.scale);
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

void World::begin(Report& report, CarryOver* saved) {
    if (saved != nullptr) {
        saved->clock();
    }
    generate_population(definitions, space, state, report);
    stock_up(definitions, state);
    if (saved != nullptr) {
        saved->belongings();
    }
    update_environment(definitions, state);
    record_influences(definitions, state);
    stir_rules(state.rules);
    wakes_.schedule_first_choices();
    add_features();
    if (saved != nullptr) {
        agenda_.refresh_hours(state.now());
        saved->activities(executor_);
    }
    wakes_.rebuild_timers();
}

void World::load(std::span<const std::byte> save, bool fits, Report& report) {
    if (fits) {
        read_save(save, state);
        add_features();
        wakes_.rebuild_timers();
    } else {
        CarryOver saved(read_snapshot(save), definitions, space, state, report);
        begin(report, &saved);
    }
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
    if (state.orders.last_id > 0) {
        executor_.add(make_orders(executor_));
    }
}

std::uint32_t World::give(const Order& order) {
    if (state.orders.last_id == 0) {
        executor_.add(make_orders(executor_));
    }
    return give_order(executor_, order);
}

std::unique_ptr<World> World::create(Sources input, std::span<const std::byte> save, const Tasks& tasks,
                                     Report& report) {
    const bool loading = save.data() != nullptr;
    try {
        const SaveHeader header = loading ? read_save_header(save) : SaveHeader{};
        if (loading) {
            input.seed = input.seed.value_or(header.seed);
            input.people = input.people || header.scaled_to == 0 ? input.people : header.scaled_to;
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
        if (loading && header.seed != definitions.seed) {
            throw TextError{cat("this save has seed ", header.seed, "; give that, or none")};
        }
        mark_social_places(definitions);
        warn_of_likely_mistakes(definitions, report);
        auto world = std::make_unique<World>(std::move(definitions), tasks, report);
        if (report.failed()) {
            return nullptr;
        }
        if (loading) {
            world->load(save, header == header_for(world->definitions), report);
        } else {
            world->begin(report, nullptr);
        }
        return report.failed() ? nullptr : std::move(world);
    } catch (const TextError& error) {
        report.error({Where::save, 0, 0}, error.message);
        return nullptr;
    }
}

} // namespace populace
