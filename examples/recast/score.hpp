// What became of each walk. The example keeps this to judge itself; a game needs none of it.
#pragma once

#include <populace/populace.hpp>
#include <unordered_map>
#include <unordered_set>

struct Score {
    int asked = 0;
    int arrived = 0;
    int failed = 0;
    int expired = 0;
    int cancelled = 0;
    /// Of those that arrived, how many did so in the cellar.
    int in_cellar = 0;
    /// Of those that were cancelled, how many reached their goal all the same, as when the walker left sight.
    int finished_later = 0;
    /// Walks that were under way at a save, and were asked for under the same id after the load.
    int resumed = 0;
    int bodies_given = 0;
    int bodies_refused = 0;
    std::unordered_set<populace_request> under_way;
    /// How many walks of each person's present trip have been cancelled.
    std::unordered_map<populace_person, int> handed_back;

    void begin(populace_request walk) { ++(under_way.insert(walk).second ? asked : resumed); }

    void end(populace_request walk, int& outcome) {
        under_way.erase(walk);
        ++outcome;
    }

    /// It must see each event before the bodies do.
    void follow(const populace_event& event) {
        if (event.kind == POPULACE_REQUEST_CANCELLED && under_way.count(event.request) > 0) {
            ++handed_back[event.person];
        } else if (event.kind == POPULACE_TRIP_ENDED) {
            finished_later += std::exchange(handed_back[event.person], 0);
        } else if (event.kind == POPULACE_TRIP_STARTED) {
            handed_back.erase(event.person);
        }
    }
};
