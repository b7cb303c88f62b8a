// Stores and matches the tuples of a scripted scene. A tuple is a small fact such as `ordered(ann, soup)`, and a
// pattern is a tuple that may hold variables, such as `ordered(?guest, soup)`. When a scene's rules are checked, a
// `TupleSpace` gathers every tuple that holds, and a backtracking search looks for bindings (a value for each variable)
// under which all of a rule's patterns match. A term that names a person is that person's position in the cast.

#include "features/scenes/tuples.hpp"

namespace populace::scenes {
namespace {

constexpr std::uint32_t all_variables = (1U << limits::variables) - 1;

/// Returns one bit for each bound variable of the pattern or, if `bound` is false, for each unbound one.
std::uint32_t variables_in(const Tuple& pattern, const Bindings& bindings, bool bound) {
    std::uint32_t bits = 0;
    for (const Term term : pattern) {
        if (is_variable(term) && (bindings.at(term - first_variable) != no_term) == bound) {
            bits |= 1U << static_cast<unsigned>(term - first_variable);
        }
    }
    return bits;
}

/// Returns one bit for each variable that is bound to a person named in the tuple. Such a variable keeps any other from
/// being bound to that person.
std::uint32_t variables_holding(const Tuple& tuple, const Bindings& bindings) {
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < bindings.size(); ++i) {
        bits |= is_member(bindings.at(i)) && std::ranges::count(tuple, bindings.at(i)) > 0 ? 1U << i : 0;
    }
    return bits;
}

/// Returns true if the tuple matches the pattern, and binds the pattern's unbound variables to match. Two variables may
/// not stand for the same person. After a failure, `bindings` may be partly changed.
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

/// Removes each tuple for which `keeps` returns false, and refills the fixed array from the overflow.
void keep_tuples(Play& play, const auto& keeps) {
    const std::span<Tuple> all = std::span(play.tuples).first(play.tuple_count);
    const auto gone = std::ranges::remove_if(all, [&keeps](const Tuple& tuple) { return !keeps(tuple); });
    std::ranges::fill(gone, Tuple{});
    play.tuple_count = static_cast<std::uint8_t>(all.size() - gone.size());
    std::erase_if(play.more_tuples, [&keeps](const Tuple& tuple) { return !keeps(tuple); });
    auto next = play.more_tuples.begin();
    for (; next != play.more_tuples.end() && play.tuple_count < play.tuples.size(); ++next) {
        play.tuples.at(play.tuple_count++) = *next;
    }
    play.more_tuples.erase(play.more_tuples.begin(), next);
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
    if (std::ranges::count(std::span(play.tuples).first(play.tuple_count), tuple) > 0 ||
        std::ranges::count(play.more_tuples, tuple) > 0) {
        return;
    }
    if (play.tuple_count < play.tuples.size()) {
        play.tuples.at(play.tuple_count++) = tuple;
    } else {
        play.more_tuples.push_back(tuple);
    }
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
        if (bound != no_term) {
            term = bound;
        }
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
    std::ranges::for_each(play.more_tuples, close_up);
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
    const auto add = [this](const Tuple& tuple) { tuples_.push_back(tuple); };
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
    std::ranges::for_each(std::span(play.tuples).first(play.tuple_count), add);
    std::ranges::for_each(play.more_tuples, add);
    for (const Actor& actor : std::span(play.actors).first(size)) {
        for (const Tuple& held :
             actor.rule == Actor::no_rule ? std::span<const Tuple>{} : script.rules[actor.rule].during) {
            add(filled_in(held, actor.bindings));
        }
    }
}

bool TupleSpace::query(std::span<const Pattern> patterns, Bindings& bindings, std::size_t first) const {
    return !search(patterns, bindings, first % std::max<std::size_t>(tuples().size(), 1));
}

/// Matches the first pattern, and recurses on the rest. Returns nothing on success, and otherwise one bit for each
/// variable to blame. This is conflict-directed backjumping: other matches of a pattern are tried only if a variable
/// that it bound is among those blamed.
std::optional<std::uint32_t> TupleSpace::search(std::span<const Pattern> patterns, Bindings& bindings,
                                                std::size_t first) const {
    if (patterns.empty()) {
        return std::nullopt;
    }
    const std::span<const Tuple> all = tuples();
    const Pattern& pattern = patterns.front();
    const std::uint32_t binds = variables_in(pattern.tuple, bindings, false);
    std::uint32_t blamed = variables_in(pattern.tuple, bindings, true);
    for (std::size_t i = 0, at = first; i < all.size(); ++i, at = at + 1 == all.size() ? 0 : at + 1) {
        if (all[at][0] != pattern.tuple[0]) {
            continue;
        }
        Bindings tried = bindings;
        if (!unify(pattern.tuple, all[at], tried)) {
            blamed |= binds != 0 && !pattern.negated ? variables_holding(all[at], bindings) : 0;
            continue;
        }
        if (pattern.negated) {
            return binds != 0 ? all_variables : blamed;
        }
        const std::optional<std::uint32_t> failure = search(patterns.subspan(1), tried, first);
        if (!failure) {
            bindings = tried;
        }
        if (!failure || (*failure & binds) == 0) {
            return failure;
        }
        blamed |= *failure & ~binds;
    }
    return pattern.negated ? search(patterns.subspan(1), bindings, first) : blamed;
}

} // namespace populace::scenes
