# Compiler settings and output folders that every target shares.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# A unity build makes each target one unit, so Clang's headers are read once a layer.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Designated initialisers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
# Clang 19 reports a deprecated call inside libstdc++ 12's own std::stable_sort.
add_compile_options(-Wno-deprecated-declarations)
if(IVARFIT_WERROR)
  add_compile_options(-Werror)
endif()
