#include "factor/factor.h"

extern "C" int answer()
{
    return 13 * FACTOR;
}
