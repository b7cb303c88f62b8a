// The viewer's main loop, key bindings and camera control.
#include "viewer/viewer.hpp"

#include "common/wrapper.hpp"
#include "viewer/imgui_versions.hpp"

#include <fmt/core.h>
#include <thread>

namespace populace::viewer {
namespace {

using tools::require;

bool held(SDL_Scancode key) { return ImGui::IsKeyDown(imgui_key(key)); }

Vec direction_of_keys() {
    const auto axis = [](SDL_Scancode key, SDL_Scancode other) {
        return !ImGui::GetIO().WantTextInput && (held(key) || held(other)) ? 1.0F : 0.0F;
    };
    return {axis(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) - axis(SDL_SCANCODE_A, SDL_SCANCODE_LEFT),
            axis(SDL_SCANCODE_S, SDL_SCANCODE_DOWN) - axis(SDL_SCANCODE_W, SDL_SCANCODE_UP)};
}

std::optional<Vec> pointer_on_picture() {
    const ImGuiIO& io = ImGui::GetIO();
    return ImGui::IsMousePosValid() && !io.WantCaptureMouse ? std::optional(Vec{io.MousePos.x, io.MousePos.y})
                                                            : std::nullopt;
}

/// Returns the first person who has `user.player`, or an id of 0.
populace_person marked_as_player(const tools::Simulation& simulation) {
    const char* checked = nullptr;
    for (const populace_person id : simulation.people()) {
        const char* entry = simulation.person(id).entry;
        if (std::exchange(checked, entry) != entry && style_of(simulation, "people", entry).player) {
            return id;
        }
    }
    return {};
}

/// Returns a message for each meter, item, task or topic of the player's that names nothing in the world.
std::vector<std::string> mistakes_of_player(const tools::Simulation& simulation) {
    const Style style = played_style(simulation);
    std::vector<std::string> mistakes;
    const auto has = [&simulation](populace_table table, const std::string& name) {
        return std::ranges::count(simulation.names(table), name) > 0;
    };
    for (const std::string& meter : style.meters) {
        if (!has(POPULACE_NEEDS, meter) && !has(POPULACE_VARS, meter)) {
            mistakes.push_back(fmt::format(R"(user.meters: there is no need or variable "{}")", meter));
        }
    }
    for (const std::string& item : style.trades) {
        if (!has(POPULACE_ITEMS, item)) {
            mistakes.push_back(fmt::format(R"(user.trades: there is no item "{}")", item));
        }
    }
    for (const Task& task : style.todo) {
        if (!is_done(simulation, task).has_value()) {
            mistakes.push_back(
                fmt::format(R"(user.todo: neither the world nor a person has a variable "{}")", task.var));
        }
    }
    for (const Question& question : style.asks) {
        if (!has(POPULACE_TOPICS, question.topic)) {
            mistakes.push_back(fmt::format(R"(user.asks: no entry of [lines] has the topic "{}")", question.topic));
        }
    }
    return mistakes;
}

} // namespace

Viewer::Viewer(const Source& source, Screen& screen) : session(source), editing(*this, source), screen_(screen) {
    camera.size = screen.size();
    after_reload();
    camera.go_to(scene_->chart().heart);
    session.on_rewind = [this] {
        // A reload selects the player, but a rewind is often made to look at someone else.
        const populace_holder selected = session.inspector.selected();
        after_reload();
        session.inspector.select(selected);
    };
    if (session.chronicle.is_kept()) {
        tool = Tool::chronicle;
    }
    editing.open_if_empty();
}

bool Viewer::play_own_part() {
    const populace_person own = player.person().value != 0 ? player.person() : marked_as_player(session.simulation);
    if (own.value == 0 && (session.is_replaying() || !style_of(session.simulation, "people", "player").player)) {
        return false;
    }
    show({own, {}});
    if (!session.is_replaying() && player.person().value == 0) {
        toggle_control();
    }
    return true;
}

void Viewer::show_area(const std::string& area) {
    scene_.emplace(session.simulation, area, art_);
    show_floor(options.floor);
    filled_ = {};
}

void Viewer::after_reload() {
    const std::vector<const char*> areas = session.simulation.names(POPULACE_AREAS);
    const std::string area = scene_ ? scene_->chart().area : "";
    const bool had_scene = scene_.has_value();
    const Axes axes = had_scene ? scene_->chart().axes : Axes{};
    art_ = load_map_art(session.simulation, session.paths(), session.remarks);
    show_area(std::ranges::count(areas, area) > 0 ? area : "outdoors");
    // A world that gains or loses its grid is turned over, and the camera stays on the same ground.
    if (had_scene && axes.y != scene_->chart().axes.y) {
        camera.go_to(scene_->chart().axes.to_chart(axes.from_chart(camera.centre())));
        camera.arrive();
    }
    editing.after_reload();
    std::ranges::copy(scene_->chart().mistakes, std::back_inserter(session.remarks));
    player.conversation.after_reload();
    played_ = {};
    follow();
}

void Viewer::quick_load() {
    if (session.quick_load()) {
        after_reload();
    }
}

void Viewer::zoom_to(Zoom zoom) {
    const Box extent = scene_->chart().extent.grown(scene_->chart().art ? 2 : 8);
    const float whole = std::min(camera.size.x / extent.size().x, (camera.size.y - 50) / extent.size().y);
    // A small map is shown whole at the middle zoom too.
    if (zoom == Zoom::world || (zoom == Zoom::village && whole > 8 && !following)) {
        following = false;
        camera.go_to(extent.middle() + Vec{0, 20 / whole});
        camera.zoom_to(std::min(whole, 30.0F));
    } else {
        camera.zoom_to(std::max(zoom == Zoom::village ? 8.0F : 32.0F,
                                std::min(whole, 30.0F) * (zoom == Zoom::village ? 1.2F : 1.8F)));
    }
}

void Viewer::show(populace_holder holder) {
    session.inspector.select(holder);
    following = holder.person.value != 0;
    options.storey.reset();
    if (const auto info = session.simulation->get_place(holder.place)) {
        look_at(info->area, info->position);
    }
}

void Viewer::look_at(const char* area, populace_point point) {
    if (!scene_->chart().spans(area)) {
        show_area(area);
    }
    const Chart& chart = scene_->chart();
    camera.go_to(chart.from_world(point));
    if (!chart.shows(area, point, options.floor)) {
        show_floor(chart.level.floor_at(chart.from_world(point), point.z));
    }
}

void Viewer::show_floor(int floor) { options.floor = std::clamp(floor, 0, scene_->chart().level.floors - 1); }

int Viewer::storeys() const {
    int most = 1;
    for (const auto& [building, opening] : scene_->roofs().all()) {
        most = std::max(most, building->floors());
    }
    return most;
}

void Viewer::change_floor(int by) {
    show_floor(options.floor + by);
    // The count begins at the floor that is shown nearest to the middle of the screen.
    const auto& open = scene_->roofs().all();
    const auto nearest = std::ranges::min_element(open, {}, [this](const auto& each) {
        return std::pair(!each.first->shape.holds(camera.centre()),
                         length(each.first->shape.box.middle() - camera.centre()));
    });
    if (storeys() > 1) {
        options.storey = std::clamp(options.storey.value_or(nearest->second.floor) + by, 0, storeys() - 1);
    }
}

void Viewer::follow() {
    const populace_person own = player.person();
    if (std::exchange(played_, own).value != own.value && own.value != 0) {
        show({own, {}});
        std::ranges::copy(mistakes_of_player(session.simulation), std::back_inserter(session.remarks));
    }
    const populace_person person = own.value != 0 ? own : session.inspector.selected().person;
    if (!following) {
        return;
    }
    if (const auto at = session.simulation->get_position(person)) {
        look_at(at->area, at->position);
    }
}

/// Places the world's observer at the camera.
void Viewer::observe() {
    World& world = *session.simulation;
    if (session.is_replaying()) {
        return;
    }
    if (!shows_bodies(camera) || session.skip_goal() || session.is_lapsing()) {
        require(world.remove_observer(0));
        filled_ = {};
        return;
    }
    const Box view = camera.view();
    auto eye = sized<populace_observer_def>();
    eye.position = scene_->chart().to_world(camera.centre(), scene_->chart().level.height_near(camera.centre()));
    eye.area = scene_->chart().area.c_str();
    const auto reach = [this](Vec diagonal) { return length(scene_->chart().axes.from_chart(diagonal)) / 2; };
    eye.view = std::max(reach(view.size()), reach({view.size().x, -view.size().y}));
    eye.radius = (eye.view * 1.15F) + 15;
    // An indoor radius of 0 would stand for the default.
    eye.indoor_radius = std::max(indoor_reach(camera, session.simulation), 0.01F);
    eye.near_radius = std::min(eye.radius, 30.0F);
    eye.middle_radius = std::min(eye.radius, 120.0F);
    require(world.set_observer(0, eye));
    // The camera can move faster than people walk in, so after a large move the new view is filled at once.
    const Box allowed = filled_.grown(5 + (eye.view / 10));
    if (filled_.empty() || !allowed.holds(view.low) || !allowed.holds(view.high)) {
        require(world.fill_scene());
        filled_ = view;
    }
}

void Viewer::read_players_keys() {
    if (pressed(SDL_SCANCODE_RETURN)) {
        toggle_control();
    }
    if (pressed(SDL_SCANCODE_T)) {
        player.talk(*scene_);
    }
    for (const char key : std::string_view("qexczvgbyuiopjkm")) {
        if (pressed(static_cast<SDL_Scancode>(SDL_SCANCODE_A + (key - 'a')))) {
            player.press({&key, 1}, scene_->chart());
        }
    }
}

bool Viewer::read_replies() {
    const std::vector<Reply> replies = player.conversation.replies();
    for (std::size_t i = 0; i < std::min<std::size_t>(replies.size(), 9); ++i) {
        if (pressed(static_cast<SDL_Scancode>(SDL_SCANCODE_1 + i))) {
            replies[i].take();
            break;
        }
    }
    return !replies.empty();
}

void Viewer::read_keys() {
    const auto toggle = [this](Tool which) { tool = tool == which ? Tool::none : which; };
    const std::initializer_list<std::pair<SDL_Scancode, std::function<void()>>> keys{
        {SDL_SCANCODE_SPACE, [&] { session.paused = !session.paused; }},
        {SDL_SCANCODE_PERIOD, [&] { session.step_once(); }},
        {SDL_SCANCODE_MINUS, [&] { session.speed = std::max(session.speed / 4, 1); }},
        {SDL_SCANCODE_EQUALS, [&] { session.speed = std::min(session.speed * 4, Session::time_lapse); }},
        {SDL_SCANCODE_N,
         [&] { session.skip_to((std::floor(session.simulation.time() / tools::hour) + 1) * tools::hour); }},
        {SDL_SCANCODE_1, [&] { zoom_to(Zoom::world); }},
        {SDL_SCANCODE_2, [&] { zoom_to(Zoom::village); }},
        {SDL_SCANCODE_3, [&] { zoom_to(Zoom::street); }},
        {SDL_SCANCODE_PAGEUP, [&] { change_floor(1); }},
        {SDL_SCANCODE_PAGEDOWN, [&] { change_floor(-1); }},
        {SDL_SCANCODE_HOME, [&] { options.storey.reset(); }},
        {SDL_SCANCODE_F, [&] { following = !following; }},
        {SDL_SCANCODE_R, [&] { options.lift_roofs = !options.lift_roofs; }},
        {SDL_SCANCODE_H, [&] { panels = !panels; }},
        {SDL_SCANCODE_L, [&] { toggle(Tool::log); }},
        {SDL_SCANCODE_SLASH, [&] { toggle(Tool::find); }},
        {SDL_SCANCODE_F1, [&] { toggle(Tool::keys); }},
        {SDL_SCANCODE_F2, [&] { editing.set_open(!editing.is_open()); }},
        {SDL_SCANCODE_F3, [&] { toggle(Tool::chronicle); }},
        {SDL_SCANCODE_F5, [&] { session.quick_save(); }},
        {SDL_SCANCODE_F9, [&] { quick_load(); }}};
    const bool plays = !ImGui::GetIO().WantTextInput && !session.is_replaying() && !editing.is_open();
    const bool is_replying = plays && read_replies();
    for (const auto& [key, act] : keys) {
        const bool is_reply = is_replying && key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9;
        if (pressed(key) && !ImGui::GetIO().WantTextInput && !is_reply) {
            act();
        }
    }
    if (plays) {
        read_players_keys();
    }
    editing.read_keys();
    // An open menu handles Esc itself.
    if (pressed(SDL_SCANCODE_ESCAPE) && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        back_out();
    }
}

void Viewer::back_out() {
    if (tool != Tool::none) {
        tool = Tool::none;
    } else if (editing.is_open()) {
        editing.back_out();
    } else if (!session.notices.ending.empty()) {
        session.notices.ending.clear();
    } else if (player.conversation.partner().value != 0) {
        player.conversation.end();
    } else if (player.person().value != 0 && !session.is_replaying()) {
        player.let_go();
    } else {
        session.inspector.select({});
    }
}

void Viewer::toggle_control() {
    const populace_person selected = session.inspector.selected().person;
    if (const populace_person own = player.person();
        own.value != 0 && (selected.value == 0 || selected.value == own.value)) {
        player.let_go();
        return;
    }
    player.take_over(selected);
    if (const populace_person own = player.person(); own.value != 0) {
        show({own, {}});
        session.speed = 1;
        tool = Tool::none;
        zoom_to(Zoom::street);
    }
}

void Viewer::read_pointer() {
    const ImGuiIO& io = ImGui::GetIO();
    const std::optional<Vec> pointer = pointer_on_picture();
    const bool pans = !editing.is_open() || editing.read_pointer(pointer);
    if (!pointer) {
        return;
    }
    if (io.MouseWheel != 0) {
        camera.zoom_about(*pointer, std::pow(1.3F, io.MouseWheel));
    }
    if ((pans && ImGui::IsMouseDragging(0)) || (editing.is_open() && ImGui::IsMouseDragging(1))) {
        camera.drag({io.MouseDelta.x, io.MouseDelta.y});
        following = false;
    }
    if (editing.is_open()) {
        return;
    }
    const Vec at = camera.to_chart(*pointer);
    if (ImGui::IsMouseReleased(0) && io.MouseDragMaxDistanceSqr[0] < io.MouseDragThreshold * io.MouseDragThreshold) {
        session.inspector.select(scene_->pick(at, camera.scale(), options.floor));
    }
    if (ImGui::IsMouseClicked(1) && !session.is_replaying()) {
        player.use(scene_->chart().place_at(at, 10 / camera.scale(), options.floor));
    }
}

void Viewer::steer(float seconds) {
    const Vec direction = direction_of_keys();
    const bool fast = ImGui::GetIO().KeyShift;
    if (player.person().value == 0) {
        camera.drag(direction * (seconds * (fast ? -1800.0F : -600.0F)));
        following = following && direction == Vec{};
    } else if (!session.paused && !session.skip_goal() && !session.is_lapsing() && !session.is_replaying()) {
        following = following || direction != Vec{};
        if (following) {
            player.steer(direction, fast, seconds, scene_->chart());
        }
    }
}

bool Viewer::frame(float seconds) {
    const bool open = screen_.begin_frame(seconds);
    camera.size = screen_.size();
    if (session.reload_if_changed(seconds)) {
        after_reload();
    }
    if (!timeline.read_keys(*this)) {
        read_keys();
    }
    read_pointer();
    editing.carry_out();
    steer(seconds);
    session.advance(seconds);
    if (std::exchange(session.has_new_places, false)) {
        scene_->renew_chart();
    }
    options.steady_light = session.is_lapsing();
    options.stand_ins = (session.is_replaying() || session.is_lapsing()) && !session.skip_goal();
    player.conversation.update();
    follow();
    camera.glide(seconds);
    session.costs.enter("observer");
    observe();

    session.costs.enter("picture");
    const std::optional<Vec> pointer = pointer_on_picture();
    const Focus focus{session.inspector.selected(), pointer ? std::optional(camera.to_chart(*pointer)) : std::nullopt,
                      player.person().value == session.inspector.selected().person.value, session.ripples};
    picture_ = scene_->paint(camera, options, focus, seconds);
    session.costs.enter("panels");
    draw_captions(*this);
    if (panels) {
        draw_panels(*this);
        editing.draw();
    }
    ImGui::Render();
    session.costs.enter(nullptr);
    return open;
}

void Viewer::run_to(double time) {
    const double scale = session.simulation.environment().scale;
    const auto left = [&] { return (time - session.simulation.time()) / scale; };
    if (left() > 30) {
        session.skip_to(time - (30 * scale));
        observe();
    }
    while (session.skip_goal()) {
        session.advance(0);
    }
    for (bool last = false; !last;) {
        last = left() <= 0.5;
        session.step(std::clamp(left() + 1e-6, 0.0, 0.5));
        follow();
        camera.arrive();
        observe();
    }
}

void Viewer::run() {
    std::chrono::steady_clock::time_point last = std::chrono::steady_clock::now();
    for (float seconds = 0; frame(std::min(seconds, 0.1F));) {
        session.costs.enter("drawing");
        screen_.draw(picture_);
        session.costs.end_frame();
        screen_.present();
        // Limit the frame rate, since not every display has vsync.
        std::this_thread::sleep_until(last + std::chrono::milliseconds(6));
        const std::chrono::steady_clock::time_point now = std::chrono::steady_clock::now();
        seconds = std::chrono::duration<float>(now - std::exchange(last, now)).count();
    }
}

} // namespace populace::viewer
