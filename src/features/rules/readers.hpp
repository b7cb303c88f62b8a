#pragma once

#include "model/content.hpp"

namespace populace::rules {

/// An index from what can change (a person, a place, the world's variables, the time) to the conditions that read it.
/// `ConditionWatcher` builds one, so that after a change it need look only at the conditions that are affected.
///
/// Conditions are numbered with the rules first, and then the interrupts. A site is a rule of the world, or a rule for
/// places at one of its places, and is given by its position in the constructor's `sites`.
class ConditionIndex {
public:
    ConditionIndex(const Content& content, const Map& map, std::span<const Site> sites);

    /// Calls `visit` with the number of each condition that names the holder, as `places.vault.items.gold` names the
    /// vault. With no holder, it visits those that read the world's variables or dropped items.
    void each_naming(Holder holder, const auto& visit) const { each_under(naming_, key_of(holder), visit); }
    /// Calls `visit` with each site at the place whose rule reads its own place, as `place.items.bread` does.
    void each_site_at(PlaceId place, const auto& visit) const { each_under(sites_, key_of({{}, place}), visit); }

    /// Returns true if any condition names a person.
    bool names_people() const { return names_people_; }
    /// Returns true if any condition may read who is at a place, works there or lives there.
    bool reads_presence() const { return reads_presence_; }
    /// Returns true if any condition may read whether a place that has opening hours is open.
    bool reads_opening_hours() const { return reads_opening_hours_; }
    /// Returns the next time at which the clock alone may change a condition: hours begin or end, or `world.hour`
    /// passes a number that it is compared with.
    GameTime turn_after(GameTime time) const;

private:
    /// A holder's key, and the number of a condition or a site.
    using Entry = std::pair<std::uint64_t, std::uint32_t>;

    static std::uint64_t key_of(Holder holder) {
        return (std::uint64_t{holder.person.index} << 32U) | holder.place.index;
    }
    static void each_under(const std::vector<Entry>& entries, std::uint64_t key, const auto& visit) {
        for (const Entry& entry : std::ranges::equal_range(entries, key, {}, &Entry::first)) {
            visit(entry.second);
        }
    }

    void add_condition(const Expression& when, std::uint32_t number);
    void add_place(const Expression& when, PlaceId place, std::uint32_t subject);

    const Content* content_;
    const Map* map_;
    // These four lists are sorted.
    std::vector<Entry> naming_;             ///< For `each_naming`.
    std::vector<Entry> sites_;              ///< For `each_site_at`.
    std::vector<ScheduleId> hours_;         ///< The rules' hours, and the opening hours that conditions read.
    std::vector<Seconds> turns_of_the_day_; ///< Seconds after midnight at which a test of `world.hour` may turn.
    bool turns_each_second_ = false;        ///< Some use of `world.hour` may turn at any second.
    bool names_people_ = false;
    bool reads_presence_ = false;
    bool reads_opening_hours_ = false;
};

} // namespace populace::rules
