ivarfit_layer(diff USES ivarfit_counts)
