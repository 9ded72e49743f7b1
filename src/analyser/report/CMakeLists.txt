ivarfit_layer(report USES ivarfit_advice ivarfit_decode ivarfit_diff ivarfit_fix ivarfit_saved)
ivarfit_embed(ivarfit_report page_files page/assets/page.html page/assets/page.css page/assets/layout.css
  page/assets/basics.js page/assets/address.js page/assets/catalogue.js page/assets/table.js page/assets/grid.js
  page/assets/detail.js page/assets/overview.js page/assets/treemap.js page/assets/page.js)
ivarfit_embed(ivarfit_report probe_files probe.m.in)
