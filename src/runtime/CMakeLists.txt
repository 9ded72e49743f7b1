if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "The object runtime needs Clang. Choose it, or pass -DIVARFIT_RUNTIME=OFF.")
endif()

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
include_directories(${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
# An isa is read as a class pointer, as an integer and as an atomic.
add_compile_options(-fblocks -fsigned-char -fno-strict-aliasing -fno-plt -ftls-model=initial-exec)

add_library(ivarfit_registration OBJECT images/registration.cpp)
set_target_properties(ivarfit_registration PROPERTIES UNITY_BUILD OFF)

# The built-in classes. CMake takes them for C++, which saves it from probing another language.
file(GLOB class_sources CONFIGURE_DEPENDS foundation/*.mm)
add_library(ivarfit_foundation OBJECT ${class_sources})
target_compile_options(ivarfit_foundation PRIVATE
  -xobjective-c++ -fobjc-runtime=macosx-10.15 -fno-constant-cfstrings
  # A method cannot leave a parameter unnamed.
  -Wno-unused-parameter)

# Stand-ins for UIKit and AppKit. Only `ivarfit run` adds them, so other programs may use their names.
add_library(ivarfit_app STATIC app/AppKit.mm app/UIKit.mm)
target_include_directories(ivarfit_app PRIVATE app/include)
target_compile_options(ivarfit_app PRIVATE
  $<TARGET_PROPERTY:ivarfit_foundation,COMPILE_OPTIONS> -fobjc-arc)
# One member for each kit, so that a program links only the one that it uses.
set_target_properties(ivarfit_app PROPERTIES UNITY_BUILD OFF
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/ivarfit/app)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/registration\\.cpp$")
add_library(ivarfit_objc SHARED ${sources})
target_link_libraries(ivarfit_objc
  PUBLIC ivarfit_malloc
  PRIVATE ivarfit_registration ivarfit_foundation ivarfit_bytes ${CMAKE_DL_LIBS})
target_link_options(ivarfit_objc PRIVATE
  # A program may define its own class of the same name as one of ours.
  LINKER:-Bsymbolic,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
  LINKER:-z,defs,-z,now,-z,nodelete)
set_target_properties(ivarfit_objc PROPERTIES
  BUILD_RPATH_USE_ORIGIN ON
  INSTALL_RPATH $ORIGIN
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# A class that may only be pointed at stands for a missing symbol whose name explains the link error.
set(absent_header ${PROJECT_SOURCE_DIR}/include/Foundation/Unavailable.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${absent_header})
file(STRINGS ${absent_header} absent REGEX "^IVARFIT_POINTER_ONLY")
list(TRANSFORM absent REPLACE "^[A-Z_]+\\(([A-Za-z]+),.*" "OBJC_CLASS_$_\\1")
list(TRANSFORM absent REPLACE ".*_(NS[A-Za-z]+).*" "PROVIDE(\"\\0\" = \"\\1 is not part of ivarfit's Foundation\")")
list(JOIN absent ";\n" absent)
file(CONFIGURE OUTPUT absent_classes.ld CONTENT "${absent};\n" @ONLY)

# What `ivarfit cc` needs, laid out as it is in an installed tree.
function(stage source destination)
  add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/${destination}
    COMMAND ${CMAKE_COMMAND} -E copy ${source} ${PROJECT_BINARY_DIR}/${destination}
    DEPENDS ${source}
    COMMENT "Staging ${destination}"
    VERBATIM)
  set(staged ${staged} ${PROJECT_BINARY_DIR}/${destination} PARENT_SCOPE)
endfunction()

stage(${CMAKE_CURRENT_SOURCE_DIR}/clang.cfg lib/ivarfit/clang.cfg)
stage(${CMAKE_CURRENT_BINARY_DIR}/absent_classes.ld lib/ivarfit/absent_classes.ld)
stage($<TARGET_OBJECTS:ivarfit_registration> lib/ivarfit/register_image.o)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/*.h)
foreach(header IN LISTS headers)
  stage(${PROJECT_SOURCE_DIR}/include/${header} include/ivarfit/${header})
endforeach()
foreach(kit AppKit Cocoa UIKit)
  stage(${CMAKE_CURRENT_SOURCE_DIR}/app/include/${kit}/${kit}.h lib/ivarfit/app/include/${kit}/${kit}.h)
endforeach()

add_custom_target(ivarfit_runtime ALL DEPENDS ${staged})
add_dependencies(ivarfit_runtime ivarfit_app ivarfit_objc ivarfit_registration)
add_dependencies(product ivarfit_runtime)
