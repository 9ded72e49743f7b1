// Of Core Graphics, only the geometry types.
#pragma once

#include <Foundation/NSGeometry.h>
