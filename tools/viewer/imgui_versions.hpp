// The calls to Dear ImGui that differ between its versions, from 1.86 on. The rest of the viewer is the same for all.
#pragma once

#include <SDL_scancode.h>
#include <imgui.h>
#include <span>

struct SDL_KeyboardEvent;
struct SDL_Renderer;
struct SDL_Texture;

namespace populace::viewer {

/// Returns the code that ImGui's key queries take for a physical key.
ImGuiKey imgui_key(SDL_Scancode key);
/// Returns whether the key went down in this frame.
inline bool pressed(SDL_Scancode key) { return ImGui::IsKeyPressed(imgui_key(key), false); }

/// Prepares a new ImGui context for the `send_` functions.
void set_up_input();
void send_key(const SDL_KeyboardEvent& event);
void send_mouse_position(ImVec2 position);
void send_mouse_button(ImGuiMouseButton button, bool down);
void send_mouse_wheel(float notches);

/// Has text drawn with `density` pixels to a point. Returns the factor by which to multiply the size of each font
/// that is then added.
float set_up_fonts(float density);
/// Returns the font's height in points.
float height_of(const ImFont& font);
/// Creates or updates the font textures, which the renderer then owns. Call it once the fonts are added, and before
/// drawing each frame. Returns false if SDL cannot create a texture.
bool update_font_textures(SDL_Renderer* renderer);
SDL_Texture* texture_of(const ImDrawCmd& command);

/// Returns the draw lists of ImGui's last rendered frame.
std::span<ImDrawList* const> draw_lists();

} // namespace populace::viewer
