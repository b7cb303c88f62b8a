#include "content/document.hpp"

#include "content/defaults.hpp"
#include "content/source_text.hpp"
#include "content/toml_reader.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <iterator>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace populace {
namespace {

bool is_table(const Value& value) { return value.type == Value::Type::table; }

void for_each_value(Value& value, const auto& change) {
    change(value);
    for (Value& item : value.items) {
        for_each_value(item, change);
    }
}

/// Moves in the entries that `into` lacks, and lets `clash` settle those that both have.
void merge_tables(Value& into, Value& from, const auto& clash) {
    std::vector<Value> fresh;
    for (Value& entry : from.items) {
        if (Value* existing = into.find(entry.key)) {
            clash(*existing, entry);
        } else {
            fresh.push_back(std::move(entry));
        }
    }
    const auto middle = static_cast<std::ptrdiff_t>(into.items.size());
    std::move(fresh.begin(), fresh.end(), std::back_inserter(into.items));
    std::inplace_merge(into.items.begin(), into.items.begin() + middle, into.items.end(),
                       [](const Value& a, const Value& b) { return a.key < b.key; });
}

/// Sections such as `[places]` may be spread over files, but each entry in them stands in one.
void merge_file(Value& world, Value& file, Report& report) {
    const auto twice = [&report](std::string_view section, const Value& first, const Value& second) {
        report.error(second.key_where, cat(in_quotes(cat(section, second.key)), " is already defined at ",
                                           report.describe(first.key_where), "; rename or remove one of the two"));
    };
    merge_tables(world, file, [&](Value& first, Value& second) {
        if (is_table(first) && is_table(second)) {
            merge_tables(first, second, [&](Value& a, Value& b) { twice(first.key + ".", a, b); });
        } else if (first.key != "format" || first.number != second.number) {
            twice("", first, second);
        }
    });
}

void merge_defaults(Value& world, Value& defaults) {
    if (is_table(world) && is_table(defaults)) {
        merge_tables(world, defaults, merge_defaults);
    }
}

/// As TOML if it reads as that, and else as text, so that `lasts=2h` needs no quotes.
Value setting_value(std::string_view text, std::size_t& values) {
    Report ignored;
    const std::optional<std::string> line = clean_text(cat("\"\" = ", text), 0, ignored);
    if (line && within_limits(*line, 0, values, ignored)) {
        if (std::optional<Value> parsed = read_toml(*line, 0, ignored); parsed && parsed->items.size() == 1) {
            return std::move(parsed->items.front());
        }
    }
    Value value;
    value.type = Value::Type::text;
    value.text = text;
    return value;
}

/// Throws TextError. A setting may add a key but not a whole definition, since that is nearly always a slip.
Value& descend(Value& parent, std::string_view part, bool may_add, Where where) {
    if (parent.type == Value::Type::list) {
        std::size_t position = 0;
        const auto parsed = std::from_chars(part.data(), part.data() + part.size(), position);
        if (parsed.ptr != part.data() + part.size() || position < 1 || position > parent.items.size()) {
            throw TextError{cat(in_quotes(parent.key), " is a list; pick an item from 1 to ", parent.items.size())};
        }
        return parent.items[position - 1];
    }
    if (!is_table(parent) || part.empty()) {
        throw TextError{cat(in_quotes(parent.key), " has no part ", in_quotes(part), "; set it as a whole")};
    }
    if (Value* found = parent.find(part)) {
        return *found;
    }
    if (!may_add) {
        std::vector<std::string> keys;
        keys.reserve(parent.items.size());
        for (const Value& item : parent.items) {
            keys.push_back(item.key);
        }
        throw TextError{cat("there is no ", in_quotes(part), " in ", parent.key, suggest(part, keys))};
    }
    Value added;
    added.key = part;
    added.where = added.key_where = where;
    return parent.insert(std::move(added));
}

void apply_setting(Value& world, std::string_view setting, std::size_t& values, Report& report) {
    const Where where{report.add_file(cat("setting ", in_quotes(setting))), 0, 0};
    const std::size_t equals = setting.find('=');
    std::string_view path = trim(setting.substr(0, equals));
    if (equals == std::string_view::npos || std::ranges::count(path, '.') > std::ptrdiff_t{limits::nesting}) {
        report.error(where, "write a setting as KEY=VALUE, like activities.sleep.lasts=8h");
        return;
    }
    try {
        Value* target = &world;
        for (std::size_t depth = 0;; ++depth) {
            const std::size_t dot = path.find('.');
            const bool last = dot == std::string_view::npos;
            const bool names_definition = depth == 1 && !last && target->key != "town";
            target = &descend(*target, path.substr(0, dot), !names_definition, where);
            if (last) {
                break;
            }
            path.remove_prefix(dot + 1);
        }
        Value value = setting_value(trim(setting.substr(equals + 1)), values);
        for_each_value(value, [&](Value& each) {
            each.where = each.key_where = where;
            each.key = each.key.empty() ? target->key : each.key;
        });
        *target = std::move(value);
    } catch (const TextError& error) {
        report.error(where, error.message);
    }
}

} // namespace

std::optional<Value> read_document(std::span<const SourceFile> files, std::span<const std::string_view> settings,
                                   Report& report) {
    if (files.size() > limits::files) {
        report.error({}, cat("a world has at most ", limits::files, " files; join some of them"));
        return std::nullopt;
    }
    Value world;
    std::size_t bytes = 0;
    std::size_t values = 0;
    for (const SourceFile& source : files) {
        const std::uint32_t file = report.add_file(std::string(source.name));
        world.where = world.key_where = {0, 1, 1};
        if (bytes += source.bytes.size(); bytes > limits::text_bytes) {
            report.error({file, 1, 1}, cat("a world's files hold at most ", limits::text_bytes >> 20U,
                                           " MiB; use a smaller map or [town]"));
            return std::nullopt;
        }
        const std::optional<std::string> text = clean_text(source.bytes, file, report);
        if (text && within_limits(*text, file, values, report)) {
            if (std::optional<Value> parsed = read_toml(*text, file, report)) {
                merge_file(world, *parsed, report);
            }
        }
    }
    if (!report.failed() && world.items.empty()) {
        report.error(world.where, "this world is empty; restore its contents, or start one with: populace new DIR");
    }
    if (report.failed()) {
        return std::nullopt;
    }
    if (std::optional<Value> defaults = read_toml(default_world, report.add_file("built-in defaults"), report)) {
        for_each_value(*defaults, [](Value& each) { each.built_in = true; });
        merge_defaults(world, *defaults);
    }
    for (const std::string_view setting : settings) {
        apply_setting(world, setting, values, report);
    }
    return report.failed() ? std::nullopt : std::optional(std::move(world));
}

std::uint64_t fingerprint(const Value& value) {
    std::uint64_t hash = std::bit_cast<std::uint64_t>(value.number) + static_cast<std::uint64_t>(value.type);
    hash = XXH64(value.text.data(), value.text.size(), hash);
    for (const Value& item : value.items) {
        // The version of the format may stand in any of the files, or in none.
        if (item.key != "format" || !value.key.empty()) {
            const std::string_view key = is_table(value) ? std::string_view(item.key) : "";
            hash = XXH64(key.data(), key.size(), (hash * 0x9E3779B97F4A7C15U) + fingerprint(item));
        }
    }
    return hash;
}

} // namespace populace
