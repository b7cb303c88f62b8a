// The window that lists the chronicle, newest year first.
#include "common/wrapper.hpp"
#include "inspector/widgets.hpp"
#include "viewer/viewer.hpp"

#include <fmt/core.h>
#include <ranges>

namespace populace::viewer {

void draw_chronicle(Viewer& viewer) {
    Session& session = viewer.session;
    const double now = session.simulation.time();
    std::uint32_t year = 0;
    for (const Chronicle::Entry& entry : std::views::reverse(session.chronicle.entries())) {
        if (entry.time > now) {
            continue;
        }
        if (std::exchange(year, entry.year) != entry.year) {
            ImGui::TextDisabled("Year %u", year);
        } else {
            ImGui::TextUnformatted("");
        }
        ImGui::SameLine(78);
        inspector::text(entry.times > 1 ? fmt::format("{} ({}\u00d7)", entry.text, entry.times) : entry.text);
        if (ImGui::IsItemClicked() &&
            (session.simulation->get_place(entry.about.place) || session.simulation->get_person(entry.about.person))) {
            session.inspector.select(entry.about);
        }
    }
    if (year == 0) {
        inspector::note("The chronicle is empty so far.");
    }
}

} // namespace populace::viewer
