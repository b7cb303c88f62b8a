// The C API's functions for items and variables. Both belong to a holder, which is a person, a place or, for variables
// only, the world. An item's account totals how much of it has been made, used, lost and sold in the whole world. A
// variable holds a number, a condition or one of a list of words, and is always stored as a double.

#include "api/handle.hpp"
#include "features/goods/changes.hpp"

using namespace populace;
using namespace populace::api;

namespace {

/// Returns the variable that has the name, or null if there is none, the holder is invalid, or the variable belongs to
/// another sort of holder.
const goods::Var* var_of(const world::World& world, const std::optional<Holder>& holder, std::string_view name) {
    const std::vector<goods::Var>& vars = world.content.vars;
    const auto found = std::ranges::find(vars, name, &goods::Var::name);
    if (!holder || found == vars.end()) {
        return nullptr;
    }
    const goods::Owner other = holder->place ? goods::Owner::place : goods::Owner::world;
    return found->owner == (holder->person ? goods::Owner::person : other) ? &*found : nullptr;
}

} // namespace

populace_status populace_get_items(populace_world* world, populace_holder holder, populace_array* counts) {
    if (world == nullptr || counts == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    const std::optional<Holder> own = inner(*world->world, holder);
    if (!own || !*own) {
        return POPULACE_NOT_FOUND;
    }
    *counts = array_of(world->world->state.goods.held[*own]);
    return POPULACE_OK;
}

populace_status populace_change_items(populace_world* world, populace_holder holder, int32_t item, int32_t change,
                                      int32_t* changed) {
    if (is_recording(world)) {
        return record("change_items", populace_change_items, world, holder, item, change, changed);
    }
    if (world == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    world::World& in = *world->world;
    const std::optional<Holder> own = inner(in, holder);
    if (!own || !*own || item < 0 || item >= std::ssize(in.content.items)) {
        return POPULACE_NOT_FOUND;
    }
    return guarded(*world, [&] {
        const goods::Count made = goods::change_items(in.simulation(), *own, static_cast<std::size_t>(item), change);
        in.state.census.mark_changed(own->person);
        if (changed != nullptr) {
            *changed = made;
        }
        return POPULACE_OK;
    });
}

populace_status populace_get_accounts(populace_world* world, populace_array* accounts) {
    if (world == nullptr || accounts == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        world->accounts.clear();
        for (const goods::Account& own : world->world->state.goods.accounts) {
            world->accounts.push_back({own.start, own.made, own.used, own.lost, own.set_aside, own.sold, own.paid,
                                       own.earned, world->world->content.money == world->accounts.size()});
        }
        *accounts = array_of(world->accounts);
        return POPULACE_OK;
    });
}

populace_status populace_get_var(const populace_world* world, populace_holder holder, const char* name,
                                 populace_var* var) {
    if (world == nullptr || name == nullptr || !has_size(var)) {
        return POPULACE_BAD_ARGUMENT;
    }
    const std::optional<Holder> own = inner(*world->world, holder);
    const goods::Var* found = var_of(*world->world, own, name);
    if (found == nullptr) {
        return POPULACE_NOT_FOUND;
    }
    const goods::Vars& vars = world->world->state.vars;
    const double value = (*own ? vars.own[*own] : std::span(vars.world))[found->column];
    return deliver(var, {0, outer(found->type), value, word_of(*found, value)});
}

populace_status populace_set_var(populace_world* world, populace_holder holder, const char* name, double number,
                                 const char* word) {
    if (is_recording(world)) {
        return record("set_var", populace_set_var, world, holder, name, number, word);
    }
    if (world == nullptr || name == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    world::World& in = *world->world;
    const std::optional<Holder> own = inner(in, holder);
    const goods::Var* found = var_of(in, own, name);
    if (found == nullptr) {
        return POPULACE_NOT_FOUND;
    }
    return guarded(*world, [&]() -> populace_status {
        double value = found->type == Type::condition ? static_cast<double>(number != 0) : number;
        if (found->words) {
            const auto position = word != nullptr ? find_name(word, *found->words) : std::nullopt;
            if (!position) {
                return POPULACE_BAD_ARGUMENT;
            }
            value = static_cast<double>(*position);
        } else if (std::isnan(number) || std::abs(number) > 1e12 ||
                   (found->built_in && (number < 0 || number > (own->person ? 100 : 1)))) {
            return POPULACE_BAD_ARGUMENT;
        }
        goods::set_var(in.simulation(), static_cast<std::size_t>(found - in.content.vars.data()), *own, value);
        in.state.census.mark_changed(own->person);
        return POPULACE_OK;
    });
}
