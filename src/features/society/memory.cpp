// Keeps what explorers know of the map. An explorer knows only the places that they have seen or been told of. They
// learn as a walk or an activity ends, and from conversations. Each has a fixed number of rows for each kind of place,
// and a row (a `Recollection`) holds one place with its stock of items as last seen. When the rows are full, the least
// useful place is forgotten. Each explorer also has a `Fog`, a grid of the cells seen so far, from which `go =
// "unknown"` picks where to explore.

#include "features/society/memory.hpp"

#include "features/society/queries.hpp"

#include <bit>

namespace populace::society {
namespace {

/// Returns the middle of the fog's cell in column `x` and row `y`.
Point middle_of(const Content& content, const Fog& fog, std::size_t x, std::size_t y) {
    return fog.corner + Vector{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} * content.society.cell;
}

void note_if_lifted(Fog& fog) { fog.lifted = std::ranges::count(fog.seen, UINT32_MAX) == std::ssize(fog.seen) ? 1 : 0; }

/// Marks as seen each cell whose middle is within `sight` metres of the line between two points.
void lift_fog(const Content& content, Fog& fog, Point from, Point to, float sight) {
    const auto cell_of = [&](float metres) {
        return static_cast<std::size_t>(std::clamp(metres / content.society.cell, 0.0F, Fog::side - 1.0F));
    };
    const Vector a = from - fog.corner;
    const Vector b = to - fog.corner;
    for (std::size_t y = cell_of(std::min(a.y, b.y) - sight); y <= cell_of(std::max(a.y, b.y) + sight); ++y) {
        for (std::size_t x = cell_of(std::min(a.x, b.x) - sight); x <= cell_of(std::max(a.x, b.x) + sight); ++x) {
            if ((fog.seen[y] & bit(x)) == 0 && is_within(middle_of(content, fog, x, y), from, to, sight)) {
                fog.seen[y] |= 1U << x;
            }
        }
    }
    note_if_lifted(fog);
}

/// Scores how useful a remembered place is to the person. Being stocked and being at least partly built each count as
/// 100 m nearer home, and having a householder as 300 m further. An unused row or a removed place scores least.
double usefulness_of(const Content& content, const Map& map, const State& state, PersonId id,
                     const Recollection& memory, std::span<const std::uint8_t> stock) {
    if (!memory.place || map.admissions[memory.place].gone) {
        return -1e9;
    }
    const PlaceId home = state.people[id].home;
    const Point base =
        home ? map.places[home].position : middle_of(content, state.society.fogs[id], Fog::side / 2, Fog::side / 2);
    const int rank = int{std::ranges::count(stock, 0) < std::ssize(stock)} + int{memory.built > 0} -
                     (memory.householders > 0 ? 3 : 0);
    return (rank * 100.0) - norm(map.places[memory.place].position - base);
}

/// Returns the row in which to store a memory, among the person's places of that kind: the row that has the same place,
/// or else the least useful row. Returns null if that row is at least as useful as the memory, unless `insists`.
Recollection* row_for(const Content& content, const Map& map, State& state, PersonId id, KindId kind,
                      const Recollection& memory, std::span<const std::uint8_t> stock, bool insists) {
    const std::span<Recollection> known = recollections_of(content, state, id, kind);
    if (const auto own = std::ranges::find(known, memory.place, &Recollection::place); own != known.end()) {
        return &*own;
    }
    Recollection* worst = nullptr;
    double least = insists ? 1e9 : usefulness_of(content, map, state, id, memory, stock);
    for (Recollection& each : known) {
        if (const double use = usefulness_of(content, map, state, id, each, stock_of(content, state, each));
            use < least) {
            least = use;
            worst = &each;
        }
    }
    return worst;
}

/// Has the person remember the place as it is at present. With `insists`, it may displace a more useful memory.
void see(const Content& content, const Map& map, State& state, PersonId id, PlaceId place, KindId kind, bool insists) {
    std::array<std::uint8_t, limits::items> counts; // Left uninitialised: only the filled part is read.
    const std::span stock(counts.data(), content.items.size());
    std::ranges::transform(state.goods.held.places[place], stock.begin(), [](goods::Count count) {
        return static_cast<std::uint8_t>(std::min<goods::Count>(count, UINT8_MAX));
    });
    const Recollection memory{
        place, state.now(), static_cast<std::uint8_t>(std::clamp(progress_at(content, state, place), 0.0, 1.0) * 100),
        static_cast<std::uint8_t>(std::min<std::uint32_t>(state.society.households[place].householders, UINT8_MAX))};
    if (Recollection* row = row_for(content, map, state, id, kind, memory, stock, insists)) {
        *row = memory;
        std::ranges::copy(stock, stock_of(content, state, *row).begin());
    }
}

} // namespace

void look_around(const Content& content, const Map& map, State& state, PersonId id, Point from, Point to) {
    if (!explores(content, state, id)) {
        return;
    }
    const float sight = sight_of(content, state, id);
    map.each_landmark(from, to, sight, [&](const Landmark& landmark) {
        if (content.society.kind_columns[landmark.kind] < content.society.kinds.size()) {
            see(content, map, state, id, landmark.place, landmark.kind, false);
        }
    });
    if (Fog& fog = state.society.fogs[id]; fog.lifted == 0) {
        lift_fog(content, fog, from, to, sight);
    }
}

void learn_of(const Content& content, const Map& map, State& state, PersonId id, PlaceId place) {
    const Point point = map.places[place].position;
    map.each_landmark(point, point, 0, [&](const Landmark& landmark) {
        if (landmark.place == place && explores(content, state, id)) {
            see(content, map, state, id, place, landmark.kind, true);
        }
    });
}

void forget_place(State& state, PersonId id, PlaceId place) {
    for (Recollection& memory : state.society.recollections[id]) {
        if (memory.place == place) {
            memory = Recollection{};
        }
    }
}

bool take_in(const Content& content, const Map& map, State& state, PersonId id, KindId kind, const Recollection& memory,
             std::span<const std::uint8_t> stock) {
    Recollection* row = row_for(content, map, state, id, kind, memory, stock, false);
    if (row == nullptr || (row->place == memory.place && row->seen >= memory.seen)) {
        return false;
    }
    const bool fresh = std::exchange(*row, memory).place != memory.place;
    std::ranges::copy(stock, stock_of(content, state, *row).begin());
    return fresh;
}

void tell_of_places(const Content& content, const Map& map, State& state, PersonId teller, PersonId listener,
                    std::size_t most) {
    if (!explores(content, state, teller) || !explores(content, state, listener)) {
        return;
    }
    // The first pass covers only the kinds of which the listener knows no place. Each pass tells of at most one unknown
    // place of each kind.
    for (const bool wanting : {true, false}) {
        for (const KindId kind : content.society.kinds) {
            const std::span<const Recollection> theirs = recollections_of(content, state, listener, kind);
            if (wanting && std::ranges::any_of(theirs, [](const Recollection& each) { return bool{each.place}; })) {
                continue;
            }
            for (const Recollection& own : recollections_of(content, state, teller, kind)) {
                Recollection told = own;
                told.told = 1;
                if (most > 0 && own.place &&
                    take_in(content, map, state, listener, kind, told, stock_of(content, state, own))) {
                    --most;
                    break;
                }
            }
        }
    }
}

std::optional<Point> somewhere_unseen(const Content& content, const Fog& fog, Point from, Random random) {
    const Point origin = middle_of(content, fog, Fog::side / 2, Fog::side / 2);
    std::optional<Point> best;
    double least = 1e9;
    for (std::size_t y = 0; y < Fog::side; ++y) {
        for (std::uint32_t left = ~fog.seen[y]; left != 0; left &= left - 1) {
            const Point point = middle_of(content, fog, static_cast<std::size_t>(std::countr_zero(left)), y);
            // Explorers work outward from where they began. The random term keeps two from taking the same way.
            const double cost = norm(point - from) + norm(point - origin) + random.between(0, 4 * content.society.cell);
            if (cost < least) {
                least = cost;
                best = point;
            }
        }
    }
    return best;
}

void mark_seen(const Content& content, Fog& fog, Point point) { lift_fog(content, fog, point, point, 0.1F); }

Fog fog_around(const Content& content, const Map& map, Point middle) {
    const Grid& grid = map.grid;
    Fog fog;
    fog.corner = middle + Vector{-1, -1} * (content.society.cell * Fog::side / 2);
    for (std::size_t y = 0; y < Fog::side && grid.columns > 0; ++y) {
        for (std::size_t x = 0; x < Fog::side; ++x) {
            fog.seen[y] |= grid.cell_at(middle_of(content, fog, x, y)) ? 0 : 1U << x;
        }
    }
    note_if_lifted(fog);
    return fog;
}

} // namespace populace::society
