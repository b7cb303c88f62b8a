// Implements `Value`, the tree into which the world files are parsed, with the hashing and merging of such trees. A
// table keeps its entries sorted by key, so look-up is a binary search and the order in the files does not matter.

#include "toml/value.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <bit>
#include <iterator>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace populace::toml {
namespace {

/// Returns the first entry whose key is not less than `key`, as `std::lower_bound` does.
template <class Items> auto first_from(Items& items, std::string_view key) {
    return std::partition_point(items.begin(), items.end(), [key](const Value& item) { return item.key < key; });
}

template <class Items> auto* entry_of(Items& items, std::string_view key) {
    const auto found = first_from(items, key);
    return found != items.end() && found->key == key ? &*found : nullptr;
}

} // namespace

const Value* Value::find(std::string_view name) const { return type == Type::table ? entry_of(items, name) : nullptr; }

Value* Value::find(std::string_view name) { return type == Type::table ? entry_of(items, name) : nullptr; }

Value& Value::insert(Value entry) {
    const auto position = first_from(items, entry.key);
    return *items.insert(position, std::move(entry));
}

std::optional<Value> Value::take(std::string_view name) {
    if (find(name) == nullptr) {
        return std::nullopt;
    }
    const auto position = first_from(items, name);
    Value taken = std::move(*position);
    items.erase(position);
    return taken;
}

void Value::put(std::string_view name, Value entry) {
    take(name);
    entry.key = name;
    insert(std::move(entry));
}

void Value::make_list() {
    if (type != Type::list) {
        Value only = *this;
        type = Type::list;
        number = 0;
        text.clear();
        items = {std::move(only)};
    }
}

std::vector<std::string> Value::keys() const {
    std::vector<std::string> all;
    all.reserve(items.size());
    for (const Value& item : items) {
        all.push_back(item.key);
    }
    return all;
}

std::string Value::describe() const {
    switch (type) {
    case Type::table: return "a table";
    case Type::list: return cat("a list of ", items.size());
    case Type::text: return cat("the text ", in_quotes(text));
    case Type::number: return cat("the number ", number);
    default: return number != 0 ? "true" : "false";
    }
}

std::uint64_t fingerprint(const Value& value) {
    std::uint64_t hash = std::bit_cast<std::uint64_t>(value.number) + static_cast<std::uint64_t>(value.type) +
                         (value.appended ? 16U : 0U);
    hash = XXH64(value.text.data(), value.text.size(), hash);
    for (const Value& item : value.items) {
        // Leave out the top-level `format` key, since writing it or omitting it gives the same world.
        if (item.key != "format" || !value.key.empty()) {
            const std::string_view key = value.is_table() ? std::string_view(item.key) : "";
            hash = XXH64(key.data(), key.size(), (hash * 0x9E3779B97F4A7C15U) + fingerprint(item));
        }
    }
    return hash;
}

void merge_tables(Value& into, Value& from, const std::function<void(Value& kept, Value& other)>& clash) {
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

} // namespace populace::toml
