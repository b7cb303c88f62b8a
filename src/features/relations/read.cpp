// Reads the keys `birthday`, `spouse`, `parents` and `opinions` of roles and people.

#include "features/relations/module.hpp"
#include "load/reading.hpp"

namespace populace::relations {
namespace {

/// Reads a table from names of people, roles and families to opinions. The wider names come first, so that `ann = 60`
/// overrides `everyone = 10` however the two are written.
void read_opinions(load::Reading& reading, const toml::Field& table, Relations& relations) {
    const auto inherited = std::ssize(relations.opinions);
    for (const toml::Field& entry : table.entries(limits::archetypes)) {
        toml::Value name;
        name.type = toml::Value::Type::text;
        name.text = name.key = entry.key();
        name.where = name.key_where = entry.key_where();
        relations.opinions.push_back({reading.archetypes({&name, reading.report}), entry.number(0, {-100, 100})});
    }
    std::ranges::stable_sort(relations.opinions.begin() + inherited, relations.opinions.end(), std::greater{},
                             [](const Relations::Opinion& each) { return each.of.size(); });
}

/// Reports a spouse or a parent who is not one other person.
bool is_one_other(load::Reading& reading, ArchetypeId own, ArchetypeId other, const char* what) {
    const Table<ArchetypeId, Archetype>& all = reading.out.archetypes;
    if (other == own) {
        reading.report.error(all[own].relations.where,
                             cat(in_quotes(all[own].name), " cannot be their own ", what, "; name someone else"));
    } else if (all[other].numbered) {
        reading.report.error(all[own].relations.where, cat("a ", what, " is one person, but ",
                                                           in_quotes(all[other].name), R"( has a "count"; remove it)"));
    }
    return other != own && !all[other].numbered;
}

void complete_marriage(load::Reading& reading, ArchetypeId id) {
    const Archetype& own = reading.out.archetypes[id];
    const ArchetypeId spouse = own.relations.spouse.value_or(ArchetypeId{});
    if (!spouse || !is_one_other(reading, id, spouse, "spouse") || !is_one_other(reading, spouse, id, "spouse")) {
        return;
    }
    Archetype& other = reading.out.archetypes[spouse];
    if (const ArchetypeId theirs = other.relations.spouse.value_or(id); theirs != id) {
        reading.report.error(own.relations.where,
                             cat(in_quotes(own.name), " is married to ", in_quotes(other.name), ", who is ",
                                 theirs ? "married to " + in_quotes(reading.out.archetypes[theirs].name) : "unmarried",
                                 R"(; remove one "spouse")"));
    } else {
        other.relations.spouse = id;
    }
}

void check_parents(load::Reading& reading, ArchetypeId id) {
    const Archetype& own = reading.out.archetypes[id];
    const std::vector<ArchetypeId> none;
    for (const ArchetypeId parent : own.relations.parents.value_or(none)) {
        const Archetype& other = reading.out.archetypes[parent];
        if (is_one_other(reading, id, parent, "parent") &&
            std::ranges::count(other.relations.parents.value_or(none), id) > 0) {
            reading.report.error(own.relations.where, cat(in_quotes(own.name), " and ", in_quotes(other.name),
                                                          R"( are each other's parent; "parents" names the elder)"));
        }
    }
}

} // namespace

void read_role_keys(load::Reading& reading, toml::Fields& keys, Archetype& archetype, load::ArchetypeSpec& /*spec*/) {
    Relations& relations = archetype.relations;
    if (const toml::Field birthday = keys["birthday"]) {
        relations.birthday = birthday.day_of_year(reading.calendar);
    }
    const toml::Field spouse = keys["spouse"];
    if (spouse) {
        const bool is_single = spouse.is(toml::Value::Type::boolean) && !spouse.flag(true);
        relations.spouse = is_single ? ArchetypeId{} : reading.entry_of_people(spouse);
    }
    const toml::Field parents = keys["parents"];
    if (parents) {
        relations.parents.emplace();
        for (const toml::Field& name : parents.list(2)) {
            const ArchetypeId parent = reading.entry_of_people(name);
            if (std::ranges::count(*relations.parents, parent) > 0) {
                name.fail("this parent is listed twice; remove one");
            } else if (parent) {
                relations.parents->push_back(parent);
            }
        }
    }
    read_opinions(reading, keys["opinions"], relations);
    if (spouse || parents) {
        relations.where = spouse.otherwise(parents).where();
    }
    reading.out.society.used = reading.out.society.used || spouse || parents || keys["opinions"];
}

void read_after_people(load::Reading& reading) {
    for (const ArchetypeId id : reading.out.archetypes.ids()) {
        if (!reading.report.failed()) {
            complete_marriage(reading, id);
            check_parents(reading, id);
        }
    }
}

} // namespace populace::relations
