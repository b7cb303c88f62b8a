#include "people/memory.hpp"
#include "save/carry_over.hpp"

/// The part of `CarryOver` that keeps lives, ties and memories.
namespace populace {

bool has_relations(const State& state) {
    const auto has_kin = [](const Life& life) { return life.spouse || life.parents[0] || life.parents[1]; };
    return std::ranges::any_of(state.society.lives, has_kin) ||
           std::ranges::any_of(state.society.ties.values, [](const Tie& tie) { return static_cast<bool>(tie.who); });
}

/// Someone who has gone keeps their number, by which their children know each other, and any row will do for them.
Known CarryOver::known_for(Known was) const {
    const PersonId row = match_.person(was.row);
    return was ? Known{row ? row : PersonId(0), was.serial} : Known{};
}

void CarryOver::carry_life(PersonId was, PersonId id) {
    const Life& saved = old_.society.lives[was];
    Life& life = state_.society.lives[id];
    // A life keeps its length, unless the role has ceased to age or begun to.
    const Life drawn = std::exchange(life, saved);
    life.dies = drawn.dies == GameTime::never() || life.dies == GameTime::never() ? drawn.dies : life.dies;
    life.origin = match_.place(life.origin);
    for (Known* relative : {&life.spouse, life.parents.data(), &life.parents[1]}) {
        *relative = known_for(*relative);
    }
    if (life.circle >= definitions_.society.circles) {
        life.circle = Life::no_circle;
    }
    if (state_.people[id].home != match_.place(old_.people[was].home)) {
        life.householder = 0;
    }
    if (living(old_, saved.spouse) && !present(state_, life.spouse)) {
        note("marriages have ended, as the spouse has gone");
    }
    if (was.index < old_.society.quarries.size()) {
        const Quarry& quarry = old_.society.quarries[was];
        state_.society.quarries[id] = {known_for(quarry.who), quarry.tries};
    }
}

/// Where there is less room than there was, a spouse stays first, then kin, then the strongest feelings.
void CarryOver::carry_ties(PersonId was, PersonId id) {
    Society& society = state_.society;
    std::vector<Tie> ties;
    for (Tie tie : row(old_.society.ties, was)) {
        const bool mattered = static_cast<bool>(living(old_, tie.who));
        tie.who = known_for(tie.who);
        tie.circle = tie.circle < definitions_.society.circles ? tie.circle : Life::no_circle;
        if (present(state_, tie.who)) {
            ties.push_back(tie);
        } else if (mattered) {
            note("ties were with people who have gone");
        }
    }
    if (ties.size() > society.ties.width) {
        const auto worth = [&](const Tie& tie) {
            return std::tuple(static_cast<bool>(living(state_, tie.who)), society.lives[id].spouse.is(tie.who),
                              are_kin(state_, id, tie.who.row), std::abs(tie.opinion));
        };
        std::ranges::stable_sort(ties, std::greater{}, worth);
        note("ties are cut to fit memory.people, the weakest first", ties.size() - society.ties.width);
    }
    ties.resize(society.ties.width);
    std::ranges::copy(ties, society.ties[id].begin());
}

void CarryOver::carry_news(PersonId was, PersonId id) {
    const std::span<News> own = state_.society.news[id];
    std::vector<News> news;
    for (const News& each : row(old_.society.news, was)) {
        const std::optional<std::size_t> kind = each.culprit ? match_.stimuli[each.kind] : std::nullopt;
        if (kind && definitions_.stimuli[*kind].remembered == 0) {
            note("pieces of news are forgotten, as their stimulus is no longer remembered");
        } else if (kind) {
            news.push_back({known_for(each.culprit), known_for(each.teller), static_cast<std::uint16_t>(*kind),
                            each.time, each.settled});
        }
    }
    if (news.size() > own.size()) {
        std::ranges::stable_sort(news, std::greater{}, [this](const News& each) {
            return std::pair(is_fresh(definitions_, state_, each), each.time);
        });
        note("pieces of news are forgotten to fit memory.news, the oldest first", news.size() - own.size());
    }
    news.resize(own.size());
    std::ranges::copy(news, own.begin());
}

void CarryOver::carry_memories(PersonId was, PersonId id) {
    const std::span<Recollection> own = state_.society.recollections[id];
    std::ranges::fill(own, Recollection{});
    const std::span<const std::uint8_t> stocks = row(old_.society.stocks, was);
    std::size_t cell = 0;
    std::set<PlaceId> known;
    for (Recollection memory : row(old_.society.recollections, was)) {
        std::array<std::uint8_t, limits::items> stock{};
        for (const std::optional<std::size_t>& item : match_.items) {
            if (const std::uint8_t count = stocks[cell++]; item) {
                stock.at(*item) = count;
            }
        }
        memory.place = match_.place(memory.place);
        if (!memory.place || definitions_.map.admissions[memory.place].gone) {
            continue;
        }
        known.insert(memory.place);
        for (const KindId kind : definitions_.society.kinds) {
            if (std::ranges::binary_search(definitions_.map.kinds[kind].places, memory.place)) {
                take_in(definitions_, state_, id, kind, memory, std::span(stock).first(definitions_.items.size()));
            }
        }
    }
    for (const Recollection& memory : own) {
        known.erase(memory.place);
    }
    note("memories of places are forgotten, as memory.places is smaller or no explorer seeks that kind now",
         known.size());
}

/// With cells of another size, a cell has been seen if the old one at its middle had.
void CarryOver::carry_fog(PersonId was, PersonId id) {
    const Fog& saved = old_.society.fogs[was];
    Fog& fog = state_.society.fogs[id] = saved;
    const float old_cell = manifest_.explored_cell;
    const float cell = definitions_.society.cell;
    if (old_cell < 1 || old_cell == cell) {
        return;
    }
    constexpr auto side = static_cast<float>(Fog::side);
    fog = fog_around(definitions_, saved.corner + Vector{side, side} * (old_cell / 2));
    for (std::size_t y = 0; y < Fog::side; ++y) {
        for (std::size_t x = 0; x < Fog::side; ++x) {
            const Point middle = fog.corner + Vector{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} * cell;
            const Vector at = (middle - saved.corner) * (1 / old_cell);
            if (std::min(at.x, at.y) >= 0 && std::max(at.x, at.y) < side &&
                (saved.seen.at(static_cast<std::size_t>(at.y)) & bit(static_cast<std::size_t>(at.x))) != 0) {
                mark_seen(definitions_, fog, middle);
            }
        }
    }
}

/// A plan with a step that has changed is made again.
void CarryOver::carry_plan(PersonId was, PersonId id) {
    Plan plan = old_.society.plans[was];
    const std::vector<std::uint8_t>& options = pairing_for(old_.people[was].cohort, state_.people[id].cohort).options;
    for (std::uint8_t& step : std::span(plan.steps).first(plan.size)) {
        step = step < options.size() ? options[step] : Option::none;
    }
    if (std::ranges::count(plan.list(), Option::none) == 0) {
        state_.society.plans[id] = plan;
    }
}

void CarryOver::carry_passages() {
    for (Passage passage : old_.society.passages) {
        passage.who = known_for(passage.who);
        passage.other = known_for(passage.other);
        passage.cohort = match_.cohort(passage.cohort);
        if (definitions_.society.used && (passage.kind != Passage::Kind::birth || passage.cohort)) {
            state_.society.passages.push_back(passage);
        } else if (passage.kind == Passage::Kind::birth) {
            note("births that were due will not happen, as the child's entry has gone");
        }
    }
}

void CarryOver::carry_society() {
    carry_passages();
    if (!definitions_.society.used) {
        note("lives have lost their ages and memories, as nothing in the world uses those", old_.society.lives.size());
        return;
    }
    // Who is kin to whom follows from everyone's lives, so those come before any ties.
    for (const PersonId was : old_.society.lives.ids()) {
        if (const PersonId id = match_.people[was]) {
            carry_life(was, id);
        }
    }
    for (const PersonId was : old_.society.lives.ids()) {
        const PersonId id = match_.people[was];
        if (!id) {
            continue;
        }
        carry_ties(was, id);
        carry_news(was, id);
        if (was.index < old_.society.plans.size()) {
            carry_plan(was, id);
        }
        if (!old_.society.fogs.empty()) {
            carry_memories(was, id);
        }
        if (!old_.society.fogs.empty() && !state_.society.fogs.empty()) {
            carry_fog(was, id);
        }
    }
}

} // namespace populace
