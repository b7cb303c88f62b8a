// Adds keys, sections and items to a TOML file, beside their siblings and in their style.
#include "common/failure.hpp"
#include "editor/document.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <ranges>

namespace populace::editor {
namespace {

constexpr std::size_t widest_list = 100;

/// Returns `KEY = value` with its line end. A long list of texts, tables or lists gets a line for each item.
std::string key_line(const std::string& indent, std::span<const std::string> keys, const Value& value) {
    std::string spelt = spell(value);
    if (value.is_list() && spelt.size() > widest_list && value.items.front().type != Value::Type::number) {
        spelt = "[\n";
        for (const Value& item : value.items) {
            spelt += fmt::format("{}  {},\n", indent, spell(item));
        }
        spelt += indent + ']';
    }
    return fmt::format("{}{} = {}\n", indent, spell_path(keys), spelt);
}

/// Returns how most of the tables in `parent` are written, or nothing if it holds no table.
std::optional<Value::Form> style_of_siblings(const Value& parent) {
    std::map<Value::Form, std::size_t> counts;
    for (const Value& item : parent.items) {
        if (item.is_table()) {
            ++counts[item.form == Value::Form::implied ? Value::Form::header : item.form];
        }
    }
    const auto most = std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; });
    return most != counts.end() ? std::optional(most->first) : std::nullopt;
}

} // namespace

Document::Splice Document::lines_at(std::size_t at, const std::string& lines) const {
    // A file that has no final line end is left without one.
    if (at > line_start(text_, 0) && text_[at - 1] != '\n') {
        return {{at, at}, '\n' + lines.substr(0, lines.size() - 1)};
    }
    return {{at, at}, lines};
}

std::size_t Document::after_section(const Statement& last) const {
    const std::size_t next = next_line(text_, last.end);
    std::size_t at = next;
    while (!is_blank_from(text_, at) && is_over_from(text_, at)) {
        at = next_line(text_, at);
    }
    // Comments that run up to the next header belong to that header.
    return is_blank_from(text_, at) ? at : next;
}

void Document::add_section(std::size_t at, const Path& path, const Value& value, bool is_item) {
    const std::string header = spell_path(header_keys(root_, path));
    const bool is_first = at <= line_start(text_, 0);
    std::string lines = is_first || is_blank_from(text_, line_start(text_, at - 1)) ? "" : "\n";
    lines += is_item ? fmt::format("[[{}]]\n", header) : fmt::format("[{}]\n", header);
    for (const Value& member : value.items) {
        lines += key_line("", std::span(&member.key, 1), member);
    }
    if (!is_blank_from(text_, at)) {
        lines += '\n';
    }
    apply({lines_at(at, lines)});
}

void Document::add(const Path& path, const Value& value) {
    Path parent = first_of(path, path.size() - 1);
    while (find(parent) == nullptr) {
        parent.pop_back();
    }
    if (!find(parent)->is_table()) {
        throw tools::Failure(fmt::format("{}: {} is not a table, so it cannot have {}", name_, spell_path(parent),
                                         spell_key(path[parent.size()])));
    }
    if (const std::optional<Path> table = inline_table_round(root_, parent)) {
        add_member(*table, parent, path, value);
        return;
    }
    const std::vector<Statement> lines = lines_of(text_, root_, parent);
    // The last of the parent's own lines, which are those that are not under a deeper header.
    const auto own = std::ranges::find_if(std::views::reverse(lines), [&parent](const Statement& line) {
        return (line.is_header ? line.path.size() : line.scope) <= parent.size();
    });
    const bool is_entry = value.is_table() && path.size() == 2 && parent.size() == 1;
    const auto is_style = [&](Value::Form form) { return is_entry && style_of_siblings(*find(parent)) == form; };
    if (own == lines.rend() || is_style(Value::Form::header) || (parent.empty() && path.size() > 1)) {
        const std::size_t at = parent.empty() ? text_.size() : after_section(lines.back());
        // The first entry of a section goes on one line, unless it is empty and so has its keys still to come.
        if (value.is_table() && (!parent.empty() || path.size() != 2 || value.items.empty())) {
            add_section(at, path, value);
        } else if (path.size() > 1) {
            add_section(at, first_of(path, path.size() - 1), Value::table({{path.back(), value}}));
        } else {
            apply({lines_at(lines.empty() ? at : line_start(text_, 0), key_line("", path, value))});
        }
        return;
    }
    const std::size_t scope = own->is_header ? own->path.size() : own->scope;
    const std::string indent = indent_at(text_, own->begin);
    std::string added;
    if (is_style(Value::Form::dotted)) {
        for (const Value& member : value.items) {
            const Path keys = path / member.key;
            added += key_line(indent, std::span(keys).subspan(scope), member);
        }
    }
    if (added.empty()) {
        added = key_line(indent, std::span(path).subspan(scope), value);
    }
    apply({lines_at(next_line(text_, own->end), added)});
}

void Document::add_member(const Path& table, const Path& parent, const Path& path, const Value& value) {
    const std::string member = spell_path(std::span(path).subspan(table.size())) + " = " + spell(value);
    const std::vector<Statement> members = members_of(text_, root_, table);
    const auto last = std::ranges::find_if(std::views::reverse(members),
                                           [&parent](const Statement& each) { return starts_with(each.path, parent); });
    if (last == members.rend()) {
        apply({{{find(table)->begin, find(table)->end}, fmt::format("{{ {} }}", member)}});
    } else {
        apply({{{last->end, last->end}, ", " + member}});
    }
}

void Document::add_item(const Path& path, std::size_t index, const Value& value) {
    const Value& list = *find(path);
    if (list.form != Value::Form::literal) {
        const std::vector<Statement> lines = lines_of(text_, root_, path / std::to_string(index > 0 ? index - 1 : 0));
        add_section(index > 0 ? after_section(lines.back()) : line_start(text_, lines.front().begin), path, value,
                    true);
        return;
    }
    if (list.items.empty()) {
        apply({{{list.begin + 1, list.begin + 1}, spell(value)}});
        return;
    }
    const Value& beside = list.items[std::min(index, list.items.size() - 1)];
    const std::size_t start = line_start(text_, beside.begin);
    const std::size_t comma = skip_blanks(text_, beside.end);
    const bool has_comma = text_[comma] == ',';
    const std::size_t end = has_comma ? comma + 1 : beside.end;
    const bool starts_line = skip_spaces(text_, start) == beside.begin;
    const std::string line = indent_at(text_, start) + spell(value);
    if (index < list.items.size()) {
        const bool is_alone = starts_line && is_over_from(text_, end);
        apply({is_alone ? lines_at(start, line + ",\n") : Splice{{beside.begin, beside.begin}, spell(value) + ", "}});
    } else if (start > list.begin && is_over_from(text_, end) && (starts_line || !is_blank_from(text_, end))) {
        apply({{{beside.end, beside.end}, has_comma ? "" : ","},
               lines_at(next_line(text_, end), line + (has_comma ? ",\n" : "\n"))});
    } else {
        apply({{{beside.end, beside.end}, ", " + spell(value)}});
    }
}

} // namespace populace::editor
