// Loads the society tables of a save. The two audits refuse a damaged save. `carry_over` runs when the save was made
// with other content: it copies each person's life, ties, news, plan, memories of places and fog (the cells they have
// explored), translates the ids in them, cuts them to the present sizes, and notes what was lost for the load's report.
// Throughout, `was` is a person in the save, and `id` is the same person in the world being loaded into.

#include "features/society/fog.hpp"
#include "features/society/memory.hpp"
#include "features/society/module.hpp"
#include "features/society/queries.hpp"
#include "save/audit.hpp"

#include <tuple>

namespace populace::society {
namespace {

/// Translates a saved reference to a person. One to someone who has gone keeps its serial number, by which that
/// person's children know that they are siblings. It is given row 0, where the serial number will not match.
Known known_for(const save::CarryOver& carry, Known was) {
    const PersonId row = carry.match.person(was.row);
    return was ? Known{row ? row : PersonId(0), was.serial} : Known{};
}

void carry_life(save::CarryOver& carry, PersonId was, PersonId id) {
    const Life& saved = carry.old.society.lives[was];
    Life& life = carry.state.society.lives[id];
    // The saved time of death is kept, unless the role has gained or lost its life `span`.
    const Life drawn = std::exchange(life, saved);
    if (drawn.dies == GameTime::never() || life.dies == GameTime::never()) {
        life.dies = drawn.dies;
    }
    life.origin = carry.match.place(life.origin);
    const PlaceId village = carry.match.place(life.village);
    life.village = village && carry.map.villages.of(village) == village ? village : drawn.village;
    for (Known* relative : {&life.spouse, life.parents.data(), &life.parents[1]}) {
        *relative = known_for(carry, *relative);
    }
    if (life.circle >= carry.content.society.circles) {
        life.circle = Life::no_circle;
    }
    if (carry.state.people[id].home != carry.match.place(carry.old.people[was].home)) {
        life.householder = 0;
    }
    if (living(carry.old, saved.spouse) && !present(carry.state, life.spouse)) {
        carry.note("marriages have ended, as the spouse has gone");
    }
    if (was.index < carry.old.society.quarries.size()) {
        const Quarry& quarry = carry.old.society.quarries[was];
        carry.state.society.quarries[id] = {known_for(carry, quarry.who), quarry.tries, quarry.is_dead};
    }
}

/// Copies the person's ties. If there are fewer rows than before, the living are kept before the dead: first a spouse,
/// then kin, then the strongest opinions.
void carry_ties(save::CarryOver& carry, PersonId was, PersonId id) {
    Society& society = carry.state.society;
    std::vector<Tie> ties;
    for (Tie tie : carry.row(carry.old.society.ties, was)) {
        const bool mattered = static_cast<bool>(living(carry.old, tie.who));
        tie.who = known_for(carry, tie.who);
        if (tie.circle >= carry.content.society.circles) {
            tie.circle = Life::no_circle;
        }
        if (present(carry.state, tie.who)) {
            ties.push_back(tie);
        } else if (mattered) {
            carry.note("ties were with people who have gone");
        }
    }
    if (ties.size() > society.ties.width) {
        const auto worth = [&](const Tie& tie) {
            return std::tuple(static_cast<bool>(living(carry.state, tie.who)), society.lives[id].spouse.is(tie.who),
                              are_kin(carry.state, id, tie.who.row), std::abs(tie.opinion));
        };
        std::ranges::stable_sort(ties, std::greater{}, worth);
        carry.note("ties are cut to fit memory.people, the weakest first", ties.size() - society.ties.width);
    }
    ties.resize(society.ties.width);
    std::ranges::copy(ties, society.ties[id].begin());
}

void carry_news(save::CarryOver& carry, PersonId was, PersonId id) {
    const std::span<News> own = carry.state.society.news[id];
    std::vector<News> news;
    for (const News& each : carry.row(carry.old.society.news, was)) {
        const std::optional<std::size_t> kind = each.culprit ? carry.match.stimuli[each.kind] : std::nullopt;
        if (kind && carry.content.stimuli[*kind].remembered == 0) {
            carry.note("pieces of news are forgotten, as their stimulus is no longer remembered");
        } else if (kind) {
            news.push_back({known_for(carry, each.culprit), known_for(carry, each.teller),
                            static_cast<std::uint16_t>(*kind), each.time, each.settled});
        }
    }
    if (news.size() > own.size()) {
        std::ranges::stable_sort(news, std::greater{}, [&carry](const News& each) {
            return std::pair(is_fresh(carry.content, carry.state, each), each.time);
        });
        carry.note("pieces of news are forgotten to fit memory.news, the oldest first", news.size() - own.size());
    }
    news.resize(own.size());
    std::ranges::copy(news, own.begin());
}

/// Copies the places that the person remembers, and files each again under the kinds that it has in this content.
void carry_memories(save::CarryOver& carry, PersonId was, PersonId id) {
    const std::span<Recollection> own = carry.state.society.recollections[id];
    std::ranges::fill(own, Recollection{});
    const std::span<const std::uint8_t> stocks = carry.row(carry.old.society.stocks, was);
    std::size_t cell = 0;
    std::set<PlaceId> known;
    for (Recollection memory : carry.row(carry.old.society.recollections, was)) {
        std::array<std::uint8_t, limits::items> stock{};
        for (const std::optional<std::size_t>& item : carry.match.items) {
            if (const std::uint8_t count = stocks[cell++]; item) {
                stock.at(*item) = count;
            }
        }
        memory.place = carry.match.place(memory.place);
        if (!memory.place || carry.map.admissions[memory.place].gone) {
            continue;
        }
        known.insert(memory.place);
        for (const KindId kind : carry.content.society.kinds) {
            if (std::ranges::binary_search(carry.map.kinds[kind].places, memory.place)) {
                take_in(carry.content, carry.map, carry.state, id, kind, memory,
                        std::span(stock).first(carry.content.items.size()));
            }
        }
    }
    for (const Recollection& memory : own) {
        known.erase(memory.place);
    }
    carry.note("memories of places are forgotten, as memory.places is smaller or no explorer seeks that kind now",
               known.size());
}

/// Copies the person's fog. If the size of a cell has changed, a cell counts as seen if the saved cell at its middle
/// was seen.
void carry_fog(save::CarryOver& carry, PersonId was, PersonId id) {
    const Society& old = carry.old.society;
    const float cell = carry.content.society.cell;
    const float old_cell = carry.manifest.explored_cell < 1 ? cell : carry.manifest.explored_cell;
    constexpr float half = Fog::side / 2.0F;
    start_fog(carry.content, carry.map, carry.state, id, old.fogs[was].corner + Vector{half, half} * old_cell);
    for (const Fog* sheet = &old.fogs[was]; sheet != nullptr; sheet = next_sheet(old, *sheet)) {
        for (std::size_t i = 0; i < Fog::side * Fog::side; ++i) {
            const std::size_t y = i / Fog::side;
            const Vector at{static_cast<float>(i % Fog::side) + 0.5F, static_cast<float>(y) + 0.5F};
            if (const Point middle = sheet->corner + at * old_cell; (sheet->seen.at(y) & bit(i % Fog::side)) != 0) {
                lift_fog(carry.content, carry.map, carry.state, id, middle, middle, old_cell * 0.71F);
            }
        }
    }
}

/// Copies the person's plan, unless one of its steps has no matching option. The person then plans again.
void carry_plan(save::CarryOver& carry, PersonId was, PersonId id) {
    Plan plan = carry.old.society.plans[was];
    const std::vector<std::uint8_t>& options =
        carry.pairing_for(carry.old.people[was].archetype, carry.state.people[id].archetype).options;
    for (std::uint8_t& step : std::span(plan.steps).first(plan.size)) {
        step = step < options.size() ? options[step] : Option::none;
    }
    if (std::ranges::count(plan.list(), Option::none) == 0) {
        carry.state.society.plans[id] = plan;
    }
}

void carry_life_events(save::CarryOver& carry) {
    for (LifeEvent life_event : carry.old.society.life_events) {
        life_event.who = known_for(carry, life_event.who);
        life_event.other = known_for(carry, life_event.other);
        life_event.home = carry.match.place(life_event.home);
        life_event.archetype = carry.match.archetype(life_event.archetype);
        if (carry.content.society.used && (life_event.kind != LifeEvent::Kind::birth || life_event.archetype)) {
            carry.state.society.life_events.push_back(life_event);
        } else if (life_event.kind == LifeEvent::Kind::birth) {
            carry.note("births that were due will not happen, as the child's entry has gone");
        }
    }
}

} // namespace

void audit(const save::Manifest& manifest, const State& state) {
    const Society& society = state.society;
    insist(save::is_for_all_or_none(society.lives, state) && save::is_for_all_or_none(society.fogs, state) &&
               society.stocks.values.size() == society.recollections.values.size() * manifest.items.size(),
           "sizes of tables");
    for (const News& news : society.news.values) {
        insist(!news.culprit || news.kind < manifest.stimuli.size(), "news");
    }
    std::vector<bool> listed(society.far_fogs.size());
    const auto follow = [&](std::uint32_t row) {
        for (; row != Fog::none; row = society.far_fogs[row].next) {
            insist(row < listed.size() && !listed[row], "memories");
            listed[row] = true;
        }
    };
    follow(society.spare_fog);
    std::ranges::for_each(society.fogs, follow, &Fog::next);
    for (const Plan& plan : society.plans) {
        insist(plan.size <= plan.steps.size(), "plans");
    }
    for (const LifeEvent& life_event : society.life_events) {
        insist(life_event.kind != LifeEvent::Kind::birth || life_event.archetype, "births");
    }
}

void audit_with_content(const Content& content, const nav::Navigator& /*navigator*/, const State& state) {
    for (const PersonId id : state.society.plans.ids()) {
        for (const std::uint8_t step : state.society.plans[id].list()) {
            insist(step < content.archetypes[state.people[id].archetype].options.size(), "plans");
        }
    }
    for (const Grade& grade : content.society.grades) {
        for (const PersonId id : state.people.ids()) {
            insist(std::abs(state.vars.own.people[id][grade.column]) <= 100, "variables");
        }
    }
    insist(content.society.used || state.society.life_events.empty(), "births");
    const auto is_visiting = [](const Person& person) { return person.top.flags.has(FrameFlag::sought); };
    insist(content.society.used || std::ranges::none_of(state.people, is_visiting), "activities");
}

void carry_over(save::CarryOver& carry) {
    carry_life_events(carry);
    if (!carry.content.society.used) {
        carry.note("lives have lost their ages and memories, as nothing in the world uses those",
                   carry.old.society.lives.size());
        return;
    }
    // Cutting ties to size needs to know who is kin to whom, so everyone's life is copied before any ties.
    for (const PersonId was : carry.old.society.lives.ids()) {
        if (const PersonId id = carry.match.people[was]) {
            carry_life(carry, was, id);
        }
    }
    for (const PersonId was : carry.old.society.lives.ids()) {
        const PersonId id = carry.match.people[was];
        if (!id) {
            continue;
        }
        carry_ties(carry, was, id);
        carry_news(carry, was, id);
        if (was.index < carry.old.society.plans.size()) {
            carry_plan(carry, was, id);
        }
        if (!carry.old.society.fogs.empty()) {
            carry_memories(carry, was, id);
        }
        if (!carry.old.society.fogs.empty() && !carry.state.society.fogs.empty()) {
            carry_fog(carry, was, id);
        }
    }
}

/// A saved visit to another person can go on only if the content still uses this feature, which records whom it is to.
bool can_carry_frame(const save::CarryOver& carry, PersonId /*was*/, PersonId /*id*/, const Frame& saved) {
    return !saved.flags.has(FrameFlag::sought) || carry.content.society.used;
}

} // namespace populace::society
