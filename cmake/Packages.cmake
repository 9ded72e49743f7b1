# What `cpack` builds: a tarball, and on Linux a .deb. Each is one package, because the runtime calls private
# functions of the allocator and the two must come from one release.
set(CPACK_GENERATOR TGZ)
if(LINUX)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
string(TOLOWER "ivarfit-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The ivarfit authors")
set(CPACK_PACKAGE_DESCRIPTION [[
ivarfit reads source or Mach-O binaries and shows each type's layout, size and
malloc bucket on Apple platforms, with no Mac or SDK. It comes with an
allocator and an Objective-C runtime that follow the same rules on Linux.]])

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(IVARFIT_RUNTIME)
  # Only `run`, `cc` and programs built for the runtime need them.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-19, lld-19")
endif()
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/packaging/per-generator.cmake)

include(CPack)
