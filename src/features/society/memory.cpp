// Keeps what explorers know of the map. An explorer knows only the places that they have seen or been told of. They
// learn as a walk or an activity ends, and from conversations. Each has a fixed number of rows for each kind of place,
// and a row (a `Recollection`) holds one place with its stock of items as last seen. When the rows are full, the least
// useful place is forgotten.

#include "features/society/memory.hpp"

#include "features/society/fog.hpp"
#include "features/society/queries.hpp"

namespace populace::society {
namespace {

/// Scores how useful a remembered place is to the person. Being stocked and being at least partly built each count as
/// 100 m nearer home, and having a householder as 300 m further. An unused row or a removed place scores least.
double usefulness_of(const Map& map, Point base, const Recollection& memory, std::span<const std::uint8_t> stock) {
    if (!memory.place || map.admissions[memory.place].gone) {
        return -1e9;
    }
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
    const Point base = base_of(content, map, state, id);
    double least = insists ? 1e9 : usefulness_of(map, base, memory, stock);
    for (Recollection& each : known) {
        if (const double use = usefulness_of(map, base, each, stock_of(content, state, each)); use < least) {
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
    lift_fog(content, map, state, id, from, to, sight);
}

void learn_of(const Content& content, const Map& map, State& state, PersonId id, PlaceId place) {
    const Point point = map.places[place].position;
    map.each_landmark(point, point, 0, [&](const Landmark& landmark) {
        if (landmark.place == place && explores(content, state, id)) {
            see(content, map, state, id, place, landmark.kind, true);
        }
    });
}

void spread_word(const Content& content, const Map& map, State& state, PersonId id, PlaceId place, bool is_new) {
    const KindId kind = map.places[place].kind;
    for (const Tie& tie : state.society.ties[id]) {
        const PersonId other = living(state, tie.who);
        if (other && village_of(state, other) == village_of(state, id) &&
            (is_new ||
             std::ranges::count(recollections_of(content, state, other, kind), place, &Recollection::place) > 0)) {
            learn_of(content, map, state, other, place);
        }
    }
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
    // Nobody passes on that a home is free once it is not, or those who had forgotten it would keep going back.
    const auto is_old_vacancy = [&state](const Recollection& memory) {
        return memory.householders == 0 && state.society.households[memory.place].householders > 0;
    };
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
                if (most > 0 && own.place && !is_old_vacancy(own) &&
                    take_in(content, map, state, listener, kind, told, stock_of(content, state, own))) {
                    --most;
                    break;
                }
            }
        }
    }
}

} // namespace populace::society
