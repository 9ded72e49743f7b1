# A user's project, built against the installed tree.
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES C OBJC)
find_package(ivarfit 0.1 REQUIRED COMPONENTS malloc objc)

add_executable(size size.c)
target_link_libraries(size PRIVATE ivarfit::malloc)

add_library(base SHARED Base.m)
target_link_libraries(base PUBLIC ivarfit::objc)
target_compile_options(base PUBLIC -fobjc-arc)

add_executable(derived main.m)
target_link_libraries(derived PRIVATE base)
