// Runs the lines. Someone who arrives without a slot takes one if it is free and nobody waits for it, and otherwise
// joins the place's line. They wait within the stage that brought them there, marked as `returning` so that it has no
// effects. Whatever frees a slot stirs the line, and the slot goes to the first who can use it as that game tick ends.

#include "features/queues/module.hpp"
#include "features/queues/queries.hpp"
#include "sim/movement.hpp"
#include "sim/reservations.hpp"
#include "sim/scheduler.hpp"
#include "sim/stage_runner.hpp"
#include "sim/system.hpp"
#include "sim/traveller.hpp"
#include "sim/turns.hpp"

namespace populace::queues {
namespace {

class Lines final : public PersonSystem {
public:
    explicit Lines(Simulation& sim) : sim_(sim), state_(sim.state), queues_(sim.state.queues) {
        reserve_for_play(due_, queues_.stirred.capacity());
    }

    std::optional<Progress> await_slot(PersonId id) override {
        const Person& person = state_.people[id];
        if (!person.flags.has(PersonFlag::in_stage)) {
            return arrive(id);
        }
        if (is_shut_for(id)) {
            return give_up(id, Leaving::closed);
        }
        return person.ends <= state_.now() ? give_up(id, Leaving::out_of_patience) : Progress::running;
    }

    void stage_left(PersonId id) override {
        if (rank_of(state_, id)) {
            leave(id, Leaving::called_away);
        }
    }

    bool allows_speculation() const override { return true; }
    bool allows_speculation_for(PersonId id) const override {
        return !is_slotless(state_, id) || state_.people[id].flags.has(PersonFlag::walking);
    }

    /// An edit to the map may have given a place more slots, or moved the ground under its line.
    void reconsider() override {
        for (const Waiter& waiter : queues_.waiters) {
            queues_.stir(waiter.place);
        }
    }

    GameTime next_tick() const override { return queues_.stirred.empty() ? GameTime::never() : state_.now() + 1; }

    void tick() override {
        due_.assign(queues_.stirred.begin(), queues_.stirred.end());
        queues_.stirred.clear();
        std::ranges::sort(due_);
        due_.erase(std::ranges::unique(due_).begin(), due_.end());
        for (const PlaceId place : due_) {
            serve(place);
            shuffle_up(place);
        }
    }

private:
    SlotName slot_wanted_by(PersonId id) const { return sim_.stage_of(state_.people[id].top).slot; }
    bool is_shut_for(PersonId id) const { return closing_time(sim_.view, id) <= state_.now(); }

    bool has_slot_for(PersonId id) const {
        const Frame& top = state_.people[id].top;
        const SlotName name = slot_wanted_by(id);
        return name == ordinary ? can_book(sim_.map, state_, {top.place, {}, {}, top.flags.has(FrameFlag::visitor)})
                                : Traveller(sim_.view, id).has_named_slot(top.place, name, id) == Refusal::none;
    }

    Progress arrive(PersonId id) {
        Person& person = state_.people[id];
        const PlaceId place = person.top.place;
        if (person.at.place != place) {
            return sim_.stages.fail({FailureCause::no_route});
        }
        const std::span<const Waiter> line = queues_.line_at(place);
        const auto comes_first = [&](const Waiter& other) {
            return slot_wanted_by(other.person) == slot_wanted_by(id) && has_slot_for(other.person);
        };
        if (has_slot_for(id) && std::ranges::none_of(line, comes_first)) {
            return take_slot(id, std::nullopt);
        }
        const Settings& settings = sim_.map.fitting_of(place).queue;
        if (is_shut_for(id) || line.size() >= settings.longest) {
            return give_up(id, is_shut_for(id) ? Leaving::closed : Leaving::too_long);
        }
        announce(EventKind::queue_joined, id, 0, static_cast<double>(line.size()));
        queues_.waiters.insert(std::ranges::upper_bound(queues_.waiters, place, {}, &Waiter::place),
                               {place, id, state_.now()});
        person.top.flags.set(FrameFlag::returning);
        return sim_.stages.hold(id, std::min(state_.now() + settings.patience, closing_time(sim_.view, id)));
    }

    /// Gives the person their slot, and has them walk to it. `spot` is where they stood in line, if they did.
    Progress take_slot(PersonId id, const std::optional<Spot>& spot) {
        Person& person = state_.people[id];
        const PlaceId place = person.top.place;
        const SlotName name = slot_wanted_by(id);
        person.top.flags.set(FrameFlag::returning, !sim_.stage_of(person.top).goes());
        sim_.reservations.release(id);
        sim_.reservations.claim(id, place, name);
        const Progress progress =
            sim_.movement.set_out(id, {place, 0}, person.top.flags.has(FrameFlag::keeps_hours), name);
        if (progress != Progress::finished || !spot) {
            return progress;
        }
        return sim_.movement.walk(id, person.at, length_between(spot->point, sim_.view.navigator.point(person.at)));
    }

    Progress give_up(PersonId id, Leaving why) {
        leave(id, why);
        Backoff& backoff = state_.cold_row(id).backoff;
        backoff.gave_up = state_.people[id].top.option;
        backoff.gave_up_at = state_.now();
        if (why == Leaving::closed) {
            return sim_.stages.fail_as_shut(id);
        }
        return sim_.stages.fail(
            {why == Leaving::too_long ? FailureCause::queue_too_long : FailureCause::out_of_patience});
    }

    /// Takes the person out of their line, if they are in it, and tells the game why they go.
    void leave(PersonId id, Leaving why) {
        const PlaceId place = state_.people[id].top.place;
        const auto line = std::ranges::equal_range(queues_.waiters, place, {}, &Waiter::place);
        const auto own = std::ranges::find(line, id, &Waiter::person);
        const Seconds waited = own != line.end() ? state_.now() - own->since : 0;
        announce(EventKind::queue_left, id, static_cast<std::uint32_t>(why), static_cast<double>(waited));
        if (own != line.end()) {
            queues_.waiters.erase(own);
            state_.place_changes.note(place);
            queues_.stir(place);
        }
    }

    void announce(EventKind kind, PersonId id, std::uint32_t detail, double amount) {
        const Frame& top = state_.people[id].top;
        sim_.events.raise({kind, state_.now(), id, top.activity, top.place, {}, detail, amount});
    }

    /// Goes down the line, and gives out whatever slots are free. If the place has shut, it wakes them to leave.
    void serve(PlaceId place) {
        for (std::size_t rank = 0; rank < queues_.line_at(place).size();) {
            const PersonId id = queues_.line_at(place)[rank].person;
            if (is_shut_for(id)) {
                sim_.scheduler.wake_next_tick(id);
            } else if (has_slot_for(id) && !sim_.map.admissions[place].gone) {
                const std::optional<Spot> spot = spot_of(sim_.view.navigator, state_, id);
                sim_.turns.catch_up(id);
                leave(id, Leaving::served);
                sim_.stages.leave_stage(id);
                sim_.stages.proceed(id, take_slot(id, spot));
                sim_.scheduler.wake_next_tick(id);
                continue;
            }
            ++rank;
        }
    }

    /// Has each body in the line step to where it now belongs.
    void shuffle_up(PlaceId place) {
        for (const Waiter& waiter : queues_.line_at(place)) {
            if (state_.people[waiter.person].flags.has(PersonFlag::embodied)) {
                sim_.body_lod->moved(waiter.person);
            }
        }
    }

    Simulation& sim_;
    State& state_;
    Queues& queues_;
    Array<PlaceId> due_; ///< The places that `tick` is working through.
};

} // namespace

void add_systems(Simulation& sim) {
    if (sim.content.has_queues) {
        sim.systems.make<Lines>(sim);
    }
}

} // namespace populace::queues
