# The runtime links this too, so it uses nothing but the standard library.
ivarfit_layer(bytes USES ivarfit_sizing)
set_target_properties(ivarfit_bytes PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
