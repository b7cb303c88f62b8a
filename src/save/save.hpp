#pragma once

#include "state/state.hpp"

#include <cstddef>

namespace populace {

/// Which world a save belongs to.
struct SaveHeader {
    std::uint64_t fingerprint = 0;
    std::uint64_t seed = 0;
    std::uint32_t population = 0;
    std::vector<char> name;
};

std::uint64_t state_hash(const State& state);

/// Gives the size of the save, and writes it if `buffer` has room for that.
std::size_t write_save(const Definitions& definitions, const State& state, std::span<std::byte> buffer);

/// Checks the whole save against its checksum. Throws TextError.
SaveHeader read_save_header(std::span<const std::byte> save);
/// Fills a state that is sized for the same content. Throws TextError.
void read_save(std::span<const std::byte> save, State& state);

} // namespace populace
