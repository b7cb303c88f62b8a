#include "api/handle.hpp"
#include "economy/deeds.hpp"

using namespace populace;
using namespace populace::api;

namespace {

const Var* var_of(const World& world, const std::optional<Holder>& holder, std::string_view name) {
    const std::vector<Var>& vars = world.definitions.vars;
    const auto found = std::ranges::find(vars, name, &Var::name);
    if (!holder || found == vars.end()) {
        return nullptr;
    }
    const Owner other = holder->place ? Owner::place : Owner::world;
    return found->owner == (holder->person ? Owner::person : other) ? &*found : nullptr;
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
    World& in = *world->world;
    const std::optional<Holder> own = inner(in, holder);
    if (!own || !*own || item < 0 || item >= std::ssize(in.definitions.items)) {
        return POPULACE_NOT_FOUND;
    }
    return guarded(*world, [&] {
        const Count made = change_items(in.executor(), *own, static_cast<std::size_t>(item), change);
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
        for (const Account& own : world->world->state.goods.accounts) {
            world->accounts.push_back({own.start, own.made, own.used, own.lost, own.set_aside, own.sold, own.paid,
                                       own.earned, world->world->definitions.money == world->accounts.size()});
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
    const Var* found = var_of(*world->world, own, name);
    if (found == nullptr) {
        return POPULACE_NOT_FOUND;
    }
    const Vars& vars = world->world->state.vars;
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
    World& in = *world->world;
    const std::optional<Holder> own = inner(in, holder);
    const Var* found = var_of(in, own, name);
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
        set_var(in.executor(), static_cast<std::size_t>(found - in.definitions.vars.data()), *own, value);
        in.state.census.mark_changed(own->person);
        return POPULACE_OK;
    });
}
