# The archive, where there is one, so that the command needs no more shared libraries.
find_library(EXPAT_LIBRARY NAMES libexpat.a expat REQUIRED)

ivarfit_layer(counts USES ivarfit_layout ${EXPAT_LIBRARY})
