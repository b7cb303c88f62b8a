// Reads deeds from the world files at load: the keys such as `makes`, `buys` and `set` that say what a stage, a rule, a
// goal or a contest does to goods, variables and needs. The "doer" is a person, a place or the world. A key that needs
// a person or a holder of goods is reported as an error if the doer is not one.

#include "features/deeds/read.hpp"

#include "features/crime/read.hpp"
#include "features/deeds/module.hpp"
#include "features/deeds/work.hpp"
#include "features/goods/read.hpp"
#include "features/society/read.hpp"

namespace populace::deeds {
namespace {

/// Reads the deeds of one table. `readable` has a bit for each `Source` that their expressions may read.
class DeedReader {
public:
    DeedReader(load::Reading& reading, toml::Fields& keys, goods::Owner doer, std::uint32_t readable)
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
        for (const toml::Field& entry : given("set").entries(limits::deed_entries)) {
            add_assignment(entry, deeds.sets);
        }
        deeds.social = society::read_social_deeds(
            reading_, [this](const char* key) { return for_people(key); },
            [this](const char* key) { return for_holders(key); }, usage(Type::number));
        read_consequences(deeds);
        if (const toml::Field story = given("raise")) {
            deeds.story = reading_.out.stories.size();
            reading_.out.stories.push_back(story.text());
        }
        deeds.stimulus = reading_.stimulus(for_holders("emits"));
        // `emits` records that the world raises stimuli of its own. A reaction does not count, since it runs only after
        // some other stimulus.
        reading_.out.emits = reading_.out.emits || (deeds.stimulus && readable_ != load::reaction_sources);
        if (const toml::Field dies = for_people("dies")) {
            deeds.death = dies.text();
            reading_.out.has_deaths = true;
            if (dies.is(toml::Value::Type::text) && (deeds.death.empty() || deeds.death.size() > limits::name_bytes)) {
                dies.fail(cat(R"("dies" names the cause in 1 to )", limits::name_bytes, R"( bytes, like "hunger")"));
            }
        }
        deeds.any = any_;
        return deeds;
    }

private:
    /// Returns the key's field, and notes in `any_` that the table has a deed if the key is there.
    toml::Field given(std::string_view key) {
        const toml::Field field = keys_[key];
        any_ = any_ || field;
        return field;
    }

    /// Returns the key's field. If the key is there but not `allowed`, reports it with the advice `mend` and returns an
    /// absent field.
    toml::Field allowed_if(bool allowed, std::string_view key, std::string_view mend) {
        const toml::Field field = given(key);
        if (field && !allowed) {
            field.fail_at_key(cat(in_quotes(key), mend));
            return {nullptr, reading_.report};
        }
        return field;
    }
    toml::Field for_people(std::string_view key) {
        return allowed_if(doer_ == goods::Owner::person, key, R"( needs a person; add on = "everyone", or some names)");
    }
    toml::Field for_holders(std::string_view key) {
        return allowed_if(doer_ != goods::Owner::world, key, R"( needs a holder; add at = "PLACE", or on = "PEOPLE")");
    }

    Usage usage(Type type) const {
        return {type, readable_,
                doer_ == goods::Owner::person ? load::no_partner
                                              : "this rule has no person, and a place only with \"at\""};
    }

    /// Reads a table of items, such as `{ bread = 2, grain = "all" }`.
    std::vector<Amount> amounts(const toml::Field& table) {
        std::vector<Amount> result;
        for (const toml::Field& entry : table.entries(limits::deed_entries)) {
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
            const bool all = entry.is(toml::Value::Type::text) && lower_case(entry.text()) == "all";
            if (all && (deed == "makes" || deed == "uses")) {
                entry.fail(cat(in_quotes(deed), R"( cannot take "all"; give a number)"));
            } else if (deed == "uses" || entry.is(toml::Value::Type::number)) {
                result.push_back({*item, Expression(static_cast<double>(entry.whole(0, goods::counts)))});
            } else {
                result.push_back(
                    {*item, all ? Expression(limits::amount)
                                : entry.expression(0, reading_.vocabulary, usage(Type::number), goods::counts)});
            }
        }
        // An amount of 0 removes the item, which is how a table cancels an item that it inherits.
        std::erase_if(result, [](const Amount& amount) { return amount.value.constant() && amount.value.fixed == 0; });
        return result;
    }

    void read_bargain(const toml::Field& table, Deeds& deeds) {
        if (!table) {
            return;
        }
        toml::Fields keys(table);
        deeds.seeks = amounts(keys.required("for", "{ bread = 2 }"));
        for (const toml::Field& name : keys.required("with", R"(["coin"])").list(limits::deed_entries)) {
            if (const std::optional<std::size_t> item = name.choice(reading_.items, "item")) {
                deeds.pays.push_back(*item);
            }
        }
        keys.finish();
    }

    /// Reads the deeds that need a partner, or have to do with the law, with factions and with the dead.
    void read_consequences(Deeds& deeds) {
        const auto with_partner = [this](const char* key) {
            return allowed_if((readable_ & sources(Source::partner)) != 0, key,
                              R"( needs a partner; add "with", or "reacts")");
        };
        deeds.penalty = crime::read_penalty(reading_, with_partner, usage(Type::number));
        read_bargain(with_partner("bargains"), deeds);
        deeds.carries = with_partner("carries").flag(false);
        deeds.buries = with_partner("buries").flag(false);
        reading_.out.deaths.used = reading_.out.deaths.used || deeds.carries || deeds.buries;
        reading_.out.gives_orders = reading_.out.gives_orders || (deeds.penalty && deeds.penalty->sentence);
        for (const toml::Field& entry : for_people("standing").entries(limits::deed_entries)) {
            if (const auto faction = entry.key_choice(names_of(reading_.out.factions), "faction")) {
                deeds.standing.push_back(
                    {*faction, entry.expression(0, reading_.vocabulary, usage(Type::number), {-200, 200})});
            }
        }
    }

    /// Reads `drops`, or `throws` with its `distance`. Either may be "held", for one of each item that is carried in
    /// the hand.
    void read_drops(Deeds& deeds) {
        const toml::Field drops = for_holders("drops");
        const toml::Field throws = for_people("throws");
        if (drops && throws) {
            throws.fail_at_key(R"(one stage "drops" or "throws"; make it two)");
        }
        if (throws) {
            deeds.thrown = keys_["distance"].expression(6, reading_.vocabulary, usage(Type::number), {0, 1000});
        }
        const toml::Field what = drops.otherwise(throws);
        if (!what.is(toml::Value::Type::text)) {
            deeds.drops = amounts(what);
        } else if (what.choice(std::array<std::string, 1>{"held"},
                               "way to name items, other than { ITEM = 1 }, called")) {
            for (const std::size_t item : goods::items_in_hand(reading_, what)) {
                deeds.drops.push_back({item, Expression(1)});
            }
        }
    }

    /// Reads one entry of `set`. A person may set any variable, a place its own and the world's, and the world only its
    /// own.
    void add_assignment(const toml::Field& entry, std::vector<Amount>& sets) {
        if (entry.key() == "partner" && !find_name(entry.key(), reading_.vars)) {
            entry.fail_at_key(
                R"(a deed sets only the doer's own variables; add "emits", and give the partner a reaction that sets theirs)");
            return;
        }
        const auto position = entry.key_choice(reading_.vars, "variable");
        if (!position) {
            return;
        }
        const goods::Var& var = reading_.out.vars[*position];
        if (var.owner != goods::Owner::world && doer_ != goods::Owner::person && var.owner != doer_) {
            entry.fail_at_key(
                cat(in_quotes(var.name), " belongs to ", goods::owner_names.at(static_cast<std::size_t>(var.owner)),
                    var.owner == goods::Owner::person ? R"(; add on = "PEOPLE")" : R"(; add at = "PLACE")"));
        }
        sets.push_back({*position, var.type == Type::word
                                       ? Expression(goods::read_value(entry, var, 0))
                                       : entry.expression(0, reading_.vocabulary, usage(var.type), goods::var_values)});
    }

    load::Reading& reading_;
    toml::Fields& keys_;
    goods::Owner doer_;
    std::uint32_t readable_;
    bool any_ = false;
};

} // namespace

std::vector<Amount> read_changes(load::Reading& reading, const toml::Field& table, std::uint32_t readable) {
    std::vector<Amount> changes;
    for (const toml::Field& entry : table.entries(limits::needs)) {
        if (const auto need = entry.key_choice(reading.needs, "need")) {
            changes.push_back(
                {*need, entry.expression(0, reading.vocabulary, {Type::number, readable, load::no_partner}, {-2, 2})});
        }
    }
    return changes;
}

Deeds read_deeds(load::Reading& reading, toml::Fields& keys, goods::Owner doer, std::uint32_t readable) {
    return DeedReader(reading, keys, doer, readable).read();
}

void read_stay_keys(load::Reading& reading, toml::Fields& keys, const load::StageContext& context, Stage& stage) {
    stage.deeds = read_deeds(reading, keys, goods::Owner::person, context.readable());
    if (stage.deeds.any) {
        stage.verb = &work_verb;
        reading.out.has_deeds = true;
    }
    const toml::Field every = keys["every"];
    stage.every = every.seconds(0, minute);
    stage.optional = keys["optional"].flag(stage.every > 0);
    if (every && (!stage.deeds.any || stage.play_time)) {
        every.fail_at_key(
            R"("every" repeats deeds such as "makes" through a stay in game time; add one, or remove it)");
    }
}

} // namespace populace::deeds
