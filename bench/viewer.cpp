// What a frame of the viewer costs as the population grows. docs/performance.md gives the method.
#include "viewer/viewer.hpp"

#include "common/worlds.hpp"

#include <ctime>
#include <fmt/core.h>

int main() {
    using namespace populace;
    constexpr int frames = 200;
    try {
        fmt::print("   people    zoom  triangles  ms a frame\n");
        for (const std::uint32_t people : {10'000U, 100'000U, 1'000'000U}) {
            viewer::Screen screen(viewer::Screen::Kind::picture, 1280, 720, "");
            const auto read = [people] { return tools::Setup{tools::find_world("city"), {}, {}, people}; };
            viewer::Viewer app({read, {}, {}}, screen);
            app.session.paused = true;
            for (const auto& [name, zoom] : {std::pair{"street", viewer::Zoom::street},
                                             {"village", viewer::Zoom::village},
                                             {"world", viewer::Zoom::world}}) {
                app.zoom_to(zoom);
                app.run_to(8 * tools::hour);
                app.frame(0.5F);
                const std::clock_t before = std::clock();
                for (int frame = 0; frame < frames; ++frame) {
                    app.frame(1.0F / 60);
                }
                fmt::print("{:>9} {:>7} {:>10} {:>11.2f}\n", people, name,
                           (app.picture().scene.indices.size() + app.picture().over.indices.size()) / 3,
                           1000 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / frames);
            }
        }
        return 0;
    } catch (const std::exception& error) {
        static_cast<void>(std::fputs(error.what(), stderr));
        return 1;
    }
}
