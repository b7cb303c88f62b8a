// Changes who belongs to which household and who minds whom. A household's members and a minder's wards are linked
// lists, each kept in an order that follows from the saved state, so that a loaded world goes through them as an
// unbroken one does.

#include "features/households/membership.hpp"

#include "features/households/queries.hpp"
#include "generate/population.hpp"
#include "model/census.hpp"
#include "sim/activity_stack.hpp"
#include "sim/population.hpp"
#include "sim/scheduler.hpp"
#include "sim/turns.hpp"

namespace populace::households {
namespace {

/// Returns the link of a list that leads to `id`, or to where it belongs by `key`.
PersonId& link_to(Households& all, PersonId& first, PersonId Links::*next, PersonId id, const auto& key) {
    PersonId* link = &first;
    while (*link && key(*link) < key(id)) {
        link = &(all.links[*link].*next);
    }
    return *link;
}

PersonId& link_to_member(Households& all, PersonId id) {
    const auto key = [&all](PersonId who) {
        return std::tuple(std::min(all.members[who].part, Part::child), -all.members[who].age, who);
    };
    return link_to(all, all.first_members[all.members[id].household], &Links::next_member, id, key);
}

PersonId& link_to_ward(Households& all, PersonId ward) {
    return link_to(all, all.links[all.members[ward].minder].first_ward, &Links::next_ward, ward, std::identity{});
}

/// Brings the person's bit in `Households::involved` up to date. It does nothing for none.
void mark(Households& all, PersonId id) {
    if (!id) {
        return;
    }
    const Member& member = all.members[id];
    std::uint64_t& word = all.involved[id.index / 64];
    word &= ~bit(id.index % 64);
    if (member.minder || all.links[id].first_ward ||
        (member.household != none && all.rows[member.household].carer == id)) {
        word |= bit(id.index % 64);
    }
}

/// Returns the household that takes in the children of one that has no adult left: kin, or else friends, or else the
/// nearest in number. Returns `none` if no household has an adult.
std::uint32_t foster_household(const Content& content, const State& state, std::uint32_t household, PersonId leaving) {
    std::uint32_t found = none;
    const auto consider = [&](std::uint32_t other) {
        if (found == none && other < state.households.rows.size() && adult_of(content, state, other, leaving)) {
            found = other;
        }
    };
    each_kin_household(state, household, consider);
    each_friend_household(state, household, consider);
    for (std::uint32_t step = 1; found == none && step < state.households.rows.size(); ++step) {
        consider(household + step);
        consider(household - step);
    }
    return found;
}

/// Moves the children of a household that has no adult left into another, and returns that one, or `none`.
std::uint32_t rehome(Simulation& sim, std::uint32_t household, PersonId leaving) {
    bool has_children = false;
    each_of(sim.state, household, [&](PersonId id) { has_children = has_children || id != leaving; });
    const std::uint32_t foster = has_children ? foster_household(sim.content, sim.state, household, leaving) : none;
    if (foster == none) {
        return none;
    }
    const PlaceId home = sim.state.people[adult_of(sim.content, sim.state, foster, leaving)].home;
    each_of(sim.state, household, [&](PersonId id) {
        if (id != leaving) {
            transfer(sim.state, id, foster, Part::relative);
        }
    });
    each_of(sim.state, foster, [&](PersonId id) {
        if (!is_adult(sim.content, sim.state, id) && sim.state.people[id].home != home) {
            sim.population.change_person(id, {sim.state.people[id].archetype, home});
        }
    });
    return foster;
}

/// Forms a household of the parents, in the row of a nursery that has broken up if there is one, and returns it.
std::uint32_t form_nursery(Simulation& sim, PersonId parent, PersonId other) {
    Households& all = sim.state.households;
    std::uint32_t household = 0;
    while (household < all.rows.size() && (all.rows[household].is_nursery == 0 || all.first_members[household])) {
        ++household;
    }
    if (household == all.rows.size()) {
        all.rows.push_back({{}, none, 1});
        all.first_members.emplace_back();
        all.chores.resize(all.rows.size() * sim.content.households.chores);
    }
    transfer(sim.state, parent, household, Part::head);
    if (other && household_of(sim.state, other) == none) {
        transfer(sim.state, other, household, Part::partner);
    }
    return household;
}

/// Sends away those who have outgrown a nursery, and breaks it up if no living ward is left.
void thin_out_nursery(Simulation& sim, std::uint32_t household) {
    Households& all = sim.state.households;
    bool has_wards = false;
    each_of(sim.state, household, [&](PersonId id) {
        if (all.members[id].age < sim.content.households.minded_under) {
            has_wards = true;
        } else if (all.members[id].part > Part::partner) {
            transfer(sim.state, id, none, Part::sharer);
        }
    });
    while (!has_wards && all.first_members[household]) {
        transfer(sim.state, all.first_members[household], none, Part::sharer);
    }
}

} // namespace

bool is_in_lessons(const Content& content, const State& state, PersonId ward) {
    const Person& person = state.people[ward];
    const std::uint8_t school = content.archetypes[person.archetype].profile.school;
    return school != no_option &&
           (person.top.option == school || std::ranges::count(state.paused_of(ward), school, &Frame::option) > 0);
}

Member draw_member(const Profile& profile, Random random) {
    Member member;
    if (profile.age) {
        const auto [least, most] = *profile.age;
        member.age = static_cast<std::uint8_t>(least + random.below(most - least + 1U));
        member.female = profile.female.value_or(random.below(2) == 0) ? 1 : 0;
        member.name = static_cast<std::uint16_t>(random.bits());
        member.surname = static_cast<std::uint16_t>(random.bits());
    }
    return member;
}

void rebuild_indexes(const Content& /*content*/, State& state) {
    Households& all = state.households;
    all.first_members.assign(all.rows.size(), {});
    std::ranges::fill(all.links, Links{});
    for (const PersonId id : all.members.ids()) {
        if (all.members[id].household != none) {
            all.links[id].next_member = std::exchange(link_to_member(all, id), id);
        }
        if (all.members[id].minder) {
            all.links[id].next_ward = std::exchange(link_to_ward(all, id), id);
        }
    }
    for (const PersonId id : all.members.ids()) {
        mark(all, id);
    }
}

void transfer(State& state, PersonId id, std::uint32_t household, Part part) {
    Households& all = state.households;
    Member& member = all.members[id];
    if (member.household != none) {
        PersonId& link = link_to_member(all, id);
        link = std::exchange(all.links[id].next_member, {});
        if (PersonId& carer = all.rows[member.household].carer; carer == id) {
            carer = {};
        }
    }
    member.household = household;
    member.part = part;
    if (household != none) {
        all.links[id].next_member = std::exchange(link_to_member(all, id), id);
    } else {
        set_minder(state, id, {}, Care::together);
    }
    mark(all, id);
}

void set_minder(State& state, PersonId ward, PersonId minder, Care care) {
    Households& all = state.households;
    const PersonId before = all.members[ward].minder;
    if (before) {
        PersonId& link = link_to_ward(all, ward);
        link = std::exchange(all.links[ward].next_ward, {});
    }
    all.members[ward].minder = minder;
    all.members[ward].care = care;
    if (minder) {
        all.links[ward].next_ward = std::exchange(link_to_ward(all, ward), ward);
    }
    for (const PersonId each : {ward, before, minder}) {
        mark(all, each);
    }
}

PersonId adult_of(const Content& content, const State& state, std::uint32_t household, PersonId leaving) {
    PersonId found;
    each_of(state, household, [&](PersonId id) {
        if (!found && id != leaving && is_adult(content, state, id)) {
            found = id;
        }
    });
    return found;
}

void appoint_carer(const Content& content, State& state, std::uint32_t household, PersonId leaving) {
    Households& all = state.households;
    const auto is_ward = [&](PersonId id) {
        return id != leaving && all.members[id].age < content.households.minded_under;
    };
    // The best carer is one by calling, then someone without a job, and among equals whoever is the carer already.
    const auto fitness = [&](PersonId id) {
        const Person& person = state.people[id];
        return std::tuple(content.archetypes[person.archetype].profile.calling == Profile::Calling::carer, !person.work,
                          id == all.rows[household].carer);
    };
    PersonId carer;
    bool has_wards = false;
    each_of(state, household, [&](PersonId id) {
        has_wards = has_wards || is_ward(id);
        if (id != leaving && is_adult(content, state, id) && (!carer || fitness(id) > fitness(carer))) {
            carer = id;
        }
    });
    mark(all, std::exchange(all.rows[household].carer, has_wards ? carer : PersonId{}));
    mark(all, carer);
    each_of(state, household, [&](PersonId id) {
        if (!is_ward(id) || !carer) {
            set_minder(state, id, {}, Care::together);
        } else if (const Member& member = all.members[id];
                   !member.minder || member.minder == leaving || member.care == Care::waiting ||
                   !is_alive(state, member.minder) || !is_adult(content, state, member.minder)) {
            const Person& theirs = state.people[carer];
            const bool is_here = theirs.at.place && theirs.at.place == state.people[id].at.place &&
                                 !theirs.flags.has(PersonFlag::walking);
            set_minder(state, id, carer, is_here ? Care::together : Care::waiting);
        }
    });
}

std::uint32_t household_at(const Content& content, const State& state, PlaceId home) {
    for (std::uint32_t household = 0; home && household < state.households.rows.size(); ++household) {
        if (const PersonId adult = adult_of(content, state, household, {}); adult && state.people[adult].home == home) {
            return household;
        }
    }
    return none;
}

void review(Simulation& sim, std::uint32_t household, PersonId leaving) {
    if (household == none) {
        return;
    }
    if (sim.state.households.rows[household].is_nursery != 0) {
        thin_out_nursery(sim, household);
    }
    const std::uint32_t foster =
        adult_of(sim.content, sim.state, household, leaving) ? none : rehome(sim, household, leaving);
    for (const std::uint32_t each : {household, foster}) {
        if (each != none) {
            appoint_carer(sim.content, sim.state, each, leaving);
        }
        each_of(sim.state, each, [&](PersonId id) {
            if (minder_of(sim.state, id)) {
                sim.scheduler.wake_next_tick(id);
            }
        });
    }
}

void join_parent(Simulation& sim, PersonId child, PersonId parent, PersonId other) {
    const std::optional<int> age = age_of(sim.state, child);
    std::uint32_t household = household_of(sim.state, parent);
    if (!age || (household == none &&
                 (*age >= sim.content.households.minded_under || !is_adult(sim.content, sim.state, parent)))) {
        return;
    }
    if (household == none) {
        household = form_nursery(sim, parent, other);
    }
    const std::uint32_t before = household_of(sim.state, child);
    set_minder(sim.state, child, {}, Care::together);
    transfer(sim.state, child, household, Part::child);
    sim.state.households.members[child].surname = sim.state.households.members[parent].surname;
    review(sim, before);
    review(sim, household);
}

void start_instead(Simulation& sim, PersonId id, std::uint8_t option, PlaceId goal, Reason reason, PersonId other) {
    sim.turns.catch_up(id);
    sim.stack.clear_for(id, option);
    Candidate candidate;
    candidate.option = option;
    candidate.goal = {goal, 0};
    sim.stack.push(id, candidate, {}, Cause::household, static_cast<std::size_t>(reason), other);
    sim.scheduler.wake_next_tick(id);
}

} // namespace populace::households
