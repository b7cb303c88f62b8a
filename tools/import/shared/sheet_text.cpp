// Cleans up Unicode text from spreadsheets, and turns names into keys.
#include "import/shared/sheet_text.hpp"

#include "common/failure.hpp"

#include <fmt/core.h>

namespace populace::tools {
namespace {

bool within(char32_t c, char32_t first, char32_t last) { return c >= first && c <= last; }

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

/// Matches byte-order marks, soft hyphens, zero-width and direction marks, and the end-of-file mark of DOS.
bool is_invisible(char32_t c) { return c == 0xFEFF || c == 0xAD || c == 0x1A || within(c, 0x200B, 0x200F); }

/// Converts Latin, Greek and Cyrillic letters to lower case, without depending on the locale.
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

std::string undecodable(const DecodedText& raw, const SheetKind& kind) {
    const std::string cause =
        raw.declared
            ? fmt::format("this is not {}, so the file is damaged, cut off or in another encoding", raw.encoding)
            : "this is not UTF-8, and the file does not say which encoding it is in";
    return fmt::format("{}; save it as CSV in UTF-8{}", cause,
                       kind.has_encoding_option ? ", or name its encoding, as in --encoding windows-1252" : "");
}

} // namespace

void refuse(const std::string& file, Position where, std::string_view message) {
    throw Failure(fmt::format("{}:{}:{}: {}", file, where.line, where.column, message));
}

SheetText decode_sheet(const File& file, const SheetKind& kind, const std::string& encoding) {
    if (file.bytes.starts_with("PK\x03\x04") || file.bytes.starts_with("\xD0\xCF\x11\xE0")) {
        refuse(file.name, {}, "this is a workbook (.xlsx, .xls or .ods) or an archive; save the sheet as CSV");
    }
    if (file.bytes.size() > kind.most_mib << 20U) {
        refuse(
            file.name, {},
            fmt::format("this is not a map, and a task table has at most {} MiB; keep only the tasks", kind.most_mib));
    }
    const DecodedText raw = decode_text(file.bytes, encoding);
    SheetText text{{}, raw.encoding};
    Position where;
    char32_t before = 0;
    for (const char32_t each : from_utf8(raw.text)) {
        const char32_t c = plain(each);
        const bool dropped = is_invisible(c) || (each == '\n' && before == '\r');
        before = each;
        if (dropped) {
            continue;
        }
        if (c == 0 && !raw.declared && kind.has_encoding_option) {
            refuse(file.name, where,
                   fmt::format("this is not text, unless it is UTF-16 without a byte-order mark, which needs "
                               "--encoding UTF-16LE or UTF-16BE; {}",
                               kind.mend));
        }
        if ((c < ' ' && c != '\t' && c != '\n') || within(c, 0x7F, 0x9F)) {
            refuse(file.name, where, fmt::format("this is not text; {}", kind.mend));
        }
        text.characters += c;
        where.pass(c);
    }
    if (!raw.complete) {
        refuse(file.name, where, undecodable(raw, kind));
    }
    return text;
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
