#include "import/tiled_support.hpp"

#include <zstd.h>
#define ZLIB_CONST
#include <zlib.h>

namespace populace::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

std::string base64(const std::vector<unsigned char>& bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const unsigned next = (bit / 8) + 1 < bytes.size() ? bytes[(bit / 8) + 1] : 0U;
        text += digits[(((unsigned{bytes[bit / 8]} << 8U) | next) >> (10 - (bit % 8))) & 63U];
    }
    return text + std::string((4 - (text.size() % 4)) % 4, '=');
}

std::string packed(const std::vector<std::uint32_t>& tiles, const std::string& compression) {
    std::vector<unsigned char> bytes(4 * tiles.size());
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        bytes[i] = static_cast<unsigned char>(tiles[i / 4] >> (8 * (i % 4)));
    }
    std::vector<unsigned char> out(bytes.size() + 100);
    if (compression == "zstd") {
        out.resize(ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), 1));
    } else if (!compression.empty()) {
        z_stream stream{};
        stream.next_in = bytes.data();
        stream.avail_in = static_cast<uInt>(bytes.size());
        stream.next_out = out.data();
        stream.avail_out = static_cast<uInt>(out.size());
        deflateInit2(&stream, 1, Z_DEFLATED, compression == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
        deflate(&stream, Z_FINISH);
        deflateEnd(&stream);
        out.resize(stream.total_out);
    }
    return base64(compression.empty() ? bytes : out);
}

std::string packed_layer(const std::string& text, const std::string& compression) {
    return fmt::format("<layer name='Ground'><data encoding='base64' compression='{}'>\n  {}\n</data></layer>",
                       compression, text);
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

constexpr const char* xml_tiles = R"(<tile id="0"><properties><property name="collides" type="bool" value="false"/>
</properties></tile><tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>)";
constexpr const char* json_tiles = R"("tilewidth": 10, "tileheight": 10, "tiles": [
{"id": 0, "properties": [{"name": "collides", "type": "bool", "value": false}]},
{"id": 1, "properties": [{"name": "collides", "type": "bool", "value": true}]}])";

std::string xml_town(const std::string& layer, const std::string& tileset = "") {
    return tmx(4, 3,
               (tileset.empty() ? fmt::format("<tileset firstgid='1'>{}</tileset>", xml_tiles) : tileset) + layer +
                   object_layer("Things", R"(<object id="7" name="Café" type="inn" x="0" y="10" width="20" height="20">
<properties><property name="slots" type="int" value="4"/><property name="motto">Eat
well</property><property name="menu" type="class"><properties><property name="ale" type="float" value="1.50"/>
</properties></property></properties></object>
<object id="8" name="Rail" type="rail" x="25" y="15"><polyline points="0,0 10,10"/></object>)"));
}

std::string json_town(const std::string& data, const std::string& tileset = json_tiles) {
    return fmt::format(R"({{"orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 10, "tileheight": 10,
"infinite": false, "tilesets": [{{"firstgid": 1, {}}}], "layers": [{{"type": "tilelayer", "name": "Ground", {}}},
{{"type": "objectgroup", "name": "Things", "objects": [
{{"id": 7, "name": "Café", "class": "inn", "x": 0, "y": 10, "width": 20, "height": 20, "properties": [
{{"name": "slots", "type": "int", "value": 4}}, {{"name": "motto", "type": "string", "value": "Eat\nwell"}},
{{"name": "menu", "type": "class", "value": {{"ale": 1.5}}}}]}},
{{"id": 8, "name": "Rail", "type": "rail", "x": 25, "y": 15, "polyline": [{{"x": 0, "y": 0}}, {{"x": 10, "y": 10}}]}}]}}]}})",
                       tileset, data);
}

std::vector<std::uint32_t> town_tiles() { return {2, 1, 0x8000'0002, 0xF000'0002, 1, 0, 1, 1, 0x4000'0001, 1, 2, 1}; }
std::string town_csv() { return fmt::format("{}", fmt::join(town_tiles(), ",")); }

TEST_F(Tiled, EachFormatEncodingAndCompressionGivesTheSameBytes) {
    const std::string expected = import(xml_town(csv_layer("Ground", town_csv())));
    EXPECT_EQ(rows_in(expected), (Rows{"#.##", "....", "..#."}));
    EXPECT_THAT(expected, HasSubstr(R"("café" = { kind = ["inn", "tavern"], bounds = [0, 1, 2, 3], name = "Café", )"
                                    R"(slots = 4, user = { "menu.ale" = 1.5, motto = "Eat\nwell" } })"));

    const std::string listed = fmt::format("<layer name='Ground'><data><tile gid='{}'/></data></layer>",
                                           fmt::join(town_tiles(), "'/><tile gid='"));
    EXPECT_EQ(import(xml_town(replaced(listed, " gid='0'", ""))), expected);
    EXPECT_EQ(import(json_town(fmt::format(R"("data": [{}])", town_csv())), "", "map.json"), expected);
    for (const char* compression : {"", "zlib", "gzip", "zstd"}) {
        const std::string text = packed(town_tiles(), compression);
        EXPECT_EQ(import(xml_town(packed_layer(text, compression))), expected) << compression;
        const std::string data =
            fmt::format(R"("encoding": "base64", "compression": "{}", "data": "{}")", compression, text);
        EXPECT_EQ(import(json_town(data), "", "map.tmj"), expected) << compression;
        const std::string chunks =
            fmt::format(R"("compression": "{}", "chunks": [{{"x": 0, "y": 0, "width": 4, "height": 3, "data": "{}"}}])",
                        compression, text);
        EXPECT_EQ(import(replaced(json_town(chunks), R"("infinite": false)", R"("infinite": true)")), expected);
    }
}

TEST_F(Tiled, ATilesetMayBeEmbeddedExternalOrInTheOldJson) {
    const std::string layer = csv_layer("Ground", town_csv());
    const std::string data = fmt::format(R"("data": [{}])", town_csv());
    const std::string expected = import(xml_town(layer));
    shop.write("a set.tsx", fmt::format("<tileset tilewidth='10' tileheight='10'>{}</tileset>", xml_tiles));
    shop.write("set.tsj", fmt::format("{{{}}}", json_tiles));
    for (const char* source : {"a set.tsx", "set.tsj"}) {
        EXPECT_EQ(import(xml_town(layer, fmt::format("<tileset firstgid='1' source='{}'/>", source))), expected);
        EXPECT_EQ(import(json_town(data, fmt::format(R"("source": "{}")", source))), expected);
    }
    EXPECT_EQ(import(json_town(data, R"("tileproperties": {"0": {"collides": "false"}, "1": {"collides": "true"}})")),
              expected);
}

TEST_F(Tiled, FilesAsPeopleSaveThemGiveTheSameWorld) {
    const std::string layer = csv_layer("Ground", replaced(town_csv(), ",", ",\n"));
    const std::string expected = import(xml_town(layer));
    for (const std::string& clean : {xml_town(layer), json_town(fmt::format(R"("data": [{}])", town_csv()))}) {
        EXPECT_EQ(import("\xEF\xBB\xBF" + replaced(clean, "\n", "\r\n"), "", "map.TMX"), expected);
        EXPECT_EQ(import(replaced(clean, "collides", "Collides"), "", "map.xml"), expected);
        const std::string latin = replaced(clean, "é", "\xE9");
        EXPECT_THAT(refusal(latin), ::testing::HasSubstr(": this is not text in UTF-8; save"));
        std::string wide = "\xFF\xFE";
        for (const char c : latin) {
            wide += {c, '\0'};
        }
        EXPECT_EQ(import(wide, "", "map"), expected);
    }
    std::filesystem::create_directories(shop.path("art/sets"));
    shop.write("art/sets/town.tsx", fmt::format("\xEF\xBB\xBF<tileset>{}</tileset>", xml_tiles));
    EXPECT_EQ(import(xml_town(layer, R"(<tileset firstgid="1" source=".\Art\x\..\SETS\Town.TSX"/>)")), expected);
}

TEST_F(Tiled, AnInfiniteMapsGridStartsAtItsFirstTile) {
    const auto text_of = [this](const std::string& file) { return import(file, "--tile-size 2"); };
    const std::string text = text_of(R"(<map infinite="1" width="30" height="20" tilewidth="10" tileheight="10">
<layer name="Ground"><data encoding="csv"><chunk x="0" y="0" width="2" height="2">1,0,0,0</chunk></data></layer>
<layer name="Empty"><data encoding="csv"/></layer>
<layer name="Collision"><data><chunk x="-4" y="-2" width="2" height="2"><tile/><tile gid="1"/><tile/><tile/></chunk>
<chunk x="-2" y="-2" width="2" height="2"><tile/><tile/><tile/><tile gid="1"/></chunk></data></layer></map>)");
    EXPECT_THAT(text, HasSubstr("cell = 2\norigin = [-6, -4]\n"));
    EXPECT_EQ(rows_in(text), (Rows{"#...", "..#.", "...."}));
    EXPECT_THAT(text_of(tmx(2, 2, "")), Not(HasSubstr("origin")));
}

TEST_F(Tiled, AnObjectInheritsFromItsTemplateAndItsTile) {
    std::filesystem::create_directory(shop.path("parts"));
    shop.write("parts/props.tsx", R"(<tileset tilewidth="20" tileheight="20"><tile id="3" type="altar"><properties>
<property name="god" value="sun"/><property name="age" type="int" value="1"/></properties></tile></tileset>)");
    shop.write("parts/altar.tx", R"(<template><tileset firstgid="5" source="props.tsx"/><object name="Altar" gid="8">
<properties><property name="age" type="int" value="2"/></properties></object></template>)");
    shop.write("parts/pit.tj", R"({"type": "template", "object": {"type": "solid", "width": 10, "height": 20}})");
    const std::string text = import(tmx(6, 3, object_layer("Things", R"(
<object id="1" template="parts/altar.tx" x="0" y="20"/>
<object id="2" template="parts/altar.tx" name="New" x="20" y="30" width="30" height="10">
<properties><property name="age" type="int" value="3"/></properties></object>
<object id="3" template="parts/pit.tj" x="50" y="0"/>)")));
    EXPECT_THAT(text, HasSubstr(R"("altar", bounds = [0, 0, 2, 2], name = "Altar", user = { age = 2, god = "sun" })"));
    EXPECT_THAT(text, HasSubstr(R"("altar", bounds = [2, 2, 5, 3], name = "New", user = { age = 3, god = "sun" })"));
    EXPECT_EQ(rows_in(text), (Rows{".....#", ".....#", "......"}));
}

TEST_F(Tiled, RefusesMissingWrongAndCyclicReferences) {
    shop.write("a.tx", "<template><object template='b.tx'/></template>");
    shop.write("b.tx", "<template>\n<object template='./A.TX'/></template>");
    shop.write("loop.tsx", "<tileset source='loop.tsx'/>");
    shop.write("cut.tsx", "<tileset>\n<tile id=");
    shop.write("hollow.tx", "<template/>");
    const auto set = [](const char* name) { return fmt::format("<tileset firstgid='1' source='{}'/>", name); };
    const auto use = [](const char* name) { return object_layer("", fmt::format("<object template='{}'/>", name)); };
    for (const auto& [body, message] : {std::pair{set("gone.tsx"), R"(bad.tmx:3:1: the tileset "gone.tsx" is missing)"},
                                        {set("."), "is missing"},
                                        {set("bad.tmx"), R"("bad.tmx" is not a Tiled tileset)"},
                                        {set("loop.tsx"), "loop.tsx:1:1: a tileset file cannot refer"},
                                        {set("cut.tsx"), "cut.tsx:2:"},
                                        {use("gone.tx"), R"(the template "gone.tx" is missing)"},
                                        {use("hollow.tx"), "hollow.tx:1:1: this template holds no object"},
                                        {use("a.tx"), R"(b.tx:2:1: the template "./A.TX" leads back to itself)"}}) {
        EXPECT_THAT(refusal(tmx(2, 2, body)), HasSubstr(message));
    }
}

TEST_F(Tiled, RefusesABadMapWithThePlaceAndTheCause) {
    const std::string json = json_town(fmt::format(R"("data": [{}])", town_csv()));
    const std::string zlib = packed({1, 2, 3, 4}, "zlib");
    const std::string plain = tmx(2, 2, "");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "1:1: this file is empty"},
        {"a,b\n1,2", "1:1: this is neither"},
        {R"({"name": "x"})", "1:1: this is not a Tiled map"},
        {"<tileset/>", "1:1: this is a Tiled tileset"},
        {plain.substr(0, plain.size() - 4), "the XML is damaged or cut off"},
        {plain + "<map/>", "5:1: the XML goes on after its end"},
        {json.substr(0, json.size() - 1), "the JSON is cut off"},
        {replaced(json, R"("x": 25,)", R"("x": 25,,)"), "9:51: the JSON is damaged"},
        {replaced(json, R"("x": 25)", R"("x": "east")"), R"(9:1: "x" is "east")"},
        {replaced(json, "[2,1,", "[2,null,"), R"(has "null" as tile 2)"},
        {replaced(json, "tilelayer", "tiles"), R"(this layer's type is "tiles")"},
        {replaced(json, R"("orthogonal")", R"("hexagonal", "staggeraxis": "z")"), R"(staggeraxis is "z")"},
        {replaced(plain, "orthogonal", "spherical"), R"(2:1: this map's orientation is "spherical")"},
        {replaced(plain, R"(tilewidth="10")", ""), R"(2:1: this map has no "tilewidth")"},
        {tmx(0, 2, ""), R"("width" is 0)"},
        {tmx(5000, 5000, ""), "5000 by 5000 tiles"},
        {tmx(2, 2, csv_layer("A", "1,2,3")), R"(3:17: layer "A" holds 3 tiles, but its width and height call for 4)"},
        {tmx(2, 2, csv_layer("A", "1,2,3,4,5")), "holds more than the 4 tiles"},
        {tmx(2, 2, csv_layer("A", "1,,3,4")), R"(has "" as tile 2)"},
        {tmx(2, 2, csv_layer("Solid", "1,1,1,1")), R"(each tile is blocked (layer "Solid", 4 times))"},
        {tmx(2, 2, "<layer name='A'/>"), "has no data"},
        {tmx(2, 2, packed_layer("AA*A", "")), R"(has "*" in its base64)"},
        {tmx(2, 2, packed_layer(zlib, "lzma")), R"(the compression "lzma")"},
        {tmx(2, 2, packed_layer(zlib.substr(0, zlib.size() - 8), "zlib")), "damaged or cut off"},
        {tmx(2, 2, packed_layer(zlib, "zstd")), "damaged or cut off"},
        {tmx(2, 2, object_layer("", "<object gid='3'/>")), "tile 3, which no tileset holds"},
        {tmx(2, 2, object_layer("", "<object><polygon points='0,0 nan,1'/></object>")), R"(the point "nan,1")"}};
    for (const auto& [map, message] : cases) {
        EXPECT_THAT(refusal(map), AllOf(StartsWith("bad.tmx:"), HasSubstr(message)));
    }
}

TEST_F(Tiled, RefusesWhatWouldExpandBeyondTheLimits) {
    for (const char* compression : {"zlib", "gzip", "zstd"}) {
        const std::string bomb = packed(std::vector<std::uint32_t>(2'000'000), compression);
        EXPECT_THAT(refusal(tmx(2, 2, packed_layer(bomb, compression))), HasSubstr("holds more than the 4 tiles"));
        EXPECT_THAT(
            refusal(tmx(2, 2, replaced(packed_layer(bomb, compression), "name=", "width='5000' height='4000' name="))),
            HasSubstr("a layer has at most 16777216 tiles"));
    }
    const std::string many(100, 'x');
    const std::string full = packed_layer(packed(std::vector<std::uint32_t>(1'000'000), "zstd"), "zstd");
    EXPECT_THAT(refusal(tmx(1000, 1000, replaced(many, "x", full))), HasSubstr("and all layers 32000000"));
    EXPECT_THAT(refusal(tmx(2, 2, replaced(many, "x", "<group>") + replaced(many, "x", "</group>"))),
                HasSubstr("nested more than 64 deep"));
    EXPECT_THAT(
        refusal(R"({"layers": [{"data": [)" + replaced(std::string(167'773, 'y'), "y", replaced(many, "x", "1,"))),
        HasSubstr("a layer has at most 16777216 tiles"));
    EXPECT_THAT(refusal("{\"layers\": " + std::string(100'000, '[')), HasSubstr("nested more than 64 deep"));
    std::string kinds;
    for (int i = 0; i <= 4000; ++i) {
        kinds += "<object type='k" + std::to_string(i) + "' x='1' y='1'/>";
    }
    EXPECT_THAT(refusal(tmx(9, 9, "<objectgroup>" + kinds + "</objectgroup>")), HasSubstr("more than 4000 kinds"));
    EXPECT_THAT(refusal(R"(<map infinite="1" tilewidth="1" tileheight="1">
<objectgroup><object x="-5"/><object x="90000"/></objectgroup></map>)"),
                HasSubstr("reaches from tile -5,0 to 90000,0"));
}

} // namespace
} // namespace populace::testing
