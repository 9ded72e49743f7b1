ivarfit_layer(counts USES ivarfit_layout ivarfit::expat)
