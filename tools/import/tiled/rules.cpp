// Matches the words of names against names.txt, and whole names against the collision options.
#include "import/tiled/rules.hpp"

#include "common/failure.hpp"
#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace populace::tools::tiled {
namespace {

/// Normalises a value: "1", "T" and "yes" become "true", their opposites "false", and the rest goes to lower case.
std::string meaning_of(std::string_view value) {
    const std::string word = small_letters(std::string(trimmed(value)));
    if (word == "1" || word == "yes" || word == "t" || word == "y") {
        return "true";
    }
    return word == "0" || word == "no" || word == "f" || word == "n" ? "false" : word;
}

/// Compares names, ignoring case and punctuation. A name with no usable letters is compared exactly.
bool same_name(std::string_view a, std::string_view b) {
    return letters_of(a).empty() ? a == b : letters_of(a) == letters_of(b);
}

bool is_listed(const std::string& name, const std::vector<std::string>& list) {
    return !name.empty() && std::ranges::any_of(list, [&](const std::string& each) { return same_name(name, each); });
}

std::string property_name(const std::string& rule) { return rule.substr(0, rule.find('=')); }

/// Returns whether a property meets one of the rules, each of which is NAME, NAME=VALUE or NAME=*.
bool meets(const std::string& name, const Property& property, const std::vector<std::string>& rules) {
    return std::ranges::any_of(rules, [&](const std::string& rule) {
        const std::size_t mark = rule.find('=');
        const std::string wanted = mark == std::string::npos ? "true" : meaning_of(rule.substr(mark + 1));
        const auto is_wanted = [&wanted](const std::string& value) { return meaning_of(value) == wanted; };
        return same_name(name, property_name(rule)) &&
               (wanted == "*" || is_wanted(property.value) || std::ranges::any_of(property.items, is_wanted));
    });
}

std::string property_title(const std::string& name, const Property& property) {
    const bool plain = meaning_of(property.value) == "true" || property.value.empty();
    return fmt::format("property {}{}", shown(name), plain ? "" : " = " + shown(property.value));
}

/// Returns true if the name has one of the words, false if it denies one as "no collision" and "unblocked" do, and
/// otherwise nothing. A long word also counts where it is run together with others.
std::optional<bool> affirms(std::string_view name, const Names::Words& words, const Names::Words& negations) {
    constexpr std::size_t long_word = 7;
    const std::vector<std::string> own = words_in(name);
    for (std::size_t i = 0; i < own.size(); ++i) {
        const bool denied = i > 0 && among(own[i - 1], negations);
        const std::string pair = i + 1 < own.size() ? fmt::format("{}_{}", own[i], own[i + 1]) : "";
        for (const std::string& word : words) {
            const std::size_t at = own[i].find(word);
            if (at != std::string::npos && at > 0 && among(own[i].substr(0, at), negations) &&
                among(own[i].substr(at), {word})) {
                return denied;
            }
            if (among(own[i], {word}) || pair == word || (at != std::string::npos && word.size() >= long_word)) {
                return !denied;
            }
        }
    }
    return std::nullopt;
}

void expect_among(const Source& source, std::string_view what, const std::string& name, std::set<std::string> known,
                  std::string_view hint) {
    constexpr std::size_t most_shown = 20;
    known.erase("");
    if (std::ranges::any_of(known, [&name](const std::string& each) { return same_name(each, name); })) {
        return;
    }
    std::vector<std::string> list;
    for (auto each = known.begin(); each != known.end() && list.size() < most_shown; ++each) {
        list.push_back(shown(*each));
    }
    throw Failure(fmt::format("{0}: --collision-{1}: this map has no {1} {2}; {3}{4}{5}{6}", source.file, what,
                              shown(name), list.empty() ? "leave the option out" : "use one of ", fmt::join(list, ", "),
                              known.size() > most_shown ? ", ..." : "", hint));
}

} // namespace

void Verdict::add(const Verdict& other) {
    if (other.effect > effect) {
        effect = other.effect;
        reason = other.reason;
    }
    wet = wet || other.wet;
    unheeded.insert(unheeded.end(), other.unheeded.begin(), other.unheeded.end());
}

Rules::Rules(const Names& names, Options options) : names_(&names), options_(std::move(options)) {}

Verdict Rules::for_words(std::string_view name, std::string reason) const {
    const Names::Tiled& lists = names_->tiled;
    const auto says = [&](const Names::Words& words) { return affirms(name, words, lists.negation); };
    const bool wet = says(lists.water).value_or(false);
    Effect effect = Effect::none;
    if (const std::optional<bool> walkable = says(lists.walkable)) {
        effect = *walkable ? Effect::opens : Effect::blocks;
    } else if (const std::optional<bool> collides = says(lists.collision)) {
        effect = *collides ? Effect::blocks : Effect::harmless;
    } else if (wet || says(lists.wall).value_or(false)) {
        effect = Effect::wall;
    } else if (says(lists.obstacle).value_or(false)) {
        effect = Effect::obstacle;
    }
    const auto has = [name](const Names::Words& words) { return mentions(name, words); };
    const bool is_picture = effect <= Effect::wall && (has(lists.overhead) || has(lists.decoration) ||
                                                       has(lists.bridge) || has(lists.way_in) || has(lists.gate));
    if (effect != Effect::none && (is_picture || has(lists.not_for_feet))) {
        return {.unheeded = {std::move(reason)}};
    }
    return {effect, wet, std::move(reason)};
}

Verdict Rules::for_property(const std::string& name, const Property& property) const {
    const Names::Tiled& lists = names_->tiled;
    const std::string title = property_title(name, property);
    if (const bool wet = meets(name, property, lists.water_property);
        wet || meets(name, property, lists.collision_property)) {
        return {Effect::blocks, wet, title};
    }
    if (is_listed(name, lists.class_property)) {
        return for_words(property.value, title);
    }
    const std::string value = meaning_of(property.value);
    if (value == "true" && mentions(name, lists.sensor)) {
        return {Effect::harmless, false, title};
    }
    Verdict named = for_words(name, title);
    if (mentions(name, lists.movement_property) || (named.effect != Effect::none && mentions(name, lists.side))) {
        return {.unheeded = value == "false" ? std::vector<std::string>{} : std::vector{"property " + shown(name)}};
    }
    // Many games ask only whether a tile has the property.
    if (value == "true" || value.empty() || (named.effect == Effect::blocks && number_in(value))) {
        return named;
    }
    const bool is_about_walking = affirms(name, lists.walkable, lists.negation).has_value();
    if (value == "false" || value == "none") {
        if (named.effect == Effect::blocks) {
            return {is_about_walking ? Effect::opens : Effect::harmless, false, title};
        }
        return named.effect >= Effect::harmless ? Verdict{Effect::blocks, false, title} : Verdict{};
    }
    if (named.effect < Effect::harmless) {
        return {};
    }
    // The value may say how it collides, as in collision = "water".
    const Verdict how = for_words(property.value, title);
    return how.effect == Effect::none ? Verdict{.unheeded = {title}} : how;
}

Verdict Rules::for_labels(const Labels& labels) const {
    const std::string title = "class " + shown(labels.type);
    Verdict verdict = for_words(labels.type, title);
    if (verdict.effect <= Effect::wall && names_->use_for(labels.type) != nullptr) {
        verdict = {};
    }
    if (mentions(labels.type, names_->tiled.sensor) || mentions(labels.type, names_->doors)) {
        verdict = {Effect::harmless, false, title};
    }
    Verdict stated;
    for (const auto& [name, property] : labels.properties) {
        stated.add(for_property(name, property));
    }
    if (stated.effect >= Effect::harmless) {
        verdict.effect = Effect::none;
    }
    verdict.add(stated);
    return verdict;
}

Verdict Rules::for_terrains(const Corners& corners) const {
    Verdict verdict;
    int blocked = 0;
    for (const Labels* terrain : corners) {
        if (terrain != nullptr) {
            Verdict own = overruled(for_labels(*terrain), *terrain);
            if (own.effect == Effect::none) {
                own.add(overruled(for_words(terrain->name, "terrain " + shown(terrain->name)), {}));
            }
            if (own.effect == Effect::wall || own.effect == Effect::blocks) {
                ++blocked;
                verdict.add(own);
            } else if (verdict.unheeded.empty()) {
                verdict.unheeded = own.unheeded;
            }
        }
    }
    return blocked >= 2 ? verdict : Verdict{.unheeded = verdict.unheeded};
}

Verdict Rules::overruled(Verdict usual, const Labels& labels) const {
    if (!options_.name_collision()) {
        return usual;
    }
    for (const auto& [name, property] : labels.properties) {
        if (meets(name, property, options_.properties)) {
            return {Effect::blocks, usual.wet, property_title(name, property)};
        }
    }
    if (is_listed(labels.type, options_.classes)) {
        return {Effect::blocks, usual.wet, "class " + shown(labels.type)};
    }
    if (usual.effect != Effect::none && usual.effect != Effect::opens && usual.effect != Effect::harmless) {
        usual.unheeded.push_back(usual.reason + ", which no option names");
        usual.effect = Effect::none;
    }
    return usual;
}

Verdict Rules::for_layer(const Layer& layer) const {
    const std::string title = "layer " + shown(layer.labels.name);
    Verdict verdict = for_words(layer.labels.name, title);
    if (is_listed(layer.labels.name, options_.layers)) {
        return {Effect::blocks, verdict.wet, title};
    }
    if (const Verdict stated = for_labels(layer.labels); stated.effect >= Effect::harmless) {
        verdict = {stated.effect, stated.wet || verdict.wet, title};
    } else {
        verdict.add(stated);
    }
    verdict = overruled(verdict, layer.labels);
    verdict.reason = title;
    if (layer.group == nullptr || (verdict.effect >= Effect::harmless && !options_.name_collision())) {
        return verdict;
    }
    // A group called "Buildings" may well hold their floors, roofs and shadows.
    const Names::Tiled& lists = names_->tiled;
    const Verdict outer = for_layer(*layer.group);
    if (outer.effect > Effect::wall ||
        std::ranges::none_of(std::array{&lists.floor, &lists.bridge, &lists.overhead, &lists.decoration, &lists.way_in},
                             [&layer](const Names::Words* words) { return mentions(layer.labels.name, *words); })) {
        verdict.add(outer);
    }
    return verdict;
}

Verdict Rules::for_tile(const Tile& tile) const {
    Verdict verdict = overruled(for_labels(tile.labels), tile.labels);
    for (const Corners& corners : tile.terrains) {
        Verdict terrain = for_terrains(corners);
        if (verdict.effect >= Effect::harmless) {
            terrain.effect = Effect::none;
        }
        verdict.add(terrain);
    }
    return verdict;
}

Verdict Rules::for_object(const Labels& labels) const {
    Verdict verdict = for_labels(labels);
    // Only a name's last word says what the thing is, so "Water mill" is no water.
    const std::vector<std::string> words = words_in(labels.name);
    if (!words.empty() && verdict.effect < Effect::harmless) {
        const std::string title = "objects called " + shown(stem_of(labels.name));
        Verdict named = for_words(labels.name, title);
        if (mentions(labels.name, names_->tiled.sensor)) {
            named = {Effect::harmless, false, title};
        }
        const bool is_last = for_words(words.back(), title).effect != Effect::none;
        if (named.effect >= Effect::harmless ? names_->use_for(labels.name) == nullptr
                                             : is_last && labels.type.empty()) {
            verdict.add(named);
        }
    }
    return overruled(verdict, labels);
}

bool Rules::only_blocks(const std::string& type) const {
    const Effect effect = for_words(type, {}).effect;
    return is_listed(type, options_.classes) ||
           ((effect == Effect::blocks || effect == Effect::wall) && names_->use_for(type) == nullptr);
}

void check_options(const Source& source, const Options& options, std::string_view hint) {
    std::set<std::string> layers;
    std::set<std::string> classes;
    std::set<std::string> properties;
    const auto note = [&](const Labels& labels) {
        classes.insert(labels.type);
        for (const auto& property : labels.properties) {
            properties.insert(property.first);
        }
    };
    for_each_layer(source, [&](const Map&, const Layer& layer) {
        layers.insert(layer.labels.name);
        note(layer.labels);
        std::ranges::for_each(layer.objects, note, &Object::labels);
    });
    for (const Map& map : source.maps) {
        for (const Tileset& tileset : map.owned_tilesets) {
            std::ranges::for_each(tileset.terrains, note);
            for (const auto& tile : tileset.tiles) {
                note(tile.second.labels);
            }
        }
    }
    for (const std::string& name : options.layers) {
        expect_among(source, "layer", name, layers, hint);
    }
    for (const std::string& name : options.classes) {
        expect_among(source, "class", name, classes, hint);
    }
    for (const std::string& rule : options.properties) {
        expect_among(source, "property", property_name(rule), properties, hint);
    }
}

} // namespace populace::tools::tiled
