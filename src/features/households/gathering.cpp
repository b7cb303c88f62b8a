// Carries out the two activity keys by which a household acts as one: `household_joins`, which draws those who are at
// home into a meal or into receiving a guest, and `one_per_household`, which has the others leave a chore to whoever
// began it. Both touch other people's rows, so a worker thread gives up the turn, but only in a household of several.

#include "features/households/membership.hpp"
#include "features/households/module.hpp"
#include "features/households/queries.hpp"
#include "sim/option_evaluator.hpp"
#include "sim/stage_runner.hpp"
#include "sim/system.hpp"
#include "sim/turns.hpp"

namespace populace::households {
namespace {

class Gathering final : public PersonSystem {
public:
    explicit Gathering(Simulation& sim)
        : sim_(sim), content_(sim.content), state_(sim.state), receives_(content_.activities.size()) {
        for (const Activity& activity : content_.activities) {
            for (const ActivityId joined : activity.sharing.joins) {
                receives_[joined] |= static_cast<std::uint8_t>(activity.sharing.visits());
            }
        }
    }

    Position position() const override { return Position::last; }

    void choice_made(PersonId id, const Intent* intent) override {
        if (intent == nullptr) {
            return;
        }
        const Option& option = content_.archetypes[state_.people[id].archetype].options[intent->option];
        const Sharing& sharing = content_.activities[option.activity].sharing;
        if (sharing.rest > 0 && has_housemates(id) && !sim_.abandon_speculation()) {
            const std::size_t row = household_of(state_, id) * content_.households.chores;
            state_.households.chores[row + sharing.chore] = {id, state_.now() + sharing.rest};
        }
    }

    void stay_began(PersonId id) override {
        const Frame& frame = state_.people[id].top;
        const Activity& activity = content_.activities[frame.activity];
        if ((activity.sharing.joins.empty() && !activity.sharing.visits()) || is_gathering_ ||
            frame.stage + 1U != activity.stages.size() || (!activity.sharing.visits() && !has_housemates(id)) ||
            sim_.abandon_speculation()) {
            return;
        }
        // Those who join begin stays of their own, which must not gather anyone in turn.
        is_gathering_ = true;
        gather(id, activity.sharing);
        is_gathering_ = false;
    }

    /// Guests leave when the last adult who was receiving them is called away.
    void stage_left(PersonId id) override {
        if (!is_receiving(id) || household_of(state_, id) == none || sim_.abandon_speculation()) {
            return;
        }
        const std::uint32_t household = household_of(state_, id);
        bool is_last = true;
        each_of(state_, household, [&](PersonId other) {
            is_last = is_last && (other == id || !is_receiving(other) || !is_adult(content_, state_, other));
        });
        const auto send_home = [&](std::uint32_t guests) {
            each_of(state_, guests, [&](PersonId guest) {
                const Frame& frame = state_.people[guest].top;
                if (state_.households.members[guest].visiting == household && frame.flags.has(FrameFlag::running) &&
                    content_.activities[frame.activity].sharing.visits()) {
                    sim_.stages.hurry(guest);
                }
            });
        };
        if (is_last) {
            each_kin_household(state_, household, send_home);
            each_friend_household(state_, household, send_home);
        }
    }

    bool allows_speculation() const override { return true; }
    void copy_for_worker(Simulation& worker) const override { worker.systems.make<Gathering>(worker); }

private:
    bool is_receiving(PersonId id) const {
        const ActivityId activity = state_.people[id].top.activity;
        return activity && receives_[content_.activities[activity].base] != 0;
    }

    bool has_housemates(PersonId id) const {
        const Households& all = state_.households;
        return household_of(state_, id) != none &&
               (all.links[id].next_member || all.first_members[all.members[id].household] != id);
    }

    /// Has those of the household who are at home join the person. A guest who finds no adult in goes away again.
    void gather(PersonId id, const Sharing& sharing) {
        const Member& member = state_.households.members[id];
        bool is_received = false;
        each_of(state_, sharing.visits() ? member.visiting : member.household, [&](PersonId other) {
            if (other != id && state_.people[other].at.place == state_.people[id].at.place &&
                is_in(content_, state_, other)) {
                const bool joined = join(other, id, sharing);
                is_received = is_received || ((joined || sharing.joins.empty()) && is_adult(content_, state_, other));
            }
        });
        if (sharing.visits() && !is_received) {
            sim_.stages.hurry(id);
        }
    }

    /// Returns the person's option for the first of the activities that they have, or none.
    std::uint8_t option_among(PersonId id, std::span<const ActivityId> activities) const {
        const std::vector<Option>& options = content_.archetypes[state_.people[id].archetype].options;
        for (const ActivityId wanted : activities) {
            const auto found = std::ranges::find(
                options, wanted, [this](const Option& option) { return content_.activities[option.activity].base; });
            if (found != options.end()) {
                return static_cast<std::uint8_t>(found - options.begin());
            }
        }
        return Option::none;
    }

    /// Starts the person on their part in `leader`'s stay, to end with it, unless they are doing something that matters
    /// as much. Their activity's hours and `when` do not count. Returns true if they have joined.
    bool join(PersonId id, PersonId leader, const Sharing& sharing) {
        Person& person = state_.people[id];
        Candidate candidate;
        candidate.option = option_among(id, sharing.joins);
        if (candidate.option == Option::none || !person.flags.has(PersonFlag::in_stage) || person.depth > 0 ||
            person.flags.has(PersonFlag::ordered) || person.top.flags.has(FrameFlag::committed)) {
            return false;
        }
        const Activity& activity =
            content_.activities[content_.archetypes[person.archetype].options[candidate.option].activity];
        if (person.top.activity &&
            content_.activities[person.top.activity].priority >= std::max<std::uint8_t>(activity.priority, 1)) {
            return false;
        }
        sim_.turns.catch_up(id);
        OptionEvaluator(sim_.view, id).assess(candidate);
        // A false `when` hides any other refusal, so it is overlooked only where a home is sure to have what it takes.
        const bool is_merely_unwanted = candidate.refusal == Refusal::condition && activity.demands == Stage::none &&
                                        activity.target.slot == ordinary && activity.target.goal <= Goal::home &&
                                        sim_.map.admissions[person.home].slots == unlimited;
        if (!is_merely_unwanted &&
            (candidate.refusal != Refusal::none || (candidate.goal.place && candidate.goal.place != person.home))) {
            return false;
        }
        start_instead(sim_, id, candidate.option, activity.target.goal == Goal::here ? PlaceId{} : person.home,
                      Reason::joins, leader);
        if (const GameTime ends = state_.people[leader].ends;
            person.top.flags.has(FrameFlag::running) && ends != GameTime::never()) {
            person.ends = ends;
        }
        return true;
    }

    Simulation& sim_;
    const Content& content_;
    State& state_;
    Table<ActivityId, std::uint8_t> receives_; ///< 1 for an activity in which hosts join a guest.
    bool is_gathering_ = false;
};

} // namespace

bool is_in(const Content& content, const State& state, PersonId id) {
    const Person& person = state.people[id];
    return person.home && person.at.place == person.home && !person.flags.has(PersonFlag::walking) &&
           !host_of(content, state, id);
}

void add_gathering(Simulation& sim) { sim.systems.make<Gathering>(sim); }

} // namespace populace::households
