// The format of saves, and the saves of earlier releases in tests/saves, which must open whole for ever.
#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "core/text.hpp"
#include "damage.hpp"
#include "facts.hpp"
#include "save/format_1.hpp"
#include "save_parts.hpp"
#include "serial/named_reader.hpp"
#include "serial/schema_of.hpp"
#include "soundness.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// The lines of one text that the other lacks.
std::vector<std::string> lines_only_in(const std::string& text, const std::string& other) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    const std::string within = "\n" + other;
    for (std::string line; std::getline(stream, line);) {
        if (within.find("\n" + line + "\n") == std::string::npos) {
            lines.push_back(line);
        }
    }
    return lines;
}

TEST(SaveSchema, IsAsListed) {
    const std::string present = fmt::format("{}\n", fmt::join(schema_lines(save::present_schema()), "\n"));
    const std::string listed = source_file("tests/saves/schema.txt");
    const char* advice = "The schema of saves has changed. If earlier saves still mean what they did, as docs/saves.md "
                         "tells, make the same change in tests/saves/schema.txt.";
    EXPECT_THAT(lines_only_in(present, listed), IsEmpty()) << "These are new. " << advice;
    EXPECT_THAT(lines_only_in(listed, present), IsEmpty()) << "These have gone. " << advice;
    EXPECT_TRUE(present == listed) << advice << " It should read:\n" << present;
}

TEST(SaveSchema, HasAPlaceForEveryFieldOfFormat1) {
    // The number of a piece of lane is found again from the point.
    EXPECT_THAT(unknown_fields(parse_schema(save::format_1_schema()), save::present_schema()),
                ::testing::Each(::testing::EndsWith(".edge")));
}

TEST(SaveSchema, SurvivesItsTextAndRefusesBrokenText) {
    const std::string text = schema_text(save::present_schema());
    EXPECT_EQ(schema_text(parse_schema(text)), text);
    for (const std::string& broken : {text.substr(0, text.size() / 2), text + "}", std::string(100, '['),
                                      std::string("{a:u8 a:u8}"), std::string("[]{}"), std::string("u24"),
                                      std::string("[0]u8"), std::string("[999999][999999]u8"), std::string("f8")}) {
        EXPECT_THROW(parse_schema(broken), TextError) << broken;
    }
}

/// What a later release might make of `{id:u16 depth:i8 mover:... flags:... pace:f32 pair:[2]u8 few:[2]u8 old:[]u16}`.
struct LaterRecord {
    float added = 7;
    std::array<std::uint8_t, 3> pair{9, 9, 9};
    std::vector<std::uint32_t> few;
    double pace = 0;
    Flags<PersonFlag, std::uint32_t> flags;
    bodies::Mover mover = bodies::Mover::library;
    std::int64_t depth = 0;
    PersonId id{0};
    void fields(auto& visit) {
        visit("added", added);
        visit("pair", pair);
        visit("few", visit.growing(few));
        visit("pace", pace);
        visit("flags", flags);
        visit("mover", mover);
        visit("depth", depth);
        visit("id", id);
    }
};

LaterRecord read_later(const char* schema, std::vector<std::uint8_t> bytes) {
    LaterRecord record;
    NamedReader reader(std::as_bytes(std::span(bytes)), false);
    reader.read(parse_schema(schema), schema_of<LaterRecord>(), &record);
    EXPECT_EQ(reader.bytes_left(), 0U);
    return record;
}

TEST(NamedReader, MatchesByNameWidensAndGrows) {
    const LaterRecord record =
        read_later("{id:u16 depth:i8 old:[]u16 mover:u8(game library) flags:u8<dead retired walking> pace:f32 "
                   "pair:[2]u8 few:[2]u8}",
                   {0xFF, 0xFF, 0xFD, 1, 0, 0, 0, 0, 0, 0, 0, 5, 5, 0, 0b101, 0, 0, 0xC0, 0x3F, 1, 2, 3, 4});
    EXPECT_FALSE(record.id);
    EXPECT_EQ(record.depth, -3);
    EXPECT_EQ(record.mover, bodies::Mover::game);
    EXPECT_EQ(record.flags.bits, decltype(record.flags)::of(PersonFlag::dead, PersonFlag::walking).bits);
    EXPECT_EQ(record.pace, 1.5);
    EXPECT_THAT(record.pair, ::testing::ElementsAre(1, 2, 9));
    EXPECT_THAT(record.few, ::testing::ElementsAre(3, 4));
    EXPECT_EQ(record.added, 7);
}

TEST(NamedReader, NamesWhatItCannotHold) {
    const std::initializer_list<std::tuple<const char*, std::vector<std::uint8_t>, const char*>> cases{
        {"{pair:[4]u8}", {1, 2, 3, 4}, "\"pair\""},
        {"{pair:[1]u16}", {0, 1}, "\"pair\""},
        {"{id:i8}", {0xFE}, "\"id\""},
        {"{mover:u8(game wind)}", {1}, "\"mover\""},
        {"{flags:u8<dead retired>}", {2}, "\"flags\""},
        {"{added:f64}", {0, 0, 0, 0, 0, 0, 0, 0}, "\"added\""},
        {"{pace:{x:u8}}", {0}, "\"pace\""},
        {"{few:[]u8}", {9, 0, 0, 0, 0, 0, 0, 0}, "sizes of its tables"}};
    for (const auto& [schema, bytes, message] : cases) {
        try {
            read_later(schema, bytes);
            ADD_FAILURE() << schema << " was read";
        } catch (const TextError& error) {
            EXPECT_THAT(error.message, HasSubstr(message));
        }
    }
}

/// A world of the corpus with its save, and the facts that the release which wrote it could read.
struct Released {
    std::string name;
    tools::Setup setup;
    std::string facts;
};

std::vector<Released> corpus_of(const std::string& format) {
    std::vector<Released> corpus;
    for (const auto& entry : std::filesystem::directory_iterator(POPULACE_SOURCE "/tests/saves/" + format)) {
        const std::string name = fmt::format("tests/saves/{}/{}/", format, entry.path().filename().string());
        Released& each = corpus.emplace_back(Released{name, {}, source_file(name + "facts.txt")});
        each.setup.save = {"save", source_file(name + "world.save")};
        for (const char* file : {"world.toml", "lively.toml"}) {
            if (std::filesystem::exists(entry.path() / file)) {
                each.setup.files.push_back({file, source_file(name + file)});
            }
        }
    }
    return corpus;
}

TEST(ReleasedSaves, OfFormat1HaveEveryRecordType) {
    std::set<std::string> missing = parts_of(parse_schema(save::format_1_schema()));
    EXPECT_GT(missing.size(), 250U);
    for (const Released& each : corpus_of("format-1")) {
        EXPECT_EQ(each.setup.save->bytes.substr(8, 8), std::string("\1\0\0\0d\0\0\0", 8)) << "format 1, release 100";
        for (const std::string& part : parts_in(each.setup.save->bytes)) {
            missing.erase(part);
        }
    }
    // None of these is a record. The list of numbers needs 50,000 people, and the values are rare or last under a tick.
    EXPECT_THAT(missing, ::testing::UnorderedElementsAre(
                             "state.backlog.waiting[]", "birth... birth", "birth... coming_of_age", "dawn... dawn",
                             "interrupt... timed", "none... refused", "none... won", "number... duration",
                             "out_of_view... glanced", "out_of_view... none_fits", "out_of_view... source_unseen"));
}

/// Returns the facts without the positions of those whom the release had standing in a wall, since they step out of it.
std::string without_the_walled_in(const std::string& facts, const Released& released, const Town& town) {
    std::set<std::string> walled_in;
    std::istringstream lines(released.facts);
    for (std::string line; std::getline(lines, line);) {
        populace_point at{};
        char comma = 0;
        if (line.starts_with("position ") && line.ends_with(" outdoors") &&
            std::istringstream(line.substr(line.find(':') + 1)) >> at.x >> comma >> at.y && !town.route(at, at)) {
            walled_in.insert(line.substr(0, line.find(':')));
        }
    }
    std::string kept;
    lines = std::istringstream(facts);
    for (std::string line; std::getline(lines, line);) {
        kept += walled_in.contains(line.substr(0, line.find(':'))) ? "" : line + "\n";
    }
    return kept;
}

TEST(ReleasedSaves, OpenWholeAndRunOn) {
    for (const Released& each : corpus_of("format-1")) {
        SCOPED_TRACE(each.name);
        Town town(each.setup);
        EXPECT_THAT(town.repairs(), IsEmpty());
        const std::string facts = facts_text(facts_of(town));
        EXPECT_THAT(lines_only_in(without_the_walled_in(each.facts, each, town), facts), IsEmpty());
        EXPECT_THAT(lines_only_in(without_the_walled_in(facts, each, town), each.facts), IsEmpty());

        tools::Setup again = each.setup;
        again.save = {"save", town.save()};
        Town twin(again);
        town.run_for(hour);
        twin.run_for(hour);
        EXPECT_EQ(town.hash(), twin.hash());
        EXPECT_EQ(town.leaks(), "");
    }
}

TEST(ReleasedSaves, KeepAllButTheirScenesInContentThatHasChangedInNothingOfTheirs) {
    for (Released each : corpus_of("format-1")) {
        SCOPED_TRACE(each.name);
        each.setup.settings = {"credit=changed"};
        const Town town(each.setup);
        // Format 1 does not tell which script a scene was of.
        EXPECT_THAT(town.repairs(), ::testing::Each(::testing::AnyOf(HasSubstr("scenes have been cast afresh"),
                                                                     HasSubstr("matched to slots by their order"))));
        EXPECT_THAT(lines_only_in(without_the_walled_in(each.facts, each, town), facts_text(facts_of(town))),
                    ::testing::Each(::testing::StartsWith(town.repairs().empty() ? "nothing" : "scene ")));
    }
}

TEST(Saves, OfAnotherReleaseWithTheSameContentCarryOnBitForBit) {
    tools::Setup setup{tools::built_in_world("city")};
    setup.people = 2000;
    Town town(setup);
    town.run_to(at(8));
    town.observe(town.position(town.people().front()), 150);
    town.run_for(5 * minute);
    ASSERT_GT(tools::ask<populace_person>(populace_get_extras, town.world()).size(), 50U);
    OpenSave save(town.save());
    const std::uint64_t hash = town.hash();
    town.run_for(5 * minute);
    for (const int step : {-1, 1}) {
        save.header.library = static_cast<std::uint32_t>(POPULACE_VERSION + step);
        setup.save = {"save", save.sealed()};
        Town loaded(setup);
        EXPECT_THAT(loaded.repairs(), IsEmpty());
        EXPECT_EQ(loaded.hash(), hash);
        loaded.run_for(5 * minute);
        EXPECT_EQ(loaded.hash(), town.hash());
    }
}

TEST(Saves, OfAReleaseThatNumberedOrSizedTheContentOtherwiseAreMatchedByName) {
    tools::Setup setup = from_text(R"(
        items = { axe = {}, log = {} }
        activities.rest = {}
        roles.any = {}
        people.ann.items = { axe = 1, log = 5 })");
    Town town(setup);
    town.run_for(hour);
    OpenSave reordered(town.save());
    --reordered.header.library;
    OpenSave resized = reordered;
    State& state = reordered.snapshot.state;
    std::ranges::reverse(reordered.snapshot.manifest.items);
    std::ranges::reverse(state.goods.held.people.values);
    std::ranges::reverse(state.goods.accounts);
    resized.snapshot.state.history.worst.push_back(0);
    for (const OpenSave& save : {reordered, resized}) {
        setup.save = {"save", save.sealed()};
        EXPECT_EQ(facts_text(facts_of(Town(setup))), facts_text(facts_of(town)));
    }
}

TEST(Saves, OfALaterReleaseWithAnUnknownFieldAreRefused) {
    tools::Setup setup = from_text(source_file("tests/saves/world.toml"));
    OpenSave save(Town(setup).save());
    ++save.header.library;
    std::string& bytes = setup.save.emplace(tools::File{"save", save.sealed()}).bytes;
    bytes.replace(bytes.find("in_charge"), 9, "in_favour");
    save::seal_save(std::as_writable_bytes(std::span(bytes)));
    EXPECT_THAT([&setup] { Town{setup}; }, ::testing::ThrowsMessage<tools::Failure>(
                                               HasSubstr("\"state.orders.rows.in_favour\", which this release")));
}

} // namespace
} // namespace populace::testing
