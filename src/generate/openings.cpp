// Chooses which businesses open. A town with 900 shops and cafes and 100 people to serve in them would have nearly all
// of them shut nearly all day. So the jobs go to a few of each kind, spread over the map, and the rest never open.

#include "generate/openings.hpp"

#include "nav/nearby.hpp"

namespace populace::generate {
namespace {

std::vector<PlaceId> places_with_jobs(const Map& map, KindId kind) {
    std::vector<PlaceId> places = map.kinds[kind].places;
    std::erase_if(places, [&map](PlaceId place) { return map.places[place].workers <= 0; });
    return places;
}

/// Returns how many people there are to serve at each kind. Those who may work at several kinds are divided by how many
/// each kind would need to open all of its places.
Table<KindId, double> servers_by_kind(const Content& content, const Map& map) {
    Table<KindId, double> needed;
    for (const KindId kind : map.kinds.ids()) {
        needed.add(static_cast<double>(places_with_jobs(map, kind).size()) * std::max(map.kinds[kind].crew, 1U));
    }
    Table<KindId, double> servers(map.kinds.size());
    for (const Archetype& archetype : content.archetypes) {
        double all = 0;
        for (const KindId kind : archetype.work.kinds) {
            all += needed[kind];
        }
        for (const KindId kind : archetype.work.kinds) {
            servers[kind] += all > 0 && serves(content, archetype) ? archetype.count * needed[kind] / all : 0;
        }
    }
    return servers;
}

} // namespace

bool serves(const Content& content, const Archetype& archetype) {
    return std::ranges::any_of(archetype.options,
                               [&content](const Option& option) { return content.activities[option.activity].serves; });
}

void concentrate_jobs(const Content& content, Map& map) {
    if (std::ranges::none_of(map.kinds, [](const Kind& kind) { return kind.crew > 0; })) {
        return;
    }
    const Table<KindId, double> servers = servers_by_kind(content, map);
    std::vector<PlaceId> candidates;
    std::vector<PlaceId> opened;
    for (const KindId kind : map.kinds.ids()) {
        if (map.kinds[kind].crew == 0) {
            continue;
        }
        const std::vector<PlaceId> places = nav::along_the_curve(map, places_with_jobs(map, kind));
        const auto crews = static_cast<std::size_t>(servers[kind] / map.kinds[kind].crew);
        const std::size_t count = std::min(std::max<std::size_t>(crews, 1), places.size());
        // The curve is cut into equal runs. The largest place of each opens, or among equals the one in its middle.
        for (std::size_t run = 0; run < count; ++run) {
            const std::size_t first = run * places.size() / count;
            const std::span<const PlaceId> some =
                std::span(places).subspan(first, ((run + 1) * places.size() / count) - first);
            const auto size_of = [&map](PlaceId place) { return map.places[place].workers; };
            const PlaceId largest = std::ranges::max(some, {}, size_of);
            const PlaceId middle = some[some.size() / 2];
            opened.push_back(size_of(largest) > size_of(middle) ? largest : middle);
        }
        candidates.insert(candidates.end(), places.begin(), places.end());
    }
    std::ranges::sort(opened);
    for (const PlaceId place : candidates) {
        if (!std::ranges::binary_search(opened, place)) {
            map.places[place].workers = 0;
        }
    }
}

} // namespace populace::generate
