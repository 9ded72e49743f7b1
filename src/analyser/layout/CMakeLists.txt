ivarfit_layer(layout USES ivarfit_model)
ivarfit_embed(ivarfit_layout system_classes system/system_classes.txt)
