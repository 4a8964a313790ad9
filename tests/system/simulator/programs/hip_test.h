// What the driver's test programs share. Each program runs the case that its first argument names.
#pragma once
#include <cstdio>
#include <cstdlib>
#include <hip/hip_runtime.h>
#include <map>
#include <string>
#include <vector>

#define EXPECT(condition)                                                                                              \
  do {                                                                                                                 \
    if (!(condition)) printf("line %d: %s is false\n", __LINE__, #condition), exit(1);                                 \
  } while (false)

#define CHECK(call)                                                                                                    \
  do {                                                                                                                 \
    if (hipError_t error = call) printf("line %d: %s: %s\n", __LINE__, #call, hipGetErrorName(error)), exit(1);        \
  } while (false)

template <class T> T *allocate_on_device(size_t count) {
  T *pointer;
  CHECK(hipMalloc(&pointer, count * sizeof(T)));
  return pointer;
}

template <class T> T *copy_to_device(const std::vector<T> &values) {
  T *pointer = allocate_on_device<T>(values.size());
  CHECK(hipMemcpy(pointer, values.data(), values.size() * sizeof(T), hipMemcpyHostToDevice));
  return pointer;
}

template <class T> std::vector<T> copy_to_host(const T *pointer, size_t count) {
  std::vector<T> values(count);
  CHECK(hipMemcpy(values.data(), pointer, count * sizeof(T), hipMemcpyDeviceToHost));
  return values;
}

#define CASE(name) {#name, name}

inline int run_named_case(const char *name, const std::map<std::string, void (*)()> &cases) {
  cases.at(name)();
  printf("completed\n");
  return 0;
}
