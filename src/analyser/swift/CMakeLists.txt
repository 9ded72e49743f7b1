ivarfit_layer(swift USES ivarfit_layout ivarfit_project)
