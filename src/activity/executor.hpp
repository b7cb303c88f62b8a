#pragma once

#include "activity/draft.hpp"
#include "activity/roster.hpp"
#include "activity/survey.hpp"
#include "activity/timers.hpp"
#include "activity/watcher.hpp"
#include "state/events.hpp"

#include <memory>

namespace populace {

class Executor;

enum class Progress : std::uint8_t { running, finished, failed };

/// How one stage verb runs. Each feature brings its own, so the executor knows none of them.
struct VerbRules {
    using Step = Progress (*)(Executor&, PersonId, const Stage&);
    Step begin = nullptr;
    /// Called whenever the person wakes in the stage and is not walking. It may be early.
    Step check = nullptr;
    /// Called as the stage is paused. It may be null.
    void (*pause)(Executor&, PersonId) = nullptr;
};

/// The verbs, and the hooks of scenes, which may be null.
struct Verbs {
    using Hook = void (*)(Executor&, PersonId);
    std::array<VerbRules, verb_count> rules;
    Hook stay_began = nullptr; ///< They began to stay or wait at a social place.
    Hook stay_ended = nullptr;
    Hook leave_scene = nullptr;
    void (*leave_cast)(Executor&, PersonId, bool done) = nullptr;

    VerbRules& operator[](Verb verb) { return rules[static_cast<std::size_t>(verb)]; }
};

/// Something that acts on people from outside their stages. A world has only those that it uses.
/// Whatever a feature holds besides `State` is an index, which its constructor rebuilds.
class Feature {
public:
    Feature() = default;
    Feature(const Feature&) = delete;
    Feature(Feature&&) = delete;
    Feature& operator=(const Feature&) = delete;
    Feature& operator=(Feature&&) = delete;
    virtual ~Feature() = default;

    /// Someone is awake and has moved on through their stages. Gives the time by which to wake them again.
    virtual GameTime attend(PersonId /*id*/) { return GameTime::never(); }
    /// Their top frame is about to go.
    virtual void activity_ending(PersonId /*id*/, Outcome /*outcome*/) {}
    /// One that writes nothing but the rows of whom it attends gives its like for an executor that drafts. Any other
    /// that attends people must have `Crew::may_draft` leave them out.
    virtual std::unique_ptr<Feature> for_drafts(Executor& /*run*/) const { return nullptr; }
    /// Walks have come to take longer in game time, or the map has changed.
    virtual void reconsider() {}
    /// Someone has come, or is about to go. For a change of entry or address they go, and come again.
    virtual void person_listed(PersonId /*id*/) {}
    virtual void person_unlisted(PersonId /*id*/) {}
    /// The scene is being filled after a cut, so anything may appear in view.
    virtual void fill() {}
    /// The end of a game tick. It is called by `next_tick` at the latest, and must be harmless before.
    virtual void tick() {}
    virtual GameTime next_tick() const { return GameTime::never(); }
    /// Likewise for a tick of play.
    virtual void play_tick() {}
    virtual PlayTime next_play_tick() const { return PlayTime::never(); }
};

/// Keeps track of who may be seen. There is none until the world has had an observer.
class Lookout {
public:
    Lookout() = default;
    Lookout(const Lookout&) = delete;
    Lookout(Lookout&&) = delete;
    Lookout& operator=(const Lookout&) = delete;
    Lookout& operator=(Lookout&&) = delete;
    virtual ~Lookout() = default;

    /// They have begun a stay or a walk, or have been put somewhere.
    virtual void moved(PersonId id) = 0;
    /// Likewise for many, which is faster.
    virtual void moved(std::span<const PersonId> people) = 0;
    /// They have been lent a body, or have lost one.
    virtual void changed_form(PersonId id) = 0;
    /// Someone with a body has left their stage early, and may not begin another at once.
    virtual void halted(PersonId id) = 0;
    /// Their timer has run out on a walk with a body.
    virtual void overdue(PersonId id) = 0;
    /// Looks round at once, and offers bodies even in plain view: to one person or, with none, to everyone.
    virtual void fill(PersonId id) = 0;
    /// Adds to an empty list, each once and in order, those without a body who are out of doors within the radius.
    /// Walkers whose routes the tick's budget has deferred are added too, if they may be. Between ticks it must be
    /// asked `at_once`, which defers nobody.
    virtual void gather(Point point, double radius, Array<std::uint32_t>& out, bool at_once) = 0;
    /// Adds everyone whose stay or goal is within the radius, among others, and some more than once.
    virtual void gather_bound_for(Point point, double radius, Array<std::uint32_t>& out) const = 0;
    /// The end of any tick. As with a feature's, it must be harmless before the game time of `next_tick_ns`.
    virtual void tick(bool of_play) = 0;
    virtual std::int64_t next_tick_ns() const = 0;
};

/// The stay or the walk that someone was in when a save was made, in the terms of the present content.
struct SavedStage {
    Frame frame; ///< It has no activity if they idled, roamed or walked by order.
    Seat seat;
    bool lost_slot = false; ///< The described slot that they held has gone.
    GameTime ends;
    PlayTime play_ends;
    std::optional<Stance> goal; ///< Of their walk. `trip` and `exposure` count only with this.
    Trip trip;
    Exposure exposure = Exposure::walking;
};

/// Runs the stages of every activity, and each person's stack of them.
class Executor {
public:
    struct Parts {
        const Definitions& definitions;
        const Space& space;
        State& state;
        Agenda& agenda;
        Timers& timers;
        Events& events;
        Journal& journal;
        Search& search;
        /// With these two, it only drafts.
        Draft* draft = nullptr;
        const PlaceId* counted_at = nullptr;
    };

    Executor(const Parts& parts, const Verbs& verbs);
    void add(std::unique_ptr<Feature> feature) { features_.push_back(std::move(feature)); }
    void remove_features() { features_.clear(); }
    std::span<const std::unique_ptr<Feature>> features() const { return features_; }

    /// Wakes someone, for any reason or none. Tells if they are left with a choice to make.
    bool attend(PersonId id);
    /// Starts what they chose. False if its slot has gone since, in which case they must choose again.
    bool commit(PersonId id, const Intent& intent);

    /// Takes back the annex of someone with nothing to do, unless it is still of use.
    void tidy(PersonId id);
    /// Notes that they wanted these options and found no slot.
    void note_demand(PersonId id, std::uint64_t options);
    /// Whether it drafts, in which case the draft is spoilt.
    bool spoil_draft() {
        if (draft_ != nullptr) {
            draft_->spoilt = true;
        }
        return draft_ != nullptr;
    }
    Claim claim_of(PersonId id) const {
        const Person& person = state.people[id];
        return {person.top.place, seat_of(state, id),
                definitions.counts_roles ? definitions.cohorts[person.cohort].role : RoleId{},
                person.top.flags.has(FrameFlag::visitor)};
    }

    /// After a change of content: puts someone back into their stay, or into their walk from where they stand. False,
    /// with nothing done, if their place is now full or their goal out of reach.
    bool restore(PersonId id, const SavedStage& saved);
    /// Puts someone who is walking at the point that they have reached. Their stage is the caller's to end.
    void stop_on_the_way(PersonId id);

    // For verbs and features.

    /// Settles needs and turns the day. Anything that reads or changes another person does this first.
    void catch_up(PersonId id);
    /// Stays where they are until a time on either clock.
    Progress hold(PersonId id, GameTime ends, PlayTime play_ends = PlayTime::never());
    /// Finishes at once if there is no way to go. `way` is measured if it is not given.
    Progress walk(PersonId id, Stance to, std::optional<Length> way);
    /// Likewise to a spot outside any place.
    Progress walk_to(PersonId id, const Spot& goal);
    /// Claims a slot at the goal, in place of any that they hold, and walks there.
    Progress set_out(PersonId id, Reach goal, bool keeps_hours, SlotName slot);
    /// Has `check` called at the next tick.
    void nudge(PersonId id);
    /// Pauses what the guest is doing, and puts them in the host's present stage.
    void invite(PersonId guest, PersonId host);
    /// Ends or pauses what a follower is doing, and has them walk to the leader's goal.
    void accompany(PersonId id, PersonId leader, Stance goal);
    /// Pauses what they are doing, and starts the candidate on top of it. `row` and `other` are for the record.
    void push(PersonId id, const Candidate& candidate, FrameFlags flags, Cause cause, std::size_t row,
              PersonId other = {});
    /// Whether an interrupt or a reaction outranks all that is on their stack.
    bool may_interrupt(PersonId id, ActivityId activity) const;
    /// Has the stay that they are in end at the next tick, as if its time were up.
    void hurry(PersonId id);
    /// Whether a call to an activity of this priority may end what they are doing, other calls aside.
    bool may_call(PersonId id, const Call& call) const;
    /// Ends all that they are doing and starts the call's activity at the candidate's goal.
    void answer(PersonId id, const Call& call, const Candidate& candidate);
    /// Ends all that they are doing. A last stay counts as done, as it would at closing time, unless it was ordered.
    void clear_stack(PersonId id);
    /// Has someone who is staying, and who had to stand aside, step into a slot that has come free.
    void reseat(PersonId id);

    // For orders.

    /// Pauses all that they are doing and takes it off their stack, onto the end of `shelf`.
    void shelve(PersonId id, std::uint32_t owner, std::vector<Shelved>& shelf);
    /// Puts frames back on an empty stack, and resumes the highest that still makes sense or else aborts them all.
    void unshelve(PersonId id, std::span<const Shelved> frames, bool resumes);
    /// Walks someone whose stack is empty to a place, without a slot. False if there is no way.
    bool head_for(PersonId id, PlaceId place);
    /// Starts an activity on an empty stack, whether or not it is one of theirs.
    void start_ordered(PersonId id, ActivityId activity);
    /// That activity as they would do it.
    ActivityId own_way(PersonId id, ActivityId activity) const;

    // For what the game does between ticks.

    /// Attends to someone at once, rather than at the next tick.
    void attend_now(PersonId id);
    /// Ends their present stage or walk, where they have got to, and carries on from that result.
    void end_stage(PersonId id, Progress result);
    /// Ends all that they are doing as aborted.
    void abort_stack(PersonId id);
    /// Has a new row woken at the next tick.
    void enrol(PersonId id);
    /// Adds someone to the rosters and to the features' indexes, under their present entry and addresses.
    void list_person(PersonId id);
    /// Takes them out again. It must come before any change to those.
    void unlist_person(PersonId id);
    /// For a row that is given up.
    void forget(PersonId id) {
        events.forget(id);
        journal_.forget(id);
    }
    /// For someone whose stack is empty, and whose options may be about to change.
    void forget_decisions(PersonId id) { journal_.clear(id); }
    /// Starts what the game has chosen for someone who was waiting for that. False if it is ruled out.
    bool start_chosen(PersonId id, ActivityId activity, Decision& decision);
    /// Has someone whose stack is empty stand for a few minutes.
    void idle(PersonId id);
    /// Puts someone who is in no stage on a spot outside any place.
    void put_at(PersonId id, const Spot& spot);
    /// A walker goes on to the same goal from this spot. False, with nothing done, if there is no way.
    bool reroute(PersonId id, const Spot& from);
    /// Moves the end of their walk, or of a stay in play time.
    void set_play_timer(PersonId id, PlayTime time);
    /// Of the walk between two spots, for someone who sets out now.
    Length measure(PersonId id, const Spot& from, const Spot& to);

    /// Makes a change to goods, variables or needs, within which `touch` must come before each holder's part of it.
    void change(const auto& make) {
        if (watcher != nullptr) {
            watcher->begin_change();
        }
        make();
        if (watcher != nullptr) {
            watcher->end_change();
        }
    }
    void touch(Holder holder) const {
        if (watcher != nullptr) {
            watcher->touch(holder);
        }
    }
    void presence_changed(PlaceId place) const {
        if (watcher != nullptr && place) {
            watcher->presence_changed(place);
        }
    }

    void raise(EventKind kind, PersonId id, std::uint32_t detail = 0, PersonId partner = {}) {
        if (events.wanted(kind)) {
            raise_wanted(kind, id, detail, partner);
        }
    }

    const Stage& stage_of(const Frame& frame) const {
        return definitions.activities[frame.activity].stages[frame.stage];
    }
    bool in_scene(PersonId id) const { return state.people[id].flags.has(PersonFlag::in_scene); }

    const Definitions& definitions;
    State& state;
    const View view;
    Events& events;
    Roster residents; ///< These two are filled only for a world that needs them.
    Roster workers;
    std::unique_ptr<Lookout> lookout;
    Watcher* watcher = nullptr; ///< One of the features, if the world needs it.

private:
    // executor.cpp: from stage to stage.
    void raise_wanted(EventKind kind, PersonId id, std::uint32_t detail, PersonId partner);
    Progress check_stage(PersonId id);
    std::optional<Progress> check_request(PersonId id);
    Progress begin_stage(PersonId id);
    Progress next_stage(PersonId id);
    void proceed(PersonId id, Progress progress);
    GameTime look_round(PersonId id);
    bool still_has_room(PersonId id, Reach goal, SlotName slot) const;
    void start(PersonId id, std::uint8_t option, Reach goal, FrameFlags flags);
    void end_activity(PersonId id, Outcome outcome);
    void arm(PersonId id, GameTime retry);
    Tally& tally_of(const Person& person) {
        if (person.flags.has(PersonFlag::extra)) {
            return state.extras.tally;
        }
        return person.top.activity ? state.tallies[definitions.activities[person.top.activity].base] : state.idling;
    }
    void tally(const Person& person, Tallied what) {
        if (draft_ != nullptr) {
            draft_->mark(person.top.activity ? definitions.activities[person.top.activity].base : ActivityId{}, what);
            return;
        }
        TallyCounts one{};
        one[static_cast<std::size_t>(what)] = 1;
        tally_of(person).add(one, state.now());
    }
    bool is_spoilt() const { return draft_ != nullptr && draft_->spoilt; }
    void file(TimerWheel& wheel, std::uint32_t tick, PersonId id) {
        if (draft_ == nullptr) {
            wheel.add(tick, id.index);
        }
    }
    void expose(PersonId id, Exposure exposure) {
        Person& person = state.people[id];
        if (draft_ == nullptr && (exposure == Exposure::sheltered) != (person.exposure == Exposure::sheltered)) {
            timers_.set_exposed(id, exposure != Exposure::sheltered);
        }
        person.exposure = exposure;
    }

    // presence.cpp: being somewhere.
    void enter_stage(PersonId id, Exposure exposure);
    void stop_running(PersonId id) {
        if (Frame& frame = state.people[id].top; frame.flags.has(FrameFlag::running)) {
            frame.flags.clear(FrameFlag::running);
            frame.left = 0;
            raise(EventKind::stage_ended, id, frame.stage);
        }
    }
    /// As `stop_running`, for a stay that is cut short.
    void tear_away(PersonId id);
    void leave_cast(PersonId id, bool done) {
        if (state.people[id].flags.has(PersonFlag::cast)) {
            verbs_.leave_cast(*this, id, done);
        }
    }
    void look_back(PersonId id);
    void settle_aim(PersonId id);
    std::array<PlaceId, 2> ends_of_trip(PersonId id) const;
    void leave_stage(PersonId id);
    void break_off(PersonId id);
    void start_trip(PersonId id, Stance from, Length way);
    void feel_regions(PersonId id, Length way);
    void claim(PersonId id, PlaceId place, SlotName name);
    Seat seat_for(PersonId id, SlotName name) const;
    std::optional<Stance> stance_for(PersonId id, PlaceId place);
    void release(PersonId id);

    // restoring.cpp
    bool reclaim(PersonId id, PlaceId place, const SavedStage& saved);

    // interrupts.cpp: the stack.
    GameTime react(PersonId id);
    bool order_allows(PersonId id, const Interrupt& interrupt) const;
    bool is_set_off(PersonId id, const Cohort::Reflex& reflex, std::uint64_t brief) const;
    /// When to try again if it cannot start now.
    std::optional<GameTime> hindrance(PersonId id, Candidate& candidate) const;
    GameTime try_interrupt(PersonId id, std::span<const Cohort::Reflex> reflexes, std::uint64_t brief);
    void note_progress(PersonId id);
    void finish_stay(PersonId id);
    bool can_pause(PersonId id) const;
    void pause(PersonId id);
    std::optional<Progress> take_up(PersonId id, const Frame& paused, bool wanted);
    std::optional<Progress> resume(PersonId id, bool wanted = true);
    void back_off(PersonId id, Outcome outcome);
    GameTime next_crossing(PersonId id) const;

    Agenda& agenda_;
    Timers& timers_;
    Journal& journal_;
    Draft* draft_;
    Verbs verbs_;
    std::vector<std::unique_ptr<Feature>> features_;
};

/// Takes one candidate after another, and keeps each by its share of the odds so far.
class Lottery {
public:
    Lottery(Executor& run, PersonId id, Purpose purpose)
        : random_(run.definitions.seed, purpose, id.index, run.state.people[id].draws++) {}
    bool wins(double odds) { return random_.unit() * (total_ += odds) < odds; }

private:
    Random random_;
    double total_ = 0;
};

/// Whether any of the person's settled needs is under its threshold.
inline bool any_crossed(std::span<const Threshold> thresholds, std::span<const Level> levels) {
    return std::ranges::any_of(thresholds, [levels](const Threshold& each) { return levels[each.need] < each.level; });
}

} // namespace populace
