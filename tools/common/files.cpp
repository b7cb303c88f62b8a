// File input and atomic output, with care for links, permissions and the standard streams.
#include "common/files.hpp"

#include "common/drafts.hpp"
#include "common/failure.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <list>
#include <unistd.h>
#include <utility>

namespace populace::tools {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t world_mib = 64;

std::string last_error() { return std::error_code(errno, std::generic_category()).message(); }

/// Creates a folder and any missing parents, and removes them again unless `keep` is called.
class NewFolders {
public:
    explicit NewFolders(const fs::path& path) {
        std::error_code error;
        const auto held = put_off_signals();
        if (path.has_relative_path() && path.has_parent_path() && !fs::exists(path.parent_path(), error)) {
            above_ = std::make_unique<NewFolders>(path.parent_path());
        }
        if (fs::create_directory(path, error)) {
            own_.emplace(path);
        } else if (error) {
            throw Failure(
                fmt::format("{}: cannot make this folder ({}); choose another", path.string(), error.message()));
        }
    }

    void keep() {
        if (own_) {
            own_->keep();
        }
        if (above_) {
            above_->keep();
        }
    }

private:
    std::unique_ptr<NewFolders> above_;
    std::optional<Provisional> own_; ///< Declared last, so that it is removed before its parents.
};

/// Returns the descriptor that a path such as /dev/stdout names. If a redirected stream were opened again by path, what
/// the program prints would overwrite the output.
std::optional<int> standard_stream(std::string_view path) {
    if (path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1") {
        return STDOUT_FILENO;
    }
    if (path == "/dev/stderr" || path == "/dev/fd/2" || path == "/proc/self/fd/2") {
        return STDERR_FILENO;
    }
    return std::nullopt;
}

/// Follows links to the file that a write would reach, even if that file does not exist yet. For a loop of links, the
/// result is still a link.
fs::path destination_of(const std::string& path) {
    constexpr int most_links = 40;
    std::error_code ignored;
    fs::path target = fs::absolute(path);
    for (int links = 0; links < most_links && fs::is_symlink(target, ignored); ++links) {
        target = target.parent_path() / fs::read_symlink(target, ignored);
    }
    const fs::path folder = fs::weakly_canonical(target.parent_path(), ignored);
    return folder.empty() ? target : folder / target.filename();
}

} // namespace

bool is_world_file(const fs::directory_entry& entry) {
    std::string extension = entry.path().extension().string();
    std::ranges::transform(extension, extension.begin(),
                           [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    return extension == ".toml" && !entry.path().filename().string().starts_with('.') && !entry.is_directory();
}

void CloseFile::operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }

std::string read_file(const std::string& path, std::size_t most_mib, std::string_view mend) {
    const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rb"));
    std::error_code unknown;
    const std::uintmax_t size = fs::file_size(path, unknown);
    const auto check_size = [&](std::uintmax_t bytes) {
        if (bytes > std::uintmax_t{most_mib} << 20U) {
            throw Failure(fmt::format("{}: this is larger than the limit of {} MiB; {}", path, most_mib, mend));
        }
    };
    std::string bytes;
    if (file && !unknown) {
        check_size(size);
        bytes.reserve(static_cast<std::size_t>(size));
    }
    std::array<char, 65'536> block{};
    while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
        bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
        check_size(bytes.size());
    }
    if (!file || std::ferror(file.get()) != 0) {
        throw Failure(fmt::format("{}: cannot read it ({}); check the path", path, last_error()));
    }
    return bytes;
}

std::vector<File> read_folder(const std::string& path) {
    std::vector<File> files;
    std::size_t total = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
        if (is_world_file(entry)) {
            files.push_back({entry.path().string(), {}});
        }
    }
    std::ranges::sort(files, {}, &File::name);
    for (File& file : files) {
        file.bytes = read_file(file.name, world_mib, "use a smaller map");
        if (total += file.bytes.size(); total > world_mib << 20U) {
            throw Failure(
                fmt::format("{}: a world's files hold at most {} MiB; use a smaller map", file.name, world_mib));
        }
    }
    return files;
}

bool same_file(const std::string& a, const std::string& b) {
    std::error_code ignored;
    return !a.empty() && !b.empty() && (!fs::exists(a, ignored) || fs::is_regular_file(a, ignored)) &&
           destination_of(a) == destination_of(b);
}

bool is_taken(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

Output::Output(std::string path) : path_(std::move(path)) {
    std::error_code ignored;
    if (const std::optional<int> stream = standard_stream(path_)) {
        file_.reset(fdopen(dup(*stream), "wb"));
    } else if (!path_.starts_with("/dev/std") && (!fs::exists(path_, ignored) || fs::is_regular_file(path_, ignored))) {
        open_draft();
    } else {
        file_.reset(std::fopen(path_.c_str(), "ab"));
    }
    if (!file_) {
        fail();
    }
}

void Output::open_draft() {
    target_ = destination_of(path_).string();
    // The file being replaced may be private, so its draft is private until `close` copies the mode.
    const mode_t mode = replaced() ? 0600U : 0666U;
    remove_stale_drafts(target_);
    const fs::path path = draft_path(target_);
    const auto held = put_off_signals();
    if (const int descriptor = create_draft(path, mode); descriptor >= 0) {
        draft_.emplace(path);
        file_.reset(fdopen(descriptor, "wb"));
    }
}

std::optional<struct stat> Output::replaced() const {
    struct stat status {};
    if (stat(target_.c_str(), &status) != 0) {
        if (errno != ENOENT) {
            fail();
        }
        return std::nullopt;
    }
    // Check by hand, since a rename ignores the target's permissions and root may write to any file.
    if ((status.st_mode & 0222U) == 0 || faccessat(AT_FDCWD, target_.c_str(), W_OK, AT_EACCESS) != 0) {
        throw Failure(fmt::format("{}: this file is read-only; make it writable, or choose another name", path_));
    }
    return status;
}

void Output::fail() const {
    throw Failure(
        fmt::format("{}: cannot write it ({}); check the folder and the space on its disk", path_, last_error()));
}

void Output::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
        fail();
    }
}

void Output::close() {
    if (std::exchange(closed_, true)) {
        return;
    }
    if (std::fflush(file_.get()) != 0) {
        fail();
    }
    if (!draft_) {
        file_.reset();
        return;
    }
    const int descriptor = fileno(file_.get());
    if (const std::optional<struct stat> earlier = replaced()) {
        // Only root may set the owner, but other users may still keep the group. Failures are ignored, since some file
        // systems have no owners or modes.
        [[maybe_unused]] const bool owned = fchown(descriptor, earlier->st_uid, earlier->st_gid) == 0 ||
                                            fchown(descriptor, static_cast<uid_t>(-1), earlier->st_gid) == 0;
        fchmod(descriptor, earlier->st_mode & 07777U);
    }
    if (fsync(descriptor) != 0) {
        fail();
    }
}

void Output::commit() {
    close();
    if (draft_) {
        if (std::rename(draft_->path().c_str(), target_.c_str()) != 0) {
            fail();
        }
        draft_->keep();
        draft_.reset();
        file_.reset();
    }
}

void write_folder(const std::string& path, const std::vector<File>& files) {
    NewFolders folders(path);
    std::list<Output> outputs;
    for (const File& file : files) {
        Output& output = outputs.emplace_back((fs::path(path) / file.name).string());
        output.write(file.bytes);
        output.close();
    }
    const auto held = put_off_signals();
    for (Output& output : outputs) {
        output.commit();
    }
    folders.keep();
}

} // namespace populace::tools
