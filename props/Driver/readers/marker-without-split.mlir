// One module, as the line has no split flag.
// RUN: mlir-opt %s -inline | FileCheck %s
func.func private @g(%x: i32) -> i32 {
  return %x : i32
}
// -----
func.func @f(%x: i32) -> i32 {
  %r = call @g(%x) : (i32) -> i32
  return %r : i32
}
