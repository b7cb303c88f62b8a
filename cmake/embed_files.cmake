# Writes OUTPUT, a C++ file in which FUNCTION gives each file that matches PATTERN in ROOT or its folders.
file(GLOB files RELATIVE "${ROOT}" "${ROOT}/${PATTERN}" "${ROOT}/*/${PATTERN}")
set(rows "")
foreach(file IN LISTS files)
  get_filename_component(world "${file}" DIRECTORY)
  get_filename_component(name "${file}" NAME)
  file(READ "${ROOT}/${file}" text)
  string(APPEND rows "{\"${world}\", \"${name}\", R\"world(${text})world\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"common/worlds.hpp\"

std::span<const populace::tools::EmbeddedFile> populace::tools::${FUNCTION}() {
static constexpr EmbeddedFile files[] = {
${rows}};
return files;
}
")
