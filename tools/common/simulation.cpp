// Builds a world's definition from a Setup, and turns the loader's messages into a Failure.
#include "common/simulation.hpp"

#include "common/failure.hpp"
#include "common/thread_pool.hpp"
#include "common/wrapper.hpp"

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

Status create_or_reload(World& world, const populace_world_def& def) {
    if (world) {
        return world.reload(def);
    }
    Result<World> created = create_world(def);
    world = std::move(*created);
    return Status(created.code());
}

std::string label(const Simulation& simulation, populace_holder holder, bool key) {
    if (const auto info = simulation->get_person(holder.person)) {
        return key ? info->key : info->name;
    }
    if (const auto info = simulation->get_place(holder.place)) {
        return key ? info->key : info->name;
    }
    return std::to_string(holder.person.value + holder.place.value);
}

} // namespace

void require(populace_status status) {
    if (status != POPULACE_OK) {
        throw Failure(populace_status_text(status));
    }
}

Simulation::Simulation(const Setup& setup, bool with_warnings)
    : threads_(setup.threads), pool_(std::make_unique<ThreadPool>(setup.threads)),
      world_(std::make_unique<WrappedWorld>()) {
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
    auto def = sized<populace_world_def>();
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

    const populace_status status = create_or_reload(*world_, def).code();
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

Simulation::~Simulation() = default;

populace_world* Simulation::world() const { return world_->handle(); }

populace_world_info Simulation::info() const { return require(world_->get_world()); }

populace_environment Simulation::environment() const { return require(world_->get_environment()); }

const char* Simulation::name(populace_table table, std::int32_t index) const {
    const Result<View<const char*>> names = world_->get_names(table);
    require(names.code());
    return index < 0 ? "" : (*names)[static_cast<std::size_t>(index)];
}

std::uint64_t Simulation::hash() const { return require(world_->get_hash()); }

std::string Simulation::save() const {
    std::string bytes(*world_->save(nullptr, 0), '\0');
    require(world_->save(bytes.data(), bytes.size()));
    return bytes;
}

populace_person Simulation::find_person(const std::string& name) const {
    if (const auto found = world_->find_person(name.c_str())) {
        return *found;
    }
    populace_person id{};
    const char* end = name.data() + name.size();
    if (std::from_chars(name.data(), end, id.value).ptr == end && world_->get_person(id)) {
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

bool Simulation::has_lives() const {
    const std::vector<populace_person> all = people();
    return !all.empty() && world_->get_life(all.front());
}

std::vector<populace_person> Simulation::people() const { return require(world_->get_people()); }

std::vector<populace_place> Simulation::places() const { return require(world_->get_places()); }

populace_person_info Simulation::person(populace_person id) const { return require(world_->get_person(id)); }

populace_place_info Simulation::place(populace_place id) const { return require(world_->get_place(id)); }

populace_point Simulation::position(populace_person id) const { return require(world_->get_position(id)).position; }

std::vector<populace_need> Simulation::needs(populace_person id) const { return require(world_->get_needs(id)); }

std::vector<populace_frame> Simulation::stack(populace_person id) const { return require(world_->get_stack(id)); }

populace_explanation Simulation::explain(populace_person id, std::size_t frame) const {
    return require(world_->explain(id, static_cast<std::uint32_t>(frame)));
}

std::optional<populace_route> Simulation::route(populace_point from, populace_point to, float radius) const {
    auto def = sized<populace_route_def>();
    def.from = from;
    def.to = to;
    def.radius = radius;
    const auto found = world_->find_route_for(def);
    if (found.code() == POPULACE_NOT_FOUND) {
        return std::nullopt;
    }
    return require(found);
}

std::vector<populace_tally> Simulation::tallies() const { return require(world_->get_tallies()); }

std::vector<populace_body> Simulation::bodies() const { return require(world_->get_bodies()); }

std::vector<const char*> Simulation::names(populace_table table) const { return require(world_->get_names(table)); }

std::vector<std::int32_t> Simulation::items(populace_holder holder) const { return require(world_->get_items(holder)); }

std::optional<populace_var> Simulation::var(populace_holder holder, const char* name) const {
    const auto found = world_->get_var(holder, name);
    return found ? std::optional(*found) : std::nullopt;
}

std::vector<populace_event> Simulation::events() const { return require(world_->get_events()); }

std::string holder_key(const Simulation& simulation, populace_holder holder) { return label(simulation, holder, true); }

std::string holder_name(const Simulation& simulation, populace_holder holder) {
    return label(simulation, holder, false);
}

std::vector<populace_influence> influences_on(const Simulation& simulation, populace_person id) {
    return require(simulation->get_influences(id));
}

std::vector<populace_request_info> requests_of(const Simulation& simulation) {
    return require(simulation->get_requests());
}

std::vector<populace_account> accounts_of(const Simulation& simulation) { return require(simulation->get_accounts()); }

void listen_to_all(const Simulation& simulation, populace_person id) {
    for (populace_event_kind kind = 0; event_name(kind) != nullptr; ++kind) {
        require(simulation->listen(kind, id));
    }
}

} // namespace populace::tools
