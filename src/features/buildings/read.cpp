// Reads `[furniture]`, `[rooms]` and `[plans]`, the `plan` of a kind or a place, and the `furniture` of a stay. The
// files give metres, and the results are in cells.

#include "features/buildings/module.hpp"
#include "load/reading.hpp"

namespace populace::buildings {
namespace {

constexpr std::size_t most_listed = 16;
constexpr double cells_a_square_metre = 1 / double{indoor_cell * indoor_cell};

int cells_in(double metres) { return static_cast<int>(std::floor((metres / indoor_cell) + 0.5)); }

int area_in_cells(const toml::Field& field, double fallback, toml::Span range) {
    return static_cast<int>(field.number(fallback, range) * cells_a_square_metre);
}

std::vector<std::string> keys_in(load::Reading& reading, std::string_view section) {
    std::vector<std::string> names;
    for (const toml::Field& entry : reading.root[section].entries(limits::content)) {
        names.push_back(entry.key());
    }
    return names;
}

template <class Key> Key one_of(const toml::Field& field, std::span<const std::string> names, std::string_view noun) {
    return Key(field.choice(names, noun).value_or(Key::none));
}

template <class Key>
std::vector<Key> list_of(const toml::Field& field, std::span<const std::string> names, std::string_view noun) {
    std::vector<Key> found;
    for (const toml::Field& item : field.list(most_listed)) {
        if (const Key key = one_of<Key>(item, names, noun)) {
            found.push_back(key);
        }
    }
    return found;
}

constexpr std::string_view furniture_noun = "entry in [furniture] called";
constexpr std::string_view room_noun = "entry in [rooms] called";

Furniture read_furniture(const toml::Field& entry, std::span<const std::string> names) {
    toml::Fields keys(entry);
    Furniture out;
    out.name = entry.key();
    if (const std::vector<double> size = keys["size"].numbers(2, 2, {0.5, 8}, "[1, 2]"); !size.empty()) {
        out.width = cells_in(size[0]);
        out.depth = cells_in(size[1]);
    }
    out.pose = keys["pose"].text("stand");
    out.is_lain_on = out.pose == "lie";
    const std::array<std::string, 5> uses{"on", "front", "before", "around", "across"};
    const Furniture::Use usual = out.is_lain_on ? Furniture::Use::on : Furniture::Use::front;
    const std::optional<std::size_t> use = keys["use"].choice(uses, "way to use furniture called");
    out.use = use ? static_cast<Furniture::Use>(*use) : usual;
    const toml::Field slots = keys["slots"];
    out.slots = static_cast<int>(slots.whole(1, {0, 16}));
    if (out.slots > out.width) {
        slots.fail(cat("each user needs 0.5 m of its width, so it has room for ", out.width, "; make it wider"));
    }
    out.seat = one_of<FurnitureId>(keys["seat"], names, furniture_noun);
    if (out.seat && out.use == Furniture::Use::on) {
        keys["seat"].fail_at_key(R"(its users are on it, and so need no seat; remove this, or change "use")");
    }
    out.opposite = one_of<FurnitureId>(keys["opposite"], names, furniture_noun);
    keys.finish();
    return out;
}

Room read_room(const toml::Field& entry, std::span<const std::string> furniture) {
    toml::Fields keys(entry);
    Room out;
    out.name = entry.key();
    out.area = area_in_cells(keys["area"], 12, {2, 1024});
    out.furniture = list_of<FurnitureId>(keys["furniture"], furniture, furniture_noun);
    out.rows = one_of<FurnitureId>(keys["rows"], furniture, furniture_noun);
    out.along_walls = one_of<FurnitureId>(keys["along_walls"], furniture, furniture_noun);
    out.has_beds = keys["beds"].flag(false);
    out.is_private = keys["private"].flag(out.has_beds);
    out.repeats = keys["repeats"].flag(false);
    keys.finish();
    return out;
}

void read_beds(toml::Fields& keys, const Settings& settings, std::span<const std::string> furniture, Plan& out) {
    const auto bed_for = [&](const toml::Field& field, int sleepers) {
        const auto id = one_of<FurnitureId>(field, furniture, furniture_noun);
        if (id && (settings.furniture[id].slots != sleepers || settings.furniture[id].use != Furniture::Use::on)) {
            field.fail(cat(in_quotes(field.text()), " is no bed for ", sleepers,
                           R"(; give it pose = "lie" and slots = )", sleepers));
        }
        return id;
    };
    out.bed = bed_for(keys["bed"], 1);
    out.double_bed = bed_for(keys["double_bed"], 2);
    for (const char* key : {"double_bed", "flat"}) {
        if (keys[key] && !keys["bed"]) {
            keys[key].fail_at_key(R"(only a home has that; add bed = "FURNITURE")");
        }
    }
}

Plan read_plan(const toml::Field& entry, const Settings& settings) {
    const std::vector<std::string> furniture = names_of(settings.furniture);
    const std::vector<std::string> rooms = names_of(settings.rooms);
    toml::Fields keys(entry);
    Plan out;
    out.name = entry.key();
    out.where = entry.key_where();
    const std::vector<double> size = keys["size"].numbers(2, 2, {4, most_indoor_cells * indoor_cell}, "[10, 8]");
    out.width = cells_in(size.empty() ? 10 : size[0]);
    out.depth = cells_in(size.empty() ? 8 : size[1]);
    const toml::Field listed = keys.required("rooms", R"(["kitchen", "bedroom"])");
    out.rooms = list_of<RoomId>(listed, rooms, room_noun);
    if (listed && listed.list(most_listed).empty()) {
        listed.fail("a plan needs at least one room; add one");
    }
    out.upstairs = list_of<RoomId>(keys["upstairs"], rooms, room_noun);
    out.flat = keys["flat"] ? area_in_cells(keys["flat"], 50, {16, 1024}) : 0;
    out.most_floors = static_cast<int>(keys["floors"].whole(out.flat > 0 ? most_floors : 1, {1, most_floors}));
    if (!out.upstairs.empty()) {
        if (keys["flat"] || keys["floors"]) {
            keys["upstairs"].fail_at_key(R"(a plan with "upstairs" has two floors; remove it, or "flat" and "floors")");
        }
        out.most_floors = 2;
    }
    out.space = area_in_cells(keys["space"], 8, {1, 1000});
    read_beds(keys, settings, furniture, out);
    out.for_residents = list_of<FurnitureId>(keys["for_residents"], furniture, furniture_noun);
    out.for_workers = list_of<FurnitureId>(keys["for_workers"], furniture, furniture_noun);
    out.for_visitors = list_of<FurnitureId>(keys["for_visitors"], furniture, furniture_noun);
    keys.finish();
    return out;
}

} // namespace

void read_plans(load::Reading& reading) {
    Settings& out = reading.out.buildings;
    const std::vector<std::string> furniture = keys_in(reading, "furniture");
    for (const toml::Field& entry : reading.root["furniture"].entries(limits::content)) {
        out.furniture.add(read_furniture(entry, furniture));
    }
    for (const toml::Field& entry : reading.root["rooms"].entries(limits::content)) {
        out.rooms.add(read_room(entry, furniture));
    }
    for (const toml::Field& entry : reading.root["plans"].entries(limits::content)) {
        if (entry.key() == "none") {
            entry.fail_at_key(R"(plan = "none" means no plan; rename this one)");
        }
        out.plans.add(read_plan(entry, out));
    }
}

bool read_place_keys(load::Reading& reading, toml::Fields& keys, Admission& admission, Fitting& fitting) {
    const toml::Field field = keys["plan"];
    if (!field) {
        return false;
    }
    const bool is_none = field.is(toml::Value::Type::text) && field.text() == "none";
    fitting.plan =
        is_none ? PlanId{} : one_of<PlanId>(field, names_of(reading.out.buildings.plans), "entry in [plans] called");
    admission.shelters = admission.shelters || static_cast<bool>(fitting.plan);
    return true;
}

void read_stay_keys(load::Reading& reading, toml::Fields& keys, const load::StageContext& /*context*/, Stage& stage) {
    if (const toml::Field field = keys["furniture"]) {
        stage.furniture = list_of<FurnitureId>(field, names_of(reading.out.buildings.furniture), furniture_noun);
    }
}

} // namespace populace::buildings
