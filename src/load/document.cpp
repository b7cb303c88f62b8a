// The first half of loading a world: it turns the files into the document, one tree of values from which `read_content`
// then reads. The layers go on in this order: the base pack (a pack is a set of files), the built-in defaults for what
// the base leaves out, the later packs, and the settings. A setting is one `KEY=VALUE`, as `--set` gives it. `extends`
// is resolved last, so a change to an entry reaches those that extend it.

#include "load/document.hpp"

#include "core/limits.hpp"
#include "core/number_text.hpp"
#include "core/text.hpp"
#include "load/defaults.hpp"
#include "toml/packs.hpp"
#include "toml/source_text.hpp"
#include "toml/toml_reader.hpp"

namespace populace::load {
namespace {

void for_each_value(toml::Value& value, const auto& change) {
    change(value);
    for (toml::Value& item : value.items) {
        for_each_value(item, change);
    }
}

/// Parses the value of a setting as TOML. If that fails it takes the value as text, so that `lasts=2h` needs no quotes.
toml::Value setting_value(std::string_view text, std::size_t& values) {
    Report ignored;
    const std::optional<std::string> line = toml::clean_text(cat("\"\" = ", text), 0, ignored);
    if (line && toml::within_limits(*line, 0, values, ignored)) {
        if (std::optional<toml::Value> parsed = toml::read_toml(*line, 0, ignored);
            parsed && parsed->items.size() == 1) {
            return std::move(parsed->items.front());
        }
    }
    toml::Value value;
    value.type = toml::Value::Type::text;
    value.text = text;
    return value;
}

/// Follows one part of a setting's dotted key, which names an entry of a table or numbers an item of a list from 1. A
/// missing entry is added if `may_add`. Throws TextError if the part leads nowhere.
toml::Value& descend(toml::Value& parent, std::string_view part, bool may_add, Where where) {
    if (parent.type == toml::Value::Type::list) {
        const std::size_t position = number_in<std::size_t>(part).value_or(0);
        if (position < 1 || position > parent.items.size()) {
            throw TextError{cat(in_quotes(parent.key), " is a list; pick an item from 1 to ", parent.items.size())};
        }
        return parent.items[position - 1];
    }
    if (!parent.is_table() || part.empty()) {
        throw TextError{cat(in_quotes(parent.key), " has no part ", in_quotes(part), "; set it as a whole")};
    }
    if (toml::Value* found = parent.find(part)) {
        return *found;
    }
    if (!may_add) {
        throw TextError{cat("there is no ", in_quotes(part), " in ", parent.key, suggest(part, parent.keys()))};
    }
    toml::Value added;
    added.key = part;
    added.where = added.key_where = where;
    return parent.insert(std::move(added));
}

void apply_setting(toml::Value& world, std::string_view setting, std::size_t& values, Report& report) {
    const Where where{report.add_file(cat("setting ", in_quotes(setting))), 0, 0};
    const std::size_t equals = setting.find('=');
    std::string_view path = trim(setting.substr(0, equals));
    if (equals == std::string_view::npos || std::ranges::count(path, '.') > std::ptrdiff_t{limits::nesting}) {
        report.error(where, "write a setting as KEY=VALUE, like activities.sleep.lasts=8h");
        return;
    }
    try {
        toml::Value* target = &world;
        for (std::size_t depth = 0;; ++depth) {
            const std::size_t dot = path.find('.');
            const bool last = dot == std::string_view::npos;
            // A setting may add a key but not a whole definition, since that is nearly always a typo, as in
            // `activities.slep.lasts=8h`.
            const bool names_definition = depth == 1 && !last && target->key != "town";
            target = &descend(*target, path.substr(0, dot), !names_definition, where);
            if (last) {
                break;
            }
            path.remove_prefix(dot + 1);
        }
        toml::Value value = setting_value(trim(setting.substr(equals + 1)), values);
        for_each_value(value, [&](toml::Value& each) {
            each.where = each.key_where = where;
            if (each.key.empty()) {
                each.key = target->key;
            }
        });
        *target = std::move(value);
    } catch (const TextError& error) {
        report.error(where, error.message);
    }
}

/// Running totals over the files of all packs, to compare with the limits.
struct Sizes {
    std::size_t files = 0;
    std::size_t bytes = 0;
    std::size_t values = 0;
};

/// Parses the files of one pack and merges them into one tree.
toml::Value read_pack(const Pack& files, Sizes& sizes, Report& report) {
    toml::Value pack;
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
        const std::optional<std::string> text = toml::clean_text(source.bytes, file, report);
        if (text && toml::within_limits(*text, file, sizes.values, report)) {
            if (std::optional<toml::Value> parsed = toml::read_toml(*text, file, report)) {
                toml::merge_file(pack, *parsed, report);
            }
        }
    }
    return pack;
}

} // namespace

std::optional<toml::Value> read_document(std::span<const Pack> packs, std::span<const std::string_view> settings,
                                         toml::Sections sections, Report& report) {
    Sizes sizes;
    std::vector<toml::Value> trees;
    for (const Pack& pack : packs) {
        trees.push_back(read_pack(pack, sizes, report));
        if (!report.failed() && trees.back().items.empty()) {
            report.error(trees.back().where,
                         trees.size() > 1
                             ? "this pack is empty; restore its contents, or leave it out"
                             : "this world is empty; restore its contents, or start one with: populace new DIR");
        }
    }
    toml::Value& world = trees.front();
    toml::refuse_patches(world, report);
    if (report.failed()) {
        return std::nullopt;
    }
    if (std::optional<toml::Value> defaults =
            toml::read_toml(default_world, report.add_file("built-in defaults"), report)) {
        for_each_value(*defaults, [](toml::Value& each) { each.built_in = true; });
        toml::merge_defaults(world, *defaults);
    }
    for (toml::Value& pack : std::span(trees).subspan(1)) {
        toml::apply_pack(world, pack, sections, report);
    }
    for (const std::string_view setting : settings) {
        apply_setting(world, setting, sizes.values, report);
    }
    if (!report.failed()) {
        toml::resolve_extends(world, sections, sizes.values, report);
    }
    return report.failed() ? std::nullopt : std::optional(std::move(world));
}

} // namespace populace::load
