# The small libraries of the command, as ivarfit::NAME and ivarfit_fmt. Each is linked in where the system has an
# archive of it, so that the command is one file that runs on other machines.
if(APPLE)
  # Every Mac has these, and the compiler finds them in its own SDK.
  set(system_libraries bz2 expat iconv z)
  set(linked_in_libraries archive lzma zstd)
  # Homebrew keeps libarchive out of its prefix.
  list(TRANSFORM CMAKE_PREFIX_PATH APPEND /opt/libarchive OUTPUT_VARIABLE kegs)
else()
  set(linked_in_libraries archive bz2 expat lzma nettle z zstd)
endif()
foreach(name IN LISTS system_libraries)
  add_library(ivarfit::${name} INTERFACE IMPORTED)
  target_link_libraries(ivarfit::${name} INTERFACE ${name})
endforeach()
foreach(name IN LISTS linked_in_libraries)
  find_library(IVARFIT_${name}_LIBRARY NAMES lib${name}.a ${name} HINTS ${kegs} PATH_SUFFIXES lib REQUIRED)
  add_library(ivarfit::${name} UNKNOWN IMPORTED)
  set_target_properties(ivarfit::${name} PROPERTIES IMPORTED_LOCATION ${IVARFIT_${name}_LIBRARY})
endforeach()

find_path(IVARFIT_archive_INCLUDE_DIR archive.h HINTS ${kegs} PATH_SUFFIXES include REQUIRED)
target_include_directories(ivarfit::archive INTERFACE ${IVARFIT_archive_INCLUDE_DIR})
# What its reader of zip files calls.
target_link_libraries(ivarfit::archive INTERFACE
  ivarfit::bz2 ivarfit::lzma ivarfit::z ivarfit::zstd $<IF:$<PLATFORM_ID:Darwin>,ivarfit::iconv,ivarfit::nettle>)

find_package(fmt 9 REQUIRED)
if(fmt_VERSION VERSION_LESS 11)
  # Debian has no archive of fmt, so we compile one: its header-only mode would slow every unit. The shared library
  # comes after ours, and the linker drops it.
  add_library(ivarfit_fmt STATIC ${PROJECT_SOURCE_DIR}/packaging/fmt.cpp)
  target_link_libraries(ivarfit_fmt PUBLIC fmt::fmt)
else()
  add_library(ivarfit_fmt INTERFACE)
  target_link_libraries(ivarfit_fmt INTERFACE fmt::fmt-header-only)
endif()
