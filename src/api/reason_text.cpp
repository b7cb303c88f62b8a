// Phrases about places and times, which the explanations of decisions, failures and rules share.

#include "api/reason_text.hpp"

#include "core/text.hpp"

namespace populace::api {

std::string places_for(const Map& map, const Target& target) {
    switch (target.goal) {
    case Goal::home: return "their home";
    case Goal::work: return "their workplace";
    case Goal::here: return "this place";
    case Goal::place: return map.places[target.place].name;
    default: return cat("each ", map.kinds[target.kind].name, " nearby");
    }
}

std::string nowhere_for(const Map& map, const Target& target) {
    switch (target.goal) {
    case Goal::home: return "they have no home";
    case Goal::work: return "they have no workplace";
    case Goal::here: return "the place for it has gone";
    case Goal::place: return cat(map.places[target.place].name, " has gone");
    default: return cat("there is no ", map.kinds[target.kind].name);
    }
}

std::string clock_text(GameTime time) {
    const Seconds minutes = time.count % day / minute;
    return cat(minutes / 600, minutes / 60 % 10, ":", minutes % 60 / 10, minutes % 10);
}

std::string until_open(const Schedule& schedule, GameTime time) {
    const GameTime opens = schedule.at(time).until;
    if (static_cast<double>(opens.count) >= limits::clock_days * day) {
        return {};
    }
    return cat(" until ", opens - time >= day ? cat("day ", (opens.count / day) + 1, " ") : "", clock_text(opens));
}

std::string objection_text(const Content& content, const Map& map, FailureCause cause, const Target& target) {
    const auto places = [&] { return places_for(map, target); };
    switch (cause) {
    case FailureCause::no_home: return nowhere_for(map, {Goal::home});
    case FailureCause::no_work: return nowhere_for(map, {Goal::work});
    case FailureCause::no_place: return nowhere_for(map, target);
    case FailureCause::unbuilt: return cat(places(), " has yet to be built");
    case FailureCause::no_such_slot: return cat(places(), " has no slots called ", map.slot_names[target.slot]);
    case FailureCause::no_route: return cat(places(), " is out of reach");
    case FailureCause::locked: return cat(places(), " is behind a locked door, and they have no key");
    case FailureCause::too_far:
        return cat(target.kind ? "the nearest " + map.kinds[target.kind].name : places(), " is beyond max_walk");
    case FailureCause::not_theirs: return cat(places(), " is someone else's");
    case FailureCause::closed: return cat(places(), " is closed, or would be soon after they got there");
    case FailureCause::unstaffed:
        return cat(places(), " is shut, as nobody is at its post", content.has_servers ? " or serves there" : "");
    case FailureCause::full: return cat(places(), target.kind ? " that is open to them" : "", " is full");
    default: return {};
    }
}

std::string moment_text(GameTime time) { return cat("day ", (time.count / day) + 1, " ", clock_text(time)); }

} // namespace populace::api
