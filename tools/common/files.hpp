#pragma once

#include "common/ending.hpp"

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <sys/stat.h>
#include <vector>

namespace populace::tools {

struct File {
    std::string name;
    std::string bytes;
};

/// Throws Failure, which says `mend` if the file is larger than `most_mib`.
std::string read_file(const std::string& path, std::size_t most_mib, std::string_view mend);
/// A .toml file that is not hidden.
bool is_world_file(const std::filesystem::directory_entry& entry);
/// The .toml files directly in a folder, by name, without hidden ones.
std::vector<File> read_folder(const std::string& path);
/// Whether two paths lead to the same ordinary file, or would once it exists.
bool same_file(const std::string& a, const std::string& b);
/// Whether anything has that name, even a link that leads nowhere.
bool is_taken(const std::filesystem::path& path);

struct CloseFile {
    void operator()(std::FILE* file) const;
};

/// A file that appears whole at `commit`, or not at all. It keeps the mode of a file that it replaces, follows a link,
/// and throws Failure for a read-only file. Devices and pipes are written directly.
class Output {
public:
    explicit Output(std::string path);
    Output(const Output&) = delete;
    Output(Output&&) = delete;
    Output& operator=(const Output&) = delete;
    Output& operator=(Output&&) = delete;
    ~Output() = default;

    void write(std::string_view bytes);
    /// Puts everything on the disk. Close every output before committing any, and a full disk changes none.
    void close();
    void commit();

private:
    [[noreturn]] void fail() const;
    void open_draft();
    /// The status of the file that this will replace, if there is one. Throws Failure if that is read-only.
    std::optional<struct stat> replaced() const;

    std::string path_;
    std::string target_;
    std::optional<Provisional> draft_;
    std::unique_ptr<std::FILE, CloseFile> file_; ///< A draft stays open, and so locked, until it is renamed.
    bool closed_ = false;
};

/// Writes all the files into the folder, which it makes if need be, or none of them.
void write_folder(const std::string& path, const std::vector<File>& files);

} // namespace populace::tools
