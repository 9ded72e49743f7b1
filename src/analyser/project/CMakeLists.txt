ivarfit_layer(project USES ivarfit_model)
