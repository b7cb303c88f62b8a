#pragma once

#include "core/limits.hpp"
#include "core/time.hpp"
#include "map/nav_point.hpp"

#include <array>
#include <span>
#include <utility>

/// What the game is looking at, and the bodies that are lent to the people there.
namespace populace::bodies {

/// `[bodies]`.
struct BodySettings {
    std::size_t most_bodies = 500;
    double margin = 5;                               ///< Metres past an observer's radius within which a body is kept.
    std::int64_t linger = 2 * play_ticks_per_second; ///< Play ticks for which a body is kept once it is out of sight.
    std::size_t most_near = 200;
    float acceleration = 3; ///< Metres a second, each second of play.
    float turning = 360;    ///< Degrees a second of play.
};

struct Observer {
    Point position;
    AreaId area; ///< None while there is no such observer.
    float radius = 0;
    float view = 0; ///< Nobody appears within this, and within the cone.
    Vector facing{};
    float cone = -1; ///< The cosine of half the field of view.
    float near = 0;  ///< The outer edges of two tiers.
    float middle = 0;
    std::uint8_t everyone = 0; ///< It has everybody in sight and near, wherever they are.
    std::uint8_t reports = 0;  ///< The game says whom it sees, in place of the cone.
    void fields(auto& visit) {
        visit("position", position);
        visit("area", area);
        visit("radius", radius);
        visit("view", view);
        visit("facing", facing);
        visit("cone", cone);
        visit("near", near);
        visit("middle", middle);
        visit("everyone", everyone);
        visit("reports", reports);
    }
};

/// Something of the game's that people walk round.
struct Obstacle {
    std::uint32_t key = 0;
    Point position{};
    AreaId area{};
    float radius = 0;
    Vector velocity{};
    void fields(auto& visit) {
        visit("key", key);
        visit("position", position);
        visit("area", area);
        visit("radius", radius);
        visit("velocity", velocity);
    }
};

/// These two are in the order of the API's.
enum class Mover : std::uint8_t { library, advised, game };

enum class Tier : std::uint8_t { near, middle, far };

/// Something brief that a body does besides its person's stage: an exit, a glance or a deed of the player's.
struct Aside {
    PlayTime until;
    std::int16_t look = -1;
    std::uint8_t holds_up = 0; ///< They do not walk on until it is over.
    Vector toward;             ///< Zero if it does not turn them.
    void fields(auto& visit) {
        visit("until", until);
        visit("look", look);
        visit("holds_up", holds_up);
        visit("toward", toward);
    }
};

struct Body {
    /// A `vacant` row counts as none. Those are cleared away together, since each would move all that come after it.
    enum class Status : std::uint8_t { offered, refused, lent, vacant };
    /// What the library does with it. `seated` is on a placed slot, and `absent` takes up no room.
    enum class Posture : std::uint8_t { standing, seated, walking, arrived, absent };
    static constexpr std::uint32_t no_corridor = UINT32_MAX;

    PersonId person;
    Status status = Status::offered;
    PlayTime until{}; ///< When a refusal is forgotten, or a body that stays out of sight is taken back.
    Point position{};
    AreaId area{};
    Mover mover = Mover::library;
    Tier tier = Tier::far;
    Posture posture = Posture::standing;
    std::uint8_t avoids = 0;
    PlayTime seen{};   ///< When it was last in view.
    Vector velocity{}; ///< Of its last step or, if it is advised, the advice.
    Vector heading{1, 0};
    float radius = 0;
    std::uint32_t corridor = no_corridor; ///< Only while it walks, and not for the game.
    Vector rest{};         ///< If it is seated, its slot. If it stands, the way that it has still to step aside.
    Vector look{};         ///< The way to face while it stands; zero for any.
    PersonId leader{};     ///< Whom it keeps beside as it walks.
    std::uint8_t rank = 0; ///< Among their followers, from 0.
    Aside aside{};
    Vector goal{};  ///< Of its walk.
    float span = 0; ///< The straight way there from where that began.
    void fields(auto& visit) {
        visit("person", person);
        visit("status", status);
        visit("until", until);
        visit("position", position);
        visit("area", area);
        visit("mover", mover);
        visit("tier", tier);
        visit("posture", posture);
        visit("avoids", avoids);
        visit("seen", seen);
        visit("velocity", velocity);
        visit("heading", heading);
        visit("radius", radius);
        visit("corridor", corridor);
        visit("rest", rest);
        visit("look", look);
        visit("leader", leader);
        visit("rank", rank);
        visit("aside", aside);
        visit("goal", goal);
        visit("span", span);
    }
};

/// It is on its way from one point of a scene to another, while its person stays.
inline bool is_crossing(const Body& body) {
    return body.posture == Body::Posture::seated && norm(body.rest + (Point{} - body.position)) > 0.5F;
}

/// The next few corners of a body's walk. The rest is searched for when they run out.
struct PathCorridor {
    struct Waypoint {
        Point point;
        AreaId area;
        float room = 0;          ///< Half the width of the lane that leads to it; 0 for none.
        std::uint32_t light = 0; ///< From 1; 0 for none.
        void fields(auto& visit) {
            visit("point", point);
            visit("area", area);
            visit("room", room);
            visit("light", light);
        }
    };

    std::uint8_t next = 0;
    std::uint8_t count = 0;  ///< 0 while it waits for a search.
    std::uint8_t ends = 0;   ///< Its last waypoint is the goal.
    std::uint8_t fresh = 0;  ///< They were walking before they had a body.
    std::uint8_t adrift = 0; ///< They have followed a leader since `origin`.
    float speed = 0;
    float reach = 0;   ///< How near to the goal is there.
    float nearest = 0; ///< To the next waypoint, so far.
    PlayTime gained;   ///< When they last came nearer.
    Point from;        ///< The waypoint before the next.
    std::array<Waypoint, 8> waypoints;
    NavPoint origin; ///< Where the next search starts.
    void fields(auto& visit) {
        visit("next", next);
        visit("count", count);
        visit("ends", ends);
        visit("fresh", fresh);
        visit("adrift", adrift);
        visit("speed", speed);
        visit("reach", reach);
        visit("nearest", nearest);
        visit("gained", gained);
        visit("from", from);
        visit("waypoints", waypoints);
        visit("origin", origin);
    }
};

struct Sight {
    std::array<Observer, limits::observers> observers;
    std::vector<Obstacle> obstacles; ///< By key.
    Array<Body> bodies;              ///< By person.
    Array<PathCorridor> corridors;
    Array<std::uint32_t> spare_corridors;
    std::vector<AreaId> unstreamed;  ///< Sorted.
    std::uint8_t used = 0;           ///< Whether there has ever been an observer, or anything to notice.
    std::uint8_t astir = 0;          ///< Some body may move in the next step.
    std::uint8_t observers_used = 0; ///< No observer comes after so many.
    /// When each person's last trip began, plus a tick, if its route has been found. The budget for finding routes goes
    /// by this and not by the cache of them, so a loaded world defers the same walkers.
    Table<PersonId, PlayTime> routed;
    std::int64_t skip_ends_ns = 0; ///< The game time at which a long skip ends, or 0 if there is none.

    /// Every observer, and perhaps some gaps. None of them looks during a long skip.
    std::span<const Observer> present() const {
        return std::span(observers).first(skip_ends_ns == 0 ? observers_used : 0);
    }
    void count_observers() {
        for (observers_used = limits::observers; observers_used > 0 && !observers[observers_used - 1U].area;) {
            --observers_used;
        }
    }
    void fields(auto& visit) {
        visit("observers", observers);
        visit("observers_used", observers_used);
        visit("obstacles", visit.growing(obstacles));
        visit("bodies", visit.growing(bodies));
        visit("corridors", visit.growing(corridors));
        visit("spare_corridors", visit.growing(spare_corridors));
        visit("unstreamed", visit.growing(unstreamed));
        visit("used", used);
        visit("astir", astir);
        visit("routed", visit.growing(routed));
        visit("skip_ends_ns", skip_ends_ns);
    }
};

/// The person's row among the bodies, whatever its status. Null if they have none, or a vacant one.
inline const Body* find_body(const Array<Body>& bodies, PersonId id) {
    const auto found = std::ranges::lower_bound(bodies, id, {}, &Body::person);
    return found != bodies.end() && found->person == id && found->status != Body::Status::vacant ? &*found : nullptr;
}

inline Body* find_body(Array<Body>& bodies, PersonId id) {
    const Body* found = find_body(std::as_const(bodies), id);
    return found != nullptr ? &bodies[static_cast<std::size_t>(found - bodies.data())] : nullptr;
}

constexpr const char* saved_name(Body::Posture value) {
    switch (value) {
    case Body::Posture::standing: return "standing";
    case Body::Posture::seated: return "seated";
    case Body::Posture::walking: return "walking";
    case Body::Posture::arrived: return "arrived";
    case Body::Posture::absent: return "absent";
    }
    return nullptr;
}

constexpr const char* saved_name(Body::Status value) {
    switch (value) {
    case Body::Status::offered: return "offered";
    case Body::Status::refused: return "refused";
    case Body::Status::lent: return "lent";
    case Body::Status::vacant: return "vacant";
    }
    return nullptr;
}

constexpr const char* saved_name(Mover value) {
    switch (value) {
    case Mover::library: return "library";
    case Mover::advised: return "advised";
    case Mover::game: return "game";
    }
    return nullptr;
}

constexpr const char* saved_name(Tier value) {
    switch (value) {
    case Tier::near: return "near";
    case Tier::middle: return "middle";
    case Tier::far: return "far";
    }
    return nullptr;
}

} // namespace populace::bodies
