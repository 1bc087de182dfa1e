# sparsel1_precompile_headers(TARGET [HEADER...]) precompiles the common standard headers and the
# given library headers for TARGET. Project headers are excluded, since an edit to one would then
# recompile the whole target.
function(sparsel1_precompile_headers target)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <future> <istream> <map> <memory>
    <mutex> <numeric> <optional> <random> <set> <span> <sstream> <stop_token> <string> <variant>
    <vector> ${ARGN})
endfunction()
