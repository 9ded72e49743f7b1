#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

#include "support/process.h"

namespace ivarfit::test {

/// Headless Chromium, driven by the DevTools protocol over a pair of pipes. Keys and clicks are real input
/// events. Anything that goes wrong throws, a script error in the page included.
class Browser {
 public:
  Browser();
  ~Browser();
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;

  void open(const std::string& path);
  /// The value of a JavaScript expression, as text.
  std::string evaluate(std::string_view expression);
  /// One character, or a key's name such as "ArrowDown".
  void press(std::string_view key);
  void type(std::string_view text);
  void click(std::string_view selector);
  void prefer_colour_scheme(std::string_view scheme);

 private:
  Json call(std::string_view method, llvm::json::Object parameters = {});
  Json receive();

  Scratch profile_;
  pid_t process_ = 0;
  int to_browser_ = -1;
  int from_browser_ = -1;
  std::string unread_;
  std::string session_;
  int last_id_ = 0;
  bool loaded_ = false;
};

}  // namespace ivarfit::test
