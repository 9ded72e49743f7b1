# What other projects' builds read to use the libraries: a CMake package and pkg-config files.
function(ivarfit_install_template name destination)
  configure_file(${PROJECT_SOURCE_DIR}/packaging/${name}.in packaging/${name} @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/packaging/${name} DESTINATION ${destination})
endfunction()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(packaging/ivarfit-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/packaging/ivarfit-config-version.cmake DESTINATION lib/cmake/ivarfit)
ivarfit_install_template(ivarfit-config.cmake lib/cmake/ivarfit)
ivarfit_install_template(ivarfit-malloc.pc lib/pkgconfig)

if(IVARFIT_RUNTIME)
  # One command often gets both Cflags and Libs, and --config twice would link the registration twice.
  # So the pkg-config file spells out the options of clang.cfg, each on its own side.
  set(clang_config ${PROJECT_SOURCE_DIR}/src/runtime/clang.cfg)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${clang_config})
  file(STRINGS ${clang_config} options REGEX "^-")
  # pkg-config merges repeated words, so each option has to be one word. It also fails to escape a space in a
  # run of -Wl options, so files are found through -L.
  list(TRANSFORM options REPLACE "^-isystem " "-isystem")
  list(TRANSFORM options REPLACE "^-Xlinker <CFGDIR>/" "-l:ivarfit/")
  list(TRANSFORM options REPLACE "^-Xlinker " "-Wl,")
  list(TRANSFORM options REPLACE "<CFGDIR>/\\.\\./\\.\\." "\${prefix}")
  list(TRANSFORM options REPLACE "<CFGDIR>/\\.\\." "\${libdir}")
  set(for_linker "^-(Wl,|L|l|fuse-ld=)")
  set(objc_cflags ${options})
  set(objc_libs ${options})
  list(FILTER objc_cflags EXCLUDE REGEX ${for_linker})
  list(FILTER objc_libs INCLUDE REGEX ${for_linker})
  list(JOIN objc_cflags " " objc_cflags)
  list(JOIN objc_libs " " objc_libs)
  ivarfit_install_template(ivarfit-objc.pc lib/pkgconfig)
endif()
