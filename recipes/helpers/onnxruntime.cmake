# Makes ONNX Runtime's build faster without changing what it builds. Passed as CMAKE_PROJECT_INCLUDE.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/precompile.cmake")

function(buildkit_precompile_onnxruntime)
  set(graph core/common/common.h core/graph/onnx_protobuf.h core/graph/graph.h core/graph/graph_viewer.h
    core/framework/tensorprotoutils.h)
  set(kernel ${graph} core/framework/op_kernel.h core/platform/threadpool.h)
  set(sources FOR "\\.cc$")

  # onehot.cc configures Eigen before it includes it.
  buildkit_precompile(onnxruntime_providers kernels ${sources} EXCEPT "/onehot\\.cc$"
    HEADERS ${kernel} core/providers/common.h core/common/safeint.h core/util/math_cpuonly.h core/mlas/inc/mlas.h)
  buildkit_precompile(onnxruntime_optimizer graph ${sources}
    HEADERS ${kernel} core/graph/graph_utils.h core/optimizer/graph_transformer.h core/optimizer/initializer.h)
  buildkit_precompile(onnxruntime_framework kernels ${sources} HEADERS ${kernel})
  buildkit_precompile(onnxruntime_session kernels ${sources} HEADERS ${kernel} core/session/inference_session.h)
  buildkit_precompile(onnxruntime_graph graph ${sources} HEADERS ${graph})
endfunction()

cmake_language(DEFER CALL buildkit_precompile_onnxruntime)
