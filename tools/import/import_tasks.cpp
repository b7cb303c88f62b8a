// Turns a task table into needs, activities and people, using the recipes for what the table omits.
#include "import/import_tasks.hpp"

#include "common/worlds.hpp"
#include "import/recipes.hpp"
#include "import/shared/draft.hpp"
#include "import/task_table.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace populace::tools {
namespace {

using Task = TaskTable::Task;

constexpr std::string_view tasks_name = "tasks.generated.toml";
/// Tasks of the working period become jobs. The free period is whatever time the other periods leave.
constexpr const char* working_period = "work";
constexpr const char* free_period = "free";
/// A person has at most 64 activities, and one of them is the job.
constexpr std::size_t most_shared_tasks = 63;

/// Returns the periods that the template's setting.toml defines, and the free period.
std::vector<std::string> periods_of(const File& setting) {
    std::vector<std::string> periods;
    bool inside = false;
    for (const std::string& line : pieces_of(setting.bytes, "\r\n")) {
        if (line.starts_with('[')) {
            inside = line == "[periods]";
        } else if (inside && !line.starts_with('#')) {
            periods.emplace_back(key_on(line));
        }
    }
    periods.emplace_back(free_period);
    return periods;
}

bool raises_a_need(const Task& task) {
    return std::ranges::any_of(task.effects, [](const auto& effect) { return effect.second > 0; });
}

/// Respells known names as the recipes do, and assigns periods to the tasks that have none.
void complete(TaskTable& table, const Recipes& recipes, const std::vector<std::string>& periods) {
    for (auto& [letters, need] : table.needs) {
        need.key = recipes.spelling(need.key);
    }
    for (auto& [letters, task] : table.tasks) {
        task.key = recipes.spelling(task.key);
        if (!task.periods.empty()) {
            continue;
        }
        if (std::ranges::count(periods, task.key) > 0) {
            task.periods = {task.key};
        } else if (raises_a_need(task)) {
            task.periods = {periods.begin(), periods.end()};
        } else {
            task.periods = {working_period};
        }
    }
}

/// Returns "job", "duty" or "pastime", each of which is also a kind of recipe.
std::string_view kind_of(const Task& task) {
    if (task.periods.contains(working_period) && (task.periods.size() == 1 || !raises_a_need(task))) {
        return "job";
    }
    return task.periods.size() == 1 && !task.periods.contains(free_period) ? "duty" : "pastime";
}

std::vector<std::string> keys_of(const TaskTable& table, std::string_view kind) {
    std::vector<std::string> keys;
    for (const auto& [letters, task] : table.tasks) {
        if (kind_of(task) == kind) {
            keys.push_back(task.key);
        }
    }
    return keys;
}

void check_shared_tasks(const TaskTable& table, const std::string& file) {
    std::map<std::size_t, Position> shared;
    for (const auto& [letters, task] : table.tasks) {
        if (kind_of(task) != "job") {
            shared[task.where.line] = task.where;
        }
    }
    if (shared.size() > most_shared_tasks) {
        refuse(file, std::next(shared.begin(), most_shared_tasks)->second,
               fmt::format("a table has at most {} tasks that are not jobs; remove some", most_shared_tasks));
    }
}

std::string toml_key(const std::string& key) { return is_ascii(key) ? key : toml_text(key); }

std::string toml_list(const auto& texts) {
    std::vector<std::string> items;
    std::ranges::transform(texts, std::back_inserter(items), toml_text);
    return fmt::format("[{}]", fmt::join(items, ", "));
}

void add_needs(Draft& draft, const TaskTable& table, const Recipes& recipes) {
    constexpr std::string_view influence = "influence.";
    for (const auto& [letters, need] : table.needs) {
        draft.entries.push_back({"needs." + toml_key(need.key), recipes.lines("need", need.key, need.key)});
        for (const std::string& kind : recipes.kinds(influence)) {
            if (std::string lines = recipes.lines(kind, need.key, need.key); !lines.empty()) {
                draft.entries.push_back(
                    {fmt::format("influences.{}_on_{}", kind.substr(influence.size()), need.key), std::move(lines)});
            }
        }
    }
}

void add_activities(Draft& draft, const TaskTable& table, const Recipes& recipes, std::size_t periods) {
    for (const auto& [letters, task] : table.tasks) {
        std::vector<std::string> effects;
        std::string raised_most;
        double most = 0;
        for (const auto& [need, rate] : task.effects) {
            if (rate > most) {
                most = rate;
                raised_most = table.needs.at(need).key;
            }
            if (rate != 0) {
                effects.push_back(fmt::format("{} = {}", toml_key(table.needs.at(need).key), rate));
            }
        }
        std::string lines = effects.empty() ? "" : fmt::format("effects = {{ {} }}\n", fmt::join(effects, ", "));
        lines += task.periods.size() < periods ? fmt::format("periods = {}\n", toml_list(task.periods)) : "";
        draft.entries.push_back(
            {"activities." + toml_key(task.key), lines + recipes.lines(kind_of(task), task.key, raised_most)});
    }
}

void add_people(Draft& draft, const TaskTable& table, const Recipes& recipes) {
    std::vector<std::string> shared = keys_of(table, "duty");
    std::ranges::copy(keys_of(table, "pastime"), std::back_inserter(shared));
    const std::vector<std::string> jobs = keys_of(table, "job");
    for (const std::string& job : jobs) {
        std::vector<std::string> activities{job};
        activities.insert(activities.end(), shared.begin(), shared.end());
        draft.entries.push_back(
            {"people." + toml_key(job),
             fmt::format("{}activities = {}\n", recipes.lines("workers", job), toml_list(activities))});
    }
    if (jobs.empty()) {
        draft.entries.push_back({"people.residents", fmt::format("{}activities = {}\n", recipes.lines("residents", ""),
                                                                 toml_list(shared))});
    }
}

std::string listed(std::string_view heading, const std::vector<std::string>& names) {
    return names.empty() ? "" : fmt::format("  {}: {}\n", heading, fmt::join(names, ", "));
}

std::string section(std::string_view heading, const std::string& lines) {
    return lines.empty() ? "" : fmt::format("{}\n{}", heading, lines);
}

/// Returns warnings about things that are valid but often a mistake, such as a need that no task raises.
std::string doubts(const TaskTable& table) {
    std::string text;
    for (const auto& [letters, need] : table.needs) {
        std::size_t named = 0;
        bool raised = false;
        for (const auto& [name, task] : table.tasks) {
            const auto effect = task.effects.find(letters);
            named += effect != task.effects.end() ? 1U : 0U;
            raised = raised || (effect != task.effects.end() && effect->second > 0);
        }
        if (named == 1 && table.tasks.size() > 2 && table.empty_cells == 0) {
            text += fmt::format("  only line {} names the need {}\n", need.where.line, need.key);
        }
        text += raised ? "" : fmt::format("  no task raises {}\n", need.key);
    }
    for (const auto& [letters, task] : table.tasks) {
        if (kind_of(task) == "pastime" && !raises_a_need(task)) {
            text += fmt::format("  {} raises no need, so people will hardly choose it\n", task.key);
        }
    }
    return text + (table.empty_cells > 0 ? fmt::format("  empty cells taken as 0: {}\n", table.empty_cells) : "");
}

std::string describe(const Sheet& sheet, const TaskTable& table) {
    std::vector<std::string> needs;
    needs.reserve(table.needs.size());
    for (const auto& [letters, need] : table.needs) {
        needs.push_back(need.key);
    }
    std::string skipped;
    for (const std::string& line : table.skipped) {
        skipped += fmt::format("  {}\n", line);
    }
    return fmt::format("  read as {}, with {} between cells\n", sheet.encoding,
                       sheet.separator == '\t' ? "tabs" : in_quotes({&sheet.separator, 1})) +
           listed("needs", needs) + listed("jobs", keys_of(table, "job")) +
           listed("everyone's duties", keys_of(table, "duty")) + listed("pastimes", keys_of(table, "pastime")) +
           section("Skipped", skipped) + section("Worth a look", doubts(table));
}

/// Returns the encoding that is given, or else that of the last import, unless the table is plainly Unicode now.
std::string settled_encoding(const File& table, const std::string& given, KeptOptions& kept) {
    const DecodedText plain = decode_text(table.bytes);
    if (plain.declared || (plain.complete && from_utf8(plain.text).size() < plain.text.size())) {
        kept.forget();
    }
    std::vector<KeptOptions::Option> options;
    if (!given.empty()) {
        options.push_back({"--encoding", given});
    }
    options = kept.settle({"--encoding"}, options);
    return options.empty() ? "" : options.back().value.value_or("");
}

} // namespace

std::string import_tasks(const File& table, const std::string& folder, std::uint32_t people,
                         const std::string& encoding, bool forgets) {
    const File setting = template_file("tasks", "setting.toml");
    Draft draft = open_folder(folder, tasks_name, {setting});
    if (forgets) {
        draft.options.forget();
    }
    const Recipes recipes(template_file("tasks", "recipes.txt").bytes);
    const std::vector<std::string> periods = periods_of(setting);

    const Sheet sheet = read_sheet(table, {}, settled_encoding(table, encoding, draft.options));
    TaskTable tasks = read_task_table(sheet, periods);
    const bool inferred = tasks.tasks.begin()->second.periods.empty();
    complete(tasks, recipes, periods);
    check_shared_tasks(tasks, table.name);

    draft.remarks = "# To change an entry, copy all of it to a file of your own and import again.\n";
    if (const std::uint32_t population = people > 0 ? people : draft.earlier_people; population > 0) {
        draft.keys["population"] = std::to_string(population);
    }
    add_needs(draft, tasks, recipes);
    add_activities(draft, tasks, recipes, periods.size());
    add_people(draft, tasks, recipes);
    const std::vector<std::string> theirs = yield_to_designer(draft);
    people = check_draft(draft, people);
    const std::string ending = write_draft(draft);

    return fmt::format("Imported {} into {}\n{}Chose\n  a population of {}\n{}{}{}", table.name, folder,
                       describe(sheet, tasks), people,
                       inferred ? "  each task's periods by its name and effects, as the table gives none\n" : "",
                       listed("what your own files say, and not the table, for", theirs), ending);
}

} // namespace populace::tools
