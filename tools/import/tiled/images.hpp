// Finds the image files of a Tiled map.
#pragma once

#include "common/artwork.hpp"
#include "import/tiled/map.hpp"

namespace populace::tools::tiled {

/// Reads each image once, into an artwork.
class Images {
public:
    struct Found {
        std::uint32_t row = 0; ///< In `Artwork::images`.
        Point size;            ///< As the file gives it, or 0 by 0 if it is neither a PNG nor a GIF.
    };

    explicit Images(Artwork& artwork) : artwork_(&artwork) {}

    /// Returns nothing if the file is missing, too large or in no format that the viewer reads.
    std::optional<Found> find(const Image& image);

    std::set<std::string> missing; ///< For the summary, each with the cause.

private:
    std::optional<Found> read(const std::string& path, const Image& image);

    Artwork* artwork_;
    std::map<std::pair<std::string, std::uint32_t>, std::optional<Found>> known_;
    std::uintmax_t bytes_ = 0;
};

} // namespace populace::tools::tiled
