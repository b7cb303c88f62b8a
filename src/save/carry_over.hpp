#pragma once

#include "activity/executor.hpp"
#include "save/matching.hpp"

#include <set>

namespace populace {

/// Fits a save to content that has changed. Each step fills in more of a state that began as the new content's own.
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

    // carry_over.cpp
    const Pairing& pairing_for(CohortId was, CohortId id) const;
    void carry_person(PersonId was, PersonId id);
    void carry_holder(Holder was, Holder holder);
    void carry_vars(Owner owner, std::span<const double> was, std::span<double> now);
    void carry_totals();
    void carry_rules();
    void carry_orders();
    std::optional<Stance> stance_for(PersonId was, PersonId id, Stance stance);

    // carry_host.cpp
    void carry_census();
    void carry_sight();
    void carry_things();
    void carry_requests();
    Holder holder_for(Holder was) const {
        return {was.person ? match_.people[was.person] : PersonId{}, match_.place(was.place)};
    }

    // carry_society.cpp
    void carry_society();
    void carry_mind(PersonId was, PersonId id);
    void carry_memories(PersonId was, PersonId id);
    Known known_for(Known was) const;

    // carry_activities.cpp
    void carry_shifts();
    bool is_unchanged(ActivityId saved, const Activity& activity) const;
    std::uint8_t option_for(PersonId was, PersonId id, std::uint8_t option) const;
    std::optional<Frame> frame_for(PersonId was, PersonId id, Frame frame) const;
    std::optional<Call> call_for(PersonId was, PersonId id, Call call) const;
    std::optional<Stack> stack_for(PersonId was, PersonId id, std::span<const Shelved> saved);
    void set_call(PersonId id, const Call& call, bool held);
    bool carry_stack(Executor& run, PersonId was, PersonId id);
    void carry_shelf(PersonId was, PersonId id);
    void note_progress(PersonId was, Frame& frame, Batch& batch) const;
    void end_walk(Executor& run, PersonId was, PersonId id);
    void settle_accounts();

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
    std::map<std::string_view, std::size_t> stopped_;      ///< By the activity that could not go on.
    std::set<std::pair<PersonId, std::uint32_t>> dropped_; ///< Whose stack, or whose shelf for which owner.
    std::size_t moved_ = 0;
    std::size_t displaced_ = 0;
};

} // namespace populace
