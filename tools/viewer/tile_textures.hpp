// Draws the sprites of a tile map with SDL's renderer.
#pragma once

#include "viewer/painting.hpp"

struct SDL_Renderer;
struct SDL_Texture;

namespace populace::viewer {

/// Keeps a texture for each image of the map that was drawn last.
class TileTextures {
public:
    /// `pixels` is the number of pixels to a point of the screen.
    void draw(SDL_Renderer* renderer, const std::shared_ptr<const MapArt>& art, std::span<const Blit> blits,
              float pixels);

private:
    struct Release {
        void operator()(SDL_Texture* texture) const;
    };

    void upload(SDL_Renderer* renderer);

    std::shared_ptr<const MapArt> art_;
    std::vector<std::unique_ptr<SDL_Texture, Release>> textures_; ///< Null for an image that cannot be drawn.
};

} // namespace populace::viewer
