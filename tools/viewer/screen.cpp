// Feeds SDL's events to ImGui, and renders the picture and the panels with SDL's renderer.
#include "viewer/screen.hpp"

#include "common/failure.hpp"
#include "viewer/imgui_versions.hpp"

#include <SDL.h>
#include <filesystem>
#include <imgui.h>
#include <stb_image_write.h>

namespace populace::viewer {
namespace {

constexpr std::array fonts{"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
                           "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf"};
/// The Unicode ranges for Latin, Greek, Cyrillic and punctuation.
constexpr std::array<ImWchar, 9> glyphs{0x20, 0x24F, 0x370, 0x52F, 0x1E00, 0x1EFF, 0x2010, 0x2027, 0};

[[noreturn]] void fail_to_draw() { throw tools::Failure(std::string("the viewer cannot draw: ") + SDL_GetError()); }

template <class Thing> Thing* made(Thing* thing) {
    if (thing == nullptr) {
        fail_to_draw();
    }
    return thing;
}

/// Sends an event to ImGui. Returns false after a press or a release, which must last a frame to be noticed.
bool pass_on(const SDL_Event& event) {
    switch (event.type) {
    case SDL_MOUSEMOTION:
        send_mouse_position({static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)});
        break;
    case SDL_MOUSEWHEEL: send_mouse_wheel(static_cast<float>(event.wheel.y)); break;
    case SDL_TEXTINPUT: ImGui::GetIO().AddInputCharactersUTF8(event.text.text); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        send_mouse_position({static_cast<float>(event.button.x), static_cast<float>(event.button.y)});
        send_mouse_button(event.button.button == SDL_BUTTON_RIGHT ? 1 : 0, event.type == SDL_MOUSEBUTTONDOWN);
        return false;
    case SDL_KEYDOWN:
    case SDL_KEYUP: send_key(event.key); return event.key.repeat != 0;
    case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_LEAVE) {
            send_mouse_position({-FLT_MAX, -FLT_MAX});
        }
        break;
    default: break;
    }
    return true;
}

void clear_to(SDL_Renderer* renderer, Colour colour) {
    const auto byte = [](float part) { return static_cast<Uint8>(std::lround(part * 255)); };
    SDL_SetRenderDrawColor(renderer, byte(colour.r), byte(colour.g), byte(colour.b), 255);
    SDL_RenderClear(renderer);
}

void set_style(ImGuiStyle& style) {
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = 3;
    style.WindowBorderSize = 0;
    style.ItemSpacing = {6, 3};
    style.Colors[ImGuiCol_WindowBg] = ImColor(26, 29, 36, 238);
    style.Colors[ImGuiCol_Text] = ImColor(236, 234, 226);
    style.Colors[ImGuiCol_TextDisabled] = ImColor(160, 165, 172);
    for (const ImGuiCol part : {ImGuiCol_FrameBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}) {
        style.Colors[part] = ImColor(46, 51, 62);
    }
    style.Colors[ImGuiCol_Button] = style.Colors[ImGuiCol_Header] = ImColor(58, 67, 84);
}

} // namespace

void Screen::Release::operator()(SDL_Window* window) const {
    SDL_DestroyWindow(window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}
void Screen::Release::operator()(SDL_Surface* surface) const { SDL_FreeSurface(surface); }
void Screen::Release::operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
void Screen::Release::operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
void Screen::Release::operator()(ImGuiContext* context) const { ImGui::DestroyContext(context); }

Screen::Screen(Kind kind, int width, int height, const std::string& title) : width_(width), height_(height) {
    if (kind == Kind::window) {
        open_window(title);
    } else {
        surface_.reset(made(SDL_CreateRGBSurfaceWithFormat(0, 2 * width, 2 * height, 32, SDL_PIXELFORMAT_XRGB8888)));
        renderer_.reset(made(SDL_CreateSoftwareRenderer(surface_.get())));
    }
    context_.reset(ImGui::CreateContext());
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    set_up_input();
    set_style(ImGui::GetStyle());
    load_font();
}

void Screen::open_window(const std::string& title) {
    // Without a display, SDL falls back on an invisible driver, which is refused unless the user chose it.
    const bool chosen = SDL_GetHint(SDL_HINT_VIDEODRIVER) != nullptr;
    const bool named = SDL_getenv("DISPLAY") != nullptr || SDL_getenv("WAYLAND_DISPLAY") != nullptr;
    const bool tried = chosen || named || std::string_view(SDL_GetPlatform()) != "Linux";
    const std::string_view driver = tried && SDL_InitSubSystem(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : "";
    if (driver.empty() || (!chosen && (driver == "offscreen" || driver == "dummy"))) {
        throw tools::Failure("there is no display to open a window on; run this on a desktop, or write a picture with "
                             "--screenshot FILE.png");
    }
    for (const int samples : {4, 0}) {
        SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0 ? 1 : 0);
        SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
        const Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | (samples > 0 ? SDL_WINDOW_OPENGL : 0);
        if (!window_) {
            window_.reset(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width_,
                                           height_, flags));
        }
    }
    renderer_.reset(made(SDL_CreateRenderer(made(window_.get()), -1, SDL_RENDERER_PRESENTVSYNC)));
    SDL_SetWindowMinimumSize(window_.get(), 320, 200);
    int across = 0;
    SDL_GetRendererOutputSize(renderer_.get(), &across, nullptr);
    SDL_GetWindowSize(window_.get(), &width_, &height_);
    pixels_ = static_cast<float>(across) / static_cast<float>(width_);
}

void Screen::load_font() {
    ImGuiIO& io = ImGui::GetIO();
    const float scale = set_up_fonts(pixels_);
    ImFontConfig config;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    config.SizePixels = 13 * scale;
    const auto font = std::ranges::find_if(fonts, [](const char* path) { return std::filesystem::exists(path); });
    // The first font is for the panels and bubbles, and the second for names on the picture.
    for (const float size : {15.0F, 13.0F}) {
        if (font != fonts.end()) {
            io.Fonts->AddFontFromFileTTF(*font, size * scale, &config, glyphs.data());
        } else {
            io.Fonts->AddFontDefault(&config);
        }
    }
    // Textured lines need filtering, which the software renderer lacks.
    io.Fonts->Flags |= ImFontAtlasFlags_NoBakedLines;
    update_fonts();
}

void Screen::update_fonts() {
    if (!update_font_textures(renderer_.get())) {
        fail_to_draw();
    }
}

bool Screen::begin_frame(float seconds) {
    ImGuiIO& io = ImGui::GetIO();
    bool open = true;
    if (window_) {
        SDL_PumpEvents();
        SDL_Event event{};
        while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0 && pass_on(event)) {
            open = open && event.type != SDL_QUIT;
        }
        const std::pair before(width_, height_);
        SDL_GetWindowSize(window_.get(), &width_, &height_);
        if (before != std::pair(width_, height_)) {
            lights_.reset();
        }
    }
    io.DisplaySize = {static_cast<float>(width_), static_cast<float>(height_)};
    io.DeltaTime = std::max(seconds, 1e-4F);
    ImGui::NewFrame();
    return open;
}

void Screen::draw(const Mesh& mesh, float scale) {
    SDL_RenderSetScale(renderer_.get(), scale, scale);
    if (!mesh.indices.empty()) {
        const Mesh::Vertex& first = mesh.vertices.front();
        SDL_RenderGeometryRaw(renderer_.get(), nullptr, &first.at.x, sizeof(first),
                              static_cast<const SDL_Color*>(static_cast<const void*>(&first.colour)), sizeof(first),
                              nullptr, 0, static_cast<int>(mesh.vertices.size()), mesh.indices.data(),
                              static_cast<int>(mesh.indices.size()), sizeof(int));
    }
}

void Screen::draw_lights(const Picture& picture) {
    SDL_Renderer* renderer = renderer_.get();
    if (!lights_) {
        lights_.reset(
            made(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_XRGB8888, SDL_TEXTUREACCESS_TARGET, width_, height_)));
        SDL_SetTextureBlendMode(lights_.get(), SDL_BLENDMODE_MOD);
        SDL_SetTextureScaleMode(lights_.get(), SDL_ScaleModeLinear);
    }
    SDL_SetRenderTarget(renderer, lights_.get());
    clear_to(renderer, picture.ambient);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_ADD);
    draw(picture.spill, 1);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_NONE);
    draw(picture.roofs, 1);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_ADD);
    draw(picture.lights, 1);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderTarget(renderer, nullptr);
    SDL_RenderSetScale(renderer, 1, 1);
    SDL_RenderCopy(renderer, lights_.get(), nullptr, nullptr);
}

void Screen::draw_panels() {
    update_fonts();
    SDL_RenderSetScale(renderer_.get(), pixels_, pixels_);
    for (const ImDrawList* list : draw_lists()) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const ImVec4 box = command.ClipRect;
            const SDL_Rect clip{static_cast<int>(box.x), static_cast<int>(box.y), static_cast<int>(box.z - box.x),
                                static_cast<int>(box.w - box.y)};
            if (command.ElemCount == 0 || clip.w <= 0 || clip.h <= 0) {
                continue;
            }
            const ImDrawVert& first = list->VtxBuffer.Data[command.VtxOffset];
            SDL_RenderSetClipRect(renderer_.get(), &clip);
            SDL_RenderGeometryRaw(
                renderer_.get(), texture_of(command), &first.pos.x, sizeof(first),
                static_cast<const SDL_Color*>(static_cast<const void*>(&first.col)), sizeof(first), &first.uv.x,
                sizeof(first), list->VtxBuffer.Size - static_cast<int>(command.VtxOffset),
                list->IdxBuffer.Data + command.IdxOffset, static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
        }
    }
    SDL_RenderSetClipRect(renderer_.get(), nullptr);
}

void Screen::draw(const Picture& picture) {
    SDL_SetRenderDrawBlendMode(renderer_.get(), SDL_BLENDMODE_BLEND);
    clear_to(renderer_.get(), picture.backdrop);
    draw(picture.base, pixels_);
    tiles_.draw(renderer_.get(), picture.art, picture.underfoot, pixels_);
    draw(picture.scene, pixels_);
    tiles_.draw(renderer_.get(), picture.art, picture.overhead, pixels_);
    if (picture.ambient.r + picture.ambient.g + picture.ambient.b < 3) {
        draw_lights(picture);
    }
    draw(picture.over, pixels_);
    draw_panels();
    SDL_RenderFlush(renderer_.get());
}

void Screen::present() { SDL_RenderPresent(renderer_.get()); }

std::string Screen::png() const {
    const auto columns = static_cast<std::size_t>(width_);
    const auto pitch = static_cast<std::size_t>(made(surface_.get())->pitch) / 4;
    const auto* large = static_cast<const Uint32*>(surface_->pixels);
    std::vector<std::uint8_t> bytes;
    for (std::size_t i = 0; i < columns * static_cast<std::size_t>(height_); ++i) {
        const Uint32* four = large + (2 * (i / columns) * pitch) + (2 * (i % columns));
        for (const unsigned shift : {16U, 8U, 0U}) {
            const auto part = [&](std::size_t at) { return (four[at] >> shift) & 0xFFU; };
            bytes.push_back(static_cast<std::uint8_t>((part(0) + part(1) + part(pitch) + part(pitch + 1) + 2) / 4));
        }
    }
    std::string file;
    const auto append = [](void* text, void* data, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    if (stbi_write_png_to_func(append, &file, width_, height_, 3, bytes.data(), 3 * width_) == 0) {
        throw std::bad_alloc();
    }
    return file;
}

} // namespace populace::viewer
