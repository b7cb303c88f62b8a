#include "people/memory.hpp"
#include "save/carry_over.hpp"

/// The part of `CarryOver` that keeps lives, ties and memories.
namespace populace {

/// Someone who has gone keeps their number, by which their children know each other, and any row will do for them.
Known CarryOver::known_for(Known was) const {
    const PersonId row = was ? match_.people[was.row] : PersonId{};
    return was ? Known{row ? row : PersonId(0), was.serial} : Known{};
}

void CarryOver::carry_memories(PersonId was, PersonId id) {
    Society& society = state_.society;
    society.fogs[id] = old_.society.fogs[was];
    std::ranges::fill(society.recollections[id], Recollection{});
    const std::span<const std::uint8_t> stocks = row(old_.society.stocks, was);
    std::size_t cell = 0;
    for (Recollection memory : row(old_.society.recollections, was)) {
        std::array<std::uint8_t, limits::items> stock{};
        for (const std::optional<std::size_t>& item : match_.items) {
            if (const std::uint8_t count = stocks[cell++]; item) {
                stock.at(*item) = count;
            }
        }
        memory.place = match_.place(memory.place);
        for (const KindId kind : definitions_.society.kinds) {
            if (std::ranges::binary_search(definitions_.map.kinds[kind].places, memory.place)) {
                take_in(definitions_, state_, id, kind, memory, std::span(stock).first(definitions_.items.size()));
            }
        }
    }
}

/// Where there is less room than there was, the strongest ties and the latest news stay.
void CarryOver::carry_mind(PersonId was, PersonId id) {
    Society& society = state_.society;
    std::vector<Tie> ties;
    for (Tie tie : row(old_.society.ties, was)) {
        tie.who = known_for(tie.who);
        if (present(state_, tie.who)) {
            ties.push_back(tie);
        }
    }
    if (ties.size() > society.ties.width) {
        std::ranges::stable_sort(ties, {}, [](const Tie& tie) { return -std::abs(tie.opinion); });
    }
    ties.resize(society.ties.width);
    std::ranges::copy(ties, society.ties[id].begin());

    std::vector<News> news;
    for (const News& each : row(old_.society.news, was)) {
        if (const std::optional<std::size_t> kind = each.culprit ? match_.stimuli[each.kind] : std::nullopt) {
            news.push_back({known_for(each.culprit), known_for(each.teller), static_cast<std::uint16_t>(*kind),
                            each.time, each.settled});
        }
    }
    std::ranges::stable_sort(news, std::greater{}, &News::time);
    news.resize(society.news.width);
    std::ranges::copy(news, society.news[id].begin());
}

void CarryOver::carry_society() {
    Society& society = state_.society;
    for (const PersonId was : old_.society.lives.ids()) {
        const PersonId id = match_.people[was];
        if (!id || society.lives.empty()) {
            continue;
        }
        // A life keeps its length, unless the role has ceased to age or begun to.
        const Life drawn = std::exchange(society.lives[id], old_.society.lives[was]);
        Life& life = society.lives[id];
        life.dies = drawn.dies == GameTime::never() || life.dies == GameTime::never() ? drawn.dies : life.dies;
        life.origin = match_.place(life.origin);
        for (Known* relative : {&life.spouse, life.parents.data(), &life.parents[1]}) {
            *relative = known_for(*relative);
        }
        carry_mind(was, id);
        if (!old_.society.fogs.empty() && !society.fogs.empty()) {
            carry_memories(was, id);
        }
    }
    for (Passage passage : society.lives.empty() ? std::span<Passage>{} : old_.society.passages) {
        passage.who = known_for(passage.who);
        passage.other = known_for(passage.other);
        if (passage.cohort) {
            passage.cohort = CohortId(match_.cohorts[passage.cohort.index].value_or(CohortId::none));
        }
        if (passage.kind != Passage::Kind::birth || passage.cohort) {
            society.passages.push_back(passage);
        }
    }
}

} // namespace populace
