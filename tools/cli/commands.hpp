// The program's commands, and the arguments that they take.
#pragma once

#include "common/simulation.hpp"
#include "import/tiled/options.hpp"

namespace populace::tools {

/// The command line as typed. Numbers stay as text until the functions of `arguments.hpp` parse them strictly.
struct Arguments {
    std::string world = "village";
    std::vector<std::string> packs;
    std::vector<std::string> settings;
    std::optional<std::string> seed;
    std::optional<std::string> people;
    std::string threads = "1";
    std::string load;
    bool json = false;

    std::string inputs;
    std::string record;
    std::optional<std::string> duration;
    std::optional<std::string> fps;
    std::string log;
    std::string log_only;
    std::string save;
    std::vector<std::string> observers;
    std::string bodies;
    std::string trace;
    std::string report;
    std::string against;
    std::string encoding;
    std::string person;
    std::string rule;
    std::string at;

    std::string seeds = "10";
    std::optional<std::string> sweep_threads;
    std::optional<std::string> shard;
    std::vector<std::string> merge;
    std::vector<std::string> show;
    std::string csv;

    std::string screenshot;
    std::string zoom;
    std::string centre;
    std::string floor;
    std::string weather;
    std::string size = "1280x720";
    bool no_panels = false;
    bool edit = false;

    std::string from;
    std::string to;
    std::string input;
    std::string folder;
    std::string model = "starter";
    std::optional<std::string> radius;
    std::optional<std::string> tile_size;
    std::optional<std::string> unit;
    std::optional<std::string> step;
    tiled::Options tiled;
    bool forget_options = false;
    bool toml = false;
};

// Each command reports an error by throwing Failure or WrongUsage.
void run_command(const Arguments& arguments);
void sweep_command(const Arguments& arguments);
void why_command(const Arguments& arguments);
void play_command(const Arguments& arguments);
void check_command(const Arguments& arguments);
void lines_command(const Arguments& arguments);
void new_command(const Arguments& arguments);
void route_command(const Arguments& arguments);
void import_command(const Arguments& arguments);

} // namespace populace::tools
