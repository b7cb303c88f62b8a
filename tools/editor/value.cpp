// Builds, compares and spells TOML values.
#include "editor/value.hpp"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>

namespace populace::editor {
namespace {

std::string in_quotes(std::string_view text) {
    std::string out = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (c == '"' || c == '\\') {
            out += {'\\', c};
        } else if (byte < 0x20 || byte == 0x7F) {
            out += fmt::format("\\u{:04X}", byte);
        } else {
            out += c;
        }
    }
    return out + '"';
}

} // namespace

Path operator/(Path path, std::string key) {
    path.push_back(std::move(key));
    return path;
}

Path operator/(Path path, const Path& rest) {
    path.insert(path.end(), rest.begin(), rest.end());
    return path;
}

Path first_of(const Path& path, std::size_t count) {
    return {path.begin(), path.begin() + static_cast<std::ptrdiff_t>(std::min(count, path.size()))};
}

bool starts_with(const Path& path, const Path& start) {
    return path.size() >= start.size() && std::equal(start.begin(), start.end(), path.begin());
}

Value Value::of(std::string text) {
    Value value;
    value.type = Type::text;
    value.text = std::move(text);
    return value;
}

Value Value::of(double number) {
    Value value;
    value.type = Type::number;
    value.number = number;
    return value;
}

Value Value::flag(bool on) {
    Value value = of(on ? 1.0 : 0.0);
    value.type = Type::boolean;
    return value;
}

Value Value::list(std::vector<Value> items) {
    Value value;
    value.type = Type::list;
    value.items = std::move(items);
    return value;
}

Value Value::numbers(const std::vector<double>& numbers) {
    Value value = list({});
    std::ranges::transform(numbers, std::back_inserter(value.items), [](double each) { return of(each); });
    return value;
}

Value Value::table(std::vector<std::pair<std::string, Value>> members) {
    Value value;
    for (auto& [name, member] : members) {
        value.put(name, std::move(member));
    }
    return value;
}

const Value* Value::find(std::string_view name) const {
    if (is_list()) {
        std::size_t index = items.size();
        std::from_chars(name.data(), name.data() + name.size(), index);
        return index < items.size() ? &items[index] : nullptr;
    }
    const auto found = std::ranges::find(items, name, &Value::key);
    return found == items.end() ? nullptr : &*found;
}

const Value* Value::find(const Path& path) const {
    const Value* value = this;
    for (std::size_t i = 0; i < path.size() && value != nullptr; ++i) {
        value = value->find(path[i]);
    }
    return value;
}

void Value::put(const std::string& name, Value member) {
    member.key = name;
    if (const auto found = std::ranges::find(items, name, &Value::key); found != items.end()) {
        *found = std::move(member);
    } else {
        items.push_back(std::move(member));
    }
}

bool is_same(const Value& a, const Value& b) {
    if (a.type != b.type || a.text != b.text || a.number != b.number || a.items.size() != b.items.size()) {
        return false;
    }
    if (a.is_list()) {
        return std::ranges::equal(a.items, b.items, is_same);
    }
    return std::ranges::all_of(a.items, [&b](const Value& member) {
        const Value* other = b.find(member.key);
        return other != nullptr && is_same(member, *other);
    });
}

std::string spell(const Value& value) {
    std::vector<std::string> parts;
    parts.reserve(value.items.size());
    for (const Value& item : value.items) {
        parts.push_back(value.is_table() ? spell_key(item.key) + " = " + spell(item) : spell(item));
    }
    switch (value.type) {
    case Value::Type::table: return parts.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(parts, ", "));
    case Value::Type::list: return fmt::format("[{}]", fmt::join(parts, ", "));
    case Value::Type::text: return in_quotes(value.text);
    case Value::Type::boolean: return value.number != 0 ? "true" : "false";
    default: return value.number == 0 ? "0" : fmt::format("{}", value.number);
    }
}

std::string spell_key(const std::string& key) {
    constexpr std::string_view bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    return !key.empty() && key.find_first_not_of(bare) == std::string::npos ? key : in_quotes(key);
}

std::string spell_path(std::span<const std::string> keys) {
    std::string out;
    for (const std::string& key : keys) {
        if (!out.empty()) {
            out += '.';
        }
        out += spell_key(key);
    }
    return out;
}

std::string in_lower_case(std::string text) {
    for (char& c : text) {
        if (c >= 'A' && c <= 'Z') {
            c = static_cast<char>(c - 'A' + 'a');
        }
    }
    return text;
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    while (!text.empty()) {
        const std::string_view part = text.substr(0, text.find(separator));
        text.remove_prefix(std::min(part.size() + 1, text.size()));
        if (const std::size_t first = part.find_first_not_of(' '); first != std::string_view::npos) {
            parts.emplace_back(part.substr(first, part.find_last_not_of(' ') + 1 - first));
        }
    }
    return parts;
}

} // namespace populace::editor
