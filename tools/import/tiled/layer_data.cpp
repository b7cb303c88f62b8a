// Reads tile data as CSV or base64, with zlib, gzip or zstd compression.
#include "import/tiled/layer_data.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <zstd.h>
#include <zstd_errors.h>
#define ZLIB_CONST
#include <zlib.h>

namespace populace::tools::tiled {
namespace {

using Bytes = std::vector<unsigned char>;

struct LayerData {
    const Node* holder;
    std::size_t count;
    std::string name;

    [[noreturn]] void fail(std::string_view cause) const {
        holder->fail(fmt::format("layer {} {}; save the map again from Tiled", shown(name), cause));
    }
    [[noreturn]] void fail_as_too_long() const {
        fail(fmt::format("holds more than the {} tiles that its width and height call for", count));
    }
    void expect(std::size_t found) const {
        if (found != count) {
            fail(fmt::format("holds {} tiles, but its width and height call for {}", found, count));
        }
    }
};

std::vector<std::uint32_t> from_csv(const LayerData& layer) {
    std::vector<std::uint32_t> tiles;
    for (std::string_view rest = trimmed(layer.holder->text); !rest.empty();) {
        const std::size_t end = std::min(rest.find_first_of(",\n"), rest.size());
        const std::optional<double> number = number_in(rest.substr(0, end));
        // Some exporters write a flipped tile as a signed number.
        if (!number || *number < INT32_MIN || *number > UINT32_MAX ||
            *number != static_cast<double>(static_cast<std::int64_t>(*number))) {
            layer.fail(fmt::format("has {} as tile {}, which is not a tile's number", shown(rest.substr(0, end)),
                                   tiles.size() + 1));
        }
        if (tiles.size() == layer.count) {
            layer.fail_as_too_long();
        }
        tiles.push_back(static_cast<std::uint32_t>(static_cast<std::int64_t>(*number)));
        rest = trimmed(rest.substr(end));
        rest = trimmed(rest.substr(rest.starts_with(',') ? 1 : 0));
    }
    layer.expect(tiles.size());
    return tiles;
}

Bytes from_base64(const LayerData& layer) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Bytes bytes;
    std::uint32_t bits = 0;
    unsigned held = 0;
    for (const char& c : layer.holder->text) {
        if (const std::size_t digit = digits.find(c); digit != std::string_view::npos) {
            bits = (bits << 6U) | static_cast<std::uint32_t>(digit);
            held += 6;
        } else if (c != '=' && !trimmed({&c, 1}).empty()) {
            layer.fail(fmt::format("has {} in its base64", shown({&c, 1})));
        }
        if (held >= 8) {
            held -= 8;
            bytes.push_back(static_cast<unsigned char>(bits >> held));
        }
    }
    return bytes;
}

// Both decompressors get a buffer one byte too large, which detects surplus data without decompressing it all.

Bytes from_zlib(const Bytes& packed, const LayerData& layer) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    Bytes bytes((4 * layer.count) + 1);
    z_stream stream{};
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = bytes.data();
    stream.avail_out = static_cast<uInt>(bytes.size());
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) {
        throw std::bad_alloc();
    }
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status != Z_STREAM_END && stream.avail_out > 0) {
        layer.fail("has compressed data that is damaged or cut off");
    }
    bytes.resize(bytes.size() - stream.avail_out);
    return bytes;
}

Bytes from_zstd(const Bytes& packed, const LayerData& layer) {
    Bytes bytes((4 * layer.count) + 1);
    const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    if (ZSTD_isError(size) == 0) {
        bytes.resize(size);
    } else if (ZSTD_getErrorCode(size) != ZSTD_error_dstSize_tooSmall) {
        layer.fail("has compressed data that is damaged or cut off");
    }
    return bytes;
}

} // namespace

std::vector<std::uint32_t> decode_tiles(const Node& data, const Node& holder, std::size_t count,
                                        const std::string& layer_name) {
    const LayerData layer{&holder, count, layer_name};
    const std::string encoding = small_letters(data.word("encoding"));
    const std::string compression = small_letters(data.word("compression"));
    if (encoding.empty() || encoding == "csv") {
        return from_csv(layer);
    }
    if (encoding != "base64") {
        layer.fail(fmt::format("has the encoding {}, which is neither csv nor base64", shown(encoding)));
    }
    Bytes bytes = from_base64(layer);
    if (compression == "zlib" || compression == "gzip") {
        bytes = from_zlib(bytes, layer);
    } else if (compression == "zstd") {
        bytes = from_zstd(bytes, layer);
    } else if (!compression.empty()) {
        layer.fail(fmt::format("has the compression {}, which is none of zlib, gzip and zstd", shown(compression)));
    }
    if (bytes.size() > 4 * count) {
        layer.fail_as_too_long();
    }
    layer.expect(bytes.size() / 4);
    std::vector<std::uint32_t> tiles(count);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        tiles[i / 4] |= std::uint32_t{bytes[i]} << (8 * (i % 4));
    }
    return tiles;
}

} // namespace populace::tools::tiled
