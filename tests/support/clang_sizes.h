#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace ivarfit::test {

/// Each class's unaligned size on arm64 iOS, from Clang's assembly and the runtime's slide. Nothing of
/// ivarfit takes part. The root class must be NSObject.
std::map<std::string, std::uint64_t> sizes_by_clang(const std::vector<std::string>& sources,
                                                    const std::string& include_folder);

}  // namespace ivarfit::test
