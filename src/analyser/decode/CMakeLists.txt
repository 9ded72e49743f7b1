ivarfit_layer(decode USES ivarfit_bytes ivarfit_model)
