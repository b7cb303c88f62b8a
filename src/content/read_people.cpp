#include "content/inheritance.hpp"
#include "content/menus.hpp"
#include "content/reading.hpp"
#include "core/text.hpp"

namespace populace {
namespace {

template <std::size_t Count> std::vector<std::string> strings(const std::array<const char*, Count>& names) {
    return {names.begin(), names.end()};
}

void read_periods(Reading& reading, const Field& table, Habits& habits) {
    for (const Field& entry : table.entries(limits::options)) {
        if (entry.key() == "free") {
            entry.fail_at_key("\"free\" is whatever the other periods leave; remove it");
        }
        habits.periods[entry.key()] = reading.hours(entry, any_time);
    }
}

void read_commitments(Reading& reading, Fields& keys, Habits& habits) {
    for (const Field& entry : keys["schedule"].entries(limits::options)) {
        habits.schedule.erase(entry.key());
        if (entry.is(Value::Type::boolean) && !entry.flag(true)) {
            continue;
        }
        if (std::optional<Commitment> commitment = read_commitment(reading, entry, CallKind::schedule)) {
            habits.schedule[entry.key()] = std::move(*commitment);
        }
    }
    for (const Field& item : keys["appointments"].list(limits::options)) {
        if (std::optional<Commitment> commitment = read_commitment(reading, item, CallKind::appointment)) {
            habits.appointments.push_back(std::move(*commitment));
        }
    }
}

void read_activity_lists(Reading& reading, Fields& keys, Habits& habits) {
    for (const Field& item : keys["activities"].list(limits::options)) {
        if (const std::optional<ActivityId> activity = reading.activity(item)) {
            habits.without.erase(*activity);
            if (std::ranges::count(habits.activities, *activity) == 0) {
                habits.activities.push_back(*activity);
            }
        }
    }
    for (const Field& item : keys["without"].list(limits::definitions)) {
        if (const std::optional<ActivityId> activity = reading.activity(item)) {
            habits.without.insert(*activity);
        }
    }
    for (const Field& entry : keys["overrides"].entries(limits::definitions)) {
        const auto position = entry.key_choice(reading.activities, "activity");
        if (position && !entry.entries(limits::definitions).empty()) {
            Value& all = habits.overrides[ActivityId(*position)];
            Value own = *entry.raw();
            inherit(own, std::move(all));
            all = std::move(own);
        }
    }
}

/// The keys that a role has and that an entry of people may add to or override.
void read_role_keys(Reading& reading, Fields& keys, Cohort& cohort, Habits& habits) {
    if (const auto chooser = keys["chooser"].choice(strings(chooser_names), "chooser")) {
        cohort.chooser = static_cast<Chooser>(*chooser);
    }
    read_activity_lists(reading, keys, habits);
    read_belongings(reading, keys, Owner::person, cohort.belongings);
    const std::vector<std::string> traits = names_of(reading.out.traits);
    for (const Field& item : keys["traits"].list(limits::traits)) {
        if (item.is(Value::Type::text) && find_name(item.text(), names_of(reading.out.society.grades))) {
            item.fail(cat("everyone has this trait to some degree; write grades.", item.text(), " = 80"));
        } else if (const auto trait = item.choice(traits, "trait")) {
            habits.traits |= bit(*trait);
        }
    }
    for (const Field& entry : keys["weights"].entries(limits::options)) {
        if (const auto voter = entry.key_choice(strings(voter_names), "voter")) {
            cohort.weights[*voter] = static_cast<float>(entry.number(1, {-1000, 1000}));
        }
    }
    read_periods(reading, keys["periods"], habits);
    read_commitments(reading, keys, habits);
    habits.threshold = keys["threshold"].number(habits.threshold, {-1, 1});
    cohort.speed = keys["speed"].number(cohort.speed, {0.05, 100});
    read_senses(keys["senses"], cohort.senses);
    read_character(reading, keys, cohort.character);
    cohort.radius = keys["radius"].number(cohort.radius, {0.01, 10});
    cohort.max_walk = keys["max_walk"].seconds(cohort.max_walk, 1);
    cohort.shift = keys["shift"].seconds(cohort.shift, -day);
    const Field habit = keys["habit"];
    cohort.habit = habit.seconds(cohort.habit);
    if (cohort.habit > 12 * hour) {
        habit.fail(R"("habit" is at most "12h")");
    }
}

Cohort::Address read_address(Reading& reading, const Field& field) {
    Cohort::Address address;
    const std::vector<Field> items = field.list(limits::options);
    for (const Field& item : items) {
        const std::string name = item.text();
        const auto place = reading.places.find(name);
        const auto kind = find_name(name, reading.kinds);
        // As in `at`, a kind comes before a place of the same name, unless that is its only one.
        const Kind* shared = kind ? &reading.out.map.kinds[KindId(*kind)] : nullptr;
        if (place != reading.places.end() && items.size() == 1 &&
            (shared == nullptr || (shared->places.size() < 2 && shared->people_per_place == 0))) {
            address.place = place->second;
        } else if (kind) {
            address.kinds.emplace_back(*kind);
        } else if (item.is(Value::Type::text) && !reading.report.full()) {
            std::vector<std::string> known =
                items.size() == 1 ? names_of(reading.out.map.places) : std::vector<std::string>{};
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

struct Role {
    Cohort cohort;
    Habits habits;
};

std::vector<Role> read_roles(Reading& reading) {
    Habits common;
    read_periods(reading, reading.root["periods"], common);
    std::vector<Role> roles;
    for (const Field& entry : reading.root["roles"].entries(limits::definitions)) {
        Role role{{}, common};
        role.cohort.role = RoleId(roles.size());
        role.cohort.weights.fill(1);
        Fields keys(entry);
        role.habits.all = !keys["activities"] || keys["activities"].raw()->appended;
        read_role_keys(reading, keys, role.cohort, role.habits);
        keys.finish();
        roles.push_back(std::move(role));
    }
    return roles;
}

void read_cohort(Reading& reading, const Field& entry, const std::vector<Role>& roles, Menus& menus) {
    Definitions& out = reading.out;
    Fields keys(entry);
    const Field role = roles.size() == 1 ? keys["role"] : keys.required("role", R"("NAME", one of [roles])");
    const std::size_t row = role.choice(out.roles, "role").value_or(0);
    Role own = row < roles.size() ? roles[row] : Role{};
    Cohort& cohort = own.cohort;
    cohort.name = entry.key();
    cohort.where = entry.key_where();
    cohort.title = keys["name"].text();
    cohort.family = position_of(keys["family"].text(), out.families);
    const Field count = keys["count"];
    cohort.numbered = static_cast<bool>(count);
    cohort.count = static_cast<std::uint32_t>(count.whole(1, {0, limits::people}));
    cohort.home = read_address(reading, keys["home"]);
    cohort.work = read_address(reading, keys["work"]);
    cohort.start = read_address(reading, keys["start"]);
    cohort.commute = keys["commute"].number(0, {0, limits::coordinate});
    read_role_keys(reading, keys, cohort, own.habits);
    cohort.belongings.tags =
        inherit_labels(out, "people." + cohort.name, row < roles.size() ? "roles." + out.roles[row] : "");
    keys.finish();
    menus.compile(own.habits, cohort);
    out.cohorts.add(std::move(cohort));
}

void resolve_owners(Reading& reading) {
    Definitions& out = reading.out;
    const std::multimap<PlaceId, CohortId> owners(reading.owners.begin(), reading.owners.end());
    for (const KindId kind : out.map.kinds.ids()) {
        for (const PlaceId place : out.map.kinds[kind].places) {
            const auto [first, last] = owners.equal_range(place);
            for (auto owner = first; owner != last; ++owner) {
                out.cohorts[owner->second].owns.emplace_back(kind, place);
            }
        }
    }
}

} // namespace

void name_people(Reading& reading) {
    Definitions& out = reading.out;
    for (const Field& entry : reading.root["activities"].entries(limits::definitions)) {
        reading.activities.push_back(entry.key());
    }
    for (const Field& entry : reading.root["roles"].entries(limits::definitions)) {
        out.roles.push_back(entry.key());
    }
    std::map<std::string, std::vector<CohortId>> families;
    std::size_t row = 0;
    for (const std::string& role : out.roles) {
        reading.members[role];
    }
    for (const Field& entry : reading.root["people"].entries(limits::cohorts)) {
        const CohortId id(row++);
        Fields keys(entry);
        reading.members[entry.key()].push_back(id);
        const std::optional<std::size_t> role = find_name(keys["role"].text(), out.roles);
        if (role || out.roles.size() == 1) {
            reading.members[out.roles[role.value_or(0)]].push_back(id);
        }
        if (const Field family = keys["family"]) {
            families[family.text()].push_back(id);
            reading.members[family.text()].push_back(id);
        }
    }
    for (auto& [name, members] : families) {
        out.families.push_back(name);
        out.kin.push_back(std::move(members));
    }
}

void read_people(Reading& reading) {
    const std::vector<Role> roles = read_roles(reading);
    Menus menus(reading);
    for (const Field& entry : reading.root["people"].entries(limits::cohorts)) {
        read_cohort(reading, entry, roles, menus);
    }
    menus.finish();
    resolve_owners(reading);
}

} // namespace populace
