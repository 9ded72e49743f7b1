ivarfit_layer(support USES ivarfit::llvm ivarfit_fmt)
target_include_directories(ivarfit_support PUBLIC ${PROJECT_SOURCE_DIR}/src/analyser)
