include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
# Inside another project, CMAKE_INSTALL_DOCDIR is that project's own.
set(doc_dir "${CMAKE_INSTALL_DATAROOTDIR}/doc/populace")
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/populace")

set(libraries populace)
if(TARGET populace_shared)
  list(APPEND libraries populace_shared)
endif()
install(TARGETS ${libraries} EXPORT populace INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/populace TYPE INCLUDE)
install(DIRECTORY worlds DESTINATION "${CMAKE_INSTALL_DATADIR}/populace" PATTERN ".*" EXCLUDE)
install(FILES schema/world.schema.json DESTINATION "${CMAKE_INSTALL_DATADIR}/populace")
install(DIRECTORY tools/inspector DESTINATION "${CMAKE_INSTALL_DATADIR}/populace")
install(FILES README.md CHANGELOG.md LICENSE DESTINATION "${doc_dir}")
install(DIRECTORY docs examples templates DESTINATION "${doc_dir}" PATTERN build EXCLUDE PATTERN ".*" EXCLUDE)

set(compiled_in libtomlplusplus-dev libxxhash-dev libhwy-dev libfast-float-dev)
if(POPULACE_TOOLS)
  install(TARGETS populace_cli)
  list(APPEND compiled_in libcli11-dev libfmt-dev libosmium2-dev libprotozero-dev nlohmann-json3-dev)
  if(TARGET populace_viewer)
    list(APPEND compiled_in libimgui-dev)
  endif()
endif()
# The binaries contain code from these libraries' headers, so their notices go along where the system has them.
foreach(package IN LISTS compiled_in)
  install(FILES "/usr/share/doc/${package}/copyright" DESTINATION "${doc_dir}/third-party" RENAME ${package} OPTIONAL)
endforeach()

# The libraries depend on no other package, so the exported targets are the whole configuration.
install(EXPORT populace NAMESPACE populace:: FILE populaceTargets.cmake DESTINATION "${package_dir}")
file(CONFIGURE OUTPUT package/populaceConfig.cmake
  CONTENT [[include("${CMAKE_CURRENT_LIST_DIR}/populaceTargets.cmake")
]] @ONLY)
write_basic_package_version_file(package/populaceConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/package/populaceConfig.cmake"
  "${PROJECT_BINARY_DIR}/package/populaceConfigVersion.cmake" DESTINATION "${package_dir}")

# The pkg-config file finds the prefix from its own place, so an installed tree can be moved.
block()
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" OUTPUT_VARIABLE up)
  set(pc_prefix "\${pcfiledir}/${up}")
  # Appending an absolute folder replaces what is before it.
  cmake_path(APPEND pc_libdir "\${prefix}" "${CMAKE_INSTALL_LIBDIR}")
  cmake_path(APPEND pc_includedir "\${prefix}" "${CMAKE_INSTALL_INCLUDEDIR}")
  list(TRANSFORM populace_cxx_runtime PREPEND -l REGEX "^[^-/]")
  list(JOIN populace_cxx_runtime " " pc_runtime)
  configure_file(cmake/populace.pc.in package/populace.pc @ONLY)
endblock()
install(FILES "${PROJECT_BINARY_DIR}/package/populace.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
