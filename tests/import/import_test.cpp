#include "common/worlds.hpp"
#include "import/osm/opening_hours.hpp"
#include "support.hpp"

#include <gmock/gmock.h>
#include <zlib.h>

namespace populace::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

std::string copies(const std::string& text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) {
        all += text;
    }
    return all;
}

TEST(OpeningHours, TheCommonFormsAreTranslated) {
    for (const auto& [osm, hours] :
         {std::pair{"24/7", "mon-sun 00:00-24:00"},
          {"Mo-Fr 08:00-12:00,13:00-17:30; Sa 9:00-12:00", "mon-fri 08:00-12:00, 13:00-17:30; sat 09:00-12:00"},
          {"Mo-Sa 10:00-20:00; We off; PH off", "mon-tue 10:00-20:00; thu-sat 10:00-20:00"},
          {"Mo, We 10:00 - 12:00, Fr-Su 22:00-26:00", "mon 10:00-12:00; wed 10:00-12:00; fri-sun 22:00-02:00"},
          {"Sa-Mo,PH 18:00+", "mon 18:00-23:00; sat-sun 18:00-23:00"},
          {"11-20; Dec 24 off; Su 12:00-16:00 \"ring; then wait\"", "mon-sat 11:00-20:00; sun 12:00-16:00"},
          {"closed", "never"}}) {
        EXPECT_EQ(tools::translate_opening_hours(osm), hours);
        EXPECT_EQ(complaints(std::string("kinds.a.open = '") + hours + "'"), "");
    }
    for (const char* osm : {"", "by appointment", "Su[1] 10:00-12:00", "Mo-Fr 25:00-26:00", "Mo- 10:00-12:00"}) {
        EXPECT_EQ(tools::translate_opening_hours(osm), std::nullopt) << osm;
    }
}

/// At the equator a ten-thousandth of a degree is about 11 m.
constexpr const char* small_map = R"(<?xml version="1.0" encoding="UTF-8"?>
<osm version="0.6">
<way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="99"/><tag k="highway" v="residential"/></way>
<way id="2"><nd ref="4"/><nd ref="5"/><tag k="highway" v="footway"/></way>
<way id="3"><nd ref="1"/><nd ref="4"/><tag k="highway" v="service"/><tag k="access" v="private"/></way>
<way id="4"><nd ref="11"/><nd ref="12"/><nd ref="13"/><nd ref="14"/><nd ref="11"/>
  <tag k="building" v="yes"/><tag k="building:levels" v="4"/></way>
<way id="5" action='delete' visible='true'><nd ref="3"/><nd ref="5"/><tag k="highway" v="path"/></way>
<node id="1" lat="0" lon="0"/><node id="2" lat="0" lon="0.001"/><node id="3" lat="0.001" lon="0.001"/>
<node id="4" lat="0.0005" lon="0"/><node id="5" lat="0.0006" lon="0"/>
<node id="11" lat="0.0001" lon="0.0001"/><node id="12" lat="0.0001" lon="0.0003"/>
<node id="13" lat="0.0003" lon="0.0003"/><node id="14" lat="0.0003" lon="0.0001"/>
<node id="-20" lat="0.00055" lon="0.00001"><tag k="amenity" v="cafe"/><tag k="name" v="Café &quot;A\B&quot;"/>
  <tag k="opening_hours" v="Mo 05:00-06:30"/></node>
</osm>
)";

TEST(Import, MakesLanesAndPlacesAndSaysWhatItChoseAndSkipped) {
    const Workshop shop;
    shop.write("tiny.osm", small_map);
    const Workshop::Result result = shop.run("import tiny.osm -o town");
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, AllOf(HasSubstr("1 ways that do not join"), HasSubstr("1 ways that are private"),
                                  HasSubstr("nodes that the file lacks"), HasSubstr("no school"),
                                  HasSubstr("median commute"), HasSubstr("OpenStreetMap contributors")));
    // 22.26 m by 22.11 m on four floors, of which 65% is lived in at 40 square metres each.
    EXPECT_THAT(shop.read("town/map.generated.toml"),
                HasSubstr(R"(kind = ["dwelling", "office"], position = [22.27, 10.66], residents = 32.0)"));

    // So few people cannot staff the cafe, whose hours are wanted here.
    Town town(tools::Setup{tools::find_world(shop.path("town")), {"kinds.cafe.staffed=false"}});
    EXPECT_THAT(town.warnings(), ::testing::Each(HasSubstr("can never start"))) << "as the cafe is hardly ever open";
    EXPECT_THAT(town.info().credit, HasSubstr("ODbL"));
    EXPECT_NEAR(town.route({0, 4, 0}, {107.32F, 110.57F, 0}).value().length, 213.9, 0.3) << "along the pavement";
    populace_place cafe{};
    tools::require(populace_find_place(town.world(), "cafe_n-20", &cafe));
    EXPECT_STREQ(town.place(cafe).name, "Café \"A\\B\"");
    EXPECT_TRUE(town.route({0, 0, 0}, town.place(cafe).position));
    EXPECT_TRUE(town.place(cafe).open);
    town.run_for(hour);
    EXPECT_FALSE(town.place(cafe).open);
}

TEST(Import, RunAgainRenewsItsOwnFileAndLeavesTheDesigners) {
    const Workshop shop;
    shop.write("tiny.osm", small_map);
    ASSERT_EQ(shop.run("import tiny.osm -o town --people 77").status, 0);
    const std::string edited = shop.read("town/activities.toml") + "\n# my note\n";
    shop.write("town/activities.toml", edited);
    shop.write("town/mine.toml", "clock.scale = 2.25");
    shop.write("town/map.generated.toml", shop.read("town/map.generated.toml") + "stray = 1\n");

    const Workshop::Result result = shop.run("import tiny.osm -o town");
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(shop.read("town/activities.toml"), edited);
    EXPECT_THAT(shop.read("town/map.generated.toml"), Not(HasSubstr("stray")));
    EXPECT_THAT(shop.read("town/map.generated.toml.edited"), HasSubstr("stray"));
    const Town town(tools::Setup{tools::find_world(shop.path("town"))});
    EXPECT_EQ(town.environment().scale, 2.25);
    EXPECT_EQ(town.info().people, 77U);
    EXPECT_NEAR(town.value("", "bustle"), 0.05, 1e-6);

    shop.write("town/mine.toml", "population = 5");
    EXPECT_THAT(shop.run("import tiny.osm -o town --people 9").err, HasSubstr("sets population = 5"));
    ASSERT_EQ(shop.run("new hamlet").status, 0);
    EXPECT_THAT(shop.run("import tiny.osm -o hamlet").err, HasSubstr("holds another world"));
}

TEST(Import, RefusesABadMapWithItsLineAndWritesNothing) {
    const Workshop shop;
    const std::string whole = small_map;
    std::string latin = whole;
    latin.replace(latin.find("é"), 2, "\xE9");
    for (const auto& [bytes, message] : {std::pair{whole.substr(0, 300), "bad.osm:5:"},
                                         {whole.substr(0, whole.size() - 7), "cut off"},
                                         {latin, "save it as UTF-8"},
                                         {std::string("<osm version='0.6'/>"), "no way that people can walk"},
                                         {std::string(), "empty"}}) {
        shop.write("bad.osm", bytes);
        const Workshop::Result result = shop.run("import bad.osm -o town");
        EXPECT_EQ(result.status, 1);
        EXPECT_THAT(result.err, HasSubstr(message));
        EXPECT_THAT(shop.files(), ElementsAre("bad.osm"));
    }
}

TEST(Import, RefusesAMapThatUnpacksPastTheLimits) {
    const auto packed = [](std::string piece, int times) {
        // After a full flush, the same bytes can be repeated.
        std::string once(piece.size(), 0);
        z_stream stream{};
        deflateInit2(&stream, 1, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
        stream.next_in = static_cast<Bytef*>(static_cast<void*>(piece.data()));
        stream.avail_in = stream.avail_out = static_cast<uInt>(piece.size());
        stream.next_out = static_cast<Bytef*>(static_cast<void*>(once.data()));
        deflate(&stream, Z_FULL_FLUSH);
        once.resize(stream.total_out);
        deflateEnd(&stream);
        return std::string("\x1f\x8b\x08\0\0\0\0\0\0\0", 10) + copies(once, times);
    };
    const auto field = [](int number, const std::string& bytes) {
        std::string text(1, static_cast<char>((number << 3) | 2));
        for (std::size_t rest = bytes.size(); rest > 0; rest >>= 7U) {
            text += static_cast<char>((rest & 0x7FU) | (rest > 0x7F ? 0x80U : 0U));
        }
        return text + bytes;
    };
    const auto blob = [&field](const std::string& kind, const std::string& block) {
        const std::string body = field(1, block);
        const std::string sized = field(3, body);
        const std::string header = field(1, kind) + '\x18' + sized.substr(1, sized.size() - body.size() - 1);
        return std::string(3, 0) + static_cast<char>(header.size()) + header + body;
    };
    const auto pbf = [&](const std::string& group) {
        return blob("OSMHeader", field(4, "OsmSchema-V0.6")) +
               blob("OSMData", field(1, field(1, std::string(1000, 'a'))) + field(2, group));
    };
    const Workshop shop;
    for (const auto& [bytes, message] :
         {std::pair{packed(std::string(1 << 20, ' '), 600), "unpacks to more than 512 MiB"},
          {packed(copies("<node/><way/><nd/>", 1000), 2501), "more than 5000000 objects"},
          {pbf(field(2, field(1, std::string(5'000'001, 2)))), "more than 5000000 objects"},
          {pbf(field(3, field(2, std::string(600'000, 0)))), "unpacks to more than 512 MiB"}}) {
        shop.write("big.osm", bytes);
        EXPECT_THAT(shop.run("import big.osm -o town").err, HasSubstr(message));
        EXPECT_THAT(shop.files(), ElementsAre("big.osm"));
    }
}

TEST(Import, RefusesACutOffPbf) {
    const std::string path = reference_file("osm/helsinki.osm.pbf");
    if (path.empty()) {
        GTEST_SKIP() << "POPULACE_REFERENCE_DATA has no map of Helsinki";
    }
    const Workshop shop;
    const std::string whole = tools::read_file(path, 10, "");
    for (const std::size_t size : {std::size_t{40}, whole.size() / 2, whole.size() - 1}) {
        shop.write("cut.osm.pbf", whole.substr(0, size));
        EXPECT_THAT(shop.run("import cut.osm.pbf -o town").err, HasSubstr("cut.osm.pbf: the map is cut off"));
        EXPECT_THAT(shop.files(), ElementsAre("cut.osm.pbf"));
    }
}

} // namespace
} // namespace populace::testing
