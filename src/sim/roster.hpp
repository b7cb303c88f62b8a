#pragma once

#include "model/state.hpp"

namespace populace::inline sim {

/// Lists who lives, or who works, at each place. `Population` keeps one roster of each sort. A roster is an index that
/// can be rebuilt from the people, and is not saved. All its lists share one array.
class Roster {
public:
    Roster() = default;
    /// Lists everyone under the place in their `address`, which is `&Person::home` or `&Person::work`.
    Roster(const State& state, PlaceId Person::*address) : lists_(state.occupancy.size()) {
        for (const Person& person : state.people) {
            if (const PlaceId place = person.*address) {
                ++lists_[place.index].room;
            }
        }
        std::uint32_t listed = 0;
        for (List& list : lists_) {
            list.start = std::exchange(listed, listed + list.room);
        }
        // Where people marry and have children, lists grow during a step, so set memory aside for that.
        people_.reserve(state.society.lives.empty() ? listed : 4 * state.people.capacity());
        people_.resize(listed);
        for (const PersonId id : state.people.ids()) {
            if (const PlaceId place = state.people[id].*address) {
                people_[lists_[place.index].start + lists_[place.index].size++] = id;
            }
        }
    }

    /// Returns the people of a place in order of id, or nobody if `place` is none.
    std::span<const PersonId> at(PlaceId place) const {
        return place && place.index < lists_.size()
                   ? std::span(people_).subspan(lists_[place.index].start, lists_[place.index].size)
                   : std::span<const PersonId>{};
    }

    /// Adds the person to the place's list. Does nothing if `place` is none or the roster has not been built.
    void add(PlaceId place, PersonId id) {
        if (!place || lists_.empty()) {
            return;
        }
        lists_.resize(std::max<std::size_t>(lists_.size(), place.index + 1));
        List& list = lists_[place.index];
        if (list.size == list.room) {
            // A full list moves to the end and doubles, so the gaps left behind never take more room than the lists.
            const auto start = static_cast<std::uint32_t>(people_.size());
            list.room = std::max(2 * list.room, 4U);
            people_.resize(start + list.room);
            std::copy_n(people_.data() + std::exchange(list.start, start), list.size, people_.data() + start);
        }
        PersonId* const first = people_.data() + list.start;
        PersonId* const last = first + list.size++;
        PersonId* const gap = std::upper_bound(first, last, id);
        std::copy_backward(gap, last, last + 1);
        *gap = id;
    }

    /// Removes a person who is in the place's list. Does nothing if `place` is none or the roster has not been built.
    void remove(PlaceId place, PersonId id) {
        if (!place || lists_.empty()) {
            return;
        }
        List& list = lists_[place.index];
        PersonId* const first = people_.data() + list.start;
        PersonId* const last = first + list.size--;
        PersonId* const gap = std::lower_bound(first, last, id);
        std::copy(gap + 1, last, gap);
    }

private:
    /// One place's part of `people_`.
    struct List {
        std::uint32_t start = 0;
        std::uint32_t size = 0;
        std::uint32_t room = 0; ///< The capacity.
    };

    Array<List> lists_;
    Array<PersonId> people_;
};

} // namespace populace::inline sim
