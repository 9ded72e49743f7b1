#pragma once

namespace ivarfit::runtime {

/// Makes std::terminate name an Objective-C exception, and call the program's handler for it.
void report_uncaught_exceptions();

}  // namespace ivarfit::runtime
