// Stores and matches the tuples of a scripted scene. A tuple is a small fact such as `ordered(ann, soup)`. A pattern is
// a tuple that may hold variables, such as `ordered(?guest, soup)`, and bindings give each variable its value. The
// scene's rules use these functions to test their conditions and to change what holds.

#pragma once

#include "core/small_list.hpp"
#include "features/scenes/data.hpp"

namespace populace::scenes {

/// Returns the term that stands for a word, ignoring letter case, or nothing if the script lacks the word.
std::optional<std::size_t> find_word(const Script& script, std::string_view word);

/// Adds the tuple to the play, unless it is there already.
void insert_tuple(Play& play, const Tuple& tuple);
/// Removes every tuple that matches the pattern. A variable that is not bound matches any term.
void remove_tuples(Play& play, const Tuple& pattern, const Bindings& bindings);
/// Returns the pattern with each bound variable replaced by its value.
Tuple filled_in(Tuple pattern, const Bindings& bindings);
/// Removes the actor at `position` from a cast of `size`, with every tuple and action that names that actor. Later
/// actors move down by one, and the terms that name them are renumbered.
void forget_member(Play& play, std::size_t size, std::size_t position);

/// Returns bindings in which `?me` is the member at position `actor`, and no other variable is bound.
Bindings bindings_for(std::size_t actor);

/// A snapshot of every tuple that holds in a scene: the built-in ones (parts, `at` and `free`), those stored in the
/// play, and the `during` tuples of the actions under way.
class TupleSpace {
public:
    /// `size` is the number of actors in the cast.
    TupleSpace(const Script& script, const Play& play, std::size_t size);

    std::span<const Tuple> tuples() const { return tuples_.all(); }
    /// Tries to bind the remaining variables so that all the patterns hold. Returns true, with `bindings` filled in, if
    /// it can. The search starts at tuple number `first` and wraps round, so a random `first` varies the match. Two
    /// variables never stand for the same person.
    bool query(std::span<const Pattern> patterns, Bindings& bindings, std::size_t first) const;

private:
    /// Returns nothing on success. On failure, returns one bit for each variable that the failure depends on.
    std::optional<std::uint32_t> search(std::span<const Pattern> patterns, Bindings& bindings, std::size_t first) const;

    SmallList<Tuple, limits::tuples + (limits::scene_members * 12)> tuples_;
};

} // namespace populace::scenes
