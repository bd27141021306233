#include "cuda_check.h"
#include "libraries.h"

#include <assert.h>
#include <string.h>

#define EXPECT(library, status)                                                \
  assert(strcmp(cudatidy_##library##_name(status), #status) == 0);

int main(void) {
#include "enumerators.inc"
}
