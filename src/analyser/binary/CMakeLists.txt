find_path(ZIP_INCLUDE_DIR zip.h REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)

ivarfit_layer(binary USES ivarfit_layout ivarfit_swift ${ZIP_LIBRARY})
target_include_directories(ivarfit_binary SYSTEM PRIVATE ${ZIP_INCLUDE_DIR})
