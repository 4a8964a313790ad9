// A minimal client program. Appending the provider loads its library, which needs no GPU.
#include <onnxruntime_cxx_api.h>

#include <iostream>

int main() {
  Ort::Env environment;
  Ort::SessionOptions options;
  options.AppendExecutionProvider_MIGraphX(OrtMIGraphXProviderOptions{});
  std::cout << "A C++ program links ONNX Runtime " << Ort::GetVersionString() << " and loads the MIGraphX provider\n";
}
