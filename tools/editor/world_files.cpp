// Finds which file a value comes from, and patches the generated ones.
#include "editor/world_files.hpp"

#include "common/failure.hpp"
#include "editor/folder.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <ranges>
#include <set>

namespace populace::editor {
namespace {

constexpr std::string_view patches_heading =
    "# Changes to what an import generated. They outlast the next import. A game loads this folder as a pack.\n"
    "format = 1\n";

/// Applies a pack's `[set]` to a value.
void overlay(Value& value, const Value& patch) {
    if (!value.is_table() || !patch.is_table()) {
        value = patch;
        return;
    }
    for (const Value& member : patch.items) {
        const Value* old = value.find(member.key);
        Value merged = old != nullptr ? *old : member;
        overlay(merged, member);
        value.put(member.key, std::move(merged));
    }
}

/// Applies a pack's `[remove]` to the members of a table.
void strike(Value& table, const Value& patch) {
    std::erase_if(table.items, [&patch](const Value& member) {
        if (!patch.is_table()) {
            return std::ranges::count(patch.each(), member.key, &Value::text) > 0;
        }
        const Value* order = patch.find(member.key);
        return order != nullptr && order->type == Value::Type::boolean && order->number != 0;
    });
    for (Value& member : table.items) {
        if (const Value* order = patch.is_table() ? patch.find(member.key) : nullptr;
            order != nullptr && member.is_table()) {
            strike(member, *order);
        }
    }
}

void find_references(const Value& value, const Path& path, bool refers, const std::vector<std::string>& keys,
                     const std::string& name, std::vector<Path>& found) {
    if (refers && value.type == Value::Type::text && in_lower_case(value.text) == name) {
        found.push_back(path);
    }
    for (const Value& item : value.items) {
        if (item.type != Value::Type::number && item.key != "user") {
            find_references(item, path / item.key, value.is_list() ? refers : std::ranges::count(keys, item.key) > 0,
                            keys, name, found);
        }
    }
}

} // namespace

WorldFiles::WorldFiles(tools::Setup setup, std::string world) : setup_(std::move(setup)), world_(std::move(world)) {
    setup_.packs.insert(setup_.packs.begin(), std::exchange(setup_.files, {}));
    for (std::vector<tools::File>& pack : std::exchange(setup_.packs, {})) {
        Layer& layer = layers_.emplace_back();
        for (tools::File& file : pack) {
            layer.emplace_back(std::move(file.name), std::move(file.bytes));
        }
    }
}

tools::Setup WorldFiles::setup() const {
    tools::Setup setup = setup_;
    for (const Layer& layer : layers_) {
        std::vector<tools::File>& files = &layer == layers_.data() ? setup.files : setup.packs.emplace_back();
        for (const Document& file : layer) {
            files.push_back({file.name(), file.bytes()});
        }
    }
    return setup;
}

std::optional<Value> WorldFiles::entry(const Path& path) const {
    // The section holds this entry alone, so that a patch can treat it as the loader does.
    Value section;
    for (const Layer& layer : layers_) {
        for (const Document& file : layer) {
            if (const Value* patch = file.find(Path{"remove", path[0]})) {
                strike(section, *patch);
            }
        }
        for (const Document& file : layer) {
            if (const Value* defined = file.find(path)) {
                section.put(path[1], *defined);
            }
        }
        for (const Document& file : layer) {
            if (const Value* patch = file.find(Path{"set"} / path)) {
                overlay(section, Value::table({{path[1], *patch}}));
            }
        }
    }
    return section.items.empty() ? std::nullopt : std::optional(std::move(section.items.front()));
}

std::optional<Value> WorldFiles::get(const Path& path) const {
    const std::optional<Value> whole = entry(first_of(path, 2));
    const Value* value = whole ? whole->find(Path(path.begin() + 2, path.end())) : nullptr;
    return value != nullptr ? std::optional(*value) : std::nullopt;
}

std::optional<Value> WorldFiles::inherited(const Path& entry, const std::string& key) const {
    std::vector<std::string> waiting{entry[1]};
    for (std::set<std::string> seen; !waiting.empty();) {
        const Path next{entry[0], waiting.back()};
        waiting.pop_back();
        if (std::optional<Value> value = get(next / key)) {
            return value;
        }
        if (seen.insert(next[1]).second) {
            std::ranges::copy(split(text(next / "extends"), ','), std::back_inserter(waiting));
        }
    }
    if (entry[0] != "places" || key == "kind") {
        return std::nullopt;
    }
    const Value kinds = inherited(entry, "kind").value_or(Value::of(entry[1]));
    return kinds.each().empty() ? std::nullopt : inherited({"kinds", kinds.each().front().text}, key);
}

std::string WorldFiles::text(const Path& path) const {
    const Value value = get(path).value_or(Value::list({}));
    std::string out;
    for (const Value& item : value.each()) {
        out += (out.empty() ? "" : ", ") + (item.type == Value::Type::text ? item.text : spell(item));
    }
    return out;
}

std::vector<std::string> WorldFiles::keys(const std::string& section) const {
    Value all;
    for (const Layer& layer : layers_) {
        for (const Document& file : layer) {
            if (const Value* patch = file.find(Path{"remove", section})) {
                strike(all, *patch);
            }
        }
        for (const Document& file : layer) {
            if (const Value* entries = file.root().find(section)) {
                for (const Value& each : entries->items) {
                    all.items.emplace_back().key = each.key;
                }
            }
        }
    }
    std::vector<std::string> found;
    std::ranges::transform(all.items, std::back_inserter(found), &Value::key);
    std::ranges::sort(found);
    return found;
}

std::string WorldFiles::free_key(const std::string& section, const std::string& stem) const {
    std::set<std::string> taken;
    for (const Document& file : std::views::join(layers_)) {
        if (const Value* entries = file.root().find(section)) {
            for (const Value& each : entries->items) {
                taken.insert(in_lower_case(each.key));
            }
        }
    }
    for (int number = 1;; ++number) {
        if (std::string key = fmt::format("{}_{}", in_lower_case(stem), number); !taken.contains(key)) {
            return key;
        }
    }
}

const Document* WorldFiles::definer(const Path& entry) const {
    const Document* found = nullptr;
    for (const Document& file : std::views::join(layers_)) {
        if (file.find(entry) != nullptr) {
            found = &file;
        }
    }
    return found;
}

std::string WorldFiles::file_of(const Path& entry) const {
    const Document* file = definer(entry);
    return file != nullptr ? file->name() : "";
}

bool WorldFiles::has_reference(const std::vector<std::string>& keys, const std::string& name) const {
    std::vector<Path> found;
    for (const Document& file : std::views::join(layers_)) {
        find_references(file.root(), {}, false, keys, in_lower_case(name), found);
    }
    return !found.empty();
}

bool WorldFiles::scales_people() const {
    return setup_.people > 0 || definer({"population"}) != nullptr || definer({"set", "population"}) != nullptr;
}

Document& WorldFiles::file_for_new(const std::string& section) {
    const std::string main = first_file(world_).name;
    Document* best = nullptr;
    std::size_t most = 0;
    for (Document& file : layers_.front()) {
        const Value* entries = file.root().find(section);
        const bool is_main = file.name() == main || file.name() == world_;
        const std::size_t claim = entries != nullptr ? entries->items.size() + 2 : static_cast<std::size_t>(is_main);
        if (claim > most && !is_generated(file.name())) {
            best = &file;
            most = claim;
        }
    }
    if (best == nullptr && is_generated(world_)) {
        throw tools::Failure(fmt::format("{}: an import replaces this file; open its folder instead", world_));
    }
    return best != nullptr ? *best : layers_.front().emplace_back(main, "# What the editor has added.\nformat = 1\n");
}

Document& WorldFiles::patch_file() {
    if (is_generated(world_)) {
        throw tools::Failure(fmt::format("{}: an import replaces this file; open its folder instead", world_));
    }
    const std::string name = (std::filesystem::path(patch_folder(world_)) / "edits.toml").string();
    const auto is_patch = [&name](const Document& file) {
        const std::filesystem::path beside = std::filesystem::path(file.name()).replace_filename("edits.toml");
        return beside == name || tools::same_file(beside.string(), name);
    };
    auto layer = std::ranges::find_if(layers_, [&](const Layer& each) { return std::ranges::any_of(each, is_patch); });
    if (layer == layers_.end()) {
        layer = layers_.emplace(layers_.begin() + 1);
    }
    const auto file = std::ranges::find_if(
        *layer, [](const Document& each) { return std::filesystem::path(each.name()).filename() == "edits.toml"; });
    return file != layer->end() ? *file : layer->emplace_back(name, std::string(patches_heading));
}

void WorldFiles::take_over(const Path& path) {
    const Path field = first_of(path, get(first_of(path, 2)).value_or(Value{}).is_table() ? 3 : 2);
    const Value* generated = definer(first_of(path, 2))->find(field);
    // `[set]` merges tables, so a table is removed and then given again whole.
    const bool is_merged = generated != nullptr && generated->is_table();
    if (const std::optional<Value> value = get(field); value && (path.size() > field.size() || is_merged)) {
        patch_file().set(Path{"set"} / field, *value);
    }
    if (is_merged) {
        patch_file().set(Path{"remove"} / field, Value::flag(true));
    }
}

WorldFiles::Home WorldFiles::home_of(const Path& path) {
    const Path patched = Path{"set"} / path;
    const std::string defining = file_of(first_of(path, 2));
    for (Layer& layer : std::views::reverse(layers_)) {
        for (Document& file : layer) {
            const Value* field = file.find(first_of(patched, 4));
            if (field != nullptr && (!field->is_table() || (path.size() > 3 && field->find(path[3]) != nullptr))) {
                return {&file, patched};
            }
            if (file.name() == defining && !is_generated(defining)) {
                return {&file, path};
            }
        }
    }
    if (defining.empty()) {
        return {&file_for_new(path[0]), path};
    }
    take_over(path);
    return {&patch_file(), patched};
}

void WorldFiles::set(const Path& path, const Value& value) {
    if (const std::optional<Value> old = get(path); old && is_same(*old, value)) {
        return;
    }
    const Home home = home_of(path);
    home.file->set(home.path, value);
}

void WorldFiles::erase(const Path& path) {
    if (!get(path)) {
        return;
    }
    const Path whole = first_of(path, 2);
    if (path.size() > 3) {
        const Home home = home_of(path);
        home.file->erase(home.path);
    }
    bool is_in_generated = false;
    for (Document& file : std::views::join(layers_)) {
        const bool defines = file.find(whole) != nullptr;
        if (is_generated(file.name())) {
            is_in_generated = is_in_generated || file.find(path) != nullptr;
        } else if (path.size() <= 3) {
            for (const Path& start : {Path{}, Path{"set"}, Path{"append"}, Path{"remove"}}) {
                file.erase(start / path);
            }
        }
        if (defines && path.size() > 2 && file.find(whole) == nullptr) {
            file.set(whole, Value::table());
        }
    }
    if (is_in_generated && get(path) && path.size() <= 3) {
        patch_file().set(Path{"remove"} / path, Value::flag(true));
    }
}

void WorldFiles::rename(const Path& path, const std::string& key) {
    const Path renamed = first_of(path, path.size() - 1) / key;
    if (get(renamed)) {
        throw tools::Failure(fmt::format("There is already {}; choose another.", spell_path(renamed)));
    }
    if (path.size() > 2) {
        const Home home = home_of(path);
        home.file->rename(home.path, key);
        return;
    }
    if (is_generated(file_of(path))) {
        throw tools::Failure(fmt::format("An import gave {} its key. Give it a name instead.", spell_path(path)));
    }
    for (Document& file : std::views::join(layers_)) {
        for (const Path& start : {Path{}, Path{"set"}, Path{"append"}, Path{"remove"}}) {
            if (file.find(start / path) != nullptr) {
                file.rename(start / path, key);
            }
        }
    }
}

void WorldFiles::replace_references(const std::vector<std::string>& keys, const std::string& from,
                                    const std::string& to) {
    for (Document& file : std::views::join(layers_)) {
        std::vector<Path> found;
        if (!is_generated(file.name())) {
            find_references(file.root(), {}, false, keys, in_lower_case(from), found);
        }
        for (const Path& path : found) {
            file.set(path, Value::of(to));
        }
    }
}

} // namespace populace::editor
