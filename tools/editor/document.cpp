// Replaces, removes and renames what a TOML file has.
#include "editor/document.hpp"

#include "common/failure.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace populace::editor {

Document::Document(std::string name, std::string bytes)
    : name_(std::move(name)), is_cr_(bytes.find('\n') == std::string::npos && bytes.find('\r') != std::string::npos),
      text_(std::move(bytes)) {
    if (is_cr_) {
        std::ranges::replace(text_, '\r', '\n');
    }
    root_ = parse(name_, text_);
}

std::string Document::bytes() const {
    std::string bytes = text_;
    if (is_cr_) {
        std::ranges::replace(bytes, '\n', '\r');
    }
    return bytes;
}

void Document::apply(std::vector<Splice> splices) {
    if (splices.empty()) {
        return;
    }
    std::ranges::stable_sort(splices, {}, [](const Splice& splice) { return splice.old.begin; });
    const std::size_t first_end = text_.find('\n');
    const bool is_crlf = first_end != std::string::npos && first_end > 0 && text_[first_end - 1] == '\r';
    std::string text;
    std::size_t copied = 0;
    for (const Splice& splice : splices) {
        text.append(text_, copied, std::max(splice.old.begin, copied) - copied);
        for (const char c : splice.text) {
            if (c == '\n' && is_crlf) {
                text += '\r';
            }
            text += c;
        }
        copied = splice.old.end;
    }
    text.append(text_, copied);
    root_ = parse(name_, text);
    text_ = std::move(text);
}

Document::Splice Document::respell(const Value& old, const Value& value) const {
    const auto fits_single_quotes = [](char c) {
        return c != '\'' && static_cast<unsigned char>(c) >= 0x20 && c != 0x7F;
    };
    if (text_[old.begin] == '\'' && value.type == Value::Type::text &&
        std::ranges::all_of(value.text, fits_single_quotes)) {
        return {{old.begin, old.end}, fmt::format("'{}'", value.text)};
    }
    return {{old.begin, old.end}, spell(value)};
}

bool Document::respell_scalars(const Value& old, const Value& value, std::vector<Splice>& splices) const {
    if (!old.is_table() && !old.is_list()) {
        if (!is_same(old, value)) {
            splices.push_back(respell(old, value));
        }
        return true;
    }
    if (old.type != value.type || old.items.size() != value.items.size()) {
        return false;
    }
    for (std::size_t i = 0; i < old.items.size(); ++i) {
        const Value* item = old.is_list() ? &value.items[i] : value.find(old.items[i].key);
        if (item == nullptr || !respell_scalars(old.items[i], *item, splices)) {
            return false;
        }
    }
    return true;
}

void Document::set(const Path& path, const Value& value) {
    const Value* old = find(path);
    std::vector<Splice> splices;
    if (old == nullptr) {
        add(path, value);
    } else if (respell_scalars(*old, value, splices)) {
        apply(std::move(splices));
    } else if (old->type == value.type && old->is_table() && !value.items.empty()) {
        set_table(path, value);
    } else if (old->type == value.type && old->is_list() && !value.items.empty()) {
        set_list(path, value);
    } else if (old->form == Value::Form::literal) {
        apply({respell(*old, value)});
    } else {
        erase(path);
        set(path, value);
    }
}

void Document::set_table(const Path& path, const Value& value) {
    const Value old = *find(path);
    for (const Value& member : value.items) {
        set(path / member.key, member);
    }
    for (const Value& member : old.items) {
        if (value.find(member.key) == nullptr) {
            erase(path / member.key);
        }
    }
}

/// Adds or removes items where the two lists first differ, so that the others keep their lines and comments.
void Document::set_list(const Path& path, const Value& value) {
    const std::vector<Value>& wanted = value.items;
    const auto first =
        static_cast<std::size_t>(std::ranges::mismatch(wanted, find(path)->items, is_same).in1 - wanted.begin());
    while (find(path)->items.size() > wanted.size()) {
        erase(path / std::to_string(first));
    }
    for (std::size_t index = first; find(path)->items.size() < wanted.size(); ++index) {
        add_item(path, index, wanted[index]);
    }
    if (std::vector<Splice> splices; respell_scalars(*find(path), value, splices)) {
        apply(std::move(splices));
        return;
    }
    for (std::size_t index = first; index < wanted.size(); ++index) {
        set(path / std::to_string(index), wanted[index]);
    }
}

void Document::erase(const Path& path) {
    const Value* value = find(path);
    if (value == nullptr) {
        return;
    }
    const Path parent = first_of(path, path.size() - 1);
    if (const Value& list = *find(parent); list.is_list() && list.form == Value::Form::literal) {
        erase_item(list, *value);
    } else if (const std::optional<Path> table = inline_table_round(root_, parent)) {
        erase_members(*table, path);
    } else {
        erase_lines(path);
    }
}

void Document::erase_item(const Value& list, const Value& item) {
    const std::size_t comma = skip_blanks(text_, item.end);
    const bool has_comma = text_[comma] == ',';
    const bool is_comma_near = has_comma && comma == skip_spaces(text_, item.end);
    const std::size_t end = is_comma_near ? comma + 1 : item.end;
    const std::size_t start = line_start(text_, item.begin);
    const std::size_t before = text_.find_last_not_of(" \t", item.begin - 1) + 1;
    std::vector<Splice> splices;
    if (before == start && is_over_from(text_, end)) {
        splices.push_back({{start, next_line(text_, end)}, ""});
    } else if (!has_comma && &item != list.items.data() && text_[before - 1] == ',') {
        splices.push_back({{before - 1, end}, ""});
    } else if (is_over_from(text_, end)) {
        splices.push_back({{before, end}, ""});
    } else {
        splices.push_back({{item.begin, skip_spaces(text_, end)}, ""});
    }
    if (has_comma && !is_comma_near) {
        splices.push_back({{comma, comma + 1}, ""});
    }
    apply(std::move(splices));
}

void Document::erase_members(const Path& table, const Path& path) {
    while (find(path) != nullptr) {
        const std::vector<Statement> members = members_of(text_, root_, table);
        const auto member =
            std::ranges::find_if(members, [&path](const Statement& each) { return starts_with(each.path, path); });
        if (members.size() == 1) {
            apply({respell(*find(table), Value::table())});
        } else if (member == members.begin()) {
            apply({{{member->begin, std::next(member)->begin}, ""}});
        } else {
            apply({{{std::prev(member)->end, member->end}, ""}});
        }
    }
}

void Document::erase_lines(const Path& path) {
    std::vector<Splice> splices;
    for (const Statement& line : lines_of(text_, root_, path)) {
        const Extent extent{line_start(text_, line.begin), next_line(text_, line.end)};
        if (!splices.empty() && text_.find_first_not_of(" \t\r\n", splices.back().old.end) >= extent.begin) {
            splices.back().old.end = extent.end;
        } else {
            splices.push_back({extent, ""});
        }
    }
    // What stood between two blank lines takes the first of them with it.
    for (Splice& splice : splices) {
        Extent& gone = splice.old;
        if (gone.begin > line_start(text_, 0) && is_blank_from(text_, gone.end) &&
            is_blank_from(text_, line_start(text_, gone.begin - 1))) {
            gone.begin = line_start(text_, gone.begin - 1);
        }
    }
    apply(std::move(splices));
}

void Document::rename(const Path& path, const std::string& key) {
    const Path parent = first_of(path, path.size() - 1);
    if (find(path) == nullptr || find(parent / key) != nullptr) {
        throw tools::Failure(fmt::format("{}: {} cannot be renamed to {}", name_, spell_path(path), spell_key(key)));
    }
    const std::optional<Path> table = inline_table_round(root_, parent);
    std::vector<Splice> splices;
    for (const Statement& each : table ? members_of(text_, root_, *table) : lines_of(text_, root_, path)) {
        if (starts_with(each.path, path) && each.scope < path.size()) {
            const std::size_t index = each.is_header ? header_keys(root_, parent).size() : parent.size() - each.scope;
            splices.push_back({key_of(text_, each, index), spell_key(key)});
        }
    }
    apply(std::move(splices));
}

} // namespace populace::editor
