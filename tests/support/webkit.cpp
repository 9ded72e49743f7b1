#include <fmt/core.h>
#include <llvm/Support/FormatVariadic.h>
#include <netinet/in.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <map>
#include <stdexcept>

#include "support/browser.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): not every system's headers declare it

namespace ivarfit::test {
namespace {

int free_port() {
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* const general = reinterpret_cast<sockaddr*>(&address);
  if (listener < 0 || bind(listener, general, size) != 0 || getsockname(listener, general, &size) != 0)
    throw std::runtime_error("cannot find a free port");
  close(listener);
  return ntohs(address.sin_port);
}

/// The display, the driver and the browser, as one process group.
class Driver {
 public:
  explicit Driver(int port) {
    std::string script = fmt::format(
        "HOME='{0}' TMPDIR='{0}' WEBKIT_DISABLE_COMPOSITING_MODE=1 exec xvfb-run -a -s '-screen 0 "
        "1600x1200x24' "
        "WebKitWebDriver --port={1} >/dev/null 2>&1",
        home_.path(), port);
    std::string shell = "sh";
    std::string flag = "-c";
    const std::array<char*, 4> words{shell.data(), flag.data(), script.data(), nullptr};
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error = posix_spawnp(&group_, words[0], nullptr, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    if (error != 0) throw std::runtime_error("cannot start WebKitWebDriver");
  }
  ~Driver() {
    kill(-group_, SIGTERM);
    waitpid(group_, nullptr, 0);
  }
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;

 private:
  Scratch home_;
  pid_t group_ = 0;
};

class WebKit : public Browser {
 public:
  using Object = llvm::json::Object;
  using Array = llvm::json::Array;

  WebKit() { url_ += "/" + post("", Object{{"capabilities", Object{}}})["sessionId"].text(); }

  /// The window cannot be as narrow as a phone, so the page is in a frame.
  void open(const std::string& path, int width) override {
    const std::string frame = fmt::format(
        "<body style='margin: 0'><iframe style='border: 0' src='file://{}' width={} height=800></iframe>",
        path, width);
    post("/window/rect", Object{{"width", 1500}, {"height", 1000}});
    post("/url", Object{{"url", "file://" + frames_.write(fmt::format("{}.html", ++opened_), frame)}});
    evaluate("document.querySelector('iframe').focus()");
    post("/frame", Object{{"id", 0}});
  }

  std::string evaluate(std::string_view expression) override {
    const std::string script =
        fmt::format("return new Promise(requestAnimationFrame).then(() => String({}))", expression);
    return post("/execute/sync", Object{{"script", script}, {"args", Array{}}}).text();
  }

  void press(std::string_view key) override {
    const std::map<std::string_view, std::string> codes{
        {"Enter", "\uE007"}, {"Escape", "\uE00C"}, {"ArrowDown", "\uE015"}};
    const std::string value = key.size() == 1 ? std::string(key) : codes.at(key);
    act("key",
        Array{Object{{"type", "keyDown"}, {"value", value}}, Object{{"type", "keyUp"}, {"value", value}}});
  }

 private:
  void click_at(int x, int y) override {
    act("pointer",
        Array{Object{{"type", "pointerMove"}, {"x", x}, {"y", y}},
              Object{{"type", "pointerDown"}, {"button", 0}}, Object{{"type", "pointerUp"}, {"button", 0}}});
  }

  void act(const char* device, Array actions) {
    post("/actions",
         Object{
             {"actions", Array{Object{{"type", device}, {"id", device}, {"actions", std::move(actions)}}}}});
  }

  Json post(const std::string& command, Object body) {
    const Outcome reply =
        run({"curl", "-sS", "--fail-with-body", "--noproxy", "127.0.0.1", "--max-time", "120", "--retry", "6",
             "--retry-connrefused", "--json", llvm::formatv("{0}", llvm::json::Value(std::move(body))).str(),
             url_ + command});
    if (reply.status != 0)
      throw std::runtime_error(fmt::format("WebKit (see scripts/packages/test): {}{}", reply.err, reply.out));
    return Json::parse(reply.out)["value"];
  }

  Scratch frames_;
  int opened_ = 0;
  int port_ = free_port();
  Driver driver_{port_};
  std::string url_ = fmt::format("http://127.0.0.1:{}/session", port_);
};

}  // namespace

std::unique_ptr<Browser> start_webkit() { return std::make_unique<WebKit>(); }

}  // namespace ivarfit::test
