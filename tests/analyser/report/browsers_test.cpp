#include "support/browser.h"
#include "support/helpers.h"

namespace ivarfit::test {
namespace {

constexpr std::string_view shown_type = "document.title.split(' ')[0]";

void check_address_and_history(Browser& browser, const std::string& page) {
  const auto expect = [&browser](std::string_view expression, std::string_view wanted) {
    EXPECT_EQ(browser.await(expression, wanted), wanted) << expression;
  };
  browser.open(page + "#Room", 1280);
  expect(shown_type, "Room");
  browser.click("#entry-0");
  expect("location.hash", "#RoomWrapper");
  browser.evaluate("history.back()");
  expect(shown_type, "Room");
  browser.evaluate("history.forward()");
  expect(shown_type, "RoomWrapper");
  browser.click("#columns button");
  expect("location.hash", "#RoomWrapper&sort=Type");
  browser.press("/");
  browser.type("room");
  expect("location.hash", "#Room&sort=Type&q=room");
  browser.evaluate("location.hash = 'Nobody'");
  expect("document.querySelector('#detail').textContent", "This report has no type named “Nobody”.");
  browser.evaluate("location.hash = 'Twin@B.m&kind=struct'");
  expect("document.querySelector('#detail h2 small')?.textContent.slice(0, 3)", "B.m");
  expect("document.querySelector('#matches').value", "2 of 4");

  browser.open(page + "#Room&q=room", 1280);
  expect("document.querySelector('#search').value", "room");
  browser.click("#theme");
  browser.open(page, 1280);
  expect("document.documentElement.className", "dark");
  browser.press("ArrowDown");
  expect("document.querySelector('[aria-selected=true]').id", "entry-1");
}

void check_width(Browser& browser, const std::string& page, int width) {
  SCOPED_TRACE(width);
  browser.open(page, width);
  EXPECT_EQ(browser.evaluate("innerWidth"), std::to_string(width));
  browser.click("#entry-0");
  EXPECT_EQ(browser.await("(({top}) => top >= 0 && top < innerHeight * 0.7)("
                          "document.querySelector('#detail h2').getBoundingClientRect())",
                          "true"),
            "true");
  EXPECT_EQ(browser.evaluate(
                "[...document.querySelectorAll('html, #table, .row > *, #detail, .note ul, .captions')]"
                ".filter(box => box.scrollWidth > box.clientWidth + 1 || (box.closest('#detail') && "
                "box.scrollHeight > box.clientHeight + 1)).map(box => box.tagName + box.className)"),
            "")
      << "these are cut off";
}

void check_page_in(Browser& browser) {
  const Scratch scratch;
  scratch.write("App/A.m",
                with_foundation(class_with("RoomWrapper", "char a; id b, c[9]; char d; id e; char f;") +
                                class_with("Room", "id a, b;") + "struct Twin { int a; };"));
  scratch.write("App/B.m", "struct Twin { char a; };");
  const std::string page = scratch.path("page.html");
  const std::string counts = scratch.write("counts.csv", "class,count\nRoomWrapper,12000000\nRoom,5\n");
  ASSERT_EQ(run_ivarfit({"list", scratch.path("App"), "--counts", counts, "-o", page}).status, 0);
  check_address_and_history(browser, page);
  for (const int width : {390, 1280}) check_width(browser, page, width);
}

TEST(Browsers, ChromiumFollowsTheAddressAndFitsEachScreen) {
  Chromium browser;
  check_page_in(browser);
}

TEST(Browsers, WebKitFollowsTheAddressAndFitsEachScreen) { check_page_in(*start_webkit()); }

}  // namespace
}  // namespace ivarfit::test
