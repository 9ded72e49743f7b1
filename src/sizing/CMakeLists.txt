add_library(ivarfit_sizing INTERFACE)
target_include_directories(ivarfit_sizing INTERFACE ${PROJECT_SOURCE_DIR}/src)
