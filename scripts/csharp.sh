# shellcheck shell=bash disable=SC2154
# The NuGet package.

prepare_csharp() {
  install_dotnet
  configure_bindings
  build release --target sparsel1_csharp
}

package_csharp() {
  prepare_csharp
  dotnet pack --verbosity quiet bindings/csharp/Sparsel1
}

build_csharp_tests() {
  prepare_csharp
  dotnet build --verbosity quiet --configuration Release bindings/csharp/Sparsel1.Tests >&2
}

test_csharp() {
  build release --target sparsel1
  build_csharp_tests
  build/bindings/csharp/artifacts/bin/Sparsel1.Tests/release/Sparsel1.Tests
  package_csharp
  check_archive_linkage "build/dist/Sparsel1.$version.nupkg"
  cp -r samples/csharp "$scratch/csharp"
  # A cache of its own, since NuGet would keep an earlier package of the same version.
  dotnet restore --verbosity quiet "$scratch/csharp" --source "$PWD/build/dist" \
    --packages "$scratch/nuget" -p:NuGetAudit=false
  check_sample "$scratch/csharp" dotnet run --no-restore -p:UseSharedCompilation=false
}
