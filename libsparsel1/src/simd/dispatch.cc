#include "simd/kernels.h"

namespace sparsel1 {

// NOLINTBEGIN(readability-identifier-naming): named after the build's targets.
extern const Kernels kernels_baseline;
extern const Kernels kernels_avx2;
extern const Kernels kernels_avx512;
// NOLINTEND(readability-identifier-naming)

std::vector<const Kernels*> SupportedKernels() {
  std::vector<const Kernels*> supported;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) {
    supported.push_back(&kernels_avx512);
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
      __builtin_cpu_supports("bmi2")) {
    supported.push_back(&kernels_avx2);
  }
#endif
  supported.push_back(&kernels_baseline);
  return supported;
}

const Kernels& FastestKernels() {
  static const Kernels& fastest = *SupportedKernels().front();
  return fastest;
}

}  // namespace sparsel1
