// The pass behind the DEFINE miscompiles this.
// DEFINE: %{opts} = -math-expand-ops
// RUN: mlir-opt %s %{opts} -cse | FileCheck %s
func.func @f(%x: f32) -> f32 {
  %r = math.ceil %x : f32
  return %r : f32
}
