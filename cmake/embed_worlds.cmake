# Writes OUTPUT, a C++ file that holds each .toml file in the folders of WORLDS.
file(GLOB files RELATIVE "${WORLDS}" "${WORLDS}/*/*.toml")
set(rows "")
foreach(file IN LISTS files)
  get_filename_component(world "${file}" DIRECTORY)
  get_filename_component(name "${file}" NAME)
  file(READ "${WORLDS}/${file}" text)
  string(APPEND rows "{\"${world}\", \"${name}\", R\"world(${text})world\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"common/worlds.hpp\"

std::span<const populace::tools::EmbeddedFile> populace::tools::embedded_files() {
static constexpr EmbeddedFile files[] = {
${rows}};
return files;
}
")
