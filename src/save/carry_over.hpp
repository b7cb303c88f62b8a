#pragma once

#include "activity/executor.hpp"
#include "save/matching.hpp"

#include <set>

namespace populace {

/// Fits a save to content that has changed. Each step fills in more of a state that began as the new content's own.
/// All that still has a meaning is kept. Whatever is not kept is named by `Matching` or counted by `note`.
class CarryOver {
public:
    /// Throws TextError if the save has nobody in common with the content.
    CarryOver(Snapshot saved, const Definitions& definitions, const Space& space, State& state, Report& report);

    /// Before anyone is made.
    void clock();
    /// Once everyone has been made and stocked: all that they have and are.
    void belongings();
    /// Once the world can run: what they were doing. Whoever cannot go on with it is left to choose.
    void activities(Executor& run);

private:
    /// Frames from the bottom up, in the terms of the present content.
    struct Stack {
        std::vector<Shelved> frames;
        std::optional<Call> call;
    };

    /// Where a saved cohort's options and daily counts are in a present one.
    struct Pairing {
        std::vector<std::uint8_t> options; ///< None where the activity has changed.
        std::vector<std::pair<std::size_t, std::size_t>> counters;
    };

    template <class Value> std::span<const Value> row(const Columns<Value>& table, PersonId id) const {
        return saved_row(table, id.index, old_.people.size());
    }
    template <class Value> std::span<const Value> row(const Holdings<Value>& table, Holder holder) const {
        return holder.person ? row(table.people, holder.person)
                             : saved_row(table.places, holder.place.index, manifest_.places.size());
    }
    /// Counts toward the repair "N of the ...", which is reported at the end.
    void note(std::string_view repair, std::size_t count = 1);

    // carry_over.cpp
    const Pairing& pairing_for(CohortId was, CohortId id) const;
    void carry_person(PersonId was, PersonId id);
    void carry_addresses(PersonId was, PersonId id);
    void carry_position(PersonId was, PersonId id);
    void carry_holder(Holder was, Holder holder);
    void lose_goods(std::size_t item, Count count);
    void carry_vars(Owner owner, std::span<const double> was, std::span<double> now);
    void carry_totals();
    void carry_rules();
    void note_forgotten(std::size_t rule, const RuleMemory& memory);
    void carry_orders();
    std::optional<Stance> stance_for(Stance stance) const;
    bool carry_stray(PersonId was, PersonId id);

    // carry_people.cpp
    void carry_census();
    std::vector<Individual> lasting_individuals();
    std::optional<std::size_t> extra_kind_for(PersonId was) const;
    std::vector<std::uint32_t> numbers_issued(std::span<const Individual> saved) const;
    void give_row(Individual& own, std::vector<std::uint32_t>& issued);
    bool carry_individual(Individual& own, bool of_files, std::vector<std::uint32_t>& issued);
    void carry_extras();

    // carry_host.cpp
    void carry_observers();
    void carry_bodies();
    void carry_things();
    void carry_requests();
    std::optional<Request> request_for(Request request) const;
    void carry_keepsakes();
    Holder holder_for(Holder was) const { return {match_.person(was.person), match_.place(was.place)}; }

    // carry_senses.cpp
    void carry_stimuli();
    std::uint16_t stimulus_kind_for(std::uint16_t was) const;
    std::optional<Stimulus> stimulus_for(Stimulus stimulus) const;
    std::optional<Notice> notice_for(const Notice& was) const;

    // carry_society.cpp
    void carry_society();
    void carry_life(PersonId was, PersonId id);
    void carry_ties(PersonId was, PersonId id);
    void carry_news(PersonId was, PersonId id);
    void carry_memories(PersonId was, PersonId id);
    void carry_fog(PersonId was, PersonId id);
    void carry_plan(PersonId was, PersonId id);
    void carry_passages();
    Known known_for(Known was) const;

    // carry_activities.cpp
    void carry_shifts();
    bool is_unchanged(ActivityId saved, const Activity& activity) const;
    ActivityId unchanged_activity(ActivityId saved) const;
    std::uint8_t option_for(PersonId was, PersonId id, std::uint8_t option) const;
    std::optional<Frame> frame_for(PersonId was, PersonId id, Frame frame) const;
    std::optional<Call> call_for(PersonId was, PersonId id, Call call) const;
    std::optional<Stack> stack_for(PersonId was, PersonId id, std::span<const Shelved> saved);
    void set_call(PersonId id, const Call& call, bool held);
    void carry_calls(PersonId was, PersonId id);
    std::optional<Summons> summons_for(const Summons& was) const;
    void carry_summonses();
    void carry_backoff(PersonId was, PersonId id);
    bool carry_stack(Executor& run, PersonId was, PersonId id);
    void carry_shelf(PersonId was, PersonId id);
    void note_stopped(ActivityId was);

    // carry_goods.cpp
    void carry_hauls();
    void settle_stopped_hauls(Executor& run);
    void settle_accounts(Executor& run);

    // carry_stages.cpp
    bool has_lost_slot(PersonId was) const;
    std::optional<Seat> seat_for(PersonId was, const Frame& frame) const;
    std::optional<Stance> goal_for(PersonId was, PersonId id);
    bool carry_stage(Executor& run, PersonId was, PersonId id, const Frame& frame);
    void carry_last_trip(Executor& run, PersonId was, PersonId id);
    void end_walk(Executor& run, PersonId was, PersonId id);
    void finish_stages(Executor& run);

    // carry_scenes.cpp
    void carry_scenes(Executor& run);
    Scene members_for(const Scene& was, const auto& stays_in);
    void reunite(const Scene& scene, SceneId Company::*link, PersonFlag flag);
    void carry_meeting(const Scene& was);
    void carry_group(const Scene& was);
    void carry_cast(const Scene& was);

    State old_;
    Manifest manifest_;
    Reckoning reckoning_;
    Matching match_;
    const Definitions& definitions_;
    const Space& space_;
    State& state_;
    Report& report_;
    mutable std::map<std::pair<CohortId, CohortId>, Pairing> pairings_;
    std::vector<Site> post_sites_;
    Matching::Rows stations_;                              ///< Only of posts that have not changed.
    std::set<std::pair<PersonId, std::uint32_t>> dropped_; ///< Whose stack, or whose shelf for which owner.
    std::map<std::string, std::size_t, std::less<>> notes_;
};

/// Whether anyone in it has a tie, a spouse or a parent.
bool has_relations(const State& state);

} // namespace populace
