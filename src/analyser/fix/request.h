#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fix/safety/survey.h"
#include "model/model.h"
#include "project/options.h"

namespace ivarfit::fix {

struct FixRequest {
  /// The inputs, from which the rest of the project is found.
  std::vector<std::string> paths;
  /// The types that the user asked for with --type.
  std::vector<std::string> named_types;
  /// Also make changes that save bytes without dropping a bucket.
  bool all = false;
  /// Reads the inputs once more, with these texts in place of their files'. Throws if it cannot.
  std::function<Report(EditedFiles)> read_again;
  UseFinder find_uses;
};

struct Declined {
  const Type* type = nullptr;
  std::string reason;
};

}  // namespace ivarfit::fix
