// Decides who takes a turn in each tick. The world calls `gather` once a tick for the batch, which is the list of
// people to wake. A budget limits the batch, so that a mass reaction is spread over ticks: people whose timers are due
// beyond the budget wait in the backlog. After a change in the environment, a sweep goes round the population, a
// budget's worth each game tick, and wakes everyone or those outdoors. People with bodies can be seen, so the budget
// never holds them back.

#include "sim/wake_queue.hpp"

namespace populace::inline sim {
namespace {

/// A sweep of everyone, or a backlog of everyone, takes at most this many game ticks.
constexpr std::size_t ticks_for_everyone = 200;
/// People with bodies do not wait for the main sweep. They have their own, which takes this many play ticks.
constexpr std::uint32_t ticks_for_bodies = 18;
/// While a large population is watched, the people whom a game tick wakes take their turns in slices of the following
/// game second, so that no one rendered frame has them all. At 60 frames a second and a time scale of 10, each slice
/// falls in a frame of its own.
constexpr std::int64_t slices = 5;
constexpr std::int64_t slice_ns = 168'000'000;
constexpr std::size_t smallest_budget = 256;
/// Timers wake at least one in this many people in a game tick. That is more than fall due on an ordinary day, and
/// spreads a burst, as at closing time, more thinly than a backlog of everyone can be.
constexpr std::size_t ticks_at_ease = 500;
/// How many people ahead of the present one are prefetched.
constexpr std::size_t people_ahead = 16;

std::size_t budget_for(std::size_t people) { return std::max(smallest_budget, (people / ticks_for_everyone) + 1); }

/// Returns how many people timers may wake in a tick: enough that nobody waits for more than `ticks_for_everyone`.
std::size_t timer_budget_for(std::size_t people, std::size_t rush) {
    return std::max(budget_for(rush), (people / ticks_at_ease) + 1);
}

} // namespace

WakeQueue::WakeQueue(State& state, Timers& timers)
    : state_(state), timers_(timers), budget_(budget_for(state.people.size())) {
    // Sorting swaps these lists about, so each needs room for the longest.
    for (Array<std::uint32_t>* list : {&batch_, &due_, &spare_}) {
        list->reserve((2 * state.people.size()) + (2 * budget_));
    }
    state.backlog.waiting.reserve(is_large(state) ? 4 * budget_ : 0);
}

void WakeQueue::schedule_first_choices() {
    for (const PersonId id : state_.people.ids()) {
        state_.people[id].wake = state_.now() + static_cast<Seconds>(state_.begun + (id.index / budget_));
    }
    state_.backlog.rush = budget_ > smallest_budget ? static_cast<std::uint32_t>(state_.people.size()) : 0;
}

void WakeQueue::rebuild_timers() {
    for (const PersonId id : state_.people.ids()) {
        const Person& person = state_.people[id];
        if (person.wake != GameTime::never() && (person.wake > state_.now() || state_.begun == 0)) {
            timers_.game.add(person.wake.count, id.index);
        }
        if (person.play_wake != PlayTime::never() && person.play_wake > state_.clock.play) {
            timers_.play.add(person.play_wake.count, id.index);
        }
        timers_.set_exposed(id, person.exposure != Exposure::sheltered);
    }
}

void WakeQueue::raise(Alarm alarm) {
    const auto everyone = static_cast<std::uint32_t>(state_.people.size());
    if (alarm != Alarm::nobody) {
        (alarm == Alarm::everyone ? state_.backlog.sweep_everyone : state_.backlog.sweep_exposed) = everyone;
        // Bodies need no sweep of their own if the main sweep is over in one tick.
        state_.backlog.sweep_bodies =
            state_.sight.bodies.empty() || everyone <= budget_for(everyone) ? 0 : ticks_for_bodies;
    }
}

bool WakeQueue::busy() const {
    const Backlog& backlog = state_.backlog;
    return backlog.size > 0 || backlog.rush > 0 || backlog.sweep_exposed > 0 || backlog.sweep_everyone > 0;
}

/// Moves the people whose timers are due into the batch or, once the budget is spent, into the backlog. `timer_of`
/// gives a person's real timer, since the wheel also holds stale entries and those for later turns of the wheel.
void WakeQueue::take_due(TimerWheel& wheel, std::uint32_t tick, const auto& timer_of) {
    due_.clear();
    wheel.take(tick, due_);
    for (std::size_t i = 0; i < std::min(due_.size(), people_ahead); ++i) {
        prefetch(&state_.people[PersonId(due_[i])]);
    }
    sort_distinct(due_, spare_);
    Backlog& backlog = state_.backlog;
    for (std::size_t i = 0; i < due_.size(); ++i) {
        if (i + people_ahead < due_.size()) {
            prefetch(&state_.people[PersonId(due_[i + people_ahead])]);
        }
        Person& person = state_.people[PersonId(due_[i])];
        const std::uint32_t timer = timer_of(person).count;
        if (timer != tick) {
            if (timer > tick && timer != UINT32_MAX && wheel.same_bucket(timer, tick)) {
                wheel.add(timer, due_[i]);
            }
        } else if (batch_.size() < timer_budget_ || person.flags.has(PersonFlag::embodied)) {
            batch_.push_back(due_[i]);
        } else if (!person.flags.has(PersonFlag::queued)) {
            person.flags.set(PersonFlag::queued);
            backlog.queue[(backlog.head + backlog.size++) % backlog.queue.size()] = PersonId(due_[i]);
        }
    }
}

void WakeQueue::take_backlog() {
    Backlog& backlog = state_.backlog;
    for (; backlog.size > 0 && batch_.size() < timer_budget_; --backlog.size) {
        PersonId& first = backlog.queue[backlog.head];
        state_.people[first].flags.clear(PersonFlag::queued);
        batch_.push_back(first.index);
        first = {};
        backlog.head = static_cast<std::uint32_t>((backlog.head + 1) % backlog.queue.size());
    }
}

void WakeQueue::take_sweep() {
    Backlog& backlog = state_.backlog;
    for (std::size_t passed = 0; passed < budget_ && (backlog.sweep_everyone > 0 || backlog.sweep_exposed > 0);
         ++passed) {
        if (backlog.sweep_everyone > 0 || timers_.is_exposed(backlog.sweep_at)) {
            batch_.push_back(backlog.sweep_at);
        }
        backlog.sweep_everyone -= backlog.sweep_everyone > 0 ? 1 : 0;
        backlog.sweep_exposed -= backlog.sweep_exposed > 0 ? 1 : 0;
        backlog.sweep_at = backlog.sweep_at + 1 == state_.people.size() ? 0 : backlog.sweep_at + 1;
    }
}

std::int64_t WakeQueue::next_slice_ns() const {
    const std::int64_t now = state_.clock.game_ns;
    return state_.backlog.waiting.empty() ? INT64_MAX : now + slice_ns - (now % Clock::ns_per_second % slice_ns);
}

/// Moves an even share of the waiting people into the batch, so that the last slice takes all who are left.
void WakeQueue::take_slice() {
    Array<std::uint32_t>& waiting = state_.backlog.waiting;
    const auto left = static_cast<std::size_t>(slices + 1 - (state_.clock.game_ns % Clock::ns_per_second / slice_ns));
    const std::size_t staying = waiting.size() - ((waiting.size() + left - 1) / left);
    for (; waiting.size() > staying; waiting.pop_back()) {
        prefetch(&state_.people[PersonId(batch_.emplace_back(waiting.back()))]);
    }
    sort_distinct(batch_, spare_);
}

/// Adds this play tick's share of the people with bodies to the batch.
void WakeQueue::take_bodies() {
    const std::uint32_t part = state_.clock.play.count % ticks_for_bodies;
    for (const bodies::Body& body : state_.sight.bodies) {
        if (body.status == bodies::Body::Status::lent && body.person.index % ticks_for_bodies == part) {
            batch_.push_back(body.person.index);
        }
    }
    --state_.backlog.sweep_bodies;
}

std::span<const std::uint32_t> WakeQueue::gather(bool game_tick, bool play_tick) {
    // A stale timer can cause a play tick that the same world would not run after a save and a load. To keep the two
    // alike, only game ticks work off the backlog and the main sweep.
    batch_.clear();
    budget_ = budget_for(state_.people.size());
    timer_budget_ = timer_budget_for(state_.people.size(), state_.backlog.rush);
    if (game_tick) {
        take_backlog();
        take_due(timers_.game, state_.now().count, [](const Person& person) { return person.wake; });
    }
    if (play_tick) {
        take_due(timers_.play, state_.clock.play.count, [](const Person& person) { return person.play_wake; });
    }
    if (game_tick) {
        state_.backlog.rush = batch_.size() < timer_budget_ ? 0 : std::max(state_.backlog.rush, state_.backlog.size);
        take_sweep();
    }
    if (play_tick && is_sweeping_bodies()) {
        take_bodies();
    }
    sort_distinct(batch_, spare_);
    if (game_tick && is_large(state_) && !state_.sight.bodies.empty()) {
        state_.backlog.waiting.assign(batch_.rbegin(), batch_.rend());
        batch_.clear();
    } else if (!state_.backlog.waiting.empty() && state_.clock.game_ns % Clock::ns_per_second % slice_ns == 0) {
        take_slice();
    }
    return batch_;
}

} // namespace populace::inline sim
