// Works out where statements begin and end. A key is always on the line on which its value begins.
#include "editor/layout.hpp"

#include <algorithm>

namespace populace::editor {
namespace {

void gather_statements(const Value& value, Path& path, std::size_t scope, std::vector<Statement>& found) {
    if (value.form == Value::Form::literal) {
        found.push_back({path, value.begin, value.end, scope, false});
        return;
    }
    if (value.form == Value::Form::header) {
        found.push_back({path, value.begin, value.begin, 0, true});
        scope = path.size();
    }
    for (const Value& item : value.items) {
        path.push_back(item.key);
        gather_statements(item, path, scope, found);
        path.pop_back();
    }
}

/// Returns the offset after the bare or quoted key that begins at `at`.
std::size_t end_of_key(std::string_view text, std::size_t at) {
    const char quote = text[at];
    if (quote != '"' && quote != '\'') {
        return text.find_first_of(" \t.=]", at);
    }
    for (++at; text[at] != quote; ++at) {
        if (quote == '"' && text[at] == '\\') {
            ++at;
        }
    }
    return at + 1;
}

} // namespace

std::vector<Statement> lines_of(std::string_view text, const Value& root, const Path& path) {
    std::size_t scope = 0;
    for (std::size_t depth = 1; depth < path.size(); ++depth) {
        if (root.find(first_of(path, depth))->form == Value::Form::header) {
            scope = depth;
        }
    }
    std::vector<Statement> found;
    Path walked = path;
    gather_statements(*root.find(path), walked, scope, found);
    for (Statement& statement : found) {
        statement.begin = skip_spaces(text, line_start(text, statement.begin));
    }
    std::ranges::sort(found, {}, &Statement::begin);
    return found;
}

std::vector<Statement> members_of(std::string_view text, const Value& root, const Path& path) {
    const Value& table = *root.find(path);
    std::vector<Statement> found;
    for (const Value& item : table.items) {
        Path walked = path / item.key;
        gather_statements(item, walked, path.size(), found);
    }
    std::ranges::sort(found, {}, &Statement::begin);
    std::size_t after = table.begin + 1;
    for (Statement& member : found) {
        member.begin = text.find_first_not_of(" \t,", after);
        after = member.end;
    }
    return found;
}

std::optional<Path> inline_table_round(const Value& root, const Path& path) {
    for (std::size_t depth = path.size(); depth > 0; --depth) {
        const Value* value = root.find(first_of(path, depth));
        if (value->is_table() && value->form == Value::Form::literal) {
            return first_of(path, depth);
        }
    }
    return std::nullopt;
}

Path header_keys(const Value& root, const Path& path) {
    Path keys;
    const Value* parent = &root;
    for (const std::string& key : path) {
        if (parent == nullptr || !parent->is_list()) {
            keys.push_back(key);
        }
        parent = parent != nullptr ? parent->find(key) : nullptr;
    }
    return keys;
}

Extent key_of(std::string_view text, const Statement& statement, std::size_t index) {
    std::size_t at = text.find_first_not_of("[ \t", statement.begin);
    for (; index > 0; --index) {
        at = text.find_first_not_of(". \t", end_of_key(text, at));
    }
    return {at, end_of_key(text, at)};
}

std::size_t line_start(std::string_view text, std::size_t at) {
    const std::size_t before = text.substr(0, at).rfind('\n');
    if (before != std::string_view::npos) {
        return before + 1;
    }
    return text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

std::size_t next_line(std::string_view text, std::size_t at) {
    const std::size_t end = text.find('\n', at);
    return end == std::string_view::npos ? text.size() : end + 1;
}

std::size_t skip_spaces(std::string_view text, std::size_t at) {
    return std::min(text.find_first_not_of(" \t", at), text.size());
}

std::size_t skip_blanks(std::string_view text, std::size_t at) {
    while (at < text.size() && is_over_from(text, at)) {
        at = next_line(text, at);
    }
    return skip_spaces(text, at);
}

bool is_blank_from(std::string_view text, std::size_t at) {
    at = skip_spaces(text, at);
    return at == text.size() || text[at] == '\r' || text[at] == '\n';
}

bool is_over_from(std::string_view text, std::size_t at) {
    return is_blank_from(text, at) || text[skip_spaces(text, at)] == '#';
}

std::string indent_at(std::string_view text, std::size_t at) {
    const std::size_t start = line_start(text, at);
    return std::string(text.substr(start, skip_spaces(text, start) - start));
}

} // namespace populace::editor
