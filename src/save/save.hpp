// Writes a world to a buffer, and reads it back. A save holds a header, a schema (a text that names and types every
// field), the state, a manifest of names, some derived state and a checksum. `World::make` loads a save of the same
// content with `SaveFile::read_whole`. For changed content it takes a `SaveFile::snapshot` and matches that by name.

#pragma once

#include "save/manifest.hpp"
#include "serial/schema.hpp"

#include <cstddef>

namespace populace::save {

/// What a save was made with. It comes before the schema, so its layout is the same in every format.
struct SaveHeader {
    std::uint32_t library = 0;     ///< The `POPULACE_VERSION` that wrote the save.
    std::uint64_t fingerprint = 0; ///< A hash of the values in the world files.
    std::uint64_t seed = 0;
    std::uint32_t scaled_to = 0; ///< The population that the game asked for, or 0.
    void fields(auto& visit) {
        visit("library", library);
        visit("fingerprint", fingerprint);
        visit("seed", seed);
        visit("scaled_to", scaled_to);
    }

    /// Returns true if the save has the same files, seed and population as the content, whatever release wrote it.
    bool is_of(const Content& content) const {
        return fingerprint == content.fingerprint && seed == content.seed && scaled_to == content.scaled_to;
    }
};

/// Returns this release's schema of the state, the manifest and the derived state.
Schema present_schema();

/// Returns a hash of every saved field of the state, by which two runs can be compared.
std::uint64_t state_hash(const State& state);

/// Returns the size of the save in bytes. `buffer` holds the save if it is at least that large, and may be empty to ask
/// only for the size.
std::size_t write_save(const Content& content, const Map& map, const State& state, std::span<std::byte> buffer);
/// Does the same from the parts of a save, without the content.
std::size_t write_save(SaveHeader header, const State& state, Manifest manifest, DerivedState derived,
                       std::span<std::byte> buffer);
/// Writes the checksum of the rest of the save into its last 8 bytes.
void seal_save(std::span<std::byte> save);

/// A save of any format, ready to be read. Each method throws TextError if the save is at fault.
class SaveFile {
public:
    /// Verifies the checksum, and reads the header and the schema. The bytes are not copied, and must outlive this
    /// object.
    explicit SaveFile(std::span<const std::byte> bytes);

    const SaveHeader& header() const { return header_; }
    /// Reads and audits only the game's edits of the map, which have to be applied before the world is made.
    Edits edits() const;
    /// Throws if the save is too short to hold `added_rows` people beyond those of the files. Call it before tables are
    /// made for them, so that a small damaged save cannot ask for much memory.
    void check_room_for(const Content& content, std::size_t added_rows) const;
    /// Fills a state that is sized for the same content. Returns false, and leaves the state unusable, if the release
    /// that wrote the save numbered or sized that content in another way. The save then has to be matched by name.
    bool read_whole(const Content& content, const Map& map, State& state) const;
    /// Reads the whole save, whatever content it was made with. The result has not been audited.
    Snapshot snapshot() const;
    /// Fills in what an older format did not record, in a state that has been read and audited. The state may have been
    /// saved with other content.
    void upgrade(const Content& content, State& state) const;

private:
    std::uint32_t format_ = 0;
    SaveHeader header_;
    std::span<const std::byte> rows_; ///< The bytes between the schema and the checksum.
    Schema present_ = present_schema();
    std::optional<Schema> other_; ///< The save's schema, unless it is the present one.
};

} // namespace populace::save
