#pragma once

#include "common/simulation.hpp"

#include <algorithm>
#include <functional>
#include <map>

namespace populace::testing {

using tools::day;
using tools::hour;
constexpr double minute = 60;

/// An event with its names spelt out.
struct Happening {
    populace_event_kind kind = 0;
    double time = 0;
    std::uint64_t person = 0;
    std::string activity;
    std::string place;
    std::string name;
    populace_outcome outcome = 0;
    double length = 0;
    bool operator==(const Happening&) const = default;
};

/// Hours since day 1, 00:00 as game time.
constexpr double at(double hours) { return hours * hour; }

tools::Setup from_text(const std::string& text, std::vector<std::string> settings = {});
/// Every message about a world, or nothing if it is clean.
std::string complaints(const std::string& text, std::vector<std::string> settings = {});

/// A world that keeps all its events.
class Town : public tools::Simulation {
public:
    explicit Town(const tools::Setup& setup);
    explicit Town(const std::string& text, std::vector<std::string> settings = {})
        : Town(from_text(text, std::move(settings))) {}

    void run_to(double time);
    void run_for(double seconds) { run_to(time() + seconds); }
    void step(double play_seconds);
    /// Runs to the time, calling `look` every so many seconds.
    void sample(double every, double until, const std::function<void()>& look);

    /// Those of a kind, and of an activity if one is named.
    std::vector<Happening> all(populace_event_kind kind, const std::string& activity = {}) const;
    std::string doing(const std::string& who) const {
        return name(POPULACE_ACTIVITIES, person(find_person(who)).activity);
    }
    populace_need need(const std::string& who, const std::string& need_name) const;
    std::uint32_t taken(const std::string& place_key) const;
    populace_tally tally(const std::string& activity) const;
    void watch_everyone() const;
    /// From the last decision of someone who is watched.
    populace_option option(const std::string& who, const std::string& activity) const;
    double vote(const std::string& who, const std::string& activity, const std::string& voter) const;
    std::string ruled_out(const std::string& who, const std::string& activity) const;

    /// Empty if each slot that is taken belongs to someone's present activity, within the place's limit.
    std::string leaks() const;

    std::vector<Happening> log;

private:
    void keep_events();
};

double apart(populace_point a, populace_point b);

/// A folder that is removed afterwards, in which the real program can be run.
class Workshop {
public:
    struct Result {
        int status;
        std::string out;
        std::string err;
    };

    Workshop();
    Workshop(const Workshop&) = delete;
    Workshop(Workshop&&) = delete;
    Workshop& operator=(const Workshop&) = delete;
    Workshop& operator=(Workshop&&) = delete;
    ~Workshop();

    std::string path(const std::string& name) const { return folder_ + "/" + name; }
    void write(const std::string& name, const std::string& bytes) const;
    std::string read(const std::string& name) const;
    std::vector<std::string> files() const;
    /// `arguments` is read by the shell.
    Result run(const std::string& arguments) const;

private:
    std::string folder_;
};

/// The path of a reference file, or empty where it is absent.
std::string reference_file(const std::string& name);

/// Calls to operator new in this process so far.
std::size_t allocations();

} // namespace populace::testing
