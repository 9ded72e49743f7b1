ivarfit_layer(diff USES ivarfit_counts ivarfit_project)
