// Implements `Matching`, the first thing that is worked out when a save is loaded into content that has changed. It
// compares the save's manifest (its lists of names) with the present content, and maps each saved row to a present row
// or to nothing. Names are matched as they are, or through `renamed_from`. What was renamed or has gone is reported as
// a repair. A name with `#`, such as "shop#3", is that of a generated place.

#include "save/matching.hpp"

#include "core/text.hpp"
#include "features/posts/queries.hpp"

#include <unordered_map>

namespace populace::save {
namespace {

/// A section of the world files, with the word for one of its entries in messages.
struct Section {
    const char* key;
    const char* noun;
};

/// Returns the present name of something that has been renamed since the save, and otherwise nothing. A generated place
/// follows its kind: renaming "shop" to "store" turns "shop#3" into "store#3".
std::optional<std::string> new_name(const Manifest& manifest, const Content& content, Section section,
                                    const std::string& name) {
    if (content.renamed.empty()) {
        return std::nullopt;
    }
    const std::size_t mark = std::min(name.find('#'), name.size());
    const auto found = content.renamed.find(cat(mark < name.size() ? "kinds" : section.key, ".", name.substr(0, mark)));
    if (found == content.renamed.end() ||
        std::ranges::binary_search(manifest.renames, cat(found->first, ">", found->second))) {
        return std::nullopt;
    }
    return found->second + name.substr(mark);
}

/// Returns the row in `present` of each name in `saved`, and reports those that were renamed or have gone.
Matching::Rows match(const Manifest& manifest, const Content& content, Section section,
                     const std::vector<std::string>& saved, const std::vector<std::string>& present, Report& report) {
    // Nothing iterates over this, so its order cannot matter.
    std::unordered_map<std::string_view, std::size_t> rows;
    for (std::size_t row = 0; row < present.size(); ++row) {
        rows.emplace(present[row], row);
    }
    const auto row_of = [&rows](std::string_view name) {
        const auto found = rows.find(name);
        return found == rows.end() ? std::nullopt : std::optional(found->second);
    };
    // Renamed things take their rows first, so that two may swap names. Variants of an activity share one name.
    std::map<std::size_t, std::string_view> claimed;
    Matching::Rows result(saved.size());
    for (std::size_t i = 0; i < saved.size(); ++i) {
        const std::optional<std::string> renamed = new_name(manifest, content, section, saved[i]);
        const std::optional<std::size_t> row = renamed ? row_of(*renamed) : std::nullopt;
        result[i] = row && claimed.emplace(*row, saved[i]).first->second == saved[i] ? row : std::nullopt;
    }
    std::size_t generated_gone = 0;
    for (std::size_t i = 0; i < saved.size(); ++i) {
        const bool generated = saved[i].find('#') != std::string::npos;
        if (result[i] && !generated) {
            report.repair(
                cat("the ", section.noun, " ", in_quotes(saved[i]), " is now ", in_quotes(present[*result[i]])));
        } else if (!result[i]) {
            const std::optional<std::size_t> row = row_of(saved[i]);
            result[i] = row && !claimed.contains(*row) ? row : std::nullopt;
        }
        generated_gone += !result[i] && generated && saved[i].front() != '#' ? 1U : 0U;
        if (!result[i] && !generated) {
            report.repair(cat("the ", section.noun, " ", in_quotes(saved[i]), " has gone"));
        }
    }
    if (generated_gone > 0) {
        report.repair(cat(generated_gone, " of the generated places have gone"));
    }
    return result;
}

/// Returns the present position of each saved slot of a place. Slots of one name are told apart by their anchor and
/// offset, then by just one of those, and last by their order.
Matching::Rows match_slots(const std::vector<Manifest::SavedSlot>& saved, const Map& map,
                           const std::vector<Slot>& present) {
    Matching::Rows rows(saved.size());
    std::vector<bool> taken(present.size());
    for (const auto& [by_anchor, by_offset] : {std::pair{true, true}, {true, false}, {false, true}, {false, false}}) {
        for (std::size_t was = 0; was < saved.size(); ++was) {
            for (std::size_t row = 0; row < present.size() && !rows[was]; ++row) {
                const Slot& slot = present[row];
                if (!taken[row] && map.slot_names[slot.name] == saved[was].name &&
                    (!by_anchor || slot.anchor == saved[was].anchor) &&
                    (!by_offset || slot.offset.value_or(Point{}) == saved[was].offset)) {
                    rows[was] = row;
                    taken[row] = true;
                }
            }
        }
    }
    return rows;
}

} // namespace

Matching::Matching(const Manifest& saved, const Content& content, const Map& map, Report& report)
    : saved_(saved), map_(map) {
    const auto by_name = [&](Section section, const std::vector<std::string>& names, const auto& rows) {
        return match(saved, content, section, names, names_of(rows), report);
    };
    needs = by_name({"needs", "need"}, saved.needs, content.needs);
    items = by_name({"items", "item"}, saved.items, content.items);
    vars = by_name({"vars", "variable"}, names_of(saved.vars), content.vars);
    weathers = by_name({"weather", "weather"}, saved.weathers, content.climate.weathers);
    stimuli = by_name({"stimuli", "stimulus"}, saved.stimuli, content.stimuli);
    factions = by_name({"factions", "faction"}, saved.factions, content.factions);
    areas = by_name({"areas", "area"}, saved.areas, map.areas);
    rules = by_name({"rules", "rule"}, saved.rules, content.rules);
    activities = by_name({"activities", "activity"}, names_of(saved.activities), content.activities);
    posts = by_name({"posts", "post"}, names_of(saved.posts), content.posts);
    archetypes = by_name({"people", "entry of people"}, names_of(saved.archetypes), content.archetypes);
    places = by_name({"places", "place"}, saved.places, map.places);
    extra_kinds = by_name({"extras", "kind of extra"}, saved.extra_kinds, content.spawning.kinds);
    scripts = by_name({"scenes", "scene"}, names_of(saved.scripts), content.scripts);

    post_instances = sites(saved.post_instances, posts, posts::post_sites(content, map));
    for (std::size_t i = 0; i < post_instances.size(); ++i) {
        const std::size_t post = saved.post_instances[i].row;
        if (post_instances[i] && content.posts[*posts[post]].fingerprint != saved.posts[post].fingerprint) {
            post_instances[i].reset();
        }
    }
    for (std::size_t i = 0; i < scripts.size(); ++i) {
        if (scripts[i] && (content.scripts[*scripts[i]].fingerprint != saved.scripts[i].fingerprint ||
                           content.scripts[*scripts[i]].words != saved.scripts[i].words)) {
            scripts[i].reset();
        }
    }
    for (std::size_t i = 0; i < vars.size(); ++i) {
        if (vars[i] && (content.vars[*vars[i]].owner != saved.vars[i].owner ||
                        content.vars[*vars[i]].type != saved.vars[i].type)) {
            report.repair(
                cat("the variable ", in_quotes(saved.vars[i].name), " has another owner or type, and starts afresh"));
            vars[i].reset();
        }
    }
    match_people(content, report);
}

/// A person of the files keeps their number within their entry, if its present count reaches that far.
void Matching::match_people(const Content& content, Report& report) {
    std::vector<std::uint32_t> before(content.archetypes.size());
    for (std::size_t i = 0; i < archetypes.size(); ++i) {
        const Archetype* archetype = archetypes[i] ? &content.archetypes[ArchetypeId(*archetypes[i])] : nullptr;
        for (std::uint32_t member = 0; member < saved_.archetypes[i].count; ++member) {
            people.add(archetype != nullptr && member < archetype->count ? PersonId(archetype->first + member)
                                                                         : PersonId{});
        }
        if (archetype != nullptr) {
            before[*archetypes[i]] = saved_.archetypes[i].count;
        }
    }
    for (const ArchetypeId id : content.archetypes.ids()) {
        if (const Archetype& archetype = content.archetypes[id]; archetype.count != before[id.index]) {
            report.repair(before[id.index] == 0 ? cat("the entry of people ", in_quotes(archetype.name), " is new")
                                                : cat("the count of ", in_quotes(archetype.name), " has gone from ",
                                                      before[id.index], " to ", archetype.count));
        }
    }
}

std::optional<std::size_t> Matching::slot(PlaceId saved, std::size_t position) const {
    const PlaceId present = place(saved);
    if (!present) {
        return std::nullopt;
    }
    const std::vector<Slot>& slots = map_.fitting_of(present).slots;
    // A save of format 1 does not describe its slots, so they are matched by order.
    if (saved_.fittings.empty()) {
        return position < slots.size() ? std::optional(position) : std::nullopt;
    }
    const FittingId fitting = saved_.ground[saved.index].fitting;
    const auto [known, fresh] = slots_.try_emplace({fitting, map_.places[present].fitting});
    if (fresh) {
        known->second = match_slots(saved_.fittings[fitting.index], map_, slots);
    }
    return position < known->second.size() ? known->second[position] : std::nullopt;
}

Matching::Rows Matching::sites(const std::vector<Site>& saved, const Rows& owners,
                               const std::vector<Site>& present) const {
    Rows rows;
    for (const Site& site : saved) {
        const Site wanted{static_cast<std::uint32_t>(owners[site.row].value_or(UINT32_MAX)), place(site.place)};
        const auto found = std::ranges::lower_bound(present, wanted);
        rows.push_back(found != present.end() && *found == wanted
                           ? std::optional(static_cast<std::size_t>(found - present.begin()))
                           : std::nullopt);
    }
    return rows;
}

} // namespace populace::save
