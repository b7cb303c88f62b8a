// Draws the timeline, and turns drags, keys and dates into skips of the session.
#include "viewer/timeline.hpp"

#include "common/wording.hpp"
#include "inspector/widgets.hpp"
#include "viewer/imgui_versions.hpp"
#include "viewer/viewer.hpp"

#include <cmath>
#include <fmt/core.h>

namespace populace::viewer {
namespace {

constexpr ImU32 past_colour = IM_COL32(255, 196, 92, 255);
constexpr ImU32 edit_colour = IM_COL32(214, 140, 235, 255);
constexpr float track_height = 32;
constexpr float date_width = 150;

bool is_struck(SDL_Scancode key) { return ImGui::IsKeyPressed(imgui_key(key), false); }

void coloured(ImU32 colour, const std::string& line) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(line.c_str());
    ImGui::PopStyleColor();
}

/// Returns text such as "day 2 18:30".
std::string minute_text(double time) { return tools::moment_text(std::floor(time / 60) * 60); }

/// Takes control at the moment that is shown, which starts a new future.
void play_from_here(Viewer& viewer) {
    viewer.session.start_new_future();
    viewer.session.paused = false;
}

/// Starts a skip to a date as `--at` takes it, and returns false if the text is not one.
bool skip_to_date(Session& session, const std::string& date) {
    std::string problem;
    const auto keep = [](void* context, const populace_message* message) {
        *static_cast<std::string*>(context) = message->text;
    };
    const Result<double> parsed = session.simulation->parse_date(date.c_str(), keep, &problem);
    if (!parsed) {
        session.tell(problem);
        return false;
    }
    double time = *parsed;
    // A time without a day means the next time that the clock shows it.
    if (const double now = session.simulation.time(); date.find_first_of("yY") == std::string::npos) {
        time += std::max(std::ceil((now - time) / tools::day), 0.0) * tools::day;
    }
    session.skip_to(time);
    return true;
}

std::string label_of_comparison(const DayComparison& comparison) {
    if (const DayChanges* changes = comparison.changes(); changes != nullptr && changes->error.empty()) {
        return changes->changed == 0 ? "Nobody changed"
                                     : tools::counted(changes->changed, "person", "people") + " changed";
    }
    return comparison.is_started() && comparison.changes() == nullptr
               ? fmt::format("Replaying, {:.0f}%", comparison.progress() * 100)
               : "Replay the day";
}

/// Returns the shortest round length of time whose marks are at least `least` seconds apart.
double round_interval(double least) {
    for (const double minutes : {5.0, 15.0, 60.0, 180.0, 360.0, 720.0}) {
        if (minutes * 60 >= least) {
            return minutes * 60;
        }
    }
    return tools::day * std::exp2(std::max(std::ceil(std::log2(least / tools::day)), 0.0));
}

} // namespace

bool Timeline::read_keys(Viewer& viewer) {
    Session& session = viewer.session;
    if (ImGui::GetIO().WantTextInput) {
        return false;
    }
    const double now = session.skip_goal().value_or(session.simulation.time());
    const double stride = ImGui::GetIO().KeyShift ? tools::day : tools::hour;
    if (is_struck(SDL_SCANCODE_LEFTBRACKET)) {
        session.skip_to(now - stride);
    } else if (is_struck(SDL_SCANCODE_RIGHTBRACKET)) {
        session.skip_to(session.rewinder.is_in_past() ? std::min(now + stride, session.rewinder.present())
                                                      : now + stride);
    } else if (is_struck(SDL_SCANCODE_END)) {
        session.skip_to(session.rewinder.present());
    } else if (is_struck(SDL_SCANCODE_F6)) {
        wants_date_ = viewer.panels = true;
    } else if (is_struck(SDL_SCANCODE_F7)) {
        shows_changes_ = !shows_changes_;
    } else if (is_struck(SDL_SCANCODE_ESCAPE) && session.skip_goal()) {
        session.cancel_skip();
        return true;
    } else if (is_struck(SDL_SCANCODE_ESCAPE) && shows_changes_) {
        shows_changes_ = false;
        return true;
    } else if (is_struck(SDL_SCANCODE_RETURN) && session.rewinder.is_in_past()) {
        // With no player at this moment, the viewer goes on to take someone over, as Enter always does.
        const bool has_player = viewer.player.person().value != 0;
        if (has_player || session.inspector.selected().person.value != 0) {
            play_from_here(viewer);
        }
        return has_player;
    }
    return false;
}

Vec Timeline::point_of(double time) const {
    const auto share = static_cast<float>(std::clamp((time - from_) / (to_ - from_), 0.0, 1.0));
    return {track_.low.x + (share * track_.size().x), track_.middle().y};
}

void Timeline::fit_track(const Session& session) {
    const double now = session.simulation.time();
    const double last = std::max(session.rewinder.present(), session.skip_goal().value_or(now));
    // The track stays still in the past for as long as it shows the moment, so that a second drag finds the same times.
    const bool is_still = session.rewinder.is_in_past() && now >= to_ - widest_ && now <= to_;
    if (!is_still) {
        to_ = now >= last - widest_ ? last : now + (widest_ / 2);
    }
    from_ = std::max(std::min(to_, last) - widest_, session.rewinder.earliest());
    to_ = std::max(std::min(from_ + widest_, last), from_ + tools::hour);
}

void Timeline::draw_marks() const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const double seconds_a_point = (to_ - from_) / static_cast<double>(track_.size().x);
    const double fine = round_interval(seconds_a_point * 5);
    const double named = round_interval(seconds_a_point * 58);
    for (auto i = static_cast<std::int64_t>(std::ceil(from_ / fine)); static_cast<double>(i) * fine <= to_; ++i) {
        const double time = static_cast<double>(i) * fine;
        const float x = std::floor(point_of(time).x);
        const bool is_named = std::fmod(time, named) == 0;
        const bool is_midnight = std::fmod(time, tools::day) == 0;
        canvas.AddRectFilled({x, is_named ? track_.low.y : track_.high.y - 6}, {x + 1, track_.high.y},
                             IM_COL32(255, 255, 255, is_named && is_midnight ? 130 : 45));
        if (!is_named) {
            continue;
        }
        const std::string name =
            is_midnight ? fmt::format("day {:.0f}", (time / tools::day) + 1) : inspector::clock_text(time);
        if (x + 4 + ImGui::CalcTextSize(name.c_str()).x <= track_.high.x) {
            canvas.AddText({x + 4, track_.low.y + 2},
                           ImGui::GetColorU32(is_midnight ? ImGuiCol_Text : ImGuiCol_TextDisabled), name.c_str());
        }
    }
}

void Timeline::drag(Session& session) {
    const ImGuiIO& io = ImGui::GetIO();
    const auto share = static_cast<double>((io.MousePos.x - track_.low.x) / track_.size().x);
    const double pointed = std::clamp(std::round(from_ + (share * (to_ - from_))), from_,
                                      std::max(std::min(to_, session.rewinder.present()), from_));
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetTooltip("%s", minute_text(pointed).c_str());
        widest_ = io.MouseWheel == 0 ? widest_
                                     : std::clamp((to_ - from_) * std::pow(0.5, static_cast<double>(io.MouseWheel)),
                                                  tools::hour, 36'500 * tools::day);
    }
    if (ImGui::IsItemActive()) {
        session.paused = true;
        // A large world takes too long to load for it to follow the mouse, so it waits for the release.
        if (std::exchange(dragged_to_, pointed) != pointed && session.rewinder.is_light()) {
            session.skip_to(pointed);
        }
    } else if (const std::optional<double> released = std::exchange(dragged_to_, std::nullopt);
               released && !session.rewinder.is_light()) {
        session.skip_to(*released);
    }
}

void Timeline::draw_track(Session& session, float width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    track_ = {{corner.x, corner.y}, {corner.x + width, corner.y + track_height}};
    if (!dragged_to_) {
        fit_track(session);
    }
    ImGui::InvisibleButton("track", {width, track_height});
    drag(session);

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const auto fill = [&](double from, double to, float top, ImU32 colour) {
        canvas.AddRectFilled({point_of(from).x, top}, {point_of(to).x, track_.high.y}, colour);
    };
    const double now = dragged_to_.value_or(session.simulation.time());
    canvas.PushClipRect({track_.low.x - 6, track_.low.y - 4}, {track_.high.x + 6, track_.high.y + 4});
    fill(from_, to_, track_.low.y, ImGui::GetColorU32(ImGuiCol_FrameBg));
    fill(from_, now, track_.low.y, IM_COL32(58, 82, 118, 255));
    fill(now, session.rewinder.present(), track_.low.y, IM_COL32(88, 74, 50, 255));
    draw_marks();
    const Checkpoints& checkpoints = session.rewinder.checkpoints();
    for (std::size_t i = checkpoints.last_at(from_) + 1; i < checkpoints.all().size(); ++i) {
        if (const double time = checkpoints.all()[i].time; checkpoints.is_edit(i) && time <= to_) {
            const float x = point_of(time).x;
            const float y = track_.high.y;
            canvas.AddTriangleFilled({x, y - 11}, {x + 6, y}, {x - 6, y}, edit_colour);
        }
    }
    const float x = point_of(now).x;
    canvas.AddRectFilled({x - 2, track_.low.y - 3}, {x + 2, track_.high.y + 3},
                         session.rewinder.is_in_past() ? past_colour : IM_COL32_WHITE, 2);
    canvas.PopClipRect();
}

void Timeline::draw_date_field(Session& session) {
    ImGui::SetNextItemWidth(date_width);
    if (std::exchange(wants_date_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    if (ImGui::InputTextWithHint("##date", "Go to: day 40 17:50", date_.data(), date_.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll) &&
        date_.front() != 0 && skip_to_date(session, date_.data())) {
        date_ = {};
    }
}

/// Draws a row that says what the world is doing, unless it is simply running at the present.
void Timeline::draw_state(Viewer& viewer) {
    Session& session = viewer.session;
    const Rewinder& rewinder = session.rewinder;
    if (const std::optional<double> goal = session.skip_goal(); goal && !dragged_to_) {
        if (ImGui::Button("Cancel")) {
            session.cancel_skip();
        }
        ImGui::SameLine();
        ImGui::PushStyleColor(ImGuiCol_PlotHistogram, inspector::plain);
        ImGui::ProgressBar(session.skip_progress(), {180, 0});
        ImGui::PopStyleColor();
        ImGui::SameLine();
        ImGui::Text("Running to %s", minute_text(*goal).c_str());
    } else if (rewinder.is_in_past()) {
        if (ImGui::Button("Back to the present")) {
            session.skip_to(rewinder.present());
        }
        ImGui::SameLine();
        if (ImGui::Button("New future from here")) {
            play_from_here(viewer);
        }
        ImGui::SameLine(0, 12);
        coloured(past_colour, "In the past");
        ImGui::SameLine();
        if (rewinder.has_old_files()) {
            coloured(edit_colour, "under the files from before an edit");
            ImGui::SameLine();
        }
        ImGui::TextDisabled(" Play repeats what happened, up to %s.", minute_text(rewinder.present()).c_str());
    } else if (session.is_replaying()) {
        if (ImGui::Button("Stop the script")) {
            session.stop_script();
        }
        ImGui::SameLine(0, 12);
        coloured(past_colour, "Recorded inputs are playing");
    }
}

float Timeline::draw(Viewer& viewer, float bottom) {
    Session& session = viewer.session;
    constexpr ImGuiWindowFlags flags =
        ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse;
    const float width = viewer.camera.size.x - 16;
    const bool has_state = session.is_replaying() || (session.skip_goal() && !dragged_to_);
    const float padding = ImGui::GetStyle().WindowPadding.y;
    const float height = track_height + (2 * padding) + (has_state ? ImGui::GetFrameHeight() + 7 : 0);
    ImGui::SetNextWindowPos({8, bottom - height});
    ImGui::SetNextWindowSize({width, height});
    ImGui::Begin("timeline", nullptr, flags);
    if (has_state) {
        draw_state(viewer);
    }
    // The track keeps its place whether or not there is a row above it.
    const float top = height - padding - track_height;
    const float sides = (date_width + 10) * (session.comparison ? 2.0F : 1.0F);
    const float track_width = std::max(width - 20 - sides, 40.0F);
    ImGui::SetCursorPos({12, top});
    draw_track(session, track_width);
    const float row = top + ((track_height - ImGui::GetFrameHeight()) / 2);
    ImGui::SetCursorPos({track_width + 22, row});
    draw_date_field(session);
    if (session.comparison) {
        ImGui::SetCursorPos({track_width + date_width + 32, row});
        ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32(104, 68, 122, 255));
        if (ImGui::Button((label_of_comparison(*session.comparison) + "###changes").c_str(), {date_width, 0})) {
            shows_changes_ = !shows_changes_;
        }
        ImGui::PopStyleColor();
    }
    ImGui::End();

    shows_changes_ = shows_changes_ && session.comparison;
    if (shows_changes_) {
        const float list_width = std::min(width, 460.0F);
        ImGui::SetNextWindowPos({8, bottom - height - 8}, ImGuiCond_Always, {0, 1});
        ImGui::SetNextWindowSizeConstraints({list_width, 0}, {list_width, std::max(bottom * 0.55F, 60.0F)});
        ImGui::Begin("Whose day changed", &shows_changes_,
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_AlwaysAutoResize);
        draw_day_changes(session);
        ImGui::End();
    }
    return bottom - height;
}

} // namespace populace::viewer
