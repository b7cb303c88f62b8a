// Reads a save whose layout differs from this build's, by matching fields, enum values and flags by name. Throughout,
// `saved` is the schema that came with the save, and `present` is the schema of the type in memory. `plan` pairs the
// two into a tree of steps, once, and `run` follows that tree through the bytes. A save may be damaged, so each length
// is checked against the bytes that remain before anything is allocated.

#include "serial/named_reader.hpp"

#include "core/ids.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace populace::inline serial {
namespace {

/// The rows of a list may take up at most this many times the bytes that the save has left. This stops a small save
/// with tiny rows from asking for a huge allocation.
constexpr std::uint64_t most_growth = 16;

void require_bytes(bool enough) {
    if (!enough) {
        throw TextError{"this save is damaged, in the sizes of its tables; use another copy of it"};
    }
}

[[noreturn]] void refuse_field(const std::string& path) {
    throw TextError{cat("this release cannot hold what this save has in ", in_quotes(path),
                        "; load it with the release of Populace that wrote it, or a later one")};
}

bool is_integer(Schema::Kind kind) {
    return kind == Schema::Kind::unsigned_integer || kind == Schema::Kind::signed_integer;
}

bool is_rows(Schema::Kind kind) { return kind == Schema::Kind::array || kind == Schema::Kind::list; }

/// Returns true if the saved type can be read into the present one. Whether each value fits is checked as it is read.
bool converts(const Schema& saved, const Schema& present) {
    if (saved.kind == present.kind) {
        return saved.kind != Schema::Kind::real || saved.size <= present.size;
    }
    return (is_integer(saved.kind) && is_integer(present.kind)) || (is_rows(saved.kind) && is_rows(present.kind));
}

std::uint64_t all_ones(std::size_t bytes) { return bytes < 8 ? bit(8 * bytes) - 1 : UINT64_MAX; }

std::uint64_t largest_of(const Schema& integer) {
    return all_ones(integer.size) >> (integer.kind == Schema::Kind::signed_integer ? 1U : 0U);
}

/// Converts an integer to another size or signedness, or returns nothing if the present type cannot hold it. The "none"
/// of an id or the "never" of a time, which is all ones, stays all ones.
std::optional<std::uint64_t> convert_integer(std::uint64_t bits, const Schema& saved, const Schema& present) {
    if (present.access.has_none && bits == all_ones(saved.size)) {
        return all_ones(present.size);
    }
    if (bits <= largest_of(saved)) {
        return bits <= largest_of(present) ? std::optional(bits) : std::nullopt;
    }
    const std::uint64_t negative = bits | ~all_ones(saved.size);
    const bool fits = present.kind == Schema::Kind::signed_integer && ~negative <= largest_of(present);
    return fits ? std::optional(negative) : std::nullopt;
}

/// Moves each saved flag to its present bit, which `positions` gives by saved bit. Returns nothing if a flag is set
/// that this build does not have.
std::optional<std::uint64_t> convert_flags(std::uint64_t bits, std::span<const std::optional<std::size_t>> positions) {
    std::uint64_t flags = 0;
    for (; bits != 0; bits &= bits - 1) {
        const auto saved = static_cast<std::size_t>(std::countr_zero(bits));
        if (saved >= positions.size() || !positions[saved]) {
            return std::nullopt;
        }
        flags |= std::uint64_t{1} << *positions[saved];
    }
    return flags;
}

template <class Word> void store_as(void* value, std::uint64_t bits) {
    const auto word = static_cast<Word>(bits);
    std::memcpy(value, &word, sizeof(word));
}

/// Adds to `found` the path of each saved field that the present schema lacks.
void add_unknown(const Schema& saved, const Schema& present, const std::string& path, std::vector<std::string>& found) {
    if (is_rows(saved.kind) && is_rows(present.kind)) {
        add_unknown(saved.parts.front(), present.parts.front(), path, found);
    } else if (saved.kind == Schema::Kind::record) {
        for (const Schema& field : saved.parts) {
            const std::string within = cat(path, path.empty() ? "" : ".", field.name);
            if (const Schema* known = present.field(field.name)) {
                add_unknown(field, *known, within, found);
            } else {
                found.push_back(within);
            }
        }
    }
}

} // namespace

/// How to read one saved value. It is worked out once, however many rows have that value.
struct NamedReader::Step {
    const Schema* saved;
    const Schema* present;           ///< Null if the value is to be skipped.
    std::string path;                ///< The field's dotted name, for error messages.
    std::uint64_t least_bytes = 0;   ///< The value's size in the save when all its lists are empty.
    std::uint64_t least_for_row = 0; ///< For a row of a list: the bytes that the save must have left for each row.
    bool has_lists = false;          ///< If false, the value's size is fixed, so it can be skipped in one jump.
    std::vector<Step> parts{};
    std::vector<std::optional<std::size_t>> values{}; ///< The present number of each saved enum value or flag.
};

/// Pairs a saved type with its present one, or with null to skip it. Throws if the saved type cannot be converted.
NamedReader::Step NamedReader::plan(const Schema& saved, const Schema* present, const std::string& path) {
    if (present != nullptr && !converts(saved, *present)) {
        refuse_field(path);
    }
    Step step{&saved, present, path, saved.least_bytes()};
    step.least_for_row = std::max(step.least_bytes, present != nullptr ? present->least_bytes() / most_growth : 0);
    step.has_lists = saved.kind == Schema::Kind::list;
    for (const Schema& part : saved.parts) {
        // The row type of an array or a list has an empty name on both sides, so this lookup matches it too.
        const Schema* match = present != nullptr ? present->field(part.name) : nullptr;
        step.parts.push_back(plan(part, match, cat(path, path.empty() || part.name.empty() ? "" : ".", part.name)));
        step.has_lists = step.has_lists || step.parts.back().has_lists;
    }
    for (const std::string& value : saved.values) {
        step.values.push_back(present != nullptr ? position_of(value, present->values) : std::nullopt);
    }
    return step;
}

void NamedReader::read(const Schema& saved, const Schema& present, void* value) {
    run(plan(saved, &present, saved.name), value);
}

const Schema& NamedReader::seek(const Schema& record, std::string_view field) {
    for (const Schema& each : record.parts) {
        if (each.name == field) {
            return each;
        }
        run(plan(each, nullptr, each.name), nullptr);
    }
    throw TextError{cat("this save is damaged: it has no ", in_quotes(field), "; use another copy of it")};
}

/// Consumes a little-endian number of `size` bytes.
std::uint64_t NamedReader::take(std::size_t size) {
    require_bytes(size <= bytes_.size());
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < size; ++i) {
        bits |= static_cast<std::uint64_t>(bytes_[i]) << (8 * i);
    }
    bytes_ = bytes_.subspan(size);
    return bits;
}

/// Reads or skips one value. `within` points to the record or the row that holds the value in memory.
void NamedReader::run(const Step& step, void* within) {
    if (step.present == nullptr && !step.has_lists) {
        require_bytes(step.least_bytes <= bytes_.size());
        bytes_ = bytes_.subspan(static_cast<std::size_t>(step.least_bytes));
        return;
    }
    void* value = step.present != nullptr ? static_cast<char*>(within) + step.present->access.offset : nullptr;
    if (step.saved->is_number()) {
        read_number(step, value);
    } else if (is_rows(step.saved->kind)) {
        read_rows(step, value);
    } else {
        for (const Step& field : step.parts) {
            run(field, value);
        }
    }
}

void NamedReader::read_number(const Step& step, void* value) {
    const Schema& saved = *step.saved;
    const Schema& present = *step.present;
    const std::uint64_t bits = take(saved.size);
    std::optional<std::uint64_t> result;
    if (saved.kind == Schema::Kind::enumeration) {
        result = bits < step.values.size() ? step.values[static_cast<std::size_t>(bits)] : std::nullopt;
    } else if (saved.kind == Schema::Kind::flags) {
        result = convert_flags(bits, step.values);
    } else if (saved.kind == present.kind && saved.size == present.size) {
        result = bits;
    } else if (saved.kind == Schema::Kind::real) {
        result = std::bit_cast<std::uint64_t>(double{std::bit_cast<float>(static_cast<std::uint32_t>(bits))});
    } else {
        result = convert_integer(bits, saved, present);
    }
    if (!result) {
        refuse_field(step.path);
    }
    switch (present.size) {
    case sizeof(std::uint8_t): store_as<std::uint8_t>(value, *result); break;
    case sizeof(std::uint16_t): store_as<std::uint16_t>(value, *result); break;
    case sizeof(std::uint32_t): store_as<std::uint32_t>(value, *result); break;
    default: store_as<std::uint64_t>(value, *result); break;
    }
}

void NamedReader::read_rows(const Step& step, void* rows) {
    const Step& row = step.parts.front();
    const bool is_list = step.saved->kind == Schema::Kind::list;
    const std::uint64_t claimed = is_list ? take(sizeof(std::uint64_t)) : step.saved->size;
    require_bytes(claimed <= bytes_.size() / row.least_for_row);
    const auto length = static_cast<std::size_t>(claimed);
    if (step.present == nullptr) {
        for (std::size_t i = 0; i < length; ++i) {
            run(row, nullptr);
        }
        return;
    }
    const Schema::Access& access = step.present->access;
    if (step.present->kind == Schema::Kind::array) {
        if (length > step.present->size) {
            refuse_field(step.path);
        }
    } else if (access.grows || any_length_) {
        access.resize(rows, length);
    } else if (length != access.length(rows)) {
        throw TableMisfit{};
    }
    for (std::size_t i = 0; i < length; ++i) {
        run(row, access.row(rows, i));
    }
}

std::vector<std::string> unknown_fields(const Schema& saved, const Schema& present) {
    std::vector<std::string> found;
    add_unknown(saved, present, "", found);
    return found;
}

} // namespace populace::inline serial
