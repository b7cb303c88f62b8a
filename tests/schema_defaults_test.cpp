// Writing the default that the JSON schema gives a key is the same as leaving the key out.
#include "common/failure.hpp"
#include "load/loader.hpp"
#include "schema_samples.hpp"
#include "support.hpp"
#include "world/modules.hpp"

#include <gtest/gtest.h>
#include <iostream>

namespace populace::testing {
namespace {

using nlohmann::json;

/// What the loader's readers give for a world, written values and fallbacks alike. Nothing if the world has errors.
std::optional<std::vector<std::string>> values_read_from(const std::string& world) {
    const std::vector<load::Pack> packs{{{"world.toml", world}}};
    std::vector<std::string> values;
    Report report;
    report.keep_values_in(values);
    load::read_content({packs, {}, {}, {}, world::all_modules()}, report);
    return report.failed() ? std::nullopt : std::optional(values);
}

/// Adds the position and the limit on visitors of each place, the position of each slot, and the width of each piece of
/// furniture on a ground floor.
void describe_places(const Town& town, std::vector<double>& seen) {
    for (const populace_place id : town.places()) {
        seen.insert(seen.end(), {town.place(id).position.x, town.place(id).position.y});
        seen.push_back(town.place(id).visitors);
        for (const populace_slot& slot : tools::ask<populace_slot>(populace_get_slots, town.world(), id)) {
            seen.insert(seen.end(), {slot.position.x, slot.position.y});
        }
        if (auto floor = POPULACE_INIT(populace_floor);
            populace_get_floor(town.world(), id, 0, &floor) == POPULACE_OK) {
            for (const populace_furniture& piece : tools::items_of<populace_furniture>(floor.furniture)) {
                seen.push_back(piece.shape.width);
            }
        }
    }
}

/// Adds the score of each option in everyone's last decision.
void describe_decisions(const Town& town, std::vector<double>& seen) {
    for (const populace_person id : town.people()) {
        for (const populace_option& option : tools::items_of<populace_option>(town.explain(id, 0).options)) {
            seen.push_back(option.total);
        }
    }
}

/// What a game sees of a world in its first day.
struct FirstDay {
    std::vector<double> seen;
    std::vector<Happening> events;
    std::uint64_t hash = 0;
    bool operator==(const FirstDay&) const = default;
};

/// Empty if the world cannot be made.
FirstDay first_day_of(const std::string& world, const std::string& key) {
    FirstDay first;
    try {
        Town town(world);
        describe_places(town, first.seen);
        town.watch_everyone();
        town.sample(20 * minute, town.time() + (3 * hour), [&] { describe_decisions(town, first.seen); });
        town.run_for(21 * hour);
        first.events = std::move(town.log);
        // Writing any of these keys at all gives the state more tables, which changes its hash.
        first.hash = key == "built" || key == "weds" || key == "clears" ? 0 : town.hash();
    } catch (const tools::Failure&) {
        return {};
    }
    return first;
}

/// Values that are close to the default, or are the other words for the key. The loader may refuse some of them.
std::vector<json> values_other_than(const json& usual, const json& rules) {
    std::vector<json> others;
    if (rules.contains("enum")) {
        std::ranges::remove_copy(rules["enum"], std::back_inserter(others), usual);
    } else if (usual.is_boolean()) {
        others.emplace_back(!usual.get<bool>());
    } else if (usual.is_number()) {
        const double step = rules.value("type", json()) == "integer" ? 1 : 0.01;
        others = {usual.get<double>() + step, usual.get<double>() - step};
    } else if (usual.is_string()) {
        others = {"8min", "7s play", "07:00", "07:00-09:00", "x"};
    } else if (usual.front().is_number()) {
        // Sizes indoors go by half metres.
        others.push_back(usual);
        others.back().front() =
            usual.front().get<double>() + (rules.value("items", json::object()).contains("maximum") ? 1 : 0.01);
    } else {
        others.emplace_back(json::array_t(usual.rbegin(), usual.rend()));
    }
    return others;
}

/// Expects the default to change nothing in a sample. Returns whether that shows anything, which it does only if the
/// same comparison tells the other values from the default.
bool expect_same_default(const SchemaKey& key, const SampleTable& sample) {
    const json& usual = key.rules["default"];
    const std::string without = sample.world_with(key.key, nullptr);
    const std::string with = sample.world_with(key.key, usual);
    const auto read_without = values_read_from(without);
    const auto read_with = read_without ? values_read_from(with) : std::nullopt;
    if (!read_with) {
        return false;
    }
    // Where the loader reads a key only if it is written, the two lists of values cannot be lined up.
    const bool lined_up = read_with->size() == read_without->size();
    EXPECT_TRUE(!lined_up || read_with == read_without)
        << key.name << ": the loader's default is not the schema's " << usual << " in\n"
        << with;
    const FirstDay life = first_day_of(without, key.key);
    EXPECT_TRUE(first_day_of(with, key.key) == life)
        << key.name << ": writing " << usual << " changes what happens in\n"
        << with;

    bool told_apart = false;
    for (const json& other : values_other_than(usual, key.rules)) {
        const std::string changed = sample.world_with(key.key, other);
        const auto read = values_read_from(changed);
        if (read && (!lined_up || read == read_without) && first_day_of(changed, key.key) == life) {
            return false;
        }
        // A flag has one other value, so a world that is refused with that has the default without it.
        told_apart = told_apart || read || usual.is_boolean();
    }
    return told_apart;
}

TEST(Schema, HasTheLoadersDefaultForEveryKey) {
    std::size_t checked = 0;
    for (const SchemaKey& key : schema_keys()) {
        // The format has only one value, so there is nothing to tell it from.
        if (!key.rules.contains("default") || key.name == "world.format") {
            continue;
        }
        const auto shows_default = [&key](const SampleTable& sample) { return expect_same_default(key, sample); };
        EXPECT_TRUE(std::ranges::any_of(key.samples, shows_default))
            << key.name << ": mend the default, or add a world in which the key matters to schema/samples.json";
        ++checked;
    }
    std::cout << checked << " defaults are checked\n";
    EXPECT_GT(checked, 200U);
}

} // namespace
} // namespace populace::testing
