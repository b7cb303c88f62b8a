#include "save/save.hpp"

#include "core/text.hpp"
#include "save/archive.hpp"
#include "save/audit.hpp"

#include <populace/populace.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace populace {
namespace {

constexpr std::uint64_t magic = 0x4543'414C'5550'4F50; // "POPULACE"
constexpr std::uint32_t format_version = 1;
constexpr std::size_t checksum_size = sizeof(std::uint64_t);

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
    std::size_t bytes = 0;
};

/// The fewest that a row can take up.
template <class Row> std::size_t saved_size() {
    Measurer measurer; // NOLINT(misc-const-correctness): the call below counts into it
    Row row{};
    measurer(row);
    return measurer.bytes;
}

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
        require(grows || any_size ? size <= bytes_.size() / saved_size<typename Rows::value_type>()
                                  : size == rows.size());
        rows.resize(size);
    }
    bool any_size = false; ///< No table has to be of the size that it has already.

    void finish() const { require(bytes_.size() == checksum_size); }

private:
    static void require(bool holds) {
        if (!holds) {
            throw TextError{"this save does not fit the world; load it with the version of Populace that wrote it"};
        }
    }

    std::span<const std::byte> bytes_;
};

/// `fields` serves reading too, so it cannot be const. A writer changes nothing.
void write_state(auto& writer, const State& state) {
    writer(const_cast<State&>(state)); // NOLINT(cppcoreguidelines-pro-type-const-cast)
    writer.flush();
}

SaveHeader read_header(Reader& reader) {
    std::uint64_t start = 0;
    std::uint32_t version = 0;
    SaveHeader header;
    reader(start, version);
    if (version != format_version) {
        throw TextError{cat("this save has format ", version, "; load it with a newer Populace")};
    }
    reader(header);
    return header;
}

} // namespace

SaveHeader header_for(const Definitions& definitions) {
    return {POPULACE_VERSION, definitions.fingerprint, definitions.seed, definitions.scaled_to};
}

std::uint64_t state_hash(const State& state) {
    XXH3_state_t hasher;
    XXH3_INITSTATE(&hasher);
    XXH3_64bits_reset(&hasher);
    Writer writer(
        [&hasher](std::span<const std::byte> block) { XXH3_64bits_update(&hasher, block.data(), block.size()); });
    write_state(writer, state);
    return XXH3_64bits_digest(&hasher);
}

std::size_t write_save(const Definitions& definitions, const State& state, std::span<std::byte> buffer) {
    return write_save(header_for(definitions), state, manifest_of(definitions), reckon(definitions, state), buffer);
}

std::size_t write_save(SaveHeader header, const State& state, Manifest manifest, Reckoning reckoning,
                       std::span<std::byte> buffer) {
    std::size_t size = 0;
    Writer writer([&](std::span<const std::byte> block) {
        if (size + block.size() <= buffer.size()) {
            std::ranges::copy(block, buffer.subspan(size).begin());
        }
        size += block.size();
    });
    writer.word(magic);
    writer.word(format_version);
    writer(header);
    write_state(writer, state);
    writer(manifest, reckoning);
    writer.flush();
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

SaveHeader read_save_header(std::span<const std::byte> save) {
    std::uint64_t start = 0;
    if (save.size() >= sizeof(magic)) {
        Reader(save).word(start);
    }
    if (save.data() == nullptr || start != magic) {
        throw TextError{"this is not a Populace save; give a file that a save wrote"};
    }
    std::uint64_t checksum = 0;
    Reader(save.last(checksum_size)).word(checksum);
    if (checksum != XXH3_64bits(save.data(), save.size() - checksum_size)) {
        throw TextError{"this save is cut off or damaged; use another copy of it"};
    }
    Reader reader(save);
    const SaveHeader header = read_header(reader);
    // The world is made before the rest is read, so a short save must not be able to ask for a large one.
    insist(header.scaled_to <= save.size() / saved_size<Person>(), "population");
    return header;
}

Edits read_save_edits(std::span<const std::byte> save) {
    Reader reader(save);
    read_header(reader);
    Edits edits;
    reader(edits);
    audit_edits(edits);
    return edits;
}

void check_room_for(const Definitions& definitions, std::size_t added_rows, std::span<const std::byte> save) {
    const SocietySettings& society = definitions.society;
    const std::size_t items = definitions.items.size();
    const std::size_t mind = (society.people * saved_size<Tie>()) +
                             (society.kinds.size() * society.places * (saved_size<Recollection>() + items));
    const std::size_t each = saved_size<Person>() + (items * sizeof(Count)) + (society.used ? mind : 0) +
                             (definitions.var_columns[static_cast<std::size_t>(Owner::person)] * sizeof(double));
    insist(added_rows <= save.size() / each && definitions.population + added_rows <= limits::people, "population");
}

void read_save(std::span<const std::byte> save, State& state) {
    Reader reader(save);
    read_header(reader);
    reader(state);
}

Snapshot read_snapshot(std::span<const std::byte> save) {
    Reader reader(save);
    read_header(reader);
    reader.any_size = true;
    Snapshot snapshot;
    reader(snapshot.state, snapshot.manifest, snapshot.reckoning);
    reader.finish();
    return snapshot;
}

} // namespace populace
