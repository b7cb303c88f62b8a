// Writes a schema (the names and types of all that a save holds) as text, and parses that text when a save is loaded.
// `u32`, `i8` and `f64` are numbers, `u8(done failed)` is an enum, `u8<open shut>` is a set of flags, `{x:f32 y:f32}`
// is a record, `[4]u8` is an array and `[]u8` is a list. The text comes from a file that may be damaged, so the parser
// limits its depth and sizes.

#include "serial/schema.hpp"

#include "core/number_text.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace populace::inline serial {
namespace {

/// These bound the work that a damaged schema can ask for.
constexpr std::size_t deepest_schema = 32;
constexpr std::size_t most_fields = 1024;
constexpr std::size_t longest_array = 1'000'000;
constexpr std::uint64_t largest_row = std::uint64_t{1} << 32U;

/// Returns a type name such as "u16" or "f32". Enums and flags count as unsigned.
std::string number_type(const Schema& number) {
    const char* integer = number.kind == Schema::Kind::signed_integer ? "i" : "u";
    return cat(number.kind == Schema::Kind::real ? "f" : integer, 8 * number.size);
}

std::string brackets_of(const Schema& rows) {
    return rows.kind == Schema::Kind::list ? "[]" : cat("[", rows.size, "]");
}

void write_type(const Schema& schema, std::string& text) {
    if (schema.kind == Schema::Kind::record) {
        text += '{';
        for (const Schema& field : schema.parts) {
            text += cat(text.back() == '{' ? "" : " ", field.name, ":");
            write_type(field, text);
        }
        text += '}';
    } else if (!schema.is_number()) {
        text += brackets_of(schema);
        write_type(schema.parts.front(), text);
    } else {
        text += number_type(schema);
        const bool flags = schema.kind == Schema::Kind::flags;
        const char* before = flags ? "<" : "(";
        for (const std::string& value : schema.values) {
            text += before + value;
            before = " ";
        }
        if (!schema.values.empty()) {
            text += flags ? '>' : ')';
        }
    }
}

void add_lines(const Schema& schema, const std::string& path, std::vector<std::string>& lines) {
    for (const Schema& part : schema.parts) {
        const bool is_field = schema.kind == Schema::Kind::record;
        add_lines(part, is_field ? cat(path, path.empty() ? "" : ".", part.name) : path + brackets_of(schema), lines);
    }
    if (schema.is_number()) {
        lines.push_back(cat(path, ": ", number_type(schema)));
    }
    for (std::size_t i = 0; i < schema.values.size(); ++i) {
        lines.push_back(
            cat(path, schema.kind == Schema::Kind::flags ? ": bit " : ": value ", i, " ", schema.values[i]));
    }
}

/// A recursive descent parser for the text that `write_type` writes. Any mistake throws `TextError`.
class SchemaParser {
public:
    explicit SchemaParser(std::string_view text) : rest_(text) {}

    Schema whole() {
        Schema schema = type(0);
        expect(trim(rest_).empty());
        return schema;
    }

private:
    static void expect(bool holds) {
        if (!holds) {
            throw TextError{"this save is damaged, in its schema; use another copy of it"};
        }
    }

    /// Skips whitespace, then consumes `mark` and returns true if it comes next.
    bool take(char mark) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \n"), rest_.size()));
        const bool found = rest_.starts_with(mark);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    std::string word() {
        const auto length = static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_word) - rest_.begin());
        expect(length > 0);
        std::string found(rest_.substr(0, length));
        rest_.remove_prefix(length);
        return found;
    }

    std::size_t whole_number() {
        std::size_t number = 0;
        rest_.remove_prefix(read_number(rest_, number));
        expect(number > 0 && number <= longest_array);
        return number;
    }

    /// Parses the type of a number, with the names of its enum values or flags if it has any.
    void number(Schema& schema) {
        using enum Schema::Kind;
        if (take('u')) {
            schema.kind = unsigned_integer;
        } else if (take('i')) {
            schema.kind = signed_integer;
        } else {
            expect(take('f'));
            schema.kind = real;
        }
        const std::size_t bits = whole_number();
        expect(bits == 32 || bits == 64 || (schema.kind != real && (bits == 8 || bits == 16)));
        schema.size = bits / 8;
        const bool has_values = schema.kind == unsigned_integer && take('(');
        if (has_values || (schema.kind == unsigned_integer && take('<'))) {
            schema.kind = has_values ? enumeration : flags;
            while (!take(has_values ? ')' : '>')) {
                schema.values.push_back(word());
                expect(schema.values.size() <= (has_values ? most_fields : bits));
            }
        }
    }

    Schema type(std::size_t depth) {
        expect(depth < deepest_schema);
        Schema schema;
        if (take('{')) {
            while (!take('}')) {
                std::string name = word();
                expect(take(':') && schema.field(name) == nullptr && schema.parts.size() < most_fields);
                schema.parts.emplace_back(type(depth + 1)).name = std::move(name);
            }
            expect(!schema.parts.empty());
        } else if (take('[')) {
            schema.kind = take(']') ? Schema::Kind::list : Schema::Kind::array;
            if (schema.kind == Schema::Kind::array) {
                schema.size = whole_number();
                expect(take(']'));
            }
            schema.parts.push_back(type(depth + 1));
        } else {
            number(schema);
        }
        expect(schema.least_bytes() <= largest_row);
        return schema;
    }

    std::string_view rest_;
};

} // namespace

const Schema* Schema::field(std::string_view field_name) const {
    const auto found = std::ranges::find(parts, field_name, &Schema::name);
    return found == parts.end() ? nullptr : &*found;
}

std::uint64_t Schema::least_bytes() const {
    if (kind == Kind::list) {
        return sizeof(std::uint64_t);
    }
    std::uint64_t bytes = is_number() ? size : 0;
    for (const Schema& part : parts) {
        bytes += part.least_bytes() * (kind == Kind::array ? size : 1);
    }
    return bytes;
}

std::string schema_text(const Schema& schema) {
    std::string text;
    write_type(schema, text);
    return text;
}

Schema parse_schema(std::string_view text) { return SchemaParser(text).whole(); }

std::vector<std::string> schema_lines(const Schema& schema) {
    std::vector<std::string> lines;
    add_lines(schema, "", lines);
    return lines;
}

} // namespace populace::inline serial
