// The caches of a `Query`. Each is a table in which an entry has one possible slot, and is emptied by a change of
// version, so an edit does not pay for its size.

#include "nav/query.hpp"

namespace populace::nav {

Query::Query(const Ground& ground) : nearest_(std::size_t{1} << 12U) {
    constexpr std::size_t usual_legs = 8192;
    marks.reserve(ground.graph.nodes().capacity());
    marked.reserve(1024);
    edges.reserve(ground.graph.nodes().size() + 8);
    reserve_for_play(chain, usual_legs);
    reserve_for_play(passages, usual_legs);
    reserve_for_play(bends, usual_legs);
    reserve_for_play(route, usual_legs);
    // Where there is no table of nearest places, all of them are cached here.
    if (ground.has_surface) {
        nearest_.resize(std::bit_ceil(std::clamp<std::size_t>(16 * ground.map->places.size(), 1U << 12U, 1U << 18U)));
        lengths_.resize(std::bit_ceil(std::clamp<std::size_t>(64 * ground.map->places.size(), 1U << 12U, 1U << 16U)));
    }
    renew(ground);
}

void Query::renew(const Ground& ground) {
    marks.resize(ground.graph.nodes().size(), unreachable);
    if (ground.has_surface && lengths_.empty()) {
        lengths_.resize(std::size_t{1} << 12U);
    }
    ++ground_version_;
    forget_nearest();
    traced.reset();
    kept.clear();
}

std::optional<Length>& Query::cached_length(const NavPoint& from, const NavPoint& to, float radius) {
    const auto way_of = [](const NavPoint& end) {
        return mix_key(end.row + static_cast<std::uint32_t>(end.footing), end.along);
    };
    const CachedLength wanted{
        {from.point, to.point}, {from.area, to.area}, {way_of(from), way_of(to)}, radius, ground_version_, {}};
    const std::uint32_t hash = mix_key(mix_key(std::bit_cast<std::uint32_t>(radius), from.point), to.point) >> 1U;
    CachedLength& entry = lengths_[hash & (lengths_.size() - 1)];
    if (std::tie(entry.points, entry.areas, entry.ways, entry.radius, entry.version) !=
        std::tie(wanted.points, wanted.areas, wanted.ways, wanted.radius, wanted.version)) {
        entry = wanted;
    }
    return entry.length;
}

Query::Nearest& Query::cached_nearest(PlaceId from, KindId kind) {
    Nearest& entry = nearest_[(mix_key(from.index, kind.index) >> 1U) & (nearest_.size() - 1)];
    if (entry.from != from || entry.kind != kind || entry.version != places_version_) {
        entry = {from, kind, 0, places_version_, {}};
    }
    return entry;
}

} // namespace populace::nav
