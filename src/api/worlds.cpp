// The C API's functions for a world as a whole: creating, reloading, saving and destroying it, and reading its names,
// labels and hash. A world is made from packs, which are groups of world files, and perhaps from a save. A hot reload
// saves the running world, builds a second world from that save and the given files, and swaps the two, so a reload
// that fails changes nothing.

#include "api/handle.hpp"
#include "model/census.hpp"

#include <iterator>

using namespace populace;
using namespace populace::api;

namespace {

/// Whether the pack has files, and each has a name and either its bytes or a file hook to read them.
bool has_its_files(const populace_world_def& def, const populace_pack& pack) {
    const auto whole = [&def](const populace_file& file) {
        return file.name != nullptr && (file.bytes != nullptr || file.size == 0 || def.read_file != nullptr);
    };
    return pack.files != nullptr && pack.file_count > 0 &&
           std::ranges::all_of(std::span(pack.files, pack.file_count), whole);
}

/// Whether the definition's pointers agree with its counts, and the counts are within their limits.
bool is_sound(const populace_world_def& def) {
    if ((def.settings == nullptr && def.setting_count > 0) || (def.save == nullptr && def.save_size > 0) ||
        (def.packs == nullptr && def.pack_count > 0) || def.pack_count > limits::packs ||
        def.workers > limits::workers || (def.allocate == nullptr) != (def.deallocate == nullptr)) {
        return false;
    }
    return has_its_files(def, {def.files, def.file_count}) &&
           std::ranges::all_of(std::span(def.packs, def.pack_count),
                               [&def](const populace_pack& pack) { return has_its_files(def, pack); }) &&
           std::ranges::count(std::span(def.settings, def.setting_count), nullptr) == 0;
}

/// Returns the pack's files for the loader. A file without bytes is read through the game's file hook, and copied into
/// `texts`, which must outlive the result.
load::Pack files_of(const populace_world_def& def, const populace_pack& pack, std::list<std::string>& texts,
                    Report& report) {
    load::Pack files;
    for (populace_file file : std::span(pack.files, pack.file_count)) {
        const char* name = file.name;
        const bool hooked = file.bytes == nullptr && def.read_file != nullptr;
        if (hooked && (!def.read_file(def.file_context, &file) || (file.bytes == nullptr && file.size > 0))) {
            report.error({report.add_file(name), 0, 0}, "the file hook cannot read this; check its name");
            continue;
        }
        const std::string_view bytes(static_cast<const char*>(file.bytes), file.size);
        // Copy at most one byte past the size limit, which is enough for the loader to refuse the file.
        files.push_back(
            {name, hooked ? std::string_view(texts.emplace_back(bytes.substr(0, limits::text_bytes + 1))) : bytes});
    }
    return files;
}

/// Passes the report's messages to the game's log hook. Returns true if any message is about the save.
bool pass_on(const Report& report, const populace_world_def& def) {
    bool save_at_fault = false;
    for (const Message& message : report.messages()) {
        save_at_fault = save_at_fault || message.where.file == Where::save;
        const populace_message told{static_cast<populace_severity>(message.severity), report.file_name(message.where),
                                    message.where.line, message.where.column, message.text.c_str()};
        // A load that fails has repaired nothing.
        if (def.log != nullptr && (!report.failed() || message.severity != Severity::repair)) {
            def.log(def.log_context, &told);
        }
    }
    return save_at_fault;
}

/// Fills the lists that `populace_get_names` returns.
void list_names(populace_world& handle) {
    const Content& content = handle.world->content;
    const Map& map = handle.world->map;
    const auto list = [&handle](std::size_t table, const auto& rows) {
        for (const auto& row : rows) {
            handle.names[table].push_back(row.name.c_str());
        }
    };
    list(POPULACE_ACTIVITIES, content.activities);
    list(POPULACE_NEEDS, content.needs);
    list(POPULACE_CYCLES, content.climate.cycles);
    handle.names[POPULACE_ACTIVITIES].resize(content.named_activities);
    for (std::size_t i = 0; i < content.named_activities; ++i) {
        handle.names[POPULACE_CATEGORIES].push_back(content.activities[ActivityId(i)].category.c_str());
    }
    list(POPULACE_ITEMS, content.items);
    list(POPULACE_VARS, content.vars);
    // The game may hold this array while it adds areas.
    handle.names[POPULACE_AREAS].reserve(limits::areas);
    list(POPULACE_AREAS, map.areas);
    list(POPULACE_TERRAINS, map.terrains);
    list(POPULACE_FACTIONS, content.factions);
    list(POPULACE_TOPICS, content.speech.topics);
    list(POPULACE_STIMULI, content.stimuli);
    list(POPULACE_WEATHERS, content.climate.weathers);
    for (const auto& [table, texts] : {std::pair{POPULACE_ROLES, &content.roles}, {POPULACE_LOOKS, &content.looks}}) {
        std::ranges::transform(*texts, std::back_inserter(handle.names.at(table)), &std::string::c_str);
    }
}

populace_status create(const populace_world_def& def, const std::shared_ptr<const Memory>& memory,
                       populace_world** out) {
    const MemoryScope scope(memory.get());
    Report report;
    std::list<std::string> texts;
    std::vector<load::Pack> packs{files_of(def, {def.files, def.file_count}, texts, report)};
    for (const populace_pack& pack : std::span(def.packs, def.pack_count)) {
        packs.push_back(files_of(def, pack, texts, report));
    }
    const std::vector<std::string_view> settings(def.settings, def.settings + def.setting_count);
    const load::Sources input{packs, settings, def.has_seed ? std::optional(def.seed) : std::nullopt,
                              def.people > 0 ? std::optional(def.people) : std::nullopt};
    const Tasks tasks{def.run_tasks, def.task_context, def.run_tasks != nullptr ? std::max(def.workers, 1U) : 1};

    auto handle = std::make_unique<populace_world>();
    handle->memory = memory;
    if (!report.failed()) {
        handle->world =
            world::World::create(input, {static_cast<const std::byte*>(def.save), def.save_size}, tasks, report);
    }
    const bool save_at_fault = pass_on(report, def);
    if (!handle->world) {
        return save_at_fault ? POPULACE_BAD_SAVE : POPULACE_BAD_WORLD;
    }
    list_names(*handle);
    *out = handle.release();
    return POPULACE_OK;
}

/// Replaces the world behind `handle` with one made from `def`, keeping the hooks, the listeners and who is watched.
populace_status reload(populace_world& handle, populace_world_def def) {
    const world::World& old = *handle.world;
    const MemoryScope scope(handle.memory.get());
    Array<std::byte> save;
    if (def.save == nullptr) {
        save.resize(save::write_save(old.content, old.map, old.state, {}));
        def.save_size = save::write_save(old.content, old.map, old.state, save);
        def.save = save.data();
    }
    populace_world* made = nullptr;
    const populace_status status = create(def, handle.memory, &made);
    const std::unique_ptr<populace_world> fresh(made);
    if (status != POPULACE_OK) {
        return status;
    }
    world::World& world = *fresh->world;
    world.profiler = old.profiler;
    world.simulation().sight_hook = handle.world->simulation().sight_hook;
    const auto person_here = [&](PersonId id) { return inner(world, outer(old, id)); };
    world.events.listen_as(old.events, person_here);
    old.decision_log.each_watched([&](PersonId id) {
        if (const PersonId here = person_here(id)) {
            world.decision_log.watch(here, world.content.paused_depth + 1);
        }
    });
    // Pending events and explanations apply only if the same run goes on, and not if the game gave a save of its own.
    if (!save.empty()) {
        carry_events(handle, *fresh);
        carry_explanations(handle, *fresh);
    }
    std::swap(handle, *fresh);
    return POPULACE_OK;
}

/// Returns the key, as "section.name", under which something's labels (its tags and user values) are kept. A person has
/// the labels of their entry of `[people]`. A place that is generated, or that the game added, has those of its kind.
std::string labelled_by(const world::World& world, std::string_view section, std::string_view key) {
    const Content& content = world.content;
    const Map& map = world.map;
    if (const PersonId id = section == "people" ? find_person(content, world.state, key) : PersonId{}) {
        return "people." + content.archetypes[world.state.people[id].archetype].name;
    }
    const PlaceId place = section == "places" ? map.find_place(key) : PlaceId{};
    if (place && (place.index >= map.written_places || key.find('#') != std::string_view::npos)) {
        return "kinds." + map.kinds[map.places[place].kind].name;
    }
    return cat(section, ".", key);
}

/// Checks the size, version and pointers of the caller's definition, and then calls `use` with a copy of it.
populace_status with_definition(const populace_world_def* def, const auto& use) {
    if (!has_size(def)) {
        return POPULACE_BAD_ARGUMENT;
    }
    const populace_world_def known = receive(def);
    if (known.version == 0 || known.version / 100 > POPULACE_VERSION / 100) {
        return POPULACE_BAD_VERSION;
    }
    return is_sound(known) ? guarded_without_world([&] { return use(known); }) : POPULACE_BAD_ARGUMENT;
}

} // namespace

uint32_t populace_version() { return POPULACE_VERSION; }

const char* populace_status_text(populace_status status) {
    switch (status) {
    case POPULACE_OK: return "done";
    case POPULACE_BAD_ARGUMENT: return "an argument is null, out of range or lacks its size";
    case POPULACE_BAD_WORLD: return "the world's files have errors";
    case POPULACE_BAD_SAVE: return "the save cannot be loaded";
    case POPULACE_BAD_VERSION: return "the header is newer than the library, or the definition lacks its version";
    case POPULACE_NOT_FOUND: return "there is no such thing in this world";
    case POPULACE_TOO_SMALL: return "the buffer is too small";
    case POPULACE_OUT_OF_MEMORY: return "there is not enough memory";
    case POPULACE_END_OF_TIME: return "a world lasts at most 36500 game days and 400 million seconds of play";
    case POPULACE_REFUSED: return "the world as it stands does not allow that";
    case POPULACE_EXCEPTION: return "a hook threw an exception, or the library has a bug";
    default: return "unknown status";
    }
}

populace_status populace_create_world(const populace_world_def* def, populace_world** world) {
    if (world == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    *world = nullptr;
    return with_definition(def, [world](const populace_world_def& known) {
        const Memory memory{known.allocate, known.deallocate, known.memory_context};
        return create(known, known.allocate != nullptr ? std::make_shared<const Memory>(memory) : nullptr, world);
    });
}

populace_status populace_reload(populace_world* world, const populace_world_def* def) {
    return world == nullptr
               ? POPULACE_BAD_ARGUMENT
               : with_definition(def, [world](const populace_world_def& known) { return reload(*world, known); });
}

void populace_destroy_world(populace_world* world) { const std::unique_ptr<populace_world> owned(world); }

populace_status populace_get_world(const populace_world* world, populace_world_info* info) {
    if (world == nullptr || !has_size(info)) {
        return POPULACE_BAD_ARGUMENT;
    }
    const Content& content = world->world->content;
    const Map& map = world->world->map;
    const State& state = world->world->state;
    const auto extras = std::ranges::count_if(
        state.extras.rows, [&state](const extras::Extra& each) { return is_alive(state, each.person); });
    const auto gone = static_cast<std::size_t>(std::ranges::count(state.edits.places, 1, &PlaceEdit::gone));
    return deliver(info, {0, content.name.c_str(), content.credit.c_str(), content.seed,
                          static_cast<std::uint32_t>(static_cast<std::int64_t>(state.people.size()) -
                                                     state.census.absent - extras),
                          static_cast<std::uint32_t>(map.places.size() - gone)});
}

populace_status populace_get_names(const populace_world* world, populace_table table, populace_array* names) {
    if (world == nullptr || names == nullptr || table < 0 || table >= std::ssize(world->names)) {
        return POPULACE_BAD_ARGUMENT;
    }
    *names = array_of(world->names[static_cast<std::size_t>(table)]);
    return POPULACE_OK;
}

populace_status populace_get_labels(populace_world* world, const char* section, const char* key,
                                    populace_labels* labels) {
    if (world == nullptr || section == nullptr || key == nullptr || !has_size(labels)) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&]() -> populace_status {
        const auto& all = world->world->content.labels;
        const auto found = all.find(labelled_by(*world->world, section, key));
        if (found == all.end()) {
            return POPULACE_NOT_FOUND;
        }
        world->tags.clear();
        world->user.clear();
        for (const std::string& tag : found->second.tags) {
            world->tags.push_back(tag.c_str());
        }
        for (const UserValue& value : found->second.user) {
            world->user.push_back({value.key.c_str(), outer(value.type), value.number,
                                   value.type == Type::word ? value.text.c_str() : nullptr});
        }
        return deliver(labels, {0, array_of(world->tags), array_of(world->user)});
    });
}

populace_status populace_get_hash(const populace_world* world, uint64_t* hash) {
    if (world == nullptr || hash == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    *hash = save::state_hash(world->world->state);
    return POPULACE_OK;
}

populace_status populace_save(const populace_world* world, void* buffer, size_t capacity, size_t* size) {
    if (world == nullptr || size == nullptr || (buffer == nullptr && capacity > 0)) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        *size = save::write_save(world->world->content, world->world->map, world->world->state,
                                 {static_cast<std::byte*>(buffer), capacity});
        return *size <= capacity ? POPULACE_OK : POPULACE_TOO_SMALL;
    });
}
