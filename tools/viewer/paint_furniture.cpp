// Draws furniture from above, from a table of the parts of each piece.
#include "viewer/painting.hpp"

namespace populace::viewer {
namespace {

/// A box or an oval of one piece. Its extent is in shares of the piece, from -1 to 1 across and from its back to its
/// front.
struct Part {
    enum class Form : std::uint8_t { box, oval, goods, fire };

    std::string_view piece;
    std::array<float, 4> extent;
    std::uint32_t colour;
    Form form = Form::box;
};

using Form = Part::Form;
constexpr std::array<float, 4> all_over{-1, -1, 1, 1};
constexpr std::uint32_t oak = 0x9A6C42;
constexpr std::uint32_t walnut = 0x6B4A32;
constexpr std::uint32_t pine = 0xD2A96E;
constexpr std::uint32_t linen = 0xF4EFE2;
constexpr std::uint32_t enamel = 0xF2F4F4;
constexpr std::uint32_t steel = 0xA4ACB4;
constexpr std::uint32_t soot = 0x30323A;
constexpr std::uint32_t brick = 0x8C7C72;
constexpr std::uint32_t bathwater = 0xA8D0E0;
/// This stands for a colour of cloth that differs from piece to piece.
constexpr std::uint32_t dyed = 0;
constexpr std::array<std::uint32_t, 6> dyes{0xB8544C, 0x4C78A8, 0x5C9070, 0xD0A048, 0x8870A0, 0x5898A0};

/// The first part of a piece also casts its shadow.
constexpr auto parts = std::to_array<Part>({
    {"bed", all_over, walnut},
    {"bed", {-0.88F, -0.9F, 0.88F, 0.96F}, linen},
    {"bed", {-0.6F, -0.84F, 0.6F, -0.54F}, 0xFFFFFF},
    {"bed", {-0.92F, -0.38F, 0.92F, 0.96F}, dyed},
    {"double_bed", all_over, walnut},
    {"double_bed", {-0.93F, -0.9F, 0.93F, 0.96F}, linen},
    {"double_bed", {-0.82F, -0.84F, -0.1F, -0.54F}, 0xFFFFFF},
    {"double_bed", {0.1F, -0.84F, 0.82F, -0.54F}, 0xFFFFFF},
    {"double_bed", {-0.95F, -0.38F, 0.95F, 0.96F}, dyed},
    {"table", all_over, oak},
    {"table", {-0.9F, -0.86F, 0.9F, 0.86F}, 0xB07E4E},
    {"small_table", all_over, oak},
    {"small_table", {-0.88F, -0.78F, 0.88F, 0.78F}, 0xB07E4E},
    {"armchair", {-0.85F, -0.9F, 0.85F, 0.8F}, dyed},
    {"armchair", {-0.52F, -0.4F, 0.52F, 0.85F}, 0xE4D8C0},
    {"chair", {-0.8F, -0.8F, 0.8F, 0.8F}, oak},
    {"chair", {-0.85F, -0.95F, 0.85F, -0.55F}, walnut},
    {"sofa", all_over, dyed},
    {"sofa", {-0.82F, -0.4F, -0.02F, 0.95F}, 0xE4D8C0},
    {"sofa", {0.02F, -0.4F, 0.82F, 0.95F}, 0xE4D8C0},
    {"television", {-1, -1, 1, 0.7F}, walnut},
    {"television", {-0.9F, -0.6F, 0.9F, 0.1F}, soot},
    {"television", {-0.8F, -0.1F, 0.8F, 0.25F}, 0x78B4DC},
    {"stove", all_over, enamel},
    {"stove", {-0.85F, -0.8F, 0.85F, 0.7F}, soot},
    {"stove", {-0.7F, -0.55F, -0.1F, 0.45F}, 0x70747C, Form::oval},
    {"stove", {0.1F, -0.55F, 0.7F, 0.45F}, 0xB85838, Form::oval},
    {"sink", all_over, enamel},
    {"sink", {-0.7F, -0.55F, 0.7F, 0.75F}, bathwater, Form::oval},
    {"sink", {-0.1F, -0.9F, 0.1F, -0.2F}, 0x70747C},
    {"basin", {-0.9F, -1, 0.9F, 0.8F}, enamel, Form::oval},
    {"basin", {-0.6F, -0.6F, 0.6F, 0.5F}, bathwater, Form::oval},
    {"shower", all_over, enamel},
    {"shower", {-0.82F, -0.82F, 0.82F, 0.82F}, bathwater},
    {"shower", {-0.15F, -0.15F, 0.15F, 0.15F}, 0x70747C, Form::oval},
    {"toilet", {-0.8F, -1, 0.8F, -0.45F}, enamel},
    {"toilet", {-0.7F, -0.6F, 0.7F, 1}, enamel, Form::oval},
    {"toilet", {-0.4F, -0.25F, 0.4F, 0.7F}, bathwater, Form::oval},
    {"wardrobe", all_over, walnut},
    {"wardrobe", {-0.92F, -0.8F, -0.04F, 0.8F}, 0x825A3A},
    {"wardrobe", {0.04F, -0.8F, 0.92F, 0.8F}, 0x825A3A},
    {"bookcase", all_over, walnut},
    {"bookcase", {-0.9F, -0.5F, 0.9F, 0.8F}, dyed, Form::goods},
    {"desk", all_over, pine},
    {"desk", {-0.4F, -0.75F, 0.4F, -0.3F}, soot},
    {"desk", {-0.3F, 0.05F, 0.3F, 0.65F}, linen},
    {"school_desk", {-0.92F, -0.92F, 0.92F, 0.92F}, pine},
    {"school_desk", {-0.4F, -0.4F, 0.4F, 0.6F}, linen},
    {"blackboard", {-1, -1, 1, 0.3F}, oak},
    {"blackboard", {-0.95F, -0.8F, 0.95F, 0.1F}, 0x2E4C3C},
    {"blackboard", {-0.6F, -0.42F, 0.2F, -0.3F}, linen},
    {"counter", all_over, oak},
    {"counter", {-0.96F, -0.8F, 0.96F, 0.8F}, pine},
    {"counter", {0.45F, -0.6F, 0.8F, 0.4F}, 0x50586C},
    {"shelf", all_over, 0x8C8478},
    {"shelf", {-0.92F, -0.7F, 0.92F, 0.7F}, dyed, Form::goods},
    {"bar", all_over, 0x50341F},
    {"bar", {-0.97F, -0.6F, 0.97F, 0.8F}, 0x84542E},
    {"bar", {-0.25F, -0.9F, 0.25F, -0.3F}, dyed, Form::goods},
    {"stool", {-0.75F, -0.75F, 0.75F, 0.75F}, walnut, Form::oval},
    {"stool", {-0.55F, -0.55F, 0.55F, 0.55F}, 0xA8544C, Form::oval},
    {"machine", {-0.9F, -1, 0.9F, 1}, steel},
    {"machine", {-0.6F, -0.5F, 0.6F, 0.9F}, soot},
    {"machine", {-0.5F, -0.9F, 0.5F, -0.65F}, 0x78B4DC},
    {"mat", {-0.9F, -0.95F, 0.9F, 0.95F}, dyed},
    {"pew", all_over, oak},
    {"pew", {-1, -1, 1, -0.5F}, walnut},
    {"lectern", {-0.85F, -0.85F, 0.85F, 0.85F}, walnut},
    {"lectern", {-0.55F, -0.45F, 0.55F, 0.5F}, linen},
    {"exhibit", {-0.9F, -0.9F, 0.9F, 0.9F}, 0xE0DCD2},
    {"exhibit", {-0.5F, -0.5F, 0.5F, 0.5F}, dyed, Form::oval},
    {"anvil", {-0.8F, -0.9F, 0.8F, 0.9F}, walnut, Form::oval},
    {"anvil", {-0.95F, -0.2F, 0, 0.2F}, 0x50545C},
    {"anvil", {-0.45F, -0.45F, 0.8F, 0.45F}, 0x60666E},
    {"forge", all_over, brick},
    {"forge", {-0.7F, -0.6F, 0.7F, 0.75F}, soot},
    {"forge", {-0.45F, -0.35F, 0.45F, 0.55F}, 0xF08030, Form::fire},
    {"oven", all_over, 0xA86448},
    {"oven", {-0.85F, -0.9F, 0.85F, 0.7F}, 0xC07C58, Form::oval},
    {"oven", {-0.4F, 0.45F, 0.4F, 1}, soot},
    {"oven", {-0.25F, 0.55F, 0.25F, 0.95F}, 0xF08030, Form::fire},
    {"loom", all_over, walnut},
    {"loom", {-0.8F, -0.8F, 0.8F, 0}, linen},
    {"loom", {-0.8F, 0, 0.8F, 0.8F}, dyed},
    {"workbench", all_over, 0xB08850},
    {"workbench", {-0.7F, -0.3F, -0.1F, -0.05F}, walnut},
    {"workbench", {-0.25F, -0.6F, -0.05F, 0.25F}, 0x60666E},
    {"workbench", {0.25F, -0.4F, 0.8F, 0.5F}, 0xE4CC98},
    {"stall", all_over, walnut},
    {"stall", {-0.9F, -0.92F, 0.9F, 1}, 0xDCC070},
    {"stall", {-0.7F, -0.9F, 0.7F, -0.6F}, 0x8CA050},
    {"barrel", {-0.95F, -0.95F, 0.95F, 0.95F}, 0x50483C, Form::oval},
    {"barrel", {-0.75F, -0.75F, 0.75F, 0.75F}, oak, Form::oval},
    {"chest", {-0.95F, -0.9F, 0.95F, 0.85F}, 0x825A3A},
    {"chest", {-0.6F, -0.9F, -0.45F, 0.85F}, 0x50483C},
    {"chest", {0.45F, -0.9F, 0.6F, 0.85F}, 0x50483C},
    {"hearth", all_over, brick},
    {"hearth", {-0.65F, -0.6F, 0.65F, 1}, soot},
    {"hearth", {-0.4F, -0.4F, 0.4F, 0.8F}, 0xF08030, Form::fire},
    {"rug", all_over, dyed},
    {"rug", {-0.8F, -0.75F, 0.8F, 0.75F}, 0xE4D8C0},
    {"rug", {-0.7F, -0.62F, 0.7F, 0.62F}, dyed},
});

constexpr std::array<Part, 1> plain_box{{{"", all_over, 0xA89880}}};

void paint_part(Brush& brush, const Oblong& piece, const Part& part, Colour colour, Vec offset) {
    const auto [left, back, right, front] = part.extent;
    const Oblong own{piece.at((left + right) / 2, (back + front) / 2) + offset, piece.across * ((right - left) / 2),
                     piece.ahead * ((front - back) / 2)};
    if (part.form == Form::box || part.form == Form::goods) {
        brush.quad(own.at(-1, -1), own.at(1, -1), own.at(1, 1), own.at(-1, 1), colour);
        return;
    }
    constexpr int sides = 12;
    for (int side = 0; side < sides; ++side) {
        const Vec from = toward(static_cast<float>(side) * 2 * pi / sides);
        const Vec to = toward(static_cast<float>(side + 1) * 2 * pi / sides);
        brush.triangle(own.centre, own.at(from.x, from.y), own.at(to.x, to.y), colour);
    }
}

/// Draws a row of books or wares in many colours.
void paint_goods(Brush& brush, const Oblong& piece, const Part& part, float luck) {
    const float left = part.extent[0];
    const float width = part.extent[2] - left;
    const int count = std::max(static_cast<int>(length(piece.across) * width / 0.17F), 1);
    for (int i = 0; i < count; ++i) {
        Part one = part;
        one.extent[0] = left + (width * static_cast<float>(i) / static_cast<float>(count));
        one.extent[2] = one.extent[0] + (0.8F * width / static_cast<float>(count));
        paint_part(brush, piece, one, pick(dyes, chance(i, std::llround(luck * 1000))) * 1.15F, {});
    }
}

} // namespace

void paint_furniture(Easel& easel, const Cutaway::Piece& piece) {
    const auto first = std::ranges::find(parts, piece.name, &Part::piece);
    const auto last = std::find_if(first, parts.end(), [&piece](const Part& part) { return part.piece != piece.name; });
    const std::span<const Part> own =
        first != last ? std::span<const Part>(first, last) : std::span<const Part>(plain_box);
    const float luck = chance(std::llround(piece.shape.centre.x * 4), std::llround(piece.shape.centre.y * 4), 31);
    if (piece.name != "rug" && piece.name != "mat") {
        paint_part(easel.scene, piece.shape, own.front(), ink.faded(0.3F), {0.02F, 0.08F});
    }
    for (const Part& part : own) {
        if (part.form == Form::goods) {
            paint_goods(easel.scene, piece.shape, part, luck);
        } else if (part.form == Form::fire) {
            const float flicker = 0.5F + (0.5F * std::sin((easel.time * 7) + (luck * 40)));
            paint_part(easel.scene, piece.shape, part, mix(rgb(part.colour), flame, flicker), {});
            easel.lights.glow(piece.shape.centre, 1.6F, rgb(part.colour).faded(0.6F * easel.sky.dark));
        } else {
            paint_part(easel.scene, piece.shape, part, part.colour == dyed ? pick(dyes, luck) : rgb(part.colour), {});
        }
    }
}

} // namespace populace::viewer
