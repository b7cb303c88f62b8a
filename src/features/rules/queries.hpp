// Read-only questions about rules, which any code may ask.

#pragma once

#include "core/random.hpp"
#include "model/facts.hpp"

namespace populace::rules {

/// Returns the sites of the rules, sorted: one for each rule of the world, and one for each rule for places at each of
/// its places. `Rules::others` has a row for each, in the same order.
inline std::vector<Site> rule_sites(const Content& content, const Map& map) {
    std::vector<Site> sites;
    for (std::size_t row = 0; row < content.rules.size(); ++row) {
        if (content.rules[row].owner == goods::Owner::world) {
            sites.push_back({static_cast<std::uint32_t>(row), {}});
        }
        map.add_sites(row, content.rules[row].at, sites);
    }
    return sites;
}

/// Returns the facts that the rules of a person, a place or the world read. Someone who is walking is at no place.
inline WorldFacts facts_for_rules(const Content& content, const Map& map, const State& state, Holder holder) {
    WorldFacts facts = holder.person ? WorldFacts(content, map, state, holder.person) : WorldFacts(content, map, state);
    if (!holder.person || state.people[holder.person].flags.has(PersonFlag::walking)) {
        facts.place = holder.place;
    }
    return facts;
}

/// Returns true if `once` or `again_after` keeps the rule from firing at that time.
inline bool is_resting(const Rule& rule, const RuleMemory& memory, GameTime time) {
    return memory.fired != GameTime::never() && (rule.once || time < memory.fired + rule.again_after);
}

/// Returns true if rule `index` wins the draw of its `chance` at that time. `turn` numbers the chances within one tick,
/// so that each has its own draw.
inline bool wins_draw(const WorldFacts& facts, std::size_t index, GameTime time, std::uint64_t turn) {
    const std::uint64_t subject = (std::uint64_t{index} << 32U) | (facts.self ? facts.self.index : facts.place.index);
    return Random(facts.content->seed, Purpose::rule, subject, (turn << 32U) | time.count).unit() <
           facts.content->rules[index].chance;
}

} // namespace populace::rules
