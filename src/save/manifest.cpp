#include "save/manifest.hpp"

#include "core/text.hpp"
#include "people/goods.hpp"
#include "people/needs.hpp"

namespace populace {
namespace {

Manifest::SavedCohort describe(const Definitions& definitions, const Cohort& cohort) {
    Manifest::SavedCohort saved{cohort.name, cohort.first, cohort.count, {}, {}};
    for (const Option& option : cohort.options) {
        saved.options.push_back(option.activity);
        if (option.counter == saved.counted.size()) {
            saved.counted.push_back(definitions.activities[option.activity].base);
        }
    }
    return saved;
}

void add_pledges(const Definitions& definitions, const State& state, const Shelved& work,
                 std::vector<Reckoning::Pledge>& pledges) {
    if (work.batch.status != Batch::Status::open) {
        return;
    }
    WorldFacts facts(definitions, state, work.person);
    facts.place = work.batch.place;
    const Dealing dealing(facts, definitions.activities[work.frame.activity].stages[work.frame.stage].deeds);
    for (std::size_t i = 0; i < dealing.deeds.uses.size(); ++i) {
        const Amount& amount = dealing.deeds.uses[i];
        pledges.push_back({work.person, work.owner, dealing.source(work.batch.from_place, i).place,
                           static_cast<std::uint32_t>(amount.of), dealing.wanted(amount)});
    }
}

} // namespace

Manifest manifest_of(const Definitions& definitions) {
    Manifest manifest;
    manifest.scale = definitions.scale;
    manifest.needs = names_of(definitions.needs);
    manifest.items = names_of(definitions.items);
    manifest.weathers = names_of(definitions.climate.weathers);
    manifest.stimuli = names_of(definitions.stimuli);
    manifest.areas = names_of(definitions.map.areas);
    manifest.ground.reserve(definitions.map.places.size());
    manifest.places = names_of(definitions.map.places);
    for (const Place& place : definitions.map.places) {
        manifest.ground.push_back({place.position, place.area, place.fitting});
    }
    manifest.rules = names_of(definitions.rules);
    for (std::uint32_t row = 0; row < definitions.rules.size(); ++row) {
        if (definitions.rules[row].owner == Owner::person) {
            manifest.personal_rules.push_back(row);
        }
    }
    for (const Var& var : definitions.vars) {
        manifest.vars.push_back({var.name, var.owner, var.type, static_cast<std::uint32_t>(var.column),
                                 var.words ? *var.words : std::vector<std::string>{}});
    }
    for (const Activity& activity : definitions.activities) {
        manifest.activities.push_back({activity.name, activity.fingerprint});
    }
    for (const Post& post : definitions.posts) {
        manifest.posts.push_back({post.name, post.fingerprint});
    }
    for (const Cohort& cohort : definitions.cohorts) {
        manifest.cohorts.push_back(describe(definitions, cohort));
    }
    for (const auto& [former, name] : definitions.renamed) {
        manifest.renames.push_back(cat(former, ">", name));
    }
    std::ranges::sort(manifest.renames);
    manifest.stations = post_sites(definitions);
    manifest.watched = rule_sites(definitions);
    manifest.extra_kinds = names_of(definitions.spawning.kinds);
    manifest.looks = definitions.looks;
    manifest.slot_names = definitions.map.slot_names;
    for (const Fitting& fitting : definitions.map.fittings) {
        std::vector<Manifest::SavedSlot>& slots = manifest.fittings.emplace_back();
        for (const Slot& slot : fitting.slots) {
            slots.push_back({definitions.map.slot_names[slot.name], slot.anchor, slot.offset.value_or(Point{})});
        }
    }
    for (const Script& script : definitions.scripts) {
        manifest.scripts.push_back({script.name, script.fingerprint, script.words});
    }
    manifest.explored_cell = definitions.society.cell;
    return manifest;
}

Reckoning reckon(const Definitions& definitions, const State& state) {
    Reckoning reckoning{state.needs.values, {}};
    for (const PersonId id : state.people.ids()) {
        NeedCurves(definitions, state, id)
            .advance(std::span(reckoning.needs).subspan(id.index * state.needs.width, state.needs.width));
        const Person& person = state.people[id];
        for (std::size_t depth = 0; definitions.has_work && depth <= person.depth; ++depth) {
            const Frame& frame = depth == person.depth ? person.top : state.paused_of(id)[depth];
            add_pledges(definitions, state,
                        {id, Reckoning::Pledge::on_stack, {}, frame, state.annexes.batches[state.annex_of(id)][depth]},
                        reckoning.pledges);
        }
    }
    for (const Shelved& work : state.orders.shelved) {
        add_pledges(definitions, state, work, reckoning.pledges);
    }
    return reckoning;
}

} // namespace populace
