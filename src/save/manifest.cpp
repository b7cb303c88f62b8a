// Builds the two things that a save holds besides the state, so that it can be loaded into content that has changed.
// The manifest names everything that the state refers to by number. The derived state is what only the saving world can
// work out, such as the level of each need at this instant. The audit of a loaded state also uses a manifest, for the
// sizes of tables.

#include "save/manifest.hpp"

#include "core/text.hpp"
#include "features/posts/queries.hpp"
#include "features/rules/queries.hpp"
#include "model/module.hpp"
#include "sim/need_curves.hpp"

namespace populace::save {
namespace {

Manifest::SavedArchetype describe(const Content& content, const Archetype& archetype) {
    Manifest::SavedArchetype saved{archetype.name, archetype.first, archetype.count, {}, {}};
    for (const Option& option : archetype.options) {
        saved.options.push_back(option.activity);
        // Columns of daily counts are numbered in order of first use, so this lists each of them once.
        if (option.counter == saved.counted.size()) {
            saved.counted.push_back(content.activities[option.activity].base);
        }
    }
    return saved;
}

} // namespace

Manifest manifest_of(const Content& content, const Map& map) {
    Manifest manifest;
    manifest.scale = content.scale;
    manifest.needs = names_of(content.needs);
    manifest.items = names_of(content.items);
    manifest.weathers = names_of(content.climate.weathers);
    manifest.stimuli = names_of(content.stimuli);
    manifest.factions = names_of(content.factions);
    manifest.areas = names_of(map.areas);
    manifest.ground.reserve(map.places.size());
    manifest.places = names_of(map.places);
    for (const Place& place : map.places) {
        manifest.ground.push_back({place.position, place.area, place.fitting});
    }
    manifest.rules = names_of(content.rules);
    for (std::uint32_t row = 0; row < content.rules.size(); ++row) {
        if (content.rules[row].owner == goods::Owner::person) {
            manifest.personal_rules.push_back(row);
        }
    }
    for (const goods::Var& var : content.vars) {
        manifest.vars.push_back({var.name, var.owner, var.type, static_cast<std::uint32_t>(var.column),
                                 var.words ? *var.words : std::vector<std::string>{}});
    }
    for (const Activity& activity : content.activities) {
        manifest.activities.push_back({activity.name, activity.fingerprint});
    }
    for (const posts::Post& post : content.posts) {
        manifest.posts.push_back({post.name, post.fingerprint});
    }
    for (const Archetype& archetype : content.archetypes) {
        manifest.archetypes.push_back(describe(content, archetype));
    }
    for (const auto& [former, name] : content.renamed) {
        manifest.renames.push_back(cat(former, ">", name));
    }
    std::ranges::sort(manifest.renames);
    manifest.post_instances = posts::post_sites(content, map);
    manifest.watched = rules::rule_sites(content, map);
    manifest.extra_kinds = names_of(content.spawning.kinds);
    manifest.looks = content.looks;
    manifest.slot_names = map.slot_names;
    for (const Fitting& fitting : map.fittings) {
        std::vector<Manifest::SavedSlot>& slots = manifest.fittings.emplace_back();
        for (const Slot& slot : fitting.slots) {
            slots.push_back({map.slot_names[slot.name], slot.anchor, slot.offset.value_or(Point{})});
        }
    }
    for (const scenes::Script& script : content.scripts) {
        manifest.scripts.push_back({script.name, script.fingerprint, script.words});
    }
    manifest.explored_cell = content.society.cell;
    return manifest;
}

DerivedState derive_state(const Content& content, const Map& map, const State& state) {
    // The stored levels date from each person's last update, so bring a copy of them up to the present.
    DerivedState derived{state.needs.values, {}};
    for (const PersonId id : state.people.ids()) {
        NeedCurves(content, state, id)
            .advance(std::span(derived.needs).subspan(id.index * state.needs.width, state.needs.width));
    }
    call_modules(content.modules, &Module::prepare_save, content, map, state, derived);
    return derived;
}

} // namespace populace::save
