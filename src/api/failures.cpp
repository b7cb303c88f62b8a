// The C API's list of a watched person's recent failures. The simulation logs each as a `LoggedFailure`, and this file
// puts it into words.

#include "api/handle.hpp"
#include "api/reason_text.hpp"

using namespace populace;
using namespace populace::api;

namespace {

/// Returns the phrase for a cause that does not lie in a place, or null for one that does.
const char* placeless_cause_text(FailureCause cause) {
    switch (cause) {
    case FailureCause::partner_left: return "whoever they were with, or had come for, has gone";
    case FailureCause::declined: return "the player did not take up their offer";
    case FailureCause::not_caught: return "they did not catch up with whoever they were after";
    case FailureCause::lost_contest: return "they lost the contest";
    case FailureCause::queue_too_long: return "the queue was too long to join";
    case FailureCause::out_of_patience: return "they ran out of patience in the queue";
    case FailureCause::no_thing: return "nothing that it fetches could be picked up";
    case FailureCause::no_stimulus: return "an order started it, so there was no stimulus to go to";
    case FailureCause::not_an_explorer: return "they know every place, so they cannot explore";
    case FailureCause::stuck: return "their body could not get through";
    case FailureCause::refused_by_game: return "the game refused or ended it";
    case FailureCause::no_answer: return "the game did not answer in time";
    case FailureCause::interrupted: return "something more pressing came up, and they could not go back to it";
    case FailureCause::called_away: return "a schedule, an appointment, a post or other people called them away";
    case FailureCause::lapsed: return "the day plan or the entry that called them stopped fitting";
    case FailureCause::ordered: return "an order took its place, or its own order ended";
    case FailureCause::hours_over: return "its hours were over";
    case FailureCause::trigger_over: return "what had set it off was over";
    case FailureCause::reset: return "they died, or the game changed them";
    default: return nullptr;
    }
}

/// Returns why the place, or with no place the stage's whole target, would not do.
std::string place_failure_text(const world::World& world, const LoggedFailure& failure, const Stage& stage,
                               PlaceId place) {
    const Content& content = world.content;
    if (!place && (failure.place || !stage.goes())) {
        return failure.cause == FailureCause::no_route ? "there was no route" : "the place for it has gone";
    }
    const Target target = place ? Target{Goal::place, {}, stage.slot, place} : stage.target;
    std::string text = objection_text(content, world.map, failure.cause, target);
    if (place && failure.cause == FailureCause::closed) {
        if (const Schedule& hours = content.schedules[world.map.admissions[place].hours];
            !hours.at(failure.time).open) {
            text = cat(world.map.places[place].name, " is closed", until_open(hours, failure.time));
        }
    }
    const bool had_choice =
        place && stage.goes() && world.map.places_of(stage.target).size() > 1 && failure.outcome == Outcome::failed;
    return had_choice ? cat(text, ", and no other ", world.map.kinds[stage.target.kind].name, " would do") : text;
}

std::string failure_text(const world::World& world, const LoggedFailure& failure, const Stage& stage, PlaceId place) {
    const std::string condition = failure.condition ? failure.condition->snapshot.condition().text : "";
    if (failure.cause == FailureCause::condition) {
        return cat("its condition is false", condition.empty() ? "" : ": ", condition);
    }
    if (failure.cause == FailureCause::no_partner) {
        return condition.empty() ? "nobody was free to be their partner" : "nobody who was free fits: " + condition;
    }
    if (failure.cause == FailureCause::shortage) {
        const std::string other = place ? world.map.places[place].name : places_for(world.map, stage.target);
        return shortage_text(world.content, failure.shortage, stage.together ? "their partner" : other);
    }
    if (failure.gave_way_to) {
        const std::string& other = world.content.activities[failure.gave_way_to].name;
        return failure.cause == FailureCause::interrupted ? cat(other, " came first, and they could not go back to it")
                                                          : cat("they were called away to ", other);
    }
    const char* text = placeless_cause_text(failure.cause);
    return text != nullptr ? text : place_failure_text(world, failure, stage, place);
}

populace_failure describe_failure(const world::World& world, const LoggedFailure& failure, ClauseLists& lists) {
    const Stage& stage = world.content.activities[failure.activity].stages[failure.stage];
    const PlaceId place = failure.place ? inner(world, populace_place{*failure.place + std::uint64_t{1}}) : PlaceId{};
    populace_failure out{};
    out.activity = outer(world.content, failure.activity);
    out.outcome = static_cast<populace_outcome>(failure.outcome);
    out.stage = failure.is_missed ? "" : stage.name.c_str();
    out.stage_number = failure.is_missed ? 0 : failure.stage + 1U;
    out.count = failure.count;
    out.first_time = failure.first_time.count;
    out.time = failure.time.count;
    out.place = outer(world, place);
    out.cause = failure_cause_names.at(static_cast<std::size_t>(failure.cause));
    out.reason = lists.keep(failure_text(world, failure, stage, place));
    out.clauses =
        lists.add(world, failure.condition ? std::span(&*failure.condition, 1) : std::span<const TestedCondition>{});
    return out;
}

} // namespace

populace_status populace_get_failures(populace_world* world, populace_person person, populace_array* failures) {
    return about_person(world, person, failures != nullptr, [&](world::World& in, PersonId id) {
        world->failures.clear();
        world->failure_clauses.clear();
        if (const DecisionLog::Records* records = in.decision_log.records_of(id)) {
            for (LoggedFailure failure : records->failures) {
                if (failure.time > in.state.now()) {
                    failure.drop_last_repeat();
                }
                if (failure.count > 0) {
                    world->failures.push_back(describe_failure(in, failure, world->failure_clauses));
                }
            }
            std::ranges::stable_sort(world->failures, std::greater{}, &populace_failure::time);
        }
        *failures = array_of(world->failures);
        return POPULACE_OK;
    });
}
