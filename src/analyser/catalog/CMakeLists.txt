ivarfit_layer(catalog USES ivarfit_model)

foreach(table values classes protocols properties)
  ivarfit_embed(ivarfit_catalog catalog_${table} tables/${table}.txt)
endforeach()
