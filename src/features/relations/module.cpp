// Registers the relations feature. As a world begins, it gives the people of the files the spouses, parents and
// opinions that are written for them, in place of any that their household has led to.

#include "features/relations/module.hpp"

#include "check/review.hpp"
#include "features/households/queries.hpp"
#include "features/relations/queries.hpp"
#include "features/society/queries.hpp"
#include "features/society/ties.hpp"
#include "model/census.hpp"
#include "model/names.hpp"

namespace populace::relations {
namespace {

double has_birthday(const WorldFacts& facts, Holder subject, std::size_t /*index*/) {
    return truth(is_birthday(*facts.content, *facts.state, subject.person, facts.date()));
}

void add_names(const Content& /*content*/, Vocabulary& vocabulary) {
    add_name(vocabulary, person_scopes, "birthday", {read_fact_of<has_birthday>, Type::condition});
}

/// Returns the one person of an entry, or none if a smaller population has left it without any.
PersonId person_of(const Content& content, ArchetypeId entry) {
    return entry && content.archetypes[entry].count > 0 ? PersonId(content.archetypes[entry].first) : PersonId{};
}

void set_opinion(State& state, PersonId id, PersonId other, double opinion) {
    if (society::Tie* tie = society::meet(state, id, other)) {
        tie->opinion = static_cast<float>(opinion);
    }
}

void make_fond_of_each_other(State& state, PersonId one, PersonId other) {
    set_opinion(state, one, other, society::love_of_family);
    set_opinion(state, other, one, society::love_of_family);
}

void set_parents(const Content& content, State& state, PersonId id, std::span<const ArchetypeId> parents) {
    Table<PersonId, society::Life>& lives = state.society.lives;
    society::Life& life = lives[id];
    for (const society::Known& former : std::exchange(life.parents, {})) {
        if (former) {
            --lives[former.row].children;
        }
    }
    life.parent_names = {};
    for (const ArchetypeId entry : parents) {
        if (const PersonId parent = person_of(content, entry)) {
            const std::size_t usual = lives[parent].female != 0 ? 0 : 1;
            const std::size_t side = life.parents.at(usual) ? 1 - usual : usual;
            life.parents.at(side) = society::known_as(state, parent);
            life.parent_names.at(side) = name_of(content, state, parent);
            ++lives[parent].children;
            make_fond_of_each_other(state, id, parent);
        }
    }
}

void set_family(const Content& content, State& state, PersonId id) {
    const Relations& own = content.archetypes[state.people[id].archetype].relations;
    if (own.spouse) {
        const PersonId spouse = person_of(content, *own.spouse);
        society::marry(state, id, spouse);
        if (spouse) {
            make_fond_of_each_other(state, id, spouse);
        }
    }
    if (own.parents) {
        set_parents(content, state, id, *own.parents);
    }
}

/// Gives the person their written opinions. Of a crowd, they know only as many as they can remember.
void set_opinions(const Content& content, State& state, PersonId id) {
    for (const Relations::Opinion& opinion : content.archetypes[state.people[id].archetype].relations.opinions) {
        std::size_t left = content.society.people;
        for (const ArchetypeId entry : opinion.of) {
            const Archetype& others = content.archetypes[entry];
            // Each starts at another member, so that a crowd's acquaintances are spread over it.
            for (std::uint32_t i = 0; i < others.count && left > 0; ++i) {
                if (const PersonId other(others.first + ((id.index + i) % others.count)); other != id) {
                    set_opinion(state, id, other, opinion.value);
                    --left;
                }
            }
        }
    }
}

/// Moves the day of the person's birth back by less than a year, so that their age goes up on their birthday.
void age_on_birthday(const Content& content, State& state, PersonId id) {
    std::int64_t& born = state.society.lives[id].born;
    born -= wrap(born - (birthday_of(content, state, id) * day), days_in_a_year(content) * day);
}

void start_world(const Content& content, const nav::Navigator& /*navigator*/, State& state) {
    const bool has_birthdays = std::ranges::any_of(
        content.archetypes, [](const Archetype& each) { return each.relations.birthday.has_value(); });
    for (const PersonId id : state.society.lives.ids()) {
        set_family(content, state, id);
        if (has_birthdays && households::age_of(state, id)) {
            age_on_birthday(content, state, id);
        }
    }
    for (const PersonId id : state.society.lives.ids()) {
        set_opinions(content, state, id);
    }
}

/// Warns of a family that cannot be as it is written.
void check_family(const Content& content, const Archetype& own, Report& report) {
    const ArchetypeId spouse = own.relations.spouse.value_or(ArchetypeId{});
    for (const ArchetypeId id : own.relations.parents.value_or(std::vector<ArchetypeId>{})) {
        const Archetype& parent = content.archetypes[id];
        const std::string both = cat(in_quotes(own.name), " has ", in_quotes(parent.name), " as a parent");
        if (id == spouse) {
            report.warn(own.relations.where, both + " and as their spouse; remove one");
        } else if (own.profile.age && parent.profile.age && parent.profile.age->back() <= own.profile.age->front()) {
            report.warn(own.relations.where, both + R"(, who is no older; "parents" goes on the child)");
        } else if (own.family && parent.family && content.kin[*own.family].size() == 1 && own.home.place &&
                   own.home.place == parent.home.place) {
            report.warn(own.where, cat(both, " and lives with them, but is alone in the family ",
                                       in_quotes(content.families[*own.family]), "; did you mean ",
                                       in_quotes(content.families[*parent.family]), "?"));
        }
    }
    if (spouse && own.profile.age && own.profile.age->back() < content.households.adult_at) {
        report.warn(own.where, cat(in_quotes(own.name), " is a child, but is married to ",
                                   in_quotes(content.archetypes[spouse].name), R"(; change "spouse" or "age")"));
    }
}

/// Warns of families that cannot be, of opinions on the wrong scale, and of more than a person can remember.
void warn(const check::Review& review) {
    const Content& content = review.content;
    for (const Archetype& archetype : content.archetypes) {
        check_family(content, archetype, review.report);
        const auto is_slight = [](const Relations::Opinion& each) {
            return each.value != 0 && std::abs(each.value) < 1;
        };
        if (std::ranges::any_of(archetype.relations.opinions, is_slight)) {
            review.report.warn(archetype.where,
                               cat(in_quotes(archetype.name), " has an opinion that is next to nothing; ",
                                   "opinions run from -100 to 100, and a friend's is 40 or more"));
        }
        std::set<ArchetypeId> named;
        for (const Relations::Opinion& opinion : archetype.relations.opinions) {
            std::ranges::copy_if(opinion.of, std::inserter(named, named.end()), [&](ArchetypeId entry) {
                return !content.archetypes[entry].numbered && &content.archetypes[entry] != &archetype;
            });
        }
        if (named.size() > content.society.people) {
            review.report.warn(archetype.where,
                               cat(in_quotes(archetype.name), " has opinions of ", named.size(),
                                   " people, but can remember ", content.society.people, "; raise memory.people"));
        }
    }
}

} // namespace

constexpr Module module{
    .add_names = add_names,
    .read_role_keys = read_role_keys,
    .read_after_people = read_after_people,
    .warn = warn,
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .start_world = start_world,
    .person_added = nullptr,
    .person_removed = nullptr,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .audit = nullptr,
    .carry_over = nullptr,
};

} // namespace populace::relations
