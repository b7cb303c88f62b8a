#include "save/save.hpp"

#include "core/text.hpp"
#include "save/archive.hpp"
#include "save/audit.hpp"
#include "save/format_1.hpp"
#include "save/named_reader.hpp"
#include "save/schema_of.hpp"

#include <populace/populace.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace populace {
namespace {

constexpr std::uint64_t magic = 0x4543'414C'5550'4F50; // "POPULACE"
constexpr std::uint32_t format_version = 2;
constexpr std::size_t checksum_size = sizeof(std::uint64_t);
constexpr std::size_t longest_schema = 1'000'000;
/// No format has taken fewer bytes for a person, or for one tie or remembered place.
constexpr std::size_t least_for_person = 64;
constexpr std::size_t least_for_memory = 11;

/// Turns numbers into little-endian bytes and hands them to `Sink` a block at a time.
template <class Sink> class Writer : public Archive<Writer<Sink>> {
public:
    static constexpr bool reads = false;
    explicit Writer(Sink sink) : sink_(sink) {}

    template <class Word> void word(Word value) {
        if (used_ + sizeof(Word) > block_.size()) {
            flush();
        }
        std::array<std::byte, sizeof(Word)> bytes{};
        for (std::size_t i = 0; i < sizeof(Word); ++i) {
            bytes[i] = static_cast<std::byte>(value >> (8 * i));
        }
        std::memcpy(&block_[used_], bytes.data(), sizeof(Word));
        used_ += sizeof(Word);
    }
    void count(const auto& rows, bool /*grows*/) { word(std::uint64_t{rows.size()}); }
    void flush() {
        sink_(std::span<const std::byte>(block_).first(used_));
        used_ = 0;
    }

private:
    Sink sink_;
    std::array<std::byte, 8192> block_{};
    std::size_t used_ = 0;
};

/// Counts the bytes that values take up in a save.
class Measurer : public Archive<Measurer> {
public:
    static constexpr bool reads = false;
    void word(auto value) { bytes += sizeof(value); }
    void count(const auto& /*rows*/, bool /*grows*/) { bytes += sizeof(std::uint64_t); }
    static void flush() {}
    std::size_t bytes = 0;
};

/// The fewest that a row can take up.
template <class Row> std::size_t saved_size() {
    Measurer measurer; // NOLINT(misc-const-correctness): the call below counts into it
    Row row{};
    measurer(row);
    return measurer.bytes;
}

/// Reads bytes that have the present schema.
class Reader : public Archive<Reader> {
public:
    static constexpr bool reads = true;
    explicit Reader(std::span<const std::byte> bytes) : bytes_(bytes) {}

    template <class Word> void word(Word& value) {
        require(bytes_.size() >= sizeof(Word));
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < sizeof(Word); ++i) {
            bits |= static_cast<std::uint64_t>(bytes_[i]) << (8 * i);
        }
        value = static_cast<Word>(bits);
        bytes_ = bytes_.subspan(sizeof(Word));
    }
    template <class Rows> void count(Rows& rows, bool grows) {
        std::uint64_t size = 0;
        word(size);
        if (!grows && !any_size && size != rows.size()) {
            throw TableMisfit{};
        }
        require(size <= bytes_.size() / saved_size<typename Rows::value_type>());
        rows.resize(static_cast<std::size_t>(size));
    }
    bool any_size = false; ///< No table has to be of the size that it has already.

    std::span<const std::byte> rest() const { return bytes_; }

private:
    static void require(bool holds) { insist(holds, "sizes of tables"); }

    std::span<const std::byte> bytes_;
};

/// `fields` serves reading too, so it cannot be const. A writer changes nothing.
template <class Value> void write_all(auto& writer, const Value& value) {
    writer(const_cast<Value&>(value)); // NOLINT(cppcoreguidelines-pro-type-const-cast)
    writer.flush();
}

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

std::size_t write_save(const Definitions& definitions, const State& state, std::span<std::byte> buffer) {
    const SaveHeader header{POPULACE_VERSION, definitions.fingerprint, definitions.seed, definitions.scaled_to};
    return write_save(header, state, manifest_of(definitions), reckon(definitions, state), buffer);
}

std::size_t write_save(SaveHeader header, const State& state, Manifest manifest, Reckoning reckoning,
                       std::span<std::byte> buffer) {
    const auto write_parts = [&](auto& out) {
        out.word(magic);
        out.word(format_version);
        out(header);
        out(schema_text(present_schema()));
        write_all(out, state);
        out(manifest);
        out(reckoning);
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

void SaveFile::check_room_for(const Definitions& definitions, std::size_t added_rows) const {
    const SocietySettings& society = definitions.society;
    const std::size_t items = definitions.items.size();
    const std::size_t mind =
        (society.people * least_for_memory) + (society.kinds.size() * society.places * (least_for_memory + items));
    const std::size_t each = least_for_person + (items * sizeof(Count)) + (society.used ? mind : 0) +
                             (definitions.var_columns[static_cast<std::size_t>(Owner::person)] * sizeof(double));
    insist(added_rows <= rows_.size() / each && definitions.population + added_rows <= limits::people, "population");
}

bool SaveFile::read_whole(const Definitions& definitions, State& state) const {
    const bool is_ours = !other_ && header_.library == POPULACE_VERSION;
    if (!is_ours) {
        // What an earlier manifest lacks keeps the present value, and so compares equal.
        const Manifest present = manifest_of(definitions);
        Manifest saved = present;
        NamedReader reader(rows_, true);
        reader.read(reader.seek(other_ ? *other_ : present_, "manifest"), schema_of<Manifest>(), &saved);
        if (hash_of(saved) != hash_of(present)) {
            return false;
        }
    }
    // The edits have been read already, and made to the map.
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
        insist(!is_ours, "sizes of tables");
        return false;
    }
    state.edits = std::move(edits);
    return true;
}

void SaveFile::upgrade(const Definitions& definitions, State& state) const {
    if (format_ == 1) {
        upgrade_format_1(definitions, state);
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

} // namespace populace
