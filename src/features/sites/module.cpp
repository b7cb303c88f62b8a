// Registers the sites feature. The hooks here read `[sites]`, add the names by which expressions judge ground, and
// carry the waiting orders through saves.
#include "features/sites/module.hpp"

#include "features/paths/queries.hpp"
#include "features/sites/queries.hpp"
#include "features/society/queries.hpp"
#include "load/reading.hpp"
#include "model/names.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

namespace populace::sites {
namespace {

constexpr std::array<std::string_view, 1> sections{"sites"};

Point site_of(const WorldFacts& facts) { return facts.site.value_or(WorldFacts::Site{}).point; }

double site_to_kind(const WorldFacts& facts, std::size_t kind) {
    return metres_to(facts, site_of(facts), KindId(kind));
}

double place_to_kind(const WorldFacts& facts, Holder subject, std::size_t kind) {
    return metres_to(facts, facts.map->places[subject.place].position, KindId(kind), subject.place);
}

double site_near_kind(const WorldFacts& facts, std::size_t kind) {
    return society::count_near(facts, site_of(facts), KindId(kind));
}

double site_distance(const WorldFacts& facts, std::size_t /*index*/) {
    return facts.site.value_or(WorldFacts::Site{}).distance;
}

double site_wear(const WorldFacts& facts, std::size_t /*index*/) {
    return paths::wear_near(*facts.state, site_of(facts));
}

double site_in_region(const WorldFacts& facts, std::size_t region) {
    return truth(facts.map->is_in_land(site_of(facts), region));
}

double place_in_region(const WorldFacts& facts, Holder subject, std::size_t region) {
    return truth(facts.map->is_in_land(facts.map->places[subject.place].position, region));
}

/// Reads `village.has.KIND`, which counts plots and the places that have been ordered too.
double village_holdings(const WorldFacts& facts, Holder subject, std::size_t kind) {
    const Map& map = *facts.map;
    const auto is_its_own = [&](const Order& order) {
        return order.kind == map.kinds[KindId(kind)].name && map.villages.at(map, order.position) == subject.place;
    };
    return map.villages.count_of(subject.place, KindId(kind)) +
           static_cast<double>(std::ranges::count_if(facts.state->sites.orders, is_its_own));
}

/// The kinds and the regions are known only once the map has been read.
void add_ground_names(const Map& map, Vocabulary& vocabulary) {
    const auto number = [](FactReader reader, std::size_t index) {
        return Meaning{reader, Type::number, Aspect::life, index};
    };
    for (const KindId kind : map.kinds.ids()) {
        const std::string& name = map.kinds[kind].name;
        add_name(vocabulary, "site.to." + name, Source::site, number(read_fact<site_to_kind>, kind.index));
        add_name(vocabulary, "site.near." + name, Source::site, number(read_fact<site_near_kind>, kind.index));
        add_name(vocabulary, place_scopes, "to." + name, number(read_fact_of<place_to_kind>, kind.index));
        add_name(vocabulary, "village.has." + name, Source::village,
                 number(read_fact_of<village_holdings>, kind.index));
    }
    for (std::size_t row = 0; map.wilds && row < map.wilds->regions.size(); ++row) {
        const std::string name = "in." + map.wilds->regions[row].name;
        add_name(vocabulary, "site." + name, Source::site,
                 {read_fact<site_in_region>, Type::condition, Aspect::life, row});
        add_name(vocabulary, place_scopes, name,
                 {read_fact_of<place_in_region>, Type::condition, Aspect::location, row});
    }
    add_name(vocabulary, "site.distance", Source::site, number(read_fact<site_distance>, 0));
    add_name(vocabulary, "site.worn", Source::site, number(read_fact<site_wear>, 0));
}

void read_sites(load::Reading& reading) {
    add_ground_names(reading.map, reading.vocabulary);
    for (const toml::Field& entry : reading.root["sites"].entries(limits::content)) {
        toml::Fields keys(entry);
        const auto about_site = [&](const char* key, Type type, double fallback) {
            return keys[key].expression(fallback, reading.vocabulary,
                                        {type, load::person_sources | sources(Source::site), load::no_partner},
                                        load::any_number);
        };
        Siting siting;
        siting.distance = keys["distance"].interval(siting.distance, {0, 10'000});
        siting.apart = static_cast<float>(keys["apart"].number(siting.apart, {0, 200}));
        siting.size = static_cast<float>(keys["size"].number(0, {0, 100}));
        siting.tries = static_cast<std::size_t>(keys["tries"].whole(32, {1, 1000}));
        siting.wanted = reading.condition(keys["wanted"]);
        siting.when = about_site("when", Type::condition, 1);
        siting.prefer = about_site("prefer", Type::number, 0);
        keys.finish();
        if (const std::optional<std::size_t> kind = entry.key_choice(reading.kinds, "entry in [kinds] called")) {
            siting.kind = KindId(*kind);
            reading.map.kinds[siting.kind].staked_size = siting.size;
            reading.out.sitings.push_back(std::move(siting));
        }
    }
}

void rebuild_indexes(const Content& content, State& state) {
    state.sites.orders.reserve(content.society.used ? 64 : 0);
}

void place_removed(Simulation& sim, PlaceId place) {
    std::erase_if(sim.state.sites.orders, [place](const Order& order) { return order.cleared == place; });
}

void carry_over(save::CarryOver& carry) {
    Sites& sites = carry.state.sites;
    sites.numberings = carry.old.sites.numberings;
    sites.next_edit = carry.old.sites.next_edit;
    for (Order order : carry.old.sites.orders) {
        order.cleared = carry.match.place(order.cleared);
        order.by.row = carry.match.person(order.by.row);
        if (order.cleared || carry.map.find_kind(order.kind)) {
            sites.orders.push_back(std::move(order));
        } else if (!order.kind.empty()) {
            carry.note("plots that had just been staked are dropped, as their kind has gone");
        }
    }
}

} // namespace

constexpr Module module{
    .sections = sections,
    .read_before_activities = read_sites,
    .warn = warn,
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .rebuild_indexes = rebuild_indexes,
    .person_added = nullptr,
    .person_removed = nullptr,
    .place_removed = place_removed,
    .map_changed = nullptr,
    .audit = nullptr,
    .carry_over = carry_over,
};

} // namespace populace::sites
