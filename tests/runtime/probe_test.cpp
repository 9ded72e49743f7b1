// The file that `ivarfit probe` writes, run on our runtime beside a stand-in for UIView.
#include "support/helpers.h"

namespace ivarfit::test {
namespace {

TEST(Probe, MeasuresWhatTheReportLacksAndChecksTheRest) {
  const Scratch scratch;
  scratch.write("app/UIView.h", with_foundation("@interface UIView : NSObject @end\n"));
  scratch.write(
      "app/App.m",
      "#import \"UIView.h\"\n@interface Badge : UIView { char a; } @end @implementation Badge @end\n" +
          class_with("Model", "id a[16];"));
  scratch.write("UIKit.m",
                "#import \"app/UIView.h\"\n@implementation UIView { char a[403]; } @end\nint main(void) {}");
  const auto ivarfit = [&](std::vector<std::string> words) {
    return run_in(scratch.path(), std::move(words));
  };
  ASSERT_EQ(ivarfit({"probe", "app/App.m", "-o", "Probe.m"}).status, 0);
  EXPECT_EQ(ivarfit({"probe", "app/App.m", "-o", "Probe.m"}).status, 0);
  EXPECT_EQ(ivarfit({"probe", "app/App.m", "-o", "UIKit.m"}).status, 2);

  const Outcome printed =
      ivarfit({"run", "--allocator", "xzone", "-Wall", "-Werror", "app/App.m", "UIKit.m", "Probe.m"});
  ASSERT_EQ(printed.out,
            "# Allocator: xzone\nbases:\n  UIView: "
            "411\n\nclass,count,bytes,instance_size\n\"Badge\",1,448,416\n\"Model\",1,160,136\n")
      << printed.err;
  scratch.write(".ivarfit.yml", printed.out.substr(0, printed.out.find("\n\n")));
  scratch.write("sizes.txt", printed.out);
  const auto checked = [&] {
    return Json::parse(
        ivarfit({"list", "app/App.m", "--counts", "sizes.txt", "--format", "json"}).out)["types"];
  };
  EXPECT_EQ(checked().named("Badge")["size"].number(), 416);
  EXPECT_EQ(checked().named("Badge")["mismatch"].dump(), "false");
  EXPECT_EQ(checked().named("Model")["mismatch"].dump(), "false");
  // The same bucket, and another size.
  scratch.write(".ivarfit.yml", "bases:\n  UIView: 400\n");
  EXPECT_EQ(checked().named("Badge")["mismatch"].dump(), "true");
}

}  // namespace
}  // namespace ivarfit::test
