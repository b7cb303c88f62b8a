// Builds a `World`, for `populace_create_world` and `populace_reload`. Start reading at `World::create`, at the end.
// The world files are read, the map is generated, and the state is then filled in one of three ways. Without a save, a
// population is generated. A save of the same content is loaded "whole", straight into the tables. Any other save is
// loaded "by name": a population is generated, and the saved people and places are matched to it by their names. The
// file also rebuilds the systems and indexes, which are never saved, and sets observers.

#include "check/check.hpp"
#include "features/bodies/bodies.hpp"
#include "features/society/queries.hpp"
#include "generate/buildings.hpp"
#include "generate/capacity.hpp"
#include "generate/furniture.hpp"
#include "generate/openings.hpp"
#include "generate/tables.hpp"
#include "generate/town.hpp"
#include "generate/wilds.hpp"
#include "save/audit.hpp"
#include "save/carry_steps.hpp"
#include "sim/environment.hpp"
#include "sim/population.hpp"
#include "sim/system.hpp"
#include "world/modules.hpp"
#include "world/world.hpp"

namespace populace::world {
namespace {

/// Makes one path search context for each worker thread.
std::vector<nav::Query> queries_for(const nav::Navigator& navigator, std::size_t workers) {
    std::vector<nav::Query> queries;
    queries.reserve(workers);
    while (queries.size() < workers) {
        queries.emplace_back(navigator.ground());
    }
    return queries;
}

} // namespace

World::World(load::LoadedWorld loaded, Edits edits, const Tasks& tasks, Report& report)
    : content(std::move(loaded.content)), editor(*this, std::move(loaded.map), report),
      state(generate::empty_state(content, map, std::move(edits))), tasks_(tasks), availability_(content, map),
      timers_(state.people.size()), wakes_(state, timers_), queries_(queries_for(navigator, tasks.workers)),
      kernel_({content, navigator, state, availability_, timers_, events, decision_log, query(), tasks_, profiler}),
      updater_(sim_, timers_, queries_) {
    size_history(content, state.history);
}

void World::begin(Report& report, save::CarryOver* saved) {
    if (saved != nullptr) {
        save::carry_clock(*saved);
    }
    generate::generate_population(content, navigator, state, report);
    call_modules(content.modules, &Module::start_world, content, navigator, state);
    if (saved != nullptr) {
        save::carry_tables(*saved);
        timers_.make_room(state.people.size());
    }
    editor.review_footprints();
    editor.mark_footprints();
    update_environment(content, map, state);
    record_influences(content, map, state);
    call_modules(content.modules, &Module::conditions_changed, state);
    wakes_.schedule_first_choices();
    restart_systems();
    if (saved != nullptr) {
        save::carry_activities(*saved, simulation());
        clear_queries();
    }
    wakes_.rebuild_timers();
}

bool World::load_whole(const save::SaveFile& save) {
    if (!save.read_whole(content, map, state)) {
        return false;
    }
    save::audit_state(content, navigator, state);
    save.upgrade(content, state);
    restart_systems();
    wakes_.rebuild_timers();
    return true;
}

void World::load_by_name(save::Snapshot snapshot, Report& report) {
    save::CarryOver saved(std::move(snapshot), content, navigator, state, report);
    begin(report, &saved);
    if (!report.failed()) {
        save::audit_state(content, navigator, state);
    }
}

void World::restart_systems() {
    sim_.systems.clear();
    sim_.body_lod.reset();

    availability_.refresh_hours(state.now());
    sim_.population.rebuild_rosters();
    clear_queries();
    call_modules(content.modules, &Module::rebuild_indexes, content, state);
    editor.mark_footprints();
    call_modules(content.modules, &Module::add_systems, sim_);
    updater_.copy_systems();
}

void World::clear_queries() {
    for (nav::Query& each : queries_) {
        each.renew(navigator.ground());
        each.ruled_out.reset(navigator.nearby());
    }
}

Simulation& World::simulation() {
    availability_.refresh_hours(state.now());
    return sim_;
}

void World::begin_tracking() {
    if (std::exchange(state.sight.used, 1) == 0) {
        restart_systems();
    }
}

void World::set_observer(std::size_t index, const bodies::Observer& observer) {
    state.sight.observers.at(index) = observer;
    state.sight.count_observers();
    if (observer.area) {
        begin_tracking();
    }
    // With no observer left, nobody needs a body.
    if (std::ranges::none_of(state.sight.observers,
                             [](const bodies::Observer& each) { return static_cast<bool>(each.area); })) {
        bodies::recall_bodies(simulation());
    }
}

std::unique_ptr<World> World::make(const load::Sources& input, const save::SaveFile* save, bool may_load_whole,
                                   const Tasks& tasks, Report& report) {
    const Report before = report;
    load::LoadedWorld loaded = load::read_content(input, report);
    Content& content = loaded.content;
    Map& map = loaded.map;
    if (!report.failed()) {
        generate::generate_town(content, map, report);
        generate::generate_wilds(content, map, report);
        map.block_cells_under_solids();
        generate::raise_buildings(content, map, report);
        generate::furnish_streets(content, map, report);
        generate::limit_visitors(content, map);
    }
    const bool whole = save != nullptr && may_load_whole && save->header().is_of(content);
    Edits edits = save != nullptr ? save->edits() : Edits{};
    std::optional<save::Snapshot> snapshot;
    if (!report.failed()) {
        if (save != nullptr && !whole) {
            save::audit_snapshot(content.modules, snapshot.emplace(save->snapshot()));
            save->upgrade(content, snapshot->state);
            // People who were added during play get their rows as they are carried over, so none are set aside.
            edits.added_rows = 0;
            // Saved families and ties are kept even if the content has stopped using society.
            edits.keeps_society = !content.society.used && society::has_relations(snapshot->state) ? 1 : 0;
        }
        if (edits.keeps_society != 0) {
            content.society.used = map.has_landmarks = true;
        }
        if (whole) {
            save->check_room_for(content, edits.added_rows);
        }
        generate::concentrate_jobs(content, map);
        load::prepare_for_new_places(content, map);
        edits = replay_edits(content.renamed, map, std::move(edits), report);
        for (std::size_t row = map.written_places; row < map.places.size(); ++row) {
            generate::raise_added_building(map, PlaceId(row));
        }
        load::complete_places(content, map, report);
    }
    if (report.failed()) {
        return nullptr;
    }
    if (save != nullptr && save->header().seed != content.seed) {
        throw TextError{cat("this save has seed ", save->header().seed, "; give that, or none")};
    }
    call_modules(content.modules, &Module::mark_places, content, map);
    auto world = std::make_unique<World>(std::move(loaded), std::move(edits), tasks, report);
    if (report.failed()) {
        return nullptr;
    }
    if (save == nullptr) {
        world->begin(report, nullptr);
    } else if (snapshot) {
        world->load_by_name(std::move(*snapshot), report);
    } else if (!world->load_whole(*save)) {
        // The saving release laid the same content out differently. Start again, and match the save by name.
        world.reset();
        report = before;
        return make(input, save, false, tasks, report);
    }
    return report.failed() ? nullptr : std::move(world);
}

std::unique_ptr<World> World::create(load::Sources input, std::span<const std::byte> save, const Tasks& tasks,
                                     Report& report) {
    try {
        input.modules = all_modules();
        std::optional<save::SaveFile> file;
        if (save.data() != nullptr) {
            const save::SaveHeader& header = file.emplace(save).header();
            // The seed and the size of the population default to those of the save.
            input.seed = input.seed.value_or(header.seed);
            if (!input.people && header.scaled_to != 0) {
                input.people = header.scaled_to;
            }
        }
        std::unique_ptr<World> world = make(input, file ? &*file : nullptr, true, tasks, report);
        if (world) {
            check::warn_of_likely_mistakes(world->content, world->navigator, world->state, world->query(), report);
        }
        return world;
    } catch (const TextError& error) {
        report.error({Where::save, 0, 0}, error.message);
        return nullptr;
    }
}

} // namespace populace::world
