// Reads `[periods]`, `[roles]` and `[people]`, once the map and the activities are known. Each entry of `[people]`
// becomes an archetype, the data that all its people share. The entry starts as a copy of its role, and its own keys
// add to that or replace it. Keys that need more work are gathered in `ArchetypeSpec` and handed to the
// `ArchetypeCompiler`. `name_people` runs much earlier, so that other sections can refer to activities, roles, families
// and people by name.

#include "load/archetype_compiler.hpp"
#include "model/module.hpp"

namespace populace::load {
namespace {

template <std::size_t Count> std::vector<std::string> strings(const std::array<const char*, Count>& names) {
    return {names.begin(), names.end()};
}

void read_periods(Reading& reading, const toml::Field& table, ArchetypeSpec& spec) {
    for (const toml::Field& entry : table.entries(limits::options)) {
        if (entry.key() == "free") {
            entry.fail_at_key("\"free\" is whatever the other periods leave; remove it");
        }
        spec.periods[entry.key()] = reading.hours(entry, any_time);
    }
}

/// Reads `activities`, `without` and `overrides`, on top of what `habits` already has from the role.
void read_activity_lists(Reading& reading, toml::Fields& keys, ArchetypeSpec& spec) {
    for (const toml::Field& item : keys["activities"].list(limits::options)) {
        if (const std::optional<ActivityId> activity = reading.activity(item)) {
            spec.without.erase(*activity);
            if (std::ranges::count(spec.activities, *activity) == 0) {
                spec.activities.push_back(*activity);
            }
        }
    }
    for (const toml::Field& item : keys["without"].list(limits::content)) {
        if (const std::optional<ActivityId> activity = reading.activity(item)) {
            spec.without.insert(*activity);
        }
    }
    for (const toml::Field& entry : keys["overrides"].entries(limits::content)) {
        const auto position = entry.key_choice(reading.activities, "activity");
        if (position && !entry.entries(limits::content).empty()) {
            toml::Value& all = spec.overrides[ActivityId(*position)];
            toml::Value own = *entry.raw();
            toml::inherit(own, std::move(all));
            all = std::move(own);
        }
    }
}

/// Reads the keys that a role has, and that an entry of `[people]` may add to or override.
void read_role_keys(Reading& reading, toml::Fields& keys, Archetype& archetype, ArchetypeSpec& spec) {
    if (const auto chooser = keys["chooser"].choice(strings(chooser_names), "chooser")) {
        archetype.chooser = static_cast<Chooser>(*chooser);
    }
    read_activity_lists(reading, keys, spec);

    const std::vector<std::string> traits = names_of(reading.out.traits);
    for (const toml::Field& item : keys["traits"].list(limits::traits)) {
        if (item.is(toml::Value::Type::text) && find_name(item.text(), names_of(reading.out.society.grades))) {
            item.fail(cat("everyone has this trait to some degree; write grades.", item.text(), " = 80"));
        } else if (const auto trait = item.choice(traits, "trait")) {
            spec.traits |= bit(*trait);
        }
    }
    for (const toml::Field& entry : keys["weights"].entries(limits::options)) {
        if (const auto voter = entry.key_choice(strings(voter_names), "voter")) {
            archetype.weights[*voter] = static_cast<float>(entry.number(1, {-1000, 1000}));
        }
    }
    read_periods(reading, keys["periods"], spec);

    spec.threshold = keys["threshold"].number(spec.threshold, {-1, 1});
    archetype.speed = keys["speed"].number(archetype.speed, {0.05, 100});

    call_modules(reading.out.modules, &Module::read_role_keys, reading, keys, archetype, spec);
    archetype.radius = keys["radius"].number(archetype.radius, {0.01, 10});
    archetype.max_walk = keys["max_walk"].seconds(archetype.max_walk, 1);
    archetype.shift = keys["shift"].seconds(archetype.shift, -day);
    const toml::Field habit = keys["habit"];
    archetype.habit = habit.seconds(archetype.habit);
    if (archetype.habit > 12 * hour) {
        habit.fail(R"("habit" is at most "12h")");
    }
}

/// Reads `home`, `work` or `start`: one place, or one or more kinds whose places are shared out among the people.
Archetype::Address read_address(Reading& reading, const toml::Field& field) {
    Archetype::Address address;
    const std::vector<toml::Field> items = field.list(limits::options);
    for (const toml::Field& item : items) {
        const std::string name = item.text();
        const auto place = reading.places.find(name);
        const auto kind = find_name(name, reading.kinds);
        // As in `at`, a kind wins over a place of the same name, unless the kind has at most one place and `[town]`
        // makes none.
        const Kind* shared = kind ? &reading.map.kinds[KindId(*kind)] : nullptr;
        if (place != reading.places.end() && items.size() == 1 &&
            (shared == nullptr || (shared->places.size() < 2 && shared->people_per_place == 0))) {
            address.place = place->second;
        } else if (kind) {
            address.kinds.emplace_back(*kind);
        } else if (item.is(toml::Value::Type::text) && !reading.report.full()) {
            std::vector<std::string> known =
                items.size() == 1 ? names_of(reading.map.places) : std::vector<std::string>{};
            known.insert(known.begin(), reading.kinds.begin(), reading.kinds.end());
            if (const auto other_case =
                    item.choice(known, items.size() == 1 ? "place or kind of place" : "kind of place")) {
                address.place = reading.places[known[*other_case]];
            }
        }
    }
    std::sort(address.kinds.begin(), address.kinds.end());
    address.where = field.where();
    return address;
}

/// A role as it was read. Each entry of `[people]` starts from a copy of one.
struct Role {
    Archetype archetype;
    ArchetypeSpec spec;
};

std::vector<Role> read_roles(Reading& reading) {
    ArchetypeSpec common;
    read_periods(reading, reading.root["periods"], common);
    std::vector<Role> roles;
    for (const toml::Field& entry : reading.root["roles"].entries(limits::content)) {
        Role role{{}, common};
        role.archetype.role = RoleId(roles.size());
        role.archetype.weights.fill(1);
        toml::Fields keys(entry);
        // A role that lists no activities has them all. A list that a pack appended adds to that instead of replacing
        // it.
        role.spec.all = !keys["activities"] || keys["activities"].raw()->appended;
        read_role_keys(reading, keys, role.archetype, role.spec);
        for (const char* key : {"home", "work", "start", "family", "name", "count"}) {
            if (entry.is(toml::Value::Type::table) && entry.raw()->find(key) != nullptr) {
                keys.refuse(
                    key,
                    R"( goes on an entry of [people]; to share it, put it on one with template = true, and extend that)");
            }
        }
        keys.finish();
        roles.push_back(std::move(role));
    }
    return roles;
}

void read_archetype(Reading& reading, const toml::Field& entry, const std::vector<Role>& roles,
                    ArchetypeCompiler& compiler) {
    Content& out = reading.out;
    toml::Fields keys(entry);
    const toml::Field role = roles.size() == 1 ? keys["role"] : keys.required("role", R"("NAME", one of [roles])");
    const std::size_t row = role.choice(out.roles, "role").value_or(0);
    Role own = row < roles.size() ? roles[row] : Role{};
    Archetype& archetype = own.archetype;
    archetype.name = entry.key();
    archetype.where = entry.key_where();
    archetype.title = keys["name"].text();
    archetype.family = position_of(keys["family"].text(), out.families);
    const toml::Field count = keys["count"];
    archetype.numbered = static_cast<bool>(count);
    archetype.count = static_cast<std::uint32_t>(count.whole(1, {0, limits::people}));
    archetype.unique = keys["unique"].flag(false);
    archetype.home = read_address(reading, keys["home"]);
    archetype.work = read_address(reading, keys["work"]);
    archetype.start = read_address(reading, keys["start"]);
    archetype.commute = keys["commute"].number(0, {0, limits::coordinate});
    read_role_keys(reading, keys, archetype, own.spec);
    for (const auto& [key, mend] : {std::pair{"husband", R"( is written spouse = "NAME")"},
                                    {"wife", R"( is written spouse = "NAME")"},
                                    {"mother", R"( is written parents = ["NAME"])"},
                                    {"father", R"( is written parents = ["NAME"])"},
                                    {"children", R"( is written on each child, as parents = ["NAME"])"}}) {
        if (entry.is(toml::Value::Type::table) && entry.raw()->find(key) != nullptr) {
            keys.refuse(key, mend);
        }
    }
    archetype.belongings.tags =
        inherit_labels(out, "people." + archetype.name, row < roles.size() ? "roles." + out.roles[row] : "");
    keys.finish();
    compiler.compile(own.spec, archetype);
    out.archetypes.add(std::move(archetype));
}

/// Tells each archetype which places it owns, once for each kind that such a place has.
void resolve_owners(Reading& reading) {
    Content& out = reading.out;
    const std::multimap<PlaceId, ArchetypeId> owners(reading.owners.begin(), reading.owners.end());
    for (const KindId kind : reading.map.kinds.ids()) {
        for (const PlaceId place : reading.map.kinds[kind].places) {
            const auto [first, last] = owners.equal_range(place);
            for (auto owner = first; owner != last; ++owner) {
                out.archetypes[owner->second].owns.emplace_back(kind, place);
            }
        }
    }
}

} // namespace

void name_people(Reading& reading) {
    Content& out = reading.out;
    for (const toml::Field& entry : reading.root["activities"].entries(limits::content)) {
        reading.activities.push_back(entry.key());
    }
    for (const toml::Field& entry : reading.root["roles"].entries(limits::content)) {
        out.roles.push_back(entry.key());
    }
    std::map<std::string, std::vector<ArchetypeId>> families;
    std::size_t row = 0;
    // Give every role an entry, so that it is a valid name even if nobody has it.
    for (const std::string& role : out.roles) {
        reading.members[role];
    }
    for (const toml::Field& entry : reading.root["people"].entries(limits::archetypes)) {
        const ArchetypeId id(row++);
        toml::Fields keys(entry);
        reading.members[entry.key()].push_back(id);
        const std::optional<std::size_t> role = find_name(keys["role"].text(), out.roles);
        if (role || out.roles.size() == 1) {
            reading.members[out.roles[role.value_or(0)]].push_back(id);
        }
        if (const toml::Field family = keys["family"]) {
            families[family.text()].push_back(id);
            reading.members[family.text()].push_back(id);
        }
    }
    // An entry, a role or a family that is called "everyone" keeps its name.
    if (const auto [everyone, is_free] = reading.members.try_emplace("everyone"); is_free) {
        for (std::size_t each = 0; each < row; ++each) {
            everyone->second.emplace_back(each);
        }
    }
    for (auto& [name, members] : families) {
        out.families.push_back(name);
        out.kin.push_back(std::move(members));
    }
}

void read_people(Reading& reading) {
    const std::vector<Role> roles = read_roles(reading);
    ArchetypeCompiler compiler(reading);
    for (const toml::Field& entry : reading.root["people"].entries(limits::archetypes)) {
        read_archetype(reading, entry, roles, compiler);
    }
    compiler.finish();
    resolve_owners(reading);
}

} // namespace populace::load
