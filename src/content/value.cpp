#include "content/value.hpp"

#include "core/text.hpp"

#include <algorithm>

namespace populace {
namespace {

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

std::string Value::describe() const {
    switch (type) {
    case Type::table: return "a table";
    case Type::list: return cat("a list of ", items.size());
    case Type::text: return cat("the text ", in_quotes(text));
    case Type::number: return cat("the number ", number);
    default: return number != 0 ? "true" : "false";
    }
}

} // namespace populace
