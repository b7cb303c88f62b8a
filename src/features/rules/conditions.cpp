// Splits the condition of a rule or an interrupt into shared terms and the rest, and evaluates it. A shared term is a
// part that is the same for everyone: `vars.alarm` in `vars.alarm and items.gold > 0`. Its value is stored as a
// "reading". A sweep that looks at everyone takes many ticks, so a reading that is replaced quickly is kept for a
// while, and the condition can be evaluated against it later. An expression is a list of steps in postfix order.

#include "features/rules/conditions.hpp"

namespace populace::rules {
namespace {

/// A `Fact` with this source stands for a shared term, and its `index` says which.
constexpr std::uint8_t term_source = UINT8_MAX;

/// Returns true for a fact of the world, or of a person or place that the expression names.
bool is_the_same_for_everyone(Fact fact) {
    constexpr std::uint32_t shared =
        environment_sources | sources(Source::world_vars, Source::clock, Source::dropped_items);
    return fact.subject != 0 || (shared & (1U << fact.source)) != 0;
}

/// Returns, for each step, the index just past the largest shared term that starts there, or 0 if none starts there.
std::vector<std::size_t> find_shared_terms(std::span<const Expression::Step> steps) {
    struct Operand {
        std::size_t start; ///< The first step of this sub-expression.
        bool shared;       ///< It reads nothing that differs from one person or place to another.
        bool reads;        ///< It reads some fact, and so is not a constant.
    };
    std::vector<std::size_t> ends(steps.size());
    std::vector<Operand> stack;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const bool reads = steps[i].op == Op::read;
        Operand result{i, !reads || is_the_same_for_everyone(steps[i].fact), reads};
        for (std::size_t left = operands_of(steps[i].op); left > 0; --left, stack.pop_back()) {
            result = {stack.back().start, result.shared && stack.back().shared, result.reads || stack.back().reads};
        }
        if (result.shared && result.reads) {
            ends[result.start] = i + 1;
        }
        stack.push_back(result);
    }
    return ends;
}

/// Gives each shared term its value from the readings, and every other fact its value from the world.
class FactsWithReadings final : public Facts {
public:
    FactsWithReadings(const WorldFacts& facts, std::span<const TermReading> readings)
        : facts_(&facts), readings_(readings) {}
    double read(Fact fact) const override {
        return fact.source == term_source ? readings_[fact.index].value : facts_->read(fact);
    }

private:
    const WorldFacts* facts_;
    std::span<const TermReading> readings_;
};

} // namespace

Condition::Condition(const Content& content, const Map& map, const Expression& when, ScheduleId hours,
                     std::size_t first)
    : content_(&content), map_(&map), rest_(when.fixed), hours_(hours), first_(first) {
    const std::span<const Expression::Step> steps = when.steps;
    const std::vector<std::size_t> ends = find_shared_terms(steps);
    for (std::size_t i = 0; i < steps.size(); i = std::max(ends[i], i + 1)) {
        if (ends[i] == 0) {
            rest_.steps.push_back(steps[i]);
            continue;
        }
        rest_.steps.push_back({Op::read, {term_source, 0, static_cast<std::uint16_t>(terms_.size())}});
        const auto term = steps.subspan(i, ends[i] - i);
        terms_.emplace_back().steps.assign(term.begin(), term.end());
        terms_.back().link_shortcuts();
    }
    rest_.link_shortcuts();
}

/// Evaluates one shared term. The index just past the last term gives whether the hours are open.
double Condition::read_term(const State& state, std::size_t term) const {
    return term < terms_.size() ? terms_[term].value(WorldFacts(*content_, *map_, state))
                                : truth(content_->schedules[hours_].at(state.now()).open);
}

void Condition::start(State& state) const {
    for (std::size_t term = 0; term < reading_count(); ++term) {
        state.rules.readings[first_ + term] = {static_cast<std::uint32_t>(first_ + term), read_term(state, term)};
    }
}

Condition::Update Condition::update(State& state, Seconds sweep_time) const {
    Rules& rules = state.rules;
    const std::span<TermReading> readings = std::span(rules.readings).subspan(first_, reading_count());
    const GameTime now = state.now();
    Update update;
    // `turned` says whether some term has gone from zero to non-zero, or back.
    bool turned = false;
    for (std::size_t term = 0; term < readings.size(); ++term) {
        const double value = read_term(state, term);
        update.changed = update.changed || value != readings[term].value;
        turned = turned || (value != 0) != (readings[term].value != 0);
    }
    if (!update.changed) {
        return update;
    }
    // Unless a term has turned, at most one reading a second is kept. Otherwise, with a number that many people add to,
    // everyone would have to look at every value that it passed through.
    const GameTime since = readings.front().since;
    update.kept = sweep_time > 0 && since <= now && now - since <= sweep_time && (turned || since < now);
    rules.last_reading += update.kept ? 1 : 0;
    for (std::size_t term = 0; term < readings.size(); ++term) {
        TermReading& reading = readings[term];
        if (update.kept) {
            rules.past_readings.push_back({reading.term, reading.value, since, now + sweep_time, rules.last_reading});
        }
        reading.value = read_term(state, term);
        reading.since = now;
    }
    return update;
}

bool Condition::holds(const WorldFacts& facts, std::span<const TermReading> readings) const {
    return (hours_ == any_time || readings.back().value != 0) && rest_.holds(FactsWithReadings(facts, readings));
}

bool add_turns_of_the_hour(const Expression& when, std::vector<Seconds>& turns) {
    const std::vector<Expression::Step>& steps = when.steps;
    const auto compares = [&steps](std::size_t i) {
        return i < steps.size() && steps[i].op >= Op::less && steps[i].op <= Op::unequal;
    };
    for (std::size_t i = 0; i < steps.size(); ++i) {
        if (steps[i].op != Op::read || static_cast<Source>(steps[i].fact.source) != Source::clock) {
            continue;
        }
        const bool number_follows = compares(i + 2) && steps[i + 1].op == Op::constant;
        if (!number_follows && (i == 0 || !compares(i + 1) || steps[i - 1].op != Op::constant)) {
            return false;
        }
        // The second itself and the two after it allow for rounding, and for both `<` and `<=`. Second 0 is added
        // because the hour wraps round at midnight.
        const auto second =
            static_cast<Seconds>(std::clamp(steps[number_follows ? i + 1 : i - 1].value, 0.0, 24.0) * hour);
        turns.insert(turns.end(), {0, second % day, (second + 1) % day, (second + 2) % day});
    }
    return true;
}

} // namespace populace::rules
