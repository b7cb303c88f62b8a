// Makes people and gives them their addresses: a home, a workplace and a place to start at. When a world is created,
// `generate_population` shares the places out among everyone at once, so that each place gets people in proportion to
// its weight (`residents` or `workers`) and jobs are near homes. During play, `generate_newcomer` and
// `mended_addresses` draw places for one person at a time, by the same weights. An archetype is one entry of
// `[people]`.

#include "generate/population.hpp"

#include "core/text.hpp"
#include "features/households/queries.hpp"
#include "generate/openings.hpp"
#include "generate/tables.hpp"
#include "model/census.hpp"
#include "model/module.hpp"

namespace populace::generate {
namespace {

/// Says how one of a person's three addresses (home, work or start) is shared out.
struct Sharing {
    Archetype::Address Archetype::*address;
    float Place::*weight;
    const char* weight_key; ///< The weight's key in the world files, for error messages.
    bool near_home;         ///< People get a place near their home, rather than anywhere on the map.
    bool by_family;         ///< A whole family gets one place.
    void (*assign)(Person&, PlaceId);
};

/// A person or a place, at a point of the plane in which the two are matched.
struct Token {
    std::array<double, 2> at;
    std::uint32_t index;
    float weight;
};

double weight_of(std::span<const Token> tokens) {
    double total = 0;
    for (const Token& token : tokens) {
        total += token.weight;
    }
    return total;
}

/// Calls `assign(person, place)` for each person. It splits the places into halves across their longer side, splits the
/// people in proportion to the halves' weights, and recurses. So each place gets its share, and each person gets a
/// place close to their own point. With `fills`, no place is left empty, for which there must be enough people.
void match(std::span<Token> people, std::span<Token> places, const auto& assign, bool fills = false) {
    if (places.size() == 1 || people.empty()) {
        for (const Token& person : people) {
            assign(PersonId(person.index), PlaceId(places.front().index));
        }
        return;
    }
    const auto extent = [places](std::size_t axis) {
        const auto [low, high] = std::ranges::minmax(places, {}, [axis](const Token& token) { return token.at[axis]; });
        return high.at[axis] - low.at[axis];
    };
    const auto order = [axis = extent(1) > extent(0) ? 1U : 0U](const Token& token) {
        return std::pair(token.at[axis], token.index);
    };
    std::ranges::sort(places, {}, order);
    const std::size_t half = places.size() / 2;
    const double share = weight_of(places.first(half)) / weight_of(places);
    auto cut = static_cast<std::size_t>(std::floor((share * static_cast<double>(people.size())) + 0.5));
    if (fills) {
        cut = std::clamp(cut, half, people.size() - (places.size() - half));
    }
    std::ranges::nth_element(people, people.begin() + static_cast<std::ptrdiff_t>(cut), {}, order);
    match(people.first(cut), places.first(half), assign, fills);
    match(people.subspan(cut), places.subspan(half), assign, fills);
}

/// Returns the point at which the person looks for a place. With `near_home`, that is a random point within their
/// commute of home.
Token token_of(const Content& content, const Map& map, const Person& person, PersonId id, bool near_home) {
    const Archetype& archetype = content.archetypes[person.archetype];
    if (!near_home) {
        // The people lie along a line, with the archetypes interleaved so that each is spread over the whole map.
        return {
            {(id.index - archetype.first + Random(content.seed, Purpose::home, id.index).unit()) / archetype.count, 0},
            id.index,
            1};
    }
    Random random(content.seed, Purpose::work, id.index);
    const Point home = person.home ? map.places[person.home].position : Point{};
    // The extra metre mixes those who share a home.
    const double reach = archetype.commute + 1;
    return {{home.x + random.between(-reach, reach), home.y + random.between(-reach, reach)}, id.index, 1};
}

/// Makes anyone whose workplace is also their home swap jobs with someone at a workplace close by.
void send_out_to_work(std::span<Token> people, State& state) {
    constexpr std::size_t reach = 2000;
    // `match` leaves each workplace's people side by side, but in an order that differs between standard libraries.
    for (auto first = people.begin(); first != people.end();) {
        const auto work_of = [&state](const Token& token) { return state.people[PersonId(token.index)].work; };
        const auto last =
            std::find_if(first, people.end(), [&](const Token& token) { return work_of(token) != work_of(*first); });
        std::ranges::sort(first, last, {}, &Token::index);
        first = last;
    }
    for (std::size_t i = 0; i < people.size(); ++i) {
        Person& own = state.people[PersonId(people[i].index)];
        for (std::size_t step = 2; own.work == own.home && step < reach; ++step) {
            const std::size_t j = step % 2 == 0 ? i + (step / 2) : i - (step / 2);
            Person& other = j < people.size() ? state.people[PersonId(people[j].index)] : own;
            if (other.work != own.home && other.home != own.work) {
                std::swap(own.work, other.work);
            }
        }
    }
}

/// Returns true if jobs are being shared out among people who serve. Each such entry is one shift, and is spread over
/// its places by itself, so that no place gets all of one shift and none of another.
bool is_shift(const Content& content, const Sharing& sharing, ArchetypeId id) {
    return sharing.address == &Archetype::work && serves(content, content.archetypes[id]);
}

std::string lack_of_room(const Kind& kind, const Sharing& sharing) {
    return kind.places.empty() ? cat("there is no place of kind ", in_quotes(kind.name), " for them; add one")
                               : cat("no place of kind ", in_quotes(kind.name), " has room for them; add one with ",
                                     sharing.weight_key, " above 0");
}

/// Shares out places among the people of archetypes whose address lists the same kinds.
void deal(const Content& content, const Map& map, const Sharing& sharing, const std::vector<ArchetypeId>& archetypes,
          State& state, Report& report) {
    const Archetype::Address& address = content.archetypes[archetypes.front()].*sharing.address;
    std::vector<PlaceId> members;
    for (const KindId kind : address.kinds) {
        members.insert(members.end(), map.kinds[kind].places.begin(), map.kinds[kind].places.end());
    }
    // When a save is loaded, the game may have removed some of the places. If it has removed them all, they are shared
    // out anyway, and `begin_life` then leaves these people without one.
    const auto stands = [&](PlaceId id) { return !map.admissions[id].gone && map.places[id].*sharing.weight > 0; };
    if (std::ranges::any_of(members, stands)) {
        std::erase_if(members, std::not_fn(stands));
    }
    std::vector<Token> places;
    for (const PlaceId id : nav::along_the_curve(map, std::move(members))) {
        const Place& place = map.places[id];
        if (place.*sharing.weight > 0) {
            places.push_back({sharing.near_home ? std::array<double, 2>{place.position.x, place.position.y}
                                                : std::array<double, 2>{static_cast<double>(places.size()), 0},
                              id.index, place.*sharing.weight});
        }
    }
    if (places.empty()) {
        report.error(address.where, lack_of_room(map.kinds[address.kinds.front()], sharing));
        return;
    }
    std::vector<Token> people;
    people.reserve(content.population);
    std::map<std::size_t, std::vector<PersonId>> families;
    const auto family_of = [&](PersonId id) {
        return sharing.by_family ? content.archetypes[state.people[id].archetype].family : std::nullopt;
    };
    for (const ArchetypeId archetype : archetypes) {
        for (std::uint32_t i = 0; i < content.archetypes[archetype].count; ++i) {
            const PersonId id(content.archetypes[archetype].first + i);
            const std::optional<std::size_t> family = family_of(id);
            if (!family || !families.contains(*family)) {
                people.push_back(token_of(content, map, state.people[id], id, sharing.near_home));
            }
            if (family) {
                families[*family].push_back(id);
            }
        }
    }
    match(
        people, places,
        [&](PersonId id, PlaceId place) {
            const std::optional<std::size_t> family = family_of(id);
            for (const PersonId member : family ? std::span(families[*family]) : std::span(&id, 1)) {
                sharing.assign(state.people[member], place);
            }
        },
        is_shift(content, sharing, archetypes.front()) && people.size() >= places.size());
    if (sharing.near_home) {
        send_out_to_work(people, state);
    }
}

/// Gives one of the three addresses to everyone whose archetype names a place or lists kinds for it.
void share_out(const Content& content, const Map& map, const Sharing& sharing, State& state, Report& report) {
    std::map<std::vector<KindId>, std::vector<ArchetypeId>> seekers;
    for (const ArchetypeId id : content.archetypes.ids()) {
        const Archetype& archetype = content.archetypes[id];
        const Archetype::Address& address = archetype.*sharing.address;
        for (std::uint32_t i = 0; address.place && i < archetype.count; ++i) {
            sharing.assign(state.people[PersonId(archetype.first + i)], address.place);
        }
        if (!address.kinds.empty() && archetype.count > 0 && is_shift(content, sharing, id)) {
            deal(content, map, sharing, {id}, state, report);
        } else if (!address.kinds.empty() && archetype.count > 0) {
            seekers[address.kinds].push_back(id);
        }
    }
    for (const auto& [kinds, archetypes] : seekers) {
        deal(content, map, sharing, archetypes, state, report);
    }
}

/// Sets the position, habit and needs of a person who has been given their addresses. Someone with no place to start at
/// stands at `origin`. `life` tells apart the people who have had the same row, so that they draw differently.
void begin_life(const Content& content, const nav::Navigator& navigator, State& state, PersonId id,
                const NavPoint& origin, std::uint64_t life) {
    const Map& map = navigator.map();
    Person& person = state.people[id];
    const PlaceId own = person.home ? person.home : person.work;
    person.at = spread_over(person.at.place ? person.at.place : own,
                            Random(content.seed, Purpose::standing, id.index, person.draws++));
    const auto gone = [&](PlaceId place) { return place && map.admissions[place].gone; };
    if (!person.at.place || gone(person.at.place)) {
        state.cold_row(id).free_position = {person.at.place ? navigator.nav_point(person.at) : origin, {}};
        person.at = {};
    }
    if (gone(person.home)) {
        person.home = PlaceId{};
    }
    if (gone(person.work)) {
        person.work = PlaceId{};
    }
    person.exposure = standing_exposure(map, state, id);
    person.habit = static_cast<std::int16_t>(Random(content.seed, Purpose::habit, id.index, life)
                                                 .around(content.archetypes[person.archetype].habit / minute));
    draw_needs(content, state, id, life);
}

/// Draws a place for one person from the address's kinds, by weight, or returns the place that the address names.
/// Returns none if there is no such place.
PlaceId draw_address(const Map& map, const Archetype::Address& address, float Place::*weight, Random& random) {
    PlaceId drawn = address.place && !map.admissions[address.place].gone ? address.place : PlaceId{};
    const auto weight_at = [&](PlaceId place) { return map.admissions[place].gone ? 0.0 : map.places[place].*weight; };
    std::size_t count = 0;
    float heaviest = 0;
    for (const KindId kind : address.kinds) {
        count += map.kinds[kind].places.size();
        heaviest = std::max(heaviest, map.kinds[kind].heaviest);
    }
    // Rejection sampling nearly always finds a place in a few tries. The full pass below gives the same odds.
    for (std::size_t tries = 0; tries < count; ++tries) {
        std::size_t position = random.below(count);
        auto kind = address.kinds.begin();
        for (; position >= map.kinds[*kind].places.size(); ++kind) {
            position -= map.kinds[*kind].places.size();
        }
        if (const PlaceId place = map.kinds[*kind].places[position]; random.unit() * heaviest < weight_at(place)) {
            return place;
        }
    }
    double total = 0;
    for (const KindId kind : address.kinds) {
        for (const PlaceId place : map.kinds[kind].places) {
            const double own = weight_at(place);
            total += own;
            if (random.unit() * total < own) {
                drawn = place;
            }
        }
    }
    return drawn;
}

/// Draws a workplace for one person, by weight, from the few that are nearest to a random point within their `commute`
/// of home. The people of the world files also look for work within their `commute`.
PlaceId draw_workplace(const Map& map, const Archetype& archetype, PlaceId home, Random& random) {
    if (!home || archetype.work.kinds.empty()) {
        return draw_address(map, archetype.work, &Place::workers, random);
    }
    const double x = map.places[home].position.x + random.between(-archetype.commute, archetype.commute);
    const double y = map.places[home].position.y + random.between(-archetype.commute, archetype.commute);
    // The nearest workplaces so far with their squared distances, nearest first.
    std::array<std::pair<double, PlaceId>, 8> nearest;
    nearest.fill({std::numeric_limits<double>::infinity(), PlaceId{}});
    // Adds the workplace to `nearest` if it belongs there. Returns true once x alone puts it too far away, which ends
    // the scan in that direction.
    const auto offer_workplace = [&](const std::pair<float, PlaceId>& each) {
        const double across = (each.first - x) * (each.first - x);
        const double along = map.places[each.second].position.y - y;
        const std::pair found(across + (along * along), each.second);
        if (found < nearest.back() && each.second != home && !map.admissions[each.second].gone &&
            std::ranges::count(nearest, found) == 0) {
            nearest.back() = found;
            std::ranges::sort(nearest);
        }
        return across > nearest.back().first;
    };
    for (const KindId kind : archetype.work.kinds) {
        const auto& all = map.kinds[kind].workplaces;
        const auto middle = std::ranges::partition_point(all, [x](const auto& each) { return each.first < x; });
        for (auto each = middle; each != all.end() && !offer_workplace(*each);) {
            ++each;
        }
        for (auto each = middle; each != all.begin() && !offer_workplace(*(each - 1));) {
            --each;
        }
    }
    PlaceId drawn;
    double total = 0;
    for (const auto& [squared, place] : nearest) {
        const double weight = place ? map.places[place].workers : 0;
        total += weight;
        if (random.unit() * total < weight) {
            drawn = place;
        }
    }
    return drawn ? drawn : draw_address(map, archetype.work, &Place::workers, random);
}

/// Returns the home of a member of the archetype's family. Returns none if no member has one, or if the archetype has
/// no family or does not get its home by kind.
PlaceId family_home(const Content& content, const State& state, const Archetype& archetype) {
    PlaceId home;
    for (const ArchetypeId kin : archetype.family && !archetype.home.kinds.empty()
                                     ? std::span(content.kin[*archetype.family])
                                     : std::span<const ArchetypeId>{}) {
        each_member(content, state, kin, [&](PersonId id) { return !(home = home ? home : state.people[id].home); });
    }
    return home;
}

} // namespace

void draw_needs(const Content& content, State& state, PersonId id, std::uint64_t life) {
    state.people[id].settled = state.now();
    Random random(content.seed, Purpose::need_start, id.index, life);
    for (std::size_t need = 0; need < content.needs.size(); ++need) {
        const auto [low, high] = content.needs[need].start;
        state.needs[id][need] = to_level(random.between(low, high));
    }
}

std::array<PlaceId, 2> mended_addresses(const Content& content, const Map& map, const State& state, PersonId id) {
    const Person& person = state.people[id];
    const Archetype& archetype = content.archetypes[person.archetype];
    const auto has_come_back = [&](PlaceId own, const Archetype::Address& address, std::uint8_t Individual::*given) {
        return !own && address.place && !map.admissions[address.place].gone && !person.flags.has(PersonFlag::gone) &&
               individual_of(content, state, id).*given == 0;
    };
    PlaceId home =
        has_come_back(person.home, archetype.home, &Individual::own_home) ? archetype.home.place : person.home;
    PlaceId work =
        has_come_back(person.work, archetype.work, &Individual::own_work) ? archetype.work.place : person.work;
    if (home && map.admissions[home].gone) {
        // All the members of a family or a household use the same random stream for their home, and so stay together.
        const std::uint32_t household = households::household_of(state, id);
        const std::uint64_t own = household != households::none ? bit(35) + household : id.index;
        Random random(content.seed, Purpose::home, archetype.family ? bit(32) + *archetype.family : own,
                      home.index + 1);
        home = draw_address(map, archetype.home, &Place::residents, random);
    }
    if (work && map.admissions[work].gone) {
        Random random(content.seed, Purpose::home, id.index, work.index + 1);
        work = draw_workplace(map, archetype, home, random);
    }
    return {home, work};
}

Newcomer with_addresses(const Content& content, const Map& map, const State& state, Newcomer newcomer, Random& random) {
    const Archetype& archetype = content.archetypes[newcomer.archetype];
    if (!newcomer.home) {
        const PlaceId shared = family_home(content, state, archetype);
        newcomer.home = shared ? shared : draw_address(map, archetype.home, &Place::residents, random);
    }
    if (!newcomer.work) {
        newcomer.work = draw_workplace(map, archetype, *newcomer.home, random);
    }
    return newcomer;
}

PersonId generate_newcomer(const Content& content, const nav::Navigator& navigator, State& state,
                           const Newcomer& newcomer) {
    const Map& map = navigator.map();
    Census& census = state.census;
    const Archetype& archetype = content.archetypes[newcomer.archetype];
    const bool fresh = census.vacant.empty();
    const PersonId id = fresh ? PersonId(state.people.size()) : census.vacant.back();
    if (fresh) {
        ++state.edits.added_rows;
        size_people_tables(content, map, state);
    } else {
        census.vacant.pop_back();
        --census.absent;
    }
    state.person_serials.issue(id, state.people.size(), fresh);
    census.issued.resize(content.archetypes.size());
    std::uint32_t& issued = census.issued[newcomer.archetype.index];
    issued = std::max(issued, archetype.count) + 1;
    insert_row(census.individuals, {id, newcomer.archetype, issued, {}, 1, 1});

    state.close_cold_row(id);
    // The row may still be queued in the backlog, so its `queued` flag is kept.
    const Person before = std::exchange(state.people[id], {});
    Person& person = state.people[id];
    person.flags.set(PersonFlag::queued, before.flags.has(PersonFlag::queued));
    person.draws = before.draws;
    person.archetype = newcomer.archetype;
    const std::uint64_t life = state.person_serials.number_of(id);
    Random random(content.seed, Purpose::home, id.index, life);
    const Newcomer housed = with_addresses(content, map, state, newcomer, random);
    person.home = *housed.home;
    person.work = *housed.work;
    person.at.place = draw_address(map, archetype.start, &Place::residents, random);

    begin_life(content, navigator, state, id,
               newcomer.origin ? *newcomer.origin : navigator.surface().snap_to_ground({}, outdoors), life);
    call_modules(content.modules, &Module::person_added, content, navigator, state, id);
    return id;
}

void generate_population(const Content& content, const nav::Navigator& navigator, State& state, Report& report) {
    const Map& map = navigator.map();
    for (const ArchetypeId archetype : content.archetypes.ids()) {
        for (std::uint32_t i = 0; i < content.archetypes[archetype].count; ++i) {
            state.people[PersonId(content.archetypes[archetype].first + i)].archetype = archetype;
        }
    }
    share_out(content, map,
              {&Archetype::home, &Place::residents, "residents", false, true,
               [](Person& person, PlaceId place) { person.home = place; }},
              state, report);
    call_modules(content.modules, &Module::homes_dealt, content, map, state);
    share_out(content, map,
              {&Archetype::work, &Place::workers, "workers", true, false,
               [](Person& person, PlaceId place) { person.work = place; }},
              state, report);
    share_out(content, map,
              {&Archetype::start, &Place::residents, "residents", false, false,
               [](Person& person, PlaceId place) { person.at.place = place; }},
              state, report);

    const NavPoint origin = navigator.surface().snap_to_ground({}, outdoors);
    for (const PersonId id : state.people.ids()) {
        begin_life(content, navigator, state, id, origin, 0);
    }
}

} // namespace populace::generate
