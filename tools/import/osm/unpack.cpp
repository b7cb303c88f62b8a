// Drives zlib and bzip2 over every stream of a file. Parallel packers write many, and libosmium reads only the first.
#include "import/osm/unpack.hpp"

#include "common/failure.hpp"

#include <bzlib.h>
#include <fmt/core.h>
#include <zlib.h>

namespace populace::tools {
namespace {

enum class Unpacked : std::uint8_t { more, all, damaged };

struct Gzip {
    using Stream = z_stream;
    static constexpr std::string_view magic = "\x1f\x8b";
    static bool start(Stream* stream) { return inflateInit2(stream, MAX_WBITS + 16) == Z_OK; }
    static void end(Stream* stream) { inflateEnd(stream); }
    static Unpacked step(Stream* stream) {
        switch (inflate(stream, Z_NO_FLUSH)) {
        case Z_OK: return Unpacked::more;
        case Z_STREAM_END: return Unpacked::all;
        default: return Unpacked::damaged;
        }
    }
};

struct Bzip2 {
    using Stream = bz_stream;
    static constexpr std::string_view magic = "BZh";
    static bool start(Stream* stream) { return BZ2_bzDecompressInit(stream, 0, 0) == BZ_OK; }
    static void end(Stream* stream) { BZ2_bzDecompressEnd(stream); }
    static Unpacked step(Stream* stream) {
        switch (BZ2_bzDecompress(stream)) {
        case BZ_OK: return stream->avail_in == 0 && stream->avail_out > 0 ? Unpacked::damaged : Unpacked::more;
        case BZ_STREAM_END: return Unpacked::all;
        default: return Unpacked::damaged;
        }
    }
};

template <typename Packing> void unpack_streams(const File& file, const std::function<void(std::string_view)>& take) {
    std::string piece(std::size_t{1} << 16U, '\0');
    for (std::string_view rest = file.bytes; rest.starts_with(Packing::magic);) {
        typename Packing::Stream stream{};
        if (!Packing::start(&stream)) {
            throw std::bad_alloc();
        }
        const std::unique_ptr<typename Packing::Stream, decltype(&Packing::end)> ending(&stream, &Packing::end);
        using Bytes = decltype(stream.next_out);
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): neither library writes to its input.
        stream.next_in = static_cast<Bytes>(static_cast<void*>(const_cast<char*>(std::to_address(rest.begin()))));
        stream.avail_in = static_cast<unsigned>(rest.size());
        for (Unpacked state = Unpacked::more; state == Unpacked::more;) {
            stream.next_out = static_cast<Bytes>(static_cast<void*>(piece.data()));
            stream.avail_out = static_cast<unsigned>(piece.size());
            state = Packing::step(&stream);
            if (state == Unpacked::damaged) {
                throw Failure(fmt::format("{}: the packed map is cut off or damaged; download it again", file.name));
            }
            take(std::string_view(piece).substr(0, piece.size() - stream.avail_out));
        }
        rest.remove_prefix(rest.size() - stream.avail_in);
    }
}

} // namespace

bool is_packed(std::string_view bytes) { return bytes.starts_with(Gzip::magic) || bytes.starts_with(Bzip2::magic); }

void unpack(const File& file, const std::function<void(std::string_view)>& take) {
    if (file.bytes.starts_with(Gzip::magic)) {
        unpack_streams<Gzip>(file, take);
    } else if (file.bytes.starts_with(Bzip2::magic)) {
        unpack_streams<Bzip2>(file, take);
    } else {
        take(file.bytes);
    }
}

} // namespace populace::tools
