#pragma once

#include "model/content.hpp"

namespace populace::rules {

/// Which conditions read what. They are numbered as the rules are, and the interrupts follow those.
class Readers {
public:
    Readers(const Content& content, const Map& map, std::span<const Site> sites);

    /// Each condition that names the holder or, without one, that reads the world's variables or the ground.
    void each_naming(Holder holder, const auto& visit) const { each_under(naming_, key_of(holder), visit); }
    /// Each site at the place whose rule reads that place.
    void each_site_at(PlaceId place, const auto& visit) const { each_under(sites_, key_of({{}, place}), visit); }

    bool names_people() const { return names_people_; }
    /// Whether any condition reads who is at a place, works there or lives there.
    bool reads_presence() const { return reads_presence_; }
    bool reads_opening_hours() const { return reads_opening_hours_; }
    /// The next time at which hours begin or end, or `world.hour` passes a number that it is compared with.
    GameTime turn_after(GameTime time) const;

private:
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
    std::vector<Entry> naming_; ///< These four are sorted.
    std::vector<Entry> sites_;
    std::vector<ScheduleId> hours_;
    std::vector<Seconds> turns_of_the_day_;
    bool turns_each_second_ = false;
    bool names_people_ = false;
    bool reads_presence_ = false;
    bool reads_opening_hours_ = false;
};

} // namespace populace::rules
