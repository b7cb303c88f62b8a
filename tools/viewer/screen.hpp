// The viewer's window, or its off-screen surface for screenshots.
#pragma once

#include "viewer/tile_textures.hpp"

#include <memory>

struct SDL_Window;
struct SDL_Surface;
struct SDL_Renderer;
struct SDL_Texture;
struct ImGuiContext;

namespace populace::viewer {

/// Joins SDL and Dear ImGui. It uses none of ImGui's own backends, since Debian ships their sources only among its
/// documentation, which slim systems leave out.
class Screen {
public:
    enum class Kind : std::uint8_t { window, picture };

    /// Opens the screen. `Kind::picture` needs no display. Throws Failure.
    Screen(Kind kind, int width, int height, const std::string& title);

    Vec size() const { return {static_cast<float>(width_), static_cast<float>(height_)}; }
    /// Passes input to ImGui and begins its frame. Returns false once the window is closed.
    bool begin_frame(float seconds);
    /// Draws the picture under ImGui's last rendered frame.
    void draw(const Picture& picture);
    void present();
    /// Returns what was drawn as a PNG file. Only a `Kind::picture` screen supports this.
    std::string png() const;

private:
    struct Release {
        void operator()(SDL_Window* window) const;
        void operator()(SDL_Surface* surface) const;
        void operator()(SDL_Renderer* renderer) const;
        void operator()(SDL_Texture* texture) const;
        void operator()(ImGuiContext* context) const;
    };
    template <class Thing> using Owned = std::unique_ptr<Thing, Release>;

    void open_window(const std::string& title);
    void load_font();
    void update_fonts();
    void draw(const Mesh& mesh, float scale);
    void draw_lights(const Picture& picture);
    void draw_panels();

    int width_;
    int height_;
    float pixels_ = 2; ///< Pixels per point. A screenshot is drawn at double size and scaled down, to antialias it.
    Owned<SDL_Window> window_;
    Owned<SDL_Surface> surface_;
    Owned<SDL_Renderer> renderer_;
    Owned<SDL_Texture> lights_;
    TileTextures tiles_;
    Owned<ImGuiContext> context_;
};

} // namespace populace::viewer
