ivarfit_layer(advice USES ivarfit_counts)
