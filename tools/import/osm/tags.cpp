// The tables that give a kind, a use and a look to OpenStreetMap's tags.
#include "import/osm/tags.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fast_float/fast_float.h>

namespace populace::tools {
namespace {

/// Returns whether the value is in a space-separated list of words.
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

/// Returns the first of a tag's semicolon-separated values, in lower case and usable as a key.
std::string plain_value(std::string_view value) {
    std::string plain;
    for (const char c : value.substr(0, std::min<std::size_t>(value.find(';'), 60))) {
        const auto byte = static_cast<unsigned char>(c);
        plain += byte < 0x80 && std::isalnum(byte) != 0 ? static_cast<char>(std::tolower(byte)) : '_';
    }
    return plain;
}

std::optional<double> leading_number(std::string_view text, double least, double most) {
    std::string plain(text);
    std::ranges::replace(plain, ',', '.');
    double value = 0;
    const bool read = fast_float::from_chars(plain.data(), plain.data() + plain.size(), value).ec == std::errc{};
    return read && value >= least && value <= most ? std::optional(value) : std::nullopt;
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

constexpr std::array<Drawing, 17> drawings{{
    {"natural", "water bay", {"water"}},
    {"landuse", "reservoir basin", {"water"}},
    {"waterway", "riverbank dock", {"water"}},
    {"waterway", "river canal", {"water", 12}},
    {"waterway", "stream ditch", {"water", 2}},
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
    {"railway", "rail light_rail", {"rock", 2.5}},
    {"highway", "motorway trunk motorway_link trunk_link primary secondary tertiary residential", {"road", 6.5}},
}};

} // namespace

Appearance appearance_of(const OsmData::Tags& tags) {
    if (among(tags["tunnel"], "yes culvert") || tags["layer"].starts_with('-') || tags["location"] == "underground") {
        return {};
    }
    if (building_use(tags) != BuildingUse::none) {
        return {tags["building"] == "roof" ? "" : "building"};
    }
    if (!tags["highway"].empty() && (tags["area"] == "yes" || tags["type"] == "multipolygon")) {
        return {"paving"};
    }
    const auto found =
        std::ranges::find_if(drawings, [&tags](const Drawing& each) { return among(tags[each.key], each.values); });
    return found == drawings.end() ? Appearance{} : found->appearance;
}

bool is_walkable(const OsmData::Tags& tags) {
    const bool barred = among(tags["access"], "no private") && !among(tags["foot"], "yes designated permissive");
    return !barred && tags["foot"] != "no" &&
           among(tags["highway"], "corridor footway living_street path pedestrian primary primary_link residential "
                                  "secondary secondary_link service steps tertiary tertiary_link track unclassified");
}

bool has_frontage(const OsmData::Tags& tags) {
    const auto says = [&tags](std::string_view key) {
        return !tags[key].empty() && !among(tags[key], "no building_passage");
    };
    return !says("tunnel") && !says("bridge") && !tags["layer"].starts_with('-');
}

double lane_width(const OsmData::Tags& tags) {
    return leading_number(tags["width"], 0.5, 50)
        .value_or(among(tags["highway"], "corridor footway path steps") ? 2 : 4);
}

std::string venue_kind(const OsmData::Tags& tags) {
    for (const Mapping& mapping : mappings) {
        const std::string value = plain_value(tags[mapping.key]);
        if (mapping.values.empty() ? !value.empty() && !among(value, "no vacant") : among(value, mapping.values)) {
            return std::string(mapping.kind);
        }
    }
    // Other amenities, such as benches and cash machines, keep their own names for a designer's activities to use.
    const std::string amenity = plain_value(tags["amenity"]);
    return amenity == "no" ? "" : amenity;
}

bool has_customers(std::string_view kind) { return among(kind, "cafe restaurant bar culture service shop store gym"); }

BuildingUse building_use(const OsmData::Tags& tags) {
    const std::string type = plain_value(tags["building"]);
    if (type.empty() || type == "no") {
        return BuildingUse::none;
    }
    if (among(type, "apartments house residential detached semidetached_house terrace dormitory bungalow cabin farm "
                    "static_caravan houseboat")) {
        return BuildingUse::homes;
    }
    if (among(type, "school university college kindergarten")) {
        return BuildingUse::school;
    }
    if (among(type, "commercial office retail industrial warehouse public civic government hospital hotel supermarket "
                    "train_station transportation museum fire_station kiosk")) {
        return BuildingUse::work;
    }
    const bool unused =
        among(type, "roof garage garages shed carport hut ruins construction service greenhouse hangar barn "
                    "stable toilets parking bridge tower church cathedral chapel mosque synagogue temple");
    return unused ? BuildingUse::unused : BuildingUse::mixed;
}

std::optional<double> building_levels(const OsmData::Tags& tags) {
    if (const std::optional<double> levels = leading_number(tags["building:levels"], 1, 200)) {
        return levels;
    }
    const std::optional<double> height = leading_number(tags["height"], 2, 900);
    return height ? std::optional(std::max(std::floor(*height / 3.2), 1.0)) : std::nullopt;
}

} // namespace populace::tools
