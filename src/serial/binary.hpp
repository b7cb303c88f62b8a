// Writes records as little-endian numbers in the order of their `fields`, and reads them back. A list is its length in
// 8 bytes and then its rows. The bytes hold no names, so `Reader` serves only for a save with this build's own schema
// (its layout of fields); `NamedReader` reads any other.

#pragma once

#include "serial/archive.hpp"
#include "serial/damage.hpp"
#include "serial/named_reader.hpp"

#include <array>
#include <cstring>

namespace populace::inline serial {

/// Turns numbers into little-endian bytes and hands them to `Sink` a block at a time. Call `flush` at the end.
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

/// Returns the fewest bytes that a row can take up in a save, which is the size of a default row.
template <class Row> std::size_t saved_size() {
    Measurer measurer; // NOLINT(misc-const-correctness): the call below counts into it
    Row row{};
    measurer(row);
    return measurer.bytes;
}

/// Reads bytes that have this build's schema. Throws `TextError` if the bytes run out.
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
    /// Reads a list's length and resizes the list. Unless `grows`, a length that differs from the list's own throws
    /// `TableMisfit`.
    template <class Rows> void count(Rows& rows, bool grows) {
        std::uint64_t size = 0;
        word(size);
        if (!grows && !std::is_same_v<Rows, std::string> && !any_size && size != rows.size()) {
            throw TableMisfit{};
        }
        // A damaged length must not allocate more rows than the remaining bytes could fill.
        require(size <= bytes_.size() / saved_size<typename Rows::value_type>());
        rows.resize(static_cast<std::size_t>(size));
    }
    bool any_size = false; ///< If true, every table takes its length from the save, as if it grew.

    /// Returns the bytes that have not been read yet.
    std::span<const std::byte> rest() const { return bytes_; }

private:
    static void require(bool holds) { insist(holds, "sizes of tables"); }

    std::span<const std::byte> bytes_;
};

/// Writes the value and flushes the writer. The cast is needed because `fields` also serves for reading and so is not
/// const. It is safe because a writer changes nothing.
template <class Value> void write_all(auto& writer, const Value& value) {
    writer(const_cast<Value&>(value)); // NOLINT(cppcoreguidelines-pro-type-const-cast)
    writer.flush();
}

} // namespace populace::inline serial
