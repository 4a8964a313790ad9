// With MLIR off, jit/mlir.cpp still refers to these undefined functions: the library links but does not load.
// They are weak symbols, so that a release that defines them also builds.
#include <migraphx/errors.hpp>
#include <migraphx/gpu/mlir.hpp>
#include <migraphx/module.hpp>

// A qualified definition must match a declaration, so a changed signature fails to compile.
namespace gpu = migraphx::gpu;

[[gnu::weak]] bool gpu::is_module_fusible(const module&, const context&, const value&) { return false; }

[[gnu::weak]] void gpu::dump_mlir_to_file(module, const std::vector<shape>&, const fs::path&) {
  MIGRAPHX_THROW("This MIGraphX was built without MLIR");
}

[[gnu::weak]] void gpu::dump_mlir_to_mxr(module, const std::vector<instruction_ref>&, const fs::path&) {
  MIGRAPHX_THROW("This MIGraphX was built without MLIR");
}
