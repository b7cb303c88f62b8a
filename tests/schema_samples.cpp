#include "schema_samples.hpp"

#include "support.hpp"

#include <fmt/core.h>

namespace populace::testing {
namespace {

using nlohmann::json;

std::string as_toml(const json& value) {
    if (!value.is_structured()) {
        return value.dump();
    }
    std::string text;
    for (const auto& [key, item] : value.items()) {
        text += (text.empty() ? "" : ", ") + (value.is_object() ? "'" + key + "' = " : "") + as_toml(item);
    }
    return value.is_object() ? "{" + text + "}" : "[" + text + "]";
}

/// Finds which table of the schema each table of the samples is.
class SampleFinder {
public:
    const json schema = json::parse(source_file("schema/world.schema.json"));
    std::map<std::string, std::vector<SampleTable>> samples;

    SampleFinder() {
        for (const json& world : json::parse(source_file("schema/samples.json"))) {
            find(std::make_shared<const json>(world), json::json_pointer(), schema, "world");
        }
    }

    /// The node with its references replaced. A table of fixed keys is left empty, since its keys are listed apart.
    json expanded(json node) const {
        while (node.contains("$ref")) {
            const json& target = target_of(node);
            node.erase("$ref");
            node.update(target.contains("properties") ? json::object() : target);
        }
        for (const char* part : {"items", "additionalProperties"}) {
            if (node.contains(part)) {
                node[part] = expanded(node[part]);
            }
        }
        if (node.contains("anyOf")) {
            for (json& form : node["anyOf"]) {
                form = expanded(form);
            }
        }
        return node;
    }

private:
    const json& target_of(const json& reference) const {
        return schema.at(json::json_pointer(reference["$ref"].get<std::string>().substr(1)));
    }

    void find(const std::shared_ptr<const json>& world, const json::json_pointer& path, const json& node,
              const std::string& table) {
        const json& value = world->at(path);
        if (node.contains("$ref")) {
            const std::string target = node["$ref"];
            find(world, path, target_of(node), target.substr(target.rfind('/') + 1));
        } else if (node.contains("anyOf")) {
            for (const json& form : node["anyOf"]) {
                find(world, path, form, table);
            }
        } else if (value.is_object() && node.contains("properties")) {
            samples[table].push_back({world, path});
            for (const auto& [key, item] : value.items()) {
                find(world, path / key, node["properties"].at(key), table);
            }
        } else if (const char* part = value.is_array() ? "items" : "additionalProperties";
                   value.is_structured() && node.contains(part)) {
            for (const auto& [key, item] : value.items()) {
                find(world, path / key, node[part], table);
            }
        }
    }
};

} // namespace

json SampleTable::value_of(const std::string& key) const { return world->at(path).value(key, json()); }

std::string SampleTable::world_with(const std::string& key, const json& value) const {
    json changed = *world;
    if (value.is_null()) {
        changed.at(path).erase(key);
    } else {
        changed.at(path)[key] = value;
    }
    std::string text;
    for (const auto& [section, contents] : changed.items()) {
        text += section + " = " + as_toml(contents) + "\n";
    }
    return text;
}

std::vector<SchemaKey> schema_keys() {
    SampleFinder finder;
    json tables = finder.schema["definitions"];
    tables.erase("change");
    tables.erase("removals");
    tables["world"]["properties"] = finder.schema["properties"];
    std::vector<SchemaKey> keys;
    for (const auto& [table, node] : tables.items()) {
        const json properties = node.value("properties", json::object());
        for (const auto& [key, rules] : properties.items()) {
            keys.push_back({fmt::format("{}.{}", table, key), key, finder.expanded(rules), finder.samples[table]});
        }
    }
    return keys;
}

} // namespace populace::testing
