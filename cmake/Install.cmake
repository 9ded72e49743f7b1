# The installed tree. Its parts find each other by relative paths, so it can be moved, and for the same reason
# the folders are fixed instead of taken from GNUInstallDirs.
install(FILES LICENSE DESTINATION share/doc/ivarfit RENAME copyright)

if(IVARFIT_ANALYSER)
  install(TARGETS ivarfit RUNTIME DESTINATION bin)
  include(${CMAKE_CURRENT_LIST_DIR}/HelpFiles.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/Licences.cmake)
endif()

if(IVARFIT_MALLOC)
  install(TARGETS ivarfit_malloc LIBRARY DESTINATION lib)
  install(DIRECTORY include/malloc DESTINATION include/ivarfit)
  include(${CMAKE_CURRENT_LIST_DIR}/LibraryFiles.cmake)
endif()

if(IVARFIT_RUNTIME)
  install(TARGETS ivarfit_objc LIBRARY DESTINATION lib)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/ivarfit DESTINATION lib)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/include/ivarfit DESTINATION include)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Packages.cmake)
