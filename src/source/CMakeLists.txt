ivarfit_layer(source USES ivarfit::clang ivarfit_layout)
