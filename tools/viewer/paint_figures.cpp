// Draws and animates people, and the items that they hold.
#include "viewer/painting.hpp"

namespace populace::viewer {
namespace {

constexpr std::array<std::uint32_t, 5> skins{0xF2CFAE, 0xE3B48C, 0xC68F66, 0x9A6644, 0x6E4630};
constexpr std::array<std::uint32_t, 6> hairs{0x2C2420, 0x4E3424, 0x7A4E2A, 0xC8A050, 0x9C4828, 0x33281F};
constexpr std::array<std::uint32_t, 5> umbrellas{0x30384C, 0xC04840, 0x3C6CA8, 0xE0B040, 0x3C7C60};
constexpr Colour iron = rgb(0xB4BAC2);
constexpr Colour ivory = rgb(0xFFF8E4);

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// Draws one person. Offsets are ahead, right and up in the person's own frame, as fractions of their height.
class Limbs {
public:
    Limbs(Easel& easel, const Figure& figure)
        : easel_(&easel), figure_(&figure), height_(height_of(figure, easel.scale)),
          stride_(figure.speed > 0.15F ? std::sin((easel.time * 8.5F) + (luck(0) * 7)) : 0),
          busy_(figure.speed > 0.15F || figure.animation.empty() ? 0 : std::sin((easel.time * 3.5F) + (luck(0) * 7))) {}

    void stand() {
        Brush& scene = easel_->scene;
        scene.disc(figure_->at, 0.2F * height_, ink.faded(0.22F), 0.5F);
        const bool plays_sitting =
            figure_->speed < 0.6F && (figure_->animation.starts_with("sit") || figure_->animation == "dine");
        // How far they have sat down. Someone who lies down sits first.
        const float sits =
            figure_->pose == "sit" || figure_->pose == "lie" ? figure_->settled : static_cast<float>(plays_sitting);
        for (const float side : {-1.0F, 1.0F}) {
            limb(at(0, side * 0.06F, std::lerp(0.34F, 0.16F, sits)),
                 at(std::lerp(side * stride_ * 0.17F, 0.2F, sits), side * 0.065F, 0.04F), 0.1F,
                 mix(ink, timber, luck(1)) * 1.3F);
        }
        sunk_ = 0.2F * sits;
        sunk_ += does({"bow", "cower", "stand_up"}) ? 0.1F : 0;
        sunk_ -= does({"dance", "laugh", "cheer"}) ? 0.04F * std::abs(std::sin(easel_->time * 8)) : 0;
        // Draw the limbs from back to front.
        const float far_side = figure_->facing.x > 0 ? -1 : 1;
        const bool from_behind = figure_->facing.y < -0.3F;
        if (!from_behind) {
            tail();
        }
        arm(far_side);
        if (from_behind) {
            arm(-far_side);
        }
        limb(at(0, 0, 0.41F), at(0, 0, 0.56F), 0.31F, figure_->clothes * 0.62F);
        limb(at(0, 0, 0.41F), at(0, 0, 0.56F), 0.265F, figure_->clothes);
        head(at(0.01F, 0, 0.83F + (0.012F * std::abs(stride_))), figure_->facing);
        if (from_behind) {
            tail();
        } else {
            arm(-far_side);
        }
        if (easel_->sky.rain && easel_->chart.ground == Look::town && !figure_->sheltered && !figure_->is_indoors &&
            luck(5) < 0.6F) {
            scene.disc(at(0, 0.08F, 1.02F), 0.3F * height_, pick(umbrellas, luck(6)), 0.55F);
            scene.disc(at(0, 0.08F, 1.06F), 0.17F * height_, pick(umbrellas, luck(6)) * 1.15F, 0.5F);
        }
    }

    /// Draws someone in a bed, from above. Their facing is from the head toward the feet.
    void lie_in_bed() {
        const Vec down = figure_->facing;
        const Vec pillow = figure_->at - down * 0.62F;
        const Vec neck = pillow + down * (0.14F * height_);
        const Colour cover =
            mix(figure_->clothes, white, 0.25F + (0.03F * std::sin((easel_->time * 2) + (luck(0) * 7))));
        limb(neck + down * (0.16F * height_), neck + down * (0.52F * height_), 0.37F, cover * 0.75F);
        limb(neck + down * (0.16F * height_), neck + down * (0.52F * height_), 0.32F, cover);
        const Vec fold = right_of(down) * (0.18F * height_);
        easel_->scene.line(neck - fold + down * 0.08F, neck + fold + down * 0.08F, 0.1F * height_, rgb(0xF8F4EA));
        blob(pillow, 0.14F, hair());
        blob(pillow + down * (0.035F * height_), 0.11F, skin());
    }

    /// Draws someone whose head and shoulders show over the screen of a shower.
    void shower() {
        limb(at(0, -0.08F, 0.6F), at(0, 0.08F, 0.6F), 0.18F, skin());
        head(at(0, 0, 0.83F), figure_->facing);
        const Vec foot = figure_->at + Vec{0, 0.3F};
        easel_->scene.box({{foot.x - 0.45F, figure_->at.y - (0.58F * height_)}, {foot.x + 0.45F, foot.y}},
                          rgb(0xC4E0EC));
        for (const float side : {-1.0F, 1.0F}) {
            const float rise = std::fmod((easel_->time * 0.4F) + luck(0) + (side / 4) + 1, 1.0F);
            blob(figure_->at + Vec{side * 0.22F, -0.65F - (0.4F * rise)} * height_, 0.1F,
                 white.faded(0.7F * (1 - rise)));
        }
    }

    void lie() {
        const Vec along{0.3F * height_, 0};
        const Vec middle = figure_->at - Vec{0, 0.2F * height_};
        if (!figure_->dead) {
            limb(middle - along * 1.1F, middle + along * 0.9F, 0.44F, ink.faded(0.15F));
        }
        head(middle - along, {0, 1});
        limb(middle - along * 0.1F, middle + along * 0.8F, 0.32F, figure_->clothes * (figure_->dead ? 0.6F : 1));
    }

    /// Draws an infant in a sling, on the chest of whoever stands there, or on their back if they face away.
    void be_carried() {
        const float adult = height_ / figure_->size;
        const Vec chest = figure_->at + Vec{0.13F * figure_->facing.x, -0.5F} * adult;
        const Vec head = chest + Vec{figure_->facing.x < 0 ? -0.09F : 0.09F, -0.09F} * adult;
        easel_->scene.stroke(mix(head, chest, 1.6F), chest, 0.2F * adult, rgb(0xB8A888));
        easel_->scene.stroke(mix(head, chest, 1.6F), chest, 0.16F * adult, rgb(0xF4ECD8));
        easel_->scene.disc(head, 0.085F * adult, pick(skins, luck(3)));
    }

private:
    float luck(std::int64_t salt) const { return chance(figure_->seed, salt, 77); }
    Colour skin() const { return figure_->skin.value_or(pick(skins, luck(3))); }
    Colour hair() const {
        return mix(figure_->hair.value_or(pick(hairs, luck(2))), rgb(0xD8D8D4),
                   (static_cast<float>(figure_->age) - 50) / 25);
    }

    bool does(std::initializer_list<std::string_view> words) const {
        return is_among(figure_->gesture, words) || is_among(figure_->animation, words);
    }

    Vec at(float ahead, float right, float up) const {
        const Vec level = figure_->facing * ahead + right_of(figure_->facing) * right;
        return figure_->at + Vec{level.x, (level.y * 0.5F) - up + sunk_} * height_;
    }

    void limb(Vec from, Vec to, float width, Colour colour) { easel_->scene.stroke(from, to, width * height_, colour); }
    void blob(Vec centre, float radius, Colour colour, float squash = 1) {
        easel_->scene.disc(centre, radius * height_, colour, squash);
    }

    /// The tail curls to one side, so that it shows from the front too.
    void tail() {
        if (figure_->feature == Feature::tail) {
            const Vec bend = at(-0.24F, 0.2F, 0.14F + sunk_);
            limb(at(-0.08F, 0, 0.32F), bend, 0.13F, skin() * 0.85F);
            limb(bend, at(-0.42F, 0.42F + (0.08F * stride_), 0.2F + sunk_), 0.07F, skin() * 0.85F);
        }
    }

    void horned_cap(Vec centre) {
        for (const float side : {-1.0F, 1.0F}) {
            const Vec bend = centre + Vec{side * 0.23F, -0.13F} * height_;
            limb(centre + Vec{side * 0.1F, -0.1F} * height_, bend, 0.07F, ivory);
            limb(bend, centre + Vec{side * 0.25F, -0.26F} * height_, 0.045F, ivory);
        }
        blob(centre - Vec{0, 0.1F * height_}, 0.155F, iron * 0.7F, 0.6F);
    }

    void head(Vec centre, Vec facing) {
        if (luck(7) < (figure_->female ? 0.8F : 0.08F)) {
            blob(centre + Vec{-facing.x * 0.04F, 0.075F} * height_, 0.185F, hair());
        }
        blob(centre, 0.175F, hair());
        if (figure_->feature == Feature::horns) {
            horned_cap(centre);
        }
        if (facing.y < -0.55F) {
            return;
        }
        const Vec face = centre + Vec{facing.x * 0.06F, 0.04F} * height_;
        blob(face, 0.115F + (0.025F * std::max(facing.y, 0.0F)), skin());
        for (const float side : {-1.0F, 1.0F}) {
            const Vec eye = facing * 0.06F + right_of(facing) * (side * 0.055F);
            if (eye.y > -0.01F && height_ * easel_->scale > 24) {
                blob(face + Vec{eye.x * height_, 0}, 0.02F, ink);
            }
            if (eye.y > -0.01F && figure_->feature == Feature::tusks) {
                limb(face + Vec{eye.x, 0.11F} * height_, face + Vec{eye.x * 1.5F, 0.05F} * height_, 0.035F, ivory);
            }
        }
    }

    Vec hand_at(float side, bool holds) const {
        const float beat = std::sin((easel_->time * 9) + (luck(0) * 7));
        if (does({"cheer", "dance", "juggle", "cower"}) ||
            (side > 0 && does({"wave", "order", "toast", "throw", "scold"}))) {
            return at(0.08F, side * 0.24F, 0.82F + (0.08F * beat * side));
        }
        if (does({"clap", "photograph", "play", "read"})) {
            return at(0.24F, side * (does({"clap"}) ? 0.07F + (0.05F * beat) : 0.08F),
                      does({"photograph"}) ? 0.76F : 0.52F);
        }
        const bool quiet = is_among(figure_->gesture, {"", "listen", "watch", "wait"});
        const bool gestures = side > 0 && (!quiet || figure_->animation.find("talk") != std::string_view::npos);
        return holds || gestures ? at(0.17F, 0.16F, 0.46F + (0.05F * (quiet ? busy_ : beat)))
                                 : at(-side * stride_ * 0.14F, side * 0.19F, 0.38F);
    }

    void arm(float side) {
        const bool holds = side > 0 && !figure_->held.empty();
        const Vec hand = hand_at(side, holds);
        limb(at(0, side * 0.15F, 0.6F), hand, 0.08F, figure_->clothes * 0.82F);
        if (holds) {
            item(hand);
        }
        blob(hand, 0.045F, skin());
    }

    void item(Vec hand) {
        const std::string_view name = figure_->held;
        const auto from_hand = [&](float ahead, float up) { return hand + at(ahead, 0, up) - figure_->at; };
        if (name == "rod") {
            limb(hand, from_hand(0.9F, 0.5F), 0.025F, timber);
            limb(from_hand(0.9F, 0.5F), from_hand(1, -0.45F), 0.008F, white);
        } else if (is_among(name, {"spear", "pitchfork", "staff", "peel", "broom"})) {
            limb(from_hand(0, -0.42F), from_hand(0.03F, 0.6F), 0.035F, timber);
            limb(from_hand(0.03F, 0.6F), from_hand(0.035F, 0.72F), 0.06F, iron);
        } else if (is_among(name, {"axe", "pick", "hoe", "hammer", "club", "sword", "spade"})) {
            const Vec swing = toward(0.75F + (0.75F * busy_)) * 0.4F;
            limb(hand, from_hand(swing.x, swing.y), 0.04F, timber);
            limb(from_hand(swing.x, swing.y), from_hand(swing.x + (swing.y * 0.25F), swing.y - (swing.x * 0.25F)),
                 0.08F, name == "club" ? timber : iron);
        } else if (is_among(name, {"lantern", "torch", "candle"})) {
            blob(from_hand(0, -0.09F), 0.065F, flame);
            easel_->lights.glow(hand, 7, flame.faded(easel_->sky.dark));
        } else if (is_among(name, {"bowl", "tankard", "jug", "cup", "purse", "phone"})) {
            blob(from_hand(0.04F, 0.04F), 0.07F, name == "bowl" ? rgb(0xEFE6D2) : rgb(0xC89A48), 0.85F);
        } else if (is_among(name, {"guitar", "lute", "fiddle"})) {
            limb(at(0.14F, 0.05F, 0.42F), at(0.16F, -0.36F, 0.62F), 0.04F, timber * 0.7F);
            blob(at(0.14F, 0.06F, 0.42F), 0.13F, rgb(0xD08C38), 0.85F);
            blob(at(0.14F, 0.04F, 0.43F), 0.04F, ink);
        } else if (is_among(name, {"tray", "newspaper", "notebook"})) {
            blob(from_hand(0.05F, 0.05F), 0.14F, name == "tray" ? iron : rgb(0xEFEAD8), name == "tray" ? 0.4F : 0.8F);
        } else if (name == "camera") {
            limb(from_hand(0.02F, 0.02F), from_hand(0.08F, 0.02F), 0.11F, ink);
        } else if (is_among(name, {"bread", "sandwich", "hat", "stone", "seeds"})) {
            paint_item(*easel_, name, hand, height_ / 1.75F);
        } else {
            limb(from_hand(0.02F, -0.07F), from_hand(0.1F, -0.07F), 0.17F, rgb(0xB98E54));
        }
    }

    Easel* easel_;
    const Figure* figure_;
    float height_;
    float stride_; ///< `stride_` and `busy_` are animation cycles from -1 to 1, for walking and for working.
    float busy_;
    float sunk_ = 0; ///< How far the upper body is lowered, as when sitting.
};

} // namespace

bool is_lying(const Figure& figure) {
    if (figure.is_carried) {
        return false;
    }
    if (figure.pose == "lie" || (figure.pose == "sit" && !figure.dead)) {
        return figure.dead || (figure.pose == "lie" && figure.settled > 0.6F);
    }
    return figure.dead || is_among(figure.animation, {"sleep", "nap", "lie", "carried"});
}

float height_of(const Figure& figure, float scale) {
    // Indoors they are true to their furniture at any zoom, and a little shorter so as to hide less of it.
    const float adult = figure.is_indoors ? 1.45F : std::max(1.75F, std::min(22 / scale, 4.0F));
    return figure.size * adult * (figure.build == Build::person ? 1 : 0.55F);
}

void paint_figure(Easel& easel, const Figure& figure) {
    if (easel.scale < 2.8F) {
        easel.over.disc(figure.at, 2.6F / easel.scale, ink);
        easel.over.disc(figure.at, 1.9F / easel.scale, mix(figure.clothes, white, 0.45F));
    } else if (figure.build != Build::person) {
        paint_animal(easel, figure);
    } else if (figure.is_carried) {
        Limbs(easel, figure).be_carried();
    } else if (is_lying(figure) && figure.pose == "lie") {
        Limbs(easel, figure).lie_in_bed();
    } else if (is_lying(figure)) {
        Limbs(easel, figure).lie();
    } else if (figure.showers) {
        Limbs(easel, figure).shower();
    } else {
        Limbs(easel, figure).stand();
        for (int dot = 0; figure.gesture == "talk" && easel.scale > 12 && dot < 3; ++dot) {
            const Vec at = figure.at + Vec{0.2F * static_cast<float>(dot - 1), -1.1F * height_of(figure, easel.scale)};
            easel.over.disc(at, 0.085F, ink.faded(0.6F));
            easel.over.disc(at, 0.06F, white);
        }
        // A faint light keeps each person visible at night. Indoors it is for a head that shows over a dark room.
        if (figure.is_indoors) {
            easel.lights.glow(figure.at - Vec{0, 0.7F * height_of(figure, easel.scale)}, 0.7F,
                              flame.faded(0.7F * easel.sky.dark));
        } else if (!figure.sheltered) {
            easel.lights.glow(figure.at - Vec{0, 0.7F}, 1.6F, white.faded(0.3F * easel.sky.dark));
        }
    }
}

} // namespace populace::viewer
