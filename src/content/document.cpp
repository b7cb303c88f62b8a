#include "content/document.hpp"

#include "content/defaults.hpp"
#include "content/inheritance.hpp"
#include "content/packs.hpp"
#include "content/source_text.hpp"
#include "content/toml_reader.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <charconv>

namespace populace {
namespace {

void for_each_value(Value& value, const auto& change) {
    change(value);
    for (Value& item : value.items) {
        for_each_value(item, change);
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
    if (!parent.is_table() || part.empty()) {
        throw TextError{cat(in_quotes(parent.key), " has no part ", in_quotes(part), "; set it as a whole")};
    }
    if (Value* found = parent.find(part)) {
        return *found;
    }
    if (!may_add) {
        throw TextError{cat("there is no ", in_quotes(part), " in ", parent.key, suggest(part, parent.keys()))};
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

/// What the files of all packs have used of the limits.
struct Sizes {
    std::size_t files = 0;
    std::size_t bytes = 0;
    std::size_t values = 0;
};

Value read_pack(const Pack& files, Sizes& sizes, Report& report) {
    Value pack;
    for (const SourceFile& source : files) {
        const std::uint32_t file = report.add_file(std::string(source.name));
        if (&source == files.data()) {
            pack.where = pack.key_where = {file, 1, 1};
        }
        if (++sizes.files > limits::files) {
            report.error({}, cat("a world has at most ", limits::files, " files; join some of them"));
            break;
        }
        if (sizes.bytes += source.bytes.size(); sizes.bytes > limits::text_bytes) {
            report.error({file, 1, 1}, cat("a world's files hold at most ", limits::text_bytes >> 20U,
                                           " MiB; use a smaller map or [town]"));
            break;
        }
        const std::optional<std::string> text = clean_text(source.bytes, file, report);
        if (text && within_limits(*text, file, sizes.values, report)) {
            if (std::optional<Value> parsed = read_toml(*text, file, report)) {
                merge_file(pack, *parsed, report);
            }
        }
    }
    return pack;
}

} // namespace

std::optional<Value> read_document(std::span<const Pack> packs, std::span<const std::string_view> settings,
                                   Report& report) {
    Sizes sizes;
    std::vector<Value> trees;
    for (const Pack& pack : packs) {
        trees.push_back(read_pack(pack, sizes, report));
        if (!report.failed() && trees.back().items.empty()) {
            report.error(trees.back().where,
                         trees.size() > 1
                             ? "this pack is empty; restore its contents, or leave it out"
                             : "this world is empty; restore its contents, or start one with: populace new DIR");
        }
    }
    Value& world = trees.front();
    refuse_patches(world, report);
    if (report.failed()) {
        return std::nullopt;
    }
    if (std::optional<Value> defaults = read_toml(default_world, report.add_file("built-in defaults"), report)) {
        for_each_value(*defaults, [](Value& each) { each.built_in = true; });
        merge_defaults(world, *defaults);
    }
    for (Value& pack : std::span(trees).subspan(1)) {
        apply_pack(world, pack, report);
    }
    for (const std::string_view setting : settings) {
        apply_setting(world, setting, sizes.values, report);
    }
    if (!report.failed()) {
        resolve_extends(world, sizes.values, report);
    }
    return report.failed() ? std::nullopt : std::optional(std::move(world));
}

} // namespace populace
