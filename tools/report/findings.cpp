// The report's "What looks wrong" section, with a `why` command for each finding.
#include "common/wording.hpp"
#include "report/markup.hpp"
#include "report/page.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <set>

namespace populace::tools::report {
namespace {

constexpr double long_spell = 2 * hour;
constexpr double failing_share = 0.25;
constexpr std::uint64_t fewest_failures = 5;
constexpr double full_share = 0.9;
constexpr double walking_share = 0.25;
constexpr std::size_t most_of_a_kind = 5;

struct Finding {
    double size; ///< Findings of one kind are sorted by this, largest first.
    std::string subject;
    std::string text;
    Sighting example;
};
using Findings = std::vector<Finding>;

/// Warns of anything that would keep `why` from repeating this run.
std::string caveats(const Invocation& invocation) {
    std::string html;
    if (invocation.has_unrecorded_observers) {
        html += note("This run had observers, which change small things, and these commands have none. Add --record "
                     "FILE to the run to get commands that repeat it.");
    }
    if (invocation.replaced_its_save) {
        html += note("This run replaced the save that it began from, and these commands need the earlier one.");
    }
    return html;
}

std::string role_name(const Evidence& run, std::size_t role) {
    return run.simulation.name(POPULACE_ROLES, static_cast<std::int32_t>(role));
}

std::string spell_text(const Rut& rut) { return duration_text(std::round(rut.longest / 60) * 60); }

Findings early_deaths(const Evidence& run) {
    Findings found;
    for (const auto& [kind, record] : run.recorder.deaths) {
        if (const auto& [role, cause] = kind; !run.recorder.intent.expects_death(role, cause)) {
            found.push_back({static_cast<double>(record.count), run.simulation.name(POPULACE_ROLES, role),
                             fmt::format("{} died of {}. The first was {}.", record.count, cause, record.first.who),
                             record.first});
        }
    }
    return found;
}

Findings pinned_needs(const Evidence& run) {
    Findings found;
    std::int32_t need = 0;
    for (const Rut& rut : run.recorder.pinned) {
        if (const char* name = run.simulation.name(POPULACE_NEEDS, need++); rut.longest >= long_spell) {
            found.push_back(
                {rut.seconds, name,
                 fmt::format("It is at the bottom for {} of everyone's time, and for {} on end for {}.",
                             percent_text(rut.seconds / run.summary.person_seconds()), spell_text(rut), rut.worst.who),
                 rut.worst});
        }
    }
    return found;
}

Findings long_idling(const Evidence& run) {
    Findings found;
    for (std::size_t i = 0; i < run.recorder.roles.size(); ++i) {
        if (const RoleRecord& role = run.recorder.roles[i];
            role.idle.longest >= long_spell || (role.seconds > 0 && role.idle.seconds >= 0.1 * role.seconds)) {
            found.push_back({role.idle.seconds, role_name(run, i),
                             fmt::format("Everything is ruled out for {} of their time, and for {} on end for {}.",
                                         percent_text(role.idle.seconds / role.seconds), spell_text(role.idle),
                                         role.idle.worst.who),
                             role.idle.worst});
        }
    }
    return found;
}

Findings much_walking(const Evidence& run) {
    Findings found;
    for (std::size_t i = 0; i < run.recorder.roles.size(); ++i) {
        if (const RoleRecord& role = run.recorder.roles[i];
            run.length() >= day / 4 && role.on_foot.seconds > walking_share * role.seconds) {
            found.push_back({role.on_foot.seconds, role_name(run, i),
                             fmt::format("They walk for {} of their time, and {} for about {} on end.",
                                         percent_text(role.on_foot.seconds / role.seconds), role.on_foot.worst.who,
                                         spell_text(role.on_foot)),
                             role.on_foot.worst});
        }
    }
    return found;
}

Findings failing_activities(const Evidence& run) {
    Findings found;
    const std::vector<populace_tally> totals = run.summary.totals();
    for (std::size_t i = 0; i < run.recorder.activities.size(); ++i) {
        const ActivityRecord& record = run.recorder.activities[i];
        const populace_tally& total = totals[i];
        const auto failed = static_cast<double>(total.failed);
        const auto ended = static_cast<double>(total.done + total.failed + total.aborted);
        const std::array examples{record.failed, record.stalled, record.seen, record.passed_over};
        const auto example = std::ranges::find_if(examples, [](const Sighting& each) { return !each.who.empty(); });
        if (total.failed >= fewest_failures && failed >= failing_share * ended) {
            found.push_back({failed, run.summary.row_name(i),
                             fmt::format("It failed {} times in {}, or {}.", whole_text(failed), whole_text(ended),
                                         percent_text(failed / ended)),
                             example != examples.end() ? *example : run.recorder.nearest_to({})});
        } else if (!record.stalled.who.empty()) {
            found.push_back({failed, run.summary.row_name(i),
                             fmt::format("It ended as soon as {} began it.", record.stalled.who), record.stalled});
        }
    }
    return found;
}

/// Finds activities that never started, except those that nobody has and those that cannot start by choice. If the run
/// is too short to judge one, its name goes to `unjudged` instead.
Findings unchosen_activities(const Evidence& run, std::set<std::string>& unjudged) {
    Findings found;
    const std::vector<populace_tally> totals = run.summary.totals();
    for (std::size_t i = 0; run.length() >= day && i < run.recorder.activities.size(); ++i) {
        const ActivityRecord& record = run.recorder.activities[i];
        if (totals[i].started == 0 && totals[i].seconds + totals[i].walking_seconds == 0 &&
            !record.passed_over.who.empty() && !record.ruled_out.starts_with("it only starts")) {
            if (run.length() < run.recorder.intent.activity_shows_within(run.summary.row_name(i))) {
                unjudged.insert(run.summary.row_name(i));
                continue;
            }
            found.push_back(
                {record.ruled_out.empty() ? 1.0 : 0.0, run.summary.row_name(i),
                 record.ruled_out.empty()
                     ? fmt::format("It was open to {}, but other things came first.", record.passed_over.who)
                     : fmt::format("For {}, {}.", record.passed_over.who, shortened(record.ruled_out, 200)),
                 record.passed_over});
        }
    }
    return found;
}

Findings full_places(const Evidence& run) {
    std::map<std::size_t, Finding> by_kind;
    const std::vector<Occupancy::Use> kinds = run.recorder.occupancy.kinds();
    for (const Occupancy::Site& site : run.recorder.occupancy.sites()) {
        if (site.use.open >= long_spell && site.use.full >= full_share * site.use.open) {
            const auto [entry, first] =
                by_kind.try_emplace(site.kind, Finding{0, kinds[site.kind].name, site.use.name, {}});
            entry->second.size += site.weight;
            if (first) {
                entry->second.example = run.recorder.nearest_to(site.position);
            }
        }
    }
    Findings found;
    for (auto& [kind, finding] : by_kind) {
        finding.text = fmt::format("No slot is free for {} of the open time or more, at {} of {}, such as {}.",
                                   percent_text(full_share), whole_text(finding.size), whole_text(kinds[kind].places),
                                   finding.text);
        found.push_back(finding);
    }
    return found;
}

Findings unused_places(const Evidence& run, std::set<std::string>& unjudged) {
    Findings found;
    const Occupancy& occupancy = run.recorder.occupancy;
    const std::vector<Occupancy::Use> kinds = occupancy.kinds();
    for (std::size_t kind = 0; run.length() >= day && kind < kinds.size(); ++kind) {
        if (const Occupancy::Use& use = kinds[kind]; !occupancy.was_visited(kind) && use.open > 0) {
            if (run.length() < run.recorder.intent.kind_shows_within(use.name)) {
                unjudged.insert(use.name);
                continue;
            }
            const auto site = std::ranges::find(occupancy.sites(), kind, &Occupancy::Site::kind);
            const Sighting example = run.recorder.nearest_to(site->position);
            found.push_back(
                {use.places, use.name,
                 fmt::format("Nobody was seen at {}. {} ended the run nearest {}.",
                             use.places < 1.5 ? "the one place of this kind" : "any of the " + whole_text(use.places),
                             example.who, use.places < 1.5 ? "it" : "one"),
                 example});
        }
    }
    return found;
}

std::string findings_html(const Evidence& run, std::string_view heading, Findings findings) {
    std::erase_if(findings, [](const Finding& finding) { return finding.example.who.empty(); });
    std::ranges::stable_sort(findings, std::greater{}, &Finding::size);
    std::string html = findings.empty() ? "" : fmt::format("<dt>{}</dt>\n", heading);
    std::string more;
    for (std::size_t i = 0; i < findings.size(); ++i) {
        (i < most_of_a_kind ? html : more) +=
            fmt::format("<dd><b>{}</b> {}<code>{}</code></dd>\n", escaped(findings[i].subject),
                        escaped(findings[i].text), escaped(run.invocation.why_line(findings[i].example)));
    }
    return more.empty() ? html
                        : fmt::format("{}<dd><details><summary>{} more</summary><dl>{}</dl></details></dd>\n", html,
                                      findings.size() - most_of_a_kind, more);
}

} // namespace

std::string findings_section(const Evidence& run) {
    if (run.summary.person_seconds() <= 0) {
        return {};
    }
    std::set<std::string> unjudged;
    const std::string html = findings_html(run, "Early deaths", early_deaths(run)) +
                             findings_html(run, "Needs at the bottom", pinned_needs(run)) +
                             findings_html(run, "Nothing to do", long_idling(run)) +
                             findings_html(run, "Often failing", failing_activities(run)) +
                             findings_html(run, "Much walking", much_walking(run)) +
                             findings_html(run, "Always full", full_places(run)) +
                             findings_html(run, "Never chosen", unchosen_activities(run, unjudged)) +
                             findings_html(run, "Never used", unused_places(run, unjudged));
    std::string length;
    if (run.length() < 7 * day) {
        length = run.length() < day ? " What is never chosen or used is listed only after a day or more."
                                    : " A run of under a week may miss what happens only on some days.";
    }
    if (!unjudged.empty()) {
        length += fmt::format(" These have not shown yet, and the world says that they may take longer: {}.",
                              fmt::join(unjudged, ", "));
    }
    return html.empty() ? note(fmt::format("Nothing was found.{}", length))
                        : note(fmt::format("Some of these may be as you intend. Each command explains an example; run "
                                           "it from the same folder.{}",
                                           length)) +
                              caveats(run.invocation) + fmt::format("<dl class=\"findings\">{}</dl>\n", html);
}

} // namespace populace::tools::report
