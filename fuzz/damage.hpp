#pragma once

#include "save/save.hpp"

namespace populace::testing {

/// A save taken apart, to be damaged and then put together with a right checksum.
struct OpenSave {
    explicit OpenSave(const std::string& save);
    std::string sealed() const;

    save::SaveHeader header;
    save::Snapshot snapshot;
};

/// A field is one name in one record's `fields`, however many rows have it. So rare state is hit as often as common.
struct Damage {
    static constexpr std::uint8_t ways = 16;

    std::uint16_t field = 0;
    std::uint16_t row = 0;
    std::uint8_t way = 0;
    std::uint32_t operand = 0;
};

/// Those that have a row.
std::size_t count_fields(OpenSave& save);
/// Changes one number, or one table's rows. Each part of the damage wraps round to something that is there.
void inflict(const Damage& damage, OpenSave& save);

} // namespace populace::testing
