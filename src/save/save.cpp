// Writes and reads the bytes of a save, and hashes a state. A save is a magic number, the format, a header, a schema (a
// text that names and types every field), the state, the manifest (the names behind the state's numbers), the derived
// state and a checksum. If the schema is this release's own, `Reader` reads the bytes straight through. Otherwise
// `NamedReader` matches fields by name. A fault in the save throws TextError, mostly by way of `insist`.

#include "save/save.hpp"

#include "save/audit.hpp"
#include "save/format_1.hpp"
#include "serial/binary.hpp"
#include "serial/schema_of.hpp"

#include <populace/populace.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace populace::save {
namespace {

constexpr std::uint64_t magic = 0x4543'414C'5550'4F50; // "POPULACE"
constexpr std::uint32_t format_version = 2;
constexpr std::size_t checksum_size = sizeof(std::uint64_t);
constexpr std::size_t longest_schema = 1'000'000;
/// The fewest bytes that any format takes for a person, and for one tie or remembered place. They bound how many people
/// a save of a given size can claim to hold.
constexpr std::size_t least_for_person = 64;
constexpr std::size_t least_for_memory = 11;

std::uint64_t hash_of(const auto& value) {
    XXH3_state_t hasher;
    XXH3_INITSTATE(&hasher);
    XXH3_64bits_reset(&hasher);
    Writer writer(
        [&hasher](std::span<const std::byte> block) { XXH3_64bits_update(&hasher, block.data(), block.size()); });
    write_all(writer, value);
    return XXH3_64bits_digest(&hasher);
}

} // namespace

Schema present_schema() { return schema_of<Snapshot>(); }

std::uint64_t state_hash(const State& state) { return hash_of(state); }

std::size_t write_save(const Content& content, const Map& map, const State& state, std::span<std::byte> buffer) {
    const SaveHeader header{POPULACE_VERSION, content.fingerprint, content.seed, content.scaled_to};
    return write_save(header, state, manifest_of(content, map), derive_state(content, map, state), buffer);
}

std::size_t write_save(SaveHeader header, const State& state, Manifest manifest, DerivedState derived,
                       std::span<std::byte> buffer) {
    const auto write_parts = [&](auto& out) {
        out.word(magic);
        out.word(format_version);
        out(header);
        out(schema_text(present_schema()));
        write_all(out, state);
        out(manifest);
        out(derived);
        out.flush();
    };
    if (buffer.empty()) {
        // The game only asks for the size, and counting is far quicker than writing.
        Measurer measurer; // NOLINT(misc-const-correctness): the call below counts into it
        write_parts(measurer);
        return measurer.bytes + checksum_size;
    }
    std::size_t size = 0;
    Writer writer([&](std::span<const std::byte> block) {
        if (size + block.size() <= buffer.size()) {
            std::ranges::copy(block, buffer.subspan(size).begin());
        }
        size += block.size();
    });
    write_parts(writer);
    size += checksum_size;
    if (size <= buffer.size()) {
        seal_save(buffer.first(size));
    }
    return size;
}

void seal_save(std::span<std::byte> save) {
    Writer writer(
        [save](std::span<const std::byte> block) { std::ranges::copy(block, save.last(checksum_size).begin()); });
    writer.word(std::uint64_t{XXH3_64bits(save.data(), save.size() - checksum_size)});
    writer.flush();
}

SaveFile::SaveFile(std::span<const std::byte> bytes) {
    Reader reader(bytes);
    std::uint64_t start = 0;
    if (bytes.size() >= sizeof(magic)) {
        reader.word(start);
    }
    if (start != magic) {
        throw TextError{"this is not a Populace save; give a file that a save wrote"};
    }
    std::uint64_t checksum = 0;
    Reader(bytes.last(checksum_size)).word(checksum);
    if (checksum != XXH3_64bits(bytes.data(), bytes.size() - checksum_size)) {
        throw TextError{"this save is cut off or damaged; use another copy of it"};
    }
    reader(format_);
    if (format_ == 0 || format_ > format_version) {
        throw TextError{cat("this save has format ", format_, "; load it with a newer Populace")};
    }
    reader(header_);
    std::string schema;
    if (format_ == 1) {
        schema = format_1_schema();
    } else {
        reader(Reader::growing(schema));
    }
    insist(reader.rest().size() >= checksum_size && schema.size() <= longest_schema, "schema");
    rows_ = reader.rest().first(reader.rest().size() - checksum_size);
    if (schema != schema_text(present_)) {
        other_ = parse_schema(schema);
        // A field that only an earlier release has was given up on purpose. One of a later release would be lost.
        const std::vector<std::string> unknown = unknown_fields(*other_, present_);
        if (header_.library > POPULACE_VERSION && !unknown.empty()) {
            throw TextError{cat("this save has ", in_quotes(unknown.front()),
                                ", which this release does not know; load it with a newer Populace")};
        }
    }
    // The world is made before the rest is read, so a short save must not be able to ask for a large one.
    insist(header_.scaled_to <= rows_.size() / least_for_person, "population");
}

Edits SaveFile::edits() const {
    NamedReader reader(rows_, true);
    const Schema& state = reader.seek(other_ ? *other_ : present_, "state");
    Edits edits;
    reader.read(reader.seek(state, "edits"), schema_of<Edits>(), &edits);
    audit_edits(edits);
    return edits;
}

void SaveFile::check_room_for(const Content& content, std::size_t added_rows) const {
    const society::SocietySettings& society = content.society;
    const std::size_t items = content.items.size();
    // The fewest bytes for one person's ties and remembered places.
    const std::size_t mind =
        (society.people * least_for_memory) + (society.kinds.size() * society.places * (least_for_memory + items));
    const std::size_t each = least_for_person + (items * sizeof(goods::Count)) + (society.used ? mind : 0) +
                             (content.var_columns[static_cast<std::size_t>(goods::Owner::person)] * sizeof(double));
    insist(added_rows <= rows_.size() / each && content.population + added_rows <= limits::people, "population");
}

bool SaveFile::read_whole(const Content& content, const Map& map, State& state) const {
    const bool is_ours = !other_ && header_.library == POPULACE_VERSION;
    if (!is_ours) {
        // Another release may number the same files differently, so compare the manifests. A field that the saved one
        // lacks keeps the present value, and so compares equal.
        const Manifest present = manifest_of(content, map);
        Manifest saved = present;
        NamedReader reader(rows_, true);
        reader.read(reader.seek(other_ ? *other_ : present_, "manifest"), schema_of<Manifest>(), &saved);
        if (hash_of(saved) != hash_of(present)) {
            return false;
        }
    }
    // The edits have been read already and applied to the map, so keep those and discard the copy that is read here.
    Edits edits = std::move(state.edits);
    state.edits = {};
    try {
        if (other_) {
            NamedReader reader(rows_, false);
            reader.read(reader.seek(*other_, "state"), schema_of<State>(), &state);
        } else {
            Reader reader(rows_);
            reader(state);
        }
    } catch (const TableMisfit&) {
        // From this release, a table of the wrong size means damage. From another, it means that a load by name is
        // needed.
        insist(!is_ours, "sizes of tables");
        return false;
    }
    state.edits = std::move(edits);
    return true;
}

void SaveFile::upgrade(const Content& content, State& state) const {
    if (format_ == 1) {
        upgrade_format_1(content, state);
    }
}

Snapshot SaveFile::snapshot() const {
    Snapshot snapshot;
    if (other_) {
        NamedReader reader(rows_, true);
        reader.read(*other_, present_, &snapshot);
        insist(reader.bytes_left() == 0, "sizes of tables");
    } else {
        Reader reader(rows_);
        reader.any_size = true;
        reader(snapshot);
        insist(reader.rest().empty(), "sizes of tables");
    }
    return snapshot;
}

} // namespace populace::save
