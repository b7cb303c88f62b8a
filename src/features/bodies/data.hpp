// The settings and saved state of the bodies feature. An observer is a point from which the game looks at the world,
// such as a player. Each person near an observer is lent a body: a position that moves smoothly and avoids others, for
// the game to draw. Everyone else walks unseen, by timer. Lengths are in metres, and a play tick is 0.1 s of play.

#pragma once

#include "core/limits.hpp"
#include "core/time.hpp"
#include "features/bodies/inside.hpp"
#include "map/ground.hpp"
#include "model/location.hpp"

#include <array>
#include <span>
#include <utility>

namespace populace::bodies {

/// The `[bodies]` section of a world file.
struct BodySettings {
    std::size_t most_bodies = 500;                   ///< The cap on offered and lent bodies together.
    double margin = 5;                               ///< Metres past an observer's radius within which a body is kept.
    std::int64_t linger = 2 * play_ticks_per_second; ///< Play ticks for which a body is kept once it is out of sight.
    std::size_t most_near = 200;                     ///< The cap on bodies in the near tier.
    float acceleration = 3;                          ///< Metres a second, each second of play.
    float turning = 360;                             ///< Degrees a second of play.
    bool has_strolls = false;                        ///< Some stay has `moves`.
};

struct Observer {
    Point position;
    AreaId area;      ///< None while this entry is unused.
    float radius = 0; ///< People within this distance are lent bodies.
    float view = 0;   ///< Nobody pops in who is both within this distance and inside the cone.
    Vector facing{};
    float cone = -1;           ///< The cosine of half the field of view.
    float near = 0;            ///< The outer radius of the near tier.
    float middle = 0;          ///< The outer radius of the middle tier.
    std::uint8_t everyone = 0; ///< 1 if everybody counts as in sight and near, wherever they are.
    std::uint8_t reports = 0;  ///< 1 if the game reports who is seen, in place of the cone.
    float indoors = 0;         ///< As the game gave it; see `indoor_reach`.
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
        visit("indoors", indoors);
    }
};

/// A disc that the game has placed and that people walk round, such as the player or part of a cart.
struct Obstacle {
    std::uint32_t key = 0; ///< Chosen by the game.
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

/// Who moves a body. With `advised`, the library suggests a velocity and the game moves the body. The order matches the
/// C API's.
enum class Mover : std::uint8_t { library, advised, game };

/// A body's level of detail, by its distance from an observer. Near bodies always avoid others, middle ones do if
/// lately in view, and far ones never do. The order matches the C API's.
enum class Tier : std::uint8_t { near, middle, far };

/// Something brief that a body shows on top of its person's stage: an exit animation, a glance, or the gesture of an
/// activity that the game has had the person perform.
struct Aside {
    PlayTime until;
    std::int16_t look = -1;    ///< The animation, as an index into `Content::looks`; -1 for none.
    std::uint8_t holds_up = 0; ///< 1 if the body does not walk on until `until`.
    Vector toward;             ///< The direction to turn to, or zero for no turn.
    void fields(auto& visit) {
        visit("until", until);
        visit("look", look);
        visit("holds_up", holds_up);
        visit("toward", toward);
    }
};

/// The play ticks that a body takes to get into a seat, and to get out of one.
constexpr std::int64_t enter_ticks = 10;
constexpr std::int64_t leave_ticks = 8;

/// One person's row in `Sight::bodies`. Only a `lent` row is a body that the game shows.
struct Body {
    /// An `offered` row waits for the game's answer, and a `refused` one keeps off further offers for a while. A
    /// `vacant` row counts as no row. Vacant rows are erased together, since erasing one moves all the rows after it.
    enum class Status : std::uint8_t { offered, refused, lent, vacant };
    /// How the library steps the body. `seated` holds it on a placed slot or on its point in a scene. `arrived` has
    /// finished its walk and waits for the person's next update. `absent` is for the dead, who take up no room.
    enum class Posture : std::uint8_t { standing, seated, walking, arrived, absent };
    /// How far the body is with a seat, which is any slot that has a position. It walks to the seat's approach point,
    /// enters from there, uses the seat, and leaves by the same point. The order matches the C API's.
    enum class Phase : std::uint8_t { none, approach, enter, use, leave };
    static constexpr std::uint32_t no_corridor = UINT32_MAX;

    PersonId person;
    Status status = Status::offered;
    PlayTime until{}; ///< When a refusal is forgotten, or a body that stays out of sight is taken back.
    Point position{};
    AreaId area{};
    Mover mover = Mover::library;
    Tier tier = Tier::far;
    Posture posture = Posture::standing;
    std::uint8_t avoids = 0; ///< 1 if it takes part in crowd avoidance.
    Phase phase = Phase::none;
    std::uint8_t is_posed = 0;  ///< 1 if the game has reported its pose since the phase began.
    std::uint8_t is_inside = 0; ///< 1 if it has a row in `Sight::insides`, and so is no part of the crowd.
    std::uint8_t is_turned = 0; ///< 1 if it faces someone for a talk, and has to turn back afterwards.
    PlayTime seen{};            ///< When it was last in view.
    Vector velocity{};          ///< That of its last step or, for `Mover::advised`, the suggested one.
    Vector heading{1, 0};
    float radius = 0;
    /// An index into `Sight::corridors`. Only a walking body has one, and not with `Mover::game`.
    std::uint32_t corridor = no_corridor;
    /// For a seated body, the position to settle on. For a standing one, the offset that it has still to step aside by.
    Vector rest{};
    Vector look{};         ///< The direction to face while it stands; zero for any.
    PersonId leader{};     ///< The group's leader, whom it keeps beside as it walks.
    std::uint8_t rank = 0; ///< Its number among that leader's followers, from 0.
    Aside aside{};
    Vector goal{};   ///< Where its walk ends.
    float span = 0;  ///< The straight-line distance from the walk's start to `goal`.
    float climb = 0; ///< Metres a second upward, during its last step.
    /// These three are as they were before its last step, so that they can be shown changing smoothly.
    Vector earlier_velocity{};
    Vector earlier_heading{};
    float earlier_climb = 0;
    /// What it has moved by that `position` is too coarse to hold. It is zero except far from the origin.
    Vector remainder{};
    float stroll_speed = 0;    ///< Metres a second while it strolls by `rest` during a stay, and otherwise 0.
    std::uint32_t strolls = 0; ///< The `stroll_number` that it has last acted on.
    /// When entering or leaving is over. In the last steps of an approach, it is when the body stops trying to get
    /// nearer.
    PlayTime phase_ends{};
    Location seat{};        ///< The slot that `phase` is about. It has no place if there is none.
    Point seat_point{};     ///< Where that slot is.
    Point approach_point{}; ///< Where the body gets into it and out of it.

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
        visit("climb", climb);
        visit("earlier_velocity", earlier_velocity);
        visit("earlier_heading", earlier_heading);
        visit("earlier_climb", earlier_climb);
        visit("remainder", remainder);
        visit("stroll_speed", stroll_speed);
        visit("strolls", strolls);
        visit("phase", phase);
        visit("is_posed", is_posed);
        visit("phase_ends", phase_ends);
        visit("seat", seat);
        visit("seat_point", seat_point);
        visit("approach_point", approach_point);
        visit("is_inside", is_inside);
        visit("is_turned", is_turned);
    }
};

/// Whether the body walks although its person is in a stay. It does so as it strolls, as it takes the last steps to a
/// seat, and while it is over 0.5 m from its point in a scene.
inline bool is_crossing(const Body& body) {
    if (body.posture != Body::Posture::seated) {
        return body.stroll_speed > 0;
    }
    return body.phase == Body::Phase::approach ||
           (body.phase == Body::Phase::none && norm(body.rest + (Point{} - body.position)) > 0.5F);
}

/// The next few corners of a body's walk. When they run out, another path search finds the next few.
struct PathCorridor {
    /// What holds a body on a leg. On a `surface` it slides along walls. A `rail` is a leg that leads through walls or
    /// over a gap, such as a door, a ladder or a bridge, and the body keeps close to it. Nothing holds it on a `free`
    /// leg.
    enum class Hold : std::uint8_t { free, surface, rail };

    /// The end of a leg.
    struct Waypoint {
        Point point;
        AreaId area;
        TerrainId terrain = plain;
        float room = 0;          ///< Half the width of the lane that leads to it; 0 for none.
        std::uint32_t light = 0; ///< The traffic light here, as its index plus 1; 0 for none.
        Hold hold = Hold::free;
        std::uint8_t is_door = 0;      ///< 1 if the leg passes a door or a link.
        std::uint8_t is_uncharted = 0; ///< 1 if it is the straight line across land that no tile has covered.
        void fields(auto& visit) {
            visit("point", point);
            visit("area", area);
            visit("terrain", terrain);
            visit("room", room);
            visit("light", light);
            visit("hold", hold);
            visit("is_door", is_door);
            visit("is_uncharted", is_uncharted);
        }
    };

    std::uint8_t next = 0;        ///< The index of the waypoint that the body is heading for.
    std::uint8_t count = 0;       ///< Waypoints in use; 0 while the body waits for a search.
    std::uint8_t ends = 0;        ///< 1 if the last waypoint is the goal.
    std::uint8_t fresh = 0;       ///< 1 if the walk is under way already, so the body starts at full speed.
    std::uint8_t adrift = 0;      ///< 1 if the body has followed a leader, so `origin` is out of date.
    std::uint8_t stale = 0;       ///< 1 if it needs another search, and follows these waypoints only until it gets one.
    std::uint8_t minds_locks = 0; ///< 1 if the map has changed on the way, so the walk fails rather than pass a lock.
    std::uint8_t is_blocked = 0;  ///< 1 if its searches keep out of the obstacles round `blocked_at`.
    float speed = 0;              ///< Metres a second of play, on plain ground.
    float reach = 0;              ///< The body has arrived when it is this near to the goal.
    float nearest = 0;            ///< The least distance to the next waypoint so far.
    PlayTime gained;              ///< When the body last made progress. It tells whether the body is stuck.
    PlayTime backs_until;         ///< It backs out of a narrow way until then, toward `backing`.
    PlayTime wary;                ///< When it last had to go round something that stands in its way.
    Point from;                   ///< The start of the present leg, which is usually the previous waypoint.
    Point passed;                 ///< The last waypoint that the body has passed.
    /// When it last made progress before it was pushed back behind `passed`, or 0 if it has got beyond that since.
    /// Coming up to the same corner again and again is no progress.
    PlayTime set_back;
    /// From the next waypoint to the nearest point of the kerb that the present leg runs along; zero if there is none.
    Vector kerb;
    std::array<Waypoint, 8> waypoints; ///< Each step reads the fields up to here, so they lie together.
    NavPoint origin;                   ///< Where the next search starts.
    Vector backing;
    PlayTime queue_moved; ///< When it or someone whom it waits behind last made progress beyond a waypoint.
    Point blocked_at;

    PlayTime advanced() const { return set_back != PlayTime{} ? set_back : gained; }
    /// Returns the metres that someone at that position has left to the kerb, of which there must be one.
    float room_to_kerb(Point position) const { return norm(kerb) - dot(position - waypoints[next].point, unit(kerb)); }
    bool is_on_last_leg() const { return ends != 0 && next + 1 == count; }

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
        visit("stale", stale);
        visit("minds_locks", minds_locks);
        visit("is_blocked", is_blocked);
        visit("backs_until", backs_until);
        visit("backing", backing);
        visit("wary", wary);
        visit("queue_moved", queue_moved);
        visit("blocked_at", blocked_at);
        visit("passed", passed);
        visit("set_back", set_back);
        visit("kerb", kerb);
    }
};

/// All of this feature's state.
struct Sight {
    std::array<Observer, limits::observers> observers;
    std::vector<Obstacle> obstacles; ///< Sorted by key.
    Array<Body> bodies;              ///< Sorted by person.
    Array<Inside> insides;           ///< Sorted by person.
    Array<std::uint64_t> claims;     ///< The keys of the goals of `insides`, sorted. They are not saved.
    Array<OpenDoor> open_doors;      ///< Sorted by position.
    Array<PathCorridor> corridors;
    Array<std::uint32_t> spare_corridors; ///< The indexes of the unused `corridors`.
    std::vector<AreaId> unstreamed;       ///< Sorted. The areas in which the game has turned bodies off.
    std::uint8_t used = 0;                ///< 1 once there has been an observer, or any stimulus to notice.
    std::uint8_t astir = 0;               ///< 1 if some body may move in the next step.
    std::uint8_t observers_used = 0;      ///< All entries of `observers` from this index on are unused.
    /// For each person, the departure time plus one tick of the last trip whose route has been found. The budget for
    /// finding routes goes by this saved table and not by the route cache, so a loaded world defers the same walkers.
    Table<PersonId, PlayTime> routed;
    std::int64_t skip_ends_ns = 0; ///< The game time at which a long skip ends, or 0 if there is none.

    /// Returns the observers, perhaps with unused entries among them. During a long skip of time it returns none.
    std::span<const Observer> present() const {
        return std::span(observers).first(skip_ends_ns == 0 ? observers_used : 0);
    }
    /// Brings `observers_used` up to date after a change to `observers`.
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
        visit("insides", visit.growing(insides));
        visit("open_doors", visit.growing(open_doors));
    }
};

/// Returns the person's row, whether it is offered, refused or lent. Returns null if it is missing or vacant.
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

constexpr const char* saved_name(Body::Phase value) {
    switch (value) {
    case Body::Phase::none: return "none";
    case Body::Phase::approach: return "approach";
    case Body::Phase::enter: return "enter";
    case Body::Phase::use: return "use";
    case Body::Phase::leave: return "leave";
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

constexpr const char* saved_name(PathCorridor::Hold value) {
    switch (value) {
    case PathCorridor::Hold::free: return "free";
    case PathCorridor::Hold::surface: return "surface";
    case PathCorridor::Hold::rail: return "rail";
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
