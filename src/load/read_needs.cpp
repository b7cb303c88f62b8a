// Reads `[needs]` and what moves them: `[influences]`, `[regions]` and `[traits]`. An influence is a set of rates on
// needs that applies while its condition holds, and a region is one that fades with distance from a point. Each feeds a
// channel, and a person's rate is a sum of channels. Channel 0 acts on everyone, and each region has its own. A trait
// enables or scales influences. Graded traits, which everyone has to some degree, are left to the society feature.

#include "load/reading.hpp"

namespace populace::load {
namespace {

/// Reads the `when` and `effects` of an influence or a region, and finishes `keys`.
void read_influence(Reading& reading, const toml::Field& entry, toml::Fields& keys, std::size_t channel) {
    std::vector<Influence>& influences = reading.out.influences;
    if (position_of(entry.key(), names_of(influences))) {
        entry.fail_at_key(
            cat(in_quotes(entry.key()), " already names a need's drift, an influence or a region; rename it"));
    }
    influences.push_back(
        {entry.key(), reading.announced_condition(keys["when"]), reading.effects(keys["effects"]), channel});
    keys.finish();
}

void read_trait(Reading& reading, const toml::Field& entry, const std::vector<std::string>& influences, Trait& trait) {
    toml::Fields keys(entry);
    declare(reading, "traits", entry, keys["for_game"]);
    trait.shift = keys["shift"].seconds(0, -day);
    for (const toml::Field& item : keys["enables"].list(limits::content)) {
        if (const auto influence = item.choice(influences, "influence or region")) {
            trait.enables.push_back(*influence);
        }
    }
    for (const toml::Field& item : keys["scales"].entries(limits::content)) {
        if (const auto influence = item.key_choice(influences, "influence or region")) {
            trait.scales.emplace_back(*influence, item.number(1, {-1000, 1000}));
        }
    }
    for (const char* key : {"grade", "drains", "sight", "varies"}) {
        keys.refuse(key, " is for a graded trait; add grade = [0, 100]");
    }
    keys.finish();
}

} // namespace

void declare(Reading& reading, std::string_view section, const toml::Field& entry, const toml::Field& for_game) {
    if (!for_game.flag(false)) {
        reading.out.declarations.push_back({std::string(section), entry.key(), entry.key_where()});
    }
}

void name_needs(Reading& reading) {
    for (const toml::Field& entry : reading.root["needs"].entries(limits::needs)) {
        reading.out.needs.emplace_back().name = entry.key();
    }
    reading.needs = names_of(reading.out.needs);
    for (const toml::Field& entry : reading.root["traits"].entries(limits::traits)) {
        if (!is_graded(entry)) {
            reading.out.traits.emplace_back().name = entry.key();
        }
    }
}

void read_needs(Reading& reading) {
    Content& out = reading.out;
    std::size_t row = 0;
    for (const toml::Field& entry : reading.root["needs"].entries(limits::needs)) {
        toml::Fields keys(entry);
        declare(reading, "needs", entry, keys["for_game"]);
        out.needs[row].start = keys["start"].interval(out.needs[row].start, {-1, 1});
        // Drift is an influence like any other, so traits can scale it.
        if (const toml::Field drift = keys["drift"]) {
            out.influences.push_back({entry.key() + "_drift", Expression(1), {{row, reading.rate(drift)}}, 0});
        }
        keys.finish();
        ++row;
    }
    for (const toml::Field& entry : reading.root["influences"].entries(limits::influences)) {
        toml::Fields keys(entry);
        read_influence(reading, entry, keys, 0);
    }
    for (const toml::Field& entry : reading.root["regions"].entries(limits::regions)) {
        toml::Fields keys(entry);
        out.regions.push_back({entry.key(), keys.required("position", "[0, 0]").point(),
                               keys.required("radius", "50").number(1, {0.01, limits::coordinate})});
        read_influence(reading, entry, keys, out.channels++);
    }
    const std::vector<std::string> influences = names_of(out.influences);
    row = 0;

    for (const toml::Field& entry : reading.root["traits"].entries(limits::traits)) {
        if (!is_graded(entry)) {
            read_trait(reading, entry, influences, out.traits[row++]);
        }
    }
}

} // namespace populace::load
