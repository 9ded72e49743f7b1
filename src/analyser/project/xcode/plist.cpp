#include "project/xcode/plist.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <array>

#include "project/targets/limits.h"

namespace ivarfit::project {
namespace {

class PlistReader {
 public:
  explicit PlistReader(llvm::StringRef text) : text_(text), rest_(text) {}

  Node read() {
    const auto level = allowance_.descend();
    if (take('{')) return table();
    if (take('(')) return array();
    return {word()};
  }

 private:
  [[noreturn]] void fail(std::string_view wanted) const {
    const std::size_t line = text_.drop_back(rest_.size()).count('\n') + 1;
    if (rest_.starts_with("<<<<<<<")) throw Error("line {} has a merge conflict", line);
    throw Error("line {} should have {}", line, wanted);
  }

  void skip_space() {
    for (rest_ = rest_.drop_while(llvm::isSpace); rest_.starts_with("/*") || rest_.starts_with("//");
         rest_ = rest_.drop_while(llvm::isSpace)) {
      rest_ = rest_.drop_front(2).split(rest_[1] == '*' ? "*/" : "\n").second;
    }
  }

  bool take(char mark) {
    skip_space();
    return rest_.consume_front({&mark, 1});
  }

  Node table() {
    Node table = Node::list();
    while (!take('}')) {
      std::string key = word();
      if (!take('=')) fail("'='");
      table.items.emplace_back(read()).key = std::move(key);
      if (!take(';')) fail("';'");
    }
    return table;
  }

  Node array() {
    Node array = Node::list();
    while (!take(')')) {
      array.items.push_back(read());
      if (!take(',') && !rest_.starts_with(")")) fail("',' or ')'");
    }
    return array;
  }

  std::string word() {
    if (take('"')) return quoted('"');
    if (take('\'')) return quoted('\'');
    const llvm::StringRef bare = rest_.take_front(rest_.find_first_of(" \t\r\n=;,(){}\"<"));
    if (bare.empty()) fail("a name or a value");
    rest_ = rest_.drop_front(bare.size());
    return bare.str();
  }

  std::string quoted(char quote) {
    std::string text;
    while (!rest_.consume_front({&quote, 1})) {
      if (rest_.empty()) fail("a closing quote");
      text += rest_.consume_front("\\") && !rest_.empty() ? escaped() : std::string(1, next());
    }
    return text;
  }

  std::string escaped() {
    const char letter = next();
    if (unsigned code = 0; letter == 'U' && !rest_.take_front(4).getAsInteger(16, code)) {
      rest_ = rest_.substr(4);
      std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> bytes{};
      char* end = bytes.data();
      llvm::ConvertCodePointToUTF8(code, end);
      return {bytes.data(), end};
    }
    return {letter == 'n' ? '\n' : letter == 't' ? '\t' : letter};
  }

  char next() {
    if (rest_.empty()) fail("a closing quote");
    const char letter = rest_.front();
    rest_ = rest_.drop_front();
    return letter;
  }

  llvm::StringRef text_;
  llvm::StringRef rest_;
  Allowance allowance_;
};

}  // namespace

Node read_plist(std::string_view text) {
  if (text.starts_with("<?xml") || text.starts_with("bplist"))
    throw Error("it is not in Xcode's own format, which Xcode restores when it saves the project");
  return PlistReader(text).read();
}

}  // namespace ivarfit::project
