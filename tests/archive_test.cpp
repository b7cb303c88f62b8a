#include "serial/binary.hpp"

#include <gtest/gtest.h>

namespace populace::testing {
namespace {

struct Crate {
    std::uint16_t label = 0;
    std::int32_t depth = 0;
    float weight = 0;
    std::array<std::uint8_t, 2> marks{};
    void fields(auto& visit) {
        visit("label", label);
        visit("depth", depth);
        visit("weight", weight);
        visit("marks", marks);
    }
    bool operator==(const Crate&) const = default;
};

struct Warehouse {
    std::vector<std::uint8_t> bays; ///< The content sets how many there are.
    std::vector<Crate> crates;      ///< These come and go.
    void fields(auto& visit) {
        visit("bays", bays);
        visit("crates", visit.growing(crates));
    }
};

std::vector<std::byte> archived(const auto& value) {
    std::vector<std::byte> bytes;
    Writer writer(
        [&bytes](std::span<const std::byte> block) { bytes.insert(bytes.end(), block.begin(), block.end()); });
    write_all(writer, value);
    return bytes;
}

TEST(Archive, WritesFieldsInOrderLittleEndianAndWithoutPadding) {
    const std::array<std::uint8_t, 12> expected{0x02, 0x01, 0xFE, 0xFF, 0xFF, 0xFF, 0, 0, 0x80, 0x3F, 7, 8};
    EXPECT_TRUE(std::ranges::equal(archived(Crate{0x0102, -2, 1, {7, 8}}), std::as_bytes(std::span(expected))));
    EXPECT_EQ(saved_size<Crate>(), expected.size());
}

TEST(Archive, ReadsBackWhatItWroteAcrossBlocks) {
    Warehouse written{{1, 2, 3}, {}};
    for (std::uint16_t i = 0; i < 3000; ++i) {
        written.crates.push_back({i, -i, static_cast<float>(i) / 7, {1, static_cast<std::uint8_t>(i)}});
    }
    const std::vector<std::byte> bytes = archived(written);
    Measurer measurer;
    write_all(measurer, written);
    EXPECT_EQ(measurer.bytes, bytes.size());

    Warehouse read{{0, 0, 0}, {}};
    Reader reader(bytes);
    reader(read);
    EXPECT_EQ(read.bays, written.bays);
    EXPECT_EQ(read.crates, written.crates);
    EXPECT_TRUE(reader.rest().empty());
}

TEST(Archive, RefusesAnotherLengthOnlyForATableThatDoesNotGrow) {
    const std::vector<std::byte> bytes = archived(Warehouse{{1, 2, 3}, {}});
    Warehouse read{{0}, {{}, {}}};
    Reader strict(bytes);
    EXPECT_THROW(strict(read), TableMisfit);

    Reader lenient(bytes);
    lenient.any_size = true;
    lenient(read);
    EXPECT_EQ(read.bays.size(), 3U);
    EXPECT_TRUE(read.crates.empty());
}

TEST(Archive, RefusesBytesThatAreCutShortAnywhere) {
    const std::vector<std::byte> bytes = archived(Warehouse{{}, {{}, {}}});
    for (std::size_t length = 0; length < bytes.size(); ++length) {
        Warehouse read;
        Reader reader{std::span(bytes).first(length)};
        EXPECT_THROW(reader(read), TextError) << length;
    }
}

TEST(Archive, MakesNoRoomForMoreRowsThanTheBytesCouldHold) {
    std::vector<std::byte> bytes = archived(Warehouse{{}, {{}}});
    // This is the fifth byte of the count of crates, which 32 bits would lose.
    bytes.at(12) = std::byte{1};
    Warehouse read;
    Reader reader(bytes);
    EXPECT_THROW(reader(read), TextError);
    EXPECT_EQ(read.crates.capacity(), 0U);
}

} // namespace
} // namespace populace::testing
