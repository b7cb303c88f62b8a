# Run by cpack on the staged files. Their folders have the packager's umask, which may shut out other users.
if(CMAKE_HOST_UNIX)
  execute_process(COMMAND find "${CPACK_TEMPORARY_DIRECTORY}" -type d -exec chmod 755 {} + COMMAND_ERROR_IS_FATAL ANY)
endif()
