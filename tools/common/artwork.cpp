// Stores an artwork as a line of text and then little-endian lists, each after its length.
#include "common/artwork.hpp"

#include "common/failure.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace populace::tools {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view artwork_mark = "Populace artwork 1\n";

template <class Value> void pack(std::string& bytes, const Value& value) {
    const auto raw = std::bit_cast<std::array<char, sizeof(Value)>>(value);
    bytes.append(raw.data(), raw.size());
}

template <class List> void pack_list(std::string& bytes, const List& list) {
    pack(bytes, static_cast<std::uint32_t>(list.size()));
    for (const auto& item : list) {
        pack(bytes, item);
    }
}

class Unpacker {
public:
    explicit Unpacker(const File& file) : file_(&file), rest_(file.bytes) {
        expect(rest_.starts_with(artwork_mark));
        rest_.remove_prefix(artwork_mark.size());
    }

    void expect(bool sound) const {
        if (!sound) {
            throw Failure(file_->name + ": this picture is damaged, or from another release; import the map again");
        }
    }

    template <class Value> void take(Value& value) {
        std::array<char, sizeof(Value)> raw{};
        expect(rest_.size() >= raw.size());
        rest_.remove_prefix(rest_.copy(raw.data(), raw.size()));
        value = std::bit_cast<Value>(raw);
    }

    std::size_t take_length(std::size_t bytes_each) {
        std::uint32_t length = 0;
        take(length);
        expect(length <= rest_.size() / bytes_each);
        return length;
    }

    template <class List> void take_list(List& list) {
        list.resize(take_length(sizeof(typename List::value_type)));
        for (auto& item : list) {
            take(item);
        }
    }

private:
    const File* file_;
    std::string_view rest_;
};

bool are_lengths(const auto& numbers) {
    return std::ranges::all_of(numbers, [](float each) { return std::abs(each) <= 1e7F; });
}

} // namespace

std::string artwork_bytes(const Artwork& artwork) {
    std::string bytes(artwork_mark);
    pack(bytes, artwork.axes);
    pack(bytes, artwork.background);
    pack(bytes, static_cast<std::uint32_t>(artwork.images.size()));
    for (const Artwork::Image& image : artwork.images) {
        pack(bytes, image.mask);
        pack_list(bytes, image.bytes);
    }
    pack_list(bytes, artwork.tiles);
    pack_list(bytes, artwork.sprites);
    pack_list(bytes, artwork.cells);
    return bytes;
}

Artwork read_artwork(const File& file) {
    Unpacker in(file);
    Artwork artwork;
    in.take(artwork.axes);
    in.take(artwork.background);
    artwork.images.resize(in.take_length(2 * sizeof(std::uint32_t)));
    for (Artwork::Image& image : artwork.images) {
        in.take(image.mask);
        in.take_list(image.bytes);
    }
    in.take_list(artwork.tiles);
    in.take_list(artwork.sprites);
    in.take_list(artwork.cells);

    const auto [xx, xy, yx, yy] = artwork.axes;
    in.expect(are_lengths(artwork.axes) && std::abs((xx * yy) - (xy * yx)) > 1e-12F);
    for (const Artwork::Tile& tile : artwork.tiles) {
        in.expect(tile.image < artwork.images.size() && are_lengths(tile.source) && are_lengths(tile.across) &&
                  are_lengths(tile.down));
    }
    for (const Artwork::Sprite& sprite : artwork.sprites) {
        in.expect(sprite.tile < artwork.tiles.size() && are_lengths(sprite.at));
    }
    for (const Artwork::Cell& cell : artwork.cells) {
        in.expect(cell.material <= Artwork::Material::building);
    }
    return artwork;
}

} // namespace populace::tools
