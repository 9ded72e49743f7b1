#include "project/yaml_tree.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/YAMLParser.h>

#include "support/error.h"
#include "support/text.h"

namespace ivarfit {
namespace {

namespace yaml = llvm::yaml;

class YamlReader {
 public:
  YamlReader(std::string_view text, std::string_view file)
      : file_(file), text_(text), stream_(text_, sources_) {
    sources_.setDiagHandler([](const llvm::SMDiagnostic& fault,
                               void* reader) { static_cast<YamlReader*>(reader)->record(fault); },
                            this);
  }

  YamlNode read() {
    YamlNode root;
    for (yaml::Document& document : stream_) {
      YamlNode next = convert(document.getRoot(), 0);
      if (next.form == YamlNode::Form::empty) continue;
      if (root.form != YamlNode::Form::empty)
        throw Error("{}:{}: a second document starts here", file_, next.line);
      root = std::move(next);
    }
    check_syntax();
    return root;
  }

 private:
  void record(const llvm::SMDiagnostic& fault) {
    if (!fault_.empty()) return;
    const llvm::StringRef line = fault.getLineContents();
    const std::string_view hint = line.contains('\t')  ? "; indent with spaces, not tabs"
                                  : line.contains('*') ? quoting_hint
                                                       : "";
    fault_ = fmt::format("{}:{}: not valid YAML: {}{}", file_, fault.getLineNo(),
                         fault.getMessage().rtrim('.').lower(), hint);
  }

  void check_syntax() const {
    if (!fault_.empty()) throw Error("{}", fault_);
  }

  YamlNode convert(yaml::Node* node, unsigned depth) {
    constexpr unsigned deepest = 8;
    check_syntax();
    if (node == nullptr || llvm::isa<yaml::NullNode>(node)) return {};
    // An alias's own range is that of the token after it.
    const auto* alias = llvm::dyn_cast<yaml::AliasNode>(node);
    const llvm::SMLoc start = alias != nullptr ? llvm::SMLoc::getFromPointer(alias->getName().begin())
                                               : node->getSourceRange().Start;
    YamlNode value{.line = start.isValid() ? sources_.FindLineNumber(start, sources_.getMainFileID()) : 1};
    if (depth > deepest) throw Error("{}:{}: nested more deeply than any setting is", file_, value.line);
    if (const auto* scalar = llvm::dyn_cast<yaml::ScalarNode>(node)) {
      llvm::SmallString<64> storage;
      value.text = scalar->getValue(storage).str();
      value.quoted = scalar->getRawValue().find_first_of("\"'") == 0;
      const bool is_null = scalar->getRawValue() == "~" || scalar->getRawValue() == "null";
      value.form = is_null ? YamlNode::Form::empty : YamlNode::Form::text;
    } else if (const auto* block = llvm::dyn_cast<yaml::BlockScalarNode>(node)) {
      value.form = YamlNode::Form::text;
      value.text = block->getValue().trim().str();
    } else if (auto* sequence = llvm::dyn_cast<yaml::SequenceNode>(node)) {
      value.form = YamlNode::Form::list;
      for (yaml::Node& item : *sequence) value.children.push_back(convert(&item, depth + 1));
    } else if (auto* mapping = llvm::dyn_cast<yaml::MappingNode>(node)) {
      value.form = YamlNode::Form::map;
      value.children = convert_entries(*mapping, depth + 1);
    } else {
      throw Error("{}:{}: YAML's aliases are not read{}", file_, value.line, quoting_hint);
    }
    check_syntax();
    return value;
  }

  std::vector<YamlNode> convert_entries(yaml::MappingNode& mapping, unsigned depth) {
    std::vector<YamlNode> entries;
    llvm::StringSet<> keys;
    for (yaml::KeyValueNode& entry : mapping) {
      const YamlNode key = convert(entry.getKey(), depth);
      if (!keys.insert(key.text).second) throw Error("{}:{}: '{}' is given twice", file_, key.line, key.text);
      YamlNode& value = entries.emplace_back(convert(entry.getValue(), depth));
      value.key = key.text;
      value.line = key.line;
    }
    return entries;
  }

  static constexpr std::string_view quoting_hint = "; put quotes around a pattern that starts with *";

  std::string_view file_;
  /// LLVM's scanner expects a null after the text.
  std::string text_;
  std::string fault_;
  llvm::SourceMgr sources_;
  yaml::Stream stream_;
};

}  // namespace

YamlNode parse_yaml(std::string_view text, std::string_view file) {
  return YamlReader(with_plain_spaces(text), file).read();
}

}  // namespace ivarfit
