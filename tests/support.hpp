#pragma once

#include "c_calls.hpp"
#include "common/watching.hpp"

#include <algorithm>
#include <functional>
#include <iosfwd>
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
    double amount = 0;
    std::uint64_t partner = 0;
    std::string text;
    bool operator==(const Happening&) const = default;
};

std::ostream& operator<<(std::ostream& out, const Happening& event);

/// Hours since day 1, 00:00 as game time.
constexpr double at(double hours) { return hours * hour; }

std::size_t position_among(const std::vector<const char*>& names, const std::string& name);

tools::Setup from_text(const std::string& text, std::vector<std::string> settings = {});
/// Every message about a world, or nothing if it is clean.
std::string complaints(const std::string& text, std::vector<std::string> settings = {});

/// With the extras.
std::vector<populace_person> everyone_in(const tools::Simulation& world);
/// Empty if each slot that is taken belongs to someone's present activity, within the place's limit, and the goods
/// that people and places hold are those that the accounts give.
std::string leaks_in(const tools::Simulation& world);

populace_observer_def observer_at(populace_point position, float radius, const char* area = nullptr);
/// Gives everyone a body at once.
void show_everyone(const tools::Simulation& world);
populace_pose pose_at(populace_person person, populace_point position, const char* area = nullptr);

/// A world that keeps all its events.
class Town : public tools::Simulation {
public:
    explicit Town(const tools::Setup& setup);
    explicit Town(const std::string& text, std::vector<std::string> settings = {})
        : Town(from_text(text, std::move(settings))) {}

    /// Bodies, if there are any, walk all the way.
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
    /// A person, or failing that a place, or for no name the world.
    populace_holder holder(const std::string& key) const;
    std::int32_t has(const std::string& holder_key, const std::string& item) const;
    populace_account account(const std::string& item) const;
    double value(const std::string& holder_key, const char* variable) const {
        return var(holder(holder_key), variable).value().number;
    }
    void set(const std::string& holder_key, const char* variable, double number) const;
    /// Whether they stand at the place, and are not just on their way.
    bool is_at(const std::string& who, const std::string& place_key) const;
    bool is_open(const std::string& place_key) const { return place(holder(place_key).place).open; }
    /// Fills in the size and the person.
    populace_order order(const std::string& who, populace_order_def def) const;
    /// The one request that waits. Throws if there is any other number of them.
    populace_request_info request() const;
    /// Answers it, and takes in the events of that.
    void answer(populace_outcome outcome);
    void observe(populace_point position, float radius, const char* area = nullptr, std::uint32_t index = 0) const;
    void report(const std::string& who, populace_point position, const char* area = nullptr) const;
    bool has_body(const std::string& who) const { return person(find_person(who)).has_body; }
    populace_point position_of(const std::string& who) const { return position(find_person(who)); }
    std::int32_t index(populace_table table, const std::string& name) const {
        return static_cast<std::int32_t>(position_among(names(table), name));
    }
    /// Plays a script of inputs, and makes its calls for the present instant.
    void script(const std::string& text);
    /// Steps by tenths of a second of play until it is so. False if that takes longer than `most`.
    bool step_until(const std::function<bool()>& done, double most = 120);
    void watch_everyone() const;
    /// From the last decision of someone who is watched.
    populace_option option(const std::string& who, const std::string& activity) const;
    double vote(const std::string& who, const std::string& activity, const std::string& voter) const;
    std::string ruled_out(const std::string& who, const std::string& activity) const;

    std::string leaks() const { return leaks_in(*this); }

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

/// A file of the checkout.
std::string source_file(const std::string& name);
/// The world of each TOML example in a text. An example that patches is a pack on the one before it.
std::vector<tools::Setup> examples_in(const std::string& text);

/// The example at that position on a page of the manual.
tools::Setup manual_example(const std::string& page, std::size_t position, std::vector<std::string> settings = {});

/// The path of a reference file, or empty where it is absent.
std::string reference_file(const std::string& name);

/// Calls to operator new in this process so far.
std::size_t allocations();
/// What operator new has given out and not had back.
std::size_t bytes_in_use();

} // namespace populace::testing
