/* A stub of HIP and rocBLAS that computes on the CPU, so that the suites' GPU paths run without a GPU.
   It shows that the driver passes its matrices as BLAS defines them, and nothing about any real library. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NO_DEVICE = 100, TRANSPOSE = 112, F16 = 150, F32 = 151 };

static const char *get_target(int index) {
  char name[16];
  snprintf(name, sizeof name, "STUB_GPU_%d", index);
  return getenv(name);
}

int hipGetDeviceCount(int *count) {
  for (*count = 0; get_target(*count);) ++*count;
  return *count ? 0 : NO_DEVICE;
}

int hipGetDeviceProperties(char *properties, int index) {
  strcpy(properties, "Stub");
  strcpy(properties + 396, get_target(index));
  return 0;
}

static int current_device;
int hipSetDevice(int index) { current_device = index; return 0; }
int hipMalloc(void **memory, size_t size) { return !(*memory = malloc(size)); }
int hipFree(void *memory) { free(memory); return 0; }
int hipMemcpy(void *destination, const void *source, size_t size, int kind) { memcpy(destination, source, size); return 0; }
int hipDeviceSynchronize(void) { return 0; }
int rocblas_create_handle(void **handle) { *handle = &current_device; return 0; }
int rocblas_get_version_string(char *text, size_t size) { snprintf(text, size, "0.1"); return 0; }

static double load_element(const void *x, int type, int64_t i) {
  return type == F16 ? (double)((_Float16 *)x)[i] : type == F32 ? ((float *)x)[i] : ((double *)x)[i];
}

int rocblas_gemm_strided_batched_ex(
    void *handle, int op_a, int op_b, int m, int n, int k, const void *alpha,
    const void *a, int a_type, int lda, int64_t a_stride, const void *b, int b_type, int ldb, int64_t b_stride,
    const void *beta, const void *c, int c_type, int ldc, int64_t c_stride,
    void *d, int d_type, int ldd, int64_t d_stride, int count, int compute, int algo, int solution, int flags) {
  /* The injected defect: this GPU reports success for large products and leaves out their last term. */
  if (!strcmp(get_target(current_device), "gfx803") && m >= 768) k--;
  for (int64_t batch = 0; batch < count; batch++)
    for (int j = 0; j < n; j++)
      for (int i = 0; i < m; i++) {
        double sum = 0;
        for (int l = 0; l < k; l++)
          sum += load_element(a, a_type, batch * a_stride + (op_a == TRANSPOSE ? l + i * lda : i + l * lda)) *
                 load_element(b, b_type, batch * b_stride + (op_b == TRANSPOSE ? j + l * ldb : l + j * ldb));
        sum *= load_element(alpha, compute, 0);
        if (load_element(beta, compute, 0)) sum += load_element(beta, compute, 0) * load_element(c, c_type, batch * c_stride + i + j * ldc);
        int64_t offset = batch * d_stride + i + j * ldd;
        if (d_type == F16) ((_Float16 *)d)[offset] = sum;
        else if (d_type == F32) ((float *)d)[offset] = sum;
        else ((double *)d)[offset] = sum;
      }
  return 0;
}

int rocblas_gemm_ex(
    void *handle, int op_a, int op_b, int m, int n, int k, const void *alpha, const void *a, int a_type, int lda,
    const void *b, int b_type, int ldb, const void *beta, const void *c, int c_type, int ldc,
    void *d, int d_type, int ldd, int compute, int algo, int solution, int flags) {
  return rocblas_gemm_strided_batched_ex(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, 0, b, b_type, ldb, 0,
                                         beta, c, c_type, ldc, 0, d, d_type, ldd, 0, 1, compute, algo, solution, flags);
}
