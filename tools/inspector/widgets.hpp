// Small ImGui widgets that the panels share. They never use text from world files as a format string or an ImGui label,
// where `%` and `##` have special meanings.
#pragma once

#include "reading.hpp"

#include <imgui.h>
#include <vector>

namespace populace::inspector {

constexpr ImU32 good = IM_COL32(104, 178, 112, 255);
constexpr ImU32 bad = IM_COL32(214, 102, 84, 255);
constexpr ImU32 plain = IM_COL32(92, 128, 176, 255);

void text(const std::string& line);
/// Draws dimmed text.
void note(const std::string& line);
/// Draws a dimmed, indented list with commas. Lines break only between parts, since ImGui's own wrapping would split a
/// number at its decimal point.
void notes(const std::vector<std::string>& parts);
bool section(const char* title);
/// Draws a clickable row, and returns true if it was clicked.
bool choice(const std::string& line, std::uint64_t id);
/// Draws a row that names a person or a place, and sets `clicked` on a click. An empty holder draws nothing.
void link(World& world, const std::string& prefix, populace_holder to, populace_holder& clicked);
/// Draws a bar that is filled from `from` to `to`, as fractions of its width, with a text at each end.
void bar(float from, float to, ImU32 colour, const std::string& left, const std::string& right);
/// Returns a colour from a hash of the name.
ImU32 colour_of(const std::string& name);
/// As `colour_of`, but grey for the empty name of someone who idles.
ImU32 colour_of_activity(const std::string& name);
/// Draws the holder's items and variables, if there are any.
void draw_belongings(World& world, populace_holder holder);

/// A timeline of the 24 hours of one day, with a mark at the current time.
class DayStrip {
public:
    explicit DayStrip(double now);

    double midnight() const { return midnight_; }
    /// Fills a span of time, and returns true if the mouse is over it. `height` is a fraction of the strip's height.
    bool fill(double from, double to, ImU32 colour, float height = 1) const;
    /// Draws the mark and the hours, and returns true if the strip was clicked.
    bool finish() const;

private:
    float x_at(double time) const;

    double now_;
    double midnight_;
    ImVec2 corner_;
    ImVec2 size_;
};

} // namespace populace::inspector
