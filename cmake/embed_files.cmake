# Writes OUTPUT, a C++ file in which FUNCTION returns each file that matches PATTERN in ROOT or its folders.
# Each file becomes an array of characters, since MSVC limits a string literal to 65,535 bytes.
file(GLOB files RELATIVE "${ROOT}" "${ROOT}/${PATTERN}" "${ROOT}/*/${PATTERN}")
set(arrays "")
set(rows "")
set(index 0)
foreach(file IN LISTS files)
  get_filename_component(world "${file}" DIRECTORY)
  get_filename_component(name "${file}" NAME)
  file(READ "${ROOT}/${file}" hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
  # A checkout with Windows line endings embeds the same text as any other.
  string(REPLACE "'\\x0d','\\x0a'," "'\\x0a'," bytes "${bytes}")
  string(REPLACE "'\\x0a'," "'\\x0a',\n" bytes "${bytes}")
  string(APPEND arrays "static constexpr char text_${index}[] = {\n${bytes}0};\n")
  string(APPEND rows "{\"${world}\", \"${name}\", {text_${index}, sizeof(text_${index}) - 1}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"common/worlds.hpp\"

std::span<const populace::tools::EmbeddedFile> populace::tools::${FUNCTION}() {
${arrays}static constexpr EmbeddedFile files[] = {
${rows}};
return files;
}
")
