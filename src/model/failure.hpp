// Why an activity failed or was aborted. The cause goes into the event that ends the activity and, for a person whom
// the game watches, into the decision log. It is not saved.

#pragma once

#include <array>
#include <cstdint>

namespace populace::inline model {

enum class FailureCause : std::uint8_t {
    none,
    closed,
    unstaffed,
    full,
    locked,
    no_route,
    too_far, ///< The place is beyond `max_walk`.
    not_theirs,
    unbuilt,
    no_such_slot,
    no_place, ///< There is no such place, or none that the person knows of.
    no_home,
    no_work,
    condition, ///< The activity's `when` is false.
    shortage,  ///< The stage's deeds cannot begin, as when goods are sold out.
    no_partner,
    partner_left,
    declined,   ///< A player did not take up the offer of company.
    not_caught, ///< The person did not catch up with whoever they were after.
    lost_contest,
    queue_too_long,
    out_of_patience,
    no_thing,    ///< Nothing that the stage fetches can be picked up.
    no_stimulus, ///< The stage goes to a stimulus, but an order started the activity.
    not_an_explorer,
    stuck, ///< The person's body could not get through.
    refused_by_game,
    no_answer, ///< The game did not answer a request in time.
    interrupted,
    called_away, ///< A commitment, a group or the household has another use for the person.
    ordered,
    lapsed, ///< The day plan or the `when` of the entry that called the person has stopped fitting.
    hours_over,
    trigger_over, ///< A paused interrupt is no longer needed.
    reset,        ///< The person has died, or the game has changed or removed them.
};

/// The words by which the game knows the causes, in the order of `FailureCause`.
constexpr auto failure_cause_names =
    std::to_array<const char*>({"none",           "closed",          "unstaffed",  "full",         "locked",
                                "no_route",       "too_far",         "not_theirs", "unbuilt",      "no_such_slot",
                                "no_place",       "no_home",         "no_work",    "condition",    "shortage",
                                "no_partner",     "partner_left",    "declined",   "not_caught",   "lost_contest",
                                "queue_too_long", "out_of_patience", "no_thing",   "no_stimulus",  "not_an_explorer",
                                "stuck",          "refused_by_game", "no_answer",  "interrupted",  "called_away",
                                "ordered",        "lapsed",          "hours_over", "trigger_over", "reset"});
static_assert(failure_cause_names.size() == static_cast<std::size_t>(FailureCause::reset) + 1);

} // namespace populace::inline model
