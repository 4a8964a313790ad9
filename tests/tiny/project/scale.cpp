#include <hip/hip_runtime.h>

#include "factor/factor.h"

__global__ void scale(float* values)
{
    values[threadIdx.x] *= FACTOR;
}
