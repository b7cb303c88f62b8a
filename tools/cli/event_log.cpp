#include "cli/event_log.hpp"

#include "cli/json.hpp"
#include "common/failure.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace populace::tools {
namespace {

std::uint64_t bit_of(populace_event_kind kind) { return std::uint64_t{1} << static_cast<unsigned>(kind); }

} // namespace

std::uint64_t event_kinds_of(const std::string& list) {
    std::vector<std::string> names;
    for (populace_event_kind kind = 0; populace_event_name(kind) != nullptr; ++kind) {
        names.emplace_back(populace_event_name(kind));
    }
    std::uint64_t kinds = 0;
    for (std::size_t at = list.find_first_not_of(", "); at != std::string::npos;
         at = list.find_first_not_of(", ", at)) {
        const std::string name = list.substr(at, list.find_first_of(", ", at) - at);
        const auto found = std::ranges::find(names, name);
        if (found == names.end()) {
            throw WrongUsage(
                fmt::format(R"(--log-only: there is no event "{}"; use any of: {})", name, fmt::join(names, ", ")));
        }
        kinds |= bit_of(static_cast<populace_event_kind>(found - names.begin()));
        at += name.size();
    }
    return kinds == 0 ? UINT64_MAX : kinds;
}

EventLog::EventLog(const Simulation& simulation, Output& output, std::uint64_t kinds)
    : simulation_(simulation), output_(output), kinds_(kinds) {
    for (populace_event_kind kind = 0; populace_event_name(kind) != nullptr; ++kind) {
        if ((kinds & bit_of(kind)) != 0) {
            require(populace_listen(simulation.world(), kind, everyone, false));
        }
    }
}

const std::string& EventLog::escaped(const char* name) {
    std::string& text = escaped_[name];
    if (text.empty()) {
        text = json_text(name);
    }
    return text;
}

void EventLog::add(const populace_event& event) {
    const auto out = std::back_inserter(lines_);
    fmt::format_to(out, R"({{"t":{},"event":"{}")", static_cast<std::int64_t>(event.time),
                   populace_event_name(event.kind));
    if (event.person.value != 0) {
        fmt::format_to(out, R"(,"person":{},"role":{})", event.person.value,
                       escaped(simulation_.name(POPULACE_ROLES, event.role)));
    }
    if (event.activity >= 0) {
        fmt::format_to(out, R"(,"activity":{})", escaped(simulation_.name(POPULACE_ACTIVITIES, event.activity)));
    }
    if (event.place.value != 0) {
        fmt::format_to(out, R"(,"place":{})", escaped(simulation_.place(event.place).key));
    }
    constexpr std::array outcomes{"done", "failed", "aborted"};
    switch (event.kind) {
    case POPULACE_ACTIVITY_ENDED:
    case POPULACE_ACTIVITY_STALLED:
        fmt::format_to(out, R"(,"outcome":"{}")", outcomes.at(static_cast<std::size_t>(event.outcome)));
        break;
    case POPULACE_STAGE_STARTED: fmt::format_to(out, R"(,"stage":{})", escaped(event.name)); break;
    case POPULACE_WEATHER_CHANGED: fmt::format_to(out, R"(,"weather":{})", escaped(event.name)); break;
    case POPULACE_TRIP_STARTED: fmt::format_to(out, R"(,"length":{})", event.length); break;
    case POPULACE_SCENE_JOINED: fmt::format_to(out, R"(,"partner":{})", event.partner.value); break;
    default: break;
    }
    lines_ += "}\n";
}

void EventLog::write(const std::vector<populace_event>& events) {
    lines_.clear();
    for (const populace_event& event : events) {
        if ((kinds_ & bit_of(event.kind)) != 0) {
            add(event);
        }
    }
    output_.write(lines_);
}

} // namespace populace::tools
