#pragma once

#include "features/deeds/queries.hpp"

namespace populace::inline sim {

/// Why an option was ruled out. Among the reasons against a place, later ones are more telling.
enum class Refusal : std::uint8_t {
    none,
    outside_hours,
    outside_period,
    daily_maximum,
    backing_off,
    condition,
    only_interrupts,
    only_committed,
    only_offered,
    no_thing,
    no_home,
    no_work,
    no_place,
    unknown_place,
    all_explored,
    nobody,
    unbuilt,
    no_such_slot,
    cut_off,
    locked,
    too_far,
    not_theirs,
    closed,
    unstaffed,
    full,
    shortage,
    others_waiting,
    would_be_interrupted,
    leaves_no_time,
    commitment_soon,
    duty_first,
    too_low,
    too_late,
    no_help,
    outranked,
    worthless,
};

/// One option as it stood at a decision.
struct Candidate {
    std::uint8_t option = Option::none;
    Refusal refusal = Refusal::none;
    std::uint8_t need = 0; ///< The need, or the item, that a refusal speaks of.
    deeds::Shortage::Kind shortage = deeds::Shortage::Kind::none;
    ActivityId because; ///< The other activity that a refusal speaks of, or that this is a means to.
    nav::Reach goal{{}, 0};
    PersonId partner;
    float total = 0;
    Votes votes{};
};

/// In the order of the API's `populace_cause`, which has one for each kind of call, and more.
enum class Cause : std::uint8_t {
    unrecorded,
    drawn,
    least_bad,
    nothing_allowed,
    interrupt,
    invited,
    committed,
    asked,
    hosted,
    attracted,
    reacted,
    accompanies,
    planned,
    kept_to_plan,
    before_reload, ///< It was made under other content, and the API keeps its explanation.
};

/// A chooser's working, and so also its explanation: what `why` shows is what was used.
struct Decision {
    static constexpr Candidate blank{};

    GameTime time;
    Cause cause = Cause::unrecorded;
    std::size_t chosen = 0; ///< Among the candidates, unless nothing was allowed or they were invited.
    double roll = 0;
    std::optional<std::size_t> need; ///< The need that `lowest_need` set out to raise.
    std::size_t row = 0;             ///< By its cause: an interrupt, an object or a kind of stimulus.
    PersonId host;
    schedules::Commitment commitment;
    society::Plan plan; ///< It begins with what was chosen.
    std::size_t count = 0;
    std::array<Candidate, limits::options> all;

    void begin(GameTime now, Cause why) {
        time = now;
        cause = why;
        chosen = count = 0;
        roll = 0;
        need.reset();
        plan = {};
    }
    Candidate& add(std::size_t option) {
        Candidate& fresh = all[count++];
        fresh = blank;
        fresh.option = static_cast<std::uint8_t>(option);
        return fresh;
    }
    std::span<Candidate> candidates() { return {all.data(), count}; }
    std::span<const Candidate> candidates() const { return {all.data(), count}; }
};

/// What a chooser hands to the pass that commits. Without an option, the person idles.
struct Intent {
    std::uint8_t option = Option::none;
    bool asks = false; ///< They wait for the game to choose.
    nav::Reach goal;
    std::uint64_t turned_away = 0; ///< The options that were ruled out for want of a slot.
    society::Plan rest{};          ///< What a planner means to do afterwards.
};

/// The decision behind each frame of the people who are watched. It is not state, and changes no outcome.
class DecisionLog {
public:
    void watch(PersonId person, std::size_t frames) { records_[person].resize(frames); }
    void forget(PersonId person) { records_.erase(person); }

    void clear(PersonId person) {
        if (const auto found = records_.find(person); found != records_.end()) {
            std::ranges::for_each(found->second, [](Decision& each) { each.begin({}, Cause::unrecorded); });
        }
    }
    void each_watched(const auto& visit) const {
        for (const auto& [person, frames] : records_) {
            visit(person);
        }
    }

    /// Null unless the person is watched.
    Decision* record(PersonId person, std::size_t depth) {
        const auto found = records_.find(person);
        return found == records_.end() ? nullptr : &found->second[depth];
    }

private:
    std::map<PersonId, std::vector<Decision>> records_;
};

} // namespace populace::inline sim
