#include "driver/driver.h"
#include "support/helpers.h"
#include "support/toolchain.h"

namespace ivarfit::test {
namespace {

using TargetChoice = BinaryTest;

TEST_F(TargetChoice, IsNotLeftToAVendoredBinaryOrAFixture) {
  const std::string object = compile_text(class_of_ivars("Kit", "int a;"), "Kit.o", intel_mac);
  scratch_.write("app/Sources/A.m", with_foundation(class_with("A", "int a;")));
  scratch_.write("kit/include/Kit.h", "struct KitOptions { int a; };");
  for (const char* place : {"app/libs/Kit.o", "Vendor/Kit.o", "AppTests/Kit.o", "kit/Kit.o"})
    scratch_.write(place, read_file(object));
  for (const auto& [paths, platform] :
       std::vector<std::pair<Words, Platform>>{{{"app"}, Platform::ios},
                                               {{"app/Sources", "Vendor", "AppTests/Kit.o"}, Platform::ios},
                                               {{"app/Sources", "Kit.o"}, Platform::macos},
                                               {{"Vendor"}, Platform::macos},
                                               {{"kit"}, Platform::macos}}) {
    EXPECT_EQ(driver::read_inputs(paths, {}, {ivarfit_program(), scratch_.path()}).target.platform, platform)
        << testing::PrintToString(paths);
  }
}

}  // namespace
}  // namespace ivarfit::test
