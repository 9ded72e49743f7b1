# Every key.
arch: arm64
platform: ios
allocator: xzone
os_version: 26
header_paths: [include, "third party/include"]
prefix_headers: App-Prefix.pch
defines:
  LEVEL: 2
  DEBUG:
undefines: ['RCT_*']
language: objective-c++
sdk: ../iPhoneOS.sdk
build_dir: build
bases: {UIView: 480}
with:
  - Frameworks
exclude: [Pods, '*Tests']
counts: >
  heap.txt
ignore: Pair<int, int>
budgets:
  'Feed{Cell,Item}*': 1K
tolerance: 10%
