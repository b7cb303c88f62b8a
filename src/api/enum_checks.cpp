// Checks at compile time that the library's own enums have the same values as the C API's public constants. The API
// converts between the two by casting, so the build fails here if a value differs. This file produces no code.

#include "model/events.hpp"
#include "sim/decision.hpp"

#include <populace/populace.h>

namespace populace::api {
namespace {

constexpr bool same(auto ours, int public_value) { return static_cast<int>(ours) == public_value; }
constexpr bool is_bit(auto ours, int public_flag) { return 1 << static_cast<int>(ours) == public_flag; }

static_assert(same(Outcome::done, POPULACE_DONE));
static_assert(same(Outcome::failed, POPULACE_FAILED));
static_assert(same(Outcome::aborted, POPULACE_ABORTED));

static_assert(same(Severity::error, POPULACE_ERROR));
static_assert(same(Severity::warning, POPULACE_WARNING));
static_assert(same(Severity::repair, POPULACE_REPAIR));

static_assert(same(Bolt::as_written, POPULACE_AS_WRITTEN));
static_assert(same(Bolt::locked, POPULACE_LOCKED));
static_assert(same(Bolt::unlocked, POPULACE_UNLOCKED));

static_assert(same(orders::Order::Kind::hold, POPULACE_HOLD));
static_assert(same(orders::Order::Kind::go, POPULACE_GO));
static_assert(same(orders::Order::Kind::act, POPULACE_DO));
static_assert(same(orders::Order::Kind::follow, POPULACE_FOLLOW));
static_assert(same(orders::Order::Kind::escort, POPULACE_ESCORT));
static_assert(same(orders::Order::Kind::chase, POPULACE_CHASE));
static_assert(same(orders::Order::Kind::flee, POPULACE_FLEE));
static_assert(same(orders::Order::Kind::talk, POPULACE_TALK));
static_assert(same(orders::Order::Kind::jail, POPULACE_JAIL));

static_assert(same(Request::Kind::choice, POPULACE_ASK_CHOICE));
static_assert(same(Request::Kind::stage, POPULACE_ASK_STAGE));
static_assert(same(Request::Kind::walk, POPULACE_ASK_WALK));
static_assert(same(Request::Kind::transfer, POPULACE_ASK_TRANSFER));
static_assert(same(Request::Kind::death, POPULACE_ASK_DEATH));
static_assert(same(Request::Kind::body, POPULACE_ASK_BODY));
static_assert(same(Request::Kind::offer, POPULACE_ASK_OFFER));

static_assert(is_bit(Owned::bodies, POPULACE_OWNS_BODIES));
static_assert(is_bit(Owned::movement, POPULACE_OWNS_MOVEMENT));
static_assert(is_bit(Owned::transfers, POPULACE_OWNS_TRANSFERS));
static_assert(is_bit(Owned::deaths, POPULACE_OWNS_DEATHS));

static_assert(same(bodies::Tier::near, POPULACE_NEAR));
static_assert(same(bodies::Tier::middle, POPULACE_MIDDLE));
static_assert(same(bodies::Tier::far, POPULACE_FAR));

static_assert(same(bodies::Body::Phase::none, POPULACE_NO_PHASE));
static_assert(same(bodies::Body::Phase::approach, POPULACE_APPROACHING));
static_assert(same(bodies::Body::Phase::enter, POPULACE_ENTERING));
static_assert(same(bodies::Body::Phase::use, POPULACE_USING));
static_assert(same(bodies::Body::Phase::leave, POPULACE_LEAVING));

// The public values are one higher, because POPULACE_AS_OWNED comes before them.
static_assert(same(bodies::Mover::library, POPULACE_LIBRARY_MOVES - 1));
static_assert(same(bodies::Mover::advised, POPULACE_LIBRARY_ADVISES - 1));
static_assert(same(bodies::Mover::game, POPULACE_GAME_MOVES - 1));

// Only the first causes are cast. `cause_of` in explanations.cpp converts the later ones case by case, and gives a
// commitment the cause POPULACE_INVITED plus its kind.
static_assert(same(Cause::unrecorded, POPULACE_UNRECORDED));
static_assert(same(Cause::drawn, POPULACE_DRAWN));
static_assert(same(Cause::least_bad, POPULACE_LEAST_BAD));
static_assert(same(Cause::nothing_allowed, POPULACE_NOTHING_ALLOWED));
static_assert(same(Cause::interrupt, POPULACE_INTERRUPT));
static_assert(same(Cause::invited, POPULACE_INVITED));
static_assert(same(schedules::CommitmentKind::forced, POPULACE_FORCED - POPULACE_INVITED));
static_assert(same(schedules::CommitmentKind::schedule, POPULACE_SCHEDULED - POPULACE_INVITED));
static_assert(same(schedules::CommitmentKind::post, POPULACE_POSTED - POPULACE_INVITED));
static_assert(same(schedules::CommitmentKind::appointment, POPULACE_APPOINTED - POPULACE_INVITED));

static_assert(same(EventKind::activity_started, POPULACE_ACTIVITY_STARTED));
static_assert(same(EventKind::activity_ended, POPULACE_ACTIVITY_ENDED));
static_assert(same(EventKind::activity_paused, POPULACE_ACTIVITY_PAUSED));
static_assert(same(EventKind::activity_resumed, POPULACE_ACTIVITY_RESUMED));
static_assert(same(EventKind::stage_started, POPULACE_STAGE_STARTED));
static_assert(same(EventKind::trip_started, POPULACE_TRIP_STARTED));
static_assert(same(EventKind::trip_ended, POPULACE_TRIP_ENDED));
static_assert(same(EventKind::slot_taken, POPULACE_SLOT_TAKEN));
static_assert(same(EventKind::slot_freed, POPULACE_SLOT_FREED));
static_assert(same(EventKind::scene_joined, POPULACE_SCENE_JOINED));
static_assert(same(EventKind::scene_left, POPULACE_SCENE_LEFT));
static_assert(same(EventKind::idle_started, POPULACE_IDLE_STARTED));
static_assert(same(EventKind::weather_changed, POPULACE_WEATHER_CHANGED));
static_assert(same(EventKind::activity_stalled, POPULACE_ACTIVITY_STALLED));
static_assert(same(EventKind::made, POPULACE_MADE));
static_assert(same(EventKind::used, POPULACE_USED));
static_assert(same(EventKind::lost, POPULACE_LOST));
static_assert(same(EventKind::traded, POPULACE_TRADED));
static_assert(same(EventKind::transferred, POPULACE_TRANSFERRED));
static_assert(same(EventKind::contest_settled, POPULACE_CONTEST_SETTLED));
static_assert(same(EventKind::post_taken, POPULACE_POST_TAKEN));
static_assert(same(EventKind::post_left, POPULACE_POST_LEFT));
static_assert(same(EventKind::var_changed, POPULACE_VAR_CHANGED));
static_assert(same(EventKind::story, POPULACE_STORY));
static_assert(same(EventKind::cue, POPULACE_CUE));
static_assert(same(EventKind::order_arrived, POPULACE_ORDER_ARRIVED));
static_assert(same(EventKind::order_ended, POPULACE_ORDER_ENDED));
static_assert(same(EventKind::stage_ended, POPULACE_STAGE_ENDED));
static_assert(same(EventKind::appeared, POPULACE_APPEARED));
static_assert(same(EventKind::vanished, POPULACE_VANISHED));
static_assert(same(EventKind::died, POPULACE_DIED));
static_assert(same(EventKind::revived, POPULACE_REVIVED));
static_assert(same(EventKind::requested, POPULACE_REQUESTED));
static_assert(same(EventKind::request_cancelled, POPULACE_REQUEST_CANCELLED));
static_assert(same(EventKind::request_expired, POPULACE_REQUEST_EXPIRED));
static_assert(same(EventKind::action_started, POPULACE_ACTION_STARTED));
static_assert(same(EventKind::group_joined, POPULACE_GROUP_JOINED));
static_assert(same(EventKind::group_left, POPULACE_GROUP_LEFT));
static_assert(same(EventKind::group_led, POPULACE_GROUP_LED));
static_assert(same(EventKind::stimulus_raised, POPULACE_STIMULUS_RAISED));
static_assert(same(EventKind::noticed, POPULACE_NOTICED));
static_assert(same(EventKind::dropped, POPULACE_DROPPED));
static_assert(same(EventKind::landed, POPULACE_LANDED));
static_assert(same(EventKind::picked_up, POPULACE_PICKED_UP));
static_assert(same(EventKind::born, POPULACE_BORN));
static_assert(same(EventKind::built, POPULACE_BUILT));
static_assert(same(EventKind::wed, POPULACE_WED));
static_assert(same(EventKind::goal_reached, POPULACE_GOAL_REACHED));
static_assert(same(EventKind::learned, POPULACE_LEARNED));
static_assert(same(EventKind::door_passed, POPULACE_DOOR_PASSED));
static_assert(same(EventKind::queue_joined, POPULACE_QUEUE_JOINED));
static_assert(same(EventKind::queue_left, POPULACE_QUEUE_LEFT));
static_assert(same(EventKind::door_opened, POPULACE_DOOR_OPENED));
static_assert(same(EventKind::door_shut, POPULACE_DOOR_SHUT));
static_assert(same(EventKind::said, POPULACE_SAID));
static_assert(same(EventKind::buried, POPULACE_BURIED));
static_assert(same(EventKind::fined, POPULACE_FINED));
static_assert(same(EventKind::jailed, POPULACE_JAILED));
static_assert(same(EventKind::standing_changed, POPULACE_STANDING_CHANGED));
static_assert(same(EventKind::visit_began, POPULACE_VISIT_BEGAN));
static_assert(same(EventKind::visit_ended, POPULACE_VISIT_ENDED));
static_assert(same(EventKind::staked, POPULACE_STAKED));
static_assert(same(EventKind::cleared, POPULACE_CLEARED));
static_assert(same(EventKind::offered, POPULACE_OFFERED));
static_assert(event_kind_count == POPULACE_OFFERED + 1);

} // namespace
} // namespace populace::api
