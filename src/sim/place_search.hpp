// The search for a place at which a person can do an activity, which the option evaluator runs. A place must admit the
// person, meet the activity's condition, and allow its deeds (what a stage does to goods and the like, such as buying).
// A shortage is the reason why deeds cannot begin.

#pragma once

#include "sim/decision.hpp"
#include "sim/traveller.hpp"

namespace populace::inline sim {

/// Returns what stops the deeds of a stage at a place, if anything does.
inline deeds::Shortage shortage_at(const Traveller& who, const Stage& stage, nav::Reach goal) {
    // A stage that is done together has no partner yet, so the partner is assumed to have whatever the person seeks.
    return deeds::Dealing(who.facts_at(goal), stage.deeds).shortage(!stage.together);
}

/// Returns true if a shortage rules an activity out. With `hopeful`, a shortage on the person's own side does not,
/// since they may yet make it up.
inline bool is_obstacle(deeds::Shortage shortage, bool hopeful) {
    return shortage && !(hopeful && shortage.is_their_own());
}

/// One search for the nearest place that will do for a person. If none will, it gives the most informative reason.
class PlaceSearch {
public:
    /// What the place is wanted for. Each pointer may be null.
    struct Wish {
        const Target& target;
        const Expression* wanted = nullptr; ///< A condition that the place must meet.
        const Stage* demands = nullptr;     ///< A stage whose deeds must be possible there.
        const Expression* prefer = nullptr; ///< Ranks the places that an explorer knows, instead of their distance.
        const schedules::Commitment* commitment =
            nullptr;          ///< The place is judged as it will be when this commitment begins.
        bool hopeful = false; ///< The person may yet get the goods that they lack.
    };
    struct Result {
        nav::Reach best{};                   ///< The place found, or none, and the walk to it.
        Refusal refusal = Refusal::no_place; ///< The most informative reason against the places that failed.
        PlaceId refused{};                   ///< The first place that failed for that reason, if it is known.
        deeds::Shortage shortage{};          ///< The details, if `refusal` is `shortage`.
    };

    static Result find(Traveller& who, const Wish& wish);

private:
    class FarSearch;

    PlaceSearch(Traveller& who, const Wish& wish) : who_(who), view_(who.view), wish_(wish) {}

    /// Runs the search that suits the target: a named place, home or work, remembered places, or a kind.
    void pursue();
    /// Tries the person's own places of the kind, and then those that anyone may use.
    void pursue_kind();
    /// For a person who explores: picks the best of their home, their workplace and the places that they remember.
    void pursue_remembered();
    /// Tries the precomputed few nearest places, and then `search_further` if another might do better.
    void search_nearest();
    /// Searches all the places of the kind. It is defined in far_search.cpp.
    void search_further();
    /// Keeps the place if it will do and is the nearest so far. If it will not do, notes the reason.
    void consider(nav::Reach goal);
    /// Considers a place whose route has not been measured. The straight line to `point` can often rule it out.
    void consider_unmeasured(PlaceId place, Point point);
    /// Returns why the person could not reach or enter the place, whatever they came for, or `none`.
    Refusal vet(nav::Reach goal) const;
    /// Returns why the place does not meet the wish's condition or demands, or `none`. If `so_far` is a refusal
    /// already, returns that instead.
    Refusal objection(nav::Reach goal, Refusal so_far);
    /// Returns true if the person lacks something that no stranger's place could make up for.
    bool is_hopeless() const;
    /// Returns true if `objection` may depend on the exact length of the walk.
    bool minds_distance() const;
    /// Keeps the reason if it is more informative than the one so far. A false condition beats all others, and
    /// otherwise the later `Refusal` wins.
    void note(Refusal other, PlaceId place = {}) {
        if (found_.refusal != Refusal::condition && (other == Refusal::condition || other > found_.refusal)) {
            found_.refusal = other;
            found_.refused = place;
        }
    }

    Traveller& who_;
    const View& view_;
    const Wish& wish_;
    Result found_;
    bool among_strangers_ = false; ///< The search has come to the places of the kind that anyone may use.
    std::optional<bool> hopeless_; ///< The answer of `is_hopeless`, once a stranger's place has had an objection.
};

} // namespace populace::inline sim
