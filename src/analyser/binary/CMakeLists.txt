ivarfit_layer(binary USES ivarfit_layout ivarfit_swift ivarfit::archive)
