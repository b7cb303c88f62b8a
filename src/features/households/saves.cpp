// Audits the tables of households in a save, and carries them into changed content. Saved households stay as they were.
// People whom the save lacks keep the households that the fresh world gave them, less those who are in the save.

#include "features/households/membership.hpp"
#include "features/households/module.hpp"
#include "features/households/queries.hpp"
#include "model/census.hpp"
#include "save/audit.hpp"
#include "save/carry_over.hpp"

namespace populace::households {
namespace {

/// Returns true if a saved person is still of an age that their entry allows, and so can keep their place.
bool still_fits(const save::CarryOver& carry, const Member& saved, PersonId id) {
    const Profile& profile = carry.content.archetypes[carry.state.people[id].archetype].profile;
    if (!profile.age && saved.household == none) {
        // They may have grown up out of an entry that has ages.
        return saved.age >= carry.content.households.adult_at;
    }
    if (!profile.age) {
        return carry.old.households.rows[saved.household].is_nursery != 0 && saved.part <= Part::partner;
    }
    return saved.age != Member::ageless && (saved.age >= carry.content.households.minded_under || profile.has_wards);
}

/// Replaces the fresh households by the saved ones, and adds after them what is left of the fresh ones. Where only
/// children are left of one, they join the saved household of one of its adults.
void carry_members(save::CarryOver& carry) {
    Households& all = carry.state.households;
    const Households& old = carry.old.households;
    Table<PersonId, std::uint8_t> is_kept(all.members.size());
    // By fresh household: one of its adults who is in the save, and whether it has an adult who is not.
    std::vector<PersonId> saved_adults(all.rows.size());
    std::vector<std::uint8_t> has_new_adult(all.rows.size());
    for (const PersonId was : old.members.ids()) {
        const PersonId id = carry.match.person(was);
        if (id && still_fits(carry, old.members[was], id)) {
            const std::uint32_t fresh = std::exchange(all.members[id], old.members[was]).household;
            if (fresh != none && old.members[was].household != none && is_adult(carry.content, carry.state, id) &&
                !carry.old.people[was].flags.has(PersonFlag::dead)) {
                saved_adults[fresh] = id;
            }
            all.members[id].minder = carry.match.person(old.members[was].minder);
            is_kept[id] = 1;
        } else if (id && old.members[was].household != none) {
            carry.note("people have lost their household, as their age has changed");
        }
    }
    std::vector<std::uint32_t> numbers(all.rows.size(), none);
    all.rows = old.rows;
    for (Household& household : all.rows) {
        household.carer = carry.match.person(household.carer);
    }
    for (const PersonId id : all.members.ids()) {
        if (is_kept[id] == 0 && all.members[id].household != none && is_adult(carry.content, carry.state, id)) {
            has_new_adult[all.members[id].household] = 1;
        }
    }
    for (const PersonId id : all.members.ids()) {
        Member& member = all.members[id];
        if (is_kept[id] != 0 || member.household == none) {
            continue;
        }
        member.minder = {};
        if (const PersonId adult = saved_adults[member.household]; adult && has_new_adult[member.household] == 0) {
            member.household = all.members[adult].household;
            member.surname = all.members[adult].surname;
            member.part = all.members[adult].part <= Part::partner ? member.part : Part::relative;
            continue;
        }
        if (numbers[member.household] == none) {
            numbers[member.household] = static_cast<std::uint32_t>(all.rows.size());
            all.rows.emplace_back();
        }
        member.household = numbers[member.household];
    }
    const std::size_t chores = all.rows.size() * carry.content.households.chores;
    all.chores.assign(chores, {});
    for (std::size_t i = 0; i < chores && old.chores.size() == chores; ++i) {
        all.chores[i] = {carry.match.person(old.chores[i].by), old.chores[i].until};
    }
}

/// Gives the members of a household one home again, unless the game gave them theirs.
void reunite(save::CarryOver& carry, std::uint32_t household) {
    PersonId first;
    each_of(carry.state, household, [&](PersonId id) {
        if (!first) {
            first = id;
        }
        if (PlaceId& home = carry.state.people[id].home;
            home != carry.state.people[first].home && individual_of(carry.content, carry.state, id).own_home == 0) {
            home = carry.state.people[first].home;
            carry.note("people have moved in with their household");
        }
    });
}

} // namespace

void audit(const save::Manifest& /*manifest*/, const State& state) {
    const Households& all = state.households;
    const auto is_row = [&all](std::uint32_t household) { return household == none || household < all.rows.size(); };
    insist(save::is_for_all_or_none(all.members, state) && (all.rows.empty() || !all.members.empty()), "households");
    for (const Member& member : all.members) {
        insist(is_row(member.household) && is_row(member.visiting) &&
                   (member.age <= oldest || (member.age == Member::ageless &&
                                             (member.household == none || all.rows[member.household].is_nursery != 0))),
               "households");
        insist(!member.minder ||
                   (member.household != none && all.rows[member.household].carer &&
                    !all.members[member.minder].minder && !state.people[member.minder].flags.has(PersonFlag::dead)),
               "minders");
    }
    for (std::uint32_t household = 0; household < all.rows.size(); ++household) {
        const auto [carer, parents, is_nursery] = all.rows[household];
        insist(is_row(parents) && parents != household &&
                   (!carer || (all.members[carer].household == household && !all.members[carer].minder &&
                               !state.people[carer].flags.has(PersonFlag::dead))),
               "households");
    }
}

void audit_with_content(const Content& content, const nav::Navigator& /*navigator*/, const State& state) {
    const Households& all = state.households;
    insist(all.chores.size() == all.rows.size() * content.households.chores, "households");
    for (const PersonId id : all.members.ids()) {
        insist(!all.members[id].minder || (content.archetypes[state.people[id].archetype].profile.has_wards &&
                                           !state.people[id].flags.has(PersonFlag::dead)),
               "minders");
    }
}

void carry_over(save::CarryOver& carry) {
    Households& all = carry.state.households;
    const bool had_households = !carry.old.households.rows.empty();
    if (!carry.content.households.used) {
        carry.note("households have been dissolved, as the world has none", carry.old.households.rows.size());
        return;
    }
    if (had_households) {
        carry_members(carry);
    }
    for (const PersonId id : all.members.ids()) {
        Member& member = all.members[id];
        if (carry.state.people[id].flags.has(PersonFlag::gone)) {
            member = {};
        }
        // `appoint_carer` gives a minder to each ward who is left without one.
        if (!had_households || !is_alive(carry.state, id) || member.household == none) {
            member.minder = {};
        }
    }
    rebuild_indexes(carry.content, carry.state);
    for (std::uint32_t household = 0; household < all.rows.size(); ++household) {
        reunite(carry, household);
        appoint_carer(carry.content, carry.state, household, {});
    }
}

void finish_carry(save::CarryOver& carry, Simulation& sim) {
    for (std::uint32_t household = 0; household < carry.state.households.rows.size(); ++household) {
        if (!adult_of(carry.content, carry.state, household, {})) {
            review(sim, household);
        }
    }
}

} // namespace populace::households
