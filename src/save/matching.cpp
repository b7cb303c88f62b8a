#include "save/matching.hpp"

#include "core/text.hpp"

#include <set>
#include <unordered_map>

namespace populace {
namespace {

struct Section {
    const char* key;
    const char* noun;
};

/// The name that something has now, if it says that it was renamed. A generated place follows its kind.
std::optional<std::string> new_name(const Definitions& definitions, Section section, const std::string& name) {
    if (definitions.renamed.empty()) {
        return std::nullopt;
    }
    const std::size_t mark = std::min(name.find('#'), name.size());
    const auto found =
        definitions.renamed.find(cat(mark < name.size() ? "kinds" : section.key, ".", name.substr(0, mark)));
    return found == definitions.renamed.end() ? std::nullopt : std::optional(found->second + name.substr(mark));
}

Matching::Rows match(const Definitions& definitions, Section section, const std::vector<std::string>& saved,
                     const std::vector<std::string>& present, Report& report) {
    // Nothing iterates over this, so its order cannot matter.
    std::unordered_map<std::string_view, std::size_t> rows;
    for (std::size_t row = 0; row < present.size(); ++row) {
        rows.emplace(present[row], row);
    }
    const auto row_of = [&rows](std::string_view name) {
        const auto found = rows.find(name);
        return found == rows.end() ? std::nullopt : std::optional(found->second);
    };
    // A save that has the new name too was made after the renaming, and the old name is something else by now.
    const std::set<std::string_view> names = definitions.renamed.empty()
                                                 ? std::set<std::string_view>{}
                                                 : std::set<std::string_view>(saved.begin(), saved.end());
    std::map<std::size_t, std::string_view> claimed;
    Matching::Rows result;
    for (const std::string& name : saved) {
        const std::optional<std::string> renamed = new_name(definitions, section, name);
        const std::optional<std::size_t> row = renamed && !names.contains(*renamed) ? row_of(*renamed) : std::nullopt;
        if (row && claimed.emplace(*row, name).first->second == name) {
            report.repair(cat("the ", section.noun, " ", in_quotes(name), " is now ", in_quotes(*renamed)));
            result.push_back(row);
        } else if (!result.emplace_back(row_of(name))) {
            report.repair(cat("the ", section.noun, " ", in_quotes(name), " has gone"));
        }
    }
    return result;
}

} // namespace

Matching::Matching(const Manifest& saved, const Definitions& definitions, Report& report) {
    const auto by_name = [&](Section section, const std::vector<std::string>& names, const auto& rows) {
        return match(definitions, section, names, names_of(rows), report);
    };
    needs = by_name({"needs", "need"}, saved.needs, definitions.needs);
    items = by_name({"items", "item"}, saved.items, definitions.items);
    vars = by_name({"vars", "variable"}, names_of(saved.vars), definitions.vars);
    weathers = by_name({"weather", "weather"}, saved.weathers, definitions.climate.weathers);
    areas = by_name({"areas", "area"}, saved.areas, definitions.map.areas);
    rules = by_name({"rules", "rule"}, saved.rules, definitions.rules);
    activities = by_name({"activities", "activity"}, names_of(saved.activities), definitions.activities);
    posts = by_name({"posts", "post"}, names_of(saved.posts), definitions.posts);
    cohorts = by_name({"people", "entry of people"}, names_of(saved.cohorts), definitions.cohorts);
    places = by_name({"places", "place"}, saved.places, definitions.map.places);

    for (std::size_t i = 0; i < vars.size(); ++i) {
        if (vars[i] && (definitions.vars[*vars[i]].owner != saved.vars[i].owner ||
                        definitions.vars[*vars[i]].type != saved.vars[i].type)) {
            report.repair(
                cat("the variable ", in_quotes(saved.vars[i].name), " has another owner or type, and starts afresh"));
            vars[i].reset();
        }
    }
    std::vector<std::uint32_t> before(definitions.cohorts.size());
    for (std::size_t i = 0; i < cohorts.size(); ++i) {
        const Cohort* cohort = cohorts[i] ? &definitions.cohorts[CohortId(*cohorts[i])] : nullptr;
        for (std::uint32_t member = 0; member < saved.cohorts[i].count; ++member) {
            people.add(cohort != nullptr && member < cohort->count ? PersonId(cohort->first + member) : PersonId{});
        }
        if (cohort != nullptr) {
            before[*cohorts[i]] = saved.cohorts[i].count;
        }
    }
    for (const CohortId id : definitions.cohorts.ids()) {
        if (const Cohort& cohort = definitions.cohorts[id]; cohort.count != before[id.index]) {
            report.repair(cat(in_quotes(cohort.name), " has ", cohort.count, " in it, and had ", before[id.index]));
        }
    }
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

} // namespace populace
