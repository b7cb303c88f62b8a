// Wears paths into the ground. As someone sets out for a place, each cell of their route gains some wear, and the wear
// that was there already sets their pace for the whole walk, seen or unseen. Once a day the grass grows back a little.
#include "features/paths/module.hpp"

#include "features/paths/queries.hpp"
#include "load/reading.hpp"
#include "save/audit.hpp"
#include "save/carry_over.hpp"
#include "sim/system.hpp"
#include "sim/whereabouts.hpp"

#include <climits>

namespace populace::paths {
namespace {

constexpr float highest_pace = 2;
/// A walk keeps to a path that is up to this many cells beside its route, so that routes gather into a few paths.
constexpr int widest_aside = 2;

class Treading final : public PersonSystem {
public:
    explicit Treading(Simulation& sim) : sim_(sim), settings_(sim.content.paths), paths_(sim.state.paths) {}

    void setting_out(PersonId id, Location from, Length way) override {
        const Person& person = sim_.state.people[id];
        paths_.paces[id] = 1;
        if (!person.at.place || person.at.place == from.place ||
            (settings_.by && !std::ranges::binary_search(*settings_.by, person.archetype))) {
            return;
        }
        const nav::Navigator& navigator = sim_.view.navigator;
        const NavPoint start = nav_point_of(navigator, sim_.state, id, from);
        const NavPoint goal = nav_point_of(navigator, sim_.state, id, person.at);
        if (start.area != outdoors || goal.area != outdoors) {
            return;
        }
        Walk walk;
        if (way <= length_between(start.point, goal.point) + 10) {
            tread(start.point, goal.point, walk);
        } else {
            navigator.router().trace_for(start, goal, nullptr, sim_.view.query);
            const auto& route = sim_.view.query.route;
            for (std::size_t i = 1; i < route.size(); ++i) {
                tread(route[i - 1].point, route[i].point, walk);
            }
        }
        paths_.paces[id] += static_cast<float>((settings_.pace - 1) * walk.worn / std::max(walk.cells, 1.0));
    }

    GameTime next_tick() const override { return std::max(paths_.next_fading, sim_.state.now() + 1); }

    void tick() override {
        if (sim_.state.now() < paths_.next_fading) {
            return;
        }
        paths_.next_fading = sim_.state.now() + day;
        const auto kept = static_cast<std::uint32_t>(256 * (1 - settings_.fades));
        for (Sheet& sheet : paths_.sheets) {
            for (std::uint8_t& wear : sheet.wear) {
                wear = static_cast<std::uint8_t>((wear * kept) >> 8U);
            }
        }
        std::erase_if(paths_.sheets, [](const Sheet& sheet) { return std::ranges::max(sheet.wear) == 0; });
    }

private:
    struct Walk {
        double cells = 0;
        double worn = 0; ///< The sum of the cells' wear before this walk, each from 0 to 1.
        std::optional<Spot> last;
        Sheet* sheet = nullptr; ///< That of `last`.
    };

    /// Returns the wear at a spot, which is most likely on the walk's present sheet.
    int wear_at(const Spot& spot, const Walk& walk) const {
        return walk.last && spot.sheet == walk.last->sheet ? walk.sheet->wear.at(spot.cell)
                                                           : paths::wear_at(sim_.state, spot);
    }

    /// Returns how many cells to the side of the route the next step falls. It keeps to the most worn ground that is
    /// within one cell of the last step, and on even ground it returns to the route.
    int next_aside(Point on_route, Vector right, int aside, int most, const Walk& walk) const {
        int best = 0;
        int highest = INT_MIN;
        for (int each = std::clamp(aside - 1, -most, most); each <= std::clamp(aside + 1, -most, most); ++each) {
            const int wear = wear_at(spot_of(on_route + right * static_cast<float>(each)), walk);
            if (const int score = wear - (settings_.step * std::abs(each)); score > highest) {
                highest = score;
                best = each;
            }
        }
        return best;
    }

    void tread(Point from, Point to, Walk& walk) {
        const int steps = static_cast<int>(norm(to - from) * 1.5F / Sheet::cell) + 1;
        const Vector right = right_of(unit(to - from)) * Sheet::cell;
        int aside = 0;
        for (int step = 0; step < steps; ++step) {
            const Point on_route = from + (to - from) * (static_cast<float>(step) / static_cast<float>(steps));
            aside = next_aside(on_route, right, aside, std::min({step, steps - step, widest_aside}), walk);
            const Spot spot = spot_of(on_route + right * static_cast<float>(aside));
            if (spot == walk.last) {
                continue;
            }
            if (!walk.last || spot.sheet != walk.last->sheet) {
                walk.sheet = &sheet_at(spot);
            }
            walk.last = spot;
            std::uint8_t& wear = walk.sheet->wear.at(spot.cell);
            walk.worn += share_worn(wear);
            ++walk.cells;
            wear = static_cast<std::uint8_t>(std::min(wear + settings_.step, UINT8_MAX));
        }
    }

    Sheet& sheet_at(const Spot& spot) {
        const auto found = std::ranges::lower_bound(paths_.sheets, spot.sheet, {}, &Sheet::order);
        return found != paths_.sheets.end() && found->order() == spot.sheet
                   ? *found
                   : *paths_.sheets.insert(found, {spot.sheet.second, spot.sheet.first});
    }

    Simulation& sim_;
    const Settings& settings_;
    Paths& paths_;
};

void read_after_people(load::Reading& reading) {
    Settings& out = reading.out.paths;
    toml::Fields keys(reading.root["paths"]);
    out.used = static_cast<bool>(reading.root["paths"]);
    out.by = reading.audience(keys["by"]);
    out.step = static_cast<int>(std::ceil(Sheet::worn / keys["walks"].number(20, {1, Sheet::worn})));
    out.fades = keys["fades"].number(out.fades, {0, 1});
    out.pace = keys["pace"].number(out.pace, {1, highest_pace});
    keys.finish();
}

void size_people_tables(const Content& content, State& state, std::size_t people) {
    state.paths.paces.resize(content.paths.used ? people : 0, 1);
}

void prepare_state(const Content& content, const Map& /*map*/, State& state) {
    reserve_for_play(state.paths.sheets, content.paths.used ? 1024 + (4 * state.people.capacity()) : 0);
}

void add_systems(Simulation& sim) {
    if (sim.content.paths.used) {
        sim.systems.make<Treading>(sim);
    }
}

void audit(const save::Manifest& /*manifest*/, const State& state) {
    const Paths& own = state.paths;
    const auto is_pace = [](float pace) { return save::within(pace, 1.0F, highest_pace); };
    insist(save::is_for_all_or_none(own.paces, state) && std::ranges::all_of(own.paces, is_pace) &&
               std::ranges::adjacent_find(own.sheets, std::greater_equal{}, &Sheet::order) == own.sheets.end(),
           "paths");
}

void carry_over(save::CarryOver& carry) {
    if (!carry.content.paths.used) {
        carry.note("stretches of worn path are gone, as the world has no [paths]", carry.old.paths.sheets.size());
        return;
    }
    Paths& own = carry.state.paths;
    own.sheets.assign(carry.old.paths.sheets.begin(), carry.old.paths.sheets.end());
    own.next_fading = carry.old.paths.next_fading;
    for (const PersonId was : carry.old.paths.paces.ids()) {
        if (const PersonId id = carry.match.person(was)) {
            own.paces[id] = carry.old.paths.paces[was];
        }
    }
}

} // namespace

constexpr Module module{
    .read_after_people = read_after_people,
    .size_people_tables = size_people_tables,
    .size_place_tables = nullptr,
    .prepare_state = prepare_state,
    .add_systems = add_systems,
    .person_added = nullptr,
    .person_removed = nullptr,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .audit = audit,
    .carry_over = carry_over,
};

} // namespace populace::paths
