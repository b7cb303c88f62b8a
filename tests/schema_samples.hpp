#pragma once

#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace populace::testing {

/// A table of one of the small worlds in schema/samples.json, in which values can be tried.
struct SampleTable {
    std::shared_ptr<const nlohmann::json> world;
    nlohmann::json::json_pointer path;

    /// What the sample itself gives the key, or null.
    nlohmann::json value_of(const std::string& key) const;
    /// The world as TOML, with the key set to the value. A null value leaves the key out.
    std::string world_with(const std::string& key, const nlohmann::json& value) const;
};

/// One key of one table of the JSON schema.
struct SchemaKey {
    std::string name; ///< As in "role.speed".
    std::string key;
    nlohmann::json rules; ///< Its part of the schema, with references replaced and nested tables left empty.
    std::vector<SampleTable> samples;
};

/// Every key of the schema, but for the tables of packs, which only repeat those of a world.
std::vector<SchemaKey> schema_keys();

} // namespace populace::testing
