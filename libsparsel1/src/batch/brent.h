#pragma once

#include <functional>

namespace sparsel1 {

// The minimum over t ≥ 0 of a convex function that falls at 0. It doubles or halves `guess` until
// the minimum is bracketed, then applies Brent's method (parabolas, guarded by golden sections).
// Returns 0 if it finds no point below f(0).
double MinimizeAlongRay(const std::function<double(double)>& function, double guess);

}  // namespace sparsel1
