ivarfit_layer(source USES ivarfit::clang ivarfit_catalog ivarfit_layout ivarfit_project)

file(GLOB facts CONFIGURE_DEPENDS sdk/prelude/*.facts)
ivarfit_embed(ivarfit_source facts ${facts})

# Those that declare types or limits. The intrinsics' headers are megabytes of functions.
set(builtin_headers "")
foreach(pattern std*.h __std*.h limits.h float.h inttypes.h iso646.h)
  file(GLOB matches ${CLANG_BUILTIN_HEADERS_DIR}/${pattern})
  list(APPEND builtin_headers ${matches})
endforeach()
ivarfit_embed(ivarfit_source builtin_headers ${builtin_headers})
