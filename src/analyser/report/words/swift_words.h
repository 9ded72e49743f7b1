#pragma once

#include <string>
#include <vector>

#include "report/words/type_words.h"

// Swift's types in Swift's words, shared by every format.
namespace ivarfit::report {

/// "struct App.Box<T>", "actor App.Cache", "class App.Cell : UIView".
std::string swift_heading_of(const Type& type);

/// What kind of thing a property holds, where that is not a plain value.
std::string swift_remark_on(const Field& field);

/// A value's three sizes, and what it costs in an array and in an existential.
std::vector<std::string> swift_value_lines(const Type& type, const Report& report, Hint hint);

/// What is known of a Swift type that has no size.
std::string swift_lower_bound(const Type& type);

struct CaseLabel {
  /// "case text(String)". Cases with no payload share one label.
  std::string declaration;
  std::string size;
  std::string remark;
};

std::vector<CaseLabel> case_labels_of(const Type& type, const Report& report);

}  // namespace ivarfit::report
