#pragma once

#include "save/manifest.hpp"
#include "serial/schema.hpp"

#include <cstddef>

namespace populace::save {

/// What a save was made with. It comes before the schema, so its layout is the same in every format.
struct SaveHeader {
    std::uint32_t library = 0;
    std::uint64_t fingerprint = 0;
    std::uint64_t seed = 0;
    std::uint32_t scaled_to = 0;
    void fields(auto& visit) {
        visit("library", library);
        visit("fingerprint", fingerprint);
        visit("seed", seed);
        visit("scaled_to", scaled_to);
    }

    /// Whether it is of the same files, seed and population, whatever release wrote it.
    bool is_of(const Content& content) const {
        return fingerprint == content.fingerprint && seed == content.seed && scaled_to == content.scaled_to;
    }
};

/// The schema of all that follows a save's header, in this release.
Schema present_schema();

std::uint64_t state_hash(const State& state);

/// Gives the size of the save, and writes it if `buffer` has room for that.
std::size_t write_save(const Content& content, const Map& map, const State& state, std::span<std::byte> buffer);
/// Likewise from its parts.
std::size_t write_save(SaveHeader header, const State& state, Manifest manifest, DerivedState derived,
                       std::span<std::byte> buffer);
/// Puts the checksum of all but its last 8 bytes into those.
void seal_save(std::span<std::byte> save);

/// A save of any format, ready to be read. Each method throws TextError if the save is at fault.
class SaveFile {
public:
    /// Checks the bytes against their checksum. They must outlive it.
    explicit SaveFile(std::span<const std::byte> bytes);

    const SaveHeader& header() const { return header_; }
    Edits edits() const;
    /// Throws if a save of this content is too short to hold that many more people, before tables are made for them.
    void check_room_for(const Content& content, std::size_t added_rows) const;
    /// Fills a state that is sized for the same content. Gives false, and leaves the state unusable, if the release
    /// that wrote the save numbered or sized that content in another way. The save then has to be matched by name.
    bool read_whole(const Content& content, const Map& map, State& state) const;
    /// All of it, whatever content it was made with.
    Snapshot snapshot() const;
    /// Gives a state that has been read and audited what its format did not record. It may be of other content.
    void upgrade(const Content& content, State& state) const;

private:
    std::uint32_t format_ = 0;
    SaveHeader header_;
    std::span<const std::byte> rows_; ///< All between the schema and the checksum.
    Schema present_ = present_schema();
    std::optional<Schema> other_; ///< The save's schema, unless it is the present one.
};

} // namespace populace::save
