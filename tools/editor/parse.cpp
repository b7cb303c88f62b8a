// Parses a file with toml++, and turns its lines and columns into byte offsets. No other tool sees toml++.
#include "common/failure.hpp"
#include "editor/value.hpp"

#include <algorithm>
#include <fmt/format.h>

// This copy of toml++ has a namespace of its own, since the library's copy is in the same program.
#define toml editor_toml
#include "tomlplusplus.hpp"
#undef toml

namespace populace::editor {
namespace {

/// Converts the nodes of one file.
class Converter {
public:
    /// `first` is the offset of the first character after any byte order mark.
    Converter(std::string_view text, std::size_t first) : text_(text), lines_{{first, true}} {
        for (std::size_t at = first; at < text.size(); ++at) {
            if (text[at] == '\n') {
                lines_.push_back({at + 1, true});
            } else if (static_cast<unsigned char>(text[at]) >= 0x80) {
                lines_.back().is_ascii = false;
            }
        }
    }

    Value convert(const editor_toml::node& node) const {
        Value value = scalar_of(node);
        value.begin = offset_of(node.source().begin);
        value.end = offset_of(node.source().end);
        if (const editor_toml::table* table = node.as_table()) {
            for (const auto& [name, child] : *table) {
                value.items.emplace_back(convert(child)).key = name.str();
            }
            std::ranges::sort(value.items, {}, &Value::begin);
            value.form = table->is_inline() ? Value::Form::literal : form_of_table(value);
        } else if (const editor_toml::array* list = node.as_array()) {
            value.type = Value::Type::list;
            for (const editor_toml::node& child : *list) {
                value.items.push_back(convert(child));
                value.items.back().key = std::to_string(value.items.size() - 1);
            }
            if (!value.items.empty() && value.items.front().form != Value::Form::literal) {
                value.form = Value::Form::implied;
            }
        }
        return value;
    }

private:
    struct Line {
        std::size_t begin;
        bool is_ascii;
    };

    static Value scalar_of(const editor_toml::node& node) {
        if (node.is_boolean()) {
            return Value::flag(node.value_or(false));
        }
        if (node.is_number()) {
            return Value::of(node.value_or(0.0));
        }
        if (const auto* time = node.as_time()) {
            return Value::of(fmt::format("{:02}:{:02}", time->get().hour, time->get().minute));
        }
        return node.is_value() ? Value::of(node.value_or(std::string())) : Value{};
    }

    static bool has_descendant_at(const Value& table, std::size_t begin) {
        return std::ranges::any_of(table.items, [begin](const Value& item) {
            return item.form != Value::Form::literal && (item.begin == begin || has_descendant_at(item, begin));
        });
    }

    /// toml++ gives each table that a header implies the position of that header.
    Value::Form form_of_table(const Value& table) const {
        if (table.begin >= text_.size() || text_[table.begin] != '[') {
            return Value::Form::dotted;
        }
        return has_descendant_at(table, table.begin) ? Value::Form::implied : Value::Form::header;
    }

    /// The columns of toml++ count code points, from 1.
    std::size_t offset_of(editor_toml::source_position position) const {
        if (position.line == 0 || position.line > lines_.size()) {
            return text_.size();
        }
        const Line& line = lines_[position.line - 1];
        if (line.is_ascii) {
            return std::min(line.begin + position.column - 1, text_.size());
        }
        std::size_t at = line.begin;
        for (std::uint32_t column = 1; column < position.column && at < text_.size(); ++column) {
            ++at;
            while (at < text_.size() && (static_cast<unsigned char>(text_[at]) & 0xC0U) == 0x80U) {
                ++at;
            }
        }
        return at;
    }

    std::string_view text_;
    std::vector<Line> lines_;
};

} // namespace

Value parse(const std::string& name, std::string_view bytes) {
    // The final line end makes toml++ give the last value the same kind of end as the others.
    const std::string text = std::string(bytes) + '\n';
    const std::size_t first = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    const editor_toml::parse_result parsed = editor_toml::parse(std::string_view(text).substr(first));
    if (!parsed) {
        const editor_toml::source_position at = parsed.error().source().begin;
        throw tools::Failure(fmt::format("{}:{}:{}: {}", name, at.line, at.column, parsed.error().description()));
    }
    Value root = Converter(text, first).convert(parsed.table());
    root.form = Value::Form::implied;
    return root;
}

} // namespace populace::editor
