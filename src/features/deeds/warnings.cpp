// Warns, when a world is checked, of deeds (`uses`, `makes`, `buys` and the like) that load but can never be done.
// An item may be needed that nobody has and that cannot be made. An activity may use more of an item than any of its
// people have room to carry, or bargain for one that is worth nothing to them.

#include "features/contests/queries.hpp"
#include "features/deeds/module.hpp"

namespace populace::deeds {
namespace {

/// Deeds that may be done, with the name and the position in the files of the activity, rule or goal that has them.
struct Dealer {
    const Deeds* deeds;
    const std::string* name;
    Where where;
};

/// Lists the deeds of rules, scenes and people's goals, and of each activity that someone does or that is for orders.
std::vector<Dealer> list_dealers(const check::Review& review) {
    const Content& content = review.content;
    std::vector<Dealer> dealers;
    for (const Activity& activity : content.activities) {
        for (const Stage& stage : activity.for_orders || !review.doers[activity.base].empty()
                                      ? std::span(activity.stages)
                                      : std::span<const Stage>{}) {
            dealers.push_back({&stage.deeds, &activity.name, activity.where});
            if (contests::contest_of(stage) != nullptr) {
                dealers.push_back({&contests::contest_of(stage)->won, &activity.name, activity.where});
                dealers.push_back({&contests::contest_of(stage)->lost, &activity.name, activity.where});
            }
        }
    }
    for (const rules::Rule& rule : content.rules) {
        dealers.push_back({&rule.deeds, &rule.name, rule.where});
    }
    for (const scenes::Script& script : content.scripts) {
        for (const scenes::SceneRule& rule : script.rules) {
            dealers.push_back({&rule.deeds, &rule.name, script.where});
        }
    }
    std::set<std::size_t> goals;
    for (const Archetype& archetype : content.archetypes) {
        for (const std::size_t row : archetype.character.goals) {
            if (const society::Ambition& goal = content.society.goals[row]; goals.insert(row).second) {
                dealers.push_back({&goal.deeds, &goal.name, archetype.where});
            }
        }
    }
    return dealers;
}

using Items = std::set<std::size_t>;

void add_items(const std::vector<Amount>& amounts, Items& into) {
    for (const Amount& amount : amounts) {
        into.insert(amount.of);
    }
}

/// Adds the items that a holder starts with. A count of 0 is included: that is how a world says that the game brings
/// it.
void add_items(const goods::Belongings& belongings, Items& into) {
    for (const auto& [item, count] : belongings.items) {
        into.insert(item);
    }
}

/// Returns the items that must exist for the deeds to work. Money is among them if a trade is sure to cost something.
Items items_wanted(const check::Review& review, const Deeds& deeds) {
    Items wanted;
    for (const std::vector<Amount>* amounts :
         {&deeds.uses, &deeds.buys, &deeds.takes, &deeds.sells, &deeds.earns, &deeds.seeks}) {
        add_items(*amounts, wanted);
    }
    const auto costs = [&](const Amount& amount) {
        return review.estimator.of(review.content.items[amount.of].price).low >= 1;
    };
    if (std::ranges::any_of(deeds.buys, costs) || std::ranges::any_of(deeds.sells, costs)) {
        wanted.insert(*review.content.money);
    }
    return wanted;
}

/// Adds to `there` whatever can be made from the items in it, and from those products in turn.
void add_products(std::span<const Dealer> dealers, Items& there) {
    for (std::size_t before = SIZE_MAX; before != there.size();) {
        before = there.size();
        for (const Dealer& dealer : dealers) {
            if (std::ranges::all_of(dealer.deeds->uses,
                                    [&](const Amount& amount) { return there.contains(amount.of); })) {
                add_items(dealer.deeds->makes, there);
            }
        }
    }
}

/// Warns of each wanted item that is not in `there`, the items that exist at the start, and cannot be made from those.
void check_supply(const check::Review& review, std::span<const Dealer> dealers, Items there) {
    Items made;
    for (const Dealer& dealer : dealers) {
        add_items(dealer.deeds->makes, made);
    }
    add_products(dealers, there);
    // Items that nothing makes are reported first. Each then counts as present, so that its products are not reported
    // too.
    for (const bool has_maker : {false, true}) {
        for (const Dealer& dealer : dealers) {
            for (const std::size_t item : items_wanted(review, *dealer.deeds)) {
                if (made.contains(item) == has_maker && there.insert(item).second) {
                    const std::string& name = review.content.items[item].name;
                    review.report.warn(
                        dealer.where,
                        cat(in_quotes(*dealer.name), " needs ", in_quotes(name), ", which nobody has ",
                            has_maker ? "and which cannot be made from what there is" : "or makes",
                            R"(; add it to a "makes" or to someone's "items", with 0 if the game brings it)"));
                    add_products(dealers, there);
                }
            }
        }
    }
}

std::optional<goods::Count> count_listed(const std::vector<std::pair<std::size_t, goods::Count>>& entries,
                                         std::size_t item) {
    const auto found = std::ranges::find(entries, item, &std::pair<std::size_t, goods::Count>::first);
    return found == entries.end() ? std::nullopt : std::optional(found->second);
}

/// Where, and how far past a holder's `room`, the goods of a world can pile up.
struct Stores {
    Items in_places; ///< The items that some place may come to hold.
    /// By item: the most that is made at once. That many may arrive when a holder has room for only one more.
    std::vector<double> batches;
};

Stores find_stores(const check::Review& review, std::span<const Dealer> dealers, const Items& in_places) {
    const Content& content = review.content;
    Stores stores{in_places, std::vector<double>(content.items.size(), 1)};
    const bool places_make = std::ranges::count(content.rules, goods::Owner::place, &rules::Rule::owner) > 0 ||
                             std::ranges::any_of(content.archetypes, [](const Archetype& archetype) {
                                 return archetype.work.place || !archetype.work.kinds.empty();
                             });
    for (const Dealer& dealer : dealers) {
        const Deeds& deeds = *dealer.deeds;
        const bool for_a_place = deeds.stock > Stock::self;
        add_items(deeds.gives, stores.in_places);
        add_items(deeds.sells, stores.in_places);
        for (const std::vector<Amount>* amounts : {&deeds.takes, &deeds.buys, &deeds.earns, &deeds.makes}) {
            if (for_a_place || (places_make && amounts == &deeds.makes)) {
                add_items(*amounts, stores.in_places);
            }
        }
        for (const Amount& amount : deeds.makes) {
            stores.batches[amount.of] = std::max(stores.batches[amount.of], review.estimator.of(amount.value).high);
        }
    }
    if (content.money) {
        stores.in_places.insert(*content.money);
    }
    return stores;
}

/// Returns an entry of `uses` in the doer's activity that needs more than the doer can ever carry, or null. An item
/// that the doer could draw from their own home or workplace does not count.
const Amount* beyond_their_room(const check::Review& review, const Stores& stores, const check::Doer& doer) {
    const Archetype& archetype = *doer.archetype;
    check::PlaceSet own(review.map);
    own.add(archetype.home);
    own.add(archetype.work);
    bool at_their_own = true;
    for (const Stage& stage : review.activity_of(*doer.option).stages) {
        if (stage.goes()) {
            at_their_own = review.gives_homes || stage.target.goal == Goal::first_of ||
                           address_bit(stage.target.goal) != 0 || own.any([&](PlaceId place) {
                               return stage.target.goal == Goal::shelter || review.map.is_among(stage.target, place);
                           });
        }
        for (const Amount& amount : stage.deeds.stock > Stock::self ? std::span<const Amount>{} : stage.deeds.uses) {
            const std::optional<goods::Count> room = count_listed(archetype.belongings.room, amount.of);
            const bool from_the_place =
                stage.deeds.stock == Stock::usual && at_their_own && stores.in_places.contains(amount.of);
            if (room && !from_the_place && amount.value.fixed > *room - 1 + stores.batches[amount.of] &&
                amount.value.fixed > count_listed(archetype.belongings.items, amount.of).value_or(0)) {
                return &amount;
            }
        }
    }
    return nullptr;
}

/// Warns of each activity that uses more of some item than any of its doers can carry.
void check_room(const check::Review& review, const Stores& stores) {
    for (const std::vector<check::Doer>& doers : review.doers) {
        const auto too_much = [&](const check::Doer& doer) {
            return doer.archetype->belongings.room.empty() ? nullptr : beyond_their_room(review, stores, doer);
        };
        if (!doers.empty() && std::ranges::all_of(doers, too_much)) {
            const Amount& amount = *too_much(doers.front());
            const Activity& activity = review.activity_of(*doers.front().option);
            review.report.warn(activity.where,
                               cat("nobody can do ", in_quotes(activity.name), ": it uses ", amount.value.fixed, " of ",
                                   in_quotes(review.content.items[amount.of].name), " and they have room for ",
                                   *count_listed(doers.front().archetype->belongings.room, amount.of),
                                   R"(; raise their "room", or use less at a time)"));
        }
    }
}

/// Warns of each activity that bargains only for items that are worth nothing to all of its doers.
void check_bargains(const check::Review& review) {
    const auto seeks_in_vain = [&](const check::Doer& doer) {
        const auto is_wanted = [&](const Amount& amount) {
            return std::ranges::count(doer.archetype->character.wants, amount.of, &society::Want::item) > 0 &&
                   review.estimator.of(amount.value).high >= 1;
        };
        return std::ranges::any_of(review.activity_of(*doer.option).stages, [&](const Stage& stage) {
            return !stage.deeds.seeks.empty() && std::ranges::none_of(stage.deeds.seeks, is_wanted);
        });
    };
    for (const std::vector<check::Doer>& doers : review.doers) {
        if (!doers.empty() && std::ranges::all_of(doers, seeks_in_vain)) {
            const Activity& activity = review.activity_of(*doers.front().option);
            review.report.warn(activity.where,
                               cat("nobody can do ", in_quotes(activity.name),
                                   R"(: it bargains for nothing that they want; ask "for" at least 1 of an item )",
                                   R"(that is in their role's "wants.items")"));
        }
    }
}

} // namespace

void check_items(const check::Review& review) {
    const std::vector<Dealer> dealers = list_dealers(review);
    Items there;
    for (const Fitting& fitting : review.map.fittings) {
        add_items(fitting.belongings, there);
    }
    check_room(review, find_stores(review, dealers, there));
    check_bargains(review);
    for (const Archetype& archetype : review.content.archetypes) {
        add_items(archetype.belongings, there);
    }
    check_supply(review, dealers, std::move(there));
}

} // namespace populace::deeds
