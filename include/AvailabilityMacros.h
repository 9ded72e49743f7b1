// An older name for this header.
#pragma once

#include <Availability.h>
