// Text conversion, built on a small wrapper of iconv.
#include "common/encoding.hpp"

#include "common/failure.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstdint>
#include <fmt/core.h>
#include <iconv.h>

namespace populace::tools {
namespace {

constexpr const char* native_utf32 = std::endian::native == std::endian::little ? "UTF-32LE" : "UTF-32BE";

struct ByteOrderMark {
    std::string_view bytes;
    const char* encoding;
};

/// UTF-32LE is listed before UTF-16LE, because its mark begins with the UTF-16LE mark.
constexpr std::array<ByteOrderMark, 5> byte_order_marks{{{"\xEF\xBB\xBF", "UTF-8"},
                                                         {{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
                                                         {{"\0\0\xFE\xFF", 4}, "UTF-32BE"},
                                                         {"\xFF\xFE", "UTF-16LE"},
                                                         {"\xFE\xFF", "UTF-16BE"}}};

class Converter {
public:
    Converter(const std::string& from, const char* to) : handle_(open(from, to)) {}
    Converter(const Converter&) = delete;
    Converter(Converter&&) = delete;
    Converter& operator=(const Converter&) = delete;
    Converter& operator=(Converter&&) = delete;
    ~Converter() { iconv_close(handle_); }

    /// Appends to `out` up to the first invalid byte sequence, and returns how many bytes were read.
    template <class In, class Out>
    std::size_t convert(std::basic_string_view<In> in, std::basic_string<Out>& out) const {
        // iconv only reads its input, though its parameter is not const.
        char* next = static_cast<char*>(const_cast<void*>(static_cast<const void*>(in.data()))); // NOLINT(*-const-cast)
        std::size_t left = in.size() * sizeof(In);
        while (left > 0 && append(&next, &left, out)) {
        }
        // Flush the converter, which may be holding a letter back in case an accent follows.
        append(nullptr, nullptr, out);
        return (in.size() * sizeof(In)) - left;
    }

private:
    static iconv_t open(const std::string& from, const char* to) {
        // A suffix such as //IGNORE is refused, since it would silently drop characters.
        if (from.find('/') == std::string::npos) {
            if (iconv_t handle = iconv_open(to, from.c_str()); std::bit_cast<std::intptr_t>(handle) != -1) {
                return handle;
            }
        }
        throw WrongUsage(fmt::format(
            R"(--encoding: there is no encoding "{}"; use a name that iconv -l lists, such as windows-1252)", from));
    }

    /// Converts one block. Returns false at an invalid byte sequence.
    template <class Out> bool append(char** next, std::size_t* left, std::basic_string<Out>& out) const {
        const std::size_t size = out.size();
        out.resize(size + std::min<std::size_t>(left != nullptr ? *left : 0, 65'536) + 16);
        char* end = static_cast<char*>(static_cast<void*>(out.data() + size));
        std::size_t room = (out.size() - size) * sizeof(Out);
        const bool sound = iconv(handle_, next, left, &end, &room) != SIZE_MAX || errno == E2BIG;
        out.resize(out.size() - (room / sizeof(Out)));
        return sound;
    }

    iconv_t handle_;
};

} // namespace

DecodedText decode_text(std::string_view bytes, const std::string& encoding) {
    DecodedText decoded{{}, encoding.empty() ? "UTF-8" : encoding, true, !encoding.empty()};
    const auto mark = std::ranges::find_if(
        byte_order_marks, [bytes](const ByteOrderMark& each) { return bytes.starts_with(each.bytes); });
    if (mark != byte_order_marks.end()) {
        bytes.remove_prefix(mark->bytes.size());
        decoded.encoding = mark->encoding;
        decoded.declared = true;
    }
    decoded.complete = Converter(decoded.encoding, "UTF-8").convert(bytes, decoded.text) == bytes.size();
    return decoded;
}

std::u32string from_utf8(std::string_view bytes) {
    thread_local const Converter converter("UTF-8", native_utf32);
    std::u32string characters;
    for (std::size_t read = converter.convert(bytes, characters); read < bytes.size();
         read += converter.convert(bytes.substr(read), characters)) {
        characters += U'?';
        ++read;
    }
    return characters;
}

std::string to_utf8(std::u32string_view characters) {
    thread_local const Converter converter(native_utf32, "UTF-8");
    std::string bytes;
    converter.convert(characters, bytes);
    return bytes;
}

std::string with_plain_line_ends(std::string text) {
    std::size_t kept = 0;
    char before = 0;
    for (const char c : text) {
        if (c != '\n' || before != '\r') {
            text[kept++] = c == '\r' ? '\n' : c;
        }
        before = c;
    }
    text.resize(kept);
    return text;
}

} // namespace populace::tools
