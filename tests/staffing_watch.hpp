// Measures from events alone whether customers and pupils have staff with them. A member of staff is someone who is in
// a stay at their own workplace, or at a post, and is not there as a pupil.

#pragma once

#include "support.hpp"

#include <gtest/gtest.h>
#include <iostream>
#include <set>

namespace populace::testing {

inline const std::set<std::string> city_visits{"groceries", "shopping", "errand", "exercise", "outing",  "lunch_out",
                                               "dine_out",  "coffee",   "drinks", "lessons",  "lectures"};

struct Custom {
    struct Share {
        double all = 0;
        double staffed = 0;
    };
    Share sales;
    std::map<std::string, Share> seconds; ///< Of customers' time at the place, by activity.
    std::map<std::string, std::set<int>> days_with_sales;

    void expect_staff_present() const {
        std::cout << sales.staffed << " of " << sales.all << " sales had staff present\n";
        EXPECT_GT(sales.all, 100);
        EXPECT_GE(sales.staffed, 0.99 * sales.all);
        for (const auto& [activity, share] : seconds) {
            std::cout << activity << ": " << 100 * share.staffed / share.all << "% of " << share.all / hour << " h\n";
            EXPECT_GT(share.all, 0) << activity;
            EXPECT_GE(share.staffed, 0.99 * share.all) << activity;
        }
    }
};

/// Follows who stays at each place.
class CustomWatch {
public:
    CustomWatch(const tools::Simulation& town, const std::set<std::string>& visits) : town_(town) {
        for (const std::string& visit : visits) {
            custom.seconds[visit];
        }
    }

    void read(const populace_event& event) {
        if (event.kind == POPULACE_TRADED) {
            custom.sales.all += 1;
            custom.sales.staffed += floors_[event.place.value].staff.empty() ? 0 : 1;
            custom.days_with_sales[town_.place(event.place).key].insert(static_cast<int>(event.time / day));
        } else if (event.kind == POPULACE_STAGE_STARTED) {
            enter(event);
        } else if (const auto where = places_.extract(event.person.value)) {
            Floor& floor = floor_at(where.mapped(), event.time);
            floor.staff.erase(event.person.value);
            floor.customers.erase(event.person.value);
        }
    }

    Custom custom;

private:
    struct Floor {
        std::set<std::uint64_t> staff;
        std::map<std::uint64_t, Custom::Share*> customers;
        double since = 0;
    };

    /// Returns the place's people, once their time so far has been counted.
    Floor& floor_at(std::uint64_t place, double time) {
        Floor& floor = floors_[place];
        for (const auto& [person, share] : floor.customers) {
            share->all += time - floor.since;
            share->staffed += floor.staff.empty() ? 0 : time - floor.since;
        }
        floor.since = time;
        return floor;
    }

    void enter(const populace_event& event) {
        if (event.activity < 0 || event.place.value == 0) {
            return;
        }
        const populace_person_info person = town_.person(event.person);
        const std::string activity = town_.name(POPULACE_ACTIVITIES, event.activity);
        const bool works = std::string_view(town_.name(POPULACE_CATEGORIES, event.activity)) == "work" ||
                           std::string_view(town_.name(POPULACE_ROLES, person.role)) == "teacher";
        Floor& floor = floor_at(places_[event.person.value] = event.place.value, event.time);
        if (works && (person.work.value == event.place.value || activity == "keep_stall")) {
            floor.staff.insert(event.person.value);
        } else if (custom.seconds.contains(activity) && event.place.value != person.home.value) {
            floor.customers[event.person.value] = &custom.seconds[activity];
        }
    }

    const tools::Simulation& town_;
    std::map<std::uint64_t, Floor> floors_;
    std::map<std::uint64_t, std::uint64_t> places_; ///< Where each person is staying.
};

/// Runs the world for some days. `visits` names the activities of customers and pupils.
inline Custom watch_custom(const tools::Simulation& town, int days, const std::set<std::string>& visits) {
    for (const populace_event_kind kind : {POPULACE_TRADED, POPULACE_STAGE_STARTED, POPULACE_STAGE_ENDED}) {
        tools::require(populace_listen(town.world(), kind, tools::everyone, false));
    }
    CustomWatch watch(town, visits);
    for (int hours = 0; hours < 24 * days; hours += 3) {
        tools::require(populace_skip(town.world(), 3 * hour));
        for (const populace_event& event : town.events()) {
            watch.read(event);
        }
    }
    return watch.custom;
}

} // namespace populace::testing
