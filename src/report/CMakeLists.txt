ivarfit_layer(report USES ivarfit_advice ivarfit_bytes)
ivarfit_embed(ivarfit_report page_files page/page.html page/page.css page/grid.js page/table.js page/page.js)
