#pragma once

#include <sys/types.h>

#include <memory>
#include <string>
#include <string_view>

#include "support/process.h"

namespace ivarfit::test {

/// Keys and clicks are real input events. Anything that goes wrong throws.
class Browser {
 public:
  Browser() = default;
  virtual ~Browser() = default;
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;

  /// Loads it afresh, in a window of this width.
  virtual void open(const std::string& path, int width) = 0;
  /// The value of a JavaScript expression, as text.
  virtual std::string evaluate(std::string_view expression) = 0;
  /// One character, or a key's name such as "ArrowDown".
  virtual void press(std::string_view key) = 0;
  void type(std::string_view text);
  void click(std::string_view selector);
  /// Evaluates it until it is `wanted` or patience runs out, and returns its last value.
  std::string await(std::string_view expression, std::string_view wanted);

 private:
  virtual void click_at(int x, int y) = 0;
};

/// Safari's engine, driven by WebDriver on a display of its own.
std::unique_ptr<Browser> start_webkit();

/// Headless, and driven by the DevTools protocol over a pair of pipes. A script error in the page throws.
class Chromium : public Browser {
 public:
  Chromium();
  ~Chromium() override;

  void open(const std::string& path, int width) override;
  std::string evaluate(std::string_view expression) override;
  void press(std::string_view key) override;
  void prefer_colour_scheme(std::string_view scheme);

 private:
  void click_at(int x, int y) override;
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
