#include "content/reading.hpp"
#include "core/text.hpp"

namespace populace {
namespace {

constexpr Span counts{0, limits::amount};
constexpr Span var_values{-1e12, 1e12};
constexpr std::array<const char*, 3> owner_names{"the world", "each person", "each place"};

double read_value(const Field& field, const Var& var, double fallback) {
    if (var.type == Type::word) {
        const auto position = field.choice(*var.words, cat("word of ", var.name, " called"));
        return position ? static_cast<double>(*position) : fallback;
    }
    return var.type == Type::number ? field.number(fallback, var_values)
                                    : static_cast<double>(field.flag(fallback != 0));
}

Var read_var(const Field& entry) {
    Var var;
    var.name = entry.key();
    Field start = entry;
    if (entry.is(Value::Type::table)) {
        Fields keys(entry);
        start = keys["start"];
        const std::array<std::string, 3> owners{"world", "person", "place"};
        var.owner = static_cast<Owner>(keys["of"].choice(owners, "owner of variables called").value_or(0));
        std::vector<std::string> words;
        for (const Field& word : keys["words"].list(limits::definitions)) {
            words.push_back(word.text());
        }
        if (!words.empty()) {
            var.words = std::make_shared<const std::vector<std::string>>(std::move(words));
        }
        keys.finish();
    }
    var.type = start.is(Value::Type::boolean) ? Type::condition : Type::number;
    var.type = var.words ? Type::word : var.type;
    if (start.is(Value::Type::text) && !var.words) {
        start.fail(cat("a variable that holds a word lists them all; write ", var.name, " = { words = [",
                       in_quotes(start.text()), ", ...] }"));
    } else {
        var.start = read_value(start, var, 0);
    }
    return var;
}

template <class Number> void put(std::vector<std::pair<std::size_t, Number>>& entries, std::size_t key, Number value) {
    std::erase_if(entries, [key](const auto& entry) { return entry.first == key; });
    entries.emplace_back(key, value);
}

class DeedReader {
public:
    DeedReader(Reading& reading, Fields& keys, Owner doer, std::uint32_t readable)
        : reading_(reading), keys_(keys), doer_(doer), readable_(readable) {}

    Deeds read() {
        Deeds deeds;
        const std::array<std::string, 4> stocks{"self", "place", "home", "work"};
        if (const auto stock = for_people("stock").choice(stocks, "stock called")) {
            deeds.stock = static_cast<Stock>(*stock + 1);
        }
        deeds.takes = amounts(for_people("takes"));
        deeds.sells = amounts(for_people("sells"));
        deeds.buys = amounts(for_people("buys"));
        deeds.gives = amounts(for_people("gives"));
        deeds.uses = amounts(for_holders("uses"));
        deeds.makes = amounts(for_holders("makes"));
        read_drops(deeds);
        deeds.loses = amounts(for_holders("loses"));
        deeds.earns = amounts(for_people("earns"));
        deeds.changes = read_changes(reading_, for_people("changes"), readable_);
        for (const Field& entry : given("set").entries(limits::deed_entries)) {
            add_assignment(entry, deeds.sets);
        }
        deeds.social = read_social_deeds(
            reading_, [this](const char* key) { return for_people(key); }, for_holders("builds"), usage(Type::number));
        if (const Field story = given("raise")) {
            deeds.story = reading_.out.stories.size();
            reading_.out.stories.push_back(story.text());
        }
        deeds.stimulus = reading_.stimulus(for_holders("emits"));
        // A reaction cannot be the first to raise one.
        reading_.out.emits = reading_.out.emits || (deeds.stimulus && readable_ != reaction_sources);
        if (const Field dies = for_people("dies")) {
            deeds.death = dies.text();
            reading_.out.has_deaths = true;
            if (dies.is(Value::Type::text) && (deeds.death.empty() || deeds.death.size() > limits::name_bytes)) {
                dies.fail(cat(R"("dies" names the cause in 1 to )", limits::name_bytes, R"( bytes, like "hunger")"));
            }
        }
        deeds.any = any_;
        return deeds;
    }

private:
    Field given(std::string_view key) {
        const Field field = keys_[key];
        any_ = any_ || field;
        return field;
    }

    Field allowed_if(bool allowed, std::string_view key, std::string_view mend) {
        const Field field = given(key);
        if (field && !allowed) {
            field.fail_at_key(cat(in_quotes(key), mend));
            return {nullptr, reading_.report};
        }
        return field;
    }
    Field for_people(std::string_view key) {
        return allowed_if(doer_ == Owner::person, key, R"( needs a person; add on = "everyone", or some names)");
    }
    Field for_holders(std::string_view key) {
        return allowed_if(doer_ != Owner::world, key, R"( needs a holder; add at = "PLACE", or on = "PEOPLE")");
    }

    Usage usage(Type type) const {
        return {type, readable_,
                doer_ == Owner::person ? no_partner : "this rule has no person, and a place only with \"at\""};
    }

    std::vector<Amount> amounts(const Field& table) {
        std::vector<Amount> result;
        for (const Field& entry : table.entries(limits::deed_entries)) {
            const auto item = entry.key_choice(reading_.items, "item");
            if (!item) {
                continue;
            }
            const std::string& deed = table.key();
            if ((deed == "buys" || deed == "sells") &&
                (!reading_.out.items[*item].priced || item == reading_.out.money)) {
                entry.fail_at_key(cat(in_quotes(entry.key()), " has no price; add one to [items.", entry.key(), "]"));
            }
            if (std::ranges::count(result, *item, &Amount::of) > 0) {
                entry.fail_at_key(cat(in_quotes(entry.key()), " is listed twice; remove one"));
            }
            const bool all = entry.is(Value::Type::text) && lower_case(entry.text()) == "all";
            if (all && (deed == "makes" || deed == "uses")) {
                entry.fail(cat(in_quotes(deed), R"( cannot take "all"; give a number)"));
            } else if (deed == "uses" || entry.is(Value::Type::number)) {
                result.push_back({*item, Expression(static_cast<double>(entry.whole(0, counts)))});
            } else {
                result.push_back({*item, all ? Expression(limits::amount)
                                             : entry.expression(0, reading_.vocabulary, usage(Type::number), counts)});
            }
        }
        // An amount of 0 drops what an entry inherits.
        std::erase_if(result, [](const Amount& amount) { return amount.value.constant() && amount.value.fixed == 0; });
        return result;
    }

    void read_drops(Deeds& deeds) {
        const Field drops = for_holders("drops");
        const Field throws = for_people("throws");
        if (drops && throws) {
            throws.fail_at_key(R"(one stage "drops" or "throws"; make it two)");
        }
        if (throws) {
            deeds.thrown = keys_["distance"].expression(6, reading_.vocabulary, usage(Type::number), {0, 1000});
        }
        const Field what = drops.otherwise(throws);
        if (!what.is(Value::Type::text)) {
            deeds.drops = amounts(what);
        } else if (what.choice(std::array<std::string, 1>{"held"},
                               "way to name items, other than { ITEM = 1 }, called")) {
            for (const std::size_t item : items_in_hand(reading_, what)) {
                deeds.drops.push_back({item, Expression(1)});
            }
        }
    }

    void add_assignment(const Field& entry, std::vector<Amount>& sets) {
        const auto position = entry.key_choice(reading_.vars, "variable");
        if (!position) {
            return;
        }
        const Var& var = reading_.out.vars[*position];
        if (var.owner != Owner::world && doer_ != Owner::person && var.owner != doer_) {
            entry.fail_at_key(cat(in_quotes(var.name), " belongs to ",
                                  owner_names.at(static_cast<std::size_t>(var.owner)),
                                  var.owner == Owner::person ? R"(; add on = "PEOPLE")" : R"(; add at = "PLACE")"));
        }
        sets.push_back({*position, var.type == Type::word
                                       ? Expression(read_value(entry, var, 0))
                                       : entry.expression(0, reading_.vocabulary, usage(var.type), var_values)});
    }

    Reading& reading_;
    Fields& keys_;
    Owner doer_;
    std::uint32_t readable_;
    bool any_ = false;
};

} // namespace

void name_goods(Reading& reading) {
    Definitions& out = reading.out;
    for (const Field& entry : reading.root["items"].entries(limits::items)) {
        out.items.emplace_back().name = entry.key();
    }
    reading.items = names_of(out.items);
    for (const Field& entry : reading.root["vars"].entries(limits::vars)) {
        Var& var = out.vars.emplace_back(read_var(entry));
        var.column = out.var_columns.at(static_cast<std::size_t>(var.owner))++;
    }
    reading.vars = names_of(out.vars);
}

std::vector<std::size_t> items_in_hand(const Reading& reading, const Field& field) {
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

void read_prices(Reading& reading) {
    Definitions& out = reading.out;
    const std::vector<Field> entries = reading.root["items"].entries(limits::items);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        Fields keys(entries[i]);
        const Field price = keys["price"];
        out.items[i].priced = static_cast<bool>(price);
        out.items[i].price =
            price.is(Value::Type::number)
                ? Expression(static_cast<double>(price.whole(0, counts)))
                : price.expression(0, reading.vocabulary, {Type::number, pair_sources, no_partner}, counts);
        out.items[i].in_hand = keys["in_hand"].flag(false);
        out.items[i].lies = keys["lies"].seconds(0, 1);
        out.items[i].lands = reading.stimulus(keys["lands"]);
        out.has_hands = out.has_hands || out.items[i].in_hand;
        out.emits = out.emits || out.items[i].lands;
        if (const Field money = keys["money"]; money.flag(false)) {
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

bool read_belongings(Reading& reading, Fields& keys, Owner owner, Belongings& into) {
    bool any = false;
    for (const auto& [key, list] : {std::pair{"items", &into.items}, {"room", &into.room}, {"prices", &into.prices}}) {
        for (const Field& entry : keys[key].entries(limits::items)) {
            if (const auto item = entry.key_choice(reading.items, "item")) {
                put(*list, *item, static_cast<Count>(entry.whole(0, counts)));
                any = true;
            }
        }
    }
    for (const Field& entry : keys["vars"].entries(limits::vars)) {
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

std::vector<Amount> read_changes(Reading& reading, const Field& table, std::uint32_t readable) {
    std::vector<Amount> changes;
    for (const Field& entry : table.entries(limits::needs)) {
        if (const auto need = entry.key_choice(reading.needs, "need")) {
            changes.push_back(
                {*need, entry.expression(0, reading.vocabulary, {Type::number, readable, no_partner}, {-2, 2})});
        }
    }
    return changes;
}

Deeds read_deeds(Reading& reading, Fields& keys, Owner doer, std::uint32_t readable) {
    return DeedReader(reading, keys, doer, readable).read();
}

} // namespace populace
