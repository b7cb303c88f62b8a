#include "activity/basic_verbs.hpp"
#include "bodies/bodies.hpp"
#include "calls/calls.hpp"
#include "calls/orders.hpp"
#include "check/check.hpp"
#include "core/text.hpp"
#include "economy/things.hpp"
#include "economy/work.hpp"
#include "environment/environment.hpp"
#include "generate/edits.hpp"
#include "generate/endowment.hpp"
#include "generate/furniture.hpp"
#include "generate/tables.hpp"
#include "generate/town.hpp"
#include "generate/wilds.hpp"
#include "people/ties.hpp"
#include "perception/perception.hpp"
#include "rules/rules.hpp"
#include "save/audit.hpp"
#include "save/carry_over.hpp"
#include "save/save.hpp"
#include "scenes/groups.hpp"
#include "scenes/objects.hpp"
#include "scenes/scenes.hpp"
#include "spawning/extras.hpp"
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
    add_seeking(verbs);
    return verbs;
}

std::vector<Search> searches_for(const Space& space, std::size_t workers) {
    std::vector<Search> searches;
    searches.reserve(workers);
    while (searches.size() < workers) {
        searches.emplace_back(space.graph());
    }
    return searches;
}

} // namespace

bool needs_nearest(const Definitions& definitions) {
    return !definitions.spawning.kinds.empty() || !definitions.objects.empty() ||
           std::ranges::any_of(definitions.cohorts, [](const Cohort& cohort) { return !cohort.character.explores; });
}

World::World(Definitions content, Edits edits, const Tasks& tasks, Report& report)
    : definitions(std::move(content)), space(definitions.map, needs_nearest(definitions), report),
      state(empty_state(definitions, std::move(edits))), tasks_(tasks), agenda_(definitions),
      timers_(state.people.size()), wakes_(state, timers_), searches_(searches_for(space, tasks.workers)),
      executor_({definitions, space, state, agenda_, timers_, events, journal, search()}, all_verbs()),
      crew_(executor_, agenda_, timers_, journal, searches_, tasks_) {}

void World::begin(Report& report, CarryOver* saved) {
    if (saved != nullptr) {
        saved->clock();
    }
    generate_population(definitions, space, state, report);
    stock_up(definitions, state);
    for (const PersonId id : state.society.lives.ids()) {
        endow(definitions, space, state, id);
    }
    if (saved != nullptr) {
        saved->belongings();
        timers_.make_room(state.people.size());
    }
    review_footprints();
    update_environment(definitions, state);
    record_influences(definitions, state);
    stir_rules(state.rules);
    wakes_.schedule_first_choices();
    add_features();
    if (saved != nullptr) {
        saved->activities(executor());
        clear_searches();
    }
    wakes_.rebuild_timers();
}

bool World::load_whole(const SaveFile& save) {
    if (!save.read_whole(definitions, state)) {
        return false;
    }
    audit_state(definitions, space, state);
    save.upgrade(definitions, state);
    add_features();
    wakes_.rebuild_timers();
    return true;
}

void World::load_by_name(Snapshot snapshot, Report& report) {
    CarryOver saved(std::move(snapshot), definitions, space, state, report);
    begin(report, &saved);
    if (!report.failed()) {
        audit_state(definitions, space, state);
    }
}

/// In the order in which they act on someone. Posts read a call as it ends, so they come before what clears it.
void World::add_features() {
    executor_.remove_features();
    agenda_.refresh_hours(state.now());
    if (definitions.has_calls) {
        executor_.residents = Roster(state, &Person::home);
        executor_.workers = Roster(state, &Person::work);
    }
    clear_searches();
    count_households(state);
    index_things(state.things, definitions.items.size());
    mark_footprints();
    if (state.sight.used != 0) {
        executor_.lookout = make_lookout(executor_, tasks_, profiler);
    }
    if (needs_rule_book(definitions)) {
        executor_.add(make_rules(executor_));
    }
    if (definitions.society.used) {
        executor_.add(make_ageing(executor_));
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
    if (state.sight.used != 0 && !definitions.spawning.kinds.empty()) {
        executor_.add(make_spawner(executor_));
    }
    if (!definitions.objects.empty()) {
        executor_.add(make_objects(executor_));
    }
    if (definitions.has_groups) {
        executor_.add(make_groups(executor_));
    }
    if (!definitions.scripts.empty()) {
        executor_.add(make_director(executor_));
    }
    if (!definitions.items.empty()) {
        executor_.add(make_things(executor_));
    }
    if (state.sight.used != 0 && !definitions.stimuli.empty()) {
        executor_.add(make_perception(executor_));
    }
    if (state.orders.last_id > 0) {
        executor_.add(make_orders(executor_));
    }
    crew_.copy_features();
}

void World::clear_searches() {
    for (Search& each : searches_) {
        each.forget_lengths();
        each.ruled_out.reset(space.nearby());
    }
}

Executor& World::executor() {
    agenda_.refresh_hours(state.now());
    return executor_;
}

void World::begin_tracking() {
    if (std::exchange(state.sight.used, 1) == 0) {
        add_features();
    }
}

void World::set_observer(std::size_t index, const Observer& observer) {
    state.sight.observers.at(index) = observer;
    state.sight.count_observers();
    if (observer.area) {
        begin_tracking();
    }
    if (std::ranges::none_of(state.sight.observers,
                             [](const Observer& each) { return static_cast<bool>(each.area); })) {
        recall_bodies(executor());
    }
}

std::uint32_t World::give(const Order& order) {
    if (state.orders.last_id == 0) {
        executor_.add(make_orders(executor_));
    }
    state.census.mark_changed(order.person);
    return give_order(executor_, order);
}

std::unique_ptr<World> World::make(const Sources& input, const SaveFile* save, bool may_load_whole, const Tasks& tasks,
                                   Report& report) {
    const Report before = report;
    Definitions definitions = read_definitions(input, report);
    if (!report.failed()) {
        generate_town(definitions, report);
        generate_wilds(definitions, report);
        furnish_streets(definitions, report);
    }
    const bool whole = save != nullptr && may_load_whole && save->header().is_of(definitions);
    Edits edits = save != nullptr ? save->edits() : Edits{};
    std::optional<Snapshot> snapshot;
    if (!report.failed()) {
        if (save != nullptr && !whole) {
            audit_snapshot(snapshot.emplace(save->snapshot()));
            save->upgrade(definitions, snapshot->state);
            // Newcomers to changed content get their rows as they are carried over.
            edits.added_rows = 0;
            edits.keeps_society = !definitions.society.used && has_relations(snapshot->state) ? 1 : 0;
        }
        if (edits.keeps_society != 0) {
            definitions.society.used = definitions.map.has_landmarks = true;
        }
        if (whole) {
            save->check_room_for(definitions, edits.added_rows);
        }
        edits = replay_edits(definitions, std::move(edits), report);
        complete_places(definitions, report);
    }
    if (report.failed()) {
        return nullptr;
    }
    if (save != nullptr && save->header().seed != definitions.seed) {
        throw TextError{cat("this save has seed ", save->header().seed, "; give that, or none")};
    }
    mark_social_places(definitions);
    auto world = std::make_unique<World>(std::move(definitions), std::move(edits), tasks, report);
    if (report.failed()) {
        return nullptr;
    }
    if (save == nullptr) {
        world->begin(report, nullptr);
    } else if (snapshot) {
        world->load_by_name(std::move(*snapshot), report);
    } else if (!world->load_whole(*save)) {
        world.reset();
        report = before;
        return make(input, save, false, tasks, report);
    }
    return report.failed() ? nullptr : std::move(world);
}

std::unique_ptr<World> World::create(Sources input, std::span<const std::byte> save, const Tasks& tasks,
                                     Report& report) {
    try {
        std::optional<SaveFile> file;
        if (save.data() != nullptr) {
            const SaveHeader& header = file.emplace(save).header();
            input.seed = input.seed.value_or(header.seed);
            input.people = input.people || header.scaled_to == 0 ? input.people : header.scaled_to;
        }
        std::unique_ptr<World> world = make(input, file ? &*file : nullptr, true, tasks, report);
        if (world) {
            warn_of_likely_mistakes(world->definitions, world->space, world->state, world->search(), report);
        }
        return world;
    } catch (const TextError& error) {
        report.error({Where::save, 0, 0}, error.message);
        return nullptr;
    }
}

} // namespace populace
