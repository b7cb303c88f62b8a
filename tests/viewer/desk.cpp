#include "desk.hpp"

#include "common/worlds.hpp"
#include "editor/folder.hpp"

#include <SDL.h>

namespace populace::testing {
namespace {

viewer::Screen unseen_window() {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_RENDER_DRIVER, "software", SDL_HINT_OVERRIDE);
    return {viewer::Screen::Kind::window, 1280, 720, "test"};
}

tools::Setup read_world(const std::string& world, std::uint32_t people) {
    tools::Setup setup{editor::is_empty_folder(world) ? std::vector{editor::first_file(world)}
                                                      : tools::find_world(world),
                       {},
                       {},
                       people};
    editor::add_patches(setup, world);
    return setup;
}

} // namespace

Desk::Desk(const std::string& world, const std::string& save, std::uint32_t people, const std::string& recording)
    : screen(unseen_window()), app({[world, people] { return read_world(world, people); },
                                    {editor::patch_folder(world), world},
                                    save,
                                    "",
                                    recording},
                                   screen) {
    app.zoom_to(viewer::Zoom::village);
    app.run_to(app.session.simulation.time());
    wait(0.1);
}

void Desk::wait(double seconds) {
    for (long frames = std::max(std::lround(seconds * 20), 1L); frames > 0; --frames) {
        app.frame(0.05F);
    }
}

void Desk::press(SDL_Scancode key, double seconds, int modifiers) {
    for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
        SDL_Event event{};
        event.key.type = type;
        event.key.keysym.scancode = key;
        event.key.keysym.mod = static_cast<Uint16>(type == SDL_KEYDOWN ? modifiers : 0);
        SDL_PushEvent(&event);
        wait(type == SDL_KEYDOWN ? seconds : 0.1);
    }
}

void Desk::type(const std::string& text) {
    SDL_Event event{};
    event.text.type = SDL_TEXTINPUT;
    SDL_strlcpy(event.text.text, text.c_str(), sizeof(event.text.text));
    SDL_PushEvent(&event);
    wait(0.1);
}

void Desk::point_at(viewer::Vec at) {
    SDL_Event event{};
    event.motion.type = SDL_MOUSEMOTION;
    event.motion.x = static_cast<int>(at.x);
    event.motion.y = static_cast<int>(at.y);
    SDL_PushEvent(&event);
    wait(0);
}

void Desk::button(viewer::Vec at, bool right, bool down) {
    SDL_Event event{};
    event.button.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
    event.button.button = right ? SDL_BUTTON_RIGHT : SDL_BUTTON_LEFT;
    event.button.x = static_cast<int>(at.x);
    event.button.y = static_cast<int>(at.y);
    SDL_PushEvent(&event);
    wait(0);
}

void Desk::click(viewer::Vec at, bool right) {
    point_at(at);
    button(at, right, true);
    button(at, right, false);
    wait(0.1);
}

void Desk::drag(viewer::Vec from, viewer::Vec to) {
    point_at(from);
    button(from, false, true);
    point_at(to);
    button(to, false, false);
}

void Desk::stroke(const std::vector<viewer::Vec>& points) {
    point_at(points.front());
    button(points.front(), false, true);
    for (const viewer::Vec point : points) {
        point_at(point);
    }
    button(points.back(), false, false);
    wait(0.1);
}

void Desk::scroll(viewer::Vec at, int notches) {
    point_at(at);
    SDL_Event event{};
    event.wheel.type = SDL_MOUSEWHEEL;
    event.wheel.y = notches;
    SDL_PushEvent(&event);
    wait(2);
}

} // namespace populace::testing
