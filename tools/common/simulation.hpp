// Loads a world from files, for the command line, the importers and the viewer.
#pragma once

#include "common/files.hpp"

#include <memory>
#include <optional>
#include <populace/populace.h>

namespace populace::tools {

class ThreadPool;
struct WrappedWorld;

constexpr double hour = 3600;
constexpr double day = 86'400;
constexpr populace_person everyone{0};

/// Throws Failure unless the status is POPULACE_OK.
void require(populace_status status);

template <class Item> std::vector<Item> items_of(const populace_array& array) {
    std::vector<Item> items;
    items.reserve(array.count);
    for (std::size_t i = 0; i < array.count; ++i) {
        items.push_back(POPULACE_AT(Item, array, i));
    }
    return items;
}

struct Setup {
    std::vector<File> files;
    std::vector<std::string> settings{};
    std::optional<std::uint64_t> seed{};
    std::uint32_t people = 0;
    std::uint32_t threads = 1;
    std::optional<File> save{};
    std::vector<std::vector<File>> packs{};
};

/// A world loaded from files, with the threads that it runs on. `simulation->step(1)` calls the public C++ wrapper,
/// for which a file includes common/wrapper.hpp. The getters here are shorthand for the commonest of those calls: they
/// throw Failure on a bad status, and copy arrays so that a later call cannot overwrite them.
class Simulation {
public:
    /// Throws a Failure that lists every error, one to a line, and the warnings too if `with_warnings`.
    explicit Simulation(const Setup& setup, bool with_warnings = false);
    Simulation(const Simulation&) = delete;
    Simulation(Simulation&&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    Simulation& operator=(Simulation&&) = delete;
    ~Simulation();

    WrappedWorld& operator*() const { return *world_; }
    WrappedWorld* operator->() const { return world_.get(); }
    /// Returns the C handle, which the simulation still owns.
    populace_world* world() const;

    const std::vector<std::string>& warnings() const { return warnings_; }

    /// Returns the repairs that fitted the save, if there was one, to changed content.
    const std::vector<std::string>& repairs() const { return repairs_; }
    /// Throws as the constructor does, in which case the world is unchanged. The number of threads never changes.
    void reload(const Setup& setup) { open(setup, false); }

    populace_world_info info() const;
    populace_environment environment() const;
    double time() const { return environment().time; }
    const char* name(populace_table table, std::int32_t index) const;
    std::uint64_t hash() const;
    std::string save() const;

    /// Finds a person by key, by name or by the id that the log shows. Throws Failure if there is none.
    populace_person find_person(const std::string& name) const;
    std::vector<populace_person> people() const;
    /// Returns true if the world keeps lives, so that people may yet be born.
    bool has_lives() const;
    std::vector<populace_place> places() const;
    populace_person_info person(populace_person id) const;
    populace_place_info place(populace_place id) const;
    populace_point position(populace_person id) const;
    std::vector<populace_need> needs(populace_person id) const;
    std::vector<populace_frame> stack(populace_person id) const;
    populace_explanation explain(populace_person id, std::size_t frame) const;
    std::optional<populace_route> route(populace_point from, populace_point to, float radius = 0) const;
    std::vector<populace_tally> tallies() const;
    std::vector<populace_body> bodies() const;
    std::vector<const char*> names(populace_table table) const;
    std::vector<std::int32_t> items(populace_holder holder) const;
    /// Returns nothing if the holder has no such variable.
    std::optional<populace_var> var(populace_holder holder, const char* name) const;

    std::vector<populace_event> events() const;

private:
    void open(const Setup& setup, bool with_warnings);

    std::uint32_t threads_;
    std::unique_ptr<ThreadPool> pool_;
    std::unique_ptr<WrappedWorld> world_; ///< Declared after the pool, so that it is destroyed first.
    std::vector<std::string> warnings_;
    std::vector<std::string> repairs_;
};

/// These two return the id as text if the person or place no longer exists.
std::string holder_key(const Simulation& simulation, populace_holder holder);
std::string holder_name(const Simulation& simulation, populace_holder holder);
std::vector<populace_influence> influences_on(const Simulation& simulation, populace_person id);
std::vector<populace_request_info> requests_of(const Simulation& simulation);
std::vector<populace_account> accounts_of(const Simulation& simulation);
void listen_to_all(const Simulation& simulation, populace_person id);

} // namespace populace::tools
