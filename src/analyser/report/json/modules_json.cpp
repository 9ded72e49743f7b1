#include "report/json/modules_json.h"

#include "report/json/json_output.h"

namespace ivarfit::report {

void put_owner(llvm::json::OStream& json, const Owner& owner) {
  if (!owner.module.empty()) json.attribute("module", llvm::StringRef(owner.module));
  if (!owner.target.empty()) json.attribute("target", llvm::StringRef(owner.target));
  if (owner.is_test) json.attribute("test", true);
}

void put_builds(llvm::json::OStream& json, const Report& report) {
  if (report.builds.empty()) return;
  json.attributeArray("builds", [&] {
    for (const UsedTarget& target : report.builds) {
      json.object([&] {
        json.attribute("project", target.project);
        json.attribute("target", target.name);
        json.attribute("configuration", target.configuration);
        json.attribute("platform", llvm::StringRef(name_of(target.platform)));
        json.attribute("deployment_target", json_text_or_null(target.deployment_target));
        json.attribute("files", target.files);
      });
    }
  });
}

void put_modules(llvm::json::OStream& json, std::span<const ModuleTotals> modules, bool with_counts) {
  json.attributeArray("modules", [&] {
    for (const ModuleTotals& module : modules) {
      json.object([&] {
        json.attribute("name", json_text_or_null(module.name));
        json.attribute("test", module.is_test);
        for (const auto& [key, figure] : figures_of(module, with_counts)) json.attribute(key, figure);
        json.attribute("largest",
                       json_text_or_null(module.largest != nullptr ? module.largest->name : Atom()));
      });
    }
  });
}

}  // namespace ivarfit::report
