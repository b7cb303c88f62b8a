// Each form of OpenStreetMap file gives the same map, or is refused as what it is.
#include "common/failure.hpp"
#include "import/osm/file.hpp"
#include "support.hpp"

#include <bzlib.h>
#include <gmock/gmock.h>
#include <zlib.h>

namespace populace::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using tools::OsmData;

std::string osm_xml(const std::string& body) { return "<osm version='0.6'>\n" + body + "\n</osm>"; }
std::string osm_json(const std::string& elements) { return R"({"version":0.6,"elements":[)" + elements + "]}"; }
std::string geojson(const std::string& features) {
    return R"({"type":"FeatureCollection","features":[)" + features + "]}";
}

OsmData osm_from(const std::string& bytes) { return tools::read_osm({"map", bytes}); }

std::string osm_refusal(const std::string& bytes) {
    try {
        osm_from(bytes);
    } catch (const tools::Failure& failure) {
        return failure.what();
    }
    return "";
}

/// Returns the summary of an import, then the generated file.
std::string osm_imported(const std::string& name, const std::string& bytes) {
    const Workshop shop;
    shop.write(name, bytes);
    const Workshop::Result result = shop.run("import " + name + " -o town --people 5");
    return result.status == 0 ? result.out + shop.read("town/map.generated.toml") : result.err;
}

std::string gzipped(std::string bytes) {
    std::string packed(bytes.size() + 1000, 0);
    z_stream stream{};
    deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
    stream.next_in = static_cast<Bytef*>(static_cast<void*>(bytes.data()));
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = static_cast<Bytef*>(static_cast<void*>(packed.data()));
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::string bzipped(std::string bytes) {
    std::string packed(bytes.size() + 1000, 0);
    auto size = static_cast<unsigned>(packed.size());
    BZ2_bzBuffToBuffCompress(packed.data(), &size, bytes.data(), static_cast<unsigned>(bytes.size()), 1, 0, 0);
    packed.resize(size);
    return packed;
}

constexpr const char* street_xml = "<node id='1' lat='50' lon='10'/><node id='2' lat='50' lon='10.002'/>"
                                   "<way id='1'><nd ref='1'/><nd ref='2'/><tag k='highway' v='residential'/></way>";
constexpr const char* street_json = R"({"type":"way","id":1,"nodes":[1,2],"tags":{"highway":"residential"},
                                        "geometry":[{"lat":50,"lon":10},{"lat":50,"lon":10.002}]})";

TEST(OsmFiles, CopiesOfAnObjectCompleteEachOtherInEitherOrder) {
    const std::string skeleton = "<node id='3' lat='50' lon='10'/><way id='3'><nd ref='3'/><nd ref='4'/></way>"
                                 "<relation id='3'><member type='way' ref='3' role='outer'/></relation>";
    const std::string tags = "<node id='3'><tag k='amenity' v='cafe'/></node><way id='3'><tag k='highway' v='path'/>"
                             "</way><relation id='3'><tag k='type' v='multipolygon'/></relation>";
    for (const std::string& body : {tags + skeleton, skeleton + tags}) {
        const OsmData data = osm_from(osm_xml(body));
        EXPECT_EQ(data.tagged_nodes.at(3)["amenity"], "cafe");
        EXPECT_EQ(data.locations.at(3).latitude, 50);
        EXPECT_EQ(data.ways.at(3).tags["highway"], "path");
        EXPECT_THAT(data.ways.at(3).nodes, ElementsAre(3, 4));
        EXPECT_THAT(data.multipolygons.at(3).outer, ElementsAre(3));
    }
    EXPECT_THAT(osm_from(osm_xml(skeleton)).multipolygons, IsEmpty());
    EXPECT_EQ(osm_from(osm_xml(tags)).skipped.at("nodes whose position the file lacks"), 1U);
}

TEST(OsmFiles, TheNewestVersionCountsInEitherOrder) {
    const std::string older = "<node id='1' version='1' lat='1' lon='1'><tag k='shop' v='books'/></node>"
                              "<way id='1' version='1'><nd ref='1'/></way><way id='2' version='2' visible='false'/>";
    const std::string newer = "<node id='1' version='2' lat='2' lon='2'/><way id='1' version='2' visible='false'/>"
                              "<way id='2' version='3'><nd ref='1'/></way>";
    for (const std::string& body : {older + newer, newer + older}) {
        const OsmData data = osm_from(osm_xml(body));
        EXPECT_EQ(data.locations.at(1).latitude, 2);
        EXPECT_THAT(data.tagged_nodes, IsEmpty());
        EXPECT_THAT(data.ways, ElementsAre(::testing::Key(2)));
    }
}

TEST(OsmFiles, WaysWithoutNodeIdsJoinAtEqualCoordinatesAndAreCutWhereClipped) {
    for (const std::string& map :
         {osm_xml("<node id='7' lat='50' lon='10'><tag k='barrier' v='gate'/></node>"
                  "<way id='1'><nd lat='50' lon='10'/><nd lat='50' lon='10.001'/></way>"
                  "<way id='2'><nd lat='50.0' lon='10.0010'/><nd lat='51' lon='10'/><nd/></way>"),
          osm_json(R"({"type":"way","id":1,"geometry":[{"lat":50,"lon":10},{"lat":50,"lon":10.001}]},
                      {"type":"way","id":2,"geometry":[{"lat":50,"lon":10.001},{"lat":51,"lon":10},null]},
                      {"type":"node","id":7,"lat":50,"lon":10,"tags":{"barrier":"gate"}},{"type":"count","id":0})")}) {
        const OsmData data = osm_from(map);
        EXPECT_EQ(data.ways.at(1).nodes.at(0), 7);
        EXPECT_EQ(data.ways.at(1).nodes.at(1), data.ways.at(2).nodes.at(0));
        EXPECT_EQ(data.locations.at(data.ways.at(2).nodes.at(1)).latitude, 51);
        EXPECT_FALSE(data.locations.contains(data.ways.at(2).nodes.at(2)));
    }
}

TEST(OsmFiles, MembersThatCarryTheirGeometryMakeABuilding) {
    const std::string xml =
        osm_xml(std::string("<note>x</note><meta osm_base='2026-01-01T00:00:00Z'/>") + street_xml + R"(
<relation id="7"><member type="node" ref="5" role="label" lat="50" lon="10"/>
<member type="way" ref="8" role="outer"><nd lat="50.0001" lon="10"/><nd lat="50.0001" lon="10.001"/><nd lat="50.0002" lon="10.001"/></member>
<member type="way" ref="9" role="outer"><nd lat="50.0001" lon="10"/><nd lat="50.0002" lon="10"/><nd lat="50.0002" lon="10.001"/></member>
<tag k="type" v="multipolygon"/><tag k="building" v="apartments"/></relation>)");
    const std::string json = osm_json(std::string(street_json) + R"(,{"type":"relation","id":7,"members":[
{"type":"way","ref":8,"role":"outer","geometry":[{"lat":50.0001,"lon":10},{"lat":50.0001,"lon":10.001},{"lat":50.0002,"lon":10.001}]},
{"type":"way","ref":9,"role":"outer","geometry":[{"lat":50.0001,"lon":10},{"lat":50.0002,"lon":10},{"lat":50.0002,"lon":10.001}]}],
"tags":{"type":"multipolygon","building":"apartments"}})");
    // 71.7 m by 11.1 m, at 40 square metres each.
    const auto has_the_flats = ::testing::ContainsRegex("building_r7 = [^\n]*residents = 19.9");
    EXPECT_THAT(osm_imported("map.osm", xml), has_the_flats);
    EXPECT_THAT(osm_imported("map.json", json), has_the_flats);
}

TEST(OsmFiles, ACentreOrBoundsAloneGiveAPlace) {
    const std::string xml = osm_xml(std::string(street_xml) + R"(
<way id="2"><center lat="50.0001" lon="10.001"/><nd ref="1"/><nd ref="9"/><tag k="building" v="house"/></way>
<relation id="3"><bounds minlat="50" minlon="10" maxlat="50.0002" maxlon="10.002"/>
<tag k="type" v="multipolygon"/><tag k="leisure" v="park"/></relation>)");
    const std::string json = osm_json(std::string(street_json) + R"(,
{"type":"way","id":2,"center":{"lat":50.0001,"lon":10.001},"nodes":[1,9],"tags":{"building":"house"}},
{"type":"relation","id":3,"bounds":{"minlat":50,"minlon":10,"maxlat":50.0002,"maxlon":10.002},
 "tags":{"type":"multipolygon","leisure":"park"}})");
    for (const std::string& map : {xml, json}) {
        EXPECT_THAT(osm_imported("map", map), AllOf(HasSubstr(R"(building_w2 = { kind = "dwelling")"),
                                                    HasSubstr(R"(park_r3 = { kind = "park")")));
    }
}

TEST(OsmFiles, GeoJsonKeepsItsIdsAndJoinsItsLines) {
    const std::string map = geojson(R"(
{"type":"Feature","id":"way/1","properties":{"@id":"way/1","highway":"residential","@relations":[]},
 "geometry":{"type":"LineString","coordinates":[[10,50],[10.002,50]]}},
{"type":"Feature","properties":{"@type":"way","@id":2,"highway":"path","name":null},
 "geometry":{"type":"LineString","coordinates":[[10.002,50,12],[10.002,50.001,13]]}},
{"type":"Feature","id":"way/3","properties":{"amenity":"cafe"},"geometry":{"type":"Point","coordinates":[10,50.0001]}},
{"type":"Feature","id":"a9","properties":{"building":"house","building:levels":2},"geometry":{"type":"Polygon",
 "coordinates":[[[10,50.0001],[10.001,50.0001],[10.001,50.0002],[10,50.0002],[10,50.0001]]]}},
{"type":"Feature","properties":{},"geometry":null})");
    EXPECT_THAT(osm_imported("export.geojson", map),
                AllOf(HasSubstr("\nw1 = "), HasSubstr("\nw2 = "), Not(HasSubstr("do not join")), HasSubstr("cafe_w3"),
                      ::testing::ContainsRegex("building_r4 = [^\n]*residents = 39.9")));
}

TEST(OsmFiles, AClosedWayThatOsmiumWritesTwiceCountsOnce) {
    const std::string line = R"({"type":"Feature","properties":{"highway":"service"},
        "geometry":{"type":"LineString","coordinates":[[0,0],[0,1],[1,1],[0,0]]}})";
    const std::string area = R"({"type":"Feature","properties":{"highway":"service"},
        "geometry":{"type":"MultiPolygon","coordinates":[[[[1,1],[0,1],[0,0],[1,1]]]]}})";
    const std::string collection = geojson(line + "," + area);
    const std::string sequence = "\x1e" + area + "\n\x1e" + line + "\n";
    for (const std::string& map : {collection, sequence}) {
        const OsmData data = osm_from(map);
        ASSERT_EQ(data.ways.size(), 1U);
        EXPECT_EQ(data.ways.begin()->second.tags["area"], "");
    }
    EXPECT_EQ(osm_from(geojson(area)).ways.begin()->second.tags["area"], "yes");
}

TEST(OsmFiles, AMapThatTheServerGaveUpOnIsToldToBePartial) {
    const std::string remark = "<remark> runtime error: Query timed out in \"print\" at line 3. </remark>";
    const auto is_partial = AllOf(HasSubstr("The map is partial"), HasSubstr("Query timed out"));
    EXPECT_THAT(osm_imported("map.osm", osm_xml(street_xml + remark)), AllOf(is_partial, HasSubstr("Imported")));
    EXPECT_THAT(osm_imported("map.json", R"({"elements":[],"remark":"runtime error: Query timed out"})"),
                AllOf(is_partial, Not(HasSubstr("Imported"))));
    EXPECT_EQ(osm_from(osm_xml("<remark>runtime remark: Timeout is 180</remark>")).server_error, "");
}

TEST(OsmFiles, DeletedObjectsStayOutPackedOrNot) {
    const std::string map = osm_xml(R"(
<node action = 'delete' visible='true' id="-3" lat="50" lon="10"><tag k="amenity" v="cafe"/></node>
<node action='modify' id="-4" lat="50" lon="10"><tag k="note" v="action='delete'"/></node>)");
    const auto in_two_streams = [&map](auto pack) { return pack(map.substr(0, 50)) + pack(map.substr(50)); };
    for (const std::string& bytes : {map, gzipped(map), in_two_streams(gzipped), in_two_streams(bzipped)}) {
        const OsmData data = osm_from(bytes);
        EXPECT_THAT(data.tagged_nodes, ElementsAre(::testing::Key(-4)));
        EXPECT_EQ(data.tagged_nodes.at(-4)["note"], "action='delete'");
    }
    for (const auto pack : {gzipped, bzipped}) {
        const std::string packed = pack(osm_json(street_json));
        EXPECT_EQ(osm_from(packed).ways.size(), 1U);
        EXPECT_THAT(osm_refusal(packed.substr(0, packed.size() - 5)), HasSubstr("cut off"));
    }
}

TEST(OsmFiles, WhatIsNoMapIsRefusedAsWhatItIs) {
    const std::string page = "<?xml version='1.0'?>\n<!DOCTYPE html>\n<html><title>OSM3S Response</title>\n"
                             "<p><strong>Error</strong>: runtime error: The server is too busy. </p></html>";
    for (const auto& [name, bytes, message] :
         {std::tuple{"map.json", page, "error page from Overpass, not a map: \"runtime error: The server is too busy."},
          {"map.osm", "<!doctype html><html>", "a web page"},
          {"map.osc", "<osmChange version='0.6'><create/></osmChange>", "a list of changes"},
          {"map.osm", osm_xml("<action type='create'/>"), "map.osm:2:1: this is a list of changes"},
          {"map.o5m", "\xff\xe0\x04o5m2", "osmium cat"},
          {"map.osm.zip", "PK\x03\x04", "zip archive"},
          {"map.osm", "You requested too many nodes (limit is 50000).", "too large an area"}}) {
        EXPECT_THAT(osm_imported(name, bytes), HasSubstr(message));
    }
}

TEST(OsmFiles, AFaultIsRefusedWithItsPlace) {
    for (const auto& [bytes, message] :
         {std::pair{osm_xml("<node id='1' lat='50,1' lon='10'/>"), R"(map:2:1: the lat of this <node> is "50,1")"},
          {osm_xml("<way id='x'/>"), "map:2:1: the id of this <way>"},
          {"<!DOCTYPE osm [<!ENTITY a 'b'>]><osm/>", "entities"},
          {osm_json("\n {\"type\":\"node\",\"lat\":\"north\",\"lon\":1}"), "map:2:2: this item is malformed"},
          {osm_json(street_json).substr(0, 60), "map:1:61: the map is cut off"},
          {osm_json(std::string(100, '[')), "nested too deep"},
          {geojson(R"({"geometry":{"type":"Point","coordinates":[390000,5820000]}})"), "WGS 84"}}) {
        EXPECT_THAT(osm_refusal(bytes), HasSubstr(message));
    }
    std::string many;
    for (int i = 0; i <= 5'000'000; ++i) {
        many += "{},";
    }
    EXPECT_THAT(osm_refusal(osm_json(many)), HasSubstr("more than 5000000 objects"));
}

TEST(OsmFiles, TiledJsonIsNotTakenForOne) {
    EXPECT_FALSE(tools::looks_like_osm({"a.json", R"({"layers":[{"name":"features","elements":1}],"type":"map"})"}));
    EXPECT_TRUE(tools::looks_like_osm({"a.json", "\xEF\xBB\xBF" + osm_json(street_json).substr(0, 40)}));
}

} // namespace
} // namespace populace::testing
