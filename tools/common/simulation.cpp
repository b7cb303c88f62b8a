#include "common/simulation.hpp"

#include "common/failure.hpp"
#include "common/thread_pool.hpp"

#include <charconv>
#include <fmt/format.h>

namespace populace::tools {
namespace {

struct Messages {
    std::vector<std::string> all;
    std::vector<std::string> errors;
    std::vector<std::string> warnings;
    std::vector<std::string> repairs;

    static void add(void* context, const populace_message* message) {
        auto& self = *static_cast<Messages*>(context);
        if (message->severity == POPULACE_REPAIR) {
            self.repairs.emplace_back(message->text);
            return;
        }
        std::string line = message->file;
        if (message->line > 0) {
            line += fmt::format(":{}:{}", message->line, message->column);
        }
        const bool warning = message->severity == POPULACE_WARNING;
        line += fmt::format("{}{}{}", line.empty() ? "" : ": ", warning ? "warning: " : "", message->text);
        self.all.push_back(line);
        (warning ? self.warnings : self.errors).push_back(line);
    }
};

std::vector<populace_file> views_of(const std::vector<File>& files) {
    std::vector<populace_file> views;
    views.reserve(files.size());
    for (const File& file : files) {
        views.push_back({file.name.c_str(), file.bytes.data(), file.bytes.size()});
    }
    return views;
}

} // namespace

void require(populace_status status) {
    if (status != POPULACE_OK) {
        throw Failure(populace_status_text(status));
    }
}

Simulation::Simulation(const Setup& setup, bool with_warnings)
    : threads_(setup.threads), pool_(std::make_unique<ThreadPool>(setup.threads)) {
    open(setup, with_warnings);
}

void Simulation::open(const Setup& setup, bool with_warnings) {
    const std::vector<populace_file> files = views_of(setup.files);
    std::vector<std::vector<populace_file>> pack_files;
    std::vector<populace_pack> packs;
    packs.reserve(setup.packs.size());
    for (const std::vector<File>& pack : setup.packs) {
        packs.push_back({pack_files.emplace_back(views_of(pack)).data(), pack.size()});
    }
    std::vector<const char*> settings;
    settings.reserve(setup.settings.size());
    for (const std::string& setting : setup.settings) {
        settings.push_back(setting.c_str());
    }
    Messages messages;
    auto def = POPULACE_INIT(populace_world_def);
    def.version = POPULACE_VERSION;
    def.files = files.data();
    def.file_count = files.size();
    def.packs = packs.data();
    def.pack_count = packs.size();
    def.settings = settings.data();
    def.setting_count = settings.size();
    def.seed = setup.seed.value_or(0);
    def.has_seed = setup.seed.has_value();
    def.people = setup.people;
    def.save = setup.save ? setup.save->bytes.data() : nullptr;
    def.save_size = setup.save ? setup.save->bytes.size() : 0;
    def.log = Messages::add;
    def.log_context = &messages;
    def.run_tasks = ThreadPool::run;
    def.task_context = pool_.get();
    def.workers = threads_;

    const populace_status status =
        world_ == nullptr ? populace_create_world(&def, &world_) : populace_reload(world_, &def);
    if (status == POPULACE_BAD_SAVE) {
        throw Failure(fmt::format("{}: {}", setup.save ? setup.save->name : "the running world",
                                  fmt::join(messages.errors, "\n")));
    }
    if (status == POPULACE_BAD_WORLD) {
        throw Failure(fmt::format("{}", fmt::join(with_warnings ? messages.all : messages.errors, "\n")));
    }
    require(status);
    warnings_ = std::move(messages.warnings);
    repairs_ = std::move(messages.repairs);
}

Simulation::~Simulation() { populace_destroy_world(world_); }

populace_world_info Simulation::info() const { return fill<populace_world_info>(populace_get_world, world_); }

populace_environment Simulation::environment() const {
    return fill<populace_environment>(populace_get_environment, world_);
}

const char* Simulation::name(populace_table table, std::int32_t index) const {
    populace_array names{};
    require(populace_get_names(world_, table, &names));
    return index < 0 ? "" : POPULACE_AT(const char*, names, static_cast<std::size_t>(index));
}

std::uint64_t Simulation::hash() const {
    std::uint64_t hash = 0;
    require(populace_get_hash(world_, &hash));
    return hash;
}

std::string Simulation::save() const {
    std::size_t size = 0;
    populace_save(world_, nullptr, 0, &size);
    std::string bytes(size, '\0');
    require(populace_save(world_, bytes.data(), bytes.size(), &size));
    return bytes;
}

populace_person Simulation::find_person(const std::string& name) const {
    populace_person id{};
    if (populace_find_person(world_, name.c_str(), &id) == POPULACE_OK) {
        return id;
    }
    auto found = POPULACE_INIT(populace_person_info);
    const char* end = name.data() + name.size();
    if (std::from_chars(name.data(), end, id.value).ptr == end &&
        populace_get_person(world_, id, &found) == POPULACE_OK) {
        return id;
    }
    const std::vector<populace_person> all = people();
    if (all.empty()) {
        throw Failure("this world has no people; add [people.NAME] with a role");
    }
    const std::string first = person(all.front()).key;
    throw Failure(
        fmt::format(R"(nobody is called "{}"; give a key such as "{}" or "{}", a name, or a number from 1 to {})", name,
                    first, person(all.back()).key, all.size()));
}

std::vector<populace_person> Simulation::people() const { return ask<populace_person>(populace_get_people, world_); }

std::vector<populace_place> Simulation::places() const { return ask<populace_place>(populace_get_places, world_); }

populace_person_info Simulation::person(populace_person id) const {
    return fill<populace_person_info>(populace_get_person, world_, id);
}

populace_place_info Simulation::place(populace_place id) const {
    return fill<populace_place_info>(populace_get_place, world_, id);
}

std::string Simulation::label(populace_holder holder, bool key) const {
    if (auto info = POPULACE_INIT(populace_person_info);
        populace_get_person(world_, holder.person, &info) == POPULACE_OK) {
        return key ? info.key : info.name;
    }
    if (auto info = POPULACE_INIT(populace_place_info);
        populace_get_place(world_, holder.place, &info) == POPULACE_OK) {
        return key ? info.key : info.name;
    }
    return std::to_string(holder.person.value + holder.place.value);
}

populace_point Simulation::position(populace_person id) const {
    populace_point point{};
    require(populace_get_position(world_, id, &point, nullptr));
    return point;
}

std::vector<populace_need> Simulation::needs(populace_person id) const {
    return ask<populace_need>(populace_get_needs, world_, id);
}

std::vector<populace_influence> Simulation::influences(populace_person id) const {
    return ask<populace_influence>(populace_get_influences, world_, id);
}

std::vector<populace_frame> Simulation::stack(populace_person id) const {
    return ask<populace_frame>(populace_get_stack, world_, id);
}

populace_explanation Simulation::explain(populace_person id, std::size_t frame) const {
    return fill<populace_explanation>(populace_explain, world_, id, static_cast<std::uint32_t>(frame));
}

std::optional<populace_route> Simulation::route(populace_point from, populace_point to) const {
    auto found = POPULACE_INIT(populace_route);
    const populace_status status = populace_find_route(world_, from, nullptr, to, nullptr, &found);
    if (status == POPULACE_NOT_FOUND) {
        return std::nullopt;
    }
    require(status);
    return found;
}

std::vector<populace_tally> Simulation::tallies() const { return ask<populace_tally>(populace_get_tallies, world_); }

std::vector<populace_request_info> Simulation::requests() const {
    return ask<populace_request_info>(populace_get_requests, world_);
}

std::vector<populace_body> Simulation::bodies() const { return ask<populace_body>(populace_get_bodies, world_); }

std::vector<const char*> Simulation::names(populace_table table) const {
    return ask<const char*>(populace_get_names, world_, table);
}

std::vector<std::int32_t> Simulation::items(populace_holder holder) const {
    return ask<std::int32_t>(populace_get_items, world_, holder);
}

std::vector<populace_account> Simulation::accounts() const {
    return ask<populace_account>(populace_get_accounts, world_);
}

std::optional<populace_var> Simulation::var(populace_holder holder, const char* name) const {
    auto found = POPULACE_INIT(populace_var);
    return populace_get_var(world_, holder, name, &found) == POPULACE_OK ? std::optional(found) : std::nullopt;
}

void Simulation::listen_to_all(populace_person id) const {
    for (populace_event_kind kind = 0; populace_event_name(kind) != nullptr; ++kind) {
        require(populace_listen(world_, kind, id, false));
    }
}

std::vector<populace_event> Simulation::events() const { return ask<populace_event>(populace_get_events, world_); }

} // namespace populace::tools
