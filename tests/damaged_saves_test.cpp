// A save with a right checksum and wrong contents is refused, or does no harm.
#include "common/failure.hpp"
#include "core/assert.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "damage.hpp"
#include "support.hpp"
#include "targets.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

/// A field that is added to the state is swept with the rest. The sanitizers see most, but a wild index crashes anyway.
TEST(DamagedSaves, AreRefusedOrHarmlessWhicheverFieldIsHit) {
    if (has_asserts) {
        GTEST_SKIP() << "Damage that a load lets pass, such as to a total, can fail the audit after a later step.";
    }
    // Set POPULACE_SEEDS for a longer hunt.
    const char* more = std::getenv("POPULACE_SEEDS"); // NOLINT(concurrency-mt-unsafe)
    std::size_t refused = 0;
    std::size_t tried = 0;
    for (std::uint64_t seed = 0; seed < (more != nullptr ? std::stoull(more) : 3); ++seed) {
        tools::Setup setup = played_world(seed);
        OpenSave sound(setup.save->bytes);
        ASSERT_EQ(sound.sealed(), setup.save->bytes);
        ASSERT_TRUE(try_save(setup, false) && try_save(setup, true));
        Random random(seed, Purpose::choice, 7);
        for (std::size_t field = count_fields(sound); field-- > 0; ++tried) {
            const Damage damage{static_cast<std::uint16_t>(field), static_cast<std::uint16_t>(random.bits()),
                                static_cast<std::uint8_t>(random.bits()), static_cast<std::uint32_t>(random.bits())};
            OpenSave save = sound;
            inflict(damage, save);
            setup.save->bytes = save.sealed();
            ASSERT_NO_THROW(refused += try_save(setup, seed % 3 == 2) ? 0U : 1U) << seed << ", field " << field;
        }
    }
    EXPECT_GT(refused, tried / 5);
    EXPECT_LT(refused, tried * 4 / 5);
}

TEST(DamagedSaves, NameThePartThatIsWrong) {
    using Harm = void (*)(OpenSave&, State&, Person&);
    const std::initializer_list<std::pair<const char*, Harm>> cases{
        {"population", [](OpenSave& save, State&, Person&) { save.header.scaled_to = limits::people; }},
        {"population", [](OpenSave&, State& state, Person&) { state.edits.added_rows = 10'000'000; }},
        {"ids", [](OpenSave&, State&, Person& ann) { ann.home = PlaceId(2); }},
        {"numbers", [](OpenSave&, State& state, Person&) { state.vars.world[0] = NAN; }},
        {"clock", [](OpenSave&, State& state, Person&) { state.clock.scale = 0; }},
        {"environment", [](OpenSave&, State& state, Person&) { state.environment.next_tick = {}; }},
        {"variables", [](OpenSave&, State& state, Person&) { state.vars.own.people.values[0] = 2; }},
        {"activities", [](OpenSave&, State&, Person& ann) { ann.top.stage = 9; }},
        {"bodies", [](OpenSave&, State&, Person& ann) { ann.flags.set(PersonFlag::embodied); }},
        {"slots", [](OpenSave&, State& state, Person&) { ++state.occupancy[PlaceId(0)].taken; }},
        {"posts", [](OpenSave&, State& state, Person&) { state.posts.post_instances[0].holders[0] = {}; }},
        {"backlog", [](OpenSave&, State& state, Person&) { state.backlog.size = 1; }}};
    tools::Setup setup = from_text(source_file("tests/saves/world.toml"));
    Town town(setup);
    town.run_to(at(8));
    for (const auto& [part, harm] : cases) {
        OpenSave save(town.save());
        harm(save, save.snapshot.state, save.snapshot.state.people[PersonId(0)]);
        setup.save = {"s", save.sealed()};
        EXPECT_THAT([&setup] { Town{setup}; },
                    ::testing::ThrowsMessage<tools::Failure>(
                        fmt::format("s: this save is damaged, in its {}; use another copy of it", part)));
    }
}

TEST(DamagedSaves, CannotClaimMoreRowsThanTheyHaveBytesFor) {
    const tools::Setup setup = from_text("roles.any = {}\nactivities.rest = {}\npeople.all.count = 2000");
    std::string bytes = Town(setup).save();
    // The count of the edits to places follows the header, the schema and the rows added.
    const std::size_t count_at = 48 + schema_text(save::present_schema()).size();
    for (std::size_t i = 0; i < sizeof(std::uint64_t); ++i) {
        bytes[count_at + i] = static_cast<char>((bytes.size() / 2) >> (8 * i));
    }
    save::seal_save(std::as_writable_bytes(std::span(bytes)));
    try {
        save::SaveFile(std::as_bytes(std::span(bytes))).edits();
        FAIL() << "it was read";
    } catch (const TextError& error) {
        EXPECT_EQ(error.message, "this save is damaged, in the sizes of its tables; use another copy of it");
    }
}

/// They are seeds, and what the fuzzers have found. The name of each tells whether it is to be refused.
TEST(FuzzInputs, AreAcceptedOrRefusedWithAMessage) {
    std::size_t count = 0;
    for (const FuzzTarget& target : fuzz_targets()) {
        const std::string folder = fmt::format("{}/fuzz/inputs/{}", POPULACE_SOURCE, target.name);
        std::error_code none_yet;
        for (const auto& entry : std::filesystem::directory_iterator(folder, none_yet)) {
            const std::filesystem::path& path = entry.path();
            SCOPED_TRACE(path);
            EXPECT_EQ(target.run(tools::read_file(path.string(), 1, "")),
                      !path.filename().string().starts_with("refused"));
            ++count;
        }
    }
    EXPECT_GT(count, 0U);
}

} // namespace
} // namespace populace::testing
