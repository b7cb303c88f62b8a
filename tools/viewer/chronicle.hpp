// The chronicle: the events of a run that the world's files think worth remembering.
#pragma once

#include "viewer/looks.hpp"

#include <deque>
#include <span>

namespace populace::viewer {

/// Turns events into sentences, by the world's `[user.chronicle]` table.
class Chronicle {
public:
    struct Entry {
        double time = 0;
        std::uint32_t year = 0;
        std::string text;
        populace_holder about{}; ///< The place of the event, or else its person.
        int times = 1;           ///< On how many days of the year the sentence came.
        double latest = time;
    };

    explicit Chronicle(const tools::Simulation& simulation) : simulation_(simulation) { after_reload(); }

    /// Returns false if the world's files ask for no chronicle.
    bool is_kept() const { return !headlines_.empty(); }
    /// Returns the entries, oldest first. After a rewind, some are later than the world's time.
    const std::deque<Entry>& entries() const { return entries_; }

    /// Returns how far a skip toward `goal` may go before `update` is next called. An event is dated by the clock, and
    /// named from the world, so no more than a day may pass.
    double next_stop(double goal) const;
    /// Call this after each step or skip at the present, with its events.
    void update(std::span<const populace_event> events);
    /// Reads the sentences from the world's files again.
    void after_reload();
    void forget_after(double time);

private:
    /// Returns the sentence with its names filled in, or empty text if the event lacks one of them.
    std::string sentence_for(const populace_event& event, std::string text) const;
    void add(Entry entry);

    const tools::Simulation& simulation_;
    std::vector<Headline> headlines_;
    std::deque<Entry> entries_;
    std::uint32_t year_ = 0; ///< As of the last update.
};

} // namespace populace::viewer
