#pragma once

#include <bits/types/__mbstate_t.h>

typedef struct {
  long long words[16];
} mbstate_t;
