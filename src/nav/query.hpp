// `Query` is the working room that all the navigator's searches use. It holds the open list, the last route that was
// found, and a few caches. Lengths are in centimetres.

#pragma once

#include "nav/kept_routes.hpp"
#include "nav/open_list.hpp"
#include "nav/ruled_out.hpp"
#include "nav/straightening.hpp"

namespace populace::nav {

/// A query is made once, so that searches seldom allocate. Each thread needs its own.
class alignas(cache_line) Query {
public:
    explicit Query(const Ground& ground);

    /// Forgets all that it has cached, and makes room for the ground as it is. Call it after the ground has changed.
    void renew(const Ground& ground);
    /// Forgets the nearest places that it has cached. Call it after places have changed.
    void forget_nearest() { ++places_version_; }

    /// Returns the cached length of a walk, which is empty until it is set. Any other walk that had the entry loses it.
    /// The ground must have a surface.
    std::optional<Length>& cached_length(const NavPoint& from, const NavPoint& to, float radius);

    /// The nearest places of a kind from a place, as far as they have been worked out.
    struct Nearest {
        PlaceId from;
        KindId kind;
        std::uint8_t known = 0;
        std::uint32_t version = 0;
        std::array<Reach, Nearby::count> places;
    };
    /// Returns the cache's entry, in which nothing is known if it was another's.
    Nearest& cached_nearest(PlaceId from, KindId kind);

    OpenList open;
    /// A scratch length for each node. Whoever uses it must set it back to `unreachable`.
    Table<NodeId, Length> marks;
    Array<NodeId> marked;       ///< The nodes whose hubs a search has marked.
    Array<EdgeId> edges;        ///< The edges of the last route that the hub labels gave.
    Array<std::uint32_t> chain; ///< The visits of the last walk that was traced.
    Array<Passage> passages;    ///< Scratch room for straightening.
    Array<Point> bends;         ///< Scratch room for straightening.
    Array<RoutePoint> route;    ///< The last route that was traced; empty if there was no way.
    /// The start and goal of `route`, if that walk was for nobody in particular. It saves tracing the walk again, since
    /// one turn often asks for the same walk several times.
    std::optional<std::array<NavPoint, 2>> traced;
    KeptRoutes kept; ///< Only the first thread's query holds any routes.
    RuledOut ruled_out;

    /// Counts of the work done so far, for tests and benchmarks.
    struct Work {
        std::uint64_t lengths = 0; ///< Lengths asked of the hub labels or of A*.
        std::uint64_t routes = 0;  ///< Routes asked of the hub labels or of A*.
        std::uint64_t nodes = 0;   ///< Vertices that A* has expanded.
        std::uint64_t places = 0;  ///< Places looked at beyond the nearest few.
    };
    Work work;

private:
    struct CachedLength {
        std::array<Point, 2> points{};
        std::array<AreaId, 2> areas{};
        std::array<std::uint32_t, 2> ways{}; ///< A hash of each end's way onto the ground.
        float radius = 0;
        std::uint32_t version = 0;
        std::optional<Length> length;
    };

    Array<CachedLength> lengths_;
    Array<Nearest> nearest_;
    std::uint32_t ground_version_ = 0;
    std::uint32_t places_version_ = 0;
};

} // namespace populace::nav
