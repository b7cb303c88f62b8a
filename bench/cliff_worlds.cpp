#include "cliff_worlds.hpp"

#include <array>
#include <fmt/format.h>

namespace populace::bench {
namespace {

constexpr std::string_view bakeries = R"(
    items = { coin.money = true, bread.price = 1 }
    kinds = { house = {}, shop.items.bread = 100000 }
    town.people_per_place = { house = 4, shop = 200 }
    activities.buy = { at = "shop", lasts = "30min", vary = "10min", buys.bread = 1 }
    activities.rest = { at = "home", lasts = "1h", vary = "20min" }
    roles.anyone = {}
    people.folk = { count = 10000, home = "house", items.coin = 1000 }
)";

constexpr std::string_view daily_round = R"(
    needs.energy = { start = [0.5, 0.9], drift = -0.05 }
    needs.food = { start = [0, 0.5], drift = -0.1 }
    [activities]
    sleep = { at = "home", lasts = "8h", vary = "1h", hours = "21:00-02:00", effects.energy = 0.2, vote = 6 }
    potter = { at = "home", lasts = "1h", vary = "20min" }
)";

constexpr std::string_view without_goods = R"(
    eat = { at = "home", lasts = "30min", vary = "10min", effects.food = 2, per_day = [2, 3] }
    work = { at = "work", lasts = "4h", vary = "30min", hours = "07:00-14:00", per_day = [0, 2], vote = 3 }
    shop = { at = "shop", lasts = "30min", vary = "10min", per_day = [0, 2] }
    drink = { at = "inn", lasts = "1h", vary = "20min", hours = "17:00-23:00" }
)";

constexpr std::string_view with_goods_and_ties = R"(
    eat = { at = "home", lasts = "30min", vary = "10min", effects.food = 2, per_day = [2, 3], uses.bread = 1, optional = true }
    work = { at = "work", lasts = "4h", vary = "30min", hours = "07:00-14:00", per_day = [0, 2], vote = 3, makes.coin = 3 }
    shop = { at = "shop", lasts = "30min", vary = "10min", per_day = [0, 2], buys.bread = 3 }
    visit = { with = "partner.opinion > 0", within = 300, lasts = "30min", bonds = 5, per_day = [0, 1] }
    dinner = { at = "home", lasts = "45min", hours = "17:30-20:00", per_day = [1, 1], forces = { do = "dinner", on = "household" } }
    drink.hours = "17:00-23:00"
    drink.stages = [{ go = "inn" }, { pick = "partner" }, { do = "talk", lasts = "1h", vary = "20min", bonds = 10 }]
    [items]
    coin.money = true
    bread.price = 1
    [rules]
    restock = { at = "shop", every = "1d", makes.bread = 900 }
)";

constexpr std::string_view staffed_town = R"(
    [activities.serve]
    [kinds]
    house.indoors = true
    office.indoors = true
    shop.indoors = true
    inn.indoors = true
    [town]
    people_per_place = { house = 4, office = 50, shop = 200, inn = 200 }
    [roles]
    clerk.schedule = { "mon-fri 09:00-17:00" = "work", "22:30-06:30" = "sleep" }
    server.without = "work"
    [people]
    folk = { role = "clerk", count = 10000, home = "house", work = "office" }
    staff = { role = "server", count = 300, home = "house", work = "shop" }
    [posts]
    counter = { at = "shop", do = "serve", hours = "07:00-21:00", shifts = ["07:00", "14:00"], count = 2, opens = true }
)";

tools::Setup world_of(std::initializer_list<std::string_view> parts, std::vector<std::string> settings = {}) {
    return {{{"world.toml", fmt::format("{}", fmt::join(parts, ""))}}, std::move(settings)};
}

/// Streets 20 m apart each way. Each corner has a home, and every tenth a place that is a shop, an inn and an office.
std::string lattice_of(int streets, bool locked, bool back_doors) {
    std::string text = "[kinds]\nshop = {}\ninn = {}\noffice = {}\n[roles.anyone]\n";
    const auto out = std::back_inserter(text);
    for (int street = 0; street < 2 * streets; ++street) {
        fmt::format_to(out, "[lanes.street{}]\npoints = [", street);
        for (int corner = 0; corner < streets; ++corner) {
            const std::array at{20 * corner, 20 * (street / 2)};
            fmt::format_to(out, "[{}, {}], ", at[street % 2 == 0 ? 0 : 1], at[street % 2 == 0 ? 1 : 0]);
        }
        text += "]\n";
    }
    for (int home = 0; home < streets * (streets - 1); ++home) {
        const int x = (20 * (home % streets)) + 5;
        const int y = 20 * (home / streets);
        const std::string key = locked ? fmt::format("key = \"family{}\"", home) : "";
        fmt::format_to(out, "[areas.rooms{0}]\n[places.home{0}]\narea = \"rooms{0}\"\nposition = [{1}, {2}]\n", home, x,
                       y + 6);
        for (int door = 0; door < (back_doors ? 2 : 1); ++door) {
            fmt::format_to(out, "[doors.door{0}_{1}]\nto = \"rooms{0}\"\nposition = [{2}, {3}]\n{4}\n", home, door,
                           x + (3 * door), y + 3, key);
        }
        fmt::format_to(out, "[people.family{0}]\ncount = 3\nhome = \"home{0}\"\nwork = \"office\"\n", home);
        if (home % 10 == 0) {
            fmt::format_to(out, "[places.venue{}]\nkind = [\"shop\", \"inn\", \"office\"]\nposition = [{}, {}]\n", home,
                           x + 8, y + 3);
        }
    }
    return text;
}

/// Adds a shop with a door of its own beside each corner of `lattice_of`.
std::string shops_with_doors(int streets, bool locked) {
    std::string text = "[activities.browse]\nat = \"boutique\"\nlasts = \"20min\"\n";
    for (int shop = 0; shop < streets * (streets - 1); ++shop) {
        const int x = (20 * (shop % streets)) + 14;
        const int y = 20 * (shop / streets);
        fmt::format_to(
            std::back_inserter(text),
            "[areas.floor{0}]\n[places.boutique{0}]\nkind = \"boutique\"\narea = \"floor{0}\"\nposition = [{1}, {2}]\n"
            "[doors.entrance{0}]\nto = \"floor{0}\"\nposition = [{1}, {3}]\nlocked = {4}\n",
            shop, x, y + 6, y + 3, locked);
    }
    return text;
}

} // namespace

Cliff broke() { return {"broke", world_of({bakeries}, {"people.folk.items.coin=0"}), world_of({bakeries})}; }

Cliff sold_out() { return {"sold out", world_of({bakeries}, {"kinds.shop.items.bread=0"}), world_of({bakeries})}; }

Cliff some_penniless() {
    const tools::Setup penniless =
        world_of({daily_round, with_goods_and_ties, staffed_town}, {"roles.clerk.items.coin=20"});
    tools::Setup paid = penniless;
    paid.settings.insert(paid.settings.end(), {"roles.server.items.coin=20", "activities.serve.makes.coin=3"});
    return {"some penniless", penniless, paid};
}

Cliff births() {
    constexpr std::string_view bearing =
        R"(bear = { at = "home", when = "self.female", per_day = [0, 1], bears = "folk" })";
    const std::vector<std::string> lives{"kinds.house.residents=4",
                                         R"(roles.clerk.life={ span = ["60d", "80d"], age = ["0s", "70d"] })"};
    return {"births", world_of({daily_round, without_goods, bearing, staffed_town}, lives),
            world_of({daily_round, without_goods, staffed_town}, lives)};
}

Cliff locked_homes(int streets, bool back_doors) {
    return {back_doors ? "locked homes with back doors" : "locked homes",
            world_of({daily_round, without_goods, lattice_of(streets, true, back_doors)}),
            world_of({daily_round, without_goods, lattice_of(streets, false, back_doors)})};
}

Cliff locked_shops(int streets) {
    const std::string town = lattice_of(streets, false, false);
    return {"locked shops", world_of({daily_round, without_goods, town, shops_with_doors(streets, true)}),
            world_of({daily_round, without_goods, town, shops_with_doors(streets, false)})};
}

} // namespace populace::bench
