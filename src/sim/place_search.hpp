#pragma once

#include "sim/decision.hpp"
#include "sim/traveller.hpp"

namespace populace::inline sim {

/// What stops the deeds of a stage at a place, if anything does.
inline deeds::Shortage shortage_at(const Traveller& who, const Stage& stage, nav::Reach goal) {
    // A partner is not known until they are picked.
    return deeds::Dealing(who.facts_at(goal), stage.deeds).shortage(!stage.together);
}

/// Whether a shortage rules an activity out. Someone who is `hopeful` may yet mend one of their own.
inline bool is_obstacle(deeds::Shortage shortage, bool hopeful) {
    return shortage && !(hopeful && shortage.is_their_own());
}

/// One search for the nearest place that will do for a person. If none will, it gives the most telling reason.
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
        nav::Reach best{};                   ///< It has no place if none will do.
        Refusal refusal = Refusal::no_place; ///< The most telling reason against the places that will not.
        deeds::Shortage shortage{};
    };

    static Result find(Traveller& who, const Wish& wish);

private:
    class FarSearch;

    PlaceSearch(Traveller& who, const Wish& wish) : who_(who), view_(who.view), wish_(wish) {}

    void pursue();
    void pursue_kind();
    void pursue_remembered();
    void search_nearest();
    void search_further();
    void consider(nav::Reach goal);
    /// As `consider`, for a place whose route has not been measured. The straight line can often rule it out.
    void consider_unmeasured(PlaceId place, Point point);
    /// Why the place would not let the person in, whatever they came for.
    Refusal vet(nav::Reach goal) const;
    /// Why the place does not meet the wish's condition or demands. It passes on a refusal that there is already.
    Refusal objection(nav::Reach goal, Refusal so_far);
    /// Whether the person lacks something that no stranger's place could make up for.
    bool is_hopeless() const;
    /// Whether `objection` may depend on the exact length of the walk.
    bool minds_distance() const;
    /// Keeps the reason if it is more telling than the one so far.
    void note(Refusal other) {
        if (found_.refusal != Refusal::condition) {
            found_.refusal = other == Refusal::condition ? other : std::max(found_.refusal, other);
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
