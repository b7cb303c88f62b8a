// Which places a map's buildings and venues give, and when those are open.
#include "import/osm/opening_hours.hpp"
#include "import/osm/tags.hpp"
#include "import/osm_sketch.hpp"
#include "import/shared/words.hpp"
#include "support.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

/// Describes what a plot of 20 m by 20 m beside a street gives, for tags written as "key=value key=value".
std::string plot_gives(std::string_view tags) {
    Sketch map;
    map.box({0, 0}, {20, 20}, tags);
    map.way({{0, -5}, {20, -5}}, "highway=footway");
    const tools::TownPlan plan = map.plan();
    std::vector<std::string> given;
    for (const tools::TownPlan::Place& place : plan.places) {
        if (place.key.ends_with("_w1")) {
            given.push_back(place.residents ? fmt::format("{:.1f} residents", *place.residents) : place.kinds.front());
        }
    }
    for (const auto& [what, count] : plan.skipped) {
        given.push_back(fmt::format("skipped {} {}", count, what));
    }
    return fmt::format("{}", fmt::join(given, ", "));
}

TEST(OsmPlaces, NobodyLivesInATankOrAShed) {
    for (const char* tags : {"building=storage_tank", "building=silo", "building=farm_auxiliary", "building=stadium",
                             "building=something_rare", "building=yes wall=no", "building=yes man_made=water_tower",
                             "building=industrial man_made=silo", "building=yes power=substation",
                             "building=house ruins=yes", "building=yes abandoned:building=house"}) {
        EXPECT_THAT(plot_gives(tags), ::testing::StartsWith("skipped 1 sheds")) << tags;
    }
    for (const char* tags : {"building=proposed", "building=house demolished=yes", "demolished:building=house"}) {
        EXPECT_EQ(plot_gives(tags), "skipped 1 buildings that are planned or gone") << tags;
    }
    EXPECT_THAT(plot_gives("building:part=yes"), ::testing::StartsWith("skipped 1 parts"));
    EXPECT_EQ(plot_gives("building=yes man_made=works"), "office");
    EXPECT_EQ(plot_gives("building=yes tourism=hotel"), "office");
    EXPECT_EQ(plot_gives("building=church building:use=residential"), "10.0 residents");
    EXPECT_EQ(plot_gives("building=retail;apartments"), "6.5 residents");
}

TEST(OsmPlaces, TheStoreysOverAShopAreHomes) {
    EXPECT_EQ(plot_gives("building=yes building:levels=6 shop=bakery"), "shop, 50.0 residents");
    EXPECT_EQ(plot_gives("building=apartments building:levels=3 amenity=pub"), "bar, 20.0 residents");
    EXPECT_EQ(plot_gives("building=yes building:levels=1 shop=bakery"), "shop");
    EXPECT_EQ(plot_gives("building=yes building:levels=6 shop=department_store"), "store");
    EXPECT_EQ(plot_gives("building=yes building:levels=6 amenity=hospital"), "service");
}

TEST(OsmPlaces, PrivateAndDisusedVenuesAreLeftOutAndCounted) {
    for (const char* tags : {"leisure=garden access=private", "leisure=garden garden:type=residential",
                             "leisure=playground access=customers", "building=yes amenity=restaurant access=private"}) {
        EXPECT_THAT(plot_gives(tags), ::testing::StartsWith("skipped 1 private")) << tags;
    }
    for (const char* tags : {"amenity=pub disused=yes", "shop=vacant", "abandoned:amenity=cafe",
                             "shop=books disused:shop=books", "leisure=park construction=yes"}) {
        EXPECT_THAT(plot_gives(tags), ::testing::StartsWith("skipped 1 venues that are vacant")) << tags;
    }
    EXPECT_EQ(plot_gives("leisure=garden garden:type=botanical"), "park");
    EXPECT_EQ(plot_gives("amenity=school access=private"), "school");
    EXPECT_EQ(plot_gives("amenity=cafe disused:shop=books"), "cafe");
}

TEST(OsmPlaces, StrayMarksInAValueDoNotMakeANewKind) {
    for (const char* value : {" cafe ", "Cafe.", "cafe; bar", "\uff43\uff41\uff46\uff45"}) {
        EXPECT_EQ(tools::venue_kind({{{"amenity", value}}}), "cafe") << value;
    }
    EXPECT_EQ(plot_gives("shop=\u672c"), "store");
}

TEST(OsmPlaces, LengthsAreReadInTheirUnits) {
    for (const auto& [text, metres] : {std::pair{"40'", 12.192},
                                       {"7'4\"", 2.2352},
                                       {"7' 4", 2.2352},
                                       {"40 ft", 12.192},
                                       {"5 ft. 6 in", 1.6764},
                                       {"12 m", 12},
                                       {"12,5", 12.5},
                                       {"350cm", 3.5},
                                       {"3;4", 3}}) {
        EXPECT_NEAR(tools::metres_of(text, 1, 100).value_or(0), metres, 1e-9) << text;
    }
    for (const char* text : {"", "tall", "3 storeys", "-4", "0.5", "101", "1.2.3", "3 4"}) {
        EXPECT_EQ(tools::metres_of(text, 1, 100), std::nullopt) << text;
    }
    EXPECT_EQ(plot_gives("building=apartments height=40'"), "30.0 residents");
}

TEST(OpeningHours, SeasonsCommentsAndTheSunAreRead) {
    for (const auto& [osm, hours] : {
             std::pair{"Apr-Oct: Mo-Fr 09:00-18:00; Sa,Su 10:00-19:00", "mon-fri 09:00-18:00; sat-sun 10:00-19:00"},
             {"Jun-Aug: Mo-Fr 09:00-18:00; Sa 10:00-14:00", "mon-fri 09:00-18:00; sat 10:00-14:00"},
             {"Jun-Aug 09:00-22:00; Sep-May 09:00-18:00", "mon-sun 09:00-18:00"},
             {"Mo-Fr 09:00-17:00; Jul 01-Aug 15 Mo-Fr 10:00-14:00", "mon-fri 09:00-17:00"},
             {"Mar Su[-1]-Oct Su[-1] Sa 10:00-18:00; week 45-52 off", "sat 10:00-18:00"},
             {"Mo-Su 10:00-18:00; Nov-Mar off", "mon-sun 10:00-18:00"},
             {"Mo-Fr 09:00-18:00, Dec 24 09:00-12:00; Dec 25,26 off; easter +1 day off", "mon-fri 09:00-18:00"},
             {"Mo-Fr 09:00-18:00; 2020 Mar-2020 Dec off; SH Mo-Fr 10:00-12:00", "mon-fri 09:00-18:00"},
             {"Mo-Fr 09:00-17:00; Sa[1] 09:00-12:00", "mon-fri 09:00-17:00"},
             {"Mo-Sa 10:00-20:00; 13:00-14:00 off", "mon-sat 10:00-13:00, 14:00-20:00"},
             {"Mo-Fr 09:00-17:00; Sa \"by appointment\"", "mon-fri 09:00-17:00"},
             {"Mo-Sa 09:00-17:00; Sa unknown; \"ring first\"", "mon-fri 09:00-17:00"},
             {"Mo-Fr 09:00-17:00 || \"by appointment\"", "mon-fri 09:00-17:00"},
             {"Mo-Su off", "never"},
             {"Apr-Oct; Mo-Fr 16:00-", "mon-fri 16:00-21:00"},
             {"sunset-02:00", "mon-sun sunset-02:00"},
             {"sunrise-sunset", "mon-sun sunrise-sunset"},
             {"Sa 08:00-dusk; Su (sunrise+01:00)-(sunset-00:30)", "sat 08:00-dusk; sun sunrise+60min to sunset-30min"},
             {"Mon to Fri 9-5, Sat 10am-2pm", "mon-fri 09:00-17:00; sat 10:00-14:00"},
             {"10:00-16:00 Mo-Fr", "mon-fri 10:00-16:00"},
             {"Fr 18:00-00:00; Sa 0900-1730", "fri 18:00-24:00; sat 09:00-17:30"},
         }) {
        EXPECT_EQ(tools::translate_opening_hours(osm), hours) << osm;
        EXPECT_EQ(complaints(fmt::format("kinds.a.open = '{}'", hours)), "");
    }
    for (const char* osm : {"Su off", "PH off", "Mo-Fr \"by appointment\"", "Dec 24 10:00-12:00", "Jun-",
                            "Mo-Fr 10:00-18:00 Apr-Oct", "Mo 10:00-18:00:"}) {
        EXPECT_EQ(tools::translate_opening_hours(osm), std::nullopt) << osm;
    }
}

} // namespace
} // namespace populace::testing
