#pragma once

#include "reading.hpp"

#include <imgui.h>
#include <vector>

/// Text from world files is never used as a format or an ImGui label, where `%` and `##` mean something.
namespace populace::inspector {

constexpr ImU32 good = IM_COL32(104, 178, 112, 255);
constexpr ImU32 bad = IM_COL32(214, 102, 84, 255);
constexpr ImU32 plain = IM_COL32(92, 128, 176, 255);

void text(const std::string& line);
/// Dimmed.
void note(const std::string& line);
/// Dimmed and indented, with commas. A line breaks only between parts, as ImGui would break a number at its point.
void notes(const std::vector<std::string>& parts);
bool section(const char* title);
/// A row that can be clicked.
bool choice(const std::string& line, std::uint64_t id);
/// A row that names a person or a place, and sets `clicked` to it. Nothing for none.
void link(World& world, const std::string& prefix, populace_holder to, populace_holder& clicked);
/// Fills the line from `from` to `to`, which are shares of its width, under two texts.
void bar(float from, float to, ImU32 colour, const std::string& left, const std::string& right);
/// The same colour for the same name.
ImU32 colour_of(const std::string& name);
/// Their items and variables, if they have any.
void draw_belongings(World& world, populace_holder holder);

/// A line for the 24 hours of one day, with a mark at the present.
class DayStrip {
public:
    explicit DayStrip(double now);

    double midnight() const { return midnight_; }
    /// True if the pointer is on it. `height` is a share of the strip's.
    bool fill(double from, double to, ImU32 colour, float height = 1) const;
    void finish() const;

private:
    float x_at(double time) const;

    double now_;
    double midnight_;
    ImVec2 corner_;
    ImVec2 size_;
};

} // namespace populace::inspector
