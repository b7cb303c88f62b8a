// Copies image files as they are, and reads no more of them than their format and size.
#include "import/tiled/images.hpp"

#include "import/shared/paths.hpp"
#include "import/shared/words.hpp"

#include <fmt/core.h>

namespace populace::tools::tiled {
namespace {

constexpr std::size_t most_image_mib = 256;

/// Returns the size in an image's header, or nothing if it is in no format that the viewer reads.
std::optional<Point> size_in(std::string_view bytes) {
    const auto pair_at = [bytes](std::size_t low, std::size_t high) {
        return static_cast<double>(static_cast<unsigned char>(bytes[low]) +
                                   (256 * static_cast<unsigned char>(bytes[high])));
    };
    if (bytes.size() < 26) {
        return std::nullopt;
    }
    if (bytes.starts_with("\x89PNG")) {
        return Point{pair_at(19, 18), pair_at(23, 22)};
    }
    if (bytes.starts_with("GIF8")) {
        return Point{pair_at(6, 7), pair_at(8, 9)};
    }
    return bytes.starts_with("BM") || bytes.starts_with("\xFF\xD8") ? std::optional(Point{}) : std::nullopt;
}

} // namespace

std::optional<Images::Found> Images::find(const Image& image) {
    if (image.path.empty()) {
        return std::nullopt;
    }
    const std::string path = locate({image.named_in, {}}, image.path.substr(0, 1024)).lexically_normal().string();
    const auto [known, fresh] = known_.try_emplace({path, image.mask});
    if (fresh) {
        known->second = read(path, image);
    }
    return known->second;
}

std::optional<Images::Found> Images::read(const std::string& path, const Image& image) {
    const auto lack = [&](std::string_view cause) {
        missing.insert(fmt::format("{}, {}", shown(image.path), cause));
        return std::nullopt;
    };
    std::error_code error;
    const std::uintmax_t length = std::filesystem::file_size(path, error);
    if (error) {
        return lack("which is missing");
    }
    if (bytes_ + length > most_image_mib << 20U) {
        return lack(fmt::format("as the images may have {} MiB in all", most_image_mib));
    }
    bytes_ += length;
    std::string bytes = read_file(path, most_image_mib, "make it smaller");
    const std::optional<Point> size = size_in(bytes);
    if (!size) {
        return lack("which is not a PNG, JPEG, BMP or GIF");
    }
    artwork_->images.push_back({std::move(bytes), image.mask});
    return Found{static_cast<std::uint32_t>(artwork_->images.size() - 1), *size};
}

} // namespace populace::tools::tiled
