#include "support/browser.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/raw_ostream.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <map>
#include <stdexcept>
#include <vector>

extern char** environ;  // NOLINT(readability-redundant-declaration): not every system's headers declare it

namespace ivarfit::test {

using llvm::json::Object;

Chromium::Chromium() {
  std::vector<std::string> command{"chromium",
                                   "--headless",
                                   "--remote-debugging-pipe",
                                   "--disable-gpu",
                                   "--disable-quic",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--disable-sync",
                                   "--window-size=1440,900",
                                   "--user-data-dir=" + profile_.path()};
  // Chromium does not start as root with its sandbox.
  if (geteuid() == 0) command.emplace_back("--no-sandbox");
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  // It reads descriptor 3 and writes 4, so its own ends start out above those.
  const auto make_pipe = [] {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
    for (int& end : ends) close(std::exchange(end, fcntl(end, F_DUPFD_CLOEXEC, 10)));
    return ends;
  };
  const auto [its_input, our_output] = make_pipe();
  const auto [our_input, its_output] = make_pipe();
  to_browser_ = our_output;
  from_browser_ = our_input;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, its_input, 3);
  posix_spawn_file_actions_adddup2(&actions, its_output, 4);
  posix_spawn_file_actions_addopen(&actions, 2, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, 2, 1);
  const int error = posix_spawnp(&process_, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(its_input);
  close(its_output);
  if (error != 0) throw std::runtime_error("cannot start chromium; run scripts/install-packages test");

  const std::string target = call("Target.createTarget", Object{{"url", "about:blank"}})["targetId"].text();
  session_ =
      call("Target.attachToTarget", Object{{"targetId", target}, {"flatten", true}})["sessionId"].text();
  call("Page.enable");
  call("Runtime.enable");
  call("Emulation.setFocusEmulationEnabled", Object{{"enabled", true}});
}

Chromium::~Chromium() {
  // It quits when its input ends.
  close(to_browser_);
  waitpid(process_, nullptr, 0);
  close(from_browser_);
}

Json Chromium::receive() {
  while (unread_.find('\0') == std::string::npos) {
    constexpr int patience_in_ms = 120'000;
    std::array<char, 65536> buffer{};
    pollfd input{from_browser_, POLLIN, 0};
    const ssize_t count =
        poll(&input, 1, patience_in_ms) == 1 ? read(from_browser_, buffer.data(), buffer.size()) : 0;
    if (count <= 0) throw std::runtime_error("Chromium does not answer");
    unread_.append(buffer.data(), static_cast<std::size_t>(count));
  }
  const std::size_t end = unread_.find('\0');
  Json message = Json::parse(std::string_view(unread_).substr(0, end));
  unread_.erase(0, end + 1);
  const std::string event = message.has("method") ? message["method"].text() : "";
  if (event == "Runtime.exceptionThrown" || message.has("error")) throw std::runtime_error(message.dump());
  loaded_ = loaded_ || event == "Page.loadEventFired";
  return message;
}

Json Chromium::call(std::string_view method, Object parameters) {
  Object request{{"id", ++last_id_}, {"method", std::string(method)}, {"params", std::move(parameters)}};
  if (!session_.empty()) request["sessionId"] = session_;
  llvm::raw_fd_ostream(to_browser_, false)
      << llvm::formatv("{0}", llvm::json::Value(std::move(request))) << '\0';
  for (;;) {
    const Json message = receive();
    if (message.has("id") && message["id"].number() == last_id_) return message["result"];
  }
}

void Chromium::open(const std::string& path, int width) {
  call("Emulation.setDeviceMetricsOverride",
       Object{{"width", width}, {"height", 800}, {"deviceScaleFactor", 1}, {"mobile", false}});
  for (const std::string& url : {std::string("about:blank"), "file://" + path}) {
    loaded_ = false;
    call("Page.navigate", Object{{"url", url}});
    while (!loaded_) receive();
  }
}

std::string Chromium::evaluate(std::string_view expression) {
  // Scrolling is drawn in the next frame.
  const Json reply =
      call("Runtime.evaluate",
           Object{{"expression",
                   fmt::format("new Promise(requestAnimationFrame).then(() => String({}))", expression)},
                  {"awaitPromise", true}});
  if (reply.has("exceptionDetails")) throw std::runtime_error(reply.dump());
  return reply["result"]["value"].text();
}

void Chromium::press(std::string_view key) {
  const std::map<std::string_view, int> codes{{"Tab", 9},  {"Enter", 13}, {"Escape", 27},  {"PageDown", 34},
                                              {"End", 35}, {"Home", 36},  {"ArrowUp", 38}, {"ArrowDown", 40}};
  const std::string text(key == "Enter" ? "\r" : key.size() == 1 ? key : "");
  for (const char* const type : {"keyDown", "keyUp"}) {
    call("Input.dispatchKeyEvent",
         Object{{"type", type},
                {"key", std::string(key)},
                {"text", text},
                {"windowsVirtualKeyCode", codes.contains(key) ? codes.at(key) : 0}});
  }
}

void Browser::type(std::string_view text) {
  for (const char& character : text) press({&character, 1});
}

void Browser::click(std::string_view selector) {
  evaluate(fmt::format("document.querySelector('{}').scrollIntoView({{block: 'nearest'}})", selector));
  const auto edge = [&](std::string_view side) {
    return std::stoi(evaluate(fmt::format(
               "Math.round(document.querySelector('{}').getBoundingClientRect().{})", selector, side))) +
           5;
  };
  click_at(edge("left"), edge("top"));
}

std::string Browser::await(std::string_view expression, std::string_view wanted) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
  for (;;) {
    std::string value = evaluate(expression);
    if (value == wanted || std::chrono::steady_clock::now() > deadline) return value;
  }
}

void Chromium::click_at(int x, int y) {
  for (const char* const type : {"mousePressed", "mouseReleased"})
    call("Input.dispatchMouseEvent",
         Object{{"type", type}, {"x", x}, {"y", y}, {"button", "left"}, {"clickCount", 1}});
}

void Chromium::prefer_colour_scheme(std::string_view scheme) {
  Object feature{{"name", "prefers-color-scheme"}, {"value", std::string(scheme)}};
  call("Emulation.setEmulatedMedia", Object{{"features", llvm::json::Array{std::move(feature)}}});
}

}  // namespace ivarfit::test
