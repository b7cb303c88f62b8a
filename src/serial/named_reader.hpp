// Reads saves from other releases, whose records may have other fields than this build's. A schema describes the names
// and types in a run of bytes. Here `saved` is the schema that came with the save, and `present` is this build's.

#pragma once

#include "serial/schema.hpp"

#include <span>

namespace populace::inline serial {

/// Thrown when a table in a save is not of the length that the world's content gives it.
struct TableMisfit {};

/// Reads bytes that have one schema into values that have another, matching fields, enum values and flags by name. A
/// field that the bytes lack keeps its value, and a field that only the bytes have is skipped. Numbers widen, and
/// arrays grow or become lists. Anything else that cannot be kept throws `TextError`.
class NamedReader {
public:
    /// With `any_length`, every list takes its length from the save. Otherwise a list whose length the content fixes
    /// must already have the saved length, or reading throws `TableMisfit`.
    NamedReader(std::span<const std::byte> bytes, bool any_length) : bytes_(bytes), any_length_(any_length) {}

    /// Reads the next value into `*value`. `present` must be the `schema_of` that value's type.
    void read(const Schema& saved, const Schema& present, void* value);
    /// From the start of a saved record, skips to the named field and returns its schema. Throws `TextError` if the
    /// record has no such field.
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

/// Returns the dotted path of each field that `saved` has and `present` lacks.
std::vector<std::string> unknown_fields(const Schema& saved, const Schema& present);

} // namespace populace::inline serial
