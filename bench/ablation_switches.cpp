// Works out, from a world's files, the settings that switch off each of its needs and traits.
#include "ablation.hpp"
#include "editor/world_files.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace populace::ablation {
namespace {

using editor::Path;
using editor::Value;

/// Keeps the need full for everyone, by a drift that outweighs whatever lowers it.
Switch without_need(const std::string& need) {
    return {"need " + need, {fmt::format("needs.{}.start=1", need), fmt::format("needs.{}.drift=1000", need)}};
}

/// Takes the trait from each role and person who lists it. A graded trait gets the grade 0 wherever it has one.
Switch without_trait(const editor::WorldFiles& files, const std::string& trait) {
    Switch off{"trait " + trait, {}};
    if (files.inherited({"traits", trait}, "grade")) {
        off.settings.push_back(fmt::format("traits.{}.grade=0", trait));
        // Or the grades of children would stray from their parents' 0.
        off.settings.push_back(fmt::format("traits.{}.varies=0", trait));
    }
    for (const char* section : {"roles", "people"}) {
        for (const std::string& key : files.keys(section)) {
            if (const Path grade{section, key, "grades", trait}; files.get(grade)) {
                off.settings.push_back(editor::spell_path(grade) + "=0");
            }
            const Path list{section, key, "traits"};
            const Value listed = files.get(list).value_or(Value::list({}));
            std::vector<Value> kept(listed.each().begin(), listed.each().end());
            if (std::erase_if(kept, [&](const Value& each) { return each.text == trait; }) > 0) {
                off.settings.push_back(editor::spell_path(list) + "=" + editor::spell(Value::list(kept)));
            }
        }
    }
    return off;
}

} // namespace

std::vector<Switch> needs_and_traits_of(const tools::Setup& setup) {
    const editor::WorldFiles files(setup, "");
    std::vector<Switch> switches;
    for (const std::string& need : files.keys("needs")) {
        if (files.text({"needs", need, "template"}) != "true") {
            switches.push_back(without_need(need));
        }
    }
    for (const std::string& trait : files.keys("traits")) {
        if (files.text({"traits", trait, "template"}) != "true") {
            switches.push_back(without_trait(files, trait));
        }
    }
    return switches;
}

} // namespace populace::ablation
