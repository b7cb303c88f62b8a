// Input, fonts and draw lists, each written once for older and once for newer versions of Dear ImGui.
#include "viewer/imgui_versions.hpp"

#include <SDL.h>
#include <cstdint>
#include <cstring>
#include <tuple>
#include <utility>

namespace populace::viewer {
namespace {

// An ImTextureID is a pointer before 1.91.4 and a 64-bit integer since. Copying the bytes suits both.
ImTextureID to_texture_id(SDL_Texture* texture) {
    ImTextureID id{};
    std::memcpy(static_cast<void*>(&id), static_cast<const void*>(&texture), sizeof(std::uintptr_t));
    return id;
}

SDL_Texture* from_texture_id(ImTextureID id) {
    SDL_Texture* texture = nullptr;
    std::memcpy(static_cast<void*>(&texture), static_cast<const void*>(&id), sizeof(std::uintptr_t));
    return texture;
}

SDL_Texture* create_font_texture(SDL_Renderer* renderer, const void* rgba, int width, int height) {
    SDL_Texture* texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
    if (texture != nullptr) {
        SDL_UpdateTexture(texture, nullptr, rgba, 4 * width);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    }
    return texture;
}

} // namespace

SDL_Texture* texture_of(const ImDrawCmd& command) { return from_texture_id(command.GetTexID()); }

// Newer versions name every key and take input as events. Older ones have arrays that are indexed by scancode.
#if IMGUI_VERSION_NUM >= 18900

ImGuiKey imgui_key(SDL_Scancode key) {
    for (const auto& [first, last, first_named] : {std::tuple{SDL_SCANCODE_A, SDL_SCANCODE_Z, ImGuiKey_A},
                                                   {SDL_SCANCODE_1, SDL_SCANCODE_9, ImGuiKey_1},
                                                   {SDL_SCANCODE_F1, SDL_SCANCODE_F12, ImGuiKey_F1}}) {
        if (key >= first && key <= last) {
            return static_cast<ImGuiKey>(first_named + (key - first));
        }
    }
    switch (key) {
    case SDL_SCANCODE_TAB: return ImGuiKey_Tab;
    case SDL_SCANCODE_LEFT: return ImGuiKey_LeftArrow;
    case SDL_SCANCODE_RIGHT: return ImGuiKey_RightArrow;
    case SDL_SCANCODE_UP: return ImGuiKey_UpArrow;
    case SDL_SCANCODE_DOWN: return ImGuiKey_DownArrow;
    case SDL_SCANCODE_PAGEUP: return ImGuiKey_PageUp;
    case SDL_SCANCODE_PAGEDOWN: return ImGuiKey_PageDown;
    case SDL_SCANCODE_HOME: return ImGuiKey_Home;
    case SDL_SCANCODE_END: return ImGuiKey_End;
    case SDL_SCANCODE_DELETE: return ImGuiKey_Delete;
    case SDL_SCANCODE_BACKSPACE: return ImGuiKey_Backspace;
    case SDL_SCANCODE_RETURN: return ImGuiKey_Enter;
    case SDL_SCANCODE_KP_ENTER: return ImGuiKey_KeypadEnter;
    case SDL_SCANCODE_ESCAPE: return ImGuiKey_Escape;
    case SDL_SCANCODE_SPACE: return ImGuiKey_Space;
    case SDL_SCANCODE_PERIOD: return ImGuiKey_Period;
    case SDL_SCANCODE_MINUS: return ImGuiKey_Minus;
    case SDL_SCANCODE_EQUALS: return ImGuiKey_Equal;
    case SDL_SCANCODE_SLASH: return ImGuiKey_Slash;
    case SDL_SCANCODE_LEFTBRACKET: return ImGuiKey_LeftBracket;
    case SDL_SCANCODE_RIGHTBRACKET: return ImGuiKey_RightBracket;
    default: return ImGuiKey_None;
    }
}

// Screen::begin_frame already gives each press a frame of its own, so ImGui need not hold events back.
void set_up_input() { ImGui::GetIO().ConfigInputTrickleEventQueue = false; }

void send_key(const SDL_KeyboardEvent& event) {
    ImGuiIO& io = ImGui::GetIO();
    io.AddKeyEvent(ImGuiMod_Shift, (event.keysym.mod & KMOD_SHIFT) != 0);
    io.AddKeyEvent(ImGuiMod_Ctrl, (event.keysym.mod & KMOD_CTRL) != 0);
    if (const ImGuiKey key = imgui_key(event.keysym.scancode); key != ImGuiKey_None) {
        io.AddKeyEvent(key, event.type == SDL_KEYDOWN);
    }
}

void send_mouse_position(ImVec2 position) { ImGui::GetIO().AddMousePosEvent(position.x, position.y); }
void send_mouse_button(ImGuiMouseButton button, bool down) { ImGui::GetIO().AddMouseButtonEvent(button, down); }
void send_mouse_wheel(float notches) { ImGui::GetIO().AddMouseWheelEvent(0, notches); }

#else

ImGuiKey imgui_key(SDL_Scancode key) { return key; }

void set_up_input() {
    for (const auto& [key, code] : {std::pair{ImGuiKey_Tab, SDL_SCANCODE_TAB},
                                    {ImGuiKey_LeftArrow, SDL_SCANCODE_LEFT},
                                    {ImGuiKey_RightArrow, SDL_SCANCODE_RIGHT},
                                    {ImGuiKey_Home, SDL_SCANCODE_HOME},
                                    {ImGuiKey_End, SDL_SCANCODE_END},
                                    {ImGuiKey_Delete, SDL_SCANCODE_DELETE},
                                    {ImGuiKey_Backspace, SDL_SCANCODE_BACKSPACE},
                                    {ImGuiKey_Enter, SDL_SCANCODE_RETURN},
                                    {ImGuiKey_KeyPadEnter, SDL_SCANCODE_KP_ENTER},
                                    {ImGuiKey_Escape, SDL_SCANCODE_ESCAPE},
                                    {ImGuiKey_A, SDL_SCANCODE_A}}) {
        ImGui::GetIO().KeyMap[key] = code;
    }
}

void send_key(const SDL_KeyboardEvent& event) {
    ImGuiIO& io = ImGui::GetIO();
    io.KeyShift = (event.keysym.mod & KMOD_SHIFT) != 0;
    io.KeyCtrl = (event.keysym.mod & KMOD_CTRL) != 0;
    io.KeysDown[event.keysym.scancode] = event.type == SDL_KEYDOWN;
}

void send_mouse_position(ImVec2 position) { ImGui::GetIO().MousePos = position; }
void send_mouse_button(ImGuiMouseButton button, bool down) { ImGui::GetIO().MouseDown[button] = down; }
void send_mouse_wheel(float notches) { ImGui::GetIO().MouseWheel += notches; }

#endif

// Newer versions rasterize each glyph when it is first drawn, and ask for textures as they go. Older ones bake a
// single atlas at a fixed size.
#if IMGUI_VERSION_NUM >= 19200

float set_up_fonts(float density) {
    ImGuiIO& io = ImGui::GetIO();
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
    io.DisplayFramebufferScale = {density, density};
    return 1;
}

float height_of(const ImFont& font) { return font.LegacySize; }

bool update_font_textures(SDL_Renderer* renderer) {
    for (ImTextureData* atlas : ImGui::GetPlatformIO().Textures) {
        if (atlas->Status == ImTextureStatus_WantCreate) {
            SDL_Texture* texture = create_font_texture(renderer, atlas->GetPixels(), atlas->Width, atlas->Height);
            if (texture == nullptr) {
                return false;
            }
            atlas->SetTexID(to_texture_id(texture));
            atlas->SetStatus(ImTextureStatus_OK);
        } else if (atlas->Status == ImTextureStatus_WantUpdates) {
            SDL_UpdateTexture(from_texture_id(atlas->GetTexID()), nullptr, atlas->GetPixels(), atlas->GetPitch());
            atlas->SetStatus(ImTextureStatus_OK);
        } else if (atlas->Status == ImTextureStatus_WantDestroy) {
            SDL_DestroyTexture(from_texture_id(atlas->GetTexID()));
            atlas->SetTexID(ImTextureID_Invalid);
            atlas->SetStatus(ImTextureStatus_Destroyed);
        }
    }
    return true;
}

#else

float set_up_fonts(float density) {
    ImGui::GetIO().FontGlobalScale = 1 / density;
    return density;
}

float height_of(const ImFont& font) { return font.FontSize * ImGui::GetIO().FontGlobalScale; }

bool update_font_textures(SDL_Renderer* renderer) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    if (from_texture_id(atlas.TexID) == nullptr) {
        unsigned char* rgba = nullptr;
        int width = 0;
        int height = 0;
        atlas.GetTexDataAsRGBA32(&rgba, &width, &height);
        atlas.SetTexID(to_texture_id(create_font_texture(renderer, rgba, width, height)));
    }
    return from_texture_id(atlas.TexID) != nullptr;
}

#endif

std::span<ImDrawList* const> draw_lists() {
    const ImDrawData& data = *ImGui::GetDrawData();
#if IMGUI_VERSION_NUM >= 18980
    return {data.CmdLists.begin(), data.CmdLists.end()};
#else
    return {data.CmdLists, static_cast<std::size_t>(data.CmdListsCount)};
#endif
}

} // namespace populace::viewer
