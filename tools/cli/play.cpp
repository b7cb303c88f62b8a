// The `play` command, which opens the viewer or writes a screenshot.
#include "cli/arguments.hpp"
#include "common/failure.hpp"
#include "common/wrapper.hpp"

#ifdef POPULACE_HAS_VIEWER

#include "editor/folder.hpp"
#include "viewer/viewer.hpp"

#include <fmt/core.h>
#include <variant>

namespace populace::tools {
namespace {

std::pair<int, int> size_of(const std::string& text) {
    const std::size_t cross = text.find_first_of("xX");
    if (cross == std::string::npos) {
        throw WrongUsage("--size: \"" + text + "\" is not a size; write it like 1920x1080");
    }
    return {static_cast<int>(whole_number("--size", text.substr(0, cross), 320, 4096)),
            static_cast<int>(whole_number("--size", text.substr(cross + 1), 200, 4096))};
}

/// Parses --zoom, which is a preset or the metres across the screen.
std::variant<viewer::Zoom, float> zoom_of(const std::string& text) {
    for (const auto& [name, zoom] : {std::pair{"world", viewer::Zoom::world},
                                     {"village", viewer::Zoom::village},
                                     {"street", viewer::Zoom::street}}) {
        if (text == name) {
            return zoom;
        }
    }
    if (text.find_first_of("0123456789") == 0) {
        return static_cast<float>(whole_number("--zoom", text, 10, 1'000'000));
    }
    throw WrongUsage("--zoom: there is no zoom \"" + text + "\"; use world, village or street, or the metres across");
}

/// Reads the world as `setup_of` does, but takes an empty folder for a world that the editor is about to begin.
Setup setup_for_viewer(Arguments arguments) {
    const std::string world = arguments.world;
    const bool is_empty = editor::is_empty_folder(world);
    if (is_empty) {
        arguments.world = arguments.model;
    }
    Setup setup = setup_of(arguments);
    if (is_empty) {
        setup.files = {editor::first_file(world)};
    }
    return setup;
}

viewer::Source source_of(const Arguments& arguments) {
    viewer::Source source{[arguments] { return setup_for_viewer(arguments); }, arguments.packs,
                          arguments.save.empty() ? "quick.save" : arguments.save, arguments.inputs, arguments.record};
    source.paths.push_back(editor::patch_folder(arguments.world));
    source.paths.push_back(arguments.world);
    return source;
}

std::optional<populace_point> centre_of(const std::string& text) {
    try {
        return text.empty() ? std::nullopt : std::optional(point_of(text));
    } catch (const WrongUsage& failure) {
        throw WrongUsage(fmt::format("--centre: {}", failure.what()));
    }
}

void require_png(const std::string& path) {
    const std::string ending = std::filesystem::path(path).extension().string();
    if (!ending.empty() && ending != ".png" && ending != ".PNG") {
        throw WrongUsage(fmt::format("--screenshot: {} would be a PNG; end its name with .png", path));
    }
}

void select(viewer::Viewer& viewer, const std::string& name) {
    const Simulation& simulation = viewer.session.simulation;
    populace_holder found{};
    if (const auto person = simulation->find_person(name.c_str())) {
        found.person = *person;
    } else if (const auto place = simulation->find_place(name.c_str())) {
        found.place = *place;
    } else {
        try {
            found.person = simulation.find_person(name);
        } catch (const Failure& failure) {
            throw Failure(fmt::format("--select: no place has that key, and {}", failure.what()));
        }
    }
    viewer.show(found);
}

/// Applies the opening scene that the world's ground asks for, as far as the options leave it open. Returns the time to
/// run to.
double stage_opening(viewer::Viewer& viewer, Arguments arguments) {
    const Simulation& simulation = viewer.session.simulation;
    if (!arguments.at.empty()) {
        return moment_of(arguments, simulation);
    }
    if (!arguments.load.empty() || !arguments.inputs.empty()) {
        return simulation.time();
    }
    const viewer::Style style = viewer::style_of(simulation, "scenery", "ground");
    std::vector<std::string>& remarks = viewer.session.remarks;
    std::ranges::copy(style.mistakes, std::back_inserter(remarks));
    if (style.opens_across && arguments.zoom.empty()) {
        viewer.camera.zoom_to(viewer.camera.size.x / *style.opens_across);
    }
    const auto place = simulation->find_place(style.opens_on.c_str());
    if (place && arguments.person.empty() && arguments.centre.empty()) {
        viewer.camera.go_to(viewer.scene().chart().from_world(simulation.place(*place).position));
    } else if (!place && !style.opens_on.empty() && style.opens_on.find('#') == std::string::npos) {
        // A generated place, such as "shore#10", may well be missing with another seed or fewer people.
        remarks.push_back(fmt::format(R"(scenery.ground.user.opens_on: no place has the key "{}")", style.opens_on));
    }
    try {
        arguments.at = style.opens_at;
        return arguments.at.empty() ? simulation.time() : moment_of(arguments, simulation);
    } catch (const std::exception& failure) {
        remarks.push_back(fmt::format("scenery.ground.user.opens_at is read as {}", failure.what()));
        return simulation.time();
    }
}

} // namespace

void play_command(const Arguments& arguments) {
    const auto [width, height] = size_of(arguments.size);
    const std::variant<viewer::Zoom, float> zoom = zoom_of(arguments.zoom.empty() ? "village" : arguments.zoom);
    const std::optional<populace_point> centre = centre_of(arguments.centre);
    const auto floor =
        static_cast<int>(arguments.floor.empty() ? 0 : whole_number("--floor", arguments.floor, 0, 1000));
    const bool shot = !arguments.screenshot.empty();
    refuse_overwriting(arguments, setup_for_viewer(arguments));
    require_png(arguments.screenshot);
    std::optional<Output> file;
    if (shot) {
        file.emplace(arguments.screenshot);
    }
    viewer::Screen screen(shot ? viewer::Screen::Kind::picture : viewer::Screen::Kind::window, width, height,
                          "Populace: " + arguments.world);
    viewer::Viewer viewer(source_of(arguments), screen);
    if (!arguments.weather.empty()) {
        viewer.session.set_weather(arguments.weather);
    }
    // A user who gives --at or --select wants to watch, so the player's character is not taken over.
    const bool plays =
        (arguments.person.empty() && (arguments.at.empty() || !arguments.inputs.empty())) && viewer.play_own_part();
    if (const float* across = std::get_if<float>(&zoom)) {
        viewer.camera.zoom_to(viewer.camera.size.x / *across);
    } else if (plays && arguments.zoom.empty()) {
        viewer.camera.zoom_to(viewer.camera.size.x / 36);
    } else {
        viewer.zoom_to(std::get<viewer::Zoom>(zoom));
    }
    viewer.show_floor(floor);
    if (!arguments.person.empty()) {
        select(viewer, arguments.person);
    }
    if (centre) {
        viewer.following = false;
        viewer.camera.go_to(viewer.scene().chart().from_world(*centre));
    }
    viewer.panels = !arguments.no_panels;
    if (!arguments.floor.empty()) {
        viewer.options.storey = floor;
    }
    viewer.run_to(stage_opening(viewer, arguments));
    if (arguments.edit) {
        viewer.editing.set_open(true);
    }
    if (!shot) {
        viewer.run();
        viewer.session.end_recording();
        return;
    }
    for (const std::string& remark : std::exchange(viewer.session.remarks, {})) {
        fmt::print(stderr, "{}\n", remark);
    }
    viewer.session.paused = true;
    // Panels take a few frames to find their sizes.
    for (int frame = 0; frame < 4; ++frame) {
        viewer.frame(0.25F);
    }
    screen.draw(viewer.picture());
    file->write(screen.png());
    file->commit();
    viewer.session.end_recording();
}

} // namespace populace::tools

#else

void populace::tools::play_command(const Arguments& /*arguments*/) {
    throw Failure("this program was built without the viewer; install libsdl2-dev, libimgui-dev and pkgconf, and build "
                  "it again with -DPOPULACE_VIEWER=ON");
}

#endif
