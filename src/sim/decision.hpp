// The records of how a person chooses an activity. A chooser lists a `Candidate` for each option (an activity as the
// person's archetype may do it) in a `Decision`, and hands the result to the kernel as an `Intent`. For people whom the
// game watches, the `DecisionLog` keeps the decisions so that the API can explain them.

#pragma once

#include "expr/clauses.hpp"
#include "features/deeds/queries.hpp"
#include "model/failure.hpp"

namespace populace::inline sim {

/// Why an option was ruled out. The order matters among the reasons against a place: of those that a failed search
/// meets, it reports the one that comes last in this list, as the most informative.
enum class Refusal : std::uint8_t {
    none,
    outside_hours,
    outside_period,
    daily_maximum,
    backing_off,     ///< It failed or took no time a moment ago.
    gave_up,         ///< The person gave up queueing for it a moment ago.
    condition,       ///< Its `when` is false.
    only_interrupts, ///< It starts only as an interrupt or a reaction.
    only_committed,  ///< It starts only from a commitment, such as an appointment or a post.
    only_offered,    ///< It starts only when an object offers it.
    too_young,       ///< It would take a small child away from whoever is minding them.
    seen_to,         ///< Someone else of the household has lately done it for them all.
    no_thing,        ///< Nothing that it fetches is within reach.
    no_home,
    no_work,
    no_place,
    unknown_place, ///< The person explores, and knows no place for it.
    all_explored,
    nobody, ///< No acquaintance nearby fits as a partner.
    unbuilt,
    no_such_slot,
    cut_off, ///< No route leads to the place.
    locked,
    too_far,    ///< The place is beyond `max_walk`.
    not_theirs, ///< The place is someone else's.
    closed,
    unstaffed,
    full,
    shortage,       ///< Its deeds cannot begin, as when goods are sold out.
    others_waiting, ///< The person has just done it, and others want the slot.
    would_be_interrupted,
    leaves_no_time,  ///< It would leave no time for another activity's daily minimum.
    commitment_soon, ///< The person would have to leave for a commitment almost at once.
    duty_first,
    too_low,   ///< A need is, or would soon be, under the threshold that stops this duty.
    too_late,  ///< The duty's period is nearly over.
    no_help,   ///< It would not raise the need that `lowest_need` set out to raise.
    outranked, ///< Something higher among the person's priorities comes first.
    worthless, ///< Its gain and its vote come to nothing.
};

/// Returns the cause of a failure that comes of a refusal by a place, or `none` for any other refusal.
constexpr FailureCause failure_cause_of(Refusal refusal) {
    switch (refusal) {
    case Refusal::condition: return FailureCause::condition;
    case Refusal::no_home: return FailureCause::no_home;
    case Refusal::no_work: return FailureCause::no_work;
    case Refusal::no_place:
    case Refusal::unknown_place: return FailureCause::no_place;
    case Refusal::unbuilt: return FailureCause::unbuilt;
    case Refusal::no_such_slot: return FailureCause::no_such_slot;
    case Refusal::cut_off: return FailureCause::no_route;
    case Refusal::locked: return FailureCause::locked;
    case Refusal::too_far: return FailureCause::too_far;
    case Refusal::not_theirs: return FailureCause::not_theirs;
    case Refusal::closed: return FailureCause::closed;
    case Refusal::unstaffed: return FailureCause::unstaffed;
    case Refusal::full: return FailureCause::full;
    case Refusal::shortage: return FailureCause::shortage;
    default: return FailureCause::none;
    }
}

/// Why a stage cannot go on.
struct StageFailure {
    FailureCause cause = FailureCause::none;
    /// The place that refused the person, which is none if there was no place to try. Without a value, the failure is
    /// put down to the place that the activity is at.
    std::optional<PlaceId> place{};
    deeds::Shortage shortage{};
    ActivityId gave_way_to{}; ///< The activity that interrupted the person or called them away, if one did.
};

/// Returns the failure of an activity that another one has displaced.
inline StageFailure giving_way(FailureCause cause, ActivityId other) { return {cause, {}, {}, other}; }

/// A condition as it stood when it was tested for a person whom the game watches.
struct TestedCondition {
    Snapshot snapshot;
    Holder about{};        ///< The partner or the place that it was tested for, if any.
    ActivityId reaction{}; ///< The reaction that it belongs to, if it was tested for a stimulus.
};

/// One option as it stood at a decision.
struct Candidate {
    std::uint8_t option = Option::none;
    Refusal refusal = Refusal::none;
    std::uint8_t need = 0; ///< The need, or the item, that a refusal speaks of.
    deeds::Shortage::Kind shortage = deeds::Shortage::Kind::none;
    ActivityId because;     ///< The other activity that a refusal speaks of, or that this one supplies.
    nav::Reach goal{{}, 0}; ///< The place that it would go to, if any, and the length of the walk.
    PersonId partner;       ///< The person that it would go to, for an activity that is `choosing`.
    float total = 0;        ///< The chooser's score.
    Votes votes{};
};

/// What started an activity. The values up to `invited` match the API's `populace_cause`, which goes on with one value
/// for each kind of commitment, and more.
enum class Cause : std::uint8_t {
    unrecorded, ///< The decision was not logged.
    drawn,      ///< A chooser drew it from the candidates.
    least_bad,  ///< No candidate had a positive total, so the highest was taken.
    nothing_allowed,
    interrupt,
    invited, ///< Another person picked this one as a partner.
    committed,
    asked,     ///< The game has been asked to choose, and has yet to answer.
    hosted,    ///< The game chose it.
    attracted, ///< A smart object offered it.
    reacted,
    accompanies, ///< The person walks with a group.
    household,   ///< `Decision::row` is a `households::Reason`.
    planned,
    kept_to_plan,
    before_reload, ///< It was decided under other content, and the API keeps its explanation.
};

/// A chooser's working data for one choice. It is also the explanation, so the game sees what was really used.
struct Decision {
    static constexpr Candidate blank{};

    GameTime time;
    Cause cause = Cause::unrecorded;
    std::size_t chosen = 0; ///< A position among the candidates, unless nothing was allowed or the person was invited.
    double roll = 0;        ///< The random number that picked among the candidates.
    std::optional<std::size_t> need; ///< The need that `lowest_need` set out to raise.
    std::size_t row = 0; ///< Depending on `cause`, the index of an interrupt, an object or a kind of stimulus.
    PersonId host;       ///< The inviter, the group's leader or the stimulus's source.
    schedules::Commitment commitment;
    society::Plan plan; ///< A planner's steps, beginning with the chosen one.
    /// The conditions that ruled options out, each with its option. Only an explained decision has any.
    std::vector<std::pair<std::uint8_t, TestedCondition>> conditions;
    std::size_t count = 0; ///< How many of `all` are in use.
    std::array<Candidate, limits::options> all;

    /// Starts another decision in this record, with no candidates.
    void begin(GameTime now, Cause why) {
        time = now;
        cause = why;
        chosen = count = 0;
        roll = 0;
        need.reset();
        plan = {};
        conditions.clear();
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

/// The result of a choice, which `Turns::commit` carries out. With no option and without `asks`, the person idles.
struct Intent {
    std::uint8_t option = Option::none;
    bool asks = false; ///< The person waits for the game to choose.
    nav::Reach goal;
    std::uint64_t turned_away = 0; ///< One bit for each option that was ruled out for want of a slot.
    society::Plan rest{};          ///< What a planner means to do afterwards.
};

/// An activity of a watched person that failed, was aborted or was missed, once or several times in the same way.
struct LoggedFailure {
    ActivityId activity;
    std::uint8_t stage = 0;
    Outcome outcome = Outcome::failed;
    FailureCause cause = FailureCause::none;
    /// The place's serial number, since its row may be reused.
    std::optional<std::uint32_t> place{};
    deeds::Shortage shortage{};
    ActivityId gave_way_to{};
    GameTime time{}; ///< Of the last repeat.
    GameTime first_time{};
    std::uint32_t count = 1;
    std::optional<TestedCondition> condition{};
    /// The person was called to it and could not set out. `time` is then when it was due, which may lie ahead.
    bool is_missed = false;
    GameTime time_before{}; ///< Of the last repeat but one.

    void drop_last_repeat() {
        --count;
        time = time_before;
    }
};

/// Keeps the decision behind each frame (activity on the stack) of the people whom the game watches, and their recent
/// failures. The log is not part of the saved state, and changes no outcome.
class DecisionLog {
public:
    static constexpr std::size_t most_failures = 8;
    static constexpr std::size_t most_stimulus_conditions = 8;

    /// What is kept of one person.
    struct Records {
        std::vector<Decision> frames;
        std::vector<LoggedFailure> failures; ///< The latest first.
        /// The condition behind the failure that is about to be added, if there is one.
        std::optional<TestedCondition> failing_condition;
        std::vector<TestedCondition> stimulus_conditions; ///< Those that kept the person from their last reaction.

        /// Puts the failure first, with `failing_condition`. It takes the place and the count of an earlier one that
        /// it repeats.
        void add(LoggedFailure failure);
        /// Takes back the last miss of the activity, if that was of a call at `due`, as the person keeps it after all.
        void retract_miss(ActivityId activity, GameTime due);
    };

    /// Starts to log the person's decisions, with room for a stack of that many frames. It takes all the memory
    /// that logging will need, so that a step does not allocate.
    void watch(PersonId person, std::size_t frames);
    void forget(PersonId person) { records_.erase(person); }

    /// Marks all of the person's decisions as unrecorded, and goes on watching them.
    void clear(PersonId person) {
        if (const auto found = records_.find(person); found != records_.end()) {
            std::ranges::for_each(found->second.frames, [](Decision& each) { each.begin({}, Cause::unrecorded); });
        }
    }
    void each_watched(const auto& visit) const {
        for (const auto& [person, records] : records_) {
            visit(person);
        }
    }

    /// Returns the decision for the frame at that depth, where 0 is the bottom, or null unless the person is watched.
    Decision* record(PersonId person, std::size_t depth) {
        const auto found = records_.find(person);
        return found == records_.end() ? nullptr : &found->second.frames[depth];
    }
    /// Returns null unless the person is watched.
    Records* records_of(PersonId person) {
        const auto found = records_.find(person);
        return found == records_.end() ? nullptr : &found->second;
    }

private:
    std::map<PersonId, Records> records_;
};

} // namespace populace::inline sim
