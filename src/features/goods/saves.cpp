// The goods feature's part of a save: the audit that refuses a damaged one, and the carrying of items and variables
// into changed content. Items, variables and a variable's words are matched by name. `was` is a person, place or row of
// the save. The goods of a holder (a person or a place) that has gone from the content count as lost.

#include "features/goods/changes.hpp"
#include "features/goods/module.hpp"
#include "serial/damage.hpp"

namespace populace::goods {
namespace {

/// Checks that each saved variable has a column, and that each value of a word variable is one of its words.
void audit_vars(const save::Manifest& manifest, const State& state) {
    for (const save::Manifest::SavedVar& var : manifest.vars) {
        const std::array<std::span<const double>, 3> tables{state.vars.world, state.vars.own.people.values,
                                                            state.vars.own.places.values};
        const std::span<const double> table = tables.at(static_cast<std::size_t>(var.owner));
        const std::size_t rows = std::array{std::size_t{1}, state.people.size(), manifest.places.size()}.at(
            static_cast<std::size_t>(var.owner));
        insist(rows == 0 || var.column < table.size() / rows, "variables");
        for (std::size_t row = 0; var.type == Type::word && row < rows; ++row) {
            const double value = table[(row * (table.size() / rows)) + var.column];
            insist(value >= 0 && value < static_cast<double>(var.words.size()), "variables");
        }
    }
}

/// Copies the variables of one owner from the saved row `was` to the row `now`. A variable whose word has gone keeps
/// its starting value.
void carry_vars(save::CarryOver& carry, Owner owner, std::span<const double> was, std::span<double> now) {
    for (std::size_t i = 0; i < carry.manifest.vars.size(); ++i) {
        const save::Manifest::SavedVar& saved = carry.manifest.vars[i];
        if (saved.owner != owner || !carry.match.vars[i]) {
            continue;
        }
        const Var& var = carry.content.vars[*carry.match.vars[i]];
        const double value = was[saved.column];
        const std::string* word = var.words ? &saved.words[static_cast<std::size_t>(value)] : nullptr;
        if (const auto position = word != nullptr ? position_of(*word, *var.words) : std::nullopt;
            position || word == nullptr) {
            now[var.column] = position ? static_cast<double>(*position) : value;
        } else {
            carry.report.repair(cat("the variable ", in_quotes(var.name), " can no longer be ", in_quotes(*word),
                                    ", and starts afresh where it was"));
        }
    }
}

/// Copies the items and variables of the saved holder `was` to `holder`, which is none if that holder has gone.
void carry_holder(save::CarryOver& carry, Holder was, Holder holder) {
    const std::span<const Count> counts = carry.row(carry.old.goods.held, was);
    if (holder.person ? carry.old.people[was.person].flags.has(PersonFlag::gone)
                      : holder.place && carry.map.admissions[holder.place].gone) {
        // A holder that the game has removed gets no starting stock of an item that the save lacked.
        std::ranges::fill(carry.state.goods.held[holder], 0);
    }
    for (std::size_t item = 0; item < counts.size(); ++item) {
        if (const std::optional<std::size_t> now = carry.match.items[item]; now && holder) {
            carry.state.goods.held[holder][*now] = counts[item];
        } else if (now) {
            lose_goods(carry, *now, counts[item]);
        }
    }
    if (holder) {
        carry_vars(carry, was.person ? Owner::person : Owner::place, carry.row(carry.old.vars.own, was),
                   carry.state.vars.own[holder]);
    }
}

} // namespace

void audit(const save::Manifest& manifest, const State& state) {
    const std::size_t items = manifest.items.size();
    const Holdings<Count>& held = state.goods.held;
    insist(state.goods.accounts.size() == items && held.people.values.size() == state.people.size() * items &&
               held.places.values.size() == manifest.places.size() * items,
           "sizes of tables");
    const auto is_debt = [](Count count) { return count < 0; };
    insist(std::ranges::none_of(held.people.values, is_debt) && std::ranges::none_of(held.places.values, is_debt),
           "goods");
    audit_vars(manifest, state);
}

void carry_over(save::CarryOver& carry) {
    for (std::size_t item = 0; item < carry.match.items.size(); ++item) {
        if (carry.match.items[item]) {
            carry.state.goods.accounts[*carry.match.items[item]] = carry.old.goods.accounts[item];
        }
    }
    carry_vars(carry, Owner::world, carry.old.vars.world, carry.state.vars.world);
    for (const PersonId was : carry.old.people.ids()) {
        carry_holder(carry, {was}, {carry.match.people[was]});
    }
    for (std::size_t was = 0; was < carry.manifest.places.size(); ++was) {
        carry_holder(carry, {{}, PlaceId(was)}, {{}, carry.match.place(PlaceId(was))});
    }
}

void lose_goods(save::CarryOver& carry, std::size_t item, Count count) {
    if (count > 0) {
        carry.state.goods.accounts[item].lost += count;
        carry.note(
            cat("goods of kind ", in_quotes(carry.content.items[item].name), " are lost, as their holder has gone"),
            static_cast<std::size_t>(count));
    }
}

} // namespace populace::goods
