cmake_minimum_required(VERSION 3.18)
project(well LANGUAGES C)

find_package(populace 0.1 REQUIRED)

add_executable(well main.c)
target_link_libraries(well PRIVATE populace::populace)

add_executable(well_shared main.c)
target_link_libraries(well_shared PRIVATE populace::shared)
