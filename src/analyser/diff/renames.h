#pragma once

#include <vector>

#include "diff/pairing.h"

namespace ivarfit::diff {

/// Joins a removed type and an added one where the second is plainly the first, under another name or in
/// another module. Where two fit equally well, both stay as they are.
void pair_renamed(std::vector<TypePair>& pairs);

}  // namespace ivarfit::diff
