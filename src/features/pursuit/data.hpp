// The saved state of pursuit: walks that are aimed at someone or something that may move. A chase, a follow, an escort
// and a flight are each a series of short walks, called legs. The "quarry" is whoever the walks are aimed at.

#pragma once

#include "core/ids.hpp"
#include "core/maths.hpp"
#include "core/time.hpp"

namespace populace::pursuit {

/// What a pursuit is for. A stage or an order gives it afresh for each leg.
struct Aim {
    /// A `chase` ends when the quarry is caught, and `follow` keeps near them. `lead` walks to `place`, and waits
    /// whenever the quarry falls behind. `flee` keeps away from them.
    enum class Kind : std::uint8_t { chase, follow, lead, flee };

    Kind kind = Kind::chase;
    PersonId quarry{}; ///< None for a pursuit of `point`.
    Point point{};     ///< With a quarry who can be lost, it is where they are first looked for.
    AreaId area{0};
    PlaceId place{};
    float distance = 1.5F; ///< Metres at which the quarry is caught, followed, waited for or kept off.
    float pace = 1;        ///< A factor on the person's speed. For a follower it is the highest.
    PlayTime until = PlayTime::never();
    /// Play ticks for which a chaser who has lost sight of the quarry searches. With 0 the quarry is never lost.
    std::uint32_t searches = 0;
    std::uint32_t order = 0; ///< The order that it serves, or 0 for the person's top activity.

    void fields(auto& visit) {
        visit("kind", kind);
        visit("quarry", quarry);
        visit("point", point);
        visit("area", area);
        visit("place", place);
        visit("distance", distance);
        visit("pace", pace);
        visit("until", until);
        visit("searches", searches);
        visit("order", order);
    }
};

constexpr const char* saved_name(Aim::Kind value) {
    switch (value) {
    case Aim::Kind::chase: return "chase";
    case Aim::Kind::follow: return "follow";
    case Aim::Kind::lead: return "lead";
    case Aim::Kind::flee: return "flee";
    }
    return nullptr;
}

/// One person's pursuit.
struct Pursuit {
    PersonId person;
    Aim aim{};
    Point seen{}; ///< Where the quarry was last seen. The next two are as they were then.
    AreaId seen_area{0};
    Vector velocity{};
    std::uint8_t is_lost = 0;                 ///< 1 while the quarry is out of sight.
    PlayTime search_ends = PlayTime::never(); ///< Never until the search has begun.
    std::uint8_t is_moving = 0;               ///< 1 if the present leg goes somewhere, and 0 if it is a wait.
    Point goal{};                             ///< Where the present leg was aimed.
    float pace = 1;                           ///< Of the present leg.

    void fields(auto& visit) {
        visit("person", person);
        visit("aim", aim);
        visit("seen", seen);
        visit("seen_area", seen_area);
        visit("velocity", velocity);
        visit("is_lost", is_lost);
        visit("search_ends", search_ends);
        visit("is_moving", is_moving);
        visit("goal", goal);
        visit("pace", pace);
    }
};

} // namespace populace::pursuit
