// Formats each kind of event as a line of JSON.
#include "cli/event_log.hpp"

#include "cli/json.hpp"
#include "common/failure.hpp"
#include "common/wrapper.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace populace::tools {
namespace {

std::uint64_t bit_of(populace_event_kind kind) { return std::uint64_t{1} << static_cast<unsigned>(kind); }

} // namespace

std::uint64_t event_kinds_of(const std::string& list) {
    std::vector<std::string> names;
    for (populace_event_kind kind = 0; event_name(kind) != nullptr; ++kind) {
        names.emplace_back(event_name(kind));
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
    for (populace_event_kind kind = 0; event_name(kind) != nullptr; ++kind) {
        if ((kinds & bit_of(kind)) != 0) {
            require(simulation->listen(kind, everyone));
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

void EventLog::add_text(const char* key, const char* text) {
    if (text != nullptr) {
        fmt::format_to(std::back_inserter(lines_), R"(,"{}":{})", key, escaped(text));
    }
}

void EventLog::add_person(const char* member, const char* key_member, populace_person person) {
    if (person.value == 0) {
        return;
    }
    fmt::format_to(std::back_inserter(lines_), R"(,"{}":{})", member, person.value);
    auto key = keys_.find(person.value);
    if (key == keys_.end()) {
        const auto info = simulation_->get_person(person);
        if (!info || info->extra) {
            return;
        }
        key = keys_.emplace(person.value, json_text(info->key)).first;
    }
    fmt::format_to(std::back_inserter(lines_), R"(,"{}":{})", key_member, key->second);
}

void EventLog::add_place(const char* key, populace_place place) {
    // A script may have removed the place later in the same step.
    const auto info = simulation_->get_place(place);
    add_text(key, info ? info->key : "(gone)");
}

void EventLog::add_position(populace_point point) {
    fmt::format_to(std::back_inserter(lines_), R"(,"position":[{:.2f},{:.2f},{:.2f}])", point.x, point.y, point.z);
}

void EventLog::add_goods(const populace_event& event) {
    const auto out = std::back_inserter(lines_);
    add_text("item", event.name);
    fmt::format_to(out, R"(,"count":{:.0f})", event.amount);
    if (event.kind == POPULACE_TRADED) {
        fmt::format_to(out, R"(,"paid":{:.0f})", event.paid);
    }
    if (event.thing.value != 0) {
        fmt::format_to(out, R"(,"thing":{})", event.thing.value);
        add_position(event.position);
    }
    for (const auto& [key, holder] : {std::pair{"from", event.from}, {"to", event.to}}) {
        if (holder.person.value != 0) {
            fmt::format_to(out, R"(,"{}":{})", key, holder.person.value);
        } else if (holder.place.value != 0) {
            add_place(key, holder.place);
        }
    }
}

void EventLog::add(const populace_event& event) {
    const auto out = std::back_inserter(lines_);
    fmt::format_to(out, R"({{"t":{},"event":"{}")", static_cast<std::int64_t>(event.time), event_name(event.kind));
    if (event.person.value != 0) {
        add_person("person", "key", event.person);
        add_text("role", simulation_.name(POPULACE_ROLES, event.role));
    }
    if (event.activity >= 0) {
        fmt::format_to(out, R"(,"activity":{})", escaped(simulation_.name(POPULACE_ACTIVITIES, event.activity)));
        const char* category = simulation_.name(POPULACE_CATEGORIES, event.activity);
        add_text("category", *category != 0 ? category : nullptr);
    }
    if (event.place.value != 0) {
        add_place("place", event.place);
    }
    constexpr std::array outcomes{"done", "failed", "aborted"};
    switch (event.kind) {
    case POPULACE_ACTIVITY_ENDED:
    case POPULACE_ACTIVITY_STALLED:
        fmt::format_to(out, R"(,"outcome":"{}")", outcomes.at(static_cast<std::size_t>(event.outcome)));
        if (event.outcome != POPULACE_DONE) {
            add_text("stage", event.name);
            fmt::format_to(out, R"(,"stage_number":{:.0f})", event.amount);
            add_text("cause", event.text);
            add_text("item", event.item);
        }
        break;
    case POPULACE_STAGE_STARTED:
    case POPULACE_STAGE_ENDED: add_text("stage", event.name); break;
    case POPULACE_SAID:
        add_text("line", event.name);
        // Its text is made afresh for each event, so it cannot be known by its address.
        fmt::format_to(out, R"(,"text":{})", json_text(event.text));
        add_person("subject", "subject_key", event.from.person);
        break;
    case POPULACE_FINED: fmt::format_to(out, R"(,"fine":{:.0f},"paid":{:.0f})", event.amount, event.paid); break;
    case POPULACE_JAILED:
        fmt::format_to(out, R"(,"order":{},"seconds":{:.0f})", event.order.value, event.amount);
        break;
    case POPULACE_STANDING_CHANGED:
        add_text("faction", event.name);
        fmt::format_to(out, R"(,"standing":{:.1f})", event.amount);
        if (event.from.place.value != 0) {
            add_place("village", event.from.place);
        }
        break;
    case POPULACE_STAKED:
    case POPULACE_CLEARED:
        add_text("kind", event.name);
        add_position(event.position);
        break;
    case POPULACE_OFFERED:
        add_text("reply", event.text);
        add_text("item", event.name);
        add_text("payment", event.item);
        fmt::format_to(out, R"(,"count":{:.0f},"paid":{:.0f})", event.amount, event.paid);
        break;
    case POPULACE_GOAL_REACHED: add_text("goal", event.name); break;
    case POPULACE_LEARNED:
        add_text("stimulus", event.name);
        add_person("culprit", "culprit_key", event.from.person);
        break;
    case POPULACE_DIED: add_text("cause", event.name); break;
    case POPULACE_BURIED:
    case POPULACE_APPEARED:
    case POPULACE_VANISHED: add_position(event.position); break;
    case POPULACE_DOOR_OPENED:
    case POPULACE_DOOR_SHUT:
    case POPULACE_DOOR_PASSED:
        add_text("door", event.name);
        add_position(event.position);
        break;
    case POPULACE_QUEUE_JOINED: fmt::format_to(out, R"(,"ahead":{:.0f})", event.amount); break;
    case POPULACE_QUEUE_LEFT:
        add_text("reason", event.text);
        fmt::format_to(out, R"(,"waited":{:.0f})", event.amount);
        break;
    case POPULACE_SCENE_JOINED:
    case POPULACE_SCENE_LEFT:
        add_text("scene", event.text);
        add_text("part", event.name);
        break;
    case POPULACE_ACTION_STARTED:
        add_text("action", event.name);
        add_text("say", event.text);
        break;
    case POPULACE_STIMULUS_RAISED:
    case POPULACE_NOTICED:
        add_text("stimulus", event.name);
        add_text("verdict", event.text);
        add_position(event.position);
        break;
    case POPULACE_REQUESTED:
    case POPULACE_REQUEST_CANCELLED:
    case POPULACE_REQUEST_EXPIRED:
        fmt::format_to(out, R"(,"request":{})", event.request.value);
        add_text("kind", event.name);
        break;
    case POPULACE_WEATHER_CHANGED: add_text("weather", event.name); break;
    case POPULACE_TRIP_STARTED: fmt::format_to(out, R"(,"length":{})", event.length); break;
    case POPULACE_MADE:
    case POPULACE_USED:
    case POPULACE_LOST:
    case POPULACE_TRADED:
    case POPULACE_DROPPED:
    case POPULACE_LANDED:
    case POPULACE_PICKED_UP:
    case POPULACE_TRANSFERRED: add_goods(event); break;
    case POPULACE_CONTEST_SETTLED:
        fmt::format_to(out, R"(,"won":{},"odds":{})", event.outcome == POPULACE_DONE, event.amount);
        break;
    case POPULACE_ORDER_ARRIVED:
        fmt::format_to(out, R"(,"order":{},"late":{})", event.order.value, event.amount);
        break;
    case POPULACE_ORDER_ENDED:
        fmt::format_to(out, R"(,"order":{},"outcome":"{}")", event.order.value,
                       outcomes.at(static_cast<std::size_t>(event.outcome)));
        break;
    case POPULACE_POST_TAKEN:
    case POPULACE_POST_LEFT: add_text("post", event.name); break;
    case POPULACE_STORY: add_text("story", event.name); break;
    case POPULACE_VAR_CHANGED:
        add_text("var", event.name);
        fmt::format_to(out, R"(,"value":{})",
                       json_text(var_json({0, simulation_.var(event.to, event.name).value_or(populace_var{}).type,
                                           event.amount, event.text})));
        break;
    case POPULACE_CUE:
        add_text("cue", event.name);
        add_text("say", event.text);
        break;
    default: break;
    }
    add_person("partner", "partner_key", event.partner);
    add_text("animation", event.animation);
    add_text("holds", event.held);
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
