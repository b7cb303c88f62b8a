// Maps custom properties to keys of the world format, and chooses the population and the clock.
#include "import/shared/new_places.hpp"

#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <fmt/format.h>

namespace populace::tools {
namespace {

std::string user_key(std::string name) {
    std::ranges::replace_if(
        name, [](char c) { return c == '#' || static_cast<unsigned char>(c) < 0x20 || c == 0x7F; }, '_');
    return name.empty() ? "_" : short_name(std::move(name));
}

/// Returns the TOML value if `key` is a key of a place, and otherwise nothing. An editor's default type is text, so "4"
/// counts as 4.
std::optional<std::string> value_for(const std::string& key, const Property& property) {
    const std::string word = small_letters(std::string(trimmed(property.value)));
    if (key == "slots" || key == "visitors" || key == "residents" || key == "workers") {
        const std::optional<double> number = number_in(word);
        return number ? fmt::format("{}", *number) : toml_value(property);
    }
    if (key == "indoors") {
        return word == "true" || word == "false" ? word : toml_value(property);
    }
    if (key == "tags") {
        return toml_list(items_in(property));
    }
    // A boolean `open`, as on a door or a chest, belongs to the game and is not opening hours.
    return key == "open" && property.type != Property::Type::boolean ? std::optional(toml_value(property))
                                                                     : std::nullopt;
}

std::string tallied(const std::map<std::string, std::size_t>& counts) {
    constexpr std::size_t most = 14;
    std::vector<std::pair<std::string, std::size_t>> ranked(counts.begin(), counts.end());
    std::ranges::stable_sort(ranked, std::greater{}, [](const auto& each) { return each.second; });
    std::string text;
    for (std::size_t i = 0; i < std::min(most, ranked.size()); ++i) {
        text += fmt::format("{}{} {}", i > 0 ? ", " : "", ranked[i].first, ranked[i].second);
    }
    return text + (ranked.size() > most ? fmt::format(", and {} more kinds", ranked.size() - most) : "");
}

/// Makes a class such as "inn" extend the known kind "tavern". A place takes its defaults from its first kind, which is
/// the class.
void add_kinds(Draft& draft, const std::vector<NewPlace>& places) {
    std::map<std::string, std::string> parents;
    for (const NewPlace& place : places) {
        if (place.use != nullptr && place.kinds.front() != place.use->kind) {
            parents.emplace(place.kinds.front(), place.use->kind);
        }
    }
    for (const auto& [kind, parent] : parents) {
        if (!draft.fresh.empty() || designer_has(draft, fmt::format("[kinds.{}]\n", parent))) {
            draft.entries.push_back({"kinds." + toml_key(kind), fmt::format("extends = {}\n", toml_text(parent))});
        }
    }
}

/// Returns the fastest clock scale at which a walk of that many metres takes under half a game hour.
double choose_scale(double span) {
    constexpr double speed = 1.35;        // the format's default, in metres per second of play
    constexpr double longest_walk = 1800; // game seconds
    constexpr std::array scales{30.0, 20.0, 15.0, 10.0, 7.0, 5.0, 3.0, 2.0, 1.0, 0.5, 0.1};
    return *std::find_if(scales.begin(), scales.end() - 1,
                         [span](double scale) { return span / speed * scale < longest_walk; });
}

/// Writes the `[places]` table. Each property is validated by loading it with the draft's files.
class PlaceWriter {
public:
    explicit PlaceWriter(const Draft& draft) : draft_(&draft) {}

    void add(const NewPlace& place) {
        toml +=
            fmt::format("{} = {{ kind = {}, {}", toml_key(place.key),
                        place.kinds.size() > 1 ? toml_list(place.kinds) : toml_text(place.kinds.front()), place.where);
        Keys keys = keys_of(place);
        keys.insert(place.keys.begin(), place.keys.end());
        for (const auto& [key, value] : keys) {
            toml += fmt::format(", {} = {}", key, value);
        }
        toml += " }\n";
        // A home that lacks the kind, as one behind a lock does, is not dealt out.
        if (place.use != nullptr && place.use->residents > 0 && std::ranges::count(place.kinds, place.use->kind) > 0) {
            const double slots = number_in(keys["slots"]).value_or(place.use->residents);
            residents += number_in(keys["residents"]).value_or(slots);
        }
    }

    std::string toml = "\n[places]\n";
    std::vector<std::string> misfits; ///< Properties named like a key of a place, but with an invalid value.
    double residents = 0;             ///< How many people the homes have room for.

private:
    Keys keys_of(const NewPlace& place) {
        Keys keys;
        if (!place.name.empty()) {
            keys["name"] = toml_text(place.name);
        }
        Keys user;
        for (const auto& [name, property] : place.properties) {
            const std::string key = letters_of(name);
            if (const std::optional<std::string> value = value_for(key, property); value && !keys.contains(key)) {
                const std::string& cause = objection_to(key, *value);
                if (cause.empty()) {
                    keys[key] = *value;
                    continue;
                }
                misfits.push_back(fmt::format("{} of {}: {}", shown(name), place.title, cause));
            }
            user.emplace(user_key(name), toml_value(property));
        }
        if (!user.empty()) {
            keys["user"] = toml_table(user);
        }
        return keys;
    }

    const std::string& objection_to(const std::string& key, const std::string& value) {
        const auto [known, fresh] = objections_.try_emplace(fmt::format("kinds.imported.{} = {}\n", key, value));
        if (fresh) {
            known->second = objection(*draft_, known->first);
        }
        return known->second;
    }

    const Draft* draft_;
    Keys objections_;
};

} // namespace

NewPlace stand_in_for(const Names::Use& use, std::size_t index) {
    return {fmt::format("stand_in_{}_{}", use.kind, index + 1), {use.kind}, &use};
}

Names names_for(const Draft& draft) {
    Names names(template_file("map", "names.txt").bytes);
    for (Names::Use& use : names.uses) {
        use.is_staked = designer_has(draft, fmt::format("sites.{} = {{}}\n", use.kind));
    }
    return names;
}

std::size_t count_stand_ins(const Names::Use& use, double ground) {
    return use.is_staked ? 0 : static_cast<std::size_t>(std::clamp(std::round(ground / use.cells_each), 1.0, 200.0));
}

void settle_keys(std::vector<NewPlace>& places) {
    std::vector<NewPlace*> by_age;
    by_age.reserve(places.size());
    for (NewPlace& place : places) {
        by_age.push_back(&place);
    }
    const auto id_of = [](const NewPlace* place) { return place->id.value_or(INT64_MAX); };
    std::ranges::stable_sort(by_age, {}, id_of);
    // In `home` and `work`, a place's key hides a kind of the same name. So a place may be named after its kind only if
    // it is the only one.
    std::map<std::string, std::size_t> uses;
    for (const NewPlace& place : places) {
        for (const std::string& kind : place.kinds) {
            uses[kind] += kind == place.key ? 1U : 2U;
        }
    }
    std::erase_if(uses, [](const auto& kind) { return kind.second == 1; });
    for (NewPlace* place : by_age) {
        if (place->id && (place->key.empty() || uses.contains(place->key))) {
            place->key = fmt::format("{}_{}", place->key.empty() ? place->kinds.front() : place->key, id_of(place));
        }
        // Ids repeat in maps that were merged by hand, and old maps have none.
        const std::string stem = place->key;
        while (uses.contains(place->key)) {
            place->key = fmt::format("{}_{}", stem, ++uses[stem]);
        }
        uses[place->key] = 1;
    }
}

std::string count_places(const std::vector<NewPlace>& places, std::string_view sources, std::string_view until) {
    std::map<std::string, std::size_t> drawn;
    std::map<std::string, std::size_t> added;
    for (const NewPlace& place : places) {
        for (const std::string& kind : place.kinds) {
            ++(place.id ? drawn : added)[kind];
        }
    }
    return fmt::format(
        "  places from {}: {}{}\n{}", sources,
        std::ranges::count_if(places, [](const NewPlace& place) { return place.id.has_value(); }),
        drawn.empty() ? "" : fmt::format(" ({})", tallied(drawn)),
        added.empty() ? "" : fmt::format("  stand-ins, until {} have these {}: {}\n", sources, until, tallied(added)));
}

const Property* property_called(const Properties& properties, std::string_view letters) {
    const auto found =
        std::ranges::find_if(properties, [letters](const auto& each) { return letters_of(each.first) == letters; });
    return found == properties.end() ? nullptr : &found->second;
}

std::vector<std::string> items_in(const Property& property) {
    std::vector<std::string> items =
        property.type == Property::Type::list ? property.items : split(property.value, ",");
    std::ranges::transform(items, items.begin(), [](const std::string& item) { return std::string(trimmed(item)); });
    std::erase(items, "");
    return items;
}

Keys user_keys(const Properties& properties) {
    Keys keys;
    for (const auto& [name, property] : properties) {
        keys.emplace(user_key(name), toml_value(property));
    }
    return keys;
}

std::string toml_value(const Property& property) {
    if (property.type != Property::Type::text) {
        return property.value;
    }
    std::string text;
    for (std::size_t at = 0; at <= property.value.size();) {
        const std::size_t end = std::min(property.value.find('\n', at), property.value.size());
        const std::string line = toml_text(std::string_view(property.value).substr(at, end - at));
        text += (at > 0 ? "\\n" : "") + line.substr(1, line.size() - 2);
        at = end + 1;
    }
    return '"' + text + '"';
}

std::string toml_list(const std::vector<std::string>& words) {
    std::vector<std::string> quoted(words.size());
    std::ranges::transform(words, quoted.begin(), toml_text);
    return fmt::format("[{}]", fmt::join(quoted, ", "));
}

std::string toml_table(const Keys& keys) {
    std::vector<std::string> pairs;
    for (const auto& [name, value] : keys) {
        pairs.push_back(fmt::format("{} = {}", toml_key(name), value));
    }
    return fmt::format("{{ {} }}", fmt::join(pairs, ", "));
}

Draft open_map_folder(const std::string& folder, std::string_view generated_name) {
    return open_folder(folder, generated_name, {template_file("map", "life.toml")});
}

std::string write_settlement(Draft& draft, const Settlement& settlement, std::uint32_t people) {
    PlaceWriter writer(draft);
    for (const NewPlace& place : settlement.places) {
        writer.add(place);
    }
    const std::uint32_t asked_for = people;
    if (asked_for > 0 && asked_for < settlement.named_people) {
        throw Failure(fmt::format("{}: this map has {} people of its own; raise --people, or leave it out",
                                  settlement.source, settlement.named_people));
    }
    people = people > 0 ? people : draft.earlier_people;
    people = people > 0 ? people : static_cast<std::uint32_t>(std::clamp(writer.residents, 1.0, 1e6));
    people = std::max(people, static_cast<std::uint32_t>(settlement.named_people));
    const std::string name = std::filesystem::path(settlement.source).filename().string();
    draft.keys.insert({{"name", toml_text(name.substr(0, name.find('.', 1)))},
                       {"population", std::to_string(people)},
                       {"clock.scale", fmt::format("{}", choose_scale(settlement.span))}});
    add_kinds(draft, settlement.places);
    draft.rest = writer.toml + settlement.ground;
    yield_to_designer(draft);
    people = check_draft(draft, asked_for);
    const std::string clock =
        draft.keys.contains("clock.scale") ? fmt::format("  clock scale {}\n", draft.keys["clock.scale"]) : "";
    const std::string ending = write_draft(draft);
    return fmt::format("{}Chose\n  a population of {}; the homes have room for {:.0f}\n{}{}",
                       under_heading("Kept in `user`, as they do not fit the key of that name", writer.misfits), people,
                       writer.residents, clock, ending);
}

} // namespace populace::tools
