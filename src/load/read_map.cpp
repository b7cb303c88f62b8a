// Reads the map: areas, scenery, kinds of place, the settings of `[town]` and
// the places. An area is the outdoors or a floor that doors lead to. A kind, such as "tavern", gives defaults to its
// places. Of a place's data, the admission says who may enter and when, and the fitting holds its tags, goods and
// described slots. Places share their kind's fitting until they change it. The generators add their places later.

#include "load/read_ground.hpp"
#include "model/module.hpp"

namespace populace::load {
namespace {

constexpr toml::Span head_count{0, limits::people};

void read_scenery(Reading& reading) {
    for (const toml::Field& entry : reading.root["scenery"].entries(limits::places)) {
        toml::Fields keys(entry);
        Scenery piece{entry.key(),
                      keys.required("look", R"("water")").text(),
                      {},
                      static_cast<float>(keys["width"].number(0, {0.1, 1000}))};
        const toml::Field points = keys["points"];
        for (const toml::Field& point : points.list(limits::outline_points)) {
            piece.points.push_back(point.point());
        }
        if (const std::optional<Bounds> box = read_bounds(keys["bounds"]); box && !points) {
            piece.points = {{box->x0, box->y0}, {box->x1, box->y0}, {box->x1, box->y1}, {box->x0, box->y1}};
        } else if (box) {
            points.fail("this has bounds too; give one or the other");
        } else if (points && piece.points.size() < (keys["width"] ? 2 : 3)) {
            points.fail("an outline needs at least three points, and a line two and a width; add some");
        }
        keys.finish();
        reading.map.scenery.push_back(std::move(piece));
    }
}

/// Reads the keys that a kind and a place share. `into` comes filled with the fallbacks. A kind has no `position`.
void read_place_keys(Reading& reading, toml::Fields& keys, std::optional<Point> position,
                     std::vector<std::uint16_t> tags, Kind& into) {
    Admission& admission = into.admission;
    Fitting fitting = reading.map.fittings[into.fitting];
    bool is_changed = read_slots(reading, keys["slots"], position, admission, fitting);
    if (const toml::Field faces = keys["faces"]) {
        fitting.focus = read_focus(faces);
        is_changed = true;
    }
    if (const toml::Field space = keys["space_per_visitor"]) {
        fitting.space_per_visitor = static_cast<float>(space.number(0, {0, 1000}));
        is_changed = true;
    }
    for (const Module* each : reading.out.modules) {
        is_changed = (each->read_place_keys != nullptr && each->read_place_keys(reading, keys, admission, fitting)) ||
                     is_changed;
    }
    if (is_changed || tags != fitting.belongings.tags) {
        fitting.belongings.tags = std::move(tags);
        into.fitting = reading.map.fittings.add(std::move(fitting));
    }
    admission.visitors = static_cast<std::uint32_t>(keys["visitors"].whole(admission.visitors, head_count));
    admission.hours = reading.hours(keys["open"], admission.hours);
    admission.shelters = keys["indoors"].flag(admission.shelters);
    if (const toml::Field residents = keys["residents"]) {
        into.residents = static_cast<float>(residents.number(1, head_count));
    }
    if (const toml::Field workers = keys["workers"]) {
        into.workers = static_cast<float>(workers.number(1, head_count));
    }
}

KindId find_or_add_kind(Reading& reading, const std::string& name, Where where) {
    if (const auto position = find_name(name, reading.kinds)) {
        return KindId(*position);
    }
    if (reading.kinds.size() >= limits::content) {
        reading.report.error(where, cat("a world has at most ", limits::content, " kinds of place; share some"));
        return KindId(0);
    }
    reading.kinds.push_back(name);
    Kind kind;
    kind.name = name;
    kind.where = where;
    return reading.map.kinds.add(std::move(kind));
}

/// Reads a place's `bounds` and `position`. Without a position, the place is at the middle of its bounds.
void read_extent(const toml::Field& entry, toml::Fields& keys, Place& place, Admission& admission) {
    const toml::Field bounds = keys["bounds"];
    if (const std::optional<Bounds> box = read_bounds(bounds)) {
        place.bounds = *box;
        place.position = {(box->x0 + box->x1) / 2, (box->y0 + box->y1) / 2, place.position.z};
        admission.bounded = true;
    }
    if (const toml::Field position = keys["position"]) {
        place.position = position.point(place.position.z);
    } else if (!bounds && entry.is(toml::Value::Type::table)) {
        entry.fail_at_key(
            cat(in_quotes(entry.key()), " is nowhere; add position = [x, y] or bounds = [x0, y0, x1, y1]"));
    }
}

void read_place(Reading& reading, const toml::Field& entry, const std::vector<std::string>& areas) {
    Map& map = reading.map;
    toml::Fields keys(entry);
    std::vector<KindId> kinds;
    for (const toml::Field& item : keys["kind"].list(limits::options)) {
        kinds.push_back(find_or_add_kind(reading, item.text(), item.where()));
    }
    if (kinds.empty()) {
        kinds.push_back(find_or_add_kind(reading, entry.key(), entry.key_where()));
    }
    Place place;
    place.name = entry.key();
    place.title = keys["name"].text();
    place.where = entry.key_where();
    place.kind = kinds.front();
    place.meant_unreachable = !keys["reachable"].flag(true);
    place.area = read_area(keys["area"], areas);

    // `own` is not a real kind. It starts with the defaults of the place's first kind, and takes the place's own keys.
    Kind own = map.kinds[place.kind].defaults();
    own.admission.shelters = own.admission.shelters || map.areas[place.area].indoors;
    place.position.z = map.areas[place.area].z;
    read_extent(entry, keys, place, own.admission);
    read_place_keys(reading, keys, place.position,
                    inherit_labels(reading.out, "places." + entry.key(), "kinds." + map.kinds[place.kind].name), own);
    if (const toml::Field turn = keys["turn"]) {
        own.fitting = map.turned(own.fitting, turn.number(0, {-360, 360}));
    }
    const toml::Field owner = keys["owner"];
    const std::optional<std::vector<ArchetypeId>> owners = reading.audience(owner);
    own.admission.owned = owners && !owner.list(limits::archetypes).empty();
    for (const ArchetypeId archetype : owners.value_or(std::vector<ArchetypeId>{})) {
        reading.owners.emplace_back(PlaceId(map.places.size()), archetype);
    }
    keys.finish();
    reading.places[entry.key()] = map.add_place(std::move(place), own, kinds);
}

/// Reads a kind's `beside`, which has its places generated at the doors of other places, as benches beside shops.
void read_beside(Reading& reading, const toml::Field& table, Kind& kind) {
    toml::Fields keys(table);
    Beside beside;
    beside.hosts = read_kinds(reading, keys.required("kinds", R"(["shop"])"));
    beside.share = keys["share"].number(1, {0, 1});
    if (const std::vector<double> offset = keys["offset"].numbers(2, 2, {-100, 100}, "[3, -1.5]"); !offset.empty()) {
        beside.offset = {static_cast<float>(offset[0]), static_cast<float>(offset[1])};
    }
    beside.clear = static_cast<float>(keys["clear"].number(beside.clear, {0, 10}));
    keys.finish();
    kind.beside = std::move(beside);
}

void read_town(Reading& reading) {
    const toml::Field table = reading.root["town"];
    if (!table) {
        return;
    }
    Map& map = reading.map;
    Town town;
    town.where = table.key_where();
    toml::Fields keys(table);
    if (const std::vector<double> block = keys["block"].numbers(2, 2, {20, 1000}, "[60, 40]"); !block.empty()) {
        town.block = {block[0], block[1]};
    }
    town.people_per_block = keys["people_per_block"].number(town.people_per_block, {1, 1e6});
    town.neighbourhood = static_cast<std::size_t>(keys["neighbourhood"].whole(5, {1, 100}));
    town.jitter = keys["jitter"].number(town.jitter, {0, std::min(town.block[0], town.block[1]) / 4});
    town.gaps = keys["gaps"].number(town.gaps, {0, 1});
    town.road = static_cast<float>(keys["road"].number(0, {0, 30}));
    town.pavement = static_cast<float>(keys["pavement"].number(town.pavement, {1, 10}));
    // Half an avenue, with 3 m before its doors, may take up either side of a block that its corners have shrunk.
    if (const double least = town.road + (2 * town.pavement) + 8 + town.jitter;
        town.road > 0 && std::min(town.block[0], town.block[1]) < least) {
        keys["road"].fail(
            cat("such avenues leave no room for houses; make each side of a block at least ", least, " m"));
    }
    if (const toml::Field lights = keys["lights"]) {
        toml::Fields timing(lights);
        town.lights = read_signal(timing);
        timing.finish();
    }
    for (const toml::Field& item : keys["people_per_place"].entries(limits::content)) {
        if (const auto kind = item.key_choice(reading.kinds, "entry in [kinds] called")) {
            map.kinds[KindId(*kind)].people_per_place = item.number(1, {1, 1e9});
        }
    }
    for (const toml::Field& item : keys["whole_blocks"].list(limits::content)) {
        if (const auto kind = item.choice(reading.kinds, "entry in [kinds] called")) {
            town.whole_blocks.emplace_back(*kind);
        }
    }
    keys.finish();
    map.town = town;
}

} // namespace

std::optional<Bounds> read_bounds(const toml::Field& field) {
    const std::vector<double> box = field.numbers(4, 4, {-limits::coordinate, limits::coordinate}, "[x0, y0, x1, y1]");
    if (box.empty()) {
        return std::nullopt;
    }
    const auto [x0, x1] = std::minmax(box[0], box[2]);
    const auto [y0, y1] = std::minmax(box[1], box[3]);
    return Bounds{static_cast<float>(x0), static_cast<float>(y0), static_cast<float>(x1), static_cast<float>(y1)};
}

void read_map(Reading& reading) {
    Map& map = reading.map;
    map.areas.add({"outdoors", false, 0, outdoors});
    for (const toml::Field& entry : reading.root["areas"].entries(limits::areas)) {
        if (entry.key() == "outdoors") {
            entry.fail_at_key("the area \"outdoors\" is always there; remove or rename this one");
        }
        toml::Fields keys(entry);
        const auto z = static_cast<float>(keys["z"].number(0, {-limits::coordinate, limits::coordinate}));
        map.areas.add({entry.key(), keys["indoors"].flag(true), z, AreaId(map.areas.size())});
        keys.finish();
    }
    const std::vector<std::string> areas = names_of(map.areas);
    read_ground(reading, areas);
    read_scenery(reading);

    map.shelter = find_or_add_kind(reading, "shelter", {});
    map.kinds[map.shelter].admission.shelters = true;
    std::vector<std::pair<KindId, toml::Field>> furniture;
    for (const toml::Field& entry : reading.root["kinds"].entries(limits::content)) {
        toml::Fields keys(entry);
        if (const toml::Field beside = keys["beside"]) {
            furniture.emplace_back(find_or_add_kind(reading, entry.key(), entry.key_where()), beside);
        }
        if (const std::vector<double> size = keys["footprint"].numbers(2, 2, {0.1, 100}, "[6, 4]"); !size.empty()) {
            map.kinds[find_or_add_kind(reading, entry.key(), entry.key_where())].footprint = {
                static_cast<float>(size[0]), static_cast<float>(size[1])};
        }
        for (const toml::Field& title : keys["names"].list(limits::content)) {
            map.kinds[find_or_add_kind(reading, entry.key(), entry.key_where())].titles.push_back(title.text());
        }
        map.kinds[find_or_add_kind(reading, entry.key(), entry.key_where())].crew =
            static_cast<std::uint32_t>(keys["crew"].whole(0, head_count));
        read_place_keys(reading, keys, std::nullopt, inherit_labels(reading.out, "kinds." + entry.key(), ""),
                        map.kinds[find_or_add_kind(reading, entry.key(), entry.key_where())]);
        keys.finish();
    }
    read_town(reading);
    for (const toml::Field& entry : reading.root["places"].entries(limits::places)) {
        // Stop once no more errors can be reported, as a million places that are all wrong take long to read.
        if (reading.report.full()) {
            break;
        }
        read_place(reading, entry, areas);
    }
    // `beside` is read last, since it may name a kind that only a place has introduced.
    for (const auto& [kind, table] : furniture) {
        read_beside(reading, table, map.kinds[kind]);
    }
}

} // namespace populace::load
