#pragma once

#include "core/small_list.hpp"
#include "features/scenes/data.hpp"

/// The tuple space of a scene.
namespace populace::scenes {

/// The term that stands for a word, in any letter case.
std::optional<std::size_t> find_word(const Script& script, std::string_view word);

/// Nothing happens if it is there already.
void insert_tuple(Play& play, const Tuple& tuple);
/// All that match. A variable that is not bound matches anything.
void remove_tuples(Play& play, const Tuple& pattern, const Bindings& bindings);
Tuple filled_in(Tuple pattern, const Bindings& bindings);
/// Takes an actor out, with every tuple and action that names them.
void forget_member(Play& play, std::size_t size, std::size_t position);

/// Only `?me` is bound.
Bindings bindings_for(std::size_t actor);

/// All that holds in a scene: what has been added, what the actions under way hold, and the parts and props.
class TupleSpace {
public:
    TupleSpace(const Script& script, const Play& play, std::size_t size);

    std::span<const Tuple> tuples() const { return tuples_.all(); }
    /// Binds the rest of the variables so that all the patterns hold, trying tuples from the `first` on.
    /// Two variables never stand for the same person.
    bool query(std::span<const Pattern> patterns, Bindings& bindings, std::size_t first) const;

private:
    /// Nothing if it has found bindings. Otherwise a bit for each variable that the failure depends on.
    std::optional<std::uint32_t> search(std::span<const Pattern> patterns, Bindings& bindings, std::size_t first) const;

    SmallList<Tuple, limits::tuples + (limits::scene_members * 12)> tuples_;
};

} // namespace populace::scenes
