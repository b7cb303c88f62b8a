// The commands `check`, `new`, `route` and `import`.
#include "cli/arguments.hpp"
#include "cli/csv.hpp"
#include "cli/json.hpp"
#include "common/failure.hpp"
#include "common/schema.hpp"
#include "common/wording.hpp"
#include "import/import.hpp"

#include <algorithm>
#include <filesystem>
#include <fmt/format.h>

namespace populace::tools {

void lines_command(const Arguments& arguments) {
    const Simulation simulation(setup_of(arguments));
    const auto or_empty = [](const char* text) { return csv_text(text != nullptr ? text : ""); };
    fmt::print("{}\n", arguments.toml ? "[translations]" : "id,text,topic,when,reply");
    for (const populace_line& line : require(simulation->get_lines())) {
        if (arguments.toml) {
            fmt::print("{} = {}\n", json_text(line.id), json_text(line.text));
        } else {
            fmt::print("{},{},{},{},{}\n", csv_text(line.id), csv_text(line.text), or_empty(line.topic),
                       or_empty(line.when), or_empty(line.reply));
        }
    }
}

void check_command(const Arguments& arguments) {
    const Simulation simulation(setup_of(arguments), true);
    for (const std::string& warning : simulation.warnings()) {
        fmt::print(stderr, "{}\n", warning);
    }
    const populace_world_info info = simulation.info();
    fmt::print("{}: no errors, {}; {} and {}\n", arguments.world,
               counted(simulation.warnings().size(), "warning", "warnings"), counted(info.people, "person", "people"),
               counted(info.places, "place", "places"));
}

void new_command(const Arguments& arguments) {
    std::vector<File> files = built_in_world(arguments.model);
    if (files.empty()) {
        throw Failure(fmt::format(R"(--from: there is no built-in world "{}"; use one of: {})", arguments.model,
                                  fmt::join(built_in_names(), ", ")));
    }
    if (std::filesystem::is_directory(arguments.folder) && !read_folder(arguments.folder).empty()) {
        throw Failure(fmt::format(
            "{}: this folder holds a world already, or other .toml files that would be read as one; choose another",
            arguments.folder));
    }
    std::ranges::transform(files, files.begin(), naming_schema);
    const std::string remark = add_schema(arguments.folder, files);
    write_folder(arguments.folder, files);
    fmt::print("{}Wrote {} to {}. Try: populace run {}\n", remark, counted(files.size(), "file", "files"),
               arguments.folder, arguments.folder);
}

void route_command(const Arguments& arguments) {
    const populace_point from = point_of(arguments.from);
    const populace_point to = point_of(arguments.to);
    const auto radius = static_cast<float>(metres_of("--radius", arguments.radius, 0, 10).value_or(0));
    const Simulation simulation(setup_of(arguments));
    const std::optional<populace_route> route = simulation.route(from, to, radius);
    const std::vector<populace_point> points =
        route ? items_of<populace_point>(route->points) : std::vector<populace_point>{};
    // The answer has heights if the question had.
    const bool has_heights = std::ranges::count(arguments.from + arguments.to, ',') > 2;
    if (arguments.json) {
        Json list = Json::array();
        for (const populace_point& point : points) {
            list.push_back({to_millimetres(point.x), to_millimetres(point.y)});
            if (has_heights) {
                list.back().push_back(to_millimetres(point.z));
            }
        }
        fmt::print("{}\n", json_text({{"length", route ? Json(route->length) : Json()}, {"points", list}}));
    } else if (!route) {
        fmt::print("There is no way from {} to {}.\n", arguments.from, arguments.to);
    } else {
        fmt::print("{:.2f} m\n", route->length);
        for (const populace_point& point : points) {
            fmt::print("  {:.2f},{:.2f}{}\n", point.x, point.y, has_heights ? fmt::format(",{:.2f}", point.z) : "");
        }
    }
}

void import_command(const Arguments& arguments) {
    fmt::print("{}", import_file(arguments.input, arguments.folder, import_options_of(arguments)));
}

} // namespace populace::tools
