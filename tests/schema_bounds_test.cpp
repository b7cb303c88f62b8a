// The JSON schema allows just the numbers that the loader does.
#include "schema_samples.hpp"
#include "support.hpp"

#include <cmath>
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <iostream>
#include <set>

namespace populace::testing {
namespace {

using nlohmann::json;

/// One way in which a key holds numbers: by itself, in a list, in a table of names, or in several of those nested.
struct NumberForm {
    json rules;               ///< Of the number.
    std::vector<json> within; ///< The rules of the lists and tables around it, innermost first.
};

void find_number_forms(const json& rules, std::vector<json> within, std::vector<NumberForm>& forms) {
    for (const json& form : rules.value("anyOf", json::array())) {
        find_number_forms(form, within, forms);
    }
    const std::string types = rules.value("type", json()).dump();
    if ((types.find("number") != std::string::npos || types.find("integer") != std::string::npos) &&
        !rules.contains("enum")) {
        forms.push_back({rules, within});
    }
    within.insert(within.begin(), rules);
    for (const char* part : {"items", "additionalProperties"}) {
        if (rules.contains(part)) {
            find_number_forms(rules[part], within, forms);
        }
    }
}

/// The loader's errors. An unknown key is added and its own error dropped, so that the whole text is read but no world
/// is made: one with twenty million people would take too long.
std::string reading_errors(const std::string& world) {
    const std::string all = complaints("stop_here = 1\n" + world);
    EXPECT_TRUE(all.find("unknown key \"stop_here\"") != std::string::npos) << all;
    const std::size_t start = all.rfind('\n', all.find("stop_here")) + 1;
    const std::size_t end = all.find('\n', start);
    return all.substr(0, start) + (end == std::string::npos ? "" : all.substr(end + 1));
}

/// Puts numbers into one key of one sample.
struct NumberProbe {
    const SampleTable& sample;
    const std::string& key;
    const NumberForm& form;
    std::string entry; ///< The name under which the number goes, if it is in a table of names.
    bool fills_list;   ///< Whether each item of a list is the number. If not, the last is 1.

    std::string errors_for(double number) const {
        json value = number;
        for (const json& outer : form.within) {
            value =
                outer.contains("items") ? json(outer.value("minItems", std::size_t{2}), value) : json{{entry, value}};
            if (!fills_list && value.is_array() && value.back().is_number()) {
                value.back() = 1;
            }
        }
        return reading_errors(sample.world_with(key, value));
    }
};

std::vector<NumberProbe> probes_of(const SchemaKey& key, const NumberForm& form) {
    const bool named = std::ranges::any_of(form.within, [](const json& outer) { return !outer.contains("items"); });
    std::vector<NumberProbe> probes;
    for (const SampleTable& sample : key.samples) {
        // A sample calls what it defines x, or else shows which names the key takes.
        const json own = sample.value_of(key.key);
        const json entries = own.is_object() && named ? own : json{{named ? "x" : key.key, 0}};
        for (const auto& [entry, value] : entries.items()) {
            probes.push_back({sample, key.key, form, entry, true});
            if (!form.within.empty() && form.within.front().contains("items")) {
                // Weights cannot all be 0.
                probes.push_back({sample, key.key, form, entry, false});
            }
        }
    }
    return probes;
}

/// Some sample must accept the bound, and none may accept more. Where the schema has no bound, some sample must accept
/// a huge number. `sign` is -1 for the minimum and 1 for the maximum.
void expect_same_bound(const SchemaKey& key, const NumberForm& form, double sign) {
    const char* side = sign < 0 ? "minimum" : "maximum";
    const double bound = form.rules.value(side, sign * 1e300);
    const double past = bound + (sign * (form.rules["type"] == "integer" ? 1 : 1e-9 * std::max(std::abs(bound), 1.0)));
    std::set<std::string> refusals;
    bool accepted = false;
    for (const NumberProbe& probe : probes_of(key, form)) {
        // The view must be less than the cell, which has the same maximum, so it can only come close to its own.
        const double inside = key.name == "spawning.view" && bound == 10'000 ? bound - 0.01 : bound;
        if (const std::string errors = probe.errors_for(inside); !errors.empty()) {
            refusals.insert(errors);
            continue;
        }
        accepted = true;
        if (form.rules.contains(side)) {
            const std::string errors = probe.errors_for(past);
            EXPECT_TRUE(errors.find(fmt::format("\"{}\" is ", probe.entry)) != std::string::npos)
                << key.name << ": the schema's " << side << " is " << bound
                << ", but the loader does not refuse a number past it by name. " << errors;
        }
    }
    EXPECT_TRUE(accepted) << key.name << ": the schema's " << side << " allows " << bound
                          << ", but no world of schema/samples.json does. " << ::testing::PrintToString(refusals);
}

/// Returns whether the key's numbers make a shape only together, so that no list of one number over and over is valid.
bool is_a_shape(const SchemaKey& key) {
    return key.name.starts_with("polygon.") ||
           std::set<std::string>{"solid.bounds", "solid.points", "tile.occluders", "tile.polygons", "tile.vertices"}
               .contains(key.name);
}

TEST(Schema, HasTheLoadersBoundsForEveryNumber) {
    std::size_t bounds = 0;
    for (const SchemaKey& key : schema_keys()) {
        std::vector<NumberForm> forms;
        find_number_forms(is_a_shape(key) ? json::object() : key.rules, {}, forms);
        for (const NumberForm& form : forms) {
            for (const double sign : {-1, 1}) {
                expect_same_bound(key, form, sign);
                ++bounds;
            }
        }
    }
    std::cout << bounds << " bounds are checked\n";
    EXPECT_GT(bounds, 500U);
}

} // namespace
} // namespace populace::testing
