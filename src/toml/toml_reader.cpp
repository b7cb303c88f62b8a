// Parses the text of one world file with the toml++ library, and converts the result to our own `Value` tree. No other
// file of the library sees toml++. A syntax error is reported in the parser's words, followed by a guess at the mend.

#include "toml/toml_reader.hpp"

#include "core/text.hpp"

#include <algorithm>

// Our copy of toml++ gets a namespace of its own, so that it cannot clash with one that the game has compiled with
// other settings.
#define toml populace_toml
#include "toml/parser/tomlplusplus.hpp"
#undef toml

namespace populace::toml {
namespace {

Where locate(const populace_toml::source_region& region, std::uint32_t file) {
    return {file, region.begin.line, region.begin.column};
}

std::string two_digits(unsigned number) { return cat(number < 10 ? "0" : "", number); }

/// Copies a number, a boolean or a text. An unquoted TOML time becomes text such as "18:30:00". No key takes a date, so
/// a date becomes a phrase that reads well in the error that follows.
void copy_scalar(const populace_toml::node& node, Value& value) {
    if (node.is_number() || node.is_boolean()) {
        value.type = node.is_boolean() ? Value::Type::boolean : Value::Type::number;
        value.number =
            node.is_floating_point() ? node.value_or(0.0) : static_cast<double>(node.value_or(std::int64_t{0}));
        return;
    }
    value.type = Value::Type::text;
    if (const auto* time = node.as_time()) {
        const populace_toml::time& at = time->get();
        value.text = cat(two_digits(at.hour), ":", two_digits(at.minute), ":", two_digits(at.second));
    } else {
        value.text = node.value_or(std::string("a calendar date"));
    }
}

Value convert(const populace_toml::node& node, std::string_view key, Where key_where) {
    Value value;
    value.key = key;
    value.key_where = key_where;
    value.where = node.source().begin ? locate(node.source(), key_where.file) : key_where;
    if (const populace_toml::table* table = node.as_table()) {
        value.items.reserve(table->size());
        for (const auto& [name, child] : *table) {
            value.items.push_back(convert(child, name.str(), locate(name.source(), key_where.file)));
        }
    } else if (const populace_toml::array* list = node.as_array()) {
        value.type = Value::Type::list;
        value.items.reserve(list->size());
        for (const populace_toml::node& child : *list) {
            value.items.push_back(convert(child, key, locate(child.source(), key_where.file)));
        }
    } else {
        copy_scalar(node, value);
    }
    return value;
}

std::string_view line_of(std::string_view text, std::uint32_t line) {
    for (; line > 1 && text.find('\n') != std::string_view::npos; --line) {
        text.remove_prefix(text.find('\n') + 1);
    }
    return text.substr(0, text.find('\n'));
}

/// Guesses where the key or header that is repeated on line `repeat` was first defined. Returns the nearest earlier
/// line that starts the same way, or 0 if there is none.
std::uint32_t first_definition(std::string_view text, std::uint32_t repeat) {
    const auto head = [](std::string_view line) { return trim(line.substr(0, line.find_first_of("=]#"))); };
    const std::string_view wanted = head(line_of(text, repeat));
    std::uint32_t found = 0;
    for (std::uint32_t line = 1; line < repeat && !text.empty(); ++line) {
        const std::size_t end = std::min(text.find('\n'), text.size() - 1);
        if (head(text.substr(0, end)) == wanted) {
            found = line;
        }
        text.remove_prefix(end + 1);
    }
    return found;
}

/// Returns advice on mending a syntax error, chosen by the parser's message (`cause`) and the line at fault.
std::string mend_for(std::string_view cause, std::string_view text, std::uint32_t line_number) {
    const auto has = [](std::string_view in, std::string_view part) { return in.find(part) != std::string_view::npos; };
    const std::string_view line = line_of(text, line_number);
    if (has(cause, "redefine")) {
        const std::uint32_t first = first_definition(text, line_number);
        const bool has_hours = has(line.substr(0, line.find('=')), ":");
        return cat(
            first > 0 ? cat("it is first defined on line ", first, "; ") : "",
            has_hours
                ? R"(to give the same hours several variants, list them: "09:00-12:00" = [{ do = "fish", when = "..." }, "mend"])"
                : "rename or remove one of the two");
    }
    if (has(line, "\u201c") || has(line, "\u201d") || has(line, "\u2018") || has(line, "\u2019")) {
        return "use straight quotes (\") rather than curly ones";
    }
    if (has(line, "\u00a0")) {
        return "replace the no-break space on this line with a plain one";
    }
    if (has(cause, "end-of-file")) {
        return "the file seems cut off; close the open bracket or quote, or restore the rest";
    }
    if (has(cause, "inline table") && (has(cause, R"(saw '\n')") || has(cause, "saw '#'"))) {
        return "keep { } on one line and close it there, or put the keys under a header such as [places.inn]";
    }
    if (has(cause, "dangling comma")) {
        return "remove the comma before the }";
    }
    if (has(cause, "saw ','")) {
        return "decimals take a point (0.5), and several values go in a list ([1, 2])";
    }
    return R"(write key = value, with text, times and durations in quotes (lasts = "1h") and brackets closed)";
}

} // namespace

std::size_t valid_utf8_size(std::string_view text) {
    populace_toml::impl::utf8_decoder decoder{};
    std::size_t size = 0;
    for (std::size_t at = 0; at < text.size() && !decoder.error(); ++at) {
        decoder(text[at]);
        if (decoder.has_code_point()) {
            size = at + 1;
        }
    }
    return size;
}

std::optional<Value> read_toml(std::string_view text, std::uint32_t file, Report& report) {
    const populace_toml::parse_result parsed = populace_toml::parse(text);
    if (parsed) {
        return convert(parsed.table(), "", {file, 1, 1});
    }
    std::string cause(parsed.error().description());
    if (cause.starts_with('E')) {
        cause[0] = 'e';
    }
    const Where where = locate(parsed.error().source(), file);
    const std::string mend = mend_for(cause, text, where.line);
    // toml++ garbles a quoted key in this message, so the key is taken from its line instead.
    const std::string_view line = line_of(text, where.line);
    const std::string_view key = trim(line.substr(0, line.find_first_of("=#")));
    if (const std::size_t quote = cause.find('\''); cause.find("redefine") != std::string::npos &&
                                                    cause.find('"') != std::string::npos &&
                                                    key.find_first_of("\"'") != std::string_view::npos) {
        cause = cat(cause.substr(0, quote), key);
    }
    report.error(where, cat(cause, "; ", mend));
    return std::nullopt;
}

} // namespace populace::toml
