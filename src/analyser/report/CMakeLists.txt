ivarfit_layer(report USES ivarfit_advice ivarfit_decode ivarfit_diff ivarfit_fix ivarfit_saved)
ivarfit_embed(ivarfit_report page_files page/assets/page.html page/assets/page.css page/assets/grid.js
  page/assets/table.js page/assets/page.js)
ivarfit_embed(ivarfit_report probe_files probe.m.in)
