#include "toml/inheritance.hpp"

#include "core/limits.hpp"
#include "toml/field.hpp"

namespace populace::toml {
namespace {

constexpr std::array<std::string_view, 5> lists_that_add{"activities", "appointments", "tags", "traits", "without"};

void merge_inherited(Value& own, Value& parents) {
    // One appointment may be written without the brackets of a list.
    if (own.is_table() && parents.is_table() && own.key != "appointments") {
        merge_tables(own, parents, merge_inherited);
    } else if (own.appended || std::ranges::count(lists_that_add, own.key) > 0) {
        own.make_list();
        parents.make_list();
        own.items.insert(own.items.begin(), parents.items.begin(), parents.items.end());
        own.appended = parents.appended;
    }
}

/// Resolves one section, parents before their children.
class Lineage {
public:
    Lineage(Value& section, std::size_t& values, Report& report)
        : section_(section), names_(section.keys()), steps_(names_.size()), values_(values), report_(report) {}

    void resolve(Value& definition) {
        const std::optional<Value> extends = definition.take("extends");
        if (!extends) {
            return;
        }
        path_.push_back(&definition);
        std::vector<Field> parents = Field(&*extends, report_).list(limits::generations);
        // A later parent stands above an earlier one.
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
    std::vector<std::size_t> steps_; ///< Back to the furthest ancestor, of those that are resolved.
    std::vector<const Value*> path_;
    std::size_t& values_;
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
        // Stages have their own lengths.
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
