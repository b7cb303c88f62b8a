// Converts custom properties of every type, with classes and lists at any depth.
#include "import/tiled/labels.hpp"

#include "import/tiled/document.hpp"

#include <fmt/format.h>

namespace populace::tools::tiled {
namespace {

void add_properties(const Node& owner, const std::string& prefix, Properties& into);

bool is_class(const Node& node) { return node.child("properties") != nullptr || node.word("type") == "class"; }

Property property_of(const Node& node);

Property list_of(const Node& node) {
    Property list{Property::Type::list, {}};
    std::vector<std::string> values;
    for (const Node& item : node.children) {
        if (is_class(item)) {
            Properties members;
            add_properties(item, "", members);
            values.push_back(toml_table(user_keys(members)));
        } else {
            const Property property = property_of(item);
            values.push_back(toml_value(property));
            list.items.push_back(property.value);
        }
    }
    list.value = fmt::format("[{}]", fmt::join(values, ", "));
    return list;
}

Property property_of(const Node& node) {
    const std::string type = small_letters(node.word("type"));
    if (type == "list") {
        return list_of(node);
    }
    const std::string* given = node.find("value");
    const std::string& value = given != nullptr ? *given : node.text;
    if (type == "bool") {
        const std::string word = small_letters(std::string(trimmed(value)));
        if (word != "true" && word != "false" && word != "1" && word != "0") {
            node.fail(fmt::format("the property {} is {}; give true or false", shown(node.word("name")), shown(value)));
        }
        return {Property::Type::boolean, word == "true" || word == "1" ? "true" : "false"};
    }
    const std::optional<double> number = number_in(value);
    if (number && (type == "int" || type == "float" || type == "object")) {
        return {Property::Type::number, fmt::format("{}", *number)};
    }
    return {Property::Type::text, value};
}

void add_properties(const Node& owner, const std::string& prefix, Properties& into) {
    constexpr std::size_t longest_name = 1000;
    const Node* list = owner.child("properties");
    if (list == nullptr) {
        return;
    }
    for (const Node& node : list->children) {
        const std::string name = (prefix + node.word("name")).substr(0, longest_name);
        if (is_class(node)) {
            add_properties(node, name + '.', into);
        } else {
            into[name] = property_of(node);
        }
    }
}

} // namespace

void add_labels(const Node& node, Labels& into) {
    into.name = node.word("name").empty() ? into.name : node.word("name");
    // Only Tiled 1.9 writes an object's or tile's class as "class".
    for (const char* key : {"type", "class"}) {
        into.type = node.word(key).empty() ? into.type : node.word(key);
    }
    add_properties(node, "", into.properties);
}

} // namespace populace::tools::tiled
