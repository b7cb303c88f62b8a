#pragma once

#include "report/diary.hpp"
#include "report/footfall.hpp"
#include "report/occupancy.hpp"
#include "report/series.hpp"

namespace populace::tools::report {

/// A need at this level or under is at the bottom.
constexpr double bottom_level = -0.95;

/// Whom to ask `why` about, and when.
struct Sighting {
    std::string who{}; ///< As `why` takes them; empty for nobody.
    double time = 0;
};

/// A state that people should not stay in.
struct Rut {
    double seconds = 0; ///< Summed over the population.
    double longest = 0; ///< For one person, without a break.
    Sighting worst{};
};

struct RoleRecord {
    std::vector<std::vector<double>> hours{}; ///< By the hour of the day, person-seconds as `Summary::Spent::rows`.
    double seconds = 0;
    double most_people = 0;
    Rut idle{};
    Rut on_foot{};
};

struct ActivityRecord {
    Sighting seen{};
    Sighting failed{};
    Sighting stalled{};
    Sighting passed_over{};  ///< Someone who has it, from before anyone began it.
    std::string ruled_out{}; ///< For them; empty if it was allowed.
};

struct DeathRecord {
    std::uint64_t count = 0;
    Sighting first{};
};

/// The mean of each need in one weather, or one part of the day.
struct Condition {
    double seconds = 0;
    std::vector<double> levels{}; ///< Times the seconds.
};

/// Gathers what a report shows. It follows a sample of the people and places, and only reads the world.
class Recorder {
public:
    explicit Recorder(const Simulation& simulation);
    void read(const std::vector<populace_event>& events);
    /// Every `Summary::slot`, and at the end.
    void look();

    /// The living person of the sample who is now nearest, with the present time.
    Sighting nearest_to(populace_point point) const;
    bool follows_everyone() const { return whole_; }
    std::size_t followed() const { return followed_.size(); }

    populace_environment start;
    std::uint32_t people_at_start;
    std::vector<RoleRecord> roles;
    std::vector<ActivityRecord> activities;
    std::vector<Rut> pinned;                                            ///< By need.
    std::map<std::pair<std::int32_t, std::string>, DeathRecord> deaths; ///< By role and cause.
    std::uint64_t births = 0;
    std::map<std::string, Condition> by_weather;
    std::map<std::string, Condition> by_phase;
    std::vector<Diary> diaries;

    Series sky;        ///< Light, temperature, then 1 or 0 for each weather.
    Series needs;      ///< For each need: the mean, and the 10th and 90th percentiles.
    Series goods;      ///< The stock of each item.
    Series purses;     ///< The money that a person carries, as for a need.
    Series population; ///< By role.
    Series change;     ///< Since a day before: the share who do something else, and how far the head counts differ.
    Occupancy occupancy;
    std::optional<Footfall> footfall;

private:
    struct Followed {
        std::string who{};
        double weight = 1;
        populace_point position{};
        std::string area{};
        double began = 0; ///< Their present activity.
        double idle = 0;  ///< Seconds without a break, as are the next two.
        double on_foot = 0;
        std::vector<double> pinned{};
        std::vector<std::int32_t> yesterday{}; ///< Their activity in each slot of the day.
    };
    struct Weighed {
        double value;
        double weight;
    };
    /// What one look finds.
    struct Glance {
        double time;
        double seconds;
        std::vector<double> people;
        std::vector<std::vector<Weighed>> levels;
        std::vector<double> shift; ///< By activity, then idling: its people now, less those a day ago.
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
    /// The mean, and the 10th and 90th percentiles.
    static void add_spread(std::vector<Weighed>& values, std::vector<double>& into);

    const Simulation& simulation_;
    std::map<std::uint64_t, Followed> followed_;
    std::optional<std::size_t> money_;
    bool whole_ = true;
    bool stale_ = false; ///< Someone has come or gone since the sample was drawn.
    std::uint32_t drawn_from_ = 0;
    double drawn_at_ = 0;
    double looked_at_;
    double options_at_;
};

} // namespace populace::tools::report
