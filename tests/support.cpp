#include "support.hpp"

#include "common/failure.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fmt/format.h>
#include <sys/wait.h>

namespace populace::testing {

using tools::require;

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

Town::Town(const tools::Setup& setup) : Simulation(setup) { listen_to_all(tools::everyone); }

void Town::keep_events() {
    for (const populace_event& event : events()) {
        log.push_back({event.kind, event.time, event.person.value, name(POPULACE_ACTIVITIES, event.activity),
                       event.place.value != 0 ? place(event.place).key : "", event.name != nullptr ? event.name : "",
                       event.outcome, event.length});
    }
}

void Town::run_to(double time) {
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

std::string Town::leaks() const {
    std::map<std::uint64_t, std::uint32_t> claims;
    for (const populace_person id : people()) {
        if (const std::vector<populace_frame> frames = stack(id); !frames.empty()) {
            ++claims[frames.back().place.value];
        }
    }
    for (const populace_place id : places()) {
        if (const populace_place_info info = place(id); info.taken != claims[id.value] || info.taken > info.slots) {
            return fmt::format("at {}, {} has {} of {} slots taken, and {} claims", time(), info.key, info.taken,
                               info.slots, claims[id.value]);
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

std::string reference_file(const std::string& name) {
    const std::string path = fmt::format("{}/{}", POPULACE_REFERENCE_DATA, name);
    return std::filesystem::exists(path) ? path : "";
}

} // namespace populace::testing
