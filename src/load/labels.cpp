// Reads the keys that any definition (a named entry such as `[roles.smith]`) may have. Its labels are its `tags`, a
// list of words, and `user`, a free-form table for the game. `renamed_from` gives its former names, by which older
// saves find it. `take_labels` removes all three from the tree before the sections are read, so no other reader sees
// them. The world as a whole has a `user` table too, at the top level.

#include "load/reading.hpp"

namespace populace::load {
namespace {

/// Adds each text, number and boolean in the tree under its dotted path, such as "dialogue.greeting". The items of a
/// list are numbered from 1.
void flatten(const toml::Value& value, const std::string& path, Report& report, std::vector<UserValue>& into) {
    if (value.type == toml::Value::Type::text) {
        into.push_back({path, Type::word, 0, toml::Field(&value, report).text()});
    } else if (value.type == toml::Value::Type::number || value.type == toml::Value::Type::boolean) {
        into.push_back(
            {path, value.type == toml::Value::Type::number ? Type::number : Type::condition, value.number, {}});
    }
    for (std::size_t i = 0; i < value.items.size(); ++i) {
        const std::string part = value.is_table() ? value.items[i].key : cat(i + 1);
        flatten(value.items[i], path.empty() ? part : cat(path, ".", part), report, into);
    }
}

/// Moves a definition's `renamed_from` into `Content::renamed`, which maps "section.former_name" to the present name.
void take_former_names(const std::string& section, toml::Value& definition, Report& report, Content& out) {
    const std::optional<toml::Value> names = definition.take("renamed_from");
    for (const toml::Field& name : toml::Field(names ? &*names : nullptr, report).list(limits::generations)) {
        const auto [known, fresh] = out.renamed.emplace(cat(section, ".", name.text()), definition.key);
        if (section == "skills" || section == "goals" || section == "traits") {
            // Saves keep skills, goals and graded traits as variables, so the variable is renamed too.
            out.renamed.emplace(cat("vars.", section, ".", name.text()), cat(section, ".", definition.key));
        }
        if (!fresh) {
            name.fail(
                cat(in_quotes(known->second), " is renamed from ", in_quotes(name.text()), " already; remove one"));
        }
    }
}

/// Sorts the rows by `key` and removes duplicates, keeping the first of each.
template <class Rows, class Key> void settle(Rows& rows, Key key) {
    std::ranges::stable_sort(rows, {}, key);
    const auto repeats = std::ranges::unique(rows, {}, key);
    rows.erase(repeats.begin(), repeats.end());
}

} // namespace

void take_labels(toml::Value& document, toml::Sections sections, Report& report, Content& out) {
    if (const std::optional<toml::Value> user = document.take("user");
        user && !toml::Field(&*user, report).entries(limits::values).empty()) {
        Labels& labels = out.labels["world."];
        flatten(*user, "", report, labels.user);
        settle(labels.user, &UserValue::key);
    }
    for (toml::Value& section : document.items) {
        for (toml::Value& definition :
             toml::is_section(sections, section.key) ? std::span(section.items) : std::span<toml::Value>{}) {
            take_former_names(section.key, definition, report, out);
            const std::optional<toml::Value> tags = definition.take("tags");
            const std::optional<toml::Value> user = definition.take("user");
            if (!tags && !user) {
                continue;
            }
            Labels& labels = out.labels[cat(section.key, ".", definition.key)];
            for (const toml::Field& tag : toml::Field(tags ? &*tags : nullptr, report).list(limits::tags)) {
                out.tags.push_back(labels.tags.emplace_back(tag.text()));
            }
            if (user && !toml::Field(&*user, report).entries(limits::values).empty()) {
                flatten(*user, "", report, labels.user);
            }
            settle(labels.tags, std::identity{});
            settle(labels.user, &UserValue::key);
        }
    }
    settle(out.tags, std::identity{});
    if (out.tags.size() > limits::tags) {
        report.error(document.where, cat("a world has at most ", limits::tags, " different tags; use fewer"));
        out.tags.clear();
    }
}

std::vector<std::uint16_t> inherit_labels(Content& out, const std::string& key, const std::string& beneath) {
    if (const auto parent = out.labels.find(beneath); parent != out.labels.end()) {
        Labels& own = out.labels[key];
        // The definition's own labels come first, so they win where both have the same `user` key.
        own.tags.insert(own.tags.end(), parent->second.tags.begin(), parent->second.tags.end());
        own.user.insert(own.user.end(), parent->second.user.begin(), parent->second.user.end());
        settle(own.tags, std::identity{});
        settle(own.user, &UserValue::key);
    }
    std::vector<std::uint16_t> positions;
    if (const auto own = out.labels.find(key); own != out.labels.end()) {
        for (const std::string& tag : own->second.tags) {
            positions.push_back(static_cast<std::uint16_t>(std::ranges::lower_bound(out.tags, tag) - out.tags.begin()));
        }
    }
    return positions;
}

} // namespace populace::load
