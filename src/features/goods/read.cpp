// Reads `[items]` and `[vars]` from the world files, and the items, room, prices and variables that people and places
// start with. Items are read in two passes: `name_goods` takes only their names, and `read_items` takes their keys
// later, because a price is an expression that may refer to any name.

#include "features/goods/read.hpp"

#include "features/goods/module.hpp"

namespace populace::goods {
namespace {

/// Reads one entry of `[vars]`: a bare starting value, or a table of `start`, `of` and `words`. The variable's type
/// follows from the starting value or from `words`.
Var read_var(load::Reading& reading, const toml::Field& entry) {
    Var var;
    var.name = entry.key();
    toml::Field start = entry;
    toml::Field for_game(nullptr, reading.report);
    if (entry.is(toml::Value::Type::table)) {
        toml::Fields keys(entry);
        start = keys["start"];
        for_game = keys["for_game"];
        const std::array<std::string, 3> owners{"world", "person", "place"};
        var.owner = static_cast<Owner>(keys["of"].choice(owners, "owner of variables called").value_or(0));
        std::vector<std::string> words;
        for (const toml::Field& word : keys["words"].list(limits::content)) {
            words.push_back(word.text());
        }
        if (!words.empty()) {
            var.words = std::make_shared<const std::vector<std::string>>(std::move(words));
        }
        keys.finish();
    }
    load::declare(reading, "vars", entry, for_game);
    var.type = start.is(toml::Value::Type::boolean) ? Type::condition : Type::number;
    if (var.words) {
        var.type = Type::word;
    }
    if (start.is(toml::Value::Type::text) && !var.words) {
        start.fail(cat("a variable that holds a word lists them all; write ", var.name, " = { words = [",
                       in_quotes(start.text()), ", ...] }"));
    } else {
        var.start = read_value(start, var, 0);
    }
    return var;
}

/// Sets the entry for `key`, and removes any earlier one.
template <class Number> void put(std::vector<std::pair<std::size_t, Number>>& entries, std::size_t key, Number value) {
    std::erase_if(entries, [key](const auto& entry) { return entry.first == key; });
    entries.emplace_back(key, value);
}

/// Reads `items`, `room`, `prices` and `vars` on top of what `into` has already. Returns true if any has an entry.
bool read_belongings(load::Reading& reading, toml::Fields& keys, Owner owner, Belongings& into) {
    bool any = false;
    for (const auto& [key, list] : {std::pair{"items", &into.items}, {"room", &into.room}, {"prices", &into.prices}}) {
        for (const toml::Field& entry : keys[key].entries(limits::items)) {
            if (const auto item = entry.key_choice(reading.items, "item")) {
                put(*list, *item, static_cast<Count>(entry.whole(0, counts)));
                any = true;
            }
        }
    }
    for (const toml::Field& entry : keys["vars"].entries(limits::vars)) {
        const auto position = entry.key_choice(reading.vars, "variable");
        if (position && reading.out.vars[*position].owner != owner) {
            entry.fail_at_key(cat(in_quotes(entry.key()), " belongs to ",
                                  owner_names.at(static_cast<std::size_t>(reading.out.vars[*position].owner)),
                                  "; in [vars], give it of = ", owner == Owner::person ? R"("person")" : R"("place")"));
        } else if (position) {
            put(into.vars, *position, read_value(entry, reading.out.vars[*position], 0));
            any = true;
        }
    }
    return any;
}

} // namespace

double read_value(const toml::Field& field, const Var& var, double fallback) {
    if (var.type == Type::word) {
        const auto position = field.choice(*var.words, cat("word of ", var.name, " called"));
        return position ? static_cast<double>(*position) : fallback;
    }
    return var.type == Type::number ? field.number(fallback, var_values)
                                    : static_cast<double>(field.flag(fallback != 0));
}

void name_goods(load::Reading& reading) {
    Content& out = reading.out;
    for (const toml::Field& entry : reading.root["items"].entries(limits::items)) {
        out.items.emplace_back().name = entry.key();
    }
    reading.items = names_of(out.items);
    for (const toml::Field& entry : reading.root["vars"].entries(limits::vars)) {
        Var& var = out.vars.emplace_back(read_var(reading, entry));
        var.column = out.var_columns.at(static_cast<std::size_t>(var.owner))++;
    }
    reading.vars = names_of(out.vars);
}

std::vector<std::size_t> items_in_hand(const load::Reading& reading, const toml::Field& field) {
    std::vector<std::size_t> items;
    for (std::size_t item = 0; item < reading.out.items.size(); ++item) {
        if (reading.out.items[item].in_hand) {
            items.push_back(item);
        }
    }
    if (items.empty()) {
        field.fail("no item is carried in the hand; add in_hand = true to one, or name the items");
    }
    return items;
}

void read_items(load::Reading& reading) {
    Content& out = reading.out;
    const std::vector<toml::Field> entries = reading.root["items"].entries(limits::items);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        toml::Fields keys(entries[i]);
        const toml::Field price = keys["price"];
        out.items[i].priced = static_cast<bool>(price);
        out.items[i].price =
            price.is(toml::Value::Type::number)
                ? Expression(static_cast<double>(price.whole(0, counts)))
                : price.expression(0, reading.vocabulary, {Type::number, load::pair_sources, load::no_partner}, counts);
        out.items[i].in_hand = keys["in_hand"].flag(false);
        out.items[i].lies = keys["lies"].seconds(0, 1);
        out.items[i].lands = reading.stimulus(keys["lands"]);
        out.has_hands = out.has_hands || out.items[i].in_hand;
        out.emits = out.emits || out.items[i].lands;
        if (const toml::Field money = keys["money"]; money.flag(false)) {
            if (out.money) {
                money.fail(
                    cat(in_quotes(out.items[*out.money].name), " is the money already; give this a price instead"));
            }
            out.money = i;
        }
        keys.finish();
    }
    if (const auto priced = std::ranges::find_if(out.items, &Item::priced); priced != out.items.end() && !out.money) {
        entries[static_cast<std::size_t>(priced - out.items.begin())].fail_at_key(
            "a price needs something to be paid in; add an item like coin = { money = true }");
    }
}

bool read_place_keys(load::Reading& reading, toml::Fields& keys, Admission& /*admission*/, Fitting& fitting) {
    return read_belongings(reading, keys, Owner::place, fitting.belongings);
}

void read_role_keys(load::Reading& reading, toml::Fields& keys, Archetype& archetype, load::ArchetypeSpec& /*habits*/) {
    read_belongings(reading, keys, Owner::person, archetype.belongings);
}

} // namespace populace::goods
