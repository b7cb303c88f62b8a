// Resolves `extends` and `template` in the parsed world files, as the last step of `load::read_document`. A definition
// is one named entry of a section, such as `[roles.guard]`. It may extend others of its section, and is then given a
// copy of every key that it lacks. The loader merges a role's overrides of an activity by the same rules.

#include "toml/inheritance.hpp"

#include "core/limits.hpp"
#include "toml/field.hpp"

namespace populace::toml {
namespace {

/// For these keys, a child's list is added to the end of its parent's instead of replacing it.
constexpr std::array<std::string_view, 5> lists_that_add{"activities", "appointments", "tags", "traits", "without"};

/// Settles a key that both a child (`own`) and its parent have. Tables merge key by key, the `lists_that_add` and any
/// list that a pack appended are joined, and otherwise the child's value stands.
void merge_inherited(Value& own, Value& parents) {
    // A single appointment may be written as a table, without the brackets of a list. It still counts as a list.
    if (own.is_table() && parents.is_table() && own.key != "appointments") {
        merge_tables(own, parents, merge_inherited);
    } else if (own.key == "day_plans") {
        // The first plan that fits wins, so a definition's own plans go before those that it inherits.
        own.make_list();
        parents.make_list();
        own.items.insert(own.items.end(), parents.items.begin(), parents.items.end());
    } else if (own.appended || std::ranges::count(lists_that_add, own.key) > 0) {
        own.make_list();
        parents.make_list();
        own.items.insert(own.items.begin(), parents.items.begin(), parents.items.end());
        own.appended = parents.appended;
    }
}

/// Resolves every `extends` of one section, parents before their children. It reports loops and overlong chains.
class Lineage {
public:
    Lineage(Value& section, std::size_t& values, Report& report)
        : section_(section), names_(section.keys()), steps_(names_.size()), values_(values), report_(report) {}

    /// Copies into the definition all that it inherits. This removes its `extends`, so a second call does nothing.
    void resolve(Value& definition) {
        const std::optional<Value> extends = definition.take("extends");
        if (!extends) {
            return;
        }
        path_.push_back(&definition);
        std::vector<Field> parents = Field(&*extends, report_).list(limits::generations);
        // A later parent wins over an earlier one. Inheriting keeps what is there already, so the last goes first.
        std::ranges::reverse(parents);
        for (const Field& parent : parents) {
            inherit_from(parent, definition);
        }
        path_.pop_back();
    }

private:
    std::size_t& steps_of(const Value& definition) {
        return steps_[static_cast<std::size_t>(&definition - section_.items.data())];
    }

    void inherit_from(const Field& name, Value& definition) {
        Value* parent = name.is(Value::Type::text) ? section_.find(name.text()) : nullptr;
        if (parent == nullptr) {
            const auto position = name.choice(names_, cat("entry in [", section_.key, "] called"));
            parent = position ? &section_.items[*position] : nullptr;
        }
        if (parent == nullptr || !parent->is_table()) {
            return;
        }
        if (std::ranges::count(path_, parent) > 0) {
            name.fail(cat(in_quotes(parent->key), " would extend itself, by way of ", in_quotes(definition.key),
                          "; remove one \"extends\""));
        } else if (path_.size() + steps_of(*parent) > limits::generations) {
            name.fail(cat("\"extends\" goes back at most ", limits::generations, " steps; shorten the chain"));
        } else {
            resolve(*parent);
            steps_of(definition) = std::max(steps_of(definition), steps_of(*parent) + 1);
            values_ += count_values(*parent);
            if (values_ > limits::values) {
                name.fail(
                    cat("with what it inherits, a world holds at most ", limits::values, " values; inherit less"));
                return;
            }
            inherit(definition, *parent);
        }
    }

    Value& section_;
    std::vector<std::string> names_;
    /// For each resolved definition, the number of steps back to its furthest ancestor.
    std::vector<std::size_t> steps_;
    std::vector<const Value*> path_; ///< The chain of children that is being resolved, in which to detect a loop.
    std::size_t& values_;            ///< The number of values in the whole world, with the inherited copies.
    Report& report_;
};

} // namespace

bool is_section(Sections sections, std::string_view key) { return std::ranges::count(sections, key) > 0; }

std::size_t count_values(const Value& value) {
    std::size_t count = 1;
    for (const Value& item : value.items) {
        count += count_values(item);
    }
    return count;
}

void inherit(Value& child, Value parent) {
    parent.take("template");
    parent.take("renamed_from");
    if (const Value* stages = child.find("stages"); stages != nullptr && !stages->appended) {
        // A child that lists its own stages gives each of them a length, so it must not inherit the parent's.
        for (const char* key : {"lasts", "vary", "usually", "until", "every"}) {
            parent.take(key);
        }
    }
    merge_inherited(child, parent);
}

void resolve_extends(Value& world, Sections sections, std::size_t& values, Report& report) {
    for (Value& section : world.items) {
        if (!is_section(sections, section.key) || !section.is_table()) {
            continue;
        }
        Lineage lineage(section, values, report);
        for (Value& definition : section.items) {
            if (values <= limits::values) {
                lineage.resolve(definition);
            }
        }
        std::erase_if(section.items,
                      [&report](const Value& each) { return Field(each.find("template"), report).flag(false); });
        for (Value& definition : section.items) {
            definition.take("template");
        }
    }
}

} // namespace populace::toml
