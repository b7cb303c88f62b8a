// Uploads a tile map's images, and turns its sprites into copies and textured triangles.
#include "viewer/tile_textures.hpp"

#include <SDL.h>

namespace populace::viewer {
namespace {

SDL_Rect source_of(const tools::Artwork::Tile& tile, const MapArt::Pixels& image) {
    const auto part = [&tile](std::size_t i) { return static_cast<int>(tile.source.at(i)); };
    return part(2) == 0 ? SDL_Rect{0, 0, image.width, image.height} : SDL_Rect{part(0), part(1), part(2), part(3)};
}

void draw_blit(SDL_Renderer* renderer, SDL_Texture* texture, const MapArt::Pixels& image, const Blit& blit,
               float pixels) {
    const SDL_Rect source = source_of(*blit.tile, image);
    const auto tint = [&blit](unsigned shift) { return static_cast<Uint8>(blit.tile->tint >> shift); };
    const SDL_Color colour{tint(16), tint(8), tint(0), tint(24)};
    // Corners lie on whole pixels, so that neighbouring tiles leave no seam.
    std::array<Vec, 4> at{};
    std::ranges::transform(blit.corners, at.begin(), [pixels](Vec corner) {
        return Vec{std::round(corner.x * pixels), std::round(corner.y * pixels)};
    });
    if (at[0].y == at[1].y && at[0].x == at[3].x && at[0].x <= at[2].x && at[0].y <= at[2].y) {
        const SDL_FRect target{at[0].x, at[0].y, at[2].x - at[0].x, at[2].y - at[0].y};
        SDL_SetTextureColorMod(texture, colour.r, colour.g, colour.b);
        SDL_SetTextureAlphaMod(texture, colour.a);
        SDL_RenderCopyF(renderer, texture, &source, &target);
        return;
    }
    const auto vertex = [&](Vec corner, int x, int y) {
        const auto share = [](int part, int all) {
            return std::clamp(static_cast<float>(part) / static_cast<float>(all), 0.0F, 1.0F);
        };
        return SDL_Vertex{
            {corner.x, corner.y}, colour, {share(source.x + x, image.width), share(source.y + y, image.height)}};
    };
    const std::array vertices{vertex(at[0], 0, 0), vertex(at[1], source.w, 0), vertex(at[2], source.w, source.h),
                              vertex(at[3], 0, source.h)};
    // Given both triangles at once, the software renderer takes them for an upright rectangle and loses the turn.
    for (const std::array<int, 3>& indices : {std::array{0, 1, 2}, std::array{0, 2, 3}}) {
        SDL_RenderGeometry(renderer, texture, vertices.data(), 4, indices.data(), 3);
    }
}

} // namespace

void TileTextures::Release::operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }

void TileTextures::upload(SDL_Renderer* renderer) {
    textures_.clear();
    for (const MapArt::Pixels& image : art_->images) {
        const auto& texture = textures_.emplace_back(
            SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, image.width, image.height));
        if (texture) {
            SDL_UpdateTexture(texture.get(), nullptr, image.bytes.data(), 4 * image.width);
            SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
            SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeNearest);
        }
    }
}

void TileTextures::draw(SDL_Renderer* renderer, const std::shared_ptr<const MapArt>& art, std::span<const Blit> blits,
                        float pixels) {
    if (blits.empty()) {
        return;
    }
    if (std::exchange(art_, art) != art) {
        upload(renderer);
    }
    SDL_RenderSetScale(renderer, 1, 1);
    for (const Blit& blit : blits) {
        if (SDL_Texture* texture = textures_[blit.tile->image].get()) {
            draw_blit(renderer, texture, art_->images[blit.tile->image], blit, pixels);
        }
    }
}

} // namespace populace::viewer
