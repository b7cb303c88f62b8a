// Collects the data for a report while the world runs.
#pragma once

#include "report/diary.hpp"
#include "report/footfall.hpp"
#include "report/intent.hpp"
#include "report/occupancy.hpp"
#include "report/series.hpp"

namespace populace::tools::report {

/// A need at or below this level is reported as being at the bottom.
constexpr double bottom_level = -0.95;

/// A person and a time that serve as an example, for a `why` command.
struct Sighting {
    std::string who{}; ///< The person as `why` accepts them, or empty for nobody.
    double time = 0;
};

/// The time that people spent in a state that they should not stay in, such as idling.
struct Rut {
    double seconds = 0; ///< Summed over the population.
    double longest = 0; ///< The longest unbroken spell of one person.
    Sighting worst{};
};

struct RoleRecord {
    std::vector<std::vector<double>>
        hours{}; ///< Person-seconds for each hour of the day, in the order of `Summary::Spent::rows`.
    double seconds = 0;
    double most_people = 0;
    Rut idle{};
    Rut on_foot{};
};

struct ActivityRecord {
    Sighting seen{};
    Sighting failed{};
    Sighting stalled{};
    Sighting passed_over{};  ///< A person who has the activity as an option.
    std::string ruled_out{}; ///< Why it was ruled out for that person, or empty if it was allowed.
};

struct DeathRecord {
    std::uint64_t count = 0;
    Sighting first{};
};

/// Accumulates the mean of each need during one weather, or one part of the day.
struct Condition {
    double seconds = 0;
    std::vector<double> levels{}; ///< Each need's level, multiplied by seconds and summed.
};

/// Gathers what a report shows. It follows a sample of the people and places, and only reads the world.
class Recorder {
public:
    explicit Recorder(const Simulation& simulation);
    void read(const std::vector<populace_event>& events);
    /// Takes a sample. Call it every `Summary::slot` seconds, and at the end of the run.
    void look();

    /// Returns the living sampled person who is nearest to the point, with the current time.
    Sighting nearest_to(populace_point point) const;
    bool follows_everyone() const { return whole_; }
    std::size_t followed() const { return followed_.size(); }

    Intent intent;
    populace_environment start;
    std::uint32_t people_at_start;
    std::vector<RoleRecord> roles;
    std::vector<ActivityRecord> activities;
    std::vector<Rut> pinned;                                            ///< Time at the bottom, for each need.
    std::map<std::pair<std::int32_t, std::string>, DeathRecord> deaths; ///< By role and cause.
    std::uint64_t births = 0;
    std::map<std::string, Condition> by_weather;
    std::map<std::string, Condition> by_phase;
    std::vector<Diary> diaries;

    Series sky;        ///< Light, temperature, then 1 or 0 for each weather.
    Series needs;      ///< For each need: the mean, and the 10th and 90th percentiles.
    Series goods;      ///< The stock of each item.
    Series purses;     ///< The money that a person carries: the same three figures as a need.
    Series population; ///< By role.
    Series change; ///< Against a day before: the share of people doing something else, and the shift in head counts.
    Occupancy occupancy;
    std::optional<Footfall> footfall;

private:
    struct Followed {
        std::string who{};
        double weight = 1;
        populace_point position{};
        std::string area{};
        double idle = 0; ///< `idle`, `on_foot` and `pinned` are seconds without a break.
        double on_foot = 0;
        std::vector<double> pinned{};
        std::vector<std::int32_t> yesterday{}; ///< The person's activity in each slot of the last day.
    };
    struct Weighed {
        double value;
        double weight;
    };
    /// The figures that one call of `look` gathers.
    struct Glance {
        double time;
        double seconds;
        std::vector<double> people;
        std::vector<std::vector<Weighed>> levels;
        std::vector<double> shift; ///< For each activity, then idling: its head count now, minus that a day ago.
        std::vector<Weighed> money{};
        double compared = 0;
        double changed = 0;
    };

    std::string handle_of(populace_person person) const;
    void draw_sample();
    void begin_diaries();
    void read_followed(const populace_event& event, Followed& own);
    void look_at(populace_person person, const populace_person_info& info, Followed& own, Glance& glance);
    void follow_steps(populace_person person, Followed& own);
    void look_at_options();
    void add_sky(const Glance& glance, const std::vector<double>& levels);
    /// Appends the mean, and the 10th and 90th percentiles.
    static void add_spread(std::vector<Weighed>& values, std::vector<double>& into);

    const Simulation& simulation_;
    std::map<std::uint64_t, Followed> followed_;
    std::optional<std::size_t> money_;
    bool whole_ = true;
    bool stale_ = false; ///< Someone was born or died since the sample was drawn.
    std::uint32_t drawn_from_ = 0;
    double drawn_at_ = 0;
    double looked_at_;
    double options_at_;
};

} // namespace populace::tools::report
