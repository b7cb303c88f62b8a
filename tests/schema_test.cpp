#include "common/worlds.hpp"
#include "load/loader.hpp"
#include "support.hpp"
#include "world/modules.hpp"

#include <filesystem>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <set>

namespace populace::testing {
namespace {

using KeySet = std::set<std::string>;

/// The keys that the loader asks of each table of the schema, over all the worlds that it is shown.
class KeyCensus {
public:
    const nlohmann::json schema = nlohmann::json::parse(source_file("schema/world.schema.json"));

    void read(const tools::Setup& setup) {
        std::vector<load::Pack> packs(1);
        for (const tools::File& file : setup.files) {
            packs[0].push_back({file.name, file.bytes});
        }
        Report report;
        toml::Value document = load::read_document(packs, {}, load::sections_of(world::all_modules()), report).value();
        listen(document, schema, "#");
        load::read_content(std::move(document), {packs, {}, {}, {}, world::all_modules()}, report);
        EXPECT_FALSE(report.failed()) << report.messages().front().text;
    }

    /// By where the table is in the schema, or for one that is not there by a path to it.
    std::map<std::string, KeySet> asked() const {
        std::map<std::string, KeySet> sets;
        for (const auto& [table, keys] : asked_) {
            if (!keys.empty()) {
                sets[table].insert(keys.begin(), keys.end());
            }
        }
        return sets;
    }

private:
    void listen(toml::Value& value, const nlohmann::json& node, const std::string& name) {
        if (node.contains("$ref")) {
            const std::string target = node["$ref"];
            listen(value, schema.at(nlohmann::json::json_pointer(target.substr(1))), target);
        } else if (node.contains("anyOf")) {
            for (const nlohmann::json& form : node["anyOf"]) {
                listen(value, form, name);
            }
        } else if (value.type == toml::Value::Type::list && node.contains("items")) {
            for (toml::Value& item : value.items) {
                listen(item, node["items"], name);
            }
        } else if (value.is_table() && node.contains("additionalProperties")) {
            value.asked = &asked_[name];
            for (toml::Value& item : value.items) {
                if (!node.contains("properties")) {
                    listen(item, node["additionalProperties"], name + "/*");
                } else if (node["properties"].contains(item.key)) {
                    listen(item, node["properties"][item.key], name + "/" + item.key);
                }
            }
        } else if (value.is_table() && value.asked == nullptr) {
            value.asked = &asked_[name];
        }
    }

    std::map<std::string, std::vector<std::string>> asked_;
};

KeySet keys_in(const nlohmann::json& table) {
    KeySet keys;
    for (const auto& [key, value] : table.items()) {
        keys.insert(key);
    }
    return keys;
}

/// What neither a built-in world nor the manual has.
constexpr const char* rare_tables = R"(
    sun = {}
    groups = {}
    items.ball = {}
    places.lawn.position = [0, 0]
    roles.any = { plan = {}, goals = "toss" }
    people.ann = {}
    activities.sit.exit.do = "stand"
    activities.duel.stages = [{ contest = "duel", lasts = "1h", won.throws.ball = 1 }]
    goals.toss = { reached = true, throws.ball = 1 }
    rules.toss = { on = "ann", throws.ball = 1 }
    scenes.lawn = { parts.player = {}, rules.toss = { lasts = "1s play", throws.ball = 1 } }
)";

TEST(Schema, HasJustTheKeysThatTheLoaderReads) {
    KeyCensus census;
    census.read(from_text(rare_tables));
    for (const std::string& name : tools::built_in_names()) {
        census.read({tools::built_in_world(name)});
    }
    for (const auto& page : std::filesystem::directory_iterator(POPULACE_SOURCE "/docs")) {
        const std::string name = "docs/" + page.path().filename().string();
        for (const tools::Setup& example : examples_in(page.is_directory() ? "" : source_file(name))) {
            census.read(example);
        }
    }
    std::map<std::string, KeySet> asked = census.asked();

    // An override is read as part of its activity, and weights by the voters' names.
    (asked["#/definitions/override"] = asked["#/definitions/activity"]).erase("category");
    asked["#/definitions/weights"] = {voter_names.begin(), voter_names.end()};

    // Labels and patches are taken out of the tree before it is read.
    const nlohmann::json& tables = census.schema["definitions"];
    const KeySet labels = keys_in(tables["shared"]["definitions"]["labels"]["definitions"]);
    asked["#"].insert("user");
    asked["#/definitions/change"] = asked["#/definitions/removals"] = asked["#"];
    asked["#"].insert({"set", "append", "remove"});

    std::map<std::string, KeySet> listed{{"#", keys_in(census.schema["properties"])}};
    for (const auto& [name, table] : tables.items()) {
        if (table.contains("properties")) {
            KeySet& keys = listed["#/definitions/" + name] = keys_in(table["properties"]);
            if (std::ranges::includes(keys, labels)) {
                std::erase_if(keys, [&](const std::string& key) { return labels.contains(key); });
            }
        }
    }
    for (const auto& [table, keys] : asked) {
        listed.try_emplace(table);
    }
    for (const auto& [table, keys] : listed) {
        EXPECT_THAT(asked[table], ::testing::ContainerEq(keys))
            << table << ": mend the .py files of schema/, or add a use of the key to rare_tables";
    }
}

TEST(Schema, AllowsLabelsJustWhereTheLoaderDoes) {
    const auto schema = nlohmann::json::parse(source_file("schema/world.schema.json"));
    const nlohmann::json& shared = schema["definitions"]["shared"]["definitions"];
    for (const auto& [section, node] : shared["world"]["definitions"].items()) {
        if (section == "user") {
            continue; // It takes any keys at all.
        }
        nlohmann::json entry = node.value("additionalProperties", nlohmann::json::object());
        entry = entry.contains("anyOf") ? entry["anyOf"].back() : entry;
        const auto table = nlohmann::json::json_pointer(entry.value("$ref", "#/definitions").substr(1));
        const bool allowed = schema.contains(table / "properties" / "template");
        const std::string text = section + ".model = { template = true, tags = 'a', user.b = 1, renamed_from = 'c' }";
        EXPECT_EQ(complaints(text).empty(), allowed) << section;
    }
}

TEST(Schema, IsWrittenBesideEachNewOrImportedWorldAndNamedInItsFiles) {
    const Workshop shop;
    shop.write("tasks.csv", "Task, Mood\nDig, -0.1\nSing, 0.3\n");
    for (const auto& [command, folder] : {std::pair{"new mine --from pond", "mine"},
                                          {"import tasks.csv -o theirs", "theirs"},
                                          {"import tasks.csv -o theirs", "theirs"}}) {
        ASSERT_EQ(shop.run(command).status, 0) << command;
        EXPECT_TRUE(shop.read(std::string(folder) + "/world.schema.json") == source_file("schema/world.schema.json"));
        const std::vector<tools::File> files = tools::find_world(shop.path(folder));
        EXPECT_GE(files.size(), 2U);
        for (const tools::File& file : files) {
            EXPECT_TRUE(file.bytes.starts_with("#:schema ./world.schema.json\n")) << file.name;
            EXPECT_EQ(file.bytes.rfind("#:schema"), 0U) << file.name;
        }
    }
}

} // namespace
} // namespace populace::testing
