// Merges the parsed world files into one tree of values, for `load::read_document`. A pack is a set of files. The first
// pack is the base world, and each later one is a mod on top of it. Defining a name twice is an error, so a later pack
// changes what is there through patches: its `[set]`, `[append]` and `[remove]` tables, which mirror the layout of the
// world. For example, `[set.activities.sleep]` replaces keys of `[activities.sleep]`.

#include "toml/packs.hpp"

#include "core/text.hpp"
#include "core/time_text.hpp"

namespace populace::toml {
namespace {

bool is_patch(std::string_view key) { return key == "set" || key == "append" || key == "remove"; }

bool is_duration(std::string_view text) {
    try {
        parse_duration(text);
        return true;
    } catch (const TextError&) {
        return false;
    }
}

/// Merges `from` into `into`, and calls `clash` for each key that both define. Tables of the same name are merged for
/// `depth` more levels, so with 1 two files may both have `[places]` but not both `[places.inn]`. Patches merge at any
/// depth, and `format` may be repeated with the same number. `path` is the dotted prefix for names in errors.
void merge_distinct(Value& into, Value& from, const std::string& path, int depth, const auto& clash) {
    merge_tables(into, from, [&](Value& first, Value& second) {
        const std::string name = path + first.key;
        if (first.is_table() && second.is_table() && depth > 0) {
            merge_distinct(first, second, name + ".", is_patch(name) ? INT16_MAX : depth - 1, clash);
        } else if (name != "format" || first.number != second.number) {
            clash(name, first, second);
        }
    });
}

std::string defined_twice(const std::string& name, const Value& first, const Report& report) {
    return cat(in_quotes(name), " is already defined at ", report.describe(first.key_where));
}

/// Applies a pack's `[set]`, `[append]` or `[remove]` to the world.
class Patcher {
public:
    /// One of `set`, `append` and `remove`. It changes the entry of `table` that has the key of `patch`.
    using Change = void (Patcher::*)(Value& table, Value& patch, const std::string& path);

    Patcher(Sections sections, Report& report) : sections_(sections), report_(report) {}

    /// Descends through the patch and the world together while both have a table, and applies `change` where that
    /// stops. It is an error to patch a section or a definition that no earlier pack has.
    void walk(Value& table, Value& patch, const std::string& path, Change change) {
        if (!patch.is_table()) {
            report_.error(patch.where, cat("write a patch as a table, like [", patch.key, ".roles.NAME]"));
            return;
        }
        for (Value& entry : patch.items) {
            Value* found = table.find(entry.key);
            if (entry.is_table() && found != nullptr && found->is_table()) {
                walk(*found, entry, path + entry.key + ".", change);
            } else if (found == nullptr && entry.is_table() && (is_section(sections_, entry.key) && path.empty())) {
                report_.error(entry.key_where, cat("no earlier pack has [", entry.key, "]; define what you need, as [",
                                                   entry.key, ".NAME]"));
            } else if (found == nullptr && !path.empty() && is_section(sections_, path.substr(0, path.size() - 1))) {
                missing(table, entry.key, entry.key_where, path);
            } else {
                (this->*change)(table, entry, path);
            }
        }
    }

    // NOLINTNEXTLINE(readability-convert-member-functions-to-static): it is called through a `Change`
    void set(Value& table, Value& patch, const std::string& /*path*/) { table.put(patch.key, patch); }

    void append(Value& table, Value& patch, const std::string& path) {
        Value* list = table.find(patch.key);
        // A text may stand for a list of one, but a duration or a number never does.
        const bool listable =
            patch.type == Value::Type::list || (patch.type == Value::Type::text && !is_duration(patch.text));
        if (!listable || (list != nullptr && list->is_table() && patch.key != "appointments")) {
            report_.error(patch.key_where,
                          cat("only a list can be appended to; put ", path, patch.key, " under [set]"));
            return;
        }
        patch.make_list();
        if (list == nullptr) {
            patch.appended = true;
            table.insert(std::move(patch));
        } else {
            list->make_list();
            list->items.insert(list->items.end(), patch.items.begin(), patch.items.end());
        }
    }

    /// Removes the keys of a table, or the items of a list, that the patch lists. A patch of `true` removes the whole
    /// entry.
    void remove(Value& table, Value& patch, const std::string& path) {
        Value* found = table.find(patch.key);
        if (found == nullptr) {
            missing(table, patch.key, patch.key_where, path);
        } else if (patch.type == Value::Type::boolean && patch.number != 0) {
            table.take(patch.key);
        } else {
            patch.make_list();
            for (const Value& item : patch.items) {
                remove_one(*found, item, path + patch.key + ".");
            }
        }
    }

private:
    /// Reports that a patch names a key that `table` lacks.
    void missing(const Value& table, const std::string& key, Where where, const std::string& path) {
        const std::string place = path.empty() ? "the earlier packs" : path.substr(0, path.size() - 1);
        report_.error(where,
                      cat("there is no ", in_quotes(key), " in ", place,
                          key == "activities" ? R"(; to drop an activity that is not listed, append it to "without")"
                                              : suggest(key, table.keys())));
    }

    void remove_one(Value& from, const Value& item, const std::string& path) {
        if (from.is_table()) {
            if (!from.take(item.text)) {
                missing(from, item.text, item.where, path);
            }
            return;
        }
        from.make_list();
        const auto same = [&item](const Value& other) {
            return item.type == Value::Type::text ? lower_case(item.text) == lower_case(other.text)
                                                  : fingerprint(item) == fingerprint(other);
        };
        if (std::erase_if(from.items, same) == 0) {
            report_.error(item.where, cat(path.substr(0, path.size() - 1), " does not list ", item.describe(), " at ",
                                          report_.describe(from.where), "; remove only what stands there"));
        }
    }

    Sections sections_;
    Report& report_;
};

} // namespace

void merge_file(Value& pack, Value& file, Report& report) {
    merge_distinct(pack, file, "", 1, [&report](const std::string& name, const Value& first, const Value& second) {
        report.error(second.key_where, cat(defined_twice(name, first, report), "; rename or remove one of the two"));
    });
}

void merge_defaults(Value& world, Value& defaults) {
    if (world.is_table() && defaults.is_table()) {
        merge_tables(world, defaults, merge_defaults);
    }
}

void refuse_patches(const Value& base, Report& report) {
    for (const Value& entry : base.items) {
        if (is_patch(entry.key)) {
            report.error(entry.key_where, cat("[", entry.key,
                                              "] patches an earlier pack, and there is none; load this "
                                              "on top of a world, as in: populace run WORLD --pack DIR"));
        }
    }
}

void apply_pack(Value& world, Value& pack, Sections sections, Report& report) {
    Patcher patcher(sections, report);
    std::optional<Value> set = pack.take("set");
    std::optional<Value> append = pack.take("append");
    if (std::optional<Value> remove = pack.take("remove")) {
        patcher.walk(world, *remove, "", &Patcher::remove);
    }
    merge_distinct(world, pack, "", 1, [&report](const std::string& name, Value& first, Value& second) {
        if (first.built_in) {
            merge_defaults(second, first);
            first = std::move(second);
        } else {
            report.error(second.key_where, cat(defined_twice(name, first, report), "; to change it, write set.", name));
        }
    });
    if (set) {
        patcher.walk(world, *set, "", &Patcher::set);
    }
    if (append) {
        patcher.walk(world, *append, "", &Patcher::append);
    }
}

} // namespace populace::toml
