#pragma once

#include "save/manifest.hpp"

#include <cstddef>

namespace populace {

/// What a save was made with.
struct SaveHeader {
    std::uint32_t library = 0;
    std::uint64_t fingerprint = 0;
    std::uint64_t seed = 0;
    std::uint32_t scaled_to = 0;
    void fields(auto& visit) { visit(library, fingerprint, seed, scaled_to); }
    bool operator==(const SaveHeader&) const = default;
};

/// A save with this header fits the content as it is. Any other has to be carried over.
SaveHeader header_for(const Definitions& definitions);

std::uint64_t state_hash(const State& state);

/// Gives the size of the save, and writes it if `buffer` has room for that.
std::size_t write_save(const Definitions& definitions, const State& state, std::span<std::byte> buffer);
/// Likewise from its parts.
std::size_t write_save(SaveHeader header, const State& state, Manifest manifest, Reckoning reckoning,
                       std::span<std::byte> buffer);
/// Puts the checksum of all but its last 8 bytes into those.
void seal_save(std::span<std::byte> save);

/// Checks the whole save against its checksum. Throws TextError.
SaveHeader read_save_header(std::span<const std::byte> save);
/// Of a save whose header has been read. Throws TextError.
Edits read_save_edits(std::span<const std::byte> save);
/// Throws TextError if a save of this content is too short to hold that many more people, before tables are made for
/// them.
void check_room_for(const Definitions& definitions, std::size_t added_rows, std::span<const std::byte> save);
/// Fills a state that is sized for the same content. Throws TextError.
void read_save(std::span<const std::byte> save, State& state);
/// All of a save, whatever content it was made with. Throws TextError.
Snapshot read_snapshot(std::span<const std::byte> save);

} // namespace populace
