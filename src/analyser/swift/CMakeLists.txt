ivarfit_layer(swift USES ivarfit_catalog ivarfit_layout ivarfit_project)

foreach(table names imported environment layouts)
  ivarfit_embed(ivarfit_swift swift_${table} system/tables/${table}.txt)
endforeach()
