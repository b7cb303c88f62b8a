#pragma once

#include "serial/schema.hpp"

#include <span>

namespace populace::inline serial {

/// Thrown when a table in a save is not of the length that the world's content gives it.
struct TableMisfit {};

/// Reads bytes that were written with one schema into values that have another, matching fields, enum values and flags
/// by name. A field that the bytes lack is left as it is, and one that the values lack is passed over. Numbers widen,
/// and arrays grow or become lists. Anything else that cannot be kept throws TextError.
class NamedReader {
public:
    /// Unless `any_length`, a list that does not grow must keep its length, or else TableMisfit is thrown.
    NamedReader(std::span<const std::byte> bytes, bool any_length) : bytes_(bytes), any_length_(any_length) {}

    /// `present` is the `schema_of` the value's type.
    void read(const Schema& saved, const Schema& present, void* value);
    /// At the start of a record, passes over all that comes before one of its fields. Gives that field.
    const Schema& seek(const Schema& record, std::string_view field);
    std::size_t bytes_left() const { return bytes_.size(); }

private:
    struct Step;

    static Step plan(const Schema& saved, const Schema* present, const std::string& path);
    std::uint64_t take(std::size_t size);
    void run(const Step& step, void* within);
    void read_number(const Step& step, void* value);
    void read_rows(const Step& step, void* rows);

    std::span<const std::byte> bytes_;
    bool any_length_;
};

/// The path of each field of `saved` that `present` has no place for.
std::vector<std::string> unknown_fields(const Schema& saved, const Schema& present);

} // namespace populace::inline serial
