// Adds the names by which expressions read goods and variables, such as `items.bread`, `place.items.coin`, `vars.alarm`
// and `self.holding`. The loader calls `add_names` before it compiles any expression. Each name is tied to one of the
// small functions here, which gives its value when the expression is evaluated.

#include "model/names.hpp"

#include "features/goods/module.hpp"
#include "features/goods/queries.hpp"

namespace populace::goods {
namespace {

double item_count(const WorldFacts& facts, Holder subject, std::size_t item) { return facts.count(subject, item); }

double is_holding(const WorldFacts& facts, Holder subject, std::size_t /*index*/) {
    return truth(item_in_hand(*facts.content, *facts.state, subject.person).has_value());
}

double own_var(const WorldFacts& facts, Holder subject, std::size_t column) {
    return facts.state->vars.own[subject][column];
}

/// With `facts.at_tick`, reads the copy of the variable that was taken at the environment's last tick.
double world_var(const WorldFacts& facts, std::size_t column) {
    return (facts.at_tick ? facts.state->environment.vars : facts.state->vars.world)[column];
}

} // namespace

void add_names(const Content& content, Vocabulary& vocabulary) {
    add_name(vocabulary, person_scopes, "holding", {read_fact_of<is_holding>, Type::condition});
    for (std::size_t i = 0; i < content.items.size(); ++i) {
        const std::string name = "items." + content.items[i].name;
        const Meaning count{read_fact_of<item_count>, Type::number, Aspect::item, i};
        add_name(vocabulary, name, Source::self, count);
        add_name(vocabulary, person_scopes, name, count);
        add_name(vocabulary, place_scopes, name, count);
    }
    for (const Var& var : content.vars) {
        // A built-in variable, such as a skill, has a name of its own in place of one under `vars.`.
        const std::string name = var.built_in ? var.name : "vars." + var.name;
        const Meaning own{read_fact_of<own_var>, var.type, Aspect::var, var.column, var.words};
        if (var.owner == Owner::world) {
            add_name(vocabulary, name, Source::world_vars,
                     {read_fact<world_var>, var.type, Aspect::var, var.column, var.words});
        } else if (var.owner == Owner::person) {
            add_name(vocabulary, name, Source::self, own);
            add_name(vocabulary, person_scopes, name, own);
        } else if (!var.built_in) {
            add_name(vocabulary, name, Source::place, own);
            add_name(vocabulary, place_scopes, name, own);
        }
    }
}

} // namespace populace::goods
