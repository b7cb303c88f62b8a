#include "import/sheet_text.hpp"

#include "common/failure.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <fmt/core.h>

namespace populace::tools {
namespace {

/// Stands for bytes that make no character.
constexpr char32_t damaged = 0xFFFD;

bool within(char32_t c, char32_t first, char32_t last) { return c >= first && c <= last; }
char32_t byte_at(std::string_view bytes, std::size_t at) { return static_cast<unsigned char>(bytes[at]); }

std::u32string from_utf8(std::string_view bytes) {
    constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
    std::u32string out;
    for (std::size_t at = 0; at < bytes.size();) {
        const auto size = static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(bytes[at])));
        char32_t c = byte_at(bytes, at) & (0x7FU >> size);
        std::size_t read = 1;
        for (; read < size && at + read < bytes.size() && within(byte_at(bytes, at + read), 0x80, 0xBF); ++read) {
            c = (c << 6U) | (byte_at(bytes, at + read) & 0x3FU);
        }
        const bool sound = size == 0 || (size > 1 && size < least.size() && read == size &&
                                         within(c, least[size], 0x10FFFF) && !within(c, 0xD800, 0xDFFF));
        out += sound ? c : damaged;
        at += sound ? read : 1;
    }
    return out;
}

std::u32string from_utf16(std::string_view bytes, bool big_endian) {
    const std::size_t high = big_endian ? 0 : 1;
    const auto unit = [&](std::size_t at) -> char32_t {
        return at + 1 < bytes.size() ? (byte_at(bytes, at + high) << 8U) | byte_at(bytes, at + 1 - high) : damaged;
    };
    std::u32string out;
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        const char32_t c = unit(at);
        if (within(c, 0xD800, 0xDBFF) && within(unit(at + 2), 0xDC00, 0xDFFF)) {
            at += 2;
            out += static_cast<char32_t>(0x10000 + ((c - 0xD800) << 10U) + (unit(at) - 0xDC00));
        } else {
            out += within(c, 0xD800, 0xDFFF) ? damaged : c;
        }
    }
    return out;
}

std::u32string from_windows_1252(std::string_view bytes) {
    constexpr std::u32string_view from_0x80 =
        U"\u20AC\uFFFD\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152\uFFFD\u017D\uFFFD"
        U"\uFFFD\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\uFFFD\u017E\u0178";
    std::u32string out;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        const char32_t c = byte_at(bytes, at);
        out += within(c, 0x80, 0x9F) ? from_0x80[c - 0x80] : c;
    }
    return out;
}

SheetText decode(std::string_view bytes) {
    // Digits and separators have a zero byte in UTF-16, whatever the language, and which one tells the order.
    std::array<std::size_t, 2> zeros{};
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        zeros[at % 2] += bytes[at] == 0 ? 1U : 0U;
    }
    const bool marked = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    if (marked || std::max(zeros[0], zeros[1]) > (bytes.size() / 16) + (4 * std::min(zeros[0], zeros[1]))) {
        return {from_utf16(bytes, marked ? bytes.starts_with('\xFE') : zeros[0] > zeros[1]), "UTF-16"};
    }
    std::u32string characters = from_utf8(bytes);
    // A file with some sound UTF-8 in it is damaged UTF-8, and not another encoding.
    if (characters.find(damaged) != std::u32string::npos && characters.size() == bytes.size()) {
        return {from_windows_1252(bytes), "Windows-1252"};
    }
    return {std::move(characters), "UTF-8"};
}

char32_t plain(char32_t c) {
    if (c == 0xA0 || within(c, 0x2000, 0x200A) || c == 0x202F || c == 0x3000) {
        return ' ';
    }
    if (c == 0x2212 || within(c, 0x2010, 0x2013)) {
        return '-';
    }
    if (c == '\r' || c == '\v' || c == '\f' || c == 0x85 || within(c, 0x2028, 0x2029)) {
        return '\n';
    }
    return within(c, 0x201C, 0x201E) ? U'"' : c;
}

/// Byte-order marks, soft hyphens, marks of direction, and the end-of-file mark of DOS.
bool is_invisible(char32_t c) { return c == 0xFEFF || c == 0xAD || c == 0x1A || within(c, 0x200B, 0x200F); }

/// For Latin, Greek and Cyrillic, without depending on the locale.
char32_t lower_case(char32_t c) {
    if (within(c, 'A', 'Z') || (within(c, 0xC0, 0xDE) && c != 0xD7) || within(c, 0x391, 0x3A9) ||
        within(c, 0x410, 0x42F)) {
        return c + 0x20;
    }
    if (within(c, 0x100, 0x12F) || within(c, 0x14A, 0x177)) {
        return c | 1U;
    }
    if (within(c, 0x139, 0x148) || within(c, 0x179, 0x17E)) {
        return c + (c & 1U);
    }
    return within(c, 0x400, 0x40F) ? c + 0x50 : c;
}

} // namespace

void refuse(const std::string& file, Position where, std::string_view message) {
    throw Failure(fmt::format("{}:{}:{}: {}", file, where.line, where.column, message));
}

SheetText decode_sheet(const File& file, const SheetKind& kind) {
    if (file.bytes.starts_with("PK\x03\x04") || file.bytes.starts_with("\xD0\xCF\x11\xE0")) {
        refuse(file.name, {}, "this is a workbook (.xlsx, .xls or .ods) or an archive; save the sheet as CSV");
    }
    if (file.bytes.size() > kind.most_mib << 20U) {
        refuse(
            file.name, {},
            fmt::format("this is not a map, and a task table has at most {} MiB; keep only the tasks", kind.most_mib));
    }
    const SheetText raw = decode(file.bytes);
    SheetText text{{}, raw.encoding};
    Position where;
    char32_t before = 0;
    for (const char32_t each : raw.characters) {
        const char32_t c = plain(each);
        const bool dropped = is_invisible(c) || (each == '\n' && before == '\r');
        before = each;
        if (dropped) {
            continue;
        }
        if (c == damaged) {
            refuse(file.name, where,
                   fmt::format("this is not {}, so the file is damaged or cut off; save it again as CSV in UTF-8",
                               raw.encoding));
        }
        if ((c < ' ' && c != '\t' && c != '\n') || within(c, 0x7F, 0x9F)) {
            refuse(file.name, where, fmt::format("this is not text; {}", kind.mend));
        }
        text.characters += c;
        where.pass(c);
    }
    return text;
}

std::string to_utf8(std::u32string_view characters) {
    std::string out;
    for (const char32_t c : characters) {
        const unsigned more = (c >= 0x80 ? 1U : 0U) + (c >= 0x800 ? 1U : 0U) + (c >= 0x10000 ? 1U : 0U);
        out += static_cast<char>((more > 0 ? 0xFF80U >> more : 0U) | (c >> (6 * more)));
        for (unsigned left = more; left > 0; --left) {
            out += static_cast<char>(0x80U | ((c >> (6 * (left - 1))) & 0x3FU));
        }
    }
    return out;
}

std::string as_utf8(std::string bytes) {
    if (std::ranges::any_of(bytes, [](char c) { return c == 0 || static_cast<unsigned char>(c) > 0x7F; })) {
        const std::u32string characters = decode(bytes).characters;
        bytes = to_utf8(std::u32string_view(characters).substr(characters.starts_with(U'\uFEFF') ? 1 : 0));
    }
    std::size_t kept = 0;
    char before = 0;
    for (const char c : bytes) {
        if (c != '\n' || before != '\r') {
            bytes[kept++] = c == '\r' ? '\n' : c;
        }
        before = c;
    }
    bytes.resize(kept);
    return bytes;
}

std::string key_of(std::string_view name) {
    std::u32string key;
    bool gap = false;
    bool after_small_letter = false;
    for (const char32_t c : from_utf8(name)) {
        const char32_t small = lower_case(c);
        if (within(small, 'a', 'z') || within(c, '0', '9') || (c >= 0xC0 && !within(c, 0x2000, 0x206F))) {
            key += !key.empty() && (gap || (after_small_letter && small != c)) ? U"_" : U"";
            key += small;
            gap = false;
            after_small_letter = within(c, 'a', 'z');
        } else if (c != '\'' && c != 0x2019) {
            gap = true;
        }
    }
    return to_utf8(key);
}

std::string letters_of(std::string_view name) {
    std::string letters = key_of(name);
    std::erase(letters, '_');
    return letters;
}

} // namespace populace::tools
