// Phrases about places and times, which the explanations of decisions, failures and rules share.

#include "api/reason_text.hpp"

#include "api/handle.hpp"
#include "core/text.hpp"

namespace populace::api {
namespace {

/// Says that an activity's `with` and `among` have found no partner.
std::string nobody_fits(const society::VisitSettings& settings) {
    constexpr std::array whom{"nobody whom they know, and who is near,",
                              "nobody of those that it is among, and who is near,", "no player who is near",
                              "no dead body that has been found, and is near,"};
    return cat(whom.at(static_cast<std::size_t>(settings.among)), " fits", settings.with.text.empty() ? "" : ": ",
               settings.with.text);
}

} // namespace

std::string places_for(const Map& map, const Target& target) {
    switch (target.goal) {
    case Goal::home: return "their home";
    case Goal::work: return "their workplace";
    case Goal::here: return "this place";
    case Goal::place: return map.places[target.place].name;
    case Goal::first_of: return "each place in its list";
    default: break;
    }
    const std::span<const PlaceId> places = map.places_of(target);
    return places.size() == 1 ? map.places[places.front()].name : cat("each ", map.kinds[target.kind].name, " nearby");
}

std::string nowhere_for(const Map& map, const Target& target) {
    switch (target.goal) {
    case Goal::home: return "they have no home";
    case Goal::work: return "they have no workplace";
    case Goal::here: return "the place for it has gone";
    case Goal::place: return cat(map.places[target.place].name, " has gone");
    case Goal::first_of: return "none of the places in its list exists";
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
    case FailureCause::full:
        return cat(places(),
                   map.places_of(target).size() > 1 || target.goal == Goal::shelter ? " that is open to them" : "",
                   " is full");
    default: return {};
    }
}

std::string moment_text(GameTime time) { return cat("day ", (time.count / day) + 1, " ", clock_text(time)); }

std::string refusal_text(const Content& content, const Map& map, const Candidate& candidate, const Option& option,
                         GameTime time, std::size_t need) {
    const Activity& activity = content.activities[option.activity];
    const auto other = [&] { return content.activities[candidate.because].name; };
    const auto places = [&] { return places_for(map, activity.target); };
    switch (candidate.refusal) {
    case Refusal::none: return {};
    case Refusal::outside_hours:
        return cat("it is outside its hours", until_open(content.schedules[option.hours], time));
    case Refusal::outside_period:
        return cat("it is outside its periods", until_open(content.schedules[option.period], time));
    case Refusal::daily_maximum: return cat("they have reached its daily maximum of ", activity.at_most);
    case Refusal::backing_off: return "it failed or took no time a moment ago, so they leave it for a while";
    case Refusal::gave_up: return "they gave up queueing for it a moment ago, so they leave it for a while";
    case Refusal::condition: return cat("its condition is false: ", activity.when.text);
    case Refusal::only_interrupts:
        return activity.reaction ? "it only starts as a reaction" : "it only starts as an interrupt";
    case Refusal::only_offered: return "it only starts when they pass an object that offers it";
    case Refusal::too_young: return "they are too young to go there by themselves";
    case Refusal::seen_to: return "someone else has lately done it for the household";
    case Refusal::no_thing: return "nothing that it fetches lies within reach";
    case Refusal::only_committed: return "it only starts when a schedule, a post or someone else calls them to it";
    case Refusal::commitment_soon: return "they would have to leave for an appointment or a post almost at once";
    case Refusal::shortage:
        return shortage_text(content, {candidate.shortage, candidate.need},
                             activity.choosing ? "whoever fits" : places());
    case Refusal::no_home:
    case Refusal::no_work:
    case Refusal::no_place:
    case Refusal::unbuilt:
    case Refusal::no_such_slot:
    case Refusal::cut_off:
    case Refusal::locked:
    case Refusal::too_far:
    case Refusal::not_theirs:
    case Refusal::closed:
    case Refusal::unstaffed:
    case Refusal::full: return objection_text(content, map, failure_cause_of(candidate.refusal), activity.target);
    case Refusal::unknown_place:
        return cat("they know of no ", activity.target.kind ? map.kinds[activity.target.kind].name : "place for it");
    case Refusal::all_explored: return "there is nowhere left that they have not seen";
    case Refusal::nobody: return nobody_fits(*activity.choosing);
    case Refusal::outranked: return "something higher among their priorities comes first";
    case Refusal::worthless: return "its gain and its vote come to nothing; see their wants";
    case Refusal::would_be_interrupted: return cat("going there would at once set off ", other());
    case Refusal::leaves_no_time: return cat("it would leave no time for the daily minimum of ", other());
    case Refusal::duty_first: return "a duty comes first";
    case Refusal::too_low:
        return cat(content.needs[candidate.need].name, " is under its threshold of ",
                   level_value(option.stops.front().level), ", or soon would be");
    case Refusal::too_late: return "its period is nearly over";
    case Refusal::others_waiting: return "they have just done it, and others are waiting for a slot";
    case Refusal::no_help: return cat("it would not raise ", content.needs[need].name);
    }
    return {};
}

} // namespace populace::api
