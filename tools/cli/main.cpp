// The entry point: declares the commands and their options, and maps errors to exit codes.
#include "cli/commands.hpp"
#include "common/ending.hpp"
#include "common/failure.hpp"
#include "common/wrapper.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

namespace populace::tools {
namespace {

void add_optional(CLI::App& command, const char* name, std::optional<std::string>& into, const char* help,
                  const char* type = "N") {
    command
        .add_option_function<std::string>(
            name, [&into](const std::string& text) { into = text; }, help)
        ->type_name(type);
}

/// Adds the options that choose a world's content, which `sweep` shares with the other commands.
void add_content(CLI::App& command, Arguments& arguments, bool required) {
    command
        .add_option("WORLD", arguments.world,
                    "village, city, pond, frontier, starter, a .toml file or a folder of them")
        ->required(required);
    add_optional(command, "--people", arguments.people, "Scale the population, and a generated map with it");
    command.add_option("--pack", arguments.packs, "An add-on or mod to load on top; repeatable, in order")
        ->type_name("DIR")
        ->allow_extra_args(false);
}

void add_world(CLI::App& command, Arguments& arguments, bool required) {
    add_content(command, arguments, required);
    add_optional(command, "--seed", arguments.seed, "The seed of every random draw");
    command.add_option("--set", arguments.settings, "Change any value of the world; repeatable")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
}

void add_stepping(CLI::App& command, Arguments& arguments) {
    command.add_option("--threads", arguments.threads, "Threads to use; results do not depend on it (default 1)")
        ->type_name("N");
    command.add_option("--load", arguments.load, "Carry on from a save, even if the world has changed since")
        ->type_name("FILE");
    command.add_option("--inputs", arguments.inputs, "Play a script of the game's inputs, or a recording")
        ->type_name("FILE");
}

void add_recording(CLI::App& command, Arguments& arguments) {
    command.add_option("--record", arguments.record, "Write the inputs as a script that --inputs replays")
        ->type_name("FILE");
}

CLI::Option* add_encoding(CLI::App& command, Arguments& arguments) {
    return command
        .add_option("--encoding", arguments.encoding, "That of a table which is not Unicode, such as windows-1252")
        ->type_name("NAME");
}

void add_tiled_options(CLI::App& command, Arguments& arguments) {
    const auto add = [&command](const char* name, std::vector<std::string>& into, const char* type, const char* help) {
        command.add_option(name, into, help)->type_name(type)->allow_extra_args(false);
    };
    add_optional(command, "--tile-size", arguments.tile_size,
                 "Tiled: the side of a tile in metres (default: as before, else 1)");
    add("--collision-layer", arguments.tiled.layers, "NAME", "Tiled: all in this layer or group blocks; repeatable");
    add("--collision-class", arguments.tiled.classes, "NAME", "Tiled: what has this class blocks; repeatable");
    add("--collision-property", arguments.tiled.properties, "NAME[=VALUE]", "Tiled: what has this blocks; repeatable");
    command.add_flag("--collision-shapes", arguments.tiled.shapes, "Tiled: the tiles' collision shapes block");
}

void add_play_options(CLI::App& play, Arguments& arguments) {
    add_world(play, arguments, false);
    add_stepping(play, arguments);
    add_recording(play, arguments);
    play.add_option("--at", arguments.at, R"(Start then, like "18:30" or "day 2 18:30")")->type_name("TIME");
    play.add_option("--zoom", arguments.zoom, "How close to look (default village)")
        ->type_name("world|village|street|METRES");
    play.add_option("--select", arguments.person, "A person to inspect and follow, or a place")->type_name("PERSON");
    play.add_option("--centre,--center", arguments.centre, "Where to look")->type_name("X,Y");
    play.add_option("--floor", arguments.floor, "The floor of a level to show (default 0, the lowest)")->type_name("N");
    play.add_option("--weather", arguments.weather, "Hold this weather from the start")->type_name("NAME");
    play.add_option("--size", arguments.size, "Of the window or picture (default 1280x720)")->type_name("WxH");
    play.add_flag("--edit", arguments.edit, "Open the editor");
    play.add_flag("--no-panels", arguments.no_panels, "Show the world alone");
    play.add_option("--save", arguments.save, "The file for quick saves (default quick.save)")->type_name("FILE");
    play.add_option("--screenshot", arguments.screenshot, "Write a PNG and stop; needs no display")->type_name("FILE");
}

void add_sweep_options(CLI::App& sweep, Arguments& arguments) {
    add_content(sweep, arguments, false);
    sweep.add_option("--set", arguments.settings, "Values to try; repeatable, for every combination")
        ->type_name("KEY=A,B,C")
        ->allow_extra_args(false);
    sweep.add_option("--seeds", arguments.seeds, "Seeds 1 to N, or a range (default 10)")->type_name("N|FIRST-LAST");
    add_optional(sweep, "--for", arguments.duration, "Game time of each run (default 1d)", "DURATION");
    add_optional(sweep, "--threads", arguments.sweep_threads, "Results do not depend on it (default: all cores)");
    sweep.add_option("--show", arguments.show, "The measures for the table, with * for any text")
        ->type_name("NAME,NAME")
        ->allow_extra_args(false);
    sweep.add_option("--csv", arguments.csv, "Write every measure's mean and spread, or the shard")->type_name("FILE");
    sweep.add_flag("--json", arguments.json, "Print the result as one JSON object")->excludes("--show");
    add_optional(sweep, "--shard", arguments.shard, "Do the Ith of N parts, into the file of --csv", "I/N");
    sweep.get_option("--shard")->excludes("--show", "--json");
    sweep.add_option("--merge", arguments.merge, "Give the result of these shards, instead of running")
        ->type_name("FILE")
        ->excludes("WORLD", "--people", "--pack", "--set", "--seeds", "--for", "--threads", "--shard");
}

void add_commands(CLI::App& app, Arguments& arguments) {
    const auto add = [&](const char* name, const char* help, void (*command)(const Arguments&)) -> CLI::App& {
        return *app.add_subcommand(name, help)->callback([&arguments, command] {
            // With a window, Ctrl-C closes the viewer normally instead, so that its recording is kept.
            if (command != play_command || !arguments.screenshot.empty()) {
                tidy_up_on_signals();
            }
            command(arguments);
        });
    };
    CLI::App& run = add("run", "Simulate, and print who did what", run_command);
    add_world(run, arguments, false);
    add_stepping(run, arguments);
    add_optional(run, "--for", arguments.duration, "Game time to run for (default 1d, or to the end of a recording)",
                 "DURATION");
    add_recording(run, arguments);
    add_optional(run, "--fps", arguments.fps, "Step frame by frame, as a game would");
    run.add_option("--observer", arguments.observers, "Give bodies to those near a point, or on a tour of the streets")
        ->type_name("X,Y|tour")
        ->allow_extra_args(false);
    run.add_option("--bodies", arguments.bodies, "Give everyone a body")->type_name("all");
    run.add_option("--trace", arguments.trace, "Write where each body is, ten times a second, as CSV")
        ->type_name("FILE");
    run.add_option("--diary", arguments.person, "Whose diary to print")->type_name("PERSON");
    run.add_option("--at", arguments.at, "When the diary begins (default: at the start)")->type_name("TIME");
    CLI::Option* log = run.add_option("--log", arguments.log, "Write the events as JSON Lines")->type_name("FILE");
    run.add_option("--log-only", arguments.log_only, "Log just these events")->type_name("EVENT,EVENT")->needs(log);
    run.add_option("--report", arguments.report, "Write a page of charts, and of what looks wrong")
        ->type_name("FILE.html");
    run.add_option("--against", arguments.against, "Compare the people's hours with a survey's table")
        ->type_name("FILE.csv");
    add_encoding(run, arguments)->needs("--against");
    run.add_option("--save", arguments.save, "Save the world at the end")->type_name("FILE");
    run.add_flag("--json", arguments.json, "Print the result as one JSON object");

    add_sweep_options(add("sweep", "Run many seeds and settings, and compare them", sweep_command), arguments);

    CLI::App& why =
        add("why", "Explain what one person is doing at some time, or why a rule fired or did not", why_command);
    add_world(why, arguments, true);
    add_stepping(why, arguments);
    why.add_option("PERSON", arguments.person,
                   "A key (guards#3), a name, or a number from the log; with --rule, also a place");
    why.add_option("--rule", arguments.rule, "Explain this rule, for PERSON or for all whom it is for")
        ->type_name("NAME");
    why.add_option("--at", arguments.at, R"(Like "18:30" or "day 2 18:30")")->type_name("TIME")->required();
    why.add_flag("--json", arguments.json, "Print the result as one JSON object");

    add_play_options(add("play", "Watch a world, ask anyone why, and step into it", play_command), arguments);

    add_world(add("check", "Report every error and likely mistake in a world", check_command), arguments, true);

    CLI::App& lines = add("lines", "Write all that people may say as CSV, for translation or recording", lines_command);
    add_world(lines, arguments, true);
    lines.add_flag("--toml", arguments.toml, "Write a pack of [translations] instead");

    CLI::App& fresh = add("new", "Write a small commented world, or a built-in one, to edit", new_command);
    fresh.add_option("DIR", arguments.folder, "The folder to write")->required();
    fresh.add_option("--from", arguments.model, "A built-in world to copy")->type_name("NAME");

    CLI::App& importing = add("import", "Make a world from a level, a map or a task table", import_command);
    importing
        .add_option("FILE", arguments.input,
                    "A level (.obj, .gltf, .glb), a map (.osm, .osm.pbf, .tmx, .tmj, .world) or a CSV task table")
        ->required();
    importing.add_option("-o,--output", arguments.folder, "The folder to write or renew")->type_name("DIR")->required();
    add_optional(importing, "--people", arguments.people,
                 "How many live there (default: as before, else what the homes hold, or 3 a job)");
    add_encoding(importing, arguments);
    add_optional(importing, "--unit", arguments.unit,
                 "Level: the length of one of its units (default: as before, else 1)", "METRES");
    add_optional(importing, "--step", arguments.step,
                 "Level: the highest step that people take (default: as before, else 0.4)", "METRES");
    add_tiled_options(importing, arguments);
    importing.add_flag("--forget-options", arguments.forget_options,
                       "Drop the options that the folder's last import kept");

    CLI::App& route = add("route", "Show the walk between two points", route_command);
    add_world(route, arguments, true);
    route.add_option("FROM", arguments.from, "X,Y or X,Y,Z in metres")->required();
    route.add_option("TO", arguments.to, "X,Y or X,Y,Z in metres")->required();
    add_optional(route, "--radius", arguments.radius, "Of the body (default: that of the world's narrowest)", "METRES");
    route.add_flag("--json", arguments.json, "Print the result as one JSON object");
}

int run_program(std::vector<std::string> words) {
    Arguments arguments;
    CLI::App app("Populace gives an open world its background population.", "populace");
    const std::uint32_t version = populace::version();
    app.set_version_flag("--version",
                         fmt::format("populace {}.{}.{}", version / 10'000, version / 100 % 100, version % 100));
    app.require_subcommand(1);
    add_commands(app, arguments);
    if (words.empty()) {
        words = {"run"};
    }
    if (!words[0].starts_with('-') &&
        app.get_subcommands([&words](const CLI::App* each) { return each->check_name(words[0]); }).empty()) {
        throw WrongUsage(fmt::format(
            R"(there is no command "{}"; use run, sweep, why, play, check, lines, new, import or route)", words[0]));
    }
    std::reverse(words.begin(), words.end());
    try {
        app.parse(words);
    } catch (const CLI::ParseError& error) {
        const int status = app.exit(error);
        if (dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr) {
            fmt::print(stderr, "Check that this command has that option. A value with spaces needs quotes, as in --at "
                               "\"day 2 18:30\".\n");
        }
        if (status != 0) {
            return 2;
        }
    } catch (const std::system_error&) {
        if (std::ferror(stdout) == 0) {
            throw;
        }
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        throw Failure("cannot write the result; check where standard output goes");
    }
    return 0;
}

int complain(const char* text, int status) {
    end_if_pipe_closed();
    static_cast<void>(std::fputs(text, stderr));
    static_cast<void>(std::fputc('\n', stderr));
    return status;
}

} // namespace
} // namespace populace::tools

int main(int argc, char** argv) {
    using namespace populace::tools;
    let_writes_fail();
    try {
        return run_program({argv + 1, argv + argc});
    } catch (const WrongUsage& error) {
        return complain(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return complain("there is not enough memory; use fewer people or a smaller map", 1);
    } catch (const std::exception& error) {
        return complain(error.what(), 1);
    }
}
