// Defines the `Module` of households. The small hooks are here: the names in expressions, the tables, and what becomes
// of a household when someone is added, moved, changed or lost. module.hpp declares the others.

#include "features/households/module.hpp"

#include "features/households/membership.hpp"
#include "features/households/queries.hpp"
#include "features/society/queries.hpp"
#include "features/society/ties.hpp"
#include "generate/population.hpp"
#include "model/census.hpp"
#include "model/names.hpp"
#include "sim/population.hpp"
#include "sim/scheduler.hpp"
#include "sim/system.hpp"

namespace populace::households {
namespace {

double household_size(const WorldFacts& facts, Holder subject, std::size_t /*index*/) {
    int size = 0;
    each_member(*facts.state, subject.person, [&size](PersonId /*id*/) { ++size; });
    return std::max(size, 1);
}

double children_at_home(const WorldFacts& facts, Holder subject, std::size_t /*index*/) {
    int children = 0;
    each_member(*facts.state, subject.person,
                [&](PersonId id) { children += is_adult(*facts.content, *facts.state, id) ? 0 : 1; });
    return children;
}

double wards_in_charge(const WorldFacts& facts, Holder subject, std::size_t /*index*/) {
    int wards = 0;
    each_ward(*facts.state, subject.person, [&wards](PersonId /*ward*/) { ++wards; });
    return wards;
}

double is_housemate(const WorldFacts& facts, Holder subject, std::size_t /*index*/) {
    const std::uint32_t household = household_of(*facts.state, subject.person);
    return truth(facts.self && household != none && household == household_of(*facts.state, facts.self));
}

void add_names(const Content& content, Vocabulary& vocabulary) {
    if (content.households.used) {
        add_name(vocabulary, person_scopes, "household.size", {read_fact_of<household_size>});
        add_name(vocabulary, person_scopes, "household.children", {read_fact_of<children_at_home>});
        add_name(vocabulary, person_scopes, "minding", {read_fact_of<wards_in_charge>});
        add_name(vocabulary, "partner.housemate", Source::partner, {read_fact_of<is_housemate>, Type::condition});
    }
}

void size_people_tables(const Content& content, State& state, std::size_t everyone) {
    const std::size_t people = content.households.used ? everyone : 0;
    state.households.members.resize(people);
    state.households.links.resize(people);
    state.households.involved.resize((people + 63) / 64);
}

/// In a world that keeps lives and ties as well, has those begin as the person's household says.
void tell_society(const Content& content, State& state, PersonId id) {
    const Member& member = state.households.members[id];
    society::Life& life = state.society.lives[id];
    const std::int64_t earlier = life.born - (state.now().count - (member.age * content.climate.year()));
    life.born -= earlier;
    if (life.dies != GameTime::never()) {
        life.dies = GameTime::at(std::max<std::int64_t>(life.dies.count - earlier, state.now().count));
    }
    life.female = member.female;
    each_tie(state, id, [&](PersonId other, Bond bond) {
        if (bond == Bond::partner) {
            life.spouse = society::known_as(state, other);
        } else if (bond == Bond::parent) {
            const std::size_t side = state.households.members[other].female != 0 ? 0 : 1;
            life.parents.at(side) = society::known_as(state, other);
            life.parent_names.at(side) = name_of(content, state, other);
            ++state.society.lives[other].children;
        }
        if (bond >= Bond::housemate) {
            society::change_opinion(state, id, other, opinion_for(bond));
        }
    });
}

void start_world(const Content& content, const nav::Navigator& /*navigator*/, State& state) {
    for (std::uint32_t household = 0; household < state.households.rows.size(); ++household) {
        appoint_carer(content, state, household, {});
        // The wards of one household go to one school, so that their carer has one walk to make.
        PlaceId school;
        each_of(state, household, [&](PersonId id) {
            if (PlaceId& work = state.people[id].work; work && minder_of(state, id) && school) {
                work = school;
            } else if (minder_of(state, id) && work) {
                school = work;
            }
        });
    }
    for (const PersonId id : state.society.lives.ids()) {
        if (age_of(state, id)) {
            tell_society(content, state, id);
        }
    }
}

/// Takes each child out of the person's charge. A review hands on brothers and sisters too, so the list is read afresh.
void hand_on_wards(Simulation& sim, PersonId id, PersonId leaving) {
    while (const PersonId ward = sim.state.households.links[id].first_ward) {
        set_minder(sim.state, ward, {}, Care::together);
        review(sim, household_of(sim.state, ward), leaving);
    }
}

/// Brings a person's age and household into line with their entry and home, after they are added or changed.
class Registry final : public System {
public:
    explicit Registry(Simulation& sim) : sim_(sim) {}

    void person_listed(PersonId id) override {
        State& state = sim_.state;
        const Person& person = state.people[id];
        const Profile& profile = sim_.content.archetypes[person.archetype].profile;
        Member& member = state.households.members[id];
        const std::uint32_t before = member.household;
        if (!profile.age) {
            // Someone who grows up into an entry without ages is an adult from then on.
            set_age(id, member.age == Member::ageless ? member.age
                                                      : std::max(member.age, sim_.content.households.adult_at));
        } else if (member.age == Member::ageless) {
            member =
                draw_member(profile, Random(sim_.content.seed, Purpose::life, state.person_serials.number_of(id), 2));
        } else {
            set_age(id, std::clamp(member.age, (*profile.age)[0], (*profile.age)[1]));
        }
        if (!is_adult(sim_.content, state, id)) {
            hand_on_wards(sim_, id, {});
            if (before == none) {
                transfer(state, id, household_at(sim_.content, state, person.home), Part::child);
            }
        }
        review(sim_, member.household);
    }

private:
    /// A household's list is in order of age, so the person leaves it while theirs changes.
    void set_age(PersonId id, std::uint8_t age) {
        const Member before = sim_.state.households.members[id];
        if (age != before.age) {
            transfer(sim_.state, id, none, before.part);
            sim_.state.households.members[id].age = age;
            transfer(sim_.state, id, before.household, before.part);
        }
    }

    Simulation& sim_;
};

void prepare_state(const Content& content, const Map& /*map*/, State& state) {
    const std::size_t nurseries = content.has_births && content.households.has_wards ? state.people.capacity() : 0;
    state.households.rows.reserve(nurseries);
    state.households.first_members.reserve(nurseries);
}

void add_systems(Simulation& sim) {
    if (sim.content.households.used) {
        sim.systems.make<Registry>(sim);
        add_gathering(sim);
    }
    if (sim.content.households.has_wards) {
        add_minding(sim);
    }
}

void person_added(const Content& content, const nav::Navigator& /*navigator*/, State& state, PersonId id) {
    if (content.households.used) {
        state.households.members[id] =
            draw_member(content.archetypes[state.people[id].archetype].profile,
                        Random(content.seed, Purpose::life, state.person_serials.number_of(id), 2));
    }
}

/// Someone who is given another home leaves their household, except that its only adult takes it along. A child joins a
/// household at the new home, if there is one.
void person_changing(Simulation& sim, PersonId id, generate::Newcomer& change) {
    State& state = sim.state;
    const std::uint32_t household = household_of(state, id);
    if (household == none || !change.home || *change.home == state.people[id].home) {
        return;
    }
    if (!is_adult(sim.content, state, id)) {
        const PersonId adult = adult_of(sim.content, state, household, {});
        const bool rejoins = adult && state.people[adult].home == *change.home;
        if (const std::uint32_t other = rejoins ? none : household_at(sim.content, state, *change.home);
            other != none) {
            transfer(state, id, other, Part::relative);
            appoint_carer(sim.content, state, household, {});
        }
    } else if (adult_of(sim.content, state, household, id)) {
        transfer(state, id, none, Part::sharer);
        review(sim, household, id);
    } else {
        // The children are to find the adult at the new home already, so it is theirs for the moment.
        const PlaceId before = std::exchange(state.people[id].home, *change.home);
        each_of(state, household, [&](PersonId child) {
            if (child != id) {
                sim.population.change_person(child, {state.people[child].archetype, change.home});
            }
        });
        state.people[id].home = before;
    }
}

void life_ending(Simulation& sim, PersonId id) {
    if (sim.content.households.used) {
        set_minder(sim.state, id, {}, Care::together);
    }
}

/// Finds others to look after the children of someone who has died or is being removed.
void person_lost(Simulation& sim, PersonId id) {
    if (!sim.content.households.used) {
        return;
    }
    review(sim, household_of(sim.state, id), id);
    hand_on_wards(sim, id, id);
}

void person_revived(Simulation& sim, PersonId id) { review(sim, household_of(sim.state, id)); }

void person_removed(Simulation& sim, PersonId id) {
    if (sim.content.households.used) {
        person_lost(sim, id);
        transfer(sim.state, id, none, Part::sharer);
        sim.state.households.members[id] = {};
    }
}

} // namespace

constexpr Module module{
    .declare = declare,
    .add_names = add_names,
    .read_before_activities = read_settings,
    .read_activity_keys = read_activity_keys,
    .read_stage = read_stage,
    .read_role_keys = read_role_keys,
    .list_started_activities = list_started_activities,
    .add_personal_options = add_personal_options,
    .read_after_people = read_after_people,
    .warn = warn,
    .size_people_tables = size_people_tables,
    .size_place_tables = nullptr,
    .prepare_state = prepare_state,
    .homes_dealt = homes_dealt,
    .start_world = start_world,
    .rebuild_indexes = rebuild_indexes,
    .add_systems = add_systems,
    .person_added = person_added,
    .person_changing = person_changing,
    .life_ending = life_ending,
    .person_died = person_lost,
    .person_revived = person_revived,
    .person_removed = person_removed,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .audit = audit,
    .audit_with_content = audit_with_content,
    .carry_over = carry_over,
    .finish_carry = finish_carry,
};

} // namespace populace::households
