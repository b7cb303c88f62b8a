#include "content/toml_reader.hpp"

#include "core/text.hpp"

#include <algorithm>

// toml++ asserts things that malformed input can break, and with NDEBUG turns those assertions into assumptions.
// With neither, it goes on to report the error.
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#define TOML_HEADER_ONLY 1
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

namespace populace {
namespace {

Where locate(const toml::source_region& region, std::uint32_t file) {
    return {file, region.begin.line, region.begin.column};
}

std::string two_digits(unsigned number) { return cat(number < 10 ? "0" : "", number); }

void copy_scalar(const toml::node& node, Value& value) {
    if (node.is_number() || node.is_boolean()) {
        value.type = node.is_boolean() ? Value::Type::boolean : Value::Type::number;
        value.number =
            node.is_floating_point() ? node.value_or(0.0) : static_cast<double>(node.value_or(std::int64_t{0}));
        return;
    }
    value.type = Value::Type::text;
    if (const auto* time = node.as_time()) {
        const toml::time& at = time->get();
        value.text = cat(two_digits(at.hour), ":", two_digits(at.minute), ":", two_digits(at.second));
    } else {
        value.text = node.value_or(std::string("a calendar date"));
    }
}

Value convert(const toml::node& node, std::string_view key, Where key_where) {
    Value value;
    value.key = key;
    value.key_where = key_where;
    value.where = node.source().begin ? locate(node.source(), key_where.file) : key_where;
    if (const toml::table* table = node.as_table()) {
        value.items.reserve(table->size());
        for (const auto& [name, child] : *table) {
            value.items.push_back(convert(child, name.str(), locate(name.source(), key_where.file)));
        }
    } else if (const toml::array* list = node.as_array()) {
        value.type = Value::Type::list;
        value.items.reserve(list->size());
        for (const toml::node& child : *list) {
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

/// Where the key or header on line `repeat` stood before: the nearest earlier line that starts the same.
std::uint32_t first_definition(std::string_view text, std::uint32_t repeat) {
    const auto head = [](std::string_view line) { return trim(line.substr(0, line.find_first_of("=]#"))); };
    const std::string_view wanted = head(line_of(text, repeat));
    std::uint32_t found = 0;
    for (std::uint32_t line = 1; line < repeat && !text.empty(); ++line) {
        const std::size_t end = std::min(text.find('\n'), text.size() - 1);
        found = head(text.substr(0, end)) == wanted ? line : found;
        text.remove_prefix(end + 1);
    }
    return found;
}

std::string mend_for(std::string_view cause, std::string_view text, std::uint32_t line_number) {
    const auto has = [](std::string_view in, std::string_view part) { return in.find(part) != std::string_view::npos; };
    const std::string_view line = line_of(text, line_number);
    if (has(cause, "redefine")) {
        const std::uint32_t first = first_definition(text, line_number);
        return cat(first > 0 ? cat("it is first defined on line ", first, "; ") : "",
                   "rename or remove one of the two");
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
    if (has(cause, "saw ','")) {
        return "decimals take a point (0.5), and several values go in a list ([1, 2])";
    }
    return R"(write key = value, with text, times and durations in quotes (lasts = "1h") and brackets closed)";
}

} // namespace

std::optional<Value> read_toml(std::string_view text, std::uint32_t file, Report& report) {
    try {
        return convert(toml::parse(text), "", {file, 1, 1});
    } catch (const toml::parse_error& error) {
        std::string cause(error.description());
        if (cause.starts_with('E')) {
            cause[0] = 'e';
        }
        const Where where = locate(error.source(), file);
        report.error(where, cat(cause, "; ", mend_for(cause, text, where.line)));
        return std::nullopt;
    }
}

} // namespace populace
