ivarfit_layer(layout USES ivarfit_sizing ivarfit::llvm fmt::fmt)
