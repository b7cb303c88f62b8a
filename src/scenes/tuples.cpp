#include "scenes/tuples.hpp"

namespace populace {
namespace {

/// Matches that one query may go on from, so that no rule can stall a frame.
constexpr int most_steps = 2000;

bool unify(const Tuple& pattern, const Tuple& tuple, Bindings& bindings) {
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        Term wanted = pattern.at(i);
        if (is_variable(wanted)) {
            Term& bound = bindings.at(wanted - first_variable);
            const bool taken = is_member(tuple.at(i)) && std::ranges::count(bindings, tuple.at(i)) > 0;
            if (bound == no_term && (taken || tuple.at(i) == no_term)) {
                return false;
            }
            wanted = bound = bound == no_term ? tuple.at(i) : bound;
        }
        if (wanted != tuple.at(i)) {
            return false;
        }
    }
    return true;
}

void keep_tuples(Play& play, const auto& keeps) {
    const std::span<Tuple> all = std::span(play.tuples).first(play.tuple_count);
    const auto gone = std::ranges::remove_if(all, [&keeps](const Tuple& tuple) { return !keeps(tuple); });
    std::ranges::fill(gone, Tuple{});
    play.tuple_count = static_cast<std::uint8_t>(all.size() - gone.size());
}

} // namespace

std::optional<std::size_t> find_word(const Script& script, std::string_view word) {
    const auto same = [](char a, char b) {
        return a == b || ((a | 0x20) == (b | 0x20) && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
    };
    const auto found = std::ranges::find_if(
        script.words, [&](const std::string& each) { return std::ranges::equal(each, word, same); });
    return found == script.words.end()
               ? std::nullopt
               : std::optional(first_word + static_cast<std::size_t>(found - script.words.begin()));
}

void insert_tuple(Play& play, const Tuple& tuple) {
    if (std::ranges::count(std::span(play.tuples).first(play.tuple_count), tuple) > 0) {
        return;
    }
    if (play.tuple_count == play.tuples.size()) {
        std::shift_left(play.tuples.begin(), play.tuples.end(), 1);
        --play.tuple_count;
    }
    play.tuples.at(play.tuple_count++) = tuple;
}

void remove_tuples(Play& play, const Tuple& pattern, const Bindings& bindings) {
    const Tuple wanted = filled_in(pattern, bindings);
    keep_tuples(play, [&wanted](const Tuple& tuple) {
        return !std::ranges::equal(wanted, tuple,
                                   [](Term a, Term b) { return a == b || (is_variable(a) && b != no_term); });
    });
}

Tuple filled_in(Tuple pattern, const Bindings& bindings) {
    for (Term& term : pattern) {
        const Term bound = is_variable(term) ? bindings.at(term - first_variable) : no_term;
        term = bound == no_term ? term : bound;
    }
    return pattern;
}

void forget_member(Play& play, std::size_t size, std::size_t position) {
    const auto names = [position](const auto& terms) { return std::ranges::count(terms, position) > 0; };
    const auto close_up = [position](auto& terms) {
        for (Term& term : terms) {
            term = static_cast<Term>(is_member(term) && term > position ? term - 1 : term);
        }
    };
    keep_tuples(play, [&](const Tuple& tuple) { return !names(tuple); });
    std::ranges::for_each(std::span(play.tuples).first(play.tuple_count), close_up);
    const std::span<Actor> actors = std::span(play.actors).first(size);
    std::shift_left(actors.begin() + static_cast<std::ptrdiff_t>(position), actors.end(), 1);
    actors.back() = {};
    for (Actor& actor : actors) {
        if (actor.rule == Actor::no_rule || names(actor.bindings)) {
            actor = {actor.part, actor.prop};
        } else {
            close_up(actor.bindings);
        }
    }
}

Bindings bindings_for(std::size_t actor) {
    Bindings bindings;
    bindings.fill(no_term);
    bindings.front() = static_cast<Term>(actor);
    return bindings;
}

TupleSpace::TupleSpace(const Script& script, const Play& play, std::size_t size) {
    for (Term member = 0; member < static_cast<Term>(size); ++member) {
        const Actor& actor = play.actors.at(member);
        add({script.parts[actor.part].word, member, no_term, no_term});
        if (actor.prop != no_term) {
            add({Script::at_word, member, actor.prop, no_term});
        }
        if (actor.until == PlayTime::never()) {
            add({Script::free_word, member, no_term, no_term});
        }
    }
    for (const Tuple& tuple : std::span(play.tuples).first(play.tuple_count)) {
        add(tuple);
    }
    for (const Actor& actor : std::span(play.actors).first(size)) {
        for (const Tuple& held :
             actor.rule == Actor::no_rule ? std::span<const Tuple>{} : script.rules[actor.rule].during) {
            add(filled_in(held, actor.bindings));
        }
    }
}

void TupleSpace::add(const Tuple& tuple) {
    if (count_ < tuples_.size()) {
        tuples_.at(count_++) = tuple;
    }
}

bool TupleSpace::query(std::span<const Pattern> patterns, Bindings& bindings, std::size_t first) const {
    int steps = most_steps;
    return search(patterns, bindings, first % std::max<std::size_t>(count_, 1), steps);
}

bool TupleSpace::search(std::span<const Pattern> patterns, Bindings& bindings, std::size_t first, int& steps) const {
    if (patterns.empty()) {
        return true;
    }
    const Pattern& pattern = patterns.front();
    for (std::size_t i = 0, at = first; i < count_; ++i, at = at + 1 == count_ ? 0 : at + 1) {
        if (tuples_.at(at)[0] != pattern.tuple[0]) {
            continue;
        }
        Bindings tried = bindings;
        if (!unify(pattern.tuple, tuples_.at(at), tried)) {
            continue;
        }
        if (pattern.negated || --steps < 0) {
            return false;
        }
        if (search(patterns.subspan(1), tried, first, steps)) {
            bindings = tried;
            return true;
        }
    }
    return pattern.negated && search(patterns.subspan(1), bindings, first, steps);
}

} // namespace populace
