ivarfit_layer(project USES ivarfit::clang ivarfit_model)
