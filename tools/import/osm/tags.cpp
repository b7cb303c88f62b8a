// The tables that give a kind, a use and a look to OpenStreetMap's tags.
#include "import/osm/tags.hpp"

#include "common/encoding.hpp"
#include "import/shared/words.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fast_float/fast_float.h>

namespace populace::tools {
namespace {

/// Returns the first of a tag's semicolon-separated values, in lower case and usable as a key. A value without Latin
/// letters or digits gives "other".
std::string plain_value(std::string_view value) {
    value = trimmed(value.substr(0, std::min<std::size_t>(value.find(';'), 60)));
    std::string plain;
    for (char32_t c : from_utf8(value)) {
        if (c >= U'\uff01' && c <= U'\uff5e') {
            c -= U'\uff01' - U'!'; // East Asian keyboards type these wide forms of ASCII.
        }
        const int ascii = c < 0x80 ? static_cast<int>(c) : ' ';
        plain += std::isalnum(ascii) != 0 ? static_cast<char>(std::tolower(ascii)) : ' ';
    }
    plain = std::string(trimmed(plain));
    std::ranges::replace(plain, ' ', '_');
    return plain.empty() && !value.empty() ? "other" : plain;
}

std::optional<double> leading_number(std::string_view text, double least, double most) {
    std::string plain(text);
    std::ranges::replace(plain, ',', '.');
    double value = 0;
    const bool read = fast_float::from_chars(plain.data(), plain.data() + plain.size(), value).ec == std::errc{};
    return read && value >= least && value <= most ? std::optional(value) : std::nullopt;
}

struct LengthUnit {
    std::string_view names;
    double metres;
};

constexpr std::array<LengthUnit, 8> length_units{{
    {"m metre metres meter meters", 1},
    {"cm", 0.01},
    {"mm", 0.001},
    {"km", 1000},
    {"' \u2032 \u2019 ft foot feet", 0.3048},
    {"\" '' \u2033 \u201d in inch inches", 0.0254},
    {"yd yard yards", 0.9144},
    {"mi", 1609.344},
}};

bool has_any(const OsmData::Tags& tags, std::initializer_list<std::string_view> keys) {
    return std::ranges::any_of(keys, [&tags](std::string_view key) { return !tags[key].empty() && tags[key] != "no"; });
}

/// The stages of a thing's life before and after its use. Mappers give one as a value, as a key set to "yes", or as a
/// prefix, as in `disused:shop`.
constexpr std::string_view absent_stages = "proposed planned demolished destroyed razed removed";
constexpr std::string_view idle_stages = "construction disused abandoned ruins ruined collapsed closed";

bool is_stage(std::string_view value) { return among(value, absent_stages) || among(value, idle_stages); }

bool is_at_stage(const OsmData::Tags& tags, std::string_view stages) {
    return std::ranges::any_of(tags.all,
                               [stages](const auto& tag) { return tag.second == "yes" && among(tag.first, stages); });
}

/// Returns whether one of the keys has a stage as its prefix, and no other value in use: `disused:shop=bakery` counts
/// alone or beside `shop=bakery`, but not beside `shop=books`.
bool has_stage_prefix(const OsmData::Tags& tags, std::string_view keys) {
    return std::ranges::any_of(tags.all, [&](const auto& tag) {
        const std::string_view whole = tag.first;
        const std::size_t colon = whole.find(':');
        const std::string_view key = colon == std::string_view::npos ? "" : whole.substr(colon + 1);
        return among(key, keys) && is_stage(whole.substr(0, colon)) &&
               (tags[key] == tag.second || tags[key] == "yes" ||
                std::ranges::none_of(split(keys, " "),
                                     [&tags](const std::string& each) { return !tags[each].empty(); }));
    });
}

constexpr std::string_view venue_keys = "amenity shop leisure office tourism";

/// Returns the use for one value of `building`. Most rare values name things that nobody lives in, so those that are
/// not listed count as unused.
BuildingUse use_of_type(std::string_view type) {
    if (among(type, "apartments apartment flats house houses residential detached semidetached_house semi "
                    "semidetached semi_detached duplex terrace terraced terraced_house townhouse row_house villa manor "
                    "mansion cottage chalet condominium dormitory barracks bungalow cabin farm farmhouse annexe "
                    "static_caravan mobile_home houseboat stilt_house tree_house trullo ger yurt presbytery "
                    "monastery convent nursing_home dwelling home")) {
        return BuildingUse::homes;
    }
    if (among(type, "school university college kindergarten")) {
        return BuildingUse::school;
    }
    if (among(type, "commercial office offices retail shop mall industrial factory manufacture workshop warehouse "
                    "brewery bakehouse data_center public civic government townhall courthouse police post_office "
                    "bank hospital clinic hotel motel supermarket restaurant train_station transportation terminal "
                    "museum library theatre fire_station kiosk")) {
        return BuildingUse::work;
    }
    return among(type, "yes true 1 building block unclassified mixed mixed_use") ? BuildingUse::mixed
                                                                                 : BuildingUse::unused;
}

/// Returns the use for a list of types, such as "retail;apartments".
BuildingUse use_of_types(std::string_view types) {
    BuildingUse use = BuildingUse::unused;
    for (const std::string& type : split(types, ";")) {
        const BuildingUse next = use_of_type(plain_value(type));
        if (use == BuildingUse::unused) {
            use = next;
        } else if (next != BuildingUse::unused && (use == BuildingUse::homes) != (next == BuildingUse::homes)) {
            use = BuildingUse::mixed;
        }
    }
    return use;
}

/// Returns whether other tags show a building to be a tank, a mast, a transformer, a canopy or the like.
bool is_structure(const OsmData::Tags& tags) {
    return (has_any(tags, {"man_made"}) && !among(tags["man_made"], "works surveillance antenna flagpole")) ||
           has_any(tags, {"power"}) || tags["wall"] == "no" || tags["military"] == "bunker" ||
           tags["aeroway"] == "hangar";
}

struct Mapping {
    std::string_view key;
    std::string_view values; ///< The values that match, or empty to match any.
    std::string_view kind;
};

constexpr std::array<Mapping, 15> mappings{{
    {"amenity", "cafe ice_cream", "cafe"},
    {"amenity", "restaurant fast_food food_court", "restaurant"},
    {"amenity", "bar pub biergarten nightclub casino", "bar"},
    {"amenity", "school kindergarten college university childcare", school_kind},
    {"amenity", "library theatre cinema arts_centre community_centre place_of_worship", "culture"},
    {"amenity", "bank pharmacy post_office doctors dentist clinic hospital townhall police fire_station", "service"},
    {"amenity", "marketplace", shop_kind},
    {"shop", "supermarket convenience bakery butcher greengrocer deli kiosk general beverages", shop_kind},
    {"shop", "hairdresser beauty laundry dry_cleaning optician massage", "service"},
    {"shop", "", "store"},
    {"leisure", "park garden playground dog_park", "park"},
    {"leisure", "fitness_centre sports_centre sports_hall sauna", "gym"},
    {"amenity", "gym dojo", "gym"},
    {"tourism", "museum gallery", "culture"},
    {"office", "", office_kind},
}};

struct Drawing {
    std::string_view key;
    std::string_view values;
    Appearance appearance;
};

constexpr std::array<Drawing, 14> drawings{{
    {"waterway", "river canal stream", {"sand", 3}},
    {"natural", "wood", {"forest"}},
    {"landuse", "forest", {"forest"}},
    {"leisure", "park garden", {"park"}},
    {"landuse", "cemetery allotments orchard", {"park"}},
    {"landuse", "grass meadow village_green recreation_ground", {"grass"}},
    {"leisure", "pitch dog_park", {"grass"}},
    {"landuse", "farmland", {"field"}},
    {"leisure", "playground", {"sand"}},
    {"natural", "beach sand", {"sand"}},
    {"amenity", "parking marketplace", {"paving"}},
    {"place", "square", {"paving"}},
    {"railway", "rail light_rail narrow_gauge", {"rails", 3}},
    {"railway", "tram", {"rails", 1.2}},
}};

} // namespace

bool among(std::string_view value, std::string_view words) {
    for (std::size_t at = 0; at < words.size();) {
        const std::string_view word = words.substr(at, words.find(' ', at) - at);
        if (word == value) {
            return true;
        }
        at += word.size() + 1;
    }
    return false;
}

std::optional<double> metres_of(std::string_view text, double least, double most) {
    constexpr std::string_view digits = "0123456789.";
    // Of a list or a range, the first value counts.
    std::string plain = small_letters(std::string(text.substr(0, text.find_first_of(";-"))));
    std::ranges::replace(plain, ',', '.');
    std::string_view rest = trimmed(plain);
    rest = trimmed(rest.substr(rest.starts_with('~') ? 1 : 0));
    double metres = 0;
    // A bare number is in metres, or in inches if it follows feet.
    for (std::string_view implied = "m"; !rest.empty();) {
        const std::size_t unit_at = std::min(rest.find_first_not_of(digits), rest.size());
        const std::size_t next = std::min(rest.find_first_of("0123456789", unit_at), rest.size());
        std::string_view name = trimmed(rest.substr(unit_at, next - unit_at));
        name = name.empty() ? implied : name.substr(0, name.find('.'));
        const auto unit =
            std::ranges::find_if(length_units, [name](const LengthUnit& each) { return among(name, each.names); });
        const std::optional<double> number = number_in(rest.substr(0, unit_at));
        if (!number || unit == length_units.end()) {
            return std::nullopt;
        }
        metres += *number * unit->metres;
        implied = among("ft", unit->names) ? "in" : "";
        rest.remove_prefix(next);
    }
    return !trimmed(plain).empty() && metres >= least && metres <= most ? std::optional(metres) : std::nullopt;
}

Appearance appearance_of(const OsmData::Tags& tags) {
    if (among(tags["tunnel"], "yes culvert") || tags["layer"].starts_with('-') || tags["location"] == "underground") {
        return {};
    }
    // A river that is not dry is an obstacle, and is drawn as one.
    if (building_use(tags) != BuildingUse::none || (!tags["waterway"].empty() && tags["intermittent"] != "yes")) {
        return {};
    }
    if ((!tags["highway"].empty() || tags["railway"] == "platform") &&
        (tags["area"] == "yes" || tags["type"] == "multipolygon")) {
        return {"paving"};
    }
    const auto found =
        std::ranges::find_if(drawings, [&tags](const Drawing& each) { return among(tags[each.key], each.values); });
    return found == drawings.end() ? Appearance{} : found->appearance;
}

std::string venue_kind(const OsmData::Tags& tags) {
    for (const Mapping& mapping : mappings) {
        const std::string value = plain_value(tags[mapping.key]);
        if (mapping.values.empty() ? !value.empty() && !among(value, "no vacant") && !is_stage(value)
                                   : among(value, mapping.values)) {
            return std::string(mapping.kind);
        }
    }
    // Other amenities, such as benches and cash machines, keep their own names for a designer's activities to use.
    const std::string amenity = plain_value(tags["amenity"]);
    return among(amenity, "no vacant") || is_stage(amenity) ? "" : amenity;
}

bool has_customers(std::string_view kind) { return among(kind, "cafe restaurant bar culture service shop store gym"); }

bool is_private_venue(const OsmData::Tags& tags) {
    // Offices and schools are closed to the public as a rule, and people still go there.
    const std::string kind = venue_kind(tags);
    if (kind.empty() || kind == office_kind || kind == school_kind) {
        return false;
    }
    const std::string_view access = tags["access"];
    if (among(access, "yes public permissive") || among(tags["foot"], "yes designated permissive")) {
        return false;
    }
    return among(access, "no private residents employees military") ||
           (kind == "park" && (access == "customers" || among(tags["garden:type"], "residential private")));
}

bool is_disused_venue(const OsmData::Tags& tags) {
    if (has_stage_prefix(tags, venue_keys)) {
        return true;
    }
    if (venue_kind(tags).empty()) {
        return std::ranges::any_of(std::array{tags["shop"], tags["office"], tags["amenity"]},
                                   [](std::string_view value) { return value == "vacant" || is_stage(value); });
    }
    return is_at_stage(tags, absent_stages) || is_at_stage(tags, idle_stages) || among(tags["building"], absent_stages);
}

bool is_absent_building(const OsmData::Tags& tags) {
    if (tags["building"].empty()) {
        return has_stage_prefix(tags, "building");
    }
    return among(tags["building"], absent_stages) || is_at_stage(tags, absent_stages);
}

BuildingUse building_use(const OsmData::Tags& tags) {
    if (!has_any(tags, {"building"}) || is_absent_building(tags)) {
        return BuildingUse::none;
    }
    if (is_at_stage(tags, idle_stages) || has_stage_prefix(tags, "building") || tags["historic"] == "ruins" ||
        among(tags["building"], idle_stages)) {
        return BuildingUse::unused;
    }
    // `building` says what it was built as, and `building:use` what it is now.
    BuildingUse use = use_of_types(tags["building:use"]);
    if (use == BuildingUse::unused) {
        use = use_of_types(tags["building"]);
    }
    if (use != BuildingUse::homes && is_structure(tags)) {
        return BuildingUse::unused;
    }
    if (use != BuildingUse::mixed || has_any(tags, {"building:flats"})) {
        return use;
    }
    if (tags["man_made"] == "works" || among(tags["tourism"], "hotel motel hostel") || tags["railway"] == "station" ||
        has_any(tags, {"industrial", "aeroway", "military"}) || tags["public_transport"] == "station") {
        return BuildingUse::work;
    }
    const bool is_for_sport = among(tags["leisure"], "stadium ice_rink swimming_pool bleachers horse_riding bandstand");
    return is_for_sport || tags["location"] == "underground" ? BuildingUse::unused : use;
}

bool fits_a_ground_floor(const OsmData::Tags& tags) {
    if (among(tags["shop"], "mall department_store doityourself garden_centre wholesale furniture car") ||
        (tags["shop"] == "supermarket" && building_levels(tags).value_or(1) < 3)) {
        return false;
    }
    return among(venue_kind(tags), "cafe restaurant bar shop store service") &&
           !among(tags["amenity"], "hospital clinic townhall police fire_station marketplace food_court casino");
}

std::optional<double> building_levels(const OsmData::Tags& tags) {
    if (const std::optional<double> levels = leading_number(tags["building:levels"], 1, 200)) {
        return levels;
    }
    const std::optional<double> height = metres_of(tags["height"], 2, 900);
    return height ? std::optional(std::max(std::floor(*height / 3.2), 1.0)) : std::nullopt;
}

} // namespace populace::tools
