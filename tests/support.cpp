#include "support.hpp"

#include "common/failure.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

namespace populace::testing {

using tools::require;

std::size_t position_among(const std::vector<const char*>& names, const std::string& name) {
    return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

std::ostream& operator<<(std::ostream& out, const Happening& event) {
    return out << fmt::format("\n{} {} {} {} {} {}", event.time, populace_event_name(event.kind), event.person,
                              event.activity, event.place, event.name);
}

tools::Setup from_text(const std::string& text, std::vector<std::string> settings) {
    return {{{"world.toml", text}}, std::move(settings)};
}

std::string complaints(const std::string& text, std::vector<std::string> settings) {
    try {
        return fmt::format("{}", fmt::join(tools::Simulation(from_text(text, std::move(settings))).warnings(), "\n"));
    } catch (const tools::Failure& failure) {
        return failure.what();
    }
}

populace_observer_def observer_at(populace_point position, float radius, const char* area) {
    auto def = POPULACE_INIT(populace_observer_def);
    def.position = position;
    def.radius = radius;
    def.area = area;
    return def;
}

void show_everyone(const tools::Simulation& world) {
    populace_observer_def all = observer_at({}, 1);
    all.everyone = true;
    require(populace_set_observer(world.world(), 0, &all));
    require(populace_fill_scene(world.world()));
}

populace_pose pose_at(populace_person person, populace_point position, const char* area) {
    return {sizeof(populace_pose), 0, person, position, area, {}};
}

Town::Town(const tools::Setup& setup) : Simulation(setup) { listen_to_all(*this, tools::everyone); }

void Town::keep_events() {
    const auto key_of = [this](populace_place id) {
        auto info = POPULACE_INIT(populace_place_info);
        return populace_get_place(world(), id, &info) == POPULACE_OK ? info.key : "";
    };
    for (const populace_event& event : events()) {
        log.push_back({event.kind, event.time, event.person.value, name(POPULACE_ACTIVITIES, event.activity),
                       key_of(event.place), event.name != nullptr ? event.name : "", event.outcome, event.length,
                       event.amount, event.partner.value, event.text != nullptr ? event.text : ""});
    }
}

void Town::run_to(double time) {
    while (this->time() + tools::longest_watched_skip < time) {
        require(populace_skip(world(), tools::longest_watched_skip));
        keep_events();
    }
    require(populace_skip_to(world(), time));
    keep_events();
}

void Town::step(double play_seconds) {
    require(populace_step(world(), play_seconds));
    keep_events();
}

void Town::sample(double every, double until, const std::function<void()>& look) {
    while (time() < until) {
        run_to(std::min(time() + every, until));
        look();
    }
}

std::vector<Happening> Town::all(populace_event_kind kind, const std::string& activity) const {
    std::vector<Happening> found;
    std::ranges::copy_if(log, std::back_inserter(found), [&](const Happening& each) {
        return each.kind == kind && (activity.empty() || each.activity == activity);
    });
    return found;
}

populace_need Town::need(const std::string& who, const std::string& need_name) const {
    std::int32_t index = 0;
    for (const populace_need& each : needs(find_person(who))) {
        if (name(POPULACE_NEEDS, index++) == need_name) {
            return each;
        }
    }
    throw tools::Failure("no need " + need_name);
}

std::uint32_t Town::taken(const std::string& place_key) const {
    populace_place id{};
    require(populace_find_place(world(), place_key.c_str(), &id));
    return place(id).taken;
}

populace_tally Town::tally(const std::string& activity) const {
    for (const populace_tally& each : tallies()) {
        if (name(POPULACE_ACTIVITIES, each.activity) == activity) {
            return each;
        }
    }
    throw tools::Failure("no activity " + activity);
}

populace_order Town::order(const std::string& who, populace_order_def def) const {
    def.size = sizeof(def);
    def.person = find_person(who);
    populace_order given{};
    require(populace_give_order(world(), &def, &given));
    return given;
}

populace_request_info Town::request() const {
    const std::vector<populace_request_info> all = requests_of(*this);
    if (all.size() != 1) {
        throw tools::Failure(fmt::format("{} requests wait", all.size()));
    }
    return all.front();
}

void Town::answer(populace_outcome outcome) {
    require(populace_answer(world(), request().request, outcome));
    step(0);
}

void Town::observe(populace_point position, float radius, const char* area, std::uint32_t index) const {
    const populace_observer_def def = observer_at(position, radius, area);
    require(populace_set_observer(world(), index, &def));
}

void Town::report(const std::string& who, populace_point position, const char* area) const {
    const populace_pose pose = pose_at(find_person(who), position, area);
    require(populace_report_poses(world(), &pose, 1));
}

void Town::script(const std::string& text) {
    const auto fail = [](void* /*context*/, const populace_message* message) { ADD_FAILURE() << message->text; };
    require(populace_play_inputs(world(), text.data(), text.size(), fail, nullptr));
    step(0);
    for (const populace_message& problem :
         tools::items_of<populace_message>(tools::fill<populace_replay>(populace_get_replay, world()).problems)) {
        ADD_FAILURE() << problem.text;
    }
}

bool Town::step_until(const std::function<bool()>& done, double most) {
    for (int tick = 0; tick < most * 10 && !done(); ++tick) {
        step(0.1);
    }
    return done();
}

void Town::watch_everyone() const {
    for (const populace_person id : people()) {
        require(populace_watch(world(), id, true));
    }
}

populace_option Town::option(const std::string& who, const std::string& activity) const {
    for (const populace_option& each : tools::items_of<populace_option>(explain(find_person(who), 0).options)) {
        if (name(POPULACE_ACTIVITIES, each.activity) == activity) {
            return each;
        }
    }
    throw tools::Failure("no option " + activity);
}

double Town::vote(const std::string& who, const std::string& activity, const std::string& voter) const {
    const std::vector<const char*> voters = tools::items_of<const char*>(explain(find_person(who), 0).voters);
    const auto column = std::ranges::find(voters, voter);
    if (column == voters.end()) {
        throw tools::Failure("no voter " + voter);
    }
    return option(who, activity).votes[column - voters.begin()];
}

std::string Town::ruled_out(const std::string& who, const std::string& activity) const {
    const char* reason = option(who, activity).ruled_out;
    return reason != nullptr ? reason : "";
}

populace_holder Town::holder(const std::string& key) const {
    populace_holder found{};
    if (!key.empty() && populace_find_person(world(), key.c_str(), &found.person) != POPULACE_OK) {
        require(populace_find_place(world(), key.c_str(), &found.place));
    }
    return found;
}

std::int32_t Town::has(const std::string& holder_key, const std::string& item) const {
    return items(holder(holder_key)).at(position_among(names(POPULACE_ITEMS), item));
}

populace_account Town::account(const std::string& item) const {
    return accounts_of(*this).at(position_among(names(POPULACE_ITEMS), item));
}

void Town::set(const std::string& holder_key, const char* variable, double number) const {
    require(populace_set_var(world(), holder(holder_key), variable, number, nullptr));
}

bool Town::is_at(const std::string& who, const std::string& place_key) const {
    const populace_person_info info = person(find_person(who));
    return !info.walking && info.place.value != 0 && place(info.place).key == place_key;
}

std::vector<populace_person> everyone_in(const tools::Simulation& world) {
    std::vector<populace_person> all = world.people();
    populace_array extras{};
    require(populace_get_extras(world.world(), &extras));
    std::ranges::copy(tools::items_of<populace_person>(extras), std::back_inserter(all));
    return all;
}

std::string leaks_in(const tools::Simulation& world) {
    std::vector<std::int64_t> held(accounts_of(world).size());
    const auto count = [&](populace_holder holder) {
        const std::vector<std::int32_t> items = world.items(holder);
        std::ranges::transform(held, items, held.begin(), std::plus{});
        return std::ranges::all_of(items, [](std::int32_t each) { return each >= 0; });
    };
    std::map<std::uint64_t, std::uint32_t> claims;
    for (const populace_person id : everyone_in(world)) {
        if (const std::vector<populace_frame> frames = world.stack(id);
            !frames.empty() && frames.back().slot == nullptr) {
            ++claims[frames.back().place.value];
        }
        if (!count({id, {}})) {
            return fmt::format("at {}, {} is in debt", world.time(), world.person(id).key);
        }
    }
    for (const populace_place id : world.places()) {
        const populace_place_info info = world.place(id);
        if (info.taken != claims[id.value] || info.taken > info.slots || !count({{}, id})) {
            return fmt::format("at {}, {} has {} of {} slots taken and {} claims, or is in debt", world.time(),
                               info.key, info.taken, info.slots, claims[id.value]);
        }
        populace_array slots{};
        require(populace_get_slots(world.world(), id, &slots));
        for (const populace_slot& slot : tools::items_of<populace_slot>(slots)) {
            if (slot.holder.value != 0 && world.stack(slot.holder).back().place.value != id.value) {
                return fmt::format("at {}, a slot of {} is held by someone who is elsewhere", world.time(), info.key);
            }
        }
    }
    std::size_t item = 0;
    for (const populace_account& own : accounts_of(world)) {
        if (held[item++] != own.start + own.made - own.used - own.lost - own.set_aside || own.set_aside < 0) {
            return fmt::format("at {}, the account of item {} does not balance: {} are held and {} set aside",
                               world.time(), item - 1, held[item - 1], own.set_aside);
        }
    }
    return {};
}

double apart(populace_point a, populace_point b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

Workshop::Workshop() : folder_((std::filesystem::temp_directory_path() / "populace-XXXXXX").string()) {
    if (mkdtemp(folder_.data()) == nullptr) {
        throw tools::Failure("cannot make a folder for the test");
    }
}

Workshop::~Workshop() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

void Workshop::write(const std::string& name, const std::string& bytes) const {
    const std::filesystem::path whole = path(name);
    tools::write_folder(whole.parent_path().string(), {{whole.filename().string(), bytes}});
}

std::string Workshop::read(const std::string& name) const { return tools::read_file(path(name), 1024, ""); }

std::vector<std::string> Workshop::files() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder_)) {
        names.push_back(entry.path().lexically_relative(folder_).string());
    }
    std::ranges::sort(names);
    return names;
}

Workshop::Result Workshop::run(const std::string& arguments) const {
    const Workshop streams;
    const std::string command = fmt::format("cd '{}' && '{}' {} >'{}' 2>'{}'", folder_, POPULACE_PROGRAM, arguments,
                                            streams.path("out"), streams.path("err"));
    const int status = std::system(command.c_str()); // NOLINT(cert-env33-c): the tests type command lines as users do
    return {WEXITSTATUS(status), streams.read("out"), streams.read("err")};
}

std::string source_file(const std::string& name) { return tools::read_file(POPULACE_SOURCE "/" + name, 1, ""); }

std::vector<tools::Setup> examples_in(const std::string& text) {
    std::vector<tools::Setup> worlds;
    constexpr std::string_view fence = "```toml\n";
    for (std::size_t at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
        at += fence.size();
        const std::string example = text.substr(at, text.find("```", at) - at);
        if (example.find("[set.") != std::string::npos) {
            worlds.push_back(worlds.at(worlds.size() - 1));
            worlds.back().packs.push_back({{"pack.toml", example}});
        } else {
            worlds.push_back(from_text(example));
        }
    }
    return worlds;
}

tools::Setup manual_example(const std::string& page, std::size_t position, std::vector<std::string> settings) {
    tools::Setup setup = examples_in(source_file("docs/" + page + ".md")).at(position);
    setup.settings = std::move(settings);
    return setup;
}

std::string reference_file(const std::string& name) {
    const std::string path = fmt::format("{}/{}", POPULACE_REFERENCE_DATA, name);
    return std::filesystem::exists(path) ? path : "";
}

} // namespace populace::testing
