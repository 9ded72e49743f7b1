# The allocator without the names that replace the C and C++ libraries' own. Sanitizers keep those names
# for themselves, so the tests build this part alone under ThreadSanitizer.
file(GLOB core_sources CONFIGURE_DEPENDS *.cpp)
add_library(ivarfit_malloc_core INTERFACE)
target_sources(ivarfit_malloc_core INTERFACE ${core_sources})
target_include_directories(ivarfit_malloc_core INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(ivarfit_malloc_core INTERFACE ivarfit_sizing)

add_library(ivarfit_malloc SHARED replace/c_library.cpp replace/operator_new.cpp)
target_include_directories(ivarfit_malloc PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(ivarfit_malloc PUBLIC ivarfit_sizing PRIVATE ivarfit_malloc_core ${CMAKE_DL_LIBS})
# Unwind tables let std::bad_alloc pass through operator new.
target_compile_options(ivarfit_malloc PRIVATE -fno-exceptions -fno-rtti -fasynchronous-unwind-tables
  -fsized-deallocation -fno-plt -falign-functions=64)
target_link_options(ivarfit_malloc PRIVATE -nostdlib++
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
  LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/replaceable.list
  # nodelete: threads run our destructor when they exit, so the code must outlive dlclose.
  LINKER:--as-needed,-z,defs,-z,now,-z,nodelete)
set_target_properties(ivarfit_malloc PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map;${CMAKE_CURRENT_SOURCE_DIR}/replaceable.list")
add_dependencies(product ivarfit_malloc)
