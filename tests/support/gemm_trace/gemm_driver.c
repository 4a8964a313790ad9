/* Calls rocBLAS with the GEMM parameters on each line of standard input. Under the shim no matrix is ever read.
 * The declarations are here because an installed library need not have its headers. */
#include <stdint.h>
#include <stdio.h>

int rocblas_create_handle(void **handle);
#define LEADING_PARAMETERS void *handle, int op_a, int op_b, int m, int n, int k, const void *alpha
#define STRIDED(name) void *name, int name##_type, int ld##name, int64_t name##_stride
#define POINTER_ARRAY(name) void *name, int name##_type, int ld##name
#define TRAILING_PARAMETERS int batch_count, int compute_type, int algorithm, int32_t solution, uint32_t flags
int rocblas_gemm_strided_batched_ex(LEADING_PARAMETERS, STRIDED(a), STRIDED(b), const void *beta,
                                    STRIDED(c), STRIDED(d), TRAILING_PARAMETERS);
int rocblas_gemm_batched_ex(LEADING_PARAMETERS, POINTER_ARRAY(a), POINTER_ARRAY(b), const void *beta,
                            POINTER_ARRAY(c), POINTER_ARRAY(d), TRAILING_PARAMETERS);

int main(void) {
  /* Nonzero in every type, so that rocBLAS cannot skip the multiplication. */
  static const uint32_t scalar[4] = {0x3f803c00, 0x3ff00000, 0x3f803c00, 0x3ff00000};
  static long double a[1], b[1], c[1]; /* aligned for every type */
  void *handle;
  int input_type, output_type, compute_type, op_a, op_b, m, n, k, batch_count, is_pointer_array;
  setvbuf(stdout, NULL, _IOLBF, 0);
  if (rocblas_create_handle(&handle)) return 1;
  while (scanf("%d %d %d %d %d %d %d %d %d %d", &input_type, &output_type, &compute_type,
               &op_a, &op_b, &m, &n, &k, &batch_count, &is_pointer_array) == 10) {
    enum { NO_TRANSPOSE = 111 };
    int lda = op_a == NO_TRANSPOSE ? m : k, ldb = op_b == NO_TRANSPOSE ? k : n;
    int status = is_pointer_array
        ? rocblas_gemm_batched_ex(handle, op_a, op_b, m, n, k, scalar, a, input_type, lda, b, input_type, ldb, scalar,
                                  c, output_type, m, c, output_type, m, batch_count, compute_type, 0, 0, 0)
        : rocblas_gemm_strided_batched_ex(handle, op_a, op_b, m, n, k, scalar, a, input_type, lda, m * k,
                                          b, input_type, ldb, k * n,
                                          scalar, c, output_type, m, m * n, c, output_type, m, m * n,
                                          batch_count, compute_type, 0, 0, 0);
    printf("status %d\n", status);
  }
  return 0;
}
