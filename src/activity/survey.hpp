#pragma once

#include "activity/agenda.hpp"
#include "activity/decision.hpp"
#include "activity/whereabouts.hpp"
#include "state/facts.hpp"

namespace populace {

/// Metres within which a thing is picked up.
constexpr float arms_length = 1.2F;

/// Nobody sets out for a place that closes sooner than this after they would arrive.
constexpr Seconds shortest_visit = 5 * minute;

/// The world, for reading only. Each thread has its own, for the sake of `search`.
struct View {
    const Definitions& definitions;
    const Space& space;
    const State& state;
    const Agenda& agenda;
    Search& search;
    /// In a draft, the places' counts are as they were before it: this is where they have its person, if anywhere.
    const PlaceId* counted_at = nullptr;
};

inline Pose pose_of(const View& view, PersonId id) {
    return pose_of(view.definitions, view.space, view.state, id, view.search);
}

inline bool is_own(const Person& person, PlaceId place) { return place == person.home || place == person.work; }

/// Opening hours bind everyone but those who come to their own home or work as such.
inline bool keeps_hours(const Person& person, const Target& target, PlaceId place) {
    return target.goal == Goal::kind || (target.goal >= Goal::shelter && !is_own(person, place));
}

/// When the place of someone's top frame puts them out.
GameTime closing_time(const View& view, PersonId id);

/// Under `lowest_need`, when a duty of at least this priority next comes round.
GameTime next_duty(const View& view, const Cohort& cohort, std::uint8_t priority);

/// A daily minimum that is still unmet and can still be met.
struct Due {
    std::uint8_t option;
    Seconds left;        ///< Until the last chance to start it.
    Seconds before_last; ///< What all but the last of its remaining runs will take.
};

struct Dues {
    std::size_t count = 0;
    std::array<Due, limits::options> all;
    std::span<const Due> list() const { return {all.data(), count}; }
};

/// What one person could do from where they are. Their needs, counts and outlook must be up to date.
class Survey {
public:
    Survey(const View& in, PersonId who);

    /// Adds and assesses each option whose window is open.
    void list_candidates(Decision& decision);
    /// As that does for each, but it adds nothing.
    void examine(Candidate& candidate);
    /// Finds the candidate's goal, or the first reason that rules it out. Its option's window must be open.
    void assess(Candidate& candidate);
    /// Likewise for a call, which heeds no window, and finds a place as it will be when the call begins.
    Candidate assess(const Call& call);
    /// Why the window of an option is shut.
    void explain_shut(Candidate& candidate);
    /// The nearest place that would let them in and where what a `go` stage goes for is possible.
    Refusal find(const Activity& activity, const Stage& go, Reach& goal);
    /// Whether they could go on with a paused frame, and how far away that is.
    bool can_resume(const Frame& frame, Reach& goal);
    /// The activity's own `vote`.
    float vote_for(const Candidate& candidate, const Activity& activity) const {
        if (is_steady(activity.vote)) {
            return outlook.votes[candidate.option];
        }
        WorldFacts facts = facts_at(candidate.goal);
        facts.partner = candidate.partner;
        return static_cast<float>(activity.vote.value(facts));
    }
    /// As `assess`, for someone who may yet get the goods, or come to feel the need, that they lack for it.
    Candidate assess_hopefully(std::uint8_t option);
    /// Whom they would go to for an activity that is `choosing`. With nobody, `shortage` may tell why.
    PersonId partner_for(const Activity& activity, Shortage& shortage);
    /// Where someone is, or is going.
    Point whereabouts(PersonId other) const;
    /// The nearest that a `fetch` could get, or null.
    const Thing* thing_for(const Seeking& fetch);
    /// The options that they have looked into and found no slot for.
    std::uint64_t turned_away() const { return turned_away_; }
    /// None while they are walking or astray.
    PlaceId standing_at() const { return standing_at_; }
    void list_dues(Dues& dues) const;

    /// Whether the place has a slot for them and, if `keeps_hours`, stays open until they arrive.
    Refusal admits(Reach goal, bool keeps_hours, SlotName slot) const {
        const Admission& admission = view.definitions.map.admissions[goal.place];
        if (const Refusal shut = keeps_hours ? is_open_for(admission, goal) : Refusal::none; shut != Refusal::none) {
            return shut;
        }
        return slot == ordinary ? has_room(admission, goal.place) : has_named_slot(goal.place, slot, id);
    }
    Seconds walking_time(Length way) const { return static_cast<Seconds>(way * seconds_per_centimetre_); }
    Exposure exposure_at(PlaceId place) const;
    WorldFacts facts_at(Reach goal) const;
    DailyCount count_of(const Option& option) const {
        return option.counter == Option::none ? DailyCount{} : view.state.counts[id][option.counter];
    }
    const Spot& spot();
    /// With every door open.
    Length way_to(PlaceId place);
    Length way_past_locks(Reach goal);
    /// From the very spot where they are to the far side of the place. Choices make do with the middle of each.
    Seconds longest_walk(PlaceId place);
    /// The next time that they expect to set out for a call.
    Departure departure() const;

    const View& view;
    const PersonId id;
    const Person& person;
    const Cohort& cohort;
    const Outlook& outlook;

private:
    /// The nearest acceptable place so far, and the most telling reason against the others.
    struct Quest {
        const Target& target;
        const Expression* wanted;
        const Stage* demands;
        const Expression* prefer = nullptr;
        Reach best{};
        Refusal refusal = Refusal::no_place;
        Shortage shortage{};
        bool among_strangers = false; ///< It has come to the places of the kind that anyone may use.
        /// Whether the person lacks something that no stranger's place can make up for. Set at the first objection.
        std::optional<bool> hopeless{};

        void note(Refusal other) {
            if (refusal != Refusal::condition) {
                refusal = other == Refusal::condition ? other : std::max(refusal, other);
            }
        }
    };

    class FarSearch;

    void assess(Candidate& candidate, const Option& option, const Activity& activity, bool plain);
    void pursue(Quest& quest);
    void pursue_kind(Quest& quest);
    void pursue_remembered(Quest& quest);
    void search_partner(Candidate& candidate, const Activity& activity);
    const Recollection* memory_of(PlaceId place) const;
    bool may_use(PlaceId place) const;
    bool is_obstacle(Shortage shortage) const { return shortage && !(hopeful_ && shortage.is_their_own()); }
    /// What the quest itself has against a place, unless it is refused already.
    Refusal objection(Quest& quest, Reach goal, Refusal so_far) const;
    void search_particular(Candidate& candidate, const Activity& activity);
    Refusal is_open_for(const Admission& admission, Reach goal) const;
    Refusal has_room(const Admission& admission, PlaceId place) const;
    /// One that `holder` has counts as free.
    Refusal has_named_slot(PlaceId place, SlotName name, PersonId holder) const;
    Shortage shortage_at(const Stage& stage, Reach goal) const;
    bool would_miss_call(const Candidate& candidate) const;
    Refusal lacking(const Activity& activity) const;
    bool hogs(const Candidate& candidate) const;
    bool is_wanted(std::size_t option, const Activity& activity) const;
    bool find_at_once(const Target& target, Reach& goal);
    std::uint64_t triggers(Exposure exposure) const;
    Refusal vet(const Quest& quest, Reach goal) const;
    void consider(Quest& quest, Reach goal);
    /// For a place whose route length is not at hand: the straight line can often rule it out.
    void consider_unmeasured(Quest& quest, PlaceId place, Point point);
    void search_nearest(Quest& quest);
    void search_further(Quest& quest);
    bool is_hopeless(const Quest& quest) const;
    /// Whether what it has against a place may depend on the exact length of the walk.
    bool minds_distance(const Quest& quest) const;
    ActivityId interrupter_of(ActivityId activity, Reach goal, bool called);

    double seconds_per_centimetre_;
    Length farthest_;
    PlaceId standing_at_;
    std::uint64_t triggers_elsewhere_; ///< Interrupts that hold in some exposure, but not in theirs.
    std::uint64_t turned_away_ = 0;
    const Call* call_ = nullptr; ///< While one is being assessed.
    bool hopeful_ = false;
    KindId sought_kind_; ///< Where in their memory to look first.
    WorldFacts facts_;
    std::optional<Spot> spot_;
    std::optional<Length> way_home_;
    std::optional<Length> way_to_work_;
};

inline Refusal Survey::is_open_for(const Admission& admission, Reach goal) const {
    if (admission.hours != any_time) {
        const Schedule::Status& hours = view.agenda.hours(admission.hours);
        if (!hours.open || hours.until - view.state.now() < walking_time(goal.way) + shortest_visit) {
            return Refusal::closed;
        }
    }
    return admission.staffed && view.state.posts.staff[goal.place] == 0 ? Refusal::unstaffed : Refusal::none;
}

inline Refusal Survey::has_room(const Admission& admission, PlaceId place) const {
    const bool own = is_own(person, place);
    if (admission.slots == unlimited && (own || admission.visitors == unlimited)) {
        return Refusal::none;
    }
    // The slot that they hold now is given up before they take another.
    const bool holds = view.counted_at != nullptr
                           ? *view.counted_at == place
                           : person.top.place == place && seat_of(view.state, id).name == ordinary;
    const std::uint32_t held = holds ? 1 : 0;
    const Occupancy& occupancy = view.state.occupancy[place];
    if (!own && occupancy.visitors - held >= admission.visitors) {
        return admission.visitors == 0 ? Refusal::not_theirs : Refusal::full;
    }
    return occupancy.taken - held < admission.slots ? Refusal::none : Refusal::full;
}

} // namespace populace
